#include "model/orr-class-edit.h"

#include "base/orr-hash.h"
#include "model/orr-edit.h"
#include "model/orr-extras.h"
#include "model/orr-kin.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* Fields that the base has too are kept in its properties. */
static void
take_matched (OrrNode *node, const OrrClass *class)
{
  g_autoptr (GString) extras = g_string_new (orr_node_get_extras (node));

  for (guint i = 0; i < class->matched->len; i++)
    {
      const OrrField *field = class->matched->pdata[i];
      const OrrProperty *property = &node->type->properties[orr_type_find (node->type, field->name)];
      g_autofree char *text = orr_field_dup_text (field, node);
      OrrDatum value;

      if (!text || property->kind > ORR_KIND_TEXT || !orr_datum_parse (property, text, &value, NULL))
        continue;
      orr_node_init (node, property->name, value);
      orr_extras_set (extras, field->key, NULL);
    }
  orr_node_init (node, ORR_EXTRAS, (OrrDatum){ .text = extras->str });
}

const OrrNode *
orr_edit_add_object (OrrDocument *document, const OrrClass *class, const OrrNode *parent)
{
  OrrNode *node = orr_node_new (class->base, orr_document_make_id (document));
  g_autofree char *name = orr_edit_dup_free_name (document, class->base, parent, class->name);
  const OrrNode *added;

  take_matched (node, class);
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_node_init (node, "class", (OrrDatum){ .text = class->name });
  orr_edit_begin (document, _("Add %s"), class->label);
  added = orr_edit_insert (document, node, parent);
  orr_document_commit (document);
  return added;
}

const OrrNode *
orr_edit_find_object_home (const OrrDocument *document, const OrrClass *class, const OrrNode *selection)
{
  const OrrNode *home = selection ? selection : orr_document_get_root (document);

  while (home->parent &&
         (!orr_type_can_hold (home->type, class->base) || orr_classes_get (document, home) == class ||
          orr_node_get_depth (home) >= ORR_MAX_DEPTH ||
          (class->base == &orr_model_type && !orr_node_holds_models (home))))
    home = home->parent;
  return class->base == &orr_model_type ? orr_component_get_body (document, home) : home;
}

/* Takes @node. */
static void
insert_at (OrrDocument *document, OrrNode *node, OrrId parent, const char *key)
{
  orr_document_apply (document, (OrrChange){ .kind = ORR_CHANGE_INSERT,
                                             .id = node->id,
                                             .type = node->type,
                                             .new_place = { parent, g_strdup (key) },
                                             .content = node });
}

static void
copy_children (OrrDocument *into, const OrrNode *from)
{
  for (const OrrNode *node = orr_node_walk (from, from); node; node = orr_node_walk (node, from))
    insert_at (into, orr_node_copy (node), node->parent->id, node->key);
}

static void
copy_tree (OrrDocument *into, const OrrNode *top)
{
  insert_at (into, orr_node_copy (top), orr_document_get_root (into)->id, top->key);
  copy_children (into, top);
}

static const OrrNode *
promote (OrrDocument *document, const OrrNode *object, const OrrClass *class)
{
  g_autoptr (OrrDocument) aside = orr_document_new ();
  OrrNode *model = orr_node_new (&orr_model_type, object->id);
  OrrId id = object->id, parent = object->parent->id;
  const OrrNode *kept;

  orr_document_begin (aside, NULL, ORR_ORIGIN_IMPORT);
  copy_tree (aside, object);
  orr_document_commit (aside);
  kept = orr_document_lookup (aside, id);
  for (guint i = 0; i < kept->type->n_properties; i++)
    orr_node_init (model, kept->type->properties[i].name, kept->values[i]);
  take_matched (model, class);
  orr_node_init (model, "name", *orr_node_get (kept, "name"));
  orr_document_remove (document, object);
  insert_at (document, model, parent, kept->key);
  copy_children (document, kept);
  return orr_document_lookup (document, id);
}

void
orr_edit_promote_objects (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      const OrrClass *class = node->type == &orr_object_type ? orr_classes_get (document, node) : NULL;

      if (class && class->base == &orr_model_type && orr_type_can_hold (node->parent->type, class->base))
        node = promote (document, node, class);
    }
}

OrrDocument *
orr_classes_extract (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  OrrDocument *classes = orr_document_new ();

  orr_document_begin (classes, NULL, ORR_ORIGIN_IMPORT);
  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_get_child (root, i)->type == &orr_class_type)
      copy_tree (classes, orr_node_get_child (root, i));
  orr_document_commit (classes);
  return classes;
}

static const OrrNode *
find_namesake (const OrrNode *parent, const OrrNode *node)
{
  return orr_node_find_named_child (parent, node->type, orr_node_get (node, "name")->text);
}

/* Classes come before all else, in the same order for every client. */
static const OrrNode *
provide (OrrDocument *document, const OrrNode *parent, const OrrNode *wanted)
{
  const OrrNode *node = find_namesake (parent, wanted);
  g_autofree char *key = g_strdup_printf ("0000%06x1", orr_node_get_index (wanted));
  OrrId id = orr_hash_text (orr_node_get (wanted, "name")->text, parent->id);

  if (!node)
    {
      id = orr_document_lookup (document, id) ? orr_document_make_id (document) : id;
      insert_at (document, orr_node_new (wanted->type, id), parent->id, key);
      return orr_document_lookup (document, id);
    }
  if (!g_str_equal (node->key, key))
    orr_document_apply (document, (OrrChange){ .kind = ORR_CHANGE_MOVE,
                                               .id = node->id,
                                               .type = node->type,
                                               .old_place = { parent->id, g_strdup (node->key) },
                                               .new_place = { parent->id, g_strdup (key) } });
  return node;
}

static void
adopt_children (OrrDocument *document, const OrrNode *parent, const OrrNode *wanted_parent)
{
  for (guint i = orr_node_count_children (parent); i-- > 0;)
    {
      const OrrNode *node = orr_node_get_child (parent, i);

      if (orr_type_is_declaration (node->type) && !find_namesake (wanted_parent, node))
        orr_document_remove (document, node);
    }
  for (guint i = 0; i < orr_node_count_children (wanted_parent); i++)
    {
      const OrrNode *wanted = orr_node_get_child (wanted_parent, i);
      const OrrNode *node = provide (document, parent, wanted);

      for (guint p = 0; p < node->type->n_properties; p++)
        orr_document_set (document, node, node->type->properties[p].name, wanted->values[p]);
      adopt_children (document, node, wanted);
    }
}

void
orr_classes_adopt (OrrDocument *document, const OrrDocument *classes)
{
  adopt_children (document, orr_document_get_root (document), orr_document_get_root (classes));
}
