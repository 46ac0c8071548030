#include "sim/orr-mover-private.h"

/* Tracks that follow what another run says, and taking them over from there. */

/* How far from its course a move may be found, and still count as on it. */
#define PLAY 1e-6
#define LIMB_PLAY 2e-4

static OrrTrack *
find_track (OrrMover *self, guint32 entity, const char *name)
{
  OrrBody *body = orr_mover_get_body (self, entity);

  for (guint i = 0; i < orr_motion_plan_count_tracks (body->plan); i++)
    if (g_str_equal (orr_body_get_track (self, body, i)->name, name))
      return body->tracks[i];
  return NULL;
}

static void
run_out (OrrMover *self, gpointer owner)
{
  OrrTrack *track = owner;

  if (!track->move && !track->group)
    orr_track_hold (self, track, orr_track_read (self, track), ORR_TIME_END);
}

void
orr_mover_follow (OrrMover *self, guint32 entity, const char *name, const OrrSegment *segment)
{
  OrrTrack *track = find_track (self, entity, name);
  OrrTime now = orr_mover_now (self);
  double passed = CLAMP (orr_segment_get_seconds (segment, now), 0, segment->span);
  OrrTime end = now + (OrrTime) (MIN (segment->span - passed, orr_to_seconds (ORR_HOUR)) * ORR_SECOND);
  OrrSegment rest = *segment;

  if (!track || track->segment.n_parts != segment->n_parts)
    return;
  if (!track->expiry)
    orr_chore_init (self, track->expiry = g_new0 (OrrChore, 1), ORR_TURN_COURSE, run_out, track);
  for (guint part = 0; part < rest.n_parts; part++)
    orr_polynomial_shift (rest.terms[part], ORR_SEGMENT_TERMS, passed);
  if (track->move)
    orr_track_release (self, track);
  if (end > now)
    orr_track_set (self, track, rest.terms, end);
  else
    orr_track_hold (self, track, (OrrVec){ rest.terms[0][0], rest.terms[1][0], rest.terms[2][0] },
                    ORR_TIME_END);
  track->followed_until = MIN (segment->start + llround (passed * ORR_SECOND), now);
  orr_chore_schedule (self, track->expiry, end > now ? end : ORR_TIME_END);
}

void
orr_mover_place_anew (OrrMover *self, guint32 entity, OrrPlacing placing, OrrVec value)
{
  const OrrBody *body = orr_mover_find_body (self, entity);

  /* Without a reading it is there already, and should go on following the document on every screen. */
  if (!body || !body->tracks || !body->tracks[placing] || !body->tracks[placing]->expiry)
    return;
  orr_mover_write_placing (self, entity, placing, value);
}

static gboolean
plan_again (OrrMover *self, OrrMove *move, const OrrCourseOrder *order)
{
  if (!isnan (order->seconds) && !orr_mover_check_seconds (self, order->seconds, NULL))
    return FALSE;
  if (move->plan)
    return orr_move_plan (self, move, *order, NULL);
  if (!isnan (order->seconds))
    orr_course_plan_line (move->course, order);
  return !isnan (order->seconds);
}

static gboolean
is_on_course (const OrrMove *move, OrrVec place, OrrTime elapsed)
{
  return elapsed >= 0 &&
         orr_vec_length (orr_vec_sub (orr_course_get (move->course, orr_to_seconds (elapsed)), place)) <
             (move->limb ? LIMB_PLAY : PLAY * (1 + orr_vec_length (place) / 1000));
}

/* When its last owner stopped moving it. */
static OrrTime
find_halt (const OrrMove *move)
{
  OrrTime halt = move->lead->followed_until;

  for (guint i = 0; move->limb && i < move->limb->joints->len; i++)
    halt = MAX (halt, ((const OrrTrack *) move->limb->joints->pdata[i])->followed_until);
  return halt;
}

static OrrMove *
find_move (OrrMover *self, OrrBody *body, const char *controller)
{
  const GArray *plans = body->plan->controllers;

  for (guint i = 0; i < plans->len; i++)
    if (g_str_equal (g_array_index (plans, OrrControllerPlan, i).name, controller))
      return orr_body_get_move (self, body, i, NULL);
  return *controller ? NULL : orr_body_get_move (self, body, plans->len, NULL);
}

/* It keeps to its old course if it is still on that, by the clock or where it was left. Else it sets off for
 * the goal anew, to arrive when it would have. Only a spring's anchor has a course. */
void
orr_mover_resume (OrrMover *self, guint32 entity, const char *controller, OrrMoveOrder given)
{
  OrrMove *move = find_move (self, orr_mover_get_body (self, entity), controller);
  OrrCourseOrder order = { given.from, given.rate, given.goal, given.seconds, 1, NAN }, present;
  OrrTime now = orr_mover_now (self), elapsed = now - given.start;
  double left;

  if (!move || move->is_active || !plan_again (self, move, &order))
    return;
  left = orr_course_get_duration (move->course) - orr_to_seconds (elapsed);
  present = orr_move_make_order (self, move, left > 0 ? left : move->plan ? NAN : given.seconds);
  present.goal = given.goal;
  if (!move->spring && !is_on_course (move, present.from, elapsed))
    elapsed = find_halt (move) - given.start;
  if (move->spring || is_on_course (move, present.from, elapsed))
    {
      orr_move_set_off (self, move, &order, now - elapsed, &present);
      if (move->limb)
        move->limb->is_surveyed = orr_vec_length (orr_vec_sub (present.from, given.from)) > LIMB_PLAY;
    }
  else if (plan_again (self, move, &present))
    orr_move_set_off (self, move, &present, now, &present);
}

void
orr_mover_activate (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_find_body (self, entity);
  gboolean has_spring = FALSE;

  if (!body)
    return;
  body->is_passive = FALSE;
  if (body->is_running)
    orr_body_start_moves (self, body);
  for (guint i = 0; body->tracks && i < orr_motion_plan_count_tracks (body->plan); i++)
    {
      OrrTrack *track = body->tracks[i];

      if (track && track->expiry)
        {
          orr_chore_schedule (self, track->expiry, ORR_TIME_END);
          run_out (self, track);
        }
      if (track && !track->is_pose)
        orr_track_mark_unwritten (self, track);
    }
  for (guint i = 0; body->moves && i < body->plan->controllers->len; i++)
    has_spring |= body->moves[i] && body->moves[i]->spring;
  if (has_spring)
    orr_body_restart_flows (self, body);
  orr_mover_touch (self, entity);
}
