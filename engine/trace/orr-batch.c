#include "trace/orr-batch.h"

#include "base/orr-array.h"

#define PROVISIONAL 0x80000000u

typedef struct
{
  OrrChannelName name;
  guint64 key;
  guint32 index;
} NewChannel;

typedef struct
{
  OrrName name;
  guint64 key;
  guint32 hint;
  guint32 index;
} NewCell;

OrrBatch *
orr_batch_new (guint max_rows)
{
  OrrBatch *self = g_new0 (OrrBatch, 1);

  orr_rows_init (&self->rows, max_rows);
  orr_id_map_init (&self->channels);
  orr_id_map_init (&self->cells);
  self->new_channels = orr_array_new (sizeof (NewChannel), (GDestroyNotify) orr_channel_name_clear);
  self->new_cells = orr_array_new (sizeof (NewCell), (GDestroyNotify) orr_name_clear);
  self->records = g_string_new (NULL);
  self->new_codes = g_new (guint32, max_rows);
  self->shifts = g_array_set_size (orr_array_new (sizeof (guint32), NULL), 1);
  return self;
}

void
orr_batch_free (OrrBatch *self)
{
  orr_rows_clear (&self->rows);
  orr_id_map_clear (&self->channels);
  orr_id_map_clear (&self->cells);
  g_array_unref (self->new_channels);
  g_array_unref (self->new_cells);
  g_string_free (self->records, TRUE);
  g_free (self->new_codes);
  g_array_unref (self->shifts);
  g_free (self);
}

guint32
orr_batch_add_channel (OrrBatch *self, guint64 key, OrrChannelName *name)
{
  guint32 index = PROVISIONAL | self->new_channels->len;

  g_array_append_vals (self->new_channels, &(NewChannel){ .name = *name, .key = key }, 1);
  *name = (OrrChannelName){ 0 };
  orr_id_map_insert (&self->channels, key, index);
  return index;
}

guint32
orr_batch_add_cell (OrrBatch *self, guint64 key, guint32 hint, OrrName *name)
{
  guint32 index = PROVISIONAL | self->new_cells->len;

  g_array_append_vals (self->new_cells, &(NewCell){ .name = *name, .key = key, .hint = hint }, 1);
  *name = (OrrName){ 0 };
  orr_id_map_set (&self->cells, key, hint, index);
  return index;
}

static void
resolve_channels (OrrBatch *self, OrrCatalog *catalog)
{
  NewChannel *added = (NewChannel *) self->new_channels->data;
  guint32 *column = self->rows.channels;

  for (guint i = 0; i < self->new_channels->len; i++)
    {
      added[i].index = orr_catalog_intern_channel (catalog, &added[i].name);
      orr_id_map_insert (&self->channels, added[i].key, added[i].index);
    }
  for (guint row = 0; self->new_channels->len > 0 && row < self->rows.n_rows; row++)
    if (column[row] & PROVISIONAL)
      column[row] = added[column[row] & ~PROVISIONAL].index;
}

static void
resolve_cells (OrrBatch *self, OrrCatalog *catalog)
{
  NewCell *added = (NewCell *) self->new_cells->data;
  guint32 *column = self->rows.cells;

  for (guint i = 0; i < self->new_cells->len; i++)
    {
      added[i].index = orr_catalog_intern_cell (catalog, &added[i].name);
      orr_id_map_set (&self->cells, added[i].key, added[i].hint, added[i].index);
    }
  for (guint row = 0; self->new_cells->len > 0 && row < self->rows.n_rows; row++)
    if (column[row] & PROVISIONAL)
      column[row] = added[column[row] & ~PROVISIONAL].index;
}

gboolean
orr_batch_resolve (OrrBatch *self, OrrCatalog *catalog, GError **error)
{
  guint32 shift;

  resolve_channels (self, catalog);
  resolve_cells (self, catalog);
  if (self->records->len == 0)
    return TRUE;
  if (!orr_heap_store (catalog->trace->heap, self->records, &shift, error))
    return FALSE;
  g_array_append_val (self->shifts, shift);
  for (guint i = 0; i < self->n_new_codes; i++)
    self->rows.codes[self->new_codes[i]] += shift;
  return TRUE;
}

void
orr_batch_restart (OrrBatch *self)
{
  self->rows.n_rows = self->rows.n_instants = self->n_new_codes = 0;
  g_array_set_size (self->new_channels, 0);
  g_array_set_size (self->new_cells, 0);
  g_string_truncate (self->records, 0);
}
