#include "project/orr-why-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Causes from the rows alone: a message comes from an equal one at the same time, further up the couplings;
 * and what a model does by itself comes from the last thing that happened to it. */

#define MAX_HOPS 64
#define SIDE_REACH 100000 /* rows that are searched for a cause that is not the main one */

static const OrrPort *
get_port (const OrrWhy *self, guint32 index)
{
  return orr_topology_get_port (orr_project_get_replay (self->project)->topology, index);
}

static const OrrPort *
get_channel_port (const OrrWhy *self, guint32 channel)
{
  guint32 index = orr_project_get_replay (self->project)->topology->channel_ports[channel];

  return index != ORR_NONE ? get_port (self, index) : NULL;
}

static gboolean
leads_to (const OrrWhy *self, const OrrPort *port, const OrrLead *about, guint n_hops)
{
  for (guint i = 0; port && n_hops < MAX_HOPS && i < port->targets->len; i++)
    {
      const OrrPort *target = get_port (self, g_array_index (port->targets, guint32, i));

      if ((target->model == about->model && target->is_input == (about->kind != ORR_LEAD_OUTPUT) &&
           (!about->name || g_ascii_strcasecmp (target->name, about->name) == 0)) ||
          leads_to (self, target, about, n_hops + 1))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_upstream (const OrrWhy *self, guint32 channel, const OrrLead *about)
{
  const OrrPort *port = get_channel_port (self, channel);

  return port && (port->is_origin || self->trace->run) && leads_to (self, port, about, 0);
}

gboolean
orr_why_is_arrival (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return (channel->kind == ORR_EVENT_INPUT && about->kind != ORR_LEAD_OUTPUT &&
          channel->model == about->model && !channel->on_cell && !channel->bookkeeping &&
          (!about->name || g_ascii_strcasecmp (channel->port, about->name) == 0)) ||
         is_upstream (self, index, about);
}

static gboolean
is_own (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->model == about->model && !channel->on_cell &&
         (self->trace->run ? channel->kind == ORR_EVENT_STEP
                           : channel->kind == ORR_EVENT_OUTPUT || channel->kind == ORR_EVENT_STATE);
}

static gboolean
is_happening (const OrrWhy *self, guint32 channel, const OrrLead *about)
{
  return is_own (self, channel, about) || orr_why_is_arrival (self, channel, about);
}

static gboolean
is_done (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->kind == ORR_EVENT_DONE && channel->model == about->model && !channel->on_cell;
}

static gboolean
is_cell_output (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->model == about->model && channel->on_cell && channel->kind == ORR_EVENT_OUTPUT;
}

static OrrValue
get_value (const OrrWhy *self, OrrRow row)
{
  return orr_trace_decode (self->trace, orr_trace_get_event (self->trace, row).code);
}

static OrrRow
find_instant (const OrrWhy *self, OrrRow row)
{
  return orr_trace_count_rows (self->trace, orr_trace_get_time (self->trace, row) - 1);
}

/* The latest row of its instant before @row that has its value. */
static OrrRow
find_equal (const OrrWhy *self, OrrRow row, OrrWhyFilter filter, OrrLead about)
{
  for (OrrRow found; (found = orr_why_look_back (self, filter, &about, find_instant (self, row))) != ORR_NONE;
       about.end = found)
    if (orr_value_equal (get_value (self, found), get_value (self, row)))
      return found;
  return ORR_NONE;
}

/* The row in which the message of @row began its way, or ORR_NONE. */
static OrrRow
find_origin (const OrrWhy *self, OrrRow row)
{
  const OrrChannel *channel = orr_why_get_channel (self, row);
  OrrLead about = { channel->kind == ORR_EVENT_INPUT ? ORR_LEAD_INPUT : ORR_LEAD_OUTPUT, channel->model,
                    ORR_NONE, row, .name = channel->on_cell ? NULL : channel->port };

  if (channel->kind == ORR_EVENT_INPUT)
    return find_equal (self, row, channel->on_cell ? orr_why_is_arrival : is_upstream, about);
  if (channel->kind != ORR_EVENT_OUTPUT)
    return ORR_NONE;
  return find_equal (self, row,
                     orr_trace_get_model (self->trace, channel->model)->space ? is_cell_output : is_upstream,
                     about);
}

/* An input that left the time of the next event as it was did not begin the delay. CD++ tells that time after
 * each transition, so this gives the row before which the cause lies. */
static OrrRow
skip_idle_inputs (const OrrWhy *self, OrrLead about, OrrTime time)
{
  OrrRow end = about.end, first = end - MIN (end, SIDE_REACH);

  for (OrrRow done; (done = orr_why_look_back (self, is_done, &about, first)) != ORR_NONE;
       about.end = end = done)
    {
      OrrValue advance = get_value (self, done);
      OrrTime then = orr_trace_get_time (self->trace, done);

      if (advance.type != ORR_VALUE_NUMBER ||
          fabs (advance.number * ORR_SECOND - (double) (time - then)) > ORR_MILLISECOND / 2.0)
        break;
      if (then == time)
        return done;
    }
  return end;
}

/* The rows of one transition are no causes of one another. */
static OrrRow
find_happening (const OrrWhy *self, OrrRow row, OrrLead about)
{
  OrrRow instant = find_instant (self, row);
  gboolean is_output = orr_why_get_channel (self, row)->kind == ORR_EVENT_OUTPUT;
  OrrRow found;

  if (is_output && !self->trace->run)
    about.end = skip_idle_inputs (self, about, orr_trace_get_time (self->trace, row));
  while ((found = orr_why_look_back (self, is_happening, &about, 0)) != ORR_NONE && found >= instant &&
         is_output && !self->trace->run &&
         is_own (self, orr_trace_get_row_channel (self->trace, found), &about))
    about.end = found;
  return found;
}

static void
add_happening (const OrrWhy *self, OrrWhyStep *step, OrrRow row)
{
  OrrLead about = { ORR_LEAD_INPUT, step->model, ORR_NONE, row };
  OrrRow found = find_happening (self, row, about);
  OrrRow input = orr_why_look_back (self, orr_why_is_arrival, &about, row - MIN (row, SIDE_REACH));
  OrrTime wait = step->playhead.time -
                 (found != ORR_NONE ? orr_trace_get_time (self->trace, found) : self->trace->start);
  OrrDigits length = orr_time_format_length (wait);

  if (found == ORR_NONE)
    orr_why_step_add (step, TRUE, "delay", (OrrLead){ ORR_LEAD_START, step->model, ORR_NONE },
                      g_strdup (_("Nothing had come to it since the start")));
  else if (is_own (self, orr_trace_get_row_channel (self->trace, found), &about))
    orr_why_step_add (step, TRUE, "delay", orr_lead_for_row (found),
                      wait > 0 ? g_strdup_printf (_("%s after its own last step"), length.text)
                               : g_strdup (_("At once after its own last step")));
  else
    orr_why_step_add (step, TRUE, "message", orr_lead_for_row (found),
                      wait > 0 ? g_strdup_printf (_("%s after an input"), length.text)
                               : g_strdup (_("At once after an input")));
  if (input != ORR_NONE && input != found)
    orr_why_step_add (step, FALSE, "message", orr_lead_for_row (input),
                      g_strdup (_("The last input before it")));
}

OrrWhyStep *
orr_why_infer (OrrWhy *self, OrrRow row)
{
  const OrrChannel *channel = orr_why_get_channel (self, row);
  OrrWhyStep *step =
      orr_why_step_new_for_row (self->trace, channel->kind == ORR_EVENT_STEP ? "transition" : "event", row);
  OrrRow origin = find_origin (self, row);

  step->is_inferred = TRUE;
  if (origin != ORR_NONE)
    orr_why_step_add (step, TRUE, "message", orr_lead_for_row (origin),
                      g_strdup (_("It came along the couplings")));
  else if (channel->kind == ORR_EVENT_INPUT)
    orr_why_step_add (step, TRUE, "outside", (OrrLead){ ORR_LEAD_NONE },
                      g_strdup (_("No model sent it, so it came from outside")));
  else if (channel->kind != ORR_EVENT_INIT)
    add_happening (self, step, row);
  return step;
}
