#pragma once

#include <glib.h>

/* The tables of a run. They only grow, so a snapshot needs no copy of them: it shares their memory, and knows
 * how long each was. The arrays are not GLib's own, and may only be indexed. */
typedef struct
{
  GArray models, channels, entities, steps, links;
  GHashTable *names; /* the GRefStrings in all of them. Only their maker may look into it. */
} OrrTables;

/* With room for about what @n_entities need. */
void orr_tables_init (OrrTables *self, guint n_entities);
void orr_tables_clear (OrrTables *self);

/* As they are now. Clear the result. */
OrrTables orr_tables_share (const OrrTables *self);

/* Appends @entry to one of the tables. */
#define ORR_TABLE_ADD(table, entry) orr_table_add (table, &(entry), sizeof (entry))
void orr_table_add (GArray *table, gconstpointer entry, gsize size);

/* The entry at @index, to be changed. The table first moves if @shared, which may be NULL, has it. */
gpointer orr_table_edit (GArray *table, const GArray *shared, guint index, gsize size);
