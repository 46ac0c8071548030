#include "cells/orr-rule-functions.h"

#include "base/orr-maths.h"
#include "cells/orr-cell-value.h"
#include "cells/orr-rule-integers.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define FREEZING 273     /* K; CD++ leaves out the 0.15 */
#define MOST_TRIALS 1000 /* that binomial() draws one by one */

static double
over (double x, double y)
{
  return y == 0 ? NAN : x / y;
}

static double
natural_log (double x)
{
  return x > 0 ? orr_log (x) : NAN;
}

static double
area_sine (double x)
{
  return copysign (orr_log (fabs (x) + sqrt (x * x + 1)), x);
}

static double
area_cosine (double x)
{
  return x >= 1 ? orr_log (x + sqrt (x * x - 1)) : NAN;
}

static double
area_tangent (double x)
{
  return natural_log (over (1 + x, 1 - x)) / 2;
}

static double
take_root (double x, double degree)
{
  if (x < 0 || degree == 0)
    return NAN;
  return degree == 2 || x == 0 ? sqrt (x) : orr_pow (x, 1 / degree);
}

static double
as_length (double x)
{
  return x < 0 ? NAN : x;
}

/* What overflows stops at "inf". */
static double
saturate (double x)
{
  return isinf (x) ? copysign (DBL_MAX, x) : x;
}

/* clang-format off */

#define DEFINE(name, formula) static double rule_##name (const double *x) { return saturate (formula); }

DEFINE (even, fmod (x[0], 2) == 0)
DEFINE (odd, fabs (fmod (x[0], 2)) == 1)
DEFINE (is_int, x[0] == floor (x[0]))
DEFINE (round, nearbyint (x[0]))
DEFINE (floor, floor (x[0]))
DEFINE (ceil, ceil (x[0]))
DEFINE (fractional, x[0] - trunc (x[0]))
DEFINE (remainder, fmod (x[0], x[1]))
DEFINE (abs, fabs (x[0]))
DEFINE (sign, (x[0] > 0) - (x[0] < 0))
DEFINE (sqrt, sqrt (x[0]))
DEFINE (exp, orr_exp (x[0]))
DEFINE (ln, natural_log (x[0]))
DEFINE (log, x[0] > 0 ? orr_log10 (x[0]) : NAN)
DEFINE (logn, over (natural_log (x[0]), natural_log (x[1])))
DEFINE (root, take_root (x[0], x[1]))
DEFINE (radius, sqrt (x[0] * x[0] + x[1] * x[1]))
DEFINE (hip, rule_radius ((double[]){ as_length (x[0]), as_length (x[1]) }))
DEFINE (power, x[0] < 0 || x[1] != floor (x[1]) ? NAN : orr_pow (x[0], x[1]))
DEFINE (sin, orr_sin (x[0]))
DEFINE (cos, orr_cos (x[0]))
DEFINE (tan, orr_tan (x[0]))
DEFINE (sec, over (1, orr_cos (x[0])))
DEFINE (cosec, over (1, orr_sin (x[0])))
DEFINE (cotan, over (1, orr_tan (x[0])))
DEFINE (asin, orr_asin (x[0]))
DEFINE (acos, orr_acos (x[0]))
DEFINE (atan, orr_atan (x[0]))
DEFINE (asec, orr_acos (over (1, x[0])))
DEFINE (acotan, G_PI_2 - orr_atan (x[0]))
DEFINE (sinh, (orr_exp (x[0]) - orr_exp (-x[0])) / 2)
DEFINE (cosh, (orr_exp (x[0]) + orr_exp (-x[0])) / 2)
DEFINE (tanh, orr_tanh (x[0]))
DEFINE (sech, 1 / rule_cosh (x))
DEFINE (cosech, over (1, rule_sinh (x)))
DEFINE (asinh, area_sine (x[0]))
DEFINE (acosh, area_cosine (x[0]))
DEFINE (atanh, area_tangent (x[0]))
DEFINE (asech, area_cosine (over (1, x[0])))
DEFINE (acosech, area_sine (over (1, x[0])))
DEFINE (acotanh, area_tangent (over (1, x[0])))
DEFINE (to_radians, x[0] * G_PI / 180)
DEFINE (to_degrees, x[0] * 180 / G_PI)
DEFINE (angle, orr_cell_numbers_equal (x[0], 0) ? NAN : orr_atan (x[1] / x[0]))
DEFINE (polar_x, as_length (x[0]) * orr_cos (x[1]))
DEFINE (polar_y, as_length (x[0]) * orr_sin (x[1]))
DEFINE (c_to_f, x[0] * 9 / 5 + 32)
DEFINE (c_to_k, x[0] + FREEZING)
DEFINE (f_to_c, (x[0] - 32) * 5 / 9)
DEFINE (f_to_k, rule_f_to_c (x) + FREEZING)
DEFINE (k_to_c, x[0] - FREEZING)
DEFINE (k_to_f, (x[0] - FREEZING) * 9 / 5 + 32)

/* clang-format on */

static double
draw_unit (OrrRandom *random, const double *x)
{
  return orr_random_unit (random);
}

static double
draw_sign (OrrRandom *random, const double *x)
{
  return orr_random_next (random) & 1 ? 1 : -1;
}

static double
draw_rounded (OrrRandom *random, const double *x)
{
  return nearbyint (as_length (x[0]) * orr_random_unit (random));
}

static double
draw_shape (OrrRandom *random, double shape)
{
  return orr_random_gamma (random, (double[]){ shape, 1 });
}

static double
draw_chi (OrrRandom *random, const double *x)
{
  return 2 * draw_shape (random, x[0] / 2);
}

static double
draw_gamma (OrrRandom *random, const double *x)
{
  return x[0] > 0 ? draw_shape (random, x[1]) / x[0] : NAN;
}

static double
draw_beta (OrrRandom *random, const double *x)
{
  double first = draw_shape (random, x[0]);

  return first / (first + draw_shape (random, x[1]));
}

static double
draw_f (OrrRandom *random, const double *x)
{
  double above = draw_chi (random, x) / x[0];

  return above / (draw_chi (random, x + 1) / x[1]);
}

/* Many trials are halved at the middle one of their draws, which has a beta distribution. */
static double
draw_binomial (OrrRandom *random, const double *x)
{
  double n_trials = floor (x[0]), chance = x[1], count = 0;

  if (n_trials != x[0] || n_trials < 0 || n_trials > 0x1p53 || chance < 0 || chance > 1)
    return NAN;
  while (n_trials > MOST_TRIALS)
    {
      double rank = floor (n_trials / 2) + 1;
      double middle = draw_beta (random, (double[]){ rank, n_trials + 1 - rank });

      count += middle < chance ? rank : 0;
      n_trials = middle < chance ? n_trials - rank : rank - 1;
      chance = middle < chance ? (chance - middle) / (1 - middle) : chance / middle;
    }
  for (int i = 0; i < (int) n_trials; i++)
    count += orr_random_unit (random) < chance;
  return count;
}

/* clang-format off */

#define CONSTANT(name, value, help) { name, NULL, help, ORR_RULE_CONSTANT, value }
#define FUNCTION(name, arguments, function, help) { name, arguments, help, ORR_RULE_FUNCTION, .call = (function) }
#define TEST(name, function, help) { name, "x", help, ORR_RULE_TEST, .call = (function) }
#define DRAW(name, arguments, function, help) { name, arguments, help, ORR_RULE_DRAW, .draw = (function) }

const OrrRuleFunction orr_rule_functions[] = {
  { "t", NULL, N_("True"), ORR_RULE_TRUTH, 1 },
  { "f", NULL, N_("False"), ORR_RULE_TRUTH, 0 },
  { "trueCount", NULL, N_("How many neighbours are 1"), ORR_RULE_COUNT, 1 },
  { "falseCount", NULL, N_("How many neighbours are 0"), ORR_RULE_COUNT, 0 },
  { "undefCount", NULL, N_("How many neighbours are ?"), ORR_RULE_COUNT, NAN },
  { "stateCount", "value", N_("How many neighbours have that value; a ~port may follow it"), ORR_RULE_COUNT },
  { "cellPos", "n", N_("The cell’s coordinate n, from 0"), ORR_RULE_POSITION },
  { "time", NULL, N_("The present time, in milliseconds"), ORR_RULE_TIME },
  { "portValue", "port", N_("The latest input on a port of the cell; thisPort is the one that has just had it"),
    ORR_RULE_PORT_VALUE },
  { "send", "port, value", N_("Puts out a value at once, even from the side of an if that is not taken, and is 0"), ORR_RULE_SEND },
  { "if", "condition, a, b", N_("a if the condition is true, and otherwise b"), ORR_RULE_IF },
  { "ifu", "condition, a, b, u", N_("a if the condition is true, b if it is false, and u if it is undefined"), ORR_RULE_IF },
  { "isUndefined", "x", N_("Whether x is ?"), ORR_RULE_IS_UNDEFINED },
  TEST ("even", rule_even, N_("Whether x is even")),
  TEST ("odd", rule_odd, N_("Whether x is odd")),
  TEST ("isInt", rule_is_int, N_("Whether x is whole")),
  TEST ("isPrime", orr_rule_is_prime, N_("Whether x is a prime")),

  FUNCTION ("round", "x", rule_round, N_("The nearest whole number; halves go to the even one")),
  FUNCTION ("trunc", "x", rule_floor, N_("x rounded down")),
  FUNCTION ("truncUpper", "x", rule_ceil, N_("x rounded up")),
  FUNCTION ("fractional", "x", rule_fractional, N_("What follows the point, with the sign of x")),
  FUNCTION ("remainder", "a, b", rule_remainder, N_("What is left of a divided by b, with the sign of a")),
  { "min", "a, b", N_("The smaller"), ORR_RULE_MIN },
  { "max", "a, b", N_("The larger"), ORR_RULE_MAX },
  FUNCTION ("abs", "x", rule_abs, N_("x without its sign")),
  FUNCTION ("sign", "x", rule_sign, N_("-1, 0 or 1")),
  FUNCTION ("sqrt", "x", rule_sqrt, N_("The square root")),
  FUNCTION ("exp", "x", rule_exp, N_("e to the power x")),
  FUNCTION ("ln", "x", rule_ln, N_("The natural logarithm")),
  FUNCTION ("log", "x", rule_log, N_("The logarithm to base 10")),
  FUNCTION ("logn", "x, base", rule_logn, N_("The logarithm to any base")),
  FUNCTION ("root", "x, n", rule_root, N_("The nth root")),
  FUNCTION ("hip", "a, b", rule_hip, N_("The hypotenuse; ? if a side is negative")),
  FUNCTION ("power", "a, b", rule_power, N_("a to the power b; as in CD++, ? if a is negative or b is not whole")),
  FUNCTION ("fact", "n", orr_rule_factorial, N_("The factorial")),
  FUNCTION ("comb", "n, k", orr_rule_combinations, N_("The ways to choose k of n")),
  FUNCTION ("gcd", "a, b", orr_rule_gcd, N_("The greatest common divisor")),
  FUNCTION ("lcm", "a, b", orr_rule_lcm, N_("The least common multiple")),
  FUNCTION ("nextPrime", "x", orr_rule_next_prime, N_("The first prime after x")),
  FUNCTION ("nth_prime", "n", orr_rule_nth_prime, N_("The nth prime, from 2")),

  FUNCTION ("sin", "radians", rule_sin, N_("The sine")),
  FUNCTION ("cos", "radians", rule_cos, N_("The cosine")),
  FUNCTION ("tan", "radians", rule_tan, N_("The tangent")),
  FUNCTION ("sec", "radians", rule_sec, N_("The secant")),
  FUNCTION ("cosec", "radians", rule_cosec, N_("The cosecant")),
  FUNCTION ("cotan", "radians", rule_cotan, N_("The cotangent")),
  FUNCTION ("asin", "x", rule_asin, N_("The inverse sine")),
  FUNCTION ("acos", "x", rule_acos, N_("The inverse cosine")),
  FUNCTION ("atan", "x", rule_atan, N_("The inverse tangent")),
  FUNCTION ("asec", "x", rule_asec, N_("The inverse secant")),
  FUNCTION ("acotan", "x", rule_acotan, N_("The inverse cotangent")),
  FUNCTION ("sinh", "x", rule_sinh, N_("The hyperbolic sine")),
  FUNCTION ("cosh", "x", rule_cosh, N_("The hyperbolic cosine")),
  FUNCTION ("tanh", "x", rule_tanh, N_("The hyperbolic tangent")),
  FUNCTION ("sech", "x", rule_sech, N_("The hyperbolic secant")),
  FUNCTION ("cosech", "x", rule_cosech, N_("The hyperbolic cosecant")),
  FUNCTION ("asinh", "x", rule_asinh, N_("The inverse hyperbolic sine")),
  FUNCTION ("acosh", "x", rule_acosh, N_("The inverse hyperbolic cosine")),
  FUNCTION ("atanh", "x", rule_atanh, N_("The inverse hyperbolic tangent")),
  FUNCTION ("asech", "x", rule_asech, N_("The inverse hyperbolic secant")),
  FUNCTION ("acosech", "x", rule_acosech, N_("The inverse hyperbolic cosecant")),
  FUNCTION ("acotanh", "x", rule_acotanh, N_("The inverse hyperbolic cotangent")),

  FUNCTION ("degToRad", "degrees", rule_to_radians, N_("The angle in radians")),
  FUNCTION ("radToDeg", "radians", rule_to_degrees, N_("The angle in degrees")),
  FUNCTION ("rectToPolar_r", "x, y", rule_radius, N_("How far the point is from the origin")),
  FUNCTION ("rectToPolar_angle", "x, y", rule_angle, N_("atan(y / x), so the same for opposite points")),
  FUNCTION ("polarToRect_x", "r, radians", rule_polar_x, N_("The x of the point")),
  FUNCTION ("polarToRect_y", "r, radians", rule_polar_y, N_("The y of the point")),
  FUNCTION ("CtoF", "x", rule_c_to_f, N_("Celsius to Fahrenheit")),
  FUNCTION ("CtoK", "x", rule_c_to_k, N_("Celsius to kelvins")),
  FUNCTION ("FtoC", "x", rule_f_to_c, N_("Fahrenheit to Celsius")),
  FUNCTION ("FtoK", "x", rule_f_to_k, N_("Fahrenheit to kelvins")),
  FUNCTION ("KtoC", "x", rule_k_to_c, N_("Kelvins to Celsius")),
  FUNCTION ("KtoF", "x", rule_k_to_f, N_("Kelvins to Fahrenheit")),

  DRAW ("random", NULL, draw_unit, N_("A random number between 0 and 1")),
  DRAW ("randomSign", NULL, draw_sign, N_("-1 or 1, at random")),
  DRAW ("randInt", "n", draw_rounded, N_("A random whole number from 0 to n; those two are half as likely")),
  DRAW ("uniform", "low, high", orr_random_uniform, N_("A random number between the two")),
  DRAW ("normal", "mean, deviation", orr_random_normal, N_("A draw from the normal distribution")),
  DRAW ("exponential", "mean", orr_random_exponential, N_("A draw from the exponential distribution")),
  DRAW ("poisson", "mean", orr_random_poisson, N_("A draw from the Poisson distribution")),
  DRAW ("chi", "degrees", draw_chi, N_("A draw from the chi-squared distribution")),
  DRAW ("beta", "a, b", draw_beta, N_("A draw from the beta distribution")),
  DRAW ("gamma", "rate, shape", draw_gamma, N_("A draw from the gamma distribution")),
  DRAW ("binomial", "trials, chance", draw_binomial, N_("A draw from the binomial distribution")),
  DRAW ("f", "degrees, degrees", draw_f, N_("A draw from the F distribution")),

  CONSTANT ("pi", G_PI, N_("Half a turn, in radians")),
  CONSTANT ("e", G_E, N_("The base of natural logarithms")),
  CONSTANT ("inf", DBL_MAX, N_("The largest number")),
  CONSTANT ("golden", 1.618033988749895, N_("The golden ratio")),
  CONSTANT ("catalan", 0.915965594177219, N_("Catalan’s constant")),
  CONSTANT ("euler_gamma", 0.5772156649015329, N_("Euler’s constant")),
  CONSTANT ("grav", 6.67258e-11, N_("The gravitational constant")),
  CONSTANT ("accel", 9.80665, N_("The acceleration of gravity")),
  CONSTANT ("light", 299792458, N_("The speed of light, in m/s")),
  CONSTANT ("planck", 6.6260755e-34, N_("Planck’s constant")),
  CONSTANT ("avogadro", 6.0221367e23, N_("Avogadro’s number")),
  CONSTANT ("boltzmann", 1.380658e-23, N_("Boltzmann’s constant")),
  CONSTANT ("stefan_boltzmann", 5.67051e-8, N_("The Stefan–Boltzmann constant")),
  CONSTANT ("rydberg", 10973731.534, N_("Rydberg’s constant")),
  CONSTANT ("faraday", 96485.309, N_("Faraday’s constant")),
  CONSTANT ("ideal_gas", 22.4141, N_("The volume of a mole of gas, in litres")),
  CONSTANT ("bohr_radius", 5.29177249e-11, N_("The Bohr radius")),
  CONSTANT ("bohr_magneton", 9.2740154e-24, N_("The Bohr magneton")),
  CONSTANT ("electron_charge", 1.60217733e-19, N_("The charge of an electron")),
  CONSTANT ("electron_mass", 9.1093898e-28, N_("The mass of an electron, in grams")),
  CONSTANT ("proton_mass", 1.6726231e-24, N_("The mass of a proton, in grams")),
  CONSTANT ("neutron_mass", 1.6749286e-24, N_("The mass of a neutron, in grams")),
  CONSTANT ("amu", 1.6605402e-27, N_("The atomic mass unit")),
  CONSTANT ("pem", 1836.152701, N_("The mass of a proton over that of an electron")),
  { 0 },
};

/* clang-format on */

const OrrRuleFunction *
orr_rule_function_find (OrrSpan name, gboolean is_call)
{
  const OrrRuleFunction *found = NULL;

  for (const OrrRuleFunction *row = orr_rule_functions; row->name; row++)
    if (orr_span_is_caseless (name, row->name) && (!found || is_call))
      found = row;
  return found;
}

guint
orr_rule_function_count_arguments (const OrrRuleFunction *self)
{
  guint count = self->arguments != NULL;

  for (const char *p = self->arguments; p && *p; p++)
    count += *p == ',';
  return count;
}
