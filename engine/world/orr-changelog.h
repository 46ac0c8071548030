#pragma once

#include "model/orr-document.h"
#include "world/orr-store.h"

/* A world's history for people to read: who changed what, and when. */

/* All of it is borrowed for the call that it is given to. */
typedef struct
{
  const OrrRevision *revision;
  OrrFact change;
  const char *before; /* or NULL */
  const char *class;
  const char *path;   /* of the object at the time */
  const char *parent; /* for a change of place, the new one's path; else NULL */
} OrrLogEntry;

typedef void (*OrrLogEntryFunc) (const OrrLogEntry *entry, gpointer data);

typedef struct
{
  OrrTime from, until; /* inclusive */
  const char *of;      /* the path of an object, for it and what it holds alone; or NULL */
  gboolean edits_only; /* without readings, or events other than changes of owner */
} OrrLogFilter;

/* Gives every change to @func, oldest first, a few revisions at a time. Those that adding or removing an
 * object implies are left out. */
gboolean orr_changelog_walk (OrrStore *store, const OrrLogFilter *filter, OrrLogEntryFunc func, gpointer data,
                             OrrJob *job, GError **error);

/* Gives the last @count edits and changes of owner, newest revision first, with names in place of paths. With
 * @objects (OrrId), only theirs. The values that an object was added with are left out, but count. Returns
 * how many there were, or -1. */
int orr_changelog_read_latest (OrrStore *store, const GArray *objects, guint count, OrrLogEntryFunc func,
                               gpointer data, GError **error);

/* Whether a person made it, rather than a run: it is to the document, or of an owner. */
gboolean orr_fact_is_edit (const OrrFact *change);

/* What was done, without the path, in one short line. */
char *orr_log_entry_describe (const OrrLogEntry *self);

/* In the local time zone. */
GDateTime *orr_revision_get_date (const OrrRevision *self);

static inline gboolean
orr_fact_is_named (const OrrFact *self, const char *name)
{
  return g_str_equal (self->name, name);
}

/* 0 for a @place of NULL. */
static inline OrrId
orr_place_read_parent (const char *place)
{
  return place ? (OrrId) g_ascii_strtoll (place, NULL, 10) : 0;
}
