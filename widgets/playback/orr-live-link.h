#pragma once

#include "orr-session.h"
#include "project/orr-follower.h"

/* Feeds a session from a follower, which works on a thread. A playhead at the end stays at the end. A change
 * of state comes as ORR_CHANGED_PLAYER. */
typedef struct _OrrLiveLink OrrLiveLink;

typedef enum
{
  ORR_LIVE_OFF,
  ORR_LIVE_WAITING, /* for its first messages */
  ORR_LIVE_GROWING,
  ORR_LIVE_FINISHED, /* it looks out for another run */
} OrrLiveState;

/* It lives as long as @session. */
OrrLiveLink *orr_live_link_of (OrrSession *session);

/* Follows the document's own log, from its start. */
void orr_live_link_follow_log (OrrLiveLink *self);

/* Takes @follower, whose writer is at work until orr_live_link_end() says otherwise. */
void orr_live_link_follow_launch (OrrLiveLink *self, OrrFollower *follower);
void orr_live_link_end (OrrLiveLink *self, gboolean has_log);

/* What is shown stays. */
void orr_live_link_stop (OrrLiveLink *self);

/* When @path is next opened, its log is to be followed even if it is not there yet. */
void orr_live_link_await (OrrLiveLink *self, const char *path);
/* Whether that was asked for @path. It is then forgotten. */
gboolean orr_live_link_take_awaited (OrrLiveLink *self, const char *path);

OrrLiveState orr_live_link_get_state (const OrrLiveLink *self);
gboolean orr_live_link_is_for_launch (const OrrLiveLink *self);

/* Whether the playhead is paused after the latest message. */
gboolean orr_live_link_is_at_end (const OrrLiveLink *self);
