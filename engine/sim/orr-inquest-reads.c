#include "sim/orr-inquest-private.h"

#include "base/orr-hash.h"
#include "expr/orr-expr-format.h"
#include "expr/orr-expr-spy.h"
#include "sim/orr-spaces-private.h"
#include "trace/orr-cell-calls.h"

#include <glib/gi18n-lib.h>

/* Standing between an expression and its model, to note what it reads and sets. */

#define MAX_CLUES 200
#define MAX_ITEMS 8
#define MAX_CHARACTERS 80

typedef struct
{
  OrrInquest *inquest;
  OrrTurn *turn;
  OrrClueUse use;
} Spy;

static const char *
format_value (OrrInquest *self, OrrExprValue value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (OrrArena) arena = { 0 };

  if (value.kind == ORR_EXPR_UNDEFINED)
    return NULL;
  if (value.kind == ORR_EXPR_ARRAY && value.length > MAX_ITEMS)
    g_string_printf (text, _("%u items"), value.length);
  else
    orr_expr_append (text, orr_sim_name_models (self->sim, value, &arena), ORR_EXPR_ROUNDED);
  if (g_utf8_strlen (text->str, -1) > MAX_CHARACTERS)
    g_string_append (
        g_string_truncate (text, (gsize) (g_utf8_offset_to_pointer (text->str, MAX_CHARACTERS) - text->str)),
        "…");
  return g_string_chunk_insert (self->texts, text->str);
}

void
orr_inquest_add_clue (OrrInquest *self, OrrClue clue, const OrrExprValue *value)
{
  GArray *clues = self->doing.deed ? self->doing.deed->clues : NULL;

  if (!clues || (clue.use && (clue.by == self->doing.id || clues->len >= MAX_CLUES)))
    return;
  for (guint i = 0; clue.use && i < clues->len; i++)
    {
      OrrClue *known = &g_array_index (clues, OrrClue, i);

      if (known->use && known->entity == clue.entity && known->cell == clue.cell &&
          g_str_equal (known->name, clue.name))
        {
          known->use = known->use == ORR_USE_RIVAL && clue.use == ORR_USE_GUARD ? clue.use : known->use;
          return;
        }
    }
  clue.name = clue.name ? g_string_chunk_insert_const (self->texts, clue.name) : NULL;
  clue.value = value ? format_value (self, *value) : NULL;
  g_array_append_val (clues, clue);
}

static guint32
get_own_entity (const Spy *self)
{
  return orr_esm_get_entity (self->turn->sim, self->turn->esm);
}

static void
note (const Spy *self, OrrClue clue, const char *name, OrrExprValue value)
{
  clue.use = self->use;
  clue.name = name;
  orr_inquest_add_clue (self->inquest, clue, &value);
}

static void
note_port (const Spy *self, guint32 entity, const OrrSymbol *symbol, OrrExprValue value)
{
  const GArray *ports = self->turn->sim->esms[entity].program->ports;
  g_autofree char *name = orr_symbol_spell (symbol);
  OrrDeedId by = orr_inquest_recall (
      self->inquest, entity, symbol->role == ORR_NAME_INPUT ? ORR_MARK_INPUT : ORR_MARK_OUTPUT,
      symbol->slot < ports->len ? g_array_index (ports, OrrPortPlan, symbol->slot).number : 0);

  note (self, orr_clue_make (ORR_CLUE_VALUE, entity, by), name, value);
}

static gboolean
is_kept (const OrrSymbol *symbol)
{
  return symbol->kind == ORR_SYMBOL_VARIABLE || symbol->role == ORR_NAME_JOINT ||
         symbol->role == ORR_NAME_POSITION || symbol->role == ORR_NAME_ROTATION;
}

static void
note_read (const Spy *self, guint32 entity, const OrrSymbol *symbol, OrrExprValue value)
{
  OrrInquest *inquest = self->inquest;

  if (!inquest->doing.deed || !symbol)
    return;
  if (is_kept (symbol))
    note (self, orr_inquest_ask_value (inquest, entity, symbol->name), symbol->name, value);
  else if (symbol->role == ORR_NAME_STATE)
    note (self, orr_inquest_ask_state (inquest, entity), symbol->name, value);
  else if (symbol->role == ORR_NAME_INPUT || symbol->role == ORR_NAME_OUTPUT)
    note_port (self, entity, symbol, value);
  else if (symbol->role == ORR_NAME_SINCE || (symbol->role == ORR_NAME_TIME && self->use == ORR_USE_GUARD))
    note (self, orr_clue_make (ORR_CLUE_CLOCK, entity, orr_inquest_ask_state (inquest, entity).by),
          symbol->name, value);
}

static void
note_write (const Spy *self, guint32 entity, const OrrSymbol *symbol)
{
  if (!symbol || !is_kept (symbol) || self->turn->is_rehearsal)
    return;
  orr_inquest_mark_value (self->inquest, entity, symbol->name);
  if (symbol->kind != ORR_SYMBOL_VARIABLE)
    orr_inquest_mark (self->inquest, entity, ORR_MARK_MOTION, 0, self->inquest->doing.id);
}

static void
on_loaded (guint32 slot, gpointer data)
{
  const Spy *self = data;

  note_read (self, get_own_entity (self), self->turn->esm->program->slots[slot].symbol,
             self->turn->context.variables[slot]);
}

static void
on_stored (guint32 slot, gpointer data)
{
  const Spy *self = data;

  note_write (self, get_own_entity (self), self->turn->esm->program->slots[slot].symbol);
}

static OrrExprValue
read_input (const OrrSymbol *symbol, gpointer data)
{
  const Spy *self = data;
  OrrExprValue value = orr_turn_read (symbol, self->turn);

  note_read (self, get_own_entity (self), symbol, value);
  return value;
}

static OrrExprValue
read_item (const OrrSymbol *symbol, guint index, gpointer data)
{
  return orr_turn_read_item (symbol, index, ((Spy *) data)->turn);
}

static void
write_input (const OrrSymbol *symbol, OrrExprValue value, gpointer data)
{
  const Spy *self = data;

  orr_turn_host.write (symbol, value, self->turn);
  note_write (self, get_own_entity (self), symbol);
}

static void
measure (const OrrSymbol *variable, gpointer data)
{
  const Spy *self = data;

  orr_turn_host.measure (variable, self->turn);
}

static const OrrSymbol *
find_field (const Spy *self, OrrExprValue model, const char *name)
{
  OrrSim *sim = self->turn->sim;

  return orr_sim_has_model (sim, model)
             ? orr_names_find_field (orr_program_get_scope (sim->esms[model.length].program, sim), name)
             : NULL;
}

static OrrExprValue
read_field (OrrExprValue model, const char *name, guint index, gpointer data)
{
  const Spy *self = data;
  OrrExprValue value = orr_turn_host.read_field (model, name, index, self->turn);
  const OrrSymbol *symbol = self->inquest->doing.deed ? find_field (self, model, name) : NULL;

  if (symbol && symbol->role != ORR_NAME_CHILD)
    note_read (self, model.length, symbol,
               index == ORR_EXPR_WHOLE ? value
                                       : orr_turn_host.read_field (model, name, ORR_EXPR_WHOLE, self->turn));
  return value;
}

static void
write_field (OrrExprValue model, const char *name, OrrExprValue value, gpointer data)
{
  const Spy *self = data;

  orr_turn_host.write_field (model, name, value, self->turn);
  note_write (self, model.length, find_field (self, model, name));
}

static void
note_cells (const Spy *self, OrrHostFunction function, const OrrExprValue *args, guint n_args,
            OrrExprValue result)
{
  const OrrSim *sim = self->turn->sim;
  const OrrSpaceProgram *space = sim->esms[args[0].length].program->space;
  g_autofree char *port = orr_cell_call_dup_name (args, n_args);
  OrrClue clue = orr_clue_make (ORR_CLUE_CELLS, args[0].length,
                                orr_inquest_recall (self->inquest, args[0].length, ORR_MARK_TURN, 0));
  OrrCoords coords = { 0 };

  if (!space || result.kind == ORR_EXPR_UNDEFINED)
    return;
  for (guint d = 0; function == ORR_HOST_CELL && d < args[1].length; d++)
    coords.at[d] = (gint32) orr_expr_get_real (args[1].items[d]);
  clue.cell = function == ORR_HOST_CELL ? orr_cell_grid_find (&space->plan->grid, &coords) : ORR_NONE;
  clue.cell_port = g_string_chunk_insert_const (self->inquest->texts, port);
  clue.row = orr_recorder_count_rows (sim->recorder);
  note (self, clue, function == ORR_HOST_CELL ? "cell()" : "cells()", result);
}

/* Of the functions that change nothing. */
static void
note_question (const Spy *self, OrrHostFunction function, const OrrSymbol *named, const OrrExprValue *args,
               guint n_args, OrrExprValue result)
{
  OrrInquest *inquest = self->inquest;
  g_autofree char *name = function == ORR_HOST_ARRIVED ? g_strdup_printf ("arrived(%s)", named->name) : NULL;

  if (name)
    note (self, orr_inquest_ask_value (inquest, get_own_entity (self), named->name), name, result);
  else if (n_args == 0)
    note (self, orr_inquest_ask_value (inquest, 0, ORR_CONTACTS_VARIABLE), ORR_CONTACTS_VARIABLE, result);
  else if (args[0].kind != ORR_EXPR_MODEL)
    return;
  else if (function == ORR_HOST_EXISTS)
    note (self,
          orr_clue_make (ORR_CLUE_VALUE, args[0].length,
                         orr_inquest_recall (inquest, args[0].length, ORR_MARK_BIRTH, 1)),
          "exists()", result);
  else if (orr_host_function_reads_cells (function))
    note_cells (self, function, args, n_args, result);
  else if (function == ORR_HOST_TOUCHING || function == ORR_HOST_CONTACTS)
    note (self, orr_inquest_ask_value (inquest, args[0].length, ORR_TOUCHING_VARIABLE),
          function == ORR_HOST_TOUCHING ? ORR_TOUCHING_VARIABLE : ORR_CONTACTS_VARIABLE, result);
  else
    for (guint i = 0; i < n_args && orr_sim_has_model (inquest->sim, args[i]); i++)
      note (self,
            orr_clue_make (ORR_CLUE_MOTION, args[i].length,
                           orr_inquest_recall_motion (inquest, args[i].length)),
            function == ORR_HOST_GAP     ? "gap()"
            : function == ORR_HOST_WHERE ? "where()"
                                         : "local()",
            result);
}

static OrrExprValue
call (OrrHostFunction function, const OrrSymbol *named, const OrrExprValue *args, guint n_args, gpointer data)
{
  const Spy *self = data;
  OrrInquest *inquest = self->inquest;
  OrrExprValue result = orr_turn_host.call (function, named, args, n_args, self->turn);

  if (*self->turn->context.fault)
    return result;
  if (function == ORR_HOST_MOVE)
    orr_inquest_mark_move (inquest, get_own_entity (self),
                           self->turn->esm->program->controllers->pdata[named->slot]);
  else if (function == ORR_HOST_CREATE)
    orr_inquest_mark (inquest, result.length, ORR_MARK_BIRTH, 0, inquest->doing.id);
  else if (function == ORR_HOST_DESTROY)
    orr_inquest_mark (inquest, args[0].length, ORR_MARK_BIRTH, 1, inquest->doing.id);
  else if (function < ORR_HOST_ARRIVED)
    note_write (self, args[0].length,
                &(OrrSymbol){ "position", ORR_SYMBOL_INPUT, .role = ORR_NAME_POSITION });
  else if (inquest->doing.deed && !orr_host_function_is_statistic (function))
    note_question (self, function, named, args, n_args, result);
  return result;
}

OrrExprValue
orr_inquest_run (OrrInquest *self, OrrTurn *turn, const OrrExpr *expr, OrrClueUse use)
{
  static const OrrExprHost host = { write_input, read_field, write_field, call, measure };
  static const OrrExprSpy hooks = { on_loaded, on_stored };
  Spy spy = { self, turn, use };
  OrrExprContext context = turn->context;
  GArray *clues = self->doing.deed ? self->doing.deed->clues : NULL;

  for (guint i = 0; use == ORR_USE_GUARD && clues && i < clues->len; i++)
    if (g_array_index (clues, OrrClue, i).use == ORR_USE_GUARD)
      g_array_index (clues, OrrClue, i).use = ORR_USE_RIVAL;
  context.data = &spy;
  context.read = read_input;
  context.read_item = read_item;
  context.host = &host;
  return orr_expr_run_spied (expr, &context, &hooks);
}

void
orr_inquest_try (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc, const OrrExpr *expr,
                 OrrClueUse use)
{
  g_autofree char *fault = NULL;
  g_auto (OrrArena) arena = { 0 };
  OrrTurn copy = *turn;
  OrrRandom random;

  if (!expr)
    return;
  random = orr_esm_fork_random (turn->esm, arc, expr);
  copy.context.data = &copy;
  copy.context.arena = &arena;
  copy.context.random = &random;
  copy.context.fault = &fault;
  orr_inquest_run (self, &copy, expr, use);
}
