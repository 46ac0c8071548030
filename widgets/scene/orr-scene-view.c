#include "base/orr-array.h"
#include "orr-scene-view-private.h"
#include "project/orr-inspect.h"
#include "render/orr-gl.h"
#include "scene/orr-outline.h"

#include <glib/gi18n.h>

/* Software GL draws without antialiasing until nothing has moved for this long. */
#define REST_MS 180
#define CARD_OFFSET 16

G_DEFINE_FINAL_TYPE (OrrSceneView, orr_scene_view, ADW_TYPE_BIN)

static OrrProject *
get_project (OrrSceneView *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}

static double
get_width (OrrSceneView *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)), 100);
}

static double
get_height (OrrSceneView *self)
{
  return MAX (gtk_widget_get_height (GTK_WIDGET (self)), 100);
}

OrrView
orr_scene_view_get_view (OrrSceneView *self)
{
  return orr_camera_get_view (&self->camera, get_width (self), get_height (self));
}

static void
fit (OrrSceneView *self, guint32 actor)
{
  if (get_project (self))
    orr_overlay_fit_camera (self->overlay, orr_project_get_stage (get_project (self)), actor, &self->camera,
                            get_width (self), get_height (self));
}

OrrHit
orr_scene_view_pick (OrrSceneView *self, double x, double y, gboolean *on_label)
{
  const OrrFrame *frame = orr_project_get_frame (get_project (self));
  OrrView view = orr_scene_view_get_view (self);
  OrrRay ray = orr_view_get_ray (&view, x, y);
  guint32 labelled = orr_overlay_pick (self->overlay, x, y);
  OrrHit hit = { labelled, ORR_NONE, { 0, 0, 0 } };

  if (on_label)
    *on_label = labelled < frame->stage->actors->len;
  if (labelled >= frame->stage->actors->len)
    return orr_frame_pick (frame, ray);
  orr_ray_hit_plane (ray, orr_stage_get_actor (frame->stage, labelled)->pose.position, (OrrVec){ 0, 0, 1 },
                     &hit.point);
  return hit;
}

/* Platforms lie under everything, so a card for them would never go away. */
static OrrHit
find_hovered (OrrSceneView *self)
{
  const OrrHit nothing = { ORR_NONE, ORR_NONE, { 0, 0, 0 } };
  OrrHit hit = self->hovering && self->drag <= ORR_DRAG_PENDING && get_project (self)
                   ? orr_scene_view_pick (self, self->x, self->y, NULL)
                   : nothing;

  return hit.actor == ORR_NONE ||
                 orr_stage_get_actor (orr_project_get_stage (get_project (self)), hit.actor)->is_platform
             ? nothing
             : hit;
}

static void
update_card (OrrSceneView *self)
{
  OrrHit hit = self->hovered;
  g_autofree char *text =
      hit.actor != ORR_NONE
          ? orr_inspect_describe (orr_project_get_frame (get_project (self)), hit.actor, hit.cell)
          : NULL;

  gtk_widget_set_visible (self->card, text != NULL);
  if (!text)
    return;
  orr_update_label (self->card, text);
  gtk_widget_queue_allocate (gtk_widget_get_parent (self->card));
}

static gboolean
place_card (OrrSceneView *self, GtkWidget *child, GdkRectangle *place)
{
  GtkRequisition size;

  if (child != self->card)
    return FALSE;
  gtk_widget_get_preferred_size (child, NULL, &size);
  place->width = size.width;
  place->height = size.height;
  place->x = (int) MAX (0, self->x + CARD_OFFSET + size.width < get_width (self)
                               ? self->x + CARD_OFFSET
                               : self->x - CARD_OFFSET - size.width);
  place->y = (int) MAX (0, self->y + CARD_OFFSET + size.height < get_height (self)
                               ? self->y + CARD_OFFSET
                               : self->y - CARD_OFFSET - size.height);
  return TRUE;
}

static gboolean
come_to_rest (gpointer data)
{
  OrrSceneView *self = data;

  self->rest_source = 0;
  gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
  return G_SOURCE_REMOVE;
}

void
orr_scene_view_refresh (OrrSceneView *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (self->is_software)
    self->rest_source = g_timeout_add (REST_MS, come_to_rest, self);
  gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
  self->hovered = find_hovered (self);
  update_card (self);
}

void
orr_scene_view_hover (OrrSceneView *self)
{
  OrrHit hit = find_hovered (self);

  if (hit.actor != self->hovered.actor || hit.cell != self->hovered.cell)
    orr_scene_view_refresh (self);
  else
    update_card (self);
}

static GArray *
make_outlines (OrrSceneView *self, const OrrStage *stage)
{
  GArray *rods = orr_array_new (sizeof (OrrInstance), NULL);
  double pixel = self->camera.distance / orr_scene_view_get_view (self).focal;
  guint32 selected = orr_session_get_selected_actor (self->session);
  OrrHit hovered = self->hovered;

  if (hovered.actor < stage->actors->len)
    orr_frame_outline (orr_stage_get_actor (stage, hovered.actor), hovered.cell, 1.2 * pixel,
                       stage->in.theme->dim_ink, rods);
  if (selected != ORR_NONE)
    orr_frame_outline (orr_stage_get_actor (stage, selected), orr_session_get_selected_cell (self->session),
                       2.2 * pixel, stage->in.theme->selection, rods);
  return rods;
}

static gboolean
on_render (OrrSceneView *self)
{
  const OrrFrame *frame =
      get_project (self) && self->renderer ? orr_project_get_frame (get_project (self)) : NULL;
  g_autoptr (GArray) outlines = frame ? make_outlines (self, frame->stage) : NULL;
  OrrShot shot = { self->camera,
                   gtk_widget_get_width (self->area),
                   gtk_widget_get_height (self->area),
                   gtk_widget_get_scale_factor (self->area),
                   self->rest_source == 0,
                   ORR_CULL_SPHERES,
                   outlines };

  if (frame)
    orr_renderer_draw (self->renderer, frame, self->overlay, &shot);
  return TRUE;
}

static void
on_resize (OrrSceneView *self)
{
  if (self->framing)
    fit (self, ORR_NONE);
}

static void
on_realize (OrrSceneView *self)
{
  g_autoptr (GError) error = NULL;
  const GError *refusal;
  g_autofree char *description = NULL;

  gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  refusal = gtk_gl_area_get_error (GTK_GL_AREA (self->area));
  if (!refusal && (self->renderer = orr_renderer_new (&error)))
    {
      self->is_software = orr_gl_is_software ();
      return;
    }
  description = g_markup_printf_escaped (_("OpenGL is not available (%s). The model tree, timeline, events, inspector, saving and X3D export all work without it."),
      refusal ? refusal->message : error->message);
  adw_status_page_set_description (self->no_graphics, description);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), GTK_WIDGET (self->no_graphics));
}

static void
on_unrealize (OrrSceneView *self)
{
  if (self->renderer)
    gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  g_clear_pointer (&self->renderer, orr_renderer_free);
}

static void
on_session_changed (OrrSceneView *self, OrrChanged what)
{
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (what & ORR_CHANGED_PROJECT)
    {
      self->camera = ORR_CAMERA_DEFAULT;
      self->framing = TRUE;
      self->drag = ORR_DRAG_NONE;
    }
  if (what & (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_SELECTION | ORR_CHANGED_PROPERTIES))
    orr_project_set_preview (get_project (self),
                             selection && selection->type == &orr_state_type && !(what & ORR_CHANGED_PLAYHEAD)
                                 ? selection->id
                                 : 0);
  if (self->framing && (what & ORR_CHANGED_DOCUMENT))
    fit (self, ORR_NONE);
  if (selection && selection->type == &orr_camera_type &&
      (what & (ORR_CHANGED_SELECTION | ORR_CHANGED_PROPERTIES)))
    orr_scene_view_set_camera (self, orr_camera_from_node (selection));
  if (what != ORR_CHANGED_PLAYER)
    orr_scene_view_refresh (self);
}

void
orr_scene_view_set_session (OrrSceneView *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

const OrrCamera *
orr_scene_view_get_chosen_camera (OrrSceneView *self)
{
  return self->framing ? NULL : &self->camera;
}

OrrCamera
orr_scene_view_get_camera (OrrSceneView *self)
{
  return self->camera;
}

void
orr_scene_view_set_camera (OrrSceneView *self, OrrCamera camera)
{
  self->camera = camera;
  self->framing = FALSE;
  orr_scene_view_refresh (self);
}

OrrVec
orr_scene_view_get_floor_at (OrrSceneView *self, double x, double y)
{
  OrrView view = orr_scene_view_get_view (self);

  return orr_view_find_floor (&view, x, y);
}

OrrVec
orr_scene_view_get_floor_center (OrrSceneView *self)
{
  return orr_scene_view_get_floor_at (self, get_width (self) / 2, get_height (self) / 2);
}

void
orr_scene_view_frame_selection (OrrSceneView *self)
{
  guint32 actor = orr_session_get_selected_actor (self->session);

  self->framing = actor == ORR_NONE;
  fit (self, actor);
  orr_scene_view_refresh (self);
}

void
orr_scene_view_frame_all (OrrSceneView *self, gboolean from_above)
{
  self->camera = ORR_CAMERA_DEFAULT;
  if (from_above)
    self->camera.pitch = 90;
  self->framing = TRUE;
  fit (self, ORR_NONE);
  orr_scene_view_refresh (self);
}

static void
orr_scene_view_dispose (GObject *object)
{
  OrrSceneView *self = ORR_SCENE_VIEW (object);

  g_clear_object (&self->session);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_SCENE_VIEW);
  G_OBJECT_CLASS (orr_scene_view_parent_class)->dispose (object);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->overlay, orr_overlay_free);
}

static void
orr_scene_view_class_init (OrrSceneViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_scene_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-scene-view.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, stack);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, area);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, card);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, no_graphics);
  gtk_widget_class_bind_template_callback (widget_class, on_realize);
  gtk_widget_class_bind_template_callback (widget_class, on_unrealize);
  gtk_widget_class_bind_template_callback (widget_class, on_render);
  gtk_widget_class_bind_template_callback (widget_class, on_resize);
  gtk_widget_class_bind_template_callback (widget_class, place_card);
}

static void
orr_scene_view_init (OrrSceneView *self)
{
  self->camera = ORR_CAMERA_DEFAULT;
  self->hovered.actor = ORR_NONE;
  self->overlay = orr_overlay_new (NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  orr_scene_view_init_input (self);
}
