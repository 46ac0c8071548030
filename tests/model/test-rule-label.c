#include "model/orr-edit.h"
#include "model/orr-rule-label.h"
#include "orr-test-scene.h"

static OrrProject *
open_rule (const OrrNode **rule)
{
  OrrProject *project =
      orr_test_open ("Mensaje I / 00:00:00:000 / top(01) para m(02)\n",
                     "<model name='m'><variable name='n'/><state name='a'/><rule to='a'/></model>");

  *rule = orr_node_find_child (orr_test_find (orr_project_get_document (project), "m"), &orr_rule_type);
  return project;
}

/* The properties that differ from their defaults. */
static char *
summarize (const OrrNode *rule)
{
  static const char *const names[] = { "port",  "direction", "match",      "value", "above",
                                       "below", "element",   "expression", "action" };
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const OrrProperty *property = &rule->type->properties[orr_type_find (rule->type, names[i])];
      g_autofree char *text = orr_datum_format (property, *orr_node_get (rule, names[i]));

      if (!orr_datum_equal (property, property->initial, *orr_node_get (rule, names[i])) && *text)
        g_string_append_printf (out, "%s%s", out->len > 0 ? "|" : "", text);
    }
  return g_string_free (out, FALSE);
}

static void
test_forms (void)
{
  static const struct
  {
    const char *typed, *meaning, *shown;
  } cases[] = {
    { "card", "card" },
    { "", "" },
    { "in.card", "card|input" },
    { "out.*", "output" },
    { "in.in == 3", "in|input|equals|3" },
    { "card = -2.5", "card|equals|-2.5", "card == -2.5" },
    { "value == ?", "equals|?" },
    { "out.`a b`[2] == \"x \\\" y\"", "a b|output|equals|x \" y|2" },
    { "out.p == [1, 2]", "p|output|equals|[1, 2]" },
    { "-1 < in.t < 5", "t|input|range|-1|5" },
    { "in.t > 5 && n < 2", "t|input|expression|in.t > 5 && n < 2" },
    { "in.t == 5 || n < 2", "t|input|expression|in.t == 5 || n < 2" },
    { "in.t: n < 2", "t|input|expression|n < 2" },
    { "n == 2", "expression|n == 2" },
    { "n: value == 2", "n|equals|2" },
    { "*: in.t > 1", "expression|in.t > 1" },
    { "state.queue > 3", "state|expression|state.queue > 3" },
    { "state:", "state" },
    { "value", "expression|value" },
    { "in.t[1]", "t|input|expression|in.t[1]" },
    { "in.t / 2 > 1 / n += value / 2", "t|input|expression|in.t / 2 > 1|n += value / 2" },
    { "in.go/n=0", "go|input|n=0", "in.go / n=0" },
    { "/ if n > 1 { n = 0 }", "if n > 1 { n = 0 }" },
    { "in.t >", "t|input|expression|in.t >" },
    { "€ \"", "expression|€ \"" },
  };
  const OrrNode *rule;
  g_autoptr (OrrProject) project = open_rule (&rule);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *meaning = NULL;
      g_autofree char *shown = NULL;

      orr_rule_label_set (orr_project_get_document (project), rule, cases[i].typed);
      meaning = summarize (rule);
      shown = orr_rule_label_format (rule);
      g_assert_cmpstr (meaning, ==, cases[i].meaning);
      g_assert_cmpstr (shown, ==, cases[i].shown ? cases[i].shown : cases[i].typed);
    }
}

/* Whatever is typed, what is then shown means the same. */
static void
test_round_trip (void)
{
  static const char *const words[] = { "in.", "out.", "card", "n", "value", "state", ".",   "*",
                                       ":",   "==",   "=",    "<", "-",     "1",     "2.5", "[",
                                       "]",   "?",    "/",    " ", "\"a\"", "&&",    "+=" };
  const OrrNode *rule;
  g_autoptr (OrrProject) project = open_rule (&rule);
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 5000; i++)
    {
      g_autoptr (GString) typed = g_string_new (NULL);
      g_autofree char *first = NULL, *shown = NULL, *second = NULL;

      for (int n = g_rand_int_range (random, 1, 8); n > 0; n--)
        g_string_append (typed, words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
      orr_rule_label_set (document, rule, typed->str);
      first = summarize (rule);
      shown = orr_rule_label_format (rule);
      orr_rule_label_set (document, rule, "out.other");
      orr_rule_label_set (document, rule, shown);
      second = summarize (rule);
      if (!g_str_equal (first, second))
        g_error ("“%s” is shown as “%s”: %s became %s", typed->str, shown, first, second);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/rule-label/forms", test_forms);
  g_test_add_func ("/rule-label/round-trip", test_round_trip);
  return g_test_run ();
}
