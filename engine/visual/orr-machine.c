#include "visual/orr-machine.h"

#define FEW_STATES 16

/* A machine that is being made. */
typedef struct
{
  OrrMachine *machine;
  const OrrMember *member;
  OrrCommons *commons;
  OrrIdMap indices; /* of its states, if they are many */
} Maker;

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

static OrrLedger *
get_blank (void)
{
  static OrrLedger blank;

  return &blank;
}

static void
release_ledger (OrrLedger *ledger)
{
  if (ledger && ledger != get_blank ())
    orr_ledger_unref (ledger);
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
compile_text (Maker *maker, const OrrNode *node, const char *name, const char *text)
{
  OrrMachine *self = maker->machine;

  if (!self->script)
    self->script = orr_script_new (maker->member, maker->commons, self->is_driven);
  return orr_script_compile (self->script, node, find_property (node, name), text);
}

static const OrrExpr *
compile (Maker *maker, const OrrNode *node, const char *name)
{
  return has_expressions (node, name) ? compile_text (maker, node, name, orr_node_get (node, name)->text)
                                      : NULL;
}

static void
add_state (Maker *maker, const OrrNode *node)
{
  OrrMachine *self = maker->machine;
  OrrStateCode code = { compile (maker, node, "label") };

  if (!self->is_driven)
    {
      code.entry = compile (maker, node, "entry");
      code.exit = compile (maker, node, "exit");
    }
  g_array_append_vals (own (&self->states, sizeof (OrrId)), &node->id, 1);
  if (code.label || code.entry || code.exit)
    {
      g_array_set_size (own (&self->state_codes, sizeof code), self->states->len - 1);
      g_array_append_val (self->state_codes, code);
    }
}

/* Few states are quicker to search than to index. */
static void
index_states (Maker *maker)
{
  const GArray *states = maker->machine->states;

  if (states->len <= FEW_STATES)
    return;
  orr_id_map_init (&maker->indices);
  for (guint32 i = 0; i < states->len; i++)
    orr_id_map_insert (&maker->indices, g_array_index (states, OrrId, i), i);
}

guint32
orr_machine_find_state (const OrrMachine *self, OrrId state)
{
  for (guint32 i = 0; state && i < self->states->len; i++)
    if (g_array_index (self->states, OrrId, i) == state)
      return i;
  return ORR_NONE;
}

static guint32
find_state (const Maker *maker, const OrrNode *node, const char *name)
{
  OrrId id = orr_node_get (node, name)->id;

  return id && maker->indices.entries ? orr_id_map_lookup (&maker->indices, id)
                                      : orr_machine_find_state (maker->machine, id);
}

/* One that refers to no state of this model is left out; checking the document reports it. */
static void
add_trigger (Maker *maker, const OrrNode *node)
{
  OrrMachine *self = maker->machine;
  gboolean is_rule = node->type == &orr_rule_type;
  guint32 from = find_state (maker, node, "from");
  guint32 to = is_rule ? find_state (maker, node, "to") : 0;
  OrrTrigger trigger;

  if (to == ORR_NONE || (from == ORR_NONE && orr_node_get (node, "from")->id))
    return;
  orr_trigger_init (&trigger, node);
  trigger.from = from;
  trigger.to = to;
  orr_trigger_set_condition (&trigger, compile (maker, node, "expression"));
  if (!is_rule && find_property (node, "text") && !*orr_node_get (node, "text")->text)
    trigger.effect = compile_text (maker, node, "text", "{value}");
  else
    trigger.effect = compile (maker, node, is_rule ? "action" : "text");
  g_array_append_val (own (is_rule ? &self->rules : &self->animations, sizeof trigger), trigger);
}

static void
add_binding (Maker *maker, const OrrNode *node)
{
  OrrMachine *self = maker->machine;
  OrrBinding binding = { (OrrBoundProperty) orr_node_get (node, "property")->integer,
                         compile (maker, node, "expression"), orr_node_get (node, "low")->real,
                         orr_node_get (node, "high")->real };

  if (!binding.expression)
    return;
  g_array_append_val (own (&self->bindings, sizeof binding), binding);
  self->carries |= binding.property >= ORR_BOUND_POSITION;
}

static void
add_parts (Maker *maker, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_state_type)
      add_state (maker, parts->pdata[i]);
  index_states (maker);
  for (guint i = 0; i < parts->len; i++)
    {
      const OrrNode *part = parts->pdata[i];

      if ((part->type == &orr_rule_type && !maker->machine->is_driven) || part->type == &orr_animation_type)
        add_trigger (maker, part);
      else if (part->type == &orr_binding_type)
        add_binding (maker, part);
      else if (part->type == &orr_variable_type)
        compile_text (maker, part, "initial", orr_node_get (part, "initial")->text);
    }
  maker->machine->label = compile (maker, maker->member->body, "label");
}

/* In a run, only a model with rules and no behaviour is left to itself, and so are cells. */
static gboolean
is_driven (const OrrMember *member, const OrrTrace *trace)
{
  const OrrNode *body = member->body;

  return trace->run && member->model != ORR_NONE && !orr_trace_get_model (trace, member->model)->space &&
         (!orr_node_find_child (body, &orr_rule_type) || orr_model_has_behavior (body));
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

static void
make (OrrMachine *self, const OrrMember *member, const GPtrArray *parts, OrrCommons *commons,
      gboolean reports_done)
{
  const OrrTrace *trace = commons->trace;
  const OrrSpace *space =
      member->model != ORR_NONE ? orr_trace_get_model (trace, member->model)->space : NULL;
  Maker maker = { self, member, commons };
  GArray *empty = get_empty ();
  guint32 initial;

  *self = (OrrMachine){
    .node = member->key,
    .commons = commons,
    .model = member->model,
    .is_driven = is_driven (member, trace),
    .states = empty,
    .rules = empty,
    .animations = empty,
    .n_cells = space ? MAX (space->n_cells, 1) : 1,
    .changes = get_blank (),
    .takings = get_blank (),
    .firings = get_blank (),
    .state_codes = empty,
    .bindings = empty,
  };
  self->current = g_new (guint32, 2 * (gsize) self->n_cells);
  self->first = self->current + self->n_cells;
  add_parts (&maker, parts);
  sort_rules (self->rules);
  self->automatic = reports_done && self->states->len == 0;
  initial = find_state (&maker, member->body, "initial");
  orr_id_map_clear (&maker.indices);
  orr_machine_start (self, initial == ORR_NONE ? 0 : initial);
}

gboolean
orr_machine_is_deaf (const OrrMachine *self)
{
  const OrrScript *script = self->script;

  return self->rules->len + self->animations->len == 0 && !self->automatic &&
         (!script || (script->watches->len == 0 && script->notes[ORR_NOTE_LATEST] == ORR_NONE)) &&
         (self->is_driven || self->model == ORR_NONE || !self->commons->trace->run);
}

static void
release_mould (gpointer mould)
{
  if (mould)
    g_rc_box_release_full (mould, (GDestroyNotify) orr_machine_clear);
}

static OrrMachine *
find_mould (const OrrMember *member, const GPtrArray *parts, OrrCommons *commons)
{
  GHashTable **moulds = &commons->moulds[is_driven (member, commons->trace)];
  OrrMachine *mould;

  if (!*moulds)
    *moulds = g_hash_table_new_full (NULL, NULL, NULL, release_mould);
  if (g_hash_table_lookup_extended (*moulds, member->body, NULL, (gpointer *) &mould))
    return mould;
  make (mould = g_rc_box_new (OrrMachine), member, parts, commons, FALSE);
  if (!orr_machine_is_deaf (mould))
    g_clear_pointer (&mould, release_mould);
  g_hash_table_insert (*moulds, (gpointer) member->body, mould);
  return mould;
}

void
orr_machine_init (OrrMachine *self, const OrrMember *member, const GPtrArray *parts, OrrCommons *commons,
                  gboolean reports_done)
{
  gboolean is_copy = member->key != member->body->id && member->body->type == &orr_model_type &&
                     (member->model == ORR_NONE || is_driven (member, commons->trace));
  OrrMachine *mould = is_copy ? find_mould (member, parts, commons) : NULL;

  if (!mould)
    {
      make (self, member, parts, commons, reports_done);
      return;
    }
  *self = *mould;
  self->mould = g_rc_box_acquire (mould);
  self->node = member->key;
  self->member = orr_roster_find_key (commons->roster, member->key);
  self->model = member->model;
}

const OrrScript *
orr_machine_wake (const OrrMachine *self)
{
  OrrMachine *twin = (OrrMachine *) self;

  if (self->mould && self->script && self->script == self->mould->script)
    {
      twin->script = orr_script_new_twin (self->script, orr_roster_get (self->commons->roster, self->member));
      orr_machine_start (twin, self->first[0]);
    }
  return self->script;
}

gboolean
orr_machine_borrow_history (OrrMachine *self)
{
  const OrrDigest *digest = self->commons->trace->digest;
  const GPtrArray *activity = digest ? digest->activity : NULL;

  if (!self->automatic || self->script || self->rules->len + self->animations->len > 0 || !activity ||
      self->model >= activity->len || !activity->pdata[self->model])
    return FALSE;
  release_ledger (self->changes);
  self->changes = orr_ledger_ref (activity->pdata[self->model]);
  return TRUE;
}

void
orr_machine_open_history (OrrMachine *self)
{
  if (self->takings != get_blank ())
    return;
  self->changes = orr_ledger_new (sizeof (OrrHappening), NULL);
  self->takings = orr_ledger_new (sizeof (OrrHappening), NULL);
  self->firings = orr_ledger_new (sizeof (OrrHappening), NULL);
  self->keyframes = self->n_cells > 1 ? orr_ledger_new (sizeof (guint32), NULL) : NULL;
}

void
orr_machine_clear (OrrMachine *self)
{
  if (self->mould)
    {
      if (self->script != self->mould->script)
        orr_script_free_twin (self->script);
      release_mould (self->mould);
      return;
    }
  release (self->states);
  release_triggers (self->rules);
  release_triggers (self->animations);
  g_free (self->current);
  release_ledger (self->changes);
  release_ledger (self->takings);
  release_ledger (self->firings);
  release_ledger (self->keyframes);
  g_clear_pointer (&self->script, orr_script_free);
  release (self->state_codes);
  release (self->bindings);
}
