#include "trace/orr-event-filter.h"

#include "base/orr-array.h"
#include "trace/orr-event-text.h"
#include "trace/orr-run.h"
#include "trace/orr-topology.h"

typedef enum
{
  VERDICT_NO,
  VERDICT_ASK_ROW,
  VERDICT_YES
} Verdict;

typedef struct
{
  char *name;       /* part of a name, in lower case; or NULL */
  const char *kind; /* its letter, or in a run the start of its word; or NULL */
  char comparison;  /* '=', '<', '>' or 0 */
  OrrValue operand;
  guint n_dims;
  guint32 coords[ORR_MAX_DIMS];
  guint8 *verdicts;       /* for each channel */
  guint8 *models, *steps; /* in a run, whether the name is part of each one's; or NULL */
} Term;

struct _OrrEventFilter
{
  const OrrTrace *trace;
  gboolean bookkeeping;
  GStrv words;
  GArray *terms;
  guint8 *verdicts; /* for each channel, over all terms */
  GArray *totals;   /* OrrRow: the matches before each counted chunk, and after the last */
  guint listed;     /* the chunk whose matches are in offsets */
  guint n_offsets;
  guint16 offsets[ORR_CHUNK_ROWS];
};

static void
term_clear (gpointer data)
{
  g_free (((Term *) data)->name);
  g_free (((Term *) data)->verdicts);
  g_free (((Term *) data)->models);
  g_free (((Term *) data)->steps);
}

static guint
parse_coords (const char *text, guint32 *coords)
{
  OrrSpan rest = { text + 1, orr_span_find (orr_span (text), ')') };
  guint n_dims = 0;

  while (!orr_span_is_empty (rest) && n_dims < ORR_MAX_DIMS &&
         orr_count_parse (orr_span_trim (orr_span_split (&rest, ',')), &coords[n_dims]))
    n_dims++;
  return n_dims;
}

static Term
parse_term (const char *word)
{
  const char *bracket = strchr (word, '(');
  Term term = { 0 };

  if (g_ascii_strncasecmp (word, "kind:", 5) == 0 && word[5])
    term.kind = word + 5;
  else if (strchr ("=<>", word[0]) && word[1])
    {
      term.comparison = word[0];
      term.operand = orr_value_parse (orr_span (word + 1));
    }
  else if (bracket && (term.n_dims = parse_coords (bracket, term.coords)))
    term.name = g_utf8_strdown (word, bracket - word);
  else
    {
      term.name = g_utf8_strdown (word, -1);
      term.operand = orr_value_parse (orr_span (word));
      term.comparison = term.operand.type == ORR_VALUE_NUMBER ? '=' : 0;
    }
  return term;
}

static gboolean
contains (const char *name, const char *part)
{
  g_autofree char *folded = g_utf8_strdown (name, -1);

  return strstr (folded, part) != NULL;
}

static void
match_run_names (const OrrTrace *trace, Term *term, guint32 first_model)
{
  const GArray *steps = trace->run->steps;

  term->models = g_renew (guint8, term->models, trace->models->len);
  term->steps = g_renew (guint8, term->steps, steps->len + 1);
  for (guint i = first_model; i < trace->models->len; i++)
    term->models[i] = (guint8) contains (orr_trace_get_model (trace, i)->name, term->name);
  for (guint i = 0; i < steps->len; i++)
    term->steps[i] = contains (g_array_index (steps, OrrRunStep, i).state_name, term->name) ||
                     contains (g_array_index (steps, OrrRunStep, i).label, term->name);
}

static gboolean
has_named_receiver (const OrrTrace *trace, const Term *term, guint32 channel)
{
  const OrrTopology *topology = orr_run_get_topology (trace);
  guint32 port = topology->channel_ports[channel];
  const GArray *receivers = port != ORR_NONE ? orr_topology_get_port (topology, port)->receivers : NULL;

  for (guint i = 0; receivers && i < receivers->len; i++)
    if (term->models[orr_topology_get_port (topology, g_array_index (receivers, guint32, i))->model])
      return TRUE;
  return FALSE;
}

static Verdict
judge_channel (const OrrTrace *trace, const Term *term, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, index);
  const OrrTraceModel *model = orr_trace_get_model (trace, channel->model);

  if (term->kind)
    return orr_event_kind_get_letter (channel->kind) == g_ascii_toupper (*term->kind) ||
                   (trace->run && g_ascii_strncasecmp (orr_event_kind_get_word (channel->kind), term->kind,
                                                       strlen (term->kind)) == 0)
               ? VERDICT_YES
               : VERDICT_NO;
  if (term->n_dims)
    return channel->on_cell && model->space->n_dims == term->n_dims && term->name &&
                   contains (model->name, term->name)
               ? VERDICT_ASK_ROW
               : VERDICT_NO;
  if (term->name && (contains (model->name, term->name) || contains (channel->port, term->name) ||
                     (channel->peer != ORR_NONE &&
                      contains (orr_trace_get_model (trace, channel->peer)->name, term->name))))
    return VERDICT_YES;
  if (term->models && has_named_receiver (trace, term, index))
    return VERDICT_YES;
  if (term->models && (channel->kind == ORR_EVENT_STEP || orr_event_kind_has_partner (channel->kind)))
    return VERDICT_ASK_ROW;
  return term->comparison && *channel->port ? VERDICT_ASK_ROW : VERDICT_NO;
}

static gboolean
judge_row (const OrrTrace *trace, const Term *term, OrrEvent event)
{
  OrrEventKind kind = orr_trace_get_channel (trace, event.channel)->kind;
  OrrValue value;

  if (kind == ORR_EVENT_STEP)
    return term->steps[orr_code_get_step (event.code)];
  if (orr_event_kind_has_partner (kind) && term->models &&
      term->models[orr_run_decode_receiver (trace, event.code)])
    return TRUE;
  if (term->n_dims)
    {
      const OrrSpace *space =
          orr_trace_get_model (trace, orr_trace_get_channel (trace, event.channel)->model)->space;

      return memcmp (orr_space_get_coords (space, event.cell), term->coords,
                     term->n_dims * sizeof (guint32)) == 0;
    }
  value = orr_trace_decode (trace, event.code);
  if (term->operand.type != ORR_VALUE_TUPLE)
    value = orr_value_get_element (value, 0);
  if (term->comparison == '=')
    return orr_value_equal (value, term->operand);
  if (!term->comparison || value.type != ORR_VALUE_NUMBER || term->operand.type != ORR_VALUE_NUMBER)
    return FALSE;
  return term->comparison == '<' ? value.number < term->operand.number : value.number > term->operand.number;
}

static gboolean
row_matches (const OrrEventFilter *self, OrrEvent event)
{
  for (guint i = 0; i < self->terms->len; i++)
    {
      const Term *term = &g_array_index (self->terms, Term, i);

      if (term->verdicts[event.channel] == VERDICT_ASK_ROW && !judge_row (self->trace, term, event))
        return FALSE;
    }
  return TRUE;
}

static void
list_chunk (OrrEventFilter *self, guint index)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->trace, index);
  guint count = 0;

  if (self->listed == index)
    return;
  for (guint i = 0; i < chunk->n_rows; i++)
    {
      Verdict verdict = self->verdicts[orr_column_get (chunk->channels, i)];

      self->offsets[count] = (guint16) i;
      count += verdict == VERDICT_ASK_ROW
                   ? (guint) row_matches (self, orr_trace_get_event (self->trace, index * ORR_CHUNK_ROWS + i))
                   : verdict == VERDICT_YES;
    }
  self->listed = index;
  self->n_offsets = count;
}

/* From the tallies alone, or ORR_NONE if the rows must be read. */
static OrrRow
count_by_channel (const OrrEventFilter *self, const OrrChunk *chunk)
{
  OrrRow count = 0;

  for (guint i = 0; i < chunk->n_tallies; i++)
    {
      Verdict verdict = self->verdicts[chunk->tallies[i].channel];

      if (verdict == VERDICT_ASK_ROW)
        return ORR_NONE;
      count += verdict == VERDICT_YES ? chunk->tallies[i].count : 0;
    }
  return chunk->n_tallies > 0 ? count : ORR_NONE;
}

gboolean
orr_event_filter_count (OrrEventFilter *self, guint n_chunks)
{
  for (guint index = self->totals->len - 1; index < self->trace->chunks->len; index++)
    {
      OrrRow count = count_by_channel (self, orr_trace_get_outline (self->trace, index));

      if (count == ORR_NONE)
        {
          if (n_chunks-- == 0)
            return FALSE;
          list_chunk (self, index);
          count = self->n_offsets;
        }
      count += orr_event_filter_get_length (self);
      g_array_append_val (self->totals, count);
    }
  return TRUE;
}

/* Takes in the models and the channels from these on. */
static void
judge_channels (OrrEventFilter *self, guint32 first_model, guint32 first)
{
  const OrrTrace *trace = self->trace;
  guint n_channels = trace->channels->len;

  self->verdicts = g_renew (guint8, self->verdicts, n_channels);
  for (guint i = first; i < n_channels; i++)
    self->verdicts[i] =
        self->bookkeeping || !orr_trace_get_channel (trace, i)->bookkeeping ? VERDICT_YES : VERDICT_NO;
  for (guint t = 0; t < self->terms->len; t++)
    {
      Term *term = &g_array_index (self->terms, Term, t);

      if (trace->run && term->name && !term->n_dims)
        match_run_names (trace, term, first_model);
      term->verdicts = g_renew (guint8, term->verdicts, n_channels);
      for (guint i = first; i < n_channels; i++)
        {
          term->verdicts[i] = (guint8) judge_channel (trace, term, i);
          self->verdicts[i] = MIN (self->verdicts[i], term->verdicts[i]);
        }
    }
}

OrrEventFilter *
orr_event_filter_new (const OrrTrace *trace, const char *query, gboolean bookkeeping)
{
  OrrEventFilter *self = g_new0 (OrrEventFilter, 1);

  self->trace = trace;
  self->bookkeeping = bookkeeping;
  self->words = g_regex_split_simple ("(?<!,)\\s+", query, 0, 0);
  self->terms = orr_array_new (sizeof (Term), term_clear);
  self->totals = g_array_set_size (orr_array_new (sizeof (OrrRow), NULL), 1);
  self->listed = ORR_NONE;
  for (char **word = self->words; *word; word++)
    if (**word)
      {
        Term term = parse_term (*word);

        g_array_append_val (self->terms, term);
      }
  judge_channels (self, 0, 0);
  orr_event_filter_count (self, 0);
  return self;
}

gboolean
orr_event_filter_extend (OrrEventFilter *self, const OrrTrace *trace)
{
  const OrrTrace *earlier = self->trace;

  /* A new link can give an old channel another receiver. */
  if (!orr_trace_extends (trace, earlier) || trace->run->links->len != earlier->run->links->len)
    return FALSE;
  g_array_set_size (self->totals, MIN (self->totals->len, earlier->n_rows / ORR_CHUNK_ROWS + 1));
  self->trace = trace;
  self->listed = ORR_NONE;
  judge_channels (self, earlier->models->len, earlier->channels->len);
  orr_event_filter_count (self, 2);
  return TRUE;
}

void
orr_event_filter_free (OrrEventFilter *self)
{
  g_strfreev (self->words);
  g_array_unref (self->terms);
  g_free (self->verdicts);
  g_array_unref (self->totals);
  g_free (self);
}

OrrRow
orr_event_filter_get_length (const OrrEventFilter *self)
{
  return g_array_index (self->totals, OrrRow, self->totals->len - 1);
}

OrrRow
orr_event_filter_rank (OrrEventFilter *self, OrrRow row)
{
  guint index = row / ORR_CHUNK_ROWS;
  guint before;

  if (index >= self->totals->len - 1)
    return orr_event_filter_get_length (self);
  list_chunk (self, index);
  ORR_PARTITION (before, self->n_offsets, self->offsets[before] < row % ORR_CHUNK_ROWS);
  return g_array_index (self->totals, OrrRow, index) + before;
}

OrrRow
orr_event_filter_get_row (OrrEventFilter *self, OrrRow position)
{
  guint index;

  g_return_val_if_fail (position < orr_event_filter_get_length (self), 0);

  ORR_PARTITION (index, self->totals->len, g_array_index (self->totals, OrrRow, index) <= position);
  list_chunk (self, --index);
  return index * ORR_CHUNK_ROWS + self->offsets[position - g_array_index (self->totals, OrrRow, index)];
}
