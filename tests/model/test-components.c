#include "model/orr-assign.h"
#include "model/orr-component-edit.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-population.h"
#include "model/orr-select-order.h"
#include "orr-test.h"
#include "tree-fixture.h"

static const char line[] =
    "<channel id='go' name='go'/>"
    "<coupling from='source' from-port='out' to='cell' to-port='in'/>"
    "<coupling from='tool' from-port='done' to='source' to-port='in'/>"
    "<model id='source' name='source'><port name='in' direction='input'/><port name='out' direction='output'/></model>"
    "<model id='cell' name='cell' position='4 0 0' shape='box' priority='2'><port name='in' direction='input'/>"
    "<state id='a' name='a'/><state id='b' name='b'/><transition from='a' to='b' on='send' channel='go'/><parameter name='speed' value='3' unit='m'/>"
    "<model id='tool' name='tool'><port name='done' direction='output'/></model></model>";

static const OrrNode *
at (const OrrDocument *document, const char *address)
{
  g_autoptr (GError) error = NULL;
  const OrrNode *node = orr_address_find (document, address, &error);

  g_assert_no_error (error);
  return node;
}

static void
assert_couplings (const OrrDocument *document, const char *expected)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GString) all = g_string_new (NULL);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_coupling_type)
      {
        g_autofree char *title = orr_coupling_describe (document, node);

        g_assert_true (orr_coupling_is_sound (document, node));
        g_string_append_printf (all, "%s%s", all->len ? "; " : "", title);
      }
  g_assert_cmpstr (all->str, ==, expected);
}

/* Every entity's path, place and parameters. */
static char *
list_population (const OrrDocument *document)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrPopulation) population = orr_population_new (document, problems);
  GString *out = g_string_new (NULL);

  g_assert_cmpuint (problems->len, ==, 0);
  for (guint32 i = 1; i < population->entities->len; i++)
    {
      g_autofree char *path = orr_population_dup_path (population, i);

      g_string_append_printf (out, "%s@%g ", path,
                              orr_entity_get_position (orr_population_get (population, i)).x);
    }
  for (guint i = 0; i < population->values->len; i++)
    g_string_append_printf (out, "=%g",
                            orr_expr_get_real (g_array_index (population->values, OrrExprValue, i)));
  return g_string_free (out, FALSE);
}

static void
assert_population (const OrrDocument *document, const char *expected)
{
  g_autofree char *found = list_population (document);

  g_assert_cmpstr (found, ==, expected);
}

static OrrDocument *
make_defined (void)
{
  OrrDocument *document = parse_scene (line);
  g_auto (OrrTreeEdit) edit = { document };

  g_assert_true (orr_tree_edit_define (&edit, at (document, "cell"), NULL));
  return document;
}

static void
test_define (void)
{
  g_autoptr (OrrDocument) document = make_defined ();

  assert_population (document, "source@0 cell@4 cell/tool@0 =3");
  assert_couplings (document, "source.out → cell.in; cell.done → source.in; tool.done → cell_type.done");
  g_assert_cmpint (orr_node_get (at (document, "cell"), "priority")->integer, ==, 2);
  assert_reopens (document);

  orr_edit_set (document, at (document, "cell_type/in"), "name", (OrrDatum){ .text = "job" }, FALSE);
  orr_edit_remove (document, at (document, "cell_type/done"));
  assert_couplings (document, "source.out → cell.job");
  for (int i = 0; i < 3; i++)
    orr_document_undo (document);
  assert_couplings (document, "source.out → cell.in; tool.done → source.in");
  g_assert_null (orr_document_get_undo_label (document));
}

static void
test_override_and_detach (void)
{
  g_autoptr (OrrDocument) document = make_defined ();
  g_auto (OrrTreeEdit) edit = { document };
  const OrrNode *speed = at (document, "speed"), *cell = at (document, "cell");

  g_assert_true (orr_tree_edit_replicate (&edit, cell, "2", &(OrrVec){ 5, 0, 0 }, NULL));
  orr_edit_set_parameter (document, cell, speed, "25 cm");
  assert_population (document, "source@0 cell[0]@4 cell[0]/tool@0 cell[1]@9 cell[1]/tool@0 =0.25=0.25");
  orr_edit_set_parameter (document, cell, speed, "");
  g_assert_cmpuint (orr_node_count_children (cell), ==, 0);

  orr_edit_set_parameter (document, cell, speed, "7 + index");
  g_assert_true (orr_tree_edit_detach (&edit, cell, NULL));
  orr_edit_remove (document, at (document, "cell_type"));
  assert_population (document, "source@0 cell[0]@4 cell[0]/tool@0 cell[1]@9 cell[1]/tool@0 =7=8");
  assert_outline (
      document,
      "go,coupling:source:cell,coupling:cell:source,source(in,out),cell(in,done,coupling:tool,a,b,transition:a:b:go,speed,tool(done))");
  g_assert_cmpint (orr_node_get (cell, "shape")->integer, ==, ORR_SHAPE_BOX);
}

static void
assert_cycle (gboolean succeeded, GError **error)
{
  g_assert_false (succeeded);
  g_assert_cmpstr ((*error)->message, ==, "The definition “cell_type” cannot contain itself");
  g_clear_error (error);
}

static void
test_never_in_itself (void)
{
  g_autoptr (OrrDocument) document = make_defined ();
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) cell = find_all (document, "cell");
  g_autofree char *text = orr_tree_edit_copy (&edit, cell, NULL);
  const OrrNode *definition = at (document, "cell_type"), *tool = at (document, "tool");
  GError *error = NULL;
  guint64 revision;

  /* By way of another definition, too. */
  g_assert_true (orr_tree_edit_define (&edit, at (document, "source"), NULL));
  g_assert_true (
      orr_tree_edit_instantiate (&edit, definition, at (document, "source_type"), (OrrVec){ 0 }, NULL));
  revision = orr_document_get_revision (document);
  assert_cycle (orr_tree_edit_instantiate (&edit, definition, tool, (OrrVec){ 0 }, &error), &error);
  assert_cycle (orr_tree_edit_move (&edit, cell, tool, NULL, &error), &error);
  assert_cycle (orr_tree_edit_paste (&edit, text, "/", tool, NULL, &error), &error);
  assert_cycle (orr_assign_to (document, tool, "instance-of=cell_type", &error), &error);
  assert_cycle (orr_assign_to (document, tool, "instance-of=source_type", &error), &error);
  g_assert_cmpuint (orr_document_get_revision (document), ==, revision);
}

static void
test_clipboard (void)
{
  g_autoptr (OrrDocument) document = make_defined ();
  g_autoptr (OrrDocument) other = parse_scene ("");
  g_auto (OrrTreeEdit) edit = { document }, there = { other };
  g_autoptr (GPtrArray) cell = find_all (document, "cell");
  g_autofree char *text = NULL;

  orr_edit_set_parameter (document, cell->pdata[0], at (document, "speed"), "5");
  text = orr_tree_edit_cut (&edit, cell, NULL);
  g_assert_true (orr_tree_edit_paste (&edit, text, "/", NULL, NULL, NULL));
  assert_outline (
      document,
      "go,source(in,out),cell_type(in,done,coupling:tool,a,b,transition:a:b:go,speed,tool(done)),cell:cell_type(override:speed)");

  /* Elsewhere it brings its definition and a channel, once. */
  for (int i = 0; i < 2; i++)
    g_assert_true (orr_tree_edit_paste (&there, text, "/", NULL, NULL, NULL));
  assert_outline (
      other,
      "go,cell_type(in,done,coupling:tool,a,b,transition:a:b:go,speed,tool(done)),cell:cell_type(override:speed),cell 2:cell_type(override:speed)");
  orr_edit_remove (other, at (other, "cell_type"));
  assert_outline (other, "go");
}

static void
test_channels (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='cell'><channel id='go' name='go'/><model name='m'><state id='a' name='a'/><state id='b' name='b'/>"
      "<transition from='a' to='b' on='send' channel='go'/></model></model><model name='far'/>");
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) states = find_all (document, "a,b"), model = find_all (document, "m");
  g_autofree char *text = orr_tree_edit_copy (&edit, states, NULL);

  g_assert_true (orr_tree_edit_move (&edit, model, orr_document_get_root (document), NULL, NULL));
  g_assert_true (orr_tree_edit_paste (&edit, text, "/", at (document, "far"), NULL, NULL));
  assert_outline (document, "go,cell,far(a,b,transition:a:b:go),m(a,b,transition:a:b:go)");
  orr_edit_remove (document, at (document, "go"));
  assert_outline (document, "cell,far(a,b,transition:a:b),m(a,b,transition:a:b)");
}

static void
test_special_couplings_follow (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='boss'><port name='order' direction='output'/><coupling from-port='order' to='row' to-port='in' to-index='0'/>"
      "<model id='row' name='row' count='3'><port name='in' direction='input'/></model></model>");
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) row = find_all (document, "row");
  const OrrNode *coupling = at (document, "boss/coupling[1]");

  g_assert_true (orr_coupling_has_own_end (document, coupling, ORR_SIDE_SOURCE));
  g_assert_true (orr_tree_edit_group (&edit, row, NULL));
  assert_couplings (document, "boss.order → row[0].in");
  g_assert_true (orr_tree_edit_move (&edit, row, orr_document_get_root (document), NULL, NULL));
  assert_couplings (document, "boss.order → row[0].in");
  g_assert_true (coupling->parent == orr_document_get_root (document));
}

/* Against a plain array that is shuffled in the same way. */
static void
test_select (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='h'><transition/><model name='a'><flow/></model><model name='floor'/><model name='b' instance-of='d'/>"
      "<model name='d' definition='true'><transition/></model><model name='c'><model><transition/></model></model></model>");
  g_autoptr (GPtrArray) expected = find_all (document, "h,a,b,c");
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  const OrrNode *holder = at (document, "h");

  for (guint round = 0; round < 200; round++)
    {
      int index = g_rand_int_range (random, 0, 4), side = g_rand_boolean (random) ? 1 : -1;
      gboolean fits = index + side >= 0 && index + side < 4;
      g_autoptr (GPtrArray) found = NULL;

      g_assert_cmpint (orr_select_shift (document, holder, expected->pdata[index], side), ==, fits);
      if (fits)
        g_ptr_array_insert (expected, index + side, g_ptr_array_steal_index (expected, (guint) index));
      found = orr_select_list (document, holder);
      g_assert_cmpmem (found->pdata, found->len * sizeof (gpointer), expected->pdata, 4 * sizeof (gpointer));
    }
}

static void
test_defaults (void)
{
  g_autoptr (OrrDocument) document =
      parse_scene ("<model name='base'><model name='link' size='4 0.5 0.5'/></model>");
  const OrrNode *base = at (document, "base");
  const OrrNode *turn = orr_edit_add_part (document, &orr_joint_type, base);
  const OrrNode *hinge = orr_edit_add_part (document, &orr_joint_type, at (document, "link"));

  g_assert_cmpfloat (orr_node_get (turn, "axis")->vector[2], ==, 1);
  g_assert_cmpfloat (orr_node_get (hinge, "axis")->vector[1], ==, 1);
  g_assert_cmpfloat (orr_node_get (hinge, "pivot")->vector[0], ==, -2);
  g_assert_cmpuint (orr_node_get (orr_edit_add_part (document, &orr_controller_type, base), "joint")->id, ==,
                    turn->id);
  g_assert_cmpuint (orr_node_get (orr_edit_add_part (document, &orr_controller_type, base), "joint")->id, ==,
                    hinge->id);
  g_assert_cmpint (orr_node_get (orr_edit_add_part (document, &orr_controller_type, base), "drives")->integer,
                   ==, ORR_DRIVES_CHAIN);
  orr_edit_add_part (document, &orr_key_type, base);
  assert_outline (document,
                  "base(key,key,joint,controller:joint,controller2:joint2,controller3:link,link(joint2))");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/components/define", test_define);
  g_test_add_func ("/components/override-and-detach", test_override_and_detach);
  g_test_add_func ("/components/never-in-itself", test_never_in_itself);
  g_test_add_func ("/components/clipboard", test_clipboard);
  g_test_add_func ("/components/channels", test_channels);
  g_test_add_func ("/components/special-couplings-follow", test_special_couplings_follow);
  g_test_add_func ("/components/select", test_select);
  g_test_add_func ("/components/defaults", test_defaults);
  return g_test_run ();
}
