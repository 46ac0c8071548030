/* The past is held to what a client saw when it was the present. */

#include "base/orr-array.h"
#include "model/orr-xml.h"
#include "orr-test-world.h"
#include "orr-test.h"
#include "project/orr-history.h"
#include "project/orr-inspect.h"
#include "project/orr-player.h"
#include "project/orr-project-world.h"
#include "scene/orr-stance.h"
#include "world/orr-store-private.h"

#define CAR 2
#define DRIVER 77
#define N_STEPS 48

/* With this many events to a step, history is several eras long. */
#define PADDING 2400

typedef struct
{
  OrrTime time;
  char *document, *frame;
  OrrTime start; /* of the car's latest segment */
  double x, speed;
} Sight;

typedef struct
{
  const OrrAddress *address;
  OrrStore *store; /* the driver's */
  gint64 serial;
  OrrProject *author, *watcher;
  GRand *random;
  GArray *sights;
} Scene;

static OrrProject *
join (const OrrAddress *address, const char *name)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_open_world (&(OrrReplicaOptions){ address, name }, NULL, &error);

  g_assert_no_error (error);
  orr_replica_start (orr_project_get_replica (project), NULL);
  return project;
}

static const OrrNode *
add_model (OrrDocument *document, OrrId id, const OrrNode *parent, const char *name)
{
  OrrNode *node = orr_node_new (&orr_model_type, id);

  orr_node_init (node, "name", (OrrDatum){ .text = (char *) name });
  return orr_document_insert (document, node, parent, NULL);
}

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  OrrDocument *document = orr_project_get_document (project);

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  add_model (document, CAR, orr_document_get_root (document), "car");
  orr_document_commit (document);
  g_assert_true (orr_project_share (project, address, NULL, NULL, NULL));
}

static const OrrNode *
pick_crate (Scene *self, guint step)
{
  return orr_document_lookup (orr_project_get_document (self->author),
                              100 + (OrrId) g_rand_int_range (self->random, 0, (int) step + 1));
}

static void
edit (Scene *self, guint step)
{
  OrrDocument *document = orr_project_get_document (self->author);
  const OrrNode *one = pick_crate (self, step), *other = pick_crate (self, step);
  const OrrNode *parent = other ? other : orr_document_lookup (document, step % 2 ? CAR : 1);
  g_autofree char *name = g_strdup_printf ("crate %u", step);

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  add_model (document, 100 + step, parent, name);
  if (one && step % 4 == 0)
    orr_document_remove (document, one);
  else if (one && step % 4 == 1 && !orr_node_is_within (parent, one))
    orr_document_move (document, one, parent, NULL);
  else if (one && step % 4 == 2)
    orr_document_set (document, one, "name", (OrrDatum){ .text = g_strdelimit (name, "c", 'g') });
  else if (one)
    orr_document_set (document, one, "position", (OrrDatum){ .vector = { step % 3, 0, 0 } });
  orr_document_commit (document);
  ORR_TEST_AWAIT (!orr_replica_has_unsent (orr_project_get_replica (self->author)));
}

/* Lets a minute pass, and sets the car off from there. Returns the revision that ends it. */
static gint64
drive (Scene *self, Sight *sight, guint padding)
{
  g_autoptr (GArray) car = g_array_append_vals (orr_array_new (sizeof (OrrId), NULL), &(OrrId){ CAR }, 1);
  g_autoptr (OrrFacts) facts = orr_facts_new ();
  g_autoptr (OrrSnapshot) world = NULL;
  g_autofree char *segment = NULL;
  OrrClient driver = { DRIVER, (char *) "driver" };

  g_assert_true (orr_store_ask (self->store, "UPDATE world SET clock = clock + 60000000000", ORR_SQL_NOTHING,
                                NULL, NULL, NULL));
  world = orr_store_read (self->store, 0, ORR_SCOPE_NOTHING, NULL);
  sight->start = world->time / ORR_SECOND * ORR_SECOND;
  sight->x = g_rand_int_range (self->random, -50, 50);
  sight->speed = g_rand_int_range (self->random, 1, 9);
  segment =
      g_strdup_printf ("%d for 4 %g %g | 0 | 0", (int) (sight->start / ORR_SECOND), sight->x, sight->speed);
  orr_facts_add (facts, CAR, "run:value:position", segment);
  for (guint i = 0; i < padding; i++)
    {
      g_autofree char *name = g_strdup_printf ("event:%u", i);

      orr_facts_add (facts, CAR, name, "");
    }
  g_assert_true (orr_store_beat (self->store, &driver, 60 * G_TIME_SPAN_SECOND, NULL));
  g_assert_true (orr_store_lease (self->store, DRIVER, DRIVER, car, NULL));
  g_assert_true (
      orr_store_submit (self->store, DRIVER, &(OrrSubmission){ ++self->serial, 0, NULL, facts }, NULL));
  g_assert_true (orr_store_lease (self->store, DRIVER, 0, car, NULL));
  orr_snapshot_free (world);
  world = orr_store_read (self->store, 0, ORR_SCOPE_NOTHING, NULL);
  return world->revision;
}

static char *
describe_document (OrrProject *project)
{
  return g_string_free (orr_xml_write (orr_project_get_document (project), "/"), FALSE);
}

static char *
describe_frame (OrrProject *project)
{
  return g_string_free (orr_inspect_write_json (orr_project_get_frame (project)), FALSE);
}

static gboolean
has_settled (OrrProject *project)
{
  orr_history_advance (orr_project_get_history (project));
  return !orr_history_is_busy (orr_project_get_history (project));
}

static gboolean
has_caught_up (OrrProject *project, gint64 revision)
{
  const OrrReplica *replica = orr_project_get_replica (project);
  const OrrPresence *presence = orr_replica_get_presence (replica);

  return orr_replica_get_revision (replica) == revision && presence && !presence->is_running &&
         !g_main_context_pending (NULL) && has_settled (project);
}

static void
sight_clear (gpointer data)
{
  g_free (((Sight *) data)->document);
  g_free (((Sight *) data)->frame);
}

static Scene
make_history (const OrrAddress *address, guint n_steps, guint padding)
{
  Scene self = { address, .random = g_rand_new_with_seed (8),
                 .sights = orr_array_new (sizeof (Sight), sight_clear) };

  create (address);
  self.store = orr_store_open (address, NULL, NULL);
  self.author = join (address, "alpha");
  self.watcher = join (address, "beta");
  for (guint step = 0; step < n_steps; step++)
    {
      Sight sight;
      gint64 revision;

      /* The edit comes well after the last sight, whatever the watcher made of the clock. */
      g_assert_true (orr_store_ask (self.store, "UPDATE world SET clock = clock + 60000000000",
                                    ORR_SQL_NOTHING, NULL, NULL, NULL));
      edit (&self, step);
      revision = drive (&self, &sight, padding);
      ORR_TEST_AWAIT (has_caught_up (self.watcher, revision));
      sight.time = orr_project_get_playhead (self.watcher).time;
      sight.document = describe_document (self.watcher);
      sight.frame = describe_frame (self.watcher);
      g_array_append_val (self.sights, sight);
    }
  return self;
}

static void
scene_clear (Scene *self)
{
  g_clear_pointer (&self->author, orr_project_free);
  g_clear_pointer (&self->watcher, orr_project_free);
  orr_store_free (self->store);
  g_rand_free (self->random);
  g_array_unref (self->sights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static void
seek (OrrProject *project, OrrTime time)
{
  OrrHistory *history = orr_project_get_history (project);

  orr_player_seek (project, time);
  orr_history_hold (history);
  ORR_TEST_AWAIT ((orr_history_advance (history), !orr_history_is_fetching (history)));
}

static double
get_x (OrrProject *project)
{
  const OrrFrame *frame = orr_project_get_frame (project);

  return orr_frame_get_pose (
             frame, orr_stage_find_actor (frame->stage,
                                          orr_document_lookup (orr_project_get_document (project), CAR)))
      .position.x;
}

static const Sight *
get_sight (const Scene *scene, guint step)
{
  return &g_array_index (scene->sights, Sight, step);
}

static void
check_document (OrrProject *project, const Sight *sight)
{
  g_autofree char *document = describe_document (project);

  g_assert_cmpstr (document, ==, sight->document);
}

static void
check_sight (OrrProject *project, const Sight *sight)
{
  g_autofree char *frame = NULL;

  seek (project, sight->time);
  check_document (project, sight);
  g_assert_cmpstr (frame = describe_frame (project), ==, sight->frame);
}

static void
check_random_seeks (Scene *scene, OrrProject *project)
{
  for (guint i = 0; i < 60; i++)
    {
      const Sight *sight =
          get_sight (scene, (guint) g_rand_int_range (scene->random, 0, (int) scene->sights->len - 1));
      double seconds = g_rand_int_range (scene->random, 0, 24) / 4.0;

      check_sight (project, sight);
      seek (project, sight->start + (OrrTime) (seconds * ORR_SECOND));
      g_assert_cmpfloat_with_epsilon (get_x (project), sight->x + sight->speed * MIN (seconds, 4), 1e-9);
    }
  orr_history_go_live (orr_project_get_history (project));
  ORR_TEST_AWAIT (has_settled (project));
  check_document (project, get_sight (scene, scene->sights->len - 1));
}

static void
test_seeks (const OrrAddress *address)
{
  g_auto (Scene) scene = make_history (address, N_STEPS, PADDING);
  g_autoptr (OrrProject) reviewer = NULL;
  const OrrEra *era;

  check_random_seeks (&scene, scene.watcher);
  g_clear_pointer (&scene.author, orr_project_free);
  g_clear_pointer (&scene.watcher, orr_project_free);
  reviewer = join (address, "gamma");
  check_sight (reviewer, get_sight (&scene, N_STEPS / 2));
  era = orr_history_get_era (orr_project_get_history (reviewer));
  g_assert_cmpuint (era->times->len, <, N_STEPS * PADDING / 2);
  check_random_seeks (&scene, reviewer);
}

static void
on_lost (OrrId object, const char *sentence, gpointer data)
{
  g_string_append (data, sentence);
}

static void
test_private (const OrrAddress *address)
{
  static const OrrReplicaListener listener = { .lost = on_lost };
  g_auto (Scene) scene = make_history (address, 8, 0);
  OrrReplica *replica = orr_project_get_replica (scene.watcher);
  OrrDocument *document = orr_project_get_document (scene.watcher);
  g_autoptr (GString) told = g_string_new (NULL);
  gint64 revision = orr_replica_get_revision (replica);
  Sight present = { 0 };

  orr_replica_listen (replica, &listener, told);
  check_sight (scene.watcher, get_sight (&scene, 2));
  orr_document_begin (document, "Delete", ORR_ORIGIN_USER);
  orr_document_remove (document, orr_document_lookup (document, CAR));
  orr_document_commit (document);
  g_assert_nonnull (strstr (told->str, "The past cannot be changed"));

  /* The world goes on meanwhile. */
  for (guint step = 8; step < 20; step++)
    edit (&scene, step);
  ORR_TEST_AWAIT (has_caught_up (scene.watcher, revision + 12));
  check_document (scene.watcher, get_sight (&scene, 2));
  g_assert_null (orr_document_get_undo_label (document));
  g_assert_null (orr_document_get_redo_label (document));
  check_sight (scene.watcher, get_sight (&scene, 6));

  orr_player_seek (scene.watcher, ORR_TIME_END);
  ORR_TEST_AWAIT (has_settled (scene.watcher));
  g_assert_true (orr_history_is_live (orr_project_get_history (scene.watcher)));
  present.document = describe_document (scene.author);
  check_document (scene.watcher, &present);
  g_assert_false (orr_replica_has_unsent (replica));
  orr_replica_unlisten (replica, told);
  sight_clear (&present);
}

static void
test_shortened (const OrrAddress *address)
{
  g_auto (Scene) scene = make_history (address, 12, 0);
  g_autoptr (OrrProject) thinned = NULL, dropped = NULL;

  g_assert_true (orr_store_thin (scene.store, get_sight (&scene, 8)->time, 600 * ORR_SECOND, NULL, NULL));
  thinned = join (address, "gamma");
  for (guint step = 11; step-- > 0;)
    {
      seek (thinned, get_sight (&scene, step)->time);
      check_document (thinned, get_sight (&scene, step));
    }
  check_sight (thinned, get_sight (&scene, 8));

  g_assert_true (orr_store_thin (scene.store, get_sight (&scene, 5)->time, 0, NULL, NULL));
  dropped = join (address, "delta");
  seek (dropped, 0);
  check_document (dropped, get_sight (&scene, 5));
  g_assert_cmpint (orr_project_get_trace (dropped)->start, >, get_sight (&scene, 4)->time);
  check_sight (dropped, get_sight (&scene, 9));
}

static void
test_offline (const OrrAddress *address)
{
  g_auto (Scene) scene = make_history (address, 20, PADDING);
  g_autoptr (OrrProject) reviewer = join (address, "gamma");
  OrrHistory *history = orr_project_get_history (reviewer);

  check_sight (reviewer, get_sight (&scene, 18));
  g_free (orr_test_tell_server ("stop"));
  check_random_seeks (&scene, scene.watcher);
  check_sight (reviewer, get_sight (&scene, 17));

  orr_player_seek (reviewer, get_sight (&scene, 0)->time);
  ORR_TEST_AWAIT ((orr_history_advance (history), orr_history_get_error (history)));
  check_document (reviewer, get_sight (&scene, 17));
  g_free (orr_test_tell_server ("start"));
  ORR_TEST_AWAIT ((orr_history_advance (history), !orr_history_is_fetching (history)));
  check_document (reviewer, get_sight (&scene, 0));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/history/seeks", test_seeks);
  orr_test_add_world ("/history/private", test_private);
  orr_test_add_world ("/history/shortened", test_shortened);
  orr_test_add_server_world ("/history/offline", test_offline);
  return g_test_run ();
}
