#include "visual/orr-cursors.h"

void
orr_cursors_clear (OrrCursors *self)
{
  g_clear_pointer (&self->at_playhead, orr_values_free);
  g_clear_pointer (&self->at_event, orr_values_free);
}

OrrMoment
orr_cursors_seek (OrrCursors *self, OrrPlayhead playhead, gboolean is_event)
{
  OrrValues **values = is_event ? &self->at_event : &self->at_playhead;

  /* The trace may have gained channels. */
  if (*values && (*values)->n_tracks != self->trace->channels->len)
    g_clear_pointer (values, orr_values_free);
  if (!*values)
    *values = orr_values_new (self->trace);
  if ((*values)->row != playhead.row)
    orr_values_seek (*values, self->trace, playhead.row);
  return (OrrMoment){ self->trace, *values, playhead.time };
}
