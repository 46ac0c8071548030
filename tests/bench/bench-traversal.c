/* Culling alone, against OpenSceneGraph's on the same hierarchy: that of the factory, from its floor camera.
 * Each side ends with a list of all that it found. */

#include "bench.h"
#include "geometry/orr-bounds.h"
#include "model/orr-assign.h"
#include "orr-test-scene.h"
#include "osg-peer.h"

#include <time.h>

#define WIDTH 1280.0
#define HEIGHT 720.0
#define LEAST_GAIN 10
#define LEAST_MICROSECONDS 20000

typedef struct
{
  GArray *nodes; /* OsgNode */
  OrrFrustum frustum;
  OsgView view;
  OrrBounds *bounds;
  OrrCatch found;
  guint32 *list;
  OsgPeer *peer;
} Trial;

static void
add_actors (Trial *self, const OrrStage *stage)
{
  g_autofree guint32 *places = g_new (guint32, stage->actors->len);

  for (guint32 i = ORR_NONE; (i = orr_stage_walk (stage, i, ORR_NONE)) != ORR_NONE;)
    {
      const OrrActor *actor = orr_stage_get_actor (stage, i);
      guint32 parent = actor->parent == ORR_NONE ? ORR_NONE : places[actor->parent];
      OrrBox box = ORR_BOX_EMPTY;

      if (!actor->hidden && !orr_box_is_empty (actor->body))
        orr_box_add_box (&box, actor->pose, actor->body);
      places[i] = self->nodes->len;
      orr_bounds_add (self->bounds, places[i], parent);
      orr_bounds_set (self->bounds, places[i], box);
      g_array_append_vals (
          self->nodes,
          &(OsgNode){ parent, { box.min.x, box.min.y, box.min.z }, { box.max.x, box.max.y, box.max.z } }, 1);
    }
}

static void
aim (Trial *self, OrrCamera camera)
{
  OrrView view = orr_camera_get_view (&camera, WIDTH, HEIGHT);

  self->view = (OsgView){ { view.eye.x, view.eye.y, view.eye.z },
                          { view.forward.x, view.forward.y, view.forward.z },
                          { view.up.x, view.up.y, view.up.z },
                          orr_camera_get_field (&camera) / ORR_DEGREE,
                          WIDTH / HEIGHT };
  self->frustum = (OrrFrustum){ .origin = view.eye, .n_planes = 4 };
  for (guint i = 0; i < 4; i++)
    self->frustum.inward[i] =
        orr_vec_normalize (orr_vec_madd (orr_vec_scale (i < 2 ? view.right : view.up, i % 2 ? 1 : -1),
                                         view.forward, (i < 2 ? WIDTH : HEIGHT) / 2 / view.focal));
}

static void
set_up (Trial *self, guint n_lines)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("factory");
  g_autofree char *setting = g_strdup_printf ("lines=%u", n_lines);
  g_autoptr (GError) error = NULL;
  const OrrNode *camera;

  orr_assign (orr_project_get_document (project), setting, &error);
  g_assert_no_error (error);
  camera = orr_test_find (orr_project_get_document (project), "floor");
  *self = (Trial){ .nodes = g_array_new (FALSE, FALSE, sizeof (OsgNode)), .bounds = orr_bounds_new () };
  aim (self, orr_camera_from_node (camera));
  add_actors (self, orr_project_get_stage (project));
  self->list = g_new (guint32, self->nodes->len);
  self->peer = osg_peer_new ((const OsgNode *) self->nodes->data, self->nodes->len);
}

static void
tear_down (Trial *self)
{
  osg_peer_free (self->peer);
  g_free (self->list);
  orr_catch_clear (&self->found);
  orr_bounds_free (self->bounds);
  g_array_unref (self->nodes);
}

static void
cull (Trial *self, OrrCulling method)
{
  guint32 *end = self->list;

  orr_bounds_cull (self->bounds, &self->frustum, method, &self->found);
  for (const OrrHaul *haul = self->found.hauls; haul < self->found.hauls + self->found.n_hauls; haul++)
    for (guint32 i = 0, count = haul->count; i < count; i++)
      *end++ = haul->items[i];
}

static double
read_processor_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
}

/* In microseconds. ORR_CULL_NONE stands for the peer. */
static double
measure (Trial *self, OrrCulling method)
{
  for (guint count = 1;; count *= 4)
    {
      double start = read_processor_clock (), spent;

      for (guint i = 0; i < count; i++)
        if (method == ORR_CULL_NONE)
          osg_peer_cull (self->peer, &self->view);
        else
          cull (self, method);
      spent = read_processor_clock () - start;
      if (spent >= LEAST_MICROSECONDS && count > 1)
        return spent / count;
    }
}

static guint
count_geometries (Trial *self)
{
  guint count = 0;

  cull (self, ORR_CULL_AUTOMATIC);
  for (guint i = 0; i < self->found.n_items; i++)
    count += isfinite (g_array_index (self->nodes, OsgNode, self->list[i]).min[0]) != 0;
  return count;
}

/* FALSE if the two do not see the same, but for the few that rounding decides. */
static gboolean
compare (guint n_lines)
{
  double times[ORR_CULL_OCTREE + 1][N_RUNS], medians[ORR_CULL_OCTREE + 1];
  g_autofree char *name = NULL, *note = NULL;
  guint ours, theirs;
  Trial trial;

  set_up (&trial, n_lines);
  for (guint run = 0; run < N_RUNS; run++)
    for (OrrCulling method = 0; method <= ORR_CULL_OCTREE; method++)
      times[method][run] = measure (&trial, method);
  for (OrrCulling method = 0; method <= ORR_CULL_OCTREE; method++)
    medians[method] = bench_percentile (times[method], N_RUNS, 0.5);
  ours = count_geometries (&trial);
  theirs = osg_peer_cull (trial.peer, &trial.view);
  name = g_strdup_printf ("culling alone, %u models", trial.nodes->len);
  note =
      g_strdup_printf ("%.0f times OpenSceneGraph (%.1f us); %u in view, to its %u; "
                       "spheres %.1f, boxes %.1f, octree %.1f us",
                       medians[ORR_CULL_NONE] / medians[ORR_CULL_AUTOMATIC], medians[ORR_CULL_NONE], ours,
                       theirs, medians[ORR_CULL_SPHERES], medians[ORR_CULL_BOXES], medians[ORR_CULL_OCTREE]);
  bench_report (name, medians[ORR_CULL_AUTOMATIC], medians[ORR_CULL_NONE] / LEAST_GAIN, "us", note);
  tear_down (&trial);
  return ours >= theirs && ours - theirs <= theirs / 200;
}

int
main (int argc, char **argv)
{
  gboolean as_json = FALSE;
  int only = 0;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "lines", 0, 0, G_OPTION_ARG_INT, &only, "Measure a factory of this size alone", "N" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  gboolean agree = TRUE;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      g_printerr ("bench-traversal: %s\n", error->message);
      return 2;
    }
  bench_start (as_json);
  if (only > 0)
    agree = compare (only);
  for (guint n_lines = 100; only <= 0 && n_lines <= 10000; n_lines *= 10)
    agree &= compare (n_lines);
  if (!agree)
    g_printerr ("bench-traversal: the two do not see the same models\n");
  return !agree;
}
