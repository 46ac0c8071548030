#pragma once

#include <glib.h>

/* A file in the cache that takes what would not fit in memory. What is put there keeps its address for as
 * long as the spill lives, and is read through that. All spills together keep a fixed amount resident.
 *
 * One thread at a time adds to a spill; any may read what it was handed. */
typedef struct _OrrSpill OrrSpill;

/* Bytes that may lie in a spill. Zeroed, it stands for ordinary memory. */
typedef struct
{
  const guint8 *ready; /* whether they are checked and count as resident */
  OrrSpill *spill;
  const char *data;
  gsize size;
  guint64 sum;
} OrrSpillExtent;

/* Room for small things that are read together. Zero it to start. */
typedef struct
{
  const char *next, *end;
} OrrSpillShelf;

/* The bytes that a trace may have in memory before it spills, and those of a log that is not indexed. */
guint64 orr_spill_get_threshold (void);

/* It turns away the first @allowance bytes, and makes no file until then. It holds up to @capacity. */
OrrSpill *orr_spill_new (guint64 allowance, guint64 capacity);
OrrSpill *orr_spill_ref (OrrSpill *self);
void orr_spill_unref (OrrSpill *self);

/* These return NULL or FALSE for bytes that are to stay in memory. @shelf may be NULL. */
gboolean orr_spill_put (OrrSpill *self, OrrSpillShelf *shelf, gconstpointer data, gsize size,
                        OrrSpillExtent *extent);
const char *orr_spill_reserve (OrrSpill *self, gsize size);
gboolean orr_spill_write (OrrSpill *self, const char *place, gconstpointer data, gsize size);
/* Room that is written to as if it were memory. */
char *orr_spill_reserve_writable (OrrSpill *self, gsize size);

/* Of reserved bytes. */
OrrSpillExtent orr_spill_get_extent (OrrSpill *self, const char *place, gsize size);

/* Why bytes stayed in memory that should not have, or NULL. */
const GError *orr_spill_get_failure (const OrrSpill *self);
/* Whether it has taken all that it was given. */
gboolean orr_spill_is_whole (const OrrSpill *self);

/* Keeping a spill for other processes. */

/* Makes the same spill again, as far as orr_spill_publish(); or returns NULL. */
typedef OrrSpill *(*OrrSpillRemake) (gpointer data);

/* For a spill that is to be published, of about @size bytes. It sums up what is put there. */
OrrSpill *orr_spill_new_lasting (guint64 size, guint64 capacity);
guint64 orr_spill_sum (gconstpointer data, gsize size);
guint64 orr_spill_get_offset (const OrrSpill *self, const char *place);

/* Ends a whole spill with @contents, which say what lies where, and gives it @name in the cache. */
void orr_spill_publish (OrrSpill *self, const char *name, guint64 key, GBytes *contents);
/* NULL unless the spill of that name has @key and its contents are sound. */
OrrSpill *orr_spill_open (const char *name, guint64 key, GBytes **contents);
/* An extent of that, which is checked against @sum when it is first touched. FALSE if it lies outside. */
gboolean orr_spill_find_extent (OrrSpill *self, guint64 offset, guint64 size, guint64 sum,
                                OrrSpillExtent *extent);

/* When a published spill proves damaged or cut short, the thread that finds out calls @remake and carries on
 * with the new file at the old addresses. */
void orr_spill_set_remake (OrrSpill *self, OrrSpillRemake remake, gpointer data, GDestroyNotify destroy);
/* That failed too, and it reads as zeros. */
gboolean orr_spill_is_lost (const OrrSpill *self);

void orr_spill_extent_fetch (const OrrSpillExtent *self);

static inline gboolean
orr_spill_extent_is_ready (const OrrSpillExtent *self)
{
  const guint8 *ready = __atomic_load_n (&self->ready, __ATOMIC_RELAXED);

  return !ready || __atomic_load_n (ready, __ATOMIC_RELAXED);
}

/* Call it before reading the bytes. They stay readable afterward, however long ago that was. */
static inline void
orr_spill_extent_touch (const OrrSpillExtent *self)
{
  if (G_UNLIKELY (!orr_spill_extent_is_ready (self)))
    orr_spill_extent_fetch (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSpill, orr_spill_unref)
