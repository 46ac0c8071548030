#include "visual/orr-audience.h"

#include "base/orr-array.h"

void
orr_audience_init (OrrAudience *self, const OrrTrace *trace)
{
  *self = (OrrAudience){ trace, g_new0 (GArray *, trace->channels->len + 1) };
}

void
orr_audience_clear (OrrAudience *self)
{
  for (guint channel = 0; self->n_listeners > 0 && channel < self->trace->channels->len; channel++)
    {
      g_autoptr (GArray) listeners = self->listeners[channel];

      for (guint i = 0; listeners && i < listeners->len; i++)
        orr_listener_clear (&g_array_index (listeners, OrrListener, i));
    }
  g_free (self->listeners);
}

void
orr_audience_extend (OrrAudience *self, const OrrTrace *trace)
{
  self->listeners = g_renew (GArray *, self->listeners, trace->channels->len + 1);
  for (guint channel = self->trace->channels->len; channel <= trace->channels->len; channel++)
    self->listeners[channel] = NULL;
  self->trace = trace;
}

void
orr_audience_add (OrrAudience *self, guint32 channel, OrrListener listener)
{
  if (!self->listeners[channel])
    self->listeners[channel] = orr_array_new (sizeof listener, NULL);
  g_array_append_val (self->listeners[channel], listener);
  self->n_listeners++;
}

void
orr_audience_remove (OrrAudience *self, guint32 channel, const OrrMachine *machine, OrrAudience *next)
{
  GArray *listeners = self->listeners[channel];
  guint n_kept = 0;

  if (!listeners)
    return;
  for (guint i = 0; i < listeners->len; i++)
    {
      OrrListener *listener = &g_array_index (listeners, OrrListener, i);

      if (listener->machine != machine)
        g_array_index (listeners, OrrListener, n_kept++) = *listener;
      else if (next)
        orr_audience_add (next, channel, *listener);
      else
        orr_listener_clear (listener);
    }
  self->n_listeners -= listeners->len - n_kept;
  if (g_array_set_size (listeners, n_kept)->len == 0)
    g_clear_pointer (&self->listeners[channel], g_array_unref);
}

static gboolean
hears_any (const OrrAudience *self, const OrrChunk *chunk)
{
  for (guint i = 0; i < chunk->n_tallies; i++)
    if (self->listeners[chunk->tallies[i].channel])
      return TRUE;
  return chunk->n_tallies == 0;
}

/* @from and @to are within the chunk that starts at the row @first. */
static void
hear_chunk (const OrrAudience *self, OrrRow first, guint from, guint to)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->trace, first / ORR_CHUNK_ROWS);
  const OrrColumn channels = chunk->channels;
  guint16 heard[ORR_CHUNK_ROWS] = { 0 };
  guint n_heard = 0;

  /* Which rows have listeners cannot be foreseen, so they are picked out without a branch. */
  for (guint i = from; i < to; i++)
    {
      heard[n_heard] = (guint16) i;
      n_heard += self->listeners[orr_column_get (channels, i)] != NULL;
    }
  orr_listeners_hear (self->listeners, chunk, first, heard, n_heard);
}

void
orr_audience_advance (OrrAudience *self, OrrRow row)
{
  for (row = self->n_listeners > 0 ? MIN (row, self->trace->n_rows) : 0; self->row < row;)
    {
      OrrRow first = self->row - self->row % ORR_CHUNK_ROWS;
      guint end = MIN (row - first, ORR_CHUNK_ROWS);

      if (hears_any (self, orr_trace_get_outline (self->trace, first / ORR_CHUNK_ROWS)))
        hear_chunk (self, first, self->row - first, end);
      self->row = first + end;
    }
}
