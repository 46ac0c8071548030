#include "trace/orr-run.h"

#include "base/orr-array.h"
#include "trace/orr-packed.h"
#include "trace/orr-topology.h"
#include "trace/orr-values.h"

/* The tables, and what follows from them alone. Each part is made once, by the first thread that asks. */
typedef struct _OrrRunIndex
{
  OrrTables tables;
  guint32 *channels; /* where each entity's start, then the end, then the channels by entity */
  OrrTopology *topology;
} Index;

static void
index_clear (gpointer data)
{
  Index *index = data;

  orr_tables_clear (&index->tables);
  g_free (index->channels);
  g_clear_pointer (&index->topology, orr_topology_unref);
}

void
orr_run_free (OrrRun *self)
{
  g_atomic_rc_box_release_full (self->index, index_clear);
  g_clear_pointer (&self->sightings, g_array_unref);
  g_free (self->ending.message);
  g_clear_pointer (&self->ending.culprits, g_array_unref);
  g_free (self);
}

gboolean
orr_trace_extends (const OrrTrace *self, const OrrTrace *earlier)
{
  return self->run && self->heap == earlier->heap && self->n_rows >= earlier->n_rows &&
         self->end >= earlier->end;
}

/* The channels that @earlier, which may be NULL, has sorted are not looked at again. */
static guint32 *
sort_channels (const OrrTrace *trace, const Index *earlier)
{
  guint n_models = trace->models->len, n_known = earlier ? earlier->tables.models.len : 0;
  guint first = earlier ? earlier->tables.channels.len : 0;
  guint32 *table = g_new0 (guint32, (gsize) n_models + 1 + trace->channels->len);

  for (guint i = 0; i < n_known; i++)
    table[i] = earlier->channels[i + 1] - earlier->channels[i];
  for (guint i = first; i < trace->channels->len; i++)
    table[orr_trace_get_channel (trace, i)->model]++;
  table[0] += n_models + 1;
  for (guint i = 1; i <= n_models; i++)
    table[i] += table[i - 1];
  for (guint i = trace->channels->len; i-- > first;)
    table[--table[orr_trace_get_channel (trace, i)->model]] = i;
  for (guint i = 0; i < n_known; i++)
    for (guint32 place = earlier->channels[i + 1]; place-- > earlier->channels[i];)
      table[--table[i]] = earlier->channels[place];
  return table;
}

static gboolean
has_grown (const OrrTables *self, const OrrTables *earlier)
{
  return self->models.len > earlier->models.len || self->channels.len > earlier->channels.len ||
         self->steps.len > earlier->steps.len || self->links.len > earlier->links.len;
}

/* Those who wanted something of one snapshot will want it of the next, and should not wait for it. */
static void
carry_on (Index *self, const OrrTrace *trace, Index *earlier)
{
  OrrTopology *topology = g_atomic_pointer_get (&earlier->topology);

  if (g_atomic_pointer_get (&earlier->channels))
    self->channels = sort_channels (trace, earlier);
  if (topology && earlier->tables.links.len == self->tables.links.len)
    self->topology = orr_topology_extend (topology, trace, earlier->tables.channels.len);
}

OrrTrace *
orr_run_new_trace (const OrrTables *tables, OrrHeap *heap, const OrrTrace *earlier, const OrrEnding *ending)
{
  gboolean is_new = !earlier || has_grown (tables, &earlier->run->index->tables);
  Index *index = is_new ? g_atomic_rc_box_new0 (Index) : g_atomic_rc_box_acquire (earlier->run->index);
  OrrRun run = { &index->tables.entities,
                 &index->tables.steps,
                 &index->tables.links,
                 { ending->kind, ending->time, g_strdup (ending->message),
                   ending->culprits ? g_array_copy (ending->culprits) : NULL },
                 .index = index };
  OrrTrace *trace;

  if (is_new)
    index->tables = orr_tables_share (tables);
  trace = orr_trace_new_for_run (g_memdup2 (&run, sizeof run), &index->tables.models, &index->tables.channels,
                                 heap);
  if (is_new && earlier)
    carry_on (index, trace, earlier->run->index);
  return trace;
}

const guint32 *
orr_trace_list_entity_channels (const OrrTrace *trace, guint32 entity, guint *n_channels)
{
  Index *index = trace->run->index;

  if (g_once_init_enter (&index->channels))
    g_once_init_leave (&index->channels, sort_channels (trace, NULL));
  *n_channels = index->channels[entity + 1] - index->channels[entity];
  return index->channels + index->channels[entity];
}

OrrTopology *
orr_run_get_topology (const OrrTrace *trace)
{
  Index *index = trace->run->index;

  if (g_once_init_enter (&index->topology))
    g_once_init_leave (&index->topology, orr_topology_new (trace, NULL));
  return index->topology;
}

OrrExprValue
orr_run_decode (const OrrTrace *trace, OrrCode code, OrrTime time, OrrArena *arena)
{
  OrrValue value;

  if (code & 1)
    return orr_packed_read (orr_heap_get_packed (trace->heap, code), time, arena);
  if (code == ORR_CODE_FALSE || code == ORR_CODE_TRUE)
    return orr_expr_boolean (code == ORR_CODE_TRUE);
  value = orr_trace_decode (trace, code);
  if (value.type != ORR_VALUE_NUMBER)
    return ORR_EXPR_NOTHING;
  return orr_code_has_decimals (code) ? orr_expr_real (value.number)
                                      : orr_expr_integer ((gint64) value.number);
}

gboolean
orr_run_decode_segment (const OrrTrace *trace, OrrCode code, OrrSegment *segment)
{
  return code & 1 && orr_packed_read_segment (orr_heap_get_packed (trace->heap, code), segment);
}

guint32
orr_run_decode_receiver (const OrrTrace *trace, OrrCode code)
{
  return (guint32) orr_load_32 (orr_heap_get_text (trace->heap, code).start);
}

OrrRunLife
orr_run_decode_life (const OrrTrace *trace, OrrCode code)
{
  const char *p = orr_heap_get_text (trace->heap, code).start;

  return (OrrRunLife){ (guint32) orr_load_32 (p), orr_load_64 (p + 4), (OrrRow) orr_load_32 (p + 12) };
}

static OrrEventKind
get_kind (const OrrTrace *trace, OrrRow row)
{
  return orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind;
}

gboolean
orr_run_is_rest (const OrrTrace *trace, OrrRow n_rows)
{
  const OrrChannel *last;

  if (n_rows <= trace->run->n_opening)
    return n_rows == trace->run->n_opening;
  last = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, n_rows - 1));
  if (last->kind != ORR_EVENT_STEP)
    return (last->kind == ORR_EVENT_INPUT && !last->on_cell) || last->kind == ORR_EVENT_CONTACT;
  if (orr_trace_get_model (trace, last->model)->space)
    return TRUE;

  /* The first step after a meeting is only half of it. */
  for (OrrRow row = n_rows - 1; row-- > 0 && get_kind (trace, row) != ORR_EVENT_STEP;)
    if (get_kind (trace, row) == ORR_EVENT_MEETING)
      return FALSE;
  return TRUE;
}

void
orr_run_append_name (const OrrTrace *trace, guint32 entity, OrrRow row, GString *out)
{
  const OrrRunEntity *about = orr_run_get_entity (trace->run, entity);
  OrrCode code = about->made == entity && about->life != ORR_NONE
                     ? orr_values_look_back (trace, about->life, row + 1)
                     : ORR_CODE_NONE;

  g_string_append (out, orr_trace_get_model (trace, entity)->name);
  if (code != ORR_CODE_NONE)
    g_string_append_printf (out, "#%" G_GUINT64_FORMAT, orr_run_decode_life (trace, code).serial);
}
