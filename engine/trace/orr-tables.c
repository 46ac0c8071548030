#include "trace/orr-tables.h"

#include "trace/orr-run.h"

#define N_TABLES 5
#define LIST_TABLES(self)                                                                                    \
  {                                                                                                          \
    &(self)->models, &(self)->channels, &(self)->entities, &(self)->steps, &(self)->links                    \
  }

/* Pages that are never written cost nothing, so room is given freely. */
static GArray
make_table (gsize room, gsize size)
{
  return (GArray){ g_atomic_rc_box_alloc ((room + 64) * size), 0 };
}

void
orr_tables_init (OrrTables *self, guint n_entities)
{
  gsize room = (gsize) 2 * n_entities;

  self->models = make_table (room, sizeof (OrrTraceModel));
  self->channels = make_table (2 * room, sizeof (OrrChannel));
  self->entities = make_table (room, sizeof (OrrRunEntity));
  self->steps = make_table (0, sizeof (OrrRunStep));
  self->links = make_table (room, sizeof (OrrRunLink));
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, (GDestroyNotify) g_ref_string_release, NULL);
}

void
orr_tables_clear (OrrTables *self)
{
  GArray *tables[N_TABLES] = LIST_TABLES (self);

  for (guint i = 0; i < N_TABLES; i++)
    g_atomic_rc_box_release (tables[i]->data);
  g_hash_table_unref (self->names);
}

OrrTables
orr_tables_share (const OrrTables *self)
{
  const GArray *tables[N_TABLES] = LIST_TABLES (self);

  for (guint i = 0; i < N_TABLES; i++)
    (void) g_atomic_rc_box_acquire (tables[i]->data);
  g_hash_table_ref (self->names);
  return *self;
}

static void
move (GArray *table, gsize size)
{
  char *old = table->data;

  table->data = memcpy (make_table ((gsize) 2 * table->len, size).data, old, table->len * size);
  g_atomic_rc_box_release (old);
}

void
orr_table_add (GArray *table, gconstpointer entry, gsize size)
{
  if ((table->len + (gsize) 1) * size > g_atomic_rc_box_get_size (table->data))
    move (table, size);
  memcpy (table->data + table->len++ * size, entry, size);
}

gpointer
orr_table_edit (GArray *table, const GArray *shared, guint index, gsize size)
{
  if (shared && shared->data == table->data && index < shared->len)
    move (table, size);
  return table->data + index * size;
}
