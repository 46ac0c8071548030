#include "base/orr-random.h"

#include "base/orr-maths.h"

#include <Random123/philox.h>
#include <math.h>

guint64
orr_random_next (OrrRandom *self)
{
  philox2x64_ctr_t counter = { { self->drawn++, self->stream } };

  return philox2x64 (counter, ((philox2x64_key_t){ { self->seed } })).v[0];
}

double
orr_random_unit (OrrRandom *self)
{
  return ((double) (orr_random_next (self) >> 12) + 0.5) * 0x1p-52;
}

guint64
orr_random_below (OrrRandom *self, guint64 limit)
{
  guint64 surplus = -limit % limit, bits;

  do
    bits = orr_random_next (self);
  while (bits < surplus);
  return bits % limit;
}

static gboolean
is_positive (double x)
{
  return x > 0 && isfinite (x);
}

static gboolean
is_range (double low, double high)
{
  return low <= high && isfinite (high - low);
}

double
orr_random_uniform (OrrRandom *self, const double *parameters)
{
  double low = parameters[0], high = parameters[1];

  return is_range (low, high) ? low + (high - low) * orr_random_unit (self) : NAN;
}

double
orr_random_integer (OrrRandom *self, const double *parameters)
{
  double low = ceil (parameters[0]), high = floor (parameters[1]);

  if (!is_range (low, high) || low < -0x1p52 || high > 0x1p52)
    return NAN;
  return low + (double) orr_random_below (self, (guint64) (high - low) + 1);
}

double
orr_random_chance (OrrRandom *self, const double *parameters)
{
  if (!(parameters[0] >= 0 && parameters[0] <= 1))
    return NAN;
  return orr_random_unit (self) < parameters[0];
}

double
orr_random_exponential (OrrRandom *self, const double *parameters)
{
  return parameters[0] >= 0 ? parameters[0] * -orr_log (orr_random_unit (self)) : NAN;
}

/* Marsaglia's polar method. Its second sample is dropped, so that a stream is no more than its count. */
static double
draw_standard_normal (OrrRandom *self)
{
  for (;;)
    {
      double x = 2 * orr_random_unit (self) - 1;
      double y = 2 * orr_random_unit (self) - 1;
      double square = x * x + y * y;

      if (square < 1)
        return x * sqrt (-2 * orr_log (square) / square);
    }
}

double
orr_random_normal (OrrRandom *self, const double *parameters)
{
  double mean = parameters[0], deviation = parameters[1];

  return isfinite (mean) && is_range (0, deviation) ? mean + deviation * draw_standard_normal (self) : NAN;
}

double
orr_random_lognormal (OrrRandom *self, const double *parameters)
{
  double mean = parameters[0], deviation = parameters[1], variance;

  if (!is_positive (mean) || !is_range (0, deviation))
    return NAN;
  variance = orr_log (1 + deviation / mean * (deviation / mean));
  return mean * orr_exp (sqrt (variance) * draw_standard_normal (self) - variance / 2);
}

double
orr_random_triangular (OrrRandom *self, const double *parameters)
{
  double low = parameters[0], mode = parameters[1], high = parameters[2], along;

  if (!is_range (low, mode) || !is_range (mode, high))
    return NAN;
  along = orr_random_unit (self) * (high - low);
  return along < mode - low ? low + sqrt (along * (mode - low))
                            : high - sqrt ((high - low - along) * (high - mode));
}

/* Marsaglia and Tsang's method, with a scale of 1. */
static double
draw_gamma (OrrRandom *self, double shape)
{
  double d = shape - 1.0 / 3;

  if (shape < 1)
    {
      double larger = draw_gamma (self, shape + 1);

      return larger * orr_pow (orr_random_unit (self), 1 / shape);
    }
  for (;;)
    {
      double x = draw_standard_normal (self);
      double root = 1 + x / sqrt (9 * d);
      double v = root * root * root;

      if (v > 0 && orr_log (orr_random_unit (self)) < x * x / 2 + d * (1 - v + orr_log (v)))
        return d * v;
    }
}

double
orr_random_gamma (OrrRandom *self, const double *parameters)
{
  double shape = parameters[0], scale = parameters[1];

  return is_positive (shape) && is_positive (scale) ? draw_gamma (self, shape) * scale : NAN;
}

double
orr_random_erlang (OrrRandom *self, const double *parameters)
{
  double stages = parameters[0], mean = parameters[1];

  return stages == floor (stages) ? orr_random_gamma (self, (double[]){ stages, mean / stages }) : NAN;
}

double
orr_random_weibull (OrrRandom *self, const double *parameters)
{
  double shape = parameters[0], scale = parameters[1];

  if (!is_positive (shape) || !is_positive (scale))
    return NAN;
  return scale * orr_pow (-orr_log (orr_random_unit (self)), 1 / shape);
}

/* Hörmann's transformed rejection, for a mean of 10 or more. */
static double
draw_large_poisson (OrrRandom *self, double mean)
{
  double b = 0.931 + 2.53 * sqrt (mean), a = -0.059 + 0.02483 * b;

  for (;;)
    {
      double u = orr_random_unit (self) - 0.5;
      double v = orr_random_unit (self);
      double margin = 0.5 - fabs (u);
      double count = floor ((2 * a / margin + b) * u + mean + 0.43);

      if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
        return count;
      if (count >= 0 && orr_log (v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b)) <=
                            count * orr_log (mean) - mean - orr_log_gamma (count + 1))
        return count;
    }
}

double
orr_random_poisson (OrrRandom *self, const double *parameters)
{
  double mean = parameters[0], product, least;
  guint count = 0;

  if (!(mean >= 0 && mean <= 1e12))
    return NAN;
  if (mean >= 10)
    return draw_large_poisson (self, mean);
  least = orr_exp (-mean);
  for (product = orr_random_unit (self); product > least; count++)
    product *= orr_random_unit (self);
  return count;
}
