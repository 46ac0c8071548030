#include "trace/orr-clock.h"

#include "base/orr-array.h"
#include "trace/orr-digest.h"

#include <math.h>

/* A gap is idle for what it lasts beyond this many typical gaps. */
#define IDLE_FACTOR 3
#define SAMPLED_GAPS 1024
/* The instants from one mark to the next, which bounds the work of a conversion. */
#define MARK_SPACING 64
/* The chunks whose marks are kept. */
#define N_MARKED 64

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

struct _OrrClock
{
  const OrrTrace *trace;
  OrrGapWeights weights;
  double duration;
  double total_weight;
  GMutex lock;
  GArray *marks[N_MARKED]; /* each of one chunk, or NULL */
};

/* Moves @mark to the next instant, or returns FALSE at the last. */
static gboolean
advance (const OrrClock *self, Mark *mark)
{
  Position next = { mark->position.chunk, mark->position.instant + 1 };
  OrrTime time;

  if (next.instant == orr_trace_peek_chunk (self->trace, next.chunk)->n_instants)
    next = (Position){ next.chunk + 1, 0 };
  if (next.chunk == self->trace->chunks->len)
    return FALSE;
  time = orr_chunk_get_time (orr_trace_get_rows (self->trace, next.chunk), next.instant);
  *mark = (Mark){ next, time, mark->weight + MIN (time - mark->time, self->weights.longest_gap) };
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const OrrTime *) a, *(const OrrTime *) b);
}

/* From the last instant of the chunk before to the first of this one, which may be the same. */
static OrrTime
find_gap_before (const OrrTrace *trace, guint index)
{
  return index > 0 ? orr_trace_peek_chunk (trace, index)->time_base -
                         orr_trace_get_time (trace, index * ORR_CHUNK_ROWS - 1)
                   : 0;
}

/* The median gap, over a sample that thins out as the log grows. */
static OrrTime
find_typical_gap (const OrrTrace *trace)
{
  g_autoptr (GArray) gaps = orr_array_new (sizeof (OrrTime), NULL);
  guint64 stride = 0;
  guint64 seen = 0;

  for (guint i = 0; i < trace->chunks->len; i++)
    stride += orr_trace_peek_chunk (trace, i)->n_instants;
  stride = stride / SAMPLED_GAPS | 1;
  for (guint index = 0; index < trace->chunks->len; index++)
    {
      OrrTime first = find_gap_before (trace, index);
      const OrrChunk *chunk = orr_trace_get_rows (trace, index);

      if (first > 0 && seen++ % stride == 0)
        g_array_append_val (gaps, first);
      for (guint i = 1 + (guint) ((stride - seen % stride) % stride); i < chunk->n_instants;
           i += (guint) stride)
        g_array_append_vals (
            gaps, &(OrrTime){ orr_chunk_get_time (chunk, i) - orr_chunk_get_time (chunk, i - 1) }, 1);
      seen += chunk->n_instants - 1;
    }
  g_array_sort (gaps, compare_times);
  return g_array_index (gaps, OrrTime, (gaps->len - 1) / 2);
}

static OrrTime
weigh_chunk (const OrrChunk *chunk, OrrTime longest_gap)
{
  OrrTime weight = 0;

  if (longest_gap == 1)
    return chunk->n_instants - 1;
  for (guint i = 1; i < chunk->n_instants; i++)
    weight += MIN (orr_chunk_get_time (chunk, i) - orr_chunk_get_time (chunk, i - 1), longest_gap);
  return weight;
}

void
orr_gap_weights_measure (OrrGapWeights *self, const OrrTrace *trace, OrrPace pace)
{
  OrrTime weight = 0;

  if (pace == ORR_PACE_TRUE || trace->end == trace->start)
    return;
  self->longest_gap = pace == ORR_PACE_EQUAL ? 1 : find_typical_gap (trace);
  if (pace == ORR_PACE_SKIP_GAPS)
    self->longest_gap = MIN (self->longest_gap, ORR_TIME_MAX / IDLE_FACTOR) * IDLE_FACTOR;
  for (guint i = 0; i < trace->chunks->len; i++)
    {
      OrrTime gap = find_gap_before (trace, i);

      weight += MIN (gap, self->longest_gap);
      g_array_append_val (self->before, weight);
      weight += weigh_chunk (orr_trace_get_rows (trace, i), self->longest_gap);
    }
  g_array_append_val (self->before, weight);
}

static gboolean
shortens_gaps (const OrrClock *self)
{
  return self->weights.before->len > 0;
}

OrrClock *
orr_clock_new (const OrrTrace *trace, OrrPace pace, double duration)
{
  OrrClock *self = g_new0 (OrrClock, 1);

  self->trace = trace;
  self->duration = duration;
  g_mutex_init (&self->lock);
  if (trace->digest)
    self->weights = (OrrGapWeights){ trace->digest->weights[pace].longest_gap,
                                     g_array_ref (trace->digest->weights[pace].before) };
  else
    {
      self->weights.before = orr_array_new (sizeof (OrrTime), NULL);
      orr_gap_weights_measure (&self->weights, trace, pace);
    }
  self->total_weight =
      (double) (shortens_gaps (self) ? g_array_index (self->weights.before, OrrTime, trace->chunks->len)
                : trace->end > trace->start ? trace->end - trace->start
                                            : ORR_SECOND);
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
  for (guint i = 0; i < N_MARKED; i++)
    g_clear_pointer (&self->marks[i], g_array_unref);
  g_array_unref (self->weights.before);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static Mark
get_first_mark (const OrrClock *self, guint chunk)
{
  return (Mark){ { chunk, 0 },
                 orr_trace_peek_chunk (self->trace, chunk)->time_base,
                 g_array_index (self->weights.before, OrrTime, chunk) };
}

static const GArray *
mark_chunk (OrrClock *self, guint chunk)
{
  GArray **marks = &self->marks[chunk % N_MARKED];
  Mark mark = get_first_mark (self, chunk);

  if (*marks && g_array_index (*marks, Mark, 0).position.chunk == chunk)
    return *marks;
  *marks = *marks ? g_array_set_size (*marks, 0) : orr_array_new (sizeof (Mark), NULL);
  do
    {
      if (mark.position.instant % MARK_SPACING == 0)
        g_array_append_val (*marks, mark);
    }
  while (advance (self, &mark) && mark.position.chunk == chunk);
  return *marks;
}

static gboolean
is_reached (Mark mark, OrrTime time, double weight)
{
  return mark.time <= time && (double) mark.weight <= weight;
}

static Mark
find_mark (OrrClock *self, OrrTime time, double weight)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const GArray *marks;
  guint index;

  ORR_PARTITION (index, self->trace->chunks->len, is_reached (get_first_mark (self, index), time, weight));
  marks = mark_chunk (self, index - 1);
  ORR_PARTITION (index, marks->len, is_reached (g_array_index (marks, Mark, index), time, weight));
  return g_array_index (marks, Mark, index - 1);
}

/* Finds the gap that holds a time or a weight; pass infinity for the other. It must lie before the end. */
static void
find_gap (const OrrClock *self, OrrTime time, double weight, Mark *before, Mark *after)
{
  *after = find_mark ((OrrClock *) self, time, weight);
  do
    *before = *after;
  while (advance (self, after) && is_reached (*after, time, weight));
}

double
orr_clock_get_seconds (const OrrClock *self, OrrTime time)
{
  const OrrTrace *trace = self->trace;
  double weight = (double) (time - trace->start);
  Mark before, after;

  if (shortens_gaps (self) && (time <= trace->start || time >= trace->end))
    weight *= self->total_weight / (double) (trace->end - trace->start);
  else if (shortens_gaps (self))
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

  if (weight >= (shortens_gaps (self) ? self->total_weight : (double) (trace->end - trace->start)))
    return trace->end;
  if (!shortens_gaps (self))
    return MIN (trace->start + llround (weight), trace->end);
  find_gap (self, G_MAXINT64, weight, &before, &after);
  return before.time + llround ((weight - (double) before.weight) / (double) (after.weight - before.weight) *
                                (double) (after.time - before.time));
}
