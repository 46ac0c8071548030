/* The world as it is now. */

#include "base/orr-array.h"
#include "world/orr-store-private.h"

#include <math.h>

/* The facts of the objects that a query "chosen (id, class, parent, key)" lists. */
#define FACTS_OF_CHOSEN                                                                                      \
  " SELECT id, '@class', class FROM chosen"                                                                  \
  " UNION ALL SELECT id, '@place', parent || ' ' || key FROM chosen WHERE parent IS NOT NULL"                \
  " UNION ALL SELECT object, name, value FROM chosen CROSS JOIN property WHERE object = id"

void
orr_snapshot_free (OrrSnapshot *self)
{
  orr_facts_free (self->facts);
  g_free (self);
}

static void
take_numbers (const OrrSqlRow *row, gpointer data)
{
  OrrSnapshot *self = data;
  const gint64 *numbers = row->integers;

  *self =
      (OrrSnapshot){ numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], self->facts };
}

static OrrSnapshot *
read_snapshot (OrrStore *self, guint64 client, const char *statement, const OrrSqlValue *values,
               GError **error)
{
  g_autoptr (OrrSnapshot) snapshot = g_new0 (OrrSnapshot, 1);
  gboolean ok;

  snapshot->facts = orr_facts_new ();
  if (!orr_store_begin (self, FALSE, error))
    return NULL;
  ok =
      orr_store_ask (
          self,
          "SELECT revision, (SELECT stamp FROM revision WHERE number = world.revision), time, origin, horizon,"
          " (SELECT serial FROM client WHERE id = $1) FROM world, present WHERE one = 1",
          ORR_SQL_VALUES (ORR_SQL_INT (client)), take_numbers, snapshot, error) &&
      (!statement ||
       orr_store_ask_long (self, statement, values, orr_store_take_fact, snapshot->facts, error));
  return orr_store_end (self, ok, error) ? g_steal_pointer (&snapshot) : NULL;
}

OrrSnapshot *
orr_store_read (OrrStore *self, guint64 client, OrrScope scope, GError **error)
{
  static const char *const statements[] = {
    [ORR_SCOPE_ALL] = "SELECT * FROM fact",
    [ORR_SCOPE_UNBOUNDED] =
        "WITH RECURSIVE chosen AS (SELECT * FROM object WHERE id = 1 UNION"
        " SELECT o.* FROM chosen JOIN object o ON o.parent = chosen.id"
        " WHERE chosen.id <> 1 OR NOT EXISTS (SELECT 1 FROM extent WHERE extent.object = o.id))" FACTS_OF_CHOSEN,
  };

  return read_snapshot (self, client, statements[scope], ORR_SQL_NOTHING, error);
}

OrrSnapshot *
orr_store_read_objects (OrrStore *self, const GArray *objects, GError **error)
{
  g_autofree char *ids = orr_store_format_ids (objects);

  return read_snapshot (
      self, 0,
      "WITH RECURSIVE chosen AS (SELECT * FROM object WHERE id IN (SELECT value FROM json_each ($1))"
      " UNION SELECT o.* FROM chosen JOIN object o ON o.parent = chosen.id)" FACTS_OF_CHOSEN,
      ORR_SQL_VALUES (ORR_SQL_STRING (ids)), error);
}

static void
take_id (const OrrSqlRow *row, gpointer data)
{
  g_array_append_vals (data, &row->integers[0], 1);
}

static double
limit (double metres)
{
  return fmin (fmax (metres, -1e15), 1e15);
}

GArray *
orr_store_find_in_area (OrrStore *self, const double area[4], GError **error)
{
  g_autoptr (GArray) ids = orr_array_new (sizeof (OrrId), NULL);

  return orr_store_ask (
             self, self->sql->class->find_in_area,
             ORR_SQL_VALUES (ORR_SQL_INT (floor (limit (area[0]))), ORR_SQL_INT (floor (limit (area[1]))),
                             ORR_SQL_INT (ceil (limit (area[2]))), ORR_SQL_INT (ceil (limit (area[3])))),
             take_id, ids, error)
             ? g_steal_pointer (&ids)
             : NULL;
}
