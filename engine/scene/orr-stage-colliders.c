#include "base/orr-array.h"
#include "scene/orr-shapes.h"
#include "scene/orr-stance.h"
#include "trace/orr-alarms.h"

static guint32
get_number (const OrrStageColliders *self, guint32 actor)
{
  return actor < self->numbers->len ? g_array_index (self->numbers, guint32, actor) : ORR_NONE;
}

/* The scene's bounds are of what is drawn, so they would not find such a one. */
static gboolean
may_be_unseen (const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);

  for (guint i = 0; i < actor->looks->len; i++)
    if (orr_actor_get_look (actor, i)->hidden || orr_actor_get_look (actor, i)->is_bare)
      return TRUE;
  return actor->hidden || (actor->machine && actor->machine->bindings->len > 0);
}

static void
enlist (OrrStageColliders *self, const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  gboolean is_made = stage->roster && actor->is_made && orr_roster_get (stage->roster, index)->made == index;
  guint32 number = orr_colliders_add (self->colliders, get_number (self, actor->parent), actor->node,
                                      actor->source, is_made);
  const OrrCollider *collider = orr_colliders_get (self->colliders, number);

  g_array_index (self->numbers, guint32, index) = number;
  g_array_append_val (self->owners, index);
  if (!collider->has_shape || actor->is_spare)
    return;
  g_array_append_val (self->actors, index);
  if (may_be_unseen (stage, index))
    g_array_append_val (self->unseen, index);
  self->most_clearance = MAX (self->most_clearance, collider->rules->clearance);
}

/* A roster has parents first, and gains the models that a run makes at its end. */
static void
take_in (OrrStageColliders *self, const OrrStage *stage)
{
  guint32 first = self->numbers->len;

  while (self->numbers->len < stage->actors->len)
    g_array_append_vals (self->numbers, &(guint32){ ORR_NONE }, 1);
  for (guint32 i = first; stage->roster && i < stage->actors->len; i++)
    enlist (self, stage, i);
  for (guint32 i = ORR_NONE; !stage->roster && (i = orr_stage_walk (stage, i, ORR_NONE)) != ORR_NONE;)
    enlist (self, stage, i);
}

const OrrStageColliders *
orr_stage_get_colliders (const OrrStage *stage)
{
  static _Atomic guint64 latest;
  OrrStageColliders *self = stage->colliders;

  if (!self)
    {
      /* It is a cache, and alters nothing that can be seen. */
      self = ((OrrStage *) stage)->colliders = g_new (OrrStageColliders, 1);
      *self =
          (OrrStageColliders){ orr_array_new (sizeof (guint32), NULL),
                               orr_array_new (sizeof (guint32), NULL),
                               0,
                               ++latest,
                               orr_document_has_colliders (stage->in.document) ? orr_colliders_new () : NULL,
                               orr_array_new (sizeof (guint32), NULL),
                               orr_array_new (sizeof (guint32), NULL) };
    }
  if (self->colliders && self->numbers->len < stage->actors->len)
    take_in (self, stage);
  return self;
}

/* Where nothing collides, only an insertion can alter that without the stage being made anew. */
static gboolean
is_upset_by (const OrrStageColliders *self, const OrrChange *change)
{
  if (!self->colliders)
    return change->kind == ORR_CHANGE_INSERT && change->type == &orr_model_type;
  return orr_change_bears_on_colliders (change) ||
         (change->property ? g_str_equal (change->property->name, "hidden")
                           : orr_type_is_model (change->type));
}

void
orr_stage_doubt_colliders (OrrStage *stage, const OrrChange *change)
{
  OrrStageColliders *self = stage->colliders;

  if (!self || (change && !is_upset_by (self, change)))
    return;
  g_clear_pointer (&self->colliders, orr_colliders_free);
  g_array_unref (self->actors);
  g_array_unref (self->unseen);
  g_array_unref (self->numbers);
  g_array_unref (self->owners);
  g_clear_pointer (&stage->colliders, g_free);
}

const OrrColliderRules *
orr_stage_get_collider_rules (const OrrStage *stage, guint32 actor)
{
  const OrrStageColliders *self = orr_stage_get_colliders (stage);
  guint32 number = get_number (self, actor);
  const OrrCollider *collider =
      self->colliders && number != ORR_NONE ? orr_colliders_get (self->colliders, number) : NULL;

  return collider && collider->has_shape ? collider->rules : NULL;
}

guint32
orr_stage_get_collider_body (const OrrStage *stage, guint32 actor)
{
  const OrrStageColliders *self = orr_stage_get_colliders (stage);

  g_return_val_if_fail (self->colliders, ORR_NONE);
  return g_array_index (self->owners, guint32,
                        orr_colliders_get (self->colliders, get_number (self, actor))->body);
}

/* Who carries whom at the playhead, but for one actor. */
typedef struct
{
  const OrrFrame *frame;
  guint32 actor, carrier;
} Family;

static guint32
get_parent (guint32 number, gpointer data)
{
  const Family *family = data;
  const OrrStageColliders *self = family->frame->stage->colliders;
  guint32 actor = g_array_index (self->owners, guint32, number);

  return get_number (self, actor == family->actor ? family->carrier
                                                  : orr_frame_get_stance (family->frame, actor).parent);
}

static OrrPairing
pair_within (Family family, guint32 a, guint32 b)
{
  const OrrStageColliders *self = orr_stage_get_colliders (family.frame->stage);

  return orr_colliders_pair (self->colliders, get_number (self, a), get_number (self, b), get_parent,
                             &family);
}

OrrPairing
orr_frame_pair (const OrrFrame *self, guint32 a, guint32 b)
{
  return pair_within ((Family){ self, ORR_NONE, ORR_NONE }, a, b);
}

/* The number of rows up to the latest of that @name that the run wrote for a shape, or 0. */
static OrrRow
find_contact (const OrrFrame *self, guint32 actor, const char *name)
{
  const OrrTrace *trace = self->stage->in.trace;
  guint32 model = orr_stage_get_actor (self->stage, actor)->model;
  guint count = 0;
  const guint32 *channels = model != ORR_NONE ? orr_trace_list_entity_channels (trace, model, &count) : NULL;

  for (guint i = 0; i < count; i++)
    if (orr_trace_get_channel (trace, channels[i])->kind == ORR_EVENT_CONTACT &&
        g_str_equal (orr_trace_get_channel (trace, channels[i])->port, name))
      return self->values->tracks[channels[i]].after;
  return 0;
}

/* The same for two shapes, as long as the latest of either is with the other. */
static OrrRow
find_meeting (const OrrFrame *self, guint32 a, guint32 b, const char *name)
{
  const OrrTrace *trace = self->stage->in.trace;
  OrrRow latest = 0;

  for (guint side = 0; side < 2; side++)
    {
      OrrRow after = find_contact (self, side ? b : a, name);

      if (after > latest && orr_run_decode_receiver (trace, orr_trace_get_event (trace, after - 1).code) ==
                                orr_stage_get_actor (self->stage, side ? a : b)->model)
        latest = after;
    }
  return latest;
}

gboolean
orr_frame_has_struck (const OrrFrame *self, guint32 a, guint32 b)
{
  return self->stage->in.trace->run &&
         find_meeting (self, a, b, ORR_ALARM_ROW) > find_meeting (self, a, b, ORR_REST_ROW);
}

/* Sets who carried @family's actor before its present carrier. FALSE unless it changed hands after @row. */
static gboolean
find_former_carrier (Family *family, OrrRow row)
{
  const OrrStage *stage = family->frame->stage;
  const OrrTrace *trace = stage->in.trace;
  const OrrActor *actor = orr_stage_get_actor (stage, family->actor);
  guint32 channel = actor->has_lives ? orr_run_get_entity (trace->run, actor->model)->life : ORR_NONE;
  OrrRow after = channel != ORR_NONE ? family->frame->values->tracks[channel].after : 0;
  OrrCode code = after > row ? orr_values_look_back (trace, channel, after - 1) : ORR_CODE_NONE;

  if (code != ORR_CODE_NONE)
    {
      guint32 parent = orr_run_decode_life (trace, code).parent;

      family->carrier = orr_stage_find_carrier (stage, actor, parent);
      return parent != ORR_NONE;
    }
  family->carrier = actor->parent;
  return after > row && !actor->is_made;
}

/* Giving an actor back to one that it now carries would close a loop. */
static gboolean
carries (const OrrFrame *self, guint32 actor, guint32 other)
{
  while (other != ORR_NONE && other != actor)
    other = orr_frame_get_stance (self, other).parent;
  return other == actor;
}

gboolean
orr_frame_is_letting_go (const OrrFrame *self, guint32 a, guint32 b)
{
  OrrRow alarm;

  if (!self->stage->in.trace->run)
    return FALSE;
  alarm = MAX (find_contact (self, a, ORR_ALARM_ROW), find_contact (self, b, ORR_ALARM_ROW));
  for (guint side = 0; side < 2; side++)
    for (Family former = { self, side ? b : a }; former.actor != ORR_NONE;
         former.actor = orr_frame_get_stance (self, former.actor).parent)
      if (find_former_carrier (&former, alarm) && !carries (self, former.actor, former.carrier) &&
          pair_within (former, a, b) == ORR_PAIR_IGNORED)
        return TRUE;
  return FALSE;
}
