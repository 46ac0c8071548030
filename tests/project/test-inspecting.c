#include "model/orr-edit.h"
#include "orr-test-scene.h"
#include "project/orr-options.h"

#define OTHER_LOG "Mensaje I / 00:00:00:000 / Root(00) para top(01)\n"

static const char scene[] =
    "<camera name='eye'/>"
    "<model name='a' position='1 2 3' shape='mesh' color='#ff0000'><state name='on'/><state name='off'/></model>"
    "<model name='b' position='4 2 6' shape='box' color='#ff0000'><model name='Éclair'/></model>"
    "<cell-space name='c' position='7 2 3' dimensions='2 3 4' slice='3'/>";

static const OrrProperty *
find_row (const OrrType *type, const char *name)
{
  return &type->properties[orr_type_find (type, name)];
}

#define ROW(name) find_row (&orr_model_type, name)

/* @names has a letter for each node. */
static OrrTargets *
aim (OrrDocument *document, const char *names)
{
  OrrTargets *targets = orr_targets_new ();
  const OrrNode *nodes[8];

  for (guint i = 0; names[i]; i++)
    nodes[i] = orr_test_find (document, (char[]){ names[i], 0 });
  orr_targets_set_nodes (targets, document, nodes, (guint) strlen (names));
  return targets;
}

static void
assert_text (OrrDocument *document, const char *name, const char *property, const char *expected)
{
  const OrrNode *node = orr_test_find (document, name);
  g_autofree char *text = orr_datum_format (find_row (node->type, property), *orr_node_get (node, property));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_shared_and_mixed (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OTHER_LOG, scene);
  g_autoptr (OrrTargets) models = aim (orr_project_get_document (project), "ba");
  g_autoptr (OrrTargets) kinds = aim (orr_project_get_document (project), "ca");

  g_assert_cmpuint (orr_targets_get_mixed (models, ROW ("position")), ==, 5);
  g_assert_cmpuint (orr_targets_get_mixed (kinds, ROW ("position")), ==, 1);
  g_assert_cmpuint (orr_targets_get_mixed (models, ROW ("color")), ==, 0);
  g_assert_cmpuint (orr_targets_get_mixed (models, ROW ("shape")), ==, 1);
  g_assert_true (orr_targets_share (models, ROW ("color")));
  g_assert_true (orr_targets_share (kinds, ROW ("position")));
  g_assert_false (orr_targets_share (kinds, ROW ("color")));
  g_assert_false (orr_targets_share (models, ROW ("mesh")));
  g_assert_false (orr_targets_share (models, ROW ("name")));
  g_assert_false (orr_targets_share (models, ROW ("initial")));
}

static void
test_one_part_in_one_step (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OTHER_LOG, scene);
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (OrrTargets) targets = aim (document, "cba");
  g_autofree char *before = orr_test_dump (document);
  g_autofree char *after = NULL;

  g_assert_false (orr_targets_adjust (targets, ROW ("position"), 0, (OrrAdjustment){ 2, 0.5 }, 0, 10, 0));
  assert_text (document, "a", "position", "2.5 2 3");
  assert_text (document, "b", "position", "8.5 2 6");
  assert_text (document, "c", "position", "10 2 3");
  orr_document_undo (document);
  after = orr_test_dump (document);
  g_assert_cmpstr (after, ==, before);
  g_assert_null (orr_document_get_undo_label (document));
}

static void
test_draft (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OTHER_LOG, scene);
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (OrrTargets) targets = aim (document, "a");
  static const double typed[] = { 1, 0, 0, 12, 125 };
  OrrDraft draft = { 0 };

  orr_targets_set (targets, ROW ("hidden"), (OrrDatum){ .integer = TRUE });
  for (guint i = 0; i < G_N_ELEMENTS (typed); i++)
    {
      orr_draft_withdraw (&draft, document);
      orr_targets_adjust (targets, ROW ("position"), 2, (OrrAdjustment){ 1, typed[i] }, 0, 0, 0);
      orr_draft_note (&draft, document);
    }
  assert_text (document, "a", "position", "1 2 128");

  /* It never takes back a step that is not its own. */
  orr_document_undo (document);
  orr_draft_withdraw (&draft, document);
  assert_text (document, "a", "position", "1 2 3");
  assert_text (document, "a", "hidden", "true");
}

static void
assert_options (OrrProject *project, const char *name, const char *property, const char *query, guint limit,
                const char *expected)
{
  const OrrNode *node = orr_test_find (orr_project_get_document (project), name);
  g_autoptr (GArray) options =
      orr_options_list (orr_project_get_stage (project), node, find_row (node->type, property), query, limit);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < options->len; i++)
    g_string_append_printf (labels, "%s|", g_array_index (options, OrrOption, i).label);
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_options (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OTHER_LOG, scene);

  assert_options (project, "a", "initial", "", 9, "Top of the list|on|off|");
  assert_options (project, "a", "shape", " CYL", 9, "Cylinder|");
  assert_options (project, "eye", "follow", "", 9, "Nothing|a|b|Éclair|c|top|");
  assert_options (project, "eye", "follow", "", 2, "Nothing|a|");
  assert_options (project, "eye", "follow", "éc", 9, "Éclair|");
  assert_options (project, "c", "slice", "", 9, "None|1st coordinate|2nd coordinate|3rd coordinate|");
  g_assert_cmpfloat (orr_inspect_find_max (orr_project_get_stage (project),
                                           orr_test_find (orr_project_get_document (project), "c"),
                                           find_row (&orr_cell_space_type, "slice-at")),
                     ==, 3);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/inspecting/shared-and-mixed", test_shared_and_mixed);
  g_test_add_func ("/inspecting/one-part-in-one-step", test_one_part_in_one_step);
  g_test_add_func ("/inspecting/draft", test_draft);
  g_test_add_func ("/inspecting/options", test_options);
  return g_test_run ();
}
