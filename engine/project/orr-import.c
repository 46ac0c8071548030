#include "project/orr-import.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "diagram/orr-layout.h"
#include "model/orr-index.h"
#include "scene/orr-stage.h"

/* The floor that a plain model gets, with room for its label and its wires. */
#define MODEL_WIDTH 3.4
#define MODEL_DEPTH 3.9

typedef struct
{
  OrrDocument *document;
  const OrrReplay *replay;
  const OrrTrace *trace;
  OrrAssets *assets;
  const OrrNode **nodes; /* for each model of the trace, or NULL */
  gboolean *is_new;
  GArray **children; /* guint32, for each model and last for the top level */
  GArray **edges;    /* OrrLayoutEdge between those children */
  guint *places;     /* each model's index among its siblings */
  gboolean *is_fed;  /* by an input of its parent */
  guint n_added;
} Import;

/* The simulator's root is not shown, so its children are at the top level. */
static guint32
get_parent (const Import *self, guint32 model)
{
  guint32 parent = orr_trace_get_model (self->trace, model)->parent;

  return parent == ORR_NONE || orr_trace_get_model (self->trace, parent)->is_root ? self->trace->models->len
                                                                                  : parent;
}

static void
find_existing (Import *self)
{
  const OrrNode *root = orr_document_get_root (self->document);
  g_autoptr (GHashTable) names = orr_blueprint_index_names (self->trace);

  for (const OrrNode *node = root; node && self->trace->models->len > 0; node = orr_node_walk (node, root))
    {
      guint32 model = orr_node_is_model (node) ? orr_visual_find_model (self->trace, names, node) : ORR_NONE;

      if (model != ORR_NONE && !self->nodes[model])
        self->nodes[model] = node;
    }
}

static void
list_children (Import *self)
{
  const OrrTopology *topology = self->replay->topology;

  for (guint32 i = 0; i < self->trace->models->len; i++)
    if (!orr_trace_get_model (self->trace, i)->is_root)
      self->places[i] = g_array_append_val (self->children[get_parent (self, i)], i)->len - 1;
  for (guint i = 0; i < topology->ports->len; i++)
    {
      const OrrPort *port = orr_topology_get_port (topology, i);

      for (guint t = 0; t < port->targets->len; t++)
        {
          guint32 target = orr_topology_get_port (topology, g_array_index (port->targets, guint32, t))->model;

          if (orr_trace_get_model (self->trace, target)->is_root ||
              orr_trace_get_model (self->trace, port->model)->is_root)
            continue;
          if (get_parent (self, target) == port->model)
            self->is_fed[target] = TRUE;
          else if (get_parent (self, target) == get_parent (self, port->model))
            g_array_append_vals (self->edges[get_parent (self, target)],
                                 &(OrrLayoutEdge){ self->places[port->model], self->places[target] }, 1);
        }
    }
}

/* A folder may hold the palettes of other models, so one is taken only if it tells this space's values apart.
 */
static gboolean
suits (const GArray *palette, const OrrSeries *series)
{
  int first = series->low <= series->high ? orr_palette_find (palette, series->low) : -1;

  if (series->n_distinct == 1)
    return first >= 0;
  for (guint i = 0; i < MIN (series->n_distinct, ORR_MAX_CATEGORIES); i++)
    if (series->distinct[i].type == ORR_VALUE_NUMBER &&
        orr_palette_find (palette, series->distinct[i].number) != first)
      return TRUE;
  return series->low < series->high && orr_palette_find (palette, series->high) != first;
}

static void
choose_palette (Import *self, OrrNode *node, guint32 model)
{
  const OrrCellPort *port = orr_survey_find_port (self->replay->survey, model, "");

  for (guint i = 0; port && port->series->len > 0 && i < self->replay->palettes->len; i++)
    {
      const char *path = self->replay->palettes->pdata[i];
      const GArray *palette = orr_assets_get_palette (self->assets, path);

      if (palette &&
          suits (palette, &g_array_index (port->series, OrrSeries, orr_cell_port_choose_element (port))))
        {
          orr_node_init (node, "palette", (OrrDatum){ .text = path });
          return;
        }
    }
}

static const OrrNode *
add_node (Import *self, guint32 index, const OrrNode *parent)
{
  const OrrTraceModel *model = orr_trace_get_model (self->trace, index);
  g_autofree char *name = g_strdup (model->name);
  OrrId id = orr_hash_text (name, 1);
  OrrNode *node;

  while (id == 0 || orr_document_lookup (self->document, id))
    id++;
  node = orr_node_new (model->space ? &orr_cell_space_type : &orr_model_type, id);

  /* Cadmium joins a space's name to its cells' with an underscore. */
  if (model->space && strlen (name) > 1 && g_str_has_suffix (name, "_"))
    {
      orr_node_init (node, "logged-as", (OrrDatum){ .text = name });
      name[strlen (name) - 1] = '\0';
    }
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  if (model->space)
    choose_palette (self, node, index);
  self->is_new[index] = TRUE;
  self->n_added++;
  return orr_document_insert (
      self->document, node,
      orr_type_can_hold (parent->type, node->type) ? parent : orr_document_get_root (self->document), NULL);
}

static double
snap (double length)
{
  return round (length * 20) / 20;
}

static OrrLayoutBox arrange (Import *self, guint32 parent, const OrrNode *parent_node);

/* The floor that @model needs, about the point given by x and y from its own origin. */
static OrrLayoutBox
measure (Import *self, guint32 model)
{
  const OrrSpace *space = orr_trace_get_model (self->trace, model)->space;
  OrrLayoutBox inside = arrange (self, model, self->nodes[model]);

  if (space)
    {
      OrrVec size = orr_box_get_size (orr_grid_make (self->nodes[model], space).bounds);

      return (OrrLayoutBox){ MAX (size.x + 2, MODEL_WIDTH), size.y + 2.4, 0, 0 };
    }
  if (self->children[model]->len == 0)
    return (OrrLayoutBox){ MODEL_WIDTH, MODEL_DEPTH, 0, 0 };
  return (OrrLayoutBox){ inside.width + 2 * ORR_PLATFORM_SIDE - 0.9,
                         inside.depth + ORR_PLATFORM_BACK + ORR_PLATFORM_FRONT - 2.1, 0,
                         (ORR_PLATFORM_BACK - ORR_PLATFORM_FRONT) / 2 };
}

/* Adds and places the new children of @parent, and returns the floor that all of them would take. Where some
 * were there before, the new ones go in a row in front of those. */
static OrrLayoutBox
arrange (Import *self, guint32 parent, const OrrNode *parent_node)
{
  const GArray *children = self->children[parent];
  g_autofree OrrLayoutBox *boxes = g_new (OrrLayoutBox, children->len);
  g_autofree double *offsets = g_new (double, children->len);
  g_autofree gboolean *fed = g_new (gboolean, children->len);
  OrrLayoutBox whole = { 0 };
  OrrVec free_corner = { INFINITY, INFINITY, 0 };

  for (guint i = 0; i < children->len; i++)
    {
      guint32 child = g_array_index (children, guint32, i);

      if (!self->nodes[child])
        self->nodes[child] = add_node (self, child, parent_node);
      boxes[i] = measure (self, child);
      offsets[i] = boxes[i].y;
      fed[i] = self->is_fed[child];
      if (self->is_new[child])
        continue;
      free_corner.x =
          MIN (free_corner.x, orr_node_get (self->nodes[child], "position")->vector[0] - boxes[i].width / 2);
      free_corner.y = MIN (free_corner.y, orr_node_get (self->nodes[child], "position")->vector[1] +
                                              boxes[i].y - boxes[i].depth / 2);
    }
  if (children->len > 0)
    orr_layout_arrange (boxes, children->len, (OrrLayoutEdge *) self->edges[parent]->data,
                        self->edges[parent]->len, fed, &whole.width, &whole.depth);
  for (guint i = 0; i < children->len; i++)
    {
      guint32 child = g_array_index (children, guint32, i);

      if (!self->is_new[child])
        continue;
      if (isfinite (free_corner.x))
        {
          boxes[i].x = free_corner.x + boxes[i].width / 2;
          boxes[i].y = free_corner.y - boxes[i].depth / 2;
          free_corner.x += boxes[i].width;
        }
      orr_document_set (self->document, self->nodes[child], "position",
                        (OrrDatum){ .vector = { snap (boxes[i].x), snap (boxes[i].y - offsets[i]), 0 } });
    }
  return whole;
}

guint
orr_import_models (OrrDocument *document, const OrrReplay *replay, OrrAssets *assets)
{
  guint count = replay->trace->models->len + 1;
  g_autofree const OrrNode **nodes = g_new0 (const OrrNode *, count);
  g_autofree gboolean *is_new = g_new0 (gboolean, count);
  g_autofree GArray **children = g_new (GArray *, count);
  g_autofree GArray **edges = g_new (GArray *, count);
  g_autofree guint *places = g_new0 (guint, count);
  g_autofree gboolean *is_fed = g_new0 (gboolean, count);
  Import import = {
    document, replay, replay->trace, assets, nodes, is_new, children, edges, places, is_fed, 0
  };

  for (guint i = 0; i < count; i++)
    {
      children[i] = orr_array_new (sizeof (guint32), NULL);
      edges[i] = orr_array_new (sizeof (OrrLayoutEdge), NULL);
    }
  find_existing (&import);
  list_children (&import);
  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  arrange (&import, count - 1, orr_document_get_root (document));
  orr_document_commit (document);
  for (guint i = 0; i < count; i++)
    {
      g_array_unref (children[i]);
      g_array_unref (edges[i]);
    }
  return import.n_added;
}

static gboolean
is_as_imported (OrrDocument *document, const OrrNode *node)
{
  g_autoptr (GPtrArray) referrers = orr_index_list_referrers (document, node->id);
  g_autoptr (OrrNode) plain = orr_node_new (node->type, node->id);

  orr_node_init (plain, "name", *orr_node_get (node, "name"));
  orr_node_init (plain, "position", *orr_node_get (node, "position"));
  for (guint i = 0; i < node->type->n_properties; i++)
    if (!orr_datum_equal (&node->type->properties[i], node->values[i], plain->values[i]))
      return FALSE;
  return orr_node_count_children (node) == 0 && !referrers;
}

void
orr_import_withdraw_models (OrrDocument *document, const OrrTrace *before, const OrrTrace *after)
{
  g_autoptr (GHashTable) names = orr_blueprint_index_names (after);

  for (guint32 i = 0; i < before->models->len; i++)
    {
      const OrrNode *node =
          orr_document_lookup (document, orr_hash_text (orr_trace_get_model (before, i)->name, 1));

      if (node && orr_node_is_model (node) && orr_visual_find_model (after, names, node) == ORR_NONE &&
          is_as_imported (document, node))
        orr_document_remove (document, node);
    }
}

void
orr_import_forget_models (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  for (guint i = orr_node_count_children (root); i-- > 0;)
    if (orr_node_is_model (orr_node_get_child (root, i)))
      orr_document_remove (document, orr_node_get_child (root, i));
  orr_document_commit (document);
}
