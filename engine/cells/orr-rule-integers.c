#include "cells/orr-rule-integers.h"

#include <glib.h>
#include <math.h>

/* Primes are found by trial, so these keep one cell's turn short. */
#define LARGEST_TRIED 1e12
#define LAST_LISTED 100000
#define LAST_LISTED_PRIME 1299709

static gboolean
is_whole (double x)
{
  return x == floor (x) && fabs (x) <= 0x1p53;
}

static gboolean
is_count (double x)
{
  return x >= 0 && is_whole (x);
}

static gboolean
is_prime (guint64 number)
{
  if (number < 4 || number % 2 == 0)
    return number == 2 || number == 3;
  for (guint64 divisor = 3; divisor * divisor <= number; divisor += 2)
    if (number % divisor == 0)
      return FALSE;
  return TRUE;
}

double
orr_rule_is_prime (const double *x)
{
  return is_count (x[0]) && x[0] <= LARGEST_TRIED && is_prime ((guint64) x[0]);
}

double
orr_rule_next_prime (const double *x)
{
  guint64 number;

  if (x[0] > LARGEST_TRIED)
    return NAN;
  for (number = (guint64) MAX (x[0], 1) + 1; !is_prime (number);)
    number++;
  return (double) number;
}

static guint32 *
list_primes (void)
{
  g_autofree guint8 *is_multiple = g_malloc0 (LAST_LISTED_PRIME + 1);
  guint32 *primes = g_new (guint32, LAST_LISTED);

  for (guint32 number = 2, count = 0; number <= LAST_LISTED_PRIME; number++)
    if (!is_multiple[number])
      {
        primes[count++] = number;
        for (guint64 multiple = (guint64) number * number; multiple <= LAST_LISTED_PRIME; multiple += number)
          is_multiple[multiple] = TRUE;
      }
  return primes;
}

double
orr_rule_nth_prime (const double *x)
{
  static guint32 *primes;

  if (!is_count (x[0]) || x[0] < 1 || x[0] > LAST_LISTED)
    return NAN;
  if (g_once_init_enter (&primes))
    g_once_init_leave (&primes, list_primes ());
  return primes[(guint) x[0] - 1];
}

double
orr_rule_factorial (const double *x)
{
  double product = 1;

  if (!is_count (x[0]))
    return NAN;
  for (gint64 i = 2; i <= (gint64) x[0] && isfinite (product); i++)
    product *= (double) i;
  return MIN (product, G_MAXDOUBLE);
}

double
orr_rule_combinations (const double *x)
{
  double count = 1;

  if (!is_count (x[0]) || !is_count (x[1]) || x[1] > x[0])
    return NAN;
  for (gint64 i = 0; i < (gint64) MIN (x[1], x[0] - x[1]) && isfinite (count); i++)
    count = count * (x[0] - (double) i) / (double) (i + 1);
  return MIN (round (count), G_MAXDOUBLE);
}

double
orr_rule_gcd (const double *x)
{
  guint64 a, b;

  if (!is_whole (x[0]) || !is_whole (x[1]))
    return NAN;
  for (a = (guint64) fabs (x[0]), b = (guint64) fabs (x[1]); b > 0;)
    {
      guint64 rest = a % b;

      a = b;
      b = rest;
    }
  return (double) a;
}

double
orr_rule_lcm (const double *x)
{
  double divisor = orr_rule_gcd (x);

  return divisor == 0 ? 0 : fabs (x[0] / divisor * x[1]);
}
