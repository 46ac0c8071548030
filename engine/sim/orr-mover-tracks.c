#include "sim/orr-mover-private.h"

#define N ORR_SEGMENT_TERMS

void
orr_track_init (OrrTrack *track, OrrBody *body, guint n_parts)
{
  *track = (OrrTrack){ body,
                       .segment = { .span = INFINITY, .n_parts = (guint8) n_parts, .n_terms = 1 },
                       .end = ORR_TIME_END,
                       .low = -INFINITY,
                       .high = INFINITY,
                       .channel = ORR_NONE };
}

static guint
get_first_variable (const OrrBody *body)
{
  return ORR_FIRST_JOINT + body->plan->joints->len;
}

static const OrrJointPlan *
get_joint (const OrrBody *body, guint track)
{
  return &g_array_index (body->plan->joints, OrrJointPlan, track - ORR_FIRST_JOINT);
}

OrrVec
orr_mover_get_authored (const OrrMover *self, guint32 number, const OrrMotionPlan *plan, guint track)
{
  const OrrEntity *entity = orr_population_get (self->host.population, number);

  if (track >= ORR_FIRST_JOINT)
    return (OrrVec){ g_array_index (plan->joints, OrrJointPlan, track - ORR_FIRST_JOINT).joint.start };
  if (!orr_node_is_model (entity->node))
    return (OrrVec){ 0 };
  return track == ORR_PLACING_POSITION ? orr_entity_get_position (entity)
                                       : orr_vec_load (orr_node_get (entity->node, "rotation")->vector);
}

static void
store_constant (double terms[3][N], OrrVec value)
{
  terms[0][0] = value.x;
  terms[1][0] = value.y;
  terms[2][0] = value.z;
}

static OrrTrack *
make_track (OrrMover *self, OrrBody *body, guint index)
{
  OrrTrack *track = g_new (OrrTrack, 1);

  if (index >= get_first_variable (body))
    {
      const OrrNode *variable = body->plan->variables->pdata[index - get_first_variable (body)];

      orr_track_init (track, body, orr_node_get (variable, "type")->integer == ORR_VARIABLE_VECTOR ? 3 : 1);
      track->name = orr_node_get (variable, "name")->text;
      return track;
    }
  orr_track_init (track, body, index < ORR_FIRST_JOINT ? 3 : 1);
  store_constant (track->segment.terms, orr_mover_get_authored (self, body->entity, body->plan, index));
  track->is_pose = TRUE;
  if (index < ORR_FIRST_JOINT)
    {
      track->name = index == ORR_PLACING_POSITION ? "position" : "rotation";
      return track;
    }
  track->name = orr_node_get (get_joint (body, index)->node, "name")->text;
  track->mimics = g_hash_table_lookup (self->mimics, get_joint (body, index)->node);
  track->low = get_joint (body, index)->joint.low;
  track->high = get_joint (body, index)->joint.high;
  return track;
}

OrrTrack *
orr_body_get_track (OrrMover *self, OrrBody *body, guint index)
{
  if (!body->tracks)
    body->tracks = g_new0 (OrrTrack *, orr_motion_plan_count_tracks (body->plan));
  if (!body->tracks[index])
    body->tracks[index] = make_track (self, body, index);
  return body->tracks[index];
}

static void
note_reading (OrrMover *self, OrrTrack *track)
{
  OrrProbe *probe = self->probe;
  OrrTime now = orr_mover_now (self), end = track->end;

  orr_chores_note (self, &track->body->followers);
  if (end == ORR_TIME_END)
    return;
  /* When two chores read each other, one has to carry the other's last polynomial on a little. */
  if (end <= now)
    {
      probe->is_stale = TRUE;
      end = now + 1 + MIN (track->natural_span / 8, (end - track->segment.start) / 4 * 5);
    }
  probe->horizon = MIN (probe->horizon, end);
  probe->moves = TRUE;
  probe->flows |= track->group != NULL;
  if (track->group && probe->group)
    probe->foreign = track->group;
}

static double
get_seconds (const OrrMover *self, const OrrTrack *track)
{
  if (self->probe)
    return orr_segment_get_seconds (&track->segment, self->probe->time) + self->probe->offset;
  return orr_segment_get_seconds (&track->segment, orr_mover_now (self)) -
         (track->group ? orr_mover_get_lag (self) : 0);
}

OrrVec
orr_track_read (OrrMover *self, OrrTrack *track)
{
  const OrrSegment *segment = &track->segment;
  double parts[3] = { 0 }, seconds = get_seconds (self, track);

  if (self->probe && self->probe->trial && track->group == self->probe->group)
    memcpy (parts, self->probe->trial + track->index, segment->n_parts * sizeof *parts);
  else
    {
      if (self->probe)
        note_reading (self, track);
      for (guint part = 0; part < segment->n_parts; part++)
        parts[part] = orr_polynomial_get (segment->terms[part], segment->n_terms, seconds);
    }
  parts[0] = CLAMP (parts[0], track->low, track->high);
  return orr_vec_load (parts);
}

OrrVec
orr_track_read_rate (const OrrMover *self, const OrrTrack *track)
{
  double parts[3] = { 0 }, slope[N];

  for (guint part = 0; part < track->segment.n_parts; part++)
    {
      orr_polynomial_derive (track->segment.terms[part], track->segment.n_terms, slope);
      parts[part] = orr_polynomial_get (slope, track->segment.n_terms, get_seconds (self, track));
    }
  return orr_vec_load (parts);
}

void
orr_track_mark_unwritten (OrrMover *self, OrrTrack *track)
{
  if (track->is_unwritten || !track->name || (!self->host.recorder && !self->host.written))
    return;
  track->is_unwritten = TRUE;
  g_ptr_array_add (self->unwritten, track);
}

void
orr_track_set (OrrMover *self, OrrTrack *track, double terms[3][N], OrrTime end)
{
  OrrTime now = orr_mover_now (self), old_end = track->end;
  OrrSegment *segment = &track->segment;
  gboolean is_same = segment->n_terms == 1;

  segment->start = now;
  segment->span = end == ORR_TIME_END ? INFINITY : orr_to_seconds (end - now);
  segment->n_terms = 1;
  track->end = end;
  for (guint part = 0; part < segment->n_parts; part++)
    for (guint8 i = 0; i < N; i++)
      {
        is_same &= terms[part][i] == segment->terms[part][i];
        if ((segment->terms[part][i] = terms[part][i]) != 0)
          segment->n_terms = MAX (segment->n_terms, i + 1);
      }
  if (!is_same)
    orr_track_mark_unwritten (self, track);
  if (!is_same && track->is_pose && self->host.moved)
    self->host.moved (track->body->entity, self->host.data);
  if (now < old_end && (!is_same || end < old_end))
    orr_chores_disturb (self, track->body->followers);
  if (track->mimics)
    orr_track_lead_mimics (self, track);
}

void
orr_track_hold (OrrMover *self, OrrTrack *track, OrrVec value, OrrTime end)
{
  double terms[3][N] = { 0 };

  value.x = CLAMP (value.x, track->low, track->high);
  store_constant (terms, value);
  orr_track_set (self, track, terms, end);
}

/* A write in the middle of a probe still means now. */
void
orr_track_release (OrrMover *self, OrrTrack *track)
{
  OrrProbe *probe = g_steal_pointer (&self->probe);
  OrrMove *move = g_steal_pointer (&track->move);

  orr_track_hold (self, track, orr_track_read (self, track), ORR_TIME_END);
  track->pin = 0;
  if (track->group)
    orr_group_restart (self, g_steal_pointer (&track->group));
  if (move)
    orr_move_stop (self, move);
  if (move && track->name && track->body->plan->flows->len > 0)
    orr_body_restart_flows (self, track->body);
  self->probe = probe;
}

static void
assign (OrrMover *self, OrrTrack *track, OrrVec value)
{
  orr_track_release (self, track);
  orr_track_hold (self, track, value, ORR_TIME_END);
}

/* A vector points to @parts. */
static OrrExprValue
make_value (OrrVec value, guint n_parts, double parts[3])
{
  orr_vec_store_parts (value, parts, 3);
  return n_parts == 3 ? (OrrExprValue){ ORR_EXPR_VECTOR, .parts = parts } : orr_expr_real (value.x);
}

static void
write_track (OrrRecorder *recorder, OrrTrack *track)
{
  const OrrSegment *segment = &track->segment;
  double parts[3];

  if (track->channel == ORR_NONE)
    track->channel =
        orr_recorder_add_channel (recorder, track->body->entity, ORR_EVENT_VARIABLE, track->name);
  if (segment->n_terms > 1)
    orr_recorder_write_segment (recorder, track->channel, segment);
  else
    orr_recorder_write_value (
        recorder, track->channel,
        make_value ((OrrVec){ segment->terms[0][0], segment->terms[1][0], segment->terms[2][0] },
                    segment->n_parts, parts));
}

void
orr_tracks_flush (OrrMover *self)
{
  if (self->unwritten->len == 0)
    return;
  for (guint i = 0; i < self->unwritten->len; i++)
    {
      OrrTrack *track = self->unwritten->pdata[i];

      track->is_unwritten = FALSE;
      if (self->host.recorder)
        write_track (self->host.recorder, track);
      if (self->host.written)
        self->host.written (track->body->entity, track->name, &track->segment, self->host.data);
    }
  g_ptr_array_set_size (self->unwritten, 0);
}

static OrrTrack *
get_variable_track (OrrMover *self, OrrBody *body, guint variable)
{
  return orr_body_get_track (self, body, get_first_variable (body) + variable);
}

static OrrVec
fetch_variable (OrrMover *self, const OrrBody *body, guint variable)
{
  OrrExprValue value =
      self->host.get_variable (body->entity, body->plan->variables->pdata[variable], self->host.data);

  return value.kind == ORR_EXPR_VECTOR
             ? orr_vec_load (value.parts)
             : (OrrVec){ orr_expr_is_number (value) ? orr_expr_get_real (value) : 0 };
}

void
orr_body_start_variables (OrrMover *self, OrrBody *body)
{
  for (guint i = 0; i < body->plan->variables->len; i++)
    {
      OrrTrack *track = get_variable_track (self, body, i);

      assign (self, track, track->shown = fetch_variable (self, body, i));
      orr_track_mark_unwritten (self, track);
    }
}

void
orr_body_take_variables (OrrMover *self, OrrBody *body)
{
  for (guint i = 0; body->is_running && i < body->plan->variables->len; i++)
    {
      OrrTrack *track = get_variable_track (self, body, i);
      OrrVec value = fetch_variable (self, body, i);

      if (!orr_vec_equal (value, track->shown))
        assign (self, track, track->shown = value);
    }
}

void
orr_body_show_variables (OrrMover *self, OrrBody *body)
{
  for (guint i = 0; body->is_running && i < body->plan->variables->len; i++)
    {
      OrrTrack *track = get_variable_track (self, body, i);
      OrrVec value = orr_track_read (self, track);
      double parts[3];

      /* A trial step can go that far wrong, and is then thrown away. */
      if (isnan (value.x) || isnan (value.y) || isnan (value.z))
        continue;
      track->shown = value;
      self->host.set_variable (body->entity, body->plan->variables->pdata[i],
                               make_value (value, track->segment.n_parts, parts), self->host.data);
    }
}

void
orr_body_reset_tracks (OrrMover *self, OrrBody *body)
{
  for (guint i = 0; body->tracks && i < orr_motion_plan_count_tracks (body->plan); i++)
    if (body->tracks[i])
      assign (self, body->tracks[i],
              i < get_first_variable (body) ? orr_mover_get_authored (self, body->entity, body->plan, i)
                                            : (OrrVec){ 0 });
}

OrrVec
orr_mover_read_placing (OrrMover *self, guint32 entity, OrrPlacing placing)
{
  return orr_track_read (self, orr_body_get_track (self, orr_mover_get_body (self, entity), placing));
}

void
orr_mover_write_placing (OrrMover *self, guint32 entity, OrrPlacing placing, OrrVec value)
{
  assign (self, orr_body_get_track (self, orr_mover_get_body (self, entity), placing), value);
}

static OrrTrack *
get_joint_track (OrrMover *self, guint32 entity, const OrrNode *joint)
{
  OrrBody *body = orr_mover_get_body (self, entity);

  return orr_body_get_track (self, body, orr_motion_plan_find_joint (body->plan, joint));
}

double
orr_mover_read_joint (OrrMover *self, guint32 entity, const OrrNode *joint)
{
  return orr_track_read (self, get_joint_track (self, entity, joint)).x;
}

void
orr_mover_write_joint (OrrMover *self, guint32 entity, const OrrNode *joint, double value)
{
  assign (self, get_joint_track (self, entity, joint), (OrrVec){ value });
}
