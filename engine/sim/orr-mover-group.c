#include "sim/orr-mover-group.h"

#define FIRST_STRIDE 0.01 /* seconds */

static OrrGroup *
make_group (OrrMover *self, OrrBody *leader)
{
  OrrGroup *group = g_new0 (OrrGroup, 1);

  orr_chore_init (self, &group->chore, ORR_TURN_FLOW, orr_group_run, group);
  group->leader = leader;
  group->bodies = g_ptr_array_new ();
  group->tracks = g_ptr_array_new ();
  group->flows = orr_array_new (sizeof (OrrFlow), NULL);
  group->springs = g_ptr_array_new ();
  group->stride = FIRST_STRIDE;
  return group;
}

void
orr_group_free (OrrGroup *group)
{
  g_ptr_array_unref (group->bodies);
  g_ptr_array_unref (group->tracks);
  g_array_unref (group->flows);
  g_ptr_array_unref (group->springs);
  orr_stepper_clear (&group->stepper);
  g_free (group);
}

void
orr_group_restart (OrrMover *self, OrrGroup *group)
{
  orr_chore_disturb (self, &group->chore);
}

void
orr_body_restart_flows (OrrMover *self, OrrBody *body)
{
  if (body->is_passive)
    return;
  if (!body->own_group)
    body->own_group = make_group (self, body);
  if (!body->group)
    {
      body->group = body->own_group;
      g_ptr_array_add (body->group->bodies, body);
    }
  orr_group_restart (self, body->group);
}

/* The merged group waits its turn, so that all which join it now do so before it steps. */
void
orr_group_merge (OrrMover *self, OrrGroup *a, OrrGroup *b)
{
  OrrGroup *large = a->bodies->len >= b->bodies->len ? a : b, *small = large == a ? b : a;

  for (guint i = 0; i < small->bodies->len; i++)
    ((OrrBody *) small->bodies->pdata[i])->group = large;
  for (guint i = 0; i < small->tracks->len; i++)
    {
      OrrTrack *track = small->tracks->pdata[i];

      if (track->group == small)
        {
          track->group = large;
          g_ptr_array_add (large->tracks, track);
        }
    }
  g_ptr_array_extend (large->bodies, small->bodies, NULL, NULL);
  g_ptr_array_set_size (small->bodies, 0);
  g_ptr_array_set_size (small->tracks, 0);
  small->chore.is_disturbed = large->chore.is_disturbed = TRUE;
  orr_chore_schedule (self, &small->chore, ORR_TIME_END);
  orr_chore_postpone (self, &large->chore, ORR_TURN_MERGED);
}

/* Until the group's values are numbered, an index of 0 marks the tracks that it still wants. */
static void
claim (OrrGroup *group, OrrTrack *track)
{
  if (track->group != group)
    g_ptr_array_add (group->tracks, track);
  track->group = group;
  track->index = 0;
}

static guint
get_parts (const OrrFlowPlan *plan)
{
  return plan->axis < 0 ? 7 : 1u << plan->axis;
}

/* Those that no flow of @state has taken from @plan, a flow of any state. */
static guint
get_free_parts (const GArray *flows, const OrrFlowPlan *plan, const OrrNode *state)
{
  guint parts = get_parts (plan);

  for (const OrrFlowPlan *other = &g_array_index (flows, OrrFlowPlan, 0); other->state; other++)
    if (other->state == state && other->track == plan->track)
      parts &= ~get_parts (other);
  return parts;
}

/* A move has its value until it arrives. */
static void
gather_flows (OrrMover *self, OrrGroup *group, OrrBody *body)
{
  const GArray *flows = body->plan->flows;
  const OrrNode *state = self->host.get_state (body->entity, self->host.data);

  for (guint i = 0; i < flows->len; i++)
    {
      const OrrFlowPlan *plan = &g_array_index (flows, OrrFlowPlan, i);
      OrrFlow flow = { plan, orr_body_get_track (self, body, plan->track),
                       plan->state ? get_parts (plan) : get_free_parts (flows, plan, state) };

      if ((plan->state && plan->state != state) || !plan->rate || flow.parts == 0 ||
          (flow.track->move && flow.track->move->is_under_way))
        continue;
      if (flow.track->move)
        orr_track_release (self, flow.track);
      claim (group, flow.track);
      g_array_append_val (group->flows, flow);
    }
}

static void
gather_springs (OrrGroup *group, OrrBody *body)
{
  for (guint i = 0; body->moves && i < body->plan->controllers->len; i++)
    {
      OrrMove *move = body->moves[i];

      if (!move || !move->spring || !move->is_active)
        continue;
      claim (group, move->lead);
      claim (group, &move->spring->rate);
      g_ptr_array_add (group->springs, move);
    }
}

/* Drops the tracks that it has lost, and marks the rest as unclaimed. */
static void
open_claims (OrrGroup *group)
{
  int n_kept = 0;

  for (guint i = 0; i < group->tracks->len; i++)
    {
      OrrTrack *track = group->tracks->pdata[i];

      if (track->group == group)
        {
          track->index = ORR_NONE;
          group->tracks->pdata[n_kept++] = track;
        }
    }
  g_ptr_array_set_size (group->tracks, n_kept);
}

/* A track that was released and claimed again is listed twice, and is numbered once. */
static guint
close_claims (OrrMover *self, OrrGroup *group)
{
  guint n_values = 0;
  int n_kept = 0;

  for (guint i = 0; i < group->tracks->len; i++)
    {
      OrrTrack *track = group->tracks->pdata[i];

      if (track->group == group && track->index == ORR_NONE)
        orr_track_release (self, track);
      else if (track->group == group && track->index == 0)
        {
          track->index = 1;
          group->tracks->pdata[n_kept++] = track;
        }
    }
  g_ptr_array_set_size (group->tracks, n_kept);
  for (guint i = 0; i < group->tracks->len; i++)
    {
      OrrTrack *track = group->tracks->pdata[i];

      track->index = n_values;
      n_values += track->segment.n_parts;
    }
  return n_values;
}

static void
drop_destroyed (OrrGroup *group)
{
  for (guint i = group->bodies->len; i-- > 0;)
    {
      OrrBody *body = group->bodies->pdata[i];

      if (!body->is_running && body != group->leader)
        {
          body->group = NULL;
          g_ptr_array_remove_index (group->bodies, i);
        }
    }
}

guint
orr_group_gather (OrrMover *self, OrrGroup *group)
{
  drop_destroyed (group);
  open_claims (group);
  g_array_set_size (group->flows, 0);
  g_ptr_array_set_size (group->springs, 0);
  for (guint i = 0; i < group->bodies->len; i++)
    if (((OrrBody *) group->bodies->pdata[i])->is_running)
      gather_flows (self, group, group->bodies->pdata[i]);
  for (guint i = 0; i < group->bodies->len; i++)
    gather_springs (group, group->bodies->pdata[i]);
  return close_claims (self, group);
}
