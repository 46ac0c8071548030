#include "model/orr-lineage.h"

#include "base/orr-hash.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"

#include <glib/gstdio.h>

static const char *
get_name (const OrrNode *node)
{
  return orr_type_find (node->type, "name") >= 0 ? orr_node_get (node, "name")->text : "";
}

const char *
orr_lineage_get (const OrrNode *definition, const char *property)
{
  const OrrNode *about = orr_node_find_child (definition, &orr_about_type);

  return about ? orr_node_get (about, property)->text : "";
}

const char *
orr_lineage_get_key (const OrrNode *definition)
{
  const char *source = orr_lineage_get (definition, "source");

  return *source ? source : get_name (definition);
}

gboolean
orr_lineage_is_copy (const OrrNode *node)
{
  return orr_component_is_definition (node) && *orr_lineage_get (node, "source");
}

static void
add_need (GPtrArray *needs, const OrrNode *node)
{
  /* A parameter of a definition comes with that. */
  if (node && node->type == &orr_parameter_type && orr_component_is_definition (node->parent))
    node = node->parent;
  if (!node || (node->type != &orr_parameter_type && node->type != &orr_channel_type &&
                !orr_component_is_definition (node)))
    return;
  for (guint i = 0; i < needs->len; i++)
    if (orr_node_is_within (node, needs->pdata[i]))
      return;
  g_ptr_array_add (needs, (gpointer) node);
}

static void
add_named (GPtrArray *needs, const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
           const char *text)
{
  const OrrNode *holder;
  OrrScopeKind kind = orr_expressions_locate (node, property, &holder);
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope_of (document, holder, kind);
  g_autoptr (OrrExpr) expr = orr_expressions_compile (scope, node, property, text);

  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrNode *owner =
          orr_document_lookup (document, g_array_index (expr->uses, OrrExprUse, i).symbol->owner);

      /* The parameter of another model is read from that model, wherever it is. */
      if (owner && (owner->type != &orr_parameter_type || orr_node_is_within (node, owner->parent)))
        add_need (needs, owner);
    }
}

static void
add_needs_of (GPtrArray *needs, const OrrDocument *document, const OrrNode *node)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];

      if (property->kind == ORR_KIND_REFERENCE)
        add_need (needs, orr_document_lookup (document, node->values[i].id));
      else if (orr_property_has_expressions (property) &&
               orr_expressions_are_in (property, node->values[i].text))
        add_named (needs, document, node, property, node->values[i].text);
    }
}

GPtrArray *
orr_lineage_list_needs (const OrrDocument *document, const OrrNode *definition)
{
  g_autoptr (GPtrArray) needs = g_ptr_array_new ();

  g_ptr_array_add (needs, (gpointer) definition);
  for (guint i = 0; i < needs->len; i++)
    for (const OrrNode *node = needs->pdata[i]; node; node = orr_node_walk (node, needs->pdata[i]))
      add_needs_of (needs, document, node);
  g_ptr_array_sort (needs, orr_node_compare_pointers);
  return g_steal_pointer (&needs);
}

const OrrNode *
orr_lineage_find (const OrrDocument *document, const OrrDocument *source, const OrrNode *need)
{
  const OrrNode *root = orr_document_get_root (document), *twin = NULL;

  if (need->type != &orr_model_type)
    return orr_node_find_named_child (root, need->type, get_name (need));
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *child = orr_node_get_child (root, i);

      if (!child->children || !orr_component_is_definition (child))
        continue;
      if (orr_node_find_child (child, &orr_about_type) &&
          g_str_equal (orr_lineage_get_key (child), orr_lineage_get_key (need)))
        return child;
      if (g_str_equal (get_name (child), get_name (need)) &&
          orr_lineage_hash (document, child) == orr_lineage_hash (source, need))
        twin = child;
    }
  return twin;
}

gboolean
orr_lineage_passes_on (const OrrProperty *property)
{
  static const char *const own[] = { "name",   "logged-as",   "position", "rotation", "hidden",
                                     "locked", "count",       "spacing",  "priority", "box-x",
                                     "box-y",  "instance-of", NULL };

  return !(property->flags & ORR_PROPERTY_INTERNAL) && !g_strv_contains (own, property->name);
}

/* A copy of a file is in another folder. */
static guint64
hash_file (const char *path, guint64 hash)
{
  g_autofree char *name = g_path_get_basename (path);
  GStatBuf facts;

  return orr_hash_text (
      name, orr_hash_mix (hash, *path && g_stat (path, &facts) == 0 ? (guint64) facts.st_size : 0));
}

static guint64
hash_value (const OrrDocument *document, const OrrProperty *property, OrrDatum value, guint64 hash)
{
  const OrrNode *target;
  g_autofree char *text = NULL;

  if (property->kind == ORR_KIND_PATH)
    return hash_file (value.text, hash);
  if (property->kind != ORR_KIND_REFERENCE)
    return orr_hash_text (text = orr_datum_format (property, value), hash);
  target = orr_document_lookup (document, value.id);
  return orr_hash_text (target ? orr_lineage_get_key (target) : "", hash);
}

static guint64
hash_node (const OrrDocument *document, const OrrNode *node, gboolean is_top)
{
  guint64 hash = orr_hash_text (node->type->name, 0);

  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];

      if (!(property->flags & (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_DIAGRAM)) &&
          (!is_top || orr_lineage_passes_on (property)))
        hash = hash_value (document, property, node->values[i], orr_hash_mix (hash, i));
    }
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrNode *child = orr_node_get_child (node, i);

      if (child->type != &orr_foreign_type && child->type != &orr_about_type)
        hash = orr_hash_mix (hash, hash_node (document, child, FALSE));
    }
  return hash;
}

guint64
orr_lineage_hash (const OrrDocument *document, const OrrNode *definition)
{
  return hash_node (document, definition, TRUE);
}
