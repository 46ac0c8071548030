/* Random cell spaces do what a plain cell-by-cell simulator does, event by event. */

#include "base/orr-cpu.h"
#include "cells/orr-lattice.h"
#include "orr-test.h"
#include "random-space.h"

#define N_RUNNERS 3

/* One way of running the engine. */
typedef struct
{
  OrrCpuLevel level;
  guint n_threads;
  const OrrRulebook *book;
  OrrLattice *lattice;
  GArray *events;
} Runner;

typedef struct
{
  guint32 seed;
  Dice dice;
  Twin *twin;
  Runner runners[N_RUNNERS];
  guint64 n_events;
} Match;

static OrrCpuLevel best_level;

#define expect(match, condition) ((condition) ? (void) 0 : give_up (match, #condition))

static void
give_up (const Match *self, const char *expected)
{
  for (guint i = 0; i < TWIN_SECTIONS; i++)
    g_printerr ("%s\n", print_section (self->twin, &self->twin->sections[i]));
  g_error ("seed %u, at %" G_GINT64_FORMAT " ms: %s", self->seed, self->twin->now, expected);
}

static Value
value_from_engine (const double *parts, guint width)
{
  Value value = { orr_cell_value_count_items (parts, width), { parts[ORR_CELL_NUMBER] } };

  for (guint i = 0; i < value.length; i++)
    value.items[i] = parts[ORR_CELL_ITEMS + i];
  return value;
}

static void
note_changes (gpointer data, guint slot, const guint32 *cells, const double *values, guint count)
{
  Runner *self = data;
  guint width = orr_rulebook_get_width (self->book), n_slots = orr_rulebook_get_plan (self->book)->slots->len;

  if (slot >= n_slots)
    slot =
        TWIN_SEND_CHANNEL + g_str_equal (orr_rulebook_list_sends (self->book)->pdata[slot - n_slots], "s1");
  for (gsize i = 0; i < count; i++)
    g_array_append_vals (self->events,
                         &(Event){ slot, cells[i], value_from_engine (values + i * width, width) }, 1);
}

static void
note_output (gpointer data, guint32 link, const double *value)
{
  Runner *self = data;
  Event event = { TWIN_LINK_CHANNEL + link, 0,
                  value_from_engine (value, orr_rulebook_get_width (self->book)) };

  g_array_append_val (self->events, event);
}

static void
start_runners (Runner *runners, const OrrRulebook *book)
{
  for (guint i = 0; i < N_RUNNERS; i++)
    {
      Runner *self = &runners[i];

      *self = (Runner){ i == 0 ? ORR_CPU_PORTABLE : best_level, i < 2 ? 1 : 3, book };
      self->events = g_array_new (FALSE, FALSE, sizeof (Event));
      self->lattice = orr_lattice_new (
          book, &(OrrLatticeOptions){ 7, 11, 0, self->n_threads, { note_changes, note_output, self } }, NULL);
    }
}

static void
stop_runners (Runner *runners)
{
  for (guint i = 0; i < N_RUNNERS; i++)
    {
      orr_lattice_free (runners[i].lattice);
      g_array_unref (runners[i].events);
    }
}

/* A lattice chooses its kernels when it first needs them. */
static OrrLattice *
use (const Runner *self)
{
  orr_cpu_set_level (self->level);
  return self->lattice;
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const Event *a = first, *b = second;

  return a->channel != b->channel ? (int) a->channel - (int) b->channel : (int) a->cell - (int) b->cell;
}

static gboolean
have_same_events (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    {
      const Event *x = &g_array_index (a, Event, i), *y = &g_array_index (b, Event, i);

      if (compare_events (x, y) != 0 || !values_identical (x->value, y->value))
        {
          g_test_message ("%g on channel %u of cell %u, against %g on %u of %u", x->value.items[0],
                          x->channel, x->cell, y->value.items[0], y->channel, y->cell);
          return FALSE;
        }
    }
  return a->len == b->len;
}

/* The twin is followed on each port of each cell. The runners also agree on the order between those. */
static void
check_turn (Match *self)
{
  Twin *twin = self->twin;

  for (guint i = N_RUNNERS; i-- > 0;)
    {
      const OrrCellMishap *fault = orr_lattice_get_fault (self->runners[i].lattice);
      const OrrCellMishap *warning = orr_lattice_get_warning (self->runners[i].lattice);

      expect (self, have_same_events (self->runners[i].events, self->runners[0].events));
      expect (self, (fault ? fault->cell : TWIN_NONE) == twin->faulty);
      expect (self, (warning ? warning->count : 0) == twin->n_warnings);
      expect (self, orr_lattice_count_transitions (self->runners[i].lattice) == twin->n_transitions);
    }
  g_array_sort (twin->events, compare_events);
  g_array_sort (self->runners[0].events, compare_events);
  expect (self, have_same_events (self->runners[0].events, twin->events));
  self->n_events += twin->events->len;
  g_array_set_size (twin->events, 0);
  for (guint i = 0; i < N_RUNNERS; i++)
    g_array_set_size (self->runners[i].events, 0);
}

static void
read_cell (gpointer data, guint32 cell, guint slot, OrrCellValue *value)
{
  orr_lattice_read (((Match *) data)->runners[0].lattice, cell, slot, value);
}

static void
read_input (gpointer data, guint32 link, OrrCellValue *value)
{
  const Twin *twin = ((Match *) data)->twin;

  *value = value_to_engine (twin->cells[twin->links[link].cell].inputs[twin->links[link].channel]);
}

static void
check_firing (Match *self, guint32 cell, guint32 link)
{
  Verdict verdict = twin_judge (self->twin, cell, link != ORR_NONE ? &self->twin->links[link] : NULL, NULL);
  OrrFiringQuestion question = {
    { .time = self->twin->now * ORR_MILLISECOND }, cell, link, read_cell, read_input, self
  };
  g_autoptr (OrrFiring) firing = orr_firing_new (self->runners[0].book, &question);
  guint n_set = 0;

  expect (self, firing->trials->len == verdict.n_tried);
  expect (self, firing->has_fired == (verdict.rule || verdict.n_tried == 0));
  expect (self, firing->delay == verdict.delay * ORR_MILLISECOND);
  for (guint slot = 0; slot < TWIN_SLOTS; slot++)
    n_set += verdict.is_set[slot];
  expect (self, firing->results->len == n_set);
  for (guint i = 0; i < n_set; i++)
    {
      const OrrCellResult *result = &g_array_index (firing->results, OrrCellResult, i);

      expect (self, values_identical (value_from_engine (result->value.parts, result->value.width),
                                      verdict.slots[result->slot]));
    }
}

static void
step (Match *self)
{
  OrrTime now = self->twin->now * ORR_MILLISECOND;

  twin_publish (self->twin);
  for (guint i = 0; i < N_RUNNERS; i++)
    orr_lattice_publish (use (&self->runners[i]), now);
  check_turn (self);
  check_firing (self, roll (&self->dice, self->twin->n_cells), ORR_NONE);
  twin_settle (self->twin);
  for (guint i = 0; i < N_RUNNERS; i++)
    expect (self, orr_lattice_settle (use (&self->runners[i]), now) == (self->twin->faulty == TWIN_NONE));
}

static void
give_input (Match *self, guint32 number)
{
  const Link *link = &self->twin->links[number];
  Value value = roll_value (&self->dice);
  OrrCellValue given;

  /* A space has no room for longer tuples than its own. */
  if (ORR_CELL_ITEMS + value.length > orr_rulebook_get_width (self->runners[0].book))
    value.length = 0;
  given = value_to_engine (value);
  self->twin->cells[link->cell].inputs[link->channel] = value;
  check_firing (self, link->cell, number);
  twin_take_turn (self->twin, link->cell, link);
  for (guint i = 0; i < N_RUNNERS; i++)
    orr_lattice_receive (use (&self->runners[i]), self->twin->now * ORR_MILLISECOND, number, &given);
}

static void
play (Match *self, guint n_turns)
{
  Twin *twin = self->twin;

  for (; n_turns > 0 && twin->faulty == TWIN_NONE; n_turns--)
    {
      gint64 next = twin_get_next (twin), later = twin->now + 5 * (gint64) roll (&self->dice, 3);
      guint32 link = roll (&self->dice, G_N_ELEMENTS (twin->links));
      gboolean has_input = twin->has_started && twin->links[link].is_input;

      for (guint i = 0; i < N_RUNNERS; i++)
        expect (self, orr_lattice_get_next (self->runners[i].lattice) ==
                          (next == TWIN_NEVER ? G_MAXINT64 : next * ORR_MILLISECOND));
      if (!has_input && next == TWIN_NEVER)
        continue;
      twin->now = has_input ? MIN (later, next) : next;
      if (has_input)
        give_input (self, link);
      else
        step (self);
      check_turn (self);
    }
}

/* Returns how many events there were. */
static guint64
hold_match (guint32 seed, guint n_cells, guint n_turns)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Match self = { seed, { rand } };
  g_autoptr (OrrCellPlan) plan = roll_space (&self.dice, n_cells);
  g_autoptr (Twin) twin = self.twin = self.dice.twin;
  g_autoptr (GArray) faults = orr_rule_faults_new ();
  g_autoptr (OrrRulebook) book = orr_rulebook_new (plan, faults);

  if (faults->len > 0)
    give_up (&self, g_array_index (faults, OrrRuleFault, 0).message);
  start_runners (self.runners, book);
  play (&self, n_turns);
  stop_runners (self.runners);
  return self.n_events;
}

static void
test_small_spaces (void)
{
  guint n_lively = 0, n_spaces = g_test_slow () ? 5000 : 600;

  for (guint32 seed = 0; seed < n_spaces; seed++)
    n_lively += hold_match (seed, seed % 3 > 0 ? 30 : 200, 25) > 100;
  g_assert_cmpuint (n_lively, >, n_spaces / 3);
}

/* These are large enough to be shared out among threads. */
static void
test_large_spaces (void)
{
  guint64 n_events = 0;

  for (guint32 seed = 0; seed < (g_test_slow () ? 60 : 12); seed++)
    n_events += hold_match (1000000 + seed, 4000, 8);
  g_assert_cmpuint (n_events, >, 100000);
}

static void
check_draws (Match *self, OrrCellTurn turn)
{
  const Runner *runner = &self->runners[0];
  g_autoptr (OrrFiring) firing = NULL;
  guint32 cell = 997 * (turn.number + 1);
  OrrCellValue value;

  firing = orr_firing_new (runner->book, &(OrrFiringQuestion){ turn, cell, ORR_NONE, read_cell, NULL, self });
  for (guint i = 0; i < N_RUNNERS; i++)
    {
      g_assert_true (orr_lattice_settle (use (&self->runners[i]), turn.time));
      orr_lattice_publish (self->runners[i].lattice, turn.time);
      g_assert_true (have_same_events (self->runners[i].events, runner->events));
    }
  orr_lattice_read (runner->lattice, cell, 0, &value);
  g_assert_cmpfloat (value.parts[0], ==, g_array_index (firing->results, OrrCellResult, 0).value.parts[0]);
}

static void
test_draws (void)
{
  static const char rules[] = "rule : { (0,0) + normal(0, 1) * randomSign } 0 { random < 0.5 }"
                              "rule : { (0,0) + uniform(1, 2) + poisson(3) } 0 { t }";
  g_autoptr (OrrCellPlan) plan = orr_cell_plan_new (&(OrrCellGrid){ 2, { 256, 256 } });
  g_autoptr (OrrRulebook) book = NULL;
  Match self = { 0 };

  plan->local = 0;
  g_array_set_size (plan->neighbors, 1);
  g_array_append_vals (plan->rules, &(OrrCellText){ 0, g_strdup ("walk"), g_strdup (rules), ORR_NONE }, 1);
  g_ptr_array_add (plan->sheets, orr_sheet_new (&plan->grid, &(OrrCellValue){ 1 }));
  start_runners (self.runners, book = orr_rulebook_new (plan, NULL));
  for (guint32 number = 0; number < 3; number++)
    check_draws (&self, (OrrCellTurn){ 7, 11, 0, number });
  stop_runners (self.runners);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  best_level = orr_cpu_get_level ();
  g_test_add_func ("/twin/small-spaces", test_small_spaces);
  g_test_add_func ("/twin/large-spaces", test_large_spaces);
  g_test_add_func ("/twin/draws", test_draws);
  return g_test_run ();
}
