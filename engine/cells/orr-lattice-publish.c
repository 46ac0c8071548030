#include "cells/orr-lattice-private.h"

#define REPORT_ROOM ((gsize) ORR_SWATH_LANES * ORR_MAX_CELL_WIDTH) /* in numbers */
#define FETCH_AHEAD 8                                              /* swaths */

static void
read_place (const OrrLattice *self, guint slot, gsize place, double *value)
{
  for (guint i = 0; i < self->width; i++)
    value[i] = self->planes[slot * self->width + i][place];
}

void
orr_lattice_read (const OrrLattice *self, guint32 cell, guint slot, OrrCellValue *value)
{
  value->width = self->width;
  read_place (self, slot, orr_halo_find (&self->halo, cell), value->parts);
}

/* Rules that go by tags never read the numbers, which are then far from the processor. */
G_ALWAYS_INLINE static inline void
fetch_swath (const OrrLattice *self, guint slot, gsize swath)
{
  const double *numbers = self->planes[(gsize) slot * self->width] + swath * ORR_SWATH_LANES;

#pragma GCC unroll 8
  for (guint lane = 0; lane < ORR_SWATH_LANES; lane += ORR_SWATH_GRAIN)
    __builtin_prefetch (numbers + lane, 1);
}

/* What is about to be reported. */
typedef struct
{
  guint32 cells[REPORT_ROOM];
  double values[REPORT_ROOM];
  gsize count;
} Report;

/* The margin is counted off as it is passed, since a swath seldom has any. */
static void
add_to_report (const OrrLattice *self, guint slot, gsize swath, OrrLaneSet lanes, Report *report)
{
  const double *numbers = self->planes[(gsize) slot * self->width] + swath * ORR_SWATH_LANES;
  OrrLaneSet margin = ~self->halo.cells[swath];
  guint32 first = self->halo.first_cells[swath];
  gsize count = report->count, width = self->width;

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      for (; G_UNLIKELY (margin) && (guint) __builtin_ctzll (margin) < lane; margin &= margin - 1)
        first--;
      if (G_LIKELY (width == 1))
        report->values[count] = numbers[lane];
      else
        read_place (self, slot, swath * ORR_SWATH_LANES + lane, report->values + count * width);
      report->cells[count++] = first + (guint32) lane;
    }
  report->count = count;
}

void
orr_lattice_report (OrrLattice *self, guint slot, const guint32 *swaths, guint32 count,
                    const OrrLaneSet *lanes)
{
  Report report;

  report.count = 0;
  for (guint32 i = 0; self->hooks.changed && i < count; i++)
    {
      if (i + FETCH_AHEAD < count)
        fetch_swath (self, slot, swaths[i + FETCH_AHEAD]);
      add_to_report (self, slot, swaths[i], lanes[swaths[i]], &report);
      if (report.count > 0 &&
          (i + 1 == count || (report.count + ORR_SWATH_LANES) * self->width > REPORT_ROOM))
        {
          self->hooks.changed (self->hooks.data, slot, report.cells, report.values, (guint) report.count);
          report.count = 0;
        }
    }
}

void
orr_lattice_mirror (OrrLattice *self, guint slot, guint32 swath, OrrLaneSet lanes)
{
  double *const *planes = self->planes + (gsize) slot * self->width;
  gsize places[ORR_HALO_MAX_PLACES];

  ORR_FOR_EACH_LANE (lane, lanes & self->halo.edges[swath])
    {
      guint count = orr_halo_list_places (&self->halo, orr_halo_get_cell (&self->halo, swath, lane), places);

      for (guint image = 1; image < count; image++)
        {
          for (guint i = 0; i < self->width; i++)
            planes[i][places[image]] = planes[i][places[0]];
          if (self->tags[slot])
            self->tags[slot][places[image]] = self->tags[slot][places[0]];
          orr_cell_marks_add_place (&self->stirred, places[image]);
        }
    }
}

/* Of an inertial entry, those that no later result has replaced. */
static OrrLaneSet
find_due (const OrrLattice *self, const OrrCellEntry *entry, OrrTime time)
{
  OrrLaneSet due = 0;

  ORR_FOR_EACH_LANE (lane, entry->lanes)
    due |= (OrrLaneSet) (self->dues[(gsize) entry->swath * ORR_SWATH_LANES + lane] == time) << lane;
  return due;
}

static gboolean
is_void (const OrrLattice *self, const OrrAgendaPage *page)
{
  for (const OrrCellEntry *entry = NULL; (entry = orr_cell_entries_next (&page->entries, entry));)
    if (!self->dues || find_due (self, entry, page->time))
      return FALSE;
  return TRUE;
}

OrrTime
orr_lattice_get_next (OrrLattice *self)
{
  const OrrAgendaPage *page;

  if (!self->has_started || self->outbox->len > 0)
    return self->turn.time;
  while ((page = orr_agenda_peek (&self->agenda)) && is_void (self, page))
    orr_agenda_drop_first (&self->agenda);
  return page ? page->time : G_MAXINT64;
}

/* Give a @slot or a @send, and ORR_NONE for the other. */
static void
let_out (const OrrLattice *self, guint32 cell, guint32 slot, guint32 send, const double *value)
{
  for (guint32 link = orr_id_map_lookup (&self->first_outlets, orr_hash_mix (cell, 0));
       link != ORR_NONE && self->hooks.left; link = self->outlets[link].next)
    if (slot != ORR_NONE ? self->outlets[link].slot == slot : self->outlets[link].send == send)
      self->hooks.left (self->hooks.data, link, value);
}

static void
let_lanes_out (const OrrLattice *self, guint slot, guint32 swath, OrrLaneSet lanes)
{
  double value[ORR_MAX_CELL_WIDTH];

  ORR_FOR_EACH_LANE (lane, lanes & self->linked[swath])
    {
      read_place (self, slot, (gsize) swath * ORR_SWATH_LANES + lane, value);
      let_out (self, orr_halo_get_cell (&self->halo, swath, lane), slot, ORR_NONE, value);
    }
}

static void
retag (OrrLattice *self, guint port, gsize swath, OrrLaneSet lanes)
{
  const double *numbers = self->planes[port] + swath * ORR_SWATH_LANES;

  ORR_FOR_EACH_LANE (lane, self->tags[port] ? lanes : 0)
    self->tags[port][swath * ORR_SWATH_LANES + lane] =
        orr_cell_tags_find (&self->book->tags[port], numbers[lane]);
}

static void
take_constant (OrrLattice *self, const OrrCellEntry *entry)
{
  double *numbers = self->planes[entry->slot] + (gsize) entry->swath * ORR_SWATH_LANES;
  guint8 *tags = self->tags[entry->slot] + (gsize) entry->swath * ORR_SWATH_LANES;
  double number = entry->numbers[0];
  guint8 tag = entry->tag;

  ORR_FOR_EACH_LANE (lane, entry->lanes)
    {
      numbers[lane] = number;
      tags[lane] = tag;
    }
}

static void
take_numbers (OrrLattice *self, const OrrCellEntry *entry)
{
  const double *number = entry->numbers;

  for (guint i = 0; i < self->width; i++)
    {
      double *lanes = self->planes[entry->slot * self->width + i] + (gsize) entry->swath * ORR_SWATH_LANES;

      ORR_FOR_EACH_LANE (lane, entry->lanes)
        lanes[lane] = *number++;
    }
  retag (self, entry->slot, entry->swath, entry->lanes);
}

static void
take_transported (OrrLattice *self, const OrrCellEntry *entry)
{
  if (self->changes[entry->slot].count > FETCH_AHEAD)
    fetch_swath (self, entry->slot, MIN (entry->swath + FETCH_AHEAD, self->halo.n_swaths - 1));
  /* Of two results that are due at once, neighbours see the later, but both leave by a link. */
  if (entry->lanes & self->linked[entry->swath])
    let_lanes_out (self, entry->slot, entry->swath,
                   entry->lanes & self->changes[entry->slot].lanes[entry->swath]);
  if (entry->tag)
    take_constant (self, entry);
  else
    take_numbers (self, entry);
  orr_cell_marks_add (&self->changes[entry->slot], entry->swath, entry->lanes);
}

static void
take_inertial (OrrLattice *self, const OrrCellEntry *entry, OrrTime now)
{
  OrrLaneSet due = find_due (self, entry, now);

  ORR_FOR_EACH_LANE (lane, due)
    {
      gsize place = (gsize) entry->swath * ORR_SWATH_LANES + lane;

      self->dues[place] = G_MAXINT64;
      for (guint i = 0; i < self->plan->n_ports * self->width; i++)
        self->planes[i][place] = self->results[i][place];
    }
  for (guint slot = 0; slot < self->plan->n_ports; slot++)
    {
      retag (self, slot, entry->swath, due);
      orr_cell_marks_add (&self->changes[slot], entry->swath, due);
    }
}

static void
empty_outbox (OrrLattice *self)
{
  for (guint i = 0; i < self->outbox->len; i += 2 + self->width)
    {
      const double *letter = &g_array_index (self->outbox, double, i);
      guint32 port = (guint32) letter[0], cell = (guint32) letter[1];

      if (self->hooks.changed)
        self->hooks.changed (self->hooks.data, self->plan->slots->len + port, &cell, letter + 2, 1);
      let_out (self, cell, ORR_NONE, port, letter + 2);
    }
  g_array_set_size (self->outbox, 0);
}

static void
announce (OrrLattice *self, guint slot)
{
  OrrCellMarks *changes = &self->changes[slot];
  orr_cell_marks_sort (changes);
  orr_lattice_report (self, slot, changes->swaths, changes->count, changes->lanes);
  for (guint32 i = 0; i < changes->count; i++)
    {
      guint32 swath = changes->swaths[i];
      OrrLaneSet lanes = changes->lanes[swath];

      orr_cell_marks_add (&self->stirred, swath, lanes);
      if (lanes & self->halo.edges[swath])
        orr_lattice_mirror (self, slot, swath, lanes);
      let_lanes_out (self, slot, swath, lanes);
    }
  orr_cell_marks_empty (changes);
}

static inline void
wake_lanes (OrrLattice *self, gssize swath, OrrLaneSet lanes)
{
  if ((gsize) swath < self->halo.n_swaths)
    orr_cell_marks_add (&self->awake, (gsize) swath, lanes & self->halo.cells[swath]);
}

/* Each neighbour shifts the stirred lanes into two swaths, and those that are close share them. */
static void
wake (OrrLattice *self, gssize swath, OrrLaneSet lanes)
{
  const gssize *reach = self->reaches, *end = reach + self->plan->neighbors->len;

  while (reach < end)
    {
      gssize step = *reach >> 6;
      OrrLaneSet near = 0, far = 0;

      for (; reach < end && *reach >> 6 == step; reach++)
        {
          near |= lanes << (*reach & 63);
          far |= lanes >> 1 >> (63 - (*reach & 63));
        }
      wake_lanes (self, swath + step, near);
      wake_lanes (self, swath + step + 1, far);
    }
}

G_STATIC_ASSERT (ORR_SWATH_LANES == 1 << 6);

void
orr_lattice_publish (OrrLattice *self, OrrTime now)
{
  const OrrAgendaPage *page = orr_agenda_peek (&self->agenda);

  empty_outbox (self);
  if (!page || page->time != now)
    return;
  for (const OrrCellEntry *entry = NULL; (entry = orr_cell_entries_next (&page->entries, entry));)
    if (self->dues)
      take_inertial (self, entry, now);
    else
      take_transported (self, entry);
  orr_agenda_drop_first (&self->agenda);
  for (guint slot = 0; slot < self->plan->n_ports; slot++)
    announce (self, slot);
  for (guint32 i = 0; i < self->stirred.count; i++)
    wake (self, self->stirred.swaths[i], self->stirred.lanes[self->stirred.swaths[i]]);
  orr_cell_marks_empty (&self->stirred);
}
