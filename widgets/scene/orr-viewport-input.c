#include "orr-compat.h"
#include "orr-viewport-carry.h"
#include "orr-viewport-private.h"
#include "scene/orr-footing.h"
#include "scene/orr-marquee.h"
#include "scene/orr-walk.h"

#define DRAG_THRESHOLD 4
#define DEGREES_PER_PIXEL 0.35
#define LOOK_DEGREES_PER_PIXEL 0.2
#define ZOOM_PER_NOTCH 1.15
#define EXTENDING (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

static const OrrStage *
get_stage (OrrViewport *self)
{
  return orr_project_get_stage (orr_viewport_get_project (self));
}

static const OrrNode *
lookup (OrrViewport *self, OrrId id)
{
  return orr_document_lookup (orr_session_get_document (self->session), id);
}

/* What a click on @actor selects. A drag leaves a selected instance whole, where a click goes into it. */
static const OrrActor *
find_choice (OrrViewport *self, guint32 actor, gboolean is_drag)
{
  const OrrStage *stage = get_stage (self);
  guint32 selected = orr_session_get_selected_actor (self->session);

  if (actor == ORR_NONE)
    return NULL;
  if (selected != ORR_NONE &&
      (is_drag || orr_stage_get_actor (stage, selected)->key != orr_session_get_chosen_key (self->session)))
    selected = orr_stage_get_actor (stage, selected)->parent;
  return orr_stage_get_actor (stage, orr_stage_find_choice (stage, actor, selected));
}

static void
select_entity (OrrViewport *self, OrrId model, OrrId key, guint32 cell)
{
  orr_session_select (self->session, lookup (self, model), cell);
  orr_session_choose_entity (self->session, key);
}

/* By itself, or as part of a group. What stands on a selected platform is still its own. */
static gboolean
goes_with_selection (OrrViewport *self, const OrrNode *model)
{
  for (const OrrNode *node = model; orr_node_is_model (node); node = node->parent)
    if (orr_session_is_selected (self->session, node) && (node == model || !orr_placement_is_platform (node)))
      return orr_session_get_selected_cell (self->session) == ORR_NONE;
  return FALSE;
}

/* Platforms and cell spaces fill the view, and a drag on them usually means to orbit. So they move only by
 * their label, or once they are selected as a whole. Scenery, which a click on the floor selects, has only
 * the gizmo. */
static gboolean
is_draggable (OrrViewport *self, OrrHit hit, gboolean on_label)
{
  const OrrActor *actor = hit.actor != ORR_NONE ? orr_stage_get_actor (get_stage (self), hit.actor) : NULL;

  if (!actor || actor->is_made || self->tool == ORR_TOOL_SELECT || self->walking.on)
    return FALSE;
  if (!on_label &&
      orr_footing_is_scenery (orr_project_get_frame (orr_viewport_get_project (self)), hit.actor))
    return FALSE;
  if (on_label || (!actor->is_platform && !actor->cells))
    return TRUE;
  return goes_with_selection (self, actor->node) && (actor->cells || actor->parent != ORR_NONE);
}

static void
on_drag_begin (OrrViewport *self, double x, double y, GtkGestureSingle *gesture)
{
  gboolean on_label;
  OrrHit hit;
  const OrrActor *clicked, *held;

  orr_viewport_cancel_drag (self);
  hit = orr_viewport_pick (self, x, y, &on_label);
  clicked = find_choice (self, hit.actor, FALSE);
  held = find_choice (self, hit.actor, TRUE);
  gtk_widget_grab_focus (self->area);
  g_signal_emit_by_name (self, "used");
  self->drag = ORR_DRAG_PENDING;
  self->modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  self->x = x;
  self->y = y;
  self->press = (OrrPress){
    .pixel = { x, y, 0 },
    .button = gtk_gesture_single_get_current_button (gesture),
    .model = clicked ? clicked->node->id : 0,
    .entity = clicked ? clicked->key : 0,
    .held = held ? held->node->id : 0,
    .held_entity = held ? held->key : 0,
    .cell = hit.cell,
    .point = hit.point,
    .moves_model = is_draggable (self, hit, on_label),
    .handle = orr_gizmo_pick (orr_viewport_get_gizmo (self), x, y),
    .grip = orr_viewport_pick_grip (self, x, y),
    .socket = orr_viewport_pick_socket (self, x, y),
    .outlook = self->outlook,
  };
}

static gboolean
start_transform (OrrViewport *self)
{
  const OrrPress *press = &self->press;
  const OrrNode *model = lookup (self, press->held);

  if (press->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  if (press->grip.kind)
    return orr_viewport_begin_grip (self, press->grip, ORR_AXES_ALL, press->pixel);
  if (orr_viewport_begin_join (self))
    return TRUE;
  if (press->handle)
    return orr_viewport_begin_transform (self, orr_viewport_get_gizmo (self)->tool, press->handle, NULL,
                                         press->pixel);
  if (!press->moves_model || !model)
    return FALSE;
  if (!goes_with_selection (self, model))
    orr_session_select (self->session, model, ORR_NONE);
  orr_session_choose_entity (self->session, press->held_entity);
  return orr_viewport_begin_transform (self, ORR_TOOL_MOVE, ORR_AXES_ALL, &press->point, press->pixel);
}

static OrrDrag
choose_drag (OrrViewport *self)
{
  guint button = self->press.button;

  if (self->walking.on)
    return ORR_DRAG_LOOK;
  if (button == GDK_BUTTON_PRIMARY && (self->tool == ORR_TOOL_SELECT || (self->modifiers & GDK_CONTROL_MASK)))
    return ORR_DRAG_BOX;
  return button == GDK_BUTTON_MIDDLE || (self->modifiers & GDK_SHIFT_MASK) ? ORR_DRAG_PAN : ORR_DRAG_ORBIT;
}

static void
start_drag (OrrViewport *self)
{
  if (start_transform (self))
    return;
  self->drag = choose_drag (self);
  gtk_widget_set_cursor_from_name (self->area, self->drag == ORR_DRAG_BOX ? "crosshair" : "grabbing");
  orr_viewport_hover (self);
}

/* By steps rather than from the press, since a camera that follows or walks moves meanwhile. */
static void
drag_camera (OrrViewport *self, double dx, double dy)
{
  OrrView view = orr_viewport_get_view (self);
  OrrCamera camera = self->outlook.camera;

  if (self->drag == ORR_DRAG_ORBIT)
    {
      orr_viewport_orbit (self, -dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
      return;
    }
  if (self->drag == ORR_DRAG_PAN)
    orr_camera_pan (&camera, &view, dx, dy);
  else
    orr_walk_look (&camera, -dx * LOOK_DEGREES_PER_PIXEL, dy * LOOK_DEGREES_PER_PIXEL);
  orr_viewport_steer (self, camera);
}

static void
on_drag_update (OrrViewport *self, double dx, double dy, GtkEventController *gesture)
{
  OrrVec last = { self->x, self->y, 0 };

  if (self->drag == ORR_DRAG_NONE || self->transforming.is_modal ||
      (self->drag == ORR_DRAG_PENDING && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  self->modifiers = gtk_event_controller_get_current_event_state (gesture);
  if (self->drag == ORR_DRAG_PENDING)
    start_drag (self);
  self->x = self->press.pixel.x + dx;
  self->y = self->press.pixel.y + dy;
  if (self->drag == ORR_DRAG_TRANSFORM)
    orr_viewport_update_transform (self);
  else if (self->drag == ORR_DRAG_JOIN)
    orr_viewport_hover (self);
  else if (self->drag == ORR_DRAG_BOX)
    gtk_widget_queue_draw (self->marks);
  else
    drag_camera (self, self->x - last.x, self->y - last.y);
}

static void
select_box (OrrViewport *self)
{
  OrrView view = orr_viewport_get_view (self);
  g_autoptr (GPtrArray) taken = orr_marquee_list (orr_project_get_frame (orr_viewport_get_project (self)),
                                                  &view, self->press.pixel, (OrrVec){ self->x, self->y, 0 });
  gboolean extends = (self->modifiers & (self->tool == ORR_TOOL_SELECT ? EXTENDING : GDK_SHIFT_MASK)) != 0;
  g_autoptr (GPtrArray) nodes = extends ? orr_session_list_selection (self->session) : g_ptr_array_new ();

  for (guint i = 0; i < taken->len; i++)
    if (!extends || !orr_session_is_selected (self->session, taken->pdata[i]))
      g_ptr_array_add (nodes, taken->pdata[i]);
  orr_session_select_all (self->session, nodes);
}

static void
click (OrrViewport *self)
{
  const OrrPress *press = &self->press;
  const OrrNode *model = lookup (self, press->model);
  gboolean is_chosen = model && orr_session_is_selected (self->session, model) &&
                       press->cell == orr_session_get_selected_cell (self->session);

  if (press->button == GDK_BUTTON_SECONDARY)
    {
      if (!model || !goes_with_selection (self, lookup (self, press->held)))
        select_entity (self, press->held, press->held_entity, press->cell);
      g_signal_emit_by_name (self, "context-menu", press->pixel.x, press->pixel.y);
    }
  else if (press->button != GDK_BUTTON_PRIMARY)
    return;
  else if (press->grip.kind)
    select_entity (
        self, press->grip.owner ? press->grip.owner : press->grip.node,
        orr_stage_get_actor (get_stage (self), orr_session_get_selected_actor (self->session))->key,
        ORR_NONE);
  else if (!(self->modifiers & EXTENDING))
    select_entity (self, press->model, press->entity,
                   is_chosen ? ORR_NONE : press->cell); /* a second click on a cell takes its space */
  else if (lookup (self, press->held))
    orr_session_toggle (self->session, lookup (self, press->held));
}

static void
finish_drag (OrrViewport *self)
{
  self->drag = ORR_DRAG_NONE;
  gtk_widget_set_cursor (self->area, NULL);
  orr_viewport_refresh_marks (self);
}

static void
on_drag_end (OrrViewport *self)
{
  if (self->drag == ORR_DRAG_NONE || self->transforming.is_modal)
    return;
  if (self->drag == ORR_DRAG_PENDING)
    click (self);
  else if (self->drag == ORR_DRAG_BOX)
    select_box (self);
  else if (self->drag == ORR_DRAG_JOIN)
    orr_viewport_end_join (self);
  else if (self->drag == ORR_DRAG_TRANSFORM)
    orr_viewport_end_transform (self, orr_document_commit);
  finish_drag (self);
  orr_session_flush (self->session);
}

gboolean
orr_viewport_cancel_drag (OrrViewport *self)
{
  if (self->drag <= ORR_DRAG_PENDING)
    return FALSE;
  if (self->drag == ORR_DRAG_TRANSFORM)
    orr_viewport_end_transform (self, orr_document_cancel);
  else if (self->drag == ORR_DRAG_CARRY)
    orr_viewport_end_carry (self, FALSE);
  else if (self->drag != ORR_DRAG_LOOK)
    self->outlook = self->press.outlook;
  finish_drag (self);
  orr_viewport_refresh (self);
  return TRUE;
}

gboolean
orr_viewport_cancel (OrrViewport *self)
{
  gboolean was_busy = orr_viewport_cancel_drag (self) || self->walking.on;

  orr_viewport_end_walk (self, TRUE);
  return was_busy;
}

static void
on_released (OrrViewport *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  if (self->drag <= ORR_DRAG_PENDING && orr_click_is_double (gesture, x, y) && !self->walking.on &&
      !(gtk_event_controller_get_current_event_state (gesture) & EXTENDING))
    orr_viewport_frame_selection (self);
}

static void
on_motion (OrrViewport *self, double x, double y)
{
  /* GTK repeats the last motion after every frame that changes the layout. */
  gboolean is_repeat = self->hovering && x == self->x && y == self->y;

  self->hovering = TRUE;
  if (is_repeat || self->drag != ORR_DRAG_NONE || !orr_viewport_get_project (self))
    return;
  self->x = x;
  self->y = y;
  orr_viewport_hover (self);
  gtk_widget_set_cursor_from_name (
      self->area, self->hovered_handle || self->hovered_grip.kind || self->joining.hovered.model ? "grab"
                  : is_draggable (self, self->pointed, self->points_at_label)                    ? "move"
                                                                                                 : NULL);
}

static void
on_leave (OrrViewport *self)
{
  self->hovering = FALSE;
  if (self->session)
    orr_viewport_hover (self);
}

static void
zoom (OrrViewport *self, double factor, double x, double y)
{
  OrrView view = orr_viewport_get_view (self);
  OrrCamera camera = self->outlook.camera;

  if (self->walking.on)
    orr_viewport_change_speed (self, 1 / factor);
  else if (self->drag <= ORR_DRAG_PENDING)
    {
      g_signal_emit_by_name (self, "used");
      orr_camera_zoom (&camera, &view, factor, x, y);
      orr_viewport_steer (self, camera);
    }
}

static gboolean
on_scroll (OrrViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  zoom (self, pow (ZOOM_PER_NOTCH, orr_scroll_get_notches (controller, dy)), self->x, self->y);
  return TRUE;
}

static void
on_pinch_begin (OrrViewport *self)
{
  orr_viewport_cancel_drag (self);
  self->last_pinch = 1;
}

static void
on_pinch (OrrViewport *self, double scale, GtkGesture *gesture)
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
on_key (OrrViewport *self, guint key, guint code, GdkModifierType modifiers)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int upward = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int inward = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  OrrView view = orr_viewport_get_view (self);
  OrrCamera camera = self->outlook.camera;

  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    g_signal_emit_by_name (self, "context-menu", view.width / 2, view.height / 2);
  else if (inward && !(modifiers & GDK_CONTROL_MASK))
    zoom (self, pow (ZOOM_PER_NOTCH, -inward), view.width / 2, view.height / 2);
  else if ((!across && !upward) || !(modifiers & GDK_ALT_MASK))
    return FALSE;
  else if (modifiers & GDK_SHIFT_MASK)
    {
      orr_camera_pan (&camera, &view, -40 * across, 40 * upward);
      orr_viewport_steer (self, camera);
    }
  else
    orr_viewport_orbit (self, 10 * across, 5 * upward);
  return TRUE;
}

static gboolean
on_window_event (OrrViewport *self, GdkEvent *event)
{
  gboolean is_handled;

  if (self->drag != ORR_DRAG_TRANSFORM)
    return self->walking.on && orr_viewport_handle_walk (self, event);
  is_handled = orr_viewport_handle_transform (self, event);

  /* Keys that are already waiting must find the commands enabled again. */
  if (self->drag != ORR_DRAG_TRANSFORM)
    orr_session_flush (self->session);
  return is_handled;
}

/* The controller that was added last runs first, so this one comes before the window's shortcuts. */
void
orr_viewport_set_grab (OrrViewport *self, gboolean grabs)
{
  if (self->grab)
    gtk_widget_remove_controller (gtk_event_controller_get_widget (self->grab), self->grab);
  self->grab = grabs ? gtk_event_controller_legacy_new () : NULL;
  if (!grabs)
    return;
  gtk_event_controller_set_propagation_phase (self->grab, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->grab, "event", G_CALLBACK (on_window_event), self);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), self->grab);
}

static void
add_controller (OrrViewport *self, gpointer controller, const char *signal, GCallback handler)
{
  if (!gtk_event_controller_get_widget (controller))
    gtk_widget_add_controller (self->area, controller);
  g_signal_connect_swapped (controller, signal, handler, self);
}

void
orr_viewport_init_input (OrrViewport *self)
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
