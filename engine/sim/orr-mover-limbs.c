#include "sim/orr-mover-private.h"

/* A chain's joints follow its tip as polynomials through solutions, each solved from the one before. */

#define N ORR_SEGMENT_TERMS

/* In metres, for a chain of a metre or more; a smaller one has them in proportion. */
#define REACH 1e-4 /* how far short of a place still counts as there */
#define FIT 1e-5   /* how far the tip may stray between solutions */

#define N_LOOKS 64  /* along the way of a new move */
#define MAX_TURN 20 /* degrees between two solutions; more could be a leap to another branch */
#define FIRST_SPAN (50 * ORR_MILLISECOND)
#define SHORTEST_REACH 1000 /* nanoseconds; how closely a fault is timed */
#define SHORTEST_SPAN 16

static const double nodes[N] = { 0, 0.1, 0.35, 0.65, 0.9, 1 };

/* The problem at one time, in the frame of the move's goals. */
typedef struct
{
  OrrChain chain;
  OrrChainGoal goal;
} Stance;

typedef struct
{
  OrrMover *mover;
  OrrMove *move;
  OrrProbe probe;
  double scale; /* of the tolerances */
  double values[N][ORR_CHAIN_MAX_JOINTS];
  double terms[ORR_CHAIN_MAX_JOINTS][3][N];
  Stance stance;    /* the latest */
  double shortfall; /* the worst of the solutions */
} Fit;

static void
build_chain_in (OrrMover *self, const OrrMove *move, gboolean is_in_world, OrrChain *chain)
{
  const GPtrArray *bodies = move->limb->bodies;

  orr_chain_init (chain);
  orr_chain_add_pose (chain, is_in_world ? orr_body_locate_base (self, move->holder)
                                         : orr_pose_invert (orr_body_get_floor (move->holder)));
  for (guint i = 0; i < bodies->len; i++)
    {
      OrrBody *body = bodies->pdata[i];

      if (i > 0)
        orr_chain_add_pose (chain, orr_pose_compose (orr_body_get_floor (bodies->pdata[i - 1]),
                                                     orr_body_get_placing (self, body)));
      for (guint k = 0; k < body->plan->joints->len; k++)
        orr_chain_add_joint (chain, &g_array_index (body->plan->joints, OrrJointPlan, k).joint);
    }
  orr_chain_add_pose (chain, (OrrPose){ move->plan->tip, ORR_QUAT_IDENTITY });
}

static void
build_chain (OrrMover *self, const OrrMove *move, OrrChain *chain)
{
  build_chain_in (self, move, move->plan->is_in_world, chain);
}

static void
read_joints (OrrMover *self, const OrrLimb *limb, double *values)
{
  for (guint i = 0; i < limb->joints->len; i++)
    values[i] = orr_track_read (self, limb->joints->pdata[i]).x;
}

void
orr_limb_read (OrrMover *self, const OrrMove *move, OrrChain *chain, double *values)
{
  build_chain_in (self, move, FALSE, chain);
  read_joints (self, move->limb, values);
}

static OrrPose
find_tip_at (OrrMover *self, const OrrMove *move, double offset)
{
  OrrProbe probe = orr_probe_make (self, NULL);
  double values[ORR_CHAIN_MAX_JOINTS];
  OrrChain chain;

  probe.offset = offset;
  self->probe = &probe;
  build_chain (self, move, &chain);
  read_joints (self, move->limb, values);
  self->probe = NULL;
  return orr_chain_get_tip (&chain, values);
}

OrrVec
orr_limb_find_tip (OrrMover *self, OrrMove *move, OrrVec *rate)
{
  const double moment = 1e-6;
  OrrPose tip;

  if (move->is_active && !move->limb->swings)
    {
      *rate = orr_track_read_rate (self, move->lead);
      return orr_track_read (self, move->lead);
    }
  tip = find_tip_at (self, move, 0);
  *rate = orr_vec_scale (orr_vec_sub (find_tip_at (self, move, moment).position, tip.position), 1 / moment);
  if (!move->is_active || move->limb->is_posed)
    move->limb->facing = tip.rotation;
  return tip.position;
}

static double
get_scale (const OrrChain *chain)
{
  return fmin (orr_chain_get_length (chain), 1);
}

static char *
format_place (OrrVec place)
{
  return g_strdup_printf ("(%s, %s, %s)", orr_number_format_rounded (round (place.x * 1e6) / 1e6, 6).text,
                          orr_number_format_rounded (round (place.y * 1e6) / 1e6, 6).text,
                          orr_number_format_rounded (round (place.z * 1e6) / 1e6, 6).text);
}

static gboolean
check_reach (const OrrMove *move, const OrrChain *chain, double *values, OrrVec goal, GError **error)
{
  double shortfall = orr_chain_solve_anywhere (
      chain, values, &(OrrChainGoal){ { goal, move->limb->facing }, move->plan->is_level });
  g_autofree char *place = NULL;

  if (shortfall <= REACH * get_scale (chain))
    return TRUE;
  place = format_place (goal);
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("the target %s is unreachable for “%s”: its tip falls %s m short"), place,
                      move->plan->name, orr_number_format_rounded (shortfall, 3).text);
}

void
orr_limb_set_off (OrrMover *self, OrrLimb *limb)
{
  limb->is_surveyed = limb->swings = limb->is_posed;
  orr_chore_disturb (self, &limb->chore);
}

static void
fail_reach (Fit *self)
{
  const OrrMove *move = self->move;
  OrrVec goal = orr_vec_load (move->order.goal);
  g_autofree char *here = format_place (self->stance.goal.pose.position), *there = format_place (goal);
  g_autoptr (GError) error = NULL;

  if (check_reach (move, &self->stance.chain, self->values[0], goal, &error))
    orr_mover_fail (self->mover, move->holder, move->plan->node,
                    _("the way to %s is unreachable for “%s” beyond %s"), there, move->plan->name, here);
  else
    orr_mover_fail (self->mover, move->holder, move->plan->node, "%s", error->message);
}

static void
take_stance (Fit *self, double seconds)
{
  OrrMove *move = self->move;

  self->probe.offset = seconds;
  build_chain (self->mover, move, &self->stance.chain);
  self->stance.goal = (OrrChainGoal){ { orr_track_read (self->mover, move->lead), move->limb->facing },
                                      move->plan->is_level };
}

static double
swing (Fit *self, double *values)
{
  const OrrMove *move = self->move;
  OrrLimb *limb = move->limb;
  OrrChainGoal *goal = &self->stance.goal;
  OrrVec from = orr_vec_load (move->order.from), way = orr_vec_sub (orr_vec_load (move->order.goal), from);
  double share = goal->pose.position.x, shortfall = 0;

  if (!limb->is_posed)
    {
      share = orr_vec_dot (orr_vec_sub (goal->pose.position, from), way) / orr_vec_dot (way, way);
      goal->pose.position = orr_vec_load (move->order.goal);
      shortfall = orr_chain_solve (&self->stance.chain, limb->swing_to, goal);
    }
  for (guint i = 0; i < limb->joints->len; i++)
    {
      const OrrJoint *joint = &self->stance.chain.links[i].joint;

      values[i] =
          fmin (fmax (limb->swing_from[i] + share * (limb->swing_to[i] - limb->swing_from[i]), joint->low),
                joint->high);
    }
  goal->pose = orr_chain_get_tip (&self->stance.chain, values);
  return shortfall;
}

/* For the latest stance. */
static double
solve (Fit *self, double *values)
{
  return self->move->limb->swings ? swing (self, values)
                                  : orr_chain_solve (&self->stance.chain, values, &self->stance.goal);
}

static gboolean
is_out_of_reach (const Fit *self)
{
  return self->shortfall > REACH * self->scale;
}

static gboolean
has_leapt (const Fit *self, guint node)
{
  for (guint i = 0; i < self->stance.chain.n_links; i++)
    if (self->stance.chain.links[i].joint.kind == ORR_JOINT_REVOLUTE &&
        fabs (self->values[node][i] - self->values[node - 1][i]) > MAX_TURN)
      return TRUE;
  return FALSE;
}

static gboolean
solve_nodes (Fit *self, double seconds, gboolean may_leap)
{
  self->shortfall = 0;
  for (guint node = 1; node < N; node++)
    {
      take_stance (self, nodes[node] * seconds);
      memcpy (self->values[node], self->values[node - 1], sizeof self->values[node]);
      self->shortfall = fmax (self->shortfall, solve (self, self->values[node]));
      if (is_out_of_reach (self) || (!may_leap && has_leapt (self, node)))
        return FALSE;
    }
  return TRUE;
}

static void
fit_joints (Fit *self, double seconds)
{
  double xs[N], ys[N];

  for (guint i = 0; i < self->stance.chain.n_links; i++)
    {
      for (guint node = 0; node < N; node++)
        {
          xs[node] = nodes[node] * seconds;
          ys[node] = self->values[node][i];
        }
      orr_polynomial_fit (xs, ys, N, self->terms[i][0]);
    }
}

/* How far the tip strays midway between solutions, over what is allowed. Going past a limit counts too. */
static double
measure_straying (Fit *self, double seconds)
{
  const OrrChain *chain = &self->stance.chain;
  double worst = 0, values[ORR_CHAIN_MAX_JOINTS];

  for (guint node = 1; node < N; node++)
    {
      double between = (nodes[node - 1] + nodes[node]) / 2 * seconds;

      take_stance (self, between);
      if (self->move->limb->swings)
        swing (self, values);
      for (guint i = 0; i < chain->n_links; i++)
        {
          values[i] = orr_polynomial_get (self->terms[i][0], N, between);
          worst = fmax (worst,
                        fmax (values[i] - chain->links[i].joint.high, chain->links[i].joint.low - values[i]));
        }
      worst = fmax (worst, orr_chain_measure (chain, values, &self->stance.goal) - self->shortfall);
    }
  return worst / (FIT * self->scale);
}

static void
hold_joints (Fit *self, const double *values, OrrTime end)
{
  GPtrArray *joints = self->move->limb->joints;

  for (guint i = 0; i < joints->len; i++)
    orr_track_hold (self->mover, joints->pdata[i], (OrrVec){ values[i] }, end);
  orr_chore_schedule (self->mover, &self->move->limb->chore, end);
}

static void
follow_tip (Fit *self)
{
  OrrLimb *limb = self->move->limb;
  OrrTime now = orr_mover_now (self->mover), span = MIN (limb->span, self->probe.horizon - now);
  double straying = INFINITY;

  for (;; limb->span = span /= 2)
    {
      gboolean is_solved = solve_nodes (self, orr_to_seconds (span), span <= SHORTEST_SPAN);

      if (is_out_of_reach (self) && span <= SHORTEST_REACH)
        {
          fail_reach (self);
          return;
        }
      if (is_solved)
        {
          fit_joints (self, orr_to_seconds (span));
          straying = measure_straying (self, orr_to_seconds (span));
        }
      if (straying <= 1 || span <= SHORTEST_SPAN)
        break;
    }
  if (span == limb->span && span < ORR_TIME_MAX / 2)
    limb->span += straying < 0.01 ? span : straying < 0.2 ? span / 4 : 0;
  for (guint i = 0; i < limb->joints->len; i++)
    ((OrrTrack *) limb->joints->pdata[i])->natural_span = limb->span;
  /* Where the tip passes over an axis, a joint has to jump. */
  if (straying > 1)
    {
      hold_joints (self, self->values[N - 1], now + span);
      return;
    }
  for (guint i = 0; i < limb->joints->len; i++)
    orr_track_set (self->mover, limb->joints->pdata[i], self->terms[i], now + span);
  orr_chore_schedule (self->mover, &limb->chore, now + span);
}

static gboolean
is_way_clear (const Fit *self)
{
  const OrrMove *move = self->move;
  double values[ORR_CHAIN_MAX_JOINTS], seconds = orr_course_get_duration (move->course);
  OrrChainGoal goal = self->stance.goal;

  memcpy (values, self->values[0], sizeof values);
  for (guint look = 1; look <= N_LOOKS; look++)
    {
      double share = (double) look / N_LOOKS;

      goal.pose.position =
          seconds > 0 ? orr_course_get (move->course, share * seconds)
                      : orr_vec_mix (orr_vec_load (move->order.from), orr_vec_load (move->order.goal), share);
      if (orr_chain_solve (&self->stance.chain, values, &goal) > REACH * self->scale)
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_moving_base (Fit *self)
{
  OrrProbe probe = orr_probe_make (self->mover, NULL);

  self->mover->probe = &probe;
  build_chain (self->mover, self->move, &self->stance.chain);
  self->mover->probe = &self->probe;
  return probe.moves;
}

/* From a base that stands still, a new move can be judged at once. FALSE if its goal is unreachable. */
static gboolean
survey (Fit *self)
{
  const OrrMove *move = self->move;
  OrrLimb *limb = move->limb;
  OrrVec goal = orr_vec_load (move->order.goal);
  g_autoptr (GError) error = NULL;

  limb->is_surveyed = TRUE;
  if (has_moving_base (self))
    return TRUE;
  memcpy (limb->swing_from, self->values[0], sizeof limb->swing_from);
  memcpy (limb->swing_to, self->values[0], sizeof limb->swing_to);
  if (!check_reach (move, &self->stance.chain, limb->swing_to, goal, &error))
    {
      orr_mover_fail (self->mover, move->holder, move->plan->node, "%s", error->message);
      return FALSE;
    }
  limb->swings = move->plan->law != ORR_LAW_PATH &&
                 orr_vec_length (orr_vec_sub (goal, orr_vec_load (move->order.from))) > REACH * self->scale &&
                 !is_way_clear (self);
  for (guint i = 0; i < limb->joints->len; i++)
    if (self->stance.chain.links[i].joint.kind == ORR_JOINT_REVOLUTE &&
        !isfinite (self->stance.chain.links[i].joint.low))
      limb->swing_to[i] = limb->swing_from[i] + remainder (limb->swing_to[i] - limb->swing_from[i], 360);
  return TRUE;
}

static void
run_limb (OrrMover *self, gpointer owner)
{
  OrrMove *move = owner;
  Fit fit = { self, move, orr_probe_make (self, &move->limb->chore) };

  if (!move->is_active)
    return;
  if (move->limb->chore.is_disturbed)
    move->limb->span = FIRST_SPAN;
  move->limb->chore.is_disturbed = FALSE;
  read_joints (self, move->limb, fit.values[0]);
  self->probe = &fit.probe;
  take_stance (&fit, 0);
  if (orr_probe_gives_way (self, &fit.probe))
    return;
  fit.scale = get_scale (&fit.stance.chain);
  if (!move->limb->is_surveyed && !survey (&fit))
    return;
  fit.shortfall = solve (&fit, fit.values[0]);
  /* Only a tip that was put somewhere at once is this far from its joints. */
  if (is_out_of_reach (&fit) && !move->limb->swings)
    fit.shortfall = orr_chain_solve_anywhere (&fit.stance.chain, fit.values[0], &fit.stance.goal);
  if (is_out_of_reach (&fit))
    fail_reach (&fit);
  else if (fit.probe.moves && fit.probe.horizon > fit.probe.time)
    follow_tip (&fit);
  else
    hold_joints (&fit, fit.values[0], ORR_TIME_END);
}

OrrLimb *
orr_limb_new (OrrMover *self, OrrMove *move, OrrBody *last, GError **error)
{
  OrrLimb *limb = g_new0 (OrrLimb, 1);

  orr_chore_init (self, &limb->chore, ORR_TURN_CHAIN, run_limb, move);
  orr_track_init (&limb->tip, move->holder, 3);
  limb->bodies = g_ptr_array_new ();
  limb->joints = g_ptr_array_new ();
  for (OrrBody *body = last;;
       body = orr_mover_get_body (self, orr_population_get (self->host.population, body->entity)->parent))
    {
      g_ptr_array_insert (limb->bodies, 0, body);
      for (guint i = body->plan->joints->len; i-- > 0;)
        g_ptr_array_insert (limb->joints, 0, orr_body_get_track (self, body, ORR_FIRST_JOINT + i));
      if (body == move->holder)
        break;
    }
  if (limb->joints->len > 0 && limb->joints->len <= ORR_CHAIN_MAX_JOINTS)
    return limb;
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("the chain of “%s” needs from 1 to %d joints, and has %u"), move->plan->name,
               ORR_CHAIN_MAX_JOINTS, limb->joints->len);
  orr_limb_free (limb);
  return NULL;
}

void
orr_limb_free (OrrLimb *limb)
{
  g_ptr_array_unref (limb->bodies);
  g_ptr_array_unref (limb->joints);
  g_free (limb);
}
