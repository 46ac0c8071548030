#include "scene/orr-gizmo.h"

#include "scene/orr-stance.h"

/* In pixels. */
#define GRIP 6
#define HUB_GRIP 10
#define TIP_GRIP 9

/* In lengths of an arm. */
#define ARM_START 0.22
#define PATCH_START 0.42
#define PATCH_END 0.64
#define OUTER_RING 1.2

/* What is foreshortened to less than this is left out. */
#define LEAST_SEEN 0.22

typedef struct
{
  OrrGizmo *gizmo;
  const OrrView *view;
  OrrVec origin, sight;
  OrrVec arms[3];
  double length; /* of an arm, in metres */
} Layout;

OrrPose
orr_gizmo_find_pivot (const OrrFrame *frame, const GPtrArray *models, OrrVec *drift)
{
  OrrPose pivot = ORR_POSE_IDENTITY;
  OrrVec unbound = { 0 };

  for (guint i = 0; i < models->len; i++)
    {
      guint32 index = orr_stage_find_actor (frame->stage, models->pdata[i]);
      const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
      OrrPose pose = orr_frame_get_pose (frame, index);
      OrrVec foot = orr_box_get_center (actor->body);

      foot.z = CLAMP (0, actor->body.min.z, actor->body.max.z);
      unbound = orr_vec_mix (
          unbound,
          orr_pose_apply (
              orr_stage_get_actor (frame->stage, orr_stage_find_home (frame->stage, models->pdata[i]))->pose,
              foot),
          1.0 / (i + 1));
      pivot = (OrrPose){ orr_vec_mix (pivot.position, orr_pose_apply (pose, foot), 1.0 / (i + 1)),
                         pose.rotation };
    }
  *drift = orr_vec_sub (pivot.position, unbound);
  return pivot;
}

OrrQuat
orr_gizmo_find_skew (const OrrFrame *frame, const GPtrArray *models)
{
  const OrrNode *last = models->pdata[models->len - 1];

  return orr_quat_multiply (
      orr_placement_get_frame (last->parent).rotation,
      orr_quat_conjugate (
          orr_frame_get_parent_frame (frame, orr_stage_find_actor (frame->stage, last)).rotation));
}

static OrrHandle *
add_handle (Layout *self, OrrHandleShape shape, OrrAxes axes)
{
  OrrHandle *handle = &self->gizmo->handles[self->gizmo->n_handles++];

  handle->shape = shape;
  handle->axes = axes;
  handle->n_points = 0;
  return handle;
}

static void
add_point (Layout *self, OrrHandle *handle, OrrVec offset)
{
  OrrVec pixel = orr_view_project (self->view, orr_vec_madd (self->origin, offset, self->length));

  pixel.z = orr_vec_dot (offset, self->sight);
  handle->points[handle->n_points++] = pixel;
}

/* What is seen of @direction. */
static OrrVec
flatten (const Layout *self, OrrVec direction)
{
  return orr_vec_madd (direction, self->sight, -orr_vec_dot (direction, self->sight));
}

/* From the usual side Y lies behind Z. An arm that would hide behind a later one points the other way. */
static void
part_arms (Layout *self)
{
  for (guint axis = 2; axis-- > 0;)
    for (guint other = axis + 1; other < 3; other++)
      if (orr_vec_length (flatten (self, self->arms[other])) >= LEAST_SEEN &&
          orr_vec_dot (orr_vec_normalize (flatten (self, self->arms[axis])),
                       orr_vec_normalize (flatten (self, self->arms[other]))) > cos (40 * ORR_DEGREE))
        self->arms[axis] = orr_vec_scale (self->arms[axis], -1);
}

static void
add_arm (Layout *self, guint axis)
{
  double seen = orr_vec_length (flatten (self, self->arms[axis]));
  OrrHandle *handle;

  if (seen < LEAST_SEEN)
    return;

  /* Making up for some of the foreshortening leaves each enough to take hold of. */
  handle = add_handle (self, ORR_HANDLE_ARM, 1u << axis);
  add_point (self, handle, orr_vec_scale (self->arms[axis], ARM_START / seen));
  add_point (self, handle, orr_vec_scale (self->arms[axis], 1 / sqrt (seen)));
}

static void
add_patch (Layout *self, guint normal)
{
  OrrHandle *handle;

  if (fabs (orr_vec_dot (self->arms[normal], self->sight)) < 1.5 * LEAST_SEEN)
    return;
  handle = add_handle (self, ORR_HANDLE_PATCH, ORR_AXES_ALL ^ (1u << normal));
  for (guint i = 0; i < 4; i++)
    add_point (self, handle,
               orr_vec_madd (
                   orr_vec_scale (self->arms[(normal + 1) % 3], i == 1 || i == 2 ? PATCH_END : PATCH_START),
                   self->arms[(normal + 2) % 3], i >= 2 ? PATCH_END : PATCH_START));
}

static void
add_ring (Layout *self, OrrAxes axes, OrrVec across, OrrVec along)
{
  OrrHandle *handle = add_handle (self, ORR_HANDLE_RING, axes);

  for (guint i = 0; i < ORR_HANDLE_MAX_POINTS; i++)
    {
      double angle = 2 * G_PI * i / (ORR_HANDLE_MAX_POINTS - 1);

      add_point (self, handle, orr_vec_madd (orr_vec_scale (across, cos (angle)), along, sin (angle)));
    }
}

void
orr_gizmo_lay_out (OrrGizmo *self, OrrTool tool, OrrPose pivot, const OrrView *view)
{
  double depth = orr_view_project (view, pivot.position).z;
  Layout layout = { self, view, pivot.position, orr_view_get_sight (view, pivot.position),
                    .length = ORR_GIZMO_SIZE / orr_view_get_scale (view, depth) };

  self->tool = tool;
  self->n_handles = 0;
  if (tool == ORR_TOOL_SELECT || depth <= 0)
    return;
  for (guint axis = 0; axis < 3; axis++)
    layout.arms[axis] = orr_quat_apply (pivot.rotation, orr_axis_get_direction (axis));
  if (tool == ORR_TOOL_ROTATE)
    {
      add_ring (&layout, ORR_AXES_ALL, orr_vec_scale (view->right, OUTER_RING),
                orr_vec_scale (view->up, OUTER_RING));
      for (guint axis = 0; axis < 3; axis++)
        add_ring (&layout, 1u << axis, layout.arms[(axis + 1) % 3], layout.arms[(axis + 2) % 3]);
      return;
    }
  part_arms (&layout);
  for (guint axis = 0; axis < 3; axis++)
    add_patch (&layout, axis);
  for (guint axis = 0; axis < 3; axis++)
    add_arm (&layout, axis);
  add_point (&layout, add_handle (&layout, ORR_HANDLE_HUB, ORR_AXES_ALL), (OrrVec){ 0 });
}

static double
measure_to_segment (OrrVec from, OrrVec to, double x, double y)
{
  double dx = to.x - from.x;
  double dy = to.y - from.y;
  double along = ((x - from.x) * dx + (y - from.y) * dy) / MAX (dx * dx + dy * dy, 1e-9);

  along = CLAMP (along, 0, 1);
  return hypot (from.x + dx * along - x, from.y + dy * along - y);
}

static gboolean
is_inside (const OrrHandle *patch, double x, double y)
{
  guint n_left = 0;

  for (guint i = 0; i < patch->n_points; i++)
    {
      OrrVec from = patch->points[i];
      OrrVec to = patch->points[(i + 1) % patch->n_points];

      n_left += (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x);
    }
  return n_left == 0 || n_left == patch->n_points;
}

/* How far a pixel is from @handle, as a part of the distance at which that can still be gripped. */
static double
measure (const OrrHandle *handle, double x, double y)
{
  OrrVec last = handle->points[handle->n_points - 1];
  double nearest = INFINITY;

  if (handle->shape == ORR_HANDLE_PATCH)
    return is_inside (handle, x, y) ? 0.5 : INFINITY;
  if (handle->shape != ORR_HANDLE_RING)
    nearest = hypot (last.x - x, last.y - y) / (handle->shape == ORR_HANDLE_HUB ? HUB_GRIP : TIP_GRIP);

  /* Where rings cross, the one in front wins. */
  for (guint i = 1; i < handle->n_points; i++)
    nearest = fmin (nearest, measure_to_segment (handle->points[i - 1], handle->points[i], x, y) / GRIP +
                                 (handle->shape == ORR_HANDLE_RING && handle->points[i].z > 0.1 ? 0.4 : 0));
  return nearest;
}

OrrAxes
orr_gizmo_pick (const OrrGizmo *self, double x, double y)
{
  OrrAxes picked = ORR_AXES_NONE;
  double nearest = 1;

  for (guint i = 0; i < self->n_handles; i++)
    {
      double distance = measure (&self->handles[i], x, y);

      if (distance <= nearest)
        {
          nearest = distance;
          picked = self->handles[i].axes;
        }
    }
  return picked;
}

gboolean
orr_gizmo_locate (const OrrGizmo *self, OrrAxes axes, OrrVec *pixel)
{
  for (const OrrHandle *handle = self->handles; handle < self->handles + self->n_handles; handle++)
    for (guint i = handle->n_points; handle->axes == axes && i-- > 0;)
      {
        *pixel = handle->shape == ORR_HANDLE_PATCH ? orr_vec_mix (handle->points[0], handle->points[2], 0.5)
                                                   : handle->points[i];

        /* Rings cross at the quarters. */
        if ((handle->shape != ORR_HANDLE_RING || (i % 12 == 6 && pixel->z <= 0.1)) &&
            orr_gizmo_pick (self, pixel->x, pixel->y) == axes)
          return TRUE;
      }
  return FALSE;
}
