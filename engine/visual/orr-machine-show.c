#include "base/orr-text.h"
#include "expr/orr-expr-format.h"
#include "model/orr-binding.h"
#include "visual/orr-faults.h"
#include "visual/orr-model-values.h"

guint
orr_machine_count_variables (const OrrMachine *self)
{
  return self && self->script ? self->script->n_variables : 0;
}

const char *
orr_machine_name_variable (const OrrMachine *self, guint index)
{
  return orr_script_get_variable (self->script, index)->name;
}

static OrrExprValue
read_variable (const OrrMachine *self, guint index, OrrPlayhead playhead, guint32 cell, OrrArena *arena)
{
  OrrOccasion occasion = { playhead.row, cell, ORR_NONE, MAX (playhead.time, 0) };

  return orr_model_values_name (self->commons->trace,
                                orr_script_read_variable (orr_machine_wake (self), index, &occasion, arena),
                                arena);
}

char *
orr_machine_format_variable (const OrrMachine *self, guint index, OrrPlayhead playhead, guint32 cell)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (OrrArena) arena = { 0 };

  orr_expr_append (text, read_variable (self, index, playhead, cell, &arena), ORR_EXPR_PLAIN);
  return orr_text_dup (orr_span (text->str));
}

void
orr_machine_append_variable_json (const OrrMachine *self, guint index, OrrPlayhead playhead, guint32 cell,
                                  GString *out)
{
  g_auto (OrrArena) arena = { 0 };

  orr_expr_append_json (out, read_variable (self, index, playhead, cell, &arena));
}

/* Its event is the one that last set off a rule, if @is_of_state and there was one; otherwise the latest. */
static OrrOccasion
look_back (const OrrScript *script, OrrPlayhead playhead, guint32 cell, gboolean is_of_state)
{
  OrrOccasion occasion = { playhead.row, cell, ORR_NONE, MAX (playhead.time, 0), FALSE };

  if (is_of_state)
    occasion.event = orr_script_get (script, &occasion, script->notes[ORR_NOTE_TAKEN]);
  if (occasion.event == ORR_NONE)
    occasion.event = orr_script_get (script, &occasion, script->notes[ORR_NOTE_LATEST]);
  return occasion;
}

static char *
fill_in (const OrrScript *script, const OrrExpr *template, OrrOccasion occasion)
{
  g_auto (OrrArena) arena = { 0 };

  return orr_span_dup (orr_expr_get_text (orr_script_evaluate (script, template, &occasion, &arena)));
}

char *
orr_machine_dup_label (const OrrMachine *self, OrrPlayhead playhead, guint32 cell, guint32 state)
{
  const OrrExpr *label = !self               ? NULL
                         : state == ORR_NONE ? self->label
                         : state < self->state_codes->len
                             ? g_array_index (self->state_codes, OrrStateCode, state).label
                             : NULL;

  const OrrScript *script = label ? orr_machine_wake (self) : NULL;

  return label ? fill_in (script, label, look_back (script, playhead, cell, state != ORR_NONE)) : NULL;
}

char *
orr_machine_dup_firing_text (const OrrMachine *self, const OrrHappening *firing)
{
  const OrrExpr *text = g_array_index (self->animations, OrrTrigger, firing->index).effect;

  return text ? fill_in (self->script, text,
                         (OrrOccasion){ firing->row + 1, firing->cell, firing->row, -1, FALSE })
              : NULL;
}

static void
bind_color (const OrrBinding *binding, OrrExprValue value, OrrColor *color, OrrArena *arena)
{
  double share = (orr_expr_get_real (value) - binding->low) / (binding->high - binding->low);

  value = orr_expr_convert (value, ORR_EXPR_TYPE (ORR_EXPR_COLOR), arena);
  if (value.kind == ORR_EXPR_COLOR)
    *color = (OrrColor) value.integer;
  else if (!isnan (share))
    *color = orr_color_scale (CLAMP (share, 0, 1));
}

static void
apply (const OrrBinding *binding, OrrExprValue value, OrrBound *bound, OrrArena *arena)
{
  if (binding->property == ORR_BOUND_COLOR)
    bind_color (binding, value, &bound->color, arena);
  else if (orr_binding_is_transform (binding->property))
    orr_binding_transform (binding->property, value, bound->size, bound->position, bound->rotation, arena);
  else if (orr_expr_get_truth (value).kind == ORR_EXPR_BOOLEAN)
    bound->hidden = !orr_expr_holds (value);
}

char *
orr_machine_dup_binding_fault (const OrrMachine *self, const OrrBinding *binding, OrrPlayhead playhead)
{
  const OrrScript *script = orr_machine_wake (self);
  OrrOccasion occasion = look_back (script, playhead, 0, FALSE);
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value = orr_script_evaluate (script, binding->expression, &occasion, &arena);
  double sum = value.kind == ORR_EXPR_VECTOR ? value.parts[0] + value.parts[1] + value.parts[2]
                                             : orr_expr_get_real (value);

  return isfinite (sum) ? NULL : orr_script_dup_fault (script, binding->expression, &occasion);
}

void
orr_machine_apply_bindings (const OrrMachine *self, OrrPlayhead playhead, OrrBound *bound)
{
  g_auto (OrrArena) arena = { 0 };

  for (guint i = 0; i < self->bindings->len; i++)
    {
      const OrrBinding *binding = &g_array_index (self->bindings, OrrBinding, i);
      const OrrScript *script = orr_machine_wake (self);
      OrrOccasion occasion = look_back (script, playhead, 0, FALSE);

      apply (binding, orr_script_evaluate (script, binding->expression, &occasion, &arena), bound, &arena);
    }
}
