#include "model/orr-declarations.h"

#include "base/orr-array.h"
#include "expr/orr-expr-lexer.h"
#include "model/orr-couplings.h"
#include "model/orr-edit.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"
#include "model/orr-references.h"

#include <glib/gi18n-lib.h>

/* A name that a label sets. */
typedef struct
{
  OrrToken name;
  gboolean is_output;
  OrrSpan value; /* empty for what arrives */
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
orr_declarations_find_channel_home (const OrrNode *model)
{
  const OrrNode *home = model->parent;

  while (home->parent && !orr_component_is_definition (home) && !*orr_node_get (home, "count")->text)
    home = home->parent;
  return home;
}

static void
plan_event (Planner *self, const OrrTransitionLabel *label, gboolean prefers_channel)
{
  g_autofree char *name = orr_token_dup_content (orr_token_read (label->name.start));
  gboolean is_row = !orr_span_is_empty (label->clauses[ORR_CLAUSE_INDEX]);
  const char *count = orr_node_get (self->model, "count")->text;
  OrrNode *channel;

  if (!*name || orr_span_is (label->name, "*"))
    return;
  if (!label->is_port && (orr_references_find_around (self->model, &orr_channel_type, name) ||
                          (!is_row && has_port (self, name, label->sign == '?'))))
    return;
  if (label->is_port || (label->sign == '?' && !is_row && !prefers_channel))
    {
      plan_port (self, name, TRUE);
      return;
    }
  channel = declare (self, &orr_channel_type, orr_declarations_find_channel_home (self->model), name);
  /* Replicas that meet on a row of channels most often have one each. */
  if (is_row)
    orr_node_init (channel, "count", (OrrDatum){ .text = *count ? count : "2" });
}

static const char *
guess_type (OrrExprScope *scope, OrrSpan value)
{
  static const char *const names[] = {
    [ORR_EXPR_BOOLEAN] = "boolean", [ORR_EXPR_INTEGER] = "integer", [ORR_EXPR_REAL] = "real",
    [ORR_EXPR_STRING] = "text",     [ORR_EXPR_VECTOR] = "vector",   [ORR_EXPR_ARRAY] = "array",
    [ORR_EXPR_COLOR] = "color"
  };
  g_autofree char *source = orr_span_dup (value);
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));

  return !expr->fault && expr->type.kind < G_N_ELEMENTS (names) && names[expr->type.kind]
             ? names[expr->type.kind]
             : "any";
}

static void
plan_variable (Planner *self, OrrExprScope *scope, const char *name, OrrSpan value)
{
  const OrrProperty *types = &orr_variable_type.properties[orr_type_find (&orr_variable_type, "type")];
  const OrrSymbol *known = orr_expr_scope_find (scope, NULL, name);
  /* A variable may hide the "count" of replicas, as it does in so many machines. */
  OrrNode *variable =
      known && known->role != ORR_NAME_COUNT ? NULL : declare (self, &orr_variable_type, self->model, name);
  OrrDatum type = { .integer = ORR_VARIABLE_REAL };

  if (variable && !orr_span_is_empty (value))
    orr_datum_parse (types, guess_type (scope, value), &type, NULL);
  else
    orr_datum_parse (types, "any", &type, NULL);
  if (variable)
    orr_node_init (variable, "type", type);
}

GArray *
orr_declarations_plan (const OrrDocument *document, const OrrNode *model, const OrrTransitionLabel *label,
                       gboolean prefers_channel)
{
  Planner self = { document, model, orr_array_new (sizeof (OrrDeclaration), declaration_clear) };
  g_autoptr (GArray) targets = list_targets (label);
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope (model);

  if (label->sign)
    plan_event (&self, label, prefers_channel);
  for (guint i = 0; i < targets->len; i++)
    {
      const Target *target = &g_array_index (targets, Target, i);
      g_autofree char *name = orr_token_dup_content (target->name);

      if (target->is_output)
        plan_port (&self, name, FALSE);
      else
        plan_variable (&self, scope, name, target->value);
    }
  return self.declarations;
}

char *
orr_declarations_describe (const GArray *declarations)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < declarations->len; i++)
    {
      const OrrNode *node = g_array_index (declarations, OrrDeclaration, i).node;

      g_string_append (out, i == 0 ? "" : i + 1 < declarations->len ? _(", ") : _(" and "));
      g_string_append_printf (out, node->type == &orr_channel_type ? _("the channel “%s”")
                                                                   : node->type == &orr_variable_type
                              ? _("the variable “%s”")
                              : orr_port_get_end (node).is_input
                              ? _("the input “%s”")
                              : _("the output “%s”"), orr_node_get (node, "name")->text);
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
