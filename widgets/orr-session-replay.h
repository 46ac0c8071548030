#pragma once

#include "orr-session.h"

/* As orr_session_set_replay(), and no view sees the playhead anywhere but at the end of @replay. */
void orr_session_set_replay_at_end (OrrSession *self, OrrReplay *replay);
