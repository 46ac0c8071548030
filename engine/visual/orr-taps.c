#include "visual/orr-taps.h"

#include "base/orr-array.h"
#include "trace/orr-run.h"

/* A cell space hears its cells, and nothing else. */
static void
add (GPtrArray *taps, const OrrTrace *trace, guint32 model, gboolean on_cell, OrrTap tap)
{
  if (model == ORR_NONE || on_cell != (orr_trace_get_model (trace, model)->space != NULL))
    return;
  if (!taps->pdata[model])
    taps->pdata[model] = orr_array_new (sizeof (OrrTap), NULL);
  g_array_append_val (taps->pdata[model], tap);
}

/* Where a log has outputs only, the couplings say who receives them. */
static void
add_receivers (GPtrArray *taps, const OrrTrace *trace, const OrrTopology *topology, guint32 index)
{
  const OrrPort *origin = topology->channel_ports[index] != ORR_NONE
                              ? orr_topology_get_port (topology, topology->channel_ports[index])
                              : NULL;

  for (guint i = 0; origin && origin->is_origin && i < origin->receivers->len; i++)
    {
      const OrrPort *receiver =
          orr_topology_get_port (topology, g_array_index (origin->receivers, guint32, i));

      if (!receiver->logged)
        add (taps, trace, receiver->model, FALSE,
             (OrrTap){ index, receiver->is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT,
                       receiver->name });
    }
}

/* A run records a message only where it starts, so every port on its way hears it from there. @visits holds,
 * for each port, one more than the last channel that reached it. */
static void
add_hops (GPtrArray *taps, const OrrTrace *trace, const OrrTopology *topology, guint32 index, guint32 *visits)
{
  guint32 start = topology->channel_ports[index];
  g_autoptr (GArray) queue =
      start != ORR_NONE ? g_array_copy (orr_topology_get_port (topology, start)->targets) : NULL;

  for (guint i = 0; queue && i < queue->len; i++)
    {
      guint32 number = g_array_index (queue, guint32, i);
      const OrrPort *port = orr_topology_get_port (topology, number);

      if (visits[number] == index + 1)
        continue;
      visits[number] = index + 1;
      add (taps, trace, port->model, FALSE,
           (OrrTap){ index, port->is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT, port->name });
      g_array_append_vals (queue, port->targets->data, port->targets->len);
    }
}

/* Entering a state is heard on the port "state", as a log's reports are. All that was made with a model hears
 * of its lives. */
static void
add_run_taps (GPtrArray *taps, const OrrTrace *trace, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, index);

  if (index == orr_run_get_entity (trace->run, channel->model)->steps || channel->kind == ORR_EVENT_MEETING)
    add (taps, trace, channel->model, FALSE,
         (OrrTap){ index, ORR_DIRECTION_OUTPUT, channel->kind == ORR_EVENT_STEP ? "state" : channel->port });
  for (guint32 i = channel->model; channel->kind == ORR_EVENT_LIFE && i < trace->models->len &&
                                   orr_run_get_entity (trace->run, i)->made == channel->model;
       i++)
    add (taps, trace, i, FALSE, (OrrTap){ index, ORR_DIRECTION_OUTPUT, "" });
}

static void
free_taps (gpointer taps)
{
  if (taps)
    g_array_unref (taps);
}

void
orr_taps_extend (GPtrArray *taps, const OrrTrace *trace, const OrrTopology *topology, guint32 first)
{
  g_autofree guint32 *visits = trace->run ? g_new0 (guint32, topology->ports->len) : NULL;

  g_ptr_array_set_size (taps, (int) trace->models->len);
  for (guint32 i = first; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      OrrDirection at_model = orr_channel_goes_up (channel) ? ORR_DIRECTION_OUTPUT : ORR_DIRECTION_INPUT;
      OrrDirection at_peer = orr_channel_goes_up (channel) ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;
      gboolean is_on_port = *channel->port && !channel->superseded;

      if (trace->run && !orr_channel_is_message (channel))
        {
          add_run_taps (taps, trace, i);
          continue;
        }
      if (is_on_port || channel->kind == ORR_EVENT_DONE)
        add (taps, trace, channel->model, channel->on_cell, (OrrTap){ i, at_model, channel->port });
      if (!is_on_port)
        continue;
      add (taps, trace, channel->peer, FALSE, (OrrTap){ i, at_peer, channel->port });
      if (trace->run)
        add_hops (taps, trace, topology, i, visits);
      else
        add_receivers (taps, trace, topology, i);
    }
}

GPtrArray *
orr_taps_list (const OrrTrace *trace, const OrrTopology *topology)
{
  GPtrArray *taps = g_ptr_array_new_with_free_func (free_taps);

  orr_taps_extend (taps, trace, topology, 0);
  return taps;
}
