#pragma once

#include "world/orr-shipment.h"

/* A client's unanswered edits on disk, so that they outlast it. The file is locked while the client lives.
 *
 * It is lines of fields, with tabs between them and C's escapes within:
 *
 *   orrery-unsent  format  world  client  name
 *   edit           object  name  [value]
 *   drop           object  name               that edit came to nothing
 *   batch          serial  seen  label        the edits since the last batch were sent as this one
 *   answered       serial
 *   file           fact  path  hint           to be uploaded…
 *   filed          fact                       …until this
 *   end            revision  stamp  seen  label
 *
 * Lines count only once an "end" follows them. It says what the client knew of the world, and describes the
 * edits that are in no batch. */
typedef struct _OrrBacklog OrrBacklog;

#define ORR_BACKLOG_MAGIC "orrery-unsent"
#define ORR_BACKLOG_FORMAT 1
#define ORR_BACKLOG_EXTENSION ".unsent"

char *orr_backlog_dup_folder (void);

/* What the names of the files for @address start with. */
char *orr_backlog_dup_prefix (const OrrAddress *address);

/* The rest accept NULL for a client that keeps nothing. */
OrrBacklog *orr_backlog_new (const OrrAddress *address, guint64 client, const char *name);

/* Leaves the file only if it @is_needed. */
void orr_backlog_close (OrrBacklog *self, gboolean is_needed);

void orr_backlog_add_edit (OrrBacklog *self, const OrrFact *edit);
void orr_backlog_drop_edit (OrrBacklog *self, const OrrFact *edit);

/* It must be flushed before the batch sets off. */
void orr_backlog_add_batch (OrrBacklog *self, const OrrSubmission *batch);
void orr_backlog_settle_batch (OrrBacklog *self, gint64 serial);
void orr_backlog_add_file (OrrBacklog *self, const char *fact, const char *path, OrrHint hint);
void orr_backlog_settle_file (OrrBacklog *self, const char *fact);

/* Writes what is new. Of a run of failures, only the first is reported. */
gboolean orr_backlog_flush (OrrBacklog *self, gint64 revision, gint64 stamp, const OrrSubmission *unsent,
                            GError **error);

/* Whether the file has all that was added before the last flush. */
gboolean orr_backlog_is_sound (const OrrBacklog *self);

/* Once the world has answered for everything. */
void orr_backlog_empty (OrrBacklog *self);

/* Sends, exactly once, what this user's clients that have ended left for @address. What the world cannot take
 * is kept aside. Sentences (char *) about either go to @notices. It fails only if trying later may help. */
gboolean orr_backlog_send_left (OrrStore *store, const OrrAddress *address, OrrCompanionsFunc list_companions,
                                GPtrArray *notices, OrrJob *job, GError **error);
