#include "project/orr-scribe.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-transition-label.h"
#include "world/orr-reading-values.h"
#include "world/orr-readings.h"

struct _OrrScribe
{
  const OrrDocument *document;
  const OrrEra *era;
  OrrTime beginning, time;
  guint n_taken; /* of the era's changes */
  GArray *lines; /* OrrReadingLine: those that are yet to be written */
  gboolean is_sorted;
  GStringChunk *texts; /* of lines that are not the era's */
  OrrRecorder *recorder;
  OrrPlaybill *playbill;
  OrrIdMap channels, steps; /* by hashes */
  guint64 n_transitions;
  OrrArena arena;
};

void
orr_scribe_free (OrrScribe *self)
{
  g_clear_pointer (&self->playbill, orr_playbill_free);
  g_clear_pointer (&self->recorder, orr_recorder_free);
  g_array_unref (self->lines);
  g_string_chunk_free (self->texts);
  orr_id_map_clear (&self->channels);
  orr_id_map_clear (&self->steps);
  orr_arena_clear (&self->arena);
  g_free (self);
}

OrrPlaybill *
orr_scribe_get_playbill (const OrrScribe *self)
{
  return self->playbill;
}

static void
prepare (OrrScribe *self)
{
  if (self->playbill)
    return;
  self->recorder = orr_recorder_new (NULL, G_MAXSIZE / 2);
  self->playbill = orr_playbill_new (self->document, self->recorder);
}

static const OrrReadingLine *
get_line (const OrrScribe *self, guint index)
{
  return &g_array_index (self->lines, OrrReadingLine, index);
}

/* The opening has only the latest word on each model, which may be later than those on what it holds. So all
 * get their places first, and those whose holders have none yet are tried again. */
static void
admit_opening (OrrScribe *self)
{
  for (guint n_admitted = 0, n_before = G_MAXUINT; n_admitted != n_before;)
    {
      OrrReading life;

      n_before = n_admitted;
      n_admitted = 0;
      for (guint i = 0; i < self->lines->len; i++)
        if (get_line (self, i)->kind == ORR_READING_LIFE &&
            orr_line_read (get_line (self, i), NULL, &self->arena, &life))
          n_admitted += orr_playbill_admit (self->playbill, &life) != ORR_NONE;
    }
}

OrrScribe *
orr_scribe_new (const OrrDocument *document, const OrrEra *era, OrrTime beginning)
{
  OrrScribe *self = g_new (OrrScribe, 1);
  g_autoptr (GArray) ids = orr_fact_map_list_objects (era->opening);

  *self = (OrrScribe){ document,
                       era,
                       beginning,
                       beginning,
                       .lines = orr_array_new (sizeof (OrrReadingLine), NULL),
                       .texts = g_string_chunk_new (1024) };
  orr_id_map_init (&self->channels);
  orr_id_map_init (&self->steps);
  for (guint i = 0; i < ids->len; i++)
    {
      const GArray *facts = orr_fact_map_list (era->opening, g_array_index (ids, OrrId, i));

      for (guint j = 0; j < facts->len; j++)
        orr_lines_add (self->lines, &g_array_index (facts, OrrFact, j), TRUE);
    }
  if (self->lines->len > 0)
    {
      prepare (self);
      orr_lines_sort (self->lines);
      admit_opening (self);
    }
  return self;
}

void
orr_scribe_add (OrrScribe *self, const OrrFact *fact)
{
  orr_lines_add (self->lines,
                 &(OrrFact){ fact->object, g_string_chunk_insert_const (self->texts, fact->name),
                             g_string_chunk_insert (self->texts, fact->value) },
                 FALSE);
  self->is_sorted = FALSE;
}

static guint32
get_channel (OrrScribe *self, guint32 entity, OrrEventKind kind, const char *name)
{
  guint64 key = orr_hash_text (name, (guint64) entity << 8 | kind) | 1;
  guint32 channel = orr_id_map_lookup (&self->channels, key);

  if (channel == ORR_NONE)
    orr_id_map_insert (&self->channels, key,
                       channel = orr_recorder_add_channel (self->recorder, entity, kind, name));
  return channel;
}

static guint32
add_step (OrrScribe *self, const OrrReading *reading)
{
  const OrrNode *state = orr_document_lookup (self->document, reading->state);
  const OrrNode *transition = orr_document_lookup (self->document, reading->transition);
  g_autofree char *label = transition && transition->type == &orr_transition_type
                               ? orr_transition_label_format (self->document, transition)
                               : NULL;
  const char *name = state && state->type == &orr_state_type ? orr_node_get (state, "name")->text : "";

  /* The state is no model, but its coming spoils the names here all the same. */
  if (!state)
    orr_playbill_find (self->playbill, &(OrrWho){ .key = reading->state });
  return orr_recorder_add_step (self->recorder, &(OrrRunStep){ reading->transition, reading->state,
                                                               reading->enters, (char *) name, label });
}

static void
write_step (OrrScribe *self, guint32 entity, OrrReading *reading)
{
  guint32 n_channels = self->channels.count, channel = get_channel (self, entity, ORR_EVENT_STEP, ""), step;
  guint64 key;

  /* The first that is known of a model brings it into its state, though it may only have stayed there. */
  reading->enters |= self->channels.count > n_channels;
  key = orr_hash_mix (orr_hash_mix (reading->state, reading->transition), (guint64) reading->enters) | 1;
  if ((step = orr_id_map_lookup (&self->steps, key)) == ORR_NONE)
    orr_id_map_insert (&self->steps, key, step = add_step (self, reading));
  orr_recorder_write_step (self->recorder, channel, step);
  self->n_transitions += reading->transition != 0;
}

static void
write_life (OrrScribe *self, guint32 entity, const OrrReading *reading)
{
  guint32 parent = orr_playbill_find (self->playbill, &reading->other);

  if (parent == ORR_NONE && reading->other.key)
    return;
  orr_recorder_write_life (self->recorder, get_channel (self, entity, ORR_EVENT_LIFE, ""), parent,
                           reading->who.serial);
  if (parent == ORR_NONE)
    orr_playbill_dismiss (self->playbill, &reading->who);
}

static void
write_message (OrrScribe *self, guint32 entity, const OrrReading *reading)
{
  static const OrrEventKind kinds[] = {
    [ORR_READING_VALUE] = ORR_EVENT_VARIABLE,  [ORR_READING_OUTPUT] = ORR_EVENT_OUTPUT,
    [ORR_READING_INPUT] = ORR_EVENT_INPUT,     [ORR_READING_MEETING] = ORR_EVENT_MEETING,
    [ORR_READING_CONTACT] = ORR_EVENT_CONTACT,
  };
  guint32 channel = get_channel (self, entity, kinds[reading->kind], reading->name), other;

  if (reading->segment.n_terms > 0)
    orr_recorder_write_segment (self->recorder, channel, &reading->segment);
  else if (!orr_event_kind_has_partner (kinds[reading->kind]))
    orr_recorder_write_value (self->recorder, channel, reading->value);
  else if ((other = orr_playbill_find (self->playbill, &reading->other)) != ORR_NONE)
    orr_recorder_write_meeting (self->recorder, channel, other, reading->value);
}

static OrrExprValue
find_model (const OrrWho *who, gpointer playbill)
{
  guint32 entity = orr_playbill_find (playbill, who);

  return entity != ORR_NONE ? orr_expr_model (entity, who->serial) : ORR_EXPR_NOTHING;
}

static void
write_line (OrrScribe *self, const OrrReadingLine *line)
{
  OrrReading reading;
  guint32 entity;

  orr_arena_reset (&self->arena);
  if (line->kind > ORR_READING_LIFE ||
      !orr_line_read (line, &(OrrNaming){ NULL, find_model, self->playbill }, &self->arena, &reading))
    return;
  entity = line->kind == ORR_READING_LIFE ? orr_playbill_admit (self->playbill, &reading)
                                          : orr_playbill_find (self->playbill, &reading.who);
  if (entity == ORR_NONE || (entity == 0 && line->kind == ORR_READING_LIFE))
    return;
  orr_recorder_set_time (self->recorder, MAX (self->time, line->time));
  if (line->kind == ORR_READING_STEP)
    write_step (self, entity, &reading);
  else if (line->kind == ORR_READING_LIFE)
    write_life (self, entity, &reading);
  else
    write_message (self, entity, &reading);
}

/* A value that is no longer told is as the document has it. */
static void
take_ending (OrrScribe *self, const OrrFact *change, OrrTime time)
{
  g_autoptr (GString) line = g_string_new (NULL);

  if (!strstr (change->name, "value:") || strchr (change->name, '#'))
    return;
  orr_word_append_time (line, time);
  orr_scribe_add (self, &(OrrFact){ change->object, change->name, g_string_append (line, " ?")->str });
}

/* Returns the earliest time among the new lines. */
static OrrTime
take_changes (OrrScribe *self)
{
  guint first = self->lines->len;
  OrrTime earliest = ORR_TIME_END;

  for (; self->n_taken < self->era->times->len; self->n_taken++)
    {
      const OrrFact *change = orr_facts_get (self->era->changes, self->n_taken);

      if (!change->value && orr_fact_is_reading (change))
        take_ending (self, change, g_array_index (self->era->times, OrrTime, self->n_taken));
      orr_lines_add (self->lines, change, FALSE);
    }
  for (guint i = first; i < self->lines->len; i++)
    earliest = MIN (earliest, get_line (self, i)->time);
  self->is_sorted &= first == self->lines->len;
  return earliest;
}

OrrTime
orr_scribe_write (OrrScribe *self, OrrTime until)
{
  OrrTime earliest = take_changes (self), lateness = earliest < self->time ? self->time - earliest : 0;
  guint count = 0;

  if (!self->is_sorted)
    orr_lines_sort (self->lines);
  self->is_sorted = TRUE;
  if (self->lines->len > 0)
    prepare (self);
  for (; count < self->lines->len && get_line (self, count)->time <= until; count++)
    write_line (self, get_line (self, count));
  g_array_remove_range (self->lines, 0, count);
  self->time = MAX (self->time, until);
  return lateness;
}

OrrRow
orr_scribe_count_rows (const OrrScribe *self)
{
  return self->recorder ? orr_recorder_count_rows (self->recorder) : 0;
}

OrrTrace *
orr_scribe_snapshot (OrrScribe *self, OrrTime end)
{
  OrrTrace *trace = self->recorder ? orr_recorder_snapshot (self->recorder, NULL, self->n_transitions) : NULL;

  if (trace)
    {
      trace->start = self->beginning;
      trace->end = MAX (MAX (trace->end, end), trace->start);
    }
  return trace;
}
