#include "trace/orr-topology.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "trace/orr-inference.h"
#include "trace/orr-run.h"

static void
port_clear (gpointer data)
{
  OrrPort *port = data;

  g_array_unref (port->targets);
  g_clear_pointer (&port->receivers, g_array_unref);
}

static guint64
hash_port (guint32 model, gboolean is_input, const char *name)
{
  guint64 hash = orr_hash_mix (model, (guint) is_input);

  for (; *name; name++)
    hash = orr_hash_mix (hash, (guchar) g_ascii_tolower (*name));
  return hash;
}

/* @list may be the empty one that ports share. */
static void
append (OrrTopology *self, GArray **list, guint32 port)
{
  if (*list == self->nothing)
    {
      g_array_unref (*list);
      *list = orr_array_new (sizeof (guint32), NULL);
    }
  g_array_append_val (*list, port);
}

static guint32
intern_port (OrrTopology *self, guint32 model, gboolean is_input, const char *name)
{
  guint64 key = hash_port (model, is_input, name);
  guint32 index = orr_id_map_lookup (&self->index, key);

  if (index == ORR_NONE)
    {
      OrrPort port = { .model = model,
                       .is_input = is_input,
                       .name = g_string_chunk_insert_const (self->names, name),
                       .targets = g_array_ref (self->nothing) };

      index = g_array_append_val (self->ports, port)->len - 1;
      orr_id_map_insert (&self->index, key, index);
    }
  return index;
}

static void
couple (OrrTopology *self, guint32 from, guint32 to)
{
  append (self, &orr_topology_get_port (self, from)->targets, to);
  orr_topology_get_port (self, to)->n_sources++;
}

static gboolean
is_on_port (const OrrChannel *channel)
{
  return !channel->on_cell && !channel->bookkeeping && channel->kind != ORR_EVENT_STATE &&
         orr_channel_is_message (channel);
}

static void
add_logged_ports (OrrTopology *self, const OrrTrace *trace)
{
  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);

      self->channel_ports[i] = ORR_NONE;
      if (!is_on_port (channel))
        continue;
      self->channel_ports[i] =
          intern_port (self, channel->model, channel->kind == ORR_EVENT_INPUT, channel->port);
      orr_topology_get_port (self, self->channel_ports[i])->logged = TRUE;
    }
}

static void
add_declared_couplings (OrrTopology *self, const OrrTrace *trace, const OrrBlueprint *blueprint)
{
  g_autoptr (GHashTable) names = orr_blueprint_index_names (trace);

  for (guint i = 0; i < blueprint->links->len; i++)
    {
      const OrrLink *link = &g_array_index (blueprint->links, OrrLink, i);
      guint32 from = orr_blueprint_find_name (names, link->from_model);
      guint32 to = orr_blueprint_find_name (names, link->to_model);

      if (from == ORR_NONE || to == ORR_NONE)
        continue;
      from = intern_port (self, from, g_str_equal (link->from_model, link->scope), link->from_port);
      to = intern_port (self, to, !g_str_equal (link->to_model, link->scope), link->to_port);
      couple (self, from, to);
    }
}

static void
add_inferred_couplings (OrrTopology *self, const OrrTrace *trace)
{
  g_autoptr (GArray) inferred = orr_infer_couplings (trace, self);

  for (guint i = 0; i < inferred->len; i++)
    couple (self, g_array_index (inferred, OrrCoupling, i).from, g_array_index (inferred, OrrCoupling, i).to);
}

/* Follows every coupling from @start. @visits holds, for each port, the last start that reached it plus one.
 */
static void
trace_receivers (OrrTopology *self, guint32 start, guint32 *visits)
{
  OrrPort *origin = orr_topology_get_port (self, start);
  g_autoptr (GArray) queue = g_array_copy (origin->targets);

  origin->receivers = g_array_ref (self->nothing);
  visits[start] = start + 1;
  for (guint i = 0; i < queue->len; i++)
    {
      guint32 index = g_array_index (queue, guint32, i);
      OrrPort *port = orr_topology_get_port (self, index);

      if (visits[index] == start + 1)
        continue;
      visits[index] = start + 1;
      if (origin->logged)
        port->is_origin = FALSE;
      if (port->targets->len == 0 || port->listens)
        append (self, &origin->receivers, index);
      g_array_append_vals (queue, port->targets->data, port->targets->len);
    }
}

/* A filtered log may lack a message's first hop. It then starts at the first hop that is there. */
static void
find_origins (OrrTopology *self)
{
  g_autofree guint32 *visits = g_new0 (guint32, self->ports->len);

  for (guint i = 0; i < self->ports->len; i++)
    orr_topology_get_port (self, i)->is_origin = orr_topology_get_port (self, i)->logged;
  for (guint i = 0; i < self->ports->len; i++)
    if (orr_topology_get_port (self, i)->n_sources == 0)
      trace_receivers (self, i, visits);
  for (guint i = 0; i < self->ports->len; i++)
    if (orr_topology_get_port (self, i)->is_origin && !orr_topology_get_port (self, i)->receivers)
      trace_receivers (self, i, visits);
}

/* A run records each message once, where it starts. So an input that something leads to does not count as
 * logged, even if values can be put in there by hand. */
static void
add_run (OrrTopology *self, const OrrTrace *trace)
{
  g_autofree guint32 *visits = NULL;

  for (guint i = 0; i < trace->run->links->len; i++)
    {
      const OrrRunLink *link = &g_array_index (trace->run->links, OrrRunLink, i);
      guint32 from = intern_port (self, link->from, link->from_input, link->from_port);

      couple (self, from, intern_port (self, link->to, link->to_input, link->to_port));
    }
  visits = g_new0 (guint32, self->ports->len);
  for (guint i = 0; i < self->ports->len; i++)
    {
      OrrPort *port = orr_topology_get_port (self, i);

      port->listens = port->is_input && orr_run_get_entity (trace->run, port->model)->steps != ORR_NONE;
    }
  for (guint i = 0; i < self->ports->len; i++)
    if (orr_topology_get_port (self, i)->logged || orr_topology_get_port (self, i)->n_sources == 0)
      trace_receivers (self, i, visits);
  for (guint i = 0; i < self->ports->len; i++)
    {
      OrrPort *port = orr_topology_get_port (self, i);

      port->is_origin = port->logged;
      port->logged &= !port->is_input || port->n_sources == 0;
    }
}

static void
add_log (OrrTopology *self, const OrrTrace *trace, const OrrBlueprint *blueprint)
{
  if (blueprint)
    add_declared_couplings (self, trace, blueprint);
  add_inferred_couplings (self, trace);
  find_origins (self);
}

OrrTopology *
orr_topology_new (const OrrTrace *trace, const OrrBlueprint *blueprint)
{
  OrrTopology *self = g_atomic_rc_box_new0 (OrrTopology);

  self->ports = orr_array_new (sizeof (OrrPort), port_clear);
  self->channel_ports = g_new (guint32, trace->channels->len);
  self->names = g_string_chunk_new (256);
  self->nothing = orr_array_new (sizeof (guint32), NULL);
  orr_id_map_init (&self->index);
  add_logged_ports (self, trace);
  if (trace->run)
    add_run (self, trace);
  else
    add_log (self, trace, blueprint);
  orr_id_map_clear (&self->index);
  return self;
}

OrrTopology *
orr_topology_extend (OrrTopology *self, const OrrTrace *trace, guint n_channels)
{
  OrrTopology *extended;

  for (guint i = n_channels; i < trace->channels->len; i++)
    if (is_on_port (orr_trace_get_channel (trace, i)))
      return NULL;
  extended = g_atomic_rc_box_new0 (OrrTopology);
  extended->base = orr_topology_ref (self->base ? self->base : self);
  extended->ports = self->ports;
  extended->channel_ports = g_new (guint32, trace->channels->len);
  for (guint i = 0; i < trace->channels->len; i++)
    extended->channel_ports[i] = i < n_channels ? self->channel_ports[i] : ORR_NONE;
  return extended;
}

OrrTopology *
orr_topology_ref (OrrTopology *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
topology_clear (gpointer data)
{
  OrrTopology *self = data;

  g_free (self->channel_ports);
  if (self->base)
    {
      orr_topology_unref (self->base);
      return;
    }
  g_array_unref (self->ports);
  g_array_unref (self->nothing);
  g_string_chunk_free (self->names);
}

void
orr_topology_unref (OrrTopology *self)
{
  g_atomic_rc_box_release_full (self, topology_clear);
}
