#include "scene/orr-cell-edit.h"

#include "base/orr-hash.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

#define NEW_SIDE 8

gboolean
orr_cells_add_space (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, GError **error)
{
  return orr_cells_add_square (edit, parent, point, NEW_SIDE, error);
}

gboolean
orr_cells_add_square (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, guint side, GError **error)
{
  OrrSpace space = { .n_dims = 2, .dims = { side, side }, .n_cells = side * side };
  g_autofree char *size = g_strdup_printf ("%u, %u", side, side);
  OrrVec at = orr_pose_apply (orr_pose_invert (orr_placement_get_frame (parent)), point);
  OrrBox box = ORR_BOX_EMPTY;
  guint number = 1;
  const OrrNode *added;
  OrrNode *node;

  if (!orr_tree_edit_check_depth (NULL, parent, 1, error))
    return FALSE;
  node = orr_edit_make_numbered (edit->document, &orr_cell_space_type, parent, _("Cells"), &number);
  orr_node_init (node, "dimensions", (OrrDatum){ .text = size });
  at = (OrrVec){ round (at.x), round (at.y), 0 };
  orr_box_add_box (&box, (OrrPose){ at, ORR_QUAT_IDENTITY }, orr_grid_make (node, &space).bounds);
  at = orr_vec_add (at, orr_tree_edit_find_room (edit, parent, NULL, box));

  orr_edit_begin (edit->document, _("Add Cell Space"));
  added = orr_edit_insert (edit->document, node, parent);
  orr_placement_set_vector (edit->document, added, "position", at);
  orr_document_commit (edit->document);
  orr_tree_edit_select (edit, added);
  return TRUE;
}

OrrVec
orr_cell_get_world (const OrrActor *actor, guint32 cell)
{
  return orr_pose_apply (actor->pose, orr_cells_locate (actor->cells, cell));
}

const OrrNode *
orr_cell_find_moved (const OrrActor *actor, guint32 cell)
{
  const OrrSpace *space = actor->cells->grid.space;
  g_autofree char *wanted = orr_cell_dup_name (space, cell);

  for (guint i = 0; i < orr_node_count_children (actor->node); i++)
    {
      const OrrNode *child = orr_node_get_child (actor->node, i);
      g_autofree char *name = child->type == &orr_cell_type
                                  ? orr_cell_normalize_name (space, orr_node_get (child, "name")->text)
                                  : NULL;

      if (g_strcmp0 (name, wanted) == 0)
        return child;
    }
  return NULL;
}

const OrrNode *
orr_cell_ensure_moved (OrrDocument *document, const OrrActor *actor, guint32 cell)
{
  const OrrNode *moved = orr_cell_find_moved (actor, cell);
  g_autofree char *name = NULL;
  OrrNode *node;

  if (moved)
    return moved;
  name = orr_cell_dup_name (actor->cells->grid.space, cell);
  node = orr_node_new (&orr_cell_type, orr_document_make_id (document));
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  return orr_document_insert (document, node, actor->node, NULL);
}

void
orr_cell_set_world (OrrDocument *document, const OrrActor *actor, guint32 cell, OrrVec position)
{
  OrrVec offset = orr_vec_sub (orr_pose_apply (orr_pose_invert (actor->pose), position),
                               orr_grid_locate (&actor->cells->grid, cell));
  const OrrNode *moved = orr_cell_find_moved (actor, cell);

  if (orr_vec_length (offset) >= 1e-6)
    orr_placement_set_vector (document, moved ? moved : orr_cell_ensure_moved (document, actor, cell),
                              "offset", offset);
  else if (moved)
    orr_document_remove (document, moved);
}

guint
orr_cells_put_back (OrrDocument *document, const OrrActor *actor, guint32 cell)
{
  const OrrNode *space = actor->node;
  const OrrNode *only = cell != ORR_NONE ? orr_cell_find_moved (actor, cell) : NULL;
  guint count = 0;

  orr_edit_begin (document, "%s", cell != ORR_NONE ? _("Put Cell Back") : _("Put Cells Back"));
  for (guint i = orr_node_count_children (space); i-- > 0;)
    {
      const OrrNode *child = orr_node_get_child (space, i);

      if (cell != ORR_NONE ? child != only : child->type != &orr_cell_type)
        continue;
      orr_document_remove (document, child);
      count++;
    }
  orr_document_commit (document);
  return count;
}

gboolean
orr_cells_step_slice (OrrDocument *document, const OrrActor *actor, int count)
{
  const OrrNode *node = actor->node;
  const OrrSpace *space = actor->cells->grid.space;
  OrrSlice slice = actor->cells->grid.slice;
  guint axis = slice.count > 0 ? slice.axis : MAX (space->n_dims, 1) - 1;
  gint64 last = MAX (0, (gint64) space->dims[axis] - orr_node_get (node, "slice-thickness")->integer);
  gint64 first = slice.count > 0 ? CLAMP ((gint64) slice.first + count, 0, MAX (last, slice.first))
                 : count > 0     ? 0
                                 : last;

  if (space->n_dims == 0 || (slice.count > 0 && first == slice.first))
    return FALSE;
  orr_edit_begin (document, _("Move Slice"));
  orr_document_set (document, node, "slice", (OrrDatum){ .integer = axis + 1 });
  orr_document_set (document, node, "slice-at", (OrrDatum){ .integer = first });
  orr_document_commit_gesture (document, orr_hash_text ("slice", node->id));
  return TRUE;
}

void
orr_cells_align_to (OrrDocument *document, const OrrActor *actor, const OrrActor *target,
                    OrrCellAlignment alignment)
{
  const OrrNode *node = actor->node;
  OrrVec size = orr_box_get_size (target->body);
  OrrPose local = { orr_box_get_center (target->body), ORR_QUAT_IDENTITY };
  OrrPose pose;

  local.position.z = alignment == ORR_CELLS_IN_BOX ? target->body.min.z : target->body.max.z;
  if (alignment == ORR_CELLS_ON_LINE && size.y > size.x)
    {
      local.rotation = orr_quat_from_degrees ((OrrVec){ 0, 0, 90 });
      size.x = size.y;
    }
  pose = orr_pose_compose (target->pose, local);
  orr_edit_begin (document, _("Align Cells"));
  orr_placement_set_world (document, node, pose);
  orr_document_set (document, node, "align", (OrrDatum){ .integer = alignment });
  orr_document_set (document, node, "plate", (OrrDatum){ .integer = alignment == ORR_CELLS_IN_BOX });
  orr_document_set (document, node, "width", (OrrDatum){ .real = round (size.x * 1e6) / 1e6 });
  if (alignment != ORR_CELLS_ON_LINE)
    orr_document_set (document, node, "depth", (OrrDatum){ .real = round (size.y * 1e6) / 1e6 });
  if (alignment == ORR_CELLS_IN_BOX)
    orr_document_set (document, node, "height", (OrrDatum){ .real = round (size.z * 1e6) / 1e6 });
  orr_document_commit (document);
}

static OrrNode *
make_value_look (const OrrDocument *document, OrrValue value)
{
  OrrNode *node = orr_node_new (&orr_value_look_type, orr_document_make_id (document));
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);

  orr_node_init (node, "name", (OrrDatum){ .text = text });
  orr_node_init (node, "values", (OrrDatum){ .text = text });
  return node;
}

static OrrNode *
make_range_look (const OrrDocument *document, double low, double high)
{
  OrrNode *node = orr_node_new (&orr_value_look_type, orr_document_make_id (document));
  g_autofree char *name = g_strdup_printf (_("%s to %s"), orr_number_format_rounded (low, 6).text,
                                              orr_number_format_rounded (high, 6).text);

  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_node_init (node, "for", (OrrDatum){ .integer = ORR_VALUES_IN_RANGE });
  orr_node_init (node, "low", (OrrDatum){ .real = low });
  orr_node_init (node, "high", (OrrDatum){ .real = high });
  return node;
}

/* New nodes (OrrNode) for what has no look yet. Background values come last. */
static GPtrArray *
list_missing_looks (const OrrDocument *document, const OrrCells *cells)
{
  const OrrColormap *map = cells->colormap;
  gboolean few = map->series.n_distinct <= ORR_MAX_CATEGORIES;
  GPtrArray *nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_node_free);

  for (gboolean background = FALSE; few && background <= TRUE; background++)
    for (guint i = 0; i < map->series.n_distinct; i++)
      if (orr_cells_is_background (cells, map->series.distinct[i]) == background &&
          !orr_cells_find_look (cells, map->series.distinct[i]))
        g_ptr_array_add (nodes, make_value_look (document, map->series.distinct[i]));
  for (guint i = ORR_SCALE_MARKS - 1; !few && i-- > 0;)
    if (!orr_cells_find_look (cells, orr_value_number (map->marks[i] / 2 + map->marks[i + 1] / 2)))
      g_ptr_array_add (nodes, make_range_look (document, map->marks[i], map->marks[i + 1]));
  return nodes;
}

const OrrNode *
orr_cells_add_look (OrrDocument *document, const OrrActor *actor, OrrValue value)
{
  g_autoptr (GPtrArray) missing = list_missing_looks (document, actor->cells);
  const OrrNode *space = actor->node;
  guint number = 1;
  OrrNode *node = value.type != ORR_VALUE_NONE ? make_value_look (document, value)
                  : missing->len > 0
                      ? g_ptr_array_steal_index (missing, 0)
                      : orr_edit_make_numbered (document, &orr_value_look_type, space, _("look"), &number);

  orr_edit_begin (document, _("Add Value Look"));
  orr_edit_insert (document, node, space);
  orr_document_commit (document);
  return node;
}

guint
orr_cells_propose_looks (OrrDocument *document, const OrrActor *actor)
{
  g_autoptr (GPtrArray) missing = list_missing_looks (document, actor->cells);
  const OrrNode *space = actor->node;
  guint count = missing->len;

  orr_edit_begin (document, _("Add Value Looks"));
  while (missing->len > 0)
    orr_edit_insert (document, g_ptr_array_steal_index (missing, 0), space);
  orr_document_commit (document);
  return count;
}
