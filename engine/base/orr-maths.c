#include "base/orr-maths.h"

#include <sleef.h>

#define WRAP(name, theirs)                                                                                   \
  double orr_##name (double x) { return Sleef_cinz_##theirs##d1_u10purec (x); }

WRAP (sin, sin)
WRAP (cos, cos)
WRAP (tan, tan)
WRAP (asin, asin)
WRAP (acos, acos)
WRAP (atan, atan)
WRAP (tanh, tanh)
WRAP (exp, exp)
WRAP (log, log)
WRAP (log10, log10)
WRAP (log_gamma, lgamma)
WRAP (cbrt, cbrt)

double
orr_atan2 (double y, double x)
{
  return Sleef_cinz_atan2d1_u10purec (y, x);
}

/* Sleef may be out by one in the last place, and people expect 10 ^ 2 to be 100. */
double
orr_pow (double x, double y)
{
  double product = 1;

  if (y == 2)
    return x * x;
  if (!(y >= 0 && y <= 64 && y == (int) y && x > -0x1p31 && x < 0x1p31 && x == (int) x))
    return Sleef_cinz_powd1_u10purec (x, y);
  for (int i = 0; i < (int) y; i++)
    product *= x;
  return product > -0x1p53 && product < 0x1p53 ? product : Sleef_cinz_powd1_u10purec (x, y);
}
