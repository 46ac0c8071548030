#pragma once

#include "base/orr-job.h"
#include "model/orr-document.h"
#include "trace/orr-books.h"
#include "trace/orr-topology.h"

/* Reads a trace, a log or a run, from its first row on, and keeps the books of it. Its memory follows the
 * number of models and ports, and not of rows. */
typedef struct _OrrAudit OrrAudit;

typedef struct
{
  OrrTime from;         /* nothing earlier counts */
  const char *within;   /* the path of the components that are wanted, or NULL for all */
  gboolean is_thorough; /* also the values on ports, variables that are not marked as measured, and cells */
  /* Two ports, as "model.port", between which to time messages; or NULL. */
  const char *entrance, *exit;
  gboolean pairs_by_value; /* rather than first in, first out */
} OrrAuditOptions;

/* @document is borrowed, and must not change. @options are copied. */
OrrAudit *orr_audit_new (const OrrDocument *document, const OrrAuditOptions *options);
void orr_audit_free (OrrAudit *self);

/* Reads on until @n_rows rows have been read. @trace is that of the last call, or a later snapshot of its
 * run. Without a @topology, messages are not counted. After being cancelled, it can go on. */
gboolean orr_audit_advance (OrrAudit *self, const OrrTrace *trace, OrrTopology *topology, OrrRow n_rows,
                            OrrJob *job, GError **error);

OrrRow orr_audit_count_rows (const OrrAudit *self);
/* NULL before the first advance. */
OrrBooks *orr_audit_get_books (const OrrAudit *self);
/* The one of the two ports of its options that no message has passed, or NULL. */
const char *orr_audit_find_silent_port (const OrrAudit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrAudit, orr_audit_free)
