#pragma once

#include "project/orr-replay.h"

/* As orr_replay_new_for_run(). It carries on from @earlier, which may be NULL or of another run. */
OrrReplay *orr_replay_extend_run (const OrrReplay *earlier, OrrTrace *trace, GArray *inputs);
