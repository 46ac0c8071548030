#pragma once

#include "project/orr-project.h"

/* Adds what is wrong with the project's document to @problems. @path is its file, or NULL. */
void orr_check_document (OrrProject *project, const char *path, GPtrArray *problems);

/* The same for the nodes from @first on, in tree order, until the monotonic clock reaches @deadline. Returns
 * the node to go on from, or NULL at the end. */
const OrrNode *orr_check_nodes (OrrProject *project, const char *path, GPtrArray *problems,
                                const OrrNode *first, gint64 deadline);

/* FALSE if @change can neither cause nor cure a problem. */
gboolean orr_check_depends_on (const OrrChange *change);
