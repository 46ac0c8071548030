#include "orr-canvas.h"
#include "orr-scene-view-private.h"

#include <glib/gi18n.h>

#define DRAG_THRESHOLD 4
#define DEGREES_PER_PIXEL 0.35
#define ZOOM_PER_NOTCH 1.15
#define SNAP 0.5
#define FINEST 0.01

static const OrrStage *
get_stage (OrrSceneView *self)
{
  return orr_project_get_stage (orr_session_get_project (self->session));
}

static const OrrNode *
get_pressed (OrrSceneView *self)
{
  return orr_document_lookup (orr_session_get_document (self->session), self->pressed);
}

static GdkModifierType
get_modifiers (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller);
}

/* Platforms and cell spaces fill the view, and a drag on them usually means to orbit. So they move only by
 * their label, or once they are selected as a whole. */
static gboolean
is_handle (OrrSceneView *self, OrrHit hit, gboolean on_label)
{
  const OrrActor *actor = hit.actor != ORR_NONE ? orr_stage_get_actor (get_stage (self), hit.actor) : NULL;

  if (!actor)
    return FALSE;
  if (on_label || (!actor->is_platform && !actor->cells))
    return TRUE;
  return actor->node == orr_session_get_selection (self->session) &&
         orr_session_get_selected_cell (self->session) == ORR_NONE &&
         (actor->cells || actor->parent != ORR_NONE);
}

static void
on_drag_begin (OrrSceneView *self, double x, double y)
{
  gboolean on_label;
  OrrHit hit = orr_scene_view_pick (self, x, y, &on_label);

  gtk_widget_grab_focus (self->area);
  self->drag = ORR_DRAG_PENDING;
  self->camera_at_press = self->camera;
  self->pressed = hit.actor != ORR_NONE ? orr_stage_get_actor (get_stage (self), hit.actor)->node->id : 0;
  self->pressed_cell = hit.cell;
  self->pressed_point = hit.point;
  self->pressed_handle = is_handle (self, hit, on_label);
}

static void
start_drag (OrrSceneView *self, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  const OrrNode *node = get_pressed (self);

  self->framing = FALSE;
  if (button == GDK_BUTTON_PRIMARY && self->pressed_handle && node)
    {
      self->drag = ORR_DRAG_MOVE;
      self->position_at_press = orr_vec_load (orr_node_get (node, "position")->vector);
      orr_session_select (self->session, node, ORR_NONE);
      orr_document_begin (orr_session_get_document (self->session), _("Move Model"), ORR_ORIGIN_USER);
    }
  else
    self->drag = button == GDK_BUTTON_MIDDLE || (get_modifiers (gesture) & GDK_SHIFT_MASK) ? ORR_DRAG_PAN
                                                                                           : ORR_DRAG_ORBIT;
  gtk_widget_set_cursor_from_name (self->area, self->drag == ORR_DRAG_MOVE ? "move" : "grabbing");
}

static double
snap (double from, double by, double step)
{
  return by == 0 ? from : round ((from + by) / step) / round (1 / step);
}

/* Along its parent's floor, or with Shift up and down. Ctrl snaps. */
static void
move_model (OrrSceneView *self, double x, double y, GdkModifierType modifiers)
{
  const OrrStage *stage = get_stage (self);
  const OrrNode *node = get_pressed (self);
  OrrQuat turn =
      orr_stage_get_parent_frame (stage, orr_stage_get_actor (stage, orr_stage_find_actor (stage, node)))
          .rotation;
  OrrView view = orr_scene_view_get_view (self);
  OrrVec up = orr_quat_apply (turn, (OrrVec){ 0, 0, 1 });
  gboolean lifting = (modifiers & GDK_SHIFT_MASK) != 0;
  double step = modifiers & GDK_CONTROL_MASK ? SNAP : FINEST;
  OrrVec from = self->position_at_press;
  OrrVec point, by;

  if (!orr_ray_hit_plane (orr_view_get_ray (&view, x, y), self->pressed_point,
                          lifting ? orr_vec_cross (view.right, up) : up, &point))
    return;
  by = orr_quat_apply (orr_quat_conjugate (turn), orr_vec_sub (point, self->pressed_point));
  by = lifting ? (OrrVec){ 0, 0, by.z } : (OrrVec){ by.x, by.y, 0 };
  orr_document_set (orr_session_get_document (self->session), node, "position",
                    (OrrDatum){ .vector = { snap (from.x, by.x, step), snap (from.y, by.y, step),
                                            snap (from.z, by.z, step) } });
}

static void
on_drag_update (OrrSceneView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  OrrView view;
  double x, y;

  if (self->drag == ORR_DRAG_PENDING && hypot (dx, dy) >= DRAG_THRESHOLD)
    start_drag (self, GTK_GESTURE_SINGLE (gesture));
  if (self->drag <= ORR_DRAG_PENDING)
    return;
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->camera = self->camera_at_press;
  view = orr_scene_view_get_view (self);
  if (self->drag == ORR_DRAG_MOVE)
    move_model (self, x + dx, y + dy, get_modifiers (gesture));
  else if (self->drag == ORR_DRAG_PAN)
    orr_camera_pan (&self->camera, &view, dx, dy);
  else
    orr_camera_orbit (&self->camera, -dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
  orr_scene_view_refresh (self);
}

static void
finish_drag (OrrSceneView *self, void (*close_transaction) (OrrDocument *))
{
  if (self->drag == ORR_DRAG_MOVE)
    {
      close_transaction (orr_session_get_document (self->session));
      orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
    }
  self->drag = ORR_DRAG_NONE;
  gtk_widget_set_cursor (self->area, NULL);
  orr_scene_view_refresh (self);
}

static void
on_drag_end (OrrSceneView *self)
{
  /* A second click on a cell selects its whole space. */
  if (self->drag == ORR_DRAG_PENDING)
    {
      gboolean again = get_pressed (self) == orr_session_get_selection (self->session) &&
                       self->pressed_cell == orr_session_get_selected_cell (self->session);

      orr_session_select (self->session, get_pressed (self), again ? ORR_NONE : self->pressed_cell);
    }
  finish_drag (self, orr_document_commit);
}

gboolean
orr_scene_view_cancel_drag (OrrSceneView *self)
{
  if (self->drag <= ORR_DRAG_PENDING)
    return FALSE;
  self->camera = self->camera_at_press;
  finish_drag (self, orr_document_cancel);
  return TRUE;
}

static void
on_released (OrrSceneView *self, int n_presses)
{
  if (n_presses == 2)
    orr_scene_view_frame_selection (self);
}

static void
on_motion (OrrSceneView *self, double x, double y)
{
  /* GTK repeats the last motion after every frame that changes the layout. */
  if (self->hovering && x == self->x && y == self->y)
    return;
  self->hovering = TRUE;
  self->x = x;
  self->y = y;
  orr_scene_view_hover (self);
  if (self->drag == ORR_DRAG_NONE)
    {
      gboolean on_label;
      OrrHit hit = orr_scene_view_pick (self, x, y, &on_label);

      gtk_widget_set_cursor_from_name (self->area, is_handle (self, hit, on_label) ? "move" : NULL);
    }
}

static void
on_leave (OrrSceneView *self)
{
  self->hovering = FALSE;
  if (self->session)
    orr_scene_view_hover (self);
}

static void
zoom (OrrSceneView *self, double factor, double x, double y)
{
  OrrView view = orr_scene_view_get_view (self);
  OrrCamera camera = self->camera;

  if (self->drag > ORR_DRAG_PENDING)
    return;
  orr_camera_zoom (&camera, &view, factor, x, y);
  orr_scene_view_set_camera (self, camera);
}

static gboolean
on_scroll (OrrSceneView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  zoom (self, pow (ZOOM_PER_NOTCH, orr_scroll_get_notches (controller, dy)), self->x, self->y);
  return TRUE;
}

static void
on_pinch_begin (OrrSceneView *self)
{
  orr_scene_view_cancel_drag (self);
  self->last_pinch = 1;
}

static void
on_pinch (OrrSceneView *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    {
      zoom (self, self->last_pinch / scale, x, y);
      self->last_pinch = scale;
    }
}

/* The arrows alone belong to the player, so the camera takes them with Alt. */
static gboolean
on_key (OrrSceneView *self, guint key, guint code, GdkModifierType modifiers)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int upward = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int inward = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  OrrView view = orr_scene_view_get_view (self);
  OrrCamera camera = self->camera;

  if (inward && !(modifiers & GDK_CONTROL_MASK))
    zoom (self, pow (ZOOM_PER_NOTCH, -inward), view.width / 2, view.height / 2);
  else if ((across || upward) && (modifiers & GDK_ALT_MASK))
    {
      if (modifiers & GDK_SHIFT_MASK)
        orr_camera_pan (&camera, &view, -40 * across, 40 * upward);
      else
        orr_camera_orbit (&camera, 10 * across, 5 * upward);
      orr_scene_view_set_camera (self, camera);
    }
  else
    return FALSE;
  return TRUE;
}

static void
add_controller (OrrSceneView *self, gpointer controller, const char *signal, GCallback handler)
{
  if (!gtk_event_controller_get_widget (controller))
    gtk_widget_add_controller (self->area, controller);
  g_signal_connect_swapped (controller, signal, handler, self);
}

void
orr_scene_view_init_input (OrrSceneView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  add_controller (self, drag, "drag-begin", G_CALLBACK (on_drag_begin));
  add_controller (self, drag, "drag-update", G_CALLBACK (on_drag_update));
  add_controller (self, drag, "drag-end", G_CALLBACK (on_drag_end));
  add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  add_controller (self, motion, "motion", G_CALLBACK (on_motion));
  add_controller (self, motion, "leave", G_CALLBACK (on_leave));
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                  G_CALLBACK (on_scroll));
  add_controller (self, pinch, "begin", G_CALLBACK (on_pinch_begin));
  add_controller (self, pinch, "scale-changed", G_CALLBACK (on_pinch));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
