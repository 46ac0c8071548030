#include "base/orr-maths.h"
#include "base/orr-random.h"
#include "orr-test.h"

#include <math.h>

#define N_SAMPLES 20000

/* Kolmogorov's statistic passes this once in ten thousand. */
#define LARGEST_GAP (2.23 / sqrt (N_SAMPLES))

static double
get_normal_share (double z)
{
  return erfc (-z / G_SQRT2) / 2;
}

/* The regularised lower incomplete gamma function, by its series. */
static double
get_gamma_share (double shape, double x)
{
  double term = exp (shape * log (x) - x - lgamma (shape + 1)), sum = term;

  for (guint i = 1; i < 400; i++)
    sum += term *= x / (shape + i);
  return sum;
}

/* The share of samples that are at most @x. */
static double
get_share (OrrDistribution draw, const double *p, double x)
{
  double variance = log1p (pow (p[1] / p[0], 2)), sum = 0;

  if (draw == orr_random_uniform)
    return (x - p[0]) / (p[1] - p[0]);
  if (draw == orr_random_integer)
    return (x - p[0] + 1) / (p[1] - p[0] + 1);
  if (draw == orr_random_chance)
    return x < 0 ? 0 : x < 1 ? 1 - p[0] : 1;
  if (draw == orr_random_exponential)
    return -expm1 (-x / p[0]);
  if (draw == orr_random_normal)
    return get_normal_share ((x - p[0]) / p[1]);
  if (draw == orr_random_lognormal)
    return get_normal_share ((log (x / p[0]) + variance / 2) / sqrt (variance));
  if (draw == orr_random_triangular)
    return x < p[1] ? pow (x - p[0], 2) / (p[2] - p[0]) / (p[1] - p[0])
                    : 1 - pow (p[2] - x, 2) / (p[2] - p[0]) / (p[2] - p[1]);
  if (draw == orr_random_gamma)
    return get_gamma_share (p[0], x / p[1]);
  if (draw == orr_random_erlang)
    return get_gamma_share (p[0], x * p[0] / p[1]);
  if (draw == orr_random_weibull)
    return -expm1 (-pow (x / p[1], p[0]));
  for (int k = 0; k <= x; k++)
    sum += exp (k * log (p[0]) - p[0] - lgamma (k + 1));
  return sum;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

typedef struct
{
  OrrDistribution draw;
  double parameters[3];
  gboolean is_whole;
} Case;

static void
test_distributions (void)
{
  static const Case cases[] = {
    { orr_random_uniform, { -2, 5 } },       { orr_random_exponential, { 4 } },
    { orr_random_normal, { 10, 3 } },        { orr_random_lognormal, { 5, 4 } },
    { orr_random_triangular, { 1, 2, 7 } },  { orr_random_triangular, { 1, 1, 2 } },
    { orr_random_gamma, { 0.4, 2 } },        { orr_random_gamma, { 7.5, 0.3 } },
    { orr_random_erlang, { 3, 12 } },        { orr_random_weibull, { 1.7, 40 } },
    { orr_random_integer, { -3, 6 }, TRUE }, { orr_random_chance, { 0.3 }, TRUE },
    { orr_random_poisson, { 2.5 }, TRUE },   { orr_random_poisson, { 10 }, TRUE },
    { orr_random_poisson, { 400 }, TRUE },
  };
  g_autofree double *samples = g_new (double, N_SAMPLES);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      OrrRandom random = { 1, i };

      for (guint s = 0; s < N_SAMPLES; s++)
        samples[s] = cases[i].draw (&random, cases[i].parameters);
      qsort (samples, N_SAMPLES, sizeof *samples, compare_doubles);
      for (guint s = 0; s < N_SAMPLES; s++)
        if (cases[i].is_whole ? s + 1 == N_SAMPLES || samples[s + 1] > samples[s] : s % 10 == 0)
          g_assert_cmpfloat_with_epsilon (get_share (cases[i].draw, cases[i].parameters, samples[s]),
                                          (s + 1.0) / N_SAMPLES, LARGEST_GAP);
    }
}

static void
test_bad_parameters (void)
{
  static const Case cases[] = {
    { orr_random_uniform, { 2, 1 } },     { orr_random_uniform, { 0, INFINITY } },
    { orr_random_integer, { 0.2, 0.8 } }, { orr_random_chance, { 1.1 } },
    { orr_random_exponential, { -1 } },   { orr_random_normal, { 0, -1 } },
    { orr_random_lognormal, { 0, 1 } },   { orr_random_triangular, { 1, 3, 2 } },
    { orr_random_gamma, { 0, 1 } },       { orr_random_erlang, { 1.5, 1 } },
    { orr_random_erlang, { 0, 1 } },      { orr_random_weibull, { 1, 0 } },
    { orr_random_poisson, { -1 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_true (isnan (cases[i].draw (&(OrrRandom){ 0 }, cases[i].parameters)));
}

/* The first is Random123's known answer for philox2x64 with ten rounds. */
static void
test_streams (void)
{
  OrrRandom a = { 7, 1 }, b = { 7, 2 }, c = { 8, 1 };
  double across_streams = 0, across_seeds = 0;

  g_assert_cmphex (orr_random_next (&(OrrRandom){ 0 }), ==, 0xca00a0459843d731);
  for (guint i = 0; i < N_SAMPLES; i++)
    {
      double x = orr_random_unit (&a) - 0.5;

      across_streams += 12 * x * (orr_random_unit (&b) - 0.5) / N_SAMPLES;
      across_seeds += 12 * x * (orr_random_unit (&c) - 0.5) / N_SAMPLES;
    }
  g_assert_cmpfloat (fabs (across_streams), <, 4 / sqrt (N_SAMPLES));
  g_assert_cmpfloat (fabs (across_seeds), <, 4 / sqrt (N_SAMPLES));
}

static void
test_maths (void)
{
  static double (*const pairs[][2]) (double) = { { orr_sin, sin },     { orr_cos, cos },   { orr_tan, tan },
                                                 { orr_asin, asin },   { orr_acos, acos }, { orr_atan, atan },
                                                 { orr_tanh, tanh },   { orr_exp, exp },   { orr_log, log },
                                                 { orr_log10, log10 }, { orr_cbrt, cbrt } };
  OrrRandom random = { 0 };

  for (guint i = 0; i < 1000 * G_N_ELEMENTS (pairs); i++)
    {
      double x = orr_random_unit (&random), expected = pairs[i / 1000][1](x);

      g_assert_cmpfloat_with_epsilon (pairs[i / 1000][0](x), expected, 1e-15 * fabs (expected));
    }
  for (int base = -12; base <= 12; base++)
    for (int power = 0; power <= 14; power++)
      g_assert_cmpfloat (orr_pow (base, power), ==, (double) powl (base, power));
  for (int power = 0; power <= 15; power++)
    g_assert_cmpfloat (orr_log10 (pow (10, power)), ==, power);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/random/distributions", test_distributions);
  g_test_add_func ("/random/bad-parameters", test_bad_parameters);
  g_test_add_func ("/random/streams", test_streams);
  g_test_add_func ("/random/maths", test_maths);
  return g_test_run ();
}
