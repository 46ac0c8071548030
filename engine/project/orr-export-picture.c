#include "project/orr-export-private.h"

#include "project/orr-studio.h"

/* Between looks at the job: a band of a large picture takes seconds to compress. */
#define ROWS_AT_ONCE 64

typedef struct
{
  OrrPng *png;
  OrrJob *job;
  OrrTile whole;
  int n_rows; /* so far */
} Sheet;

static gboolean
add_rows (gpointer data, const guint32 *pixels, int n_rows, GError **error)
{
  Sheet *self = data;

  for (int y = 0; y < n_rows; y += ROWS_AT_ONCE)
    {
      int count = MIN (n_rows - y, ROWS_AT_ONCE);

      if (!orr_png_add_rows (self->png, pixels + (gssize) y * self->whole.width, count, error) ||
          !orr_job_check (self->job, error))
        return FALSE;
      self->n_rows += count;
      orr_job_set_progress (self->job, (double) self->n_rows / self->whole.height);
    }
  return TRUE;
}

static gboolean
drop_rows (gpointer data, const guint32 *pixels, int n_rows, GError **error)
{
  return TRUE;
}

/* Draws where playing would have been a frame earlier, or at the start a frame later. */
static gboolean
warm_up (OrrExport *self, OrrStudio *studio, GError **error)
{
  OrrPlayhead playhead = orr_project_get_playhead (self->project);
  OrrTime step = ORR_SECOND / 30;
  OrrPlayhead neighbour =
      orr_trace_locate_time (orr_project_get_trace (self->project),
                             playhead.time >= step ? playhead.time - step : playhead.time + step);

  /* What is measured may not exist then. */
  orr_studio_seek (studio, neighbour, NULL);
  if (orr_studio_draw (studio, drop_rows, NULL, self->job, error))
    return TRUE;
  orr_project_set_playhead (self->project, playhead);
  return FALSE;
}

static gboolean
write_still (OrrExport *self, OrrStudio *studio, OrrOutput *output, GError **error)
{
  OrrPlayhead playhead = orr_project_get_playhead (self->project);
  OrrTile whole = orr_shot_get_whole (&studio->shot);
  g_autoptr (OrrPng) png = orr_png_new (output, whole.width, whole.height, NULL, error);
  gboolean is_timed = self->options->timed || (studio->shot.shown & ORR_SHOW_STATISTICS);

  return png && (!is_timed || warm_up (self, studio, error)) && orr_studio_seek (studio, playhead, error) &&
         orr_studio_draw (studio, add_rows, &(Sheet){ png, self->job, whole }, self->job, error);
}

gboolean
orr_export_write_picture (OrrExport *self, GError **error)
{
  g_autoptr (OrrStudio) studio = NULL;
  g_autoptr (OrrOutput) output = NULL;

  if (self->options->limited)
    return orr_export_write_stills (self, error);
  if (!(output = orr_output_open (self->path, error)) ||
      !(studio = orr_studio_new (self->project, self->options, error)) ||
      !write_still (self, studio, output, error))
    return FALSE;
  self->report.counts = studio->counts;
  self->report.frame_ms = studio->counts.cull_ms + studio->counts.draw_ms;
  return orr_output_commit (output, error);
}
