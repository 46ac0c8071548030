#pragma once

#include "project/orr-project.h"
#include "world/orr-replica.h"

/* A project whose document is the replica of a shared world. */

/* Waits for the database. The replica is not started. Its origin is the address, without a password. */
OrrProject *orr_project_open_world (const OrrReplicaOptions *options, OrrJob *job, GError **error);

/* Makes a world of its document and its files, which waits for the database. The project stays as it is.
 * @name may be NULL. */
gboolean orr_project_share (OrrProject *self, const OrrAddress *address, const char *name, OrrJob *job,
                            GError **error);

/* NULL unless it is in a world. A copy is in none. */
OrrReplica *orr_project_get_replica (const OrrProject *self);

/* Adds a warning for each fact of its world that its document cannot take. */
void orr_project_add_misfits (const OrrProject *self, GPtrArray *problems);

/* Keeps the document, as one that has no file. See orr_replica_close(). */
gboolean orr_project_leave_world (OrrProject *self, gint64 patience);
