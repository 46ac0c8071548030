#include "visual/orr-machine.h"

#include "base/orr-array.h"

static guint
get_keyframe_spacing (const OrrMachine *self)
{
  return MAX (self->n_cells, 64);
}

static guint32
find_state (const OrrMachine *self, OrrId id)
{
  for (guint i = 0; i < self->states->len; i++)
    if (g_array_index (self->states, OrrId, i) == id)
      return i;
  return ORR_NONE;
}

/* One that refers to no state of this model is left out; checking the document reports it. */
static void
add_trigger (OrrMachine *self, GArray *triggers, const OrrNode *node)
{
  OrrId from = orr_node_get (node, "from")->id;
  guint32 to = node->type == &orr_rule_type ? find_state (self, orr_node_get (node, "to")->id) : 0;
  OrrTrigger trigger;

  if (to == ORR_NONE || (from && find_state (self, from) == ORR_NONE))
    return;
  orr_trigger_init (&trigger, node);
  trigger.from = find_state (self, from);
  trigger.to = to;
  g_array_append_val (triggers, trigger);
}

static int
compare_precedence (gconstpointer a, gconstpointer b)
{
  return (((const OrrTrigger *) a)->from == ORR_NONE) - (((const OrrTrigger *) b)->from == ORR_NONE);
}

OrrMachine *
orr_machine_new (const OrrNode *node, guint32 model, guint32 n_cells)
{
  OrrMachine *self = g_new0 (OrrMachine, 1);
  guint32 initial;

  self->node = node->id;
  self->model = model;
  self->states = orr_array_new (sizeof (OrrId), NULL);
  self->rules = orr_array_new (sizeof (OrrTrigger), (GDestroyNotify) orr_trigger_clear);
  self->animations = orr_array_new (sizeof (OrrTrigger), (GDestroyNotify) orr_trigger_clear);
  self->n_cells = n_cells;
  self->current = g_new (guint32, n_cells);
  self->changes = orr_array_new (sizeof (OrrHappening), NULL);
  self->takings = orr_array_new (sizeof (OrrHappening), NULL);
  self->firings = orr_array_new (sizeof (OrrHappening), NULL);
  self->keyframes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < orr_node_count_children (node); i++)
    if (orr_node_get_child (node, i)->type == &orr_state_type)
      g_array_append_vals (self->states, &orr_node_get_child (node, i)->id, 1);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrNode *child = orr_node_get_child (node, i);

      if (child->type == &orr_rule_type || child->type == &orr_animation_type)
        add_trigger (self, child->type == &orr_rule_type ? self->rules : self->animations, child);
    }
  g_array_sort (self->rules, compare_precedence); /* stable */
  initial = find_state (self, orr_node_get (node, "initial")->id);
  for (guint32 cell = 0; cell < n_cells; cell++)
    self->current[cell] = initial == ORR_NONE ? 0 : initial;
  return self;
}

void
orr_machine_free (OrrMachine *self)
{
  g_array_unref (self->states);
  g_array_unref (self->rules);
  g_array_unref (self->animations);
  g_free (self->current);
  g_array_unref (self->changes);
  g_array_unref (self->takings);
  g_array_unref (self->firings);
  g_ptr_array_unref (self->keyframes);
  g_free (self);
}

void
orr_machine_start (OrrMachine *self)
{
  g_ptr_array_add (self->keyframes, g_memdup2 (self->current, self->n_cells * sizeof (guint32)));
}

void
orr_machine_enter (OrrMachine *self, OrrRow row, guint32 cell, guint32 state)
{
  if (self->current[cell] == state)
    return;
  self->current[cell] = state;
  g_array_append_vals (self->changes, &(OrrHappening){ row, cell, state }, 1);
  if (self->n_cells > 1 && self->changes->len % get_keyframe_spacing (self) == 0)
    orr_machine_start (self);
}

guint
orr_happenings_count (const GArray *happenings, OrrRow row)
{
  guint count;

  ORR_PARTITION (count, happenings->len, g_array_index (happenings, OrrHappening, count).row < row);
  return count;
}

void
orr_machine_get_states (const OrrMachine *self, OrrRow row, guint32 *states)
{
  guint count = orr_happenings_count (self->changes, row);
  guint keyframe = self->n_cells > 1 ? count / get_keyframe_spacing (self) : 0;

  memcpy (states, self->keyframes->pdata[keyframe], self->n_cells * sizeof (guint32));

  /* A single cell needs only its last change. */
  for (guint i = self->n_cells > 1 ? keyframe * get_keyframe_spacing (self) : count - MIN (count, 1);
       i < count; i++)
    states[g_array_index (self->changes, OrrHappening, i).cell] =
        g_array_index (self->changes, OrrHappening, i).index;
}

OrrStanding
orr_machine_get_standing (const OrrMachine *self, OrrRow row, guint32 cell)
{
  if (self->states->len == 0 || cell >= self->n_cells)
    return (OrrStanding){ 0 };
  for (guint i = orr_happenings_count (self->takings, row); i-- > 0;)
    {
      const OrrHappening *taking = &g_array_index (self->takings, OrrHappening, i);
      const OrrTrigger *rule = &g_array_index (self->rules, OrrTrigger, taking->index);

      if (taking->cell == cell)
        return (OrrStanding){ g_array_index (self->states, OrrId, rule->to), rule->node, taking->row };
    }
  return (OrrStanding){ g_array_index (self->states, OrrId, ((guint32 *) self->keyframes->pdata[0])[cell]) };
}
