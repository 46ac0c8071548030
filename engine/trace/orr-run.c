#include "trace/orr-run.h"

#include "base/orr-array.h"
#include "trace/orr-packed.h"
#include "trace/orr-topology.h"
#include "trace/orr-values.h"

/* What follows from the tables alone. Each part is made once, by the first thread that asks. */
typedef struct _OrrRunIndex
{
  guint32 *channels; /* where each entity's start, then the end, then the channels by entity */
  OrrTopology *topology;
} Index;

/* Names are GRefStrings, so that copies of the tables share them. */

static void
step_clear (gpointer data)
{
  g_ref_string_release (((OrrRunStep *) data)->state_name);
  g_ref_string_release (((OrrRunStep *) data)->label);
}

static void
link_clear (gpointer data)
{
  g_ref_string_release (((OrrRunLink *) data)->from_port);
  g_ref_string_release (((OrrRunLink *) data)->to_port);
}

static void
index_clear (gpointer data)
{
  Index *index = data;

  g_free (index->channels);
  g_clear_pointer (&index->topology, orr_topology_unref);
}

OrrRun *
orr_run_new_empty (void)
{
  OrrRun *self = g_new0 (OrrRun, 1);

  self->entities = orr_array_new (sizeof (OrrRunEntity), NULL);
  self->steps = orr_array_new (sizeof (OrrRunStep), step_clear);
  self->links = orr_array_new (sizeof (OrrRunLink), link_clear);
  self->index = g_atomic_rc_box_new0 (Index);
  return self;
}

OrrRun *
orr_run_copy (const OrrRun *self)
{
  OrrRun *copy = orr_run_new_empty ();

  g_array_append_vals (copy->entities, self->entities->data, self->entities->len);
  g_array_append_vals (copy->steps, self->steps->data, self->steps->len);
  g_array_append_vals (copy->links, self->links->data, self->links->len);
  for (guint i = 0; i < copy->steps->len; i++)
    {
      g_ref_string_acquire (g_array_index (copy->steps, OrrRunStep, i).state_name);
      g_ref_string_acquire (g_array_index (copy->steps, OrrRunStep, i).label);
    }
  for (guint i = 0; i < copy->links->len; i++)
    {
      g_ref_string_acquire (g_array_index (copy->links, OrrRunLink, i).from_port);
      g_ref_string_acquire (g_array_index (copy->links, OrrRunLink, i).to_port);
    }
  return copy;
}

OrrRun *
orr_run_share (const OrrRun *self, const OrrEnding *ending)
{
  OrrRun *twin = g_memdup2 (self, sizeof *self);

  g_array_ref (twin->entities);
  g_array_ref (twin->steps);
  g_array_ref (twin->links);
  twin->index = g_atomic_rc_box_acquire (self->index);
  twin->ending = (OrrEnding){ ending->kind, ending->time, g_strdup (ending->message),
                              ending->culprits ? g_array_copy (ending->culprits) : NULL };
  return twin;
}

void
orr_run_free (OrrRun *self)
{
  g_array_unref (self->entities);
  g_array_unref (self->steps);
  g_array_unref (self->links);
  g_atomic_rc_box_release_full (self->index, index_clear);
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

static guint32 *
sort_channels (const OrrTrace *trace)
{
  guint n_models = trace->models->len;
  guint32 *table = g_new0 (guint32, (gsize) n_models + 1 + trace->channels->len);

  for (guint i = 0; i < trace->channels->len; i++)
    table[orr_trace_get_channel (trace, i)->model]++;
  table[0] += n_models + 1;
  for (guint i = 1; i <= n_models; i++)
    table[i] += table[i - 1];
  for (guint i = trace->channels->len; i-- > 0;)
    table[--table[orr_trace_get_channel (trace, i)->model]] = i;
  return table;
}

const guint32 *
orr_trace_list_entity_channels (const OrrTrace *trace, guint32 entity, guint *n_channels)
{
  Index *index = trace->run->index;

  if (g_once_init_enter (&index->channels))
    g_once_init_leave (&index->channels, sort_channels (trace));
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
  if (n_rows <= trace->run->n_opening)
    return n_rows == trace->run->n_opening;
  if (get_kind (trace, n_rows - 1) != ORR_EVENT_STEP)
    return get_kind (trace, n_rows - 1) == ORR_EVENT_INPUT;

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
