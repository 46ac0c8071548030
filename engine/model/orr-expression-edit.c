#include "model/orr-expression-edit.h"

#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

static const OrrNode *
add (OrrDocument *document, OrrNode *node, const OrrNode *model)
{
  const OrrNode *added;

  orr_edit_begin (document, _("Add %s"), _(node->type->label));
  added = orr_edit_insert (document, node, model);
  orr_document_commit (document);
  return added;
}

/* It may hide the number of replicas. */
static gboolean
is_taken (const OrrExprScope *scope, const char *name)
{
  const OrrSymbol *symbol = orr_expr_scope_find (scope, NULL, name);

  return symbol && (symbol->role != ORR_NAME_COUNT || symbol->namesake);
}

const OrrNode *
orr_edit_add_variable (OrrDocument *document, const OrrNode *model)
{
  OrrNode *node = orr_node_new (&orr_variable_type, orr_document_make_id (document));
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope (model);
  g_autofree char *name = g_strdup (_("count"));

  /* Without a space, it can be typed without quotes. */
  for (guint number = 2; is_taken (scope, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", _("count"), number);
    }
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  return add (document, node, model);
}

static gboolean
is_bound (const OrrNode *model, OrrBoundProperty property)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      if (child->type == &orr_binding_type && orr_node_get (child, "property")->integer == property)
        return TRUE;
    }
  return FALSE;
}

const OrrNode *
orr_edit_add_binding (OrrDocument *document, const OrrNode *model)
{
  static const OrrBoundProperty usual[] = { ORR_BOUND_COLOR, ORR_BOUND_HEIGHT, ORR_BOUND_POSITION,
                                            ORR_BOUND_VISIBLE };
  OrrNode *node = orr_node_new (&orr_binding_type, orr_document_make_id (document));

  /* Cells take their colours and heights from their space's own properties. */
  guint choice = model->type == &orr_cell_space_type ? 2 : 0;

  while (choice + 1 < G_N_ELEMENTS (usual) && is_bound (model, usual[choice]))
    choice++;
  orr_node_init (node, "property", (OrrDatum){ .integer = usual[choice] });
  return add (document, node, model);
}
