#pragma once

#include "world/orr-replica.h"

/* Starts @replica in the default context, and runs that until the world has answered for all its edits. FALSE
 * if it passed over or refused any, or stayed out of reach. */
gboolean orr_replica_deliver (OrrReplica *replica, const OrrJob *job, GError **error);
