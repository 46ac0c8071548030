/* The trace of a cell space: exact values, seeking, growth, and what follows it in a project. */

#include "../sim/sim-fixture.h"
#include "model/orr-cell-reading.h"
#include "orr-test-scene.h"
#include "project/orr-pilot.h"
#include "project/orr-project-derived.h"
#include "scene/orr-stage.h"
#include "trace/orr-run-cells.h"

#define SPACE(attributes, rules, parts)                                                                      \
  "<cell-space name='s' id='s' rules='r' " attributes "><cell-rules name='r' id='r'>" rules                  \
  "</cell-rules>" parts "</cell-space>"

#define N_CELLS 3000
#define N_SECONDS 40

/* By its number mod 3, a cell takes a literal that single precision changes, a true double, or a whole
 * number. */
static double
expect_out (guint32 cell, guint second)
{
  if (second == 0)
    return 0.7f;
  return cell % 3 == 0   ? (second % 2 ? 0.1f : 123.4f)
         : cell % 3 == 1 ? second / 10.0
                         : (double) cell * second;
}

static void
test_exact (void)
{
  g_auto (Run) run = run_open (
      SPACE ("dimensions='3000' precision='single' start-value='0.7'",
             "rule : { if(odd($n), 0.1, 123.4) } { $n := $n + 1; } 1000 { remainder(cellPos(0), 3) = 0 }"
             "rule : { $n / 10 } { $n := $n + 1; } 1000 { remainder(cellPos(0), 3) = 1 }"
             "rule : { cellPos(0) * $n } { $n := $n + 1; } 1000 { t }",
             "<cell-variable name='n'/>"),
      ORR_RECORD_ALL);
  guint32 entity = run_find (&run, "s");
  g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (
      orr_population_get (orr_sim_get_population (run.sim), entity)->body, FALSE, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrValues) values = NULL;

  run_until (&run, N_SECONDS);
  trace = orr_sim_snapshot (run.sim);
  values = orr_values_new (trace);
  g_assert_cmpuint (trace->keyframes->len, >, 2);
  g_assert_cmpuint (orr_trace_count_kind (trace, ORR_EVENT_STEP), ==, N_SECONDS + 1);
  g_assert_cmpuint (orr_trace_count_kind (trace, ORR_EVENT_OUTPUT), ==, N_CELLS * N_SECONDS);
  for (guint i = 0; i < 60; i++)
    {
      guint second = i == 0 ? 0 : (guint) g_rand_int_range (rand, 0, N_SECONDS + 1);
      OrrRow row = orr_trace_count_rows (trace, second * ORR_SECOND);
      OrrCellValue value;

      orr_values_seek (values, trace, row);
      g_assert_true (orr_run_is_rest (trace, row) && !orr_run_is_rest (trace, row - 1));
      for (guint32 cell = 0; cell < N_CELLS; cell += 7)
        {
          orr_moment_read_cell ((OrrMoment){ trace, values }, entity, plan, cell, 0, &value);
          g_assert_cmpfloat (value.parts[0], ==, expect_out (cell, second));
          orr_moment_read_cell ((OrrMoment){ trace, values }, entity, plan, cell, 1, &value);
          g_assert_cmpfloat (value.parts[0], ==, second + 1);
        }
    }
  assert_reads (&run, NULL, "cell(s, [0])", "123.4");
  assert_reads (&run, NULL, "cells(s, 123.4)", "1000");
  assert_reads (&run, NULL, "cells(s, 41, \"$n\")", "3000");
}

static void
test_slices (void)
{
  g_auto (Run) run =
      run_open (SPACE ("dimensions='400, 400'", "rule : { 1 - (0,0) } 1 { t }", ""), ORR_RECORD_COUNT);

  g_assert_false (orr_sim_run (run.sim, ORR_TIME_END, 20000));
  g_assert_cmpuint (orr_sim_count_transitions (run.sim), <=, 3 * 160000);
}

static OrrProject *
make_project (const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery version='1'>", elements, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("cells.orrery", text, -1);

  return orr_test_open_path (path);
}

static void
settle (OrrProject *project)
{
  for (; orr_project_is_run_busy (project); g_usleep (200))
    orr_project_poll_run (project);
}

static const OrrActor *
show (OrrProject *project, double seconds)
{
  const OrrStage *stage;

  orr_project_run_until (project, (OrrTime) (seconds * ORR_SECOND));
  settle (project);
  orr_player_seek (project, (OrrTime) (seconds * ORR_SECOND));
  stage = orr_project_get_frame (project)->stage;
  return orr_stage_get_actor (stage, g_array_index (stage->spaces, guint32, stage->spaces->len - 1));
}

static void
test_growth (void)
{
  g_autoptr (OrrProject) project =
      make_project (SPACE ("", "rule : { remainder((0,0) + 1, 50) } 1000 { t }", ""));
  g_autoptr (GArray) survey = NULL;

  g_assert_cmpfloat (show (project, 3)->cells->relief_high, ==, 3);
  g_assert_cmpfloat (show (project, 20)->cells->relief_high, ==, 20);
  g_assert_cmpfloat (show (project, 60)->cells->relief_high, ==, 49);
  survey = g_array_ref (orr_project_get_replay (project)->survey);
  g_assert_cmpfloat (show (project, 200)->cells->relief_high, ==, 49);
  g_assert_true (orr_project_get_replay (project)->survey == survey);
}

static void
test_made (void)
{
  g_autoptr (OrrProject) project =
      make_project ("<model name='part' definition='true'>" SPACE (
          "", "rule : { (0,0) + 1 } 1000 { t }",
          "") "</model>"
              "<model name='maker'>" STATE ("a")
                        STATE ("b") "<transition from='a' to='b' after='2' action='create(part)'/></model>");

  orr_project_run_until (project, ORR_SECOND);
  settle (project);
  g_assert_cmpuint (orr_project_get_frame (project)->stage->spaces->len, ==, 1); /* the definition's */
  g_assert_cmpfloat (show (project, 6)->cells->relief_high, ==, 4);
}

static void
test_editing (void)
{
  g_autoptr (OrrProject) project = make_project (SPACE ("", "rule : 4 1000 { t }", ""));
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *space = show (project, 2)->node;

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (document, orr_node_find_child (space, &orr_cell_rules_type), "text",
                    (OrrDatum){ .text = "rule : 9 1000 { t }" });
  orr_document_commit (document);
  g_assert_true (orr_project_is_run_stale (project));
  g_assert_cmpfloat (show (project, 2)->cells->relief_high, ==, 9);
}

static void
test_states (void)
{
  g_autoptr (OrrProject) project = make_project (SPACE (
      "dimensions='2'", "rule : 1 { 1000 + 1000 * cellPos(0) } { t }",
      STATE ("dark") STATE ("lit") "<rule from='dark' to='lit' port='out' match='equals' value='1'/>"));

  for (guint second = 0; second < 3; second++)
    {
      const OrrActor *actor = show (project, second + 0.5);
      guint32 states[2];

      orr_machine_get_states (actor->machine, orr_project_get_playhead (project).row, states);
      g_assert_cmpuint (states[0], ==, second >= 1);
      g_assert_cmpuint (states[1], ==, second >= 2);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/cell-runs/exact", test_exact);
  g_test_add_func ("/cell-runs/slices", test_slices);
  g_test_add_func ("/cell-runs/growth", test_growth);
  g_test_add_func ("/cell-runs/made", test_made);
  g_test_add_func ("/cell-runs/editing", test_editing);
  g_test_add_func ("/cell-runs/states", test_states);
  return g_test_run ();
}
