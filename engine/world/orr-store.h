#pragma once

#include "base/orr-job.h"
#include "base/orr-time.h"
#include "world/orr-address.h"
#include "world/orr-facts.h"
#include "world/orr-world-error.h"

/* A world in either kind of database; docs/world-tables.md has its tables. Every call waits for the database,
 * so the window reaches a store only through an OrrUplink. It belongs to one thread at a time. */
typedef struct _OrrStore OrrStore;

#define ORR_WORLD_FORMAT 1

/* One transaction. Its changes are a set: of two to the same fact, the later counts, and else their order
 * means nothing. */
typedef struct
{
  gint64 number; /* from 1, in the order of committing, and without gaps above the horizon */
  gint64 stamp;  /* random */
  OrrTime time;  /* of the world's clock, which runs while anyone holds a lease; it never goes back */
  gint64 wall;   /* microseconds since 1970 */
  const char *who, *label;
  guint64 client; /* 0 for plain SQL, as are the next two */
  gint64 serial, seen;
  guint first, count; /* of its changes */
} OrrRevision;

typedef struct
{
  GArray *revisions; /* OrrRevision */
  OrrFacts *changes;
  gint64 newest; /* in the world */
} OrrRevisions;

typedef struct
{
  gint64 revision, stamp;
  OrrTime time;           /* the clock at this moment */
  gint64 origin, horizon; /* history before the first was dropped, and up to the second thinned */
  gint64 serial;          /* of the last batch of the client that asked */
  OrrFacts *facts;        /* in no order */
} OrrSnapshot;

typedef enum
{
  ORR_RIGHTS_NONE,
  ORR_RIGHTS_VIEWER,
  ORR_RIGHTS_EDITOR,
  ORR_RIGHTS_OWNER
} OrrRights;

/* Someone who is connected. */
typedef struct
{
  guint64 id; /* random, and the same after reconnecting */
  char *name;
  char *status; /* whatever it tells the others */
  char *login;  /* this and the rest are set by the database */
  OrrRights rights;
  GArray *leases; /* OrrId */
} OrrClient;

typedef struct
{
  GArray *clients; /* OrrClient, by name */
  OrrTime time;    /* the clock at this moment */
  OrrTime stop;    /* where it stops unless a lease is renewed */
  gboolean is_running;
} OrrPresence;

typedef struct
{
  gint64 serial; /* greater than that of the client's last batch */
  gint64 seen;   /* the last revision that its author had before their eyes */
  const char *label;
  const OrrFacts *changes; /* at most one to each fact, with the places of parents before those of children */
} OrrSubmission;

/* @job, which may be NULL, cancels this and every later call, and must outlive the store. */
OrrStore *orr_store_open (const OrrAddress *address, const OrrJob *job, GError **error);

/* Starts a world that holds only the scene. Nobody sees it before orr_store_publish(), and freeing the store
 * before then leaves nothing. */
OrrStore *orr_store_create (const OrrAddress *address, const OrrJob *job, GError **error);

/* After this, the store can only be freed. */
gboolean orr_store_publish (OrrStore *self, GError **error);
void orr_store_free (OrrStore *self);

/* Says that @client is there for the next @span microseconds, which is how long its leases then last. If it
 * was late, they are gone. A client does this before it writes. Sets its rights. */
gboolean orr_store_beat (OrrStore *self, OrrClient *client, gint64 span, GError **error);

/* Makes a revision of @batch, unless one was made of it before. Objects are inserted (for a class and a
 * place), moved (for a place alone) and removed with all that they hold, in that order. A change is passed
 * over if its object or parent is gone, or if it would make a cycle. With a reading for an object whose lease
 * @client does not hold, nothing is done. */
gboolean orr_store_submit (OrrStore *self, guint64 client, const OrrSubmission *batch, GError **error);

/* Gives the leases of all @objects (OrrId) to @holder, if each is free or @client's. A @holder of 0 frees
 * those that are @client's. History names the first object. */
gboolean orr_store_lease (OrrStore *self, guint64 client, guint64 holder, const GArray *objects,
                          GError **error);
OrrPresence *orr_store_read_presence (OrrStore *self, GError **error);

/* TRUE as soon as there may be a revision that was not there at the last TRUE. FALSE when @wake_fd, which may
 * be -1, can be read, or at @deadline on the monotonic clock. */
gboolean orr_store_wait (OrrStore *self, int wake_fd, gint64 deadline);

/* The revisions after @after, up to @until. With a @stamp, which is that of @after, it fails unless they
 * carry on from that very revision with none missing. */
OrrRevisions *orr_store_read_revisions (OrrStore *self, gint64 after, gint64 stamp, gint64 until,
                                        GError **error);

typedef enum
{
  ORR_SCOPE_NOTHING, /* no facts, only the numbers */
  ORR_SCOPE_ALL,
  ORR_SCOPE_UNBOUNDED /* all but the objects that have an extent, and what they hold */
} OrrScope;

OrrSnapshot *orr_store_read (OrrStore *self, guint64 client, OrrScope scope, GError **error);

/* The facts of @objects (OrrId) and of all that they hold. */
OrrSnapshot *orr_store_read_objects (OrrStore *self, const GArray *objects, GError **error);

/* The ids of the objects whose extents meet x0, y0, x1, y1, or come within a metre. */
GArray *orr_store_find_in_area (OrrStore *self, const double area[4], GError **error);

/* The changes, one for each fact, that turn the world at revision @from into that at @to, in either
 * direction. Revision 0 is empty. It costs by the changes in between or by the size of the world, whichever
 * is less. */
OrrFacts *orr_store_read_difference (OrrStore *self, gint64 from, gint64 to, GError **error);

/* The last revision at or before @time, or 0 if there is none; -1 on failure. */
gint64 orr_store_find_revision (OrrStore *self, OrrTime time, GError **error);

/* Up to @until, keeps only the last of each reading in every @interval. With an @interval of 0, drops all
 * history before @until instead. It works in short transactions, and what is done stays done. */
gboolean orr_store_thin (OrrStore *self, OrrTime until, OrrTime interval, OrrJob *job, GError **error);

/* Sets the rights of a role of the server, or of "PUBLIC". */
gboolean orr_store_admit (OrrStore *self, const char *role, OrrRights rights, GError **error);

/* Adds those of @types (OrrType) and of their properties that the tables of classes lack. */
gboolean orr_store_add_classes (OrrStore *self, const GPtrArray *types, GError **error);

/* Files are kept by the SHA-256 of their bytes. Putting one returns that, and getting one checks it. */
char *orr_store_put_asset (OrrStore *self, GBytes *bytes, GError **error);
GBytes *orr_store_get_asset (OrrStore *self, const char *hash, GError **error);

/* "viewer" and so on. */
const char *orr_rights_get_name (OrrRights rights);

/* ORR_RIGHTS_NONE for any other word. */
OrrRights orr_rights_parse (const char *name);

void orr_revisions_free (OrrRevisions *self);
void orr_snapshot_free (OrrSnapshot *self);
void orr_presence_free (OrrPresence *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStore, orr_store_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRevisions, orr_revisions_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSnapshot, orr_snapshot_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPresence, orr_presence_free)
