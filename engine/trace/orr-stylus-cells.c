/* Labels, and how many cells have each. */

#include "trace/orr-stylus-private.h"

#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_LABEL 80

static char *
describe (const OrrStylus *self, OrrValue value)
{
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);

  if (self->groove.band > 0 && value.type == ORR_VALUE_NUMBER)
    return g_strdup_printf (_("%s to %s"), orr_number_format_rounded (value.number, 12).text,
                               orr_number_format_rounded (value.number + self->groove.band, 12).text);
  return orr_text_dup_excerpt (orr_span (text), MAX_LABEL);
}

guint
orr_stylus_intern (OrrStylus *self, OrrValue value)
{
  guint64 key = orr_value_hash (value, 0);
  guint32 index = orr_id_map_lookup (&self->label_indices, key);
  gboolean is_full = self->labels->len >= ORR_STYLUS_MAX_LABELS;
  double rank = value.type == ORR_VALUE_NUMBER && !is_full ? value.number : INFINITY;

  if (index != ORR_NONE || self->labels->len > ORR_STYLUS_MAX_LABELS)
    return MIN (index, ORR_STYLUS_MAX_LABELS);
  g_ptr_array_add (self->labels, is_full ? g_strdup (_("Others")) : describe (self, value));
  g_array_append_val (self->ranks, rank);
  orr_id_map_insert (&self->label_indices, key, self->labels->len - 1);
  return self->labels->len - 1;
}

static OrrHeadcount *
get_headcount (const OrrStylus *self, guint index)
{
  return &g_array_index (self->headcounts, OrrHeadcount, index);
}

/* Cells that change at one time do so together, so only the counts after them all are written. */
static void
end_instant (OrrStylus *self)
{
  for (guint i = 0; i < self->headcounts->len; i++)
    {
      OrrHeadcount *headcount = get_headcount (self, i);

      if (headcount->count != headcount->written)
        orr_waveform_add (headcount->waveform, self->time, headcount->written = headcount->count);
    }
}

static void
add_headcount (OrrStylus *self)
{
  OrrHeadcount headcount = { orr_waveform_new (), 0, ORR_NONE };
  const OrrWaveform *first = self->headcounts->len > 0 ? get_headcount (self, 0)->waveform : NULL;

  if (first && orr_waveform_count (first) > 0)
    orr_waveform_add (headcount.waveform, orr_waveform_get (first, 0).time, headcount.written = 0);
  g_array_append_val (self->headcounts, headcount);
}

void
orr_stylus_count_cell (OrrStylus *self, OrrTime time, guint32 cell, OrrValue value)
{
  guint old_length = self->cells->len, label;

  if (time > self->time)
    end_instant (self);
  self->time = MAX (self->time, time);
  if (value.type == ORR_VALUE_NUMBER && self->groove.band > 0)
    value.number = floor (value.number / self->groove.band + 1e-9) * self->groove.band;
  label = value.type == ORR_VALUE_NONE ? 0 : orr_stylus_intern (self, value) + 1;
  while (self->headcounts->len < label)
    add_headcount (self);
  if (cell >= old_length)
    memset (g_byte_array_set_size (self->cells, cell + 1)->data + old_length, 0, cell + 1 - old_length);
  if (self->cells->data[cell] > 0)
    get_headcount (self, self->cells->data[cell] - 1u)->count--;
  if (label > 0)
    get_headcount (self, label - 1)->count++;
  self->cells->data[cell] = (guint8) label;
}

/* In order of value, and with the instant that is under way. */
void
orr_stylus_add_headcounts (const OrrStylus *self, OrrTime end, GArray *strands)
{
  for (guint i = 0; i < self->headcounts->len; i++)
    {
      const OrrHeadcount *headcount = get_headcount (self, i);
      OrrStrand strand = { orr_waveform_snapshot (headcount->waveform, end),
                           g_strdup (self->labels->pdata[i]) };
      guint place = 0;

      if (headcount->count != headcount->written)
        orr_waveform_add (strand.waveform, self->time, headcount->count);
      for (guint j = 0; j < i; j++)
        place += g_array_index (self->ranks, double, j) <= g_array_index (self->ranks, double, i);
      g_array_insert_val (strands, place, strand);
    }
}
