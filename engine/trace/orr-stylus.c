#include "trace/orr-stylus-private.h"

#include "base/orr-array.h"
#include "trace/orr-census-fields.h"
#include "trace/orr-packed.h"
#include "trace/orr-run.h"

static void
headcount_clear (gpointer data)
{
  orr_waveform_unref (((OrrHeadcount *) data)->waveform);
}

static OrrValue
make_text (const char *text)
{
  return (OrrValue){ ORR_VALUE_TEXT, (guint32) strlen (text), .text = text };
}

static void
start (OrrStylus *self, OrrGroove groove)
{
  *self = (OrrStylus){ groove, .labels = g_ptr_array_new_null_terminated (4, g_free, TRUE),
                       .ranks = orr_array_new (sizeof (double), NULL),
                       .headcounts = orr_array_new (sizeof (OrrHeadcount), headcount_clear),
                       .cells = g_byte_array_new () };
  orr_id_map_init (&self->label_indices);
  for (GStrv label = groove.labels; label && *label; label++)
    orr_stylus_intern (self, make_text (*label));
  if (groove.kind == ORR_GROOVE_MESSAGES || groove.kind == ORR_GROOVE_COUNT)
    self->tally = orr_waveform_new ();
}

static void
stop (OrrStylus *self)
{
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->channels, g_array_unref);
  g_ptr_array_unref (self->labels);
  g_array_unref (self->ranks);
  orr_id_map_clear (&self->label_indices);
  for (guint i = 0; i < self->n_waveforms; i++)
    orr_waveform_unref (self->waveforms[i]);
  g_clear_pointer (&self->tally, orr_waveform_unref);
  g_array_unref (self->headcounts);
  g_byte_array_unref (self->cells);
}

OrrStylus *
orr_stylus_new (const OrrGroove *groove)
{
  OrrStylus *self = g_new (OrrStylus, 1);

  start (self, *groove);
  self->groove.field = g_intern_string (groove->field);
  self->groove.labels = g_strdupv (groove->labels);
  return self;
}

void
orr_stylus_free (OrrStylus *self)
{
  stop (self);
  g_strfreev (self->groove.labels);
  g_free (self);
}

/* What the groove takes of @value. A record or a model gives nothing. */
static OrrValue
pick (const OrrStylus *self, OrrValue value)
{
  if (self->groove.field)
    value = orr_value_get_field (value, self->groove.field);
  if (value.type != ORR_VALUE_TUPLE && value.type != ORR_VALUE_PACKED)
    return value;
  if (self->groove.element != ORR_ALL_ELEMENTS)
    return orr_value_get_element (value, (guint) self->groove.element);
  if (value.type == ORR_VALUE_PACKED && orr_packed_get_tag (value.packed) == ORR_TAG_ARRAY)
    return orr_value_number (orr_packed_count_elements (value.packed));
  return orr_value_is_list (value) ? value : (OrrValue){ ORR_VALUE_NONE };
}

static void
set_form (OrrStylus *self, guint form, guint count)
{
  self->form = form;
  while (self->n_waveforms < CLAMP (count, 1, ORR_STYLUS_MAX_ELEMENTS))
    self->waveforms[self->n_waveforms++] = orr_waveform_new ();
}

static void
write_picked (OrrStylus *self, OrrValue value)
{
  gboolean is_defined = value.type != ORR_VALUE_NONE && value.type != ORR_VALUE_UNDEFINED;

  if (self->form == ORR_FORM_UNKNOWN && is_defined)
    set_form (self,
              value.type == ORR_VALUE_NUMBER  ? ORR_FORM_NUMBERS
              : value.type == ORR_VALUE_TUPLE ? ORR_FORM_TUPLES
              : orr_value_is_list (value)     ? ORR_FORM_VECTORS
                                              : ORR_FORM_LABELS,
              orr_value_count_elements (value));
  if (self->form == ORR_FORM_LABELS)
    {
      orr_waveform_add (self->waveforms[0], self->time,
                        is_defined ? (double) orr_stylus_intern (self, value) : NAN);
      return;
    }
  for (guint i = 0; i < self->n_waveforms; i++)
    {
      OrrValue element = value.type == ORR_VALUE_NUMBER ? value : orr_value_get_element (value, i);

      orr_waveform_add (self->waveforms[i], self->time,
                        element.type == ORR_VALUE_NUMBER ? element.number : NAN);
    }
}

void
orr_stylus_write (OrrStylus *self, OrrTime time, OrrValue value)
{
  self->time = MAX (self->time, time);
  write_picked (self, pick (self, value));
}

static void
write_motion (OrrStylus *self, const OrrSegment *segment)
{
  gboolean is_whole = self->groove.element == ORR_ALL_ELEMENTS && segment->n_parts > 1;

  if (self->form == ORR_FORM_UNKNOWN)
    set_form (self, is_whole ? ORR_FORM_VECTORS : ORR_FORM_NUMBERS, is_whole ? segment->n_parts : 1);
  for (guint i = 0; self->form != ORR_FORM_LABELS && i < self->n_waveforms; i++)
    orr_waveform_add_motion (
        self->waveforms[i], self->time, segment,
        MIN (is_whole ? i : (guint) MAX (self->groove.element, 0), segment->n_parts - 1u));
}

/* The count is dropped once the values turn out to say more. */
static void
count_message (OrrStylus *self, OrrValue picked)
{
  guint64 hash = orr_value_hash (picked, 0);

  if (self->n_rows++ == 0)
    self->first_hash = hash;
  orr_waveform_add (self->tally, self->time, (double) self->n_rows);
  if (self->groove.kind == ORR_GROOVE_MESSAGES && hash != self->first_hash)
    g_clear_pointer (&self->tally, orr_waveform_unref);
}

static void
read_step (OrrStylus *self, const OrrRunStep *step)
{
  if (step->state && (step->enters || self->form == ORR_FORM_UNKNOWN))
    write_picked (self, make_text (step->state_name));
}

static void
read_row (OrrStylus *self, const OrrTrace *trace, OrrTime time, OrrEvent event)
{
  OrrEventKind kind = orr_trace_get_channel (trace, event.channel)->kind;
  OrrSegment segment;
  OrrValue value;

  if (self->groove.kind == ORR_GROOVE_CELLS)
    {
      orr_stylus_count_cell (self, time, event.cell, pick (self, orr_trace_decode (trace, event.code)));
      return;
    }
  self->time = MAX (self->time, time);
  if (kind == ORR_EVENT_STEP)
    read_step (self, orr_run_decode_step (trace, event.code));
  else if (kind == ORR_EVENT_LIFE)
    {
      if (orr_run_decode_life (trace, event.code).parent == ORR_NONE)
        write_picked (self, (OrrValue){ ORR_VALUE_NONE });
    }
  else if (kind == ORR_EVENT_VARIABLE && orr_run_decode_segment (trace, event.code, &segment))
    write_motion (self, &segment);
  else
    {
      value = pick (self, orr_trace_decode (trace, event.code));
      if (self->tally)
        count_message (self, value);
      if (self->groove.kind != ORR_GROOVE_COUNT)
        write_picked (self, value);
    }
}

static gboolean
has_any (const OrrChunk *outline, const guint8 *wanted)
{
  for (guint i = 0; i < outline->n_tallies; i++)
    if (wanted[outline->tallies[i].channel])
      return TRUE;
  return outline->n_tallies == 0;
}

static void
read_chunk (OrrStylus *self, const OrrTrace *trace, const OrrChunk *chunk, guint first, const guint8 *wanted)
{
  guint instant = orr_chunk_find_row (chunk, first);

  for (guint row = first; row < chunk->n_rows; row++)
    {
      guint32 channel = orr_column_get (chunk->channels, row), cell;

      if (!wanted[channel])
        continue;
      cell = orr_column_get (chunk->cells, row);
      if (self->groove.cell != ORR_NONE && cell != self->groove.cell)
        continue;
      while (orr_chunk_get_start (chunk, instant + 1) <= row)
        instant++;
      read_row (self, trace, orr_chunk_get_time (chunk, instant),
                (OrrEvent){ channel, cell, orr_column_get (chunk->codes, row) });
    }
}

static void
read_opening (OrrStylus *self, const OrrTrace *trace)
{
  const GArray *initial =
      self->groove.has_initial ? orr_trace_get_model (trace, self->groove.model)->space->initial : NULL;

  self->time = trace->start;
  if (self->tally)
    orr_waveform_add (self->tally, trace->start, 0);
  if (initial && self->groove.cell != ORR_NONE)
    orr_stylus_write (self, trace->start, g_array_index (initial, OrrValue, self->groove.cell));
  for (guint32 cell = 0; initial && self->groove.kind == ORR_GROOVE_CELLS && cell < initial->len; cell++)
    orr_stylus_count_cell (self, trace->start, cell, pick (self, g_array_index (initial, OrrValue, cell)));
}

gboolean
orr_trace_carries_on (const OrrTrace *self, const OrrTrace *earlier)
{
  OrrRow last = earlier->n_rows - 1;
  OrrEvent now, before;

  if (self == earlier || self->run)
    return self == earlier || orr_trace_extends (self, earlier);
  if (self->heap != earlier->heap || self->n_rows < earlier->n_rows || earlier->n_rows == 0 ||
      self->start != earlier->start)
    return FALSE;

  /* A log whose time jumps back keeps its heap when it is sorted. */
  now = orr_trace_get_event (self, last);
  before = orr_trace_get_event (earlier, last);
  return now.channel == before.channel && now.cell == before.cell && now.code == before.code &&
         orr_trace_get_time (self, last) == orr_trace_get_time (earlier, last);
}

/* Any new channel among those that are wanted must have had no rows before. */
static gboolean
can_go_on (const OrrStylus *self, const OrrTrace *trace, const GArray *channels, const guint8 *wanted)
{
  guint n_old = 0;

  if (!orr_trace_carries_on (trace, self->trace))
    return FALSE;
  for (guint i = 0; i < self->channels->len; i++)
    if (!wanted[g_array_index (self->channels, guint32, i)])
      return FALSE;
  for (guint i = 0; i < channels->len; i++)
    n_old += g_array_index (channels, guint32, i) < self->trace->channels->len;
  return n_old == self->channels->len;
}

static void
restart (OrrStylus *self)
{
  stop (self);
  start (self, self->groove);
}

gboolean
orr_stylus_read (OrrStylus *self, const OrrTrace *trace, const GArray *channels, const OrrJob *job)
{
  g_autofree guint8 *wanted = g_new0 (guint8, trace->channels->len + 1);

  for (guint i = 0; i < channels->len; i++)
    wanted[g_array_index (channels, guint32, i)] = TRUE;
  if (self->trace && !can_go_on (self, trace, channels, wanted))
    restart (self);
  if (!self->trace)
    read_opening (self, trace);
  for (guint64 row = self->trace ? self->trace->n_rows : 0; row < trace->n_rows;
       row += ORR_CHUNK_ROWS - row % ORR_CHUNK_ROWS)
    {
      guint chunk = (guint) (row / ORR_CHUNK_ROWS);

      if (!orr_job_check (job, NULL))
        {
          restart (self);
          return FALSE;
        }
      if (has_any (orr_trace_get_outline (trace, chunk), wanted))
        read_chunk (self, trace, orr_trace_get_rows (trace, chunk), row % ORR_CHUNK_ROWS, wanted);
    }
  orr_trace_ref ((OrrTrace *) trace);
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->channels, g_array_unref);
  self->trace = (OrrTrace *) trace;
  self->channels = g_array_copy ((GArray *) channels);
  return TRUE;
}

static void
strand_clear (gpointer data)
{
  OrrStrand *self = data;

  g_clear_pointer (&self->waveform, orr_waveform_unref);
  g_free (self->name);
  g_strfreev (self->labels);
}

GArray *
orr_stylus_list_strands (const OrrStylus *self, OrrTime end)
{
  GArray *strands = orr_array_new (sizeof (OrrStrand), strand_clear);

  orr_stylus_add_headcounts (self, end, strands);
  if (self->tally)
    return g_array_append_vals (
        strands, &(OrrStrand){ orr_waveform_snapshot (self->tally, end), .is_count = TRUE }, 1);
  for (guint i = 0; i < self->n_waveforms; i++)
    {
      OrrStrand strand = { orr_waveform_snapshot (self->waveforms[i], end) };

      if (self->form == ORR_FORM_LABELS)
        strand.labels = g_strdupv ((char **) self->labels->pdata);
      else if (self->form != ORR_FORM_NUMBERS)
        strand.name =
            self->form == ORR_FORM_VECTORS ? g_strdup_printf (".%c", 'x' + i) : g_strdup_printf ("[%u]", i);
      g_array_append_val (strands, strand);
    }
  return strands;
}
