#include "visual/orr-model-values.h"

#include "expr/orr-expr-context.h"

typedef struct
{
  const OrrTrace *trace;
  OrrArena *arena;
} Namer;

static OrrExprValue
read_name (OrrExprValue model, const char *field, guint index, gpointer data)
{
  const Namer *namer = data;
  g_autoptr (GString) name = g_string_new (orr_trace_get_model (namer->trace, model.length)->name);

  if (orr_run_get_entity (namer->trace->run, model.length)->made == model.length)
    g_string_append_printf (name, "#%" G_GINT64_FORMAT, model.integer);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), namer->arena);
}

OrrExprValue
orr_model_value_read (OrrMoment moment, OrrExprValue model, const char *field, OrrArena *arena)
{
  const OrrRunStep *step;

  if (g_str_equal (field, "name"))
    return orr_model_values_name (moment.trace, model, arena);
  if (orr_moment_get_serial (moment, model.length) != (guint64) model.integer ||
      !orr_moment_exists (moment, model.length))
    return ORR_EXPR_NOTHING;
  if (!g_str_equal (field, "state"))
    return orr_moment_read (moment, model.length, field, arena);
  step = orr_moment_get_step (moment, model.length);
  return step && step->state_name ? orr_expr_string (orr_span (step->state_name)) : ORR_EXPR_NOTHING;
}

OrrExprValue
orr_model_values_name (const OrrTrace *trace, OrrExprValue value, OrrArena *arena)
{
  static const OrrExprHost host = { .read_field = read_name };

  return trace->run
             ? orr_expr_name_models (
                   &(OrrExprContext){ .arena = arena, .data = &(Namer){ trace, arena }, .host = &host },
                   value)
             : value;
}
