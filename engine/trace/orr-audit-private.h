#pragma once

#include "trace/orr-audit.h"
#include "trace/orr-run.h"

/* Where the messages at one port are counted. */
typedef struct
{
  OrrFolio *folio;
  OrrAccountLine *line; /* NULL if they are not */
  OrrMeter *held;       /* its latest value, or NULL */
  gboolean is_entrance, is_exit;
  gboolean is_told_late; /* by the step that follows a meeting, which may have been the model's last */
} OrrAuditPort;

/* What one step of one model does. Either may be NULL. */
typedef struct
{
  OrrAccountLine *state;
  OrrAuditPort *port; /* of its meeting */
} OrrAuditStep;

typedef struct _OrrCellCount OrrCellCount;

/* What is done with the rows of one channel. */
typedef struct _OrrAuditTap OrrAuditTap;
struct _OrrAuditTap
{
  void (*read) (OrrAudit *self, OrrAuditTap *tap, OrrEvent event); /* NULL to pass them over */
  gboolean is_known;
  guint32 model;
  OrrFolio *folio;
  OrrAuditPort *port;
  OrrMeter *meters[3];
  OrrCellCount *cells;
};

struct _OrrAudit
{
  const OrrDocument *document;
  OrrAuditOptions options;
  OrrBooks *books;
  const OrrTrace *trace; /* while it advances */
  OrrTopology *topology;
  OrrRow row;
  OrrTime now;
  OrrArena arena;
  GArray *taps;         /* for each channel */
  GHashTable *ports;    /* OrrAuditPort, by a text of its model, kind and name */
  GPtrArray *receivers; /* those, for each port of the topology that has been looked up */
  GArray *steps;        /* OrrAuditStep */
  OrrIdMap step_places; /* in that, by model and step */
  GPtrArray *cell_counts;
  GByteArray *moved; /* for each model, whether a run has given it another parent */

  GHashTable *waiting; /* a GQueue of the times at which messages entered, by the hash of their value */
  guint n_waiting;
  OrrCode passed; /* in the latest meeting, whose steps follow its row */
  OrrAccountLine *stay;
  gboolean has_entrance, has_exit;
};

/* Past this many messages between the two ports, they are taken to be no pair. */
#define ORR_AUDIT_MAX_WAITING 2000000u

/* orr-audit.c */

char *orr_audit_dup_path (guint32 model, gconstpointer trace);

/* orr-audit-messages.c */

void orr_audit_tap_messages (OrrAudit *self, OrrAuditTap *tap, const OrrChannel *channel);
/* NULL unless @transition of @model is a meeting that counts. */
OrrAuditPort *orr_audit_find_meeting_port (OrrAudit *self, guint32 model, OrrId transition);
void orr_audit_count_message (OrrAudit *self, const OrrAuditPort *port, OrrCode code);
/* NaN for what is neither a number nor a truth. */
double orr_audit_decode (const OrrAudit *self, OrrCode code);

/* orr-audit-cells.c */

/* Once, before the first row. */
void orr_audit_count_cells (OrrAudit *self);
void orr_cell_count_set (OrrCellCount *self, const OrrAudit *audit, guint32 cell, OrrCode code);
void orr_cell_count_free (OrrCellCount *self);
