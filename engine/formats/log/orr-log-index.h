#pragma once

#include "formats/log/orr-log.h"

/* What is kept in the cache of a large log, so that it need not be read again. */
typedef struct
{
  char *name;          /* from the paths of the files, so that a log's new index replaces its old one */
  guint64 key;         /* from all else that decides what reading them gives */
  guint64 size;        /* of the files, or a guess at that of their text */
  gboolean is_settled; /* any later change to them will change the key */
} OrrLogIdentity;

/* All that reading gave. */
typedef struct
{
  OrrTrace *trace;
  OrrLogCounts counts;
  GPtrArray *problems;
  guint n_threads; /* which decides where in the heap each value is */
} OrrLogContents;

/* Roughly how much text the files hold. */
guint64 orr_log_files_measure (const OrrLogFiles *files);

OrrLogIdentity orr_log_identify (const OrrLogFiles *files);
void orr_log_identity_clear (OrrLogIdentity *self);

/* Fills in @contents, which is zeroed, if there is a sound index for @identity. */
gboolean orr_log_index_read (const OrrLogIdentity *identity, OrrLogContents *contents);
/* Does nothing unless all of the trace is in a lasting spill. */
void orr_log_index_write (const OrrLogIdentity *identity, OrrLogContents *contents);
void orr_log_contents_clear (OrrLogContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrLogIdentity, orr_log_identity_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrLogContents, orr_log_contents_clear)
