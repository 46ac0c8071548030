#include "cells/orr-lattice-private.h"

#include "base/orr-array.h"

/* A rule that has fired for some lanes. */
typedef struct
{
  OrrLattice *lattice;
  OrrSwath *swath;
  OrrHarvest *harvest;
  OrrLaneSet lanes;
  const double *delays; /* or NULL, if it is the one below for all lanes */
  OrrTime delay;
} Ruling;

/* The lanes of each part of a value. */
typedef const double *Parts[ORR_MAX_CELL_WIDTH];

static const OrrCellEffect on_out = { 0 };

void
orr_harvest_init (OrrHarvest *self, guint width)
{
  *self = (OrrHarvest){ .stretches = orr_array_new (sizeof (OrrCellStretch), NULL),
                        .sends = orr_array_new (sizeof (double), NULL),
                        .width = width };
}

void
orr_harvest_clear (OrrHarvest *self)
{
  g_free (self->entries.bytes);
  g_array_unref (self->stretches);
  g_array_unref (self->sends);
}

void
orr_harvest_note_send (gpointer harvest, guint32 port, guint32 cell, const double *value)
{
  OrrHarvest *self = harvest;
  double head[] = { port, cell };

  g_array_append_vals (self->sends, head, G_N_ELEMENTS (head));
  g_array_append_vals (self->sends, value, self->width);
}

static void
add_to_tally (OrrCellTally *tally, const OrrSwath *swath, OrrLaneSet lanes)
{
  guint32 cell;

  if (!lanes)
    return;
  cell = orr_swath_get_cell (swath, (guint) __builtin_ctzll (lanes));
  tally->cell = tally->count > 0 ? MIN (tally->cell, cell) : cell;
  tally->count += orr_lane_set_count (lanes);
}

static OrrLaneSet
find_differences (const Ruling *self, const Parts parts, double *const *planes)
{
  const OrrSwath *swath = self->swath;
  OrrLaneSet same = self->lanes;

  for (guint i = 0; i < self->lattice->width; i++)
    same &= swath->kernels->equal (swath->range, planes[i] + swath->place, parts[i]);
  return self->lanes & ~same;
}

/* @parts is NULL with an inertial delay. */
static inline void
add_entry (const Ruling *self, const OrrCellEffect *effect, OrrLaneSet lanes, const double *const *parts,
           OrrTime due)
{
  OrrHarvest *harvest = self->harvest;
  guint width = parts ? self->lattice->width : 0, count = 0;
  OrrCellEntry *entry;

  if (due != harvest->due && harvest->entries.size > 0)
    g_array_append_vals (harvest->stretches, &(OrrCellStretch){ harvest->due, harvest->entries.size }, 1);
  harvest->due = due;
  entry =
      orr_cell_entries_reserve (&harvest->entries, orr_cell_entry_measure ((gsize) width * ORR_SWATH_LANES));
  for (guint i = 0; i < width; i++)
    ORR_FOR_EACH_LANE (lane, effect->tag ? 1 : lanes)
      entry->numbers[count++] = parts[i][lane];
  *entry = (OrrCellEntry){ (guint32) (self->swath->place / ORR_SWATH_LANES), (guint16) count,
                           (guint8) effect->slot, effect->tag, lanes };
  harvest->entries.size += orr_cell_entry_measure (count);
}

/* Takes the first of @lanes, and those straight after it with the same delay. */
static OrrLaneSet
take_alike (const Ruling *self, OrrLaneSet lanes, OrrTime *delay)
{
  OrrLaneSet alike = 0;

  *delay = self->delays ? orr_cell_delay_to_time (self->delays[__builtin_ctzll (lanes)]) : self->delay;
  if (!self->delays)
    return lanes;
  ORR_FOR_EACH_LANE (lane, lanes)
    {
      if (orr_cell_delay_to_time (self->delays[lane]) != *delay)
        break;
      alike |= orr_lane_set_of (lane);
    }
  return alike;
}

/* A lane whose delay is no time is at fault, and drops out of the ruling. A result that would come after the
 * last time that there is never comes. */
static void
queue (Ruling *self, const OrrCellEffect *effect, OrrLaneSet lanes, const double *const *parts)
{
  OrrTime now = self->swath->turn.time, delay, *dues = self->lattice->dues;

  for (OrrLaneSet alike; lanes; lanes &= ~alike)
    {
      OrrTime due;

      alike = take_alike (self, lanes, &delay);
      due = delay <= ORR_TIME_MAX - now ? now + delay : G_MAXINT64;
      if (delay < 0)
        {
          add_to_tally (&self->harvest->faults, self->swath, alike);
          self->lanes &= ~alike;
          continue;
        }
      ORR_FOR_EACH_LANE (lane, dues ? alike : 0)
        dues[self->swath->place + lane] = due;
      if (due != G_MAXINT64)
        add_entry (self, effect, alike, parts, due);
    }
}

static void
store (const Ruling *self, const Parts parts, double *const *planes, OrrLaneSet lanes)
{
  const OrrSwath *swath = self->swath;

  for (guint i = 0; lanes && i < self->lattice->width; i++)
    swath->kernels->choose (swath->range, lanes, parts[i], planes[i] + swath->place,
                            planes[i] + swath->place);
}

/* Returns the lanes whose inertial delay has to start again. */
static OrrLaneSet
offer (Ruling *self, const OrrCellEffect *effect, const Parts parts)
{
  const OrrLattice *lattice = self->lattice;
  double *const *planes =
      (lattice->results ? lattice->results : lattice->planes) + (gsize) effect->slot * lattice->width;
  OrrLaneSet different = find_differences (self, parts, planes);

  if (!lattice->results)
    {
      queue (self, effect, different, parts);
      return 0;
    }
  store (self, parts, planes, different);
  return different;
}

static void
assign (Ruling *self, guint slot, const Parts parts)
{
  const OrrLattice *lattice = self->lattice;
  const OrrSwath *swath = self->swath;
  double *const *planes = lattice->planes + (gsize) slot * lattice->width;
  OrrLaneSet changed = 0;

  /* A variable has no tolerance, or small steps would never add up. */
  for (guint i = 0; lattice->hooks.changed && i < lattice->width; i++)
    ORR_FOR_EACH_LANE (lane, self->lanes)
      changed |= (OrrLaneSet) !orr_cell_value_is_same (&parts[i][lane], &planes[i][swath->place + lane], 1)
                 << lane;
  lattice->changes[slot].lanes[swath->place / ORR_SWATH_LANES] |= changed;
  store (self, parts, planes, self->lanes);
}

static void
list_parts (const Ruling *self, guint32 value, Parts parts)
{
  guint i = 0;

  do
    parts[i] = orr_swath_evaluate_part (self->swath, value, i, self->lanes);
  while (++i < self->lattice->width);
}

static void
offer_constant (Ruling *self, const OrrCellEffect *effect)
{
  OrrLaneSet different = self->lanes & ~orr_swath_find_tag (self->swath, effect->slot, 0, effect->tag);
  const double *number = &self->swath->formulas[effect->value].number;

  if (different)
    queue (self, effect, different, &number);
}

static void
fire (Ruling *self, const OrrCellRule *rule)
{
  const OrrCellEffect *effects = orr_rulebook_get_effects (self->lattice->book, rule);
  const OrrFormula *delay = &self->swath->formulas[rule->delay];
  guint n_ports = self->lattice->plan->n_ports;
  OrrLaneSet restarted = 0;
  Parts parts;

  if (delay->kind == ORR_FORMULA_CONSTANT)
    self->delay = orr_cell_delay_to_time (delay->number);
  else
    self->delays = orr_swath_evaluate (self->swath, rule->delay, self->lanes)->numbers;
  for (guint i = 0; i < rule->n_effects; i++)
    if (effects[i].tag)
      offer_constant (self, &effects[i]);
    else
      {
        list_parts (self, effects[i].value, parts);
        restarted |= effects[i].slot < n_ports ? offer (self, &effects[i], parts) : 0;
      }
  if (restarted)
    queue (self, &on_out, restarted, NULL);

  /* Everything has been worked out from the variables as they were, so they can change now. */
  for (guint i = 0; i < rule->n_effects && self->lanes; i++)
    if (effects[i].slot != ORR_NONE && effects[i].slot >= n_ports)
      {
        list_parts (self, effects[i].value, parts);
        assign (self, effects[i].slot, parts);
      }
}

void
orr_lattice_judge (OrrLattice *self, OrrSwath *swath, guint32 chapter, OrrLaneSet lanes, OrrHarvest *harvest)
{
  OrrLaneSet excused = 0;

  for (const OrrCellChapter *rules; chapter != ORR_NONE; chapter = rules->otherwise)
    {
      rules = orr_rulebook_get_chapter (self->book, chapter);
      for (guint32 i = rules->first; i < rules->first + rules->count; i++)
        {
          const OrrCellRule *rule = orr_rulebook_get_rule (self->book, i);
          OrrTruths truths = orr_swath_evaluate (swath, rule->condition, lanes)->truths;

          if (G_UNLIKELY (rule->flaw))
            add_to_tally (&harvest->faults, swath, truths.yes & lanes);
          else if (truths.yes & lanes)
            fire (&(Ruling){ self, swath, harvest, truths.yes & lanes }, rule);
          if (!(lanes &= ~truths.yes))
            return;
          excused |= ~truths.no;
        }
      excused |= rules->draws ? lanes : 0;
    }
  add_to_tally (&harvest->warnings, swath, lanes & excused);
  add_to_tally (&harvest->faults, swath, lanes & ~excused);
}

void
orr_lattice_adopt (OrrLattice *self, OrrSwath *swath, guint lane, const double *value, OrrHarvest *harvest)
{
  Ruling ruling = { self, swath, harvest, orr_lane_set_of (lane), .delay = self->plan->default_delay };
  g_autofree double *numbers = g_new0 (double, (gsize) self->width *ORR_SWATH_LANES);
  Parts parts = { numbers };

  for (gsize i = 0; i < self->width; i++)
    {
      parts[i] = numbers + i * ORR_SWATH_LANES;
      numbers[i * ORR_SWATH_LANES + lane] = value[i];
    }
  queue (&ruling, &on_out, offer (&ruling, &on_out, parts), NULL);
}
