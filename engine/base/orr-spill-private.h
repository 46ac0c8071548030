#pragma once

#include "base/orr-spill.h"

/* One fault may map any of the pages that share a page table, so residence is counted in those. */
#define ORR_GRANULE ((gsize) 2 << 20)

struct _OrrSpill
{
  guint64 allowance, capacity, expected_size;
  gboolean is_lasting;
  gboolean has_refused;
  GError *failure;

  int fd; /* or -1 */
  char *folder;
  char *base;       /* of all its capacity, or NULL */
  guint8 *resident; /* for each granule */
  guint64 used, file_size;
  guint64 seal; /* the sum of its contents, once it is published */

  GMutex mend_lock;
  int n_mends, is_lost;
  OrrSpillRemake remake;
  gpointer remake_data;
  GDestroyNotify remake_destroy;
};

/* Maps the file, if need be with less capacity, but no less than @least. */
gboolean orr_spill_map (OrrSpill *self, guint64 least);
void orr_spill_unmap (OrrSpill *self);

static inline gsize
orr_spill_get_granule (const OrrSpill *self, const char *place)
{
  return (guintptr) place / ORR_GRANULE - (guintptr) self->base / ORR_GRANULE;
}
