#include "scene/orr-course.h"

#include "base/orr-maths.h"

/* Below this angle between two quaternions, a straight line is as good as the arc. */
#define LEAST_ARC 1e-6

const OrrLever *
orr_course_find_lever (const OrrStage *stage, const OrrActor *actor, const OrrActorJoint *joint)
{
  const char *name = orr_node_get (joint->node, "name")->text;

  for (; stage->in.levers; actor = orr_stage_get_actor (stage, actor->parent))
    {
      guint count;
      const OrrLever *levers = orr_levers_list (stage->in.levers, actor->model, &count);

      for (guint i = 0; i < count; i++)
        if (levers[i].role == ORR_COLUMN_JOINT &&
            g_str_equal (orr_trace_get_channel (stage->in.trace, levers[i].channel)->port, name))
          return &levers[i];
      if (actor->parent == ORR_NONE)
        break;
    }
  return NULL;
}

gboolean
orr_actor_has_course (const OrrActor *self, const OrrStage *stage)
{
  guint count;
  const OrrLever *levers = orr_levers_list (stage->in.levers, self->model, &count);

  for (guint i = 0; i < count; i++)
    if (levers[i].role != ORR_COLUMN_JOINT)
      return TRUE;
  for (guint i = 0; i < orr_actor_count_joints (self); i++)
    if (orr_actor_get_joint (self, i)->lever)
      return TRUE;
  return FALSE;
}

static double
mix (OrrBracket bracket, gboolean wraps)
{
  double way = bracket.after - bracket.before;

  return bracket.before + (wraps ? remainder (way, 360) : way) * bracket.amount;
}

static double
dot (const double a[4], const double b[4])
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static gboolean
normalize (double parts[4])
{
  double length = sqrt (dot (parts, parts));

  for (guint i = 0; length > 0 && i < 4; i++)
    parts[i] /= length;
  return length > 0;
}

/* Shoemake's slerp. A quaternion of zeros, which trackers write when they lose their target, turns nothing.
 */
static void
turn (double from[4], double to[4], double amount, double degrees[3])
{
  double cosine, arc, own = 1 - amount, other = amount, parts[4];

  if (!normalize (from))
    return;
  if (!normalize (to))
    memcpy (to, from, sizeof parts);
  cosine = dot (from, to);
  arc = orr_atan2 (sqrt (MAX (1 - cosine * cosine, 0)), fabs (cosine));
  if (arc > LEAST_ARC)
    {
      own = orr_sin (own * arc);
      other = orr_sin (other * arc);
    }
  for (guint i = 0; i < 4; i++)
    parts[i] = own * from[i] + copysign (other, cosine) * to[i];
  normalize (parts);

  OrrVec angles = orr_quat_to_degrees ((OrrQuat){ parts[0], parts[1], parts[2], parts[3] });

  memcpy (degrees, (double[]){ angles.x, angles.y, angles.z }, 3 * sizeof *degrees);
}

void
orr_course_place (OrrCourse self, const OrrStage *stage, const OrrActor *actor, OrrBound *bound)
{
  guint count;
  const OrrLever *levers = orr_levers_list (stage->in.levers, actor->model, &count);
  double from[4] = { 0 }, to[4] = { 0 }, amount = 0;

  for (guint i = 0; i < count; i++)
    {
      OrrColumnRole role = levers[i].role;
      OrrBracket bracket = orr_lookahead_read (self.lookahead, &levers[i], self.values, self.time);

      if (role == ORR_COLUMN_JOINT || !isfinite (bracket.after - bracket.before))
        continue;
      if (role <= ORR_COLUMN_Z)
        bound->position[role - ORR_COLUMN_X] = CLAMP (mix (bracket, FALSE), -1e9, 1e9);
      else if (role <= ORR_COLUMN_YAW)
        bound->rotation[role - ORR_COLUMN_ROLL] = mix (bracket, levers[i].wraps);
      else
        {
          from[role - ORR_COLUMN_QX] = bracket.before;
          to[role - ORR_COLUMN_QX] = bracket.after;
          amount = bracket.amount;
        }
    }
  turn (from, to, amount, bound->rotation);
}

/* A joint with limits cannot take the short way past them. */
double
orr_course_read_joint (OrrCourse self, const OrrActorJoint *joint)
{
  return mix (orr_lookahead_read (self.lookahead, joint->lever, self.values, self.time),
              joint->lever->wraps && joint->joint.kind == ORR_JOINT_REVOLUTE && isinf (joint->joint.low));
}
