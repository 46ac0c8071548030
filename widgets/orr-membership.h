#pragma once

#include "orr-session.h"
#include "world/orr-peers.h"
#include "world/orr-replica.h"

/* A session's part in a shared world. Every session has one, which is idle while its project is in none. No
 * call but orr_membership_leave() waits.
 *
 * Signals:
 *   "changed" ()             the peers, the state, the rights or the way of resyncing
 *   "misfits-changed" ()     see orr_replica_list_misfits()
 *   "asked" (guint64 client, guint64 model)   someone wants a model that is owned here
 *   "leaving" ()             the replica is about to close */
#define ORR_TYPE_MEMBERSHIP (orr_membership_get_type ())
G_DECLARE_FINAL_TYPE (OrrMembership, orr_membership, ORR, MEMBERSHIP, GObject)

OrrMembership *orr_membership_of (OrrSession *session);

/* Just before @project becomes the session's: starts its replica, if it has one. */
void orr_membership_follow (OrrMembership *self, OrrProject *project);

/* The session keeps the document. See orr_replica_close(). */
void orr_membership_leave (OrrMembership *self, gint64 patience);

/* NULL outside a world. */
OrrReplica *orr_membership_get_replica (OrrMembership *self);

/* Of OrrPeer. Others are in it only while this client is online. */
const GArray *orr_membership_get_peers (OrrMembership *self);
gboolean orr_membership_is_me (OrrMembership *self, const OrrPeer *peer);

/* As they were last known; ORR_RIGHTS_NONE until then. */
OrrRights orr_membership_get_rights (OrrMembership *self);
gboolean orr_membership_is_read_only (OrrMembership *self);

/* See orr_replica_set_resync(). */
int orr_membership_get_resync (OrrMembership *self);
void orr_membership_set_resync (OrrMembership *self, int interval);

/* Whether an edit is being held up, rather than just on its way. */
gboolean orr_membership_has_waiting_edits (OrrMembership *self);

/* NULL outside a world. */
struct _OrrOwnership *orr_membership_get_ownership (OrrMembership *self);

/* Whether the session shows the world's present. */
gboolean orr_membership_is_live (OrrMembership *self);

/* The model that the selection stands for as something to run, or NULL. */
const OrrNode *orr_membership_find_runnable (OrrMembership *self);

/* What taking that would be called, or NULL if it cannot be done. */
char *orr_membership_dup_taking_label (OrrMembership *self);

/* @node may be NULL. */
gboolean orr_membership_owns (OrrMembership *self, const OrrNode *node);
gboolean orr_membership_owns_any (OrrMembership *self);

/* Asks the owner of @model to hand it over. */
void orr_membership_ask_for (OrrMembership *self, OrrId model);
