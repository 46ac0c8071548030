#include "expr/orr-expr-code.h"

#include "base/orr-maths.h"

#define KIND(name) (1u << ORR_EXPR_##name)
#define NUMBER (KIND (INTEGER) | KIND (REAL))

/* Of the rows for an operation that two types match, the first counts. */
static const struct
{
  OrrOp first, last;
  guint left, right;
  OrrExprKind result;
} signatures[] = {
  { ORR_OP_AND, ORR_OP_OR, KIND (BOOLEAN), KIND (BOOLEAN), ORR_EXPR_BOOLEAN },
  { ORR_OP_LESS, ORR_OP_AT_LEAST, NUMBER, NUMBER, ORR_EXPR_BOOLEAN },
  { ORR_OP_LESS, ORR_OP_AT_LEAST, KIND (STRING), KIND (STRING), ORR_EXPR_BOOLEAN },
  { ORR_OP_ADD, ORR_OP_MULTIPLY, KIND (INTEGER), KIND (INTEGER), ORR_EXPR_INTEGER },
  { ORR_OP_MODULO, ORR_OP_MODULO, KIND (INTEGER), KIND (INTEGER), ORR_EXPR_INTEGER },
  { ORR_OP_ADD, ORR_OP_POWER, NUMBER, NUMBER, ORR_EXPR_REAL },
  { ORR_OP_ADD, ORR_OP_SUBTRACT, KIND (VECTOR), KIND (VECTOR), ORR_EXPR_VECTOR },
  { ORR_OP_MULTIPLY, ORR_OP_DIVIDE, KIND (VECTOR), NUMBER, ORR_EXPR_VECTOR },
  { ORR_OP_MULTIPLY, ORR_OP_MULTIPLY, NUMBER, KIND (VECTOR), ORR_EXPR_VECTOR },
  { ORR_OP_ADD, ORR_OP_ADD, KIND (STRING), KIND (STRING), ORR_EXPR_STRING },
  { ORR_OP_ADD, ORR_OP_ADD, KIND (ARRAY), KIND (ARRAY), ORR_EXPR_ARRAY },
  { ORR_OP_INDEX, ORR_OP_INDEX, KIND (VECTOR), KIND (INTEGER), ORR_EXPR_REAL },
  { ORR_OP_INDEX, ORR_OP_INDEX, KIND (ARRAY), KIND (INTEGER), ORR_EXPR_ANY },
};

gboolean
orr_expr_type_unite (OrrExprType a, OrrExprType b, OrrExprType *result)
{
  if (a.kind == ORR_EXPR_ANY || b.kind == ORR_EXPR_ANY)
    *result = ORR_EXPR_TYPE (ORR_EXPR_ANY);
  else if (a.kind == ORR_EXPR_ARRAY && b.kind == ORR_EXPR_ARRAY)
    *result = a.element == b.element && a.enumeration == b.enumeration && a.body == b.body
                  ? a
                  : ORR_EXPR_TYPE (ORR_EXPR_ARRAY);
  else if (a.kind == ORR_EXPR_MODEL && a.body != b.body)
    *result = ORR_EXPR_TYPE (ORR_EXPR_MODEL);
  else
    *result = orr_expr_type_fits (a, b) ? b : a;
  return orr_expr_type_fits (a, *result) && orr_expr_type_fits (b, *result);
}

static gboolean
is_among (OrrExprType type, guint kinds)
{
  return type.kind == ORR_EXPR_ANY || (kinds >> type.kind & 1);
}

gboolean
orr_op_check (OrrOp op, OrrExprType left, OrrExprType right, OrrExprType *result)
{
  gboolean is_known = left.kind != ORR_EXPR_ANY && right.kind != ORR_EXPR_ANY;
  gboolean found = FALSE;

  if (op == ORR_OP_EQUAL || op == ORR_OP_UNEQUAL)
    {
      found = orr_expr_type_unite (left, right, result);
      *result = ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN);
      return found;
    }
  *result = ORR_EXPR_TYPE (ORR_EXPR_ANY);
  for (guint i = 0; i < G_N_ELEMENTS (signatures) && !(found && is_known); i++)
    {
      if (op < signatures[i].first || op > signatures[i].last || !is_among (left, signatures[i].left) ||
          !is_among (right, signatures[i].right))
        continue;
      result->kind = !found || result->kind == signatures[i].result ? signatures[i].result : ORR_EXPR_ANY;
      found = TRUE;
    }
  if (op == ORR_OP_INDEX && left.kind == ORR_EXPR_ARRAY)
    *result = orr_expr_type_get_item (left);
  return found;
}

/* Kleene's logic, as in CD++: an undefined operand matters unless the other one settles it. */
static OrrExprValue
combine (gboolean settling, OrrExprValue left, OrrExprValue right)
{
  left = orr_expr_get_truth (left);
  right = orr_expr_get_truth (right);
  if (left.kind == ORR_EXPR_BOOLEAN && left.integer == settling)
    return left;
  return left.kind == ORR_EXPR_BOOLEAN || (right.kind == ORR_EXPR_BOOLEAN && right.integer == settling)
             ? right
             : ORR_EXPR_NOTHING;
}

static OrrExprValue
compare (OrrOp op, OrrExprValue left, OrrExprValue right)
{
  int order;

  if (orr_expr_is_number (left) && orr_expr_is_number (right))
    order = orr_expr_order_numbers (left, right);
  else if (left.kind == ORR_EXPR_STRING && right.kind == ORR_EXPR_STRING)
    {
      order = memcmp (left.text, right.text, MIN (left.length, right.length));
      order = order ? order : ORR_COMPARE (left.length, right.length);
    }
  else
    return ORR_EXPR_NOTHING;
  return orr_expr_boolean (op == ORR_OP_LESS      ? order < 0
                           : op == ORR_OP_AT_MOST ? order <= 0
                           : op == ORR_OP_GREATER ? order > 0
                                                  : order >= 0);
}

/* A remainder has the sign of the divisor, so that it wraps an index that has gone below 0. */
static OrrExprValue
reckon_integers (OrrOp op, gint64 a, gint64 b)
{
  gint64 result = 0;
  gboolean failed;

  if (op == ORR_OP_MODULO)
    {
      failed = b == 0;
      result = b == 0 || b == -1 ? 0 : a % b;
      result += result != 0 && (result < 0) != (b < 0) ? b : 0;
    }
  else
    failed = op == ORR_OP_ADD        ? __builtin_add_overflow (a, b, &result)
             : op == ORR_OP_SUBTRACT ? __builtin_sub_overflow (a, b, &result)
                                     : __builtin_mul_overflow (a, b, &result);
  return failed ? ORR_EXPR_NOTHING : orr_expr_integer (result);
}

static double
reckon_reals (OrrOp op, double a, double b)
{
  switch (op)
    {
    case ORR_OP_ADD:
      return a + b;
    case ORR_OP_SUBTRACT:
      return a - b;
    case ORR_OP_MULTIPLY:
      return a * b;
    case ORR_OP_DIVIDE:
      return b == 0 ? NAN : a / b;
    case ORR_OP_MODULO:
      a = fmod (a, b);
      return a != 0 && (a < 0) != (b < 0) ? a + b : a;
    default:
      return orr_pow (a, b);
    }
}

/* A tuple from a log serves as a vector. */
static OrrExprValue
reckon_vectors (OrrOp op, OrrExprValue left, OrrExprValue right, OrrArena *arena)
{
  gboolean scales = op == ORR_OP_MULTIPLY || op == ORR_OP_DIVIDE;
  double parts[3];

  if (op == ORR_OP_MULTIPLY && orr_expr_is_number (left))
    return reckon_vectors (op, right, left, arena);
  left = orr_expr_convert (left, ORR_EXPR_TYPE (ORR_EXPR_VECTOR), arena);
  right = orr_expr_convert (right, ORR_EXPR_TYPE (scales ? ORR_EXPR_REAL : ORR_EXPR_VECTOR), arena);
  if (op > ORR_OP_DIVIDE || left.kind == ORR_EXPR_UNDEFINED || right.kind == ORR_EXPR_UNDEFINED)
    return ORR_EXPR_NOTHING;
  for (guint i = 0; i < 3; i++)
    parts[i] = reckon_reals (op, left.parts[i], scales ? right.real : right.parts[i]);
  return orr_expr_vector (parts[0], parts[1], parts[2], arena);
}

static OrrExprValue
reckon (OrrOp op, OrrExprValue left, OrrExprValue right, OrrArena *arena)
{
  if (left.kind == ORR_EXPR_INTEGER && right.kind == ORR_EXPR_INTEGER && op != ORR_OP_DIVIDE &&
      op != ORR_OP_POWER)
    return reckon_integers (op, left.integer, right.integer);
  if (orr_expr_is_number (left) && orr_expr_is_number (right))
    return orr_expr_real (reckon_reals (op, orr_expr_get_real (left), orr_expr_get_real (right)));
  if (op == ORR_OP_ADD && left.kind == right.kind &&
      (left.kind == ORR_EXPR_STRING || left.kind == ORR_EXPR_ARRAY))
    return orr_expr_join (left, right, arena);
  return reckon_vectors (op, left, right, arena);
}

int
orr_op_locate (OrrExprValue whole, OrrExprValue index)
{
  gint64 length = whole.kind == ORR_EXPR_VECTOR ? 3 : whole.kind == ORR_EXPR_ARRAY ? whole.length : 0;

  index = orr_expr_number (orr_expr_get_real (index));
  if (index.kind != ORR_EXPR_INTEGER || index.integer < -length || index.integer >= length)
    return -1;
  return (int) (index.integer < 0 ? index.integer + length : index.integer);
}

static OrrExprValue
get_item (OrrExprValue whole, OrrExprValue index)
{
  int at = orr_op_locate (whole, index);

  /* Logs write a tuple of one number as that number. */
  if (orr_expr_is_number (whole) && orr_expr_get_real (index) == 0)
    return whole;
  return at < 0                          ? ORR_EXPR_NOTHING
         : whole.kind == ORR_EXPR_VECTOR ? orr_expr_real (whole.parts[at])
                                         : whole.items[at];
}

OrrExprValue
orr_op_apply (OrrOp op, OrrExprValue left, OrrExprValue right, OrrArena *arena)
{
  if (op <= ORR_OP_OR)
    return combine (op == ORR_OP_OR, left, right);
  if (op <= ORR_OP_UNEQUAL)
    return orr_expr_boolean (orr_expr_equal (left, right) == (op == ORR_OP_EQUAL));
  if (op <= ORR_OP_AT_LEAST)
    return compare (op, left, right);
  return op <= ORR_OP_POWER ? reckon (op, left, right, arena) : get_item (left, right);
}
