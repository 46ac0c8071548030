#include "sim/orr-mover-private.h"

#define DEFAULT_STIFFNESS 100
#define NEAR 1e-3           /* of the way that it had to go */
#define PLUGIN_PATIENCE 0.1 /* seconds: what a speed is multiplied by to count as a distance */

OrrSpring *
orr_spring_new (OrrMove *move)
{
  OrrSpring *spring = g_new0 (OrrSpring, 1);
  const OrrControllerPlan *plan = move->plan;
  gboolean turns = plan->joint && orr_node_get (plan->joint, "kind")->integer == ORR_JOINT_REVOLUTE;

  orr_track_init (&spring->anchor, move->holder, move->lead->segment.n_parts);
  orr_track_init (&spring->rate, move->holder, move->lead->segment.n_parts);
  spring->force_scale = turns ? 1 / ORR_DEGREE : 1;
  return spring;
}

static gboolean
read_constant (OrrMover *self, OrrMove *move, const OrrExpr *expr, const char *what, double *constant,
               GError **error)
{
  OrrVec value = { *constant };

  if (expr && !orr_mover_evaluate_parts (self, move->holder, expr, 1, what, &value, error))
    return FALSE;
  *constant = value.x;
  return value.x >= 0 || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s cannot be negative"), _(what));
}

static gboolean
read_force (OrrMover *self, OrrMove *move, OrrVec *force, GError **error)
{
  *force = (OrrVec){ 0 };
  if (move->plan->force &&
      !orr_mover_evaluate_parts (self, move->holder, move->plan->force, move->lead->segment.n_parts,
                                 N_("the force"), force, error))
    return FALSE;
  *force = orr_vec_scale (*force, move->spring->force_scale);
  return TRUE;
}

/* Below this, the integrator's own error keeps it trembling. */
static double
get_noise (const OrrMover *self, const OrrMove *move)
{
  return 10 * self->tolerance * (0.01 + orr_vec_length (orr_vec_load (move->order.goal)));
}

gboolean
orr_spring_tune (OrrMover *self, OrrMove *move, GError **error)
{
  const OrrControllerPlan *plan = move->plan;
  OrrSpring *spring = move->spring;
  OrrVec force, way = orr_vec_sub (orr_vec_load (move->order.goal), orr_vec_load (move->order.from));

  spring->mass = 1;
  spring->stiffness = DEFAULT_STIFFNESS;
  if (!read_constant (self, move, plan->mass, N_("the mass"), &spring->mass, error) ||
                      !read_constant (self, move, plan->stiffness,
                                      N_("the stiffness"), &spring->stiffness, error))
    return FALSE;
  if (spring->mass == 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s has to be above 0"), _("the mass"));
  spring->damping = 2 * sqrt (spring->mass * spring->stiffness);
  if (!read_constant (self, move, plan->damping, N_("the damping"), &spring->damping, error) ||
                      !read_force (self, move, &force, error))
    return FALSE;
  if (spring->stiffness > 0)
    way = orr_vec_madd (way, force, 1 / spring->stiffness);
  spring->near = fmax (fmax (NEAR * orr_vec_length (way), 1e-6), 2 * get_noise (self, move));
  return TRUE;
}

static gboolean
ask_plugin (const OrrMover *self, const OrrMove *move, OrrVec place, OrrVec rate, OrrVec *acceleration,
            GError **error)
{
  const OrrControllerPlugin *plugin = move->plan->plugin;
  double elapsed = orr_to_seconds (self->probe->time - move->start) + self->probe->offset, parts[3] = { 0 };

  plugin->functions.accelerate (&move->order, MAX (elapsed, 0), (double[]){ place.x, place.y, place.z },
                                (double[]){ rate.x, rate.y, rate.z }, parts, plugin->data);
  *acceleration = orr_vec_load_parts (parts, move->lead->segment.n_parts);
  return isfinite (parts[0] + parts[1] + parts[2]) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("%s has to be finite"), _("the plugin’s acceleration"));
}

gboolean
orr_spring_accelerate (OrrMover *self, OrrMove *move, OrrVec place, OrrVec rate, OrrVec *acceleration,
                       GError **error)
{
  OrrSpring *spring = move->spring;
  OrrVec force;

  if (move->plan->plugin)
    return ask_plugin (self, move, place, rate, acceleration, error);
  if (!read_force (self, move, &force, error))
    return FALSE;
  force =
      orr_vec_madd (force, orr_vec_sub (orr_track_read (self, &spring->anchor), place), spring->stiffness);
  force =
      orr_vec_madd (force, orr_vec_sub (orr_track_read_rate (self, &spring->anchor), rate), spring->damping);
  *acceleration = orr_vec_scale (force, 1 / spring->mass);
  return TRUE;
}

/* From @place to where the spring would balance the force. */
static OrrVec
get_way_left (const OrrMove *move, OrrVec place, OrrVec rate, OrrVec acceleration)
{
  const OrrSpring *spring = move->spring;

  if (!move->plan->force)
    return orr_vec_sub (orr_vec_load (move->order.goal), place);
  return orr_vec_scale (orr_vec_madd (orr_vec_scale (acceleration, spring->mass), rate, spring->damping),
                        1 / spring->stiffness);
}

/* A bound on how far it will yet swing. */
static double
measure_unrest (const OrrMove *move, OrrVec place, OrrVec rate, OrrVec acceleration)
{
  const OrrSpring *spring = move->spring;

  if (move->lead->pin)
    return 0;
  if (spring->stiffness == 0)
    return INFINITY;
  return orr_vec_length (get_way_left (move, place, rate, acceleration)) +
         orr_vec_length (rate) *
             (move->plan->plugin ? PLUGIN_PATIENCE : sqrt (spring->mass / spring->stiffness));
}

gboolean
orr_spring_is_spent (const OrrMover *self, const OrrMove *move, OrrVec *place, OrrVec rate,
                     OrrVec acceleration)
{
  if (move->is_under_way || measure_unrest (move, *place, rate, acceleration) >
                                MAX (NEAR * move->spring->near, get_noise (self, move)))
    return FALSE;
  if (move->lead->pin)
    return TRUE;
  *place = move->plan->force ? orr_vec_add (*place, get_way_left (move, *place, rate, acceleration))
                             : orr_vec_load (move->order.goal);
  return TRUE;
}

static gboolean
is_near_at (OrrMover *self, OrrMove *move, OrrTime time)
{
  OrrProbe probe = orr_probe_make (self, NULL), *outer = self->probe;
  double unrest;

  probe.time = time;
  self->probe = &probe;
  unrest =
      measure_unrest (move, orr_track_read (self, move->lead), orr_track_read (self, &move->spring->rate),
                      orr_track_read_rate (self, &move->spring->rate));
  self->probe = outer;
  return unrest <= move->spring->near;
}

void
orr_spring_foresee (OrrMover *self, OrrMove *move)
{
  OrrTime early = orr_mover_now (self), late = move->lead->end;

  if (!move->is_under_way || !orr_move_is_played (move))
    return;
  if (is_near_at (self, move, early))
    late = early;
  else if (!is_near_at (self, move, late))
    late = ORR_TIME_END;
  while (late != ORR_TIME_END && late - early > 1)
    {
      OrrTime middle = early + (late - early) / 2;

      if (is_near_at (self, move, middle))
        late = middle;
      else
        early = middle;
    }
  orr_chore_schedule (self, &move->chore, late);
}
