#include "model/orr-declarations.h"

#include "base/orr-array.h"
#include "expr/orr-expr-lexer.h"
#include "model/orr-couplings.h"
#include "model/orr-edit.h"
#include "model/orr-expressions.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"
#include "model/orr-references.h"

#include <glib/gi18n-lib.h>

/* A name that a label sets. */
typedef struct
{
  OrrToken name;
  gboolean is_output;
  OrrSpan value; /* all NULL for what arrives */
} Target;

typedef struct
{
  const OrrDocument *document;
  const OrrNode *model;
  GArray *declarations;
} Planner;

static void
declaration_clear (gpointer data)
{
  g_clear_pointer (&((OrrDeclaration *) data)->node, orr_node_free);
}

static gboolean
assigns (OrrToken token)
{
  return token.kind == ORR_TOKEN_SIGN && token.text.end[-1] == '=' &&
         (orr_span_length (token.text) == 1 || strchr ("+-*/", *token.text.start));
}

static OrrSpan
read_value (OrrToken sign, const char *end)
{
  g_autoptr (GArray) statements = orr_statements_split ((OrrSpan){ sign.text.end, end });

  return statements->len > 0 ? g_array_index (statements, OrrSpan, 0) : (OrrSpan){ end, end };
}

static GArray *
list_targets (const OrrTransitionLabel *label)
{
  GArray *targets = orr_array_new (sizeof (Target), NULL);
  OrrSpan into = label->clauses[ORR_CLAUSE_INTO], action = label->clauses[ORR_CLAUSE_ACTION];
  OrrToken token = orr_token_read (into.start);
  gboolean starts = TRUE;

  if (!orr_span_is_empty (into) && token.kind == ORR_TOKEN_NAME && token.text.end == into.end)
    g_array_append_vals (targets, &(Target){ token }, 1);
  for (token = orr_token_read (action.start); token.kind != ORR_TOKEN_END && token.text.start < action.end;
       token = orr_token_next (token))
    {
      gboolean is_output = orr_span_is (token.text, "out") && orr_token_is (orr_token_next (token), ".");
      OrrToken name = is_output ? orr_token_next (orr_token_next (token)) : token;

      if (starts && name.kind == ORR_TOKEN_NAME && assigns (orr_token_next (name)))
        g_array_append_vals (targets,
                             &(Target){ name, is_output, read_value (orr_token_next (name), action.end) }, 1);
      starts = token.kind == ORR_TOKEN_SIGN && strchr (";{}", *token.text.start);
    }
  return targets;
}

gboolean
orr_declarations_cover (const OrrTransitionLabel *label, OrrSpan name)
{
  g_autoptr (GArray) targets = list_targets (label);
  g_autofree char *text = orr_span_dup (name);

  for (guint i = 0; i < targets->len; i++)
    if (orr_span_is (g_array_index (targets, Target, i).name.text,
                     g_str_has_prefix (text, "out.") ? text + strlen ("out.") : text))
      return TRUE;
  return FALSE;
}

/* NULL if it is planned already. */
static OrrNode *
declare (Planner *self, const OrrType *type, const OrrNode *holder, const char *name)
{
  OrrNode *node;

  for (guint i = 0; i < self->declarations->len; i++)
    {
      node = g_array_index (self->declarations, OrrDeclaration, i).node;
      if (node->type == type && g_str_equal (orr_node_get (node, "name")->text, name))
        return NULL;
    }
  node = orr_node_new (type, orr_document_make_id (self->document));
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  g_array_append_vals (self->declarations, &(OrrDeclaration){ node, holder }, 1);
  return node;
}

static gboolean
has_port (const Planner *self, const char *name, gboolean is_input)
{
  return orr_end_find_port (self->document, (OrrEnd){ self->model, name, is_input }) != NULL;
}

static void
plan_port (Planner *self, const char *name, gboolean is_input)
{
  OrrNode *port = has_port (self, name, is_input) ? NULL : declare (self, &orr_port_type, self->model, name);

  if (port)
    orr_node_init (port, "direction", (OrrDatum){ .integer = is_input ? ORR_PORT_INPUT : ORR_PORT_OUTPUT });
}

const OrrNode *
orr_declarations_find_channel_home (const OrrNode *holder)
{
  while (holder->parent && !orr_component_is_definition (holder) && !*orr_node_get (holder, "count")->text)
    holder = holder->parent;
  return holder;
}

static void
plan_event (Planner *self, const OrrTransitionLabel *label, gboolean prefers_channel)
{
  g_autofree char *name = orr_token_dup_content (orr_token_read (label->name.start));
  gboolean is_row = !orr_span_is_empty (label->clauses[ORR_CLAUSE_INDEX]);
  const char *count = orr_node_get (self->model, "count")->text;
  OrrNode *channel;

  if (!*name || label->contact || orr_span_is (label->name, "*"))
    return;
  if (!label->is_port && (orr_references_find_around (self->model, &orr_channel_type, name) ||
                          (!is_row && has_port (self, name, label->sign == '?'))))
    return;
  if (label->is_port || (label->sign == '?' && !is_row && !prefers_channel))
    {
      plan_port (self, name, TRUE);
      return;
    }
  channel = declare (self, &orr_channel_type, orr_declarations_find_channel_home (self->model->parent), name);
  /* Replicas that meet on a row of channels most often have one each. */
  if (is_row)
    orr_node_init (channel, "count", (OrrDatum){ .text = *count ? count : "2" });
}

/* A real number, unless @value is known to be something else. */
static OrrVariableType
guess_type (OrrExprScope *scope, OrrSpan value)
{
  static const OrrExprKind kinds[] = {
    [ORR_VARIABLE_INTEGER] = ORR_EXPR_INTEGER, [ORR_VARIABLE_BOOLEAN] = ORR_EXPR_BOOLEAN,
    [ORR_VARIABLE_TEXT] = ORR_EXPR_STRING,     [ORR_VARIABLE_VECTOR] = ORR_EXPR_VECTOR,
    [ORR_VARIABLE_ARRAY] = ORR_EXPR_ARRAY,     [ORR_VARIABLE_COLOR] = ORR_EXPR_COLOR,
    [ORR_VARIABLE_RECORD] = ORR_EXPR_RECORD,   [ORR_VARIABLE_MODEL] = ORR_EXPR_MODEL
  };
  g_autofree char *source = orr_span_dup (value);
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));

  for (OrrVariableType type = 0;
       !expr->fault && expr->type.kind != ORR_EXPR_UNDEFINED && type < G_N_ELEMENTS (kinds); type++)
    if (kinds[type] == expr->type.kind)
      return type;
  return g_str_has_prefix (source, "create")   ? ORR_VARIABLE_MODEL
         : g_str_has_prefix (source, "append") ? ORR_VARIABLE_ARRAY
                                               : ORR_VARIABLE_REAL;
}

/* By what the action does with it, or else by what a sender on the channel sends. */
static OrrVariableType
guess_arrival (const Planner *self, const OrrTransitionLabel *label)
{
  g_autofree char *name = orr_token_dup_content (orr_token_read (label->name.start));
  g_autofree char *action = orr_span_dup (label->clauses[ORR_CLAUSE_ACTION]);
  g_autofree char *into = g_regex_escape_string (label->clauses[ORR_CLAUSE_INTO].start,
                                                 (int) orr_span_length (label->clauses[ORR_CLAUSE_INTO]));
  g_autofree char *handling =
      g_strdup_printf ("\\b(attach|glide|place|destroy|where)\\s*\\(\\s*%s\\s*[,)]", into);
  const OrrNode *channel =
      label->is_port ? NULL : orr_references_find_around (self->model, &orr_channel_type, name);
  g_autoptr (GPtrArray) users =
      channel ? orr_index_list_referrers ((OrrDocument *) self->document, channel->id) : NULL;

  if (label->contact)
    return ORR_VARIABLE_RECORD;
  if (g_regex_match_simple (handling, action, 0, 0))
    return ORR_VARIABLE_MODEL;
  for (guint i = 0; users && i < users->len; i++)
    {
      const OrrNode *user = users->pdata[i];

      if (user->type == &orr_transition_type && orr_node_get (user, "on")->integer == ORR_CAUSE_SEND)
        {
          g_autoptr (OrrExprScope) scope = orr_names_make_scope (self->document, user->parent);

          return guess_type (scope, orr_span (orr_node_get (user, "value")->text));
        }
    }
  return ORR_VARIABLE_REAL;
}

static void
plan_variable (Planner *self, OrrExprScope *scope, const OrrTransitionLabel *label, const Target *target)
{
  g_autofree char *name = orr_token_dup_content (target->name);
  const OrrSymbol *known = orr_expr_scope_find (scope, NULL, name);
  /* A variable may hide the "count" of replicas, as it does in so many machines. */
  OrrNode *variable =
      known && known->role != ORR_NAME_COUNT ? NULL : declare (self, &orr_variable_type, self->model, name);

  if (variable)
    orr_node_init (variable, "type",
                   (OrrDatum){ .integer = target->value.start ? guess_type (scope, target->value)
                                                              : guess_arrival (self, label) });
}

GArray *
orr_declarations_plan (const OrrDocument *document, const OrrNode *model, const OrrTransitionLabel *label,
                       gboolean prefers_channel)
{
  Planner self = { document, model, orr_array_new (sizeof (OrrDeclaration), declaration_clear) };
  g_autoptr (GArray) targets = list_targets (label);
  g_autoptr (OrrExprScope) scope = orr_names_make_scope (document, model);

  if (label->sign)
    plan_event (&self, label, prefers_channel);
  for (guint i = 0; i < targets->len; i++)
    {
      const Target *target = &g_array_index (targets, Target, i);
      g_autofree char *name = orr_token_dup_content (target->name);

      if (target->is_output)
        plan_port (&self, name, FALSE);
      else
        plan_variable (&self, scope, label, target);
    }
  return self.declarations;
}

/* By what is assigned to it. A name that is a whole condition is true or false. */
static OrrVariableType
guess_use (OrrExprScope *scope, const OrrProperty *property, const char *text, OrrToken name)
{
  OrrToken next = orr_token_next (name);
  g_autofree char *before = g_strndup (text, name.text.start - text);
  gboolean is_guard = property ? g_str_equal (property->name, "guard") : strchr (before, '[') != NULL;

  if (assigns (next))
    return guess_type (scope, read_value (next, text + strlen (text)));
  return is_guard && g_regex_match_simple ("(^|[[!&|]|\\b(and|or|not))\\s*$", before, 0, 0) &&
                 g_regex_match_simple ("^\\s*($|[]&|]|(and|or)\\b)", name.text.end, 0, 0)
             ? ORR_VARIABLE_BOOLEAN
             : ORR_VARIABLE_REAL;
}

static void
plan_value (Planner *self, OrrScopeKind kind, const OrrProperty *property, const char *text, OrrToken token)
{
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope_of (self->document, self->model, kind);
  g_autofree char *name = orr_span_dup (token.text);
  g_autofree char *quoted = orr_expr_quote_name (name);

  if (!g_str_equal (name, quoted) || orr_expr_scope_find (scope, NULL, name))
    return;
  if (kind == ORR_SCOPE_RUN && self->model->parent)
    orr_node_init (declare (self, &orr_variable_type, self->model, name), "type",
                   (OrrDatum){ .integer = guess_use (scope, property, text, token) });
  else
    {
      OrrNode *parameter = declare (self, &orr_parameter_type, self->model, name);

      orr_node_init (parameter, "value", (OrrDatum){ .text = "1" });
      if (property && g_str_equal (property->name, "count"))
        orr_node_init (parameter, "type", (OrrDatum){ .integer = ORR_VARIABLE_INTEGER });
    }
}

GArray *
orr_declarations_plan_name (const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
                            const char *text, OrrSpan fault)
{
  Planner self = { document, node->parent, orr_array_new (sizeof (OrrDeclaration), declaration_clear) };
  OrrScopeKind kind = property ? orr_expressions_locate (node, property, &self.model)
                      : node->type == &orr_transition_type ? ORR_SCOPE_RUN
                                                           : ORR_SCOPE_VISUAL;
  OrrToken first = orr_token_read (fault.start);
  gboolean is_input = orr_span_is (first.text, "in");
  gboolean is_port =
      (is_input || orr_span_is (first.text, "out")) && orr_token_is (orr_token_next (first), ".");
  OrrToken last = is_port ? orr_token_next (orr_token_next (first)) : first;
  g_autofree char *name = orr_span_dup (last.text);

  /* A parameter sees only those before it, so a new one would be of no use to it. */
  if (kind == ORR_SCOPE_VISUAL || node->type == &orr_parameter_type || last.kind != ORR_TOKEN_NAME ||
      last.text.end != fault.end || orr_token_is (orr_token_next (last), "(") ||
      (fault.start > text && fault.start[-1] == '.') ||
      orr_component_get_body (document, self.model) != self.model)
    return self.declarations;
  if (!is_port)
    plan_value (&self, kind, property, text, last);
  else if (kind == ORR_SCOPE_RUN && self.model->parent)
    plan_port (&self, name, is_input);
  return self.declarations;
}

static const char *
get_phrase (const OrrNode *node)
{
  if (node->type == &orr_port_type)
    return orr_port_get_end (node).is_input ? _("the input “%s”") : _("the output “%s”");
  if (node->type == &orr_channel_type)
    return _("the channel “%s”");
  return node->type == &orr_variable_type ? _("the variable “%s”") : _("the parameter “%s”");
}

char *
orr_declarations_describe (const GArray *declarations)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < declarations->len; i++)
    {
      const OrrNode *node = g_array_index (declarations, OrrDeclaration, i).node;

      g_string_append (out, i == 0 ? "" : i + 1 < declarations->len ? _(", ") : _(" and "));
      g_string_append_printf (out, get_phrase (node), orr_node_get (node, "name")->text);
    }
  return g_string_free (out, FALSE);
}

void
orr_declarations_insert (OrrDocument *document, GArray *declarations)
{
  for (guint i = 0; i < declarations->len; i++)
    {
      OrrDeclaration *each = &g_array_index (declarations, OrrDeclaration, i);

      orr_edit_insert (document, g_steal_pointer (&each->node), each->holder);
    }
}
