#include "model/orr-coupling-edit.h"
#include "model/orr-tree-edit.h"
#include "orr-test-scene.h"

#define N_LEAVES 7
#define N_ROUNDS 40
#define N_EDITS 25

static const OrrNode *
add_model (OrrDocument *document, const OrrNode *parent, const char *stem)
{
  guint number = 1;
  const OrrNode *model;

  orr_edit_begin (document, "add");
  model = orr_edit_insert (document,
                           orr_edit_make_numbered (document, &orr_model_type, parent, stem, &number), parent);
  orr_document_commit (document);
  return model;
}

static gboolean
is_leaf (const OrrNode *node)
{
  return orr_node_is_model (node) && g_str_has_prefix (orr_node_get (node, "name")->text, "leaf");
}

/* Passes a message on as a DEVS coordinator would, reading nothing but the rows of the couplings in @scope.
 */
static void
deliver (const OrrDocument *document, const OrrNode *scope, OrrId from, const char *port, const char *sender,
         GPtrArray *deliveries)
{
  for (guint i = 0; i < orr_node_count_children (scope); i++)
    {
      const OrrNode *each = orr_node_get_child (scope, i);
      const OrrNode *to;
      const char *to_port;

      if (each->type != &orr_coupling_type || orr_node_get (each, "from")->id != from ||
          !g_str_equal (orr_node_get (each, "from-port")->text, port))
        continue;
      to_port = orr_node_get (each, "to-port")->text;
      to = orr_node_get (each, "to")->id ? orr_document_lookup (document, orr_node_get (each, "to")->id)
                                         : NULL;
      g_assert_true (to ? to->parent == scope : from != 0);
      if (!to)
        deliver (document, scope->parent, scope->id, to_port, sender, deliveries);
      else if (is_leaf (to))
        g_ptr_array_add (deliveries, g_strdup_printf ("%s>%s", sender, orr_node_get (to, "name")->text));
      else
        deliver (document, to, 0, to_port, sender, deliveries);
    }
}

static char *
list_deliveries (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) deliveries = g_ptr_array_new_with_free_func (g_free);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      g_assert_true (node->type != &orr_coupling_type || orr_coupling_is_sound (document, node));
      if (is_leaf (node))
        deliver (document, node->parent, node->id, "out", orr_node_get (node, "name")->text, deliveries);
    }
  return orr_test_join (deliveries);
}

/* Any model, or a container or the root. */
static const OrrNode *
choose (const OrrDocument *document, GRand *random, gboolean container)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (container ? node == root || (orr_node_is_model (node) && !is_leaf (node)) : orr_node_is_model (node))
      g_ptr_array_add (nodes, (gpointer) node);
  return nodes->pdata[g_rand_int_range (random, 0, (int) nodes->len)];
}

static void
edit_at_random (OrrDocument *document, GRand *random)
{
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  int kind = g_rand_int_range (random, 0, 4);

  for (int count = g_rand_int_range (random, 1, 4); count > 0; count--)
    {
      gpointer node = (gpointer) choose (document, random, kind == 0);

      if (((OrrNode *) node)->parent && !g_ptr_array_find (nodes, node, NULL))
        g_ptr_array_add (nodes, node);
    }
  if (kind == 0)
    orr_tree_edit_ungroup (&edit, nodes, NULL);
  else if (kind == 1)
    orr_tree_edit_group (&edit, nodes, NULL);
  else
    orr_tree_edit_move (&edit, nodes, choose (document, random, TRUE), NULL, NULL);
}

static char *
couple_at_random (OrrDocument *document, GRand *random)
{
  g_autoptr (GPtrArray) expected = g_ptr_array_new_with_free_func (g_free);
  const OrrNode *leaves[N_LEAVES];

  for (guint i = 0; i < 3; i++)
    add_model (document, choose (document, random, TRUE), "box");
  for (guint i = 0; i < N_LEAVES; i++)
    leaves[i] = add_model (document, choose (document, random, TRUE), "leaf");
  for (guint i = 0; i < N_LEAVES * N_LEAVES; i++)
    {
      const OrrNode *from = leaves[i / N_LEAVES];
      const OrrNode *to = leaves[i % N_LEAVES];

      if (g_rand_double (random) > 0.2)
        continue;
      g_assert_nonnull (
          orr_edit_couple (document, (OrrEnd){ from, "out", FALSE }, (OrrEnd){ to, "in", TRUE }));
      g_ptr_array_add (expected, g_strdup_printf ("%s>%s", orr_node_get (from, "name")->text,
                                                  orr_node_get (to, "name")->text));
    }
  return orr_test_join (expected);
}

static void
test_moves_keep_deliveries (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED + round);
      g_autoptr (OrrDocument) document = orr_document_new ();
      g_autofree char *expected = couple_at_random (document, random);
      g_autofree char *before = orr_test_dump (document);
      g_autofree char *after = NULL;
      guint64 revision = orr_document_get_revision (document);

      for (guint i = 0; i < N_EDITS; i++)
        {
          g_autofree char *found = list_deliveries (document);

          g_assert_cmpstr (found, ==, expected);
          edit_at_random (document, random);
        }
      while (orr_document_get_revision (document) != revision)
        orr_document_undo (document);
      after = orr_test_dump (document);
      g_assert_cmpstr (after, ==, before);
    }
}

static guint
count_nodes (const OrrDocument *document, const OrrType *type)
{
  const OrrNode *root = orr_document_get_root (document);
  guint count = 0;

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    count += node->type == type;
  return count;
}

static void
move (OrrDocument *document, const OrrNode *node, const OrrNode *parent, guint n_rerouted, guint n_removed)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  OrrMended mended = { 0 };

  g_ptr_array_add (nodes, (gpointer) node);

  orr_edit_begin (document, "move");
  orr_document_move (document, node, parent, NULL);
  orr_couplings_mend (document, nodes, &mended);
  orr_document_commit (document);
  g_assert_cmpuint (mended.n_rerouted, ==, n_rerouted);
  g_assert_cmpuint (mended.n_removed, ==, n_removed);
}

static void
test_ports_come_and_go (void)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *a = add_model (document, root, "leaf");
  const OrrNode *b = add_model (document, root, "leaf");
  const OrrNode *box = add_model (document, root, "box");
  const OrrNode *input = orr_edit_add_port (document, b, NULL, TRUE);

  orr_edit_couple (document, orr_port_get_end (orr_edit_add_port (document, a, NULL, FALSE)),
                   orr_port_get_end (input));
  move (document, b, box, 1, 0);
  g_assert_nonnull (orr_end_find_port (document, (OrrEnd){ box, "in", TRUE }));
  g_assert_cmpuint (count_nodes (document, &orr_coupling_type), ==, 2);
  move (document, b, root, 1, 0);
  g_assert_cmpuint (orr_node_count_children (box), ==, 0);
  g_assert_cmpuint (count_nodes (document, &orr_coupling_type), ==, 1);

  /* A child cannot feed its parent's input. */
  move (document, a, b, 0, 1);
  g_assert_cmpuint (count_nodes (document, &orr_coupling_type), ==, 0);
  g_assert_cmpuint (count_nodes (document, &orr_port_type), ==, 2);
}

static void
test_rename_and_delete (void)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *box = add_model (document, root, "box");
  const OrrNode *a = add_model (document, root, "leaf");
  const OrrNode *b = add_model (document, box, "leaf");
  const OrrNode *outer = orr_edit_couple (document, (OrrEnd){ a, "out", FALSE }, (OrrEnd){ b, "in", TRUE });
  const OrrNode *port = orr_node_find_child (box, &orr_port_type);
  g_autoptr (GPtrArray) doomed = g_ptr_array_new ();
  g_auto (OrrTreeEdit) edit = { document };
  g_autofree char *title = NULL;
  g_autofree char *deliveries = NULL;

  g_assert_true (orr_edit_couple (document, (OrrEnd){ a, "OUT", FALSE }, (OrrEnd){ b, "in", TRUE }) == outer);
  g_assert_cmpstr (orr_port_get_end (orr_edit_add_port (document, box, NULL, TRUE)).port, ==, "in2");
  orr_edit_set (document, port, "name", (OrrDatum){ .text = "door" }, FALSE);
  title = orr_coupling_describe (document, outer);
  deliveries = list_deliveries (document);
  g_assert_cmpstr (title, ==, "leaf 1.out → box 1.door");
  g_assert_cmpstr (deliveries, ==, "leaf 1>leaf 2");
  g_ptr_array_add (doomed, (gpointer) port);
  g_assert_true (orr_tree_edit_delete (&edit, doomed, NULL));
  g_assert_cmpuint (count_nodes (document, &orr_coupling_type), ==, 0);
  g_assert_nonnull (edit.note);
}

static void
test_rules_of_devs (void)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  const OrrNode *top = add_model (document, orr_document_get_root (document), "box");
  const OrrNode *a = add_model (document, top, "leaf");
  const OrrNode *b = add_model (document, top, "leaf");
  const OrrEnd ends[] = {
    { top, "p", TRUE }, { top, "p", FALSE }, { a, "p", TRUE }, { a, "p", FALSE }, { b, "p", TRUE }
  };
  static const char *const allowed[] = { "..x.x", "...x.", "x..x.", ".xx.x", "x..x." };

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    for (guint j = 0; j < G_N_ELEMENTS (ends); j++)
      g_assert_cmpint (orr_couplings_refuse (top, ends[i], ends[j]) == NULL, ==, allowed[i][j] == 'x');
  g_assert_nonnull (orr_couplings_refuse (top->parent, ends[3], ends[4]));
  g_assert_null (orr_edit_couple (document, ends[0], ends[1]));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/couplings/rules-of-devs", test_rules_of_devs);
  g_test_add_func ("/couplings/ports-come-and-go", test_ports_come_and_go);
  g_test_add_func ("/couplings/moves-keep-deliveries", test_moves_keep_deliveries);
  g_test_add_func ("/couplings/rename-and-delete", test_rename_and_delete);
  return g_test_run ();
}
