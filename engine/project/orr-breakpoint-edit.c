#include "project/orr-breakpoint-edit.h"

#include "base/orr-error.h"
#include "model/orr-describe.h"
#include "model/orr-edit.h"
#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

gboolean
orr_breakpoint_can_be_on (const OrrNode *node)
{
  return node && (node->type == &orr_state_type || node->type == &orr_transition_type) &&
         orr_type_can_hold (node->parent->type, &orr_breakpoint_type);
}

/* A breakpoint's references are named after the types that they refer to. */
const OrrNode *
orr_breakpoint_find (const OrrNode *target)
{
  for (guint i = 0; orr_breakpoint_can_be_on (target) && i < orr_node_count_children (target->parent); i++)
    {
      const OrrNode *child = orr_node_get_child (target->parent, i);

      if (child->type == &orr_breakpoint_type && orr_node_get (child, target->type->name)->id == target->id)
        return child;
    }
  return NULL;
}

static const OrrNode *
add (OrrDocument *document, const OrrType *type, const OrrNode *holder, const char *property, OrrDatum value)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));

  orr_node_init (node, property, value);
  orr_edit_begin (document, "%s", type == &orr_watch_type ? _("Add Watch") : _("Add Breakpoint"));
  orr_edit_insert (document, node, holder);
  orr_document_commit (document);
  return node;
}

static const OrrNode *
add_on (OrrDocument *document, const OrrNode *target)
{
  return add (document, &orr_breakpoint_type, target->parent, target->type->name,
              (OrrDatum){ .id = target->id });
}

void
orr_breakpoint_toggle (OrrDocument *document, const OrrNode *target)
{
  if (!orr_breakpoint_find (target))
    {
      add_on (document, target);
      return;
    }
  orr_edit_begin (document, "%s", _("Remove Breakpoint"));
  for (const OrrNode *node; (node = orr_breakpoint_find (target));)
    orr_document_remove (document, node);
  orr_document_commit (document);
}

const OrrNode *
orr_breakpoint_add_condition (OrrDocument *document, const OrrNode *holder, const char *condition)
{
  return add (document, &orr_breakpoint_type, holder, "condition", (OrrDatum){ .text = condition });
}

const OrrNode *
orr_watch_add (OrrDocument *document, const OrrNode *holder, const char *expression)
{
  return add (document, &orr_watch_type, holder, "expression", (OrrDatum){ .text = expression });
}

static const OrrNode *
find_model (const OrrDocument *document, const char *ending)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autofree char *tail = g_strconcat ("/", ending, NULL);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      g_autofree char *path = node->type == &orr_model_type ? orr_node_dup_path (node) : NULL;

      if (path && (g_str_equal (path, ending) || g_str_has_suffix (path, tail)))
        return node;
    }
  return NULL;
}

static const char *
name_state (const OrrDocument *document, const OrrNode *transition, const char *end)
{
  const OrrNode *state = orr_document_lookup (document, orr_node_get (transition, end)->id);

  return state ? orr_node_get (state, "name")->text : "";
}

/* Every transition between the two states gets one. */
static const OrrNode *
add_by_name (OrrDocument *document, const OrrNode *model, const char *name, GError **error)
{
  const OrrNode *state = orr_node_find_named_child (model, &orr_state_type, name);
  const OrrNode *added = state ? add_on (document, state) : NULL;
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (model);

  for (guint i = 0; !state && i < parts->len; i++)
    {
      const OrrNode *part = parts->pdata[i];
      g_autofree char *ends = part->type == &orr_transition_type
                                  ? g_strconcat (name_state (document, part, "from"), "->",
                                                 name_state (document, part, "to"), NULL)
                                  : NULL;

      if (g_strcmp0 (ends, name) == 0)
        added = add_on (document, part);
    }
  if (!added)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("“%s” has no state or transition “%s”"), orr_node_get (model, "name")->text, name);
  return added;
}

static const OrrNode *
add_checked (OrrDocument *document, const OrrNode *holder, const char *condition, GError **error)
{
  g_autoptr (OrrExprScope) scope = orr_names_make_scope (document, holder);
  g_autoptr (OrrExpr) code =
      orr_expr_compile (condition, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));

  if (!code->fault)
    return orr_breakpoint_add_condition (document, holder, condition);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("cannot stop at “%s”: %s"), condition, code->fault);
  return NULL;
}

const OrrNode *
orr_breakpoint_add_text (OrrDocument *document, const char *text, GError **error)
{
  const char *colon = strchr (text, ':'), *slash = strrchr (text, '/');
  g_autofree char *before_colon = colon ? g_strndup (text, (gsize) (colon - text)) : NULL;
  g_autofree char *before_slash = slash ? g_strndup (text, (gsize) (slash - text)) : NULL;
  const OrrNode *model;

  if (colon && (model = find_model (document, before_colon)))
    return add_checked (document, model, colon + 1 + strspn (colon + 1, " "), error);
  if (slash && (model = find_model (document, before_slash)))
    return add_by_name (document, model, slash + 1, error);
  return add_checked (document, orr_document_get_root (document), text, error);
}

char *
orr_breakpoint_describe (const OrrDocument *document, const OrrNode *breakpoint)
{
  const OrrNode *transition = orr_document_lookup (document, orr_node_get (breakpoint, "transition")->id);
  const OrrNode *target =
      transition ? transition : orr_document_lookup (document, orr_node_get (breakpoint, "state")->id);
  const char *condition = orr_node_get (breakpoint, "condition")->text;
  g_autofree char *title = target ? orr_describe_title (document, target) : NULL;
  g_autofree char *event =
      target ? g_strdup_printf (transition ? _("taking %s") : _("entering %s"), title) : NULL;

  if (!*condition)
    return g_strdup (event ? event : _("every step"));
  return event ? g_strdup_printf (_("%s if %s"), event, condition)
               : g_strdup_printf (_("when %s"), condition);
}
