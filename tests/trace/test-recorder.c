/* Recording a run, and reading it back at any playhead. */

#include "orr-test-recorder.h"
#include "trace/orr-census-fields.h"
#include "trace/orr-chronicle.h"
#include "trace/orr-density.h"
#include "trace/orr-event-filter.h"

#define PLENTY (G_GUINT64_CONSTANT (1) << 30)

/* Bit for bit, which tells 3 from 3.0 and 0 from -0. */
static void
assert_identical (OrrExprValue a, OrrExprValue b)
{
  g_assert_cmpint (a.kind, ==, b.kind);
  g_assert_cmpuint (a.length, ==, b.length);
  if (a.kind == ORR_EXPR_STRING)
    g_assert_cmpmem (a.text, a.length, b.text, b.length);
  else if (a.kind == ORR_EXPR_VECTOR)
    g_assert_cmpmem (a.parts, 24, b.parts, 24);
  else if (a.kind != ORR_EXPR_ARRAY && a.kind != ORR_EXPR_RECORD)
    g_assert_cmpint (a.integer, ==, b.integer);
  for (guint i = 0; a.kind == ORR_EXPR_ARRAY && i < a.length; i++)
    assert_identical (a.items[i], b.items[i]);
  for (guint i = 0; a.kind == ORR_EXPR_RECORD && i < a.length; i++)
    {
      g_assert_cmpstr (a.fields[i].name, ==, b.fields[i].name);
      assert_identical (a.fields[i].value, b.fields[i].value);
    }
}

static OrrExprValue
get_variable (const TaleEntity *entity, OrrTime time, OrrArena *arena)
{
  const OrrSegment *motion = &entity->motion;
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = orr_segment_get_part (motion, i, orr_segment_get_seconds (motion, time));
  return motion->n_parts == 0   ? entity->variable
         : motion->n_parts == 1 ? orr_expr_real (parts[0])
                                : orr_expr_vector (parts[0], parts[1], parts[2], arena);
}

static void
assert_state (const OrrTrace *trace, OrrValues *values, const TaleState *state)
{
  OrrMoment moment = { trace, values, state->playhead.time };
  g_auto (OrrArena) arena = { 0 };

  orr_values_seek (values, trace, state->playhead.row);
  if (state->playhead.row > 0)
    g_assert_cmpint (orr_trace_get_time (trace, state->playhead.row - 1), <=, moment.time);
  g_assert_cmpuint (orr_trace_count_rows (trace, moment.time - 1), <=, state->playhead.row);
  for (guint32 i = 1; i < trace->models->len; i++)
    {
      const TaleEntity *entity = &state->entities[i];
      const OrrRunStep *step = orr_moment_get_step (moment, i);

      g_assert_cmpint (orr_moment_exists (moment, i), ==, entity->is_alive);
      if (!entity->is_alive)
        continue;
      g_assert_cmpuint (orr_moment_get_parent (moment, i), ==, entity->parent);
      g_assert_cmpuint (orr_moment_get_serial (moment, i), ==, entity->serial);
      g_assert_cmpstr (step ? step->label : NULL, ==, entity->step < 0 ? NULL : tale_labels[entity->step]);
      g_assert_cmpint (orr_moment_get_entry_time (moment, i), ==, entity->entered);
      assert_identical (orr_moment_read (moment, i, "v", &arena), get_variable (entity, moment.time, &arena));
    }
}

static void
test_twin (void)
{
  g_autoptr (Tale) tale = tale_new (ORR_TEST_SEED, PLENTY);
  g_autoptr (GArray) states = g_array_new (FALSE, FALSE, sizeof (TaleState));
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrValues) values = NULL;

  for (guint i = 0; tale->now.playhead.row < 5 * ORR_CHUNK_ROWS + 100; i++)
    {
      tale_go_on (tale);
      if (i < 100 || i % 401 == 0 || tale->now.playhead.row % ORR_CHUNK_ROWS == 0)
        g_array_append_val (states, tale->now);
    }
  trace = orr_recorder_snapshot (tale->recorder, NULL, 0);
  values = orr_values_new (trace);
  g_assert_cmpuint (trace->keyframes->len, >, 1);
  g_assert_cmpuint (trace->models->len, ==, TALE_ENTITIES);
  for (guint i = 0; i < states->len; i++)
    assert_state (trace, values, &g_array_index (states, TaleState, i));
  for (guint i = states->len; i-- > 0;)
    assert_state (trace, values, &g_array_index (states, TaleState, i));
}

/* Snapshots are looked at only once the run has gone on. */
static void
test_snapshots (void)
{
  g_autoptr (Tale) watched = tale_new (7, PLENTY);
  g_autoptr (Tale) alone = tale_new (7, PLENTY);
  g_autoptr (Tale) counted = tale_new (7, 0);
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_trace_unref);
  g_autoptr (GArray) states = g_array_new (FALSE, FALSE, sizeof (TaleState));
  g_autoptr (OrrTrace) whole = NULL;
  const OrrTrace *last;

  for (guint i = 0; i <= 30000; i++)
    {
      tale_go_on (watched);
      tale_go_on (alone);
      tale_go_on (counted);
      if (i > 60 && i % 1000 != 0 && watched->now.playhead.row % ORR_CHUNK_ROWS != 0)
        continue;
      g_ptr_array_add (traces, orr_recorder_snapshot (watched->recorder, NULL, i));
      g_array_append_val (states, watched->now);
    }
  whole = orr_recorder_snapshot (alone->recorder, NULL, 0);
  last = traces->pdata[traces->len - 1];
  for (guint i = 0; i < traces->len; i++)
    {
      const OrrTrace *trace = traces->pdata[i];
      const TaleState *state = &g_array_index (states, TaleState, i);
      g_autoptr (OrrValues) values = orr_values_new (trace);

      g_assert_cmpuint (trace->n_rows, ==, state->playhead.row);
      g_assert_cmpint (trace->end, ==, state->playhead.time);
      g_assert_cmpuint (trace->models->len, ==, state->n_entities);
      g_assert_true (orr_trace_extends (last, trace));
      g_assert_false (orr_trace_extends (whole, trace));
      g_assert_cmpint (trace->channels == last->channels, ==, trace->models->len == last->models->len);
      assert_state (trace, values, state);
    }
  g_assert_false (orr_trace_extends (traces->pdata[0], last));
  g_assert_cmpuint (orr_recorder_count_rows (counted->recorder), ==, whole->n_rows);
  g_assert_cmpuint (last->run->size, ==, whole->run->size);
  for (OrrRow row = 0; row < whole->n_rows; row++)
    {
      g_assert_cmpuint (orr_trace_get_event (last, row).code, ==, orr_trace_get_event (whole, row).code);
      g_assert_cmpint (orr_trace_get_time (last, row), ==, orr_trace_get_time (whole, row));
    }
}

/* Each row holds 1000 bytes, so 9 MB, which spans segments of the heap, is some 9000 rows. */
static void
test_budget (void)
{
  g_autoptr (Tale) tale = tale_new (1, 9000000);
  g_autofree char *text = g_strnfill (1000, 'x');
  g_autoptr (OrrTrace) trace = NULL;

  while (!orr_recorder_is_full (tale->recorder))
    orr_recorder_write_value (tale->recorder, tale->channels[1].out, orr_expr_string (orr_span (text)));
  trace = orr_recorder_snapshot (tale->recorder, NULL, 0);
  g_assert_cmpuint (trace->n_rows, >, 8900);
  g_assert_cmpuint (trace->n_rows, <, 9020);
  for (OrrRow row = 0; row < trace->n_rows; row++)
    {
      OrrValue value = orr_trace_decode (trace, orr_trace_get_event (trace, row).code);

      g_assert_cmpmem (value.text, value.length, text, 1000);
    }
}

static OrrTrace *
record_short_story (Tale *tale)
{
  OrrRecorder *recorder = tale->recorder;
  OrrExprField fields[] = { { "part", orr_expr_model (4, 1) },
                            { "at", orr_expr_vector (1, 2.5, 0, &tale->arena) },
                            { "ok", orr_expr_boolean (TRUE) } };

  tale_make_part (tale);
  orr_recorder_write_step (recorder, tale->channels[1].steps, 0);
  orr_recorder_set_time (recorder, 2 * ORR_SECOND);
  orr_recorder_write_value (recorder, tale->channels[1].out,
                            (OrrExprValue){ ORR_EXPR_RECORD, 3, .fields = fields });
  orr_recorder_write_step (recorder, tale->channels[1].steps, 2);
  orr_recorder_write_meeting (recorder, tale->channels[3].meeting, 4, orr_expr_real (0.5));
  orr_recorder_write_life (recorder, tale->channels[4].life, 3, 1);
  orr_recorder_write_step (recorder, tale->channels[3].steps, 1);
  orr_recorder_write_segment (recorder, tale->channels[4].variable,
                              &(OrrSegment){ 2 * ORR_SECOND, 1, 1, 2, { { 7, 1 } } });
  orr_recorder_write_life (recorder, tale->channels[4].life, ORR_NONE, 1);
  orr_recorder_write_step (recorder, tale->channels[4].steps, 0);
  return orr_recorder_snapshot (recorder, NULL, 4);
}

static void
test_words (void)
{
  g_autoptr (Tale) tale = tale_new (1, PLENTY);
  g_autoptr (OrrTrace) trace = record_short_story (tale);
  g_autofree char *text = tale_describe (trace);
  g_autoptr (GString) rests = g_string_new (NULL);

  g_assert_true (g_str_has_prefix (text, "00:00:00:000|L|part#1|||made"));
  g_assert_cmpstr (strchr (text, '\n') + 1, ==,
                   "00:00:00:000|T|belt|||→ ajar · open\n"
                   "00:00:02:000|Y|belt|arm, hand|out|{part: part#1, at: [1, 2.5, 0], ok: true}\n"
                   "00:00:02:000|T|belt|||count\n"
                   "00:00:02:000|C|hand|part#1|c|0.5\n"
                   "00:00:02:000|L|part#1|||moved into hand\n"
                   "00:00:02:000|T|hand|||→ shut · close\n"
                   "00:00:02:000|V|part#1||v|moving from 7\n"
                   "00:00:02:000|L|part#1|||destroyed\n"
                   "00:00:02:000|T|part#1|||→ ajar · open\n");
  for (OrrRow row = 0; row <= trace->n_rows; row++)
    g_string_append_c (rests, orr_run_is_rest (trace, row) ? '^' : '.');
  g_assert_cmpstr (rests->str, ==, "^.^.^.....^");
  g_assert_true (orr_value_equal (
      orr_value_get_field (orr_trace_decode (trace, orr_trace_get_event (trace, 2).code), "at"),
      orr_value_parse (orr_span ("[1, 2.5, 0]"))));
}

static void
test_filter (void)
{
  static const struct
  {
    const char *query;
    OrrRow n_matches;
  } samples[] = {
    { "kind:t", 4 },      { "kind:Out", 1 }, { "ajar", 2 },   { "hand", 3 }, { "belt count", 1 },
    { "part kind:c", 1 }, { "=0.5", 1 },     { "kind:v", 0 }, { "0.5", 1 },
  };
  g_autoptr (Tale) tale = tale_new (1, PLENTY);
  g_autoptr (OrrTrace) trace = record_short_story (tale);

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (OrrEventFilter) filter = orr_event_filter_new (trace, samples[i].query, FALSE);

      g_assert_true (orr_event_filter_count (filter, 1));
      g_assert_cmpuint (orr_event_filter_get_length (filter), ==, samples[i].n_matches);
    }
}

/* So many that chunks are not tallied. One row in four is the hand's. */
static void
test_many_channels (void)
{
  g_autoptr (Tale) tale = tale_new (1, PLENTY);
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint32 lanes[] = { ORR_NONE, ORR_NONE, ORR_NONE, 0 };
  const OrrRow edges[] = { 0, 40000 };
  g_autoptr (OrrTrace) early = NULL;
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrEventFilter) filter = NULL;
  g_autofree guint32 *density = NULL;

  for (guint i = 0; i < 3000; i++)
    orr_recorder_add_channel (tale->recorder, 1, ORR_EVENT_VARIABLE, "spare");
  for (guint i = 0; i < edges[1]; i++)
    {
      if (i == 20000)
        early = orr_recorder_snapshot (tale->recorder, NULL, 0);
      orr_recorder_write_value (tale->recorder, tale->channels[i % 4 ? 2 : 3].out, orr_expr_integer (i));
    }
  trace = orr_recorder_snapshot (tale->recorder, NULL, 0);
  g_assert_cmpuint (orr_trace_get_chunk (trace, 0)->n_tallies, ==, 0);
  g_assert_cmpuint (orr_trace_count_on (trace, g_array_append_val (wanted, tale->channels[3].out)), ==,
                    10000);
  g_assert_cmpuint (orr_trace_count_kind (trace, ORR_EVENT_OUTPUT), ==, 40000);
  density = orr_density_measure (trace, edges, 1, lanes, 1);
  g_assert_cmpfloat_with_epsilon (density[0], 10000, 1000);
  g_assert_cmpuint (density[1], ==, 40000);
  filter = orr_event_filter_new (early, "hand", FALSE);
  g_assert_true (orr_event_filter_count (filter, 9) && orr_event_filter_extend (filter, trace) &&
                 orr_event_filter_count (filter, 9));
  g_assert_cmpuint (orr_event_filter_get_length (filter), ==, 10000);
  g_assert_cmpuint (orr_event_filter_get_row (filter, 9999), ==, 39996);
}

/* Against a plain search, as the run grows and other channels come into view, a chunk at a time. */
static void
test_chronicle (void)
{
  g_autoptr (Tale) tale = tale_new (ORR_TEST_SEED, PLENTY);
  g_autoptr (OrrChronicle) chronicle = orr_chronicle_new ();

  for (guint32 round = 1; round <= 4; round++)
    {
      g_autoptr (GArray) channels = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_autoptr (OrrTrace) trace = NULL;

      while (tale->now.playhead.row < round * 12000)
        tale_go_on (tale);
      trace = orr_recorder_snapshot (tale->recorder, NULL, 0);
      for (guint32 channel = round; channel < round + 3; channel++)
        g_array_append_val (channels, channel);
      while (!orr_chronicle_update (chronicle, trace, channels, 0))
        g_assert_cmpuint (orr_chronicle_count_known (chronicle, round + 2), <, trace->n_rows);
      for (guint32 channel = round; channel < round + 3; channel++)
        for (OrrRow row = 0, last = ORR_NONE; row <= trace->n_rows; row++)
          {
            g_assert_cmpuint (orr_chronicle_find_last (chronicle, channel, row), ==, last);
            if (row < trace->n_rows && orr_trace_get_row_channel (trace, row) == channel)
              last = row;
          }
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/recorder/twin", test_twin);
  g_test_add_func ("/recorder/snapshots", test_snapshots);
  g_test_add_func ("/recorder/budget", test_budget);
  g_test_add_func ("/recorder/chronicle", test_chronicle);
  g_test_add_func ("/recorder/words", test_words);
  g_test_add_func ("/recorder/filter", test_filter);
  g_test_add_func ("/recorder/many-channels", test_many_channels);
  return g_test_run ();
}
