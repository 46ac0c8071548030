#include "visual/orr-machine.h"

#include "base/orr-array.h"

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
  const OrrProperty *property = find_property (node, name);

  return property && orr_expressions_are_in (property, orr_node_get (node, name)->text);
}

gboolean
orr_machine_is_needed (const OrrNode *node)
{
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrType *type = orr_node_get_child (node, i)->type;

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
add_state (OrrMachine *self, OrrIdMap *indices, const OrrNode *node)
{
  OrrStateCode code = { compile (self, node, "label"), compile (self, node, "entry"),
                        compile (self, node, "exit") };

  orr_id_map_insert (indices, node->id, self->states->len);
  g_array_append_vals (self->states, &node->id, 1);
  g_array_append_val (self->state_codes, code);
}

static guint32
find_state (const OrrIdMap *indices, const OrrNode *node, const char *name)
{
  return orr_node_get (node, name)->id ? orr_id_map_lookup (indices, orr_node_get (node, name)->id)
                                       : ORR_NONE;
}

/* One that refers to no state of this model is left out; checking the document reports it. */
static void
add_trigger (OrrMachine *self, const OrrIdMap *indices, const OrrNode *node)
{
  gboolean is_rule = node->type == &orr_rule_type;
  guint32 from = find_state (indices, node, "from");
  guint32 to = is_rule ? find_state (indices, node, "to") : 0;
  OrrTrigger trigger;

  if (to == ORR_NONE || (from == ORR_NONE && orr_node_get (node, "from")->id))
    return;
  orr_trigger_init (&trigger, node);
  trigger.from = from;
  trigger.to = to;
  orr_trigger_set_condition (&trigger, compile (self, node, "expression"));
  if (find_property (node, "text") && !*orr_node_get (node, "text")->text)
    trigger.effect = compile_text (self, node, "text", "{value}");
  else
    trigger.effect = compile (self, node, is_rule ? "action" : "text");
  g_array_append_val (is_rule ? self->rules : self->animations, trigger);
}

static void
add_binding (OrrMachine *self, const OrrNode *node)
{
  OrrBinding binding = { (OrrBoundProperty) orr_node_get (node, "property")->integer,
                         compile (self, node, "expression"), orr_node_get (node, "low")->real,
                         orr_node_get (node, "high")->real };

  if (!binding.expression)
    return;
  g_array_append_val (self->bindings, binding);
  self->carries |= binding.property >= ORR_BOUND_POSITION;
}

static void
add_parts (OrrMachine *self, OrrIdMap *indices, const OrrNode *model)
{
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (model);

  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_state_type)
      add_state (self, indices, parts->pdata[i]);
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

void
orr_machine_init (OrrMachine *self, const OrrNode *node, const OrrTrace *trace, guint32 model,
                  gboolean reports_done)
{
  const OrrSpace *space = model != ORR_NONE ? orr_trace_get_model (trace, model)->space : NULL;
  g_auto (OrrIdMap) indices = { 0 };
  guint32 initial;

  *self = (OrrMachine){
    .node = node->id,
    .trace = trace,
    .model = model,
    .states = orr_array_new (sizeof (OrrId), NULL),
    .rules = orr_array_new (sizeof (OrrTrigger), (GDestroyNotify) orr_trigger_clear),
    .animations = orr_array_new (sizeof (OrrTrigger), (GDestroyNotify) orr_trigger_clear),
    .n_cells = space ? MAX (space->n_cells, 1) : 1,
    .changes = g_array_new (FALSE, FALSE, sizeof (OrrHappening)),
    .takings = g_array_new (FALSE, FALSE, sizeof (OrrHappening)),
    .firings = g_array_new (FALSE, FALSE, sizeof (OrrHappening)),
    .keyframes = g_ptr_array_new_with_free_func (g_free),
    .state_codes = orr_array_new (sizeof (OrrStateCode), NULL),
    .bindings = orr_array_new (sizeof (OrrBinding), NULL),
  };
  self->current = g_new (guint32, self->n_cells);
  orr_id_map_init (&indices);
  add_parts (self, &indices, node);
  g_array_sort (self->rules, compare_precedence); /* stable */
  self->automatic = reports_done && self->states->len == 0;
  initial = find_state (&indices, node, "initial");
  orr_machine_start (self, initial == ORR_NONE ? 0 : initial);
}

void
orr_machine_clear (OrrMachine *self)
{
  g_array_unref (self->states);
  g_array_unref (self->rules);
  g_array_unref (self->animations);
  g_free (self->current);
  g_array_unref (self->changes);
  g_array_unref (self->takings);
  g_array_unref (self->firings);
  g_ptr_array_unref (self->keyframes);
  g_clear_pointer (&self->script, orr_script_free);
  g_array_unref (self->state_codes);
  g_array_unref (self->bindings);
}
