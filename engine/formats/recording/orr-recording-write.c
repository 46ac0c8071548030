#include "formats/recording/orr-recording-spaces.h"
#include "formats/recording/orr-recording.h"
#include "model/orr-xml.h"
#include "trace/orr-packed.h"

/* A block of rows ends with its chunk, or once it is this large. */
#define BLOCK_SIZE (1 << 20)

typedef struct
{
  const OrrTrace *trace;
  OrrOutput *output;
  GString *block;
  OrrTime time; /* of the last row that was written */
} Writer;

static void
put (Writer *self, guint64 number)
{
  orr_blocks_put_number (self->block, number);
}

/* ORR_NONE becomes 0. */
static void
put_optional (Writer *self, guint32 index)
{
  put (self, (guint32) (index + 1));
}

static void
put_text (Writer *self, const char *text)
{
  orr_blocks_put_text (self->block, text);
}

static gboolean
write_block (Writer *self, OrrBlockKind kind, GError **error)
{
  return orr_blocks_write (self->output, kind, self->block, error);
}

static gboolean
write_document (Writer *self, const OrrDocument *document, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autoptr (GString) text = orr_xml_write (document, folder);

  return orr_blocks_write (self->output, ORR_BLOCK_DOCUMENT, text, error);
}

static gboolean
write_inputs (Writer *self, const GArray *inputs, GError **error)
{
  for (guint i = 0; inputs && i < inputs->len; i++)
    {
      const OrrInput *input = &g_array_index (inputs, OrrInput, i);

      put (self, (guint64) input->time);
      put_optional (self, input->after);
      put (self, input->entity);
      put (self, input->transition);
      put_text (self, input->port);
      put_text (self, input->value);
    }
  return write_block (self, ORR_BLOCK_INPUTS, error);
}

static void
put_entities (Writer *self)
{
  put (self, self->trace->models->len);
  for (guint i = 0; i < self->trace->models->len; i++)
    {
      const OrrRunEntity *entity = orr_run_get_entity (self->trace->run, i);

      put_text (self, orr_trace_get_model (self->trace, i)->name);
      put_optional (self, orr_trace_get_model (self->trace, i)->parent);
      put (self, entity->key);
      put (self, entity->node);
      put (self, entity->body);
      put (self, entity->index);
      put (self, entity->count);
      put_optional (self, entity->made);
    }
}

static void
put_channels (Writer *self)
{
  g_autofree guint8 *has_space = g_new0 (guint8, self->trace->models->len);

  put (self, self->trace->channels->len);
  for (guint i = 0; i < self->trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (self->trace, i);

      char letter = orr_event_kind_get_letter (channel->kind);

      put (self, (guchar) (channel->on_cell ? g_ascii_tolower (letter) : letter));
      put (self, channel->model);
      put_text (self, channel->port);
      if (channel->on_cell && !has_space[channel->model])
        orr_recording_put_space (self->block, orr_trace_get_model (self->trace, channel->model)->space);
      has_space[channel->model] |= channel->on_cell;
      i += channel->kind == ORR_EVENT_STEP;
    }
}

static void
put_steps (Writer *self, const GArray *steps)
{
  put (self, steps->len);
  for (guint i = 0; i < steps->len; i++)
    {
      const OrrRunStep *step = &g_array_index (steps, OrrRunStep, i);

      put (self, step->transition);
      put (self, step->state);
      put (self, step->enters != FALSE);
      put_text (self, step->state_name);
      put_text (self, step->label);
    }
}

static void
put_port (Writer *self, guint32 entity, const char *name, gboolean is_input)
{
  put (self, entity);
  put (self, is_input != FALSE);
  put_text (self, name);
}

static gboolean
write_tables (Writer *self, GError **error)
{
  const OrrRun *run = self->trace->run;

  put_entities (self);
  put_channels (self);
  put_steps (self, run->steps);
  put (self, run->links->len);
  for (guint i = 0; i < run->links->len; i++)
    {
      const OrrRunLink *link = &g_array_index (run->links, OrrRunLink, i);

      put_port (self, link->from, link->from_port, link->from_input);
      put_port (self, link->to, link->to_port, link->to_input);
    }
  put (self, run->n_opening);
  return write_block (self, ORR_BLOCK_TABLES, error);
}

static void
put_value (Writer *self, OrrCode code)
{
  const OrrPacked *packed = code & 1 ? orr_heap_get_packed (self->trace->heap, code) : NULL;

  put (self, packed ? 0 : code / 2);
  if (packed)
    g_string_append_len (self->block, (const char *) packed, (gssize) orr_packed_get_size (packed));
}

static void
put_row (Writer *self, OrrEvent event, OrrTime time)
{
  OrrEventKind kind = orr_trace_get_channel (self->trace, event.channel)->kind;

  put (self, (guint64) event.channel << 1 | (time > self->time));
  if (time > self->time)
    put (self, (guint64) (time - self->time));
  self->time = time;
  if (orr_trace_get_channel (self->trace, event.channel)->on_cell)
    put (self, event.cell);
  if (kind == ORR_EVENT_STEP)
    put (self, orr_code_get_step (event.code));
  else if (kind == ORR_EVENT_LIFE)
    {
      OrrRunLife life = orr_run_decode_life (self->trace, event.code);

      put_optional (self, life.parent);
      put (self, life.serial);
    }
  else
    put_value (self, event.code);
}

static gboolean
write_chunk (Writer *self, guint index, GError **error)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->trace, index);

  for (guint row = 0, instant = 0; row < chunk->n_rows; row++)
    {
      instant += row == orr_chunk_get_start (chunk, instant + 1);
      put_row (self, orr_trace_get_event (self->trace, index * ORR_CHUNK_ROWS + row),
               orr_chunk_get_time (chunk, instant));
      if ((row + 1 == chunk->n_rows || self->block->len >= BLOCK_SIZE) &&
          !write_block (self, ORR_BLOCK_ROWS, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_ending (Writer *self, GError **error)
{
  const OrrRun *run = self->trace->run;

  put (self, self->trace->n_rows);
  put (self, (guint64) (self->trace->end - self->time));
  put (self, run->n_transitions);
  put (self, run->ending.kind);
  put (self, run->ending.kind != ORR_ENDING_NONE ? (guint64) run->ending.time : 0);
  put_text (self, run->ending.message);
  for (guint i = 0; run->ending.culprits && i < run->ending.culprits->len; i++)
    {
      put_optional (self, g_array_index (run->ending.culprits, OrrCulprit, i).entity);
      put (self, g_array_index (run->ending.culprits, OrrCulprit, i).node);
    }
  return write_block (self, ORR_BLOCK_ENDING, error);
}

gboolean
orr_recording_write (const char *path, const OrrDocument *document, const GArray *inputs,
                     const OrrTrace *trace, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_autoptr (GString) block = g_string_new (NULL);
  Writer writer = { trace, output, block };

  if (!output || !orr_blocks_write_head (output, error) || !write_document (&writer, document, path, error) ||
      !write_inputs (&writer, inputs, error) || !write_tables (&writer, error))
    return FALSE;
  for (guint i = 0; i < trace->chunks->len; i++)
    {
      orr_job_set_progress (job, (double) i / trace->chunks->len);
      if (!orr_job_check (job, error) || !write_chunk (&writer, i, error))
        return FALSE;
    }
  return write_ending (&writer, error) && orr_job_check (job, error) && orr_output_commit (output, error);
}
