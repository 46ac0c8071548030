#include "visual/orr-script.h"

#include "base/orr-array.h"
#include "model/orr-joints.h"

OrrScript *
orr_script_new (const OrrMember *member, OrrCommons *commons, gboolean is_driven)
{
  OrrScript *self = g_new0 (OrrScript, 1);

  self->model = member->model;
  self->commons = commons;
  self->population = member->population;
  self->entity = member->entity;
  self->is_driven = is_driven;
  self->name = orr_member_dup_name (member);
  self->scope = orr_commons_make_scope (commons, member, is_driven);
  self->compiled = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_expr_free);
  self->watches = orr_array_new (sizeof (OrrWatchedPort), NULL);
  self->is_recalled = g_byte_array_new ();
  for (; orr_script_get_variable (self, self->n_variables)->kind == ORR_SYMBOL_VARIABLE; self->n_variables++)
    g_byte_array_append (self->is_recalled, &(guint8){ TRUE }, 1);
  self->initials = g_ptr_array_new ();
  self->variables = g_new0 (OrrExprValue, self->n_variables + 1);
  for (guint i = 0; i < ORR_N_NOTES; i++)
    self->notes[i] = ORR_NONE;
  for (const OrrNode *joint = NULL; (joint = orr_joint_find_next (member->body, joint));)
    {
      self->joints = self->joints ? self->joints : orr_array_new (sizeof (double), NULL);
      g_array_append_vals (self->joints, &(double){ orr_joint_read (joint).start }, 1);
    }
  return self;
}

OrrScript *
orr_script_new_twin (const OrrScript *mould, const OrrMember *member)
{
  OrrScript *self = g_memdup2 (mould, sizeof *mould);

  self->model = member->model;
  self->population = member->population;
  self->entity = member->entity;
  self->name = orr_member_dup_name (member);
  self->scratch = (OrrArena){ 0 };
  self->variables = g_new0 (OrrExprValue, self->n_variables + 1);
  return self;
}

void
orr_script_free_twin (OrrScript *self)
{
  g_free (self->name);
  orr_memory_clear (&self->memory);
  orr_arena_clear (&self->scratch);
  g_free (self->variables);
  g_free (self);
}

void
orr_script_free (OrrScript *self)
{
  orr_expr_scope_unref (self->scope);
  g_ptr_array_unref (self->compiled);
  g_ptr_array_unref (self->initials);
  g_clear_pointer (&self->joints, g_array_unref);
  g_array_unref (self->watches);
  g_byte_array_unref (self->is_recalled);
  g_clear_pointer (&self->aliases, g_hash_table_unref);
  orr_script_free_twin (self);
}

static guint32
claim (OrrScript *self, guint32 *slot, gboolean is_recalled)
{
  if (*slot == ORR_NONE)
    *slot = g_byte_array_append (self->is_recalled, &(guint8){ FALSE }, 1)->len - 1;
  self->is_recalled->data[*slot] |= is_recalled;
  return *slot;
}

static guint32
watch (OrrScript *self, const char *port, OrrDirection direction, gboolean is_recalled)
{
  for (guint i = 0;; i++)
    {
      OrrWatchedPort *found;

      if (i == self->watches->len)
        g_array_append_vals (self->watches, &(OrrWatchedPort){ port, direction, ORR_NONE }, 1);
      found = &g_array_index (self->watches, OrrWatchedPort, i);
      if (found->direction == direction && g_ascii_strcasecmp (found->port, port) == 0)
        return claim (self, &found->slot, is_recalled);
    }
}

/* Sees to it that @input can be read. What is shown is read at any playhead, and so needs its history. */
static void
provide (OrrScript *self, OrrSymbol *input, const OrrNode *node, gboolean is_shown)
{
  switch ((OrrNameRole) input->role)
    {
    case ORR_NAME_INPUT:
    case ORR_NAME_OUTPUT:
      input->slot =
          watch (self, input->name,
                 input->role == ORR_NAME_INPUT ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT, is_shown);
      break;
    case ORR_NAME_FIELD:
    case ORR_NAME_REPORT:
      input->slot = watch (self, "state", ORR_DIRECTION_OUTPUT, is_shown);
      break;
    case ORR_NAME_STATE:
    case ORR_NAME_SINCE:
      input->slot = claim (
          self, &self->notes[input->role == ORR_NAME_STATE ? ORR_NOTE_STATE : ORR_NOTE_ENTERED], is_shown);
      break;
    case ORR_NAME_VALUE:
    case ORR_NAME_PORT:
      if (is_shown && node->type == &orr_state_type)
        claim (self, &self->notes[ORR_NOTE_TAKEN], TRUE);
      if (is_shown && node->type != &orr_animation_type)
        claim (self, &self->notes[ORR_NOTE_LATEST], TRUE);
      break;
    default:
      self->uses_name |= input->role == ORR_NAME_MODEL;
    }
}

const OrrExpr *
orr_script_compile (OrrScript *self, const OrrNode *node, const OrrProperty *property, const char *text)
{
  OrrExpr *expr = orr_expressions_compile (self->scope, node, property, text);
  gboolean is_shown = property->hint == ORR_HINT_TEMPLATE || node->type == &orr_binding_type;

  if (node->type == &orr_variable_type)
    g_ptr_array_add (self->initials, expr);
  if (!expr)
    return NULL;
  for (guint i = 0; i < expr->uses->len; i++)
    provide (self, (OrrSymbol *) g_array_index (expr->uses, OrrExprUse, i).symbol, node, is_shown);
  g_ptr_array_add (self->compiled, expr);
  return expr;
}

static OrrExprValue
make_zero (OrrExprType type, OrrArena *arena)
{
  switch (type.kind)
    {
    case ORR_EXPR_BOOLEAN:
    case ORR_EXPR_INTEGER:
    case ORR_EXPR_REAL:
    case ORR_EXPR_ENUM:
      return orr_expr_convert (orr_expr_integer (0), type, arena);
    case ORR_EXPR_STRING:
      return orr_expr_string (orr_span (""));
    case ORR_EXPR_VECTOR:
      return orr_expr_vector (0, 0, 0, arena);
    case ORR_EXPR_ARRAY:
      return orr_expr_array (NULL, 0, arena);
    default:
      return ORR_EXPR_NOTHING;
    }
}

void
orr_script_start (OrrScript *self, guint32 n_cells, const GArray *states)
{
  self->states = states;
  orr_memory_init (&self->memory, n_cells, self->is_recalled->len);
  for (guint32 cell = 0; cell < self->memory.n_cells; cell++)
    for (guint i = 0; i < self->n_variables; i++)
      {
        OrrOccasion occasion = { 0, cell, ORR_NONE, 0, TRUE };
        OrrExprType type = orr_script_get_variable (self, i)->type;
        const OrrExpr *initial = self->initials->pdata[i];
        OrrExprValue value = initial ? orr_script_evaluate (self, initial, &occasion, &self->scratch)
                                     : make_zero (type, &self->scratch);

        orr_memory_record (&self->memory, 0, cell, i, orr_expr_convert (value, type, &self->scratch));
        orr_arena_reset (&self->scratch);
      }
}

void
orr_script_restart (OrrScript *self, const OrrOccasion *occasion)
{
  for (guint slot = 0; slot < self->memory.n_slots; slot++)
    orr_memory_record (&self->memory, occasion->after, 0, slot,
                       orr_memory_recall (&self->memory, 0, 0, slot));
}

void
orr_script_alias (OrrScript *self, guint32 channel, const char *port)
{
  if (g_str_equal (port, orr_trace_get_channel (self->commons->trace, channel)->port))
    return;
  if (!self->aliases)
    self->aliases = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (self->aliases, GUINT_TO_POINTER (channel), g_strdup (port));
}

gboolean
orr_script_find_key (const OrrExpr *expr, guint32 *slot)
{
  gboolean found = FALSE;

  *slot = ORR_NONE;
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->uses, OrrExprUse, i).symbol;
      gboolean is_watched = symbol->group || symbol->role == ORR_NAME_REPORT;
      guint32 key = is_watched ? symbol->slot : ORR_NONE;

      if (symbol->kind == ORR_SYMBOL_CONSTANT)
        continue;
      if ((!is_watched && symbol->role != ORR_NAME_VALUE) || (found && key != *slot))
        return FALSE;
      found = TRUE;
      *slot = key;
    }
  return TRUE;
}
