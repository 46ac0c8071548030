#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "formats/video/orr-conveyor.h"
#include "formats/video/orr-stills.h"
#include "formats/video/orr-video.h"
#include "project/orr-film.h"
#include "project/orr-studio.h"
#include "scene/orr-drawing.h"
#include "scene/orr-stance.h"

#include <glib/gi18n-lib.h>

/* How many moments are looked at for where things go. A large stage gets fewer. */
#define MAX_GLIMPSES 256
#define MAX_GLIMPSED 2000000

#define FIGURE_SPACE "\u2007"

typedef struct
{
  OrrExport *export;
  OrrFilm film;
  OrrTile size;
  OrrStudio *studio;
  gboolean in_seconds;
  guint32 *pixels; /* the last picture that was drawn, without its stamp */
  int n_rows;      /* of those, so far */
  guint64 hash;
} Take;

static void
take_clear (Take *self)
{
  g_clear_pointer (&self->studio, orr_studio_free);
  g_free (self->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Take, take_clear)

static gboolean
check_limits (const Take *self, GError **error)
{
  const char *path = self->export->path;

  if (MAX (self->size.width, self->size.height) > ORR_MAX_VIDEO_SIZE)
    return orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                     _("a film can be at most %d pixels each way"), ORR_MAX_VIDEO_SIZE);
  if (self->film.fps > ORR_EXPORT_MAX_FPS)
    return orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                     _("a film can have at most %d frames a second"), ORR_EXPORT_MAX_FPS);
  if (self->film.n_frames > ORR_MAX_FILM_FRAMES)
    return orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                     _("a film can have at most %d frames; choose a higher speed or a shorter range"),
                        ORR_MAX_FILM_FRAMES);
  return TRUE;
}

static void
tell_speed (const OrrFilm *film, OrrLosses *losses)
{
  g_autofree char *line = g_strdup_printf (
      _("The film does not play in real time: a second of it shows %s, to suit a range of %s"),
         orr_time_format_length (llround (film->speed * ORR_SECOND)).text,
         orr_time_format_length (film->until - film->from).text);

  orr_losses_add (losses, line, NULL);
}

static gboolean
take_init (Take *self, OrrExport *export, GError **error)
{
  self->export = export;
  self->film = orr_film_plan (orr_project_get_trace (export->project), export->options);
  self->in_seconds = orr_replay_counts_seconds (orr_project_get_replay (export->project));
  if (!(self->studio = orr_studio_new (export->project, export->options, error)))
    return FALSE;
  self->size = orr_shot_get_whole (&self->studio->shot);
  if (!check_limits (self, error))
    return FALSE;
  self->pixels = g_new (guint32, (gsize) self->size.width * (gsize) self->size.height);
  if (export->options->speed <= 0 && self->film.speed != 1)
    tell_speed (&self->film, export->options->losses);
  export->report.n_frames = self->film.n_frames;
  export->report.fps = self->film.fps;
  export->report.speed = self->film.speed;
  return TRUE;
}

static OrrPlayhead
locate (const Take *self, guint64 index)
{
  return orr_trace_locate_time (orr_project_get_trace (self->export->project),
                                orr_film_get_time (&self->film, index));
}

static void
add_movers (const OrrFrame *frame, OrrBox *room)
{
  for (guint32 i = 0; i < frame->stage->actors->len; i++)
    if (!orr_actor_is_placed_by_stage (orr_stage_get_actor (frame->stage, i)))
      {
        OrrStance stance = orr_frame_get_stance (frame, i);

        if (!stance.hidden)
          orr_box_add_box (room, stance.pose, stance.body);
      }
}

/* All that what moves takes up in the course of the film. */
static OrrBox
measure_motion (const Take *self)
{
  OrrProject *project = self->export->project;
  guint64 affordable = MAX_GLIMPSED / (orr_project_get_stage (project)->actors->len + 1);
  guint64 n_glimpses = MIN (self->film.n_frames, CLAMP (affordable, 2, MAX_GLIMPSES));
  OrrBox room = ORR_BOX_EMPTY;

  for (guint64 i = 0; i < n_glimpses && orr_job_check (self->export->job, NULL); i++)
    {
      orr_project_set_playhead (project,
                                locate (self, i * (self->film.n_frames - 1) / MAX (n_glimpses - 1, 1)));
      add_movers (orr_project_get_frame (project), &room);
    }
  return room;
}

static gboolean
shows_box (const OrrShot *shot, OrrBox box)
{
  OrrView view = orr_camera_get_view (&shot->camera, shot->width, shot->height);

  for (guint i = 0; i < 8; i++)
    {
      OrrVec pixel = orr_view_project (&view, orr_box_get_corner (box, i));

      if (pixel.z <= 0 || pixel.x < 0 || pixel.x > view.width || pixel.y < 0 || pixel.y > view.height)
        return FALSE;
    }
  return TRUE;
}

/* The camera of a still picture stays, unless something would leave it. */
static void
frame_motion (Take *self)
{
  OrrShot *shot = &self->studio->shot;
  OrrBox room = measure_motion (self);
  const OrrStage *stage = orr_project_get_stage (self->export->project);
  g_autoptr (GArray) points = NULL;

  if (orr_box_is_empty (room) || !orr_box_is_bounded (room) || shows_box (shot, room))
    return;
  points = orr_stage_list_corners (stage, ORR_NONE);
  for (guint i = 0; i < 8; i++)
    g_array_append_vals (points, (OrrVec[]){ orr_box_get_corner (room, i) }, 1);
  orr_overlay_fit_points (self->studio->overlay, stage, points, FALSE, &shot->camera, shot->width,
                          shot->height);
}

static gboolean
keep_rows (gpointer data, const guint32 *pixels, int n_rows, GError **error)
{
  Take *self = data;
  gsize width = (gsize) self->size.width;

  memcpy (self->pixels + (gsize) self->n_rows * width, pixels, (gsize) n_rows * width * sizeof *pixels);
  self->n_rows += n_rows;
  return TRUE;
}

/* Brings the pixels to the frame @index. They are drawn only if they would differ. */
static gboolean
expose (Take *self, guint64 index, GError **error)
{
  guint64 last = self->hash;

  if (!orr_job_check (self->export->job, error) ||
      !orr_studio_seek (self->studio, locate (self, index), error))
    return FALSE;
  self->hash = orr_studio_hash (self->studio);
  if (index > 0 && self->hash == last)
    return TRUE;
  self->n_rows = 0;
  return orr_studio_draw (self->studio, keep_rows, self, self->export->job, error);
}

static cairo_surface_t *
develop (const Take *self, guint64 index)
{
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, self->size.width, self->size.height);
  g_autofree char *time = orr_film_format_time (&self->film, index, self->in_seconds);
  g_autoptr (GString) stamp = g_string_new (time + strspn (time, " "));

  memcpy (cairo_image_surface_get_data (picture), self->pixels,
          (gsize) self->size.width * (gsize) self->size.height * sizeof *self->pixels);
  cairo_surface_mark_dirty (picture);
  for (gsize i = 0; time[i] == ' '; i++)
    g_string_prepend (stamp, FIGURE_SPACE);
  if (!self->export->options->unstamped)
    orr_overlay_stamp (self->studio->overlay, stamp->str, picture);
  return picture;
}

/* Hands every frame to @func, on another thread. The playhead is left where it was. */
static gboolean
shoot (Take *self, OrrPictureFunc func, gpointer data, GError **error)
{
  const OrrExport *export = self->export;
  g_autoptr (OrrConveyor) conveyor = orr_conveyor_new (func, data);
  OrrPlayhead playhead = orr_project_get_playhead (export->project);
  guint64 i = 0;

  if (!export->options->camera && !export->options->saved_camera)
    frame_motion (self);
  while (i < self->film.n_frames && expose (self, i, error) &&
         orr_conveyor_push (conveyor, develop (self, i), error))
    orr_job_set_progress (export->job, (double) ++i / (double) (self->film.n_frames + 1));
  playhead.row = MIN (playhead.row, orr_project_get_trace (export->project)->n_rows);
  orr_project_set_playhead (export->project, playhead);
  return i == self->film.n_frames && orr_conveyor_finish (conveyor, error) &&
         orr_job_check (export->job, error);
}

gboolean
orr_export_write_stills (OrrExport *self, GError **error)
{
  g_auto (Take) take = { 0 };
  g_autoptr (OrrStills) stills = NULL;

  return take_init (&take, self, error) &&
         (stills = orr_stills_new (self->path, take.film.n_frames, error)) &&
         shoot (&take, orr_stills_add, stills, error) &&
         orr_stills_commit (stills, self->options->losses, error);
}

static gboolean
write_video (OrrExport *self, OrrVideoKind kind, GError **error)
{
  g_auto (Take) take = { 0 };
  g_autoptr (OrrVideo) video = NULL;

  if (!take_init (&take, self, error))
    return FALSE;
  video = orr_video_new (self->path, (OrrVideoForm){ kind, take.size.width, take.size.height, take.film.fps },
                         self->job, self->options->losses, error);
  return video && shoot (&take, orr_video_add, video, error) && orr_video_commit (video, error);
}

gboolean
orr_export_write_webm (OrrExport *self, GError **error)
{
  return write_video (self, ORR_VIDEO_WEBM, error);
}

gboolean
orr_export_write_mp4 (OrrExport *self, GError **error)
{
  return write_video (self, ORR_VIDEO_MP4, error);
}
