#include "diagram/orr-schematic-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-describe.h"
#include "model/orr-kin.h"
#include "model/orr-parameters.h"

#include "scene/orr-hearers.h"
#include "visual/orr-ports.h"

#include <glib/gi18n-lib.h>

#define MAX_ORDERED_PORTS 64

typedef struct
{
  OrrSchematic *schematic;
  OrrDiagram *diagram;
  const OrrStage *stage;
  OrrWiring *wiring;
  const OrrNode *scope;
  OrrIdMap ports; /* by the hash of an end: its index among the diagram's items */
  OrrIdMap wires; /* by the hash of both ends: the index of a coupling's edge */
} Builder;

static void
meaning_free (gpointer data)
{
  g_free (((OrrMeaning *) data)->port);
  g_free (data);
}

OrrMeaning *
orr_schematic_add_meaning (OrrSchematic *self, guint64 id, OrrMeaningKind kind, const OrrNode *node,
                           OrrEnd end)
{
  OrrMeaning *meaning = g_new (OrrMeaning, 1);

  *meaning = (OrrMeaning){
    id, kind, node ? node->id : 0, end.model ? end.model->id : 0, g_strdup (end.port), end.is_input
  };
  g_hash_table_replace (self->meanings, &meaning->id, meaning);
  return meaning;
}

/* Adds it to the box of @holder, or for the scope as a pill at the side, which is then the item returned. */
static OrrItem *
add_port (Builder *self, const OrrNode *holder, OrrSide side, guint64 id, const char *text)
{
  gboolean is_source = side == ORR_SIDE_SOURCE;
  OrrDiagramBox *box;

  if (holder != self->scope)
    return &orr_diagram_add_port (self->diagram,
                                  (OrrDiagramBox *) orr_diagram_find (self->diagram, holder->id), id,
                                  is_source, text)
                ->item;
  box = orr_diagram_add_box (self->diagram, id, ORR_FIGURE_PILL, text);
  box->item.flags = ORR_ITEM_FIXED | (is_source ? ORR_ITEM_FIRST : ORR_ITEM_LAST);
  orr_diagram_add_port (self->diagram, box, ~id, is_source, text);
  return &box->item;
}

/* Where wires meet @item, which add_port() gave. */
static OrrItem *
get_socket (OrrItem *item)
{
  return item->kind == ORR_ITEM_BOX ? ((OrrDiagramBox *) item)->ports->pdata[0] : item;
}

static OrrItem *
add_end (Builder *self, OrrEnd end, const OrrNode *node)
{
  /* The instances of a definition share its ports' nodes. */
  guint64 id = node && node->parent == end.model ? node->id : orr_end_hash (end);
  OrrItem *item = add_port (self, end.model, orr_end_get_side (end, self->scope), id, end.port);

  orr_schematic_add_meaning (self->schematic, id, ORR_MEANING_PORT, node, end);
  orr_id_map_insert (&self->ports, orr_end_hash (end), self->diagram->items->len - 1);
  return item;
}

static char *
describe_port (const OrrModelPort *port, const OrrTrace *trace)
{
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'lu message", "%'lu messages", port->n_events), (gulong) port->n_events);

  if (port->in_log && !trace->run)
    return g_strdup_printf (port->is_input ? _("Input from the log: %s")
                                           : _("Output from the log: %s"), count);
  return g_strdup_printf (port->is_input ? _("Input: %s") : _("Output: %s"), count);
}

static void
add_new_port (Builder *self, const OrrNode *model, gboolean is_input)
{
  OrrEnd end = { model, "", is_input };
  guint64 id = orr_hash_mix (orr_end_hash (end), 0);
  const char *text = model != self->scope ? "+" : is_input ? _("+ input") : _("+ output");
  OrrItem *item = add_port (self, model, orr_end_get_side (end, self->scope), id, text);

  item->flags |= ORR_ITEM_DIM | ORR_ITEM_DASHED;
  item->tooltip = g_strdup (is_input ? _("Drag a wire to or from here, or double-click, for a new input")
                                     : _("Drag a wire to or from here, or double-click, for a new output"));
  orr_schematic_add_meaning (self->schematic, id, ORR_MEANING_NEW_PORT, NULL, end);
}

/* How much of @name stands before the number that ends it. */
static gsize
measure_stem (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  return length;
}

static gboolean
counts_down (const OrrModelPort *a, const OrrModelPort *b)
{
  gsize stem = measure_stem (a->name);

  return !a->node && !b->node && a->is_input == b->is_input && stem == measure_stem (b->name) &&
         strncmp (a->name, b->name, stem) == 0 &&
         g_ascii_strtoull (a->name + stem, NULL, 10) > g_ascii_strtoull (b->name + stem, NULL, 10);
}

/* A log has its ports in the order of their first use, but out2 belongs between out1 and out3. */
static void
order_numbered_ports (GArray *ports)
{
  OrrModelPort *all = (OrrModelPort *) ports->data;

  for (guint i = 0; i < MIN (ports->len, MAX_ORDERED_PORTS); i++)
    for (guint j = i + 1; j < MIN (ports->len, MAX_ORDERED_PORTS); j++)
      if (counts_down (&all[i], &all[j]))
        {
          OrrModelPort first = all[j];

          all[j] = all[i];
          all[i] = first;
        }
}

static void
add_ports (Builder *self, const OrrNode *model)
{
  g_autoptr (GArray) ports = orr_ports_list (self->wiring, model);

  order_numbered_ports (ports);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (port->role == ORR_ROLE_PORT)
        add_end (self, (OrrEnd){ model, port->name, port->is_input }, port->node)->tooltip =
            describe_port (port, self->stage->in.trace);
    }
}

/* Where the log has ports on a side, it most likely has them all. */
static void
add_new_ports (Builder *self, const OrrNode *model)
{
  const GArray *logged = orr_census_get_ports (orr_wiring_get_census (self->wiring),
                                               orr_wiring_find_model (self->wiring, model));
  gboolean has_side[2] = { FALSE, FALSE };

  for (guint i = 0; logged && !self->stage->in.trace->run && i < logged->len; i++)
    has_side[g_array_index (logged, OrrLoggedPort, i).is_input] |=
        g_array_index (logged, OrrLoggedPort, i).role == ORR_ROLE_PORT;
  for (int is_input = TRUE; is_input >= FALSE; is_input--)
    if (!has_side[is_input])
      add_new_port (self, model, is_input);
}

static void
add_model (Builder *self, const OrrNode *model)
{
  OrrDiagramBox *box =
      orr_diagram_add_box (self->diagram, model->id, ORR_FIGURE_BLOCK, orr_node_get (model, "name")->text);

  box->at = (OrrSpot){ orr_node_get (model, "box-x")->real, orr_node_get (model, "box-y")->real };
  box->placed = box->at.x != 0 || box->at.y != 0;
  orr_item_set_flag (&box->item, ORR_ITEM_DIM, (gboolean) orr_node_get (model, "hidden")->integer);
  box->detail = orr_describe_component (self->stage->in.document, model);
  if (orr_node_holds_models (orr_component_get_body (self->stage->in.document, model)))
    {
      box->item.flags |= ORR_ITEM_STACKED;
      box->item.tooltip = g_strdup (_("Double-click to enter"));
    }
  orr_schematic_add_meaning (self->schematic, model->id, ORR_MEANING_MODEL, model, (OrrEnd){ model });
  orr_item_set_flag (&box->item, ORR_ITEM_DASHED, orr_component_is_definition (model));
  add_ports (self, model);
  self->schematic->n_shown++;
}

static gboolean
has_ports (Builder *self, const OrrNode *model)
{
  return orr_node_find_child (orr_component_get_body (self->stage->in.document, model), &orr_port_type) ||
         orr_stage_has_wires (self->stage, orr_stage_find_actor (self->stage, model));
}

static void
add_models (Builder *self, const OrrNode *focus)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  gboolean is_crowded;

  for (guint i = 0; i < orr_node_count_children (self->scope); i++)
    if (orr_node_is_model (orr_node_get_child (self->scope, i)))
      g_ptr_array_add (models, (gpointer) orr_node_get_child (self->scope, i));
  self->schematic->n_models = models->len;
  is_crowded = models->len > ORR_SCHEMATIC_MAX_MODELS;
  if (is_crowded && focus && focus->parent == self->scope)
    add_model (self, focus);
  for (int pass = is_crowded ? 0 : 1; pass < 2; pass++)
    for (guint i = 0; i < models->len && self->schematic->n_shown < ORR_SCHEMATIC_MAX_MODELS; i++)
      if ((pass > 0 || has_ports (self, models->pdata[i])) &&
          !orr_diagram_find (self->diagram, ((OrrNode *) models->pdata[i])->id))
        add_model (self, models->pdata[i]);
}

/* The child of the scope that @node is or lies in; else the scope. */
static const OrrNode *
find_holder (const Builder *self, const OrrNode *node)
{
  while (node && node->parent != self->scope)
    node = node->parent;
  return node ? node : self->scope;
}

static gboolean
is_shown (const Builder *self, const OrrNode *holder)
{
  return holder == self->scope || orr_diagram_find (self->diagram, holder->id);
}

static OrrItem *
find_socket (Builder *self, OrrEnd end)
{
  guint32 index = orr_id_map_lookup (&self->ports, orr_end_hash (end));

  return index != ORR_NONE ? self->diagram->items->pdata[index] : NULL;
}

static OrrItem *
get_far_socket (Builder *self, OrrEnd end, OrrSide side)
{
  OrrItem *item = orr_end_get_side (end, self->scope) == side ? find_socket (self, end) : NULL;
  guint64 id = orr_hash_mix (orr_end_hash (end), 1 + side);
  g_autofree char *name = NULL;

  if (!item)
    item = orr_diagram_find (self->diagram, id);
  if (item)
    return get_socket (item);
  name = orr_end_describe (end);
  item = add_port (self, find_holder (self, end.model), side, id, name);
  item->flags |= ORR_ITEM_DIM;
  item->tooltip = g_strdup (_("A port of a model on another level"));
  orr_schematic_add_meaning (self->schematic, id, ORR_MEANING_FAR_PORT, NULL, end);
  return get_socket (item);
}

static OrrEnd
get_logged_end (const Builder *self, guint32 index)
{
  const OrrPort *port = orr_topology_get_port (self->stage->in.topology, index);

  return (OrrEnd){ orr_stage_find_node (self->stage, port->model), port->name, port->is_input };
}

static void
add_logged_wire (Builder *self, guint32 source, guint32 target)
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
hash_ends (const Builder *self, OrrEnd from, OrrEnd to)
{
  if (from.model && orr_component_get_body (self->stage->in.document, from.model) == self->scope)
    from.model = self->scope;
  if (to.model && orr_component_get_body (self->stage->in.document, to.model) == self->scope)
    to.model = self->scope;
  return orr_hash_mix (orr_end_hash (from), orr_end_hash (to) + 1);
}

static void
add_carrier (Builder *self, guint32 origin, guint64 wire)
{
  GArray *wires = g_hash_table_lookup (self->schematic->carriers, GUINT_TO_POINTER (origin));

  if (!wires)
    g_hash_table_insert (self->schematic->carriers, GUINT_TO_POINTER (origin),
                         wires = orr_array_new (sizeof wire, NULL));
  /* Replicas share one wire. */
  if (wires->len == 0 || g_array_index (wires, guint64, wires->len - 1) != wire)
    g_array_append_val (wires, wire);
}

/* The id of the wire between two ports of the topology, or 0. A run's are the document's own couplings. */
static guint64
find_wire (const Builder *self, guint32 source, guint32 target)
{
  guint32 index;

  if (!self->stage->in.trace->run)
    return orr_diagram_find (self->diagram, orr_hash_mix (source, target)) ? orr_hash_mix (source, target)
                                                                           : 0;
  index = orr_id_map_lookup (&self->wires,
                             hash_ends (self, get_logged_end (self, source), get_logged_end (self, target)));
  return index != ORR_NONE ? ((const OrrItem *) self->diagram->edges->pdata[index])->id : 0;
}

/* @visits holds, for each port, the last origin that reached it plus one. */
static void
follow_origin (Builder *self, guint32 origin, guint32 *visits)
{
  g_autoptr (GArray) queue = g_array_append_val (orr_array_new (sizeof origin, NULL), origin);

  for (guint i = 0; i < queue->len; i++)
    {
      guint32 from = g_array_index (queue, guint32, i);
      const GArray *targets = orr_topology_get_port (self->stage->in.topology, from)->targets;

      if (visits[from] == origin + 1)
        continue;
      visits[from] = origin + 1;
      for (guint t = 0; t < targets->len; t++)
        if (find_wire (self, from, g_array_index (targets, guint32, t)))
          add_carrier (self, origin, find_wire (self, from, g_array_index (targets, guint32, t)));
      g_array_append_vals (queue, targets->data, targets->len);
    }
}

static void
add_logged_wires (Builder *self)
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
follow_origins (Builder *self)
{
  const OrrTopology *topology = self->stage->in.topology;
  g_autofree guint32 *visits = g_new0 (guint32, topology->ports->len + 1);

  for (guint32 i = 0; self->diagram->edges->len > 0 && i < topology->ports->len; i++)
    if (orr_topology_get_port (topology, i)->is_origin)
      follow_origin (self, i, visits);
}

/* A port that a coupling names but no model has is shown too, so that the coupling can be mended. */
static OrrItem *
get_own_socket (Builder *self, OrrEnd end, OrrSide side)
{
  OrrItem *item = find_socket (self, end);

  if (orr_end_get_side (end, self->scope) != side)
    return orr_schematic_find_own_socket (self->diagram, end);
  if (item)
    return item;
  if (find_holder (self, end.model) != end.model)
    return get_far_socket (self, end, side);
  item = add_end (self, end, NULL);
  item->flags |= ORR_ITEM_FAULTY;
  get_socket (item)->flags |= ORR_ITEM_FAULTY;
  item->tooltip = g_strdup (_("Neither the document nor the log has this port"));
  return get_socket (item);
}

static gboolean
is_reached (Builder *self, OrrEnd end, guint32 origin)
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
add_own_carriers (Builder *self, OrrEnd from, OrrEnd to, guint64 wire)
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
can_show (const Builder *self, OrrEnd end)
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
add_own_wire (Builder *self, const OrrNode *coupling)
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

static void
build (Builder *self, const OrrNode *focus)
{
  g_autoptr (GPtrArray) couplings = orr_couplings_list (self->scope);
  guint n_models;

  add_models (self, focus);
  n_models = self->diagram->boxes->len;
  if (self->scope->parent)
    add_ports (self, self->scope);
  orr_schematic_add_behavior (self->schematic, self->diagram, self->stage->in.document, self->scope);
  if (!self->stage->in.trace->run)
    add_logged_wires (self);
  for (guint i = 0; i < couplings->len; i++)
    add_own_wire (self, couplings->pdata[i]);
  follow_origins (self);
  for (guint i = 0; i < n_models; i++)
    add_new_ports (self, orr_document_lookup (self->stage->in.document,
                                              ((OrrItem *) self->diagram->boxes->pdata[i])->id));
  if (self->scope->parent && n_models > 0)
    add_new_ports (self, self->scope);
  orr_schematic_number (self->diagram, self->stage->in.document, self->scope);
  orr_diagram_finish (self->diagram);
}

OrrSchematic *
orr_schematic_new (const OrrStage *stage, const OrrNode *scope, const OrrNode *focus, OrrDiagram *diagram)
{
  OrrSchematic *self = g_new0 (OrrSchematic, 1);
  Builder builder = { self, diagram, stage, orr_visual_get_wiring (stage->in.visual), scope };

  self->scope = scope->id;
  self->meanings = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, meaning_free);
  self->carriers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  orr_id_map_init (&builder.ports);
  orr_id_map_init (&builder.wires);
  build (&builder, focus);
  orr_id_map_clear (&builder.wires);
  orr_id_map_clear (&builder.ports);
  return self;
}

void
orr_schematic_free (OrrSchematic *self)
{
  g_hash_table_unref (self->meanings);
  g_hash_table_unref (self->carriers);
  g_free (self);
}

const OrrMeaning *
orr_schematic_find (const OrrSchematic *self, const OrrItem *item)
{
  if (item && item->kind == ORR_ITEM_PORT && orr_item_get_box (item)->figure == ORR_FIGURE_PILL)
    item = &orr_item_get_box (item)->item;
  return item ? g_hash_table_lookup (self->meanings, &item->id) : NULL;
}
