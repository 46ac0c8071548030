#pragma once

#include "orr-session.h"
#include "trace/orr-compare.h"

/* A second run or log that a session's own is compared with. Side 0 is the session's, and side 1 the other,
 * which has a session of its own that follows the first's document, playhead and length. Its signal
 * "changed" comes when anything that it gives is different. */
#define ORR_TYPE_RIVALRY (orr_rivalry_get_type ())
G_DECLARE_FINAL_TYPE (OrrRivalry, orr_rivalry, ORR, RIVALRY, GObject)

/* It lives as long as @session. */
OrrRivalry *orr_rivalry_of (OrrSession *session);

/* Unless @other is a run of the session's own document, it stays as it is. */
void orr_rivalry_begin (OrrRivalry *self, OrrReplay *other, gboolean is_own_run, const char *own_name,
                        const char *other_name);
void orr_rivalry_end (OrrRivalry *self);
/* The session plays the other from now on. */
void orr_rivalry_swap (OrrRivalry *self);

/* NULL while nothing is compared. */
OrrSession *orr_rivalry_get_other (OrrRivalry *self);
const char *orr_rivalry_get_name (OrrRivalry *self, guint side);

/* NULL until it is known. */
const OrrDivergence *orr_rivalry_get_divergence (OrrRivalry *self);
/* What each side did then, in a sentence. */
const char *orr_rivalry_get_verdict (OrrRivalry *self);

/* What differs at the playhead is worked out only while it is wanted, and is NULL until then. */
void orr_rivalry_want_disparities (OrrRivalry *self, gboolean wants);
const OrrDisparities *orr_rivalry_get_disparities (OrrRivalry *self, OrrTime *time);
