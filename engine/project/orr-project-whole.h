#pragma once

#include "project/orr-project.h"

/* A copy of a project that has only a part of its world knows where the rest is. */

void orr_project_copy_remainder (OrrProject *self, const OrrProject *from);

/* Fetches that, if there is any, which waits for the database. */
gboolean orr_project_make_whole (OrrProject *self, OrrJob *job, GError **error);
