#include "visual/orr-trigger.h"

#include "base/orr-id-map.h"

void
orr_trigger_init (OrrTrigger *self, const OrrNode *node)
{
  *self = (OrrTrigger){
    .node = node->id,
    .port = g_strstrip (g_strdup (orr_node_get (node, "port")->text)),
    .direction = (OrrDirection) orr_node_get (node, "direction")->integer,
    .match = (OrrMatch) orr_node_get (node, "match")->integer,
    .operand_text = g_strdup (orr_node_get (node, "value")->text),
    .above = orr_node_get (node, "above")->real,
    .below = orr_node_get (node, "below")->real,
    .element = (guint) orr_node_get (node, "element")->integer,
    .from = ORR_NONE,
  };
  self->operand = orr_value_parse (orr_span (self->operand_text));
}

void
orr_trigger_clear (OrrTrigger *self)
{
  g_free (self->port);
  g_free (self->operand_text);
}

gboolean
orr_trigger_listens (const OrrTrigger *self, const char *port, OrrDirection direction, gboolean bookkeeping)
{
  return (self->direction == ORR_DIRECTION_ANY || self->direction == direction) &&
         (*self->port ? g_ascii_strcasecmp (self->port, port) == 0 : !bookkeeping);
}

gboolean
orr_trigger_accepts (const OrrTrigger *self, guint32 state, OrrValue value)
{
  if (self->from != ORR_NONE && self->from != state)
    return FALSE;
  if (self->match == ORR_MATCH_ALL)
    return TRUE;
  if (value.type == ORR_VALUE_TUPLE &&
      (self->match == ORR_MATCH_RANGE || self->operand.type != ORR_VALUE_TUPLE))
    value = orr_value_get_element (value, self->element);
  if (self->match == ORR_MATCH_EQUALS)
    return orr_value_equal (value, self->operand);
  return value.type == ORR_VALUE_NUMBER && value.number > self->above && value.number < self->below;
}
