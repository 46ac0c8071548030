/* What each operator and function of the rules gives, and what is said of faulty rules. */

#include "cells/orr-lattice.h"
#include "cells/orr-rule-functions.h"
#include "orr-test.h"

#include <float.h>

#define ROWS 200
#define COLUMNS 100
#define N_CELLS (ROWS * COLUMNS)

static void
add_text (GArray *texts, const char *name, const char *text)
{
  g_array_append_vals (texts, &(OrrCellText){ 1, g_strdup (name), g_strdup (text), ORR_NONE }, 1);
}

/* With a port p, a variable v, and a neighbour on each side. All start as 0. */
static OrrCellPlan *
make_plan (guint32 n_rows, guint32 n_columns, const char *rules)
{
  OrrCellPlan *plan = orr_cell_plan_new (&(OrrCellGrid){ 2, { n_rows, n_columns } });

  orr_coords_parse_list (orr_span ("(0,-1) (0,0) (0,1)"), 2, plan->neighbors);
  g_ptr_array_add (plan->slots, g_strdup ("p"));
  g_ptr_array_add (plan->slots, g_strdup ("v"));
  plan->n_ports = 2;
  plan->local = 0;
  for (guint i = 0; i < 2; i++)
    g_ptr_array_add (plan->sheets, orr_sheet_new (&plan->grid, &(OrrCellValue){ 1 }));
  add_text (plan->rules, "main", rules);
  add_text (plan->macros, "Two", "1 + 1");
  add_text (plan->macros, "broken", "1 +\n  cellPos(0, 1)");
  add_text (plan->macros, "loop", "#macro(loop)");
  return plan;
}

/* What @expression is in each cell at the start. */
static double *
evaluate_everywhere (const char *expression, guint32 n_rows, guint32 n_columns)
{
  g_autofree char *rules = g_strdup_printf ("rule : 0 { $v := %s; } 1 { t }", expression);
  g_autoptr (OrrCellPlan) plan = make_plan (n_rows, n_columns, rules);
  g_autoptr (OrrRulebook) book = orr_rulebook_new (plan, NULL);
  g_autoptr (OrrLattice) lattice = NULL;
  double *numbers = g_new0 (double, (gsize) n_rows *n_columns);
  OrrCellValue value;

  if (!book)
    g_error ("%s is refused", expression);
  lattice = orr_lattice_new (book, &(OrrLatticeOptions){ .seed = 1, .n_threads = 1 }, NULL);
  g_assert_true (orr_lattice_settle (lattice, 0));
  for (guint32 cell = 0; cell < n_rows * n_columns; cell++)
    {
      orr_lattice_read (lattice, cell, 2, &value);
      numbers[cell] = value.parts[ORR_CELL_NUMBER];
    }
  return numbers;
}

static void
expect (const char *expression, double expected)
{
  g_autofree double *got = evaluate_everywhere (expression, 1, 1);

  if (isnan (expected) ? !isnan (*got) : !(fabs (*got - expected) <= 1e-12 * fabs (expected)))
    g_error ("%s is %.17g, and not %.17g", expression, *got, expected);
}

typedef struct
{
  const char *expression;
  double value;
} Row;

/* clang-format off */

static void
test_operators (void)
{
  static const Row rows[] = {
    { "1 + 2 * 3", 7 }, { "(1 + 2) * 3", 9 }, { "8 - 3 - 2", 3 }, { "8 / 4 / 2", 1 }, { "2 - -3", 5 }, { "5 -3", 2 },
    { ".5 + 1.", 1.5 }, { "1 / 0", NAN }, { "1 / 0.000000001", NAN }, { "? + 1", NAN }, { "0 * ?", NAN },
    { "inf + inf", DBL_MAX }, { "-inf * 2", -DBL_MAX }, { "inf * 2 - inf", 0 }, { "#Macro( two ) * 3", 4 },

    { "1 = 1.000000005", 1 }, { "1 = 1.00000002", 0 }, { "1 != 1.000000005", 0 }, { "1 < 1.000000005", 1 },
    { "1.000000005 <= 1", 1 }, { "1 >= 1.000000005", 1 }, { "2 > 1", 1 }, { "2 <= 1", 0 },
    { "? = 1", 0 }, { "? != 1", 1 }, { "? < 1", NAN }, { "1 > ?", NAN }, { "? <= 1", NAN }, { "1 >= ?", NAN },
    { "? = ?", 1 }, { "? != ?", 0 }, { "? < ?", 0 }, { "? > ?", 0 }, { "? <= ?", 1 }, { "? >= ?", 1 },
    { "t or t and f", 0 }, { "f and f or t", 1 }, { "not t and f", 0 }, { "not 1 = 2", 1 }, { "NOT not T", 1 },
    { "not ?", NAN },

    { "if(t, 1, 2)", 1 }, { "if(f, 1, 2)", 2 }, { "if(? < 1, 1, 2)", 2 },
    { "ifu(t, 1, 2, 3)", 1 }, { "ifu(f, 1, 2, 3)", 2 }, { "ifu(? < 1, 1, 2, 3)", 3 },
    { "[4, 5, 6]!2", 6 }, { "[4, 5]!2", NAN }, { "(0,0)!0", NAN }, { "[1, 2] + 1", NAN },
    { "[1, ?] = [1, ?]", 1 }, { "[1, 2] = [1, 2, ?]", 0 }, { "[1] = 1", 0 }, { "if(f, 1, [2, 3])!1", 3 },

    { "(0,1)", NAN }, { "( 0, 0 )~P", 0 }, { "(5,5)", NAN }, { "falseCount", 1 }, { "undefCount", 2 }, { "trueCount", 0 },
    { "stateCount(0.000000005, ~p)", 1 }, { "stateCount(?)", 2 }, { "cellPos(1)", 0 }, { "cellPos(2)", NAN },
    { "time", 0 }, { "portValue(in)", NAN }, { "send(alarm, 5)", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    expect (rows[i].expression, rows[i].value);
}

static void
test_connectives (void)
{
  /* For f, ? and t on the left, each with f, ? and t on the right. */
  static const char *const tables[][2] = {
    { "and", "ffff??f?t" }, { "or", "f?t??tttt" }, { "xor", "f?t???t?f" }, { "imp", "ttt??tf?t" }, { "eqv", "tffftffft" },
  };
  static const char *const sides[] = { "(0,0) = 1", "(0,1) < 1", "(0,0) = 0" };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (guint j = 0; j < 9; j++)
      {
        g_autofree char *text = g_strdup_printf ("%s %s %s", sides[j / 3], tables[i][0], sides[j % 3]);

        expect (text, tables[i][1][j] == '?' ? NAN : (double) (tables[i][1][j] == 't'));
      }
}

static void
test_functions (void)
{
  const Row rows[] = {
    { "even(-4)", 1 }, { "even(3)", 0 }, { "even(2.000000001)", 0 }, { "odd(-3)", 1 }, { "odd(1.5)", 0 },
    { "isInt(-2)", 1 }, { "isInt(0.5)", 0 }, { "isUndefined((0,1))", 1 }, { "isUndefined((0,0))", 0 },
    { "isPrime(2)", 1 }, { "isPrime(1)", 0 }, { "isPrime(7919)", 1 }, { "isPrime(7921)", 0 },
    { "round(2.5)", 2 }, { "round(3.5)", 4 }, { "round(-2.6)", -3 }, { "trunc(-1.5)", -2 }, { "truncUpper(-1.5)", -1 },
    { "fractional(-1.25)", -0.25 }, { "remainder(-7, 3)", -1 }, { "remainder(7.5, -2)", 1.5 }, { "remainder(1, 0)", NAN },
    { "min(2,-3)", -3 }, { "max(2, 3.5)", 3.5 }, { "abs(-2)", 2 }, { "sign(-0.1)", -1 }, { "sign(0)", 0 },
    { "sqrt(2)", G_SQRT2 }, { "sqrt(-1)", NAN }, { "exp(2)", G_E * G_E }, { "exp(1000)", DBL_MAX },
    { "ln(10)", G_LN10 }, { "ln(0)", NAN }, { "log(1000)", 3 }, { "log(-1)", NAN }, { "logn(8, 2)", 3 }, { "logn(8, 1)", NAN },
    { "root(27, 3)", 3 }, { "root(4, -2)", 0.5 }, { "root(-8, 3)", NAN }, { "root(2, 0)", NAN },
    { "hip(3, 4)", 5 }, { "hip(-3, 4)", NAN },
    { "power(2, -2)", 0.25 }, { "power(0, 0)", 1 }, { "power(-2, 2)", NAN }, { "power(4, 0.5)", NAN },
    { "trunc(power(10, 15)) - 999999999999999", 1 }, { "trunc(power(3, 20)) - 3486784400", 1 }, { "trunc(log(1000))", 3 },
    { "fact(0)", 1 }, { "fact(10)", 3628800 }, { "fact(-1)", NAN }, { "fact(1.5)", NAN }, { "fact(1000)", DBL_MAX },
    { "comb(52, 5)", 2598960 }, { "comb(2, 3)", NAN }, { "gcd(12, 18)", 6 }, { "gcd(1.5, 3)", NAN }, { "lcm(4, 6)", 12 },
    { "nextPrime(13)", 17 }, { "nextPrime(-5)", 2 }, { "nth_prime(1)", 2 }, { "nth_prime(1000)", 7919 }, { "nth_prime(0)", NAN },

    { "sin(0.7)", sin (0.7) }, { "cos(0.7)", cos (0.7) }, { "tan(0.7)", tan (0.7) },
    { "sec(0.7)", 1 / cos (0.7) }, { "cosec(0.7)", 1 / sin (0.7) }, { "cotan(0.7)", 1 / tan (0.7) }, { "cosec(0)", NAN },
    { "asin(0.5)", G_PI / 6 }, { "acos(0.5)", G_PI / 3 }, { "atan(1)", G_PI / 4 }, { "asin(2)", NAN }, { "acos(-2)", NAN },
    { "asec(2)", G_PI / 3 }, { "asec(0.5)", NAN }, { "acotan(sqrt(3))", G_PI / 6 },
    { "sinh(0.7)", sinh (0.7) }, { "cosh(0.7)", cosh (0.7) }, { "tanh(0.7)", tanh (0.7) },
    { "sech(0.7)", 1 / cosh (0.7) }, { "cosech(0.7)", 1 / sinh (0.7) },
    { "asinh(-2)", asinh (-2) }, { "acosh(2)", acosh (2) }, { "atanh(0.5)", atanh (0.5) }, { "acosh(0.5)", NAN }, { "atanh(2)", NAN },
    { "asech(0.5)", acosh (2) }, { "acosech(0.5)", asinh (2) }, { "acotanh(2)", atanh (0.5) },

    { "degToRad(90)", G_PI / 2 }, { "radToDeg(pi)", 180 }, { "rectToPolar_r(-3, 4)", 5 },
    { "rectToPolar_angle(-1, -1)", G_PI / 4 }, { "rectToPolar_angle(0, 1)", NAN },
    { "polarToRect_x(2, pi / 3)", 1 }, { "polarToRect_y(2, pi / 6)", 1 }, { "polarToRect_x(-1, 0)", NAN },
    { "CtoF(100)", 212 }, { "CtoK(0)", 273 }, { "FtoC(-40)", -40 }, { "FtoK(212)", 373 }, { "KtoC(300)", 27 }, { "KtoF(273)", 32 },

    { "uniform(2, 1)", NAN }, { "randInt(-1)", NAN }, { "normal(0, -1)", NAN }, { "exponential(-1)", NAN }, { "poisson(-1)", NAN },
    { "chi(0)", NAN }, { "beta(0, 1)", NAN }, { "gamma(0, 1)", NAN }, { "binomial(2.5, 0.5)", NAN }, { "f(1, 0)", NAN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    expect (rows[i].expression, rows[i].value);
}

/* By the laws that tie them together, in SI units except that masses of particles are in grams. */
static void
test_constants (void)
{
  static const Row rows[] = {
    { "golden * golden - golden", 1 }, { "ln(e)", 1 }, { "accel", 9.80665 }, { "light", 299792458 }, { "grav", 6.6726e-11 },
    { "catalan", 0.9159656 }, { "exp(euler_gamma)", 1.7810724 }, { "avogadro * amu", 0.001 },
    { "faraday / avogadro * 1e19", 1.602177 }, { "electron_charge * avogadro", 96485.3 }, { "pem", 1836.153 },
    { "proton_mass * 1e24 / (electron_mass * 1e24)", 1836.153 }, { "neutron_mass * avogadro", 1.008665 },
    { "boltzmann * avogadro * 273.15 / 101.325", 22.4141 }, { "ideal_gas", 22.4141 },
    { "4 * pi * rydberg * bohr_radius", 1 / 137.036 },
    { "electron_charge * planck * 1e31 / (4 * pi * electron_mass * 1e28)", 9.274015e-24 }, { "bohr_magneton", 9.274015e-24 },
    { "2 * power(pi, 5) * power(boltzmann * 1e23, 4) / 15 / power(planck * 1e34, 3) / light / light * 1e10", 5.6705e-8 },
    { "stefan_boltzmann", 5.6705e-8 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree double *got = evaluate_everywhere (rows[i].expression, 1, 1);

      g_assert_cmpfloat_with_epsilon (*got / rows[i].value, 1, 1e-5);
    }
}

/* clang-format on */

static void
test_undefined_arguments (void)
{
  for (const OrrRuleFunction *function = orr_rule_functions; function->name; function++)
    {
      guint count = orr_rule_function_count_arguments (function);
      gboolean is_numeric = function->call || function->draw || function->kind == ORR_RULE_MIN ||
                            function->kind == ORR_RULE_MAX;

      for (guint i = 0; is_numeric && i < count; i++)
        {
          g_autofree char *text = g_strconcat (function->name,
                                               count == 1 ? "(?)"
                                               : i        ? "(1, ?)"
                                                          : "(?, 1)",
                                               NULL);

          expect (text, function->kind == ORR_RULE_TEST ? 0 : NAN);
        }
    }
}

static void
test_distributions (void)
{
  static const struct
  {
    const char *expression;
    double mean, variance;
  } rows[] = {
    { "random", 0.5, 1 / 12.0 },
    { "random - random", 0, 1 / 6.0 },
    { "randomSign", 0, 1 },
    { "randInt(2)", 1, 0.5 },
    { "uniform(2, 8)", 5, 3 },
    { "normal(3, 2)", 3, 4 },
    { "exponential(4)", 4, 16 },
    { "poisson(3.5)", 3.5, 3.5 },
    { "chi(5)", 5, 10 },
    { "beta(2, 3)", 0.4, 0.04 },
    { "gamma(2, 6)", 3, 1.5 },
    { "binomial(10, 0.3)", 3, 2.1 },
    { "binomial(2048, 0.25)", 512, 384 },
    { "f(6, 30)", 30 / 28.0, 2 * 900 * 34 / (6 * 784 * 26.0) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree double *draws = evaluate_everywhere (rows[i].expression, ROWS, COLUMNS);
      double sum = 0, squares = 0, products = 0;

      for (guint j = 0; j < N_CELLS; j++)
        {
          double score = (draws[j] - rows[i].mean) / sqrt (rows[i].variance);

          sum += score;
          squares += score * score;
          products += score * (draws[(j + 1) % N_CELLS] - rows[i].mean) / sqrt (rows[i].variance);
        }
      g_test_message ("%s", rows[i].expression);
      g_assert_cmpfloat_with_epsilon (sum / N_CELLS, 0, 4 / sqrt (N_CELLS));
      g_assert_cmpfloat_with_epsilon (products / N_CELLS, 0, 4 / sqrt (N_CELLS));
      g_assert_cmpfloat_with_epsilon (squares / N_CELLS, 1, 0.08);
    }
}

/* A line for each: "main:1:8 message", after "!" for an error. */
static char *
list_faults (const char *rules)
{
  g_autoptr (OrrCellPlan) plan = make_plan (1, 1, rules);
  g_autoptr (GArray) faults = orr_rule_faults_new ();
  g_autoptr (OrrRulebook) book = orr_rulebook_new (plan, faults);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < faults->len; i++)
    {
      const OrrRuleFault *fault = &g_array_index (faults, OrrRuleFault, i);
      guint line, column;

      orr_rule_place_locate (&fault->place, &line, &column);
      g_string_append_printf (text, "%s%s%s:%u:%u %s", i > 0 ? "\n" : "",
                              fault->severity == ORR_SEVERITY_ERROR ? "!" : "", fault->place.text->name, line,
                              column, fault->message);
    }
  g_assert_true (!book == (text->str[0] == '!' || strstr (text->str, "\n!")));
  return g_string_free (text, FALSE);
}

static void
expect_faults (const char *rules, const char *pattern)
{
  g_autofree char *faults = list_faults (rules);

  if (!g_pattern_match_simple (pattern, faults))
    g_error ("%.100s gives %s", rules, faults);
}

static void
test_faults (void)
{
  static const char *const rows[][2] = {
    { "RULE: 1 1 {t} % a remark\r\n rule\t:\n?\n0\n{ f }", "" },
    { "rule : 1 1 { (0,0) = }", "!main:1:22 a value is expected in place of “}”" },
    { "rule : 1 1 { t\nrule : 2 1 { tt }",
      "!main:1:14 “}” is expected after “t”\n!main:2:14 *no function or constant “tt”" },
    { "rule : 1 { t }", "!main:1:10 a delay in milliseconds is expected before the condition" },
    { "rule : 1 1 { (0,0) }", "!main:1:14 this is a number, where a condition*" },
    { "% é\nrule : { é } 1 { t }", "!main:2:10 a value is expected in place of “é”" },
    { "rule : { min(time) } 1 { t }", "!main:1:10 this is written min(a, b)" },
    { "rule : { min(time 1) } 1 { t }", "!main:1:19 “,” is expected in place of “1”" },
    { "rule : { sqrt(1,2) } 1 { t }", "!main:1:10 this is written sqrt(x)" },
    { "rule : { $w } 1 { t }", "!main:1:10 the cells have no variable “w”" },
    { "rule : { ~q := 1; } 1 { t }", "!main:1:10 the cells have no neighbour port “q”" },
    { "rule : 1 1 { (0,0,0) = 1 }", "!main:1:14 a neighbour in this space has 2 coordinates" },
    { "rule : 1 1 { (1,0) = 1 }", "main:1:14 (1,0) is not one of the neighbours*" },
    { "rule : { #macro(none) } 1 { t }", "!main:1:10 there is no macro “none”" },
    { "rule : { #macro(broken) } 1 { t }", "!broken:2:3 this is written cellPos(n)" },
    { "rule : { #macro(loop) } 1 { t }", "!loop:1:1 the macro “loop” pastes itself in" },
    { "#rule : 2 1 { t }\nrule : 1 1 { t }", "main:1:1 this key is not “rule”*" },
    { "rule : rule : 1 1 { t }", "main:1:1 no rule starts here" },
    { "rule : 1 1 { t } # a remark: this", "main:1:18 this is not a rule, and is ignored" },
    { "rule : 1 1 { t } # a remark", "main:1:18 this is not a rule, and is ignored" },
    { "rule : 1 1 { f } # a remark\nrule : 2 1 { t }", "main:1:18 *ignored, with the 1 rule after it" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    expect_faults (rows[i][0], rows[i][1]);
}

static void
expect_repeated (const char *before, const char *part, guint count, const char *after, const char *pattern)
{
  g_autoptr (GString) rules = g_string_new ("rule : { ");

  g_string_append (rules, before);
  while (count-- > 0)
    g_string_append (rules, part);
  g_string_append_printf (rules, "%s } 1 { t }", after);
  expect_faults (rules->str, pattern);
}

static void
test_limits (void)
{
  expect_repeated ("[", "1, ", ORR_MAX_TUPLE - 1, "1]", "");
  expect_repeated ("[", "1, ", ORR_MAX_TUPLE, "1]", "!*at most 62 items");
  expect_repeated ("", "(", 10000, "1", "!*nested more than 200 deep");
  expect_repeated ("", "-", 10000, "time", "!*nested more than 200 deep");
  expect_repeated ("", "time + ", 3000, "1", "");
  expect_repeated ("", "time + ", 10000, "1", "!*too long or too deep*");
  expect_repeated ("", "9", 400, "", "!*too large");
}

static char *
stop_run (const char *rules)
{
  g_autoptr (OrrCellPlan) plan = make_plan (2, 3, rules);
  g_autoptr (OrrRulebook) book = orr_rulebook_new (plan, NULL);
  g_autoptr (OrrLattice) lattice = orr_lattice_new (book, &(OrrLatticeOptions){ .n_threads = 1 }, NULL);
  const OrrCellMishap *mishap;

  mishap =
      orr_lattice_settle (lattice, 0) ? orr_lattice_get_warning (lattice) : orr_lattice_get_fault (lattice);
  return g_strconcat (orr_lattice_get_fault (lattice) ? "!" : "", mishap->message, NULL);
}

static void
test_mishaps (void)
{
  static const char *const rows[][2] = {
    { "rule : 1 1 { cellPos(1) < 2 }",
      "!no rule of “main” holds for the cell (0,2), which sees (0,-1) = 0, *(0,1) = ?*$v = 0" },
    { "rule : 1 1 { (0,1) < 1 }", "no rule of “main” was true, so the cell (0,2) kept its value*" },
    { "rule : 1 1 { random > 2 }", "no rule of “main” was true, so the cell (0,0) kept its value*" },
    { "rule : 1 { 1 - cellPos(0) * 2 } { t }",
      "!the delay of rule 1 of “main” is negative or undefined for the cell (1,0)*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *message = stop_run (rows[i][0]);

      if (!g_pattern_match_simple (rows[i][1], message))
        g_error ("%s gives %s", rows[i][0], message);
    }
}

/* Returns whether they still compile. */
static gboolean
try_mangled (const char *rules)
{
  g_autoptr (OrrCellPlan) plan = make_plan (2, 5, rules);
  g_autoptr (GArray) faults = orr_rule_faults_new ();
  g_autoptr (OrrRulebook) book = orr_rulebook_new (plan, faults);
  g_autoptr (OrrLattice) lattice =
      book ? orr_lattice_new (book, &(OrrLatticeOptions){ .n_threads = 1 }, NULL) : NULL;
  OrrTime now;

  g_assert_true (book || faults->len > 0);
  for (guint i = 0; i < faults->len; i++)
    {
      const OrrRuleFault *fault = &g_array_index (faults, OrrRuleFault, i);

      g_assert_cmpuint (fault->place.start, <=, fault->place.end);
      g_assert_cmpuint (fault->place.end, <=, strlen (fault->place.text->text));
      g_assert_true (g_utf8_validate (fault->message, -1, NULL));
    }
  for (guint i = 0; lattice && i < 4 && (now = orr_lattice_get_next (lattice)) != G_MAXINT64; i++)
    {
      orr_lattice_publish (lattice, now);
      if (!orr_lattice_settle (lattice, now))
        break;
    }
  return book != NULL;
}

static void
test_mangled (void)
{
  static const char sound[] =
      "rule : { ~p := [1, $v, (0,1)~p!0]; send(a, time); } { $v := ifu((0,-1) < 2, #macro(two), -3.5, ?); } 10 "
      "{ not odd(stateCount(0, ~p)) xor portValue(thisPort) != ? } % remark\n"
      "rule : { comb(9,2) / nextPrime(inf) + binomial(5, 0.5) } { 5 * cellPos(1) } { t imp trueCount >= 0 }";
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_compiled = 0, n_tries = g_test_slow () ? 50000 : 3000;

  g_assert_true (try_mangled (sound));
  for (guint i = 0; i < n_tries; i++)
    {
      g_autoptr (GString) text = g_string_new (sound);

      for (guint n_edits = 1 + i % 3; n_edits > 0; n_edits--)
        {
          gssize at = g_rand_int_range (rand, 0, (gint32) text->len - 8);

          g_string_erase (text, at, g_rand_int_range (rand, 0, 8));
          g_string_insert_len (text, at, sound + g_rand_int_range (rand, 0, sizeof sound - 8),
                               g_rand_int_range (rand, 0, 8));
          if (i % 16 == 0)
            text->str[at] = (char) g_rand_int_range (rand, 0, 256);
        }
      n_compiled += try_mangled (text->str);
    }
  g_assert_cmpuint (n_compiled, >, n_tries / 100);
  g_assert_cmpuint (n_compiled, <, n_tries / 2);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/language/operators", test_operators);
  g_test_add_func ("/language/connectives", test_connectives);
  g_test_add_func ("/language/functions", test_functions);
  g_test_add_func ("/language/constants", test_constants);
  g_test_add_func ("/language/undefined-arguments", test_undefined_arguments);
  g_test_add_func ("/language/distributions", test_distributions);
  g_test_add_func ("/language/faults", test_faults);
  g_test_add_func ("/language/limits", test_limits);
  g_test_add_func ("/language/mishaps", test_mishaps);
  g_test_add_func ("/language/mangled", test_mangled);
  return g_test_run ();
}
