#include "cells/orr-sheet.h"
#include "formats/recording/orr-recording-spaces.h"
#include "formats/recording/orr-recording.h"
#include "model/orr-xml.h"
#include "sim/orr-inputs.h"
#include "trace/orr-packed.h"

/* A trace is rebuilt by recording it again. Nothing reaches the recorder before it is known to be sound, and
 * nothing is allocated by a count that the file only claims. */

/* Deeper than instances within instances can go, and shallow enough for recursion. */
#define MAX_DEPTH 2000

typedef struct
{
  OrrEventKind kind;
  guint32 number;  /* for steps, the first of the pair */
  guint32 n_cells; /* 0 unless its rows are of cells */
} Channel;

typedef struct
{
  OrrBlockReader blocks;
  OrrRecorder *recorder;
  guint32 n_entities, n_steps;
  GArray *channels;
  OrrRow n_opening;
  OrrTime time;
} Reader;

static void
reader_clear (Reader *self)
{
  orr_blocks_clear (&self->blocks);
  orr_recorder_free (self->recorder);
  g_array_unref (self->channels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static guint64
take (Reader *self, guint64 max)
{
  return orr_blocks_take_number (&self->blocks, max);
}

static guint32
take_entity (Reader *self)
{
  return orr_blocks_take_index (&self->blocks, self->n_entities);
}

/* Below @count, or ORR_NONE. */
static guint32
take_optional (Reader *self, guint32 count)
{
  return (guint32) take (self, count) - 1;
}

static char *
take_text (Reader *self)
{
  return orr_blocks_take_text (&self->blocks);
}

/* Whether all is well, and @condition holds too. */
static gboolean
insist (Reader *self, gboolean condition)
{
  self->blocks.is_damaged |= !condition;
  return !self->blocks.is_damaged;
}

static gboolean
is_sound (const Reader *self)
{
  return !self->blocks.is_damaged;
}

static gboolean
has_more (const Reader *self)
{
  return is_sound (self) && !orr_span_is_empty (self->blocks.rest);
}

OrrDocument *
orr_recording_read_document (const char *path, GPtrArray *problems, GError **error)
{
  g_auto (OrrBlockReader) blocks = { 0 };
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);

  if (!orr_blocks_open (&blocks, path, error) || !orr_blocks_expect (&blocks, ORR_BLOCK_DOCUMENT, error))
    return NULL;
  return orr_xml_parse (blocks.rest, path, folder, problems, error);
}

static void
read_input (Reader *self, GArray *inputs)
{
  OrrInput input = { (OrrTime) take (self, ORR_TIME_MAX) };
  g_autofree char *port = NULL;
  g_autofree char *value = NULL;

  input.after = take_optional (self, ORR_NONE);
  input.entity = take (self, G_MAXUINT64);
  input.transition = take (self, G_MAXUINT64);
  port = take_text (self);
  value = take_text (self);
  input.port = *port ? port : NULL;
  input.value = *value ? value : NULL;
  if (insist (self, inputs->len == 0 || g_array_index (inputs, OrrInput, inputs->len - 1).time <= input.time))
    orr_inputs_add (inputs, &input);
}

/* @depths has an entry for each entity so far. */
static void
read_entity (Reader *self, GArray *depths)
{
  guint32 index = self->n_entities;
  g_autofree char *name = take_text (self);
  guint32 parent = take_optional (self, index);
  guint depth = parent != ORR_NONE ? g_array_index (depths, guint, parent) + 1 : 0;
  OrrRunEntity entity = { take (self, G_MAXUINT64) };

  entity.node = take (self, G_MAXUINT64);
  entity.body = take (self, G_MAXUINT64);
  entity.index = (guint32) take (self, G_MAXUINT32);
  entity.count = (guint32) take (self, G_MAXUINT32);
  entity.made = take_optional (self, index > 0 ? index + 1 : 0);
  if (!insist (self, (parent == ORR_NONE) == (index == 0) && depth < MAX_DEPTH))
    return;
  g_array_append_val (depths, depth);
  orr_recorder_add_entity (self->recorder, &entity, name, parent);
  self->n_entities++;
}

static gboolean
find_kind (guint64 letter, OrrEventKind *kind)
{
  static const OrrEventKind kinds[] = { ORR_EVENT_INPUT,   ORR_EVENT_OUTPUT,   ORR_EVENT_STEP,
                                        ORR_EVENT_MEETING, ORR_EVENT_VARIABLE, ORR_EVENT_LIFE,
                                        ORR_EVENT_CONTACT };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if ((guint64) orr_event_kind_get_letter (*kind = kinds[i]) == letter)
      return TRUE;
  return FALSE;
}

/* The first of a space's is followed by the space. */
static void
read_cell_channel (Reader *self, Channel channel, guint32 entity, const char *name)
{
  const OrrSpace *space = g_array_index (&self->recorder->tables.models, OrrTraceModel, entity).space;

  channel.n_cells = space ? space->n_cells : orr_recording_take_space (&self->blocks, self->recorder, entity);
  if (!insist (self, (channel.kind <= ORR_EVENT_OUTPUT || channel.kind == ORR_EVENT_VARIABLE) &&
                         self->recorder->reel.n_cell_codes < ORR_MAX_CELL_PARTS))
    return;
  channel.number = orr_recorder_add_cell_channel (self->recorder, entity, channel.kind, name);
  g_array_append_val (self->channels, channel);
}

static void
read_channel (Reader *self)
{
  Channel channel = { 0 };
  char letter = (char) take (self, G_MAXINT8);
  gboolean is_known = find_kind ((guchar) g_ascii_toupper (letter), &channel.kind);
  guint32 entity = take_entity (self);
  g_autofree char *name = take_text (self);

  if (!insist (self, is_known))
    return;
  if (g_ascii_islower (letter))
    {
      read_cell_channel (self, channel, entity, name);
      return;
    }
  channel.number = orr_recorder_add_channel (self->recorder, entity, channel.kind, name);
  g_array_append_val (self->channels, channel);
  if (channel.kind == ORR_EVENT_STEP)
    g_array_append_val (self->channels, channel);
}

static void
read_step (Reader *self)
{
  OrrRunStep step = { take (self, G_MAXUINT64) };
  g_autofree char *state_name = NULL;
  g_autofree char *label = NULL;

  step.state = take (self, G_MAXUINT64);
  step.enters = (gboolean) take (self, 1);
  step.state_name = state_name = take_text (self);
  step.label = label = take_text (self);
  self->n_steps = orr_recorder_add_step (self->recorder, &step) + 1;
}

static void
read_link (Reader *self)
{
  guint32 from = take_entity (self);
  gboolean from_input = (gboolean) take (self, 1);
  g_autofree char *from_port = take_text (self);
  guint32 to = take_entity (self);
  gboolean to_input = (gboolean) take (self, 1);
  g_autofree char *to_port = take_text (self);

  if (is_sound (self))
    orr_recorder_add_link (self->recorder, from, from_port, from_input, to, to_port, to_input);
}

static void
read_tables (Reader *self)
{
  g_autoptr (GArray) depths = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint64 left = take (self, G_MAXINT32); left > 0 && is_sound (self); left--)
    read_entity (self, depths);
  insist (self, self->n_entities > 0);
  for (guint64 count = take (self, G_MAXINT32); self->channels->len < count && is_sound (self);)
    read_channel (self);
  for (guint64 left = take (self, G_MAXINT32); left > 0 && is_sound (self); left--)
    read_step (self);
  for (guint64 left = take (self, G_MAXINT32); left > 0 && is_sound (self); left--)
    read_link (self);
  self->n_opening = (OrrRow) take (self, G_MAXUINT32);
}

static void
read_packed (Reader *self, Channel channel)
{
  OrrSpan rest = self->blocks.rest;
  const OrrPacked *packed = (const OrrPacked *) rest.start;
  OrrSpan bytes = orr_blocks_take_bytes (&self->blocks, orr_span_length (rest) >= ORR_PACKED_WORD
                                                            ? orr_packed_get_size (packed)
                                                            : ORR_PACKED_WORD);

  if (insist (self, orr_packed_check (bytes, self->n_entities) &&
                        (orr_packed_get_tag (packed) == ORR_TAG_MEETING) ==
                            orr_event_kind_has_partner (channel.kind)))
    orr_recorder_write_packed (self->recorder, channel.number, bytes);
}

static void
read_content (Reader *self, Channel channel)
{
  if (channel.n_cells > 0)
    {
      guint32 cell = orr_blocks_take_index (&self->blocks, channel.n_cells);
      OrrCode code = orr_recording_take_cell_value (&self->blocks, self->recorder);

      if (is_sound (self))
        orr_recorder_write_cells (self->recorder, channel.number, &cell, &code, 1);
    }
  else if (channel.kind == ORR_EVENT_STEP)
    {
      guint32 step = orr_blocks_take_index (&self->blocks, self->n_steps);

      if (is_sound (self))
        orr_recorder_write_step (self->recorder, channel.number, step);
    }
  else if (channel.kind == ORR_EVENT_LIFE)
    {
      guint32 parent = take_optional (self, self->n_entities);

      orr_recorder_write_life (self->recorder, channel.number, parent, take (self, G_MAXUINT64));
    }
  else
    {
      OrrCode code = (OrrCode) take (self, G_MAXINT32) * 2;

      if (code == ORR_CODE_NONE)
        read_packed (self, channel);
      else if (insist (self, !orr_event_kind_has_partner (channel.kind)))
        orr_recorder_write_code (self->recorder, channel.number, code);
    }
}

static void
pass_time (Reader *self)
{
  self->time += (OrrTime) take (self, (guint64) (ORR_TIME_MAX - self->time));
  orr_recorder_set_time (self->recorder, self->time);
}

static void
read_row (Reader *self)
{
  guint64 head = take (self, G_MAXUINT64);

  if (head & 1)
    pass_time (self);
  if (!insist (self, head / 2 < self->channels->len &&
                         orr_recorder_count_rows (self->recorder) < G_MAXUINT32 - ORR_CHUNK_ROWS))
    return;
  read_content (self, g_array_index (self->channels, Channel, head / 2));
  if (orr_recorder_count_rows (self->recorder) == self->n_opening)
    orr_recorder_end_opening (self->recorder);
}

static OrrTrace *
read_ending (Reader *self)
{
  OrrRow n_rows = (OrrRow) take (self, G_MAXUINT32);
  g_autoptr (GArray) culprits = g_array_new (FALSE, FALSE, sizeof (OrrCulprit));
  g_autofree char *message = NULL;
  guint64 n_transitions;
  OrrEnding ending;

  insist (self, self->blocks.kind == ORR_BLOCK_ENDING && n_rows == orr_recorder_count_rows (self->recorder) &&
                    self->n_opening <= n_rows);
  pass_time (self);
  n_transitions = take (self, G_MAXUINT64);
  ending.kind = (OrrEndingKind) take (self, ORR_ENDING_CONTACT);
  ending.time = (OrrTime) take (self, ORR_TIME_MAX);
  message = take_text (self);
  while (has_more (self))
    {
      OrrCulprit culprit = { take_optional (self, self->n_entities) };

      culprit.node = take (self, G_MAXUINT64);
      g_array_append_val (culprits, culprit);
    }
  ending.message = *message ? message : NULL;
  ending.culprits = culprits->len > 0 ? culprits : NULL;
  return orr_recorder_snapshot (self->recorder, &ending, n_transitions);
}

/* Reads on until the block after the rows. */
static gboolean
read_rows (Reader *self, OrrJob *job, GError **error)
{
  while (orr_job_check (job, error) && orr_blocks_next (&self->blocks, error))
    {
      if (self->blocks.kind != ORR_BLOCK_ROWS)
        return TRUE;
      while (has_more (self))
        read_row (self);
      orr_job_set_progress (job, (double) self->blocks.offset / (double) self->blocks.size);
    }
  return FALSE;
}

OrrTrace *
orr_recording_read_run (const char *path, GArray **inputs, OrrJob *job, GError **error)
{
  g_auto (Reader) self = { .recorder = orr_recorder_new (NULL, G_MAXSIZE),
                           .channels = g_array_new (FALSE, FALSE, sizeof (Channel)) };
  g_autoptr (GArray) read = orr_inputs_new (NULL);
  g_autoptr (OrrTrace) trace = NULL;

  if (!orr_blocks_open (&self.blocks, path, error) ||
      !orr_blocks_expect (&self.blocks, ORR_BLOCK_DOCUMENT, error))
    return NULL;
  orr_blocks_take_bytes (&self.blocks, orr_span_length (self.blocks.rest));
  if (!orr_blocks_expect (&self.blocks, ORR_BLOCK_INPUTS, error))
    return NULL;
  while (has_more (&self))
    read_input (&self, read);
  if (!orr_blocks_expect (&self.blocks, ORR_BLOCK_TABLES, error))
    return NULL;
  read_tables (&self);
  if (!read_rows (&self, job, error))
    return NULL;
  trace = read_ending (&self);
  if (!orr_blocks_finish (&self.blocks, error))
    return NULL;
  *inputs = g_steal_pointer (&read);
  return g_steal_pointer (&trace);
}
