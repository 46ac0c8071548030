#include "world/orr-changelog.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "world/orr-store-private.h"

#include <glib/gi18n-lib.h>

#define PAGE 64

/* Plain SQL can leave a cycle in the middle of a revision. */
#define MAX_DEPTH 1000

/* As the index "change_edits" has it. */
#define IS_EDIT "substr (name, 1, 4) <> 'run:' AND (substr (name, 1, 6) <> 'event:' OR name = 'event:owner')"

/* The last value that a fact of @object had up to the change "c", or before it. */
#define LAST_VALUE(object, condition)                                                                        \
  "(SELECT value FROM change b WHERE b.object = " object                                                     \
  " AND b.revision + 0 <= c.revision AND " ORR_STORE_IS_FILED " AND " condition                              \
  " ORDER BY b.revision + 0 DESC, b.number DESC LIMIT 1)"
#define NAME_OF(object) LAST_VALUE (object, "b.name = 'name' AND b.value IS NOT NULL")

/* clang-format off */
#define LATEST(condition)                                                                                    \
  "SELECT r.number, r.time, r.wall, r.who, r.label, c.object, c.name, c.value, "                             \
  LAST_VALUE ("c.object", "b.name = c.name AND b.number < c.number") ", "                                    \
  LAST_VALUE ("c.object", "b.name = '@class' AND b.value IS NOT NULL") ", " NAME_OF ("c.object") ", "        \
  "CASE WHEN c.name = '@place' THEN "                                                                        \
  NAME_OF ("CAST (CASE WHEN c.name = '@place' THEN rtrim (rtrim (c.value, '0123456789abcdef')) END AS bigint)") \
  " END FROM (SELECT * FROM change WHERE " condition " AND " IS_EDIT                                         \
  " ORDER BY revision DESC LIMIT $1) AS c JOIN revision r ON r.number = c.revision"                          \
  " ORDER BY c.revision DESC, c.name <> '@class', c.number"
/* clang-format on */

typedef struct
{
  const OrrLogFilter *filter;
  OrrLogEntryFunc func;
  gpointer data;
  OrrFactMap *facts; /* as of the changes so far */
  GArray *chosen;    /* OrrId: those that have the filter's path now */
  gboolean has_found;
} Walk;

/* Such as an extent, which follows from other facts. */
static gboolean
is_bookkeeping (const OrrFact *fact)
{
  return *fact->name == '@' && !orr_fact_is_named (fact, ORR_FACT_CLASS) &&
         !orr_fact_is_named (fact, ORR_FACT_PLACE);
}

static OrrId
get_parent (const OrrFactMap *facts, OrrId object)
{
  return orr_place_read_parent (orr_fact_map_get (facts, object, ORR_FACT_PLACE));
}

static char *
dup_path (const OrrFactMap *facts, OrrId object)
{
  GString *path = g_string_new (NULL);

  for (guint depth = 0; get_parent (facts, object) && depth < MAX_DEPTH;
       depth++, object = get_parent (facts, object))
    {
      const char *name = orr_fact_map_get (facts, object, "name");

      name = name ? name : orr_fact_map_get (facts, object, ORR_FACT_CLASS);
      g_string_prepend (depth > 0 ? g_string_prepend_c (path, '/') : path, name ? name : "?");
    }
  return g_string_free (path, FALSE);
}

/* An object is followed through its renamings, and a path through the objects that have had it. */
static gboolean
is_wanted (const Walk *self, OrrId object, const char *path)
{
  const char *of = self->filter->of;

  if (!of || (g_str_has_prefix (path, of) && (path[strlen (of)] == '/' || !path[strlen (of)])))
    return TRUE;
  for (guint depth = 0; object && depth < MAX_DEPTH; depth++, object = get_parent (self->facts, object))
    for (guint i = 0; i < self->chosen->len; i++)
      if (g_array_index (self->chosen, OrrId, i) == object)
        return TRUE;
  return FALSE;
}

static void
tell (Walk *self, const OrrRevision *revision, const OrrFact *change, const char *before)
{
  g_autofree char *path = dup_path (self->facts, change->object);
  g_autofree char *parent = orr_fact_is_named (change, ORR_FACT_PLACE)
                                ? dup_path (self->facts, orr_place_read_parent (change->value))
                                : NULL;
  const char *class = orr_fact_map_get (self->facts, change->object, ORR_FACT_CLASS);

  if (!is_wanted (self, change->object, path))
    return;
  self->has_found = TRUE;
  self->func (&(OrrLogEntry){ revision, *change, before, class ? class : "", path, parent }, self->data);
}

gboolean
orr_fact_is_edit (const OrrFact *change)
{
  return !orr_fact_is_reading (change) &&
         (!orr_fact_is_event (change) || orr_fact_is_named (change, ORR_EVENT_OWNER));
}

static gboolean
is_implied (const OrrFactMap *facts, const OrrFact *change, const char *before)
{
  return is_bookkeeping (change) || (orr_fact_is_named (change, ORR_FACT_PLACE) && !before) ||
         (!change->value && !orr_fact_map_list (facts, change->object));
}

/* What is removed is told of while it still has its path, and all else once it has its new one. */
static void
walk_revision (Walk *self, const OrrRevision *revision, const OrrFact *changes)
{
  g_autoptr (GPtrArray) befores = g_ptr_array_new_with_free_func (g_free);

  for (const OrrFact *change = changes; change < changes + revision->count; change++)
    if (!change->value && orr_fact_is_named (change, ORR_FACT_CLASS))
      tell (self, revision, change, orr_fact_map_get (self->facts, change->object, change->name));
  for (const OrrFact *change = changes; change < changes + revision->count; change++)
    {
      g_ptr_array_add (befores, g_strdup (orr_fact_map_get (self->facts, change->object, change->name)));
      orr_fact_map_apply (self->facts, change);
    }
  for (guint i = 0; i < revision->count; i++)
    if (!is_implied (self->facts, &changes[i], befores->pdata[i]) &&
        (!self->filter->edits_only || orr_fact_is_edit (&changes[i])))
      tell (self, revision, &changes[i], befores->pdata[i]);
}

static gboolean
walk_pages (Walk *self, OrrStore *store, gint64 first, gint64 last, OrrJob *job, GError **error)
{
  for (gint64 after = first; after < last; after += PAGE)
    {
      g_autoptr (OrrRevisions) page =
          orr_job_check (job, error)
              ? orr_store_read_revisions (store, after, 0, MIN (after + PAGE, last), error)
              : NULL;

      if (!page)
        return FALSE;
      for (guint i = 0; i < page->revisions->len; i++)
        {
          const OrrRevision *revision = &g_array_index (page->revisions, OrrRevision, i);

          if (revision->count > 0)
            walk_revision (self, revision, orr_facts_get (page->changes, revision->first));
        }
    }
  return TRUE;
}

static void
take_id (const OrrSqlRow *row, gpointer data)
{
  g_array_append_vals (data, &row->integers[0], 1);
}

gboolean
orr_changelog_walk (OrrStore *store, const OrrLogFilter *filter, OrrLogEntryFunc func, gpointer data,
                    OrrJob *job, GError **error)
{
  g_autoptr (OrrFactMap) facts = orr_fact_map_new ();
  g_autoptr (GArray) chosen = orr_array_new (sizeof (OrrId), NULL);
  g_autoptr (OrrFacts) start = NULL;
  Walk self = { filter, func, data, facts, chosen };
  gint64 first = orr_store_find_revision (store, filter->from - 1, error);
  gint64 last = first < 0 ? -1 : orr_store_find_revision (store, filter->until, error);

  if (last < 0 || !(start = orr_store_read_difference (store, 0, first, error)))
    return FALSE;
  if (filter->of &&
      !orr_store_ask_long (
          store,
          "SELECT object FROM path WHERE path = $1 OR substr (path, length (path) - length ($1)) = '/' || $1",
          ORR_SQL_VALUES (ORR_SQL_STRING (filter->of)), take_id, chosen, error))
    return FALSE;
  for (guint i = 0; i < start->items->len; i++)
    orr_fact_map_apply (facts, orr_facts_get (start, i));
  return walk_pages (&self, store, first, last, job, error) &&
         (!filter->of || self.has_found || chosen->len > 0 ||
          orr_fail (error, ORR_ERROR_INVALID, store->sql->name, 0,
                    _("nothing is named “%s”, now or in that part of history"), filter->of));
}

typedef struct
{
  OrrLogEntryFunc func;
  gpointer data;
  gint64 revision;
  OrrFactMap *classes; /* that it changed */
  int count;
} Latest;

static void
take_latest (const OrrSqlRow *row, gpointer data)
{
  Latest *self = data;
  const char *const *texts = row->texts;
  const char *class = texts[9] ? texts[9] : "";
  OrrRevision revision = { row->integers[0], 0, row->integers[1], row->integers[2], texts[3], texts[4] };
  OrrLogEntry entry = { &revision,
                        { (OrrId) row->integers[5], texts[6], texts[7] },
                        texts[8],
                        class,
                        texts[10] ? texts[10] : class };

  self->count++;
  if (self->revision != revision.number)
    {
      orr_fact_map_free (self->classes);
      self->classes = orr_fact_map_new ();
      self->revision = revision.number;
    }
  if (orr_fact_is_named (&entry.change, ORR_FACT_CLASS))
    orr_fact_map_set (self->classes, entry.change.object, ORR_FACT_CLASS, class);
  else if (is_bookkeeping (&entry.change) || orr_fact_map_list (self->classes, entry.change.object))
    return;
  if (orr_fact_is_named (&entry.change, ORR_FACT_PLACE))
    entry.parent = texts[11] ? texts[11] : "";
  self->func (&entry, self->data);
}

int
orr_changelog_read_latest (OrrStore *store, const GArray *objects, guint count, OrrLogEntryFunc func,
                           gpointer data, GError **error)
{
  g_autofree char *ids = objects ? orr_store_format_ids (objects) : NULL;
  Latest self = { func, data, 0, orr_fact_map_new () };
  gboolean ok = ids ? orr_store_ask_long (store, LATEST ("object IN (SELECT value FROM json_each ($2))"),
                                          ORR_SQL_VALUES (ORR_SQL_INT (count), ORR_SQL_STRING (ids)),
                                          take_latest, &self, error)
                    : orr_store_ask_long (store, LATEST ("revision > 1"),
                                          ORR_SQL_VALUES (ORR_SQL_INT (count)), take_latest, &self, error);

  orr_fact_map_free (self.classes);
  return ok ? self.count : -1;
}
