#pragma once

#include <glib.h>

/* Progress and cancellation, shared between a worker and whoever waits for it. Every call is thread-safe,
 * and accepts NULL for a job that nobody watches. Zero it to start. */
typedef struct
{
  int cancelled;
  int progress; /* in millionths */
} OrrJob;

void orr_job_cancel (OrrJob *self);
void orr_job_set_progress (OrrJob *self, double fraction);
double orr_job_get_progress (const OrrJob *self);

/* FALSE, with ORR_ERROR_CANCELLED, once the job is cancelled. */
gboolean orr_job_check (const OrrJob *self, GError **error);
