#include "model/orr-index.h"
#include "random-edits.h"

static char *
dump (const OrrDocument *document)
{
  return g_string_free (orr_xml_write (document, "/scenes"), FALSE);
}

static void
assert_bytes (const OrrDocument *document, const char *expected)
{
  g_autofree char *text = dump (document);

  g_assert_cmpstr (text, ==, expected);
}

/* Nothing dangles, and the index agrees with a walk. */
static void
assert_sound (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = orr_node_walk (root, root); node; node = orr_node_walk (node, root))
    {
      g_assert_true (node->type == &orr_foreign_type || orr_type_can_hold (node->parent->type, node->type));
      g_assert_true (node->type != &orr_coupling_type || orr_coupling_is_sound (document, node));
      if (orr_type_find (node->type, "name") >= 0 && *orr_node_get (node, "name")->text)
        g_assert_true (
            orr_index_has_name (document, node->type, node->parent, orr_node_get (node, "name")->text));
      for (guint i = 0; i < node->type->n_properties; i++)
        if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id != 0)
          {
            const OrrNode *target = orr_document_lookup (document, node->values[i].id);
            g_autoptr (GPtrArray) referrers = orr_index_list_referrers (document, node->values[i].id);

            g_assert_nonnull (target);
            g_assert_true (orr_node_is_model (target) || target->type == &orr_joint_type ||
                           target->parent == orr_node_get_model (node) ||
                           orr_references_check (document, node, &node->type->properties[i], target, NULL));
            g_assert_true (referrers && g_ptr_array_find (referrers, node, NULL));
          }
    }
}

static void
test_history (gconstpointer seed)
{
  g_auto (Monkey) monkey = monkey_start (GPOINTER_TO_UINT (seed));
  OrrDocument *document = monkey.document;
  g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func (g_free);
  guint now = 0;

  g_ptr_array_add (history, dump (document));
  for (int i = 0; i < 300; i++)
    {
      guint64 revision = orr_document_get_revision (document);
      int choice = roll (&monkey, 12);

      if (choice < 2)
        {
          orr_document_undo (document);
          now -= now > 0;
        }
      else if (choice < 3)
        {
          orr_document_redo (document);
          now += now + 1 < history->len;
        }
      else
        monkey_edit (&monkey);
      g_assert_false (orr_document_is_editing (document));
      assert_sound (document);

      /* An edit is one step, or else leaves no trace. */
      if (choice < 3 || orr_document_get_revision (document) == revision)
        assert_bytes (document, history->pdata[now]);
      else
        {
          g_ptr_array_set_size (history, (int) ++now);
          g_ptr_array_add (history, dump (document));
          assert_reopens (document);
        }
    }
  g_assert_cmpuint (now, >, 30);
  for (; now > 0; now--)
    {
      orr_document_undo (document);
      assert_bytes (document, history->pdata[now - 1]);
    }
  g_assert_null (orr_document_get_undo_label (document));
  for (guint i = 1; i < history->len; i++)
    {
      orr_document_redo (document);
      assert_bytes (document, history->pdata[i]);
    }
  g_assert_null (orr_document_get_redo_label (document));
}

static void
test_regrouping_moves_nothing (void)
{
  g_auto (Monkey) monkey = monkey_start (0);

  for (int i = 0; i < 400; i++)
    {
      g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (monkey.project);
      const OrrNode *watched = pick (&monkey, &orr_model_type);
      OrrId id = watched->id;
      OrrPose pose = orr_placement_get_world (watched);
      g_autoptr (GPtrArray) nodes = pick_selection (&monkey);

      if (i % 4 == 0)
        orr_tree_edit_group (&edit, nodes, NULL);
      else if (i % 4 == 1)
        orr_tree_edit_ungroup (&edit, nodes, NULL);
      else
        orr_tree_edit_move (&edit, nodes, pick (&monkey, &orr_model_type), NULL, NULL);
      if ((watched = orr_document_lookup (monkey.document, id)))
        assert_pose (watched, pose);
      edit_scene (&monkey, pick (&monkey, &orr_model_type));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  for (guint seed = 0; seed < (g_test_thorough () ? 400 : 8); seed++)
    {
      g_autofree char *name = g_strdup_printf ("/random-edits/history/%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_history);
    }
  g_test_add_func ("/random-edits/regrouping-moves-nothing", test_regrouping_moves_nothing);
  return g_test_run ();
}
