#include "expr/orr-expr-code.h"
#include "expr/orr-expr-field.h"
#include "trace/orr-packed.h"
#include "trace/orr-run-changes.h"
#include "visual/orr-faults.h"
#include "visual/orr-model-values.h"
#include "visual/orr-script.h"

/* Most tuples are shorter than this, and are read in one pass. */
#define FEW_ELEMENTS 16

typedef struct
{
  const OrrScript *script;
  const OrrOccasion *occasion;
  OrrArena *arena;
} Reader;

guint32
orr_script_get (const OrrScript *self, const OrrOccasion *occasion, guint32 slot)
{
  OrrExprValue value = slot == ORR_NONE ? ORR_EXPR_NOTHING
                       : occasion->is_now
                           ? orr_memory_get_now (&self->memory, occasion->cell)[slot]
                           : orr_memory_recall (&self->memory, occasion->after, occasion->cell, slot);

  return value.kind == ORR_EXPR_INTEGER ? (guint32) value.integer : ORR_NONE;
}

static OrrExprValue translate (OrrValue value, OrrArena *arena);

static OrrExprValue
translate_tuple (OrrValue tuple, OrrArena *arena)
{
  OrrValue few[FEW_ELEMENTS];
  OrrValue *elements = few;
  guint count = orr_value_list_elements (tuple, few, FEW_ELEMENTS);
  OrrExprValue *items;

  if (count == FEW_ELEMENTS)
    {
      count = orr_value_count_elements (tuple);
      elements = orr_arena_alloc (arena, count * sizeof *elements);
      orr_value_list_elements (tuple, elements, count);
    }
  items = orr_arena_alloc (arena, count * sizeof *items);
  for (guint i = 0; i < count; i++)
    items[i] = translate (elements[i], arena);
  return (OrrExprValue){ ORR_EXPR_ARRAY, count, .items = items };
}

static OrrExprValue
translate (OrrValue value, OrrArena *arena)
{
  switch (value.type)
    {
    case ORR_VALUE_NUMBER:
      return orr_expr_number (value.number);
    case ORR_VALUE_TEXT:
      return orr_expr_string ((OrrSpan){ value.text, value.text + value.length });
    case ORR_VALUE_TUPLE:
      return translate_tuple (value, arena);
    case ORR_VALUE_PACKED:
      return orr_packed_read (value.packed, 0, arena);
    default:
      return ORR_EXPR_NOTHING;
    }
}

static const OrrSpace *
get_space (const OrrScript *script)
{
  return script->model != ORR_NONE ? orr_trace_get_model (script->commons->trace, script->model)->space
                                   : NULL;
}

/* What the cell starts with on @port, or on any for NULL. */
static OrrValue
get_initial (const Reader *self, const char *port)
{
  const OrrSpace *space = get_space (self->script);

  for (char **name = space ? space->initial_ports : NULL; name && *name; name++)
    if (space->initial && self->occasion->cell < space->initial->len &&
        (!port || g_ascii_strcasecmp (port, *name) == 0))
      return g_array_index (space->initial, OrrValue, self->occasion->cell);
  return (OrrValue){ ORR_VALUE_NONE };
}

G_ALWAYS_INLINE static inline OrrValue
get_event_value (const Reader *self)
{
  const OrrTrace *trace = self->script->commons->trace;
  const OrrOccasion *occasion = self->occasion;

  if (occasion->event == ORR_NONE)
    return get_initial (self, NULL);
  return orr_trace_decode (trace, occasion->is_now ? occasion->code
                                                   : orr_trace_get_event (trace, occasion->event).code);
}

static OrrValue
get_watched (const Reader *self, const OrrSymbol *input)
{
  OrrCode code = orr_script_get (self->script, self->occasion, input->slot);

  if (code != ORR_NONE)
    return orr_trace_decode (self->script->commons->trace, code);
  return input->role == ORR_NAME_INPUT
             ? (OrrValue){ ORR_VALUE_NONE }
             : get_initial (self, input->role == ORR_NAME_OUTPUT ? input->name : "state");
}

static OrrExprValue
read_field (const Reader *self, const OrrSymbol *input)
{
  OrrValue report = get_watched (self, input);

  if (report.type != ORR_VALUE_TEXT && report.type != ORR_VALUE_TUPLE)
    return ORR_EXPR_NOTHING;
  return orr_expr_get_field (orr_expr_string ((OrrSpan){ report.text, report.text + report.length }),
                             orr_span (input->name), self->arena);
}

static OrrExprValue
read_port (const Reader *self)
{
  const OrrScript *script = self->script;
  guint32 channel;
  const char *alias;

  if (self->occasion->event == ORR_NONE)
    return ORR_EXPR_NOTHING;
  channel = orr_trace_get_row_channel (script->commons->trace, self->occasion->event);
  alias = script->aliases ? g_hash_table_lookup (script->aliases, GUINT_TO_POINTER (channel)) : NULL;
  return orr_expr_string (
      orr_span (alias ? alias : orr_trace_get_channel (script->commons->trace, channel)->port));
}

static OrrExprValue
read_name (const Reader *self)
{
  const OrrSpace *space = get_space (self->script);
  g_autoptr (GString) name = NULL;

  if (!space || self->occasion->cell >= space->n_cells)
    return orr_expr_string (orr_span (self->script->name));
  name = g_string_new (NULL);
  orr_trace_append_name (self->script->commons->trace, name, self->script->model, self->occasion->cell);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), self->arena);
}

static OrrExprValue
read_cell (const Reader *self)
{
  const OrrSpace *space = get_space (self->script);
  OrrExprValue coords[ORR_MAX_DIMS];

  if (!space || self->occasion->cell >= space->n_cells)
    return ORR_EXPR_NOTHING;
  for (guint d = 0; d < space->n_dims; d++)
    coords[d] = orr_expr_integer (orr_space_get_coords (space, self->occasion->cell)[d]);
  return orr_expr_array (coords, space->n_dims, self->arena);
}

static OrrTime
get_time (const OrrScript *script, const OrrOccasion *occasion)
{
  return occasion->time >= 0 ? occasion->time : orr_trace_get_time (script->commons->trace, occasion->event);
}

static OrrExprValue
count_seconds (const Reader *self, OrrTime from)
{

  return orr_expr_real ((double) (get_time (self->script, self->occasion) - from) / ORR_SECOND);
}

static OrrMoment
get_moment (const OrrScript *script, const OrrOccasion *occasion)
{
  return orr_commons_seek (script->commons, (OrrPlayhead){ get_time (script, occasion), occasion->after },
                           occasion->time < 0);
}

/* A variable or a joint. FALSE if the run has not set it by then. */
static gboolean
read_channel (const OrrScript *script, const char *name, const OrrOccasion *occasion, OrrExprValue *value,
              OrrArena *arena)
{
  guint32 channel =
      orr_trace_find_entity_channel (script->commons->trace, script->model, ORR_EVENT_VARIABLE, name);
  OrrMoment moment;

  if (channel == ORR_NONE || occasion->after == 0)
    return FALSE;
  moment = get_moment (script, occasion);
  *value = orr_moment_read_channel (moment, channel, arena);
  return orr_moment_get_code (moment, channel) != ORR_CODE_NONE;
}

/* A model outside any population is single, and sees no parameters. */
static OrrExprValue
read_parameter (const Reader *self, const OrrSymbol *input)
{
  const OrrScript *script = self->script;
  guint32 channel =
      script->population && self->occasion->after > 0
          ? orr_trace_find_change (script->commons->trace, script->population, script->entity, input)
          : ORR_NONE;

  if (channel != ORR_NONE &&
      orr_moment_get_code (get_moment (script, self->occasion), channel) != ORR_CODE_NONE)
    return orr_expr_convert (
        orr_moment_read_channel (get_moment (script, self->occasion), channel, self->arena), input->type,
        self->arena);
  if (script->population)
    return orr_population_read (script->population, script->entity, input);
  return input->role == ORR_NAME_PARAMETER ? ORR_EXPR_NOTHING
                                           : orr_expr_integer (input->role == ORR_NAME_COUNT);
}

/* Until a run has set it, it is as it starts. */
OrrExprValue
orr_script_read_variable (const OrrScript *self, guint index, const OrrOccasion *occasion, OrrArena *arena)
{
  const OrrSymbol *variable = orr_script_get_variable (self, index);
  OrrExprValue value;

  if (self->is_driven && read_channel (self, variable->name, occasion, &value, arena))
    return orr_expr_convert (value, variable->type, arena);
  return orr_memory_recall (&self->memory, occasion->after, occasion->cell, index);
}

static OrrExprValue
read_joint (const Reader *self, const OrrSymbol *joint)
{
  OrrExprValue value;

  if (self->script->commons->trace->run && self->script->model != ORR_NONE &&
      read_channel (self->script, joint->name, self->occasion, &value, self->arena))
    return value;
  return orr_expr_real (g_array_index (self->script->joints, double, joint->slot));
}

static inline OrrExprValue
read_value (const Reader *self)
{
  const OrrTrace *trace = self->script->commons->trace;
  OrrValue value;

  if (trace->run && self->occasion->event != ORR_NONE)
    return orr_run_decode (trace, orr_trace_get_event (trace, self->occasion->event).code, 0, self->arena);
  value = get_event_value (self);
  return value.type == ORR_VALUE_NUMBER ? orr_expr_number (value.number) : translate (value, self->arena);
}

static OrrExprValue
read_watched (const Reader *self, const OrrSymbol *input)
{
  OrrCode code = self->script->commons->trace->run
                     ? orr_script_get (self->script, self->occasion, input->slot)
                     : ORR_NONE;

  return code != ORR_NONE ? orr_run_decode (self->script->commons->trace, code, 0, self->arena)
                          : translate (get_watched (self, input), self->arena);
}

/* A run says itself which state a model is in, and since when. */
static gboolean
asks_run (const Reader *self)
{
  return self->script->is_driven && !self->occasion->is_now;
}

static OrrExprValue
read_state (const Reader *self, const OrrSymbol *input)
{
  const OrrScript *script = self->script;
  const OrrRunStep *step =
      asks_run (self) ? orr_moment_get_step (get_moment (script, self->occasion), script->model) : NULL;
  guint32 state = orr_script_get (script, self->occasion, input->slot);

  for (guint32 i = 0; step && i < script->states->len; i++)
    if (g_array_index (script->states, OrrId, i) == step->state)
      state = i;
  return state != ORR_NONE ? orr_expr_member (input->type.enumeration, state) : ORR_EXPR_NOTHING;
}

static OrrExprValue
read_since (const Reader *self, const OrrSymbol *input)
{
  const OrrScript *script = self->script;
  OrrRow row;

  if (asks_run (self))
    return count_seconds (self,
                          orr_moment_get_entry_time (get_moment (script, self->occasion), script->model));
  row = orr_script_get (script, self->occasion, input->slot);
  return count_seconds (self, row != ORR_NONE ? orr_trace_get_time (script->commons->trace, row) : 0);
}

static OrrExprValue
read_input (const OrrSymbol *input, gpointer data)
{
  const Reader *self = data;

  switch ((OrrNameRole) input->role)
    {
    case ORR_NAME_VALUE:
      return read_value (self);
    case ORR_NAME_PORT:
      return read_port (self);
    case ORR_NAME_MODEL:
      return read_name (self);
    case ORR_NAME_CELL:
      return read_cell (self);
    case ORR_NAME_TIME:
      return count_seconds (self, 0);
    case ORR_NAME_SINCE:
      return read_since (self, input);
    case ORR_NAME_STATE:
      return read_state (self, input);
    case ORR_NAME_FIELD:
      return read_field (self, input);
    case ORR_NAME_PARAMETER:
    case ORR_NAME_INDEX:
    case ORR_NAME_COUNT:
      return read_parameter (self, input);
    case ORR_NAME_JOINT:
      return read_joint (self, input);
    default:
      return read_watched (self, input);
    }
}

/* Reading one element of a logged tuple spares parsing the others. */
static OrrExprValue
read_item (const OrrSymbol *input, guint index, gpointer data)
{
  const Reader *self = data;
  gboolean is_watched =
      input->role == ORR_NAME_INPUT || input->role == ORR_NAME_OUTPUT || input->role == ORR_NAME_REPORT;
  OrrValue whole;

  if (self->script->commons->trace->run || (!is_watched && input->role != ORR_NAME_VALUE))
    return orr_op_apply (ORR_OP_INDEX, read_input (input, data), orr_expr_integer (index), self->arena);
  whole = is_watched ? get_watched (self, input) : get_event_value (self);
  if (whole.type == ORR_VALUE_TUPLE)
    return translate (orr_value_get_element (whole, index), self->arena);
  return whole.type == ORR_VALUE_NUMBER && index == 0 ? orr_expr_number (whole.number) : ORR_EXPR_NOTHING;
}

static OrrExprValue
read_model (OrrExprValue model, const char *name, guint index, gpointer data)
{
  const Reader *self = data;

  return index == ORR_EXPR_WHOLE
             ? orr_model_value_read (get_moment (self->script, self->occasion), model, name, self->arena)
             : ORR_EXPR_NOTHING;
}

/* A reader that notes whether anything was undefined. */
typedef struct
{
  Reader reader;
  gboolean lacks;
} Witness;

static OrrExprValue
note (gpointer witness, OrrExprValue value)
{
  ((Witness *) witness)->lacks |= value.kind == ORR_EXPR_UNDEFINED;
  return value;
}

static OrrExprValue
witness_input (const OrrSymbol *input, gpointer data)
{
  return note (data, read_input (input, data));
}

static OrrExprValue
witness_model (OrrExprValue model, const char *name, guint index, gpointer data)
{
  return note (data, read_model (model, name, index, data));
}

char *
orr_script_dup_fault (const OrrScript *self, const OrrExpr *expr, const OrrOccasion *occasion)
{
  static const OrrExprHost host = { .read_field = witness_model };
  g_auto (OrrArena) arena = { 0 };
  g_autofree char *fault = NULL;
  Witness witness = { { self, occasion, &arena } };
  OrrExprValue *variables = orr_arena_alloc (&arena, self->n_variables * sizeof *variables);

  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->uses, OrrExprUse, i).symbol;

      if (symbol->kind == ORR_SYMBOL_VARIABLE)
        variables[symbol->slot] =
            note (&witness, orr_script_read_variable (self, symbol->slot, occasion, &arena));
    }
  orr_expr_run (expr, &(OrrExprContext){ &arena, variables, witness_input, &witness,
                                         .host = self->commons->trace->run ? &host : NULL, .fault = &fault });
  return witness.lacks ? NULL : g_steal_pointer (&fault);
}

static inline OrrExprValue
run (const OrrScript *self, const OrrExpr *expr, const OrrOccasion *occasion, OrrExprValue *variables,
     OrrArena *arena)
{
  static const OrrExprHost host = { .read_field = read_model };

  return orr_expr_run (expr,
                       &(OrrExprContext){ arena, variables, read_input, &(Reader){ self, occasion, arena },
                                          read_item, self->commons->trace->run ? &host : NULL });
}

OrrExprValue
orr_script_evaluate (const OrrScript *self, const OrrExpr *expr, const OrrOccasion *occasion, OrrArena *arena)
{
  OrrExprValue *variables;

  if (occasion->is_now && (!self->is_driven || occasion->after == 0))
    return run (self, expr, occasion, orr_memory_get_now (&self->memory, occasion->cell), arena);
  variables = orr_arena_alloc (arena, self->n_variables * sizeof *variables);
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->uses, OrrExprUse, i).symbol;

      if (symbol->kind == ORR_SYMBOL_VARIABLE)
        variables[symbol->slot] = orr_script_read_variable (self, symbol->slot, occasion, arena);
    }
  return run (self, expr, occasion, variables, arena);
}

static inline void
reset_scratch (OrrScript *self)
{
  if (self->scratch.used > 0)
    orr_arena_reset (&self->scratch);
}

gboolean
orr_script_test (OrrScript *self, const OrrExpr *condition, const OrrOccasion *occasion)
{
  reset_scratch (self);
  return orr_expr_holds (orr_script_evaluate (self, condition, occasion, &self->scratch));
}

void
orr_script_act (OrrScript *self, const OrrExpr *statements, const OrrOccasion *occasion)
{
  const OrrExprValue *now = orr_memory_get_now (&self->memory, occasion->cell);

  reset_scratch (self);
  for (guint i = 0; i < self->n_variables; i++)
    self->variables[i] = now[i];
  run (self, statements, occasion, self->variables, &self->scratch);
  for (guint i = 0; i < self->n_variables; i++)
    orr_memory_record (&self->memory, occasion->after, occasion->cell, i, self->variables[i]);
}
