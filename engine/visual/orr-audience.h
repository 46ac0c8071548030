#pragma once

#include "visual/orr-machine.h"

/* Listeners that go through the rows of a trace together. */
typedef struct
{
  const OrrTrace *trace;
  GArray **listeners; /* OrrListener, for each channel; NULL where there are none */
  guint n_listeners;
  OrrRow row; /* how many they have heard */
} OrrAudience;

void orr_audience_init (OrrAudience *self, const OrrTrace *trace);
void orr_audience_clear (OrrAudience *self);

/* Goes on with @trace, which extends its own. */
void orr_audience_extend (OrrAudience *self, const OrrTrace *trace);

/* Takes @listener. */
void orr_audience_add (OrrAudience *self, guint32 channel, OrrListener listener);

/* Takes out the listeners that @machine has on @channel, and hands them to @next unless that is NULL. */
void orr_audience_remove (OrrAudience *self, guint32 channel, const OrrMachine *machine, OrrAudience *next);

/* Goes through the rows before @row, if it has not yet. */
void orr_audience_advance (OrrAudience *self, OrrRow row);
