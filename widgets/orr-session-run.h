#pragma once

#include "orr-session.h"
#include "project/orr-pilot.h"

/* What the views ask of a session's run. */

/* Of the subject's entity, at the playhead. NULL while it plays, and until it is known; ORR_CHANGED_RUN comes
 * then. */
const OrrOutlook *orr_session_get_outlook (OrrSession *self);

/* Takes an enabled transition by hand. */
void orr_session_take (OrrSession *self, guint32 entity, OrrId transition);

/* Sends @value, an expression of constants, to an input. A notice says if it is refused. */
void orr_session_inject (OrrSession *self, guint32 entity, const char *port, const char *value);

/* Selects @node, or for 0 the node of @entity, and chooses @entity unless that is ORR_NONE. */
void orr_session_select_in_run (OrrSession *self, guint32 entity, OrrId node);
