#include "visual/orr-shadow.h"

#include "trace/orr-value.h"

static gboolean
covers_port (const OrrNode *earlier, const OrrNode *later)
{
  const char *port = orr_node_get (earlier, "port")->text;
  gint64 direction = orr_node_get (earlier, "direction")->integer;

  return (direction == ORR_DIRECTION_ANY || direction == orr_node_get (later, "direction")->integer) &&
         (!*port || g_ascii_strcasecmp (port, orr_node_get (later, "port")->text) == 0);
}

static OrrValue
get_operand (const OrrNode *rule)
{
  return orr_value_parse (orr_span (orr_node_get (rule, "value")->text));
}

static gboolean
covers_values (const OrrNode *earlier, const OrrNode *later)
{
  gint64 first = orr_node_get (earlier, "match")->integer;
  gint64 second = orr_node_get (later, "match")->integer;
  double above = orr_node_get (earlier, "above")->real;
  double below = orr_node_get (earlier, "below")->real;
  OrrValue operand = get_operand (later);

  if (first == ORR_MATCH_ALL)
    return TRUE;
  if (first == ORR_MATCH_EXPRESSION)
    return second == first && *orr_node_get (later, "expression")->text &&
           g_str_equal (orr_node_get (earlier, "expression")->text, orr_node_get (later, "expression")->text);
  if (second == ORR_MATCH_EQUALS && operand.type == ORR_VALUE_TUPLE)
    {
      /* As when an event is judged: what is not compared with a tuple looks at one element. */
      if (first == ORR_MATCH_RANGE || get_operand (earlier).type != ORR_VALUE_TUPLE)
        operand = orr_value_get_element (operand, (guint) orr_node_get (earlier, "element")->integer);
    }
  else if (orr_node_get (earlier, "element")->integer != orr_node_get (later, "element")->integer)
    return FALSE;
  if (first == ORR_MATCH_EQUALS)
    return second == ORR_MATCH_EQUALS && orr_value_equal (get_operand (earlier), operand);
  if (first == ORR_MATCH_RANGE && second == ORR_MATCH_EQUALS)
    return operand.type == ORR_VALUE_NUMBER && operand.number > above && operand.number < below;
  return first == ORR_MATCH_RANGE && second == ORR_MATCH_RANGE &&
         orr_node_get (later, "above")->real >= above && orr_node_get (later, "below")->real <= below;
}

gboolean
orr_rule_covers (const OrrNode *earlier, const OrrNode *later)
{
  return covers_port (earlier, later) && covers_values (earlier, later);
}
