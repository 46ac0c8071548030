#include "base/orr-error.h"
#include "bench.h"
#include "model/orr-assign.h"
#include "project/orr-project-run.h"
#include "render/orr-offscreen.h"

#include <sys/resource.h>

/* Whole frames of the running factory, from the seek to the finished picture, at growing sizes. */

#define WIDTH 1280
#define HEIGHT 720
#define MODELS_PER_LINE 100

/* By then parts have reached every station. */
#define START (30 * ORR_SECOND)
#define FRAME_TIME (ORR_SECOND / 30)
#define MAX_FRAMES 30
#define RUN_MS 400

static gboolean as_json;
static int chosen_lines;

typedef struct
{
  OrrOffscreen *offscreen;
  OrrOverlay *overlay;
  OrrCamera floor;
} Bench;

/* One way of playing a factory. */
typedef struct
{
  OrrProject *factory;
  OrrCamera camera;
  OrrCulling culling;
  gboolean is_backward;
  double runs[N_RUNS], median; /* of a frame */
} Trial;

enum
{
  VISIBLE_ONLY,
  FORWARD,
  BACKWARD,
  UNCULLED,
  SPHERES,
  BOXES,
  OCTREE,
  ALL_IN_VIEW,
  ALL_IN_VIEW_UNCULLED,
  N_TRIALS
};

static OrrProject *
run_factory (int lines, GError **error)
{
  g_autoptr (OrrProject) project = orr_project_open (FACTORY, error);
  g_autofree char *assignment = g_strdup_printf ("lines=%d", lines);

  if (!project || !orr_assign (orr_project_get_document (project), assignment, error) ||
      !orr_project_simulate (project, START + MAX_FRAMES * FRAME_TIME, NULL, NULL, error))
    return NULL;
  return g_steal_pointer (&project);
}

static const OrrFrame *
seek (OrrProject *factory, int frame)
{
  orr_project_set_playhead (
      factory, orr_trace_locate_time (orr_project_get_trace (factory), START + frame * FRAME_TIME));
  return orr_project_get_frame (factory);
}

static gboolean
draw (Bench *self, const Trial *trial, int frame, GError **error)
{
  OrrShot shot = {
    .camera = trial->camera, .width = WIDTH, .height = HEIGHT, .scale = 1, .culling = trial->culling
  };
  OrrDrawCounts counts;

  return orr_offscreen_draw (self->offscreen,
                             seek (trial->factory, trial->is_backward ? MAX_FRAMES - frame : frame),
                             self->overlay, &shot, &counts, error);
}

/* The first frame is not timed, since it follows a jump and another trial. */
static gboolean
play (Bench *self, Trial *trial, guint run, GError **error)
{
  double start;
  int n_frames = 0;

  if (!draw (self, trial, 0, error))
    return FALSE;
  start = bench_now ();
  while (n_frames == 0 || (n_frames < MAX_FRAMES && bench_now () - start < RUN_MS))
    if (!draw (self, trial, ++n_frames, error))
      return FALSE;
  trial->runs[run] = (bench_now () - start) / n_frames;
  return TRUE;
}

static gboolean
play_all (Bench *self, Trial *trials, GError **error)
{
  for (guint run = 0; run < N_RUNS; run++)
    for (guint i = 0; i < N_TRIALS; i++)
      if (!play (self, &trials[i], run, error))
        return FALSE;
  for (guint i = 0; i < N_TRIALS; i++)
    trials[i].median = bench_percentile (trials[i].runs, N_RUNS, 0.5);
  return TRUE;
}

/* Up to the last line that has a model whose middle is in the picture. */
static int
count_visible_lines (const Bench *self, const OrrStage *stage)
{
  OrrView view = orr_camera_get_view (&self->floor, WIDTH, HEIGHT);
  guint32 count = 1;

  for (guint32 i = 0; i < orr_stage_count_authored (stage); i++)
    {
      const OrrActor *actor = orr_stage_get_actor (stage, i);
      OrrVec middle =
          orr_view_project (&view, orr_pose_apply (actor->pose, orr_box_get_center (actor->body)));
      guint32 line = i;

      if (actor->hidden || middle.z <= 0 || middle.x < 0 || middle.x > WIDTH || middle.y < 0 ||
          middle.y > HEIGHT)
        continue;
      while (orr_stage_get_actor (stage, line)->parent != ORR_NONE)
        line = orr_stage_get_actor (stage, line)->parent;
      count = MAX (count, orr_roster_get (stage->roster, line)->index + 1);
    }
  return (int) count;
}

static void G_GNUC_PRINTF (5, 6)
    report (int lines, const char *what, double ours, double target, const char *format, ...)
{
  g_autofree char *name = g_strdup_printf ("%d models, %s", lines * MODELS_PER_LINE, what);
  g_autofree char *note = NULL;
  va_list args;

  va_start (args, format);
  note = g_strdup_vprintf (format, args);
  va_end (args);
  bench_report (name, ours, target, "ms", note);
}

static void
report_all (const Trial *trials, int lines, int n_visible)
{
  double least = trials[VISIBLE_ONLY].median, ours = trials[FORWARD].median;
  double gain = lines >= 10000 ? 10 : lines >= 1000 ? 2 : 1;

  report (lines, "playing", ours, 1.3 * least, "%.2f times the %d visible lines alone", ours / least,
          n_visible);
  report (lines, "playing backward", trials[BACKWARD].median, 1.3 * least, "%.2f times",
          trials[BACKWARD].median / least);
  report (lines, "against no culling", ours, trials[UNCULLED].median / gain,
          "%.1f times as fast; forced: spheres %.1f ms, boxes %.1f, octree %.1f",
          trials[UNCULLED].median / ours, trials[SPHERES].median, trials[BOXES].median,
          trials[OCTREE].median);
  report (lines, "all in view", trials[ALL_IN_VIEW].median, 1.05 * trials[ALL_IN_VIEW_UNCULLED].median,
          "%.2f times no culling", trials[ALL_IN_VIEW].median / trials[ALL_IN_VIEW_UNCULLED].median);
}

static gboolean
compare (Bench *self, OrrProject *factory, int lines, GError **error)
{
  int n_visible = count_visible_lines (self, orr_project_get_stage (factory));
  g_autoptr (OrrProject) visible = run_factory (n_visible, error);
  Trial trials[N_TRIALS] = {
    [VISIBLE_ONLY] = { visible, self->floor },
    [FORWARD] = { factory, self->floor },
    [BACKWARD] = { factory, self->floor, .is_backward = TRUE },
    [UNCULLED] = { factory, self->floor, ORR_CULL_NONE },
    [SPHERES] = { factory, self->floor, ORR_CULL_SPHERES },
    [BOXES] = { factory, self->floor, ORR_CULL_BOXES },
    [OCTREE] = { factory, self->floor, ORR_CULL_OCTREE },
    [ALL_IN_VIEW] = { factory, ORR_CAMERA_DEFAULT },
  };

  orr_overlay_fit_camera (self->overlay, orr_project_get_stage (factory), ORR_NONE,
                          &trials[ALL_IN_VIEW].camera, WIDTH, HEIGHT);
  trials[ALL_IN_VIEW_UNCULLED] = (Trial){ factory, trials[ALL_IN_VIEW].camera, ORR_CULL_NONE };
  if (!visible || !play_all (self, trials, error))
    return FALSE;
  report_all (trials, lines, n_visible);
  return TRUE;
}

/* The run must keep up with the playhead, and the first picture come soon after it. */
static void
report_start (int lines, double run_ms, double picture_ms)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  report (lines, "simulating", run_ms, (double) START / ORR_MILLISECOND, "once; the target is real time");
  report (lines, "first picture", picture_ms, 5000, "once; %ld MB at most so far", usage.ru_maxrss / 1024);
}

static gboolean
bench_size (Bench *self, int lines, GError **error)
{
  double start = bench_now ();
  g_autoptr (OrrProject) factory = run_factory (lines, error);
  double simulated = bench_now ();
  const OrrNode *camera =
      factory ? orr_address_find (orr_project_get_document (factory), "floor", error) : NULL;

  if (!camera)
    return FALSE;
  self->floor = orr_camera_from_node (camera);
  if (!draw (self, &(Trial){ factory, self->floor }, 0, error))
    return FALSE;
  report_start (lines, simulated - start, bench_now () - simulated);
  return compare (self, factory, lines, error);
}

static gboolean
bench (GError **error)
{
  g_autoptr (OrrOffscreen) offscreen = orr_offscreen_new (error);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  Bench self = { offscreen, overlay };
  gboolean ok = offscreen != NULL;

  if (ok)
    bench_start (as_json);
  if (ok && chosen_lines > 0)
    return bench_size (&self, chosen_lines, error);
  for (int lines = 100; ok && lines <= 10000; lines *= 10)
    ok = bench_size (&self, lines, error);
  return ok;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "lines", 0, 0, G_OPTION_ARG_INT, &chosen_lines, "Measure only a factory of this many lines", "N" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error) && bench (&error))
    return 0;
  g_printerr ("bench-cull: %s\n", error->message);
  return 1;
}
