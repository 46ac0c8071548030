#include "world/orr-store-private.h"

static const char *const kinds[] = {
  [ORR_KIND_BOOLEAN] = "boolean", [ORR_KIND_INTEGER] = "integer", [ORR_KIND_REAL] = "real",
  [ORR_KIND_VECTOR] = "vector",   [ORR_KIND_COLOR] = "color",     [ORR_KIND_CHOICE] = "choice",
  [ORR_KIND_TEXT] = "text",       [ORR_KIND_PATH] = "path",       [ORR_KIND_REFERENCE] = "reference",
};

static gboolean
add_attribute (OrrStore *self, const OrrType *type, guint index, GError **error)
{
  const OrrProperty *property = &type->properties[index];
  g_autofree char *initial = orr_datum_format (property, property->initial);

  return orr_store_ask (
      self,
      "INSERT INTO attribute (class, name, kind, initial, unit, label, position)"
      " VALUES ($1, $2, $3, $4, coalesce ($5, ''), coalesce ($6, ''), $7) ON CONFLICT DO NOTHING",
      ORR_SQL_VALUES (ORR_SQL_STRING (type->name), ORR_SQL_STRING (property->name),
                      ORR_SQL_STRING (kinds[property->kind]), ORR_SQL_STRING (initial),
                      ORR_SQL_STRING (property->unit), ORR_SQL_STRING (property->label), ORR_SQL_INT (index)),
      NULL, NULL, error);
}

static gboolean
add_class (OrrStore *self, const OrrType *type, GError **error)
{
  gboolean ok = orr_store_ask (
      self,
      "INSERT INTO class (name, label, help) VALUES ($1, coalesce ($2, ''), coalesce ($3, '')) ON CONFLICT DO NOTHING",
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
    ok = add_class (self, types->pdata[i], error);
  return orr_store_end (self, ok, error);
}
