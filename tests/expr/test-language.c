#include "expr/orr-expr-complete.h"
#include "expr/orr-expr-format.h"
#include "orr-test.h"

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)
#define REPORT                                                                                               \
  "next time: 00:01:02:500 Active: 1 & Queue Length: 12 -> Wait: 9 min, at=(1, 2.5); {job: {id: 7}, who: \"a, b\"}"

enum
{
  COUNT,
  LEVEL,
  PLACE,
  QUEUE,
  LIGHT,
  SPACED,
  N_VARIABLES
};

static OrrExprScope *
make_scope (void)
{
  static const char *const members[] = { "red", "amber", "go", NULL };
  static const char *const names[] = { "count", "level", "place", "queue", "light", "my n" };
  OrrExprScope *scope = orr_expr_scope_new ();
  OrrExprType light = orr_expr_scope_add_enum (scope, "light", members);
  OrrExprType types[] = { ORR_EXPR_TYPE (ORR_EXPR_INTEGER),
                          ORR_EXPR_TYPE (ORR_EXPR_REAL),
                          ORR_EXPR_TYPE (ORR_EXPR_VECTOR),
                          ORR_EXPR_TYPE (ORR_EXPR_ARRAY),
                          light,
                          ORR_EXPR_TYPE (ORR_EXPR_INTEGER) };
  const OrrSymbol *in = orr_expr_scope_add (scope, (OrrSymbol){ "in", ORR_SYMBOL_GROUP, ANY });

  for (guint i = 0; i < N_VARIABLES; i++)
    orr_expr_scope_add (scope, (OrrSymbol){ names[i], ORR_SYMBOL_VARIABLE, types[i], .slot = i });
  for (guint i = 0; members[i]; i++)
    orr_expr_scope_add (scope, (OrrSymbol){ members[i], ORR_SYMBOL_CONSTANT, light,
                                            .value = orr_expr_member (light.enumeration, i) });
  orr_expr_scope_add (
      scope, (OrrSymbol){ "card", ORR_SYMBOL_INPUT, ANY, .group = in, .value = orr_expr_integer (3) });
  orr_expr_scope_add (
      scope, (OrrSymbol){ "report", ORR_SYMBOL_INPUT, ANY, .value = orr_expr_string (orr_span (REPORT)) });
  return scope;
}

static OrrExprValue
read_input (const OrrSymbol *input, gpointer data)
{
  return input->value;
}

static OrrExprValue
run (OrrExprScope *scope, const char *source, OrrSyntax syntax, const OrrExprContext *context)
{
  g_autoptr (OrrExpr) expr = orr_expr_compile (source, syntax, scope, ANY);
  OrrExprValue result;

  if (expr->fault && syntax != ORR_SYNTAX_TEMPLATE)
    g_error ("%s: %s", source, expr->fault);
  result = orr_expr_copy (orr_expr_run (expr, context), context->arena);
  for (guint i = 0; i < N_VARIABLES; i++)
    context->variables[i] = orr_expr_copy (context->variables[i], context->arena);
  return result;
}

static void
assert_shows (const char *statements, const char *template, const char *expected)
{
  g_autoptr (OrrExprScope) scope = make_scope ();
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue variables[N_VARIABLES] = { 0 };
  OrrExprContext context = { &arena, variables, read_input };
  g_autofree char *shown = NULL;

  run (scope, "count = 7; level = 2.5; place = (3, 4); queue = [1, 2]; light = amber", ORR_SYNTAX_STATEMENTS,
       &context);
  run (scope, statements, ORR_SYNTAX_STATEMENTS, &context);
  shown = orr_span_dup (orr_expr_get_text (run (scope, template, ORR_SYNTAX_TEMPLATE, &context)));
  g_assert_cmpstr (shown, ==, expected);
}

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "{1 + 2 * 3} {7 / 2} {-7 % 3} {-2 ^ 2} {2 ^ 3 ^ 2} {2 ^ -1}", "7 3.5 2 -4 512 0.5" },
    { "{250 ms} {2 min + 1 s}", "0.25 121" },
    { "{250ms} {2s} {1.5min} {2h} {1d} {1e3us}", "0.25 2 90 7200 86400 0.001" },
    { "{1 / 0} {5 % 0} {sqrt(-1)} {9223372036854775807 + 1} {? + 1} {`my n` ?? 4}", "? ? ? ? ? 4" },
    { "{? && false} {? && true} {? || true} {? == ?} {1 != ?} {? < 1} {? ? 1 : 2}",
      "false ? true true true ? 2" },
    { "{not count == 7 or level > 2 and true}", "true" },
    { "{light} {light == amber} {light != red ? go : red} {number(light)}", "amber true go 1" },
    { "{place * 2 - (1, 1, 1)} {norm(place)} {place.y} {cross((1, 0), (0, 1))} {-place}",
      "(5, 7, -1) 5 4 (0, 0, 1) (-3, -4, 0)" },
    { "{queue + [3]} {queue[-1]} {queue[2]} {sum(queue)} {remove(queue, 0)} {contains(queue, 2)}",
      "[1, 2, 3] 2 ? 3 [2] true" },
    { "{'a' + \"}\\\"\"} {len('né')} {'a' < 'b'} {starts_with('idle', 'id')} {number(' 4 ') + 1}",
      "a}\" 2 true true 5" },
    { "{min(3, 1.5, 2)} {clamp(count, 0, 5)} {map(5, 0, 10, 100, 200)} {mix(1, 3, 0.25)} {round(-2.5)}",
      "1.5 5 150 1.5 -3" },
    { "{rgb(255, 0, 16)} {ramp(9, 0, 5, #000, #00f)} {ramp(1, 0, 2, black, red, white)}",
      "#ff0010 #0000ff #e01b24" },
    { "{in.CARD + 1} {in.card[0]} {defined(in.card)}", "4 3 true" },
    { "{report.next_time} {report.active} {report.queueLength} {report.wait} {report.at.y}",
      "62.5 1 12 9 2.5" },
    { "{report.job.id} {report.who} {field(report, 'Queue Length')} {report.none}", "7 a, b 12 ?" },
    { "{0.1 + 0.2} {level:.2f} {count:03d} {0.256:.1%} {level:+6.1f} {255:x} {-0.001:.1} {90:t}",
      "0.3 2.50 007 25.6%   +2.5 ff 0.0 00:01:30:000" },
    { "{{count}} {count > 1 ? 'many' : 'one'} }", "{count} many }" },
    { "{nothing} {count} {1 +} {count:q} {count", "{nothing} 7 {1 +} {count:q} {count" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_shows ("", cases[i][0], cases[i][1]);
}

static void
test_statements (void)
{
  g_autoptr (GString) doubling = g_string_new (NULL);

  assert_shows ("count += 1; level /= 2; count *= count;", "{count} {level}", "64 1.25");
  assert_shows ("place.z = 9; place[0] += 1; queue[1] = 'x'; queue[5] = 0", "{place} {queue}",
                "(4, 4, 9) [1, x]");
  assert_shows (
      "if count < 5 { light = red } else if count < 9 { light = go; count = 0 } else { light = red }",
      "{light} {count}", "go 0");
  assert_shows ("light = in.card - 1; count = in.card / 2 ?? ?; place = queue", "{light} {count} {place}",
                "go 2 (1, 2, 0)");
  for (guint i = 0; i < 60; i++)
    g_string_append (doubling, "queue = [queue, queue];");
  assert_shows (doubling->str, "{len(text(queue) ?? '') <= 4096}", "true");
}

static void
assert_fault (const char *source, OrrSyntax syntax, const char *marked, const char *words)
{
  g_autoptr (OrrExprScope) scope = make_scope ();
  g_autoptr (OrrExpr) expr = orr_expr_compile (source, syntax, scope, ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
  g_autofree char *text =
      g_strndup (source + expr->fault_range.start, expr->fault_range.end - expr->fault_range.start);

  if (!expr->fault || !strstr (expr->fault, words) || (marked && !g_str_equal (text, marked)))
    g_error ("%s: at [%s], %s", source, text, expr->fault ? expr->fault : "no fault");
}

static void
test_faults (void)
{
  static const char *const expressions[][3] = {
    { "cuont > 1", "cuont", "“count”" },
    { "card > 1", "card", "“in.card”" },
    { "in.cart > 1", "cart", "“in.card”" },
    { "sqr(2) > 1", "sqr", "“sqrt”" },
    { "count = 1", "=", "==" },
    { "count + 1", "count + 1", "a boolean is needed" },
    { "1 < count < 5", "1 < count < 5", "&&" },
    { "'é' + 1 > 0", "'é' + 1", "text and an integer" },
    { "light == 2", "light == 2", "compare" },
    { "(count > 1", "", "“)”" },
    { "count >", "", "value is missing" },
    { "count > 3kg", "3kg", "unit of time" },
    { "true & true", "&", "&&" },
    { "'open", "'open", "quote" },
    { "clamp(1, 2) > 0", "clamp(1, 2)", "clamp(x, low, high)" },
    { "sin('a') > 0", "'a'", "text" },
    { "place.w > 0", "w", "vector" },
    { "count 1", "1", "operator" },
    { "true ? 1 : 'a'", "'a'", "integer is needed" },
  };
  g_autofree char *deep = g_strnfill (1000, '(');
  g_autofree char *huge = g_strnfill (ORR_EXPR_MAX_SOURCE + 1, '1');
  g_autoptr (GString) wide = g_string_new ("[1");

  for (guint i = 0; i < G_N_ELEMENTS (expressions); i++)
    assert_fault (expressions[i][0], ORR_SYNTAX_EXPRESSION, expressions[i][1], expressions[i][2]);
  assert_fault ("count = level", ORR_SYNTAX_STATEMENTS, "level", "round()");
  assert_fault ("in.card = 1", ORR_SYNTAX_STATEMENTS, "in.card", "variable");
  assert_fault ("count = 1 level = 2", ORR_SYNTAX_STATEMENTS, "level", "“;”");
  assert_fault ("a {count} b {levl}", ORR_SYNTAX_TEMPLATE, "levl", "“level”");
  assert_fault (deep, ORR_SYNTAX_EXPRESSION, "(", "deeply");
  assert_fault (huge, ORR_SYNTAX_EXPRESSION, NULL, "4096");
  for (guint i = 0; i < 300; i++)
    g_string_append (wide, ",1");
  assert_fault (wide->str, ORR_SYNTAX_EXPRESSION, NULL, "too long");
}

static void
assert_renames (const char *source, OrrSyntax syntax, const char *expected)
{
  g_autoptr (OrrExprScope) scope = make_scope ();
  g_autoptr (OrrExpr) expr = orr_expr_compile (source, syntax, scope, ANY);
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (OrrExprRange));
  g_autofree char *renamed = NULL;

  for (guint i = 0; i < expr->uses->len; i++)
    if (g_array_index (expr->uses, OrrExprUse, i).symbol == orr_expr_scope_find (scope, NULL, "count"))
      g_array_append_val (ranges, g_array_index (expr->uses, OrrExprUse, i).range);
  renamed = orr_expr_respell (source, ranges, "if");

  g_assert_cmpstr (renamed, ==, expected);
}

static void
test_rename (void)
{
  assert_renames ("count+report.count + len('count')", ORR_SYNTAX_EXPRESSION,
                  "`if`+report.count + len('count')");
  assert_renames ("count: {count:d} {{count}}", ORR_SYNTAX_TEMPLATE, "count: {`if`:d} {{count}}");
  assert_renames ("count = what + ) count.count", ORR_SYNTAX_STATEMENTS, "`if` = what + ) `if`.count");
  assert_renames ("level", ORR_SYNTAX_EXPRESSION, NULL);
}

/* The cursor is at the bar. */
static void
assert_completes (const char *typed, OrrSyntax syntax, const char *expected)
{
  g_autoptr (OrrExprScope) scope = make_scope ();
  guint cursor = (guint) strcspn (typed, "|");
  g_autoptr (GString) text = g_string_erase (g_string_new (typed), cursor, 1);
  OrrExprRange range;
  g_autoptr (GArray) found = orr_expr_complete (text->str, syntax, scope, NULL, cursor, &range);

  if (found->len > 0)
    g_string_insert (g_string_erase (text, range.start, range.end - range.start), range.start,
                     g_array_index (found, OrrCompletion, 0).text);
  g_assert_cmpstr (found->len > 0 ? text->str : NULL, ==, expected);
}

static void
test_completion (void)
{
  assert_completes ("1 + co|", ORR_SYNTAX_EXPRESSION, "1 + count");
  assert_completes ("LE|vxx > 1", ORR_SYNTAX_EXPRESSION, "level > 1");
  assert_completes ("in.|", ORR_SYNTAX_EXPRESSION, "in.card");
  assert_completes ("car|", ORR_SYNTAX_EXPRESSION, "in.card");
  assert_completes ("cla|", ORR_SYNTAX_EXPRESSION, "clamp(");
  assert_completes ("my|", ORR_SYNTAX_EXPRESSION, "`my n`");
  assert_completes ("light = |", ORR_SYNTAX_STATEMENTS, "light = red");
  assert_completes ("place.|", ORR_SYNTAX_STATEMENTS, "place.x");
  assert_completes ("it's {qu|}", ORR_SYNTAX_TEMPLATE, "it's {queue}");
  assert_completes ("{count} qu|", ORR_SYNTAX_TEMPLATE, NULL);
  assert_completes ("'co|", ORR_SYNTAX_EXPRESSION, NULL);
}

/* Any text compiles, runs, completes and says where it is wrong. */
static void
test_nonsense (void)
{
  static const char *const words[] = {
    "count", "level", "place", "queue", "light", "red",     "report",  "in",   ".",         "card",  "x",
    "(",     ")",     "[",     "]",     "{",     "}",       ",",       ";",    ":",         "?",     "??",
    "=",     "+=",    "==",    "<",     "&&",    "+",       "-",       "*",    "/",         "%",     "^",
    "!",     "if ",   " else", "1",     "2.5",   "3s",      "inf",     "#f00", "'",         "`",     "\\",
    "é",     "\xff",  " ",     "ramp(", "mix(",  "remove(", "append(", "sum(", "contains(", "text(", "max("
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (OrrExprScope) scope = make_scope ();

  for (guint i = 0; i < 30000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_auto (OrrArena) arena = { 0 };
      OrrExprValue variables[N_VARIABLES] = { orr_expr_integer (2), orr_expr_real (0.5),
                                              orr_expr_vector (1, 2, 3, &arena),
                                              orr_expr_array (NULL, 0, &arena) };
      g_autoptr (OrrExpr) expr = NULL;
      OrrExprRange range;

      for (int n = g_rand_int_range (random, 0, 10); n > 0; n--)
        g_string_append (text, words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
      expr = orr_expr_compile (text->str, i % 3, scope, ANY);
      orr_expr_run (expr, &(OrrExprContext){ &arena, variables, read_input });
      g_assert_cmpuint (expr->fault_range.start, <=, expr->fault_range.end);
      g_assert_cmpuint (expr->fault_range.end, <=, text->len);
      if (i % 8 != 0 || !g_utf8_validate (text->str, -1, NULL))
        continue;
      g_array_unref (orr_expr_complete (text->str, i % 3, scope, NULL, (guint) text->len, &range));
      g_assert_cmpuint (range.end, <=, text->len);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/language/values", test_values);
  g_test_add_func ("/language/statements", test_statements);
  g_test_add_func ("/language/faults", test_faults);
  g_test_add_func ("/language/rename", test_rename);
  g_test_add_func ("/language/completion", test_completion);
  g_test_add_func ("/language/nonsense", test_nonsense);
  return g_test_run ();
}
