#include "cells/orr-agenda.h"

#include "base/orr-array.h"

void
orr_cell_entries_grow (OrrCellEntries *self, gsize size)
{
  self->room = MAX (self->size + size, 2 * self->room);
  self->bytes = g_realloc (self->bytes, self->room);
}

static int
compare_pages (gconstpointer a, gconstpointer b, gpointer unused)
{
  return ORR_COMPARE (((const OrrAgendaPage *) a)->time, ((const OrrAgendaPage *) b)->time);
}

static void
free_page (gpointer data)
{
  OrrAgendaPage *page = data;

  g_free (page->entries.bytes);
  g_free (page);
}

void
orr_agenda_init (OrrAgenda *self)
{
  *self = (OrrAgenda){ g_tree_new_full (compare_pages, NULL, NULL, free_page) };
}

void
orr_agenda_clear (OrrAgenda *self)
{
  g_tree_unref (self->times);
  g_free (self->spare.bytes);
}

void
orr_agenda_add (OrrAgenda *self, OrrTime time, const char *entries, gsize size)
{
  OrrAgendaPage *page = g_tree_lookup (self->times, &(OrrAgendaPage){ time });

  if (!page)
    {
      page = g_memdup2 (&(OrrAgendaPage){ time, self->spare }, sizeof *page);
      self->spare = (OrrCellEntries){ 0 };
      g_tree_insert (self->times, page, page);
    }
  memcpy (orr_cell_entries_reserve (&page->entries, size), entries, size);
  page->entries.size += size;
}

const OrrAgendaPage *
orr_agenda_peek (const OrrAgenda *self)
{
  GTreeNode *first = g_tree_node_first (self->times);

  return first ? g_tree_node_value (first) : NULL;
}

void
orr_agenda_drop_first (OrrAgenda *self)
{
  OrrAgendaPage *page = g_tree_node_value (g_tree_node_first (self->times));

  g_free (self->spare.bytes);
  self->spare = (OrrCellEntries){ g_steal_pointer (&page->entries.bytes), 0, page->entries.room };
  g_tree_remove (self->times, page);
}
