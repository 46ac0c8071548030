/* The world as it was. */

#include "base/orr-array.h"
#include "world/orr-store-private.h"

#include <glib/gi18n-lib.h>

/* So few changes are read without asking how large the world is. */
#define FEW_CHANGES 2000

/* Reading a change in a row of others costs about this fraction of looking one up. */
#define LOOKUP_COST 4

#define THINNING_SLICE 200

/* The last filed values up to revision $3 of the facts that a query "k (object, name)" lists. */
#define VALUES_OF_K                                                                                                   \
  " SELECT object, name, (SELECT value FROM change WHERE object = k.object AND name = k.name AND " ORR_STORE_IS_FILED \
  " AND revision + 0 <= $3 ORDER BY revision + 0 DESC, number DESC LIMIT 1) FROM k"

enum
{
  ROW_WORLD,
  ROW_REVISION,
  ROW_CHANGE
};

typedef struct
{
  OrrRevisions *result;
  gint64 after, stamp, horizon;
  guint current; /* the revision whose changes are coming */
} Reading;

void
orr_revisions_free (OrrRevisions *self)
{
  g_array_unref (self->revisions);
  orr_facts_free (self->changes);
  g_free (self);
}

static void
take_change (Reading *reading, const OrrSqlRow *row)
{
  OrrRevisions *result = reading->result;

  for (; reading->current < result->revisions->len && row->texts[4]; reading->current++)
    {
      OrrRevision *revision = &g_array_index (result->revisions, OrrRevision, reading->current);

      if (revision->number < row->integers[1])
        continue;
      if (revision->count++ == 0)
        revision->first = result->changes->items->len;
      orr_facts_add (result->changes, (OrrId) row->integers[3], row->texts[4], row->texts[5]);
      return;
    }
}

static const char *
keep_text (const Reading *reading, const char *text)
{
  return g_string_chunk_insert (reading->result->changes->strings, text ? text : "");
}

static void
take_row (const OrrSqlRow *row, gpointer data)
{
  Reading *reading = data;
  const gint64 *numbers = row->integers;

  if (numbers[0] == ROW_CHANGE)
    take_change (reading, row);
  else if (numbers[0] == ROW_WORLD)
    {
      reading->result->newest = numbers[1];
      reading->horizon = numbers[2];
    }
  else if (numbers[1] == reading->after)
    reading->stamp = numbers[2];
  else
    g_array_append_vals (
        reading->result->revisions,
        &(OrrRevision){ numbers[1], numbers[2], numbers[6], numbers[7], keep_text (reading, row->texts[4]),
                        keep_text (reading, row->texts[5]), (guint64) numbers[3], numbers[8], numbers[9] },
        1);
}

OrrRevisions *
orr_store_read_revisions (OrrStore *self, gint64 after, gint64 stamp, gint64 until, GError **error)
{
  g_autoptr (OrrRevisions) result = g_new0 (OrrRevisions, 1);
  Reading reading = { result, after };

  result->revisions = orr_array_new (sizeof (OrrRevision), NULL);
  result->changes = orr_facts_new ();

  /* One statement sees one moment, and takes one round trip. */
  if (!orr_store_ask (self,
                      "SELECT 1, number, stamp, client, who, label, time, wall, serial, seen FROM revision"
                      " WHERE number >= $1 AND number <= $2"
                      " UNION ALL SELECT 0, revision, horizon, 0, '', '', 0, 0, 0, 0 FROM world WHERE one = 1"
                      " UNION ALL SELECT 2, revision, number, object, name, value, 0, 0, 0, 0 FROM change"
                      " WHERE revision > $1 AND revision <= $2 ORDER BY 1, 2, 3",
                      ORR_SQL_VALUES (ORR_SQL_INT (after), ORR_SQL_INT (until)), take_row, &reading, error))
    return NULL;
  if (stamp != 0 && reading.stamp != stamp && (reading.stamp != 0 || after >= reading.horizon))
    orr_world_fail (
        error, ORR_WORLD_ERROR_RESTORED, self->sql->name, "%s",
        _("the database was restored to an earlier state, or replaced, and lacks changes that it once had"));
  else if (stamp != 0 && after < reading.horizon)
    orr_world_fail (error, ORR_WORLD_ERROR_THINNED, self->sql->name, "%s",
                    _("that part of its history was thinned"));
  else
    return g_steal_pointer (&result);
  return NULL;
}

static gboolean
count_changes (OrrStore *self, gint64 after, gint64 until, gint64 at_most, gint64 *count, GError **error)
{
  return orr_store_ask_long (
      self,
      "SELECT count (*) FROM (SELECT 1 FROM change WHERE revision > $1 AND revision <= $2 LIMIT $3) AS few",
      ORR_SQL_VALUES (ORR_SQL_INT (after), ORR_SQL_INT (until), ORR_SQL_INT (at_most)), orr_sql_take_integer,
      count, error);
}

static gboolean
is_short (OrrStore *self, gint64 after, gint64 until, gboolean *answer, GError **error)
{
  gint64 count = 0, size = 0;

  if (!count_changes (self, after, until, FEW_CHANGES, &count, error))
    return FALSE;
  if (count == FEW_CHANGES &&
      (!orr_store_ask_long (self,
                            "SELECT (SELECT count (*) FROM property) + 2 * (SELECT count (*) FROM object)",
                            ORR_SQL_NOTHING, orr_sql_take_integer, &size, error) ||
       !count_changes (self, after, until, size * LOOKUP_COST, &count, error)))
    return FALSE;
  *answer = size == 0 || count < size * LOOKUP_COST;
  return TRUE;
}

typedef struct
{
  OrrFacts *changes;
  OrrFactMap *recent; /* the readings since the last filing */
} Difference;

static void
take_recent (const OrrSqlRow *row, gpointer data)
{
  orr_fact_map_set (data, (OrrId) row->integers[0], row->texts[1], row->texts[2]);
}

static void
take_latest (const OrrSqlRow *row, gpointer data)
{
  const Difference *self = data;
  const OrrFact *recent =
      row->texts[1] ? orr_fact_map_find (self->recent, (OrrId) row->integers[0], row->texts[1]) : NULL;

  if (recent)
    orr_facts_add (self->changes, recent->object, recent->name, recent->value);
  else
    orr_store_take_fact (row, self->changes);
}

/* No reading is in the first revision, which may be huge. */
static gint64
find_last_filing (gint64 revision)
{
  return MAX ((revision - 1) / ORR_STORE_FILING_INTERVAL * ORR_STORE_FILING_INTERVAL, 1);
}

OrrFacts *
orr_store_read_difference (OrrStore *self, gint64 from, gint64 to, GError **error)
{
  static const char by_changes[] =
      "WITH k AS (SELECT DISTINCT object, name FROM change"
      " WHERE revision > $1 AND revision <= $2 AND substr (name, 1, 6) <> 'event:')" VALUES_OF_K;

  /* Whatever was true at either moment is true now, or has ended since. */
  static const char by_facts[] =
      "WITH k AS (SELECT * FROM (SELECT object, name FROM fact"
      " UNION SELECT object, name FROM change WHERE value IS NULL AND revision > $1) AS a"
      " WHERE (SELECT 1 FROM change WHERE object = a.object AND name = a.name AND " ORR_STORE_IS_FILED
      " AND revision + 0 > $1 AND revision + 0 <= $2 LIMIT 1) = 1"
      " UNION SELECT object, name FROM change WHERE revision > $4 AND revision <= $2 AND substr (name, 1, 4) = 'run:')" VALUES_OF_K;
  g_autoptr (OrrFacts) changes = orr_facts_new ();
  g_autoptr (OrrFactMap) recent = orr_fact_map_new ();
  gint64 after = MIN (from, to), until = MAX (from, to);
  gboolean few;

  return is_short (self, after, until, &few, error) &&
                 orr_store_ask_long (
                     self,
                     "SELECT object, name, value FROM change WHERE revision > $1 AND revision <= $2"
                     " AND substr (name, 1, 4) = 'run:' ORDER BY revision",
                     ORR_SQL_VALUES (ORR_SQL_INT (find_last_filing (to)), ORR_SQL_INT (to)), take_recent,
                     recent, error) &&
                 orr_store_ask_long (self, few ? by_changes : by_facts,
                                     ORR_SQL_VALUES (ORR_SQL_INT (after), ORR_SQL_INT (until),
                                                     ORR_SQL_INT (to),
                                                     ORR_SQL_INT (MAX (after, find_last_filing (until)))),
                                     take_latest, &(Difference){ changes, recent }, error)
             ? g_steal_pointer (&changes)
             : NULL;
}

gint64
orr_store_find_revision (OrrStore *self, OrrTime time, GError **error)
{
  gint64 number = 0;

  return orr_store_ask (
             self, "SELECT number FROM revision WHERE time <= $1 ORDER BY time DESC, number DESC LIMIT 1",
             ORR_SQL_VALUES (ORR_SQL_INT (time)), orr_sql_take_integer, &number, error)
             ? number
             : -1;
}

/* The last revision of the interval that holds the first revision after @after. */
static gint64
find_end_of_interval (OrrStore *self, gint64 after, OrrTime interval, GError **error)
{
  OrrTime time = 0;

  if (!orr_store_ask (self, "SELECT time FROM revision WHERE number > $1 ORDER BY number LIMIT 1",
                      ORR_SQL_VALUES (ORR_SQL_INT (after)), orr_sql_take_integer, &time, error))
    return -1;
  time -= time % interval;
  return orr_store_find_revision (self, time + MIN (interval - 1, G_MAXINT64 - time), error);
}

gboolean
orr_store_thin (OrrStore *self, OrrTime until, OrrTime interval, OrrJob *job, GError **error)
{
  gint64 end = orr_store_find_revision (self, until, error);

  for (gint64 after = 0, kept = 0, last; after < end; after = last)
    {
      if (after == kept &&
          (kept = interval > 0 ? find_end_of_interval (self, after, interval, error) : end) < 0)
        return FALSE;
      kept = CLAMP (kept, after + 1, end);
      last = MIN (after + THINNING_SLICE, kept);
      orr_job_set_progress (job, (double) after / (double) end);
      if (!orr_job_check (job, error) ||
          !orr_store_call (self, "thin",
                           ORR_SQL_VALUES (ORR_SQL_INT (after), ORR_SQL_INT (last), ORR_SQL_INT (kept),
                                           ORR_SQL_INT (interval == 0)),
                           1000 * THINNING_SLICE, NULL, error))
        return FALSE;
    }
  return end >= 0;
}
