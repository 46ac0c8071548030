#include "base/orr-job.h"

#include "base/orr-error.h"

#include <glib/gi18n-lib.h>

void
orr_job_cancel (OrrJob *self)
{
  if (self)
    g_atomic_int_set (&self->cancelled, TRUE);
}

void
orr_job_set_progress (OrrJob *self, double fraction)
{
  if (self)
    g_atomic_int_set (&self->progress, (int) (CLAMP (fraction, 0, 1) * 1e6));
}

double
orr_job_get_progress (const OrrJob *self)
{
  return self ? g_atomic_int_get (&self->progress) / 1e6 : 0;
}

gboolean
orr_job_check (const OrrJob *self, GError **error)
{
  if (self && g_atomic_int_get (&self->cancelled))
    return orr_fail (error, ORR_ERROR_CANCELLED, NULL, 0, "%s", _("Cancelled"));
  return TRUE;
}
