/* The events that arrows wait for, and the values that rules ask of them. */

#include "formats/scxml/orr-scxml-region.h"

#include "trace/orr-value.h"

#include <glib/gi18n-lib.h>

static const char *
spell_operand (OrrScxml *chart, OrrValue value)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (value.type == ORR_VALUE_NUMBER)
    return orr_scxml_spell (chart, orr_expr_real (value.number));
  if (value.type == ORR_VALUE_TEXT)
    return orr_scxml_spell (chart, orr_expr_string ((OrrSpan){ value.text, value.text + value.length }));
  if (value.type != ORR_VALUE_TUPLE)
    return "undefined";
  for (guint i = 0; i < orr_value_count_elements (value); i++)
    g_string_append_printf (out, "%s%s", i > 0 ? ", " : "",
                            spell_operand (chart, orr_value_get_element (value, i)));
  return orr_scxml_print (chart, "[%s]", out->str);
}

const char *
orr_region_test_rule (const OrrRegion *self, const OrrNode *rule)
{
  OrrScxml *chart = self->chart;
  OrrMatch match = (OrrMatch) orr_node_get (rule, "match")->integer;
  OrrValue operand = orr_value_parse (orr_span (orr_node_get (rule, "value")->text));
  const char *element = orr_scxml_print (chart, "orr.element(%s, %d)", self->site.value,
                                         (int) orr_node_get (rule, "element")->integer);

  if (match == ORR_MATCH_EQUALS)
    return orr_scxml_print (chart, "orr.near(%s, %s)",
                            operand.type == ORR_VALUE_TUPLE ? self->site.value : element,
                            spell_operand (chart, operand));
  if (match == ORR_MATCH_RANGE)
    return orr_scxml_print (chart, "%s > %s && %s < %s", element,
                            orr_scxml_spell (chart, orr_expr_real (orr_node_get (rule, "above")->real)),
                            element,
                            orr_scxml_spell (chart, orr_expr_real (orr_node_get (rule, "below")->real)));
  return match == ORR_MATCH_EXPRESSION ? orr_scxml_translate_test (self->site, rule, "expression") : NULL;
}

/* An event also sets off what waits for the start of its name, so “in” is any input. */
static const char *
name_port_event (const OrrRegion *self, const OrrNode *node, gboolean is_input)
{
  g_autofree char *port = g_strstrip (g_strdup (orr_node_get (node, "port")->text));

  return *port ? orr_scxml_get_port (self->chart, self->model, port, is_input)->event
               : orr_scxml_print (self->chart, "%s%s", self->model->prefix, is_input ? "in" : "out");
}

const char *
orr_region_name_event (const OrrRegion *self, const OrrArrow *arrow)
{
  static const char *const contacts[] = { "begins", "ends", "near", "clear" };
  const OrrNode *node = arrow->node;
  gint64 direction =
      node->type == &orr_rule_type ? orr_node_get (node, "direction")->integer : ORR_DIRECTION_INPUT;

  if (orr_cause_is_contact (arrow->cause))
    {
      orr_losses_add (self->chart->losses, _("Contacts are events that have to come from outside"),
                                              self->model->path);
      return orr_scxml_print (self->chart, "%scontact.%s", self->model->prefix,
                              contacts[arrow->cause - ORR_CAUSE_CONTACT]);
    }
  if (arrow->cause != ORR_CAUSE_INPUT)
    return orr_arrow_is_eventless (arrow) ? NULL : arrow->timer;
  if (direction != ORR_DIRECTION_ANY)
    return name_port_event (self, node, direction == ORR_DIRECTION_INPUT);
  return orr_scxml_print (self->chart, "%s %s", name_port_event (self, node, TRUE),
                          name_port_event (self, node, FALSE));
}
