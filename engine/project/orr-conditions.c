#include "project/orr-conditions.h"

#include "trace/orr-observer.h"

/* Comparisons that are followed in one condition. With more, only its truth is. */
#define MAX_MARGINS 12

/* Motion is looked at on a grid of 2^25 ns, about 34 ms, which widens to a 16,384th of the time. */
#define FINEST_GRID 25
#define GRID_SHARE 14

/* A condition that flickers within one cell of the grid is followed this far. */
#define MAX_CHANGES 64

typedef struct
{
  OrrId breakpoint, holder;
  const OrrExpr *code;
  gboolean is_watched;
} Condition;

typedef struct
{
  guint condition;
  guint32 entity;
  guint holds : 1, is_touched : 1, moves : 1, is_listed : 1;
} Watcher;

/* In an entity's list of the watchers that have read it. */
typedef struct
{
  guint32 watcher, next;
} Link;

/* A condition at one time, with left - right of each comparison. */
typedef struct _Sample Sample;
struct _Sample
{
  OrrTime time;
  gboolean holds;
  guint n_margins;
  double margins[MAX_MARGINS];
  const Sample *before; /* an equality whose sides have crossed since then holds; or NULL */
};

struct _OrrConditions
{
  OrrObserver *observer;
  GArray *conditions, *watchers;
  GArray *touched, *moving; /* guint32: watchers */
  GArray *heads;            /* guint32: for each entity, one more than its first link */
  GArray *links;
  OrrIdMap linked;
  OrrValues *values; /* or NULL */
  OrrObservation reads;
  OrrArena arena;
};

OrrConditions *
orr_conditions_new (const OrrDocument *document)
{
  OrrConditions *self = g_new0 (OrrConditions, 1);

  self->observer = orr_observer_new (document);
  self->conditions = orr_array_new (sizeof (Condition), NULL);
  self->watchers = orr_array_new (sizeof (Watcher), NULL);
  self->touched = orr_array_new (sizeof (guint32), NULL);
  self->moving = orr_array_new (sizeof (guint32), NULL);
  self->heads = orr_array_new (sizeof (guint32), NULL);
  self->links = orr_array_new (sizeof (Link), NULL);
  self->reads.entities = orr_array_new (sizeof (guint32), NULL);
  orr_id_map_init (&self->linked);
  return self;
}

void
orr_conditions_free (OrrConditions *self)
{
  GArray *arrays[] = { self->conditions, self->watchers, self->touched,       self->moving,
                       self->heads,      self->links,    self->reads.entities };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  orr_id_map_clear (&self->linked);
  orr_arena_clear (&self->arena);
  g_clear_pointer (&self->values, orr_values_free);
  orr_observer_free (self->observer);
  g_free (self);
}

void
orr_conditions_add (OrrConditions *self, const OrrNode *breakpoint, gboolean is_watched)
{
  Condition condition = { breakpoint->id, breakpoint->parent->id,
                          orr_observer_compile (self->observer, breakpoint->parent,
                                                orr_node_get (breakpoint, "condition")->text),
                          is_watched };

  g_array_append_val (self->conditions, condition);
}

void
orr_conditions_start_over (OrrConditions *self)
{
  GArray *arrays[] = { self->watchers, self->touched, self->moving, self->heads, self->links };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_set_size (arrays[i], 0);
  orr_id_map_clear (&self->linked);
  orr_id_map_init (&self->linked);
}

static Watcher *
get_watcher (OrrConditions *self, guint32 index)
{
  return &g_array_index (self->watchers, Watcher, index);
}

static void
link_watcher (OrrConditions *self, guint32 watcher, guint32 entity)
{
  guint64 key = (((guint64) watcher << 32 | entity) + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  guint32 *head = &g_array_index (self->heads, guint32, entity);

  key ^= key >> 32;
  if (orr_id_map_lookup (&self->linked, key) != ORR_NONE)
    return;
  orr_id_map_insert (&self->linked, key, watcher);
  g_array_append_vals (self->links, &(Link){ watcher, *head }, 1);
  *head = self->links->len;
}

static void
touch_watcher (OrrConditions *self, guint32 index)
{
  if (!get_watcher (self, index)->is_touched)
    g_array_append_val (self->touched, index);
  get_watcher (self, index)->is_touched = TRUE;
}

/* A model that is made in the run comes and goes with the outermost one that is made with it. */
void
orr_conditions_follow (OrrConditions *self, const OrrTrace *trace)
{
  guint32 known = self->heads->len;

  g_array_set_size (self->heads, trace->run->entities->len);
  for (guint32 entity = known; entity < self->heads->len; entity++)
    for (guint i = 0; i < self->conditions->len; i++)
      {
        const Condition *condition = &g_array_index (self->conditions, Condition, i);
        const OrrRunEntity *about = orr_run_get_entity (trace->run, entity);

        if (!condition->is_watched || about->body != condition->holder)
          continue;
        g_array_append_vals (self->watchers, &(Watcher){ i, entity }, 1);
        if (about->made != ORR_NONE)
          link_watcher (self, self->watchers->len - 1, about->made);
        touch_watcher (self, self->watchers->len - 1);
      }
}

static int
get_sign (double margin)
{
  return ORR_COMPARE (margin, 0);
}

static double
note_margin (double margin, gboolean is_equality, gpointer data)
{
  Sample *sample = data;
  guint index = sample->n_margins;

  if (index == MAX_MARGINS)
    return margin;
  sample->margins[sample->n_margins++] = margin;
  return is_equality && sample->before && index < sample->before->n_margins &&
                 margin * sample->before->margins[index] < 0
             ? 0
             : margin;
}

static OrrMoment
get_moment (OrrConditions *self, const OrrTrace *trace, OrrPlayhead at)
{
  if (!self->values)
    self->values = orr_values_new (trace);
  if (self->values->n_tracks < trace->channels->len)
    self->values = orr_values_grow (self->values, trace);
  if (self->values->row != at.row)
    orr_values_seek (self->values, trace, at.row);
  return (OrrMoment){ trace, self->values, at.time };
}

/* What it read is left in self->reads. */
static Sample
take_sample (OrrConditions *self, OrrMoment moment, const Watcher *watcher, const Sample *before)
{
  const OrrExpr *code = g_array_index (self->conditions, Condition, watcher->condition).code;
  Sample sample = { moment.time, .before = before };

  g_array_set_size (self->reads.entities, 0);
  self->reads = (OrrObservation){ self->reads.entities, .compare = note_margin, .compare_data = &sample };
  orr_arena_reset (&self->arena);
  sample.holds = orr_moment_exists (moment, watcher->entity) &&
                 orr_expr_holds (orr_observer_evaluate (self->observer, code, moment, watcher->entity,
                                                        &self->reads, &self->arena));
  return sample;
}

gboolean
orr_conditions_test (OrrConditions *self, const OrrTrace *trace, OrrPlayhead at, OrrId breakpoint,
                     guint32 entity)
{
  Watcher watcher = { 0, entity };

  while (g_array_index (self->conditions, Condition, watcher.condition).breakpoint != breakpoint)
    watcher.condition++;
  return take_sample (self, get_moment (self, trace, at), &watcher, NULL).holds;
}

void
orr_conditions_touch (OrrConditions *self, guint32 entity)
{
  for (guint32 link = g_array_index (self->heads, guint32, entity); link > 0;
       link = g_array_index (self->links, Link, link - 1).next)
    touch_watcher (self, g_array_index (self->links, Link, link - 1).watcher);
}

gboolean
orr_conditions_are_touched (const OrrConditions *self)
{
  return self->touched->len > 0;
}

/* Takes in the latest sample of a watcher. */
static void
observe (OrrConditions *self, guint32 index, OrrPlayhead at, gboolean holds, GArray *hits)
{
  Watcher *watcher = get_watcher (self, index);

  if (holds && !watcher->holds)
    g_array_append_vals (
        hits,
        &(OrrBreak){ at, g_array_index (self->conditions, Condition, watcher->condition).breakpoint,
                     watcher->entity },
        1);
  watcher->holds = holds != FALSE;
  watcher->moves = self->reads.moves != FALSE;
  if (watcher->moves && !watcher->is_listed)
    g_array_append_val (self->moving, index);
  watcher->is_listed |= watcher->moves;
  for (guint i = 0; i < self->reads.entities->len; i++)
    link_watcher (self, index, g_array_index (self->reads.entities, guint32, i));
}

void
orr_conditions_settle (OrrConditions *self, const OrrTrace *trace, OrrPlayhead at, GArray *hits)
{
  for (guint i = 0; i < self->touched->len; i++)
    {
      guint32 index = g_array_index (self->touched, guint32, i);

      get_watcher (self, index)->is_touched = FALSE;
      observe (self, index, at,
               take_sample (self, get_moment (self, trace, at), get_watcher (self, index), NULL).holds, hits);
    }
  g_array_set_size (self->touched, 0);
}

/* One watcher in one cell of the grid. */
typedef struct
{
  OrrConditions *conditions;
  OrrMoment moment;
  guint32 watcher;
  GArray *hits;
} Sweep;

static Sample
sample_at (Sweep *self, OrrTime time, const Sample *before)
{
  self->moment.time = time;
  return take_sample (self->conditions, self->moment, get_watcher (self->conditions, self->watcher), before);
}

static gboolean
agree (const Sample *a, const Sample *b)
{
  for (guint i = 0; i < MIN (a->n_margins, b->n_margins); i++)
    if (get_sign (a->margins[i]) != get_sign (b->margins[i]))
      return FALSE;
  return a->holds == b->holds && a->n_margins == b->n_margins;
}

/* Finds, by halving, each tick at which a comparison comes out otherwise. So "x > 1 && x < 1.001" is seen
 * however briefly it holds. */
static void
follow_changes (Sweep *self, Sample from, const Sample *to)
{
  for (guint count = 0; count < MAX_CHANGES && !agree (&from, to); count++)
    {
      OrrTime low = from.time, high = to->time;
      OrrPlayhead at;

      while (high - low > 1)
        {
          Sample middle = sample_at (self, low + (high - low) / 2, NULL);

          *(agree (&from, &middle) ? &low : &high) = middle.time;
        }
      at = (OrrPlayhead){ high, self->moment.values->row };
      observe (self->conditions, self->watcher, at, sample_at (self, high, &from).holds, self->hits);
      from = sample_at (self, high, NULL);
      observe (self->conditions, self->watcher, at, from.holds, self->hits);
    }
}

/* Where a parabola through the three says that a margin crosses 0 and comes back, as at the top of a throw;
 * or 0. */
static OrrTime
find_graze (const Sample *first, const Sample *middle, const Sample *last)
{
  for (guint i = 0; i < first->n_margins; i++)
    {
      double slope = (last->margins[i] - first->margins[i]) / 2,
             bend = first->margins[i] + last->margins[i] - 2 * middle->margins[i];
      double turn = -slope / bend;

      if (fabs (turn) < 1 && (middle->margins[i] + slope * turn / 2) / middle->margins[i] < 0.1)
        return middle->time + (OrrTime) (turn * (double) (middle->time - first->time));
    }
  return 0;
}

static void
sweep_cell (Sweep *self, OrrTime from, OrrTime to)
{
  Sample first = sample_at (self, from, NULL), middle = sample_at (self, from + (to - from) / 2, NULL),
         last = sample_at (self, to, NULL);
  OrrTime graze = agree (&first, &middle) && agree (&middle, &last) ? find_graze (&first, &middle, &last) : 0;

  if (graze > 0)
    middle = sample_at (self, graze, NULL);
  follow_changes (self, first, &middle);
  follow_changes (self, middle, &last);
}

static int
compare_hits (const void *a, const void *b)
{
  const OrrBreak *first = a, *second = b;
  int order = orr_playhead_compare (first->playhead, second->playhead);

  return order ? order : ORR_COMPARE (first->entity, second->entity);
}

OrrTime
orr_conditions_sweep (OrrConditions *self, const OrrTrace *trace, OrrPlayhead from, OrrTime until,
                      GArray *hits)
{
  guint shift = (guint) MAX (FINEST_GRID, (int) g_bit_storage ((gulong) from.time) - GRID_SHARE),
        known = hits->len;
  OrrTime to = MIN (((from.time >> shift) + 1) << shift, until);

  for (guint i = self->moving->len; i-- > 0;)
    {
      guint32 index = g_array_index (self->moving, guint32, i);

      if (get_watcher (self, index)->moves)
        {
          sweep_cell (&(Sweep){ self, get_moment (self, trace, from), index, hits }, from.time, to);
          continue;
        }
      get_watcher (self, index)->is_listed = FALSE;
      g_array_remove_index_fast (self->moving, i);
    }
  if (hits->len > known)
    qsort (&g_array_index (hits, OrrBreak, known), hits->len - known, sizeof (OrrBreak), compare_hits);
  return self->moving->len > 0 ? to : until;
}
