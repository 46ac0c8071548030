#include "scene/orr-grip.h"

#include "base/orr-number.h"
#include "model/orr-poses.h"
#include "model/orr-waypoints.h"

#include <glib/gi18n-lib.h>

/* An axis that is dragged this near to one of its model's own takes that one. */
#define MAGNET (7 * ORR_DEGREE)

/* In metres. A waypoint that is dropped this near to its neighbour is removed. */
#define MERGE 0.15

/* How near the limits may come, since equal ones would set the joint free. */
#define LEAST_ANGLE 1
#define LEAST_TRAVEL 0.001

/* clang-format off */
static const struct
{
  const char *name, *property, *label, *step;
} kinds[] = {
  [ORR_GRIP_NONE] = { "" },
  [ORR_GRIP_PIVOT] = { "pivot", "pivot", N_("Pivot"), N_("Move Pivot") },
  [ORR_GRIP_POINT] = { "point", "position", N_("Point"), N_("Move Point") },
  [ORR_GRIP_TIP] = { "tip", "tip", N_("Tip"), N_("Move Tip") },
  [ORR_GRIP_TOOL] = { "tool", "tip", N_("Tool"), N_("Move Tool") },
  [ORR_GRIP_POSE] = { "pose", "value", N_("Pose"), N_("Move Pose") },
  [ORR_GRIP_WAYPOINT] = { "waypoint", "value", N_("Drag it onto the next to remove it"), N_("Move Point") },
  [ORR_GRIP_MIDWAY] = { "midway", "value", N_("Drag to add a point"), N_("Add Point") },
  [ORR_GRIP_TILT] = { "tilt", "tip", N_("Tilt the tool"), N_("Turn Tool") },
  [ORR_GRIP_SPIN] = { "spin", "tip", N_("Spin the tool"), N_("Turn Tool") },
  [ORR_GRIP_AXIS] = { "axis", "axis", N_("Axis"), N_("Turn Axis") },
  [ORR_GRIP_LOW] = { "low", "low", N_("Lower limit"), N_("Move Limit") },
  [ORR_GRIP_HIGH] = { "high", "high", N_("Upper limit"), N_("Move Limit") },
  [ORR_GRIP_VALUE] = { "value", "value", N_("Starts at"), N_("Move Joint") },
};
/* clang-format on */

const char *
orr_grip_kind_get_name (OrrGripKind kind)
{
  return kinds[kind].name;
}

const char *
orr_grip_name_step (const OrrGrip *self)
{
  return _(kinds[self->kind].step);
}

OrrMotion
orr_grip_start_motion (const OrrGrip *self, const OrrView *view, OrrVec pixel, OrrAxes axes)
{
  OrrPose about = { self->middle, orr_quat_aim (orr_quat_apply (self->frame.rotation, self->joint.axis)) };

  if (orr_grip_is_place (self) || orr_grip_is_direction (self))
    return (
        OrrMotion){ ORR_TOOL_MOVE, *view, { self->place, self->frame.rotation }, self->place, pixel, axes };
  return (OrrMotion){ self->joint.kind == ORR_JOINT_REVOLUTE ? ORR_TOOL_ROTATE : ORR_TOOL_MOVE,
                      *view,
                      about,
                      self->place,
                      pixel,
                      ORR_AXES_Z,
                      .local = TRUE };
}

static double
snap (double number, double step)
{
  return round (round (number / step) * step * 1e6) / 1e6 + 0.0;
}

/* Where the pointer meets the sphere that the end of the axis moves on, on the side where that started. */
static OrrVec
find_direction (const OrrGrip *self, const OrrMotion *motion, OrrVec pointer)
{
  OrrVec pixel = orr_vec_add (self->pixel, orr_vec_sub (pointer, motion->start));
  OrrRay ray = orr_view_get_ray (&motion->view, pixel.x, pixel.y);
  OrrVec arm = orr_vec_sub (self->place, self->middle);
  OrrVec offset = orr_vec_sub (ray.origin, self->middle);
  OrrVec beside = orr_vec_madd (offset, ray.direction, -orr_vec_dot (offset, ray.direction));
  double depth = sqrt (MAX (orr_vec_dot (arm, arm) - orr_vec_dot (beside, beside), 0));
  OrrVec world =
      orr_vec_madd (beside, ray.direction,
                    orr_vec_dot (arm, orr_view_get_sight (&motion->view, self->place)) > 0 ? depth : -depth);

  return orr_quat_apply (orr_quat_conjugate (self->frame.rotation), orr_vec_normalize (world));
}

static OrrVec
choose_axis (const OrrGrip *self, const OrrMotion *motion, OrrVec pointer, OrrSnapping snapping)
{
  OrrVec axis = find_direction (self, motion, pointer);
  double step = (snapping.on ? snapping.angle : 1) * ORR_DEGREE;
  double heading = round (atan2 (axis.y, axis.x) / step) * step;
  double rise = round (asin (CLAMP (axis.z, -1, 1)) / step) * step;

  if (orr_axes_count (motion->axes) == 1)
    return orr_axis_get_direction (orr_axes_get_normal (motion->axes));
  for (guint i = 0; i < 3; i++)
    if (fabs (orr_axis_get_part (i, axis)) > cos (MAGNET))
      return orr_vec_scale (orr_axis_get_direction (i), copysign (1, orr_axis_get_part (i, axis)));
  return (OrrVec){ cos (heading) * cos (rise), sin (heading) * cos (rise), sin (rise) };
}

/* A number that is typed is the new value itself. */
static double
choose_number (const OrrGrip *self, const OrrMotion *motion, OrrSnapping snapping)
{
  double from = self->kind == ORR_GRIP_LOW    ? self->joint.low
                : self->kind == ORR_GRIP_HIGH ? self->joint.high
                                              : self->joint.start;

  if (*motion->typed[0])
    return motion->amount[motion->tool == ORR_TOOL_ROTATE ? 0 : 2];
  if (motion->tool == ORR_TOOL_ROTATE)
    return snap (from + motion->turned, snapping.on ? snapping.angle : 1);
  return snap (from + motion->amount[2], snapping.on ? snapping.length : 1e-6);
}

static void
set_number (const OrrGrip *self, OrrDocument *document, const OrrNode *node, double number)
{
  OrrJoint joint = self->joint;
  double least = joint.kind == ORR_JOINT_REVOLUTE ? LEAST_ANGLE : LEAST_TRAVEL;

  if (self->kind == ORR_GRIP_VALUE)
    joint.start = number;
  else
    {
      joint.low = self->kind == ORR_GRIP_LOW ? MIN (number, joint.high - least) : joint.low;
      joint.high = self->kind == ORR_GRIP_HIGH ? MAX (number, joint.low + least) : joint.high;
      orr_document_set (document, node, "low", (OrrDatum){ .real = joint.low });
      orr_document_set (document, node, "high", (OrrDatum){ .real = joint.high });
    }
  if (!self->is_free || self->kind != ORR_GRIP_VALUE)
    joint.start = CLAMP (joint.start, joint.low, joint.high);
  orr_document_set (document, node, "value", (OrrDatum){ .real = joint.start });
  orr_posing_keep_in_step (document, node);
}

/* From the world as it is shown to that of @controller, which for an instance lies in its definition. */
static OrrPose
get_passage (const OrrGrip *self, const OrrNode *controller)
{
  return orr_pose_compose (orr_posing_get_floor (controller->parent), orr_pose_invert (self->frame));
}

/* @to is in the grip's frame. A spin keeps to the tool's own axis. */
static double
turn_tool (const OrrGrip *self, OrrDocument *document, const OrrNode *controller, OrrVec to)
{
  OrrVec from = orr_quat_apply (orr_quat_conjugate (self->frame.rotation),
                                orr_vec_normalize (orr_vec_sub (self->place, self->middle)));
  OrrVec normal = orr_vec_cross (from, to);
  OrrVec axis = self->kind == ORR_GRIP_SPIN || orr_vec_length (normal) < 1e-9 ? self->joint.axis
                                                                              : orr_vec_normalize (normal);

  return orr_posing_turn_tool (
      document, controller,
      orr_quat_from_axis (orr_quat_apply (orr_posing_get_floor (controller->parent).rotation, axis),
                          atan2 (orr_vec_dot (normal, axis), orr_vec_dot (from, to))));
}

static void
move_parameter (OrrGrip *self, OrrDocument *document, const OrrNode *parameter, OrrVec place)
{
  const OrrNode *owner = orr_document_lookup (document, self->owner);
  OrrArm arm;

  if (self->kind == ORR_GRIP_POSE && orr_arm_read (&arm, document, owner))
    self->miss = orr_arm_move_pose (&arm, document, parameter, place);
  else if (self->kind != ORR_GRIP_POSE && owner)
    orr_waypoints_put (document, owner, parameter, self->index, self->kind == ORR_GRIP_MIDWAY, place, MERGE);
}

void
orr_grip_apply (OrrGrip *self, const OrrMotion *motion, OrrVec pointer, OrrSnapping snapping,
                OrrDocument *document)
{
  const OrrNode *node = orr_document_lookup (document, self->node);
  OrrVec shift = orr_motion_get_shift (motion), tool;
  OrrVec place = orr_pose_apply (orr_pose_invert (self->frame), orr_vec_add (self->place, shift));

  if (!node)
    return;
  if (self->kind == ORR_GRIP_TOOL && orr_posing_find_tool (document, node, &tool))
    self->miss = orr_posing_move_tool (
        document, node, orr_vec_add (tool, orr_quat_apply (get_passage (self, node).rotation, shift)));
  else if (orr_grip_is_of_tool (self))
    self->miss = turn_tool (self, document, node, choose_axis (self, motion, pointer, snapping));
  else if (self->owner)
    move_parameter (self, document, node, place);
  else if (orr_grip_is_place (self))
    orr_placement_set_vector (document, node, kinds[self->kind].property, place);
  else if (self->kind == ORR_GRIP_AXIS)
    orr_placement_set_vector (document, node, "axis", choose_axis (self, motion, pointer, snapping));
  else
    set_number (self, document, node, choose_number (self, motion, snapping));
}

static void
append_number (GString *text, double number)
{
  g_string_append (text, orr_number_format_rounded (snap (number, 1e-3), 9).text);
}

static void
append_value (const OrrGrip *self, const OrrDatum *value, GString *text)
{
  gboolean is_vector = orr_grip_is_place (self) || orr_grip_is_direction (self);

  if (self->is_free && (self->kind == ORR_GRIP_LOW || self->kind == ORR_GRIP_HIGH))
    {
      g_string_append (text, _("None; drag to set one"));
      return;
    }
  for (guint i = 0; i < (is_vector ? 3 : 1); i++)
    append_number (i ? g_string_append (text, ", ") : text, is_vector ? value->vector[i] : value->real);
  if (self->kind != ORR_GRIP_AXIS)
    g_string_append (text, !is_vector && self->joint.kind == ORR_JOINT_REVOLUTE ? "°" : " m");
}

static void
append_place (const OrrGrip *self, OrrVec place, GString *text)
{
  append_value (self, &(OrrDatum){ .vector = { place.x, place.y, place.z } }, text);
}

char *
orr_grip_describe (const OrrGrip *self, const OrrDocument *document)
{
  const OrrNode *node = orr_document_lookup (document, self->node);
  GString *text;
  OrrVec tool;

  if (!node)
    return NULL;
  text = g_string_new (NULL);
  g_string_printf (text, "%s · %s\n", orr_node_get (node, "name")->text, _(kinds[self->kind].label));
  if (orr_grip_is_of_tool (self) && orr_posing_find_tool (document, node, &tool))
    append_place (self, orr_pose_apply (orr_pose_invert (get_passage (self, node)), tool), text);
  else if (self->owner)
    append_place (self, self->place, text);
  else
    append_value (self, orr_node_get (node, kinds[self->kind].property), text);
  if ((self->kind == ORR_GRIP_POINT || self->kind == ORR_GRIP_POSE) && self->miss == 0)
    g_string_append_printf (text, "\n%s", _("Within reach"));
  else if (self->miss > 0 && isfinite (self->miss))
    g_string_append_printf (g_string_append_c (text, '\n'),
                            _("Out of reach by %s m"), orr_number_format_rounded (self->miss, 2).text);
  return g_string_free (text, FALSE);
}
