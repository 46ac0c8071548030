#include "model/orr-binding.h"
#include "model/orr-colliders.h"
#include "model/orr-describe.h"
#include "project/orr-check-private.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

typedef gboolean (*ModelTest) (const OrrDocument *document, const OrrNode *model, gconstpointer data);

/* @root, the models inside it, and those of their definitions. */
static gboolean
holds_any (const OrrDocument *document, const OrrNode *root, ModelTest test, gconstpointer data,
           GHashTable *seen)
{
  if (!g_hash_table_add (seen, (gpointer) root))
    return FALSE;
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      const OrrNode *body = node->type == &orr_model_type ? orr_component_get_body (document, node) : NULL;

      if (body &&
          (test (document, node, data) || (body != node && holds_any (document, body, test, data, seen))))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find (const OrrCheck *self, const OrrNode *root, ModelTest test, gconstpointer data)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  return holds_any (self->document, root ? root : orr_document_get_root (self->document), test, data, seen);
}

static gboolean
may_collide (const OrrDocument *document, const OrrNode *model, G_GNUC_UNUSED gconstpointer data)
{
  return orr_model_may_collide (document, model);
}

static gboolean
has_clearance (G_GNUC_UNUSED const OrrDocument *document, const OrrNode *model,
               G_GNUC_UNUSED gconstpointer data)
{
  return orr_node_get (model, "clearance")->real > 0;
}

/* The names that some model's groups have. */
static GHashTable *
get_groups (OrrCheck *self)
{
  const OrrNode *root = orr_document_get_root (self->document);

  if (self->groups)
    return self->groups;
  self->groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_model_type && *orr_node_get (node, "groups")->text)
      {
        g_autofree GStrv names = orr_collider_split_groups (orr_node_get (node, "groups")->text);

        for (guint i = 0; names[i]; i++)
          g_hash_table_add (self->groups, names[i]);
      }
  return self->groups;
}

static void
check_mask (OrrCheck *self, const OrrNode *model)
{
  g_auto (GStrv) names = orr_collider_split_groups (orr_node_get (model, "collides-with")->text);

  for (guint i = 0; names[i]; i++)
    {
      const char *name = names[i] + (*names[i] == '!');

      if (!g_hash_table_contains (get_groups (self), name))
        orr_check_report (self, ORR_SEVERITY_WARNING, model, "collides-with",
                          _("no model is in the group “%s”"), name);
    }
}

static gboolean
attaches (const OrrNode *model)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (part->type == &orr_transition_type && (strstr (orr_node_get (part, "action")->text, "attach") ||
                                                 strstr (orr_node_get (part, "action")->text, "create")))
        return TRUE;
    }
  return FALSE;
}

static void
check_transition (OrrCheck *self, const OrrNode *transition, OrrCause cause)
{
  g_autofree char *title = orr_describe_title (self->document, transition);

  /* A model also hears of what it has come to hold. */
  if (!find (self, transition->parent, may_collide, NULL) &&
      !(attaches (transition->parent) && orr_document_has_colliders (self->document)))
    orr_check_report (
        self, ORR_SEVERITY_WARNING, transition, "on",
        _("the transition %s is never taken, because nothing in this model collides or is a sensor"), title);
  else if (cause >= ORR_CAUSE_NEAR && !find (self, NULL, has_clearance, NULL))
    orr_check_report (self, ORR_SEVERITY_WARNING, transition, "on",
                      _("the transition %s is never taken, because no model has a clearance"), title);
}

static void
check_binding (OrrCheck *self, const OrrNode *binding)
{
  g_autoptr (OrrExpr) fixed = NULL;

  if (orr_binding_is_transform ((OrrBoundProperty) orr_node_get (binding, "property")->integer) &&
      find (self, binding->parent, may_collide, NULL) && !(fixed = orr_binding_compile_fixed (binding)) &&
      orr_project_can_run (self->project))
    orr_check_report (
        self, ORR_SEVERITY_WARNING, binding, "expression", "%s",
        _("a run finds contacts as if this binding were not there, since it reads more than parameters; "
                        "move the model with a flow or a controller"));
}

void
orr_check_collisions (OrrCheck *self, const OrrNode *node)
{
  if (node->type == &orr_model_type && *orr_node_get (node, "collides-with")->text)
    check_mask (self, node);
  else if (node->type == &orr_transition_type &&
           orr_cause_is_contact ((OrrCause) orr_node_get (node, "on")->integer))
    check_transition (self, node, (OrrCause) orr_node_get (node, "on")->integer);
  else if (node->type == &orr_binding_type)
    check_binding (self, node);
  else if (node->type == &orr_simulation_type && orr_node_get (node, "stop-at-contact")->integer &&
           !orr_document_has_colliders (self->document))
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "stop-at-contact", "%s",
                      _("the run is to stop at a contact, but no model collides"));
  else if (!node->parent && g_hash_table_size (get_groups (self)) > ORR_MAX_GROUPS)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, NULL,
                      _("there are more than %d collision groups, so the later ones count as one"),
                         ORR_MAX_GROUPS);
}
