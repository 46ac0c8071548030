#include "world/orr-store-private.h"

#include <glib/gi18n-lib.h>

#define PART_SIZE ((gsize) 1 << 20)

static gboolean
put_parts (OrrStore *self, const char *hash, GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  for (gsize start = 0; start == 0 || start < size; start += PART_SIZE)
    if (!orr_store_ask (self, "INSERT INTO asset VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                        ORR_SQL_VALUES (ORR_SQL_STRING (hash), ORR_SQL_INT (start / PART_SIZE),
                                        { ORR_SQL_BYTES, (gint64) MIN (PART_SIZE, size - start),
                                          data ? data + start : NULL }),
                        NULL, NULL, error))
      return FALSE;
  return TRUE;
}

char *
orr_store_put_asset (OrrStore *self, GBytes *bytes, GError **error)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  gint64 count = 0;

  return orr_store_ask (self, "SELECT count (*) FROM asset WHERE hash = $1",
                        ORR_SQL_VALUES (ORR_SQL_STRING (hash)), orr_sql_take_integer, &count, error) &&
                 (count > 0 || (orr_store_begin (self, TRUE, error) &&
                                orr_store_end (self, put_parts (self, hash, bytes, error), error)))
             ? g_steal_pointer (&hash)
             : NULL;
}

static void
take_part (const OrrSqlRow *row, gpointer data)
{
  g_string_append_len (data, row->texts[0], row->texts[0] ? row->integers[0] : 0);
}

GBytes *
orr_store_get_asset (OrrStore *self, const char *hash, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);
  g_autofree char *found = NULL;

  if (!orr_store_ask_long (self, "SELECT bytes FROM asset WHERE hash = $1 ORDER BY part",
                           ORR_SQL_VALUES (ORR_SQL_STRING (hash)), take_part, content, error))
    return NULL;
  found = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) content->str, content->len);
  if (g_str_equal (found, hash))
    return g_string_free_to_bytes (g_steal_pointer (&content));
  orr_world_fail (error, ORR_WORLD_ERROR_FAILED, self->sql->name, "%s",
                  _("one of its files is missing or damaged"));
  return NULL;
}
