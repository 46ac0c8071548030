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
/* Beyond this many of a model, a port that only the log names is shown only if it is coupled. */
#define MAX_IDLE_PORTS 128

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

OrrItem *
orr_schematic_add_port (OrrSchematicBuilder *self, const OrrNode *holder, OrrSide side, guint64 id,
                        const char *text)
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

OrrItem *
orr_schematic_get_socket (OrrItem *item)
{
  return item->kind == ORR_ITEM_BOX ? ((OrrDiagramBox *) item)->ports->pdata[0] : item;
}

OrrItem *
orr_schematic_add_end (OrrSchematicBuilder *self, OrrEnd end, const OrrNode *node)
{
  /* The instances of a definition share its ports' nodes. */
  guint64 id = node && node->parent == end.model ? node->id : orr_end_hash (end);
  OrrItem *item = orr_schematic_add_port (self, end.model, orr_end_get_side (end, self->scope), id, end.port);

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
add_new_port (OrrSchematicBuilder *self, const OrrNode *model, gboolean is_input)
{
  OrrEnd end = { model, "", is_input };
  guint64 id = orr_hash_mix (orr_end_hash (end), 0);
  const char *text = model != self->scope ? "+" : is_input ? _("+ input") : _("+ output");
  OrrItem *item = orr_schematic_add_port (self, model, orr_end_get_side (end, self->scope), id, text);

  item->flags |= ORR_ITEM_DIM | ORR_ITEM_DASHED | ORR_ITEM_OFFER;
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

static gboolean
is_idle (const OrrTopology *topology, const OrrModelPort *port)
{
  guint32 index = !port->node && port->channels->len > 0
                      ? topology->channel_ports[g_array_index (port->channels, guint32, 0)]
                      : ORR_NONE;
  const OrrPort *coupled = index != ORR_NONE ? orr_topology_get_port (topology, index) : NULL;

  return coupled && coupled->n_sources == 0 && coupled->targets->len == 0;
}

static void
add_ports (OrrSchematicBuilder *self, const OrrNode *model)
{
  g_autoptr (GArray) ports = orr_ports_list (self->wiring, model);

  order_numbered_ports (ports);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (port->role == ORR_ROLE_PORT && (i < MAX_IDLE_PORTS || !is_idle (self->stage->in.topology, port)))
        orr_schematic_add_end (self, (OrrEnd){ model, port->name, port->is_input }, port->node)->tooltip =
            describe_port (port, self->stage->in.trace);
    }
}

/* Where the log has ports on a side, it most likely has them all. */
static void
add_new_ports (OrrSchematicBuilder *self, const OrrNode *model)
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
add_model (OrrSchematicBuilder *self, const OrrNode *model)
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
has_ports (OrrSchematicBuilder *self, const OrrNode *model)
{
  return orr_node_find_child (orr_component_get_body (self->stage->in.document, model), &orr_port_type) ||
         orr_stage_has_wires (self->stage, orr_stage_find_actor (self->stage, model));
}

static void
add_models (OrrSchematicBuilder *self, const OrrNode *focus)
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

static void
build (OrrSchematicBuilder *self, const OrrNode *focus)
{
  guint n_models;

  add_models (self, focus);
  n_models = self->diagram->boxes->len;
  if (self->scope->parent)
    add_ports (self, self->scope);
  orr_schematic_add_behavior (self->schematic, self->diagram, self->stage->in.document, self->scope);
  orr_schematic_add_wires (self);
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
  OrrSchematicBuilder builder = { self, diagram, stage, orr_visual_get_wiring (stage->in.visual), scope };

  self->scope = scope->id;
  self->meanings = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, meaning_free);
  self->carriers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  orr_id_map_init (&builder.ports);
  orr_id_map_init (&builder.wires);
  orr_id_map_init (&builder.links);
  build (&builder, focus);
  orr_id_map_clear (&builder.links);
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
