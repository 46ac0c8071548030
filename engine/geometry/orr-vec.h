#pragma once

#include <glib.h>
#include <math.h>

/* World geometry is double, which cglm is not. Z is up, and lengths are metres. */

typedef struct
{
  double x, y, z;
} OrrVec;

/* A unit quaternion. */
typedef struct
{
  double x, y, z, w;
} OrrQuat;

typedef struct
{
  OrrVec position;
  OrrQuat rotation;
} OrrPose;

/* Empty while min is above max. */
typedef struct
{
  OrrVec min, max;
} OrrBox;

typedef struct
{
  OrrVec origin;
  OrrVec direction;
} OrrRay;

#define ORR_QUAT_IDENTITY ((OrrQuat){ 0, 0, 0, 1 })
#define ORR_POSE_IDENTITY ((OrrPose){ .rotation.w = 1 })
#define ORR_BOX_EMPTY ((OrrBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })
#define ORR_DEGREE (G_PI / 180)

static inline OrrVec
orr_vec_load (const double parts[3])
{
  return (OrrVec){ parts[0], parts[1], parts[2] };
}

static inline OrrVec
orr_vec_add (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline OrrVec
orr_vec_sub (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline OrrVec
orr_vec_scale (OrrVec v, double factor)
{
  return (OrrVec){ v.x * factor, v.y * factor, v.z * factor };
}

/* @a plus @factor times @b. */
static inline OrrVec
orr_vec_madd (OrrVec a, OrrVec b, double factor)
{
  return orr_vec_add (a, orr_vec_scale (b, factor));
}

static inline OrrVec
orr_vec_mix (OrrVec a, OrrVec b, double amount)
{
  return orr_vec_madd (a, orr_vec_sub (b, a), amount);
}

static inline double
orr_vec_dot (OrrVec a, OrrVec b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline OrrVec
orr_vec_cross (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double
orr_vec_length (OrrVec v)
{
  return sqrt (orr_vec_dot (v, v));
}

/* Zero stays zero. */
static inline OrrVec
orr_vec_normalize (OrrVec v)
{
  return orr_vec_scale (v, 1 / MAX (orr_vec_length (v), 1e-300));
}

static inline OrrQuat
orr_quat_conjugate (OrrQuat q)
{
  return (OrrQuat){ -q.x, -q.y, -q.z, q.w };
}

static inline OrrVec
orr_quat_apply (OrrQuat q, OrrVec v)
{
  OrrVec axis = { q.x, q.y, q.z };
  OrrVec twice = orr_vec_scale (orr_vec_cross (axis, v), 2);

  return orr_vec_add (orr_vec_madd (v, twice, q.w), orr_vec_cross (axis, twice));
}

static inline OrrVec
orr_pose_apply (OrrPose pose, OrrVec point)
{
  return orr_vec_add (pose.position, orr_quat_apply (pose.rotation, point));
}

static inline gboolean
orr_vec_equal (OrrVec a, OrrVec b)
{
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline gboolean
orr_box_is_empty (OrrBox box)
{
  return box.min.x > box.max.x;
}

static inline OrrBox
orr_box_unite (OrrBox a, OrrBox b)
{
  return (OrrBox){ { MIN (a.min.x, b.min.x), MIN (a.min.y, b.min.y), MIN (a.min.z, b.min.z) },
                   { MAX (a.max.x, b.max.x), MAX (a.max.y, b.max.y), MAX (a.max.z, b.max.z) } };
}

static inline OrrVec
orr_box_get_center (OrrBox box)
{
  return orr_vec_mix (box.min, box.max, 0.5);
}

static inline OrrVec
orr_box_get_size (OrrBox box)
{
  return orr_vec_sub (box.max, box.min);
}

/* The bits of @index, 0 to 7, pick the high side in X, Y and Z. */
static inline OrrVec
orr_box_get_corner (OrrBox box, guint index)
{
  return (OrrVec){ index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                   index & 4 ? box.max.z : box.min.z };
}

/* @b, then @a. */
OrrQuat orr_quat_multiply (OrrQuat a, OrrQuat b);
OrrQuat orr_quat_from_axis (OrrVec axis, double radians);

/* Turns about X, then Y, then Z. */
OrrQuat orr_quat_from_degrees (OrrVec degrees);

OrrVec orr_quat_to_degrees (OrrQuat q);

/* The shortest turn that takes Z to the unit vector @direction. */
OrrQuat orr_quat_aim (OrrVec direction);

OrrPose orr_pose_compose (OrrPose parent, OrrPose child);
OrrPose orr_pose_invert (OrrPose pose);

void orr_box_add_point (OrrBox *box, OrrVec point);
void orr_box_add_box (OrrBox *box, OrrPose pose, OrrBox other);

/* How far along @ray it enters @box: 0 from inside, infinity for a miss. */
double orr_ray_hit_box (OrrRay ray, OrrBox box);

/* FALSE if @ray does not reach the plane. */
gboolean orr_ray_hit_plane (OrrRay ray, OrrVec point, OrrVec normal, OrrVec *hit);
