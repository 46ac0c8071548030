#include "model/orr-transition-label.h"

#include "base/orr-array.h"
#include "expr/orr-expr-lexer.h"
#include "expr/orr-expr-scope.h"
#include "model/orr-references.h"

const char *const orr_clause_properties[] = { "after", "index", "value", "into", "guard", "action" };

/* What follows "contact." */
static const char *const contact_words[] = {
  [ORR_CAUSE_CONTACT] = "begins",
  [ORR_CAUSE_PARTING] = "ends",
  [ORR_CAUSE_NEAR] = "near",
  [ORR_CAUSE_CLEAR] = "clear",
};

static gboolean
is (OrrToken token, const char *text)
{
  return orr_span_is (token.text, text);
}

static gboolean
is_any_of (OrrToken token, const char *const *texts)
{
  while (*texts && !is (token, *texts))
    texts++;
  return *texts != NULL;
}

#define IS_ANY_OF(token, ...) is_any_of (token, (const char *const[]){ __VA_ARGS__, NULL })

static gboolean
is_before (OrrToken token, const char *end)
{
  return token.kind != ORR_TOKEN_END && token.text.start < end;
}

/* A port may be called by a keyword. */
static gboolean
is_word (OrrToken token)
{
  return token.kind == ORR_TOKEN_NAME || g_ascii_isalpha (*token.text.start);
}

static gboolean
ends_operand (OrrToken token)
{
  return token.kind != ORR_TOKEN_SIGN || IS_ANY_OF (token, ")", "]", "}");
}

/* The bracket that closes @token, or else @token. */
static OrrToken
close_group (OrrToken token)
{
  for (int depth = 0;; token = orr_token_next (token))
    {
      depth += IS_ANY_OF (token, "(", "[", "{") - IS_ANY_OF (token, ")", "]", "}");
      if (depth <= 0 || token.kind == ORR_TOKEN_END)
        return token;
    }
}

static OrrToken
skip (OrrToken token)
{
  return orr_token_next (close_group (token));
}

static OrrSpan
get_inside (OrrToken bracket)
{
  return orr_span_trim ((OrrSpan){ bracket.text.end, close_group (bracket).text.start });
}

static gboolean
starts_statement (OrrToken token)
{
  if (IS_ANY_OF (token, "if", "for", "let"))
    return TRUE;
  if (IS_ANY_OF (token, "move", "glide", "create", "destroy", "attach", "place") &&
      is (orr_token_next (token), "("))
    return TRUE;
  if (!is_word (token))
    return FALSE;
  for (token = orr_token_next (token); IS_ANY_OF (token, ".", "[");)
    token = skip (is (token, ".") ? orr_token_next (token) : token);
  return IS_ANY_OF (token, "=", "+=", "-=", "*=", "/=");
}

static gboolean
compares (OrrToken bracket)
{
  const char *end = close_group (bracket).text.start;
  gboolean found = FALSE;

  for (OrrToken token = orr_token_next (bracket); is_before (token, end); token = skip (token))
    {
      if (is (token, "?"))
        return FALSE;
      found |= IS_ANY_OF (token, "<", ">", "<=", ">=", "==", "!=", "&&", "||", "and", "or", "not");
    }
  return found;
}

/* An index clings to what it picks from, and a guard stands apart and comes last. */
static gboolean
opens_guard (OrrToken previous, OrrToken token)
{
  if (!is (token, "[") || (skip (token).kind != ORR_TOKEN_END && !is (skip (token), "/")))
    return FALSE;
  if (previous.kind == ORR_TOKEN_END || previous.kind == ORR_TOKEN_LITERAL || compares (token))
    return TRUE;
  return previous.text.end < token.text.start && (ends_operand (previous) || IS_ANY_OF (previous, "!", "?"));
}

/* Takes the guard and the action, and returns where the rest ends. */
static const char *
read_tail (OrrTransitionLabel *self, OrrToken token, const char *end)
{
  OrrToken previous = { ORR_TOKEN_END };

  for (; token.kind != ORR_TOKEN_END; previous = close_group (token), token = skip (token))
    {
      gboolean is_guard = opens_guard (previous, token);
      OrrToken slash = is_guard ? skip (token) : token;

      if (!is_guard &&
          !(is (token, "/") && (previous.kind == ORR_TOKEN_END || IS_ANY_OF (previous, "!", "?") ||
                                starts_statement (orr_token_next (token)))))
        continue;
      if (is_guard)
        self->clauses[ORR_CLAUSE_GUARD] = get_inside (token);
      self->clauses[ORR_CLAUSE_ACTION] = orr_span_trim ((OrrSpan){ slash.text.end, end });
      return token.text.start;
    }
  return end;
}

static OrrCause
read_contact (OrrToken token)
{
  if (is (token, "contact") && is (orr_token_next (token), "."))
    for (OrrCause cause = ORR_CAUSE_CONTACT; cause <= ORR_CAUSE_CLEAR; cause++)
      if (is (orr_token_next (orr_token_next (token)), contact_words[cause]))
        return cause;
  return ORR_CAUSE_TIME;
}

/* "c!x", "c[i]?y", "in.job" or "contact.begins", up to @end. */
static gboolean
read_event (OrrTransitionLabel *self, OrrToken token, const char *end)
{
  OrrCause contact = read_contact (token);
  gboolean is_port = contact || (is (token, "in") && is (orr_token_next (token), "."));
  OrrToken name = is_port ? orr_token_next (orr_token_next (token)) : token;
  OrrToken bracket = orr_token_next (name);
  OrrToken sign = is (bracket, "[") ? skip (bracket) : bracket;
  gboolean has_sign = is_before (sign, end) && IS_ANY_OF (sign, "!", "?");

  if (!(is_word (name) || is (name, "*")) || !(has_sign || (is_port && !is_before (bracket, end))))
    return FALSE;
  self->sign = has_sign ? *sign.text.start : '?';
  self->name = name.text;
  self->contact = contact;
  self->is_port = is_port || is (name, "*");
  if (has_sign && is (bracket, "["))
    self->clauses[ORR_CLAUSE_INDEX] = get_inside (bracket);
  if (has_sign)
    self->clauses[self->sign == '!' ? ORR_CLAUSE_VALUE : ORR_CLAUSE_INTO] =
        orr_span_trim ((OrrSpan){ sign.text.end, end });
  return TRUE;
}

/* The delay ends where a name follows it with no operator between. */
static void
read_delay (OrrTransitionLabel *self, OrrToken first, const char *end)
{
  OrrToken token = first;

  for (; is_before (token, end); token = skip (token))
    {
      OrrToken last = close_group (token), next = orr_token_next (last);

      if ((is (token, ",") || ends_operand (last)) && is_before (next, end) &&
          !IS_ANY_OF (next, "and", "or") && read_event (self, next, end))
        {
          end = is (token, ",") ? token.text.start : last.text.end;
          break;
        }
    }
  self->clauses[ORR_CLAUSE_AFTER] = orr_span_trim ((OrrSpan){ MIN (first.text.start, end), end });
}

OrrTransitionLabel
orr_transition_label_parse (const char *text)
{
  const char *end = text + strlen (text);
  OrrToken first = orr_token_read (text);
  OrrTransitionLabel self = { .name = { text, text } };
  const char *head;

  for (OrrClause i = 0; i < ORR_N_CLAUSES; i++)
    self.clauses[i] = self.name;
  if (starts_statement (first))
    {
      self.clauses[ORR_CLAUSE_ACTION] = orr_span_trim (orr_span (text));
      return self;
    }
  head = read_tail (&self, first, end);
  if (!is_before (first, head) || (!is (first, "after") && read_event (&self, first, head)))
    return self;
  if (is (first, "after"))
    read_delay (&self, orr_token_next (first), head);
  else if (!orr_span_is_empty (self.clauses[ORR_CLAUSE_GUARD]) ||
           (g_ascii_isdigit (*first.text.start) && !is_before (orr_token_next (first), head)))
    read_delay (&self, first, head);
  else
    self.clauses[ORR_CLAUSE_GUARD] =
        orr_span_trim ((OrrSpan){ is (first, "when") ? first.text.end : first.text.start, head });
  return self;
}

/* Empty where its cause has no use for it. */
static OrrSpan
get_clause (const OrrNode *transition, OrrClause clause)
{
  int index = orr_type_find (transition->type, orr_clause_properties[clause]);

  return orr_span_trim (orr_span (orr_node_uses (transition, &transition->type->properties[index])
                                      ? transition->values[index].text
                                      : ""));
}

static void
append_clause (GString *out, const char *before, OrrSpan clause, const char *after)
{
  if (!orr_span_is_empty (clause))
    g_string_append_printf (out, "%s%.*s%s", before, (int) orr_span_length (clause), clause.start, after);
}

static void
append_event (GString *out, const OrrDocument *document, const OrrNode *transition)
{
  OrrCause cause = (OrrCause) orr_node_get (transition, "on")->integer;
  const OrrNode *channel = orr_document_lookup (document, orr_node_get (transition, "channel")->id);
  const char *name = cause == ORR_CAUSE_INPUT                        ? orr_node_get (transition, "port")->text
                     : channel && channel->type == &orr_channel_type ? orr_node_get (channel, "name")->text
                                                                     : "";
  g_autofree char *quoted =
      *name ? orr_expr_quote_name (name) : g_strdup (cause == ORR_CAUSE_INPUT ? "*" : "``");

  if (orr_cause_is_contact (cause))
    {
      g_string_append_printf (out, "contact.%s?", contact_words[cause]);
      return;
    }
  if (cause == ORR_CAUSE_INPUT && orr_references_find_around (transition->parent, &orr_channel_type, name))
    g_string_append (out, "in.");
  g_string_append (out, quoted);
  append_clause (out, "[", get_clause (transition, ORR_CLAUSE_INDEX), "]");
  g_string_append_c (out, cause == ORR_CAUSE_SEND ? '!' : '?');
}

/* With @is_careful, brackets keep each clause from running into the next. */
static char *
spell (const OrrDocument *document, const OrrNode *transition, gboolean is_careful)
{
  GString *out = g_string_new (NULL);

  append_clause (out, is_careful ? "after (" : "after ", get_clause (transition, ORR_CLAUSE_AFTER),
                 is_careful ? ") " : " ");
  if (orr_node_get (transition, "on")->integer != ORR_CAUSE_TIME)
    {
      append_event (out, document, transition);
      append_clause (out, is_careful ? "(" : "", get_clause (transition, ORR_CLAUSE_VALUE),
                     is_careful ? ")" : "");
      append_clause (out, "", get_clause (transition, ORR_CLAUSE_INTO), "");
      g_string_append_c (out, ' ');
    }
  append_clause (out, "[", get_clause (transition, ORR_CLAUSE_GUARD), "] ");
  if (is_careful && orr_span_is_empty (get_clause (transition, ORR_CLAUSE_GUARD)))
    g_string_append (out, "[] ");
  append_clause (out, "/ ", get_clause (transition, ORR_CLAUSE_ACTION), "");
  return g_strchomp (g_strdelimit (g_string_free (out, FALSE), "\n", ' '));
}

char *
orr_transition_label_format (const OrrDocument *document, const OrrNode *transition)
{
  g_autofree char *text = spell (document, transition, FALSE);
  OrrTransitionLabel label = orr_transition_label_parse (text);

  for (OrrClause i = 0; i < ORR_N_CLAUSES; i++)
    if (orr_span_length (label.clauses[i]) != orr_span_length (get_clause (transition, i)))
      return spell (document, transition, TRUE);
  return g_steal_pointer (&text);
}

GArray *
orr_statements_split (OrrSpan action)
{
  GArray *statements = orr_array_new (sizeof (OrrSpan), NULL);
  const char *start = action.start;

  for (OrrToken token = orr_token_read (start); is_before (token, action.end); token = skip (token))
    if (is (token, ";") || !is_before (skip (token), action.end))
      {
        OrrSpan statement =
            orr_span_trim ((OrrSpan){ start, is (token, ";") ? token.text.start : action.end });

        if (!orr_span_is_empty (statement))
          g_array_append_val (statements, statement);
        start = token.text.end;
      }
  return statements;
}

/* Where a line may end: the spaces before the event, the guard, the slash and each later statement. */
static GPtrArray *
list_breaks (const char *text)
{
  OrrTransitionLabel label = orr_transition_label_parse (text);
  g_autoptr (GArray) statements = orr_statements_split (label.clauses[ORR_CLAUSE_ACTION]);
  GPtrArray *breaks = g_ptr_array_new ();

  if (label.sign && !orr_span_is_empty (label.clauses[ORR_CLAUSE_AFTER]))
    g_ptr_array_add (breaks, (gpointer) label.clauses[ORR_CLAUSE_AFTER].end);
  if (label.clauses[ORR_CLAUSE_GUARD].start > text + 2)
    g_ptr_array_add (breaks, (gpointer) (label.clauses[ORR_CLAUSE_GUARD].start - 2));
  for (guint i = 0; i < statements->len; i++)
    if (g_array_index (statements, OrrSpan, i).start > text + 3)
      g_ptr_array_add (breaks, (gpointer) (g_array_index (statements, OrrSpan, i).start - (i == 0 ? 3 : 1)));
  g_ptr_array_add (breaks, (gpointer) (text + strlen (text)));
  return breaks;
}

char *
orr_transition_label_wrap (const char *label, guint width)
{
  char *text = g_strdup (label);
  g_autoptr (GPtrArray) breaks = list_breaks (text);
  const char *line = text;

  for (guint i = 0; i + 1 < breaks->len; i++)
    {
      char *space = breaks->pdata[i];

      if (*space == ' ' && (const char *) breaks->pdata[i + 1] - line > width)
        {
          *space = '\n';
          line = space + 1;
        }
    }
  return text;
}
