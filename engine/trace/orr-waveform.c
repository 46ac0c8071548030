#include "trace/orr-waveform.h"

#include "base/orr-array.h"

#define GROUP 64
#define BLOCK (GROUP * GROUP)
#define BISECTIONS 60

/* A polynomial in the seconds since its start. */
typedef struct
{
  OrrTime start;
  double terms[ORR_SEGMENT_TERMS];
} Course;

/* Snapshots share those that are full. */
typedef struct
{
  OrrSwing whole, groups[GROUP];
  OrrTime times[BLOCK];
  double values[BLOCK];
  Course *courses; /* one for each knot, with a start of -1 where it holds; or NULL if all do */
} Block;

struct _OrrWaveform
{
  GPtrArray *blocks;
  guint length;
  OrrTime end;

  /* The motion that is under way. Its knots are added once it is known when it is cut off. */
  gboolean moves;
  Course course;
  OrrTime since, rest;
};

static void
block_clear (gpointer data)
{
  g_free (((Block *) data)->courses);
}

static void
block_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, block_clear);
}

static Block *
block_copy (const Block *self)
{
  Block *copy = g_atomic_rc_box_dup (sizeof (Block), (Block *) self);

  copy->courses = g_memdup2 (self->courses, BLOCK * sizeof (Course));
  return copy;
}

static const Block *
get_block (const OrrWaveform *self, guint index)
{
  return self->blocks->pdata[index / BLOCK];
}

OrrWaveform *
orr_waveform_new (void)
{
  OrrWaveform *self = g_atomic_rc_box_new0 (OrrWaveform);

  self->blocks = g_ptr_array_new_with_free_func (block_unref);
  return self;
}

OrrWaveform *
orr_waveform_ref (OrrWaveform *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
waveform_clear (gpointer data)
{
  g_ptr_array_unref (((OrrWaveform *) data)->blocks);
}

void
orr_waveform_unref (OrrWaveform *self)
{
  g_atomic_rc_box_release_full (self, waveform_clear);
}

static void
push (OrrWaveform *self, OrrTime time, double value, const Course *course)
{
  guint place = self->length++ % BLOCK;
  Block *block;

  if (place == 0)
    {
      g_ptr_array_add (self->blocks, block = g_atomic_rc_box_new (Block));
      block->whole = ORR_SWING_EMPTY;
      block->courses = NULL;
    }
  block = self->blocks->pdata[self->blocks->len - 1];
  if (course && !block->courses)
    {
      block->courses = g_new (Course, BLOCK);
      for (guint i = 0; i < BLOCK; i++)
        block->courses[i].start = -1;
    }
  if (course)
    block->courses[place] = *course;
  block->times[place] = time;
  block->values[place] = value = isfinite (value) ? value : NAN;
  block->groups[place / GROUP] =
      orr_swing_cover (place % GROUP ? block->groups[place / GROUP] : ORR_SWING_EMPTY, value);
  block->whole = orr_swing_cover (block->whole, value);
}

static double
evaluate (const double *terms, guint n_terms, double seconds)
{
  double value = 0;

  while (n_terms-- > 0)
    value = value * seconds + terms[n_terms];
  return value;
}

static double
get_seconds (const Course *self, OrrTime time)
{
  return (double) (time - self->start) / ORR_SECOND;
}

static double
follow (const Course *self, OrrTime time)
{
  return evaluate (self->terms, ORR_SEGMENT_TERMS, get_seconds (self, time));
}

/* Fills in where a polynomial turns between @from and @until, in order, and returns how often. Its slope
 * changes sign at most once between the turns of that slope. */
static guint
find_turns (const double *terms, guint n_terms, double from, double until, double *turns)
{
  double slope[ORR_SEGMENT_TERMS], ends[ORR_SEGMENT_TERMS];
  guint n_ends, count = 0;

  if (n_terms < 3)
    return 0;
  for (guint i = 1; i < n_terms; i++)
    slope[i - 1] = i * terms[i];
  n_ends = find_turns (slope, n_terms - 1, from, until, ends);
  ends[n_ends++] = until;
  for (guint i = 0; i < n_ends; i++)
    {
      double low = i > 0 ? ends[i - 1] : from, high = ends[i];
      gboolean falls = evaluate (slope, n_terms - 1, low) < 0;

      if (falls == (evaluate (slope, n_terms - 1, high) < 0))
        continue;
      for (guint step = 0; step < BISECTIONS; step++)
        *(falls == (evaluate (slope, n_terms - 1, (low + high) / 2) < 0) ? &low : &high) = (low + high) / 2;
      turns[count++] = high;
    }
  return count;
}

/* With a knot at every turn, the knots bound all that lies between them. @next is the value that follows. */
static void
end_motion (OrrWaveform *self, OrrTime time, double next)
{
  const Course *course = &self->course;
  OrrTime end = MIN (time, self->rest);
  double turns[ORR_SEGMENT_TERMS], last = follow (course, end);
  guint count = find_turns (course->terms, ORR_SEGMENT_TERMS, get_seconds (course, self->since),
                            get_seconds (course, end), turns);

  self->moves = FALSE;
  push (self, self->since, follow (course, self->since), course);
  for (guint i = 0; i < count; i++)
    {
      OrrTime turn = course->start + (OrrTime) llround (turns[i] * ORR_SECOND);

      if (turn > self->since && turn < end)
        push (self, turn, follow (course, turn), course);
    }
  if (end < time || !(fabs (last - next) <= 1e-12 * fabs (last)))
    push (self, end, last, NULL);
}

void
orr_waveform_add (OrrWaveform *self, OrrTime time, double value)
{
  if (self->moves)
    end_motion (self, time, value);
  push (self, time, value, NULL);
}

void
orr_waveform_add_motion (OrrWaveform *self, OrrTime time, const OrrSegment *segment, guint part)
{
  Course course = { segment->start };
  double value = orr_segment_get_part (segment, part, orr_segment_get_seconds (segment, time));
  gboolean is_endless = segment->span >= (double) (ORR_TIME_MAX - segment->start) / ORR_SECOND;
  OrrTime rest = is_endless ? ORR_TIME_END : segment->start + (OrrTime) llround (segment->span * ORR_SECOND);
  gboolean moves = FALSE;

  for (guint i = 0; i < segment->n_terms; i++)
    {
      course.terms[i] = segment->terms[part][i];
      moves |= i > 0 && course.terms[i] != 0;
    }
  if (!moves || rest <= time)
    {
      orr_waveform_add (self, time, value);
      return;
    }
  if (self->moves)
    end_motion (self, time, value);
  self->moves = TRUE;
  self->course = course;
  self->since = time;
  self->rest = rest;
}

OrrWaveform *
orr_waveform_snapshot (const OrrWaveform *self, OrrTime end)
{
  OrrWaveform *copy = g_atomic_rc_box_dup (sizeof (OrrWaveform), (OrrWaveform *) self);

  copy->blocks = g_ptr_array_new_full (self->blocks->len + 1, block_unref);
  for (guint i = 0; i < self->blocks->len; i++)
    g_ptr_array_add (copy->blocks, i < self->length / BLOCK ? g_atomic_rc_box_acquire (self->blocks->pdata[i])
                                                            : block_copy (self->blocks->pdata[i]));
  copy->end = end;
  if (copy->moves)
    end_motion (copy, MAX (end, copy->since), NAN);
  return copy;
}

guint
orr_waveform_count (const OrrWaveform *self)
{
  return self->length;
}

OrrKnot
orr_waveform_get (const OrrWaveform *self, guint index)
{
  const Block *block = get_block (self, index);
  guint place = index % BLOCK;

  return (OrrKnot){ block->times[place], block->values[place],
                    block->courses && block->courses[place].start >= 0 };
}

guint
orr_waveform_count_until (const OrrWaveform *self, OrrTime time)
{
  guint count;

  ORR_PARTITION (count, self->length, get_block (self, count)->times[count % BLOCK] <= time);
  return count;
}

OrrTime
orr_waveform_get_end (const OrrWaveform *self)
{
  return self->end;
}

/* At @time, going by the first @count knots. */
static double
read_after (const OrrWaveform *self, guint count, OrrTime time)
{
  OrrKnot knot = count > 0 ? orr_waveform_get (self, count - 1) : (OrrKnot){ .value = NAN };

  return knot.moves ? follow (&get_block (self, count - 1)->courses[(count - 1) % BLOCK], time) : knot.value;
}

double
orr_waveform_read (const OrrWaveform *self, OrrTime time)
{
  return time > self->end ? NAN : read_after (self, orr_waveform_count_until (self, time), time);
}

OrrSwing
orr_waveform_measure_knots (const OrrWaveform *self, guint first, guint end)
{
  OrrSwing swing = ORR_SWING_EMPTY;

  for (guint i = first, step; i < end; i += step)
    {
      const Block *block = get_block (self, i);

      step = i % BLOCK == 0 && end - i >= BLOCK ? BLOCK : i % GROUP == 0 && end - i >= GROUP ? GROUP : 1;
      swing = step == 1
                  ? orr_swing_cover (swing, block->values[i % BLOCK])
                  : orr_swing_join (swing, step == BLOCK ? block->whole : block->groups[i % BLOCK / GROUP]);
    }
  return swing;
}

OrrSwing
orr_waveform_measure (const OrrWaveform *self, OrrTime from, OrrTime until)
{
  OrrTime last = MIN (until, self->end);
  guint first = orr_waveform_count_until (self, from - 1), end = orr_waveform_count_until (self, last);
  OrrSwing swing = orr_waveform_measure_knots (self, first, end);

  if (from > last)
    return ORR_SWING_EMPTY;
  if (first == end || orr_waveform_get (self, first).time > from)
    swing = orr_swing_cover (swing, read_after (self, first, from));
  return orr_swing_cover (swing, read_after (self, end, last));
}
