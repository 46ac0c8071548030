#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "diagram/orr-schematic-private.h"
#include "model/orr-parameters.h"
#include "scene/orr-hearers.h"

#include <glib/gi18n-lib.h>

/* The wires of a schematic, and which messages each carries. */

/* The child of the scope that @node is or lies in; else the scope. */
static const OrrNode *
find_holder (const OrrSchematicBuilder *self, const OrrNode *node)
{
  while (node && node->parent != self->scope)
    node = node->parent;
  return node ? node : self->scope;
}

static gboolean
is_shown (const OrrSchematicBuilder *self, const OrrNode *holder)
{
  return holder == self->scope || orr_diagram_find (self->diagram, holder->id);
}

static OrrItem *
find_socket (OrrSchematicBuilder *self, OrrEnd end)
{
  guint32 index = orr_id_map_lookup (&self->ports, orr_end_hash (end));

  return index != ORR_NONE ? self->diagram->items->pdata[index] : NULL;
}

static OrrItem *
get_far_socket (OrrSchematicBuilder *self, OrrEnd end, OrrSide side)
{
  OrrItem *item = orr_end_get_side (end, self->scope) == side ? find_socket (self, end) : NULL;
  guint64 id = orr_hash_mix (orr_end_hash (end), 1 + side);
  g_autofree char *name = NULL;

  if (!item)
    item = orr_diagram_find (self->diagram, id);
  if (item)
    return orr_schematic_get_socket (item);
  name = orr_end_describe (end);
  item = orr_schematic_add_port (self, find_holder (self, end.model), side, id, name);
  item->flags |= ORR_ITEM_DIM;
  item->tooltip = g_strdup (_("A port of a model on another level"));
  orr_schematic_add_meaning (self->schematic, id, ORR_MEANING_FAR_PORT, NULL, end);
  return orr_schematic_get_socket (item);
}

static OrrEnd
get_logged_end (const OrrSchematicBuilder *self, guint32 index)
{
  const OrrPort *port = orr_topology_get_port (self->stage->in.topology, index);

  return (OrrEnd){ orr_stage_find_node (self->stage, port->model), port->name, port->is_input };
}

static void
add_logged_wire (OrrSchematicBuilder *self, guint32 source, guint32 target)
{
  OrrEnd from = get_logged_end (self, source);
  OrrEnd to = get_logged_end (self, target);
  const OrrNode *sender = find_holder (self, from.model);
  const OrrNode *receiver = find_holder (self, to.model);
  gboolean is_loop =
      from.model && from.model == to.model && from.model->parent == self->scope && !from.is_input;
  guint64 id = orr_hash_mix (source, target);
  OrrItem *start;
  OrrDiagramEdge *edge;

  if ((sender == receiver && !is_loop) || !is_shown (self, sender) || !is_shown (self, receiver) ||
      orr_diagram_find (self->diagram, id))
    return;
  start = get_far_socket (self, from, ORR_SIDE_SOURCE);
  edge = orr_diagram_add_edge (self->diagram, id, start, get_far_socket (self, to, ORR_SIDE_TARGET), NULL);
  edge->item.flags = ORR_ITEM_FIXED | ORR_ITEM_DASHED;
  edge->item.tooltip = g_strdup (_("From the log, so it cannot be changed here"));
  orr_schematic_add_meaning (self->schematic, id, ORR_MEANING_COUPLING, NULL, (OrrEnd){ 0 });
  self->schematic->n_logged_wires++;
}

/* Within a definition, any of its instances stands for it. */
static guint64
hash_ends (const OrrSchematicBuilder *self, OrrEnd from, OrrEnd to)
{
  if (from.model && orr_component_get_body (self->stage->in.document, from.model) == self->scope)
    from.model = self->scope;
  if (to.model && orr_component_get_body (self->stage->in.document, to.model) == self->scope)
    to.model = self->scope;
  return orr_hash_mix (orr_end_hash (from), orr_end_hash (to) + 1);
}

static void
add_carrier (OrrSchematicBuilder *self, guint32 origin, guint64 wire)
{
  GArray *wires = g_hash_table_lookup (self->schematic->carriers, GUINT_TO_POINTER (origin));

  if (!wires)
    g_hash_table_insert (self->schematic->carriers, GUINT_TO_POINTER (origin),
                         wires = orr_array_new (sizeof wire, NULL));
  /* Replicas share one wire. */
  if (wires->len == 0 || g_array_index (wires, guint64, wires->len - 1) != wire)
    g_array_append_val (wires, wire);
}

/* A topology keeps one copy of each name. */
static guint64
identify (OrrEnd end)
{
  return orr_hash_mix (orr_hash_mix (GPOINTER_TO_SIZE (end.model), (guint) end.is_input),
                       GPOINTER_TO_SIZE (end.port));
}

/* A run's wires are the document's own couplings, and a million replicas ask for the same few. */
static guint64
find_own_wire (OrrSchematicBuilder *self, OrrEnd from, OrrEnd to)
{
  guint64 key = orr_hash_mix (identify (from), identify (to) + 1);
  guint32 number = orr_id_map_lookup (&self->links, key);

  if (number == ORR_NONE)
    {
      guint32 index = orr_id_map_lookup (&self->wires, hash_ends (self, from, to));

      orr_id_map_insert (&self->links, key, number = index != ORR_NONE ? index + 1 : 0);
    }
  return number > 0 ? ((const OrrItem *) self->diagram->edges->pdata[number - 1])->id : 0;
}

/* The id of the wire between two ports of the topology, or 0. */
static guint64
find_wire (OrrSchematicBuilder *self, guint32 source, guint32 target)
{
  if (self->stage->in.trace->run)
    return find_own_wire (self, get_logged_end (self, source), get_logged_end (self, target));
  return orr_diagram_find (self->diagram, orr_hash_mix (source, target)) ? orr_hash_mix (source, target) : 0;
}

/* @visits holds, for each port, the last origin that reached it plus one. @queue is only room to work in. */
static void
follow_origin (OrrSchematicBuilder *self, guint32 origin, guint32 *visits, GArray *queue)
{
  g_array_append_val (g_array_set_size (queue, 0), origin);
  for (guint i = 0; i < queue->len; i++)
    {
      guint32 from = g_array_index (queue, guint32, i);
      const GArray *targets = orr_topology_get_port (self->stage->in.topology, from)->targets;

      if (visits[from] == origin + 1)
        continue;
      visits[from] = origin + 1;
      for (guint t = 0; t < targets->len; t++)
        {
          guint64 wire = find_wire (self, from, g_array_index (targets, guint32, t));

          if (wire)
            add_carrier (self, origin, wire);
        }
      g_array_append_vals (queue, targets->data, targets->len);
    }
}

static void
add_logged_wires (OrrSchematicBuilder *self)
{
  const OrrTopology *topology = self->stage->in.topology;
  for (guint32 from = 0; from < topology->ports->len; from++)
    {
      const GArray *targets = orr_topology_get_port (topology, from)->targets;

      for (guint i = 0; i < targets->len && get_logged_end (self, from).model; i++)
        if (get_logged_end (self, g_array_index (targets, guint32, i)).model)
          add_logged_wire (self, from, g_array_index (targets, guint32, i));
    }
}

static void
follow_origins (OrrSchematicBuilder *self)
{
  const OrrTopology *topology = self->stage->in.topology;
  g_autofree guint32 *visits = g_new0 (guint32, topology->ports->len + 1);
  g_autoptr (GArray) queue = orr_array_new (sizeof (guint32), NULL);

  for (guint32 i = 0; self->diagram->edges->len > 0 && i < topology->ports->len; i++)
    if (orr_topology_get_port (topology, i)->is_origin)
      follow_origin (self, i, visits, queue);
}

/* A port that a coupling names but no model has is shown too, so that the coupling can be mended. */
static OrrItem *
get_own_socket (OrrSchematicBuilder *self, OrrEnd end, OrrSide side)
{
  OrrItem *item = find_socket (self, end);

  if (orr_end_get_side (end, self->scope) != side)
    return orr_schematic_find_own_socket (self->diagram, end);
  if (item)
    return item;
  if (find_holder (self, end.model) != end.model)
    return get_far_socket (self, end, side);
  item = orr_schematic_add_end (self, end, NULL);
  if (orr_wiring_find_port (self->wiring, end))
    return orr_schematic_get_socket (item);
  item->flags |= ORR_ITEM_FAULTY;
  orr_schematic_get_socket (item)->flags |= ORR_ITEM_FAULTY;
  item->tooltip = g_strdup (_("Neither the document nor the log has this port"));
  return orr_schematic_get_socket (item);
}

static gboolean
is_reached (OrrSchematicBuilder *self, OrrEnd end, guint32 origin)
{
  const GPtrArray *arrivals = orr_wiring_get_arrivals (self->wiring, end.model->id);

  for (guint i = 0; arrivals && i < arrivals->len; i++)
    if (((const OrrRoute *) arrivals->pdata[i])->origin == origin &&
        orr_end_equal (((const OrrRoute *) arrivals->pdata[i])->to, end))
      return TRUE;
  return FALSE;
}

/* Returns whether any logged messages take the wire. */
static gboolean
add_own_carriers (OrrSchematicBuilder *self, OrrEnd from, OrrEnd to, guint64 wire)
{
  const GPtrArray *arrivals = orr_wiring_get_arrivals (self->wiring, to.model->id);
  gboolean carries = FALSE;

  for (guint i = 0; arrivals && i < arrivals->len; i++)
    {
      const OrrRoute *route = arrivals->pdata[i];

      if (route->origin == ORR_NONE || !orr_end_equal (route->to, to) ||
          !(orr_end_equal (route->from, from) || is_reached (self, from, route->origin)))
        continue;
      add_carrier (self, route->origin, wire);
      carries = TRUE;
    }
  return carries;
}

static gboolean
can_show (const OrrSchematicBuilder *self, OrrEnd end)
{
  return is_shown (self, find_holder (self, end.model));
}

/* Which replicas it joins, if it chooses. */
static char *
label_wire (const OrrNode *coupling)
{
  const char *from = orr_node_get (coupling, "from-index")->text,
             *to = orr_node_get (coupling, "to-index")->text;

  return *from && *to ? g_strdup_printf ("[%s] → [%s]", from, to)
         : *from      ? g_strdup_printf ("[%s] →", from)
         : *to        ? g_strdup_printf ("→ [%s]", to)
                      : NULL;
}

static void
add_own_wire (OrrSchematicBuilder *self, const OrrNode *coupling)
{
  const OrrDocument *document = self->stage->in.document;
  OrrEnd from = orr_coupling_get_end (document, coupling, ORR_SIDE_SOURCE);
  OrrEnd to = orr_coupling_get_end (document, coupling, ORR_SIDE_TARGET);
  const OrrLoggedPort *logged = orr_wiring_find_port (self->wiring, to);
  g_autofree char *label = label_wire (coupling);
  OrrItem *start;
  OrrDiagramEdge *edge;

  if (!orr_coupling_is_sound (document, coupling) || !can_show (self, from) || !can_show (self, to))
    return;
  start = get_own_socket (self, from, ORR_SIDE_SOURCE);
  edge = orr_diagram_add_edge (self->diagram, coupling->id, start, get_own_socket (self, to, ORR_SIDE_TARGET),
                               label);
  edge->item.flags = (edge->from->flags | edge->to->flags) & ORR_ITEM_FAULTY;
  orr_id_map_insert (&self->wires, hash_ends (self, from, to), self->diagram->edges->len - 1);
  if (!self->stage->in.trace->run && !add_own_carriers (self, from, to, coupling->id) && logged &&
      orr_topology_get_port (self->stage->in.topology, logged->port)->logged)
    edge->item.tooltip =
        g_strdup (_("It carries no messages, because the log says what arrives at its end"));
  else
    edge->item.tooltip = orr_coupling_describe (document, coupling);
  orr_schematic_add_meaning (self->schematic, coupling->id, ORR_MEANING_COUPLING, coupling, (OrrEnd){ 0 });
  self->schematic->n_own_wires++;
}

void
orr_schematic_add_wires (OrrSchematicBuilder *self)
{
  g_autoptr (GPtrArray) couplings = orr_couplings_list (self->scope);

  if (!self->stage->in.trace->run)
    add_logged_wires (self);
  for (guint i = 0; i < couplings->len; i++)
    add_own_wire (self, couplings->pdata[i]);
  follow_origins (self);
}
