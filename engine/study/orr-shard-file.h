#pragma once

#include "study/orr-outcomes.h"

/* The file in which a shard keeps its runs: a line for each as it ends, with a checksum. So whenever its
 * writer is killed, what can be read is true. See docs/experiments.md. */

#define ORR_SWEEP_FORMAT 1

/* What, besides the design, decides whether runs belong together. */
typedef struct
{
  const char *program; /* its version */
  guint64 digest;      /* of the model */
} OrrProvenance;

typedef enum
{
  ORR_SHARD_ABSENT,
  ORR_SHARD_SOUND,   /* though it may have only some of its runs */
  ORR_SHARD_DAMAGED, /* the runs before the damage count */
  /* Nothing in the rest counts. */
  ORR_SHARD_OTHER_PROGRAM,
  ORR_SHARD_OTHER_MODEL,
  ORR_SHARD_OTHER_OPTIONS,
} OrrShardState;

/* Adds to @outcomes those of its runs that belong there. */
OrrShardState orr_shard_file_read (const char *path, OrrProvenance provenance, OrrOutcomes *outcomes);

/* Whether a process is writing to it, as far as the file system can tell. */
gboolean orr_shard_file_is_busy (const char *path);

typedef struct _OrrShardFile OrrShardFile;

/* Reads it likewise, cuts off what does not count, and keeps it for appending. NULL if another process has
 * it. */
OrrShardFile *orr_shard_file_open (const char *path, OrrProvenance provenance, OrrOutcomes *outcomes,
                                   OrrShardState *found, GError **error);
/* An OrrRanFunc. */
gboolean orr_shard_file_append (guint run, const OrrReplication *replication, gpointer self, GError **error);
/* Waits until all of it is on the disk. */
gboolean orr_shard_file_sync (OrrShardFile *self, GError **error);
void orr_shard_file_free (OrrShardFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrShardFile, orr_shard_file_free)
