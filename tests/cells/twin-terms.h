#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

/* The expressions of Cell-DEVS rules as plain trees, which share no code with the engine. A truth is the
 * number 1, 0 or NaN. */

#define TWIN_DIMS 4
#define TWIN_ITEMS 3
#define TWIN_SLOTS 6
#define TWIN_NEIGHBORS 12
#define TWIN_INLETS 2 /* the ports "in0" and "in1" of a cell; it sends on "s0" and "s1" */

typedef struct
{
  guint length; /* 0 for a number, which is then the first item */
  double items[TWIN_ITEMS];
} Value;

/* clang-format off */
typedef enum
{
  AND, OR, XOR, IMP, EQV, NOT, EQUAL, UNEQUAL, LESS, GREATER, AT_MOST, AT_LEAST, ADD, SUBTRACT, MULTIPLY, DIVIDE,
  IF, IFU, LEAST, MOST, REMAINDER, ROUND, FLOOR, ABSOLUTE, EVEN, ODD, IS_INT, IS_UNDEFINED, POSITION,
  COUNT, SEND, TUPLE, ITEM, NUMBER, TRUTH, NEIGHBOR, VARIABLE, INPUT, TIME,
} Operator;

static const char *const spellings[] = {
  "and", "or", "xor", "imp", "eqv", "not", "=", "!=", "<", ">", "<=", ">=", "+", "-", "*", "/",
  "if", "ifu", "min", "max", "remainder", "round", "trunc", "abs", "even", "odd", "isInt", "isUndefined", "cellPos",
};
/* clang-format on */

typedef struct Term
{
  Operator op;
  const struct Term *operands[4];
  double number;
  guint index;           /* of an item, a port, or a slot; TWIN_INLETS is thisPort */
  guint neighbor;        /* its place in the neighbourhood, */
  int offset[TWIN_DIMS]; /* and where that is */
} Term;

typedef struct
{
  guint channel;
  guint32 cell;
  Value value;
} Event;

/* All that one cell can see. */
typedef struct
{
  guint32 cell;
  int position[TWIN_DIMS];
  double time;
  gboolean is_single;
  guint n_neighbors;
  const Value *neighbors[TWIN_NEIGHBORS]; /* the slots of each, or NULL beyond the border */
  Value slots[TWIN_SLOTS];
  Value inputs[TWIN_INLETS + 1];
  GArray *sends; /* Event, or NULL */
} Outlook;

static inline Value
plain (double number)
{
  return (Value){ 0, { isinf (number) ? copysign (DBL_MAX, number) : number } };
}

static inline gboolean
numbers_equal (double a, double b)
{
  return isnan (a) || isnan (b) ? isnan (a) && isnan (b) : fabs (a - b) < 1e-8;
}

static inline gboolean
values_equal (Value a, Value b)
{
  gboolean is_equal = a.length == b.length;

  for (guint i = 0; is_equal && i < MAX (a.length, 1); i++)
    is_equal = numbers_equal (a.items[i], b.items[i]);
  return is_equal;
}

static inline gboolean
values_identical (Value a, Value b)
{
  gboolean is_same = a.length == b.length;

  for (guint i = 0; is_same && i < MAX (a.length, 1); i++)
    is_same = isnan (a.items[i]) ? isnan (b.items[i]) : a.items[i] == b.items[i];
  return is_same;
}

static inline double
either (double a, double b)
{
  return a == 1 || b == 1 ? 1 : a + b;
}

static inline double
is_less (double a, double b, gboolean or_equal)
{
  if (isnan (a) || isnan (b))
    return isnan (a) && isnan (b) ? (double) or_equal : NAN;
  return a < b || (or_equal && numbers_equal (a, b));
}

static inline double
calculate (Operator op, double a, double b)
{
  /* clang-format off */
  switch (op)
    {
    case AND: return 1 - either (1 - a, 1 - b);
    case OR: return either (a, b);
    case XOR: return fabs (a - b);
    case IMP: return either (1 - a, b);
    case EQV: return numbers_equal (a, b);
    case NOT: return 1 - a;
    case LESS: return is_less (a, b, FALSE);
    case GREATER: return is_less (b, a, FALSE);
    case AT_MOST: return is_less (a, b, TRUE);
    case AT_LEAST: return is_less (b, a, TRUE);
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return a * b;
    case DIVIDE: return numbers_equal (b, 0) ? NAN : a / b;
    case LEAST: return isnan (a) || isnan (b) ? NAN : a < b ? a : b;
    case MOST: return isnan (a) || isnan (b) ? NAN : a > b ? a : b;
    case REMAINDER: return fmod (a, b);
    case ROUND: return rint (a);
    case FLOOR: return floor (a);
    case ABSOLUTE: return fabs (a);
    case EVEN: return a == floor (a) && a / 2 == floor (a / 2);
    case ODD: return a == floor (a) && a / 2 != floor (a / 2);
    case IS_INT: return a == floor (a);
    default: g_assert_not_reached ();
    }
  /* clang-format on */
}

static inline Value
look_at (const Outlook *outlook, guint neighbor, guint slot)
{
  return outlook->neighbors[neighbor] ? outlook->neighbors[neighbor][slot] : plain (NAN);
}

static inline double
count_neighbors (const Outlook *outlook, guint slot, double number)
{
  guint count = 0;

  for (guint i = 0; i < outlook->n_neighbors; i++)
    count += numbers_equal (look_at (outlook, i, slot).items[0], number);
  return count;
}

/* Every operand is worked out, from the left, whether or not it matters. */
static inline Value
term_evaluate (const Term *self, const Outlook *outlook)
{
  Value v[4] = { 0 };
  double x[4] = { 0 };
  guint count = 0;

  for (; count < 4 && self->operands[count]; count++)
    {
      v[count] = term_evaluate (self->operands[count], outlook);
      x[count] = v[count].length > 0 ? NAN : v[count].items[0];
    }
  if (self->op == SEND && outlook->sends)
    g_array_append_vals (outlook->sends, &(Event){ self->index, outlook->cell, v[0] }, 1);

  /* clang-format off */
  switch (self->op)
    {
    case EQUAL: return plain (values_equal (v[0], v[1]));
    case UNEQUAL: return plain (!values_equal (v[0], v[1]));
    case IS_UNDEFINED: return plain (values_equal (v[0], plain (NAN)));
    case IF: return x[0] == 1 ? v[1] : v[2];
    case IFU: return x[0] == 1 ? v[1] : x[0] == 0 ? v[2] : v[3];
    case POSITION: return plain (outlook->position[(int) x[0]]);
    case COUNT: return plain (count_neighbors (outlook, self->index, x[0]));
    case SEND: return plain (0);
    case TUPLE: return (Value){ count, { x[0], x[1], x[2] } };
    case ITEM: return plain (self->index < v[0].length ? v[0].items[self->index] : NAN);
    case NUMBER:
    case TRUTH: return plain (outlook->is_single && self->number != DBL_MAX ? (float) self->number : self->number);
    case NEIGHBOR: return look_at (outlook, self->neighbor, self->index);
    case VARIABLE: return outlook->slots[self->index];
    case INPUT: return outlook->inputs[self->index];
    case TIME: return plain (outlook->time);
    default: return plain (calculate (self->op, x[0], x[1]));
    }
  /* clang-format on */
}

static inline int
get_tightness (Operator op)
{
  return op <= EQV ? 0 : op == NOT ? 1 : op <= AT_LEAST ? 2 : op <= SUBTRACT ? 3 : op <= DIVIDE ? 4 : 5;
}

static inline void term_print (const Term *self, int tightness, guint n_dims, GString *out);

static inline void
print_operands (const Term *self, const char *before, const char *after, guint n_dims, GString *out)
{
  for (guint i = 0; i < 4 && self->operands[i]; i++)
    term_print (self->operands[i], 0, n_dims, g_string_append (out, i > 0 ? ", " : before));
  g_string_append (out, after);
}

static inline void
print_leaf (const Term *self, guint n_dims, GString *out)
{
  if (self->op == NEIGHBOR)
    {
      for (guint d = 0; d < n_dims; d++)
        g_string_append_printf (out, "%c%d", d > 0 ? ',' : '(', self->offset[d]);
      g_string_append_printf (out, self->index > 0 ? ")~x%u" : ")", self->index);
    }
  else if (self->op == VARIABLE)
    g_string_append_printf (out, "$x%u", self->index);
  else if (self->op == INPUT)
    g_string_append_printf (out, self->index < TWIN_INLETS ? "portValue(in%u)" : "portValue(thisPort)",
                            self->index);
  else if (self->op == TIME || isnan (self->number))
    g_string_append (out, self->op == TIME ? "time" : "?");
  else if (self->op == TRUTH)
    g_string_append (out, self->number == 1 ? "t" : "f");
  else
    g_string_append_printf (out, self->number == DBL_MAX ? "inf" : "%.10g", self->number);
}

static inline void
print_call (const Term *self, guint n_dims, GString *out)
{
  char text[32];

  if (self->op == ITEM)
    {
      term_print (self->operands[0], 5, n_dims, out);
      g_string_append_printf (out, "!%u", self->index);
    }
  else if (self->op == TUPLE)
    print_operands (self, "[", "]", n_dims, out);
  else if (self->op == COUNT)
    {
      g_snprintf (text, sizeof text, self->index > 0 ? ", ~x%u)" : ")", self->index);
      print_operands (self, "stateCount(", text, n_dims, out);
    }
  else if (self->op == SEND)
    {
      g_snprintf (text, sizeof text, "send(s%u, ", self->index);
      print_operands (self, text, ")", n_dims, out);
    }
  else
    print_operands (self, "(", ")", n_dims, g_string_append (out, spellings[self->op]));
}

/* With only the brackets that it needs in a place of that @tightness. */
static inline void
term_print (const Term *self, int tightness, guint n_dims, GString *out)
{
  int own = get_tightness (self->op);

  g_string_append (out, own < tightness ? "(" : "");
  if (self->op >= NUMBER)
    print_leaf (self, n_dims, out);
  else if (self->op >= IF)
    print_call (self, n_dims, out);
  else if (self->op == NOT)
    term_print (self->operands[0], own, n_dims, g_string_append (out, "not "));
  else
    {
      term_print (self->operands[0], own, n_dims, out);
      g_string_append_printf (out, " %s ", spellings[self->op]);
      term_print (self->operands[1], own + 1, n_dims, out);
    }
  g_string_append (out, own < tightness ? ")" : "");
}
