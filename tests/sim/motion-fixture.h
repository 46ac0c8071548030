#pragma once

#include "sim-fixture.h"

#define REAL(name, initial) "<variable name='" name "' type='real' initial='" initial "'/>"
#define FLOW(of, rate) "<flow of='" of "' rate='" rate "'/>"
#define FLOW_IN(state, of, rate) "<flow state='" state "' of='" of "' rate='" rate "'/>"
#define MODEL(name, parts) "<model name='" name "' id='" name "' shape='box'>" parts "</model>"
#define AT_START(action) "<state name='going' entry='" action "'/>"

/* A model whose variable "at" is when @guard first held, or -1. */
#define WATCHER(name, guard)                                                                                 \
  MODEL (name, REAL ("at", "-1") "<transition guard='at &lt; 0 and (" guard ")' action='at = time'/>")

#define assert_near(run, path, source, expected, margin)                                                     \
  g_assert_cmpfloat_with_epsilon (run_get (run, path, source), expected, margin)

static inline Run
run_for (const char *elements, double seconds)
{
  Run self = run_open (elements, ORR_RECORD_ALL);

  run_until (&self, seconds);
  g_assert_cmpstr (orr_sim_get_ending (self.sim)->message, ==, NULL);
  return self;
}

/* Returns when the run stopped, in seconds. */
static inline double
assert_fault (const char *elements, const char *words)
{
  g_auto (Run) run = run_open (elements, ORR_RECORD_ALL);

  run_until (&run, 1000);
  assert_ending (&run, ORR_ENDING_FAULT);
  assert_says (orr_sim_get_ending (run.sim)->message, words);
  return (double) orr_sim_get_ending (run.sim)->time / ORR_SECOND;
}

static inline void
assert_refused (const char *elements, const char *words)
{
  g_auto (Run) run = run_try (elements, (OrrSimOptions){ 0 });

  g_assert_null (run.sim);
  assert_says (((OrrProblem *) run.problems->pdata[0])->message, words);
}

/* The recording is the same when the run is taken in ragged slices. */
static inline void
assert_slicing_is_harmless (const char *elements, double seconds)
{
  g_auto (Run) whole = run_for (elements, seconds), sliced = run_open (elements, ORR_RECORD_ALL);
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  g_autofree char *expected = run_dump (&whole), *found = NULL;

  for (OrrTime time = 0, end = (OrrTime) (seconds * ORR_SECOND); time < end;
       time += (OrrTime) (g_rand_double (dice) * seconds / 50 * ORR_SECOND))
    while (!orr_sim_run (sliced.sim, time, 3))
      continue;
  run_until (&sliced, seconds);
  found = run_dump (&sliced);
  g_assert_cmpstr (found, ==, expected);
}
