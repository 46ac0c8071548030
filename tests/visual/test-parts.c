#include "orr-test-scene.h"
#include "visual/orr-parts.h"

static void
follow (const OrrChange *change, gpointer parts)
{
  orr_parts_follow (parts, change);
}

static const OrrNode *
pick_child (const OrrNode *model, GRand *random)
{
  return orr_node_get_child (model,
                             (guint) g_rand_int_range (random, 0, (int) orr_node_count_children (model)));
}

static const OrrNode *
add (OrrDocument *document, const OrrType *type, const OrrNode *parent, const OrrNode *before)
{
  return orr_document_insert (document, orr_node_new (type, orr_document_make_id (document)), parent, before);
}

static void
edit_at_random (OrrDocument *document, const OrrNode *model, const OrrNode *other, GRand *random)
{
  const OrrNode *child = pick_child (model, random);
  const OrrNode *before = pick_child (other, random);
  int choice = g_rand_int_range (random, 0, 7);

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  if (choice < 2)
    add (document, choice ? &orr_state_type : &orr_model_type, model, child);
  else if (choice == 2)
    orr_document_remove (document, child);
  else if (choice == 3)
    orr_document_remove (document, model);
  else if (child != before)
    orr_document_move (document, child, other, before);
  orr_document_commit (document);
  if (choice == 3 || choice == 4)
    orr_document_undo (document);
}

static void
assert_lists_parts (OrrParts *parts, const OrrNode *model)
{
  const GPtrArray *listed = orr_parts_list (parts, model);
  guint count = 0;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (count < listed->len && listed->pdata[count] == orr_node_get_child (model, i))
      count++;
    else
      g_assert_true (orr_node_is_model (orr_node_get_child (model, i)));
  g_assert_cmpuint (count, ==, listed->len);
  if (orr_node_count_children (model) > 64)
    g_assert_cmpuint (listed->len, <, orr_node_count_children (model));
}

static void
test_following (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (OrrParts) parts = orr_parts_new (document);
  OrrId ids[2];

  orr_document_begin (document, "Fill", ORR_ORIGIN_IMPORT);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      const OrrNode *model = add (document, &orr_model_type, orr_document_get_root (document), NULL);

      ids[i] = model->id;
      for (int n = 0; n < 64; n++)
        add (document, n % 2 ? &orr_state_type : &orr_model_type, model, NULL);
    }
  orr_document_commit (document);
  orr_document_listen (document, follow, parts);
  for (int step = 0; step < 500; step++)
    {
      edit_at_random (document, orr_document_lookup (document, ids[g_rand_boolean (random)]),
                      orr_document_lookup (document, ids[step % 2]), random);
      for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
        assert_lists_parts (parts, orr_document_lookup (document, ids[i]));
    }
  orr_document_unlisten (document, parts);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/parts/following", test_following);
  return g_test_run ();
}
