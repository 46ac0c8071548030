#include "model/orr-assign.h"

#include "base/orr-error.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

static const OrrNode *
find_node (const OrrDocument *document, const char *name, GError **error)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autofree char *ending = g_strconcat ("/", name, NULL);
  const OrrNode *found = NULL;
  guint count = 0;

  for (const OrrNode *node = orr_node_walk (root, root); node; node = orr_node_walk (node, root))
    {
      g_autofree char *path = orr_node_dup_path (node);

      if (g_str_equal (path, name) && node->type != &orr_rule_type && node->type != &orr_animation_type)
        return node;
      if (!g_str_has_suffix (path, ending))
        continue;
      found = node;
      count++;
    }
  if (count == 1)
    return found;
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            count ? _("Several things are called “%s”; give more of its path")
                  : _("Nothing in the scene is called “%s”"), name);
  return NULL;
}

gboolean
orr_assign (OrrDocument *document, const char *assignment, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  char *dot = sides[0] && sides[1] ? strrchr (sides[0], '.') : NULL;
  g_autofree char *path = NULL;
  const OrrProperty *property;
  const OrrNode *node;
  OrrDatum value;
  int index;

  if (!dot || !g_utf8_validate (assignment, -1, NULL))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” sets no parameter; for a property, write NAME.PROPERTY=VALUE"), assignment);
  *dot = '\0';
  if (!(node = find_node (document, sides[0], error)))
    return FALSE;
  index = orr_type_find (node->type, dot + 1);
  property = index >= 0 ? &node->type->properties[index] : NULL;

  /* The log has been read by now, so its node could no longer take effect. */
  if (!property || (property->flags & ORR_PROPERTY_INTERNAL) || node->type == &orr_log_type)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” has no property “%s” that can be set"), sides[0], dot + 1);
  if (property->kind == ORR_KIND_REFERENCE)
    {
      const OrrNode *state = orr_node_find_named_child (orr_node_is_model (node) ? node : node->parent,
                                                        &orr_state_type, sides[1]);

      if (!state && *sides[1])
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” has no state “%s”"), sides[0], sides[1]);
      value.id = state ? state->id : 0;
    }
  else
    {
      path = property->kind == ORR_KIND_PATH && *sides[1] ? g_canonicalize_filename (sides[1], NULL) : NULL;
      if (!orr_datum_parse (property, path ? path : sides[1], &value, error))
        return FALSE;
    }
  orr_edit_set (document, node, property->name, value, FALSE);
  return TRUE;
}
