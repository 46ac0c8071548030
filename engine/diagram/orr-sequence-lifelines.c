#include "diagram/orr-sequence-lifelines.h"

#include "base/orr-array.h"
#include "trace/orr-run.h"

#include <glib/gi18n-lib.h>

static guint32
find_seat (const GArray *lifelines, guint32 model)
{
  for (guint i = 0; i < lifelines->len; i++)
    if (g_array_index (lifelines, OrrLifeline, i).model == model)
      return i;
  return ORR_NONE;
}

/* Up to one more than there is room for, which tells that there are too many. */
static void
seat (GArray *lifelines, guint32 model, guint room)
{
  if (lifelines->len <= room && model != ORR_NONE && find_seat (lifelines, model) == ORR_NONE)
    g_array_append_vals (lifelines, &(OrrLifeline){ model }, 1);
}

/* Those nearest to the playhead first. */
static void
seat_involved (OrrSequence *self, guint room)
{
  for (guint i = 0; i < 2 * self->lines->len; i++)
    {
      guint index = i % 2 ? self->n_before + i / 2 : self->n_before - 1 - i / 2;
      const OrrSequenceLine *line = index < self->lines->len ? orr_sequence_get_line (self, index) : NULL;

      if (line)
        seat (self->lifelines, line->sender, room);
      for (guint j = 0; line && j < line->receivers->len; j++)
        seat (self->lifelines, g_array_index (line->receivers, guint32, j), room);
    }
}

/* If all that ever take part have room, no lifeline need move as the playhead does. */
static void
seat_everyone (GArray *lifelines, const OrrStage *stage, guint room)
{
  const OrrTrace *trace = stage->in.trace;
  guint involved = lifelines->len;

  for (guint i = 0; i < trace->channels->len && lifelines->len <= room; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      guint32 index = stage->in.topology->channel_ports[i];
      const OrrPort *port = index != ORR_NONE ? orr_topology_get_port (stage->in.topology, index) : NULL;

      if (channel->kind == ORR_EVENT_STEP)
        seat (lifelines, channel->model, room);
      if (!port || !port->is_origin)
        continue;
      seat (lifelines, port->is_input ? ORR_LIFELINE_OUTSIDE : orr_sequence_get_party (trace, port->model),
            room);
      for (guint j = 0; port->receivers && j < port->receivers->len && lifelines->len <= room; j++)
        seat (
            lifelines,
            orr_sequence_get_party (
                trace, orr_topology_get_port (stage->in.topology, g_array_index (port->receivers, guint32, j))
                           ->model),
            room);
    }
  if (lifelines->len > room)
    g_array_set_size (lifelines, involved);
}

/* The outside first and the others last. */
static int
compare_lifelines (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrLifeline *) a)->model + 2, ((const OrrLifeline *) b)->model + 2);
}

static gboolean
has_namesake (const GArray *lifelines, const OrrTrace *trace, guint32 model)
{
  for (guint i = 0; i < lifelines->len; i++)
    {
      guint32 other = g_array_index (lifelines, OrrLifeline, i).model;

      if (other != model && other < trace->models->len &&
          g_str_equal (orr_trace_get_model (trace, other)->name, orr_trace_get_model (trace, model)->name))
        return TRUE;
    }
  return FALSE;
}

/* A replica's name says little without that of its holder. */
static char *
dup_name (const GArray *lifelines, const OrrTrace *trace, guint32 model, OrrRow row)
{
  guint32 parent = model < trace->models->len ? orr_trace_get_model (trace, model)->parent : ORR_NONE;
  GString *name;

  if (model >= trace->models->len)
    return g_strdup (model == ORR_LIFELINE_OUTSIDE ? _("Outside") : _("Others"));
  name = g_string_new (NULL);
  if (parent != ORR_NONE && !orr_trace_get_model (trace, parent)->is_root &&
      (has_namesake (lifelines, trace, model) ||
       (trace->run && (orr_run_get_entity (trace->run, model)->count > 0 ||
                       orr_run_get_entity (trace->run, parent)->count > 0))))
    g_string_printf (name, "%s/", orr_trace_get_model (trace, parent)->name);
  if (trace->run)
    orr_run_append_name (trace, model, row, name);
  else
    g_string_append (name, orr_trace_get_model (trace, model)->name);
  return g_string_free (name, FALSE);
}

/* The first row at which @model has a line, for a place that one model after another takes. */
static OrrRow
find_first_row (const OrrSequence *self, guint32 model)
{
  for (guint i = 0; i < self->lines->len; i++)
    if (orr_sequence_line_involves (orr_sequence_get_line (self, i), model))
      return orr_sequence_get_line (self, i)->row;
  return orr_sequence_get_line (self, 0)->row;
}

static void
refer_to_seat (const GArray *lifelines, guint32 *model)
{
  *model = MIN (find_seat (lifelines, *model), lifelines->len - 1);
}

void
orr_sequence_seat_models (OrrSequence *self, const OrrStage *stage, const OrrSequenceQuery *query)
{
  GArray *lifelines = self->lifelines;

  seat_involved (self, query->max_lifelines);
  if (lifelines->len > query->max_lifelines)
    {
      g_array_set_size (lifelines, query->max_lifelines);
      g_array_index (lifelines, OrrLifeline, lifelines->len - 1).model = ORR_LIFELINE_OTHERS;
    }
  else if (query->focus == ORR_NONE && query->end == 0 && self->lines->len > 0)
    seat_everyone (lifelines, stage, query->max_lifelines);
  g_array_sort (lifelines, compare_lifelines);
  for (guint i = 0; i < lifelines->len; i++)
    {
      OrrLifeline *lifeline = &g_array_index (lifelines, OrrLifeline, i);

      lifeline->name =
          dup_name (lifelines, stage->in.trace, lifeline->model, find_first_row (self, lifeline->model));
    }
  for (guint i = 0; i < self->lines->len; i++)
    {
      OrrSequenceLine *line = orr_sequence_get_line (self, i);

      refer_to_seat (lifelines, &line->sender);
      for (guint j = 0; j < line->receivers->len; j++)
        refer_to_seat (lifelines, &g_array_index (line->receivers, guint32, j));
    }
  for (guint i = 0; i < self->marks->len; i++)
    refer_to_seat (lifelines, &g_array_index (self->marks, OrrSequenceMark, i).lifeline);
}
