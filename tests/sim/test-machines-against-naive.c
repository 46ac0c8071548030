#include "sim-fixture.h"

/* Random machines, run both as a document and by an interpreter that looks at every transition of every model
 * at every step. */

#define N_MODELS 4
#define N_STATES 3
#define N_RULES 6
#define END 30
#define MAX_STEPS 6000
#define ANY (-1)

typedef struct
{
  int from, to; /* ANY for any state, and for staying */
  gboolean is_input, sends;
  int delay;
  int residue; /* its guard is x % 3 != residue; ANY for none */
  int due;
} Rule;

typedef struct
{
  Rule rules[N_RULES];
  gboolean entry_sends[N_STATES];
  int target; /* of its output */
  int state, x;
  GQueue waiting, bag;
} Model;

static void
invent (Model *self, GRand *rand)
{
  *self = (Model){ .target = g_rand_int_range (rand, 0, N_MODELS) };
  for (int i = 0; i < N_STATES; i++)
    self->entry_sends[i] = g_rand_int_range (rand, 0, 5) == 0;
  for (Rule *rule = self->rules; rule < self->rules + N_RULES; rule++)
    {
      rule->from = g_rand_int_range (rand, ANY, N_STATES);
      rule->to = g_rand_int_range (rand, ANY, N_STATES);
      rule->is_input = g_rand_int_range (rand, 0, 3) == 0;
      rule->sends = g_rand_int_range (rand, 0, rule->is_input ? 5 : 2) == 0;
      rule->delay =
          rule->is_input ? 0 : g_rand_int_range (rand, rule->from != ANY && rule->to > rule->from ? 0 : 1, 5);
      rule->residue = g_rand_boolean (rand) ? ANY : g_rand_int_range (rand, 0, 3);
    }
}

static void
write_rule (const Rule *rule, int model, int number, GString *out)
{
  g_string_append (out, rule->is_input ? "<transition on='input'" : "<transition");
  if (rule->from != ANY)
    g_string_append_printf (out, " from='s%d%d'", model, rule->from);
  if (rule->to != ANY)
    g_string_append_printf (out, " to='s%d%d'", model, rule->to);
  if (rule->delay > 0)
    g_string_append_printf (out, number % 2 ? " after='%d'" : " after='%d + 0 * x'", rule->delay);
  if (rule->residue != ANY)
    g_string_append_printf (out, " guard='x %% 3 != %d'", rule->residue);
  g_string_append_printf (out, " action='x = (7 * x + %d%s) %% 10007%s'/>", number,
                          rule->is_input ? " + value" : "", rule->sends ? "; out.out = x" : "");
}

static char *
write_models (const Model *models, gboolean is_parallel)
{
  GString *out = g_string_new (is_parallel ? PARALLEL : "");

  for (int i = 0; i < N_MODELS; i++)
    {
      g_string_append_printf (out, "<model name='m%d' id='m%d'>" IN ("in") OUT ("out") INTEGER ("x"), i, i);
      for (int k = 0; k < N_STATES; k++)
        g_string_append_printf (out, "<state name='s%d' id='s%d%d' exit='x += 1' entry='%s'/>", k, i, k,
                                models[i].entry_sends[k] ? "out.out = 5" : "");
      for (int k = 0; k < N_RULES; k++)
        write_rule (&models[i].rules[k], i, k, out);
      g_string_append_printf (out, "</model>" COUPLE ("m%d", "out", "m%d", "in"), i, models[i].target);
    }
  return g_string_free (out, FALSE);
}

static void
enter (Model *self, int state, int now)
{
  self->state = state;
  if (self->entry_sends[state])
    g_queue_push_tail (&self->waiting, GINT_TO_POINTER (5));
  for (int i = 0; i < N_RULES; i++)
    self->rules[i].due = now + self->rules[i].delay;
}

static Rule *
find_enabled (Model *self, gboolean is_input, int now)
{
  for (int pass = 0; pass < 2; pass++)
    for (Rule *rule = self->rules; rule < self->rules + N_RULES; rule++)
      if (rule->from == (pass == 0 ? self->state : ANY) && rule->is_input == is_input && rule->due <= now &&
          self->x % 3 != rule->residue)
        return rule;
  return NULL;
}

static void
take (Model *self, Rule *rule, int value, int now, GQueue *sent)
{
  self->x = (7 * (self->x + (rule->to != ANY)) + (int) (rule - self->rules) + value) % 10007;
  if (rule->sends)
    g_queue_push_tail (sent, GINT_TO_POINTER (self->x));
  rule->due = now + rule->delay;
  if (rule->to != ANY)
    enter (self, rule->to, now);
}

/* FALSE if no model has anything to do. */
static gboolean
step (Model *models, gboolean is_parallel, int now)
{
  gboolean has_stepped = FALSE;

  for (Model *model = models; model < models + N_MODELS && (is_parallel || !has_stepped); model++)
    {
      Rule *rule = model->waiting.length > 0 ? NULL : find_enabled (model, FALSE, now);

      has_stepped |= rule || model->waiting.length > 0;
      while (model->waiting.length > 0)
        g_queue_push_tail (&models[model->target].bag, g_queue_pop_head (&model->waiting));
      if (rule)
        take (model, rule, 0, now, &models[model->target].bag);
    }
  for (Model *model = models; model < models + N_MODELS; model++)
    while (model->bag.length > 0)
      {
        int value = GPOINTER_TO_INT (g_queue_pop_head (&model->bag));
        Rule *rule = find_enabled (model, TRUE, now);

        if (rule)
          take (model, rule, value, now, &model->waiting);
      }
  return has_stepped;
}

/* FALSE if it seems to loop. */
static gboolean
interpret (Model *models, gboolean is_parallel)
{
  int n_steps = 0;

  for (int i = 0; i < N_MODELS; i++)
    enter (&models[i], 0, 0);
  for (int now = 0; now <= END; now++)
    while (n_steps < MAX_STEPS && step (models, is_parallel, now))
      for (int i = 0; i < N_MODELS; i++)
        n_steps += 1 + (int) models[i].waiting.length;
  for (int i = 0; i < N_MODELS; i++)
    g_queue_clear (&models[i].waiting);
  return n_steps < MAX_STEPS;
}

static void
compare (const Model *models, const char *text, OrrRecordMode record)
{
  g_auto (Run) run = run_open (text, record);

  run_until (&run, END);
  for (int i = 0; i < N_MODELS; i++)
    {
      g_autofree char *name = g_strdup_printf ("m%d", i), *state = g_strdup_printf ("s%d", models[i].state);

      assert_reads (&run, name, "state", state);
      g_assert_cmpfloat (run_get (&run, name, "x"), ==, models[i].x);
    }
}

static void
test_random_machines (void)
{
  guint n_compared = 0;

  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = NULL;
      Model models[N_MODELS];

      for (int i = 0; i < N_MODELS; i++)
        invent (&models[i], rand);
      text = write_models (models, seed % 2);
      if (!interpret (models, seed % 2))
        continue;
      compare (models, text, seed % 3);
      n_compared++;
    }
  g_assert_cmpuint (n_compared, >, 150);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/machines/against-naive", test_random_machines);
  return g_test_run ();
}
