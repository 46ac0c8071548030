#include "visual/orr-trigger.h"

/* Most of a trigger's texts are empty, and those need no copy. */
static char *
dup_unless_empty (const char *text)
{
  return *text ? g_strdup (text) : NULL;
}

void
orr_trigger_init (OrrTrigger *self, const OrrNode *node)
{
  OrrSpan port = orr_span_trim (orr_span (orr_node_get (node, "port")->text));

  *self = (OrrTrigger){
    .node = node->id,
    .port = orr_span_is_empty (port) ? NULL : orr_span_dup (port),
    .direction = (OrrDirection) orr_node_get (node, "direction")->integer,
    .match = (OrrMatch) orr_node_get (node, "match")->integer,
    .operand_text = dup_unless_empty (orr_node_get (node, "value")->text),
    .above = orr_node_get (node, "above")->real,
    .below = orr_node_get (node, "below")->real,
    .element = (guint) orr_node_get (node, "element")->integer,
    .from = ORR_NONE,
    .has_key = TRUE,
    .key_slot = ORR_NONE,
  };
  if (self->match == ORR_MATCH_EQUALS)
    self->operand = orr_value_parse (orr_span (self->operand_text ? self->operand_text : ""));
}

void
orr_trigger_clear (OrrTrigger *self)
{
  g_free (self->port);
  g_free (self->operand_text);
  orr_verdicts_clear (&self->verdicts);
}

void
orr_trigger_set_condition (OrrTrigger *self, const OrrExpr *condition)
{
  self->condition = condition;
  self->has_key = !condition || orr_script_find_key (condition, &self->key_slot);
}

gboolean
orr_trigger_listens (const OrrTrigger *self, const char *port, OrrDirection direction, gboolean bookkeeping)
{
  return (self->direction == ORR_DIRECTION_ANY || self->direction == direction) &&
         (self->port ? g_ascii_strcasecmp (self->port, port) == 0 : !bookkeeping);
}

gboolean
orr_trigger_accepts (const OrrTrigger *self, guint32 state, OrrValue value)
{
  if (self->from != ORR_NONE && self->from != state)
    return FALSE;
  if (self->match == ORR_MATCH_ALL || self->match == ORR_MATCH_EXPRESSION)
    return TRUE;
  if (orr_value_is_list (value) && (self->match == ORR_MATCH_RANGE || self->operand.type != ORR_VALUE_TUPLE))
    value = orr_value_get_element (value, self->element);
  if (self->match == ORR_MATCH_EQUALS)
    return orr_value_equal (value, self->operand);
  return value.type == ORR_VALUE_NUMBER && value.number > self->above && value.number < self->below;
}

gboolean
orr_trigger_judge_anew (OrrTrigger *self, OrrScript *script, const OrrOccasion *occasion,
                        const OrrTrace *trace, OrrCode key)
{
  gboolean holds = self->condition
                       ? orr_script_test (script, self->condition, occasion)
                       : orr_trigger_accepts (self, self->from, orr_trace_decode (trace, occasion->code));

  if (key != ORR_NONE)
    orr_verdicts_keep (&self->verdicts, key, holds);
  return holds;
}
