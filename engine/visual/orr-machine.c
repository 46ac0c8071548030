#include "visual/orr-machine.h"

#define FEW_STATES 16

/* A document may have thousands of machines that use few of their arrays, so they share this until they have
 * something to put in one. */
static GArray *
get_empty (void)
{
  static GArray *empty;

  if (g_once_init_enter (&empty))
    g_once_init_leave (&empty, g_array_new (FALSE, FALSE, 1));
  return empty;
}

static GArray *
own (GArray **array, guint element_size)
{
  if (*array == get_empty ())
    *array = g_array_new (FALSE, TRUE, element_size);
  return *array;
}

static void
release (GArray *array)
{
  if (array != get_empty ())
    g_array_unref (array);
}

static void
release_triggers (GArray *triggers)
{
  for (guint i = 0; i < triggers->len; i++)
    orr_trigger_clear (&g_array_index (triggers, OrrTrigger, i));
  release (triggers);
}

static const OrrProperty *
find_property (const OrrNode *node, const char *name)
{
  int index = orr_type_find (node->type, name);

  return index >= 0 && orr_node_uses (node, &node->type->properties[index]) ? &node->type->properties[index]
                                                                            : NULL;
}

static gboolean
has_expressions (const OrrNode *node, const char *name)
{
  int index = orr_type_find (node->type, name);

  return index >= 0 && *node->values[index].text && orr_node_uses (node, &node->type->properties[index]) &&
         orr_expressions_are_in (&node->type->properties[index], node->values[index].text);
}

gboolean
orr_machine_is_needed (const OrrNode *node, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      const OrrType *type = ((const OrrNode *) parts->pdata[i])->type;

      if (type == &orr_state_type || type == &orr_animation_type || type == &orr_variable_type ||
          type == &orr_binding_type)
        return TRUE;
    }
  return has_expressions (node, "label");
}

static const OrrExpr *
compile_text (OrrMachine *self, const OrrNode *node, const char *name, const char *text)
{
  if (!self->script)
    self->script = orr_script_new (orr_node_get_model (node), self->trace, self->model);
  return orr_script_compile (self->script, node, find_property (node, name), text);
}

static const OrrExpr *
compile (OrrMachine *self, const OrrNode *node, const char *name)
{
  return has_expressions (node, name) ? compile_text (self, node, name, orr_node_get (node, name)->text)
                                      : NULL;
}

static void
add_state (OrrMachine *self, const OrrNode *node)
{
  OrrStateCode code = { compile (self, node, "label"), compile (self, node, "entry"),
                        compile (self, node, "exit") };

  g_array_append_vals (own (&self->states, sizeof (OrrId)), &node->id, 1);
  if (code.label || code.entry || code.exit)
    {
      g_array_set_size (own (&self->state_codes, sizeof code), self->states->len - 1);
      g_array_append_val (self->state_codes, code);
    }
}

/* Few states are quicker to search than to index. */
static void
index_states (const OrrMachine *self, OrrIdMap *indices)
{
  if (self->states->len <= FEW_STATES)
    return;
  orr_id_map_init (indices);
  for (guint32 i = 0; i < self->states->len; i++)
    orr_id_map_insert (indices, g_array_index (self->states, OrrId, i), i);
}

static guint32
find_state (const OrrMachine *self, const OrrIdMap *indices, const OrrNode *node, const char *name)
{
  OrrId id = orr_node_get (node, name)->id;

  if (id && indices->entries)
    return orr_id_map_lookup (indices, id);
  for (guint32 i = 0; id && i < self->states->len; i++)
    if (g_array_index (self->states, OrrId, i) == id)
      return i;
  return ORR_NONE;
}

/* One that refers to no state of this model is left out; checking the document reports it. */
static void
add_trigger (OrrMachine *self, const OrrIdMap *indices, const OrrNode *node)
{
  gboolean is_rule = node->type == &orr_rule_type;
  guint32 from = find_state (self, indices, node, "from");
  guint32 to = is_rule ? find_state (self, indices, node, "to") : 0;
  OrrTrigger trigger;

  if (to == ORR_NONE || (from == ORR_NONE && orr_node_get (node, "from")->id))
    return;
  orr_trigger_init (&trigger, node);
  trigger.from = from;
  trigger.to = to;
  orr_trigger_set_condition (&trigger, compile (self, node, "expression"));
  if (!is_rule && find_property (node, "text") && !*orr_node_get (node, "text")->text)
    trigger.effect = compile_text (self, node, "text", "{value}");
  else
    trigger.effect = compile (self, node, is_rule ? "action" : "text");
  g_array_append_val (own (is_rule ? &self->rules : &self->animations, sizeof trigger), trigger);
}

static void
add_binding (OrrMachine *self, const OrrNode *node)
{
  OrrBinding binding = { (OrrBoundProperty) orr_node_get (node, "property")->integer,
                         compile (self, node, "expression"), orr_node_get (node, "low")->real,
                         orr_node_get (node, "high")->real };

  if (!binding.expression)
    return;
  g_array_append_val (own (&self->bindings, sizeof binding), binding);
  self->carries |= binding.property >= ORR_BOUND_POSITION;
}

static void
add_parts (OrrMachine *self, OrrIdMap *indices, const OrrNode *model, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_state_type)
      add_state (self, parts->pdata[i]);
  index_states (self, indices);
  for (guint i = 0; i < parts->len; i++)
    {
      const OrrNode *part = parts->pdata[i];

      if (part->type == &orr_rule_type || part->type == &orr_animation_type)
        add_trigger (self, indices, part);
      else if (part->type == &orr_binding_type)
        add_binding (self, part);
      else if (part->type == &orr_variable_type)
        compile_text (self, part, "initial", orr_node_get (part, "initial")->text);
    }
  self->label = compile (self, model, "label");
}

static int
compare_precedence (gconstpointer a, gconstpointer b)
{
  return (((const OrrTrigger *) a)->from == ORR_NONE) - (((const OrrTrigger *) b)->from == ORR_NONE);
}

static void
sort_rules (GArray *rules)
{
  for (guint i = 1; i < rules->len; i++)
    if (compare_precedence (&g_array_index (rules, OrrTrigger, i - 1),
                            &g_array_index (rules, OrrTrigger, i)) > 0)
      {
        g_array_sort (rules, compare_precedence); /* stable */
        return;
      }
}

void
orr_machine_init (OrrMachine *self, const OrrNode *node, const GPtrArray *parts, const OrrTrace *trace,
                  guint32 model, gboolean reports_done)
{
  const OrrSpace *space = model != ORR_NONE ? orr_trace_get_model (trace, model)->space : NULL;
  g_auto (OrrIdMap) indices = { 0 };
  GArray *empty = get_empty ();
  guint32 initial;

  *self = (OrrMachine){
    .node = node->id,
    .trace = trace,
    .model = model,
    .states = empty,
    .rules = empty,
    .animations = empty,
    .n_cells = space ? MAX (space->n_cells, 1) : 1,
    .changes = empty,
    .takings = empty,
    .firings = empty,
    .state_codes = empty,
    .bindings = empty,
  };
  self->current = g_new (guint32, 2 * (gsize) self->n_cells);
  self->first = self->current + self->n_cells;
  add_parts (self, &indices, node, parts);
  sort_rules (self->rules);
  self->automatic = reports_done && self->states->len == 0;
  initial = find_state (self, &indices, node, "initial");
  orr_machine_start (self, initial == ORR_NONE ? 0 : initial);
}

void
orr_machine_open_history (OrrMachine *self)
{
  if (self->keyframes)
    return;
  self->changes = g_array_new (FALSE, FALSE, sizeof (OrrHappening));
  self->takings = g_array_new (FALSE, FALSE, sizeof (OrrHappening));
  self->firings = g_array_new (FALSE, FALSE, sizeof (OrrHappening));
  self->keyframes = g_ptr_array_new_with_free_func (g_free);
}

void
orr_machine_clear (OrrMachine *self)
{
  release (self->states);
  release_triggers (self->rules);
  release_triggers (self->animations);
  g_free (self->current);
  release (self->changes);
  release (self->takings);
  release (self->firings);
  g_clear_pointer (&self->keyframes, g_ptr_array_unref);
  g_clear_pointer (&self->script, orr_script_free);
  release (self->state_codes);
  release (self->bindings);
}
