#include "model/orr-rule-draft.h"

#include "base/orr-array.h"

#include <glib/gi18n-lib.h>

static void
clear_mark (gpointer data)
{
  OrrRuleMark *mark = data;

  g_free (mark->message);
  g_free (mark->place);
}

static const OrrRuleMark *
get_mark (const OrrRuleDraft *self, guint index)
{
  return &g_array_index (self->marks, OrrRuleMark, index);
}

static void
substitute (GArray *texts, OrrId id, const char *text)
{
  for (guint i = 0; i < texts->len; i++)
    if (g_array_index (texts, OrrCellText, i).id == id)
      {
        g_free (g_array_index (texts, OrrCellText, i).text);
        g_array_index (texts, OrrCellText, i).text = g_strdup (text);
      }
}

/* A macro that is used twice is at fault twice, but marked once. */
static void
add_mark (OrrRuleDraft *self, const OrrRuleFault *fault, gboolean is_pasted)
{
  const OrrRulePlace *place = is_pasted ? &fault->use : &fault->place;
  OrrRuleMark mark = { fault->severity, place->start, place->end };
  guint index, line, column;

  ORR_PARTITION (index, self->marks->len, get_mark (self, index)->start <= mark.start);
  if (index > 0 && get_mark (self, index - 1)->start == mark.start &&
      get_mark (self, index - 1)->severity >= mark.severity)
    return;
  orr_rule_place_locate (&fault->place, &line, &column);
  mark.message = is_pasted ? g_strdup_printf (_("in line %u of the macro “%s”, %s"), line,
                                                 fault->place.text->name, fault->message)
                           : g_strdup (fault->message);
  mark.place = orr_rule_fault_describe_place (fault);
  g_array_insert_val (self->marks, index, mark);
}

OrrRuleDraft *
orr_rule_draft_new (const OrrNode *node, const char *text)
{
  OrrRuleDraft *self = g_new0 (OrrRuleDraft, 1);
  g_autoptr (GArray) faults = orr_rule_faults_new ();

  self->text = g_strdup (text);
  self->marks = orr_array_new (sizeof (OrrRuleMark), clear_mark);
  self->plan = orr_cell_space_read_plan (node->parent, FALSE, NULL);
  self->n_dims = self->plan ? self->plan->grid.n_dims : 2;
  if (!self->plan)
    return self;
  substitute (self->plan->rules, node->id, text);
  substitute (self->plan->macros, node->id, text);
  orr_rulebook_free (orr_rulebook_new (self->plan, faults));
  for (guint i = 0; i < faults->len; i++)
    {
      const OrrRuleFault *fault = &g_array_index (faults, OrrRuleFault, i);

      if (fault->place.text->id == node->id || fault->use.text->id == node->id)
        add_mark (self, fault, fault->place.text->id != node->id);
    }
  return self;
}

void
orr_rule_draft_free (OrrRuleDraft *self)
{
  if (!self)
    return;
  orr_cell_plan_free (self->plan);
  g_array_unref (self->marks);
  g_free (self->text);
  g_free (self);
}

guint
orr_rule_draft_count (const OrrRuleDraft *self, OrrSeverity at_least)
{
  guint count = 0;

  for (guint i = 0; i < self->marks->len; i++)
    count += get_mark (self, i)->severity >= at_least;
  return count;
}

const OrrRuleMark *
orr_rule_draft_find_mark (const OrrRuleDraft *self, guint offset, gboolean in_line)
{
  const OrrRuleMark *nearby = NULL;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const OrrRuleMark *mark = get_mark (self, i);
      guint from = MIN (mark->start, offset), to = MAX (mark->start, offset);

      if (mark->start <= offset && offset <= mark->end)
        return mark;
      if (in_line && !nearby && !memchr (self->text + from, '\n', to - from))
        nearby = mark;
    }
  return nearby;
}

const OrrRuleMark *
orr_rule_draft_find_problem (const OrrRuleDraft *self, const OrrProblem *problem)
{
  for (guint i = 0; problem && i < self->marks->len; i++)
    if (strstr (problem->message, get_mark (self, i)->place))
      return get_mark (self, i);
  for (guint i = 0; problem && i < self->marks->len; i++)
    if (g_str_has_suffix (problem->message, get_mark (self, i)->message))
      return get_mark (self, i);
  return self->marks->len > 0 ? get_mark (self, 0) : NULL;
}

gboolean
orr_rule_draft_is_unfinished (const OrrRuleDraft *self, const OrrRuleDraft *before, guint cursor)
{
  if (orr_rule_draft_count (before, ORR_SEVERITY_ERROR) > 0)
    return FALSE;
  return orr_rule_draft_count (self, ORR_SEVERITY_ERROR) > 0 ||
         (self->marks->len > before->marks->len && orr_rule_draft_find_mark (self, cursor, TRUE)) ||
         orr_span_is_empty (orr_span_trim (orr_span (self->text)));
}

static gboolean
lacks_neighbor (const OrrCellPlan *plan, OrrSpan text)
{
  OrrCoords offset;

  if (orr_coords_take (&text, &offset) != plan->grid.n_dims || orr_coords_equal (&offset, &(OrrCoords){ 0 }))
    return FALSE;
  for (guint i = 0; i < plan->neighbors->len; i++)
    if (orr_coords_equal (&g_array_index (plan->neighbors, OrrCoords, i), &offset))
      return FALSE;
  return TRUE;
}

static gboolean
lacks_macro (const OrrCellPlan *plan, OrrSpan name)
{
  for (guint i = 0; i < plan->macros->len; i++)
    if (orr_span_is_caseless (name, g_array_index (plan->macros, OrrCellText, i).name))
      return FALSE;
  return !orr_span_is_empty (name);
}

gboolean
orr_rule_draft_find_undeclared (const OrrRuleDraft *self, const OrrRuleMark *mark, OrrRuleToken *token)
{
  *token = orr_rule_token_take (&(OrrSpan){ self->text + mark->start, self->text + mark->end }, self->n_dims);
  switch (token->kind)
    {
    case ORR_RULE_TOKEN_NEIGHBOR:
      return lacks_neighbor (self->plan, token->text);
    case ORR_RULE_TOKEN_MACRO:
      return lacks_macro (self->plan, token->name);
    case ORR_RULE_TOKEN_PORT:
    case ORR_RULE_TOKEN_VARIABLE:
      return orr_cell_plan_find_slot (self->plan, token->name, token->kind == ORR_RULE_TOKEN_VARIABLE) ==
             ORR_NONE;
    default:
      return FALSE;
    }
}

char *
orr_rule_describe_declaring (const OrrRuleToken *token)
{
  g_autofree char *name = orr_span_dup (token->kind == ORR_RULE_TOKEN_NEIGHBOR ? token->text : token->name);

  if (token->kind == ORR_RULE_TOKEN_NEIGHBOR)
    return g_strdup_printf (_("Add %s to the Neighbours"), name);
  if (token->kind == ORR_RULE_TOKEN_PORT)
    return g_strdup_printf (_("Add the Port “%s”"), name);
  if (token->kind == ORR_RULE_TOKEN_MACRO)
    return g_strdup_printf (_("Add the Macro “%s”"), name);
  return g_strdup_printf (_("Add the Variable “%s”"), name);
}
