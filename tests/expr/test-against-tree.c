#include "base/orr-maths.h"
#include "expr/orr-expr.h"
#include "orr-test.h"

/* Grows random well-typed trees. Each node works out its own value from its children's, with none of the
 * language's code, and spells itself with as few brackets as it can. The machine has to agree. */

typedef enum
{
  BOOLEAN,
  INTEGER,
  REAL,
  VECTOR,
  N_TYPES
} Type;

enum
{
  CHOICE,
  OR,
  AND,
  COMPARISON,
  DEFAULT,
  SUM,
  PRODUCT,
  PREFIX,
  ATOM
};

typedef struct
{
  gboolean is_defined;
  __int128 whole; /* a boolean or an integer */
  double real[3];
} Value;

typedef struct
{
  const char *text;
  int level;
  Value value;
} Tree;

typedef struct
{
  GRand *random;
  GPtrArray *texts;
  Value variables[N_TYPES];
} Grower;

static const char *const names[] = { "b", "i", "r", "v" };

static Tree grow (Grower *self, Type type, int depth);

static int
draw (Grower *self, int limit)
{
  return g_rand_int_range (self->random, 0, limit);
}

static const char *
keep (Grower *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return text;
}

#define SPELL(...) keep (self, g_strdup_printf (__VA_ARGS__))

static const char *
within (Grower *self, Tree tree, int level)
{
  return tree.level < level ? SPELL ("(%s)", tree.text) : tree.text;
}

static Tree
infix (Grower *self, Tree a, const char *sign, Tree b, int level, Value value)
{
  return (Tree){ SPELL ("%s %s %s", within (self, a, level), sign, within (self, b, level + 1)), level,
                 value };
}

static Value
whole (gboolean is_defined, __int128 number)
{
  return (Value){ is_defined && number >= G_MININT64 && number <= G_MAXINT64, number, { (double) number } };
}

static Value
real (gboolean is_defined, double number)
{
  return (Value){ is_defined && !isnan (number), 0, { number } };
}

static Value
vector (gboolean is_defined, double x, double y, double z)
{
  return (Value){ is_defined && isfinite (x) && isfinite (y) && isfinite (z), 0, { x, y, z } };
}

static Tree
grow_leaf (Grower *self, Type type)
{
  int n = draw (self, 9);

  if (draw (self, 25) == 0)
    return (Tree){ SPELL ("no_%s", names[type]), ATOM };
  if (type == VECTOR || draw (self, 3) == 0)
    return (Tree){ names[type], ATOM, self->variables[type] };
  if (type == BOOLEAN)
    return (Tree){ n % 2 ? "true" : "false", ATOM, whole (TRUE, n % 2) };
  if (type == INTEGER)
    return n == 8 ? (Tree){ "4000000000", ATOM, whole (TRUE, 4000000000) }
                  : (Tree){ SPELL ("%d", n), ATOM, whole (TRUE, n) };
  return n % 2 ? (Tree){ SPELL ("%d.25", n), ATOM, real (TRUE, n + 0.25) }
               : (Tree){ SPELL ("%dms", n * 250), ATOM, real (TRUE, n / 4.0) };
}

static Tree
grow_logic (Grower *self, int depth)
{
  Tree a = grow (self, BOOLEAN, depth), b = grow (self, BOOLEAN, depth);

  /* False, undefined and true are 0, 1 and 2: "and" is the least, and "or" the greatest. */
  int x = a.value.is_defined ? 2 * (int) a.value.whole : 1,
      y = b.value.is_defined ? 2 * (int) b.value.whole : 1;

  switch (draw (self, 3))
    {
    case 0:
      return infix (self, a, draw (self, 2) ? "&&" : "and", b, AND, whole (MIN (x, y) != 1, MIN (x, y) / 2));
    case 1:
      return infix (self, a, draw (self, 2) ? "||" : "or", b, OR, whole (MAX (x, y) != 1, MAX (x, y) / 2));
    default:
      return (Tree){ SPELL ("!%s", within (self, a, PREFIX)), PREFIX, whole (x != 1, x == 0) };
    }
}

static Tree
grow_comparison (Grower *self, int depth)
{
  static const char *const signs[] = { "==", "!=", "<", "<=", ">", ">=" };
  Type left = INTEGER + draw (self, 2), right = INTEGER + draw (self, 2);
  Tree a = grow (self, left, depth), b = grow (self, right, depth);
  gboolean both = a.value.is_defined && b.value.is_defined, is_exact = left == INTEGER && right == INTEGER;
  gboolean less = is_exact ? a.value.whole < b.value.whole : a.value.real[0] < b.value.real[0];
  gboolean more = is_exact ? a.value.whole > b.value.whole : a.value.real[0] > b.value.real[0];
  gboolean same = both ? !less && !more : a.value.is_defined == b.value.is_defined;
  const gboolean results[] = { same, !same, less, !more, more, !less };
  int which = draw (self, 6);

  return infix (self, a, signs[which], b, COMPARISON, whole (both || which < 2, results[which]));
}

static Tree
grow_integer (Grower *self, int depth)
{
  Tree a = grow (self, INTEGER, depth), b = grow (self, INTEGER, depth);
  gboolean both = a.value.is_defined && b.value.is_defined;
  __int128 x = a.value.is_defined ? a.value.whole : 0, y = b.value.is_defined ? b.value.whole : 0;
  int index = draw (self, 6) - 3;

  switch (draw (self, 7))
    {
    case 0:
      return infix (self, a, "+", b, SUM, whole (both, x + y));
    case 1:
      return infix (self, a, "-", b, SUM, whole (both, x - y));
    case 2:
      return infix (self, a, "*", b, PRODUCT, whole (both, x * y));
    case 3:
      return infix (self, a, "%", b, PRODUCT, whole (both && y != 0, y != 0 ? (x % y + y) % y : 0));
    case 4:
      return (Tree){ SPELL ("-%s", within (self, a, PREFIX)), PREFIX, whole (a.value.is_defined, -x) };
    case 5:
      return (Tree){ SPELL ("max(%s, abs(%s))", a.text, b.text), ATOM,
                     whole (both, MAX (x, y < 0 ? -y : y)) };
    default:
      return (Tree){ SPELL ("[%s, %s][%d]", a.text, b.text, index), ATOM,
                     index < -2 || index > 1 ? whole (FALSE, 0)
                     : index % 2             ? b.value
                                             : a.value };
    }
}

static Tree
grow_real (Grower *self, int depth)
{
  Tree a = grow (self, REAL, depth), b = grow (self, INTEGER + draw (self, 2), depth),
       v = grow (self, VECTOR, depth / 2);
  gboolean both = a.value.is_defined && b.value.is_defined;
  double x = a.value.real[0], y = b.value.real[0];

  switch (draw (self, 7))
    {
    case 0:
      return infix (self, a, "+", b, SUM, real (both, x + y));
    case 1:
      return infix (self, b, "-", a, SUM, real (both, y - x));
    case 2:
      return infix (self, a, "*", b, PRODUCT, real (both, x * y));
    case 3:
      return infix (self, a, "/", b, PRODUCT, real (both && y != 0, x / y));
    case 4:
      return (Tree){ SPELL ("%s ^ %s", within (self, b, ATOM), within (self, a, PREFIX)), PREFIX,
                     real (both, orr_pow (y, x)) };
    case 5:
      return (Tree){ SPELL ("sqrt(%s)", b.text), ATOM, real (b.value.is_defined, sqrt (y)) };
    default:
      return (Tree){ SPELL ("%s.y", within (self, v, ATOM)), ATOM,
                     real (v.value.is_defined, v.value.real[1]) };
    }
}

static Tree
grow_vector (Grower *self, int depth)
{
  Tree a = grow (self, VECTOR, depth), b = grow (self, VECTOR, depth / 2), k = grow (self, REAL, depth);
  const double *p = a.value.real, *q = b.value.real, s = k.value.real[0];

  switch (draw (self, 3))
    {
    case 0:
      return infix (self, a, "-", b, SUM,
                    vector (a.value.is_defined && b.value.is_defined, p[0] - q[0], p[1] - q[1], p[2] - q[2]));
    case 1:
      return infix (self, k, "*", a, PRODUCT,
                    vector (a.value.is_defined && k.value.is_defined, s * p[0], s * p[1], s * p[2]));
    default:
      return (Tree){ SPELL ("(1, %s)", k.text), ATOM, vector (k.value.is_defined, 1, s, 0) };
    }
}

static Tree
grow_choice (Grower *self, Type type, int depth)
{
  Tree test = grow (self, BOOLEAN, depth), a = grow (self, type, depth), b = grow (self, type, depth);

  if (draw (self, 2))
    return infix (self, a, "??", b, DEFAULT, a.value.is_defined ? a.value : b.value);
  return (Tree){ SPELL ("%s ? %s : %s", within (self, test, OR), a.text, b.text), CHOICE,
                 test.value.is_defined && test.value.whole ? a.value : b.value };
}

static Tree
grow (Grower *self, Type type, int depth)
{
  if (depth-- == 0 || draw (self, 6) == 0)
    return grow_leaf (self, type);
  if (draw (self, 6) == 0)
    return grow_choice (self, type, depth);
  if (type == BOOLEAN)
    return draw (self, 2) ? grow_logic (self, depth) : grow_comparison (self, depth);
  return type == INTEGER ? grow_integer (self, depth)
         : type == REAL  ? grow_real (self, depth)
                         : grow_vector (self, depth);
}

/* It takes effect only if @is_reached. */
static const char *
grow_statement (Grower *self, gboolean is_reached, int depth)
{
  Type type = (Type) draw (self, N_TYPES);
  Tree tree = grow (self, type, 4);
  gboolean holds = tree.value.is_defined && tree.value.whole;
  const char *first;

  if (type != BOOLEAN || depth == 0 || draw (self, 2))
    {
      if (is_reached)
        self->variables[type] = tree.value;
      return SPELL ("%s = %s;", names[type], tree.text);
    }
  first = grow_statement (self, is_reached && holds, depth - 1);
  return SPELL ("if %s { %s } else { %s }", tree.text, first,
                grow_statement (self, is_reached && !holds, depth - 1));
}

static gboolean
agrees (Type type, Value expected, OrrExprValue found)
{
  if (!expected.is_defined || found.kind == ORR_EXPR_UNDEFINED)
    return !expected.is_defined && found.kind == ORR_EXPR_UNDEFINED;
  if (type == VECTOR)
    return found.parts[0] == expected.real[0] && found.parts[1] == expected.real[1] &&
           found.parts[2] == expected.real[2];
  return type == REAL ? found.real == expected.real[0] : found.integer == expected.whole;
}

static OrrExprScope *
make_scope (void)
{
  static const OrrExprKind kinds[] = { ORR_EXPR_BOOLEAN, ORR_EXPR_INTEGER, ORR_EXPR_REAL, ORR_EXPR_VECTOR };
  OrrExprScope *scope = orr_expr_scope_new ();

  for (guint i = 0; i < N_TYPES; i++)
    {
      g_autofree char *missing = g_strconcat ("no_", names[i], NULL);

      orr_expr_scope_add (scope,
                          (OrrSymbol){ names[i], ORR_SYMBOL_VARIABLE, ORR_EXPR_TYPE (kinds[i]), .slot = i });
      orr_expr_scope_add (scope, (OrrSymbol){ missing, ORR_SYMBOL_CONSTANT, ORR_EXPR_TYPE (kinds[i]) });
    }
  return scope;
}

static void
test_agreement (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (OrrExprScope) scope = make_scope ();

  for (guint round = 0; round < 8000; round++)
    {
      g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
      Grower grower = { random,
                        texts,
                        { whole (TRUE, 1), whole (TRUE, -3), real (TRUE, 0.5), vector (TRUE, 1, 2, 3) } };
      const char *first = grow_statement (&grower, TRUE, 2);
      g_autofree char *source = g_strconcat (first, grow_statement (&grower, TRUE, 1), NULL);
      g_autoptr (OrrExpr) expr =
          orr_expr_compile (source, ORR_SYNTAX_STATEMENTS, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));
      g_auto (OrrArena) arena = { 0 };
      OrrExprValue variables[] = { orr_expr_boolean (TRUE), orr_expr_integer (-3), orr_expr_real (0.5),
                                   orr_expr_vector (1, 2, 3, &arena) };

      if (expr->fault)
        g_error ("%s: %s", source, expr->fault);
      orr_expr_run (expr, &(OrrExprContext){ &arena, variables });
      for (Type type = 0; type < N_TYPES; type++)
        if (!agrees (type, grower.variables[type], variables[type]))
          g_error ("%s: %s differs", source, names[type]);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/expr/agrees-with-a-tree", test_agreement);
  return g_test_run ();
}
