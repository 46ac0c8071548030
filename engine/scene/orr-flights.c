#include "scene/orr-flights.h"

#include "base/orr-array.h"

/* How far back messages are looked for, which keeps the cost of a frame apart from the density of the log. */
#define MAX_ROWS 16384

/* Messages of one instant leave one after another, in gaps that shrink so that all are gone within this share
 * of the travel time. */
#define STAGGER 1.2
#define STAGGER_DECAY 0.7

static gboolean
starts_flights (const OrrStage *stage, guint32 port)
{
  return port != ORR_NONE && (orr_topology_get_port (stage->in.topology, port)->is_origin ||
                              orr_stage_get_port_wires (stage, port));
}

static void
add_flights (const OrrStage *stage, GArray *flights, OrrRow from, OrrRow to, double now)
{
  const OrrStageInputs *in = &stage->in;
  OrrRow instant_end = 0;
  double age = 0;
  double patience = 1;

  for (OrrRow row = from; row < to; row++)
    {
      guint32 port = in->topology->channel_ports[orr_trace_get_row_channel (in->trace, row)];
      double progress;

      if (!starts_flights (stage, port))
        continue;
      if (row >= instant_end)
        {
          OrrTime time = orr_trace_get_time (in->trace, row);

          instant_end = orr_trace_count_rows (in->trace, time);
          age = now - orr_clock_get_seconds (in->clock, time);
          patience = 1;
        }
      progress = age / stage->travel - STAGGER * (1 - patience);
      patience *= STAGGER_DECAY;
      if (progress < 1)
        g_array_append_vals (flights, &(OrrFlight){ port, row, MAX (progress, 0) }, 1);
    }
}

GArray *
orr_flights_find (const OrrStage *stage, OrrPlayhead playhead, gboolean *at_least)
{
  const OrrStageInputs *in = &stage->in;
  GArray *flights = orr_array_new (sizeof (OrrFlight), NULL);
  double now;
  OrrRow first, from;

  *at_least = FALSE;
  if (stage->travel <= 0 || in->topology->ports->len == 0)
    return flights;
  now = orr_clock_get_seconds (in->clock, playhead.time);
  first = orr_trace_count_rows (in->trace,
                                orr_clock_get_time (in->clock, now - stage->travel * (1 + STAGGER)) - 1);
  from = MAX (first, playhead.row - MIN (playhead.row, MAX_ROWS));
  add_flights (stage, flights, from, playhead.row, now);
  *at_least = from > first;
  return flights;
}

char *
orr_flights_describe_count (guint count, gboolean at_least)
{
  return g_strdup_printf (at_least ? "×%u+" : "×%u", count);
}
