#include "geometry/orr-polynomial.h"

#include <math.h>

void
orr_polynomial_derive (const double *terms, guint n_terms, double *slope)
{
  for (guint i = 0; i < n_terms; i++)
    slope[i] = i + 1 < n_terms ? terms[i + 1] * (i + 1) : 0;
}

void
orr_polynomial_shift (double *terms, guint n_terms, double by)
{
  for (guint done = 0; done + 1 < n_terms; done++)
    for (guint i = n_terms - 1; i > done; i--)
      terms[i - 1] += by * terms[i];
}

/* Newton's divided differences, then multiplied out. */
void
orr_polynomial_fit (const double *xs, const double *ys, guint n_terms, double *terms)
{
  memcpy (terms, ys, n_terms * sizeof *terms);
  for (guint order = 1; order < n_terms; order++)
    for (guint i = n_terms - 1; i >= order; i--)
      terms[i] = (terms[i] - terms[i - 1]) / (xs[i] - xs[i - order]);
  for (guint node = n_terms - 1; node-- > 0;)
    for (guint i = node; i + 1 < n_terms; i++)
      terms[i] -= xs[node] * terms[i + 1];
}

/* Gives a place just beyond the crossing. */
static double
bisect (const double *terms, guint n_terms, double level, double low, double high)
{
  gboolean starts_above = orr_polynomial_get (terms, n_terms, low) > level;

  for (guint i = 0; i < 60; i++)
    {
      double middle = (low + high) / 2;

      if ((orr_polynomial_get (terms, n_terms, middle) > level) == starts_above)
        low = middle;
      else
        high = middle;
    }
  return high;
}

static gboolean
is_out_of_reach (const double *terms, guint n_terms, double level, double end)
{
  double reach = 0;

  for (guint i = n_terms; i-- > 1;)
    reach = (reach + fabs (terms[i])) * end;
  return fabs (terms[0] - level) > reach;
}

/* Between two turns it crosses at most once. */
guint
orr_polynomial_find_crossings (const double *terms, guint n_terms, double level, double end, double *found)
{
  double turns[ORR_SEGMENT_TERMS], low = 0;
  guint n_turns, n_found = 0;

  if (is_out_of_reach (terms, n_terms, level, end))
    return 0;
  n_turns = orr_polynomial_find_turns (terms, n_terms, end, turns);
  for (guint i = 0; i <= n_turns; i++)
    {
      double high = i < n_turns ? turns[i] : end;

      if ((orr_polynomial_get (terms, n_terms, low) > level) !=
          (orr_polynomial_get (terms, n_terms, high) > level))
        found[n_found++] = bisect (terms, n_terms, level, low, high);
      low = high;
    }
  return n_found;
}

guint
orr_polynomial_find_turns (const double *terms, guint n_terms, double end, double *found)
{
  double slope[ORR_SEGMENT_TERMS];

  if (n_terms < 3)
    return 0;
  orr_polynomial_derive (terms, n_terms, slope);
  return orr_polynomial_find_crossings (slope, n_terms - 1, 0, end, found);
}

double
orr_polynomial_find_passing (const double *terms, guint n_terms, double level, double side, double end)
{
  double beyond[ORR_SEGMENT_TERMS] = { 0 }, found[ORR_SEGMENT_TERMS];

  for (guint i = 0; i < n_terms; i++)
    beyond[i] = side * (terms[i] - (i == 0 ? level : 0));
  if (beyond[0] > 0)
    return 0;
  return orr_polynomial_find_crossings (beyond, n_terms, 0, end, found) > 0 ? found[0] : INFINITY;
}
