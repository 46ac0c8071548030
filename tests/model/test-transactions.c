#include "model/orr-order.h"
#include "model/orr-placement.h"
#include "orr-test-scene.h"

static OrrDocument *
make_document (void)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  return orr_xml_parse (
      orr_span (
          "<orrery><model name='a' position='1 2 3' rotation='10 20 30'><model name='b'/></model></orrery>"),
      "test", "/", problems, NULL);
}

static void
rename_to (OrrDocument *document, const OrrNode *node, const char *name)
{
  orr_document_set (document, node, "name", (OrrDatum){ .text = name });
}

static void
count_changes (const GArray *changes, const char *label, OrrOrigin origin, gpointer log)
{
  g_string_append_printf (log, "%s:%u ", label, changes->len);
}

static void
test_nesting (void)
{
  g_autoptr (OrrDocument) document = make_document ();
  g_autoptr (GString) steps = g_string_new (NULL);
  const OrrNode *node = orr_test_find (document, "a");

  orr_document_listen_to_steps (document, count_changes, steps);
  orr_document_begin (document, "Outer", ORR_ORIGIN_USER);
  rename_to (document, node, "outer");
  orr_document_begin (document, "Inner", ORR_ORIGIN_USER);
  rename_to (document, node, "dragged");
  orr_document_remove (document, orr_test_find (document, "b"));
  orr_document_rewind (document);
  g_assert_cmpuint (orr_node_count_children (node), ==, 1);
  rename_to (document, node, "cancelled");
  orr_document_cancel (document);
  g_assert_cmpstr (orr_node_get (node, "name")->text, ==, "outer");
  g_assert_true (orr_document_is_editing (document));
  orr_document_commit (document);
  orr_document_undo (document);
  g_assert_cmpstr (orr_node_get (node, "name")->text, ==, "a");
  g_assert_null (orr_document_get_undo_label (document));

  orr_document_unlisten (document, steps);
  orr_document_redo (document);
  g_assert_cmpstr (steps->str, ==, "Outer:1 Outer:1 ");
}

static void
test_keys_stay_short (void)
{
  g_autofree char *key = g_strdup ("800000018");

  for (guint i = 0; i < 5000; i++)
    {
      g_autofree char *before = key;

      key = orr_order_between (before, "800000028");
      g_assert_cmpstr (before, <, key);
    }
  g_assert_cmpstr (key, <, "800000028");
  g_assert_cmpuint (strlen (key), <, 24);
}

/* Quarter turns include those at which two of the three axes coincide. */
static void
test_world_pose_round_trip (void)
{
  g_autoptr (OrrDocument) document = make_document ();
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  const OrrNode *models[] = { orr_test_find (document, "a"), orr_test_find (document, "b") };

  orr_document_begin (document, "Move", ORR_ORIGIN_USER);
  for (guint i = 0; i < 600; i++)
    {
      double step = i % 3 ? 90 : 37;
      OrrVec degrees = { step * g_rand_int_range (random, -3, 4), step * g_rand_int_range (random, -3, 4),
                         step * g_rand_int_range (random, -3, 4) };
      OrrPose pose = { { g_rand_double (random), 5, -2 }, orr_quat_from_degrees (degrees) };
      OrrVec point = { 1, 2, 3 };

      orr_placement_set_world (document, models[i % 2], pose);
      g_assert_cmpfloat (
          orr_vec_length (orr_vec_sub (orr_pose_apply (orr_placement_get_world (models[i % 2]), point),
                                       orr_pose_apply (pose, point))),
          <, 1e-5);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/transactions/nesting", test_nesting);
  g_test_add_func ("/transactions/keys-stay-short", test_keys_stay_short);
  g_test_add_func ("/transactions/world-pose-round-trip", test_world_pose_round_trip);
  return g_test_run ();
}
