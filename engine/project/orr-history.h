#pragma once

#include "project/orr-project.h"
#include "world/orr-era.h"

/* What a project shows of its world. Its trace spans the whole history, but has rows only around the
 * playhead. At the end of it the project is live, and the playhead follows the world's clock. Anywhere else
 * its document is as it was then, and cannot be edited. Seek as in any project, and then advance this. */
typedef struct _OrrHistory OrrHistory;

/* After the flags of OrrPilotNews: it is live, moving, fetching or failing where it was not, or the reverse.
 */
#define ORR_HISTORY_TURNED (1 << 10)

/* NULL unless it is in a world. One whose document has a log plays that instead. */
OrrHistory *orr_project_get_history (const OrrProject *self);

/* Takes in what has come, and follows the playhead. It never waits. Returns OrrRunNews and OrrPilotNews. */
guint orr_history_advance (OrrHistory *self);

/* Whether to advance it again soon, and whether that should be in every frame. */
gboolean orr_history_is_busy (const OrrHistory *self);
gboolean orr_history_is_moving (const OrrHistory *self);

/* @func, which may be NULL, is called when it may have become busy. It must only take note. */
void orr_history_set_waker (OrrHistory *self, void (*func) (gpointer data), gpointer data);

gboolean orr_history_is_live (const OrrHistory *self);

/* These take effect when it is next advanced. The second stays at the playhead, even at the end. */
void orr_history_go_live (OrrHistory *self);
void orr_history_hold (OrrHistory *self);

/* The time that was sought. The playhead stays where it was until that part of history has been fetched. */
OrrTime orr_project_get_sought_time (const OrrProject *self);
gboolean orr_history_is_fetching (const OrrHistory *self);

/* Why the goal could not be fetched, or NULL. It goes on trying. */
const GError *orr_history_get_error (const OrrHistory *self);

/* Those that have arrived, with changes of owner. */
guint64 orr_history_count_edits (const OrrHistory *self);

/* What the trace has rows for. It is borrowed until the next advance. */
const OrrEra *orr_history_get_era (const OrrHistory *self);

/* After a step from @from: holds the playhead back at the first edit on the way, or just outside the era. */
void orr_history_limit_step (OrrHistory *self, OrrTime from);

/* Goes to @from, with a trace that has all rows up to @until. Either may be ORR_TIME_END, for the present.
 * This waits for the database. */
gboolean orr_history_visit (OrrHistory *self, OrrTime from, OrrTime until, OrrJob *job, GError **error);

/* For the project. */
OrrHistory *orr_history_new (OrrProject *project);
void orr_history_free (OrrHistory *self);
