#pragma once

#include "project/orr-replay.h"

/* Follows a log or a pipe that a simulator is still writing, or has yet to. Its replays are partial while the
 * writer is at work, and the last equals what opening the finished log gives. Use it from one thread at a
 * time. */
typedef struct _OrrFollower OrrFollower;

/* What is known of the simulator. */
typedef enum
{
  ORR_WRITER_UNKNOWN, /* it has finished once its pipe has ended, or its files are closed and still */
  ORR_WRITER_AT_WORK,
  ORR_WRITER_DONE,
} OrrWriterState;

/* Whether the log at @path cannot be opened, but can be followed: a pipe, or an empty file. */
gboolean orr_follower_is_needed (const char *path);

/* Takes @request, which names a log. */
OrrFollower *orr_follower_new (OrrReplayRequest request, GError **error);
void orr_follower_free (OrrFollower *self);

/* What the log holds now is an old run, and is not read unless it changes. */
void orr_follower_skip_present (OrrFollower *self);

/* The log as far as it goes, or NULL if that is no news. After an error, it waits for the next change. */
OrrReplay *orr_follower_poll (OrrFollower *self, OrrWriterState writer, OrrJob *job, GError **error);

/* How long to wait before the next poll, in microseconds. */
gint64 orr_follower_get_pause (const OrrFollower *self);

/* How often the log has started over. */
guint orr_follower_count_restarts (const OrrFollower *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFollower, orr_follower_free)
