#include "model/orr-describe.h"

#include "model/orr-cdpp-types.h"
#include "model/orr-chart-types.h"
#include "model/orr-experiment-types.h"

#include "base/orr-text.h"
#include "model/orr-classes.h"
#include "model/orr-couplings.h"
#include "model/orr-geo-types.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-label.h"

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

static const char *
get_text (const OrrNode *node, const char *property)
{
  return orr_node_get (node, property)->text;
}

/* The title of what @property refers to, or NULL. */
static char *
name_target (const OrrDocument *document, const OrrNode *node, const char *property)
{
  const OrrNode *target = orr_document_lookup (document, orr_node_get (node, property)->id);

  return target && target->parent && g_str_equal (target->type->name, property)
             ? orr_describe_title (document, target)
             : NULL;
}

static char *
describe_transition (const OrrDocument *document, const OrrNode *node)
{
  const char *from = name_state (document, node, "from", _("any"));

  return orr_node_get (node, "to")->id
             ? g_strdup_printf ("%s → %s", from, name_state (document, node, "to", "?"))
             : g_strdup_printf (_("%s (stays)"), from);
}

static char *
describe_breakpoint (const OrrDocument *document, const OrrNode *node)
{
  g_autofree char *state = name_target (document, node, "state");
  g_autofree char *transition = name_target (document, node, "transition");

  return transition ? g_strdup_printf (_("On %s"), transition)
                    : state
      ? g_strdup_printf (_("In %s"), state)
      : g_strdup (get_text (node, "condition"));
}

static const char *
get_target_name (const OrrDocument *document, const OrrNode *node, const char *property)
{
  const OrrNode *target = orr_document_lookup (document, orr_node_get (node, property)->id);

  return target && orr_type_find (target->type, "name") >= 0 ? get_text (target, "name") : NULL;
}

static char *
describe_series (const OrrDocument *document, const OrrNode *node)
{
  const char *model = get_target_name (document, node, "model");
  const char *part =
      *get_text (node, "of") ? get_text (node, "of") : get_target_name (document, node, "part");

  if (*get_text (node, "label") || !model)
    return g_strdup (get_text (node, "label"));
  return g_strjoin (".", model, orr_node_get (node, "shows")->integer == ORR_SHOWS_STATE ? "state" : part,
                    NULL);
}

static char *
describe_chart (const OrrDocument *document, const OrrNode *node)
{
  const OrrNode *series = orr_node_find_child (node, &orr_chart_series_type);
  g_autofree char *first = series && !*get_text (node, "title") ? describe_series (document, series) : NULL;

  return first ? g_strdup_printf (_("Chart of %s"), first) : g_strdup (get_text (node, "title"));
}

/* Of the nameless parts of a run; NULL or empty where there is nothing to say. */
static char *
summarize (const OrrDocument *document, const OrrNode *node)
{
  g_autofree char *parameter = node->type == &orr_override_type || node->type == &orr_vary_type
                                   ? name_target (document, node, "parameter")
                                   : NULL;

  if (parameter)
    return g_strdup_printf ("%s = %s", parameter,
                            get_text (node, node->type == &orr_vary_type ? "values" : "value"));
  if (node->type == &orr_transition_type)
    return describe_transition (document, node);
  if (node->type == &orr_breakpoint_type)
    return describe_breakpoint (document, node);
  if (node->type == &orr_flow_type && *get_text (node, "of"))
    return g_strdup_printf ("%s′ = %s", get_text (node, "of"),
                            *get_text (node, "rate") ? get_text (node, "rate") : "0");
  if (node->type == &orr_key_type && *get_text (node, "key"))
    return g_strdup_printf ("%s → %s", get_text (node, "key"), get_text (node, "port"));
  if (node->type == &orr_event_type && *get_text (node, "at"))
    return g_strdup_printf ("%s %s %s", get_text (node, "at"), get_text (node, "port"),
                            get_text (node, "value"));
  if (node->type == &orr_chart_type)
    return describe_chart (document, node);
  if (node->type == &orr_chart_series_type)
    return describe_series (document, node);
  if (node->type == &orr_requirement_type)
    return g_strdup (get_text (node, "that"));
  return node->type == &orr_watch_type ? g_strdup (get_text (node, "expression")) : NULL;
}

char *
orr_describe_title (const OrrDocument *document, const OrrNode *node)
{
  g_autofree char *summary = summarize (document, node);

  if (summary && *summary)
    return g_steal_pointer (&summary);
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
  if (node->type == &orr_cell_zone_type)
    return g_strdup_printf (_("Zone of %s"), name_state (document, node, "rules", "?"));
  if (node->type == &orr_cell_link_type)
    return g_strdup_printf (_("%s at %s"), orr_node_get (node, "port")->text,
                               orr_node_get (node, "cell")->text);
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

static char *
describe_controller (const OrrDocument *document, const OrrNode *node)
{
  gint64 drives = orr_node_get (node, "drives")->integer;
  g_autofree char *joint = drives == ORR_DRIVES_JOINT ? name_target (document, node, "joint") : NULL;

  return g_strdup_printf ("%s · %s",
                          joint                           ? joint
                          : drives == ORR_DRIVES_VARIABLE ? get_text (node, "variable")
                                                          : name_choice (node, "drives"),
                          name_choice (node, "law"));
}

static char *
describe_mapping (const OrrNode *node)
{
  gboolean is_value = orr_mapping_get_conversion (node) == ORR_CONVERT_VALUE;

  if (!*get_text (node, "of"))
    return NULL;
  return g_strdup_printf ("%s.%s %s %s", get_text (node, "of"),
                          get_text (node, orr_mapping_is_aware (node) ? "meaning" : "from"),
                          orr_mapping_is_two_way (node) ? "↔" : "→",
                          is_value ? get_text (node, "to")
                                   : orr_mapping_get_conversion (node) == ORR_CONVERT_MESH
                              ? _("mesh")
                              : _("colour"));
}

char *
orr_describe_detail (const OrrDocument *document, const OrrNode *node)
{
  if (node->type == &orr_transition_type)
    return orr_transition_label_format (document, node);
  if (node->type == &orr_controller_type)
    return describe_controller (document, node);
  if (node->type == &orr_joint_type)
    return g_strdup (name_choice (node, "kind"));
  if (node->type == &orr_mapping_type)
    return describe_mapping (node);
  if (node->type == &orr_field_type)
    return g_strchomp (g_strdup_printf ("%s %s", name_choice (node, "kind"), get_text (node, "unit")));
  if (node->type == &orr_object_type)
    return g_strdup (orr_classes_get_label (document, node));
  if (node->type == &orr_georeference_type)
    return g_strdup (get_text (node, "system"));
  if (node->type == &orr_parameter_type || node->type == &orr_attribute_type)
    return g_strchomp (g_strdup_printf ("%s %s", get_text (node, "value"), get_text (node, "unit")));
  if (node->type == &orr_cell_zone_type)
    return orr_text_dup_excerpt (orr_span (get_text (node, "cells")), 60);
  if (node->type == &orr_cell_link_type)
    return g_strdup (name_state (document, node, "rules", ""));
  if (node->type == &orr_result_type)
    return g_strdup (get_text (node, "expression"));
  if (node->type == &orr_flow_type && orr_node_get (node, "state")->id)
    return g_strdup_printf (_("In %s"), name_state (document, node, "state", ""));
  if (node->type == &orr_channel_type && *get_text (node, "count"))
    return g_strdup_printf ("×%s", get_text (node, "count"));
  if (node->type == &orr_port_type)
    return g_strdup (name_choice (node, "direction"));
  return orr_describe_trigger (node);
}

char *
orr_describe_component (const OrrDocument *document, const OrrNode *node)
{
  const OrrNode *body = orr_component_get_body (document, node);
  const char *count = node->type == &orr_model_type ? get_text (node, "count") : "";

  if (orr_component_is_definition (node))
    return g_strdup (_("definition"));
  return g_strchug (
      g_strconcat (body != node ? get_text (body, "name") : "", *count ? " ×" : "", count, NULL));
}
