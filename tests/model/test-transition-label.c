#include "model/orr-assign.h"
#include "model/orr-transition-edit.h"
#include "model/orr-transition-label.h"
#include "orr-test.h"
#include "tree-fixture.h"

static const char scene[] =
    "<channel name='c'/><channel name='both'/><model name='m'><port name='in' direction='input'/>"
    "<port name='both' direction='input'/><port name='done' direction='output'/><variable name='n'/><variable name='x'/><variable name='a' type='array'/><transition/></model>";

typedef struct
{
  const char *typed, *shown; /* NULL if it is shown as it was typed */
  OrrCause on;
  const char *clauses; /* after, index, value, into, guard and action, with bars between them */
} Case;

/* clang-format off */
static const Case cases[] = {
  { "", NULL, ORR_CAUSE_TIME, "|||||" },
  { "after 2s [n < 3] / n += 1", NULL, ORR_CAUSE_TIME, "2s||||n < 3|n += 1" },
  { "after 2s[n<3]/n+=1", "after 2s [n<3] / n+=1", ORR_CAUSE_TIME, "2s||||n<3|n+=1" },
  { "after n / 2", NULL, ORR_CAUSE_TIME, "n / 2|||||" },
  { "after n / sqrt(2) / a[0] = n / 2", NULL, ORR_CAUSE_TIME, "n / sqrt(2)|||||a[0] = n / 2" },
  { "after exponential(1 / n) / destroy(self)", NULL, ORR_CAUSE_TIME, "exponential(1 / n)|||||destroy(self)" },
  { "after a[n] [a[0] > 1]", NULL, ORR_CAUSE_TIME, "a[n]||||a[0] > 1|" },
  { "after n > 1 ? x : 2", NULL, ORR_CAUSE_TIME, "n > 1 ? x : 2|||||" },
  { "2s", "after 2s", ORR_CAUSE_TIME, "2s|||||" },
  { "n >= 3", "[n >= 3]", ORR_CAUSE_TIME, "||||n >= 3|" },
  { "when n != x / n = x", "[n != x] / n = x", ORR_CAUSE_TIME, "||||n != x|n = x" },
  { "n = 6 / x", "/ n = 6 / x", ORR_CAUSE_TIME, "|||||n = 6 / x" },
  { "in?x", NULL, ORR_CAUSE_INPUT, "|||x||" },
  { "in? [value > 0]", NULL, ORR_CAUSE_INPUT, "||||value > 0|" },
  { "in.in", "in?", ORR_CAUSE_INPUT, "|||||" },
  { "*?a[n] / n += 1", NULL, ORR_CAUSE_INPUT, "|||a[n]||n += 1" },
  { "in.both?x", NULL, ORR_CAUSE_INPUT, "|||x||" },
  { "both?x", NULL, ORR_CAUSE_RECEIVE, "|||x||" },
  { "contact.begins?", NULL, ORR_CAUSE_CONTACT, "|||||" },
  { "contact.ends [n > 0]", "contact.ends? [n > 0]", ORR_CAUSE_PARTING, "||||n > 0|" },
  { "contact.near? / x = value.point.z", NULL, ORR_CAUSE_NEAR, "|||||x = value.point.z" },
  { "c!", NULL, ORR_CAUSE_SEND, "|||||" },
  { "c![1, 2] [n]", NULL, ORR_CAUSE_SEND, "||[1, 2]||n|" },
  { "c!x / 2 / x = 0", NULL, ORR_CAUSE_SEND, "||x / 2|||x = 0" },
  { "c[(n + 1) % 2]!-x", NULL, ORR_CAUSE_SEND, "|(n + 1) % 2|-x|||" },
  { "after n, c[n]?x [x]", "after n c[n]?x [x]", ORR_CAUSE_RECEIVE, "n|n||x|x|" },
  { "after 1s done!n / n = 0", "after 1s / out.done = n; n = 0", ORR_CAUSE_TIME, "1s|||||out.done = n; n = 0" },
  { "[n <] / what", NULL, ORR_CAUSE_TIME, "||||n <|what" },
};
/* clang-format on */

static const OrrNode *
get_transition (const OrrDocument *document)
{
  return orr_address_find (document, "m/transition[1]", NULL);
}

static char *
join_clauses (const OrrNode *transition)
{
  GString *out = g_string_new (NULL);

  for (OrrClause i = 0; i < ORR_N_CLAUSES; i++)
    g_string_append_printf (out, "%s%s", i ? "|" : "",
                            orr_node_get (transition, orr_clause_properties[i])->text);
  return g_string_free (out, FALSE);
}

static void
test_notation (void)
{
  g_autoptr (OrrDocument) document = parse_scene (scene);
  const OrrNode *transition = get_transition (document);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (OrrTreeEdit) edit = { document };
      g_autofree char *clauses = NULL, *shown = NULL;

      g_assert_true (orr_tree_edit_label (&edit, transition, cases[i].typed, FALSE, NULL));
      clauses = join_clauses (transition);
      shown = orr_transition_label_format (document, transition);
      g_assert_cmpstr (clauses, ==, cases[i].clauses);
      g_assert_cmpint (orr_node_get (transition, "on")->integer, ==, cases[i].on);
      g_assert_cmpstr (shown, ==, cases[i].shown ? cases[i].shown : cases[i].typed);
      g_assert_null (edit.note);
    }
}

static const char *
name_type (const OrrDocument *document, const char *variable)
{
  const OrrNode *node = find_one (document, variable);

  return node->type->properties[orr_type_find (node->type, "type")]
      .choices[orr_node_get (node, "type")->integer]
      .name;
}

static void
test_declares (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='cell'><model name='m'><transition/></model><model name='o'><transition/></model></model>");
  g_auto (OrrTreeEdit) edit = { document };
  const OrrNode *other = orr_address_find (document, "o/transition[1]", NULL);

  g_assert_true (orr_tree_edit_label (
      &edit, get_transition (document),
      "go!(1, 2) / count += 1; if count > 2 { full = true; out.done = count }", FALSE, NULL));
  g_assert_cmpstr (edit.note, ==,
                   "Added the channel “go”, the variable “count”, the variable “full” and the output “done”");
  g_assert_true (orr_tree_edit_label (&edit, other, "go?goal", FALSE, NULL));
  assert_outline (document, "go,cell(m(done,count,full,transition:go),o(goal,transition:go))");
  g_assert_cmpstr (name_type (document, "count"), ==, "integer");
  g_assert_cmpstr (name_type (document, "full"), ==, "boolean");
  g_assert_cmpstr (name_type (document, "goal"), ==, "vector");

  g_assert_true (orr_tree_edit_label (&edit, other, "job?part / attach(part, self)", FALSE, NULL));
  g_assert_true (find_one (document, "job")->type == &orr_port_type);
  g_assert_cmpstr (name_type (document, "part"), ==, "model");
  orr_document_undo (document);
  g_assert_true (orr_tree_edit_label (&edit, other, "job?", TRUE, NULL));
  g_assert_true (find_one (document, "job")->type == &orr_channel_type);
}

static void
test_refusals (void)
{
  static const char *const labels[] = { "after 1s fresh?y", "in.in!3", "in.in[2]?",
                                        "after 1s contact.begins?" };
  g_autoptr (OrrDocument) document = parse_scene (scene);

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_auto (OrrTreeEdit) edit = { document };
      g_autoptr (GError) error = NULL;

      g_assert_false (orr_tree_edit_label (&edit, get_transition (document), labels[i], FALSE, &error));
      g_assert_nonnull (error);
      g_assert_null (orr_document_get_undo_label (document));
    }
}

/* Whatever is typed, wrapping changes only spaces, and entering what is then shown changes nothing. */
static void
test_any_text (void)
{
  static const char *const pieces[] = { "after ", "2s", " ",  "[", "]",   "(", ")",   "/", "!",
                                        "?",      "c",  "in", ".", "n",   "=", "<",   ";", ",",
                                        "\"",     "`",  "é",  "{", "if ", "*", "out." };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (OrrDocument) document = parse_scene (scene);
  const OrrNode *transition = get_transition (document);

  for (guint round = 0; round < 3000; round++)
    {
      g_auto (OrrTreeEdit) edit = { document };
      g_autoptr (GString) text = g_string_new (NULL);
      g_autofree char *shown = NULL, *wrapped = NULL;
      guint64 revision;

      for (int i = g_rand_int_range (random, 1, 12); i > 0; i--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      orr_tree_edit_label (&edit, transition, text->str, FALSE, NULL);
      shown = orr_transition_label_format (document, transition);
      wrapped = g_strdelimit (orr_transition_label_wrap (shown, 4), "\n", ' ');
      g_assert_cmpstr (wrapped, ==, shown);
      revision = orr_document_get_revision (document);
      orr_tree_edit_label (&edit, transition, shown, FALSE, NULL);
      if (revision != orr_document_get_revision (document))
        g_error ("“%s” is shown as “%s”, which is another", text->str, shown);
      while (orr_document_get_undo_label (document))
        orr_document_undo (document);
    }
}

static void
test_wrap (void)
{
  g_autofree char *text = orr_transition_label_wrap ("after 2s go!x [n < 3] / n += 1; out.done = n", 16);

  g_assert_cmpstr (text, ==, "after 2s go!x\n[n < 3]\n/ n += 1;\nout.done = n");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/transition-label/notation", test_notation);
  g_test_add_func ("/transition-label/declares", test_declares);
  g_test_add_func ("/transition-label/refusals", test_refusals);
  g_test_add_func ("/transition-label/wrap", test_wrap);
  g_test_add_func ("/transition-label/any-text", test_any_text);
  return g_test_run ();
}
