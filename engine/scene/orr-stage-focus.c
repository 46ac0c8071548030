#include "model/orr-parameters.h"
#include "scene/orr-stage-private.h"

/* Which of the actors that are made from a node is meant by it. */

guint32
orr_stage_find_home (const OrrStage *self, const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);
  guint32 index = !model         ? ORR_NONE
                  : self->roster ? orr_roster_find_home (self->roster, model->id)
                                 : orr_id_map_lookup (&self->node_actors, model->id);

  return index != ORR_NONE && orr_stage_get_actor (self, index)->node ? index : ORR_NONE;
}

static guint32
find_key (const OrrStage *self, OrrId key)
{
  guint32 index = key && self->roster ? orr_roster_find_key (self->roster, key) : ORR_NONE;

  return index < self->actors->len ? index : ORR_NONE;
}

/* The actor of @model that is @near, or around it, or within the nearest one around it that has one. With
 * @by_source, an instance will do for its definition. */
static guint32
find_near (const OrrStage *self, const OrrNode *model, guint32 near, gboolean by_source)
{
  guint32 holder;

  for (guint32 i = near; i != ORR_NONE; i = orr_stage_get_actor (self, i)->parent)
    if (orr_stage_get_actor (self, i)->node == model ||
        (by_source && orr_stage_get_actor (self, i)->source == model))
      return i;
  if (near == ORR_NONE || !orr_node_is_model (model->parent) ||
      (holder = find_near (self, model->parent, near, TRUE)) == ORR_NONE ||
      holder == orr_stage_find_home (self, model->parent))
    return ORR_NONE;
  for (guint32 i = orr_roster_get (self->roster, holder)->first_child; i != ORR_NONE;
       i = orr_roster_get (self->roster, i)->next)
    if (orr_stage_get_actor (self, i)->node == model && orr_roster_get (self->roster, i)->made != i)
      return i;
  return ORR_NONE;
}

static gboolean
is_revealed (const OrrStage *self, guint32 actor)
{
  return orr_stage_get_actor (self, actor)->is_spare &&
         orr_roster_get (self->roster, orr_roster_get (self->roster, actor)->spare)->node->id ==
             self->focus.revealed;
}

guint32
orr_stage_find_actor (const OrrStage *self, const OrrNode *node)
{
  guint32 home = orr_stage_find_home (self, node);
  guint32 chosen;

  if (!self->roster || home == ORR_NONE || is_revealed (self, home))
    return home;
  chosen = find_near (self, orr_node_get_model (node), find_key (self, self->focus.chosen),
                      !orr_node_is_model (node));
  return chosen != ORR_NONE ? chosen : home;
}

guint32
orr_stage_find_performer (const OrrStage *self, const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);
  guint32 found;

  if (!self->roster || !model)
    return orr_stage_find_home (self, node);
  found = find_near (self, model, find_key (self, self->focus.chosen), TRUE);
  return found != ORR_NONE && !orr_stage_get_actor (self, found)->is_spare
             ? found
             : orr_roster_find_performer (self->roster, model->id);
}

void
orr_stage_list_actors (const OrrStage *self, const OrrNode *node, GArray *actors)
{
  guint32 actor = orr_stage_find_actor (self, node);
  gboolean is_whole_row = actor != ORR_NONE && self->roster &&
                          orr_roster_get (self->roster, actor)->count > 1 &&
                          actor != find_key (self, self->focus.chosen);

  if (actor != ORR_NONE && !is_whole_row)
    g_array_append_val (actors, actor);
  for (guint32 i = is_whole_row ? actor : ORR_NONE;
       i != ORR_NONE && orr_stage_get_actor (self, i)->node == orr_stage_get_actor (self, actor)->node;
       i = orr_roster_get (self->roster, i)->next)
    g_array_append_val (actors, i);
}

/* The outermost instance around @actor, short of what is open to be edited. */
guint32
orr_stage_find_choice (const OrrStage *self, guint32 actor, guint32 selected)
{
  guint32 choice = actor;

  for (guint32 i = actor; self->roster && i != ORR_NONE; i = orr_stage_get_actor (self, i)->parent)
    {
      const OrrActor *around = orr_stage_get_actor (self, i);
      gboolean is_made = orr_roster_get (self->roster, i)->made == i;

      if ((around->source != around->node || is_made) && !orr_stage_is_within (self, selected, i))
        choice = i;
      if (is_made)
        break;
    }
  return choice;
}

gboolean
orr_stage_is_within (const OrrStage *self, guint32 actor, guint32 ancestor)
{
  while (actor != ORR_NONE && actor != ancestor)
    actor = orr_stage_get_actor (self, actor)->parent;
  return actor != ORR_NONE;
}

void
orr_stage_set_focus (OrrStage *self, OrrFocus *focus)
{
  OrrId before = self->focus.revealed;
  guint32 actor;

  if (self->staging->is_current && memcmp (&self->focus, focus, sizeof *focus) == 0)
    return;
  self->focus = *focus;
  actor = self->roster ? orr_stage_find_actor (self, orr_document_lookup (self->in.document, focus->selected))
                       : ORR_NONE;
  self->focus.revealed = focus->revealed =
      actor != ORR_NONE && orr_stage_get_actor (self, actor)->is_spare
          ? orr_roster_get (self->roster, orr_roster_get (self->roster, actor)->spare)->node->id
          : 0;
  if (focus->revealed == before)
    return;
  orr_stage_doubt (self, before);
  orr_stage_doubt (self, focus->revealed);
}
