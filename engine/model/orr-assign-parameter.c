#include "model/orr-assign-parameter.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-likeness.h"
#include "base/orr-quantity.h"
#include "model/orr-edit.h"
#include "model/orr-formulas.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static void
refuse_twins (const OrrNode *first, const OrrNode *second, GError **error)
{
  g_autofree char *one = orr_node_dup_path (first->parent);
  g_autofree char *other = orr_node_dup_path (second->parent);

  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("Several models have a parameter “%s”; write %s.%s or %s.%s"), get_name (first), one,
               get_name (first), other, get_name (second));
}

const OrrNode *
orr_parameter_find (const OrrDocument *document, const char *name, GError **error)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *found = orr_node_find_named_child (root, &orr_parameter_type, name);
  OrrLikeness likeness = orr_likeness_make (name);

  if (found)
    return found;
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      if (node->type != &orr_parameter_type)
        continue;
      if (found && g_str_equal (get_name (node), name))
        {
          refuse_twins (found, node, error);
          return NULL;
        }
      found = g_str_equal (get_name (node), name) ? node : found;
      orr_likeness_consider (&likeness, get_name (node));
    }
  if (!found && likeness.nearest)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("There is no parameter “%s”; did you mean “%s”?"), name, likeness.nearest);
  else if (!found)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("There is no parameter “%s”; for a property, write NAME.PROPERTY=VALUE"), name);
  return found;
}

static char *
quote (const char *text)
{
  GString *quoted = g_string_new (text);

  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '"'), '"'), FALSE);
}

static char *
bracket (const char *text)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*,\\s*|\\s+", text, 0, 0);
  g_autofree char *joined = g_strjoinv (", ", parts);

  return g_strconcat ("(", joined, ")", NULL);
}

/* The expression that the plainer form @text stands for, or NULL. */
static char *
translate (const char *text, OrrExprKind kind)
{
  double number;

  if (kind == ORR_EXPR_STRING)
    return *text == '"' ? NULL : quote (text);
  if (kind == ORR_EXPR_VECTOR)
    return text[strspn (text, "0123456789.,+-e ")] ? NULL : bracket (text);
  if (kind == ORR_EXPR_INTEGER && orr_number_parse (orr_span (text), &number) &&
      orr_expr_number (number).kind == ORR_EXPR_INTEGER)
    return g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) number);
  if (kind == ORR_EXPR_BOOLEAN &&
      g_strv_contains ((const char *const[]){ "1", "yes", "on", "True", NULL }, text))
    return g_strdup ("true");
  if (kind == ORR_EXPR_BOOLEAN &&
      g_strv_contains ((const char *const[]){ "0", "no", "off", "False", NULL }, text))
    return g_strdup ("false");
  return NULL;
}

char *
orr_parameter_dup_source (const OrrNode *parameter, const char *text)
{
  const char *unit = orr_node_get (parameter, "unit")->text;
  g_autoptr (OrrExprScope) scope = orr_parameters_make_scope (parameter->parent);
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (text, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));
  OrrAdjustment quantity;

  return expr->fault && orr_quantity_parse (text, *unit ? unit : NULL, &quantity, NULL) &&
                 quantity.factor == 0
             ? g_strdup (orr_number_format (orr_adjustment_apply (quantity, 0)).text)
             : g_strdup (text);
}

char *
orr_parameter_read_plain (const OrrNode *parameter, const char *text)
{
  char *translated = translate (text, orr_parameter_get_type (parameter).kind);

  return translated ? translated : orr_parameter_dup_source (parameter, text);
}

/* What is wrong with @source as a value of @type, or NULL. */
static char *
find_fault (const char *source, const OrrNode *holder, OrrExprType type)
{
  g_autoptr (OrrExprScope) scope =
      type.kind == ORR_EXPR_ANY ? orr_formula_make_scope (holder) : orr_parameters_make_scope (holder);
  g_autoptr (OrrExpr) expr = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, type);
  g_auto (OrrArena) arena = { 0 };
  char *fault = g_strdup (expr->fault);

  if (!fault && orr_expr_is_constant (expr) &&
      orr_expr_run (expr, &(OrrExprContext){ &arena, .fault = &fault }).kind == ORR_EXPR_UNDEFINED && !fault)
    fault = g_strdup (_("A value is missing here"));
  return fault;
}

/* The document goes into a recording, so the same settings have to give the same ids. */
static OrrId
derive_id (const OrrDocument *document, OrrId from, OrrId and_from)
{
  OrrId id = orr_hash_mix (from, and_from);

  while (id == 0 || orr_document_lookup (document, id))
    id++;
  return id;
}

/* The last one counts. */
static const OrrNode *
provide_override (OrrDocument *document, const OrrNode *instance, const OrrNode *parameter)
{
  OrrNode *node;

  for (guint i = orr_node_count_children (instance); i-- > 0;)
    {
      const OrrNode *child = orr_node_get_child (instance, i);

      if (child->type == &orr_override_type && orr_node_get (child, "parameter")->id == parameter->id)
        return child;
    }
  node = orr_node_new (&orr_override_type, derive_id (document, instance->id, parameter->id));
  orr_node_init (node, "parameter", (OrrDatum){ .id = parameter->id });
  return orr_edit_insert (document, node, instance);
}

gboolean
orr_parameter_assign (OrrDocument *document, const OrrNode *model, const OrrNode *parameter, const char *text,
                      GError **error)
{
  OrrExprType type = orr_parameter_get_type (parameter);
  gboolean overrides = model != parameter->parent;
  g_autofree char *source = orr_parameter_read_plain (parameter, text);
  g_autofree char *fault = find_fault (source, overrides ? model->parent : model, type);
  g_autofree char *wanted = orr_expr_type_describe (type);

  if (fault)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is %s, and cannot be set to “%s”. %s"), get_name (parameter), wanted, text,
                        fault);
  orr_edit_begin (document, _("Change %s"), get_name (parameter));
  orr_document_set (document, overrides ? provide_override (document, model, parameter) : parameter, "value",
                    (OrrDatum){ .text = source });
  orr_document_commit (document);
  return TRUE;
}

const OrrNode *
orr_assign_provide_simulation (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *simulation = orr_node_find_child (root, &orr_simulation_type);

  if (simulation)
    return simulation;
  orr_edit_begin (document, _("Change %s"), _(orr_simulation_type.label));
  simulation = orr_edit_insert (
      document,
      orr_node_new (&orr_simulation_type,
                    derive_id (document, root->id, orr_hash_text (orr_simulation_type.name, 0))),
      root);
  orr_document_commit (document);
  return simulation;
}

void
orr_assign_seed (OrrDocument *document, gint64 seed)
{
  orr_edit_begin (document, _("Change %s"), _("Seed"));
  orr_document_set (document, orr_assign_provide_simulation (document), "seed",
                    (OrrDatum){ .integer = seed });
  orr_document_commit (document);
}
