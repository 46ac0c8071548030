#include "trace/orr-observer-private.h"

#include "model/orr-measures.h"
#include "trace/orr-observer-statistics.h"

#include <glib/gi18n-lib.h>

/* Going back means reading the run again from its start, which would hold up scrubbing past this. */
#define MAX_REREAD_ROWS 4000000u

void
orr_observer_lend_books (OrrObserver *self, const OrrBooks *books)
{
  self->books = books;
}

/* FALSE if that would take too long. */
static gboolean
audit_up_to (OrrObserver *self, OrrMoment moment)
{
  gboolean is_same_run = self->audit && moment.trace->heap == self->audited->heap;

  if (!is_same_run || orr_audit_count_rows (self->audit) > moment.values->row)
    {
      if (is_same_run && moment.values->row > MAX_REREAD_ROWS)
        return FALSE;
      g_clear_pointer (&self->audit, orr_audit_free);
      g_clear_pointer (&self->audited, orr_trace_unref);
      self->audit =
          orr_audit_new (self->document, &(OrrAuditOptions){ orr_document_get_warm_up (self->document) });
      self->audited = orr_trace_ref ((OrrTrace *) moment.trace);
    }
  return orr_audit_advance (self->audit, moment.trace, NULL, moment.values->row, NULL, NULL);
}

OrrExprValue
orr_sight_call_statistic (const OrrSight *self, OrrHostFunction function, const OrrExprValue *args,
                          guint n_args)
{
  OrrObserver *observer = self->observer;

  self->observation->moves = TRUE;
  if (!observer->books && !audit_up_to (observer, self->moment))
    return orr_expr_fail (self->context,
                          _("in so long a run, the Results page gives this for an earlier time"));
  return orr_books_call (observer->books ? observer->books : orr_audit_get_books (observer->audit),
                         self->moment.time, self->entity, function, args, n_args, self->context);
}
