#include "base/orr-quantity.h"
#include "orr-test.h"

static void
test_values (void)
{
  static const struct
  {
    const char *text, *unit;
    double expected; /* when the number was 10 */
  } cases[] = {
    { "25 cm", "m", 0.25 },    { "25CM", "m", 0.25 },       { "1,5", "m", 1.5 },
    { " -.5m ", "m", -0.5 },   { "1e3 mm", "m", 1 },        { "1 m 20 cm", "m", 1.2 },
    { "-1m20cm", "m", -1.2 },  { "5' 6\"", "m", 1.6764 },   { "1/2 in", "m", 0.0127 },
    { "2 + 3 cm", "m", 2.03 }, { "(2 + 3) cm", "m", 0.05 }, { "90°", "°", 90 },
    { "pi/2 rad", "°", 90 },   { "0.25 turn", "°", 90 },    { "1 min 30 s", "s", 90 },
    { "250ms", "s", 0.25 },    { "40%", NULL, 0.4 },        { "40 %", "%", 40 },
    { "3 kg", "kg", 3 },       { "1+2*3", NULL, 7 },        { "8/2/2", NULL, 2 },
    { "1-2-3", NULL, -4 },     { "2×−3", NULL, -6 },        { "0.1+0.2", NULL, 0.3 },
    { "+=50 cm", "m", 10.5 },  { "-=1", NULL, 9 },          { "*=1+1", NULL, 20 },
    { "/=4", NULL, 2.5 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      OrrAdjustment adjustment;

      g_test_message ("%s", cases[i].text);
      g_assert_true (orr_quantity_parse (cases[i].text, cases[i].unit, &adjustment, NULL));
      g_assert_cmpfloat (orr_adjustment_apply (adjustment, 10), ==, cases[i].expected);
    }
}

static void
test_mistakes (void)
{
  g_autofree char *deep = g_strnfill (100000, '(');
  const char *const cases[][2] = {
    { "", "*a number*" },     { "1+", "*a number*" },   { "(1", "*a number*" }, { "1 2", "*a number*" },
    { "nan", "*a number*" },  { "=", "*a number*" },    { "+=", "*a number*" }, { deep, "*a number*" },
    { "3 s", "*km, m, cm*" }, { "3 c", "*km, m, cm*" }, { "1/0", "*zero*" },    { "/=0", "*zero*" },
    { "1e999", "*large*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      OrrAdjustment adjustment;

      g_assert_false (orr_quantity_parse (cases[i][0], "m", &adjustment, &error));
      g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
    }
}

static void
test_steps_do_not_drift (void)
{
  double number = -30;

  for (int i = -299; i <= 300; i++)
    {
      number = orr_adjustment_apply ((OrrAdjustment){ 1, 0.1 }, number);
      g_assert_cmpfloat (number, ==, i / 10.0);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/quantity/values", test_values);
  g_test_add_func ("/quantity/mistakes", test_mistakes);
  g_test_add_func ("/quantity/steps-do-not-drift", test_steps_do_not_drift);
  return g_test_run ();
}
