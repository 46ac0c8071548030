#include "project/orr-check-private.h"

#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

gboolean
orr_check_is_flat (const double size[3])
{
  return fmin (fabs (size[0]), fmin (fabs (size[1]), fabs (size[2]))) < ORR_LEAST_SIZE;
}

static void
check_size (OrrCheck *self, const OrrNode *model)
{
  if (orr_check_is_flat (orr_node_get (model, "size")->vector))
    orr_check_report (self, ORR_SEVERITY_WARNING, model, "size", "%s",
                      _("a side of its size has next to no length, and is drawn 1 mm long"));
}

static gboolean
is_finite (OrrExprValue value)
{
  return isfinite (value.kind == ORR_EXPR_VECTOR ? orr_vec_length (orr_vec_load (value.parts))
                                                 : orr_expr_get_real (value));
}

/* One that reads something may well be undefined for a while, as before the first event. */
static void
check_binding (OrrCheck *self, const OrrNode *binding)
{
  gint64 property = orr_node_get (binding, "property")->integer;
  g_autoptr (OrrExprScope) scope = orr_parameters_make_scope (binding->parent);
  g_autoptr (OrrExpr) expr = orr_expressions_compile_property (scope, binding, "expression");
  g_auto (OrrArena) arena = { 0 };

  if (property != ORR_BOUND_COLOR && property <= ORR_BOUND_HEADING && expr && !expr->fault &&
      orr_expr_is_constant (expr) && !is_finite (orr_expr_run (expr, &(OrrExprContext){ &arena })))
    orr_check_report (self, ORR_SEVERITY_WARNING, binding, "expression",
                      _("“%s” is not a finite number, so the binding is skipped"),
                         orr_node_get (binding, "expression")->text);
}

static void
check_polygons (OrrCheck *self, const OrrNode *node, const OrrRecipe *recipe)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrMesh) mesh = orr_assets_require_mesh (recipe, self->assets, &error);

  if (!mesh)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "geometry",
                      _("its polygons cannot be drawn: %s"), error->message);
}

/* Sound files often have a few triangles without area, which no one would miss. */
static void
check_mesh (OrrCheck *self, const OrrNode *node)
{
  OrrRecipe recipe;
  const OrrMesh *mesh = orr_recipe_from_node (node, &recipe)
                            ? g_hash_table_lookup (self->assets->tables.meshes, &recipe)
                            : NULL;

  if (!mesh && recipe.geometry)
    check_polygons (self, node, &recipe);
  if (mesh && mesh->n_unbounded > 0)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "mesh",
                      ngettext ("%s: %u triangle has a corner that is not finite, and is skipped",
                                "%s: %u triangles have a corner that is not finite, and are skipped",
                                mesh->n_unbounded),
                      recipe.path, mesh->n_unbounded);
  if (mesh && mesh->n_degenerate > 0)
    orr_check_report (self, ORR_SEVERITY_NOTE, node, "mesh",
                      ngettext ("%s: %u triangle has no area, and is skipped",
                                "%s: %u triangles have no area, and are skipped", mesh->n_degenerate),
                      recipe.path, mesh->n_degenerate);
}

void
orr_check_geometry (OrrCheck *self, const OrrNode *node)
{
  if (node->type == &orr_model_type)
    check_size (self, node);
  if (node->type == &orr_binding_type)
    check_binding (self, node);
  check_mesh (self, node);
}
