#include "diagram/orr-sequence.h"

#include "base/orr-array.h"
#include "diagram/orr-sequence-lifelines.h"
#include "trace/orr-event-text.h"
#include "trace/orr-run.h"

/* How many rows are read on each side at most. Chunks with nothing to show are leapt. */
#define SEARCH_ROWS (1u << 18)
#define MAX_RECEIVERS 64

/* A message and the steps of both its ends share a line. */
#define ROWS_PER_LINE 4

typedef struct
{
  OrrSequence *sequence;
  const OrrStage *stage;
  const OrrTrace *trace;
  guint32 focus;
  OrrRow end;
  guint budget; /* of rows to read */
} Builder;

static const OrrRunStep *
get_step (const OrrTrace *trace, OrrRow row)
{
  return orr_run_decode_step (trace, orr_trace_get_event (trace, row).code);
}

static guint32
get_partner (const OrrTrace *trace, OrrRow row)
{
  return orr_run_decode_receiver (trace, orr_trace_get_event (trace, row).code);
}

static gboolean
is_in_focus (const Builder *self, guint32 model)
{
  while (model != self->focus && model != ORR_NONE)
    model = orr_trace_get_model (self->trace, model)->parent;
  return model == self->focus;
}

/* Where the messages of @channel start, or NULL if they are later hops or no messages at all. */
static const OrrPort *
get_origin (const Builder *self, guint32 channel)
{
  const OrrTopology *topology = self->stage->in.topology;
  guint32 port = topology->channel_ports[channel];

  return port != ORR_NONE && orr_topology_get_port (topology, port)->is_origin
             ? orr_topology_get_port (topology, port)
             : NULL;
}

static guint
count_receivers (const OrrPort *port)
{
  return port->receivers ? port->receivers->len : 0;
}

static guint32
get_receiver (const Builder *self, const OrrPort *port, guint index)
{
  return orr_topology_get_port (self->stage->in.topology, g_array_index (port->receivers, guint32, index))
      ->model;
}

static gboolean
may_show_channel (const Builder *self, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);
  const OrrPort *port = get_origin (self, index);

  if (orr_event_kind_has_partner (channel->kind))
    return TRUE;
  if (!port && channel->kind != ORR_EVENT_STEP)
    return FALSE;
  if (is_in_focus (self, channel->model))
    return TRUE;
  for (guint i = 0; port && i < count_receivers (port); i++)
    if (is_in_focus (self, get_receiver (self, port, i)))
      return TRUE;
  return FALSE;
}

static gboolean
shows_row (const Builder *self, OrrRow row)
{
  guint32 index = orr_trace_get_row_channel (self->trace, row);
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  if (!may_show_channel (self, index))
    return FALSE;
  if (orr_event_kind_has_partner (channel->kind))
    return is_in_focus (self, channel->model) || is_in_focus (self, get_partner (self->trace, row));
  return channel->kind != ORR_EVENT_STEP ||
         (get_step (self->trace, row)->enters && get_step (self->trace, row)->transition);
}

static gboolean
may_show_chunk (const Builder *self, const OrrChunk *chunk)
{
  for (guint i = 0; i < chunk->n_tallies; i++)
    if (may_show_channel (self, chunk->tallies[i].channel))
      return TRUE;
  return chunk->n_tallies == 0;
}

/* Adds to @rows up to @count from @start on, in @direction. */
static void
find_rows (Builder *self, gint64 start, int direction, guint count, GArray *rows)
{
  guint cost = 0, found = 0;

  for (gint64 at = start; at >= 0 && at < self->end && found < count; at += direction)
    {
      OrrRow row = (OrrRow) at;
      const OrrChunk *chunk = orr_trace_get_outline (self->trace, row / ORR_CHUNK_ROWS);

      if (++cost > self->budget)
        {
          self->sequence->is_cut = TRUE;
          return;
        }
      if (row % ORR_CHUNK_ROWS == (direction > 0 ? 0 : ORR_CHUNK_ROWS - 1) && !may_show_chunk (self, chunk))
        {
          at += (gint64) direction * (ORR_CHUNK_ROWS - 1);
          cost += chunk->n_tallies;
        }
      else if (shows_row (self, row))
        {
          g_array_insert_val (rows, direction > 0 ? rows->len : 0, row);
          found++;
        }
    }
}

static OrrSequenceLine *
add_line (Builder *self, OrrRow row, guint32 sender)
{
  GArray *lines = self->sequence->lines;
  OrrSequenceLine line = { row, row + 1, orr_trace_get_time (self->trace, row), .sender = sender,
                           .receivers = orr_array_new (sizeof (guint32), NULL) };

  g_array_append_val (lines, line);
  return orr_sequence_get_line (self->sequence, lines->len - 1);
}

static void
add_receiver (Builder *self, OrrSequenceLine *line, guint32 model)
{
  g_array_append_vals (line->receivers, &(guint32){ orr_sequence_get_party (self->trace, model) }, 1);
}

static char *
dup_label (const OrrTrace *trace, OrrRow row, gboolean is_contact)
{
  GString *label = g_string_new (NULL);
  gsize length;

  if (is_contact)
    g_string_printf (label, "%s: ", orr_event_kind_get_word (ORR_EVENT_CONTACT));
  orr_event_append_field (label, trace, row, ORR_FIELD_PORT);
  if (is_contact)
    return g_string_free (label, FALSE);
  length = g_string_append (label, ": ")->len;
  orr_event_append_field (label, trace, row, ORR_FIELD_VALUE);
  if (label->len == length || g_str_equal (label->str + length, "?"))
    g_string_truncate (label, length - 2);
  return g_string_free (label, FALSE);
}

static void
add_message (Builder *self, OrrRow row, guint32 model, const OrrPort *port)
{
  OrrSequenceLine *line = add_line (
      self, row, port && port->is_input ? ORR_LIFELINE_OUTSIDE : orr_sequence_get_party (self->trace, model));
  gboolean wants_all = is_in_focus (self, model);

  line->is_contact =
      orr_trace_get_channel (self->trace, orr_trace_get_row_channel (self->trace, row))->kind ==
      ORR_EVENT_CONTACT;
  line->is_meeting = !port && !line->is_contact;
  line->label = dup_label (self->trace, row, line->is_contact);
  if (!port)
    add_receiver (self, line, get_partner (self->trace, row));
  else if (port->is_input && count_receivers (port) == 0)
    add_receiver (self, line, model);
  for (guint i = 0; port && i < count_receivers (port) && line->receivers->len < MAX_RECEIVERS; i++)
    if (wants_all || is_in_focus (self, get_receiver (self, port, i)))
      add_receiver (self, line, get_receiver (self, port, i));
}

static gboolean
has_mark (const GArray *marks, guint line, guint32 model)
{
  for (guint i = marks->len; i-- > 0 && g_array_index (marks, OrrSequenceMark, i).line == line;)
    if (g_array_index (marks, OrrSequenceMark, i).lifeline == model)
      return TRUE;
  return FALSE;
}

static const OrrActor *
get_actor (const Builder *self, guint32 model)
{
  guint32 actor = model < self->trace->models->len ? self->stage->model_actors[model] : ORR_NONE;

  return actor != ORR_NONE ? orr_stage_get_actor (self->stage, actor) : NULL;
}

static void
add_mark (Builder *self, OrrSequenceMark mark, const OrrLook *look)
{
  OrrColor color = look ? orr_stage_get_chart_color (self->stage, get_actor (self, mark.lifeline), look) : 0;

  mark.color = color ? color | 0xff : 0;
  g_array_append_val (self->sequence->marks, mark);
}

static void
add_step (Builder *self, OrrRow row, guint32 model)
{
  const OrrRunStep *step = get_step (self->trace, row);
  const OrrActor *actor = get_actor (self, model);
  GArray *lines = self->sequence->lines;
  OrrSequenceLine *last = lines->len > 0 ? orr_sequence_get_line (self->sequence, lines->len - 1) : NULL;

  if (last && last->time == orr_trace_get_time (self->trace, row) &&
      orr_sequence_line_involves (last, model) && !has_mark (self->sequence->marks, lines->len - 1, model))
    last->end = row + 1;
  else
    add_line (self, row, model);
  add_mark (self, (OrrSequenceMark){ lines->len - 1, model, row, step->state_name },
            actor ? orr_actor_find_look (actor, step->state) : NULL);
}

/* A log has no steps, but its rules change states. This marks the last change before the row @end. */
static void
mark_rule (Builder *self, guint index, guint32 model, OrrRow end)
{
  const OrrActor *actor = get_actor (self, model);
  const OrrLedger *changes =
      actor && actor->machine && !actor->machine->automatic && !actor->cells ? actor->machine->changes : NULL;
  guint count = changes ? orr_happenings_count (changes, end) : 0;
  const OrrHappening *change = count > 0 ? orr_happenings_get (changes, count - 1) : NULL;
  const OrrLook *look = change ? orr_actor_get_look (actor, change->index) : NULL;
  OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);

  if (!change || change->row < line->row || has_mark (self->sequence->marks, index, model))
    return;
  line->end = MAX (line->end, change->row + 1);
  add_mark (self, (OrrSequenceMark){ index, model, change->row, orr_actor_name_look (actor, look) }, look);
}

static void
mark_rules (Builder *self)
{
  const GArray *lines = self->sequence->lines;

  for (guint i = 0; i < lines->len; i++)
    {
      const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, i);
      OrrRow end =
          MIN (orr_trace_count_rows (self->trace, line->time), i + 1 < lines->len ? line[1].row : ORR_NONE);

      mark_rule (self, i, line->sender, end);
      for (guint j = 0; j < line->receivers->len; j++)
        mark_rule (self, i, g_array_index (line->receivers, guint32, j), end);
    }
}

/* Keeps as many lines as are wanted. */
static void
trim (OrrSequence *self, const OrrSequenceQuery *query)
{
  guint before, first, count = MIN (self->lines->len, query->n_lines), kept = 0;

  ORR_PARTITION (before, self->lines->len, orr_sequence_get_line (self, before)->row < query->row);
  first = MIN (before - MIN (before, query->n_lines - query->n_after), self->lines->len - count);
  if (first + count < self->lines->len)
    self->next = orr_sequence_get_line (self, first + count)->row;
  g_array_set_size (self->lines, first + count);
  if (first > 0)
    g_array_remove_range (self->lines, 0, first);
  self->n_before = before - first;
  for (guint i = 0; i < self->marks->len; i++)
    {
      OrrSequenceMark mark = g_array_index (self->marks, OrrSequenceMark, i);

      mark.line -= first;
      if (mark.line < count)
        g_array_index (self->marks, OrrSequenceMark, kept++) = mark;
    }
  g_array_set_size (self->marks, kept);
}

static void
clear_line (gpointer line)
{
  g_free (((OrrSequenceLine *) line)->label);
  g_array_unref (((OrrSequenceLine *) line)->receivers);
}

static void
clear_lifeline (gpointer lifeline)
{
  g_free (((OrrLifeline *) lifeline)->name);
}

OrrSequence *
orr_sequence_new (const OrrStage *stage, const OrrSequenceQuery *query)
{
  OrrSequence *self = g_new0 (OrrSequence, 1);
  Builder builder = { self,
                      stage,
                      stage->in.trace,
                      query->focus,
                      query->end ? query->end : stage->in.trace->n_rows,
                      query->end ? G_MAXUINT : SEARCH_ROWS };
  guint n_rows = (query->n_lines + 1) * ROWS_PER_LINE;
  g_autoptr (GArray) rows = orr_array_new (sizeof (OrrRow), NULL);

  self->lifelines = orr_array_new (sizeof (OrrLifeline), clear_lifeline);
  self->lines = orr_array_new (sizeof (OrrSequenceLine), clear_line);
  self->marks = orr_array_new (sizeof (OrrSequenceMark), NULL);
  if (query->end == 0)
    find_rows (&builder, (gint64) query->row - 1, -1, n_rows, rows);
  find_rows (&builder, query->row, 1, n_rows, rows);
  self->next = rows->len == n_rows ? g_array_index (rows, OrrRow, n_rows - 1) + 1 : ORR_NONE;
  for (guint i = 0; i < rows->len; i++)
    {
      OrrRow row = g_array_index (rows, OrrRow, i);
      guint32 index = orr_trace_get_row_channel (builder.trace, row);
      const OrrChannel *channel = orr_trace_get_channel (builder.trace, index);

      if (channel->kind == ORR_EVENT_STEP)
        add_step (&builder, row, channel->model);
      else
        add_message (&builder, row, channel->model,
                     orr_event_kind_has_partner (channel->kind) ? NULL : get_origin (&builder, index));
    }
  if (!builder.trace->run)
    mark_rules (&builder);
  trim (self, query);
  orr_sequence_seat_models (self, stage, query);
  return self;
}

void
orr_sequence_free (OrrSequence *self)
{
  g_array_unref (self->lifelines);
  g_array_unref (self->lines);
  g_array_unref (self->marks);
  g_free (self);
}
