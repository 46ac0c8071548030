#include "literal-simulator.h"
#include "orr-test.h"
#include "routed-kernel.h"

/* The kernel and its routes against the paper's algorithms. */

#define END (12 * ORR_SECOND)
#define MAX_FIRINGS 300

typedef struct
{
  Rig rig;
  Life lives[MAX_PARTS];
  GArray *firings;
  guint64 n_messages;
} Trial;

static void
give_output (gpointer state, gpointer data)
{
  const Life *life = state;
  const Phase *phase = &life->part->phases[life->phase];
  Trial *trial = data;
  Firing firing = { orr_kernel_get_time (trial->rig.kernel), life - trial->lives, life->phase, life->sum };

  g_array_append_val (trial->firings, firing);
  orr_kernel_send (trial->rig.kernel, phase->port, orr_expr_integer (life->sum));
  if (phase->sends_twice)
    orr_kernel_send (trial->rig.kernel, 1 - phase->port, orr_expr_integer (life->sum + 1));
}

static OrrTime
step (gpointer state, gpointer data)
{
  life_step (state);
  return ((Life *) state)->left;
}

static OrrTime
receive (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag)
{
  for (; bag; bag = orr_message_next (bag), elapsed = 0, ((Trial *) data)->n_messages++)
    life_receive (state, elapsed, (int) bag->port, bag->value.integer);
  return ((Life *) state)->left;
}

static void
start_trial (Trial *self, const Hierarchy *model, gboolean is_parallel)
{
  static const OrrDynamics dynamics = { give_output, step, receive };
  g_autoptr (GString) xml = g_string_new (NULL);

  write_part (model, 0, xml);
  rig_init (&self->rig, xml->str, is_parallel, NULL);
  for (int m = 0; m < model->n_parts; m++)
    {
      self->lives[m] = (Life){ &model->parts[m], .sum = m };
      life_enter (&self->lives[m], 0);
      if (model->parts[m].behaves)
        orr_kernel_start (self->rig.kernel, m, &dynamics, &self->lives[m]);
      orr_kernel_schedule (self->rig.kernel, m, self->lives[m].left);
    }
  g_assert_true (orr_routes_connect (self->rig.routes, self->rig.problems));
}

/* Returns how many messages were delivered. A model that loops is compared as far as the literal one went. */
static guint64
compare (guint32 seed, gboolean is_parallel)
{
  g_autoptr (GArray) firings = g_array_new (FALSE, FALSE, sizeof (Firing));
  Trial trial = { .firings = firings };
  Hierarchy model;
  g_auto (Literal) literal = { 0 };
  gboolean has_ended;

  make_hierarchy (&model, seed);
  literal_init (&literal, &model, is_parallel);
  has_ended = literal_run (&literal, END, END, END, MAX_FIRINGS);
  start_trial (&trial, &model, is_parallel);
  while ((has_ended || firings->len < MAX_FIRINGS) &&
         orr_kernel_step (trial.rig.kernel, END - 1) == ORR_KERNEL_BUSY)
    ;
  g_assert_cmpmem (firings->data, firings->len * sizeof (Firing), literal.firings->data,
                   literal.firings->len * sizeof (Firing));
  g_assert_cmpuint (trial.n_messages, ==, literal.n_messages);
  for (int m = 0; m < model.n_parts; m++)
    {
      g_assert_cmpint (trial.lives[m].sum, ==, literal.simulators[m].life.sum);
      g_assert_cmpint (orr_kernel_get_due (trial.rig.kernel, m), ==, literal.simulators[m].tN_s);
    }
  rig_clear (&trial.rig);
  return trial.n_messages;
}

static void
test_against_literal (gconstpointer is_parallel)
{
  guint64 n_messages = 0;

  for (guint32 seed = 0; seed < 200; seed++)
    n_messages += compare (seed, GPOINTER_TO_INT (is_parallel));
  g_assert_cmpuint (n_messages, >, 5000);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/literal/select", GINT_TO_POINTER (FALSE), test_against_literal);
  g_test_add_data_func ("/literal/parallel", GINT_TO_POINTER (TRUE), test_against_literal);
  return g_test_run ();
}
