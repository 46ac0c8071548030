#include "trace/orr-levers.h"

#include "base/orr-array.h"

#include <math.h>

/* The row of a channel that follows the one before @after, or ORR_NONE. */
typedef struct
{
  OrrRow after, next;
} Successor;

struct _OrrLookahead
{
  const OrrTrace *trace;
  gboolean is_stepped;
  Successor *successors; /* for each channel */
  OrrRow from, until;    /* the rows that have been gone through for the playhead at the first */
};

static int
compare_levers (gconstpointer one, gconstpointer other)
{
  const OrrLever *a = one, *b = other;

  return a->model != b->model ? ORR_COMPARE (a->model, b->model) : ORR_COMPARE (a->channel, b->channel);
}

OrrLevers *
orr_levers_new (GArray *levers, gboolean is_stepped)
{
  g_array_sort (levers, compare_levers);
  return g_memdup2 (&(OrrLevers){ levers, is_stepped }, sizeof (OrrLevers));
}

void
orr_levers_free (OrrLevers *self)
{
  g_array_unref (self->levers);
  g_free (self);
}

const OrrLever *
orr_levers_list (const OrrLevers *self, guint32 model, guint *count)
{
  const OrrLever *all = self ? (const OrrLever *) self->levers->data : NULL;
  guint first;

  *count = 0;
  if (!all)
    return NULL;
  ORR_PARTITION (first, self->levers->len, all[first].model < model);
  while (first + *count < self->levers->len && all[first + *count].model == model)
    ++*count;
  return all + first;
}

OrrLookahead *
orr_lookahead_new (const OrrTrace *trace, const OrrLevers *levers)
{
  OrrLookahead *self = g_new (OrrLookahead, 1);

  *self = (OrrLookahead){ trace, levers->is_stepped, g_new (Successor, trace->channels->len) };
  for (guint i = 0; i < trace->channels->len; i++)
    self->successors[i] = (Successor){ ORR_NONE, ORR_NONE };
  return self;
}

void
orr_lookahead_free (OrrLookahead *self)
{
  g_free (self->successors);
  g_free (self);
}

/* Every channel that it passes on the way is noted too, so a crowd costs one pass and not one each. */
static OrrRow
find_next (OrrLookahead *self, const OrrValues *values, guint32 wanted)
{
  Successor *answer = &self->successors[wanted];
  OrrRow after = values->tracks[wanted].after;

  if (self->from != values->row)
    self->from = self->until = values->row;
  for (; answer->after != after && self->until < self->trace->n_rows; self->until++)
    {
      guint32 channel = orr_trace_get_row_channel (self->trace, self->until);

      if (self->successors[channel].after != values->tracks[channel].after)
        self->successors[channel] = (Successor){ values->tracks[channel].after, self->until };
    }
  if (answer->after != after)
    *answer = (Successor){ after, ORR_NONE };
  return answer->next;
}

static double
read_row (const OrrTrace *trace, const OrrLever *lever, OrrRow row)
{
  OrrValue value = orr_trace_decode (trace, orr_trace_get_event (trace, row).code);

  return value.type == ORR_VALUE_NUMBER ? value.number * lever->factor / lever->divisor : NAN;
}

OrrBracket
orr_lookahead_read (OrrLookahead *self, const OrrLever *lever, const OrrValues *values, OrrTime time)
{
  const OrrTrace *trace = self->trace;
  OrrRow after = values->tracks[lever->channel].after;
  OrrRow next = after > 0 && self->is_stepped ? ORR_NONE : find_next (self, values, lever->channel);
  OrrRow row = after > 0 ? after - 1 : next;
  double before = row != ORR_NONE ? read_row (trace, lever, row) : NAN;
  OrrTime from, until;

  if (after == 0 || next == ORR_NONE)
    return (OrrBracket){ before, before };
  from = orr_trace_get_time (trace, row);
  until = orr_trace_get_time (trace, next);
  return (OrrBracket){ before, read_row (trace, lever, next),
                       until > from ? CLAMP ((double) (time - from) / (double) (until - from), 0, 1) : 0 };
}
