#include "visual/orr-fields.h"

#include "base/orr-array.h"
#include "visual/orr-ports.h"
#include "visual/orr-visual-scope.h"

GStrv
orr_fields_list (OrrVisual *visual, const OrrNode *model)
{
  g_autoptr (OrrExprScope) scope = orr_visual_make_scope (visual, model);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const OrrSymbol *group = orr_expr_scope_find_group (scope, "state");
  const GPtrArray *symbols = orr_expr_scope_list (scope);

  for (guint i = 0; group && i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];

      if (symbol->group == group && !symbol->is_assumed)
        g_strv_builder_add (names, symbol->name);
    }
  return g_strv_builder_end (names);
}

char *
orr_field_spell (const char *field)
{
  g_autofree char *name = orr_expr_quote_name (field);

  return g_strconcat ("state.", name, NULL);
}

char *
orr_field_spell_equality (const char *field, OrrValue value)
{
  g_autofree char *subject = orr_field_spell (field);
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);
  g_autoptr (GString) escaped = g_string_new (text);

  if (value.type != ORR_VALUE_TEXT || g_str_equal (text, "true") || g_str_equal (text, "false"))
    return g_strdup_printf ("%s == %s", subject, text);
  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  return g_strdup_printf ("%s == \"%s\"", subject, escaped->str);
}

const OrrHistogram *
orr_field_count_values (OrrWiring *wiring, const OrrNode *model, const char *field)
{
  g_autoptr (GArray) ports = orr_ports_list (wiring, model);
  g_autoptr (GArray) channels = orr_array_new (sizeof (guint32), NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      for (guint c = 0; orr_model_port_is_heard (port, model) && c < port->channels->len; c++)
        {
          guint32 channel = g_array_index (port->channels, guint32, c);

          if (orr_trace_get_channel (orr_wiring_get_trace (wiring), channel)->kind == ORR_EVENT_STATE)
            g_array_append_val (channels, channel);
        }
    }
  return orr_census_count_field (orr_wiring_get_census (wiring), channels, field);
}

/* The scope knows the fields of only a few reports, so the others have to be read too. */
static gboolean
is_missing (OrrVisual *visual, const OrrNode *model, const OrrSymbol *symbol)
{
  const OrrHistogram *seen;

  if (symbol->role != ORR_NAME_FIELD || !symbol->is_assumed)
    return FALSE;
  seen = orr_field_count_values (orr_visual_get_wiring (visual), model, symbol->name);
  return seen->n_events > 0 && seen->values->len == 0 && !seen->is_estimate;
}

char *
orr_fields_find_missing (OrrVisual *visual, const OrrNode *node, const OrrProperty **property)
{
  const OrrNode *model = orr_node_get_model (node);
  g_autoptr (OrrExprScope) scope = NULL;

  for (guint i = 0; model && i < node->type->n_properties; i++)
    {
      g_autoptr (OrrExpr) expr = NULL;

      *property = &node->type->properties[i];
      if (!orr_property_has_expressions (*property) || !strstr (node->values[i].text, "state.") ||
          !orr_node_uses (node, *property))
        continue;
      scope = scope ? scope : orr_visual_make_scope (visual, model);
      expr = orr_expressions_compile (scope, node, *property, node->values[i].text);
      for (guint u = 0; expr && u < expr->uses->len; u++)
        if (is_missing (visual, model, g_array_index (expr->uses, OrrExprUse, u).symbol))
          return g_strdup (g_array_index (expr->uses, OrrExprUse, u).symbol->name);
    }
  return NULL;
}
