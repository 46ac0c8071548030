#include "model/orr-rule-label.h"

#include "expr/orr-expr-lexer.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *port;
  OrrDirection direction;
  OrrMatch match;
  char *value;
  double above, below;
  guint32 element;
  OrrSpan condition, action;
  gboolean has_head; /* a port and a colon */
} Label;

/* A parser that can be copied, to try one reading and go back. */
typedef struct
{
  OrrToken token;
  const char *end; /* of the trigger */
  const OrrNode *model;
} Cursor;

static void
label_clear (Label *self)
{
  g_clear_pointer (&self->port, g_free);
  g_clear_pointer (&self->value, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Label, label_clear)

static gboolean
is_at_end (const Cursor *at)
{
  return at->token.text.start >= at->end;
}

static gboolean
step_if (Cursor *at, gboolean condition)
{
  if (condition && !is_at_end (at))
    {
      at->token = orr_token_next (at->token);
      return TRUE;
    }
  return FALSE;
}

static gboolean
take (Cursor *at, const char *text)
{
  return step_if (at, orr_span_is (at->token.text, text));
}

static gboolean
take_number (Cursor *at, double *number)
{
  double sign = take (at, "-") ? -1 : 1;
  gboolean found = orr_number_parse (at->token.text, number);

  *number *= sign;
  return step_if (at, found);
}

/* Whether a name alone is part of an expression, rather than a port. */
static gboolean
has_meaning (const Cursor *at, const char *name)
{
  static const char *const names[] = { "value", "port",  "state", "report", "time",
                                       "since", "model", "cell",  NULL };

  return g_strv_contains (names, name) || orr_node_find_named_child (at->model, &orr_variable_type, name);
}

/* "in.card", "out.*" or "card". */
static gboolean
take_port (Cursor *at, Label *label, gboolean is_head)
{
  gboolean is_dotted = orr_token_is (orr_token_next (at->token), ".");
  gboolean is_input = is_dotted && take (at, "in");
  OrrToken name;

  if (is_dotted && !((is_input || take (at, "out")) && take (at, ".")))
    return FALSE;
  name = at->token;
  if (g_ascii_isalpha (*name.text.start) && is_dotted)
    name.kind = ORR_TOKEN_NAME;
  g_free (label->port);
  label->port = name.kind == ORR_TOKEN_NAME ? orr_token_dup_content (name) : g_strdup ("");
  label->direction = !is_dotted ? ORR_DIRECTION_ANY : is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;
  if (!is_dotted && !is_head && has_meaning (at, label->port))
    return FALSE;
  return step_if (at, name.kind == ORR_TOKEN_NAME || orr_token_is (name, "*"));
}

/* What is compared: the value, or the port unless a head has given that, and perhaps an element. */
static gboolean
take_subject (Cursor *at, Label *label)
{
  if (!take (at, "value") && (label->has_head || !take_port (at, label, FALSE)))
    return FALSE;
  return !take (at, "[") ||
         (step_if (at, orr_count_parse (at->token.text, &label->element) && label->element <= 9999) &&
          take (at, "]"));
}

static gboolean
take_tuple (Cursor *at)
{
  double number = 0;

  do
    if (!take_number (at, &number))
      return FALSE;
  while (take (at, ","));
  return take (at, "]");
}

/* A number, ?, text in quotes or a tuple, with nothing after it. */
static gboolean
take_literal (Cursor *at, Label *label)
{
  OrrToken first = at->token;
  double number = 0;

  if (!step_if (at, first.kind == ORR_TOKEN_STRING) && !take (at, "?") &&
      !(take (at, "[") ? take_tuple (at) : take_number (at, &number)))
    return FALSE;
  label->value = first.kind == ORR_TOKEN_STRING
                     ? orr_token_dup_content (first)
                     : orr_span_dup (orr_span_trim ((OrrSpan){ first.text.start, at->end }));
  return is_at_end (at);
}

static gboolean
read_simple (Cursor at, Label *label)
{
  Cursor range = at;
  const char *subject_end;

  label->match = ORR_MATCH_RANGE;
  if (take_number (&range, &label->above))
    return take (&range, "<") && take_subject (&range, label) && take (&range, "<") &&
           take_number (&range, &label->below) && is_at_end (&range);
  label->match = ORR_MATCH_ALL;
  if (is_at_end (&at))
    return TRUE;
  if (orr_span_is (at.token.text, "value") && orr_token_next (at.token).text.start >= at.end)
    return FALSE;
  if (!take_subject (&at, label))
    return FALSE;
  subject_end = orr_span_trim ((OrrSpan){ range.token.text.start, at.token.text.start }).end;
  if (is_at_end (&at))
    return subject_end[-1] != ']';
  label->match = ORR_MATCH_EQUALS;
  return (take (&at, "==") || take (&at, "=")) && take_literal (&at, label);
}

/* A condition without a head is tried on the port that it starts with. */
static void
infer_port (Cursor at, Label *label)
{
  gboolean is_dotted;

  while (take (&at, "(") || take (&at, "!") || take (&at, "not"))
    continue;
  is_dotted = orr_token_is (orr_token_next (at.token), ".");
  if (is_dotted && take_port (&at, label, FALSE))
    return;
  g_free (label->port);
  label->port = g_strdup ((is_dotted && take (&at, "state")) || take (&at, "report") ? "state" : "");
  label->direction = ORR_DIRECTION_ANY;
}

/* No expression has an assignment in it, so the action starts after the last slash before one. */
static const char *
find_slash (const char *text)
{
  const char *slash = NULL;
  int depth = 0;

  for (OrrToken token = orr_token_read (text); token.kind != ORR_TOKEN_END; token = orr_token_next (token))
    {
      gboolean assigns = token.kind == ORR_TOKEN_SIGN && token.text.end[-1] == '=' &&
                         (orr_span_length (token.text) == 1 || strchr ("+-*/", *token.text.start));

      if (slash && (assigns || orr_token_is (token, "if")))
        return slash;
      depth += orr_token_is (token, "[") - orr_token_is (token, "]");
      slash = depth == 0 && orr_token_is (token, "/") ? token.text.start : slash;
    }
  return NULL;
}

static Label
parse (const OrrNode *rule, const char *text)
{
  const char *slash = rule->type == &orr_rule_type ? find_slash (text) : NULL;
  const char *end = text + strlen (text);
  Cursor start = { orr_token_read (text), slash ? slash : end, rule->parent };
  Cursor body = start;
  Label label = { .condition = { text, text },
                  .action = orr_span_trim ((OrrSpan){ slash ? slash + 1 : end, end }) };
  label.has_head = take_port (&body, &label, TRUE) && take (&body, ":");
  if (!label.has_head)
    {
      body = start;
      g_free (label.port);
      label.port = g_strdup ("");
      label.direction = ORR_DIRECTION_ANY;
    }
  if (read_simple (body, &label))
    return label;
  label.match = ORR_MATCH_EXPRESSION;
  label.condition = orr_span_trim ((OrrSpan){ body.token.text.start, body.end });
  if (!label.has_head)
    infer_port (body, &label);
  return label;
}

static char *
spell_port (const OrrNode *rule)
{
  static const char *const groups[] = { [ORR_DIRECTION_ANY] = "", "in.", "out." };
  g_autofree char *port = g_strstrip (g_strdup (orr_node_get (rule, "port")->text));
  g_autofree char *name = *port ? orr_expr_quote_name (port) : g_strdup ("*");

  return g_strconcat (groups[orr_node_get (rule, "direction")->integer], name, NULL);
}

static void
append_value (GString *out, const OrrNode *rule)
{
  g_autofree char *text = g_strstrip (g_strdup (orr_node_get (rule, "value")->text));
  Cursor at = { orr_token_read (text), text + strlen (text) };
  g_auto (Label) label = { 0 };

  if (at.token.kind != ORR_TOKEN_STRING && take_literal (&at, &label))
    {
      g_string_append (out, text);
      return;
    }
  g_string_append_c (out, '"');
  for (const char *p = text; *p; p++)
    g_string_append_c (g_string_append (out, *p == '"' || *p == '\\' ? "\\" : ""), *p);
  g_string_append_c (out, '"');
}

/* The value rule, said of @subject. */
static GString *
spell_match (const OrrNode *rule, const char *subject)
{
  OrrMatch match = (OrrMatch) orr_node_get (rule, "match")->integer;
  GString *out = g_string_new (NULL);

  if (match == ORR_MATCH_EXPRESSION)
    return g_string_append (out, orr_node_get (rule, "expression")->text);
  if (match == ORR_MATCH_ALL)
    return g_string_append (out, g_str_equal (subject, "value") ? "" : subject);
  if (match == ORR_MATCH_RANGE)
    g_string_printf (out, "%s < ", orr_number_format (orr_node_get (rule, "above")->real).text);
  g_string_append (out, subject);
  if (orr_node_get (rule, "element")->integer > 0)
    g_string_append_printf (out, "[%d]", (int) orr_node_get (rule, "element")->integer);
  if (match == ORR_MATCH_RANGE)
    g_string_append_printf (out, " < %s", orr_number_format (orr_node_get (rule, "below")->real).text);
  else
    append_value (g_string_append (out, " == "), rule);
  return out;
}

static gboolean
gives_port (const OrrNode *rule, const char *text)
{
  g_auto (Label) label = parse (rule, text);
  OrrSpan port = orr_span_trim (orr_span (orr_node_get (rule, "port")->text));

  return !label.has_head && orr_span_is (port, label.port) &&
         label.direction == orr_node_get (rule, "direction")->integer;
}

char *
orr_rule_label_format (const OrrNode *rule)
{
  g_autofree char *port = spell_port (rule);
  GString *out = spell_match (rule, g_str_equal (port, "*") ? "value" : port);

  if (!gives_port (rule, out->str))
    {
      g_autoptr (GString) body = spell_match (rule, "value");

      g_string_printf (out, "%s:%s%s", port, body->len > 0 ? " " : "", body->str);
    }
  if (rule->type == &orr_rule_type && *orr_node_get (rule, "action")->text)
    g_string_append_printf (out, "%s/ %s", out->len > 0 ? " " : "", orr_node_get (rule, "action")->text);
  return g_string_free (out, FALSE);
}

static void
set_span (OrrDocument *document, const OrrNode *rule, const char *name, OrrSpan span)
{
  g_autofree char *text = orr_span_dup (span);

  orr_document_set (document, rule, name, (OrrDatum){ .text = text });
}

void
orr_rule_label_set (OrrDocument *document, const OrrNode *rule, const char *text)
{
  g_autofree char *before = orr_rule_label_format (rule);
  g_autofree char *copy = g_strdup (text);
  g_auto (Label) label = parse (rule, copy);
  gboolean is_range = label.match == ORR_MATCH_RANGE, is_equals = label.match == ORR_MATCH_EQUALS;

  if (g_str_equal (text, before))
    return;
  orr_edit_begin (document, _("Change %s"), _(rule->type->label));
  set_span (document, rule, "port", orr_span (label.port));
  orr_document_set (document, rule, "direction", (OrrDatum){ .integer = label.direction });
  orr_document_set (document, rule, "match", (OrrDatum){ .integer = label.match });
  set_span (document, rule, "value", orr_span (is_equals ? label.value : ""));
  orr_document_set (document, rule, "above", (OrrDatum){ .real = is_range ? label.above : 0 });
  orr_document_set (document, rule, "below", (OrrDatum){ .real = is_range ? label.below : 1 });
  orr_document_set (document, rule, "element",
                    (OrrDatum){ .integer = is_range || is_equals ? label.element : 0 });
  set_span (document, rule, "expression", label.condition);
  if (rule->type == &orr_rule_type)
    set_span (document, rule, "action", label.action);
  orr_document_commit (document);
}

void
orr_rule_label_locate (const OrrNode *rule, const char *text, OrrExprRange *condition, OrrExprRange *action)
{
  g_auto (Label) label = parse (rule, text);
  OrrToken first = orr_token_read (text);

  /* "in.card" is an expression too, and checking it finds a misspelt port. */
  if (label.match != ORR_MATCH_EXPRESSION && label.direction != ORR_DIRECTION_ANY && *label.port &&
      orr_token_is (orr_token_next (first), "."))
    label.condition = (OrrSpan){ first.text.start, orr_token_next (orr_token_next (first)).text.end };
  *condition = (OrrExprRange){ (guint) (label.condition.start - text), (guint) (label.condition.end - text) };
  *action = (OrrExprRange){ (guint) (label.action.start - text), (guint) (label.action.end - text) };
}
