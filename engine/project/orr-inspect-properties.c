#include "project/orr-inspect.h"

#include "model/orr-cell-reading.h"
#include "model/orr-collider-edit.h"

#include <glib/gi18n-lib.h>

#define MAX_EDITED_GEOMETRY 8000

/* What the log makes of the rows of a type table. */

static gboolean
has_tuples (const OrrStage *stage, const OrrActor *actor)
{
  const OrrTrace *trace = stage->in.trace;

  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);

      if ((channel->model == actor->model || channel->peer == actor->model) && channel->n_rows > 0 &&
          channel->first_row < trace->n_rows &&
          orr_trace_decode (trace, orr_trace_get_event (trace, channel->first_row).code).type ==
              ORR_VALUE_TUPLE)
        return TRUE;
    }
  return actor->cells && actor->cells->port && actor->cells->port->series->len > 1;
}

/* NULL unless @node is a cell space. */
static const OrrCells *
find_cells (const OrrStage *stage, const OrrNode *node)
{
  return node->type == &orr_cell_space_type
             ? orr_stage_get_actor (stage, orr_stage_find_actor (stage, node))->cells
             : NULL;
}

static gboolean
is_one_of (const OrrProperty *property, const char *const *names)
{
  return g_strv_contains (names, property->name);
}

#define IS_ONE_OF(property, ...) is_one_of (property, (const char *const[]){ __VA_ARGS__, NULL })

static gboolean
suits_cells (const OrrNode *space, const OrrCells *cells, const OrrProperty *property)
{
  gboolean runs = orr_cell_space_has_rules (space);
  guint n_dims = cells->grid.space->n_dims;

  if (IS_ONE_OF (property, "layers", "gap", "slice", "along-z"))
    return n_dims > 2;
  if (IS_ONE_OF (property, "along-x", "along-y", "flip-rows"))
    return n_dims > 1;
  if (IS_ONE_OF (property, "rules", "neighbours", "border", "delay", "input-delay", "start-value",
                 "neighbour-ports", "precision"))
    return runs;
  if (IS_ONE_OF (property, "palette") && orr_node_find_child (space, &orr_cell_color_type))
    return FALSE;
  if (IS_ONE_OF (property, "port", "palette", "scale", "range", "relief", "background", "hide-background"))
    return runs || !cells->stand_in;
  return runs || cells->stand_in || !IS_ONE_OF (property, "dimensions");
}

guint
orr_inspect_count_choices (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);
  guint count = 0;

  while (property->choices && property->choices[count].name)
    count++;
  return cells && IS_ONE_OF (property, "slice", "along-x", "along-y", "along-z")
             ? MIN (count, cells->grid.space->n_dims + 1)
             : count;
}

double
orr_inspect_find_max (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);

  if (!cells || cells->grid.slice.count == 0 || !IS_ONE_OF (property, "slice-at", "slice-thickness"))
    return property->max;
  return property->min + MAX (cells->grid.space->dims[cells->grid.slice.axis] - 1, 1);
}

const char *
orr_inspect_get_unit (const OrrNode *node, const OrrProperty *property)
{
  if (node->type == &orr_joint_type && property->kind == ORR_KIND_REAL && !IS_ONE_OF (property, "ratio"))
    return orr_node_get (node, "kind")->integer == ORR_JOINT_REVOLUTE ? "°" : "m";
  return property->unit;
}

static gboolean
is_on_row (const OrrStage *stage, const OrrNode *transition)
{
  const OrrNode *channel = orr_document_lookup (stage->in.document, orr_node_get (transition, "channel")->id);

  return channel && *orr_node_get (channel, "count")->text;
}

/* A mesh has a file or polygons. Those of a whole landscape would stall a field. */
static gboolean
suits_mesh (const OrrNode *node, const OrrProperty *property)
{
  OrrRecipe recipe;
  gboolean has_source = property->when && orr_recipe_from_node (node, &recipe);

  if (has_source && IS_ONE_OF (property, "geometry", "surface-colors"))
    return recipe.geometry && strlen (recipe.geometry) <= MAX_EDITED_GEOMETRY;
  return !has_source || !recipe.geometry;
}

gboolean
orr_inspect_is_relevant (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  guint32 index = orr_stage_find_actor (stage, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (stage, index) : NULL;

  if (!orr_node_uses (node, property) || !suits_mesh (node, property))
    return FALSE;
  if (node->type == &orr_joint_type && IS_ONE_OF (property, "value", "ratio", "offset"))
    return IS_ONE_OF (property, "value") == (orr_node_get (node, "follows")->id == 0);
  if (!orr_datum_equal (property, *orr_node_get (node, property->name), property->initial))
    return TRUE;
  if (node->type == &orr_model_type && orr_property_is_of_collider (property))
    return orr_collider_uses (stage->in.document, node, property);
  if (!actor)
    return TRUE;
  if (node->type == &orr_transition_type && g_str_equal (property->name, "index"))
    return is_on_row (stage, node);
  if (g_str_equal (property->name, "element"))
    return has_tuples (stage, actor);
  if (node == actor->node && actor->cells && !suits_cells (node, actor->cells, property))
    return FALSE;
  return node != actor->node || !g_str_equal (property->name, "initial") ||
         (actor->machine && !actor->machine->automatic);
}

char *
orr_inspect_describe_unset (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);
  g_autofree char *choice = NULL;

  if (node->type == &orr_model_type && orr_property_is_of_collider (property))
    return orr_collider_describe_unset (stage->in.document, node, property);
  if (cells && cells->port &&
      orr_datum_equal (property, *orr_node_get (node, property->name), property->initial))
    {
      if (g_str_equal (property->name, "port"))
        choice = g_strdup (cells->port->name);
      else if (g_str_equal (property->name, "element"))
        choice = g_strdup_printf ("%u", cells->element);
      else if (g_str_equal (property->name, "background") && cells->background->len > 0)
        choice = orr_value_to_string (g_array_index (cells->background, OrrValue, 0), ORR_VALUE_TABLE);
    }
  if (cells && IS_ONE_OF (property, "width", "depth", "height"))
    {
      OrrVec size = orr_box_get_size (cells->grid.extent);

      choice = g_strdup (orr_number_format_rounded (*property->name == 'w'   ? size.x
                                                    : *property->name == 'd' ? size.y
                                                                             : size.z,
                                                    4)
                             .text);
    }
  if (choice && *choice)
    return g_strdup_printf (_("%s (automatic)"), choice);
  return property->unset ? g_strdup (_(property->unset)) : NULL;
}
