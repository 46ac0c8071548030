/* What the editors say about collisions. */

#include "base/orr-array.h"
#include "model/orr-collider-edit.h"
#include "model/orr-colliders.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-label.h"

#include <glib/gi18n-lib.h>

static gboolean
is_set (const OrrNode *model, const char *name)
{
  int index = orr_type_find (model->type, name);

  return !orr_datum_equal (&model->type->properties[index], model->values[index],
                           model->type->properties[index].initial);
}

/* The nearest of @model, its definition and those around it that sets @name or @other; or NULL. */
static const OrrNode *
find_setter (const OrrDocument *document, const OrrNode *model, const char *name, const char *other)
{
  for (; model->type == &orr_model_type; model = model->parent)
    {
      const OrrNode *body = orr_component_get_body (document, model);

      if (is_set (model, name) || is_set (model, other))
        return model;
      if (is_set (body, name) || is_set (body, other))
        return body;
    }
  return NULL;
}

static OrrColliderKind
get_kind (const OrrNode *model)
{
  return model ? (OrrColliderKind) orr_node_get (model, "collider")->integer : ORR_COLLIDER_NONE;
}

/* The model that decides what @model acts as, or NULL. */
static const OrrNode *
find_decider (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *decider = find_setter (document, model, "collides", "collider");

  return get_kind (decider) == ORR_COLLIDER_BEAM && decider != model &&
                 decider != orr_component_get_body (document, model)
             ? NULL
             : decider;
}

/* Instances within it may have colliders of their own. */
static gboolean
holds_collider (const OrrDocument *document, const OrrNode *model)
{
  for (const OrrNode *node = model; node; node = orr_node_walk (node, model))
    if (node->type == &orr_model_type &&
        (is_set (node, "instance-of") ||
         (get_kind (node) != ORR_COLLIDER_NONE && (is_set (node, "collides") || is_set (node, "collider")))))
      return TRUE;
  return orr_model_may_collide (document, model);
}

gboolean
orr_property_is_of_collider (const OrrProperty *property)
{
  static const char *const names[] = { "collides", "collider", "groups", "collides-with", "clearance", NULL };

  return g_strv_contains (names, property->name);
}

gboolean
orr_collider_uses (const OrrDocument *document, const OrrNode *model, const OrrProperty *property)
{
  OrrColliderKind kind = get_kind (find_decider (document, model));

  if (g_str_equal (property->name, "collider"))
    return TRUE;
  if (g_str_equal (property->name, "collides"))
    return get_kind (model) == ORR_COLLIDER_SOLID;
  return g_str_equal (property->name, "clearance") ? kind == ORR_COLLIDER_SOLID : kind != ORR_COLLIDER_NONE;
}

char *
orr_collider_describe_unset (const OrrDocument *document, const OrrNode *model, const OrrProperty *property)
{
  const OrrNode *setter = find_setter (document, model, property->name, property->name);

  if (property->kind != ORR_KIND_TEXT)
    return NULL;
  if (setter && setter != model)
    return g_strdup_printf (_("%s (inherited)"), orr_node_get (setter, property->name)->text);
  return g_strdup (g_str_equal (property->name, "groups") ? _("None") : _("Everything"));
}

char *
orr_collider_describe (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *decider = find_decider (document, model);

  if (get_kind (decider) == ORR_COLLIDER_NONE)
    return NULL;
  return decider == model ? g_strdup (_("on"))
                          : g_strdup_printf (_("on, by “%s”"), orr_node_get (decider, "name")->text);
}

const char *
orr_contact_explain_wait (const OrrDocument *document, const OrrNode *transition)
{
  if (!holds_collider (document, transition->parent))
    return _("Nothing in this model collides; tick “Collides”");
  switch (orr_node_get (transition, "on")->integer)
    {
    case ORR_CAUSE_CONTACT:
      return _("Waits for something to touch it");
    case ORR_CAUSE_PARTING:
      return _("Waits for a contact to end");
    case ORR_CAUSE_NEAR:
      return _("Waits for something to come within the clearance");
    default:
      return _("Waits for something to leave the clearance");
    }
}

/* clang-format off */
static const OrrExprHint events[] = {
  { NULL, "contact.", N_("Something touches it, or comes close") },
  { "contact", "begins?", N_("It begins to touch another model") },
  { "contact", "ends?", N_("They part") },
  { "contact", "near?", N_("Another comes within the clearance") },
  { "contact", "clear?", N_("It leaves the clearance again") },
};

static const OrrExprHint fields[] = {
  { "value", "other", N_("The model that it meets"), ORR_EXPR_MODEL },
  { "value", "point", N_("Where, in the world"), ORR_EXPR_VECTOR },
  { "value", "normal", N_("The direction from the other to this one"), ORR_EXPR_VECTOR },
  { "value", "own_shape", N_("Which of its shapes"), ORR_EXPR_MODEL },
  { "value", "other_shape", N_("Which of the other’s shapes"), ORR_EXPR_MODEL },
};
/* clang-format on */

/* An event comes first, so it is wanted only while there is no more than its beginning. */
static gboolean
may_be_event (const char *text)
{
  return strspn (text, "abcdefghijklmnopqrstuvwxyz.") == strlen (text);
}

GArray *
orr_contact_list_hints (const OrrNode *node, const OrrProperty *property, const char *text)
{
  GArray *hints = orr_array_new (sizeof (OrrExprHint), NULL);

  if (node->type != &orr_transition_type)
    return hints;
  if (!property && may_be_event (text))
    g_array_append_vals (hints, events, G_N_ELEMENTS (events));
  if (orr_cause_is_contact (property ? (OrrCause) orr_node_get (node, "on")->integer
                                     : orr_transition_label_parse (text).contact))
    g_array_append_vals (hints, fields, G_N_ELEMENTS (fields));
  return hints;
}
