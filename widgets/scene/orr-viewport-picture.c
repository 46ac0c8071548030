#include "base/orr-array.h"
#include "orr-preferences.h"
#include "orr-viewport-private.h"
#include "render/orr-gl.h"
#include "scene/orr-follow.h"

/* When the scene is drawn, and how well. What has changed is drawn at the governor's quality. Once it has
 * been still for a while it is drawn in full, a strip at a time between events. Outlines go on a copy of
 * either. */

#define REST_MS 180

static double
measure_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

/* FALSE if it culls for itself. */
static gboolean
find_culling_view (OrrViewport *self, const OrrFrame *frame, const OrrShot *shot, OrrView *view)
{
  const OrrScrutiny *scrutiny = &self->scrutiny;
  const OrrNode *node =
      scrutiny->camera ? orr_document_lookup (frame->stage->in.document, scrutiny->camera) : NULL;

  if (node)
    {
      OrrCamera camera = orr_camera_from_frame (frame, node);

      *view = orr_camera_get_view (&camera, shot->width, shot->height);
    }
  else
    *view = scrutiny->frozen;
  return node || scrutiny->is_frozen;
}

const OrrLookout *
orr_viewport_look_out (OrrViewport *self)
{
  OrrView view = orr_viewport_get_view (self);
  OrrFrustum frustum = orr_view_get_frustum (&view);

  orr_lookout_look (self->lookout, orr_project_get_frame (orr_viewport_get_project (self)), &frustum,
                    orr_gauges_get_nursery (self->gauges));
  orr_lookout_trace (self->lookout);
  return self->lookout;
}

/* At full quality. It borrows @culling_view. */
static OrrShot
make_shot (OrrViewport *self, const OrrFrame *frame, OrrView *culling_view)
{
  OrrShot shot = { .camera = self->outlook.camera,
                   .width = gtk_widget_get_width (self->area),
                   .height = gtk_widget_get_height (self->area),
                   .scale = gtk_widget_get_scale_factor (self->area),
                   .smooth = TRUE,
                   .culling = self->scrutiny.culling,
                   .findings = { orr_viewport_look_out (self), orr_gauges_get_gap (self->gauges),
                                 orr_gauges_get_tree_level (self->gauges) },
                   .shown = self->scrutiny.shown };

  if (find_culling_view (self, frame, &shot, culling_view))
    shot.culling_view = culling_view;
  return shot;
}

static gboolean
come_to_rest (OrrViewport *self)
{
  self->picture.source = 0;
  self->picture.is_at_rest = TRUE;
  orr_viewport_queue_marks (self);
  return G_SOURCE_REMOVE;
}

static gboolean
refine (gpointer data)
{
  OrrViewport *self = data;
  OrrPicture *picture = &self->picture;
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  OrrView culling_view;
  OrrShot shot = make_shot (self, frame, &culling_view);

  gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  picture->longest_ms = fmax (picture->longest_ms, orr_renderer_refine (self->renderer, frame, &shot,
                                                                        picture->strip, picture->n_strips));
  picture->n_scenes += picture->strip == 0;
  if (++picture->strip < picture->n_strips)
    return G_SOURCE_CONTINUE;
  orr_governor_note_strips (&picture->governor, picture->n_strips, picture->longest_ms);
  return come_to_rest (self);
}

static gboolean
start_refining (gpointer data)
{
  OrrViewport *self = data;
  OrrPicture *picture = &self->picture;

  if (picture->shot.smooth)
    return come_to_rest (self);
  picture->strip = 0;
  /* Statistics are to be those of one frame. */
  picture->n_strips =
      self->scrutiny.shown & ORR_SHOW_STATISTICS ? 1 : orr_governor_count_strips (&picture->governor);
  picture->longest_ms = 0;
  picture->source = g_idle_add (refine, self);
  return G_SOURCE_REMOVE;
}

void
orr_viewport_queue_marks (OrrViewport *self)
{
  gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
}

static void
forget_scene (OrrPicture *picture)
{
  g_clear_handle_id (&picture->source, g_source_remove);
  picture->is_current = picture->is_at_rest = FALSE;
}

void
orr_viewport_queue_scene (OrrViewport *self)
{
  forget_scene (&self->picture);
  gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
}

void
orr_viewport_follow_changes (OrrViewport *self, OrrChanged what)
{
  OrrPicture *picture = &self->picture;
  gint64 start = g_get_monotonic_time ();
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));

  /* A selection shows in the scene itself only if it is a state, or of a definition. */
  if ((what & ~(ORR_CHANGED_SELECTION | ORR_CHANGED_PLAYER | ORR_CHANGED_RUN)) ||
      picture->preview != frame->preview || picture->revealed != frame->stage->focus.revealed)
    orr_viewport_queue_scene (self);
  picture->seek_ms = measure_since (start);
}

static GArray *
list_selected_actors (OrrViewport *self, const OrrStage *stage)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  GArray *actors = orr_array_new (sizeof (guint32), NULL);

  for (guint i = 0; i < nodes->len; i++)
    orr_stage_list_actors (stage, nodes->pdata[i], actors);
  return actors;
}

gboolean
orr_camera_is_same (const OrrCamera *a, const OrrCamera *b)
{
  return orr_vec_length (orr_vec_sub (a->target, b->target)) == 0 && a->heading == b->heading &&
         a->pitch == b->pitch && a->distance == b->distance && a->orthographic == b->orthographic &&
         a->field == b->field;
}

static gboolean
is_same_view (const OrrShot *a, const OrrShot *b)
{
  return a->width == b->width && a->height == b->height && a->scale == b->scale &&
         orr_camera_is_same (&a->camera, &b->camera);
}

static void
choose_quality (const OrrPicture *picture, OrrShot *shot)
{
  shot->keeps_scene = picture->is_current;
  shot->moving = !picture->is_at_rest;
  if (picture->is_current && shot->moving)
    {
      shot->smooth = picture->shot.smooth;
      shot->haste = picture->shot.haste;
      shot->coarseness = picture->shot.coarseness;
    }
  else if (shot->moving && orr_preferences_get ("adapt-quality").integer)
    orr_governor_apply (&picture->governor, shot);
}

static void
render (OrrViewport *self, const OrrFrame *frame)
{
  OrrPicture *picture = &self->picture;
  g_autoptr (GArray) selected = list_selected_actors (self, frame->stage);
  OrrMarks marks = { (const guint32 *) selected->data, selected->len,
                     orr_session_get_selected_cell (self->session), self->hovered.actor, self->hovered.cell };
  OrrView culling_view;
  OrrShot shot = make_shot (self, frame, &culling_view);

  shot.marks = marks.n_selected > 0 || marks.hovered != ORR_NONE ? &marks : NULL;
  shot.seek_ms = picture->seek_ms;
  if (!is_same_view (&shot, &picture->shot))
    forget_scene (picture);
  choose_quality (picture, &shot);
  picture->counts = orr_renderer_draw (self->renderer, frame, self->overlay, &shot);
  picture->shot = shot;
  picture->shot.marks = NULL;
  picture->shot.findings = (OrrFindings){ 0 };
  picture->shot.culling_view = NULL;
  picture->n_renders++;
  if (picture->is_current)
    return;
  picture->n_scenes++;
  picture->is_current = picture->is_unjudged = TRUE;
  picture->seek_ms = 0;
  picture->preview = frame->preview;
  picture->revealed = frame->stage->focus.revealed;
}

static gboolean
on_render (OrrViewport *self)
{
  if (orr_viewport_get_project (self) && self->renderer)
    render (self, orr_project_get_frame (orr_viewport_get_project (self)));
  return FALSE;
}

static void
on_frame_begun (OrrViewport *self)
{
  self->picture.frame_start = g_get_monotonic_time ();
}

/* The governor is told of the window's whole frame, since GTK and the other views take their part of it. */
static void
on_frame_ended (OrrViewport *self)
{
  OrrPicture *picture = &self->picture;
  double draw_ms = picture->counts.draw_ms;

  if (!picture->is_unjudged)
    return;
  picture->is_unjudged = FALSE;
  if (orr_preferences_get ("adapt-quality").integer)
    orr_governor_note_frame (&picture->governor, draw_ms,
                             fmax (measure_since (picture->frame_start) - draw_ms, 0));
  if (picture->is_current)
    picture->source = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, REST_MS, start_refining, self, NULL);
}

static void
on_realize (OrrViewport *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (self->area);
  g_autoptr (GError) error = NULL;
  const GError *refusal;

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_frame_begun), self);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_frame_ended), self);
  gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  refusal = gtk_gl_area_get_error (GTK_GL_AREA (self->area));
  if (!refusal && (self->renderer = orr_renderer_new (&error)))
    self->picture.governor = orr_governor_make (orr_gl_is_software ());
  else
    g_signal_emit_by_name (self, "failed", refusal ? refusal->message : error->message);
}

static void
on_unrealize (OrrViewport *self)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_frame_clock (self->area), self);
  orr_viewport_queue_scene (self);
  if (self->renderer)
    gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  g_clear_pointer (&self->renderer, orr_renderer_free);
}

void
orr_viewport_set_scrutiny (OrrViewport *self, const OrrScrutiny *scrutiny)
{
  self->scrutiny = *scrutiny;
  orr_viewport_queue_scene (self);
}

void
orr_viewport_init_picture (OrrViewport *self)
{
  g_signal_connect_swapped (self->area, "realize", G_CALLBACK (on_realize), self);
  g_signal_connect_swapped (self->area, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_swapped (self->area, "unmap", G_CALLBACK (orr_viewport_queue_scene), self);
  g_signal_connect_swapped (self->area, "render", G_CALLBACK (on_render), self);
}
