#include "model/orr-appearance.h"

#include "base/orr-array.h"
#include "base/orr-id-map.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrNode *node;
  guint32 parent; /* an earlier part, or ORR_NONE for the model */
} Part;

struct _OrrAppearance
{
  OrrNode *model;
  GArray *parts;
  OrrIdMap indices; /* of the parts, by their ids */
};

static gboolean
is_part (const OrrNode *node)
{
  static const char *const names[] = { ORR_MACHINE_PARTS, NULL };

  return g_strv_contains (names, node->type->name);
}

static void
part_clear (gpointer data)
{
  orr_node_free (((Part *) data)->node);
}

static void
add_parts (OrrAppearance *self, const OrrNode *top)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    {
      Part part = { NULL, orr_id_map_lookup (&self->indices, node->parent->id) };

      if (node->type == &orr_foreign_type)
        continue;
      part.node = orr_node_copy (node);
      part.node->line = 0;
      orr_node_init (part.node, "#id", (OrrDatum){ .text = "" });
      orr_id_map_insert (&self->indices, node->id, self->parts->len);
      g_array_append_val (self->parts, part);
    }
}

OrrAppearance *
orr_appearance_new (const OrrNode *model)
{
  OrrAppearance *self = g_new (OrrAppearance, 1);

  self->model = orr_node_copy (model);
  self->parts = orr_array_new (sizeof (Part), part_clear);
  orr_id_map_init (&self->indices);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (is_part (orr_node_get_child (model, i)))
      add_parts (self, orr_node_get_child (model, i));
  return self;
}

void
orr_appearance_free (OrrAppearance *self)
{
  orr_node_free (self->model);
  g_array_unref (self->parts);
  orr_id_map_clear (&self->indices);
  g_free (self);
}

const char *
orr_appearance_get_name (const OrrAppearance *self)
{
  return orr_node_get (self->model, "name")->text;
}

/* @ids holds the id of each part's copy. */
static OrrDatum
remap (const OrrAppearance *self, const OrrId *ids, const OrrProperty *property, OrrDatum value)
{
  guint32 index =
      property->kind == ORR_KIND_REFERENCE ? orr_id_map_lookup (&self->indices, value.id) : ORR_NONE;

  return index != ORR_NONE ? (OrrDatum){ .id = ids[index] } : value;
}

static gboolean
belongs_to_appearance (const OrrProperty *property)
{
  if (g_str_has_prefix (property->name, "box-"))
    return FALSE;
  return (property->flags & (ORR_PROPERTY_LOOK | ORR_PROPERTY_DIAGRAM)) ||
         property->hint == ORR_HINT_TEMPLATE || g_strcmp0 (property->target, orr_state_type.name) == 0;
}

/* The states and variables of a model that runs are its behaviour too, so they stay. */
static gboolean
is_kept (const OrrNode *part, const OrrNode *model)
{
  return (part->type == &orr_state_type || part->type == &orr_variable_type) &&
         orr_model_has_behavior (model);
}

static guint
remove_parts (OrrDocument *document, const OrrNode *model)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_auto (OrrFallout) fallout = { 0 };

  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (is_part (orr_node_get_child (model, i)) && !is_kept (orr_node_get_child (model, i), model))
      g_ptr_array_add (parts, (gpointer) orr_node_get_child (model, i));
  fallout = orr_edit_find_fallout (document, parts);
  orr_edit_remove_all (document, parts, &fallout);
  return parts->len;
}

/* The part of @model that stands for @part, and takes its look; or NULL. */
static const OrrNode *
restyle (OrrDocument *document, const OrrNode *model, const OrrNode *part)
{
  const OrrNode *kept = is_kept (part, model)
                            ? orr_node_find_named_child (model, part->type, orr_node_get (part, "name")->text)
                            : NULL;

  for (guint i = 0; kept && i < part->type->n_properties; i++)
    if (part->type->properties[i].flags & ORR_PROPERTY_LOOK ||
        part->type->properties[i].hint == ORR_HINT_TEMPLATE)
      orr_document_set (document, kept, part->type->properties[i].name, part->values[i]);
  return kept;
}

static void
dress (const OrrAppearance *self, OrrDocument *document, const OrrNode *model)
{
  g_autofree OrrId *ids = g_new0 (OrrId, self->parts->len + 1);
  const OrrType *type = self->model->type;

  for (guint i = 0; i < self->parts->len; i++)
    {
      const OrrNode *kept = restyle (document, model, g_array_index (self->parts, Part, i).node);

      ids[i] = kept ? kept->id : orr_document_make_id (document);
    }
  for (guint i = 0; i < self->parts->len; i++)
    {
      const Part *part = &g_array_index (self->parts, Part, i);
      OrrNode *node = orr_document_lookup (document, ids[i]) ? NULL : orr_node_copy (part->node);

      if (!node)
        continue;
      node->id = ids[i];
      for (guint p = 0; p < node->type->n_properties; p++)
        node->values[p] = remap (self, ids, &node->type->properties[p], node->values[p]);
      orr_edit_insert (document, node,
                       part->parent == ORR_NONE ? model : orr_document_lookup (document, ids[part->parent]));
    }
  for (guint p = 0; p < type->n_properties; p++)
    {
      const OrrProperty *property = &type->properties[p];
      int index = orr_type_find (model->type, property->name);

      /* Models and cell spaces may have rows of one name but other choices. */
      if (index >= 0 && belongs_to_appearance (property) &&
          !(property->target && orr_model_has_behavior (model)) &&
          model->type->properties[index].kind == property->kind &&
          model->type->properties[index].choices == property->choices)
        orr_document_set (document, model, property->name,
                          remap (self, ids, property, self->model->values[p]));
    }
}

guint
orr_edit_set_appearance (OrrDocument *document, const GPtrArray *models, const OrrAppearance *appearance)
{
  guint n_replaced = 0;

  orr_edit_begin (document, "%s", _("Paste Appearance"));
  for (guint i = 0; i < models->len; i++)
    {
      const OrrNode *body = orr_component_get_body (document, models->pdata[i]);

      n_replaced += remove_parts (document, body);
      dress (appearance, document, body);
    }
  orr_document_commit (document);
  return n_replaced;
}
