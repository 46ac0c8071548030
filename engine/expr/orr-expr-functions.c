#include "expr/orr-expr-functions.h"

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-field.h"
#include "expr/orr-expr-format.h"

#include <glib/gi18n-lib.h>

#define BODY(name) static OrrExprValue name (const OrrExprValue *args, guint n_args, OrrArena *arena)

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
                       arena);
}

BODY (run_atan2) { return orr_expr_real (atan2 (args[0].real, args[1].real)); }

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
  step =
      orr_op_apply (ORR_OP_MULTIPLY, orr_op_apply (ORR_OP_SUBTRACT, args[1], args[0], arena), args[2], arena);
  return orr_op_apply (ORR_OP_ADD, args[0], step, arena);
}

BODY (run_norm) { return orr_expr_real (sqrt (dot (args[0].parts, args[0].parts))); }

BODY (run_normalize) { return orr_op_apply (ORR_OP_DIVIDE, args[0], run_norm (args, 1, arena), arena); }

BODY (run_dot) { return orr_expr_real (dot (args[0].parts, args[1].parts)); }

BODY (run_cross)
{
  const double *a = args[0].parts, *b = args[1].parts;

  return orr_expr_vector (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0],
                          arena);
}

BODY (run_len)
{
  gint64 length = args[0].length;

  for (guint i = 0; args[0].kind == ORR_EXPR_STRING && i < args[0].length; i++)
    length -= ((guchar) args[0].text[i] & 0xc0) == 0x80;
  return orr_expr_integer (length);
}

BODY (run_sum)
{
  OrrExprValue sum = orr_expr_integer (0);

  for (guint i = 0; i < args[0].length; i++)
    sum = orr_op_apply (ORR_OP_ADD, sum, args[0].items[i], arena);
  return sum;
}

BODY (run_append)
{
  return orr_expr_join (args[0], (OrrExprValue){ ORR_EXPR_ARRAY, 1, .items = &args[1] }, arena);
}

BODY (run_remove)
{
  OrrExprValue before = args[0], after = args[0];
  gint64 at = args[1].integer + (args[1].integer < 0 ? args[0].length : 0);

  if (at < 0 || at >= args[0].length)
    return args[0];
  before.length = (guint32) at;
  after.items += at + 1;
  after.length -= before.length + 1;
  return orr_expr_join (before, after, arena);
}

BODY (run_contains)
{
  if (args[0].kind == ORR_EXPR_STRING && args[1].kind != ORR_EXPR_STRING)
    return ORR_EXPR_NOTHING;
  if (args[0].kind == ORR_EXPR_STRING)
    return orr_expr_boolean (memmem (args[0].text, args[0].length, args[1].text, args[1].length) != NULL);
  for (guint i = 0; i < args[0].length; i++)
    if (orr_expr_equal (args[0].items[i], args[1]))
      return orr_expr_boolean (TRUE);
  return orr_expr_boolean (FALSE);
}

BODY (run_starts_with)
{
  return orr_expr_boolean (args[0].length >= args[1].length &&
                           memcmp (args[0].text, args[1].text, args[1].length) == 0);
}

BODY (run_field) { return orr_expr_get_field (args[0], orr_expr_get_text (args[1]), arena); }

BODY (run_text)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_expr_append (text, args[0], ORR_EXPR_PLAIN);
  return text->len <= ORR_EXPR_MAX_STRING ? orr_expr_copy (orr_expr_string (orr_span (text->str)), arena)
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
  { "exp", "r:r", "x", N_("e to a power"), .maths = exp },
  { "ln", "r:r", "x", N_("Natural logarithm"), .maths = log },
  { "log10", "r:r", "x", N_("Logarithm to base 10"), .maths = log10 },
  { "sin", "r:r", "radians", N_("Sine"), .maths = sin },
  { "cos", "r:r", "radians", N_("Cosine"), .maths = cos },
  { "tan", "r:r", "radians", N_("Tangent"), .maths = tan },
  { "asin", "r:r", "x", N_("Inverse sine"), .maths = asin },
  { "acos", "r:r", "x", N_("Inverse cosine"), .maths = acos },
  { "atan", "r:r", "x", N_("Inverse tangent"), .maths = atan },
  { "atan2", "r:rr", "y, x", N_("The angle of a point"), run_atan2 },
  { "radians", "r:r", "degrees", N_("An angle in radians"), .maths = to_radians },
  { "degrees", "r:r", "radians", N_("An angle in degrees"), .maths = to_degrees },
  { "norm", "r:v", "vector", N_("How long it is"), run_norm },
  { "normalize", "v:v", "vector", N_("The same direction, 1 long"), run_normalize },
  { "dot", "r:vv", "a, b", N_("Scalar product"), run_dot },
  { "cross", "v:vv", "a, b", N_("Vector product"), run_cross },
  { "len", "i:q", "array", N_("How many items or characters"), run_len },
  { "sum", "x:a", "array", N_("All its items, added up"), run_sum },
  { "append", "a:ax", "array, item", N_("With one more item"), run_append },
  { "remove", "a:ai", "array, index", N_("Without that item"), run_remove },
  { "contains", "b:qx", "whole, part", N_("Whether an array or text has it"), run_contains },
  { "starts_with", "b:ss", "text, start", N_("Whether it begins so"), run_starts_with },
  { "field", "x:qs", "text, name", N_("What follows “name:”"), run_field },
  { "text", "s:x", "x", N_("As text"), run_text },
  { "number", "x:x", "x", N_("As a number"), run_number },
  { "defined", "b:x", "x", N_("Whether it has a value"), run_defined },
  { "rgb", "c:rrr", "red, green, blue", N_("A colour from parts up to 255"), run_rgb },
  { "ramp", "c:rrr|c*", "x, low, high, colours…", N_("A number as a colour"), run_ramp },
  { "palette", "c:i", "index", N_("One of ten distinct colours"), run_palette },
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

char
orr_function_get_parameter (const OrrFunction *self, guint index)
{
  for (const char *p = self->signature + 2; *p; p++)
    if (*p != '|' && (index-- == 0 || p[1] == '*'))
      return *p;
  return 0;
}

guint
orr_function_count_required (const OrrFunction *self)
{
  return (guint) strcspn (self->signature + 2, "|*");
}

OrrExprType
orr_letter_get_type (char letter)
{
  static const char letters[] = "?bir?svac"; /* in the order of the kinds */
  const char *found = strchr (letters, letter);

  return ORR_EXPR_TYPE (found ? (OrrExprKind) (found - letters) : ORR_EXPR_ANY);
}

gboolean
orr_letter_accepts (char letter, OrrExprType type)
{
  switch (letter)
    {
    case 'n':
      return orr_letter_accepts ('r', type);
    case 'q':
      return orr_letter_accepts ('s', type) || orr_letter_accepts ('a', type);
    case 'm':
      return orr_letter_accepts ('r', type) || orr_letter_accepts ('v', type) ||
             orr_letter_accepts ('c', type);
    default:
      return orr_expr_type_fits (type, orr_letter_get_type (letter));
    }
}

OrrExprValue
orr_function_call (const OrrFunction *self, OrrExprValue *args, guint n_args, OrrArena *arena)
{
  for (guint i = 0; i < n_args; i++)
    {
      char letter = orr_function_get_parameter (self, i);

      args[i] = orr_expr_convert (args[i], orr_letter_get_type (letter), arena);
      if (!orr_letter_accepts (letter, ORR_EXPR_TYPE (args[i].kind)))
        return ORR_EXPR_NOTHING;
    }
  if (self->body)
    return self->body (args, n_args, arena);
  return orr_expr_convert (orr_expr_real (self->maths (args[0].real)), orr_letter_get_type (*self->signature),
                           arena);
}
