#include "log-probe.h"

#include "bench.h"
#include "project/orr-player.h"
#include "project/orr-project.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-sight.h"
#include "trace/orr-event-filter.h"
#include "trace/orr-event-text.h"

#include <stdio.h>

#define N_SEEKS 300
#define N_SCREENS 100
#define SCREEN_ROWS 50

/* A frame is lazy, so a seek is not done until what is in view has been worked out. */
typedef struct
{
  OrrSight *sight;
  OrrView view; /* of everything */
} Onlooker;

static void
look (const Onlooker *self, OrrProject *project)
{
  const OrrFrame *frame = orr_project_get_frame (project);

  orr_sight_look (self->sight, frame, &self->view, ORR_CULL_AUTOMATIC);
  for (guint i = 0; i < self->sight->spaces->len; i++)
    orr_frame_get_picture (frame, g_array_index (self->sight->spaces, guint32, i));
}

static OrrView
view_all (OrrProject *project)
{
  g_autoptr (GArray) corners = orr_stage_list_corners (orr_project_get_stage (project), ORR_NONE);
  OrrCamera camera = ORR_CAMERA_DEFAULT;

  orr_camera_fit (&camera, corners, 1280, 720, (OrrMargins){ 0 });
  return orr_camera_get_view (&camera, 1280, 720);
}

static void
measure_seeks (OrrProject *project, const Onlooker *onlooker, GRand *random, double *figures)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  double times[N_SEEKS];

  look (onlooker, project);
  figures[PROBE_SEEK_MEAN] = 0;
  for (guint i = 0; i < N_SEEKS; i++)
    {
      OrrTime time = (OrrTime) g_rand_double_range (random, (double) trace->start, (double) trace->end);
      double start = bench_now ();

      orr_project_set_playhead (project, orr_trace_locate_time (trace, time));
      look (onlooker, project);
      times[i] = bench_now () - start;
      figures[PROBE_SEEK_MEAN] += times[i] / N_SEEKS;
    }
  figures[PROBE_SEEK_P99] = bench_percentile (times, N_SEEKS, 0.99);
}

/* Back and forth about the middle row. */
static double
measure_steps (OrrProject *project, const Onlooker *onlooker)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayer player = { 0 };
  double times[N_SEEKS];

  orr_project_set_playhead (project, orr_trace_locate_row (trace, trace->n_rows / 2));
  look (onlooker, project);
  for (guint i = 0; i < N_SEEKS; i++)
    {
      double start = bench_now ();

      orr_player_step (&player, project, ORR_STEP_EVENT, i % 3 ? 1 : -1);
      look (onlooker, project);
      times[i] = bench_now () - start;
    }
  return bench_percentile (times, N_SEEKS, 0.99);
}

/* The table follows a playhead that jumps about. */
static double
measure_table (const OrrTrace *trace, const char *query, GRand *random)
{
  g_autoptr (OrrEventFilter) filter = orr_event_filter_new (trace, query, TRUE);
  g_autoptr (GString) text = g_string_new (NULL);
  double times[N_SCREENS];

  orr_event_filter_count (filter, G_MAXUINT);
  for (guint i = 0; i < N_SCREENS; i++)
    {
      double start = bench_now ();
      OrrRow first = orr_event_filter_rank (filter, (OrrRow) g_rand_double_range (random, 0, trace->n_rows));

      for (OrrRow at = first; at < MIN (first + SCREEN_ROWS, orr_event_filter_get_length (filter)); at++)
        for (OrrEventField field = 0; field < ORR_N_FIELDS; field++)
          orr_event_append_field (g_string_truncate (text, 0), trace, orr_event_filter_get_row (filter, at),
                                  field);
      times[i] = bench_now () - start;
    }
  return bench_percentile (times, N_SCREENS, 0.99);
}

void
log_isolate_cache (const char *folder, const char *limit)
{
  g_autofree char *cache = g_build_filename (folder, "cache", NULL);

  g_mkdir_with_parents (folder, 0777);
  g_setenv ("ORRERY_CACHE", cache, TRUE);
  g_setenv ("ORRERY_CACHE_FALLBACK", "", TRUE);
  g_setenv ("ORRERY_CACHE_LIMIT", limit, TRUE);
}

gboolean
log_probe_apart (const char *path, gboolean with_table, double figures[N_PROBE_FIGURES], GError **error)
{
  g_autofree char *text = bench_run (
      (const char *[]){ "/proc/self/exe", "--probe", path, with_table ? "--table" : NULL, NULL }, error);
  char *next = text;

  for (guint i = 0; text && i < N_PROBE_FIGURES; i++)
    figures[i] = g_ascii_strtod (next, &next);
  return text != NULL;
}

gboolean
log_probe_print (const char *path, gboolean with_table, GError **error)
{
  double figures[N_PROBE_FIGURES] = { 0 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double start = bench_now ();
  g_autoptr (OrrProject) project = orr_project_open (path, error);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  Onlooker onlooker = { sight };

  if (!project)
    return FALSE;
  figures[PROBE_LOAD] = bench_now () - start;
  figures[PROBE_MESSAGES] = (double) orr_project_get_replay (project)->counts.messages;
  onlooker.view = view_all (project);
  measure_seeks (project, &onlooker, random, figures);
  figures[PROBE_STEP_P99] = measure_steps (project, &onlooker);
  figures[PROBE_MEMORY] = bench_read_peak_memory ();
  if (with_table)
    {
      figures[PROBE_TABLE] = measure_table (orr_project_get_trace (project), "", random);
      figures[PROBE_TABLE_FILTERED] = measure_table (orr_project_get_trace (project), "out >99.98", random);
    }
  for (guint i = 0; i < N_PROBE_FIGURES; i++)
    printf ("%.4f%c", figures[i], i + 1 < N_PROBE_FIGURES ? ' ' : '\n');
  return TRUE;
}
