#include "trace/orr-census-fields.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "expr/orr-expr-field.h"
#include "trace/orr-packed.h"

#include <math.h>

#define MAX_CHUNKS 256
#define MAX_HISTOGRAMS 256
#define N_RECENT 1024

/* Something that bears on the ports of one model. */
typedef struct
{
  guint32 channel;  /* ORR_NONE for a port of the topology itself */
  guint32 port;     /* that port or one that hears the channel, or else OWN or RELAYED */
  guint32 previous; /* about the same model, counted from 1; or 0 */
} Mention;

#define OWN ORR_NONE
#define RELAYED (ORR_NONE - 1)

struct _OrrCensus
{
  const OrrTrace *trace;
  const OrrTopology *topology;
  GArray *mentions;
  GArray *unread; /* guint32: for each model its last mention, counted from 1, until its ports are made */
  GArray **ports; /* for each model; of a crowd, few are ever asked for */
  OrrIdMap port_indices;  /* within those */
  GHashTable *histograms; /* by the GBytes of their channels and field */
};

static void
logged_port_clear (gpointer data)
{
  g_array_unref (((OrrLoggedPort *) data)->channels);
}

static OrrLoggedPort *
intern_port (OrrCensus *self, guint32 model, const char *name, gboolean is_input, OrrPortRole role)
{
  g_autofree char *folded = g_ascii_strdown (name, -1);
  guint64 key = orr_hash_text (folded, orr_hash_mix (model, role * 2 + (guint) is_input));
  guint32 index = orr_id_map_lookup (&self->port_indices, key);

  if (!self->ports[model])
    self->ports[model] = orr_array_new (sizeof (OrrLoggedPort), logged_port_clear);
  if (index == ORR_NONE)
    {
      OrrLoggedPort port = { name, is_input, role, ORR_NONE, orr_array_new (sizeof (guint32), NULL) };

      index = g_array_append_val (self->ports[model], port)->len - 1;
      orr_id_map_insert (&self->port_indices, key, index);
    }
  return &g_array_index (self->ports[model], OrrLoggedPort, index);
}

static OrrLoggedPort *
intern_coupled_port (OrrCensus *self, guint32 index)
{
  const OrrPort *port = orr_topology_get_port (self->topology, index);

  return intern_port (self, port->model, port->name, port->is_input, ORR_ROLE_PORT);
}

static void
read_mention (OrrCensus *self, guint32 model, const Mention *mention)
{
  const OrrChannel *channel;
  OrrLoggedPort *port;

  if (mention->channel == ORR_NONE)
    {
      intern_coupled_port (self, mention->port)->port = mention->port;
      return;
    }
  channel = orr_trace_get_channel (self->trace, mention->channel);
  if (mention->port == OWN)
    port = intern_port (self, model, channel->port, !orr_channel_goes_up (channel),
                        channel->on_cell                                              ? ORR_ROLE_CELLS
                        : self->topology->channel_ports[mention->channel] != ORR_NONE ? ORR_ROLE_PORT
                                                                                      : ORR_ROLE_STATE);
  else if (mention->port == RELAYED)
    port = intern_port (self, model, channel->port, orr_channel_goes_up (channel), ORR_ROLE_RELAYED);
  else
    port = intern_coupled_port (self, mention->port);
  g_array_append_val (port->channels, mention->channel);
}

static void
make_ports (OrrCensus *self, guint32 model)
{
  g_autoptr (GPtrArray) mentions = g_ptr_array_new ();
  guint32 *unread = &g_array_index (self->unread, guint32, model);

  for (; *unread > 0; *unread = g_array_index (self->mentions, Mention, *unread - 1).previous)
    g_ptr_array_add (mentions, &g_array_index (self->mentions, Mention, *unread - 1));
  for (guint i = mentions->len; i-- > 0;)
    read_mention (self, model, mentions->pdata[i]);
}

static void
add_mention (OrrCensus *self, guint32 model, guint32 channel, guint32 port)
{
  guint32 *last = &g_array_index (self->unread, guint32, model);

  *last = g_array_append_vals (self->mentions, &(Mention){ channel, port, *last }, 1)->len;
}

static void
add_channel (OrrCensus *self, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);
  guint32 port = self->topology->channel_ports[index];
  const OrrPort *origin = port != ORR_NONE ? orr_topology_get_port (self->topology, port) : NULL;

  if (!*channel->port || channel->bookkeeping || channel->superseded || !orr_channel_is_message (channel))
    return;
  add_mention (self, channel->model, index, OWN);
  if (channel->peer != ORR_NONE && !orr_trace_get_model (self->trace, channel->peer)->space)
    add_mention (self, channel->peer, index, RELAYED);
  for (guint i = 0; origin && origin->is_origin && i < origin->receivers->len; i++)
    {
      guint32 receiver = g_array_index (origin->receivers, guint32, i);

      if (!orr_topology_get_port (self->topology, receiver)->logged)
        add_mention (self, orr_topology_get_port (self->topology, receiver)->model, index, receiver);
    }
}

static void
histogram_free (gpointer data)
{
  g_array_unref (((OrrHistogram *) data)->values);
  g_free (data);
}

OrrCensus *
orr_census_new (const OrrTrace *trace, const OrrTopology *topology)
{
  OrrCensus *self = g_new0 (OrrCensus, 1);

  self->trace = trace;
  self->topology = topology;
  self->ports = g_new0 (GArray *, trace->models->len);
  self->histograms =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, histogram_free);
  orr_id_map_init (&self->port_indices);
  self->mentions = orr_array_new (sizeof (Mention), NULL);
  self->unread = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), trace->models->len);
  for (guint32 i = 0; i < topology->ports->len; i++)
    add_mention (self, orr_topology_get_port (topology, i)->model, ORR_NONE, i);
  for (guint32 i = 0; i < trace->channels->len; i++)
    add_channel (self, i);
  return self;
}

void
orr_census_free (OrrCensus *self)
{
  for (guint i = 0; i < self->trace->models->len; i++)
    g_clear_pointer (&self->ports[i], g_array_unref);
  g_free (self->ports);
  g_array_unref (self->mentions);
  g_array_unref (self->unread);
  orr_id_map_clear (&self->port_indices);
  g_hash_table_unref (self->histograms);
  g_free (self);
}

void
orr_census_extend (OrrCensus *self, const OrrTrace *trace, const OrrTopology *topology)
{
  self->ports = g_renew (GArray *, self->ports, trace->models->len);
  for (guint i = self->trace->models->len; i < trace->models->len; i++)
    self->ports[i] = NULL;
  self->trace = trace;
  self->topology = topology;
  g_hash_table_remove_all (self->histograms);
}

const GArray *
orr_census_get_ports (OrrCensus *self, guint32 model)
{
  if (model < self->unread->len && !self->ports[model])
    make_ports (self, model);
  return model != ORR_NONE ? self->ports[model] : NULL;
}

OrrValue
orr_value_get_field (OrrValue report, const char *field)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value = ORR_EXPR_NOTHING;

  if (report.type == ORR_VALUE_PACKED)
    return orr_packed_get_field (report.packed, field);
  if (report.type == ORR_VALUE_TEXT || report.type == ORR_VALUE_TUPLE)
    value = orr_expr_get_field (orr_expr_string ((OrrSpan){ report.text, report.text + report.length }),
                                orr_span (field), &arena);
  if (value.kind == ORR_EXPR_BOOLEAN)
    value = orr_expr_string (orr_span (value.integer ? "true" : "false"));
  if (value.kind == ORR_EXPR_STRING)
    return (OrrValue){ ORR_VALUE_TEXT, value.length, .text = value.text };
  if (value.kind == ORR_EXPR_INTEGER || value.kind == ORR_EXPR_REAL)
    return orr_value_number (value.kind == ORR_EXPR_REAL ? value.real : (double) value.integer);
  return (OrrValue){ ORR_VALUE_NONE };
}

typedef struct
{
  const OrrTrace *trace;
  OrrHistogram *histogram;
  const char *field; /* or NULL */
  OrrIdMap indices;  /* by the hash of a value */
  guint64 n_counted;

  /* Most codes come again soon, and need no decoding. The index is one more than the value's. */
  struct
  {
    OrrCode code;
    guint32 index;
  } recent[N_RECENT];
} Counter;

/* ORR_NONE when there is no room for another. */
static guint32
intern_value (Counter *self, OrrValue value)
{
  OrrHistogram *histogram = self->histogram;
  guint64 key = orr_value_hash (value, 0);
  guint32 index = orr_id_map_lookup (&self->indices, key);

  histogram->has_text |=
      value.type == ORR_VALUE_TEXT || value.type == ORR_VALUE_TUPLE || value.type == ORR_VALUE_PACKED;
  if (value.type == ORR_VALUE_NUMBER && isfinite (value.number))
    {
      histogram->low = MIN (histogram->low, value.number);
      histogram->high = MAX (histogram->high, value.number);
    }
  if (index != ORR_NONE || value.type == ORR_VALUE_NONE)
    return index;
  if (histogram->values->len == ORR_CENSUS_MAX_VALUES)
    {
      histogram->has_more = TRUE;
      return ORR_NONE;
    }
  index = g_array_append_vals (histogram->values, &(OrrValueCount){ value, 0 }, 1)->len - 1;
  orr_id_map_insert (&self->indices, key, index);
  return index;
}

static void
count_code (Counter *self, OrrCode code)
{
  guint slot = (guint) (orr_hash_mix (code, 0) % N_RECENT);

  if (self->recent[slot].code != code)
    {
      OrrValue value = orr_trace_decode (self->trace, code);

      self->recent[slot].code = code;
      self->recent[slot].index =
          intern_value (self, self->field ? orr_value_get_field (value, self->field) : value) + 1;
    }
  if (self->recent[slot].index)
    g_array_index (self->histogram->values, OrrValueCount, self->recent[slot].index - 1).count++;
  self->n_counted++;
}

static gboolean
has_any (const OrrChunk *chunk, const guint8 *wanted)
{
  for (guint i = 0; i < chunk->n_tallies; i++)
    if (wanted[chunk->tallies[i].channel])
      return TRUE;
  return chunk->n_tallies == 0;
}

static void
count_chunks (Counter *self, const guint8 *wanted)
{
  g_autoptr (GPtrArray) chunks = g_ptr_array_new ();
  guint stride;

  for (guint i = 0; i < self->trace->chunks->len; i++)
    if (has_any (orr_trace_get_outline (self->trace, i), wanted))
      g_ptr_array_add (chunks, GUINT_TO_POINTER (i));
  stride =
      1 + MAX (chunks->len / MAX_CHUNKS, (guint) (self->histogram->n_events / (ORR_CENSUS_MAX_EVENTS + 1)));
  self->histogram->is_estimate = stride > 1;
  for (guint i = 0; i < chunks->len; i += stride)
    {
      const OrrChunk *chunk = orr_trace_get_rows (self->trace, GPOINTER_TO_UINT (chunks->pdata[i]));

      for (guint row = 0; row < chunk->n_rows; row++)
        if (wanted[orr_column_get (chunk->channels, row)])
          count_code (self, orr_column_get (chunk->codes, row));
    }
}

static int
compare_counts (gconstpointer first, gconstpointer second)
{
  const OrrValueCount *a = first;
  const OrrValueCount *b = second;

  if ((a->value.type == ORR_VALUE_NUMBER) != (b->value.type == ORR_VALUE_NUMBER))
    return a->value.type == ORR_VALUE_NUMBER ? -1 : 1;
  return a->value.type == ORR_VALUE_NUMBER ? ORR_COMPARE (a->value.number, b->value.number)
                                           : ORR_COMPARE (b->count, a->count);
}

static OrrHistogram *
make_histogram (const OrrTrace *trace, const GArray *channels, const char *field)
{
  g_autofree guint8 *wanted = g_new0 (guint8, trace->channels->len + 1);
  OrrHistogram *histogram = g_new0 (OrrHistogram, 1);
  Counter counter = { trace, histogram, field };

  *histogram =
      (OrrHistogram){ orr_array_new (sizeof (OrrValueCount), NULL), .low = INFINITY, .high = -INFINITY };
  for (guint i = 0; i < channels->len; i++)
    wanted[g_array_index (channels, guint32, i)] = TRUE;
  histogram->n_events = orr_trace_count_on (trace, channels);
  orr_id_map_init (&counter.indices);
  count_chunks (&counter, wanted);
  orr_id_map_clear (&counter.indices);
  for (guint i = 0; histogram->is_estimate && i < histogram->values->len; i++)
    {
      guint64 *count = &g_array_index (histogram->values, OrrValueCount, i).count;

      *count = *count * histogram->n_events / MAX (counter.n_counted, 1);
    }
  g_array_sort (histogram->values, compare_counts);
  return histogram;
}

static GBytes *
make_key (const GArray *channels, const char *field)
{
  GString *key = g_string_new (field);

  g_string_append_c (key, '\0');
  g_string_append_len (key, channels->data, (gssize) (channels->len * sizeof (guint32)));
  return g_string_free_to_bytes (key);
}

const OrrHistogram *
orr_census_count_values (OrrCensus *self, const GArray *channels)
{
  return orr_census_count_field (self, channels, NULL);
}

const OrrHistogram *
orr_census_count_field (OrrCensus *self, const GArray *channels, const char *field)
{
  g_autoptr (GBytes) key = make_key (channels, field);
  OrrHistogram *histogram = g_hash_table_lookup (self->histograms, key);

  if (histogram)
    return histogram;
  if (g_hash_table_size (self->histograms) == MAX_HISTOGRAMS)
    g_hash_table_remove_all (self->histograms);
  histogram = make_histogram (self->trace, channels, field);
  g_hash_table_insert (self->histograms, g_steal_pointer (&key), histogram);
  return histogram;
}
