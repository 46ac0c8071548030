#include "world/orr-store-classes.h"

#include "model/orr-classes.h"
#include "world/orr-store-private.h"

static char *
list_choices (const OrrProperty *property)
{
  GString *list = g_string_new (NULL);

  for (const OrrChoice *choice = property->choices; choice && choice->name; choice++)
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", choice->name);
  return g_string_free (list, FALSE);
}

static gboolean
add_attribute (OrrStore *self, const OrrType *type, guint index, GError **error)
{
  const OrrProperty *property = &type->properties[index];
  g_autofree char *initial = orr_datum_format (property, property->initial);
  g_autofree char *choices = list_choices (property);

  return orr_store_ask (
      self,
      "INSERT INTO attribute (class, name, kind, initial, unit, label, position, choices)"
      " VALUES ($1, $2, $3, $4, coalesce ($5, ''), coalesce ($6, ''), $7, $8) ON CONFLICT DO NOTHING",
      ORR_SQL_VALUES (ORR_SQL_STRING (type->name), ORR_SQL_STRING (property->name),
                      ORR_SQL_STRING (orr_field_kinds[property->kind].name), ORR_SQL_STRING (initial),
                      ORR_SQL_STRING (property->unit), ORR_SQL_STRING (property->label), ORR_SQL_INT (index),
                      ORR_SQL_STRING (choices)),
      NULL, NULL, error);
}

static gboolean
add_class (OrrStore *self, const OrrType *type, GError **error)
{
  gboolean ok = orr_store_ask (
      self,
      "INSERT INTO class (name, label, help, base) VALUES ($1, coalesce ($2, ''), coalesce ($3, ''), NULL)"
      " ON CONFLICT DO NOTHING",
      ORR_SQL_VALUES (ORR_SQL_STRING (type->name), ORR_SQL_STRING (type->label), ORR_SQL_STRING (type->help)),
      NULL, NULL, error);

  for (guint i = 0; ok && i < type->n_properties; i++)
    ok = add_attribute (self, type, i, error);
  return ok;
}

gboolean
orr_store_add_classes (OrrStore *self, const GPtrArray *types, GError **error)
{
  gboolean ok = TRUE;

  if (!orr_store_begin (self, TRUE, error))
    return FALSE;
  for (guint i = 0; ok && i < types->len; i++)
    ok = orr_type_is_declaration (types->pdata[i]) || add_class (self, types->pdata[i], error);
  return orr_store_end (self, ok, error);
}

/* @texts are the values of the properties that @names lists. */
static const OrrNode *
add_declaration (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *const *texts,
                 const char *const *names)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));
  OrrDatum value;

  for (guint i = 0; names[i]; i++)
    if (texts[i] &&
        orr_datum_parse (&type->properties[orr_type_find (type, names[i])], texts[i], &value, NULL))
      orr_node_init (node, names[i], value);
  return orr_document_insert (document, node, parent, NULL);
}

static gboolean
has_attribute (const OrrType *type, const char *name, const char *kind)
{
  int index = orr_type_find (type, name);

  return index >= 0 && g_str_equal (orr_field_kinds[type->properties[index].kind].name, kind);
}

static void
take_row (const OrrSqlRow *row, gpointer data)
{
  static const char *const of_class[] = { "name", "label", "help", "base", NULL };
  static const char *const of_field[] = { "name", "kind", "label", "initial", "unit", "choices", NULL };
  OrrDocument *document = data;
  const char *const *field = row->texts + G_N_ELEMENTS (of_class) - 1;
  const OrrType *built_in = orr_classes_find_built_in (document, row->texts[0]);
  const OrrNode *root = orr_document_get_root (document), *class;

  if (built_in && (!field[0] || has_attribute (built_in, field[0], field[1])))
    return;
  if (!(class = orr_node_find_named_child (root, &orr_class_type, row->texts[0])))
    class = add_declaration (document, &orr_class_type, root, row->texts,
                             built_in ? (const char *[]){ "name", NULL } : of_class);
  if (field[0])
    add_declaration (document, &orr_field_type, class, field, of_field);
}

OrrDocument *
orr_store_read_classes (OrrStore *self, GError **error)
{
  g_autoptr (OrrDocument) classes = orr_document_new ();
  gboolean ok;

  orr_document_begin (classes, NULL, ORR_ORIGIN_IMPORT);
  ok = orr_store_ask (
      self,
      "SELECT c.name, c.label, c.help, c.base, a.name, a.kind, a.label, a.initial, a.unit, a.choices"
      " FROM class c LEFT JOIN attribute a ON a.class = c.name WHERE c.name IS NOT NULL"
      " ORDER BY c.name, a.position, a.name",
      ORR_SQL_NOTHING, take_row, classes, error);
  orr_document_commit (classes);
  return ok ? g_steal_pointer (&classes) : NULL;
}

#define TEXT_OF(node, name) ORR_SQL_STRING (orr_node_get (node, name)->text)

/* The row of a built-in class is not the document's to change. */
static gboolean
put (OrrStore *self, const OrrNode *node, GError **error)
{
  if (node->type == &orr_class_type)
    return orr_store_ask (
        self,
        "INSERT INTO class (name, label, help, base) VALUES ($1, $2, $3, $4) ON CONFLICT (name) DO UPDATE"
        " SET label = excluded.label, help = excluded.help, base = excluded.base WHERE class.base IS NOT NULL",
        ORR_SQL_VALUES (
            TEXT_OF (node, "name"), TEXT_OF (node, "label"), TEXT_OF (node, "help"),
            ORR_SQL_STRING (orr_node_get (node, "base")->integer == ORR_BASE_MODEL ? "model" : "object")),
        NULL, NULL, error);
  return orr_store_ask (
      self,
      "INSERT INTO attribute (class, name, kind, label, initial, unit, choices, position)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (class, name) DO UPDATE SET kind = excluded.kind,"
      " label = excluded.label, initial = excluded.initial, unit = excluded.unit, choices = excluded.choices,"
      " position = excluded.position",
      ORR_SQL_VALUES (TEXT_OF (node->parent, "name"), TEXT_OF (node, "name"),
                      ORR_SQL_STRING (orr_field_kinds[orr_node_get (node, "kind")->integer].name),
                      TEXT_OF (node, "label"), TEXT_OF (node, "initial"), TEXT_OF (node, "unit"),
                      TEXT_OF (node, "choices"), ORR_SQL_INT (orr_node_get_index (node))),
      NULL, NULL, error);
}

static gboolean
drop (OrrStore *self, const OrrNode *node, GError **error)
{
  if (node->type == &orr_class_type)
    return orr_store_ask (self, "DELETE FROM class WHERE name = $1 AND base IS NOT NULL",
                          ORR_SQL_VALUES (TEXT_OF (node, "name")), NULL, NULL, error);
  return orr_store_ask (self, "DELETE FROM attribute WHERE class = $1 AND name = $2",
                        ORR_SQL_VALUES (TEXT_OF (node->parent, "name"), TEXT_OF (node, "name")), NULL, NULL,
                        error);
}

static const OrrNode *
find_counterpart (const OrrDocument *document, const OrrNode *node)
{
  const OrrNode *parent;

  if (!document || !node->parent)
    return document ? orr_document_get_root (document) : NULL;
  parent = find_counterpart (document, node->parent);
  return parent ? orr_node_find_named_child (parent, node->type, orr_node_get (node, "name")->text) : NULL;
}

static gboolean
is_unchanged (const OrrNode *old, const OrrNode *node)
{
  for (guint i = 0; old && i < node->type->n_properties; i++)
    if (!orr_datum_equal (&node->type->properties[i], old->values[i], node->values[i]))
      return FALSE;
  return old != NULL;
}

/* Plain SQL may have numbered a class's fields in any way, so they are put together or not at all. */
static gboolean
needs_putting (const OrrDocument *before, const OrrNode *class)
{
  const OrrNode *old = find_counterpart (before, class);

  if (!is_unchanged (old, class) || orr_node_count_children (old) != orr_node_count_children (class))
    return TRUE;
  for (guint i = 0; i < orr_node_count_children (class); i++)
    if (orr_node_get_child (class, i)->type != orr_node_get_child (old, i)->type ||
        !is_unchanged (orr_node_get_child (old, i), orr_node_get_child (class, i)))
      return TRUE;
  return FALSE;
}

static gboolean
put_class (OrrStore *self, const OrrNode *class, GError **error)
{
  for (const OrrNode *node = class; node; node = orr_node_walk (node, class))
    if (orr_type_is_declaration (node->type) && !put (self, node, error))
      return FALSE;
  return TRUE;
}

gboolean
orr_store_change_classes (OrrStore *self, const OrrDocument *before, const OrrDocument *after, GError **error)
{
  const OrrNode *old = before ? orr_document_get_root (before) : NULL, *root = orr_document_get_root (after);
  gboolean ok = TRUE;

  if (!orr_store_begin (self, TRUE, error))
    return FALSE;
  for (const OrrNode *node = old; ok && node; node = orr_node_walk (node, old))
    if (orr_type_is_declaration (node->type) && !find_counterpart (after, node))
      ok = drop (self, node, error);
  for (guint i = 0; ok && i < orr_node_count_children (root); i++)
    if (orr_node_get_child (root, i)->type == &orr_class_type &&
        needs_putting (before, orr_node_get_child (root, i)))
      ok = put_class (self, orr_node_get_child (root, i), error);
  return orr_store_end (self, ok, error);
}
