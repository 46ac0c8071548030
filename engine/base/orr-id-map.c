#include "base/orr-id-map.h"

#include <string.h>

static void
allocate (OrrIdMap *self, guint32 size)
{
  self->entries = g_new (OrrIdEntry, size);
  self->mask = size - 1;
  memset (self->entries, 0xff, size * sizeof (OrrIdEntry));
}

void
orr_id_map_init (OrrIdMap *self)
{
  allocate (self, 256);
  self->count = 0;
}

void
orr_id_map_clear (OrrIdMap *self)
{
  g_clear_pointer (&self->entries, g_free);
}

static void
grow (OrrIdMap *self)
{
  g_autofree OrrIdEntry *old = self->entries;
  guint32 old_size = self->mask + 1;

  allocate (self, old_size * 2);
  for (guint32 i = 0; i < old_size; i++)
    if (old[i].id != ORR_NONE)
      *orr_id_map_probe (self, old[i].key, old[i].hint) = old[i];
}

void
orr_id_map_set (OrrIdMap *self, guint64 key, guint32 hint, guint32 id)
{
  OrrIdEntry *entry = orr_id_map_probe (self, key, hint);

  self->count += entry->id == ORR_NONE;
  *entry = (OrrIdEntry){ key, hint, id };
  if (self->count > self->mask / 4 * 3)
    grow (self);
}
