#pragma once

#include "project/orr-project.h"

/* A bundle is a project's file as a document is: saving packs it again. */

/* As orr_project_new(), with @job for the unpacking of a bundle. */
OrrProject *orr_project_new_watched (const char *path, OrrJob *job, GError **error);

/* Whether its file is one. */
gboolean orr_project_is_bundle (const OrrProject *self);
