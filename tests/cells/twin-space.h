#pragma once

#include "twin-terms.h"

/* A Cell-DEVS space that is run one cell at a time, in milliseconds. A cell's slots are "out", its other
 * ports and its variables, and all but the first are called "x" and their number. */

#define TWIN_NONE G_MAXUINT32
#define TWIN_NEVER G_MAXINT64
#define TWIN_SECTIONS 4
#define TWIN_SEND_CHANNEL 100 /* channels below it are slots */
#define TWIN_LINK_CHANNEL 200

typedef struct
{
  guint slot; /* TWIN_NONE for a send that stands alone */
  const Term *term;
} Statement;

typedef struct
{
  const Term *condition, *delay;
  Statement assignments[3], results[TWIN_SLOTS];
  guint n_assignments, n_results;
} Rule;

typedef struct
{
  Rule rules[5];
  guint count, otherwise;
} Section;

typedef struct
{
  int low[TWIN_DIMS], high[TWIN_DIMS];
  guint section;
} Zone;

typedef struct
{
  gboolean is_input;
  guint32 cell;
  guint channel; /* that it carries out, or the inlet that it leads to */
  guint section;
} Link;

typedef struct
{
  Value slots[TWIN_SLOTS], computed[TWIN_SLOTS], inputs[TWIN_INLETS];
  gint64 due; /* with an inertial delay */
  gboolean has_changed[TWIN_SLOTS], is_stirred;
} Cell;

typedef struct
{
  gint64 due;
  Event event;
} Letter;

typedef struct
{
  guint n_dims, n_neighbors, n_ports, n_slots, n_zones, n_links;
  int dims[TWIN_DIMS], neighbors[TWIN_NEIGHBORS][TWIN_DIMS];
  gboolean wraps, is_inertial, is_single;
  gint64 input_delay;
  Section sections[TWIN_SECTIONS]; /* the first is for cells in no zone */
  Zone zones[3];
  Link links[8];
  GPtrArray *terms;

  guint32 n_cells;
  Cell *cells;
  gint64 now;
  gboolean has_started;
  GArray *queue;  /* Letter, in the order of posting */
  GArray *sends;  /* Event */
  GArray *events; /* Event: all that can be seen from outside */
  guint64 n_transitions, n_warnings;
  guint32 faulty; /* the first cell for which no rule held */
} Twin;

typedef struct
{
  const Rule *rule; /* that has fired, or NULL */
  guint n_tried;
  gboolean was_undefined;
  gint64 delay;
  gboolean is_set[TWIN_SLOTS];
  Value slots[TWIN_SLOTS];
} Verdict;

static inline void
twin_locate (const Twin *self, guint32 cell, int *position)
{
  for (guint d = self->n_dims; d-- > 0; cell /= (guint) self->dims[d])
    position[d] = (int) cell % self->dims[d];
}

static inline const Cell *
twin_find_neighbor (const Twin *self, const int *position, guint neighbor)
{
  int cell = 0;

  for (guint d = 0; d < self->n_dims; d++)
    {
      int size = self->dims[d], at = position[d] + self->neighbors[neighbor][d];

      if (!self->wraps && (at < 0 || at >= size))
        return NULL;
      cell = cell * size + (at % size + size) % size;
    }
  return &self->cells[cell];
}

static inline guint
twin_find_section (const Twin *self, const int *position)
{
  guint section = 0;

  for (const Zone *zone = self->zones; zone < self->zones + self->n_zones; zone++)
    {
      gboolean is_inside = TRUE;

      for (guint d = 0; d < self->n_dims; d++)
        is_inside &= position[d] >= zone->low[d] && position[d] <= zone->high[d];
      section = is_inside ? zone->section : section;
    }
  return section;
}

static inline void
twin_fire (const Rule *rule, Outlook *outlook, Verdict *verdict)
{
  verdict->rule = rule;
  verdict->delay = (gint64) term_evaluate (rule->delay, outlook).items[0];
  for (const Statement *step = rule->assignments; step < rule->assignments + rule->n_assignments; step++)
    {
      verdict->slots[step->slot] = outlook->slots[step->slot] = term_evaluate (step->term, outlook);
      verdict->is_set[step->slot] = TRUE;
    }
  for (const Statement *step = rule->results; step < rule->results + rule->n_results; step++)
    {
      Value value = term_evaluate (step->term, outlook);

      if (step->slot == TWIN_NONE)
        continue;
      verdict->slots[step->slot] = value;
      verdict->is_set[step->slot] = TRUE;
    }
}

/* Changes nothing but @sends. @link is the input that the cell has just had, or NULL. */
static inline Verdict
twin_judge (const Twin *self, guint32 cell, const Link *link, GArray *sends)
{
  Outlook outlook = { cell, { 0 }, (double) self->now, self->is_single, self->n_neighbors, .sends = sends };
  Verdict verdict = { 0 };

  twin_locate (self, cell, outlook.position);
  for (guint i = 0; i < self->n_neighbors; i++)
    {
      const Cell *neighbor = twin_find_neighbor (self, outlook.position, i);

      outlook.neighbors[i] = neighbor ? neighbor->slots : NULL;
    }
  memcpy (outlook.slots, self->cells[cell].slots, sizeof outlook.slots);
  memcpy (outlook.inputs, self->cells[cell].inputs, sizeof self->cells[cell].inputs);
  outlook.inputs[TWIN_INLETS] = link ? outlook.inputs[link->channel] : plain (NAN);
  if (link && link->section == TWIN_NONE)
    return (Verdict){ .delay = self->input_delay, { TRUE }, { outlook.inputs[TWIN_INLETS] } };

  for (guint i = link ? link->section : twin_find_section (self, outlook.position); i != TWIN_NONE;
       i = self->sections[i].otherwise)
    for (guint j = 0; j < self->sections[i].count && !verdict.rule; j++, verdict.n_tried++)
      {
        double truth = term_evaluate (self->sections[i].rules[j].condition, &outlook).items[0];

        verdict.was_undefined |= isnan (truth) != 0;
        if (truth == 1)
          twin_fire (&self->sections[i].rules[j], &outlook, &verdict);
      }
  return verdict;
}

static inline void
twin_set (Twin *self, Event event, gint64 delay)
{
  Cell *cell = &self->cells[event.cell];
  guint slot = event.channel;

  if (slot >= self->n_ports)
    {
      if (!values_identical (cell->slots[slot], event.value))
        g_array_append_val (self->events, event);
      cell->slots[slot] = event.value;
    }
  else if (!self->is_inertial && !values_equal (cell->slots[slot], event.value))
    g_array_append_vals (self->queue, &(Letter){ self->now + delay, event }, 1);
  else if (self->is_inertial && !values_equal (cell->computed[slot], event.value))
    {
      cell->computed[slot] = event.value;
      cell->due = self->now + delay;
    }
}

static inline void
twin_take_turn (Twin *self, guint32 cell, const Link *link)
{
  Verdict verdict = twin_judge (self, cell, link, self->sends);

  self->n_transitions++;
  if (!verdict.rule && verdict.was_undefined)
    self->n_warnings++;
  else if (!verdict.rule && verdict.n_tried > 0)
    self->faulty = MIN (self->faulty, cell);
  for (guint slot = 0; slot < self->n_slots; slot++)
    if (verdict.is_set[slot])
      twin_set (self, (Event){ slot, cell, verdict.slots[slot] }, verdict.delay);
}

static inline gint64
twin_get_next (const Twin *self)
{
  gint64 next = !self->has_started || self->sends->len > 0 ? self->now : TWIN_NEVER;

  for (guint i = 0; i < self->queue->len; i++)
    next = MIN (next, g_array_index (self->queue, Letter, i).due);
  for (guint32 cell = 0; cell < self->n_cells; cell++)
    next = MIN (next, self->cells[cell].due);
  return next;
}

static inline void
twin_put_out (Twin *self, Event event)
{
  for (guint i = 0; i < self->n_links; i++)
    if (!self->links[i].is_input && self->links[i].cell == event.cell &&
        self->links[i].channel == event.channel)
      g_array_append_vals (self->events, &(Event){ TWIN_LINK_CHANNEL + i, 0, event.value }, 1);
  if (event.channel >= TWIN_SEND_CHANNEL)
    {
      g_array_append_val (self->events, event);
      return;
    }
  self->cells[event.cell].slots[event.channel] = event.value;
  self->cells[event.cell].has_changed[event.channel] = self->cells[event.cell].is_stirred = TRUE;
}

static inline void
twin_publish_cell (Twin *self, guint32 number)
{
  Cell *cell = &self->cells[number];

  for (guint slot = 0; slot < self->n_ports; slot++)
    {
      if (cell->due == self->now)
        twin_put_out (self, (Event){ slot, number, cell->computed[slot] });
      if (cell->has_changed[slot])
        g_array_append_vals (self->events, &(Event){ slot, number, cell->slots[slot] }, 1);
      cell->has_changed[slot] = FALSE;
    }
  cell->due = cell->due == self->now ? TWIN_NEVER : cell->due;
}

static inline void
twin_publish (Twin *self)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->sends->len; i++)
    {
      Event send = g_array_index (self->sends, Event, i);

      twin_put_out (self, (Event){ TWIN_SEND_CHANNEL + send.channel, send.cell, send.value });
    }
  g_array_set_size (self->sends, 0);
  for (guint i = 0; i < self->queue->len; i++)
    if (g_array_index (self->queue, Letter, i).due == self->now)
      twin_put_out (self, g_array_index (self->queue, Letter, i).event);
    else
      g_array_index (self->queue, Letter, n_kept++) = g_array_index (self->queue, Letter, i);
  g_array_set_size (self->queue, n_kept);
  for (guint32 cell = 0; cell < self->n_cells; cell++)
    twin_publish_cell (self, cell);
}

static inline void
twin_settle (Twin *self)
{
  for (guint32 cell = 0; cell < self->n_cells; cell++)
    {
      gboolean is_awake = !self->has_started;
      int position[TWIN_DIMS];

      twin_locate (self, cell, position);
      for (guint i = 0; i < self->n_neighbors && !is_awake; i++)
        {
          const Cell *neighbor = twin_find_neighbor (self, position, i);

          is_awake = neighbor && neighbor->is_stirred;
        }
      if (is_awake)
        twin_take_turn (self, cell, NULL);
    }
  for (guint32 cell = 0; cell < self->n_cells; cell++)
    self->cells[cell].is_stirred = FALSE;
  self->has_started = TRUE;
}

static inline void
twin_free (Twin *self)
{
  g_ptr_array_unref (self->terms);
  g_array_unref (self->queue);
  g_array_unref (self->sends);
  g_array_unref (self->events);
  g_free (self->cells);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Twin, twin_free)
