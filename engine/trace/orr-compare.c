#include "trace/orr-compare-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "trace/orr-event-text.h"
#include "trace/orr-run-changes.h"

#include <glib/gi18n-lib.h>

/* The first difference: both traces are read an instant at a time, and each row becomes a number that stands
 * for what happened. */

#define INSTANTS_PER_LOOK 1024
#define MOTION_PROBE (ORR_SECOND / 1000) /* how soon after its start a stretch of motion is looked at */

typedef struct
{
  guint64 meaning;
  OrrRow row;
} Deed;

typedef struct
{
  const OrrComparand *side;
  guint64 *channels; /* 0 for one that does not count */
  OrrRow next;
  GArray *deeds; /* of the instant */
  OrrArena arena;
} Reader;

static Reader
make_reader (const OrrComparand *side, OrrTime from)
{
  const OrrTrace *trace = side->trace;
  Reader self = { side, g_new0 (guint64, trace->channels->len + 1),
                  from > 0 ? orr_trace_count_rows (trace, from - 1) : 0,
                  orr_array_new (sizeof (Deed), NULL) };

  /* The change that makes a fork is its cause, and the difference is what comes of it. */
  for (guint32 i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      g_autofree char *port = g_ascii_strdown (channel->port, -1);

      if (orr_comparand_heeds (side, channel) && !(trace->run && orr_port_get_changed (port)))
        self.channels[i] = orr_hash_text (port, orr_hash_mix (side->models[channel->model],
                                                              orr_comparand_get_kind (side, channel))) |
                           1;
    }
  return self;
}

static void
reader_clear (Reader *self)
{
  g_free (self->channels);
  g_array_unref (self->deeds);
  orr_arena_clear (&self->arena);
}

static guint64
hash_motion (Reader *self, OrrCode code, OrrTime time, guint64 seed)
{
  OrrExprValue value = orr_run_decode (self->side->trace, code, time + MOTION_PROBE, &self->arena);

  if (value.kind != ORR_EXPR_VECTOR)
    seed = orr_value_hash (orr_value_number (orr_expr_get_real (value)), seed);
  for (guint i = 0; value.kind == ORR_EXPR_VECTOR && i < 3; i++)
    seed = orr_value_hash (orr_value_number (value.parts[i]), seed);
  orr_arena_reset (&self->arena);
  return seed;
}

static guint64
hash_row (Reader *self, OrrEvent event, OrrTime time)
{
  const OrrTrace *trace = self->side->trace;
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);
  guint64 hash = self->channels[event.channel];
  OrrSegment segment;

  if (channel->kind == ORR_EVENT_STEP)
    return orr_hash_text (orr_run_decode_step (trace, event.code)->state_name, hash);
  if (channel->kind == ORR_EVENT_LIFE)
    {
      OrrRunLife life = orr_run_decode_life (trace, event.code);

      return orr_hash_mix (hash + life.serial, life.parent != ORR_NONE ? self->side->models[life.parent] : 0);
    }
  if (channel->on_cell)
    hash = orr_hash_mix (hash, orr_comparand_identify_cell (self->side, channel->model, event.cell));
  else if (orr_event_kind_has_partner (channel->kind) && !self->side->is_mixed)
    hash = orr_hash_mix (hash, self->side->models[orr_run_decode_receiver (trace, event.code)]);
  else if (channel->kind == ORR_EVENT_VARIABLE && orr_run_decode_segment (trace, event.code, &segment))
    hash = hash_motion (self, event.code, time, hash);
  hash = orr_value_hash (orr_comparand_decode (self->side, event.code, &self->arena), hash);
  orr_arena_reset (&self->arena);
  return hash;
}

static OrrTime
peek_time (const Reader *self)
{
  return self->next < self->side->trace->n_rows ? orr_trace_get_time (self->side->trace, self->next)
                                                : ORR_TIME_END;
}

static void
read_instant (Reader *self, OrrTime time)
{
  self->deeds->len = 0;
  for (; peek_time (self) == time; self->next++)
    {
      OrrEvent event = orr_trace_get_event (self->side->trace, self->next);

      if (self->channels[event.channel])
        g_array_append_vals (self->deeds, &(Deed){ hash_row (self, event, time), self->next }, 1);
    }
}

static gboolean
are_in_step (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < a->len && a->len == b->len; i++)
    if (g_array_index (a, Deed, i).meaning != g_array_index (b, Deed, i).meaning)
      return FALSE;
  return a->len == b->len;
}

static int
compare_deeds (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const Deed *) a)->meaning, ((const Deed *) b)->meaning);
}

/* Leaves in each only the deeds that the other lacks. */
static void
cancel_out (GArray *a, GArray *b)
{
  GArray *both[] = { a, b };
  guint next[2] = { 0 }, n_kept[2] = { 0 };

  g_array_sort (a, compare_deeds);
  g_array_sort (b, compare_deeds);
  while (next[0] < a->len || next[1] < b->len)
    {
      int order = next[0] == a->len ? 1
                  : next[1] == b->len
                      ? -1
                      : compare_deeds (&g_array_index (a, Deed, next[0]), &g_array_index (b, Deed, next[1]));
      guint side = order > 0;

      if (order != 0)
        g_array_index (both[side], Deed, n_kept[side]++) = g_array_index (both[side], Deed, next[side]);
      next[0] += order <= 0;
      next[1] += order >= 0;
    }
  a->len = n_kept[0];
  b->len = n_kept[1];
}

/* Its channel and its cell. */
static guint64
identify_place (const Reader *self, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (self->side->trace, row);
  const OrrChannel *channel = orr_trace_get_channel (self->side->trace, event.channel);

  return orr_hash_mix (self->channels[event.channel],
                       channel->on_cell ? orr_comparand_identify_cell (self->side, channel->model, event.cell)
                                        : 0);
}

/* The earliest of its deeds, among those at @place if there are any. */
static OrrRow
choose_row (const Reader *self, guint64 place)
{
  OrrRow earliest[2] = { ORR_NONE, ORR_NONE };

  for (guint i = 0; i < self->deeds->len; i++)
    {
      OrrRow row = g_array_index (self->deeds, Deed, i).row;
      gboolean is_there = identify_place (self, row) == place;

      earliest[is_there] = MIN (earliest[is_there], row);
    }
  return earliest[earliest[TRUE] != ORR_NONE];
}

static OrrTime
get_horizon (const OrrTrace *trace)
{
  OrrEndingKind kind = trace->run ? trace->run->ending.kind : ORR_ENDING_QUIET;

  return kind == ORR_ENDING_NONE || kind == ORR_ENDING_UNTIL || kind == ORR_ENDING_BUDGET ? trace->end
                                                                                          : ORR_TIME_END;
}

static gboolean
instant_differs (Reader readers[2], OrrTime time)
{
  for (guint i = 0; i < 2; i++)
    read_instant (&readers[i], time);
  if (are_in_step (readers[0].deeds, readers[1].deeds))
    return FALSE;
  cancel_out (readers[0].deeds, readers[1].deeds);

  /* A run that stops here may have stopped within the instant. */
  for (guint i = 0; i < 2; i++)
    if (readers[i].deeds->len == 0 && time == get_horizon (readers[i].side->trace))
      return FALSE;
  return readers[0].deeds->len + readers[1].deeds->len > 0;
}

static gboolean
search (Reader readers[2], OrrDivergence *divergence, OrrJob *job)
{
  const OrrTrace *a = readers[0].side->trace, *b = readers[1].side->trace;
  OrrTime horizon = MIN (MIN (get_horizon (a), get_horizon (b)), MAX (a->end, b->end)), time;

  *divergence = (OrrDivergence){ FALSE, horizon, { ORR_NONE, ORR_NONE } };
  for (guint count = 0; (time = MIN (peek_time (&readers[0]), peek_time (&readers[1]))) <= horizon; count++)
    {
      if (count % INSTANTS_PER_LOOK == 0 || readers[0].deeds->len > INSTANTS_PER_LOOK)
        {
          orr_job_set_progress (job, (double) readers[0].next / MAX (a->n_rows, 1));
          if (!orr_job_check (job, NULL))
            return FALSE;
        }
      if (instant_differs (readers, time))
        {
          OrrRow first = choose_row (&readers[0], 0);

          *divergence = (OrrDivergence){
            TRUE,
            time,
            { first, choose_row (&readers[1], first != ORR_NONE ? identify_place (&readers[0], first) : 0) }
          };
          break;
        }
    }
  return TRUE;
}

gboolean
orr_compare_traces (const OrrTrace *a, const OrrTrace *b, OrrTime from, OrrDivergence *divergence,
                    OrrJob *job)
{
  OrrComparand sides[2];
  Reader readers[2];
  gboolean is_done;

  orr_comparands_init (sides, a, b);
  for (guint i = 0; i < 2; i++)
    readers[i] = make_reader (&sides[i], from);
  is_done = search (readers, divergence, job);
  for (guint i = 0; i < 2; i++)
    reader_clear (&readers[i]);
  orr_comparands_clear (sides);
  return is_done;
}

static char *
dup_doer (const OrrTrace *trace, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);

  return orr_comparand_dup_name (trace, channel->model, channel->on_cell ? event.cell : ORR_NONE, row);
}

char *
orr_divergence_dup_model (const OrrDivergence *self, const OrrTrace *a, const OrrTrace *b)
{
  return self->rows[0] != ORR_NONE ? dup_doer (a, self->rows[0]) : dup_doer (b, self->rows[1]);
}

char *
orr_divergence_dup_deed (const OrrDivergence *self, guint side, const OrrTrace *trace)
{
  OrrRow row = self->rows[side];
  g_autoptr (GString) value = g_string_new (NULL);
  g_autofree char *doer = NULL;
  const OrrChannel *channel;
  OrrSegment segment;

  if (row == ORR_NONE)
    return g_strdup (_("nothing"));
  doer = dup_doer (trace, row);
  channel = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row));
  if (channel->kind == ORR_EVENT_VARIABLE && !channel->on_cell &&
      orr_run_decode_segment (trace, orr_trace_get_event (trace, row).code, &segment) && segment.n_terms > 1)
    return g_strdup_printf (_("%s changes the course of its %s"), doer, channel->port);
  orr_event_append_field (value, trace, row, ORR_FIELD_VALUE);
  if (value->len == 0)
    g_string_append (value, channel->kind == ORR_EVENT_STEP ? _("takes a transition") : _("a message"));
  switch (channel->kind)
    {
    case ORR_EVENT_OUTPUT:
    case ORR_EVENT_MEETING:
      return g_strdup_printf (_("%s sends %s on %s"), doer, value->str, channel->port);
    case ORR_EVENT_INPUT:
      return g_strdup_printf (_("%s gets %s on %s"), doer, value->str, channel->port);
    case ORR_EVENT_STATE:
    case ORR_EVENT_VARIABLE:
      return g_strdup_printf (_("%s has %s %s"), doer, channel->port, value->str);
    case ORR_EVENT_CONTACT:
      return g_strdup_printf (_("%s has a contact %s"), doer, value->str);
    default:
      return g_strdup_printf ("%s %s", doer, value->str);
    }
}
