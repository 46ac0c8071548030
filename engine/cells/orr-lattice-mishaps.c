#include "cells/orr-lattice-private.h"

#include <glib/gi18n-lib.h>

static void
read_cell (gpointer data, guint32 cell, guint slot, OrrCellValue *value)
{
  orr_lattice_read (data, cell, slot, value);
}

static void
read_input (gpointer data, guint32 link, OrrCellValue *value)
{
  const OrrLattice *self = data;
  guint32 inlet = orr_rulebook_find_inlet (self->book, orr_rulebook_get_link (self->book, link)->cell,
                                           orr_rulebook_get_link_port (self->book, link));

  value->width = self->width;
  memcpy (value->parts, self->inputs + (gsize) inlet * self->width, self->width * sizeof (double));
}

static char *
describe (const OrrFiring *firing, const OrrCellText *rules, const char *cell, const char *seen,
          gboolean is_fault)
{
  if (!rules)
    return g_strdup_printf (
        _("the cell %s has no rules: it is in no zone, and the space has none of its own"), cell);
  if (firing->has_fired || firing->flaw)
    {
      const OrrRuleTrial *last = &g_array_index (firing->trials, OrrRuleTrial, firing->trials->len - 1);

      if (firing->flaw)
        return g_strdup_printf (_("the cell %s has got to rule %u of “%s”, but %s"), cell, last->number,
                                   last->place.text->name, firing->flaw);
      return g_strdup_printf (
          _("the delay of rule %u of “%s” is negative or undefined for the cell %s, which sees %s"),
             last->number, last->place.text->name, cell, seen);
    }
  return g_strdup_printf (is_fault ? _("no rule of “%s” holds for the cell %s, which sees %s")
                                   : _("no rule of “%s” was true, so the cell %s kept its value; it saw %s"),
                                        rules->name, cell, seen);
}

void
orr_lattice_note_mishap (OrrLattice *self, OrrCellMishap *mishap, OrrCellTally tally, guint32 link)
{
  g_autoptr (OrrFiring) firing = NULL;
  g_autoptr (GString) cell = NULL;
  g_autofree char *seen = NULL;
  const OrrCellText *rules;
  OrrCoords coords;
  guint32 chapter;

  mishap->count += tally.count;
  if (tally.count == 0 || mishap->message)
    return;
  chapter = link != ORR_NONE ? orr_rulebook_get_link (self->book, link)->rules
                             : orr_cell_plan_find_rules (self->plan, tally.cell);
  rules = chapter != ORR_NONE ? &g_array_index (self->plan->rules, OrrCellText, chapter) : NULL;
  firing = orr_firing_new (self->book,
                           &(OrrFiringQuestion){ self->turn, tally.cell, link, read_cell, read_input, self });
  seen = orr_firing_describe_seen (firing, self->plan);
  coords = orr_cell_grid_locate (&self->plan->grid, tally.cell);
  orr_coords_append (&coords, self->plan->grid.n_dims, cell = g_string_new (NULL));
  *mishap = (OrrCellMishap){ tally.cell, self->turn.time, tally.count, rules ? rules->id : 0,
                             describe (firing, rules, cell->str, seen, mishap == &self->fault) };
}

const OrrCellMishap *
orr_lattice_get_fault (const OrrLattice *self)
{
  return self->fault.count > 0 ? &self->fault : NULL;
}

const OrrCellMishap *
orr_lattice_get_warning (const OrrLattice *self)
{
  return self->warning.count > 0 ? &self->warning : NULL;
}
