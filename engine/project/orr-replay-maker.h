#pragma once

#include "project/orr-replay.h"

/* Makes replays of one log as it grows, and reads its model only once. */
typedef struct _OrrReplayMaker OrrReplayMaker;

/* @request is borrowed. */
OrrReplayMaker *orr_replay_maker_new (const OrrReplayRequest *request, const OrrLogFiles *files,
                                      GError **error);
void orr_replay_maker_free (OrrReplayMaker *self);

/* @counts and @problems are those of reading @logged. */
OrrReplay *orr_replay_maker_make (OrrReplayMaker *self, OrrTrace *logged, OrrLogCounts counts,
                                  const GPtrArray *problems, gboolean is_partial);
