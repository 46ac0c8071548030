#include "literal-simulator.h"
#include "orr-test.h"
#include "routed-kernel.h"
#include "sim/orr-sim.h"

/* Whole runs of documents, with machines and motion, against the paper's algorithms. They are compared at
 * each of its frames. */

#define END (8 * ORR_SECOND)
#define FRAME (750 * ORR_MILLISECOND)
#define STEP (400 * ORR_MILLISECOND)
#define MAX_FIRINGS 300
#define TOLERANCE 1e-6

typedef struct
{
  OrrSim *sim;
  OrrArena arena;
  guint n_drawn, n_culled;
} Trial;

static OrrExprValue
evaluate (Trial *self, int part, const char *source)
{
  g_autoptr (GError) error = NULL;
  OrrExprValue value;

  orr_sim_evaluate (self->sim, part, source, &self->arena, &value, &error);
  g_assert_no_error (error);
  return value;
}

/* Its corners are where the paper has them, and so inside the spheres of every model around it. */
static void
compare_geometry (Trial *self, const Literal *literal, int m)
{
  double corners[N_CORNERS][3];

  for (int i = 0; i < N_CORNERS; i++)
    {
      g_autofree char *source = g_strdup_printf ("where(self, (%d, %d, %d))", i & 1, i >> 1 & 1, i >> 2);

      memcpy (corners[i], evaluate (self, m, source).parts, sizeof corners[i]);
      g_assert_cmpfloat (get_distance (corners[i], literal->simulators[m].uG[i]), <, TOLERANCE);
      for (int around = m; around >= 0; around = literal->model->parts[around].parent)
        g_assert_cmpfloat (get_distance (corners[i], literal->simulators[around].BS_T.center), <,
                           literal->simulators[around].BS_T.radius + TOLERANCE);
    }
  g_assert_cmpint (literal->drawn[m], ==, contain (sphere_around_corners (corners)) != DISJOINT);
  (*(literal->drawn[m] ? &self->n_drawn : &self->n_culled))++;
}

static void
compare_frame (const Literal *literal, OrrTime time, gpointer data)
{
  Trial *self = data;

  orr_sim_run (self->sim, time, G_MAXUINT64);
  g_assert_cmpint (orr_sim_get_ending (self->sim)->kind, <=, ORR_ENDING_QUIET);
  for (int m = 1; m < literal->model->n_parts; m++)
    {
      compare_geometry (self, literal, m);
      if (!literal->model->parts[m].behaves)
        continue;
      g_assert_cmpint (evaluate (self, m, "total").integer, ==, literal->simulators[m].life.sum);
      g_assert_cmpint (evaluate (self, m, "state").length, ==, literal->simulators[m].life.phase);
    }
}

static void
test_against_literal (gconstpointer is_parallel)
{
  Trial trial = { 0 };

  for (guint32 seed = 1000; seed < 1040; seed++)
    {
      g_autoptr (GString) xml = g_string_new (is_parallel ? "<simulation formalism='parallel'/>" : "");
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      g_autoptr (OrrDocument) document = NULL;
      g_autoptr (OrrSim) sim = NULL;
      Hierarchy model;
      g_auto (Literal) literal = { 0 };

      make_hierarchy (&model, seed);
      write_part (&model, 0, xml);
      document = parse_elements (xml->str);
      trial.sim = sim = orr_sim_new (
          document, &(OrrSimOptions){ seed % 2 ? ORR_RECORD_ALL : ORR_RECORD_NOTHING }, problems);
      g_assert_cmpstr (sim ? NULL : ((OrrProblem *) problems->pdata[0])->message, ==, NULL);
      literal_init (&literal, &model, is_parallel != NULL);
      literal.on_frame = compare_frame;
      literal.data = &trial;
      literal_run (&literal, END, FRAME, STEP, MAX_FIRINGS);
      orr_arena_clear (&trial.arena);
    }
  g_assert_cmpuint (trial.n_drawn, >, 500);
  g_assert_cmpuint (trial.n_culled, >, 500);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/literal-machines/select", NULL, test_against_literal);
  g_test_add_data_func ("/literal-machines/parallel", "parallel", test_against_literal);
  return g_test_run ();
}
