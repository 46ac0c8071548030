#include "sim/orr-mover-group.h"

/* Equations that are beyond the integrator. */

#define TINY_STEP 5e-5 /* seconds */
#define MAX_STRAIN 6000
#define MAX_VALUE 1e100

static const OrrTrack *
find_track (const OrrGroup *group, guint index)
{
  guint after;

  ORR_PARTITION (after, group->tracks->len, ((const OrrTrack *) group->tracks->pdata[after])->index <= index);
  return group->tracks->pdata[after - 1];
}

static void
fail_value (OrrIntegration *self, guint index, gboolean has_run_away)
{
  const OrrTrack *track = find_track (self->group, index);
  const OrrBody *body = track->move ? track->move->holder : track->body;
  const OrrNode *node = track->move ? track->move->plan->node : NULL;
  const char *name = track->move ? track->move->plan->name : track->name;

  for (guint i = self->group->flows->len; i-- > 0;)
    if (g_array_index (self->group->flows, OrrFlow, i).track == track)
      node = g_array_index (self->group->flows, OrrFlow, i).plan->node;
  if (has_run_away)
    orr_mover_fail (self->mover, body, node, _("“%s” grows without bound"), name);
  else
    orr_mover_fail (
        self->mover, body, node,
        _("the equations of “%s” are too stiff for the integrator: they need steps of %s or less"), name,
           orr_time_format_length (self->end - orr_mover_now (self->mover)).text);
}

/* It moves away from 0 ever faster, where a stiff value would be thrown back. */
static gboolean
is_running_away (const OrrStepper *stepper, guint index)
{
  double value = stepper->start[index], rate = stepper->rates[0][index];

  return value * rate > 0 && (stepper->rates[1][index] - rate) * rate > 0;
}

/* No step can be shorter than a nanosecond. One that fails is still taken if it changes little, which gets
 * past a jump in a rate, or to the guard at the edge of where a rate is defined. */
gboolean
orr_integration_force (OrrIntegration *self)
{
  OrrStepper *stepper = self->stepper;

  for (guint i = 0; i < stepper->n; i++)
    {
      double reach =
          fabs (self->error ? stepper->seconds * stepper->rates[0][i] : stepper->end[i] - stepper->start[i]);

      if (!(reach <= 1e-3 * (1 + fabs (stepper->start[i]))))
        {
          fail_value (self, i, is_running_away (stepper, i));
          return FALSE;
        }
    }
  if (self->error)
    orr_stepper_go_straight (stepper, stepper->seconds);
  return TRUE;
}

static gboolean
has_turned_back (const OrrStepper *stepper, guint index)
{
  for (guint stage = 1; stage < ORR_STEPPER_STAGES; stage++)
    if (stepper->rates[stage][index] * stepper->rates[0][index] < 0)
      return TRUE;
  return FALSE;
}

/* Tiny steps are fine if that is how fast things change; not if they only keep the method stable, or chase a
 * rate that switches to and fro. */
gboolean
orr_integration_check (OrrIntegration *self)
{
  OrrGroup *group = self->group;
  const OrrStepper *stepper = self->stepper;

  for (guint i = 0; i < stepper->n; i++)
    if (fabs (stepper->start[i]) > MAX_VALUE)
      {
        fail_value (self, i, TRUE);
        return FALSE;
      }
  if (stepper->seconds < TINY_STEP &&
      (self->was_forced || stepper->stiffness > 0.5 || has_turned_back (stepper, stepper->worst)))
    group->strain += 3;
  else if (group->strain > 0)
    group->strain = stepper->seconds < 100 * TINY_STEP ? group->strain - 1 : 0;
  if (group->strain > MAX_STRAIN)
    fail_value (self, stepper->worst, FALSE);
  return group->strain <= MAX_STRAIN;
}
