#include "geometry/orr-vec.h"

#include "base/orr-maths.h"

OrrQuat
orr_quat_multiply (OrrQuat a, OrrQuat b)
{
  return (OrrQuat){
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

OrrQuat
orr_quat_from_axis (OrrVec axis, double radians)
{
  OrrVec part = orr_vec_scale (axis, orr_sin (radians / 2));

  return (OrrQuat){ part.x, part.y, part.z, orr_cos (radians / 2) };
}

OrrQuat
orr_quat_from_degrees (OrrVec degrees)
{
  OrrQuat about_x = orr_quat_from_axis ((OrrVec){ 1, 0, 0 }, degrees.x * ORR_DEGREE);
  OrrQuat about_y = orr_quat_from_axis ((OrrVec){ 0, 1, 0 }, degrees.y * ORR_DEGREE);
  OrrQuat about_z = orr_quat_from_axis ((OrrVec){ 0, 0, 1 }, degrees.z * ORR_DEGREE);

  return orr_quat_multiply (about_z, orr_quat_multiply (about_y, about_x));
}

OrrVec
orr_quat_to_degrees (OrrQuat q)
{
  OrrVec x = orr_quat_apply (q, (OrrVec){ 1, 0, 0 });
  OrrVec y = orr_quat_apply (q, (OrrVec){ 0, 1, 0 });
  OrrVec z = orr_quat_apply (q, (OrrVec){ 0, 0, 1 });
  double level = sqrt (x.x * x.x + x.y * x.y);

  /* With X upright, the first and last turns are about one axis, and the last takes both. */
  return orr_vec_scale (level < 1e-8
                            ? (OrrVec){ 0, orr_atan2 (-x.z, level), orr_atan2 (-y.x, y.y) }
                            : (OrrVec){ orr_atan2 (y.z, z.z), orr_atan2 (-x.z, level), orr_atan2 (x.y, x.x) },
                        1 / ORR_DEGREE);
}

OrrQuat
orr_quat_aim (OrrVec direction)
{
  double length = sqrt (2 * MAX (1 + direction.z, 0));

  return length < 1e-6 ? (OrrQuat){ 1, 0, 0, 0 }
                       : (OrrQuat){ -direction.y / length, direction.x / length, 0, length / 2 };
}

OrrPose
orr_pose_compose (OrrPose parent, OrrPose child)
{
  return (OrrPose){ orr_pose_apply (parent, child.position),
                    orr_quat_multiply (parent.rotation, child.rotation) };
}

OrrPose
orr_pose_invert (OrrPose pose)
{
  OrrQuat back = orr_quat_conjugate (pose.rotation);

  return (OrrPose){ orr_quat_apply (back, orr_vec_scale (pose.position, -1)), back };
}

void
orr_box_add_point (OrrBox *box, OrrVec point)
{
  *box = orr_box_unite (*box, (OrrBox){ point, point });
}

void
orr_box_add_box (OrrBox *box, OrrPose pose, OrrBox other)
{
  if (pose.rotation.w == 1)
    {
      *box = orr_box_unite (
          *box, (OrrBox){ orr_vec_add (pose.position, other.min), orr_vec_add (pose.position, other.max) });
      return;
    }
  for (guint i = 0; i < 8; i++)
    orr_box_add_point (box, orr_pose_apply (pose, orr_box_get_corner (other, i)));
}

static void
clip_to_slab (double origin, double direction, double low, double high, double *enter, double *leave)
{
  if (direction != 0)
    {
      *enter = MAX (*enter, ((direction > 0 ? low : high) - origin) / direction);
      *leave = MIN (*leave, ((direction > 0 ? high : low) - origin) / direction);
    }
  else if (origin < low || origin > high)
    *leave = -1;
}

double
orr_ray_hit_box (OrrRay ray, OrrBox box)
{
  double enter = 0;
  double leave = INFINITY;

  clip_to_slab (ray.origin.x, ray.direction.x, box.min.x, box.max.x, &enter, &leave);
  clip_to_slab (ray.origin.y, ray.direction.y, box.min.y, box.max.y, &enter, &leave);
  clip_to_slab (ray.origin.z, ray.direction.z, box.min.z, box.max.z, &enter, &leave);
  return enter <= leave ? enter : INFINITY;
}

gboolean
orr_ray_hit_plane (OrrRay ray, OrrVec point, OrrVec normal, OrrVec *hit)
{
  double approach = orr_vec_dot (ray.direction, normal);
  double distance =
      fabs (approach) > 1e-3 ? orr_vec_dot (orr_vec_sub (point, ray.origin), normal) / approach : -1;

  *hit = orr_vec_madd (ray.origin, ray.direction, distance);
  return distance > 0;
}
