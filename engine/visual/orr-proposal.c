#include "visual/orr-proposal.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "expr/orr-expr-lexer.h"
#include "visual/orr-fields.h"
#include "visual/orr-ports.h"
#include "visual/orr-shadow.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_RANGES 6
#define MAX_NAME_LENGTH 24
#define REPORT_PORT "state"

static void
state_clear (gpointer data)
{
  g_free (((OrrProposedState *) data)->name);
  g_free (((OrrProposedState *) data)->value);
}

static OrrProposal *
make_proposal (const char *port, OrrDirection direction)
{
  OrrProposal *self = g_new (OrrProposal, 1);

  *self = (OrrProposal){ ORR_PROPOSAL_EACH, g_strdup (port), direction,
                         orr_array_new (sizeof (OrrProposedState), state_clear) };
  return self;
}

static OrrProposal *
make_field_proposal (const char *field)
{
  OrrProposal *self = make_proposal (REPORT_PORT, ORR_DIRECTION_ANY);

  self->field = g_strdup (field);
  return self;
}

static void
propose_value (OrrProposal *self, OrrValue value, guint64 count)
{
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), MAX_NAME_LENGTH);
  gboolean is_word =
      value.type == ORR_VALUE_TEXT && *excerpt && !g_str_equal (text, "true") && !g_str_equal (text, "false");
  OrrProposedState state = {
    .name = is_word ? g_strdup (excerpt)
                    : g_strdup_printf ("%s %s", self->field ? self->field : self->port, excerpt),
    .match = self->field ? ORR_MATCH_EXPRESSION : ORR_MATCH_EQUALS,
    .value = self->field ? orr_field_spell_equality (self->field, value) : g_strdup (text),
    .count = count,
  };

  g_array_append_val (self->states, state);
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrValueCount *) b)->count, ((const OrrValueCount *) a)->count);
}

static void
propose_values (OrrProposal *self, const OrrHistogram *histogram)
{
  g_autoptr (GArray) values = g_array_copy (histogram->values);

  if (values->len > ORR_MAX_PROPOSED_STATES)
    {
      self->kind = ORR_PROPOSAL_COMMONEST;
      g_array_sort (values, compare_counts);
    }
  for (guint i = 0; i < MIN (values->len, ORR_MAX_PROPOSED_STATES); i++)
    propose_value (self, g_array_index (values, OrrValueCount, i).value,
                   g_array_index (values, OrrValueCount, i).count);
}

/* 1, 2 or 5 times a power of ten. */
static double
choose_step (double low, double high)
{
  static const double factors[] = { 1, 2, 5, 10 };
  double power = pow (10, floor (log10 ((high - low) / MAX_RANGES)));

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    if (ceil (high / (factors[i] * power)) - floor (low / (factors[i] * power)) <= MAX_RANGES)
      return factors[i] * power;
  return 20 * power;
}

/* Without the noise of binary fractions: 0.3, not 0.30000000000000004. */
static double
tidy (double number)
{
  return g_ascii_strtod (orr_number_format_rounded (number, 15).text, NULL);
}

static guint64
count_between (const OrrHistogram *histogram, double above, double up_to)
{
  guint64 count = 0;

  for (guint i = 0; !histogram->has_more && i < histogram->values->len; i++)
    {
      const OrrValueCount *each = &g_array_index (histogram->values, OrrValueCount, i);

      if (each->value.type == ORR_VALUE_NUMBER && each->value.number > above && each->value.number <= up_to)
        count += each->count;
    }
  return count;
}

static char *
spell_range (const char *field, double low, double high, gboolean is_first)
{
  g_autofree char *subject = orr_field_spell (field);

  if (is_first)
    return g_strdup_printf ("%s <= %s", subject, orr_number_format (high).text);
  return g_strdup_printf ("%s > %s && %s <= %s", subject, orr_number_format (low).text, subject,
                          orr_number_format (high).text);
}

/* A range leaves out both of its ends. So each reaches past the top, and the higher ones, which it would
 * shadow, are put ahead of it: a number on a border then belongs to the range below. */
static void
propose_ranges (OrrProposal *self, const OrrHistogram *histogram)
{
  double step = choose_step (histogram->low, histogram->high);
  double first = floor (histogram->low / step);
  guint count = (guint) CLAMP (ceil (histogram->high / step) - first, 1, MAX_RANGES);

  self->kind = ORR_PROPOSAL_RANGES;
  for (guint i = 0; i < count; i++)
    {
      double low = tidy ((first + i) * step);
      double high = tidy ((first + i + 1) * step);
      OrrProposedState state = {
        .name = g_strdup_printf (
            _("%s to %s"), orr_number_format (low).text, orr_number_format (high).text),
            .color = orr_color_scale ((i + 0.5) / count),
            .match = self->field ? ORR_MATCH_EXPRESSION : ORR_MATCH_RANGE,
            .value = self->field ? spell_range (self->field, low, high, i == 0) : g_strdup (""),
            .above = i == 0 ? tidy (low - step) : low, .below = tidy ((first + count + 1) * step),
        };

      state.count = count_between (histogram, state.above, high);
      g_array_append_val (self->states, state);
    }
}

static OrrProposal *
propose (OrrProposal *self, const OrrHistogram *histogram)
{

  if (histogram->values->len > ORR_MAX_PROPOSED_STATES && !histogram->has_text &&
      isnormal ((histogram->high - histogram->low) * 100) &&
      isnormal ((histogram->high - histogram->low) / 100))
    propose_ranges (self, histogram);
  else
    propose_values (self, histogram);
  return self;
}

OrrProposal *
orr_proposal_new (const char *port, OrrDirection direction, const OrrHistogram *histogram)
{
  return propose (make_proposal (port, direction), histogram);
}

OrrProposal *
orr_proposal_new_for_field (const char *field, const OrrHistogram *histogram)
{
  return propose (make_field_proposal (field), histogram);
}

OrrProposal *
orr_proposal_new_for_field_value (const char *field, OrrValue value)
{
  OrrProposal *self = make_field_proposal (field);

  propose_value (self, value, 0);
  return self;
}

OrrProposal *
orr_proposal_new_for_value (const char *port, OrrDirection direction, OrrValue value)
{
  OrrProposal *self = make_proposal (port, direction);

  if (value.type != ORR_VALUE_NONE)
    propose_value (self, value, 0);
  else
    g_array_append_vals (self->states, &(OrrProposedState){ .name = g_strdup (port), .value = g_strdup ("") },
                         1);
  return self;
}

void
orr_proposal_free (OrrProposal *self)
{
  g_free (self->port);
  g_free (self->field);
  g_array_unref (self->states);
  g_free (self);
}

static gboolean
has_color (const OrrNode *model, OrrColor color)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (orr_node_get_child (model, i)->type == &orr_state_type &&
        orr_node_get (orr_node_get_child (model, i), "color")->integer == color)
      return TRUE;
  return FALSE;
}

/* The first category is tried last, since it is what a model wears when no colour is chosen. */
void
orr_proposal_choose_colors (OrrProposal *self, const OrrNode *model)
{
  guint next = 1;

  for (guint i = 0; i < self->states->len; i++)
    {
      OrrProposedState *state = &g_array_index (self->states, OrrProposedState, i);

      while (next <= ORR_MAX_PROPOSED_STATES && has_color (model, orr_color_category (next)))
        next++;
      if (!state->color)
        state->color = orr_color_category (next++);
    }
}

static const OrrNode *
add_state (OrrDocument *document, const OrrNode *model, const char *name, OrrColor color)
{
  guint number = 2;
  OrrNode *state;

  if (orr_node_find_named_child (model, &orr_state_type, name))
    state = orr_edit_make_numbered (document, &orr_state_type, model, name, &number);
  else
    {
      state = orr_node_new (&orr_state_type, orr_document_make_id (document));
      orr_node_init (state, "name", (OrrDatum){ .text = name });
    }
  orr_node_init (state, "color", (OrrDatum){ .integer = color });
  return orr_edit_insert (document, state, model);
}

static OrrNode *
make_rule (OrrDocument *document, const OrrProposal *proposal, const OrrProposedState *state)
{
  OrrNode *rule = orr_node_new (&orr_rule_type, orr_document_make_id (document));

  orr_node_init (rule, "port", (OrrDatum){ .text = proposal->port });
  orr_node_init (rule, "direction", (OrrDatum){ .integer = proposal->direction });
  orr_node_init (rule, "match", (OrrDatum){ .integer = state->match });
  orr_node_init (rule, state->match == ORR_MATCH_EXPRESSION ? "expression" : "value",
                 (OrrDatum){ .text = state->value });
  if (state->match == ORR_MATCH_RANGE)
    {
      orr_node_init (rule, "above", (OrrDatum){ .real = state->above });
      orr_node_init (rule, "below", (OrrDatum){ .real = state->below });
    }
  return rule;
}

/* The first rule of @model for any state that covers @rule, or NULL. */
static const OrrNode *
find_cover (const OrrNode *model, const OrrNode *rule)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *other = orr_node_get_child (model, i);

      if (other->type == &orr_rule_type && !orr_node_get (other, "from")->id && orr_rule_covers (other, rule))
        return other;
    }
  return NULL;
}

static const OrrNode *
accept_state (OrrDocument *document, const OrrNode *model, const OrrProposal *proposal,
              const OrrProposedState *proposed, guint *n_added)
{
  g_autoptr (OrrNode) rule = make_rule (document, proposal, proposed);
  const OrrNode *cover = find_cover (model, rule);
  const OrrNode *state = cover ? orr_document_lookup (document, orr_node_get (cover, "to")->id) : NULL;

  if (state && orr_rule_covers (rule, cover))
    return state;

  /* Until a rule fires, the model looks as it did. */
  if (!orr_node_find_child (model, &orr_state_type))
    add_state (document, model, _("idle"), 0);
  state = add_state (document, model, proposed->name, proposed->color);
  orr_node_init (rule, "to", (OrrDatum){ .id = state->id });
  if (cover)
    orr_document_insert (document, g_steal_pointer (&rule), model, cover);
  else
    orr_edit_insert (document, g_steal_pointer (&rule), model);
  (*n_added)++;
  return state;
}

const OrrNode *
orr_edit_accept_proposal (OrrDocument *document, const OrrNode *model, OrrProposal *proposal, guint *n_added)
{
  const OrrNode *state = NULL;

  *n_added = 0;
  orr_proposal_choose_colors (proposal, model);
  orr_edit_begin (document, "%s",
                  proposal->states->len > 1 ? _("Add States from Values") : _("Add Rule from Event"));
  for (guint i = 0; i < proposal->states->len; i++)
    state = accept_state (document, model, proposal, &g_array_index (proposal->states, OrrProposedState, i),
                          n_added);
  orr_document_commit (document);
  return state;
}

void
orr_edit_set_trigger (OrrDocument *document, const OrrNode *node, const char *port, OrrDirection direction,
                      const char *value)
{
  orr_edit_begin (document, _("Change %s"), _("Port"));
  orr_document_set (document, node, "port", (OrrDatum){ .text = port });
  if (orr_type_find (node->type, "match") >= 0)
    {
      orr_document_set (document, node, "direction", (OrrDatum){ .integer = direction });
      orr_document_set (document, node, "value", (OrrDatum){ .text = value ? value : "" });
      orr_document_set (document, node, "match",
                        (OrrDatum){ .integer = value ? ORR_MATCH_EQUALS : ORR_MATCH_ALL });
    }
  orr_document_commit (document);
}

void
orr_edit_set_report_trigger (OrrDocument *document, const OrrNode *node, const char *condition)
{
  orr_edit_begin (document, _("Change %s"), _("Condition"));
  orr_edit_set_trigger (document, node, REPORT_PORT, ORR_DIRECTION_ANY, NULL);
  orr_document_set (document, node, "match", (OrrDatum){ .integer = ORR_MATCH_EXPRESSION });
  orr_document_set (document, node, "expression", (OrrDatum){ .text = condition });
  orr_document_commit (document);
}

/* NULL unless @expression is no more than "in.NAME", "out.NAME" or "state.NAME". */
static const OrrHistogram *
count_named (OrrWiring *wiring, const OrrNode *model, const char *expression)
{
  OrrToken group = orr_token_read (expression);
  OrrToken dot = orr_token_next (group);
  OrrToken last = orr_token_next (dot);
  g_autofree char *name = NULL;

  if (!orr_token_is (dot, ".") || last.kind == ORR_TOKEN_END || orr_token_next (last).kind != ORR_TOKEN_END)
    return NULL;
  name = last.kind == ORR_TOKEN_NAME ? orr_token_dup_content (last) : orr_span_dup (last.text);
  if (orr_span_is (group.text, "state"))
    return orr_field_count_values (wiring, model, name);
  if (orr_span_is (group.text, "in") || orr_span_is (group.text, "out"))
    return orr_ports_count_values (wiring, model, name,
                                   *group.text.start == 'i' ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT);
  return NULL;
}

static void
replace_unit_range (OrrDocument *document, const OrrNode *node, const char *lower, double low,
                    const char *upper, double high)
{
  if (orr_node_get (node, lower)->real != 0 || orr_node_get (node, upper)->real != 1 ||
      !isfinite (high - low) || low >= high)
    return;
  orr_document_set (document, node, lower, (OrrDatum){ .real = low });
  orr_document_set (document, node, upper, (OrrDatum){ .real = high });
}

void
orr_edit_fit_range (OrrDocument *document, OrrWiring *wiring, const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);
  const OrrHistogram *seen;

  if (node->type == &orr_binding_type && orr_node_get (node, "property")->integer == ORR_BOUND_COLOR)
    {
      if ((seen = count_named (wiring, model, orr_node_get (node, "expression")->text)))
        replace_unit_range (document, node, "low", seen->low, "high", seen->high);
    }
  else if (orr_type_find (node->type, "match") >= 0 &&
           orr_node_get (node, "match")->integer == ORR_MATCH_RANGE)
    {
      /* It leaves out its ends, so they lie just past the values. */
      seen = orr_ports_count_values (wiring, model, orr_node_get (node, "port")->text,
                                     (OrrDirection) orr_node_get (node, "direction")->integer);
      replace_unit_range (document, node, "above", ceil (seen->low) - 1, "below", floor (seen->high) + 1);
    }
}
