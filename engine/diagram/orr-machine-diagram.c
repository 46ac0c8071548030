#include "diagram/orr-machine-diagram.h"

#include "base/orr-text.h"
#include "expr/orr-expr-lexer.h"
#include "expr/orr-expr.h"
#include "model/orr-describe.h"
#include "model/orr-machine-edit.h"
#include "model/orr-rule-label.h"
#include "model/orr-transition-edit.h"
#include "model/orr-transition-label.h"

#include <glib/gi18n-lib.h>

/* With more rules than this from one state, they are all numbered rather than compared in pairs. */
#define MAX_COMPARED_RULES 64

/* Room for a count, so that the layout does not depend on the log. */
#define WIDEST_COUNT "999×"

/* In characters. A narrow label keeps the diagram compact, and so large enough to read when it is fitted. */
#define LABEL_WIDTH 24
#define MAX_ACTION_LINES 3

static const char *
get_text (const OrrNode *node, const char *property)
{
  return orr_node_get (node, property)->text;
}

static void
append_line (GString *lines, const char *format, OrrSpan text)
{
  g_autofree char *excerpt = orr_text_dup_excerpt (text, ORR_EXPR_MAX_SOURCE);

  g_string_append_printf (g_string_append (lines, lines->len > 0 ? "\n" : ""), format,
                          g_strdelimit (excerpt, "\n", ' '));
}

/* A long action has a line for each statement, as far as there is room. */
static void
append_action (GString *lines, const char *format, const char *text)
{
  g_autoptr (GArray) statements = orr_statements_split (orr_span (text));
  guint count =
      strlen (text) > LABEL_WIDTH ? MIN (statements->len, MAX_ACTION_LINES) : MIN (statements->len, 1);

  for (guint i = 0; i < count; i++)
    {
      OrrSpan line = g_array_index (statements, OrrSpan, i);

      append_line (lines, i == 0 ? format : "%s",
                   i + 1 < count ? line : (OrrSpan){ line.start, text + strlen (text) });
    }
}

/* @flows are those of the model, and @state is 0 for any. */
static void
append_flows (GString *lines, const OrrDocument *document, const GPtrArray *flows, OrrId state)
{
  for (guint i = 0; i < flows->len; i++)
    if (orr_node_get (flows->pdata[i], "state")->id == state)
      {
        g_autofree char *title = orr_describe_title (document, flows->pdata[i]);

        append_line (lines, "%s", orr_span (title));
      }
}

static void
add_state (OrrDiagram *self, const OrrDocument *document, const OrrNode *state, const GPtrArray *flows)
{
  OrrDiagramBox *box = orr_diagram_add_box (self, state->id, ORR_FIGURE_CARD, get_text (state, "name"));
  GString *detail = g_string_new (NULL);

  append_action (detail, _("entry: %s"), get_text (state, "entry"));
  append_flows (detail, document, flows, state->id);
  append_action (detail, _("exit: %s"), get_text (state, "exit"));
  box->detail = g_string_free (detail, FALSE);
  box->placed = orr_spot_parse (get_text (state, "at"), &box->at);
  box->item.flags = ORR_ITEM_RIM | (orr_node_get (state, "hidden")->integer ? ORR_ITEM_DASHED : 0);
}

static void
add_any_state (OrrDiagram *self, const OrrDocument *document, const OrrNode *model, const GPtrArray *flows)
{
  OrrDiagramBox *box = orr_diagram_add_box (self, ORR_MACHINE_ANY_STATE, ORR_FIGURE_PILL, _("any state"));
  GString *detail = g_string_new (NULL);

  append_flows (detail, document, flows, 0);
  box->figure = detail->len > 0 ? ORR_FIGURE_CARD : ORR_FIGURE_PILL;
  box->placed = orr_spot_parse (get_text (model, "any-state-at"), &box->at);
  box->item.flags = ORR_ITEM_RIM | ORR_ITEM_DASHED | ORR_ITEM_ASIDE | (detail->len > 0 ? 0 : ORR_ITEM_DIM);
  box->item.tooltip = g_strdup (_("What is here applies in every state, after that state’s own"));
  box->detail = g_string_free (detail, FALSE);
}

static OrrItem *
find_end (OrrDiagram *self, OrrId state)
{
  OrrItem *item = orr_diagram_find (self, state);

  if (!item || item->kind != ORR_ITEM_BOX)
    item = orr_diagram_find (self, ORR_MACHINE_NOWHERE);
  if (item)
    return item;
  item = &orr_diagram_add_box (self, ORR_MACHINE_NOWHERE, ORR_FIGURE_PILL, _("no state"))->item;
  item->flags = ORR_ITEM_FAULTY | ORR_ITEM_DASHED | ORR_ITEM_FIXED;
  item->tooltip = g_strdup (_("Select the arrow, and drag its end to a state"));
  return item;
}

static char *
label_transition (const OrrDocument *document, const OrrNode *transition)
{
  g_autofree char *label = orr_transition_label_format (document, transition);

  return *label ? orr_transition_label_wrap (label, LABEL_WIDTH) : g_strdup (_("at once"));
}

static char *
label_rule (const OrrNode *rule)
{
  g_autofree char *label = g_strdelimit (orr_rule_label_format (rule), "\n", ' ');
  char *slash = strlen (label) > LABEL_WIDTH ? strstr (label, " / ") : NULL;

  if (slash)
    *slash = '\n';
  return g_strdup (*label ? label : _("any event"));
}

static void
add_arrow (OrrDiagram *self, const OrrDocument *document, const OrrNode *node)
{
  gboolean is_rule = node->type == &orr_rule_type;
  gboolean stays = !is_rule && !orr_node_get (node, "to")->id;
  OrrId from_id = orr_node_get (node, "from")->id;
  OrrItem *from = find_end (self, from_id ? from_id : ORR_MACHINE_ANY_STATE);
  OrrItem *to = stays ? from : find_end (self, orr_node_get (node, "to")->id);
  g_autofree char *label = is_rule ? label_rule (node) : label_transition (document, node);
  OrrDiagramEdge *edge = orr_diagram_add_edge (self, node->id, from, to, label);

  edge->bent = orr_spot_parse (get_text (node, "bend"), &edge->bend);
  edge->item.flags = ((from->flags | to->flags) & ORR_ITEM_FAULTY) | (stays ? ORR_ITEM_DASHED : 0);
  g_strlcpy (edge->item.badge, is_rule ? WIDEST_COUNT : "", sizeof edge->item.badge);
  orr_item_set_flag (from, stays ? ORR_ITEM_DIM : ORR_ITEM_DIM | ORR_ITEM_ASIDE, FALSE);
}

static gboolean
are_other_values (const char *first, const char *second)
{
  double a, b;

  if (orr_number_parse (orr_span (first), &a) && orr_number_parse (orr_span (second), &b))
    return a != b;
  return g_ascii_strcasecmp (first, second) != 0;
}

static gboolean
is_literal (OrrToken token)
{
  double number;

  return orr_token_next (token).kind == ORR_TOKEN_END &&
         (token.kind == ORR_TOKEN_STRING || orr_number_parse (token.text, &number));
}

/* As "state.phase == 1" and "state.phase == 2" are. */
static gboolean
are_other_cases (const char *first, const char *second)
{
  OrrToken a = orr_token_read (first), b = orr_token_read (second);
  g_autofree char *left = NULL, *right = NULL;

  for (int i = 0; i < 4; i++, a = orr_token_next (a), b = orr_token_next (b))
    if (orr_span_length (a.text) != orr_span_length (b.text) ||
        strncmp (a.text.start, b.text.start, orr_span_length (a.text)) != 0 ||
        (i == 1 && !orr_token_is (a, ".")) || (i == 3 && !orr_token_is (a, "==")))
      return FALSE;
  if (!is_literal (a) || !is_literal (b) || a.kind != b.kind)
    return FALSE;
  left = orr_span_dup (a.text);
  right = orr_span_dup (b.text);
  return are_other_values (left, right);
}

static gboolean
are_other_ports (const OrrNode *a, const OrrNode *b)
{
  return *get_text (a, "port") && *get_text (b, "port") &&
         g_ascii_strcasecmp (get_text (a, "port"), get_text (b, "port")) != 0;
}

/* Whether no event can match both. When in doubt, one can. */ static gboolean
are_exclusive_rules (const OrrNode *a, const OrrNode *b)
{
  gint64 directions[] = { orr_node_get (a, "direction")->integer, orr_node_get (b, "direction")->integer };
  gint64 match = orr_node_get (a, "match")->integer;

  if (are_other_ports (a, b))
    return TRUE;
  if (directions[0] != ORR_DIRECTION_ANY && directions[1] != ORR_DIRECTION_ANY &&
      directions[0] != directions[1])
    return TRUE;
  if (match != orr_node_get (b, "match")->integer ||
      orr_node_get (a, "element")->integer != orr_node_get (b, "element")->integer)
    return FALSE;
  if (match == ORR_MATCH_EXPRESSION)
    return are_other_cases (get_text (a, "expression"), get_text (b, "expression"));
  if (match == ORR_MATCH_RANGE)
    return orr_node_get (a, "below")->real <= orr_node_get (b, "above")->real ||
           orr_node_get (b, "below")->real <= orr_node_get (a, "above")->real;
  return match == ORR_MATCH_EQUALS && are_other_values (get_text (a, "value"), get_text (b, "value"));
}

static OrrCause
get_cause (const OrrNode *transition)
{
  return (OrrCause) orr_node_get (transition, "on")->integer;
}

static gboolean
are_exclusive (const OrrNode *a, const OrrNode *b)
{
  if (a->type != b->type)
    return TRUE;
  if (a->type == &orr_rule_type)
    return are_exclusive_rules (a, b);
  if (get_cause (a) != get_cause (b))
    return orr_cause_is_external (get_cause (a)) || orr_cause_is_external (get_cause (b));
  return get_cause (a) == ORR_CAUSE_INPUT && are_other_ports (a, b);
}

static gboolean
does_order_matter (const OrrDocument *document, const GPtrArray *edges)
{
  if (edges->len > MAX_COMPARED_RULES)
    return TRUE;
  for (guint i = 0; i < edges->len; i++)
    for (guint j = 0; j < i; j++)
      if (!are_exclusive (orr_document_lookup (document, ((OrrItem *) edges->pdata[i])->id),
                          orr_document_lookup (document, ((OrrItem *) edges->pdata[j])->id)))
        return TRUE;
  return FALSE;
}

static void
number_rules (OrrDiagram *self, const OrrDocument *document)
{
  g_autoptr (GPtrArray) leaving = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < self->boxes->len; i++)
    g_ptr_array_add (leaving, g_ptr_array_new ());
  for (guint i = 0; i < self->edges->len; i++)
    g_ptr_array_add (
        leaving->pdata[orr_item_get_box (((OrrDiagramEdge *) self->edges->pdata[i])->from)->index],
        self->edges->pdata[i]);
  for (guint i = 0; i < leaving->len; i++)
    {
      const GPtrArray *edges = leaving->pdata[i];

      for (guint rank = does_order_matter (document, edges) ? edges->len : 0; rank > 0; rank--)
        ((OrrDiagramEdge *) edges->pdata[rank - 1])->rank = rank;
    }
}

static void
add_marker (OrrDiagram *self, const OrrNode *model, OrrItem *first)
{
  OrrDiagramBox *dot = orr_diagram_add_box (self, ORR_MACHINE_MARKER, ORR_FIGURE_DOT, NULL);

  dot->placed = orr_spot_parse (get_text (model, "marker-at"), &dot->at);
  dot->item.tooltip = g_strdup (_("Marks the first state. Drag it onto another to start there."));
  orr_diagram_add_edge (self, ORR_MACHINE_MARKER_ARROW, &dot->item, first, NULL);
}

OrrDiagram *
orr_machine_diagram_new (const OrrDocument *document, const OrrNode *model)
{
  OrrDiagram *self = orr_diagram_new ();
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  g_autoptr (GPtrArray) arrows = g_ptr_array_new ();
  g_autoptr (GPtrArray) flows = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (part->type == &orr_state_type || part->type == &orr_flow_type || orr_node_is_arrow (part))
        g_ptr_array_add (orr_node_is_arrow (part)       ? arrows
                         : part->type == &orr_flow_type ? flows
                                                        : states,
                         (gpointer) part);
    }
  for (guint i = 0; i < states->len; i++)
    add_state (self, document, states->pdata[i], flows);
  if (states->len + arrows->len + flows->len > 0)
    add_any_state (self, document, model, flows);
  for (guint i = 0; i < arrows->len; i++)
    add_arrow (self, document, arrows->pdata[i]);
  number_rules (self, document);
  if (states->len > 0)
    add_marker (self, model, orr_diagram_find (self, orr_edit_find_first_state (document, model)->id));
  orr_diagram_finish (self);
  return self;
}

/* The document may have moved on since the diagram was made, so this can be NULL for a state too. */
static const OrrNode *
find_node (const OrrDocument *document, const OrrItem *item)
{
  return item && orr_machine_item_is_node (item) ? orr_document_lookup (document, item->id) : NULL;
}

static void
begin (const OrrDiagram *self, OrrDocument *document, const OrrNode *model, const char *label)
{
  orr_document_begin (document, label, ORR_ORIGIN_USER);
  for (guint i = 0; i < self->boxes->len; i++)
    {
      const OrrDiagramBox *box = self->boxes->pdata[i];
      const OrrNode *state = find_node (document, &box->item);

      if (state)
        orr_edit_set_spot (document, state, "at", &box->at);
      else if (box->item.id == ORR_MACHINE_ANY_STATE)
        orr_edit_set_spot (document, model, "any-state-at", &box->at);
      else if (box->item.id == ORR_MACHINE_MARKER && box->placed)
        orr_edit_set_spot (document, model, "marker-at", &box->at);
    }
}

const OrrNode *
orr_machine_diagram_add_state (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                               OrrSpot at)
{
  const OrrNode *state;

  begin (self, document, model, _("Add State"));
  state = orr_edit_draw_state (document, model, at);

  /* It comes with the first state, and above that it is out of the way of the next. */
  if (self->boxes->len == 0)
    orr_edit_set_spot (document, model, "any-state-at", &(OrrSpot){ at.x, at.y - 110 });
  orr_document_commit (document);
  return state;
}

static const OrrNode *
find_state_at (const OrrDiagram *self, const OrrDocument *document, OrrSpot at)
{
  for (guint i = self->boxes->len; i-- > 0;)
    if (orr_diagram_box_distance (self->boxes->pdata[i], at) <= 0 &&
        find_node (document, self->boxes->pdata[i]))
      return find_node (document, self->boxes->pdata[i]);
  return NULL;
}

void
orr_machine_diagram_move (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                          const GPtrArray *boxes)
{
  const OrrDiagramBox *box = boxes->pdata[0];
  const OrrNode *first =
      boxes->len == 1 && box->item.id == ORR_MACHINE_MARKER ? find_state_at (self, document, box->at) : NULL;

  begin (self, document, model,
         first ? _("Choose First State") : ngettext ("Move State", "Move States", boxes->len));
  if (first)
    orr_edit_set_first_state (document, first);
  orr_document_commit (document);
}

void
orr_machine_diagram_bend (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                          const OrrDiagramEdge *edge)
{
  const OrrNode *rule = find_node (document, &edge->item);

  if (!rule)
    return;
  begin (self, document, model, _("Bend Arrow"));
  orr_edit_set_spot (document, rule, "bend", &edge->bend);
  orr_document_commit (document);
}

gboolean
orr_machine_diagram_can_connect (const OrrType *type, const OrrDiagramEdge *edge, const OrrItem *from,
                                 const OrrItem *to)
{
  if (!from || !to)
    return from && !edge;
  return to->id != ORR_MACHINE_ANY_STATE || (from == to && type == &orr_transition_type);
}

const OrrNode *
orr_machine_diagram_connect (const OrrDiagram *self, OrrDocument *document, const OrrNode *model,
                             const OrrType *type, const OrrDiagramEdge *edge, const OrrItem *from,
                             const OrrItem *to, OrrSpot at)
{
  const OrrNode *arrow = edge ? find_node (document, &edge->item) : NULL;
  g_autofree char *label = edge && !arrow
      ? g_strdup (_("Choose First State"))
      : g_strdup_printf (arrow ? _("Reconnect %s") : _("Add %s"), _((arrow ? arrow->type : type)->label));
  const OrrNode *target;

  begin (self, document, model, label);
  target = to ? find_node (document, to) : orr_edit_draw_state (document, model, at);
  if (arrow)
    orr_edit_attach_rule (document, arrow, find_node (document, from), target);
  else if (target && from->id == ORR_MACHINE_MARKER)
    orr_edit_set_first_state (document, target);
  else if (!edge && type == &orr_transition_type)
    arrow = orr_edit_draw_transition (document, model, find_node (document, from), target);
  else if (target && !edge)
    arrow = orr_edit_draw_rule (document, find_node (document, from), target);
  orr_document_commit (document);
  return arrow;
}

guint
orr_machine_diagram_weigh (const OrrNode *model)
{
  guint count = 0;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      count += part->type == &orr_state_type || part->type == &orr_flow_type || orr_node_is_arrow (part);
    }
  return count;
}
