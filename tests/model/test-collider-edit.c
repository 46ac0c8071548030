#include "model/orr-assign.h"
#include "model/orr-collider-edit.h"
#include "model/orr-expressions.h"
#include "orr-test.h"
#include "tree-fixture.h"

static const char scene[] =
    "<model name='tool' id='tool' definition='true' collides='true' groups='tools'/>"
    "<model name='robot' collides='true' collides-with='!floor'><transition on='contact'/>"
    "<model name='link'/><model name='cable' collider='none'><model name='plug'/></model></model>"
    "<model name='drill' instance-of='tool'/><model name='beam' collider='beam'><model name='lamp'/></model>"
    "<model name='wall'><transition on='contact'/><transition/></model>";

static const OrrProperty *
get_property (const OrrType *type, const char *name)
{
  return &type->properties[orr_type_find (type, name)];
}

static void
test_rows (void)
{
  static const char *const rows[] = { "collides", "collider", "groups", "clearance" };
  static const char *const cases[][3] = {
    { "robot", "1111", "on" },
    { "link", "1111", "on, by “robot”" },
    { "drill", "1111", "on, by “tool”" },
    { "cable", "0100" },
    { "plug", "1100" },
    { "beam", "0110", "on" },
    { "lamp", "1100" },
    { "wall", "1100" },
  };
  g_autoptr (OrrDocument) document = parse_scene (scene);
  const OrrNode *link = find_one (document, "link");
  g_autofree char *mask =
      orr_collider_describe_unset (document, link, get_property (link->type, "collides-with"));

  g_assert_cmpstr (mask, ==, "!floor (inherited)");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const OrrNode *model = find_one (document, cases[i][0]);
      g_autofree char *note = orr_collider_describe (document, model);

      g_assert_cmpstr (note, ==, cases[i][2]);
      for (guint row = 0; row < G_N_ELEMENTS (rows); row++)
        g_assert_cmpint (orr_collider_uses (document, model, get_property (model->type, rows[row])), ==,
                         cases[i][1][row] == '1');
    }
}

static void
test_sensors (void)
{
  g_autoptr (OrrDocument) document = parse_scene ("");

  for (int i = 0; i < 2; i++)
    {
      g_auto (OrrTreeEdit) edit = { document };

      g_assert_true (orr_tree_edit_add_sensor (&edit, orr_document_get_root (document), ORR_COLLIDER_BEAM,
                                               (OrrVec){ 0 }, NULL));
      g_assert_null (edit.note);
    }
  g_assert_cmpint (orr_node_get (find_one (document, "Beam 2"), "collider")->integer, ==, ORR_COLLIDER_BEAM);
  orr_document_undo (document);
  assert_outline (document,
                  "Beam 1(tripped,cleared,clear,tripped,transition:clear:tripped,transition:tripped:clear)");
}

static void
test_completion (void)
{
  /* The transition, its property, what is typed and the first completion. */
  static const char *const cases[][4] = {
    { "robot/transition[1]", "guard", "value.", "other" },
    { "robot/transition[1]", "guard", "value.normal.", "x" },
    { "robot/transition[1]", "guard", "value.other.st", "state" },
    { "wall/transition[2]", "guard", "value.", NULL },
    { "wall/transition[2]", NULL, "conta", "contact." },
    { "wall/transition[2]", NULL, "contact.e", "ends?" },
    { "wall/transition[2]", NULL, "contact.begins? / x = value.p", "point" },
    { "wall/transition[2]", NULL, "[contact.", NULL },
  };
  g_autoptr (OrrDocument) document = parse_scene (scene);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const OrrNode *node = orr_address_find (document, cases[i][0], NULL);
      g_autoptr (OrrExprScope) scope = orr_names_make_scope (document, node->parent);
      g_autoptr (GArray) hints = orr_contact_list_hints (
          node, cases[i][1] ? get_property (node->type, cases[i][1]) : NULL, cases[i][2]);
      OrrExprRange range;
      g_autoptr (GArray) found = orr_expr_complete (cases[i][2], ORR_SYNTAX_STATEMENTS, scope, hints,
                                                    (guint) strlen (cases[i][2]), &range);

      g_assert_cmpstr (found->len > 0 ? g_array_index (found, OrrCompletion, 0).text : NULL, ==, cases[i][3]);
    }
}

static void
test_waiting (void)
{
  g_autoptr (OrrDocument) document = parse_scene (scene);

  g_assert_cmpstr (
      orr_contact_explain_wait (document, orr_address_find (document, "robot/transition[1]", NULL)), ==,
      "Waits for something to touch it");
  g_assert_nonnull (
      strstr (orr_contact_explain_wait (document, orr_address_find (document, "wall/transition[1]", NULL)),
              "Collides"));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/collider-edit/rows", test_rows);
  g_test_add_func ("/collider-edit/sensors", test_sensors);
  g_test_add_func ("/collider-edit/completion", test_completion);
  g_test_add_func ("/collider-edit/waiting", test_waiting);
  return g_test_run ();
}
