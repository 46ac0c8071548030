#pragma once

#include "base/orr-losses.h"
#include "project/orr-project.h"

/* A range of a world's history, for what needs all of it at once. These wait for the database. */

/* Whether it plays a world's history, or is a copy of a project that does. */
gboolean orr_project_plays_world (const OrrProject *self);

/* Whether it has a world's document as it was at another time than @time. -1 stands for its playhead. */
gboolean orr_project_lacks_moment (const OrrProject *self, OrrTime time);

/* From now on it plays nothing of its world, and its document can be run like any other. */
void orr_project_stop_playing_world (OrrProject *self);

/* A client of that world of its own, whose playhead is at @from and can go to @until without a fetch. */
OrrProject *orr_project_open_range (const OrrProject *self, OrrTime from, OrrTime until, OrrJob *job,
                                    GError **error);

/* Of such a client: one document with every object that there was up to @until, and one run in which models
 * also come, go and move as they were edited. @losses, which may be NULL, gains the other edits. */
OrrProject *orr_project_flatten_range (OrrProject *self, OrrTime until, OrrLosses *losses);
