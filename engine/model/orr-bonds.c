#include "model/orr-bonds.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "model/orr-conversion.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

static void
bond_clear (gpointer data)
{
  OrrBond *self = data;

  for (guint i = 0; i < ORR_BOND_MAX_TARGETS; i++)
    g_free (self->results[i]);
  g_clear_error (&self->error);
}

static void
find_targets (OrrBond *self, const OrrDocument *document, const OrrNode *subject, const char *name)
{
  static const char *const of_mesh[] = { "geometry", "shape", "position", "size" };

  if (orr_mapping_get_conversion (self->mapping) != ORR_CONVERT_MESH)
    {
      self->targets[0] = orr_slot_find_functional (document, subject, name);
      self->n_targets = self->targets[0].node != NULL;
    }
  else if (subject->type == &orr_model_type)
    for (; self->n_targets < G_N_ELEMENTS (of_mesh); self->n_targets++)
      self->targets[self->n_targets] = orr_slot_find_built_in (subject, of_mesh[self->n_targets]);
}

/* Says what keeps @self from having a result, given the @others before it. */
static gboolean
check_targets (OrrBond *self, const GArray *others, const OrrNode *subject, const char *name)
{
  const char *format = NULL;

  if (self->n_targets == 0 && subject->type == &orr_model_type && orr_node_get (subject, "instance-of")->id)
    format = _("the instance has no attribute “%s”, and does not override such a parameter");
  else if (self->n_targets == 0)
    format = _("there is no parameter or attribute “%s” to set");
  else if (orr_slot_equal (self->source, self->targets[0]))
    format = _("“%s” is both the source and the result");
  else if (orr_bonds_cover (others, self->targets[0].node, self->targets[0].property))
    format = _("an earlier value already sets “%s”");
  return !format || orr_fail (&self->error, ORR_ERROR_INVALID, NULL, 0, format, name);
}

static void
add_bond (GArray **bonds, const OrrDocument *document, const OrrNode *mapping, const OrrNode *object)
{
  const OrrNode *subject = orr_mapping_is_aware (mapping) ? object->parent : object;
  OrrBond bond = { mapping, orr_slot_find_stored (document, object, orr_node_get (mapping, "from")->text) };
  g_autofree char *name = orr_mapping_dup_target (mapping, subject->type);
  g_autofree char *text = orr_slot_dup_text (bond.source);

  if (!bond.source.node || !*name)
    return;
  find_targets (&bond, document, subject, name);
  if (text && check_targets (&bond, *bonds, subject, name))
    orr_conversion_forward (&bond, document, text);
  if (!*bonds)
    *bonds = orr_array_new (sizeof (OrrBond), bond_clear);
  g_array_append_val (*bonds, bond);
}

static gboolean
has_meaning (const OrrDocument *document, const OrrNode *mapping, const OrrNode *object)
{
  g_autofree char *meaning =
      orr_slot_dup_text (orr_slot_find_stored (document, object, orr_node_get (mapping, "key")->text));

  return g_strcmp0 (meaning, orr_node_get (mapping, "meaning")->text) == 0;
}

static void
add_bonds_of (GArray **bonds, const OrrDocument *document, const OrrNode *object, gboolean aware)
{
  const OrrClass *class = orr_classes_get (document, object);

  for (guint i = 0; class && i < class->mappings->len; i++)
    {
      const OrrNode *mapping = class->mappings->pdata[i];

      if (orr_mapping_is_aware (mapping) == aware && (!aware || has_meaning (document, mapping, object)))
        add_bond (bonds, document, mapping, object);
    }
}

GArray *
orr_bonds_list (const OrrDocument *document, const OrrNode *subject)
{
  GArray *bonds = NULL;

  /* Setting something in a mapping would change the mappings. */
  if (!orr_classes_have_mappings (document) || orr_type_shapes_classes (subject->type))
    return NULL;
  add_bonds_of (&bonds, document, subject, FALSE);
  for (guint i = 0; i < orr_node_count_children (subject); i++)
    add_bonds_of (&bonds, document, orr_node_get_child (subject, i), TRUE);
  return bonds;
}

const OrrNode *
orr_bonds_get_subject (const OrrNode *node)
{
  return node->parent && (node->type == &orr_parameter_type || node->type == &orr_override_type)
             ? node->parent
             : node;
}

GArray *
orr_bonds_list_onto (const OrrDocument *document, const OrrNode *node)
{
  return orr_bonds_list (document, orr_bonds_get_subject (node));
}

gboolean
orr_bonds_cover (const GArray *bonds, const OrrNode *node, const OrrProperty *property)
{
  for (guint i = 0; bonds && i < bonds->len; i++)
    {
      const OrrBond *bond = &g_array_index (bonds, OrrBond, i);

      for (guint target = 0; bond->results[0] && target < bond->n_targets; target++)
        if (orr_slot_equal (bond->targets[target], (OrrSlot){ node, property }))
          return TRUE;
    }
  return FALSE;
}

gboolean
orr_bond_is_in_step (const OrrBond *self)
{
  for (guint i = 0; i < self->n_targets; i++)
    {
      g_autofree char *text = orr_slot_dup_text (self->targets[i]);

      if (g_strcmp0 (text, self->results[i]) != 0)
        return FALSE;
    }
  return TRUE;
}
