#include "model/orr-classes.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GPtrArray *classes;
  GPtrArray *mappings; /* owns the copies */
  gboolean is_stale;
} Catalog;

static const char *
get_text (const OrrNode *node, const char *name)
{
  return orr_node_get (node, name)->text;
}

static void
class_free (gpointer data)
{
  OrrClass *self = data;

  g_free (self->name);
  g_free (self->label);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->matched);
  g_ptr_array_unref (self->mappings);
  g_free (self);
}

static void
catalog_free (gpointer data)
{
  g_ptr_array_unref (((Catalog *) data)->classes);
  g_ptr_array_unref (((Catalog *) data)->mappings);
  g_free (data);
}

static OrrClass *
find_class (const Catalog *self, const char *name)
{
  for (guint i = 0; *name && i < self->classes->len; i++)
    if (g_str_equal (((OrrClass *) self->classes->pdata[i])->name, name))
      return self->classes->pdata[i];
  return NULL;
}

const OrrField *
orr_fields_find (const GPtrArray *fields, const char *name)
{
  for (guint i = 0; i < fields->len; i++)
    if (g_str_equal (((const OrrField *) fields->pdata[i])->name, name))
      return fields->pdata[i];
  return NULL;
}

gboolean
orr_class_name_is_usable (const char *name)
{
  return *name && *name != '#' && !g_str_equal (name, orr_mapping_type.name) && !g_str_equal (name, "scene");
}

const OrrType *
orr_classes_find_built_in (const OrrDocument *document, const char *name)
{
  const OrrType *type = orr_registry_find (orr_document_get_registry (document), name);

  return type && !orr_type_is_declaration (type) ? type : NULL;
}

gboolean
orr_field_name_is_usable (const char *name)
{
  return *name && !strchr ("#@", *name) && !g_str_has_prefix (name, "run:") &&
         !g_str_has_prefix (name, "event:") && !g_str_has_prefix (name, "own:");
}

/* NULL for a name that is not built in and that no <class> declares. */
static OrrClass *
add_class (Catalog *self, const OrrDocument *document, const char *name, const OrrNode *declaration)
{
  const OrrType *built_in = orr_classes_find_built_in (document, name);
  const char *label = declaration ? get_text (declaration, "label") : "";
  OrrClass class = { .base = built_in, .is_built_in = built_in != NULL };

  if (!orr_class_name_is_usable (name) || (!built_in && !declaration))
    return NULL;
  if (!built_in)
    class.base =
        orr_node_get (declaration, "base")->integer == ORR_BASE_MODEL ? &orr_model_type : &orr_object_type;
  class.name = g_strdup (name);
  class.label = g_strdup (built_in ? _(built_in->label) : *label ? label : name);
  class.fields = g_ptr_array_new ();
  class.matched = g_ptr_array_new ();
  class.mappings = g_ptr_array_new ();
  g_ptr_array_add (self->classes, g_memdup2 (&class, sizeof class));
  return self->classes->pdata[self->classes->len - 1];
}

/* Only a model can have a mesh, so a mapping to one makes models of a class's objects. */
static void
add_mapping (Catalog *self, const OrrDocument *document, const OrrNode *node)
{
  OrrClass *class = find_class (self, get_text (node, "of"));
  OrrNode *mapping;

  if (!class && !(class = add_class (self, document, get_text (node, "of"), NULL)))
    return;
  g_ptr_array_add (self->mappings, mapping = orr_node_copy (node));
  g_ptr_array_add (class->mappings, mapping);
  if (!class->is_built_in && !orr_mapping_is_aware (node) &&
      orr_mapping_get_conversion (node) == ORR_CONVERT_MESH)
    class->base = &orr_model_type;
}

/* Other schemas have attributes called "geometry" and "class" too, and mean something else by them. */
static gboolean
matches (const OrrClass *self, const OrrField *field)
{
  int index = orr_type_find (self->base, field->name);

  return index >= 0 && self->base->properties[index].kind == field->kind &&
         (self->is_built_in || !g_strv_contains ((const char *[]){ "geometry", "class", NULL }, field->name));
}

static void
add_field (OrrClass *self, const OrrField *field)
{
  if (orr_field_name_is_usable (field->name) && !orr_fields_find (self->fields, field->name) &&
      !orr_fields_find (self->matched, field->name))
    g_ptr_array_add (matches (self, field) ? self->matched : self->fields, (gpointer) field);
}

/* A value keeps its key when its class changes from one base to the other. */
static void
declare_field (OrrClass *self, const OrrNode *declaration)
{
  add_field (self, orr_field_intern (declaration, self->is_built_in ? self->base : &orr_model_type));
}

char *
orr_mapping_dup_target (const OrrNode *mapping, const OrrType *type)
{
  OrrConversion conversion = orr_mapping_get_conversion (mapping);

  if (conversion == ORR_CONVERT_MESH)
    return g_strdup ("geometry");
  if (conversion == ORR_CONVERT_VALUE || *get_text (mapping, "to"))
    return g_strdup (get_text (mapping, "to"));
  return orr_type_find (type, "color") >= 0 ? g_strdup ("color")
                                            : g_strconcat (get_text (mapping, "from"), "-color", NULL);
}

/* Objects that have no colour of their own get a field for it. */
static void
provide_color (OrrClass *self, const OrrNode *mapping)
{
  const OrrField *source = orr_fields_find (self->fields, get_text (mapping, "from"));
  g_autofree char *name = orr_mapping_dup_target (mapping, self->base);
  g_autoptr (OrrNode) declaration = NULL;

  if (!source || orr_mapping_is_aware (mapping) ||
      orr_mapping_get_conversion (mapping) != ORR_CONVERT_COLOR || *get_text (mapping, "to") ||
      orr_type_find (self->base, name) >= 0)
    return;
  declaration = orr_node_new (&orr_field_type, 0);
  orr_node_init (declaration, "name", (OrrDatum){ .text = name });
  orr_node_init (declaration, "label", (OrrDatum){ .text = source->property.label });
  orr_node_init (declaration, "kind", (OrrDatum){ .integer = ORR_KIND_COLOR });
  declare_field (self, declaration);
}

static void
complete_class (const Catalog *catalog, OrrClass *self)
{
  const OrrClass *base = self->is_built_in ? NULL : find_class (catalog, self->base->name);

  for (guint i = 0; base && i < base->fields->len; i++)
    add_field (self, base->fields->pdata[i]);
  if (base)
    g_ptr_array_extend (self->mappings, base->mappings, NULL, NULL);
  for (guint i = 0; i < self->mappings->len; i++)
    provide_color (self, self->mappings->pdata[i]);
}

static void
fill (Catalog *self, const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) declarations = g_ptr_array_new (); /* of the first classes, in the same order */
  g_autoptr (GPtrArray) mappings = g_ptr_array_new ();

  g_ptr_array_set_size (self->classes, 0);
  g_ptr_array_set_size (self->mappings, 0);
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *node = orr_node_get_child (root, i);

      if (node->type == &orr_mapping_type)
        g_ptr_array_add (mappings, (gpointer) node);
      else if (node->type == &orr_class_type && !find_class (self, get_text (node, "name")) &&
               add_class (self, document, get_text (node, "name"), node))
        g_ptr_array_add (declarations, (gpointer) node);
    }
  for (guint i = 0; i < mappings->len; i++)
    add_mapping (self, document, mappings->pdata[i]);
  for (guint i = 0; i < declarations->len; i++)
    for (const OrrNode *top = declarations->pdata[i], *node = top; node; node = orr_node_walk (node, top))
      if (node->type == &orr_field_type)
        declare_field (self->classes->pdata[i], node);
  for (guint i = 0; i < self->classes->len; i++)
    complete_class (self, self->classes->pdata[i]);
  self->is_stale = FALSE;
}

static void
on_change (const OrrChange *change, gpointer data)
{
  ((Catalog *) data)->is_stale |= orr_type_shapes_classes (change->type);
}

static G_DEFINE_QUARK (orr - classes, catalog)

static const Catalog *
get_catalog (const OrrDocument *document)
{
  GData **attachments = orr_document_get_attachments (document);
  Catalog *self = g_datalist_id_get_data (attachments, catalog_quark ());

  if (!self)
    {
      self = g_new (Catalog, 1);
      *self = (Catalog){ g_ptr_array_new_with_free_func (class_free),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) orr_node_free), TRUE };
      g_datalist_id_set_data_full (attachments, catalog_quark (), self, catalog_free);
      orr_document_listen ((OrrDocument *) document, on_change, self);
    }
  if (self->is_stale)
    fill (self, document);
  return self;
}

const GPtrArray *
orr_classes_list (const OrrDocument *document)
{
  return get_catalog (document)->classes;
}

const OrrClass *
orr_classes_find (const OrrDocument *document, const char *name)
{
  return find_class (get_catalog (document), name);
}

const char *
orr_node_get_class_name (const OrrNode *self)
{
  return self->type == &orr_model_type || self->type == &orr_object_type ? get_text (self, "class") : "";
}

const OrrClass *
orr_classes_get (const OrrDocument *document, const OrrNode *node)
{
  const Catalog *self = get_catalog (document);
  const OrrClass *named = self->classes->len > 0 ? find_class (self, orr_node_get_class_name (node)) : NULL;

  if (orr_type_is_declaration (node->type))
    return NULL;
  return named && !named->is_built_in ? named : find_class (self, node->type->name);
}

const char *
orr_classes_get_label (const OrrDocument *document, const OrrNode *node)
{
  const OrrClass *class = orr_classes_get (document, node);

  return class ? class->label : _(node->type->label);
}

gboolean
orr_classes_have_mappings (const OrrDocument *document)
{
  return get_catalog (document)->mappings->len > 0;
}

gboolean
orr_class_substitutes (const OrrClass *self, const char *name)
{
  for (guint i = 0; i < self->mappings->len; i++)
    {
      const OrrNode *mapping = self->mappings->pdata[i];

      if (!orr_mapping_is_aware (mapping) && orr_node_get (mapping, "mode")->integer != 0 &&
          g_str_equal (get_text (mapping, "from"), name))
        return TRUE;
    }
  return FALSE;
}
