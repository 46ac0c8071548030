#include "cells/orr-swath.h"

#include "base/orr-array.h"

#define THE_LANE ((OrrLaneSet) 1)
#define MOST_DESCRIBED 64 /* values */

/* The cell is the first lane of a swath, in planes that hold it and then each of its neighbours. */
typedef struct
{
  OrrFiring *firing;
  const OrrRulebook *book;
  const OrrFiringQuestion *question;
  OrrSwath swath;
  double *inputs;
} Trial;

static double *
find_seen (const OrrFiring *self, guint32 neighbor, guint slot)
{
  return self->seen +
         ((gsize) (neighbor == ORR_NONE ? 0 : neighbor + 1) * self->n_slots + slot) * self->width;
}

static void
look (Trial *self, guint32 neighbor, guint32 cell)
{
  const OrrFiringQuestion *question = self->question;

  for (guint slot = 0; slot < self->firing->n_slots; slot++)
    {
      OrrCellValue value = { 1, { NAN } };

      if (cell != ORR_NONE && (neighbor == ORR_NONE || slot < self->book->plan->n_ports))
        question->read (question->data, cell, slot, &value);
      orr_cell_value_convert (value.parts, value.width, find_seen (self->firing, neighbor, slot),
                              self->book->width);
    }
}

static void
hear (Trial *self, guint32 link)
{
  const OrrCellLink *about = orr_rulebook_get_link (self->book, link);
  const OrrFiringQuestion *question = self->question;
  OrrCellValue value = { 1, { NAN } };
  guint32 inlet;

  if (!about->is_input || about->cell != question->cell)
    return;
  inlet = orr_rulebook_find_inlet (self->book, about->cell, orr_rulebook_get_link_port (self->book, link));
  if (question->read_input)
    question->read_input (question->data, link, &value);
  if (link == inlet || value.width > 1 || !isnan (value.parts[0]))
    orr_cell_value_convert (value.parts, value.width, self->inputs + (gsize) inlet * self->book->width,
                            self->book->width);
}

static void
look_around (Trial *self)
{
  const OrrCellPlan *plan = self->book->plan;
  guint32 cell = self->question->cell;

  look (self, ORR_NONE, cell);
  for (guint32 i = 0; i < plan->neighbors->len; i++)
    look (self, i,
          orr_cell_grid_find_neighbor (&plan->grid, cell, &g_array_index (plan->neighbors, OrrCoords, i),
                                       plan->wraps));
  for (guint32 link = 0; link < plan->links->len; link++)
    hear (self, link);
  if (self->question->link != ORR_NONE)
    hear (self, self->question->link);
}

static void
fire (Trial *self, const OrrCellRule *rule)
{
  const OrrCellEffect *effects = orr_rulebook_get_effects (self->book, rule);

  if ((self->firing->flaw = g_strdup (rule->flaw)))
    return;
  self->firing->has_fired = TRUE;
  self->firing->delay =
      orr_cell_delay_to_time (orr_swath_evaluate (&self->swath, rule->delay, THE_LANE)->numbers[0]);
  for (guint i = 0; i < rule->n_effects; i++)
    {
      OrrCellResult result = { effects[i].slot, { self->book->width } };

      for (guint part = 0; part < self->book->width; part++)
        result.value.parts[part] =
            orr_swath_evaluate_part (&self->swath, effects[i].value, part, THE_LANE)[0];
      if (effects[i].slot != ORR_NONE)
        g_array_append_val (self->firing->results, result);
    }
}

static void
try_rules (Trial *self, guint32 chapter)
{
  for (const OrrCellChapter *rules; chapter != ORR_NONE; chapter = rules->otherwise)
    {
      rules = orr_rulebook_get_chapter (self->book, chapter);
      for (guint32 i = 0; i < rules->count; i++)
        {
          const OrrCellRule *rule = orr_rulebook_get_rule (self->book, rules->first + i);
          OrrTruths truths = orr_swath_evaluate (&self->swath, rule->condition, THE_LANE)->truths;
          OrrRuleTrial trial = { rule->place, i + 1, g_strdup (rule->text),
                                 truths.yes & THE_LANE  ? ORR_TRUTH_TRUE
                                 : truths.no & THE_LANE ? ORR_TRUTH_FALSE
                                                        : ORR_TRUTH_UNDEFINED };

          g_array_append_val (self->firing->trials, trial);
          if (trial.truth == ORR_TRUTH_TRUE)
            {
              fire (self, rule);
              return;
            }
        }
    }
}

static void
adopt_input (Trial *self)
{
  guint32 inlet = orr_rulebook_find_inlet (self->book, self->question->cell, self->swath.port);
  OrrCellResult result = { 0, { self->book->width } };

  memcpy (result.value.parts, self->inputs + (gsize) inlet * self->book->width,
          self->book->width * sizeof (double));
  g_array_append_val (self->firing->results, result);
  self->firing->has_fired = TRUE;
  self->firing->delay = self->book->plan->default_delay;
}

static void
judge (Trial *self)
{
  const OrrFiringQuestion *question = self->question;
  guint32 link = question->link;

  self->swath.turn = question->turn;
  self->swath.inputs = self->inputs;
  self->swath.port = link != ORR_NONE ? orr_rulebook_get_link_port (self->book, link) : ORR_NONE;
  orr_swath_move (&self->swath, 0, THE_LANE, question->cell, THE_LANE);
  if (link == ORR_NONE)
    try_rules (self, orr_cell_plan_find_rules (self->book->plan, question->cell));
  else if (orr_rulebook_get_link (self->book, link)->rules != ORR_NONE)
    try_rules (self, orr_rulebook_get_link (self->book, link)->rules);
  else
    adopt_input (self);
}

static void
judge_in_planes (Trial *self)
{
  const OrrFiring *firing = self->firing;
  gsize n_planes = (gsize) firing->n_slots * firing->width, n_places = firing->n_neighbors + ORR_SWATH_LANES;
  g_autofree double *numbers = g_new0 (double, n_planes *n_places);
  g_autofree double **planes = g_new (double *, n_planes);
  g_autofree guint8 *bytes = g_new0 (guint8, n_planes * n_places);
  g_autofree guint8 **tags = g_new (guint8 *, n_planes);
  g_autofree gssize *offsets = g_new (gssize, firing->n_neighbors);

  for (gsize plane = 0; plane < n_planes; plane++)
    {
      planes[plane] = numbers + plane * n_places;
      for (gsize place = 0; place <= firing->n_neighbors; place++)
        planes[plane][place] = firing->seen[place * n_planes + plane];
    }
  for (gsize port = 0; port < self->book->plan->n_ports; port++)
    {
      tags[port] = bytes + port * n_places;
      for (gsize place = 0; place <= firing->n_neighbors; place++)
        tags[port][place] = orr_cell_tags_find (&self->book->tags[port], numbers[port * n_places + place]);
    }
  for (guint i = 0; i < firing->n_neighbors; i++)
    offsets[i] = i + 1;
  orr_swath_init (&self->swath, self->book);
  self->swath.planes = planes;
  self->swath.tags = tags;
  self->swath.offsets = offsets;
  judge (self);
  orr_swath_clear (&self->swath);
}

static void
clear_trial (gpointer trial)
{
  g_free (((OrrRuleTrial *) trial)->text);
}

OrrFiring *
orr_firing_new (const OrrRulebook *book, const OrrFiringQuestion *question)
{
  const OrrCellPlan *plan = book->plan;
  g_autofree double *inputs = g_new (double, (gsize) plan->links->len * book->width);
  OrrFiring self = {
    .trials = orr_array_new (sizeof (OrrRuleTrial), clear_trial),
    .results = orr_array_new (sizeof (OrrCellResult), NULL),
    .width = book->width,
    .seen = g_new0 (double, (gsize) (plan->neighbors->len + 1) * plan->slots->len * book->width),
    .n_slots = plan->slots->len,
    .n_neighbors = plan->neighbors->len,
  };
  Trial trial = { &self, book, question, .inputs = inputs };

  look_around (&trial);
  judge_in_planes (&trial);
  return g_memdup2 (&self, sizeof self);
}

void
orr_firing_free (OrrFiring *self)
{
  if (!self)
    return;
  g_array_unref (self->trials);
  g_array_unref (self->results);
  g_free (self->seen);
  g_free (self->flaw);
  g_free (self);
}

const double *
orr_firing_get_seen (const OrrFiring *self, guint32 neighbor, guint slot)
{
  return find_seen (self, neighbor, slot);
}

static void
describe_value (const OrrFiring *self, const OrrCellPlan *plan, guint32 neighbor, guint slot, GString *out)
{
  double shown[ORR_MAX_CELL_WIDTH];

  g_string_append (out, out->len > 0 ? ", " : "");
  if (neighbor != ORR_NONE)
    orr_coords_append (&g_array_index (plan->neighbors, OrrCoords, neighbor), plan->grid.n_dims, out);
  if (slot > 0)
    g_string_append_printf (out, "%c%s", slot < plan->n_ports ? '~' : '$', (char *) plan->slots->pdata[slot]);
  for (guint i = 0; i < self->width; i++)
    shown[i] = orr_cell_plan_unround (plan, find_seen (self, neighbor, slot)[i]);
  orr_cell_value_append (shown, self->width, g_string_append (out, " = "));
}

char *
orr_firing_describe_seen (const OrrFiring *self, const OrrCellPlan *plan)
{
  GString *text = g_string_new (NULL);
  guint n_shown = MIN (self->n_neighbors, MAX (MOST_DESCRIBED / plan->n_ports, 1));

  for (guint32 neighbor = 0; neighbor < n_shown; neighbor++)
    for (guint slot = 0; slot < plan->n_ports; slot++)
      describe_value (self, plan, neighbor, slot, text);
  g_string_append (text, n_shown < self->n_neighbors ? ", …" : "");
  for (guint slot = plan->n_ports; slot < self->n_slots; slot++)
    describe_value (self, plan, ORR_NONE, slot, text);
  return g_string_free (text, FALSE);
}
