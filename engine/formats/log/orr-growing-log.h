#pragma once

#include "formats/log/orr-log.h"
#include "formats/log/orr-tail.h"

/* Reads the files of one run while they are written, each byte once. Use it from one thread at a time. */
typedef struct _OrrGrowingLog OrrGrowingLog;

OrrGrowingLog *orr_growing_log_new (const OrrLogFiles *files);
void orr_growing_log_free (OrrGrowingLog *self);

/* Takes in the whole lines that are new, as long as the state stays sound. See orr_tail_look() for
 * @is_thorough. */
gboolean orr_growing_log_read (OrrGrowingLog *self, gboolean is_thorough, OrrJob *job, GError **error);
OrrTailState orr_growing_log_get_state (const OrrGrowingLog *self);

/* The bytes that it has taken in. */
guint64 orr_growing_log_measure (const OrrGrowingLog *self);

/* Whether the files, if they ended here, would hold more: a last line, or a record that can run on. */
gboolean orr_growing_log_holds_back (const OrrGrowingLog *self);

/* What orr_log_load() would give for those bytes. */
OrrTrace *orr_growing_log_snapshot (OrrGrowingLog *self, OrrLogCounts *counts, GPtrArray *problems,
                                    OrrJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrGrowingLog, orr_growing_log_free)
