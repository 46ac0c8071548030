#include "sim/orr-mover-private.h"

static const OrrControllerPlan *
get_controller (const OrrBody *body, guint index)
{
  return &g_array_index (body->plan->controllers, OrrControllerPlan, index);
}

/* Playing a course */

static OrrTrack *
get_played_track (OrrMove *move)
{
  return move->spring ? &move->spring->anchor : move->lead;
}

static OrrTime
get_piece_time (const OrrMove *move, guint piece)
{
  return piece < move->course->len
             ? move->start + llround (orr_course_get_piece (move->course, piece)->start * ORR_SECOND)
             : ORR_TIME_END;
}

gboolean
orr_move_is_played (const OrrMove *move)
{
  return move->piece >= move->course->len;
}

OrrTime
orr_move_get_arrival (const OrrMove *move)
{
  if (!move->is_under_way)
    return ORR_TIME_END;
  if (move->spring)
    return orr_move_is_played (move) ? move->chore.due : ORR_TIME_END;
  return get_piece_time (move, move->course->len - 1);
}

static void
play_piece (OrrMover *self, OrrMove *move)
{
  OrrTime now = orr_mover_now (self), end;
  OrrCoursePiece piece;

  do
    piece = *orr_course_get_piece (move->course, move->piece++);
  while ((end = get_piece_time (move, move->piece)) <= now);
  for (guint part = 0; part < 3; part++)
    orr_polynomial_shift (piece.terms[part], ORR_SEGMENT_TERMS,
                          MAX (orr_to_seconds (now - move->start) - piece.start, 0));
  orr_track_set (self, get_played_track (move), piece.terms, end);
  orr_chore_schedule (self, &move->chore, end);
}

static void
end_journey (OrrMover *self, OrrMove *move)
{
  if (move->is_under_way)
    orr_chores_disturb (self, move->holder->readers);
  move->is_under_way = FALSE;
}

static void
offer_to_flows (OrrMover *self, const OrrTrack *track)
{
  if (track->name && track->body->plan->flows->len > 0)
    orr_body_restart_flows (self, track->body);
}

static void
arrive (OrrMover *self, OrrMove *move)
{
  end_journey (self, move);
  if (!move->spring && !move->limb)
    orr_move_stop (self, move);
  offer_to_flows (self, move->lead);
  for (guint i = 0; move->limb && i < move->limb->joints->len; i++)
    offer_to_flows (self, move->limb->joints->pdata[i]);
}

/* A spring is run once more after its course, when it has come close. */
static void
run_move (OrrMover *self, gpointer owner)
{
  OrrMove *move = owner;
  gboolean was_played = orr_move_is_played (move);

  if (!was_played)
    play_piece (self, move);
  if (move->spring ? was_played : orr_move_is_played (move))
    arrive (self, move);
}

static void
let_go (OrrMover *self, OrrMove *move, OrrTrack *track)
{
  if (track->move == move)
    orr_track_release (self, track);
}

static void
tell_order (OrrMover *self, const OrrMove *move, const OrrMoveOrder *order)
{
  /* Another run could not resume a share of the way to a pose. */
  if (move->limb && move->limb->is_posed)
    order = NULL;
  if (self->host.ordered)
    self->host.ordered (move->holder->entity, move->plan ? move->plan->name : "", order, self->host.data);
}

void
orr_move_stop (OrrMover *self, OrrMove *move)
{
  if (!move->is_active)
    return;
  tell_order (self, move, NULL);
  move->is_active = FALSE;
  end_journey (self, move);
  orr_chore_schedule (self, &move->chore, ORR_TIME_END);
  let_go (self, move, move->lead);
  if (move->spring)
    let_go (self, move, &move->spring->rate);
  for (guint i = 0; move->limb && i < move->limb->joints->len; i++)
    let_go (self, move, move->limb->joints->pdata[i]);
}

static void
take (OrrMover *self, OrrMove *move, OrrTrack *track)
{
  orr_track_release (self, track);
  track->move = move;
}

void
orr_move_set_off (OrrMover *self, OrrMove *move, const OrrCourseOrder *order, OrrTime start,
                  const OrrCourseOrder *present)
{
  take (self, move, move->lead);
  orr_track_hold (self, move->lead, present->from, ORR_TIME_END);
  for (guint i = 0; move->limb && i < move->limb->joints->len; i++)
    take (self, move, move->limb->joints->pdata[i]);
  if (move->limb)
    orr_limb_set_off (self, move->limb);
  if (move->spring)
    {
      take (self, move, &move->spring->rate);
      orr_track_hold (self, &move->spring->rate, present->rate, ORR_TIME_END);
      orr_body_restart_flows (self, move->holder);
    }
  move->is_active = move->is_under_way = TRUE;
  move->start = start;
  move->piece = 0;
  tell_order (self, move, &(OrrMoveOrder){ start, order->from, order->rate, order->goal, order->seconds });
  orr_chores_disturb (self, move->holder->readers);
  run_move (self, move);
}

/* Making moves */

void
orr_move_free (OrrMove *move)
{
  g_array_unref (move->course);
  g_clear_pointer (&move->limb, orr_limb_free);
  g_free (move->spring);
  g_free (move);
}

static gboolean
find_lead (OrrMover *self, OrrMove *move, GError **error)
{
  const OrrControllerPlan *plan = move->plan;
  guint32 entity = plan->model
                       ? orr_population_find_inside (self->host.population, move->holder->entity, plan->model)
                       : move->holder->entity;
  OrrBody *body = entity != ORR_NONE ? orr_mover_get_body (self, entity) : NULL;
  guint track = plan->drives == ORR_DRIVES_VARIABLE ? plan->variable : ORR_PLACING_POSITION;

  if (body && plan->joint)
    track = orr_motion_plan_find_joint (body->plan, plan->joint);
  if (!body || track == ORR_NONE)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("what “%s” moves is not inside its model"), plan->name);
  if (plan->drives != ORR_DRIVES_CHAIN)
    move->lead = orr_body_get_track (self, body, track);
  else if ((move->limb = orr_limb_new (self, move, body, error)))
    move->lead = &move->limb->tip;
  return move->lead != NULL;
}

OrrMove *
orr_body_get_move (OrrMover *self, OrrBody *body, guint index, GError **error)
{
  const OrrControllerPlan *plan = index < body->plan->controllers->len ? get_controller (body, index) : NULL;
  OrrMove *move;

  if (!body->moves)
    body->moves = g_new0 (OrrMove *, body->plan->controllers->len + 1);
  if (body->moves[index])
    return body->moves[index];
  move = g_new0 (OrrMove, 1);
  *move = (OrrMove){ .holder = body, .plan = plan, .course = orr_course_new () };
  orr_chore_init (self, &move->chore, ORR_TURN_COURSE, run_move, move);
  if (!plan)
    move->lead = orr_body_get_track (self, body, ORR_PLACING_POSITION);
  else if (!find_lead (self, move, error))
    {
      orr_move_free (move);
      return NULL;
    }
  else if (plan->plugin ? plan->plugin->functions.accelerate != NULL : plan->law == ORR_LAW_DYNAMIC)
    move->spring = orr_spring_new (move);
  return body->moves[index] = move;
}

OrrCourseOrder
orr_move_make_order (OrrMover *self, OrrMove *move, double seconds)
{
  OrrCourseOrder order = { .seconds = seconds, .speed = 1, .acceleration = NAN };

  if (move->limb)
    order.from = orr_limb_find_tip (self, move, &order.rate);
  else
    {
      order.from = orr_track_read (self, move->lead);
      order.rate = orr_track_read_rate (self, move->lead);
    }
  if (move->spring && move->is_active)
    order.rate = orr_track_read (self, &move->spring->rate);
  order.goal = order.from;
  return order;
}

static gboolean
start_move (OrrMover *self, OrrMove *move, OrrCourseOrder order, GError **error)
{
  order.goal.x = CLAMP (order.goal.x, move->lead->low, move->lead->high);
  if (order.seconds == 0)
    {
      order.from = order.goal;
      order.rate = (OrrVec){ 0 };
    }
  orr_move_stop (self, move);
  if (move->limb)
    move->limb->is_posed = FALSE;
  if (!orr_move_plan (self, move, order, error))
    return FALSE;
  orr_move_set_off (self, move, &order, orr_mover_now (self), &order);
  return TRUE;
}

/* The first that stands in for @controller now, or else itself. ORR_NONE after an error. */
static guint
choose_controller (OrrMover *self, OrrBody *body, const OrrNode *controller, GError **error)
{
  guint itself = ORR_NONE;

  for (guint i = 0; i < body->plan->controllers->len; i++)
    {
      const OrrControllerPlan *plan = get_controller (body, i);
      OrrExprValue holds = orr_expr_boolean (TRUE);

      if (plan->node == controller)
        itself = i;
      if (plan->replaces != controller)
        continue;
      if (plan->when && !orr_mover_evaluate (self, body, plan->when, &holds, error))
        return ORR_NONE;
      if (orr_expr_holds (holds))
        return i;
    }
  return itself;
}

gboolean
orr_mover_move (OrrMover *self, guint32 entity, const OrrNode *controller, OrrExprValue goal, double seconds,
                GError **error)
{
  OrrBody *body = orr_mover_get_body (self, entity);
  guint index = choose_controller (self, body, controller, error);
  OrrMove *move = index != ORR_NONE ? orr_body_get_move (self, body, index, error) : NULL;
  OrrCourseOrder order;

  if (!move || (!isnan (seconds) && !orr_mover_check_seconds (self, seconds, error)))
    return FALSE;
  orr_body_take_variables (self, body);
  if (goal.kind == ORR_EXPR_RECORD)
    return orr_move_to_pose (self, move, goal, seconds, error);
  order = orr_move_make_order (self, move, seconds);
  if (!orr_mover_convert (goal, move->lead->segment.n_parts, N_("the goal"), &order.goal, error) ||
                          !start_move (self, move, order, error))
    return FALSE;
  orr_body_show_variables (self, body);
  return TRUE;
}

void
orr_body_start_moves (OrrMover *self, OrrBody *body)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < body->plan->controllers->len && !error; i++)
    {
      const OrrControllerPlan *plan = get_controller (body, i);
      OrrMove *move = NULL;

      if (plan->force &&
          choose_controller (self, body, plan->replaces ? plan->replaces : plan->node, &error) == i)
        move = orr_body_get_move (self, body, i, &error);
      if (move && !move->is_active)
        start_move (self, move, orr_move_make_order (self, move, NAN), &error);
      if (error)
        orr_mover_fail (self, body, plan->node, "%s", error->message);
    }
}

gboolean
orr_mover_has_arrived (OrrMover *self, guint32 entity, const OrrNode *controller)
{
  OrrBody *body = orr_mover_get_body (self, entity);

  orr_chores_note (self, &body->readers);
  for (guint i = 0; body->moves && i < body->plan->controllers->len; i++)
    {
      const OrrMove *move = body->moves[i];

      if (move && move->is_under_way &&
          (move->plan->node == controller || move->plan->replaces == controller))
        return FALSE;
    }
  return TRUE;
}

gboolean
orr_mover_glide (OrrMover *self, guint32 entity, OrrVec to, double seconds, GError **error)
{
  OrrBody *body = orr_mover_get_body (self, entity);
  OrrMove *move = orr_body_get_move (self, body, body->plan->controllers->len, error);
  OrrCourseOrder order = orr_move_make_order (self, move, seconds);

  if (!orr_mover_check_seconds (self, seconds, error) ||
      !orr_mover_convert ((OrrExprValue){ ORR_EXPR_VECTOR, .parts = (double[]){ to.x, to.y, to.z } }, 3,
                          N_("the goal"), &order.goal, error))
    return FALSE;
  orr_move_stop (self, move);
  orr_course_plan_line (move->course, &order);
  orr_move_set_off (self, move, &order, orr_mover_now (self), &order);
  return TRUE;
}
