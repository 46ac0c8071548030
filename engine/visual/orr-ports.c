#include "visual/orr-ports.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-parameters.h"

static void
port_clear (gpointer data)
{
  g_array_unref (((OrrModelPort *) data)->channels);
}

static OrrModelPort *
append_port (GArray *ports, const char *name, gboolean is_input, OrrPortRole role)
{
  OrrModelPort port = { name, is_input, role, .channels = orr_array_new (sizeof (guint32), NULL) };

  g_array_append_val (ports, port);
  return &g_array_index (ports, OrrModelPort, ports->len - 1);
}

static OrrModelPort *
find_coupled (GArray *ports, OrrEnd end)
{
  for (guint i = 0; i < ports->len; i++)
    {
      OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (port->role == ORR_ROLE_PORT &&
          orr_end_equal ((OrrEnd){ end.model, port->name, port->is_input }, end))
        return port;
    }
  return NULL;
}

static void
add_channels (OrrModelPort *port, const OrrTrace *trace, const GArray *channels)
{
  g_array_append_vals (port->channels, channels->data, channels->len);
  port->n_events += orr_trace_count_on (trace, channels);
}

static int
compare_ports (gconstpointer first, gconstpointer second)
{
  const OrrModelPort *a = first;
  const OrrModelPort *b = second;

  return a->role != b->role ? ORR_COMPARE (a->role, b->role) : ORR_COMPARE (b->is_input, a->is_input);
}

GArray *
orr_ports_list (OrrWiring *wiring, const OrrNode *model)
{
  const OrrTrace *trace = orr_wiring_get_trace (wiring);
  const GArray *logged =
      orr_census_get_ports (orr_wiring_get_census (wiring), orr_wiring_find_model (wiring, model));
  const GPtrArray *arrivals = orr_wiring_get_arrivals (wiring, model->id);
  const OrrNode *body = orr_component_get_body (orr_wiring_get_document (wiring), model);
  GArray *ports = orr_array_new (sizeof (OrrModelPort), port_clear);

  for (guint i = 0; logged && i < logged->len; i++)
    {
      const OrrLoggedPort *source = &g_array_index (logged, OrrLoggedPort, i);
      OrrModelPort *port = append_port (ports, source->name, source->is_input, source->role);

      port->in_log = TRUE;
      add_channels (port, trace, source->channels);
    }
  for (guint i = 0; orr_node_is_model (model) && i < orr_node_count_children (body); i++)
    {
      const OrrNode *child = orr_node_get_child (body, i);
      OrrModelPort *port;
      OrrEnd end;

      if (child->type != &orr_port_type)
        continue;
      end = orr_port_get_end (child);
      port = find_coupled (ports, end);
      if (!port || port->node)
        port = append_port (ports, end.port, end.is_input, ORR_ROLE_PORT);
      port->node = child;
    }
  for (guint i = 0; arrivals && i < arrivals->len; i++)
    {
      const OrrRoute *route = arrivals->pdata[i];
      OrrModelPort *port = route->channels ? find_coupled (ports, route->to) : NULL;

      if (port)
        add_channels (port, trace, route->channels);
    }
  g_array_sort (ports, compare_ports);
  return ports;
}

const OrrNode *
orr_ports_add (OrrDocument *document, OrrWiring *wiring, const OrrNode *model, const char *name,
               gboolean is_input)
{
  const char *stem = name && *name ? name : is_input ? "in" : "out";
  g_autofree char *free_name = g_strdup (stem);

  for (guint number = 2; orr_ports_has (wiring, (OrrEnd){ model, free_name, is_input }); number++)
    {
      g_free (free_name);
      free_name = g_strdup_printf ("%s%u", stem, number);
    }
  return orr_edit_add_port (document, model, free_name, is_input);
}

/* A trigger cannot tell ports of one name and direction apart, so they are listed as one. */
static guint64
identify (const OrrModelPort *port)
{
  g_autofree char *folded = g_ascii_strdown (port->name, -1);

  return orr_hash_text (folded, orr_hash_count (orr_model_port_get_direction (port)));
}

GArray *
orr_ports_list_heard (OrrWiring *wiring, const OrrNode *model)
{
  g_autoptr (GArray) all = orr_ports_list (wiring, model);
  GArray *ports = orr_array_new (sizeof (OrrModelPort), port_clear);
  g_auto (OrrIdMap) firsts;

  orr_id_map_init (&firsts);
  for (guint i = 0; i < all->len; i++)
    {
      const OrrModelPort *port = &g_array_index (all, OrrModelPort, i);
      guint64 key = identify (port);
      guint32 first = orr_id_map_lookup (&firsts, key);

      if (!orr_model_port_is_heard (port, model))
        continue;
      if (first == ORR_NONE)
        orr_id_map_insert (&firsts, key, ports->len);
      if (first != ORR_NONE && port->role != ORR_ROLE_PORT)
        add_channels (&g_array_index (ports, OrrModelPort, first), orr_wiring_get_trace (wiring),
                      port->channels);
      else
        {
          g_array_append_vals (ports, port, 1);
          g_array_ref (port->channels);
        }
    }
  return ports;
}

static gboolean
is_called (const OrrModelPort *port, const char *name, OrrDirection direction)
{
  return (direction == ORR_DIRECTION_ANY || direction == orr_model_port_get_direction (port)) &&
         g_ascii_strcasecmp (port->name, name) == 0;
}

const OrrHistogram *
orr_ports_count_values (OrrWiring *wiring, const OrrNode *model, const char *name, OrrDirection direction)
{
  g_autoptr (GArray) ports = orr_ports_list_heard (wiring, model);
  g_autoptr (GArray) channels = orr_array_new (sizeof (guint32), NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (is_called (port, name, direction))
        g_array_append_vals (channels, port->channels->data, port->channels->len);
    }
  return orr_census_count_values (orr_wiring_get_census (wiring), channels);
}

const OrrModelPort *
orr_ports_find_busiest (const GArray *ports)
{
  const OrrModelPort *best = NULL;

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (!best || (port->n_events > best->n_events && (port->role == best->role || best->n_events == 0)))
        best = port;
    }
  return best;
}

const OrrModelPort *
orr_ports_find (const GArray *ports, const char *name, OrrDirection direction)
{
  g_autofree char *stripped = g_strstrip (g_strdup (name)); /* as rules read it */

  for (guint i = 0; i < ports->len; i++)
    if (is_called (&g_array_index (ports, OrrModelPort, i), stripped, direction))
      return &g_array_index (ports, OrrModelPort, i);
  return NULL;
}
