/* Loading by area, against a client that has the whole world. */

#include "base/orr-array.h"
#include "model/orr-geo-types.h"
#include "model/orr-placement.h"
#include "orr-test-world.h"
#include "orr-test.h"
#include "project/orr-history.h"
#include "project/orr-project-whole.h"
#include "project/orr-project-world.h"
#include "project/orr-roaming.h"
#include "world/orr-id-set.h"
#include "world/orr-rendition.h"

/* A town is SIDE by SIDE houses, 10 m apart. Their ids count from FIRST, row by row. */
#define SIDE 46
#define FIRST 1000
#define REACH 40.0

typedef struct
{
  OrrProject *project;
  OrrDocument *document;
  OrrReplica *replica;
  OrrRoaming roaming;
  OrrVec place;
  GArray *kept;
  GHashTable *edited;
} Client;

static Client *
join (const OrrAddress *address, gboolean by_area)
{
  g_autoptr (GError) error = NULL;
  Client *self = g_new0 (Client, 1);

  self->project = orr_project_open_world (&(OrrReplicaOptions){ address, .by_area = by_area }, NULL, &error);
  g_assert_no_error (error);
  self->document = orr_project_get_document (self->project);
  self->replica = orr_project_get_replica (self->project);
  self->kept = orr_array_new (sizeof (OrrId), NULL);
  self->edited = orr_id_set_new ();
  orr_replica_start (self->replica, NULL);
  if (by_area)
    orr_replica_set_reach (self->replica, REACH);
  ORR_TEST_AWAIT (orr_replica_get_state (self->replica, NULL) == ORR_REPLICA_ONLINE);
  return self;
}

static void
leave (Client *self)
{
  orr_project_leave_world (self->project, G_TIME_SPAN_MINUTE);
  orr_project_free (self->project);
  g_array_unref (self->kept);
  g_hash_table_unref (self->edited);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Client, leave)

static const OrrNode *
get (const Client *self, OrrId id)
{
  return orr_document_lookup (self->document, id);
}

static void
add_house (OrrDocument *document, OrrId id, const OrrNode *parent, double x, double y)
{
  OrrNode *house = orr_node_new (&orr_model_type, id);

  orr_node_init (house, "position", (OrrDatum){ .vector = { x, y } });
  orr_node_init (house, "shape", (OrrDatum){ .integer = ORR_SHAPE_BOX });
  orr_document_insert (document, orr_node_new (&orr_attribute_type, orr_document_make_id (document)),
                       orr_document_insert (document, house, parent, NULL), NULL);
}

static void
add_town (OrrDocument *document, guint side)
{
  orr_document_begin (document, "Build", ORR_ORIGIN_USER);
  for (guint y = 0; y < side; y++)
    for (guint x = 0; x < side; x++)
      add_house (document, FIRST + y * side + x, orr_document_get_root (document), 10.0 * x, 10.0 * y);
  orr_document_commit (document);
}

static void
create (const OrrAddress *address, guint side)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  g_autoptr (GError) error = NULL;

  add_town (orr_project_get_document (project), side);
  orr_project_share (project, address, NULL, NULL, &error);
  g_assert_no_error (error);
}

/* Returns whether it has come to rest. */
static gboolean
roam (Client *self)
{
  g_autoptr (GArray) cameras = orr_array_new (sizeof (OrrCamera), NULL);
  guint count = orr_document_count_nodes (self->document);
  gboolean was_loading = orr_replica_is_loading (self->replica);

  g_array_append_vals (cameras, &(OrrCamera){ self->place, .distance = 1, .orthographic = TRUE }, 1);
  orr_roaming_advance (&self->roaming, self->project, cameras, self->kept);
  return !was_loading && !orr_replica_is_loading (self->replica) &&
         count == orr_document_count_nodes (self->document);
}

static void
go (Client *self, double x, double y)
{
  self->place = (OrrVec){ x, y };
  ORR_TEST_AWAIT (roam (self));
}

static gboolean
is_in_step (Client *roamer, Client *other)
{
  return roam (roamer) && !orr_replica_has_unsent (roamer->replica) &&
         !orr_replica_has_unsent (other->replica) && !orr_replica_is_loading (other->replica) &&
         orr_replica_get_revision (roamer->replica) == orr_replica_get_revision (other->replica);
}

static char *
describe (const OrrNode *node)
{
  g_autoptr (OrrFacts) facts = orr_facts_new ();
  GString *text = g_string_new (NULL);

  if (node)
    orr_rendition_describe (node, facts);
  for (guint i = 0; i < facts->items->len; i++)
    g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s=%s\n", orr_facts_get (facts, i)->object,
                            orr_facts_get (facts, i)->name, orr_facts_get (facts, i)->value);
  return g_string_free (text, FALSE);
}

/* From @place to the box around the positions of @top and of what it holds. */
static double
get_distance (const OrrNode *top, OrrVec place)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    if (orr_node_is_model (node))
      orr_box_add_point (&box, orr_placement_get_world (node).position);
  return MAX (MAX (box.min.x - place.x, place.x - box.max.x), MAX (box.min.y - place.y, place.y - box.max.y));
}

static gboolean
holds_any (const OrrNode *top, GHashTable *ids)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    if (g_hash_table_contains (ids, &node->id))
      return TRUE;
  return FALSE;
}

/* It has all that is near and nothing that is far, just as @whole has it. @size bounds that of any model. */
static void
check (const Client *roamer, const Client *whole, double size)
{
  const OrrNode *root = orr_document_get_root (whole->document);
  guint n_shared = 0;

  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *top = orr_node_get_child (root, i), *copy = get (roamer, top->id);
      double distance = orr_node_is_model (top) ? get_distance (top, roamer->place) : 0;
      g_autofree char *expected = copy || distance <= REACH ? describe (top) : NULL;
      g_autofree char *found = expected ? describe (copy) : NULL;

      g_assert_cmpstr (found, ==, expected);
      if (distance > 1.625 * REACH + 6 + size && !holds_any (top, roamer->edited))
        g_assert_null (copy);
      n_shared += copy != NULL;
    }
  g_assert_cmpuint (orr_node_count_children (orr_document_get_root (roamer->document)), ==, n_shared);
}

#define EDIT(client, call, ...)                                                                              \
  (orr_document_begin ((client)->document, "Edit", ORR_ORIGIN_USER),                                         \
   orr_document_##call ((client)->document, __VA_ARGS__), orr_document_commit ((client)->document))

/* Most are in the corner where the client roams, so that much happens at the edge of what it has. */
static const OrrNode *
pick (const Client *self, GRand *random)
{
  return get (self,
              FIRST + (OrrId) (g_rand_int_range (random, 0, 12) * SIDE + g_rand_int_range (random, 0, 30)));
}

static void
edit_at_random (Client *self, GRand *random)
{
  const OrrNode *node = pick (self, random), *other = pick (self, random);
  const OrrNode *root = orr_document_get_root (self->document);
  double x = g_rand_int_range (random, 0, 300), y = g_rand_int_range (random, 0, 120);
  guint choice = (guint) g_rand_int_range (random, 0, 8);

  if (choice == 0)
    orr_document_undo (self->document);
  if (choice == 0 || !node || !other)
    return;
  orr_document_begin (self->document, "Edit", ORR_ORIGIN_USER);
  if (choice == 1)
    orr_document_set (self->document, node, "position", (OrrDatum){ .vector = { x, y } });
  else if (choice == 2 && !orr_node_is_within (other, node))
    {
      OrrPose pose = orr_placement_get_world (node);

      orr_document_move (self->document, node, other, NULL);
      orr_placement_set_world (self->document, node, pose);
    }
  else if (choice == 3)
    {
      const OrrNode *last = orr_node_get_child (node, orr_node_count_children (node) - 1);

      orr_document_move (self->document, orr_node_is_model (last) ? last : node, root, NULL);
    }
  else if (choice == 4)
    orr_document_remove (self->document, node);
  else if (choice == 5)
    add_house (self->document, orr_document_make_id (self->document), root, x, y);
  else if (choice == 6)
    add_house (self->document, orr_document_make_id (self->document), node, 1, 1);
  else
    orr_document_set (self->document, node, "color", (OrrDatum){ .integer = g_rand_int (random) | 0xff });
  orr_document_commit (self->document);
}

static void
note_edits (const GArray *changes, const char *label, OrrOrigin origin, gpointer ids)
{
  for (guint i = 0; origin != ORR_ORIGIN_IMPORT && i < changes->len; i++)
    {
      const OrrChange *change = &g_array_index (changes, OrrChange, i);

      orr_id_set_add (ids, change->id);
      orr_id_set_add (ids, change->old_place.parent);
      orr_id_set_add (ids, change->new_place.parent);
    }
}

static void
test_roaming (const OrrAddress *address)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) g_test_rand_int ());
  g_autoptr (Client) editor = (create (address, SIDE), join (address, FALSE));
  g_autoptr (Client) roamer = join (address, TRUE);

  g_assert_cmpuint (orr_replica_get_coverage (roamer->replica).n_loaded, ==, 0);
  g_assert_cmpuint (orr_replica_get_coverage (roamer->replica).n_total, ==, (guint64) SIDE * SIDE);
  orr_document_listen_to_steps (roamer->document, note_edits, roamer->edited);
  for (guint round = 0; round < 12; round++)
    {
      for (guint step = 0; step < 60; step++)
        {
          if (step % 6 == 0)
            roamer->place =
                (OrrVec){ g_rand_double_range (random, 0, 300), g_rand_double_range (random, 0, 120) };
          roam (roamer);
          edit_at_random (editor, random);
          edit_at_random (step % 2 == 0 ? roamer : editor, random);
          g_usleep ((gulong) g_rand_int_range (random, 0, 1500));
          g_main_context_iteration (NULL, FALSE);
        }
      ORR_TEST_AWAIT (is_in_step (roamer, editor));
      check (roamer, editor, 1);
    }
  orr_replica_set_reach (roamer->replica, INFINITY);
  ORR_TEST_AWAIT (orr_replica_is_whole (roamer->replica) && !orr_replica_is_loading (roamer->replica));

  g_autoptr (Client) late = join (address, FALSE);
  g_autofree char *expected = describe (orr_document_get_root (late->document));
  g_autofree char *found = describe (orr_document_get_root (roamer->document));

  g_assert_true (g_str_equal (found, expected));
}

static void
take_lease (const OrrAddress *address, OrrId object)
{
  g_autoptr (OrrStore) store = orr_store_open (address, NULL, NULL);
  g_autoptr (GArray) ids = orr_array_new (sizeof (OrrId), NULL);

  g_array_append_val (ids, object);
  g_assert_true (orr_store_beat (store, &(OrrClient){ 7, (char *) "Alpha" }, G_TIME_SPAN_HOUR, NULL));
  g_assert_true (orr_store_lease (store, 7, 7, ids, NULL));
}

static void
test_kept (const OrrAddress *address)
{
  g_autoptr (Client) self = (create (address, 20), take_lease (address, FIRST + 3), join (address, TRUE));
  const OrrNode *root = orr_document_get_root (self->document);
  OrrNode *camera = orr_node_new (&orr_camera_type, 5);
  g_autofree char *count = NULL;

  /* A small world starts whole. */
  g_assert_cmpuint (orr_replica_get_coverage (self->replica).n_loaded, ==, 400);
  orr_replica_set_resync (self->replica, ORR_RESYNC_ON_REQUEST);
  EDIT (self, set, get (self, FIRST), "position", (OrrDatum){ .vector = { -5 } });
  g_array_append_val (self->kept, orr_node_get_child (get (self, FIRST + 1), 0)->id);
  orr_node_init (camera, "follow", (OrrDatum){ .id = FIRST + 2 });
  EDIT (self, insert, camera, root, NULL);
  self->place = (OrrVec){ 5000, 0 };
  orr_replica_set_resync (self->replica, ORR_RESYNC_AT_ONCE);
  ORR_TEST_AWAIT (roam (self) && !orr_replica_has_unsent (self->replica));
  for (OrrId id = FIRST; id < FIRST + 400; id++)
    g_assert_cmpint (get (self, id) != NULL, ==, id <= FIRST + 3);
  g_assert_null (orr_replica_get_fact (self->replica, FIRST + 2, ORR_FACT_EXTENT));
  g_assert_cmpstr (orr_replica_get_fact (self->replica, FIRST, ORR_FACT_EXTENT), ==, "[-6, -1, -4, 1]");
  g_assert_null (orr_fact_map_list (orr_replica_get_facts (self->replica), FIRST + 9));

  g_array_set_size (self->kept, 0);
  go (self, 5000, 0);
  g_assert_null (get (self, FIRST + 1));
  orr_document_undo (self->document);
  orr_document_undo (self->document);
  g_assert_cmpfloat (orr_node_get (get (self, FIRST), "position")->vector[0], ==, 0);
  ORR_TEST_AWAIT (!orr_replica_has_unsent (self->replica));
  count = orr_test_sql (address, "SELECT count (*) FROM object WHERE class = 'model'");
  g_assert_cmpstr (count, ==, "400");
}

static void
count_removal (const OrrChange *change, gpointer count)
{
  *(guint *) count += change->kind == ORR_CHANGE_REMOVE;
}

static void
test_hysteresis (const OrrAddress *address)
{
  g_autoptr (Client) self = (create (address, 20), join (address, TRUE));
  guint n_removed = 0;

  go (self, 100, 100);
  go (self, 115, 100);
  orr_document_listen (self->document, count_removal, &n_removed);
  go (self, 100, 100);
  n_removed = 0;
  go (self, 115, 100);
  go (self, 100, 100);
  g_assert_cmpuint (n_removed, ==, 0);
  go (self, 190, 100);
  g_assert_cmpuint (n_removed, >, 0);
  orr_document_unlisten (self->document, &n_removed);
}

static void
test_plain_sql (const OrrAddress *address)
{
  g_autoptr (Client) self = (create (address, 20), join (address, TRUE));

  go (self, 0, 0);
  g_assert_null (get (self, FIRST + 399));
  g_free (orr_test_sql (address,
                        "UPDATE property SET value = '3 3 0' WHERE object = 1399 AND name = 'position'"));
  ORR_TEST_AWAIT (g_strcmp0 (orr_replica_get_fact (self->replica, 1399, ORR_FACT_EXTENT), "[2, 2, 4, 4]") ==
                  0);
  g_assert_nonnull (get (self, FIRST + 399));
}

static void
test_growing (const OrrAddress *address)
{
  g_autoptr (Client) editor = (create (address, 0), join (address, FALSE));
  g_autoptr (Client) roamer = join (address, TRUE);

  g_assert_false (orr_replica_can_roam (roamer->replica));
  add_town (editor->document, 20);
  ORR_TEST_AWAIT (is_in_step (roamer, editor));
  check (roamer, editor, 1);
  g_assert_cmpuint (orr_replica_get_coverage (roamer->replica).n_total, ==, 400);
}

static void
test_copy (const OrrAddress *address)
{
  g_autoptr (Client) self = (create (address, 20), join (address, TRUE));
  g_autoptr (Client) whole = join (address, FALSE);
  g_autoptr (OrrProject) copy = NULL;
  g_autofree char *expected = NULL, *found = NULL;

  go (self, 0, 0);
  for (guint i = 0; i < 2; i++)
    {
      Client *client = i == 0 ? self : whole;

      orr_replica_set_resync (client->replica, ORR_RESYNC_ON_REQUEST);
      EDIT (client, remove, get (client, FIRST));
      EDIT (client, set, get (client, FIRST + 1), "name", (OrrDatum){ .text = "unsent" });
    }
  copy = orr_project_copy (self->project);
  g_assert_null (orr_document_lookup (orr_project_get_document (copy), FIRST + 399));
  g_assert_true (orr_project_make_whole (copy, NULL, NULL));
  expected = describe (orr_document_get_root (whole->document));
  found = describe (orr_document_get_root (orr_project_get_document (copy)));
  g_assert_true (g_str_equal (found, expected));
}

static gboolean
stands_at (Client *self, OrrId id, double x)
{
  orr_history_advance (orr_project_get_history (self->project));
  roam (self);
  return get (self, id) && orr_node_get (get (self, id), "position")->vector[0] == x;
}

static void
test_past (const OrrAddress *address)
{
  g_autoptr (Client) editor = (create (address, 20), join (address, FALSE));
  g_autoptr (Client) self = join (address, TRUE);
  const OrrTrace *trace;

  go (self, 0, 0);
  ORR_TEST_AWAIT (stands_at (self, FIRST, 0) &&
                  !orr_history_is_busy (orr_project_get_history (self->project)));
  g_usleep (5000);
  EDIT (editor, set, get (editor, FIRST + 399), "position", (OrrDatum){ .vector = { 195, 190 } });
  EDIT (editor, set, get (editor, FIRST + 19), "position", (OrrDatum){ .vector = { 195, 0 } });
  ORR_TEST_AWAIT (is_in_step (self, editor));

  /* One is loaded before going back, and one after. */
  self->place = (OrrVec){ 190, 0 };
  ORR_TEST_AWAIT (stands_at (self, FIRST + 19, 195) && orr_project_get_trace (self->project)->end > 0);
  trace = orr_project_get_trace (self->project);
  orr_project_set_playhead (self->project, orr_trace_locate_time (trace, trace->start));
  ORR_TEST_AWAIT (stands_at (self, FIRST + 19, 190));
  self->place = (OrrVec){ 190, 190 };
  ORR_TEST_AWAIT (stands_at (self, FIRST + 399, 190));
  orr_history_go_live (orr_project_get_history (self->project));
  ORR_TEST_AWAIT (stands_at (self, FIRST + 399, 195));
}

static void
test_cities (const OrrAddress *address)
{
  g_autofree char *path = orr_test_shared_path (address->is_server ? "citygml/nrw-327-5733-lod2-v1.gml"
                                                                   : "citygml/niiza-53395404-lod1-v2.gml");
  g_autoptr (OrrProject) city = path ? orr_project_new (path, NULL) : NULL;

  if (!path)
    return;
  g_assert_true (orr_project_share (city, address, NULL, NULL, NULL));

  g_autoptr (Client) whole = join (address, FALSE);
  g_autoptr (Client) roamer = join (address, TRUE);
  GHashTable *meshes = orr_project_get_assets (roamer->project)->tables.meshes;
  guint n_meshes = (orr_project_get_stage (roamer->project), g_hash_table_size (meshes));

  g_assert_cmpuint (orr_replica_get_coverage (roamer->replica).n_total, ==, address->is_server ? 222 : 657);
  for (int i = -2; i <= 2; i++)
    {
      go (roamer, 110.0 * i, 70.0 * i);
      check (roamer, whole, 100);
      orr_project_get_frame (roamer->project);
      g_assert_cmpuint (g_hash_table_size (meshes), <, n_meshes / 2);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/area/roaming", test_roaming);
  orr_test_add_world ("/area/kept", test_kept);
  orr_test_add_world ("/area/hysteresis", test_hysteresis);
  orr_test_add_world ("/area/plain-sql", test_plain_sql);
  orr_test_add_world ("/area/growing", test_growing);
  orr_test_add_world ("/area/copy", test_copy);
  orr_test_add_world ("/area/past", test_past);
  orr_test_add_world ("/area/cities", test_cities);
  return g_test_run ();
}
