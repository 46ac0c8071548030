#include "project/orr-statistician.h"

#include "base/orr-error.h"
#include "model/orr-measures.h"
#include "model/orr-results.h"
#include "model/orr-run-types.h"
#include "trace/orr-observer-statistics.h"
#include "visual/orr-visual-books.h"

#include <glib/gi18n-lib.h>

struct _OrrStatistician
{
  OrrDocument *document;
  OrrStatsRequest request;
  GStringChunk *texts;
  OrrObserver *observer;
  OrrAudit *audit;
  OrrTrace *audited; /* the latest that it has read */
};

static const char *
keep_text (OrrStatistician *self, const char *text)
{
  return text ? g_string_chunk_insert (self->texts, text) : NULL;
}

OrrStatistician *
orr_statistician_new (const OrrDocument *document, const OrrStatsRequest *request)
{
  OrrStatistician *self = g_new (OrrStatistician, 1);

  *self = (OrrStatistician){ orr_document_copy (document), *request, g_string_chunk_new (64) };
  self->observer = orr_observer_new (self->document);
  self->request.audit.within = keep_text (self, request->audit.within);
  self->request.audit.entrance = keep_text (self, request->audit.entrance);
  self->request.audit.exit = keep_text (self, request->audit.exit);
  if (request->warm_up < 0)
    self->request.warm_up = orr_document_get_warm_up (document);
  return self;
}

static void
drop_audit (OrrStatistician *self)
{
  g_clear_pointer (&self->audit, orr_audit_free);
  g_clear_pointer (&self->audited, orr_trace_unref);
}

void
orr_statistician_free (OrrStatistician *self)
{
  drop_audit (self);
  orr_observer_free (self->observer);
  orr_document_free (self->document);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static void
take_up (OrrStatistician *self, OrrTrace *trace)
{
  OrrAuditOptions options = self->request.audit;
  OrrTime start = trace->run ? 0 : trace->start;

  if (self->audit && !orr_trace_extends (trace, self->audited))
    drop_audit (self);
  options.from = MAX (options.from, start + MIN (self->request.warm_up, ORR_TIME_MAX - start));
  if (!self->audit)
    self->audit = orr_audit_new (self->document, &options);
  g_clear_pointer (&self->audited, orr_trace_unref);
  self->audited = orr_trace_ref (trace);
}

/* Why the result @node has no value. */
static char *
explain (OrrStatistician *self, OrrMoment moment, const OrrNode *node)
{
  const OrrExpr *expr =
      orr_observer_compile (self->observer, node->parent, orr_node_get (node, "expression")->text);
  g_auto (OrrArena) arena = { 0 };
  char *fault = g_strdup (expr->fault);

  for (guint32 i = 0; !fault && i < moment.trace->run->entities->len; i++)
    if (orr_run_get_entity (moment.trace->run, i)->body == node->parent->id)
      orr_observer_evaluate (self->observer, expr, moment, i, &(OrrObservation){ .fault = &fault }, &arena);
  return fault ? fault : g_strdup (_("it has no value"));
}

/* They go before the other rows. */
static void
add_results (OrrStatistician *self, OrrStats *stats, OrrRow n_rows)
{
  g_autoptr (OrrValues) values = orr_values_new (self->audited);
  g_autoptr (OrrStats) found = orr_stats_new (0, 0);
  OrrMoment moment = { self->audited, values, stats->until };
  g_autoptr (GArray) results = NULL;

  orr_values_seek (values, self->audited, n_rows);
  orr_observer_lend_books (self->observer, orr_audit_get_books (self->audit));
  results = orr_observer_list_results (self->observer, moment);
  for (guint i = 0; i < results->len; i++)
    {
      const OrrResult *result = &g_array_index (results, OrrResult, i);
      OrrStat *row = orr_stats_add (found, "", ORR_STAT_RESULT, result->name, result->unit);

      row->node = result->node;
      if (isfinite (result->value))
        row->figures[ORR_STAT_VALUE] = result->value;
      else
        row->note = explain (self, moment, orr_document_lookup (self->document, result->node));
    }
  g_array_prepend_vals (stats->rows, found->rows->data, found->rows->len);
  g_array_set_clear_func (found->rows, NULL);
}

static gint64
get_seed (const OrrDocument *document)
{
  g_autoptr (OrrNode) defaults = orr_node_new (&orr_simulation_type, 1);
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);

  return orr_node_get (settings ? settings : defaults, "seed")->integer;
}

static gboolean
check_names (const OrrStatistician *self, const OrrStats *stats, GError **error)
{
  const char *port = orr_audit_find_silent_port (self->audit);

  if (stats->until <= stats->from)
    return TRUE;
  if (port)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("no message has passed “%s”; name a model and its port, as in queue.in"), port);
  return !self->request.audit.within || stats->rows->len > 0 ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("no model “%s” has anything to measure"), self->request.audit.within);
}

OrrStats *
orr_statistician_report (OrrStatistician *self, const OrrReplay *replay, OrrJob *job, GError **error)
{
  OrrTrace *trace = replay->trace;
  OrrTime until = self->request.until;
  g_autoptr (OrrStats) stats = NULL;
  OrrRow n_rows;

  until = MIN (until, trace->end);
  n_rows = orr_trace_count_rows (trace, until);
  take_up (self, trace);
  if (!orr_audit_advance (self->audit, trace, replay->topology, n_rows, job, error) ||
      (!trace->run && !orr_visual_book_states (orr_audit_get_books (self->audit), self->document, trace,
                                               replay->topology, n_rows, job, error)))
    return NULL;
  stats = orr_books_report (orr_audit_get_books (self->audit), until);
  if (!check_names (self, stats, error))
    return NULL;
  if (trace->run)
    stats->seed = get_seed (self->document);
  if (trace->run && !self->request.audit.within && until > stats->from)
    add_results (self, stats, n_rows);
  return g_steal_pointer (&stats);
}
