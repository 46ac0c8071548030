#include "orr-gl-area.h"
#include "orr-membership.h"
#include "orr-scene-menus.h"
#include "orr-viewport-carry.h"
#include "orr-viewport-private.h"
#include "project/orr-inspect.h"
#include "scene/orr-footing.h"

#define CARD_OFFSET 16
#define MOST_ENCOUNTERS 6 /* on a card */

G_DEFINE_FINAL_TYPE (OrrViewport, orr_viewport, ADW_TYPE_BIN)

static const OrrHit nothing = { ORR_NONE, ORR_NONE, { 0, 0, 0 } };

OrrHit
orr_viewport_pick (OrrViewport *self, double x, double y, gboolean *on_label)
{
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  OrrView view = orr_viewport_get_view (self);
  OrrRay ray = orr_view_get_ray (&view, x, y);
  guint32 labelled = orr_overlay_pick (self->overlay, x, y);
  const OrrActor *actor =
      labelled < frame->stage->actors->len ? orr_stage_get_actor (frame->stage, labelled) : NULL;
  gboolean is_label = actor && actor->node && !actor->locked;
  OrrHit hit = { labelled, ORR_NONE, { 0, 0, 0 } };

  if (on_label)
    *on_label = is_label;
  if (!is_label)
    return orr_frame_pick (frame, ray);
  if (!orr_ray_hit_plane (ray, actor->pose.position, (OrrVec){ 0, 0, 1 }, &hit.point))
    hit.point = actor->pose.position;
  return hit;
}

static gboolean
is_pointing (OrrViewport *self)
{
  return self->hovering && self->drag <= ORR_DRAG_PENDING && orr_viewport_get_project (self);
}

static OrrAxes
find_hovered_handle (OrrViewport *self)
{
  return is_pointing (self) && !self->hovered_grip.kind && !self->joining.hovered.model
             ? orr_gizmo_pick (orr_viewport_get_gizmo (self), self->x, self->y)
             : ORR_AXES_NONE;
}

/* Platforms and scenery lie under everything, so a card for them would never go away. */
static OrrHit
find_hovered (OrrViewport *self)
{
  OrrHit hit = self->pointed;
  const OrrFrame *frame =
      hit.actor != ORR_NONE ? orr_project_get_frame (orr_viewport_get_project (self)) : NULL;

  return !frame || orr_stage_get_actor (frame->stage, hit.actor)->is_platform ||
                 orr_footing_is_scenery (frame, hit.actor)
             ? nothing
             : hit;
}

/* As it is now, and not as it was at the press. */
static char *
describe_held_grip (OrrViewport *self)
{
  const OrrGrip *held = &self->transforming.grip;
  const GArray *grips = orr_viewport_get_rig (self)->grips;
  const OrrGrip *now = held;
  OrrGrip sought = *held;

  if (sought.kind == ORR_GRIP_MIDWAY)
    sought.kind = ORR_GRIP_WAYPOINT;
  for (guint i = 0; i < grips->len && !orr_grip_is_of_tool (held); i++)
    if (orr_grip_is_same (&g_array_index (grips, OrrGrip, i), &sought))
      now = &g_array_index (grips, OrrGrip, i);
  return orr_grip_describe (now, orr_session_get_document (self->session));
}

static char *
describe_hovered (OrrViewport *self, OrrHit hit)
{
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  const OrrLookout *lookout = orr_viewport_look_out (self);
  g_autofree char *description = orr_inspect_describe (frame, hit.actor, hit.cell);
  GString *text = g_string_new (description);

  for (guint i = 0, n_told = 0; i < lookout->encounters->len && n_told < MOST_ENCOUNTERS; i++)
    {
      const OrrEncounter *encounter = orr_lookout_get_encounter (lookout, i);
      g_autofree char *line = encounter->actors[0] == hit.actor || encounter->actors[1] == hit.actor
                                  ? orr_encounter_describe (encounter, frame, TRUE)
                                  : NULL;

      if (line)
        g_string_append_printf (text, "\n%s", line);
      n_told += line != NULL;
    }
  return g_string_free (text, FALSE);
}

static void
update_card (OrrViewport *self)
{
  OrrHit hit = self->hovered;
  g_autofree char *text = NULL;

  if (self->transforming.grip.kind)
    text = describe_held_grip (self);
  else if (self->hovered_grip.kind)
    text = orr_grip_describe (&self->hovered_grip, orr_session_get_document (self->session));
  else if (self->joining.hovered.model)
    text = orr_viewport_describe_socket (self, self->joining.hovered);
  else if (self->drag == ORR_DRAG_TRANSFORM)
    text = orr_motion_describe (&self->transforming.motion);
  else if (hit.actor != ORR_NONE)
    text = describe_hovered (self, hit);
  gtk_widget_set_visible (self->card, text != NULL);
  if (!text)
    return;
  orr_update_label (self->card, text);
  gtk_widget_queue_allocate (gtk_widget_get_parent (self->card));
}

static int
place_beside (double pointer, int size, int room)
{
  pointer = CLAMP (pointer, 0, room);
  return (int) MAX (0, pointer + CARD_OFFSET + size < room ? pointer + CARD_OFFSET
                                                           : pointer - CARD_OFFSET - size);
}

static gboolean
place_card (OrrViewport *self, GtkWidget *child, GdkRectangle *place)
{
  GtkRequisition size;

  if (child != self->card)
    return FALSE;
  gtk_widget_get_preferred_size (child, NULL, &size);
  *place = (GdkRectangle){ place_beside (self->x, size.width, gtk_widget_get_width (GTK_WIDGET (self))),
                           place_beside (self->y, size.height, gtk_widget_get_height (GTK_WIDGET (self))),
                           size.width, size.height };
  return TRUE;
}

void
orr_viewport_set_hint (OrrViewport *self, const char *text)
{
  gtk_widget_set_visible (self->hint, text != NULL);
  orr_update_label (self->hint, text ? text : "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text ? text : "", -1);
}

static OrrSocket
find_hovered_socket (OrrViewport *self)
{
  if (self->drag == ORR_DRAG_JOIN)
    return orr_viewport_find_join_target (self);
  return is_pointing (self) && !self->hovered_grip.kind ? orr_viewport_pick_socket (self, self->x, self->y)
                                                        : (OrrSocket){ 0 };
}

void
orr_viewport_hover (OrrViewport *self)
{
  OrrSocket socket = self->joining.hovered;
  OrrAxes handle = self->hovered_handle;
  OrrHit hit = self->hovered;
  OrrGrip grip = self->hovered_grip;

  self->hovered_grip =
      is_pointing (self) ? orr_viewport_pick_grip (self, self->x, self->y) : (OrrGrip){ ORR_GRIP_NONE };
  self->joining.hovered = find_hovered_socket (self);
  self->hovered_handle = find_hovered_handle (self);
  self->pointed =
      is_pointing (self) && !self->hovered_handle && !self->hovered_grip.kind && !self->joining.hovered.model
          ? orr_viewport_pick (self, self->x, self->y, &self->points_at_label)
          : nothing;
  self->hovered = find_hovered (self);
  if (handle != self->hovered_handle || self->drag == ORR_DRAG_JOIN ||
      socket.model != self->joining.hovered.model || socket.port != self->joining.hovered.port ||
      !orr_grip_is_same (&grip, &self->hovered_grip))
    gtk_widget_queue_draw (self->marks);
  if (hit.actor != self->hovered.actor || hit.cell != self->hovered.cell)
    orr_viewport_queue_marks (self);
  update_card (self);
}

void
orr_viewport_refresh_marks (OrrViewport *self)
{
  g_autofree char *name = orr_viewport_name_view (self);

  self->gizmo_is_current = FALSE;
  g_clear_pointer (&self->joining.marks, g_array_unref);
  orr_update_label (self->view_label, name);
  orr_viewport_queue_marks (self);
  gtk_widget_queue_draw (self->marks);
  orr_viewport_hover (self);
}

void
orr_viewport_refresh (OrrViewport *self)
{
  orr_viewport_queue_scene (self);
  gtk_widget_queue_draw (self->compass);
  orr_viewport_refresh_marks (self);
}

static void
on_resized (OrrViewport *self)
{
  g_clear_pointer (&self->joining.marks, g_array_unref);
  self->gizmo_is_current = FALSE;
  if (self->outlook.framing && self->drag <= ORR_DRAG_PENDING)
    orr_viewport_fit (self);
}

static void
on_map (OrrViewport *self)
{
  orr_viewport_set_grab (self, TRUE);
}

static void
on_unmap (OrrViewport *self)
{
  self->hovering = FALSE;
  orr_viewport_cancel (self);
  orr_viewport_set_grab (self, FALSE);
}

static void
on_session_changed (OrrViewport *self, OrrChanged what)
{
  OrrCamera before = self->outlook.camera;

  /* After an import, going back to the start would undo that too. */
  if (self->drag == ORR_DRAG_TRANSFORM && (what & ORR_CHANGED_REPLAY))
    orr_viewport_end_transform (self, orr_document_commit);
  if (what & ORR_CHANGED_REPLAY)
    orr_viewport_end_carry (self, !(what & ORR_CHANGED_PROJECT));
  if (what & ORR_CHANGED_PROJECT)
    orr_viewport_cancel (self);
  if (!(what & ~(ORR_CHANGED_PLAYER | ORR_CHANGED_RUN)))
    return;
  orr_viewport_follow_changes (self, what);
  orr_viewport_update_camera (self, what);
  if (before.heading != self->outlook.camera.heading || before.pitch != self->outlook.camera.pitch ||
      (what & ORR_CHANGED_STATES))
    gtk_widget_queue_draw (self->compass);
  orr_viewport_refresh_marks (self);
}

static void
make_view_menu (GtkMenuButton *button, gpointer data)
{
  OrrViewport *self = data;
  g_autoptr (GMenu) menu = orr_scene_menus_build_view (self->session);

  /* The actions go to the view that was used last. */
  g_signal_emit_by_name (self, "used");
  gtk_menu_button_set_popover (
      button, gtk_popover_menu_new_from_model_full (G_MENU_MODEL (menu), GTK_POPOVER_MENU_NESTED));
}

void
orr_viewport_set_tool (OrrViewport *self, OrrTool tool)
{
  self->tool = tool;
  self->gizmo_is_current = FALSE;
  gtk_widget_queue_draw (self->marks);
  orr_viewport_hover (self);
}

gboolean
orr_viewport_has_pointer (OrrViewport *self)
{
  return self->hovering;
}

static gboolean
orr_viewport_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ORR_VIEWPORT (widget)->area);
}

static void
orr_viewport_dispose (GObject *object)
{
  OrrViewport *self = ORR_VIEWPORT (object);

  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_VIEWPORT);
  G_OBJECT_CLASS (orr_viewport_parent_class)->dispose (object);
  g_clear_object (&self->session);
  g_clear_handle_id (&self->picture.source, g_source_remove);
  g_clear_pointer (&self->overlay, orr_overlay_free);
  g_clear_pointer (&self->rig, orr_rig_free);
  g_clear_pointer (&self->joining.marks, g_array_unref);
  g_clear_pointer (&self->lookout, orr_lookout_free);
}

static void
orr_viewport_class_init (OrrViewportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_viewport_dispose;
  widget_class->grab_focus = orr_viewport_grab_focus;
  g_signal_new ("used", ORR_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("failed", ORR_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("context-menu", ORR_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_type_ensure (ORR_TYPE_CANVAS);
  g_type_ensure (ORR_TYPE_GL_AREA);
  gtk_widget_class_set_css_name (widget_class, "scene-port");
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-viewport.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, area);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, marks);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, card);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, hint);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, compass);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, view_button);
  gtk_widget_class_bind_template_child (widget_class, OrrViewport, view_label);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
  gtk_widget_class_bind_template_callback (widget_class, on_unmap);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, place_card);
  gtk_widget_class_bind_template_callback (widget_class, orr_viewport_draw_marks);
}

static void
orr_viewport_init (OrrViewport *self)
{
  self->outlook = (OrrOutlook){ ORR_CAMERA_DEFAULT, .framing = TRUE };
  self->pointed = self->hovered = nothing;
  self->overlay = orr_overlay_new (NULL);
  self->rig = orr_rig_new ();
  self->lookout = orr_lookout_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->view_button, make_view_menu, self, NULL);
  orr_viewport_init_picture (self);
  orr_viewport_init_input (self);
  orr_viewport_init_compass (self);
  orr_viewport_init_probe (self);
}

OrrViewport *
orr_viewport_new (OrrSession *session, OrrGauges *gauges)
{
  OrrViewport *self = g_object_new (ORR_TYPE_VIEWPORT, NULL);

  self->session = g_object_ref (session);
  self->gauges = gauges;
  g_signal_connect_object (orr_membership_of (session), "changed", G_CALLBACK (gtk_widget_queue_draw),
                           self->marks, G_CONNECT_SWAPPED);
  g_signal_connect_object (gauges, "changed", G_CALLBACK (orr_viewport_queue_marks), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gauges, "grown", G_CALLBACK (orr_viewport_queue_scene), self, G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}
