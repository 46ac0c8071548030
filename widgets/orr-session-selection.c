/* What is selected in a session: nodes, an entity of the run, and a cell. */

#include "model/orr-transform.h"
#include "orr-membership.h"
#include "orr-session-private.h"
#include "project/orr-entities.h"

void
orr_session_set_cell (OrrSession *self, guint32 cell)
{
  if (self->cell != cell)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  self->cell = cell;
}

void
orr_session_forget_removed (OrrSession *self)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self);

  if (nodes->len < self->selection->len)
    orr_session_select_all (self, nodes);
}

static void
pass_on_focus (OrrSession *self)
{
  const OrrNode *selected = orr_session_get_selection (self);

  if (self->project)
    orr_project_set_focus (self->project, selected ? selected->id : 0, self->chosen);
}

void
orr_session_select_all (OrrSession *self, const GPtrArray *nodes)
{
  gboolean differs = nodes->len != self->selection->len;
  const OrrNode *model = nodes->len > 0 ? orr_node_get_model (nodes->pdata[nodes->len - 1]) : NULL;

  g_hash_table_remove_all (self->selected);
  g_array_set_size (self->selection, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    {
      OrrId *id = &g_array_index (self->selection, OrrId, i);

      differs |= *id != ((const OrrNode *) nodes->pdata[i])->id;
      *id = ((const OrrNode *) nodes->pdata[i])->id;
      g_hash_table_add (self->selected, id);
    }
  if (model)
    self->subject = model->id;
  pass_on_focus (self);
  if (differs)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  orr_session_set_cell (self, ORR_NONE);
}

void
orr_session_select (OrrSession *self, const OrrNode *node, guint32 cell)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  if (node)
    g_ptr_array_add (nodes, (gpointer) node);
  if (!node || self->selection->len != 1 || !orr_session_is_selected (self, node))
    orr_session_select_all (self, nodes);
  orr_session_set_cell (self, cell);
}

void
orr_session_toggle (OrrSession *self, const OrrNode *node)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self);

  if (!g_ptr_array_remove (nodes, (gpointer) node))
    g_ptr_array_add (nodes, (gpointer) node);
  orr_session_select_all (self, nodes);
}

gboolean
orr_session_is_selected (OrrSession *self, const OrrNode *node)
{
  return g_hash_table_contains (self->selected, &node->id);
}

static const OrrNode *
lookup (OrrSession *self, OrrId id)
{
  return self->project ? orr_document_lookup (orr_session_get_document (self), id) : NULL;
}

GPtrArray *
orr_session_list_selection (OrrSession *self)
{
  GPtrArray *nodes = g_ptr_array_sized_new (self->selection->len);

  for (guint i = 0; i < self->selection->len; i++)
    {
      const OrrNode *node = lookup (self, g_array_index (self->selection, OrrId, i));

      if (node)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  return nodes;
}

GPtrArray *
orr_session_list_movable (OrrSession *self)
{
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self);

  return orr_membership_is_read_only (orr_membership_of (self)) ? g_ptr_array_new ()
                                                                : orr_transform_list_movable (selection);
}

const OrrNode *
orr_session_get_selection (OrrSession *self)
{
  return self->selection->len > 0
             ? lookup (self, g_array_index (self->selection, OrrId, self->selection->len - 1))
             : NULL;
}

const OrrNode *
orr_session_get_subject (OrrSession *self)
{
  const OrrNode *node = lookup (self, self->subject);

  /* Its class may no longer be based on models. */
  return node && orr_node_is_model (node) ? node : NULL;
}

void
orr_session_choose_entity (OrrSession *self, OrrId key)
{
  if (self->chosen != key)
    orr_session_changed (self, ORR_CHANGED_SELECTION);
  self->chosen = key;
  pass_on_focus (self);
}

void
orr_session_select_actor (OrrSession *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (orr_project_get_stage (self->project), index);

  orr_session_select (self, actor->node, ORR_NONE);
  orr_session_choose_entity (self, actor->key);
}

OrrId
orr_session_get_chosen_key (OrrSession *self)
{
  return self->chosen;
}

guint32
orr_session_find_entity (OrrSession *self, const OrrNode *model)
{
  const OrrTrace *trace = model ? orr_project_get_trace (self->project) : NULL;

  if (!trace || !trace->run)
    return ORR_NONE;
  if (self->found.model != model->id)
    self->found.entity =
        orr_entities_find_nearest (trace, model->id, orr_entities_find_key (trace, self->chosen));
  self->found.model = model->id;
  return self->found.entity;
}

guint32
orr_session_get_selected_actor (OrrSession *self)
{
  return self->project
             ? orr_stage_find_actor (orr_project_get_stage (self->project), orr_session_get_selection (self))
             : ORR_NONE;
}

guint32
orr_session_get_selected_cell (OrrSession *self)
{
  guint32 actor = self->cell != ORR_NONE ? orr_session_get_selected_actor (self) : ORR_NONE;
  const OrrCells *cells =
      actor != ORR_NONE ? orr_stage_get_actor (orr_project_get_stage (self->project), actor)->cells : NULL;

  return cells && !cells->stand_in && self->cell < cells->grid.space->n_cells ? self->cell : ORR_NONE;
}
