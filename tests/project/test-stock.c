#include "../model/tree-fixture.h"
#include "model/orr-connector-edit.h"
#include "model/orr-listing.h"
#include "model/orr-snap.h"
#include "model/orr-transform.h"
#include "orr-test.h"
#include "project/orr-stock.h"

static OrrStock *
open_stock (void)
{
  g_autofree char *folder = orr_test_source_path ("data/library");
  OrrStock *stock = orr_stock_new (folder);

  g_assert_cmpuint (stock->problems->len, ==, 0);
  return stock;
}

static const OrrNode *
add (OrrDocument *document, const OrrStockItem *item, const OrrNode *anchor)
{
  g_auto (OrrTreeEdit) edit = { document };

  g_assert_true (
      orr_stock_item_add (item, &edit, orr_document_get_root (document), anchor, (OrrVec){ 0 }, NULL));
  return edit.result->pdata[0];
}

/* Where nothing was joined by hand, what is connected touches. */
static guint
count_joints (const OrrDocument *document)
{
  g_autoptr (GArray) all = orr_connectors_list (document, NULL);
  guint count = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const OrrConnector *connector = &g_array_index (all, OrrConnector, i);
      g_autoptr (GArray) others = orr_end_list_counterparts (document, orr_connector_get_end (connector));

      g_assert_cmpuint (others->len, ==, orr_connector_is_flush (document, connector) ? 1 : 0);
      count += others->len;
    }
  return count / 2;
}

static void
shove (OrrDocument *document, const OrrNode *model, GRand *rand)
{
  const GPtrArray models = { (gpointer *) &model, 1 };
  g_autoptr (GArray) joints = orr_snap_list_joints (document, &models);

  orr_document_begin (document, "Move", ORR_ORIGIN_USER);
  orr_transform_move (document, &models,
                      (OrrVec){ g_rand_double_range (rand, -2, 2), g_rand_double_range (rand, -2, 2), 0 });
  orr_snap_settle (document, &models, joints, 1.5);
  orr_document_commit (document);
}

static void
test_random_gestures (void)
{
  g_autoptr (OrrStock) stock = open_stock ();
  g_autoptr (OrrDocument) document = parse_scene ("");
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  guint most = 0;

  for (guint step = 0; step < 60; step++)
    {
      const OrrNode *model = step ? models->pdata[g_rand_int_range (rand, 0, (int) models->len)] : NULL;
      guint64 revision = orr_document_get_revision (document);
      g_autoptr (GString) before = orr_xml_write (document, "/scenes");

      if (step % 3 == 0)
        g_ptr_array_add (models,
                         (gpointer) add (document,
                                         orr_stock_get (stock, (guint) g_rand_int_range (
                                                                   rand, 0, (int) stock->components->len)),
                                         model));
      else
        shove (document, model, rand);
      if (orr_document_get_revision (document) != revision)
        g_ptr_array_add (texts, g_strdup (before->str));
      most = MAX (most, count_joints (document));
    }
  g_assert_cmpuint (most, >, 3);
  assert_reopens (document);
  for (guint i = texts->len; i-- > 0;)
    {
      g_autoptr (GString) text = NULL;

      orr_document_undo (document);
      text = orr_xml_write (document, "/scenes");
      g_assert_cmpstr (text->str, ==, texts->pdata[i]);
      count_joints (document);
    }
}

static void
test_copies_are_faithful (void)
{
  g_autoptr (OrrStock) stock = open_stock ();
  g_autoptr (OrrDocument) document = parse_scene ("");

  for (guint i = 0; i < stock->components->len; i++)
    {
      const OrrStockItem *item = orr_stock_get (stock, i);
      const OrrNode *copy = orr_transplant (document, item->document, item->definition);
      g_auto (OrrTreeEdit) edit = { document };
      guint n_nodes = orr_document_count_nodes (document);

      g_assert_false (orr_transplant_differs (document, item->document, item->definition));
      orr_edit_remove (document, orr_node_get_child (copy, orr_node_count_children (copy) - 1));
      g_assert_true (orr_transplant_differs (document, item->document, item->definition));
      orr_transplant_update (&edit, item->document, item->definition);
      g_assert_false (orr_transplant_differs (document, item->document, item->definition));
      g_assert_true (orr_transplant (document, item->document, item->definition) == copy);
      g_assert_cmpuint (orr_document_count_nodes (document), ==, n_nodes);
    }
  assert_reopens (document);
  while (orr_document_get_undo_label (document))
    orr_document_undo (document);
  assert_outline (document, "");
}

static void
test_tree_lists_definitions_on_request (void)
{
  g_autoptr (OrrStock) stock = open_stock ();
  g_autoptr (OrrDocument) document = parse_scene ("");
  OrrListing *listing;

  add (document, orr_stock_find (stock, "source", NULL), NULL);
  listing = orr_listing_new (document);
  g_assert_cmpuint (orr_listing_count (listing), ==, 1);
  orr_listing_reveal (listing, find_one (document, "source_type"));
  g_assert_cmpuint (orr_listing_count (listing), ==, 2);
  orr_listing_search (listing, "part");
  g_assert_cmpuint (orr_listing_find (listing, find_one (document, "part")), !=, ORR_NONE);
  orr_listing_free (listing);
}

static void
test_faulty_places (void)
{
  g_autoptr (OrrDocument) document =
      parse_scene ("<model name='m'><port name='ring' place='(a, 0, 0)'/><port name='typo' place='(1, '/>"
                   "<port name='far' place='(inf, 0, 0)'/><port name='good' place='(1, 2, 3)' heading='90'/>"
                   "<parameter name='a' value='a + a'/></model>");
  g_autoptr (GArray) all = orr_connectors_list (document, NULL);

  g_assert_cmpuint (all->len, ==, 1);
  g_assert_true (orr_vec_equal (g_array_index (all, OrrConnector, 0).place, (OrrVec){ 1, 2, 3 }));
  g_assert_cmpfloat_with_epsilon (g_array_index (all, OrrConnector, 0).way.y, 1, 1e-12);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/stock/random-gestures", test_random_gestures);
  g_test_add_func ("/stock/copies-are-faithful", test_copies_are_faithful);
  g_test_add_func ("/stock/tree-lists-definitions-on-request", test_tree_lists_definitions_on_request);
  g_test_add_func ("/stock/faulty-places", test_faulty_places);
  return g_test_run ();
}
