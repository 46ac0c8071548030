#include "model/orr-component-edit.h"

#include "model/orr-collider-edit.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-edit.h"
#include "model/orr-index.h"
#include "model/orr-kin.h"
#include "model/orr-lineage.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"

#include "model/orr-placement.h"
#include "model/orr-references.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

#define REPLICA_GAP 1.0

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static gboolean
is_of_place (const OrrProperty *property)
{
  return !orr_lineage_passes_on (property) && !(property->flags & ORR_PROPERTY_INTERNAL) &&
         !g_str_equal (property->name, "instance-of");
}

static gboolean
is_replicated (const OrrNode *model, const OrrNode *scope)
{
  while (model && model != scope && (model->type != &orr_model_type || !*orr_node_get (model, "count")->text))
    model = model->parent;
  return model && model != scope;
}

gboolean
orr_component_uses (const OrrDocument *document, const OrrNode *node, const OrrProperty *property)
{
  gboolean is_set = !orr_datum_equal (property, *orr_node_get (node, property->name), property->initial);

  if (node->type == &orr_coupling_type && g_str_has_suffix (property->name, "-index"))
    return is_set ||
           is_replicated (orr_coupling_get_end (document, node,
                                                *property->name == 'f' ? ORR_SIDE_SOURCE : ORR_SIDE_TARGET)
                              .model,
                          node->parent);
  if (node->type != &orr_model_type || orr_property_is_of_collider (property))
    return TRUE;
  if (orr_component_get_body (document, node) != node && orr_lineage_passes_on (property))
    return orr_component_is_definition (node) && is_set;
  if (g_str_equal (property->name, "spacing"))
    return *orr_node_get (node, "count")->text != '\0';
  if (g_str_equal (property->name, "own-priority"))
    return is_set || (orr_node_holds_models (node) && orr_model_has_behavior (node));
  return is_set || !orr_component_is_definition (node) || orr_lineage_passes_on (property) ||
         g_str_equal (property->name, "name");
}

static gboolean
check_model (const OrrNode *node, GError **error)
{
  if (!node || node->type != &orr_model_type)
    return orr_refuse (error, _("Select a model first"));
  return !orr_placement_is_locked (node) ||
         orr_refuse (error, _("“%s” is locked, or inside something that is"), get_name (node));
}

static OrrNode *
make_instance (OrrDocument *document, const OrrNode *definition)
{
  OrrNode *node = orr_node_new (&orr_model_type, orr_document_make_id (document));

  orr_node_init (node, "instance-of", (OrrDatum){ .id = definition->id });
  return node;
}

static void
thread_couplings (OrrDocument *document, const OrrNode *model)
{
  g_autoptr (GPtrArray) reaching = g_ptr_array_new ();

  for (const OrrNode *node = orr_node_walk (model, model); node; node = orr_node_walk (node, model))
    {
      g_autoptr (GPtrArray) users = orr_index_list_referrers (document, node->id);

      for (guint i = 0; users && i < users->len; i++)
        if (orr_nodes_get (users, i)->type == &orr_coupling_type &&
            !orr_node_is_within (users->pdata[i], model))
          g_ptr_array_add (reaching, users->pdata[i]);
    }
  for (guint i = 0; i < reaching->len; i++)
    orr_couplings_thread (document, reaching->pdata[i], model);
}

/* What referred to @model from outside refers to @instance. */
static void
redirect (OrrDocument *document, const OrrNode *model, const OrrNode *instance)
{
  g_autoptr (GPtrArray) users = orr_index_list_referrers (document, model->id);

  for (guint i = 0; users && i < users->len; i++)
    {
      const OrrNode *user = users->pdata[i];

      for (guint p = 0; !orr_node_is_within (user, model) && p < user->type->n_properties; p++)
        if (user->type->properties[p].kind == ORR_KIND_REFERENCE && user->values[p].id == model->id &&
            !orr_node_is_model (user))
          orr_document_set (document, user, user->type->properties[p].name, (OrrDatum){ .id = instance->id });
    }
}

gboolean
orr_tree_edit_define (OrrTreeEdit *self, const OrrNode *model, GError **error)
{
  OrrDocument *document = self->document;
  g_autofree char *wanted = NULL, *name = NULL;
  const OrrNode *instance;

  if (!check_model (model, error))
    return FALSE;
  if (orr_component_is_definition (model) || orr_component_get_body (document, model) != model)
    return orr_refuse (error, orr_component_is_definition (model)
                       ? _("“%s” is a definition already")
                       : _("“%s” is an instance; detach it first"), get_name (model));
  /* Translators: the name of a new definition. Expressions use it, so it is best as one word. */
  wanted = g_strdelimit (g_strdup_printf (_("%s_type"), get_name (model)), " ", '_');
  name = orr_edit_dup_free_name (document, model->type, model->parent, wanted);
  orr_edit_begin (document, "%s", _("Make Definition"));
  thread_couplings (document, model);
  instance = orr_document_insert (document, make_instance (document, model), model->parent,
                                  orr_node_get_next_sibling (model));
  redirect (document, model, instance);
  for (guint i = 0; i < model->type->n_properties; i++)
    if (is_of_place (&model->type->properties[i]))
      {
        orr_document_set (document, instance, model->type->properties[i].name, model->values[i]);
        orr_document_set (document, model, model->type->properties[i].name,
                          model->type->properties[i].initial);
      }
  orr_document_set (document, model, "name", (OrrDatum){ .text = name });
  orr_document_set (document, model, "definition", (OrrDatum){ .integer = TRUE });
  orr_document_commit (document);
  orr_tree_edit_select (self, instance);
  orr_tree_edit_note (self, _("“%s” is now an instance of the definition “%s”"), get_name (instance), name);
  return TRUE;
}

static char *
name_instance (OrrDocument *document, const OrrNode *definition, const OrrNode *parent)
{
  g_autofree char *suffix = g_strdup_printf (_("%s_type"), "");
  g_autofree char *stem = g_strdup (get_name (definition));
  g_autofree char *second = NULL;

  if (g_str_has_suffix (stem, suffix) && strlen (stem) > strlen (suffix))
    stem[strlen (stem) - strlen (suffix)] = '\0';
  /* A name of one word stays one, for expressions. */
  if (orr_index_has_name (document, definition->type, parent, stem) && *stem &&
      !g_ascii_isdigit (stem[strlen (stem) - 1]))
    second = g_strconcat (stem, strchr (stem, ' ') ? " 2" : "2", NULL);
  return orr_edit_dup_free_name (document, definition->type, parent, second ? second : stem);
}

gboolean
orr_tree_edit_instantiate (OrrTreeEdit *self, const OrrNode *definition, const OrrNode *parent, OrrVec point,
                           GError **error)
{
  OrrVec at = orr_pose_apply (orr_pose_invert (orr_placement_get_frame (parent)), point);
  g_autoptr (OrrNode) node = NULL;
  g_autofree char *name = NULL;
  const OrrNode *instance;

  if (!orr_component_is_definition (definition))
    return orr_refuse (error, _("Select a definition, or one of its instances, first"));
  if (!orr_type_can_hold (parent->type, &orr_model_type))
    return orr_refuse (error, _("Only the scene and models can hold models"));
  node = make_instance (self->document, definition);
  if (!orr_references_check_nesting (self->document, node, parent, error) ||
      !orr_tree_edit_check_depth (NULL, parent, 1, error))
    return FALSE;
  name = name_instance (self->document, definition, parent);
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  at = orr_tree_edit_find_place (self, parent, ORR_SHAPE_AUTOMATIC, orr_tree_edit_measure (self, definition),
                                 (OrrVec){ at.x, at.y, 0 });
  orr_edit_begin (self->document, "%s", _("Add Instance"));
  instance = orr_edit_insert (self->document, g_steal_pointer (&node), parent);
  orr_placement_set_vector (self->document, instance, "position", at);
  orr_document_commit (self->document);
  orr_tree_edit_select (self, instance);
  return TRUE;
}

/* @copies maps each node of a definition to its copy. */
static void
copy_children (OrrDocument *document, const OrrNode *original, const OrrNode *parent, GHashTable *copies)
{
  g_hash_table_insert (copies, (gpointer) original, (gpointer) parent);
  for (guint i = 0; i < orr_node_count_children (original); i++)
    {
      const OrrNode *child = orr_node_get_child (original, i);
      g_autoptr (GString) attributes = NULL;
      OrrNode *copy;

      /* Comments, unknown elements and the library's entry stay with the definition. */
      if (child->type == &orr_foreign_type || child->type == &orr_about_type)
        continue;
      attributes = orr_node_dup_portable_attributes (child, parent);
      copy = orr_node_copy (child);
      copy->id = orr_document_make_id (document);
      copy->line = 0;
      orr_node_init (copy, "#id", (OrrDatum){ .text = "" });
      orr_node_init (copy, "#attributes", (OrrDatum){ .text = attributes->str });
      copy_children (document, child, orr_document_insert (document, copy, parent, NULL), copies);
    }
}

static void
remap (OrrDocument *document, const OrrNode *top, GHashTable *copies)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    for (guint i = 0; i < node->type->n_properties; i++)
      {
        const OrrProperty *property = &node->type->properties[i];
        const OrrNode *copy =
            property->kind == ORR_KIND_REFERENCE
                ? g_hash_table_lookup (copies, orr_document_lookup (document, node->values[i].id))
                : NULL;

        /* A definition in it may have instances of the original, which are not to become instances of @top.
         */
        if (copy && !(copy == top && orr_node_is_model (node)))
          orr_document_set (document, node, property->name, (OrrDatum){ .id = copy->id });
      }
}

static void
apply_overrides (OrrDocument *document, const OrrNode *instance, GHashTable *copies)
{
  for (const OrrNode *override; (override = orr_node_find_child (instance, &orr_override_type));
       orr_document_remove (document, override))
    {
      const OrrNode *parameter = g_hash_table_lookup (
          copies, orr_document_lookup (document, orr_node_get (override, "parameter")->id));

      if (parameter && parameter->type == &orr_parameter_type && *orr_node_get (override, "value")->text)
        orr_document_set (document, parameter, "value", *orr_node_get (override, "value"));
    }
}

gboolean
orr_tree_edit_detach (OrrTreeEdit *self, const OrrNode *instance, GError **error)
{
  OrrDocument *document = self->document;
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  const OrrNode *definition;

  if (!check_model (instance, error))
    return FALSE;
  definition = orr_component_get_body (document, instance);
  if (definition == instance)
    return orr_refuse (error, _("“%s” is not an instance"), get_name (instance));
  if (orr_node_is_within (instance, definition) || orr_node_is_within (definition, instance))
    return orr_refuse (error, _("The definition “%s” cannot contain itself"), get_name (definition));
  if (!orr_tree_edit_check_depth (definition, instance->parent, 1, error))
    return FALSE;
  orr_edit_begin (document, "%s", _("Detach Instance"));
  orr_document_set (document, instance, "instance-of", (OrrDatum){ .id = 0 });
  for (guint i = 0; i < instance->type->n_properties; i++)
    if (orr_lineage_passes_on (&instance->type->properties[i]) &&
        !g_str_equal (instance->type->properties[i].name, "definition"))
      orr_document_set (document, instance, instance->type->properties[i].name, definition->values[i]);
  copy_children (document, definition, instance, copies);
  apply_overrides (document, instance, copies);
  remap (document, instance, copies);
  orr_tree_edit_keep_channels (self, instance);
  orr_document_commit (document);
  orr_tree_edit_select (self, instance);
  return TRUE;
}

gboolean
orr_tree_edit_replicate (OrrTreeEdit *self, const OrrNode *model, const char *count, const OrrVec *spacing,
                         GError **error)
{
  g_autoptr (OrrExprScope) scope = NULL;
  g_autoptr (OrrExpr) expr = NULL;
  OrrBox box;

  if (!check_model (model, error))
    return FALSE;
  if (orr_component_is_definition (model))
    return orr_refuse (error, _("“%s” is a definition; replicate an instance of it"), get_name (model));
  scope = orr_parameters_make_scope (model->parent);
  expr = orr_expr_compile (count, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_REAL));
  if (expr->fault)
    return orr_refuse (error, _("“%s” is no count: %s"), count, expr->fault);
  box = orr_tree_edit_measure (self, orr_component_get_body (self->document, model));
  orr_edit_begin (self->document, "%s", _("Replicate"));
  if (spacing || !*orr_node_get (model, "count")->text)
    orr_placement_set_vector (self->document, model, "spacing",
                              spacing ? *spacing
                                      : (OrrVec){ ceil (orr_box_get_size (box).x + REPLICA_GAP), 0, 0 });
  orr_document_set (self->document, model, "count", (OrrDatum){ .text = count });
  orr_document_commit (self->document);
  orr_tree_edit_select (self, model);
  return TRUE;
}
