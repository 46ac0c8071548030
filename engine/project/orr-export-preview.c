#include "project/orr-export-preview.h"

#include "base/orr-error.h"
#include "formats/csv/orr-csv.h"
#include "project/orr-film.h"
#include "project/orr-project-range.h"
#include "project/orr-studio.h"

#include <glib/gi18n-lib.h>

#define N_ROWS 16

typedef struct
{
  cairo_surface_t *picture;
  int n_rows; /* so far */
} Sheet;

static gboolean
add_rows (gpointer data, const guint32 *pixels, int n_rows, GError **error)
{
  Sheet *self = data;
  gsize stride = (gsize) cairo_image_surface_get_stride (self->picture);

  memcpy (cairo_image_surface_get_data (self->picture) + (gsize) self->n_rows * stride, pixels,
          (gsize) n_rows * stride);
  self->n_rows += n_rows;
  return TRUE;
}

static guint64
find_frame (const OrrFilm *film, double position)
{
  return (guint64) round (position * (double) (film->n_frames - 1));
}

/* It is laid out as at its full size, so that labels cover as much of it as they will in the file. */
static gboolean
draw_scene (OrrExportPreview *self, OrrProject *project, const OrrExportOptions *options, double position,
            int size, OrrJob *job, GError **error)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrFilm film = orr_film_plan (trace, options);
  guint64 index = find_frame (&film, position);
  OrrPlayhead playhead = options->limited ? orr_trace_locate_time (trace, orr_film_get_time (&film, index))
                                          : orr_project_get_playhead (project);
  g_autoptr (OrrStudio) studio = orr_studio_new (project, options, error);
  g_autofree char *stamp = NULL;
  OrrTile whole;

  if (!studio)
    return FALSE;
  studio->shot.scale = fmin (studio->shot.scale, fmax (size / fmax (studio->shot.width, studio->shot.height),
                                                       1 / fmin (studio->shot.width, studio->shot.height)));
  whole = orr_shot_get_whole (&studio->shot);
  self->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, whole.width, whole.height);
  if (cairo_surface_status (self->picture) != CAIRO_STATUS_SUCCESS)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, "%s", _("The picture is too narrow for a preview"));
  if (!orr_studio_seek (studio, playhead, error) ||
      !orr_studio_draw (studio, add_rows, &(Sheet){ self->picture }, job, error))
    return FALSE;
  cairo_surface_mark_dirty (self->picture);
  if (!options->limited || options->unstamped)
    return TRUE;
  stamp = orr_film_format_time (&film, index, orr_replay_counts_seconds (orr_project_get_replay (project)));
  orr_overlay_stamp (studio->overlay, g_strchug (stamp), self->picture);
  return TRUE;
}

static gboolean
draw_chart (OrrExportPreview *self, OrrProject *project, const OrrExportOptions *options, int size,
            GError **error)
{
  OrrChart chart = { .kind = options->diagram, .of = (char *) options->of };
  int height = size * 3 / 4;
  cairo_t *cr;
  gboolean is_drawn;

  self->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, size, height);
  cr = cairo_create (self->picture);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  is_drawn = orr_chart_preview (&chart, project, options->limited ? options->from : 0,
                                options->limited ? options->until : ORR_TIME_END, cr, size, height, error);
  cairo_destroy (cr);
  return is_drawn;
}

static gboolean
list_events (OrrExportPreview *self, OrrProject *project, const OrrExportOptions *options, OrrJob *job,
             GError **error)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autoptr (OrrEventFilter) filter =
      orr_event_filter_new (trace, options->filter ? options->filter : "", options->bookkeeping);
  OrrRow count;

  self->text = orr_csv_preview_events (&(OrrCsvEvents){ trace, filter, options->from, options->until },
                                       N_ROWS, &count, job, error);
  if (self->text)
    self->summary =
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu event", "%'lu events", count), (gulong) count);
  return self->text != NULL;
}

/* A world's project has one moment of its document. Leaves *@out alone if that will do. */
static gboolean
fetch_history (const OrrExportOrder *order, OrrProject *project, double position, OrrProject **out,
               OrrJob *job, GError **error)
{
  const OrrExportOptions *options = &order->options;
  OrrTime time = order->at;

  if (!orr_project_plays_world (project))
    return TRUE;
  if (options->limited &&
      (orr_export_find_format (options->format)->takes & (ORR_EXPORT_OF | ORR_EXPORT_FILTER)))
    {
      g_autoptr (OrrProject) client =
          orr_project_open_range (project, options->from, options->until, job, error);

      return client && (*out = orr_project_flatten_range (client, options->until, NULL));
    }
  if (options->limited)
    {
      OrrFilm film = orr_film_plan (orr_project_get_trace (project), options);

      time = orr_film_get_time (&film, find_frame (&film, position));
    }
  return !orr_project_lacks_moment (project, time) ||
         (*out = orr_project_open_range (project, time, time, job, error));
}

static OrrExportPreview *
make_preview (const OrrExportOrder *order, OrrProject *project, double position, int size, OrrJob *job,
              GError **error)
{
  const OrrExportFormat *format = orr_export_find_format (order->options.format);
  g_autoptr (OrrExportPreview) self = g_new0 (OrrExportPreview, 1);
  OrrExportOptions options = order->options;
  OrrExportOrder needs = { .at = order->at, .run_until = order->run_until, .dark = order->dark };
  OrrTime time = orr_project_get_playhead (project).time;
  gboolean is_made;

  options.losses = NULL;
  options.unstamped |= !(format->takes & ORR_EXPORT_FILM);
  /* A picture need not wait for more of a run than it shows. */
  if (options.limited && needs.run_until >= 0 && !(format->takes & (ORR_EXPORT_OF | ORR_EXPORT_FILTER)))
    {
      OrrFilm film = orr_film_plan (orr_project_get_trace (project), &options);

      needs.run_until = orr_film_get_time (&film, find_frame (&film, position));
    }
  if (!orr_export_order_prepare (&needs, project, &options, job, error))
    return NULL;
  if (format->takes & ORR_EXPORT_OF)
    is_made = draw_chart (self, project, &options, size, error);
  else if (format->takes & ORR_EXPORT_FILTER)
    is_made = list_events (self, project, &options, job, error);
  else
    is_made = draw_scene (self, project, &options, position, size, job, error);
  if (orr_project_get_playhead (project).time != time)
    orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), time));
  return is_made ? g_steal_pointer (&self) : NULL;
}

OrrExportPreview *
orr_export_preview_new (const OrrExportOrder *order, OrrProject *project, double position, int size,
                        OrrJob *job, GError **error)
{
  g_autoptr (OrrProject) fetched = NULL;

  return fetch_history (order, project, position, &fetched, job, error)
             ? make_preview (order, fetched ? fetched : project, position, size, job, error)
             : NULL;
}

void
orr_export_preview_free (OrrExportPreview *self)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  g_free (self->text);
  g_free (self->summary);
  g_free (self);
}
