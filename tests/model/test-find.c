#include "model/orr-find.h"
#include "model/orr-xml.h"
#include "orr-test.h"

static int
score (const char *query, const char *text)
{
  OrrFuzzy fuzzy = orr_fuzzy_make (query);

  return orr_fuzzy_score (&fuzzy, text, NULL);
}

static void
test_ranking (void)
{
  static const char *const cases[][3] = {
    { "save", "Save", "Save As…" },
    { "sa", "Save", "Messages" },
    { "fa", "Frame All", "Sofa" },
    { "cr", "cardReader", "cashier" },
    { "dup", "Duplicate", "Add Group" },
    { "all frame", "Frame All", "Frame a Small Model" },
    { "zoe", "Zoë", "Zone" },
    { "m12", "m12", "m102" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpint (score (cases[i][0], cases[i][1]), >, score (cases[i][0], cases[i][2]));
      g_assert_cmpint (score (cases[i][0], cases[i][2]), >, 0);
    }
  g_assert_cmpint (score ("evas", "Save"), ==, 0);
  g_assert_cmpint (score ("b", "a\xff"
                               "b"),
                   ==, 0);
}

static char *
make_word (GRand *random, int limit)
{
  char *word = g_strnfill ((gsize) g_rand_int_range (random, 1, limit), 'a');

  for (char *p = word; *p; p++)
    *p = "abc-"[g_rand_int_range (random, 0, 4)];
  return word;
}

/* It matches exactly the subsequences, and marks one. */
static void
test_subsequences (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int i = 0; i < 3000; i++)
    {
      g_autofree char *query = make_word (random, 7);
      g_autofree char *text = make_word (random, 20);
      g_autoptr (GString) marked = g_string_new (NULL);
      OrrFuzzy fuzzy = orr_fuzzy_make (query);
      gboolean marks[ORR_FUZZY_TEXT];
      gboolean matches = orr_fuzzy_score (&fuzzy, text, marks) > 0;
      const char *rest = query;

      for (guint j = 0; text[j]; j++)
        {
          rest += *rest == text[j];
          if (marks[j])
            g_string_append_c (marked, text[j]);
        }
      g_assert_cmpint (matches, ==, *rest == '\0');
      g_assert_cmpstr (marked->str, ==, matches ? query : "");
    }
}

static void
test_nodes (void)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = orr_xml_parse (
      orr_span ("<orrery><model name='clamp'><state name='lamp on'/></model><model name='door'/>"
                "<model name='lamp'/></orrery>"),
      "scene", "/", problems, NULL);
  OrrFuzzy query = orr_fuzzy_make ("lamp");
  g_autoptr (GArray) found = orr_find_named (document, &query, 2);

  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpstr (orr_node_get (g_array_index (found, OrrFound, 0).node, "name")->text, ==, "lamp");
  g_assert_cmpstr (orr_node_get (g_array_index (found, OrrFound, 1).node, "name")->text, ==, "lamp on");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/find/ranking", test_ranking);
  g_test_add_func ("/find/subsequences", test_subsequences);
  g_test_add_func ("/find/nodes", test_nodes);
  return g_test_run ();
}
