#include "model/orr-references.h"

#include "model/orr-chart-types.h"
#include "model/orr-describe.h"
#include "model/orr-experiment-types.h"
#include "model/orr-parameters.h"
#include "model/orr-posing.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

const OrrNode *
orr_references_find_around (const OrrNode *holder, const OrrType *type, const char *name)
{
  const OrrNode *found = NULL;

  for (; holder && !found; holder = holder->parent)
    found = orr_node_find_named_child (holder, type, name);
  return found;
}

/* Adds @model's body to @bodies, and those of all the models that it would have in a run. */
static void
add_bodies (const OrrDocument *document, const OrrNode *model, GPtrArray *bodies)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (bodies, (gpointer) orr_component_get_body (document, model));
  g_hash_table_add (seen, bodies->pdata[bodies->len - 1]);
  for (guint next = bodies->len - 1; next < bodies->len; next++)
    for (guint i = 0; i < orr_node_count_children (bodies->pdata[next]); i++)
      {
        const OrrNode *child = orr_node_get_child (bodies->pdata[next], i);
        const OrrNode *body = orr_component_get_body (document, child);

        if (orr_node_is_model (child) && !orr_component_is_definition (child) &&
            g_hash_table_add (seen, (gpointer) body))
          g_ptr_array_add (bodies, (gpointer) body);
      }
}

/* That of @model's bodies which @parent is a part of, or NULL. */
static const OrrNode *
find_cycle (const OrrDocument *document, const OrrNode *model, const OrrNode *parent)
{
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();
  const OrrNode *definition = parent;

  while (definition && !orr_component_is_definition (definition))
    definition = definition->parent;
  if (!definition)
    return NULL;
  add_bodies (document, model, bodies);
  return g_ptr_array_find (bodies, definition, NULL) ? definition : NULL;
}

static gboolean
check_cycle (const OrrDocument *document, const OrrNode *model, const OrrNode *parent, GError **error)
{
  const OrrNode *cycle = find_cycle (document, model, parent);

  return !cycle || orr_refuse (error, _("The definition “%s” cannot contain itself"),
                                         orr_node_get (cycle, "name")->text);
}

gboolean
orr_references_check_nesting (const OrrDocument *document, const OrrNode *model, const OrrNode *parent,
                              GError **error)
{
  if (orr_component_get_body (document, parent) != parent)
    return orr_refuse (error, _("“%s” is an instance; put models into its definition, or detach it first"),
                                 orr_node_get (parent, "name")->text);
  return !model || orr_component_is_definition (model) || check_cycle (document, model, parent, error);
}

static void
add_children (GPtrArray *found, const OrrNode *holder, const char *type)
{
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    if (g_str_equal (orr_node_get_child (holder, i)->type->name, type))
      g_ptr_array_add (found, (gpointer) orr_node_get_child (holder, i));
}

static void
add_inside (GPtrArray *found, const OrrDocument *document, const OrrNode *holder, const char *type)
{
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();

  add_bodies (document, holder, bodies);
  for (guint i = 0; i < bodies->len; i++)
    add_children (found, bodies->pdata[i], type);
}

/* In tree order, and also those inside instances. A coupling can name a definition too, for the models that a
 * run makes from it. */
static void
add_models (GPtrArray *found, const OrrDocument *document, const OrrNode *holder, gboolean takes_definitions,
            GHashTable *entered)
{
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *child = orr_node_get_child (holder, i);
      const OrrNode *body = orr_component_get_body (document, child);

      if (!orr_node_is_model (child) || (!takes_definitions && orr_component_is_definition (child)))
        continue;
      g_ptr_array_add (found, (gpointer) child);
      if (body->children && g_hash_table_add (entered, (gpointer) body))
        add_models (found, document, body, takes_definitions, entered);
    }
}

static gboolean
check_definition (const OrrDocument *document, const OrrNode *instance, const OrrNode *target, GError **error)
{
  if (target == instance || orr_node_is_within (target, instance))
    return orr_refuse (error, _("The definition “%s” cannot contain itself"),
                                 orr_node_get (target, "name")->text);
  if (!check_cycle (document, target, instance->parent, error))
    return FALSE;
  if (orr_component_is_definition (instance))
    return orr_refuse (error, _("“%s” is a definition, so it cannot be an instance too"),
                                 orr_node_get (instance, "name")->text);
  return orr_component_is_definition (target) ||
         orr_refuse (error, _("“%s” is not a definition"), orr_node_get (target, "name")->text);
}

static void
add_definitions (GPtrArray *found, const OrrDocument *document, const OrrNode *instance)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_component_is_definition (node) && check_definition (document, instance, node, NULL))
      g_ptr_array_add (found, (gpointer) node);
}

/* Any instance; and a parameter of the one that is chosen, or else any, with those of the scene first. */
static void
add_variable_things (GPtrArray *found, const OrrDocument *document, const OrrNode *vary, const char *type)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *instance = orr_document_lookup (document, orr_node_get (vary, "model")->id);
  gboolean wants_models = g_str_equal (type, orr_model_type.name);

  if (instance && !wants_models)
    add_children (found, orr_component_get_body (document, instance), type);
  else
    for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
      if (!wants_models)
        add_children (found, node, type);
      else if (orr_component_get_body (document, node) != node)
        g_ptr_array_add (found, (gpointer) node);
}

GPtrArray *
orr_references_list (const OrrDocument *document, const OrrNode *node, const OrrProperty *property)
{
  const OrrNode *holder = orr_node_is_model (node) ? node : node->parent;
  g_autoptr (GHashTable) entered = g_hash_table_new (NULL, NULL);
  GPtrArray *found = g_ptr_array_new ();

  if (g_str_equal (property->name, "instance-of"))
    add_definitions (found, document, node);
  else if (g_str_equal (property->target, orr_channel_type.name))
    for (; holder; holder = holder->parent)
      add_children (found, holder, property->target);
  else if (node->type == &orr_vary_type)
    add_variable_things (found, document, node, property->target);
  else if (node->type == &orr_chart_series_type && g_str_equal (property->name, "model"))
    add_models (found, document, orr_document_get_root (document), TRUE, entered);
  else if (node->type == &orr_joint_type)
    orr_posing_list_leaders (node, found);
  else if (node->type == &orr_override_type)
    add_children (found, orr_component_get_body (document, holder), property->target);
  else if (g_str_equal (property->target, orr_model_type.name))
    add_models (found, document, holder, node->type == &orr_coupling_type, entered);
  else if (node->type == &orr_controller_type || node->type == &orr_breakpoint_type)
    add_inside (found, document, holder, property->target);
  else
    add_children (found, holder, property->target);
  return found;
}

const OrrNode *
orr_references_find (const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
                     const char *name)
{
  const OrrNode *near = g_str_equal (property->name, "instance-of")
                            ? orr_references_find_around (node->parent, &orr_model_type, name)
                            : NULL;
  g_autoptr (GPtrArray) all = NULL;

  /* This spares a walk of the document, and leaves a cycle to be named by whoever checks it. */
  if (near && orr_component_is_definition (near))
    return near;
  all = orr_references_list (document, node, property);
  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *title = orr_describe_title (document, all->pdata[i]);

      if (g_str_equal (title, name))
        return all->pdata[i];
    }
  return NULL;
}

gboolean
orr_references_check (const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
                      const OrrNode *target, GError **error)
{
  g_autoptr (GPtrArray) all = NULL;
  g_autofree char *title = NULL, *place = NULL;

  if (g_str_equal (property->name, "instance-of"))
    return check_definition (document, node, target, error);
  all = orr_references_list (document, node, property);
  if (g_ptr_array_find (all, target, NULL))
    return TRUE;
  title = orr_describe_title (document, target);
  place = orr_describe_title (document, orr_node_is_model (node) ? node : node->parent);
  return orr_refuse (error, _("“%s” cannot be used from “%s”"), title, place);
}
