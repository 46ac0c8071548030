/* What is worked out from a trace, against plain loops over the rows that it was written from. */

#include "orr-test.h"
#include "trace/orr-clock.h"
#include "trace/orr-density.h"
#include "trace/orr-event-filter.h"
#include "trace/orr-survey.h"
#include "trace/orr-trace-writer.h"

#define N_CELLS 300

enum
{
  CELL_OUTPUT,
  CELL_DONE,
  PUMP_OUTPUT,
  PUMP_INPUT,
  N_CHANNELS
};
enum
{
  POND,
  PUMP,
  N_MODELS
};

typedef struct
{
  OrrTime time;
  guint32 channel, cell;
  int value;
} Row;

typedef struct
{
  const char *name;
  guint n_rows;
  OrrTime tick; /* times are multiples of it */
} Shape;

typedef struct
{
  OrrTrace *trace;
  Row *rows;
  guint n_rows;
} Run;

static OrrCode
encode (int value)
{
  return orr_code_for_decimal ((OrrDecimal){ value, 0 });
}

static guint
draw (guint limit)
{
  return (guint) g_test_rand_int_range (0, (int) limit);
}

/* Cells keep turning up, so early keyframes know fewer of them. */
static Row
make_row (OrrSpace *space, OrrTime time, guint index)
{
  Row row = { time, draw (N_CHANNELS), 0, (int) draw (index / ORR_CHUNK_ROWS % 2 ? 100000 : 7) };

  if (space->n_cells == 0 || (space->n_cells < N_CELLS && draw (300) == 0))
    space->n_logged =
        orr_space_add_cell (space, (guint32[]){ space->n_cells / 10, space->n_cells % 10 }, NULL) + 1;
  row.cell = row.channel <= CELL_DONE ? draw (space->n_cells) : 0;
  return row;
}

static void
set_up (Run *run, gconstpointer data)
{
  const Shape *shape = data;
  const OrrChannel channels[] = {
    { ORR_EVENT_OUTPUT, POND, POND, ORR_NONE, (char *) "depth", .on_cell = TRUE },
    { ORR_EVENT_DONE, POND, POND, ORR_NONE, (char *) "", .on_cell = TRUE, .bookkeeping = TRUE },
    { ORR_EVENT_OUTPUT, PUMP, ORR_NONE, ORR_NONE, (char *) "flow" },
    { ORR_EVENT_INPUT, PUMP, ORR_NONE, ORR_NONE, (char *) "start" },
  };
  g_autoptr (OrrTraceWriter) writer = NULL;
  OrrSpace *space = orr_space_new ("pond", 2);
  OrrTime time = ORR_SECOND;
  OrrRows rows;

  *run = (Run){ orr_trace_new (), g_new (Row, shape->n_rows), shape->n_rows };
  orr_trace_get_model (run->trace, orr_trace_add_model (run->trace, "pond"))->space = space;
  orr_trace_add_model (run->trace, "Pump");
  for (guint i = 0; i < N_CHANNELS; i++)
    orr_trace_add_channel (run->trace, &channels[i]);
  writer = orr_trace_writer_new (run->trace);
  orr_rows_init (&rows, shape->n_rows);
  for (guint i = 0; i < shape->n_rows; i++)
    {
      time += draw (4) ? 0 : shape->tick * (draw (1000) ? 1 + draw (9) : 100000);
      run->rows[i] = make_row (space, time, i);
      orr_rows_set_time (&rows, time);
      orr_rows_add (&rows, run->rows[i].channel, run->rows[i].cell, encode (run->rows[i].value));
      if (draw (5000) == 0 || i + 1 == shape->n_rows)
        {
          orr_trace_writer_append (writer, &rows);
          rows.n_rows = rows.n_instants = 0;
        }
    }
  orr_rows_clear (&rows);
  g_assert_true (orr_trace_writer_finish (writer));
}

static void
tear_down (Run *run, gconstpointer unused)
{
  orr_trace_unref (run->trace);
  g_free (run->rows);
}

static void
test_rows (Run *run, gconstpointer unused)
{
  g_assert_cmpuint (run->trace->n_rows, ==, run->n_rows);
  g_assert_cmpuint (orr_trace_locate_time (run->trace, ORR_TIME_END).row, ==, run->n_rows);
  for (OrrRow i = 0; i < run->n_rows; i++)
    {
      const Row *row = &run->rows[i];
      OrrEvent event = orr_trace_get_event (run->trace, i);

      g_assert_true (event.channel == row->channel && event.cell == row->cell &&
                     event.code == encode (row->value));
      g_assert_cmpint (orr_trace_get_time (run->trace, i), ==, row->time);
      if (i == 0 || row[-1].time < row->time)
        g_assert_cmpuint (orr_trace_count_rows (run->trace, row->time - 1), ==, i);
      if (i + 1 == run->n_rows || row[1].time > row->time)
        g_assert_cmpuint (orr_trace_count_rows (run->trace, row->time), ==, i + 1);
    }
}

static void
test_seek (Run *run, gconstpointer unused)
{
  g_autoptr (OrrValues) values = orr_values_new (run->trace);

  g_assert_true (run->n_rows < 100000 || run->trace->keyframes->len >= 2);
  for (guint round = 0; round < 60; round++)
    {
      OrrRow near_edge = draw (8) * ORR_CHUNK_ROWS + draw (3) - 1;
      OrrRow target = round % 2 ? draw (run->n_rows + 1) : MIN (near_edge, run->n_rows);
      OrrCode latest[N_CHANNELS][N_CELLS] = { 0 };
      OrrRow after[N_CHANNELS] = { 0 };

      for (OrrRow i = 0; i < target; i++)
        {
          after[run->rows[i].channel] = i + 1;
          if (run->rows[i].channel != CELL_DONE)
            latest[run->rows[i].channel][run->rows[i].cell] = encode (run->rows[i].value);
        }
      orr_values_seek (values, run->trace, target);
      for (guint channel = 0; channel < N_CHANNELS; channel++)
        {
          g_assert_cmpuint (values->tracks[channel].after, ==, after[channel]);
          for (guint cell = 0; cell < N_CELLS; cell++)
            g_assert_cmpuint (orr_values_get (values, channel, cell), ==, latest[channel][cell]);
        }
    }
}

static void
test_clock (Run *run, gconstpointer unused)
{
  const OrrTrace *trace = run->trace;
  guint n_gaps = 0;

  for (OrrRow i = 1; i < run->n_rows; i++)
    n_gaps += run->rows[i].time > run->rows[i - 1].time;
  for (OrrPace pace = ORR_PACE_TRUE; pace <= ORR_PACE_EQUAL; pace++)
    {
      g_autoptr (OrrClock) clock = orr_clock_new (trace, pace, 30);
      double before = 0;

      g_assert_cmpfloat (orr_clock_get_seconds (clock, trace->start), ==, 0);
      g_assert_cmpint (orr_clock_get_time (clock, -1), ==, trace->start);
      g_assert_cmpint (orr_clock_get_time (clock, 31), ==, trace->end);
      for (OrrRow i = 1, gap = 0; i < run->n_rows; i++)
        {
          OrrTime time = run->rows[i].time;
          OrrTime between = (run->rows[i - 1].time + time) / 2;
          double seconds;

          if (time == run->rows[i - 1].time)
            continue;
          seconds = orr_clock_get_seconds (clock, time);
          g_assert_cmpfloat (seconds, >, before);
          g_assert_cmpint (ABS (orr_clock_get_time (clock, orr_clock_get_seconds (clock, between)) - between),
                           <=, trace->end / 1000000000000);
          if (pace == ORR_PACE_TRUE)
            g_assert_cmpfloat_with_epsilon (
                seconds, 30 * (double) (time - trace->start) / (double) (trace->end - trace->start), 1e-9);
          else if (pace == ORR_PACE_EQUAL)
            g_assert_cmpfloat_with_epsilon (seconds, 30.0 * ++gap / n_gaps, 1e-9);
          else
            g_assert_cmpfloat (seconds - before, <, 5 * 30.0 / n_gaps);
          before = seconds;
        }
      g_assert_cmpfloat_with_epsilon (before, n_gaps ? 30 : 0, 1e-9);
    }
}

static const char *const queries[] = { "",        "PUMP", "kind:y >5", "pond(1, 2)",
                                       "flow =3", "4",    "<2 sta",    "nothing" };

static gboolean
matches (guint query, const Row *row)
{
  gboolean has_value = row->channel != CELL_DONE;
  const gboolean verdicts[] = {
    TRUE,
    row->channel >= PUMP_OUTPUT,
    (row->channel == CELL_OUTPUT || row->channel == PUMP_OUTPUT) && row->value > 5,
    row->channel <= CELL_DONE && row->cell == 12,
    row->channel == PUMP_OUTPUT && row->value == 3,
    has_value && row->value == 4,
    row->channel == PUMP_INPUT && row->value < 2,
    FALSE,
  };

  return verdicts[query];
}

static void
test_filter (Run *run, gconstpointer unused)
{
  for (guint i = 0; i < 2 * G_N_ELEMENTS (queries); i++)
    {
      gboolean bookkeeping = (gboolean) (i % 2);
      g_autoptr (OrrEventFilter) filter = orr_event_filter_new (run->trace, queries[i / 2], bookkeeping);
      OrrRow count = 0;

      while (!orr_event_filter_count (filter, 1))
        continue;
      for (OrrRow row = 0; row < run->n_rows; row++)
        {
          if (row % 7 == 0)
            g_assert_cmpuint (orr_event_filter_rank (filter, row), ==, count);
          if (matches (i / 2, &run->rows[row]) && (bookkeeping || run->rows[row].channel != CELL_DONE))
            g_assert_cmpuint (orr_event_filter_get_row (filter, count++), ==, row);
        }
      g_assert_cmpuint (orr_event_filter_get_length (filter), ==, count);
      g_assert_cmpuint (orr_event_filter_rank (filter, run->n_rows), ==, count);
    }
}

/* Narrow columns are exact. Wide ones are spread from the tallies of whole chunks. */
static void
test_density (Run *run, gconstpointer unused)
{
  static const guint32 lanes[N_MODELS] = { [POND] = ORR_NONE, [PUMP] = 0 };

  for (guint n_columns = 4; n_columns <= 400; n_columns *= 100)
    {
      g_autofree OrrRow *edges = g_new (OrrRow, n_columns + 1);
      g_autofree guint32 *counts = NULL;

      for (guint column = 0; column <= n_columns; column++)
        edges[column] = column * run->n_rows / n_columns;
      counts = orr_density_measure (run->trace, edges, n_columns, lanes, 1);
      for (guint column = 0; column < n_columns; column++)
        {
          double tolerance = 0.5 + (n_columns == 4 ? 0.05 * (edges[column + 1] - edges[column]) : 0);
          guint of_pump = 0;
          guint of_all = 0;

          for (OrrRow row = edges[column]; row < edges[column + 1]; row++)
            {
              of_pump += run->rows[row].channel >= PUMP_OUTPUT;
              of_all += run->rows[row].channel != CELL_DONE;
            }
          g_assert_cmpfloat_with_epsilon ((double) counts[column], of_pump, tolerance);
          g_assert_cmpfloat_with_epsilon ((double) counts[n_columns + column], of_all, tolerance);
        }
    }
}

static void
test_survey (Run *run, gconstpointer unused)
{
  g_autoptr (GArray) survey = orr_survey_cells (run->trace);
  const OrrCellPort *port = orr_survey_find_port (survey, POND, "");
  double low = INFINITY;
  double high = -INFINITY;

  for (OrrRow i = 0; i < run->n_rows; i++)
    if (run->rows[i].channel == CELL_OUTPUT)
      {
        low = MIN (low, run->rows[i].value);
        high = MAX (high, run->rows[i].value);
      }
  g_assert_cmpstr (port->name, ==, "depth");
  if (low > high)
    return;
  g_assert_cmpfloat (g_array_index (port->series, OrrSeries, 0).low, ==, low);
  g_assert_cmpfloat (g_array_index (port->series, OrrSeries, 0).high, ==, high);
}

int
main (int argc, char **argv)
{
  static const Shape shapes[] = {
    { "no-events", 0, ORR_SECOND },        { "one-event", 1, ORR_SECOND },
    { "one-time", ORR_CHUNK_ROWS + 1, 0 }, { "whole-chunks", 2 * ORR_CHUNK_ROWS, 1001 },
    { "long", 110000, ORR_MILLISECOND },   { "years", 3000, ORR_MINUTE },
  };
  static const struct
  {
    const char *name;
    void (*function) (Run *, gconstpointer);
  } tests[] = { { "rows", test_rows },     { "seek", test_seek },       { "clock", test_clock },
                { "filter", test_filter }, { "density", test_density }, { "survey", test_survey } };

  orr_test_init (&argc, &argv);
  for (guint s = 0; s < G_N_ELEMENTS (shapes); s++)
    for (guint t = 0; t < G_N_ELEMENTS (tests); t++)
      {
        g_autofree char *path = g_strdup_printf ("/%s/%s", tests[t].name, shapes[s].name);

        g_test_add (path, Run, &shapes[s], set_up, tests[t].function, tear_down);
      }
  return g_test_run ();
}
