#include "model/orr-describe.h"

#include "model/orr-couplings.h"

#include <glib/gi18n-lib.h>

static const char *
name_state (const OrrDocument *document, const OrrNode *node, const char *property, const char *unset)
{
  OrrId id = orr_node_get (node, property)->id;
  const OrrNode *state = orr_document_lookup (document, id);

  return state && state->type == &orr_state_type ? orr_node_get (state, "name")->text : id ? "?" : unset;
}

static const char *
name_choice (const OrrNode *node, const char *name)
{
  return _(node->type->properties[orr_type_find (node->type, name)].choices[orr_node_get (node, name)->integer].label);
}

char *
orr_describe_title (const OrrDocument *document, const OrrNode *node)
{
  if (node->type == &orr_rule_type)
    return g_strdup_printf ("%s → %s", name_state (document, node, "from", _("any")),
                                                   name_state (document, node, "to", "?"));
  if (node->type == &orr_animation_type)
    {
      const char *text = orr_node_get (node, "text")->text;

      return orr_node_get (node, "effect")->integer == ORR_EFFECT_PULSE
          ? g_strdup (_("Pulse"))
          : g_strdup_printf (_("“%s”"), *text ? text : "{value}");
    }
  if (node->type == &orr_coupling_type)
    return orr_coupling_describe (document, node);
  if (node->type == &orr_binding_type)
    return g_strdup (name_choice (node, "property"));
  if (node->type == &orr_log_type && *orr_node_get (node, "path")->text)
    return g_filename_display_basename (orr_node_get (node, "path")->text);
  if (orr_type_find (node->type, "name") >= 0 && *orr_node_get (node, "name")->text)
    return g_strdup (orr_node_get (node, "name")->text);
  return g_strdup (_(node->type->label));
}

char *
orr_describe_trigger (const OrrNode *node)
{
  const char *port;
  GString *text;

  if (node->type == &orr_variable_type)
    return g_strdup (name_choice (node, "type"));
  if (node->type == &orr_binding_type)
    return g_strdup (orr_node_get (node, "expression")->text);
  if (orr_type_find (node->type, "match") < 0)
    return NULL;
  port = *orr_node_get (node, "port")->text ? orr_node_get (node, "port")->text : _("any port");
  text = g_string_new (NULL);
  switch (orr_node_get (node, "direction")->integer)
    {
    case ORR_DIRECTION_INPUT:
      g_string_printf (text, _("input on %s"), port);
      break;
    case ORR_DIRECTION_OUTPUT:
      g_string_printf (text, _("output on %s"), port);
      break;
    default:
      g_string_printf (text, _("on %s"), port);
    }
  if (orr_node_get (node, "match")->integer == ORR_MATCH_EQUALS)
    g_string_append_printf (text, " = %s", orr_node_get (node, "value")->text);
  else if (orr_node_get (node, "match")->integer == ORR_MATCH_EXPRESSION &&
           *orr_node_get (node, "expression")->text)
    g_string_append_printf (text, ", %s", orr_node_get (node, "expression")->text);
  else if (orr_node_get (node, "match")->integer == ORR_MATCH_RANGE)
    g_string_append_printf (text, ", %s < x < %s",
                            orr_number_format (orr_node_get (node, "above")->real).text,
                            orr_number_format (orr_node_get (node, "below")->real).text);
  return g_string_free (text, FALSE);
}
