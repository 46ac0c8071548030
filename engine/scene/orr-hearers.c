#include "scene/orr-hearers.h"

#include "base/orr-array.h"
#include "visual/orr-wiring.h"

static void
add_hearer (GArray *hearers, OrrEnd end, gboolean on_cell)
{
  if (end.model && on_cell == (end.model->type == &orr_cell_space_type))
    g_array_append_val (hearers, end);
}

static void
add_receivers (const OrrStage *self, GArray *hearers, guint32 origin)
{
  const GArray *receivers = orr_topology_get_port (self->in.topology, origin)->receivers;
  const GArray *routes = orr_wiring_get_routes (orr_visual_get_wiring (self->in.visual));

  for (guint i = 0; receivers && i < receivers->len; i++)
    {
      const OrrPort *port = orr_topology_get_port (self->in.topology, g_array_index (receivers, guint32, i));

      add_hearer (hearers, (OrrEnd){ orr_stage_find_node (self, port->model), port->name, port->is_input },
                  FALSE);
    }
  for (guint i = 0; i < routes->len; i++)
    if (g_array_index (routes, OrrRoute, i).origin == origin && g_array_index (routes, OrrRoute, i).is_final)
      add_hearer (hearers, g_array_index (routes, OrrRoute, i).to, FALSE);
}

GArray *
orr_stage_list_hearers (const OrrStage *self, OrrRow row, guint limit)
{
  guint32 index = orr_trace_get_row_channel (self->in.trace, row);
  const OrrChannel *channel = orr_trace_get_channel (self->in.trace, index);
  GArray *hearers = orr_array_new (sizeof (OrrEnd), NULL);

  if (!*channel->port)
    return hearers;
  add_hearer (
      hearers,
      (OrrEnd){ orr_stage_find_node (self, channel->model), channel->port, !orr_channel_goes_up (channel) },
      channel->on_cell);
  if (self->in.topology->channel_ports[index] != ORR_NONE)
    add_receivers (self, hearers, self->in.topology->channel_ports[index]);
  return g_array_set_size (hearers, MIN (hearers->len, limit));
}
