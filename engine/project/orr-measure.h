#pragma once

#include "project/orr-project.h"
#include "scene/orr-gap.h"

/* Measuring at the playhead, for those who name models in words. */

/* The model whose path, as `state` prints it, is @name or else is the only one to end with it. */
gboolean orr_project_find_actor (OrrProject *self, const char *name, guint32 *actor, GError **error);

gboolean orr_project_measure (OrrProject *self, const char *a, const char *b, OrrGap *gap, GError **error);
