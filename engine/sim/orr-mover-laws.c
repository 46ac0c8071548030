#include "sim/orr-mover-private.h"

/* From what a machine asks for to a course, by the controller's law. */

static gboolean
read_positive (OrrMover *self, OrrMove *move, const OrrExpr *expr, const char *what, double *number,
               GError **error)
{
  OrrVec value;

  if (!expr)
    return TRUE;
  if (!orr_mover_evaluate_parts (self, move->holder, expr, 1, what, &value, error))
    return FALSE;
  *number = value.x;
  return value.x > 0 || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s has to be above 0"), _(what));
}

static gboolean
read_settings (OrrMover *self, OrrMove *move, OrrCourseOrder *order, GError **error)
{
  const OrrControllerPlan *plan = move->plan;
  guint n_parts = move->lead->segment.n_parts;

  if (!read_positive (self, move, isnan (order->seconds) || plan->plugin ? plan->speed : NULL,
                      N_("the speed"), &order->speed, error) ||
                      !read_positive (self, move, plan->acceleration,
                                      N_("the acceleration"), &order->acceleration, error) ||
                                      (plan->arc &&
                                       !orr_mover_evaluate_parts (self, move->holder, plan->arc, n_parts,
                                                                  N_("the arc"), &order->arc, error)))
    return FALSE;
  move->order = (OrreryMove){ sizeof (OrreryMove), (int) n_parts,
                              .seconds = isnan (order->seconds) ? 0 : order->seconds, .speed = order->speed };
  orr_vec_store_parts (order->from, move->order.from, 3);
  orr_vec_store_parts (order->rate, move->order.rate, 3);
  orr_vec_store_parts (order->goal, move->order.goal, 3);
  return !move->spring || orr_spring_tune (self, move, error);
}

gboolean
orr_mover_check_seconds (const OrrMover *self, double seconds, GError **error)
{
  if (!(seconds >= 0))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("a move cannot take %s seconds"), orr_number_format_rounded (seconds, 6).text);
  if (seconds > orr_to_seconds (ORR_TIME_MAX - orr_mover_now (self)))
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                     _("the move would end after the latest time that a run can reach"));
  return TRUE;
}

typedef struct
{
  const OrrMove *move;
  double duration;
} Following;

static OrrVec
follow_plugin (double seconds, gpointer data)
{
  const Following *following = data;
  const OrrControllerPlugin *plugin = following->move->plan->plugin;
  double parts[3] = { 0 };

  plugin->functions.follow (&following->move->order, MIN (seconds, following->duration), following->duration,
                            parts, plugin->data);
  return orr_vec_load_parts (parts, following->move->lead->segment.n_parts);
}

static gboolean
plan_by_plugin (const OrrMover *self, OrrMove *move, GError **error)
{
  const OrrControllerPlugin *plugin = move->plan->plugin;
  Following following = { move, plugin->functions.plan (&move->order, plugin->data) };

  return orr_mover_check_seconds (self, following.duration, error) &&
         (orr_course_plan_like (move->course, follow_plugin, &following, following.duration) ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                    _("the plugin of “%s” gives a motion that is not finite, or is too rough to follow"),
                       move->plan->name));
}

static void
plan_path (OrrMover *self, OrrMove *move, const OrrCourseOrder *order)
{
  g_autoptr (GArray) copy = g_array_copy (move->holder->plan->points);
  OrrVec *points = &g_array_index (copy, OrrVec, 0);
  OrrPose frame =
      move->limb && move->plan->is_in_world
          ? orr_pose_compose (orr_body_locate_base (self, move->holder), orr_body_get_floor (move->holder))
          : ORR_POSE_IDENTITY;

  for (guint i = 0; i < copy->len; i++)
    points[i] = orr_pose_apply (frame, points[i]);
  orr_course_plan_path (move->course, order, points, copy->len);
}

/* A spring that is given a time has its anchor carried there, so that it keeps the pace of the other laws. */
static gboolean
plan_course (OrrMover *self, OrrMove *move, OrrCourseOrder order, GError **error)
{
  const OrrControllerPlan *plan = move->plan;

  if (plan->plugin && !move->spring)
    return plan_by_plugin (self, move, error);
  if (move->spring && (plan->plugin || isnan (order.seconds)))
    order.seconds = 0;
  if (order.seconds != 0 && (move->spring || plan->law == ORR_LAW_TRAPEZOID))
    orr_course_plan_trapezoid (move->course, &order);
  else if (order.seconds != 0 && plan->law == ORR_LAW_PATH && move->lead->segment.n_parts == 3 &&
           move->holder->plan->points->len > 0)
    plan_path (self, move, &order);
  else
    orr_course_plan_line (move->course, &order);
  return orr_mover_check_seconds (self, orr_course_get_duration (move->course), error);
}

gboolean
orr_move_plan (OrrMover *self, OrrMove *move, OrrCourseOrder order, GError **error)
{
  if (!read_settings (self, move, &order, error) || !plan_course (self, move, order, error))
    return FALSE;
  orr_course_clamp (move->course, move->lead->low, move->lead->high);
  return TRUE;
}
