#include "sim/orr-mover-group.h"

#define N ORR_SEGMENT_TERMS

#define LONGEST_RESTART 1.0 /* seconds: a long step of the old flows says nothing about the new */

static OrrVec
get_value (const OrrTrack *track, const double *values)
{
  return orr_vec_load_parts (values + track->index, track->segment.n_parts);
}

static void
set_value (const OrrTrack *track, double *values, OrrVec value)
{
  orr_vec_store_parts (value, values + track->index, track->segment.n_parts);
}

static gboolean
add_flow (OrrIntegration *self, const OrrFlow *flow, double *rates)
{
  guint n_parts = flow->plan->axis < 0 ? flow->track->segment.n_parts : 1;
  double parts[3];
  OrrVec rate;

  self->faulty_body = flow->track->body;
  self->faulty_node = flow->plan->node;
  if (!orr_mover_evaluate_parts (self->mover, flow->track->body, flow->plan->rate, n_parts,
                                 N_("the rate"), &rate, &self->error))
    return FALSE;
  orr_vec_store_parts (rate, parts, 3);
  for (guint part = 0; part < flow->track->segment.n_parts; part++)
    if (flow->parts >> part & 1)
      rates[flow->track->index + part] += parts[n_parts == 3 ? part : 0];
  return TRUE;
}

static gboolean
add_spring (OrrIntegration *self, OrrMove *move, const double *values, double *rates)
{
  OrrVec rate = move->lead->pin ? (OrrVec){ 0 } : get_value (&move->spring->rate, values), acceleration;

  self->faulty_body = move->holder;
  self->faulty_node = move->plan->node;
  if (!orr_spring_accelerate (self->mover, move, get_value (move->lead, values), rate, &acceleration,
                              &self->error))
    return FALSE;
  set_value (move->lead, rates, rate);
  set_value (&move->spring->rate, rates, acceleration);
  return TRUE;
}

static gboolean
find_rates (double seconds, const double *values, double *rates, gpointer data)
{
  OrrIntegration *self = data;

  g_clear_error (&self->error);
  self->probe.offset = seconds - self->lag;
  self->probe.trial = values;
  memset (rates, 0, self->stepper->n * sizeof *rates);
  for (guint i = 0; i < self->group->flows->len; i++)
    if (!add_flow (self, &g_array_index (self->group->flows, OrrFlow, i), rates))
      return FALSE;
  for (guint i = 0; i < self->group->springs->len; i++)
    if (!add_spring (self, self->group->springs->pdata[i], values, rates))
      return FALSE;
  return TRUE;
}

/* Limits */

static int
get_limit_side (const OrrTrack *track, const double *values)
{
  return values[track->index] >= track->high ? 1 : values[track->index] <= track->low ? -1 : 0;
}

/* The value whose rate presses @track against a limit: its own, or a spring's speed. */
static guint
get_pressing_index (const OrrTrack *track)
{
  return track->move ? track->move->spring->rate.index : track->index;
}

static gboolean
is_pinned (const OrrTrack *track)
{
  return track->pin || (track->move && track->move->lead->pin);
}

static gboolean
begin (OrrIntegration *self)
{
  GPtrArray *tracks = self->group->tracks;
  double *start = self->stepper->start;

  for (guint i = 0; i < tracks->len; i++)
    {
      OrrTrack *track = tracks->pdata[i];

      track->pin = 0;
      set_value (track, start, orr_track_read (self->mover, track));
    }
  for (guint i = 0; i < self->group->springs->len; i++)
    {
      const OrrMove *move = self->group->springs->pdata[i];

      if (get_limit_side (move->lead, start) * start[move->spring->rate.index] > 0)
        start[move->spring->rate.index] = 0;
    }
  self->mover->probe = &self->probe;
  if (!find_rates (0, start, self->stepper->rates[0], self))
    return FALSE;
  for (guint i = 0; i < tracks->len; i++)
    {
      OrrTrack *track = tracks->pdata[i];
      int side = get_limit_side (track, start);
      const double *rates = self->stepper->rates[0];

      if (side != 0 && side * rates[track->index] >= 0 && side * rates[get_pressing_index (track)] >= 0)
        track->pin = side;
    }
  return TRUE;
}

/* How far into the step @track meets a limit or is let go by one; or infinity. */
static double
find_limit_change (const OrrIntegration *self, const OrrTrack *track)
{
  double terms[N], seconds = self->stepper->seconds;

  if (!isfinite (track->low))
    return INFINITY;
  orr_stepper_get_terms (self->stepper, track->pin ? get_pressing_index (track) : track->index, terms);
  if (!track->pin)
    return fmin (orr_polynomial_find_passing (terms, N, track->low, -1, seconds),
                 orr_polynomial_find_passing (terms, N, track->high, 1, seconds));
  orr_polynomial_derive (terms, N, terms);
  return orr_polynomial_find_passing (terms, N, 0, -track->pin, seconds);
}

/* Rest */

static gboolean
is_spent (const OrrIntegration *self, const OrrMove *move, OrrVec *place)
{
  *place = get_value (move->lead, self->stepper->start);
  return orr_spring_is_spent (self->mover, move, place, get_value (&move->spring->rate, self->stepper->start),
                              get_value (&move->spring->rate, self->stepper->rates[0]));
}

static gboolean
is_at_rest (const OrrIntegration *self)
{
  OrrVec place;

  if (self->probe.moves)
    return FALSE;
  for (guint i = 0; i < self->group->tracks->len; i++)
    {
      const OrrTrack *track = self->group->tracks->pdata[i];

      if (!track->move && !track->pin &&
          !orr_vec_equal (get_value (track, self->stepper->rates[0]), (OrrVec){ 0 }))
        return FALSE;
    }
  for (guint i = 0; i < self->group->springs->len; i++)
    if (!is_spent (self, self->group->springs->pdata[i], &place))
      return FALSE;
  return TRUE;
}

static void
hold_tracks (OrrIntegration *self, OrrTime end)
{
  GPtrArray *tracks = self->group->tracks;

  for (guint i = 0; i < tracks->len; i++)
    orr_track_hold (self->mover, tracks->pdata[i], get_value (tracks->pdata[i], self->stepper->start), end);
  orr_chore_schedule (self->mover, &self->group->chore, end);
}

static void
rest (OrrIntegration *self)
{
  for (guint i = 0; i < self->group->springs->len; i++)
    {
      const OrrMove *move = self->group->springs->pdata[i];
      OrrVec place;

      is_spent (self, move, &place);
      set_value (move->lead, self->stepper->start, place);
      set_value (&move->spring->rate, self->stepper->start, (OrrVec){ 0 });
    }
  hold_tracks (self, ORR_TIME_END);
}

/* Steps */

/* FALSE if it failed, or found that another group has to be part of it. */
static gboolean
find_step (OrrIntegration *self)
{
  OrrGroup *group = self->group;
  OrrTime now = orr_mover_now (self->mover);

  for (;;)
    {
      double wanted = MIN (group->stride * ORR_SECOND, (double) (self->probe.horizon - now)), growth;

      self->end = MIN (now + MAX ((OrrTime) wanted, 1), self->probe.horizon);
      orr_stepper_try (self->stepper, orr_to_seconds (self->end - now) + self->lag, self->mover->tolerance,
                       find_rates, self);
      if (self->probe.foreign)
        return FALSE;
      if (self->end > self->probe.horizon)
        continue;

      /* What reads the clock could change at any time, however steady it has been. */
      growth = MIN (orr_stepper_get_growth (self->stepper), self->was_forced    ? 1
                                                            : self->probe.moves ? 2
                                                                                : INFINITY);
      if (self->stepper->error > 1 || self->end < self->probe.horizon)
        group->stride = MAX (orr_to_seconds (self->end - now) * growth, 1e-9) + (growth > 1) * 1e-9;
      if (self->stepper->error <= 1)
        return TRUE;
      self->was_forced = TRUE;
      if (self->end == now + 1)
        return orr_integration_force (self);
    }
}

static void
set_track (OrrIntegration *self, OrrTrack *track)
{
  double terms[3][N] = { 0 };

  track->natural_span = (OrrTime) (MIN (self->group->stride, LONGEST_RESTART) * ORR_SECOND);
  if (is_pinned (track))
    {
      orr_track_hold (self->mover, track, get_value (track, self->stepper->start), self->end);
      return;
    }
  for (guint part = 0; part < track->segment.n_parts; part++)
    {
      orr_stepper_get_terms (self->stepper, track->index + part, terms[part]);
      orr_polynomial_shift (terms[part], N, self->lag);
    }
  orr_track_set (self->mover, track, terms, self->end);
}

/* A rate can switch and switch back between the stages of a step, so the step ends where it first does. */
static void
stop_at_switches (OrrIntegration *self)
{
  const OrrGroup *group = self->group;

  for (guint i = 0; i < group->flows->len; i++)
    {
      const OrrFlow *flow = &g_array_index (group->flows, OrrFlow, i);

      if (flow->plan->compares)
        self->end = orr_mover_find_switch (self->mover, flow->track->body, flow->plan->rate, self->end);
    }
  for (guint i = 0; i < group->springs->len; i++)
    {
      const OrrMove *move = group->springs->pdata[i];

      if (move->plan->force_compares)
        self->end = orr_mover_find_switch (self->mover, move->holder, move->plan->force, self->end);
    }
  for (guint i = 0; i < group->tracks->len; i++)
    ((OrrTrack *) group->tracks->pdata[i])->end = self->end;
}

static void
take_step (OrrIntegration *self)
{
  GPtrArray *tracks = self->group->tracks;
  OrrTime now = orr_mover_now (self->mover);

  for (guint i = 0; i < tracks->len; i++)
    {
      double ticks = ceil ((find_limit_change (self, tracks->pdata[i]) - self->lag) * ORR_SECOND);

      if (ticks < (double) (self->end - now))
        self->end = now + MAX ((OrrTime) ticks, 1);
    }
  for (guint i = 0; i < tracks->len; i++)
    set_track (self, tracks->pdata[i]);
  stop_at_switches (self);
  orr_chore_schedule (self->mover, &self->group->chore, self->end);
}

/* A guard may yet take it out of a state whose rates have just become undefined, so it waits for the steps of
 * this instant before it gives up. */
static void
stall (OrrIntegration *self)
{
  OrrGroup *group = self->group;

  if (group->must_go_on)
    {
      orr_mover_fail (self->mover, self->faulty_body, self->faulty_node, "%s", self->error->message);
      return;
    }
  group->must_go_on = TRUE;
  hold_tracks (self, orr_mover_now (self->mover) + 1);
}

static void
go_on (OrrIntegration *self)
{
  OrrMover *mover = self->mover;
  gboolean has_rates = begin (self);

  if (self->probe.foreign || orr_probe_gives_way (mover, &self->probe))
    return;
  if (!has_rates)
    {
      stall (self);
      return;
    }
  self->group->must_go_on = FALSE;
  if (is_at_rest (self) || orr_mover_now (mover) >= ORR_TIME_MAX)
    rest (self);
  else if (find_step (self) && orr_integration_check (self))
    take_step (self);
  else
    return;
  for (guint i = 0; i < self->group->springs->len; i++)
    orr_spring_foresee (mover, self->group->springs->pdata[i]);
}

void
orr_group_run (OrrMover *self, gpointer owner)
{
  OrrGroup *group = owner;
  OrrIntegration step = { self, group, &group->stepper, orr_probe_make (self, &group->chore),
                          orr_mover_get_lag (self) };

  if (group->chore.is_disturbed)
    {
      group->chore.is_disturbed = FALSE;
      group->must_go_on = TRUE;
      group->stride = MIN (group->stride, LONGEST_RESTART);
      orr_stepper_resize (&group->stepper, orr_group_gather (self, group));
    }
  if (group->stepper.n == 0)
    return;
  step.probe.group = group;
  go_on (&step);
  if (step.probe.foreign)
    orr_group_merge (self, group, step.probe.foreign);
  g_clear_error (&step.error);
}
