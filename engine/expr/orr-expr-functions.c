#include "expr/orr-expr-functions.h"

#include "base/orr-maths.h"
#include "expr/orr-expr-arrays.h"
#include "expr/orr-expr-code.h"
#include "expr/orr-expr-field.h"
#include "expr/orr-expr-format.h"

#include <glib/gi18n-lib.h>

#define BODY(name) static ORR_FUNCTION_BODY (name)

static double
get_sign (double x)
{
  return ORR_COMPARE (x, 0);
}

static double
to_radians (double degrees)
{
  return degrees * G_PI / 180;
}

static double
to_degrees (double radians)
{
  return radians * 180 / G_PI;
}

static gboolean
is_less (OrrExprValue a, OrrExprValue b)
{
  return orr_expr_holds (orr_op_apply (ORR_OP_LESS, a, b, NULL));
}

static double
dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

BODY (run_abs)
{
  return orr_op_apply (ORR_OP_MULTIPLY, args[0], orr_expr_integer (orr_expr_get_real (args[0]) < 0 ? -1 : 1),
                       context->arena);
}

BODY (run_atan2) { return orr_expr_real (orr_atan2 (args[0].real, args[1].real)); }

BODY (run_min)
{
  OrrExprValue least = args[0];

  for (guint i = 1; i < n_args; i++)
    least = is_less (args[i], least) ? args[i] : least;
  return least;
}

BODY (run_max)
{
  OrrExprValue most = args[0];

  for (guint i = 1; i < n_args; i++)
    most = is_less (most, args[i]) ? args[i] : most;
  return most;
}

BODY (run_clamp)
{
  return is_less (args[0], args[1]) ? args[1] : is_less (args[2], args[0]) ? args[2] : args[0];
}

/* How far @x is from @low to @high, held within 0 and 1. It may be NaN. */
static double
get_share (double x, double low, double high)
{
  double share = low == high ? x >= high : (x - low) / (high - low);

  return CLAMP (share, 0, 1);
}

BODY (run_map)
{
  return orr_expr_real (args[3].real +
                        (args[4].real - args[3].real) * get_share (args[0].real, args[1].real, args[2].real));
}

BODY (run_mix)
{
  OrrExprValue step;

  if (args[0].kind == ORR_EXPR_COLOR && args[1].kind == ORR_EXPR_COLOR)
    return orr_expr_color (
        orr_color_mix ((OrrColor) args[0].integer, (OrrColor) args[1].integer, CLAMP (args[2].real, 0, 1)));
  step = orr_op_apply (ORR_OP_MULTIPLY, orr_op_apply (ORR_OP_SUBTRACT, args[1], args[0], context->arena),
                       args[2], context->arena);
  return orr_op_apply (ORR_OP_ADD, args[0], step, context->arena);
}

BODY (run_norm) { return orr_expr_real (sqrt (dot (args[0].parts, args[0].parts))); }

BODY (run_normalize)
{
  return orr_op_apply (ORR_OP_DIVIDE, args[0], run_norm (args, 1, context), context->arena);
}

BODY (run_dot) { return orr_expr_real (dot (args[0].parts, args[1].parts)); }

BODY (run_cross)
{
  const double *a = args[0].parts, *b = args[1].parts;

  return orr_expr_vector (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0],
                          context->arena);
}

BODY (run_distance)
{
  OrrExprValue between = orr_op_apply (ORR_OP_SUBTRACT, args[0], args[1], context->arena);

  return between.kind == ORR_EXPR_VECTOR ? run_norm (&between, 1, context) : between;
}

/* Rodrigues' formula. */
BODY (run_rotate)
{
  OrrExprValue axis = run_normalize (&args[1], 1, context), across;
  double cosine = orr_cos (to_radians (args[2].real)), sine = orr_sin (to_radians (args[2].real));
  double parts[3];

  across = axis.kind == ORR_EXPR_VECTOR ? run_cross ((OrrExprValue[]){ axis, args[0] }, 2, context) : axis;
  if (across.kind != ORR_EXPR_VECTOR)
    return ORR_EXPR_NOTHING;
  for (guint i = 0; i < 3; i++)
    parts[i] = args[0].parts[i] * cosine + across.parts[i] * sine +
               axis.parts[i] * dot (axis.parts, args[0].parts) * (1 - cosine);
  return orr_expr_vector (parts[0], parts[1], parts[2], context->arena);
}

BODY (run_starts_with)
{
  return orr_expr_boolean (args[0].length >= args[1].length &&
                           memcmp (args[0].text, args[1].text, args[1].length) == 0);
}

BODY (run_field) { return orr_expr_get_field (args[0], orr_expr_get_text (args[1]), context->arena); }

BODY (run_text)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_expr_append (text, orr_expr_name_models (context, args[0]), ORR_EXPR_PLAIN);
  return text->len <= ORR_EXPR_MAX_STRING
             ? orr_expr_copy (orr_expr_string (orr_span (text->str)), context->arena)
             : ORR_EXPR_NOTHING;
}

BODY (run_number)
{
  double number;

  if (args[0].kind == ORR_EXPR_STRING &&
      orr_number_parse (orr_span_trim (orr_expr_get_text (args[0])), &number))
    return orr_expr_number (number);
  if (args[0].kind == ORR_EXPR_BOOLEAN || args[0].kind == ORR_EXPR_ENUM)
    return orr_expr_integer (args[0].kind == ORR_EXPR_ENUM ? args[0].length : args[0].integer);
  return orr_expr_is_number (args[0]) ? args[0] : ORR_EXPR_NOTHING;
}

BODY (run_defined) { return orr_expr_boolean (args[0].kind != ORR_EXPR_UNDEFINED); }

BODY (run_rgb)
{
  guint32 rgb = 0;

  for (guint i = 0; i < 3; i++)
    rgb = rgb << 8 | (guint32) lround (CLAMP (args[i].real, 0, 255));
  return orr_expr_color (ORR_RGB (rgb));
}

BODY (run_ramp)
{
  double share = get_share (args[0].real, args[1].real, args[2].real);
  const OrrExprValue *stops = args + 3;
  guint last, before;

  if (isnan (share))
    return ORR_EXPR_NOTHING;
  if (n_args == 3)
    return orr_expr_color (orr_color_scale (share));
  last = n_args - 4;
  before = (guint) (share * last);
  return orr_expr_color (orr_color_mix ((OrrColor) stops[before].integer,
                                        (OrrColor) stops[MIN (before + 1, last)].integer,
                                        share * last - before));
}

BODY (run_palette) { return orr_expr_color (orr_color_category ((guint) args[0].integer)); }

/* clang-format off */

const OrrFunction orr_functions[] = {
  { "abs", "n:n", "x", N_("Without its sign"), run_abs },
  { "sign", "i:r", "x", N_("-1, 0 or 1"), .maths = get_sign },
  { "floor", "i:r", "x", N_("Rounds down"), .maths = floor },
  { "ceil", "i:r", "x", N_("Rounds up"), .maths = ceil },
  { "round", "i:r", "x", N_("The nearest integer"), .maths = round },
  { "min", "n:nn*", "a, b, …", N_("The least"), run_min },
  { "max", "n:nn*", "a, b, …", N_("The greatest"), run_max },
  { "clamp", "n:nnn", "x, low, high", N_("Held within a range"), run_clamp },
  { "map", "r:rrrrr", "x, low, high, from, to", N_("From one range to another"), run_map },
  { "mix", "m:mmr", "a, b, share", N_("Part of the way from a to b"), run_mix },
  { "sqrt", "r:r", "x", N_("Square root"), .maths = sqrt },
  { "exp", "r:r", "x", N_("e to a power"), .maths = orr_exp },
  { "ln", "r:r", "x", N_("Natural logarithm"), .maths = orr_log },
  { "log10", "r:r", "x", N_("Logarithm to base 10"), .maths = orr_log10 },
  { "sin", "r:r", "radians", N_("Sine"), .maths = orr_sin },
  { "cos", "r:r", "radians", N_("Cosine"), .maths = orr_cos },
  { "tan", "r:r", "radians", N_("Tangent"), .maths = orr_tan },
  { "asin", "r:r", "x", N_("Inverse sine"), .maths = orr_asin },
  { "acos", "r:r", "x", N_("Inverse cosine"), .maths = orr_acos },
  { "atan", "r:r", "x", N_("Inverse tangent"), .maths = orr_atan },
  { "atan2", "r:rr", "y, x", N_("The angle of a point"), run_atan2 },
  { "tanh", "r:r", "x", N_("Hyperbolic tangent"), .maths = orr_tanh },
  { "radians", "r:r", "degrees", N_("An angle in radians"), .maths = to_radians },
  { "degrees", "r:r", "radians", N_("An angle in degrees"), .maths = to_degrees },
  { "norm", "r:v", "vector", N_("How long it is"), run_norm },
  { "normalize", "v:v", "vector", N_("The same direction, 1 long"), run_normalize },
  { "dot", "r:vv", "a, b", N_("Scalar product"), run_dot },
  { "cross", "v:vv", "a, b", N_("Vector product"), run_cross },
  { "distance", "r:vv", "a, b", N_("How far apart two places are"), run_distance },
  { "rotate", "v:vvr", "vector, axis, degrees", N_("Turned about an axis"), run_rotate },
  { "len", "i:q", "array", N_("How many items or characters"), orr_run_len },
  { "sum", "x:a", "array", N_("All its items, added up"), orr_run_sum },
  { "mean", "x:a", "array", N_("The average of its items"), orr_run_mean },
  { "first", "t:a", "array", N_("Its first item"), orr_run_first },
  { "last", "t:a", "array", N_("Its last item"), orr_run_last },
  { "rest", "a:a", "array", N_("Without its first item"), orr_run_rest },
  { "append", "a:ax", "array, item", N_("With one more item"), orr_run_append },
  { "insert", "a:aix", "array, index, item", N_("With one more item at that place"), orr_run_insert },
  { "remove", "a:ai", "array, index", N_("Without that item"), orr_run_remove },
  { "repeat", "a:xi", "item, times", N_("An array of one item many times"), orr_run_repeat },
  { "find", "i:ax", "array, item", N_("Where the item is, or -1"), orr_run_find },
  { "rank", "i:ar", "array, number", N_("How many items are no greater: its place in a sorted array"), orr_run_rank },
  { "contains", "b:qx", "whole, part", N_("Whether an array or text has it"), orr_run_contains },
  { "starts_with", "b:ss", "text, start", N_("Whether it begins so"), run_starts_with },
  { "field", "x:qs", "text, name", N_("What follows “name:”"), run_field },
  { "text", "s:x", "x", N_("As text"), run_text },
  { "number", "x:x", "x", N_("As a number"), run_number },
  { "defined", "b:x", "x", N_("Whether it has a value"), run_defined },
  { "rgb", "c:rrr", "red, green, blue", N_("A colour from parts up to 255"), run_rgb },
  { "ramp", "c:rrr|c*", "x, low, high, colours…", N_("A number as a colour"), run_ramp },
  { "palette", "c:i", "index", N_("One of ten distinct colours"), run_palette },

  { "uniform", "r:rr", "low, high", N_("A random number between the two"), .draw = orr_random_uniform,
    .needs = N_("low cannot be above high") },
  { "uniform_int", "i:rr", "low, high", N_("A random integer; both ends can come"), .draw = orr_random_integer,
    .needs = N_("there must be an integer from low to high") },
  { "exponential", "r:r", "mean", N_("A random time between independent events"), .draw = orr_random_exponential,
    .needs = N_("the mean cannot be negative") },
  { "normal", "r:rr", "mean, deviation", N_("A random number from a bell curve"), .draw = orr_random_normal,
    .needs = N_("the deviation cannot be negative") },
  { "lognormal", "r:rr", "mean, deviation", N_("A random number with a long tail"), .draw = orr_random_lognormal,
    .needs = N_("the mean must be above 0, and the deviation cannot be negative") },
  { "triangular", "r:rrr", "low, mode, high", N_("A random number, likeliest at the mode"), .draw = orr_random_triangular,
    .needs = N_("the mode must lie from low to high") },
  { "erlang", "r:rr", "stages, mean", N_("A random sum of exponential stages"), .draw = orr_random_erlang,
    .needs = N_("the stages must be a whole number, and both must be above 0") },
  { "gamma", "r:rr", "shape, scale", N_("A random number with the mean shape × scale"), .draw = orr_random_gamma,
    .needs = N_("both must be above 0") },
  { "weibull", "r:rr", "shape, scale", N_("A random time to failure"), .draw = orr_random_weibull,
    .needs = N_("both must be above 0") },
  { "poisson", "i:r", "mean", N_("A random count of independent events"), .draw = orr_random_poisson,
    .needs = N_("the mean must be from 0 to 1e12") },
  { "chance", "b:r", "probability", N_("True at random"), .draw = orr_random_chance,
    .needs = N_("a probability is from 0 to 1") },
  { "choice", "t:a|a", "array, weights", N_("One of its items at random; the weights may be left out"), orr_run_choice,
    .is_random = TRUE },

  { "move", "x:kg|r", "controller, goal, seconds", N_("Sets a goal; the seconds may be left out"), .host = ORR_HOST_MOVE },
  { "glide", "x:evr", "model, to, seconds", N_("Moves it in a straight line"), .host = ORR_HOST_GLIDE },
  { "place", "x:ev", "model, position", N_("Puts it there at once"), .host = ORR_HOST_PLACE },
  { "create", "e:d|e", "definition, parent", N_("A new instance; the parent may be left out"), .host = ORR_HOST_CREATE },
  { "destroy", "x:e", "model", N_("Removes it from the run"), .host = ORR_HOST_DESTROY },
  { "attach", "x:ee", "model, parent", N_("Makes it move with another"), .host = ORR_HOST_ATTACH },
  { "arrived", "b:k", "controller", N_("Whether it has reached its goal"), .host = ORR_HOST_ARRIVED },
  { "where", "v:e|v", "model, point", N_("Its place in the world, or that of a point of it"), .host = ORR_HOST_WHERE },
  { "local", "v:ev", "model, place", N_("A place in the world, in its frame"), .host = ORR_HOST_LOCAL },
  { "exists", "b:x", "model", N_("Whether it is a model that is still there"), .host = ORR_HOST_EXISTS },
  { "cells", "i:ex|s", "space, value, port", N_("How many cells have that value; the port may be left out"), .host = ORR_HOST_CELLS },
  { "cell", "x:ea|s", "space, [row, column], port", N_("The value of one cell; the port may be left out"), .host = ORR_HOST_CELL },
  { "touching", "b:e|e", "model, other", N_("Whether it touches the other; with that left out, anything"), .host = ORR_HOST_TOUCHING },
  { "contacts", "i:|e", "model", N_("How often solids have met so far; with a model, its own"), .host = ORR_HOST_CONTACTS },
  { "gap", "r:ee", "a, b", N_("How far apart the colliding shapes of two models are"), .host = ORR_HOST_GAP },

  { "average", "r:x", "variable", N_("In a result, the mean of a measured variable"), .host = ORR_HOST_AVERAGE },
  { "deviation", "r:x", "variable", N_("In a result, its standard deviation"), .host = ORR_HOST_DEVIATION },
  { "lowest", "r:x", "variable", N_("In a result, the least that it has been"), .host = ORR_HOST_LOWEST },
  { "highest", "r:x", "variable", N_("In a result, the most that it has been"), .host = ORR_HOST_HIGHEST },
  { "percentile", "r:xr", "variable, percent", N_("In a result, what so many in a hundred do not exceed"),
    .host = ORR_HOST_PERCENTILE },
  { "total", "r:x", "variable", N_("In a result, a count’s gain or the sum of samples"), .host = ORR_HOST_TOTAL },
  { "rate", "r:x", "variable", N_("In a result, a count’s gain or the samples for each second"), .host = ORR_HOST_RATE },
  { "observations", "r:x", "variable", N_("In a result, how many samples there were"), .host = ORR_HOST_OBSERVATIONS },
  { "share", "r:xx*", "model.state, states…", N_("In a result, the share of the time in those states"),
    .host = ORR_HOST_SHARE },
  { 0 },
};

#define REAL(name, number) \
  { name, ORR_SYMBOL_CONSTANT, { ORR_EXPR_REAL }, .value = { ORR_EXPR_REAL, .real = (number) } }
#define COLOR(name, rgb) \
  { name, ORR_SYMBOL_CONSTANT, { ORR_EXPR_COLOR }, .value = { ORR_EXPR_COLOR, .integer = ORR_RGB (rgb) } }

const OrrSymbol orr_constants[] = {
  REAL ("pi", G_PI), REAL ("inf", INFINITY),
  COLOR ("red", 0xe01b24), COLOR ("orange", 0xff7800), COLOR ("yellow", 0xf6d32d), COLOR ("green", 0x2ec27e),
  COLOR ("blue", 0x3584e4), COLOR ("purple", 0x9141ac), COLOR ("white", 0xffffff), COLOR ("grey", 0x9a9996),
  COLOR ("black", 0x000000),
  { 0 },
};

/* clang-format on */

const OrrFunction *
orr_function_find (const char *name)
{
  for (const OrrFunction *function = orr_functions; function->name; function++)
    if (g_str_equal (function->name, name))
      return function;
  return NULL;
}

const OrrSymbol *
orr_constant_find (const char *name)
{
  for (const OrrSymbol *constant = orr_constants; constant->name; constant++)
    if (g_str_equal (constant->name, name))
      return constant;
  return NULL;
}
