#include "trace/orr-clock.h"

#include "base/orr-array.h"

#include <math.h>

/* A gap is idle for what it lasts beyond this many typical gaps. */
#define IDLE_FACTOR 3
#define SAMPLED_GAPS 1024
/* The instants from one mark to the next, which bounds the work of a conversion. */
#define MARK_SPACING 64

typedef struct
{
  guint chunk, instant;
} Position;

typedef struct
{
  Position position;
  OrrTime time;
  OrrTime weight; /* of every gap before it */
} Mark;

/* A gap between instants weighs its length, up to longest_gap. A limit of one tick makes them all equal. */
struct _OrrClock
{
  const OrrTrace *trace;
  OrrTime longest_gap;
  GArray *marks; /* empty when no gap is shortened */
  double duration;
  double total_weight;
};

/* Moves @mark to the next instant, or returns FALSE at the last. */
static gboolean
advance (const OrrClock *self, Mark *mark)
{
  Position next = { mark->position.chunk, mark->position.instant + 1 };
  OrrTime time;

  if (next.instant == orr_trace_get_chunk (self->trace, next.chunk)->n_instants)
    next = (Position){ next.chunk + 1, 0 };
  if (next.chunk == self->trace->chunks->len)
    return FALSE;
  time = orr_chunk_get_time (orr_trace_get_chunk (self->trace, next.chunk), next.instant);
  *mark = (Mark){ next, time, mark->weight + MIN (time - mark->time, self->longest_gap) };
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const OrrTime *) a, *(const OrrTime *) b);
}

/* The median gap, over a sample that thins out as the log grows. */
static OrrTime
find_typical_gap (const OrrClock *self)
{
  g_autoptr (GArray) gaps = orr_array_new (sizeof (OrrTime), NULL);
  Mark mark = { .time = self->trace->start };
  guint64 n_instants = 0;
  guint64 seen = 0;

  for (guint i = 0; i < self->trace->chunks->len; i++)
    n_instants += orr_trace_get_chunk (self->trace, i)->n_instants;
  for (OrrTime before = mark.time; advance (self, &mark); before = mark.time)
    if (mark.time > before && seen++ % (n_instants / SAMPLED_GAPS | 1) == 0)
      g_array_append_vals (gaps, &(OrrTime){ mark.time - before }, 1);
  g_array_sort (gaps, compare_times);
  return g_array_index (gaps, OrrTime, (gaps->len - 1) / 2);
}

OrrClock *
orr_clock_new (const OrrTrace *trace, OrrPace pace, double duration)
{
  OrrClock *self = g_new0 (OrrClock, 1);
  Mark mark = { .time = trace->start };
  guint64 count = 0;

  self->trace = trace;
  self->duration = duration;
  self->marks = orr_array_new (sizeof (Mark), NULL);
  self->total_weight = (double) (trace->end > trace->start ? trace->end - trace->start : ORR_SECOND);
  if (pace == ORR_PACE_TRUE || trace->end == trace->start)
    return self;

  self->longest_gap = pace == ORR_PACE_EQUAL ? 1 : find_typical_gap (self);
  if (pace == ORR_PACE_SKIP_GAPS)
    self->longest_gap = MIN (self->longest_gap, ORR_TIME_MAX / IDLE_FACTOR) * IDLE_FACTOR;
  do
    {
      if (count++ % MARK_SPACING == 0)
        g_array_append_val (self->marks, mark);
    }
  while (advance (self, &mark));
  self->total_weight = (double) mark.weight;
  return self;
}

OrrClock *
orr_clock_new_real (const OrrTrace *trace, double speed)
{
  OrrClock *self = orr_clock_new (trace, ORR_PACE_TRUE, 1);

  self->total_weight = speed * ORR_SECOND;
  return self;
}

void
orr_clock_free (OrrClock *self)
{
  g_array_unref (self->marks);
  g_free (self);
}

/* Finds the gap that holds a time or a weight; pass infinity for the other. It must lie before the end. */
static void
find_gap (const OrrClock *self, OrrTime time, double weight, Mark *before, Mark *after)
{
  const Mark *marks = (const Mark *) self->marks->data;
  guint index;

  ORR_PARTITION (index, self->marks->len,
                 marks[index].time <= time && (double) marks[index].weight <= weight);
  *after = marks[index - 1];
  do
    *before = *after;
  while (advance (self, after) && after->time <= time && (double) after->weight <= weight);
}

double
orr_clock_get_seconds (const OrrClock *self, OrrTime time)
{
  const OrrTrace *trace = self->trace;
  double weight = (double) (time - trace->start);
  Mark before, after;

  if (self->marks->len > 0 && (time <= trace->start || time >= trace->end))
    weight *= self->total_weight / (double) (trace->end - trace->start);
  else if (self->marks->len > 0)
    {
      find_gap (self, time, INFINITY, &before, &after);
      weight = (double) before.weight + (double) (after.weight - before.weight) *
                                            (double) (time - before.time) /
                                            (double) (after.time - before.time);
    }
  return weight / self->total_weight * self->duration;
}

OrrTime
orr_clock_get_time (const OrrClock *self, double seconds)
{
  const OrrTrace *trace = self->trace;
  double weight = MAX (seconds, 0) / self->duration * self->total_weight;
  Mark before, after;

  if (weight >= (self->marks->len > 0 ? self->total_weight : (double) (trace->end - trace->start)))
    return trace->end;
  if (self->marks->len == 0)
    return MIN (trace->start + llround (weight), trace->end);
  find_gap (self, G_MAXINT64, weight, &before, &after);
  return before.time + llround ((weight - (double) before.weight) / (double) (after.weight - before.weight) *
                                (double) (after.time - before.time));
}
