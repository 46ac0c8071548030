#include "trace/orr-survey-growth.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"

#define SAMPLED_CHUNKS 16
#define SAMPLED_CELLS 20000
#define SAMPLED_VOTERS 2000
#define SAMPLED_ROWS 16384 /* of those that a run has gained */
/* Of each sampled chunk of a long log. Where so many differ, more of them tell nothing new. */
#define SAMPLED_TEXTS 512
#define MAX_ELEMENTS 64

static void
port_clear (gpointer data)
{
  g_array_unref (((OrrCellPort *) data)->series);
}

static OrrCellPort *
intern_port (GArray *ports, guint32 model, const char *name)
{
  OrrCellPort port = { .model = model, .name = name, .channel = ORR_NONE };

  for (guint i = 0; ports->data && i < ports->len; i++)
    {
      OrrCellPort *known = &g_array_index (ports, OrrCellPort, i);

      if (known->model == model && g_str_equal (known->name, name))
        return known;
    }
  port.series = orr_array_new (sizeof (OrrSeries), NULL);
  g_array_append_val (ports, port);
  return &g_array_index (ports, OrrCellPort, ports->len - 1);
}

GArray *
orr_survey_list_ports (const OrrTrace *trace)
{
  GArray *ports = orr_array_new (sizeof (OrrCellPort), port_clear);

  for (guint i = 0; i < trace->models->len; i++)
    {
      const OrrSpace *space = orr_trace_get_model (trace, i)->space;

      for (guint p = 0; space && space->initial && space->initial_ports[p]; p++)
        intern_port (ports, i, space->initial_ports[p])->has_initial = TRUE;
    }
  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      OrrCellPort *port =
          orr_channel_sets_cells (channel) ? intern_port (ports, channel->model, channel->port) : NULL;

      if (port && port->channel == ORR_NONE)
        port->channel = i;
    }
  return ports;
}

static void
sample_number (OrrSeries *series, double number)
{
  if (series->n_seen++ & ((G_GUINT64_CONSTANT (1) << series->thinning) - 1))
    return;
  series->sample[series->n_sampled++] = number;
  if (series->n_sampled < ORR_SERIES_SAMPLE)
    return;
  series->n_sampled /= 2;
  series->thinning++;
  for (guint i = 0; i < series->n_sampled; i++)
    series->sample[i] = series->sample[2 * i];
}

static void
note_element (OrrSeries *series, OrrValue value, OrrValue before)
{
  guint known = MIN (series->n_distinct, ORR_MAX_CATEGORIES);

  if (value.type == ORR_VALUE_NONE)
    return;
  series->changes |= before.type != ORR_VALUE_NONE && !orr_value_equal (value, before);
  if (value.type == ORR_VALUE_NUMBER)
    {
      series->low = MIN (series->low, value.number);
      series->high = MAX (series->high, value.number);
      sample_number (series, value.number);
    }
  if (value.type == ORR_VALUE_UNDEFINED || series->n_distinct > ORR_MAX_CATEGORIES)
    return;
  for (guint i = 0; i < known; i++)
    if (orr_value_equal (series->distinct[i], value))
      return;
  if (series->n_distinct++ < ORR_MAX_CATEGORIES)
    series->distinct[known] = value;
}

static void
note_value (OrrCellPort *port, OrrValue value, OrrValue before)
{
  OrrValue elements[MAX_ELEMENTS];
  guint count = orr_value_list_elements (value, elements, MAX_ELEMENTS);

  while (port->series->len < count)
    g_array_append_vals (port->series, &ORR_SERIES_EMPTY, 1);
  for (guint i = 0; i < count; i++)
    {
      OrrSeries *series = &g_array_index (port->series, OrrSeries, i);

      note_element (series, elements[i],
                    series->changes ? (OrrValue){ 0 } : orr_value_get_element (before, i));
    }
}

/* Boyer and Moore's majority vote, over a sample of the cells. */
static OrrValue
find_majority (const OrrCellPort *port, guint element, const OrrTrace *trace, const OrrValues *values)
{
  guint32 n_cells = orr_trace_get_model (trace, port->model)->space->n_cells;
  guint32 step = n_cells / SAMPLED_VOTERS | 1;
  OrrValue leader = { 0 };
  int lead = 0;

  for (guint pass = 0; pass < 2; pass++)
    {
      lead = 0;
      for (guint32 cell = 0; cell < n_cells; cell += step)
        {
          OrrValue value = orr_value_get_element (orr_cell_port_read (port, trace, values, cell), element);

          if (pass == 0 && lead == 0)
            leader = value;
          lead += orr_value_equal (value, leader) ? 1 : -1;
        }
    }
  return lead > 0 ? leader : (OrrValue){ 0 };
}

static int
compare_values (gconstpointer first, gconstpointer second, gpointer unused)
{
  const OrrValue *a = first;
  const OrrValue *b = second;

  return a->type == ORR_VALUE_NUMBER && b->type == ORR_VALUE_NUMBER ? ORR_COMPARE (a->number, b->number)
                                                                    : ORR_COMPARE (a->type, b->type);
}

static void
sort_distinct (OrrSeries *self)
{
  g_qsort_with_data (self->distinct, (int) MIN (self->n_distinct, ORR_MAX_CATEGORIES), sizeof (OrrValue),
                     compare_values, NULL);
}

void
orr_series_merge (OrrSeries *self, const OrrSeries *other)
{
  gboolean was_empty = self->n_distinct == 0;
  for (guint i = 0; i < MIN (other->n_distinct, ORR_MAX_CATEGORIES); i++)
    note_element (self, other->distinct[i], (OrrValue){ 0 });
  for (guint i = 0; i < other->n_sampled; i++)
    sample_number (self, other->sample[i]);
  self->n_distinct = MAX (self->n_distinct, other->n_distinct);
  self->changes |= other->changes;
  self->low = MIN (self->low, other->low);
  self->high = MAX (self->high, other->high);
  if (self->usual.type == ORR_VALUE_NONE)
    self->usual = other->usual;
  if (!was_empty) /* else it keeps the order of @other; see orr_survey_steady() */
    sort_distinct (self);
}

/* Notes the cells as @before and @after have them. */
static void
note_cells (OrrCellPort *port, const OrrTrace *trace, const OrrValues *before, const OrrValues *after)
{
  guint32 n_cells = orr_trace_get_model (trace, port->model)->space->n_cells;

  for (guint32 cell = 0; cell < n_cells; cell += n_cells / SAMPLED_CELLS + 1)
    note_value (port, orr_cell_port_read (port, trace, after, cell),
                orr_cell_port_read (port, trace, before, cell));
}

/* By text, since the code of one text depends on which thread read it. */
static guint64
identify (const OrrTrace *trace, OrrCode code)
{
  return code & 1 ? orr_hash_span (orr_heap_get_text (trace->heap, code), 0) : code;
}

/* @seen stands in for each cell's previous value: the last one sampled. @noted holds the changes to text that
 * need no second look. */
static void
note_chunk (OrrCellPort **by_channel, const OrrTrace *trace, guint index, OrrValues *seen, OrrIdMap *noted)
{
  guint limit = trace->chunks->len > SAMPLED_CHUNKS ? noted->count + SAMPLED_TEXTS : G_MAXUINT;

  for (guint i = 0; i < orr_trace_get_chunk (trace, index)->n_rows; i++)
    {
      OrrEvent event = orr_trace_get_event (trace, index * ORR_CHUNK_ROWS + i);
      OrrCellPort *port = by_channel[event.channel];
      OrrCode before = port ? orr_values_get (seen, event.channel, event.cell) : event.code;
      gboolean is_new = TRUE;

      if (before == event.code || (event.code & 1 && noted->count >= limit))
        continue;
      if (event.code & 1)
        {
          guint64 from = identify (trace, before);
          guint64 to = identify (trace, event.code);
          guint64 key =
              orr_hash_mix (orr_hash_mix (from, to), before == ORR_CODE_NONE && port->has_initial
                                                         ? (guint64) (event.cell + 1) << 32 | event.channel
                                                         : event.channel);

          if ((is_new = from != to && orr_id_map_lookup (noted, key) == ORR_NONE))
            orr_id_map_insert (noted, key, 0);
        }
      if (is_new)
        note_value (port, orr_trace_decode (trace, event.code),
                    orr_cell_port_read (port, trace, seen, event.cell));
      seen->codes[seen->tracks[event.channel].offset + event.cell] = event.code;
    }
}

static void
survey_ports (GArray *ports, const OrrTrace *trace)
{
  g_autofree OrrCellPort **by_channel = g_new0 (OrrCellPort *, trace->channels->len);
  g_autoptr (OrrValues) seen = orr_values_new (trace);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  guint n_samples = MIN (trace->chunks->len, SAMPLED_CHUNKS);
  g_auto (OrrIdMap) noted;

  orr_id_map_init (&noted);
  for (guint i = 0; i < ports->len; i++)
    {
      OrrCellPort *port = &g_array_index (ports, OrrCellPort, i);

      note_cells (port, trace, seen, seen);
      if (port->channel != ORR_NONE)
        by_channel[port->channel] = port;
    }
  for (guint i = 0; i < n_samples; i++)
    note_chunk (by_channel, trace, i * trace->chunks->len / n_samples, seen, &noted);
  orr_values_seek (values, trace, trace->n_rows);
  for (guint i = 0; i < ports->len; i++)
    note_cells (&g_array_index (ports, OrrCellPort, i), trace, seen, values);

  orr_values_seek (values, trace, orr_trace_count_rows (trace, trace->start));
  for (guint i = 0; i < ports->len; i++)
    {
      OrrCellPort *port = &g_array_index (ports, OrrCellPort, i);

      for (guint element = 0; element < port->series->len; element++)
        {
          OrrSeries *series = &g_array_index (port->series, OrrSeries, element);

          series->usual = find_majority (port, element, trace, values);
          sort_distinct (series);
        }
      for (guint32 cell = 0; cell < orr_trace_get_model (trace, port->model)->space->n_cells; cell++)
        port->starts_incomplete |=
            !port->has_initial && orr_values_get (values, port->channel, cell) == ORR_CODE_NONE;
    }
}

GArray *
orr_survey_cells (const OrrTrace *trace)
{
  /* A run borrows nothing but its spaces, and may have a million models to look through. */
  GArray *ports = trace->run && trace->borrowed->len == 0 ? orr_array_new (sizeof (OrrCellPort), port_clear)
                                                          : orr_survey_list_ports (trace);

  if (ports->len > 0)
    survey_ports (ports, trace);
  return ports;
}

static GArray *
copy_survey (const GArray *survey)
{
  GArray *copy =
      g_array_append_vals (orr_array_new (sizeof (OrrCellPort), port_clear), survey->data, survey->len);

  for (guint i = 0; i < copy->len; i++)
    g_array_index (copy, OrrCellPort, i).series = g_array_copy (g_array_index (copy, OrrCellPort, i).series);
  return copy;
}

/* Whether the two would be shown in the same colours. */
static gboolean
look_alike (const GArray *survey, const GArray *other)
{
  for (guint i = 0; i < survey->len; i++)
    {
      const GArray *these = g_array_index (survey, OrrCellPort, i).series,
                   *those = g_array_index (other, OrrCellPort, i).series;

      if (these->len != those->len)
        return FALSE;
      for (guint element = 0; element < these->len; element++)
        {
          const OrrSeries *a = &g_array_index (these, OrrSeries, element),
                          *b = &g_array_index (those, OrrSeries, element);

          if (a->low != b->low || a->high != b->high || a->n_distinct != b->n_distinct ||
              a->changes != b->changes)
            return FALSE;
        }
    }
  return TRUE;
}

/* A cell has changed if it differs from its initial value, or has a row where it had none to start with. */
static void
note_rows (GArray *ports, const OrrTrace *trace, OrrRow first)
{
  g_autofree OrrCellPort **by_channel = g_new0 (OrrCellPort *, trace->channels->len);

  for (guint i = 0; i < ports->len; i++)
    if (g_array_index (ports, OrrCellPort, i).channel != ORR_NONE)
      by_channel[g_array_index (ports, OrrCellPort, i).channel] = &g_array_index (ports, OrrCellPort, i);
  for (guint64 row = first; row < trace->n_rows; row += (trace->n_rows - first) / SAMPLED_ROWS | 1)
    {
      OrrEvent event = orr_trace_get_event (trace, (OrrRow) row);
      OrrCellPort *port = by_channel[event.channel];

      if (port)
        note_value (port, orr_trace_decode (trace, event.code),
                    port->has_initial
                        ? g_array_index (orr_trace_get_model (trace, port->model)->space->initial, OrrValue,
                                         event.cell)
                        : (OrrValue){ ORR_VALUE_UNDEFINED });
    }
  for (guint i = 0; i < ports->len; i++)
    for (guint element = 0; element < g_array_index (ports, OrrCellPort, i).series->len; element++)
      sort_distinct (&g_array_index (g_array_index (ports, OrrCellPort, i).series, OrrSeries, element));
}

GArray *
orr_survey_extend (GArray *survey, const OrrTrace *earlier, const OrrTrace *trace)
{
  g_autoptr (GArray) extended = NULL;

  /* What is usual is settled in the first instant. */
  if (trace->borrowed->len != earlier->borrowed->len || (survey->len > 0 && earlier->end == earlier->start))
    return orr_survey_cells (trace);
  if (survey->len == 0)
    return g_array_ref (survey);
  extended = copy_survey (survey);
  note_rows (extended, trace, earlier->n_rows);
  return g_array_ref (look_alike (survey, extended) ? survey : extended);
}

static int
rate_series (const OrrCellPort *port, guint element)
{
  const OrrSeries *series =
      element < port->series->len ? &g_array_index (port->series, OrrSeries, element) : NULL;

  /* A variable changes before the ports that it decides, and should not be shown in their place for that. */
  return !series ? 0 : series->changes ? 1 + (*port->name != '$') : series->n_distinct > 1;
}

guint
orr_cell_port_choose_element (const OrrCellPort *port)
{
  guint best = 0;

  for (guint i = 1; i < port->series->len; i++)
    if (rate_series (port, i) > rate_series (port, best))
      best = i;
  return best;
}

const OrrCellPort *
orr_survey_find_port (const GArray *survey, guint32 model, const char *name)
{
  const OrrCellPort *best = NULL;
  int best_rating = -1;

  for (guint i = 0; i < survey->len; i++)
    {
      const OrrCellPort *port = &g_array_index (survey, OrrCellPort, i);
      int rating;

      if (port->model != model)
        continue;
      if (g_ascii_strcasecmp (port->name, name) == 0)
        return port;
      rating = rate_series (port, orr_cell_port_choose_element (port));
      if (rating > best_rating)
        {
          best = port;
          best_rating = rating;
        }
    }
  return best;
}
