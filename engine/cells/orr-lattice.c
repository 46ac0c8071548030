#include "cells/orr-lattice-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define CACHE_LINE 64
#define SHARES_EACH 8 /* so that a thread that is held up leaves its work to the others */

static gsize
count_places (const OrrLattice *self)
{
  return (gsize) self->halo.n_swaths * ORR_SWATH_LANES;
}

static double *
make_plane (const OrrLattice *self, guint slot, guint part)
{
  const OrrSheet *sheet = orr_cell_plan_get_sheet (self->plan, slot);
  double *plane = g_aligned_alloc (count_places (self), sizeof (double), CACHE_LINE);
  double absent = part == ORR_CELL_LENGTH ? 0 : NAN;
  guint32 cell = 0;

  for (gsize swath = 0; swath < self->halo.n_swaths; swath++)
    {
      double *lanes = plane + swath * ORR_SWATH_LANES;

      for (guint lane = 0; lane < ORR_SWATH_LANES; lane++)
        lanes[lane] = absent;
      ORR_FOR_EACH_LANE (lane, part < sheet->width ? self->halo.cells[swath] : 0)
        lanes[lane] = orr_cell_plan_round (self->plan, orr_sheet_get (sheet, cell++)[part]);
    }
  return plane;
}

static guint8 *
make_tags (const OrrLattice *self, guint port)
{
  const OrrCellTags *tags = &self->book->tags[port];
  guint8 *plane = tags->count > 0 ? g_aligned_alloc (count_places (self), 1, CACHE_LINE) : NULL;

  for (gsize i = 0; plane && i < count_places (self); i++)
    plane[i] = orr_cell_tags_find (tags, self->planes[port][i]);
  return plane;
}

static void
make_planes (OrrLattice *self)
{
  self->tags = g_new (guint8 *, self->plan->n_ports);
  self->planes = g_new (double *, self->n_planes);
  for (guint i = 0; i < self->n_planes; i++)
    self->planes[i] = make_plane (self, i / self->width, i % self->width);
  for (guint slot = 0; slot < self->plan->n_ports; slot++)
    {
      self->tags[slot] = make_tags (self, slot);
      for (guint32 swath = 0; swath < self->halo.n_swaths; swath++)
        orr_lattice_mirror (self, slot, swath, self->halo.cells[swath]);
    }
  orr_cell_marks_empty (&self->stirred);
  if (!self->plan->is_inertial)
    return;
  self->results = g_new0 (double *, self->n_planes);
  for (guint i = 0; i < self->plan->n_ports * self->width; i++)
    self->results[i] = g_memdup2 (self->planes[i], count_places (self) * sizeof (double));
  self->dues = g_new (OrrTime, count_places (self));
  for (gsize i = 0; i < count_places (self); i++)
    self->dues[i] = G_MAXINT64;
}

static void
paint_zones (OrrLattice *self)
{
  g_autoptr (GArray) cells = orr_array_new (sizeof (guint32), NULL);

  self->chapters = g_new (guint32, count_places (self));
  for (gsize i = 0; i < count_places (self); i++)
    self->chapters[i] = self->plan->local;
  for (guint i = 0; i < self->plan->zones->len; i++)
    {
      const OrrCellZone *zone = &g_array_index (self->plan->zones, OrrCellZone, i);

      orr_cell_grid_list_box (&self->plan->grid, &zone->box, g_array_set_size (cells, 0));
      for (guint j = 0; j < cells->len; j++)
        self->chapters[orr_halo_find (&self->halo, g_array_index (cells, guint32, j))] = zone->rules;
    }
}

/* A neighbour port goes by its own name, and by the one in logs. */
static guint32
find_port (const OrrCellPlan *plan, const char *name)
{
  guint32 slot = orr_cell_plan_find_slot (plan, orr_span (name), FALSE);

  return slot == ORR_NONE && g_str_has_prefix (name, "out_")
             ? orr_cell_plan_find_slot (plan, orr_span (name + strlen ("out_")), FALSE)
             : slot;
}

static void
add_outlet (OrrLattice *self, guint32 link)
{
  const OrrCellLink *about = orr_rulebook_get_link (self->book, link);
  gsize place = orr_halo_find (&self->halo, about->cell);
  guint64 key = orr_hash_mix (about->cell, 0);
  guint send;

  if (!g_ptr_array_find_with_equal_func (self->book->sends, about->cell_port, g_str_equal, &send))
    send = ORR_NONE;
  self->outlets[link] = (OrrCellOutlet){ find_port (self->plan, about->cell_port), send,
                                         orr_id_map_lookup (&self->first_outlets, key) };
  orr_id_map_insert (&self->first_outlets, key, link);
  self->linked[place / ORR_SWATH_LANES] |= orr_lane_set_of (place % ORR_SWATH_LANES);
}

static void
make_links (OrrLattice *self)
{
  guint n_links = self->plan->links->len;

  self->inputs = g_new (double, (gsize) n_links * self->width);
  self->outlets = g_new (OrrCellOutlet, n_links);
  self->linked = g_new0 (OrrLaneSet, self->halo.n_swaths);
  self->outbox = orr_array_new (sizeof (double), NULL);
  orr_id_map_init (&self->first_outlets);
  for (guint32 link = n_links; link-- > 0;)
    {
      orr_cell_value_convert (NULL, 0, self->inputs + (gsize) link * self->width, self->width);
      if (!orr_rulebook_get_link (self->book, link)->is_input)
        add_outlet (self, link);
    }
}

static int
compare_reaches (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const gssize *) a, *(const gssize *) b);
}

static void
make_marks (OrrLattice *self)
{
  guint n_neighbors = self->plan->neighbors->len;

  self->changes = g_new (OrrCellMarks, self->plan->slots->len);
  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    orr_cell_marks_init (&self->changes[slot], self->halo.n_swaths);
  orr_cell_marks_init (&self->stirred, self->halo.n_swaths);
  orr_cell_marks_init (&self->awake, self->halo.n_swaths);
  for (guint32 swath = 0; swath < self->halo.n_swaths; swath++)
    orr_cell_marks_add (&self->awake, swath, self->halo.cells[swath]);

  self->reaches = g_new (gssize, n_neighbors + 1);
  for (guint i = 0; i < n_neighbors; i++)
    self->reaches[i] = -self->halo.offsets[i];
  qsort (self->reaches, n_neighbors, sizeof (gssize), compare_reaches);
}

static void
make_crew (OrrLattice *self, guint n_threads)
{
  self->n_hands = n_threads > 0 ? n_threads : orr_crew_get_usual_size ();
  self->crew = orr_crew_new (self->n_hands);
  self->swaths = g_new0 (OrrSwath *, self->n_hands);
  self->n_harvests = self->n_hands > 1 ? self->n_hands * SHARES_EACH : 1;
  self->harvests = g_new (OrrHarvest, self->n_harvests);
  for (guint i = 0; i < self->n_harvests; i++)
    orr_harvest_init (&self->harvests[i], self->width);
}

OrrLattice *
orr_lattice_new (const OrrRulebook *book, const OrrLatticeOptions *options, GError **error)
{
  const OrrCellPlan *plan = book->plan;
  OrrLattice self = { book,
                      plan,
                      book->width,
                      options->hooks,
                      .n_planes = plan->slots->len * book->width,
                      .turn = { options->seed, options->stream, options->start } };

  if (!orr_halo_init (&self.halo, plan, ORR_MAX_CELL_PARTS / self.n_planes))
    {
      orr_fail (
          error, ORR_ERROR_LIMIT, NULL, 0, "%s",
          _("the values of its cells, with a margin as wide as the neighbourhood, pass the limit of 4 GB"));
      return NULL;
    }
  orr_agenda_init (&self.agenda);
  make_marks (&self);
  make_planes (&self);
  if (plan->zones->len > 0)
    paint_zones (&self);
  make_links (&self);
  make_crew (&self, options->n_threads);
  return g_memdup2 (&self, sizeof self);
}

static void
free_crew (OrrLattice *self)
{
  orr_crew_free (self->crew);
  for (guint i = 0; i < self->n_hands; i++)
    {
      if (self->swaths[i])
        orr_swath_clear (self->swaths[i]);
      g_free (self->swaths[i]);
    }
  for (guint i = 0; i < self->n_harvests; i++)
    orr_harvest_clear (&self->harvests[i]);
  g_free (self->swaths);
  g_free (self->harvests);
}

void
orr_lattice_free (OrrLattice *self)
{
  if (!self)
    return;
  free_crew (self);
  for (guint i = 0; i < self->n_planes; i++)
    {
      g_aligned_free (self->planes[i]);
      g_free (self->results ? self->results[i] : NULL);
    }
  for (guint slot = 0; slot < self->plan->slots->len; slot++)
    orr_cell_marks_clear (&self->changes[slot]);
  for (guint port = 0; port < self->plan->n_ports; port++)
    g_aligned_free (self->tags[port]);
  g_free (self->tags);
  orr_cell_marks_clear (&self->stirred);
  orr_cell_marks_clear (&self->awake);
  orr_agenda_clear (&self->agenda);
  orr_halo_clear (&self->halo);
  orr_id_map_clear (&self->first_outlets);
  g_array_unref (self->outbox);
  g_free (self->planes);
  g_free (self->results);
  g_free (self->dues);
  g_free (self->chapters);
  g_free (self->changes);
  g_free (self->reaches);
  g_free (self->inputs);
  g_free (self->outlets);
  g_free (self->linked);
  g_free (self->fault.message);
  g_free (self->warning.message);
  g_free (self);
}

guint64
orr_lattice_count_transitions (const OrrLattice *self)
{
  return self->n_transitions;
}
