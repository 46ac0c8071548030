#pragma once

#include "base/orr-time.h"
#include "cells/orr-swath-kernels.h"

/* The results of a space that wait for their delays, by the time when they are due. */

/* Results for some lanes of one swath. With an inertial delay they lie elsewhere, and there are none here. */
typedef struct
{
  guint32 swath;
  guint16 n_numbers;
  guint8 slot;
  guint8 tag; /* unless it is 0, all lanes have the first number, whose tag this is */
  OrrLaneSet lanes;
  double numbers[]; /* all lanes of the first part, then of the next */
} OrrCellEntry;

G_STATIC_ASSERT (ORR_MAX_CELL_SLOTS - 1 <= G_MAXUINT8);

/* Entries, end to end. Zeroed, it is empty. */
typedef struct
{
  char *bytes;
  gsize size, room;
} OrrCellEntries;

typedef struct
{
  GTree *times;         /* OrrAgendaPage, as both key and value */
  OrrCellEntries spare; /* so that a space that steps evenly does not ask for memory at each step */
} OrrAgenda;

typedef struct
{
  OrrTime time;
  OrrCellEntries entries;
} OrrAgendaPage;

void orr_cell_entries_grow (OrrCellEntries *self, gsize size);

void orr_agenda_init (OrrAgenda *self);
void orr_agenda_clear (OrrAgenda *self);
/* Copies @size bytes of entries, which come after those that are already due then. */
void orr_agenda_add (OrrAgenda *self, OrrTime time, const char *entries, gsize size);
/* The earliest, or NULL. */
const OrrAgendaPage *orr_agenda_peek (const OrrAgenda *self);
void orr_agenda_drop_first (OrrAgenda *self);

/* Where @size more bytes can go. They count once they are added to its size. */
static inline gpointer
orr_cell_entries_reserve (OrrCellEntries *self, gsize size)
{
  if (G_UNLIKELY (self->size + size > self->room))
    orr_cell_entries_grow (self, size);
  return self->bytes + self->size;
}

static inline gsize
orr_cell_entry_measure (gsize n_numbers)
{
  return sizeof (OrrCellEntry) + n_numbers * sizeof (double);
}

/* The one after @entry, or the first for NULL; NULL after the last. */
static inline const OrrCellEntry *
orr_cell_entries_next (const OrrCellEntries *self, const OrrCellEntry *entry)
{
  const char *next = entry ? (const char *) entry + orr_cell_entry_measure (entry->n_numbers) : self->bytes;

  return next < self->bytes + self->size ? (gconstpointer) next : NULL;
}
