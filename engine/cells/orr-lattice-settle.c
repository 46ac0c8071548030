#include "cells/orr-lattice-private.h"

/* Below about this many formulas of a swath, waking a thread costs more than it saves. */
#define LEAST_SHARE 4096

static OrrSwath *
get_swath (OrrLattice *self, guint hand, OrrHarvest *harvest)
{
  OrrSwath *swath = self->swaths[hand];

  if (!swath)
    {
      orr_swath_init (swath = self->swaths[hand] = g_new (OrrSwath, 1), self->book);
      swath->planes = self->planes;
      swath->tags = self->tags;
      swath->offsets = self->halo.offsets;
      swath->inputs = self->inputs;
      swath->send = orr_harvest_note_send;
    }
  swath->turn = self->turn;
  swath->port = ORR_NONE;
  swath->data = harvest;
  return swath;
}

static void
move (const OrrLattice *self, OrrSwath *swath, gsize number, OrrLaneSet lanes)
{
  orr_swath_move (swath, number * ORR_SWATH_LANES, self->halo.cells[number], self->halo.first_cells[number],
                  lanes);
}

static void
judge_zones (OrrLattice *self, OrrSwath *swath, OrrLaneSet lanes, OrrHarvest *harvest)
{
  const guint32 *chapters = self->chapters + swath->place;

  while (lanes)
    {
      guint32 chapter = chapters[__builtin_ctzll (lanes)];
      OrrLaneSet alike = 0;

      ORR_FOR_EACH_LANE (lane, lanes)
        alike |= (OrrLaneSet) (chapters[lane] == chapter) << lane;
      orr_lattice_judge (self, swath, chapter, alike, harvest);
      lanes &= ~alike;
    }
}

static void
judge_share (gpointer data, guint share, guint hand)
{
  OrrLattice *self = data;
  OrrHarvest harvest = self->harvests[share]; /* Its neighbours are other threads'. */
  OrrSwath *swath = get_swath (self, hand, &harvest);
  guint64 count = self->awake.count;

  for (guint64 i = count * share / self->n_shares; i < count * (share + 1) / self->n_shares; i++)
    {
      guint32 number = self->awake.swaths[i];
      OrrLaneSet lanes = self->awake.lanes[number];

      move (self, swath, number, lanes);
      harvest.n_transitions += orr_lane_set_count (lanes);
      if (self->chapters)
        judge_zones (self, swath, lanes, &harvest);
      else
        orr_lattice_judge (self, swath, self->plan->local, lanes, &harvest);
    }
  self->harvests[share] = harvest;
  swath->data = NULL;
}

static void
gather (OrrLattice *self, OrrHarvest *harvest, guint32 link)
{
  gsize start = 0;

  for (guint i = 0; i < harvest->stretches->len; i++)
    {
      const OrrCellStretch *stretch = &g_array_index (harvest->stretches, OrrCellStretch, i);

      orr_agenda_add (&self->agenda, stretch->time, harvest->entries.bytes + start, stretch->end - start);
      start = stretch->end;
    }
  if (harvest->entries.size > start)
    orr_agenda_add (&self->agenda, harvest->due, harvest->entries.bytes + start,
                    harvest->entries.size - start);
  g_array_append_vals (self->outbox, harvest->sends->data, harvest->sends->len);
  orr_lattice_note_mishap (self, &self->fault, harvest->faults, link);
  orr_lattice_note_mishap (self, &self->warning, harvest->warnings, link);
  self->n_transitions += harvest->n_transitions;

  harvest->entries.size = harvest->n_transitions = harvest->faults.count = harvest->warnings.count = 0;
  g_array_set_size (harvest->stretches, 0);
  g_array_set_size (harvest->sends, 0);
}

static void
begin_turn (OrrLattice *self, OrrTime now)
{
  self->turn.number = now == self->turn.time ? self->turn.number : 0;
  self->turn.time = now;
}

/* The cells of @swaths have tried their rules. */
static gboolean
end_turn (OrrLattice *self, const guint32 *swaths, guint32 count)
{
  for (guint slot = self->plan->n_ports; slot < self->plan->slots->len; slot++)
    {
      orr_lattice_report (self, slot, swaths, count, self->changes[slot].lanes);
      for (guint32 i = 0; i < count; i++)
        self->changes[slot].lanes[swaths[i]] = 0;
    }
  self->turn.number++;
  return self->fault.count == 0;
}

gboolean
orr_lattice_settle (OrrLattice *self, OrrTime now)
{
  guint64 effort = (guint64) self->awake.count * self->book->formulas->len;
  gboolean is_sound;

  begin_turn (self, now);
  self->has_started = TRUE;
  orr_cell_marks_sort (&self->awake);
  self->n_shares = (guint) CLAMP (effort / LEAST_SHARE, 1, self->n_harvests);
  if (self->n_shares > 1)
    orr_crew_run (self->crew, self->n_shares, judge_share, self);
  else
    judge_share (self, 0, 0);
  for (guint i = 0; i < self->n_shares; i++)
    gather (self, &self->harvests[i], ORR_NONE);
  is_sound = end_turn (self, self->awake.swaths, self->awake.count);
  orr_cell_marks_empty (&self->awake);
  return is_sound;
}

gboolean
orr_lattice_receive (OrrLattice *self, OrrTime now, guint32 link, const OrrCellValue *value)
{
  const OrrCellLink *about = orr_rulebook_get_link (self->book, link);
  guint32 port = orr_rulebook_get_link_port (self->book, link);
  double *input =
      self->inputs + (gsize) orr_rulebook_find_inlet (self->book, about->cell, port) * self->width;
  gsize place = orr_halo_find (&self->halo, about->cell);
  guint32 number = (guint32) (place / ORR_SWATH_LANES), lane = place % ORR_SWATH_LANES;
  OrrHarvest *harvest = &self->harvests[0];
  OrrSwath *swath;

  begin_turn (self, now);
  orr_cell_value_convert (value->parts, value->width, input, self->width);
  swath = get_swath (self, 0, harvest);
  swath->port = port;
  move (self, swath, number, orr_lane_set_of (lane));
  if (about->rules != ORR_NONE)
    orr_lattice_judge (self, swath, about->rules, orr_lane_set_of (lane), harvest);
  else
    orr_lattice_adopt (self, swath, lane, input, harvest);
  harvest->n_transitions++;
  gather (self, harvest, link);
  return end_turn (self, &number, 1);
}
