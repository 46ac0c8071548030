#include "project/orr-check-private.h"

#include "model/orr-describe.h"
#include "visual/orr-shadow.h"

#include <glib/gi18n-lib.h>

/* A rule is compared with no more siblings than this, so that checking stays linear. */
#define MAX_LOOK_BACK 200

/* The rules and transitions of @model by the state that they apply in, or by the model for any state. */
static GHashTable *
index_rules (OrrCheck *self, const OrrNode *model)
{
  GHashTable *targets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *rule = orr_node_get_child (model, i);
      gpointer from;

      if (rule->type != &orr_rule_type && rule->type != &orr_transition_type)
        continue;
      from = (gpointer) (orr_node_get (rule, "from")->id
                             ? orr_document_lookup (self->document, orr_node_get (rule, "from")->id)
                             : model);
      if (!g_hash_table_contains (targets, from))
        g_hash_table_insert (targets, from, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (targets, from), (gpointer) rule);
    }
  return targets;
}

static GHashTable *
find_reachable (OrrCheck *self, const OrrNode *model, const OrrNode *initial)
{
  g_autoptr (GHashTable) rules = index_rules (self, model);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  GHashTable *reached = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (queue, (gpointer) model);
  g_ptr_array_add (queue, (gpointer) initial);
  for (guint i = 0; i < queue->len; i++)
    {
      const GPtrArray *leaving = g_hash_table_lookup (rules, queue->pdata[i]);

      if (!queue->pdata[i] || !g_hash_table_add (reached, queue->pdata[i]))
        continue;
      for (guint r = 0; leaving && r < leaving->len; r++)
        g_ptr_array_add (queue, (gpointer) orr_document_lookup (self->document,
                                                                orr_node_get (leaving->pdata[r], "to")->id));
    }
  return reached;
}

void
orr_check_states (OrrCheck *self, const OrrNode *model)
{
  const OrrNode *first = orr_node_is_model (model) ? orr_node_find_child (model, &orr_state_type) : NULL;
  const OrrNode *initial =
      first ? orr_document_lookup (self->document, orr_node_get (model, "initial")->id) : NULL;
  g_autoptr (GHashTable) reached = NULL;

  if (!first || (model->type == &orr_model_type && *orr_node_get (model, "plugin")->text))
    return;
  reached = find_reachable (self, model, initial && initial->parent == model ? initial : first);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *state = orr_node_get_child (model, i);

      if (state->type == &orr_state_type && !g_hash_table_contains (reached, state))
        orr_check_report (
            self, ORR_SEVERITY_WARNING, state, NULL,
            orr_node_find_child (model, &orr_transition_type)
            ? _("the state “%s” is unreachable: no transitions lead there from the first state")
            : _("the state “%s” is unreachable: no rules lead there from the first state"),
                 orr_node_get (state, "name")->text);
    }
}

/* Rules for a state are tried before those for any, so only one with the same start can shadow another. */
static const OrrNode *
find_shadow (const OrrNode *rule)
{
  guint index = orr_node_get_index (rule);

  for (guint i = index - MIN (index, MAX_LOOK_BACK); i < index; i++)
    {
      const OrrNode *other = orr_node_get_child (rule->parent, i);

      if (other->type == &orr_rule_type &&
          orr_node_get (other, "from")->id == orr_node_get (rule, "from")->id &&
          orr_rule_covers (other, rule) && orr_node_get (other, "to")->id)
        return other;
    }
  return NULL;
}

static void
check_rule (OrrCheck *self, const OrrNode *rule, const char *title)
{
  const OrrNode *shadow = find_shadow (rule);
  g_autofree char *other = shadow ? orr_describe_title (self->document, shadow) : NULL;

  if (!orr_node_get (rule, "to")->id)
    orr_check_report (self, ORR_SEVERITY_ERROR, rule, "to", _("the rule %s leads to no state"), title);
  if (shadow)
    orr_check_report (self, ORR_SEVERITY_WARNING, rule, NULL,
                      _("the rule %s never fires, because %s comes first and matches all that it does"),
                         title, other);
}

void
orr_check_trigger (OrrCheck *self, const OrrNode *node)
{
  g_autofree char *title = orr_describe_title (self->document, node);
  OrrMatch match = (OrrMatch) orr_node_get (node, "match")->integer;

  if (node->type == &orr_rule_type)
    check_rule (self, node, title);
  if (match == ORR_MATCH_ALL && *orr_node_get (node, "value")->text)
    orr_check_report (self, ORR_SEVERITY_NOTE, node, "match",
                      _("%s matches any value; its own counts only with match=\"equals\""), title);
  if (match == ORR_MATCH_RANGE && orr_node_get (node, "above")->real >= orr_node_get (node, "below")->real)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "above",
                      _("%s can never match, because its range is empty"), title);
  if (match == ORR_MATCH_EQUALS && !*orr_node_get (node, "value")->text)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "value",
                      _("%s has no value to compare with"), title);
}
