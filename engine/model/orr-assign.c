#include "model/orr-assign.h"

#include "base/orr-error.h"
#include "base/orr-likeness.h"
#include "model/orr-assign-joint.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-classes.h"
#include "model/orr-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-references.h"

#include <glib/gi18n-lib.h>

/* Whether the path of @node ends in @address. If so, @is_whole tells whether that is all of it. */
static gboolean
matches (const OrrNode *node, OrrSpan address, gboolean *is_whole)
{
  gboolean has_name = orr_type_find (node->type, "name") >= 0;
  const char *name = has_name ? orr_node_get (node, "name")->text : node->type->name;
  gsize length = strlen (name);

  if (!node->parent || orr_span_length (address) < length || memcmp (address.end - length, name, length) != 0)
    return FALSE;
  address.end -= length;
  *is_whole = has_name && !node->parent->parent;
  return orr_span_is_empty (address) || (*--address.end == '/' && matches (node->parent, address, is_whole));
}

/* NULL unless @address ends in a step such as "rule[2]" that leads somewhere. */
static const OrrNode *
find_numbered (const OrrDocument *document, const char *address)
{
  const char *slash = strrchr (address, '/');
  g_autofree char *above =
      slash && slash > address ? g_strndup (address, (gsize) (slash - address)) : g_strdup ("/");
  OrrSpan step = orr_span (slash ? slash + 1 : address);
  OrrSpan type = orr_span_split (&step, '[');
  const OrrNode *parent;
  guint32 number;

  if (!g_str_has_suffix (address, "]") || !orr_count_parse (orr_span_split (&step, ']'), &number))
    return NULL;
  parent = orr_address_find (document, above, NULL);
  for (guint i = 0; parent && i < orr_node_count_children (parent); i++)
    if (orr_span_is (type, orr_node_get_child (parent, i)->type->name) && --number == 0)
      return orr_node_get_child (parent, i);
  return NULL;
}

const OrrNode *
orr_address_find (const OrrDocument *document, const char *address, GError **error)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *found = g_str_equal (address, "/") ? root : find_numbered (document, address);
  g_autofree char *composed = g_utf8_normalize (address, -1, G_NORMALIZE_NFC);
  guint count = 0;

  if (found)
    return found;
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      gboolean is_whole;

      if (!matches (node, orr_span (address), &is_whole))
        continue;
      if (is_whole && orr_type_find (node->type, "name") >= 0)
        return node;
      found = node;
      count++;
    }
  if (count == 1)
    return found;

  /* An accent may be typed apart from its letter. */
  if (count == 0 && composed && !g_str_equal (composed, address))
    return orr_address_find (document, composed, error);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            count ? _("Several things are called “%s”; give more of its path")
                  : _("Nothing in the scene is called “%s”"), address);
  return NULL;
}

static gboolean
parse_reference (const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
                 const char *text, OrrDatum *out, GError **error)
{
  const OrrNode *target = *text ? orr_references_find (document, node, property, text) : NULL;
  const OrrNode *model = orr_node_get_model (node);
  g_autofree char *path = orr_node_dup_path (model ? model : node);
  gboolean is_model = g_str_equal (property->target, orr_model_type.name);

  if (*text && !target && !is_model && !strpbrk (text, "/["))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” has no %s “%s”"), path, property->target, text);
  /* A path also tells apart models of one name. */
  if (*text && (!target || (is_model && target->parent != node->parent)) &&
      !(target = orr_address_find (document, text, error)))
    return FALSE;
  if (target && is_model && !orr_node_is_model (target))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a model"), text);
  if (target && !orr_references_check (document, node, property, target, error))
    return FALSE;
  out->id = target ? target->id : 0;
  return TRUE;
}

static const OrrField *
find_field (const OrrDocument *document, const OrrNode *node, const char *name)
{
  const OrrClass *class = orr_classes_get (document, node);

  /* The result of a substituting mapping may have taken the name. */
  if (!class || (orr_class_substitutes (class, name) && orr_type_find (node->type, name) >= 0))
    return NULL;
  return orr_fields_find (class->fields, name);
}

static gboolean
assign_field (OrrDocument *document, const OrrNode *node, const OrrField *field, const char *text,
              GError **error)
{
  g_autofree char *normal = NULL;
  OrrDatum value;

  if (*text && !orr_field_parse (field, text, &value, error))
    return FALSE;
  orr_edit_begin (document, _("Change %s"), field->property.label);
  orr_field_set_text (field, document, node, normal = *text ? orr_field_format (field, value) : NULL);
  orr_document_commit (document);
  return TRUE;
}

gboolean
orr_assign_to (OrrDocument *document, const OrrNode *node, const char *assignment, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  int index = sides[0] ? orr_type_find (node->type, sides[0]) : -1;
  const OrrProperty *property = index >= 0 ? &node->type->properties[index] : NULL;
  g_autofree char *name = orr_node_dup_path (node);
  g_autofree char *path = NULL;
  OrrDatum value;

  if (!sides[0] || !sides[1] || !g_utf8_validate (assignment, -1, NULL))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not of the form PROPERTY=VALUE"), assignment);

  if (find_field (document, node, sides[0]))
    return assign_field (document, node, find_field (document, node, sides[0]), sides[1], error);

  /* The log has been read by now, so its node could no longer take effect. */
  if (!property || (property->flags & ORR_PROPERTY_INTERNAL) || node->type == &orr_log_type ||
      !node->parent || g_str_equal (property->name, "class"))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” has no property “%s” that can be set"), name, sides[0]);
  if (property->kind == ORR_KIND_PATH && *sides[1])
    path = g_canonicalize_filename (sides[1], NULL);
  if (property->kind == ORR_KIND_REFERENCE
          ? !parse_reference (document, node, property, sides[1], &value, error)
          : !orr_datum_parse (property, path ? path : sides[1], &value, error))
    return FALSE;
  orr_edit_set (document, node, property->name, value, FALSE);
  return TRUE;
}

/* NULL, without an error, if it is a property that is meant. */
static const OrrNode *
find_parameter (const OrrDocument *document, const OrrNode *node, const char *name, GError **error)
{
  const OrrNode *body = orr_component_get_body (document, node);
  const OrrNode *parameter = orr_node_find_named_child (body, &orr_parameter_type, name);
  OrrLikeness likeness = orr_likeness_make (name);
  g_autofree char *path = orr_node_dup_path (node);

  if (parameter || orr_type_find (node->type, name) >= 0 || find_field (document, node, name))
    return parameter;
  for (guint i = 0; body->parameters && i < body->parameters->len; i++)
    orr_likeness_consider (&likeness, orr_node_get (body->parameters->pdata[i], "name")->text);
  if (likeness.nearest)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("“%s” has no parameter “%s”; did you mean “%s”?"), path, name, likeness.nearest);
  return NULL;
}

static gboolean
assign_within (OrrDocument *document, const char *address, const char *assignment, GError **error)
{
  const OrrNode *node =
      g_str_equal (address, orr_simulation_type.name) && !orr_address_find (document, address, NULL)
          ? orr_assign_provide_simulation (document)
          : orr_address_find (document, address, error);
  g_autofree char *name = g_strndup (assignment, strcspn (assignment, "="));
  GError *miss = NULL;
  const OrrNode *parameter = node ? find_parameter (document, node, name, &miss) : NULL;

  if (parameter)
    return orr_parameter_assign (document, node, parameter, assignment + strlen (name) + 1, error);
  if (!miss)
    return node && orr_assign_to (document, node, assignment, error);
  g_propagate_error (error, miss);
  return FALSE;
}

gboolean
orr_assign (OrrDocument *document, const char *assignment, GError **error)
{
  const char *equals = strchr (assignment, '=');
  const char *dot = equals ? g_strrstr_len (assignment, equals - assignment, ".") : NULL;
  g_autofree char *name = equals ? g_strndup (assignment, (gsize) ((dot ? dot : equals) - assignment)) : NULL;
  const OrrNode *parameter, *joint;
  GError *twins = NULL;

  if (!equals || !g_utf8_validate (assignment, -1, NULL))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not of the form NAME=VALUE"), assignment);
  if ((joint = orr_joint_find_assigned (document, assignment, &twins)))
    return orr_joint_assign (document, joint, equals + 1, error);
  if (twins)
    {
      g_propagate_error (error, twins);
      return FALSE;
    }
  if (dot)
    return assign_within (document, name, dot + 1, error);
  parameter = orr_parameter_find (document, name, error);
  return parameter && orr_parameter_assign (document, parameter->parent, parameter, equals + 1, error);
}
