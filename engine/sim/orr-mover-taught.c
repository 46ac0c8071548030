#include "model/orr-poses.h"
#include "sim/orr-mover-private.h"

/* A move to a taught pose. All joints set off and arrive together, at the pace of the slowest. The chain's
 * lead is then the share of the way, from 0 to 1. */

#define RAMP_SECONDS 0.25

/* For a joint that has no controller with a speed. */
#define ANGULAR_SPEED 90
#define LINEAR_SPEED 1

static gboolean
find_speed (OrrMover *self, const OrrMove *move, const OrrJointPlan *joint, double *speed, GError **error)
{
  const GArray *controllers = move->holder->plan->controllers;
  OrrVec value = { joint->joint.kind == ORR_JOINT_REVOLUTE ? ANGULAR_SPEED : LINEAR_SPEED };

  for (guint i = 0; i < controllers->len; i++)
    {
      const OrrControllerPlan *plan = &g_array_index (controllers, OrrControllerPlan, i);

      if (plan->joint == joint->node && plan->speed && !plan->replaces &&
          !orr_mover_evaluate_parts (self, move->holder, plan->speed, 1, N_("the speed"), &value, error))
        return FALSE;
    }
  *speed = value.x;
  return *speed > 0 ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("the speed of “%s” must be above 0"), orr_node_get (joint->node, "name")->text);
}

/* How long the slowest joint would take at its full speed. */
static gboolean
find_slowest (OrrMover *self, const OrrMove *move, double *seconds, GError **error)
{
  const OrrLimb *limb = move->limb;
  guint link = 0;

  *seconds = 0;
  for (guint i = 0; i < limb->bodies->len; i++)
    {
      const GArray *joints = ((const OrrBody *) limb->bodies->pdata[i])->plan->joints;

      for (guint k = 0; k < joints->len; k++, link++)
        {
          double speed;

          if (!find_speed (self, move, &g_array_index (joints, OrrJointPlan, k), &speed, error))
            return FALSE;
          *seconds = fmax (*seconds, fabs (limb->swing_to[link] - limb->swing_from[link]) / speed);
        }
    }
  return TRUE;
}

static gboolean
aim (OrrMover *self, OrrMove *move, OrrExprValue goal, GError **error)
{
  OrrLimb *limb = move->limb;
  OrrTaughtPose pose;
  OrrChain chain;
  double miss = INFINITY;

  orr_limb_read (self, move, &chain, limb->swing_from);
  memcpy (limb->swing_to, limb->swing_from, sizeof limb->swing_to);
  if (orr_taught_pose_read (goal, &pose))
    miss = orr_taught_pose_solve (&pose, &chain, move->plan->is_level, limb->swing_to);
  if (isinf (miss))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("a pose for “%s” needs a vector “at”, and %u numbers as its “joints”"),
                        move->plan->name, chain.n_links);
  return miss == 0 ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("the pose at (%.3g, %.3g, %.3g) is unreachable for “%s”: its tip falls %s m short"),
                      pose.at.x, pose.at.y, pose.at.z, move->plan->name,
                      orr_number_format_rounded (miss, 3).text);
}

gboolean
orr_move_to_pose (OrrMover *self, OrrMove *move, OrrExprValue goal, double seconds, GError **error)
{
  OrrCourseOrder order = { .goal.x = 1, .seconds = seconds, .speed = 1, .acceleration = NAN };
  double slowest;

  if (!move->limb || move->spring)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” cannot go to a pose, which takes a chain without a spring"), move->plan->name);
  orr_move_stop (self, move);
  if (!aim (self, move, goal, error) || !find_slowest (self, move, &slowest, error))
    return FALSE;
  if (isnan (seconds) && slowest < 1e-9)
    order.seconds = 0;
  else if (isnan (seconds))
    {
      order.speed = 1 / slowest;
      order.acceleration = order.speed / RAMP_SECONDS;
    }
  if (order.seconds == 0)
    order.from = order.goal;
  (order.seconds == 0 ? orr_course_plan_line : orr_course_plan_trapezoid) (move->course, &order);
  if (!orr_mover_check_seconds (self, orr_course_get_duration (move->course), error))
    return FALSE;
  move->limb->is_posed = TRUE;
  orr_move_set_off (self, move, &order, orr_mover_now (self), &order);
  return TRUE;
}
