#pragma once

#include "sim-fixture.h"
#include "trace/orr-event-text.h"

/* clang-format off */
#define BALL(name, position, rest) "<model name='" name "' id='" name "' shape='sphere' position='" position "' " rest ">"
#define BOX(name, position, size, rest) \
  "<model name='" name "' id='" name "' shape='box' position='" position "' size='" size "' " rest ">"
#define GROUP(name, rest) "<model name='" name "' id='" name "' shape='none' " rest ">"
#define END "</model>"
#define SOLID " collides='true' "
#define FLOW(of, rate) "<flow of='" of "' rate='" rate "'/>"
#define STOPS "<simulation stop-at-contact='true'/>"
/* clang-format on */

#define MICROSECOND 1e-6

typedef struct
{
  const char *words; /* "a begins b" */
  double seconds;
} Expected;

/* The rows of contacts are exactly @expected, which ends with a NULL. */
static inline void
assert_contacts (const Run *run, const Expected *expected)
{
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run->sim);

  for (OrrRow row = 0; row < trace->n_rows; row++)
    if (orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind == ORR_EVENT_CONTACT)
      {
        g_autoptr (GString) words = g_string_new (NULL);

        orr_event_append_field (words, trace, row, ORR_FIELD_SENDER);
        orr_event_append_field (g_string_append_c (words, ' '), trace, row, ORR_FIELD_PORT);
        orr_event_append_field (g_string_append_c (words, ' '), trace, row, ORR_FIELD_RECEIVER);
        g_assert_cmpstr (words->str, ==, expected->words);
        g_assert_cmpfloat_with_epsilon ((double) orr_trace_get_time (trace, row) / ORR_SECOND,
                                        expected->seconds, MICROSECOND);
        expected++;
      }
  g_assert_cmpstr (expected->words, ==, NULL);
}

#define EXPECT(run, ...) assert_contacts (run, (const Expected[]){ __VA_ARGS__, { NULL } })
#define EXPECT_NONE(run) assert_contacts (run, (const Expected[]){ { NULL } })

static inline Run
run_for (const char *elements, double seconds)
{
  Run run = run_open (elements, ORR_RECORD_ALL);

  run_until (&run, seconds);
  g_assert_cmpstr (
      orr_sim_get_ending (run.sim)->kind == ORR_ENDING_CONTACT ? NULL : orr_sim_get_ending (run.sim)->message,
      ==, NULL);
  return run;
}
