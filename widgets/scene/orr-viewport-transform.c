#include "base/orr-array.h"
#include "model/orr-snap.h"
#include "model/orr-transform.h"
#include "orr-preferences.h"
#include "orr-viewport-private.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-footing.h"

#include <glib/gi18n.h>

static const OrrActor *
get_actor (OrrViewport *self, const OrrNode *model)
{
  const OrrStage *stage = orr_project_get_stage (orr_viewport_get_project (self));

  return orr_stage_get_actor (stage, orr_stage_find_actor (stage, model));
}

/* @models is not empty. */
static OrrPose
find_pivot (OrrViewport *self, const GPtrArray *models, OrrVec *drift)
{
  OrrPose pivot =
      orr_gizmo_find_pivot (orr_project_get_frame (orr_viewport_get_project (self)), models, drift);
  guint32 cell = orr_session_get_selected_cell (self->session);

  if (cell != ORR_NONE)
    pivot.position = orr_vec_add (orr_cell_get_world (get_actor (self, models->pdata[0]), cell), *drift);
  return pivot;
}

static void
lay_out_gizmo (OrrViewport *self)
{
  g_autoptr (GPtrArray) models = orr_session_list_movable (self->session);
  OrrView view = orr_viewport_get_view (self);
  const OrrGrip *grip = orr_viewport_get_selected_grip (self);
  OrrPose pivot;
  OrrVec drift;

  if (grip)
    orr_gizmo_lay_out (&self->gizmo, ORR_TOOL_MOVE, (OrrPose){ grip->place, ORR_QUAT_IDENTITY }, &view);
  if (models->len == 0 || (models->len == 1 && get_actor (self, models->pdata[0])->hidden) ||
      get_actor (self, models->pdata[0])->is_made)
    return;
  pivot = find_pivot (self, models, &drift);

  /* One model can only be stretched along its own sides. */
  if (!orr_preferences_get ("local-axes").integer && (self->tool != ORR_TOOL_SCALE || models->len > 1))
    pivot.rotation = ORR_QUAT_IDENTITY;
  orr_gizmo_lay_out (&self->gizmo,
                     orr_session_get_selected_cell (self->session) != ORR_NONE ? ORR_TOOL_MOVE : self->tool,
                     pivot, &view);
}

const OrrGizmo *
orr_viewport_get_gizmo (OrrViewport *self)
{
  if (!self->gizmo_is_current)
    {
      self->gizmo.n_handles = 0;
      if (orr_viewport_get_project (self))
        orr_viewport_lay_out_rig (self);
      if (orr_viewport_get_project (self) && self->tool != ORR_TOOL_SELECT && !self->walking.on)
        lay_out_gizmo (self);
    }
  self->gizmo_is_current = TRUE;
  return &self->gizmo;
}

static const char *
name_step (OrrTool tool, guint32 cell)
{
  if (cell != ORR_NONE)
    return _("Move Cell");
  return tool == ORR_TOOL_MOVE ? _("Move") : tool == ORR_TOOL_ROTATE ? _("Rotate") : _("Scale");
}

static void
begin_drag (OrrViewport *self, const char *step, const char *cursor)
{
  self->drag = ORR_DRAG_TRANSFORM;
  gtk_widget_set_cursor_from_name (self->area, cursor);
  orr_document_begin (orr_session_get_document (self->session), step, ORR_ORIGIN_USER);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}

gboolean
orr_viewport_begin_grip (OrrViewport *self, OrrGrip grip, OrrAxes axes, OrrVec pixel)
{
  OrrView view = orr_viewport_get_view (self);

  if (orr_document_is_editing (orr_session_get_document (self->session)))
    return FALSE;
  self->transforming = (OrrTransforming){
    .motion = orr_grip_start_motion (&grip, &view, pixel, axes),
    .cell = ORR_NONE,
    .grip = grip,
    .knows_pointer = TRUE,
    .may_lift = orr_grip_is_place (&grip) && axes == ORR_AXES_ALL,
  };
  begin_drag (self, orr_grip_name_step (&grip), "grabbing");
  return TRUE;
}

gboolean
orr_viewport_begin_transform (OrrViewport *self, OrrTool tool, OrrAxes axes, const OrrVec *grip, OrrVec pixel)
{
  OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GPtrArray) models = orr_session_list_movable (self->session);
  OrrTransforming *state = &self->transforming;
  OrrPose pivot;
  OrrVec drift;

  if (tool == ORR_TOOL_MOVE && orr_viewport_get_rig (self)->grips->len > 0 &&
      orr_viewport_get_selected_grip (self))
    return orr_viewport_begin_grip (self, *orr_viewport_get_selected_grip (self), axes, pixel);
  if (models->len == 0 || orr_document_is_editing (document))
    return FALSE;
  pivot = find_pivot (self, models, &drift);
  *state = (OrrTransforming){
    .motion = { tool, orr_viewport_get_view (self), pivot, grip ? *grip : pivot.position, pixel, axes,
                .local = !grip && (orr_preferences_get ("local-axes").integer ||
                                   (tool == ORR_TOOL_SCALE && models->len == 1 && self->tool == tool)),
                .drift = drift,
                .skew =
                    orr_gizmo_find_skew (orr_project_get_frame (orr_viewport_get_project (self)), models) },
    .models = orr_array_new (sizeof (OrrId), NULL),
    .feet = orr_array_new (sizeof (OrrVec), NULL),
    .cell = orr_session_get_selected_cell (self->session),
    .knows_pointer = TRUE,
    .may_lift = tool == ORR_TOOL_MOVE && axes == ORR_AXES_ALL,
  };
  for (guint i = 0; i < models->len; i++)
    {
      const OrrNode *model = models->pdata[i];

      g_array_append_val (state->models, model->id);
      g_array_append_vals (state->feet, (OrrVec[]){ orr_placement_get_world (model).position }, 1);
    }
  begin_drag (self, name_step (tool, state->cell), tool == ORR_TOOL_MOVE ? "move" : "grabbing");
  return TRUE;
}

/* A free move along the floor keeps to the terrain. NULL for any other. */
static double *
find_rises (OrrViewport *self, const GPtrArray *models)
{
  const OrrTransforming *state = &self->transforming;
  OrrVec shift = orr_motion_get_shift (&state->motion);

  if (state->motion.tool != ORR_TOOL_MOVE || state->motion.axes != ORR_AXES_ALL || shift.z != 0 ||
      state->cell != ORR_NONE || models->len != state->feet->len)
    return NULL;
  return orr_footing_find_rises (orr_project_get_frame (orr_viewport_get_project (self)), models,
                                 (const OrrVec *) state->feet->data, shift);
}

/* A typed amount is meant exactly, and so is a move with Alt. */
static double
choose_reach (OrrViewport *self)
{
  const OrrMotion *motion = &self->transforming.motion;

  return motion->tool != ORR_TOOL_MOVE || motion->axes == ORR_AXES_Z || *motion->typed[0] ||
                 *motion->typed[1] || *motion->typed[2] || self->modifiers & GDK_ALT_MASK
             ? 0
             : orr_viewport_get_reach (self, motion->pivot.position);
}

static void
apply (OrrViewport *self)
{
  const OrrTransforming *state = &self->transforming;
  OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GPtrArray) models = g_ptr_array_sized_new (state->models->len);
  g_autoptr (GArray) joints = NULL;
  g_autofree double *rises = NULL;

  for (guint i = 0; i < state->models->len; i++)
    {
      const OrrNode *model = orr_document_lookup (document, g_array_index (state->models, OrrId, i));

      if (model)
        g_ptr_array_add (models, (gpointer) model);
    }
  rises = find_rises (self, models);
  orr_document_rewind (document);
  joints = orr_snap_list_joints (document, models);
  if (state->cell == ORR_NONE)
    orr_motion_apply (&state->motion, document, models);
  else if (models->len > 0)
    orr_cell_set_world (document, get_actor (self, models->pdata[0]), state->cell,
                        orr_vec_add (orr_vec_sub (state->motion.pivot.position, state->motion.drift),
                                     orr_motion_get_shift (&state->motion)));
  for (guint i = 0; rises && i < models->len; i++)
    if (rises[i] != 0)
      orr_transform_shift (document, models->pdata[i], (OrrVec){ 0, 0, rises[i] });
  orr_snap_settle (document, models, joints, choose_reach (self));
}

void
orr_viewport_update_transform (OrrViewport *self)
{
  OrrMotion *motion = &self->transforming.motion;
  OrrSnapping snapping = { !orr_preferences_get ("snap").integer != !(self->modifiers & GDK_CONTROL_MASK),
                           orr_preferences_get ("grid-step").real, orr_preferences_get ("angle-step").real };

  if (self->transforming.may_lift)
    motion->axes = self->modifiers & GDK_SHIFT_MASK ? ORR_AXES_Z : ORR_AXES_ALL;
  orr_motion_update (motion, self->x, self->y, snapping);
  if (self->transforming.grip.kind)
    {
      orr_document_rewind (orr_session_get_document (self->session));
      orr_grip_apply (&self->transforming.grip, motion, (OrrVec){ self->x, self->y, 0 }, snapping,
                      orr_session_get_document (self->session));
    }
  else
    apply (self);
  orr_viewport_refresh (self);
}

void
orr_viewport_end_transform (OrrViewport *self, void (*close_transaction) (OrrDocument *))
{
  OrrDocument *document = orr_session_get_document (self->session);

  /* Another project may have been opened meanwhile. */
  if (orr_document_is_editing (document))
    close_transaction (document);
  g_clear_pointer (&self->transforming.models, g_array_unref);
  g_clear_pointer (&self->transforming.feet, g_array_unref);
  self->transforming = (OrrTransforming){ 0 };
  self->drag = ORR_DRAG_NONE;
  gtk_widget_set_cursor (self->area, NULL);
  orr_viewport_set_hint (self, NULL);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}

void
orr_viewport_start_transform (OrrViewport *self, OrrTool tool)
{
  OrrTransforming *state = &self->transforming;

  if (self->drag != ORR_DRAG_NONE || !self->grab)
    return;
  orr_viewport_end_walk (self, FALSE);

  /* A cell can only be moved. */
  if (tool != ORR_TOOL_MOVE && orr_session_get_selected_cell (self->session) != ORR_NONE)
    orr_session_select (self->session, orr_session_get_selection (self->session), ORR_NONE);
  if (!orr_viewport_begin_transform (self, tool, tool == ORR_TOOL_ROTATE ? ORR_AXES_Z : ORR_AXES_ALL, NULL,
                                     (OrrVec){ self->x, self->y, 0 }))
    return;
  state->is_modal = TRUE;
  state->may_lift = FALSE;
  state->knows_pointer = self->hovering;
  if (!self->hovering)
    {
      state->motion.start = orr_view_project (&state->motion.view, state->motion.pivot.position);
      self->x = state->motion.start.x;
      self->y = state->motion.start.y;
    }
  self->modifiers = 0;
  orr_viewport_set_hint (
      self,
      _("Move the pointer or type an amount. X, Y or Z keeps to an axis, and Ctrl snaps. Click or press Enter to finish, or Esc to cancel."));
  orr_viewport_update_transform (self);
}

/* The state of a key's event is that from before it. */
static GdkModifierType
read_modifiers (GdkEvent *event)
{
  guint key = gdk_key_event_get_keyval (event);
  GdkModifierType own = key == GDK_KEY_Control_L || key == GDK_KEY_Control_R ? GDK_CONTROL_MASK
                        : key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R   ? GDK_SHIFT_MASK
                        : key == GDK_KEY_Alt_L || key == GDK_KEY_Alt_R       ? GDK_ALT_MASK
                                                                             : 0;

  return gdk_event_get_event_type (event) == GDK_KEY_PRESS ? gdk_event_get_modifier_state (event) | own
                                                           : gdk_event_get_modifier_state (event) & ~own;
}

static void
press_key (OrrViewport *self, guint key)
{
  OrrTransforming *state = &self->transforming;
  OrrAxes axis = key == GDK_KEY_x   ? ORR_AXES_X
                 : key == GDK_KEY_y ? ORR_AXES_Y
                 : key == GDK_KEY_z ? ORR_AXES_Z
                                    : ORR_AXES_NONE;
  gboolean excludes = (self->modifiers & GDK_SHIFT_MASK) && state->motion.tool != ORR_TOOL_ROTATE;

  if (key == GDK_KEY_Escape)
    orr_viewport_end_transform (self, orr_document_cancel);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    orr_viewport_end_transform (self, orr_document_commit);
  else if (axis && state->grip.kind <= ORR_GRIP_AXIS)
    {
      state->may_lift = FALSE;
      orr_motion_constrain (&state->motion, excludes ? ORR_AXES_ALL ^ axis : axis);
    }
  else
    orr_motion_type (&state->motion, gdk_keyval_to_unicode (key));
}

static void
follow_pointer (OrrViewport *self, GdkEvent *event)
{
  GtkNative *native = gtk_widget_get_native (self->area);
  double x, y, left, top;

  gtk_native_get_surface_transform (native, &left, &top);
  if (!gdk_event_get_position (event, &x, &y) ||
      !gtk_widget_translate_coordinates (GTK_WIDGET (native), self->area, x - left, y - top, &x, &y) ||
      (x == self->x && y == self->y))
    return;
  if (!self->transforming.knows_pointer)
    self->transforming.motion.start = (OrrVec){ x, y, 0 };
  self->transforming.knows_pointer = TRUE;
  self->x = x;
  self->y = y;
  self->modifiers = gdk_event_get_modifier_state (event);
  orr_viewport_update_transform (self);
}

gboolean
orr_viewport_handle_transform (OrrViewport *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE)
    {
      self->modifiers = read_modifiers (event);
      if (type == GDK_KEY_PRESS)
        press_key (self, gdk_keyval_to_lower (gdk_key_event_get_keyval (event)));
      if (self->drag == ORR_DRAG_TRANSFORM)
        orr_viewport_update_transform (self);
      return TRUE;
    }
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    {
      gboolean accepts = type == GDK_TOUCH_BEGIN || gdk_button_event_get_button (event) == GDK_BUTTON_PRIMARY;

      orr_viewport_end_transform (self, accepts && self->transforming.is_modal ? orr_document_commit
                                                                               : orr_document_cancel);
      return TRUE;
    }
  if (type == GDK_MOTION_NOTIFY && self->transforming.is_modal)
    follow_pointer (self, event);
  return type == GDK_SCROLL;
}
