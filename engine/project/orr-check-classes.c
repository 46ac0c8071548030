#include "project/orr-check-classes.h"

#include "model/orr-bonds.h"
#include "model/orr-describe.h"
#include "model/orr-extras.h"

#include <glib/gi18n-lib.h>

#define WARN(self, node, ...) orr_check_report (self, ORR_SEVERITY_WARNING, node, __VA_ARGS__)

static const char *
get_text (const OrrNode *node, const char *name)
{
  return orr_node_get (node, name)->text;
}

static gboolean
check_name (OrrCheck *self, const OrrNode *node, gboolean is_usable)
{
  const char *name = get_text (node, "name");

  if (!is_usable)
    WARN (self, node, "name", _("the name “%s” is reserved, so this has no effect"), name);
  else if (orr_node_find_named_child (node->parent, node->type, name) != node)
    WARN (self, node, "name", _("only the first <%s> of that name is used"), node->type->name);
  else
    return TRUE;
  return FALSE;
}

static gboolean
is_mapped (const OrrClass *class, const char *name)
{
  for (guint i = 0; i < class->mappings->len; i++)
    if (g_str_equal (get_text (class->mappings->pdata[i], "from"), name))
      return TRUE;
  return FALSE;
}

static void
check_field (OrrCheck *self, const OrrNode *node)
{
  const OrrClass *class = orr_classes_find (self->document, get_text (node->parent, "name"));
  const char *name = get_text (node, "name");
  const OrrField *field = class ? orr_fields_find (class->fields, name) : NULL;
  int index = field ? orr_type_find (class->base, name) : -1;
  g_autoptr (GError) error = NULL;

  if (!check_name (self, node, orr_field_name_is_usable (name)) || !field)
    return;
  if (index >= 0 && class->base->properties[index].kind != field->kind && !is_mapped (class, name))
    WARN (
        self, node, "kind",
        _("it is declared as %s, but the built-in “%s” of <%s> is %s; the two are kept apart until a mapping joins them"),
           orr_field_kinds[field->kind].name, name, class->base->name,
           orr_field_kinds[class->base->properties[index].kind].name);
  if (field->initial && !orr_field_parse (field, field->initial, &(OrrDatum){ 0 }, &error))
    WARN (self, node, "initial", _("in its default: %s"), error->message);
}

static void
check_attribute (OrrCheck *self, const OrrNode *mapping, const OrrClass *class, const char *property)
{
  const char *name = get_text (mapping, property);

  if (!*name)
    WARN (self, mapping, property, "%s", _("no attribute is chosen"));
  else if (!orr_fields_find (class->fields, name) && orr_type_find (class->base, name) < 0)
    WARN (self, mapping, property, _("the class “%s” has no attribute “%s”"), class->name, name);
}

static void
check_mapping (OrrCheck *self, const OrrNode *mapping)
{
  const OrrClass *class = orr_classes_find (self->document, get_text (mapping, "of"));

  if (!*get_text (mapping, "of"))
    WARN (self, mapping, "of", "%s", _("no class is chosen"));
  else if (!class)
    WARN (self, mapping, "of", _("there is no class “%s”"), get_text (mapping, "of"));
  if (!class)
    return;
  check_attribute (self, mapping, class, "from");
  if (orr_mapping_is_aware (mapping))
    check_attribute (self, mapping, class, "key");
  if (orr_mapping_is_aware (mapping) && !*get_text (mapping, "meaning"))
    WARN (self, mapping, "meaning", "%s", _("no meaning is chosen"));
  if (orr_mapping_get_conversion (mapping) == ORR_CONVERT_VALUE && !*get_text (mapping, "to"))
    WARN (self, mapping, "to", "%s", _("it does not say what to set"));
}

static void
check_values (OrrCheck *self, const OrrNode *node)
{
  const OrrClass *class = orr_classes_get (self->document, node);
  const char *named = orr_node_get_class_name (node);

  if (*named && (!class || class->is_built_in))
    WARN (self, node, NULL, _("the class “%s” is not declared; its values are kept"), named);
  for (guint i = 0; class && i < class->fields->len; i++)
    {
      const OrrField *field = class->fields->pdata[i];
      g_autofree char *text = orr_extras_dup (orr_node_get_extras (node), field->key);
      g_autoptr (GError) error = NULL;

      if (text && *text && !orr_field_parse (field, text, &(OrrDatum){ 0 }, &error))
        WARN (self, node, field->property.name, "%s", error->message);
    }
}

static void
check_bonds (OrrCheck *self, const OrrNode *subject)
{
  g_autoptr (GArray) bonds = orr_bonds_list (self->document, subject);

  for (guint i = 0; bonds && i < bonds->len; i++)
    {
      const OrrBond *bond = &g_array_index (bonds, OrrBond, i);
      g_autofree char *title = orr_describe_title (self->document, bond->mapping);

      if (bond->error)
        WARN (self, bond->source.node, bond->source.property->name,
              _("the mapping “%s” is skipped: %s"), title, bond->error->message);
      else if (bond->results[0] && !orr_bond_is_in_step (bond))
        orr_check_report (
            self, ORR_SEVERITY_NOTE, bond->targets[0].node, NULL,
            _("the result of the mapping “%s” was changed; that is not shared, and is not kept on reopening"),
               title);
    }
}

void
orr_check_classes (OrrCheck *self, const OrrNode *node)
{
  if (node->type == &orr_class_type)
    check_name (self, node, orr_class_name_is_usable (get_text (node, "name")));
  else if (node->type == &orr_field_type)
    check_field (self, node);
  else if (node->type == &orr_mapping_type)
    check_mapping (self, node);
  check_values (self, node);
  check_bonds (self, node);
}
