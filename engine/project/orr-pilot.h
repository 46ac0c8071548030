#pragma once

#include "project/orr-breakpoints.h"
#include "project/orr-player.h"
#include "trace/orr-observer.h"

/* Moves a project's playhead as the user asks. It has the run made ahead of the playhead, and stops at
 * breakpoints. No call waits for the run or takes longer than a frame or two, so call orr_pilot_advance()
 * again and again while orr_pilot_is_busy(). With a log it only passes on to the player. */
typedef struct _OrrPilot OrrPilot;

typedef enum
{
  ORR_PILOT_MOVED = 1 << 8, /* after the flags of OrrRunNews */
  ORR_PILOT_STOPPED = 1 << 9,
} OrrPilotNews;

/* Both are borrowed. */
OrrPilot *orr_pilot_new (OrrProject *project, OrrPlayer *player);
void orr_pilot_free (OrrPilot *self);

OrrProject *orr_pilot_get_project (const OrrPilot *self);
gboolean orr_pilot_can_run (OrrPilot *self);
/* Whether going forward past the end of the trace would run the models. */
gboolean orr_pilot_can_go_on (OrrPilot *self);

/* At the player's speed; 0 pauses. */
void orr_pilot_play (OrrPilot *self, int direction);
/* The same forward, but it runs the models even if there is a log to play. */
void orr_pilot_run (OrrPilot *self);
/* Runs as fast as it can, as far as @until or ORR_TIME_END. */
void orr_pilot_rush (OrrPilot *self, OrrTime until);
void orr_pilot_step (OrrPilot *self, OrrStep step, int direction);
void orr_pilot_reset (OrrPilot *self);

/* At the playhead. When paused, the playhead then moves past what the input did. */
void orr_pilot_add_input (OrrPilot *self, const OrrInput *input);

/* @seconds of real time have passed. Returns OrrRunNews and OrrPilotNews. */
guint orr_pilot_advance (OrrPilot *self, double seconds);
/* Only has a world's history follow the playhead. */
guint orr_pilot_settle (OrrPilot *self);
gboolean orr_pilot_is_busy (const OrrPilot *self);
gboolean orr_pilot_is_rushing (const OrrPilot *self);

/* How many milliseconds may pass before it is advanced again, unless it plays. */
guint orr_pilot_get_interval (const OrrPilot *self);

/* Transitions a second, of late, while it rushes; 0 until that is known. */
double orr_pilot_get_rate (const OrrPilot *self);

/* The breakpoint that it stopped at, for as long as the playhead stays there; or NULL. */
const OrrBreak *orr_pilot_get_hit (const OrrPilot *self);
/* How the run ended, once the playhead has been there; or NULL. */
const OrrEnding *orr_pilot_get_ending (OrrPilot *self);

/* These are borrowed until the next edit. The first is NULL without a run. */
OrrBreakpoints *orr_pilot_get_breakpoints (OrrPilot *self);
OrrObserver *orr_pilot_get_observer (OrrPilot *self);
/* The document's nodes of one @type, such as keys or watches. */
const GPtrArray *orr_pilot_list_nodes (OrrPilot *self, const OrrType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPilot, orr_pilot_free)
