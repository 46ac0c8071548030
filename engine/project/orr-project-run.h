#pragma once

#include "project/orr-project.h"
#include "sim/orr-sim-watch.h"

/* Running a project's models. A run takes the place of the log as what is played, and never alters the
 * document.
 */

gboolean orr_project_can_run (const OrrProject *self);
/* Whether a run, rather than a log or nothing, is being played. */
gboolean orr_project_has_run (const OrrProject *self);

/* Whether that run was made elsewhere, as a recording's was, so that going past its end starts from zero. */
gboolean orr_project_has_foreign_run (const OrrProject *self);

/* Runs and records on this thread. FALSE if the run is refused or cancelled; one that ends in a fault is
 * played like any other, and its trace says so. With NULL @inputs it keeps those that it has, and a recording
 * that reaches @until stays as it is. */
gboolean orr_project_simulate (OrrProject *self, OrrTime until, const GArray *inputs, OrrJob *job,
                               GError **error);

/* What comes before and after orr_sim_run_watched() in that. The sim borrows the document. */
OrrSim *orr_project_make_sim (OrrProject *self, OrrRecordMode record, const GArray *inputs, GError **error);
void orr_project_play_sim (OrrProject *self, OrrSim *sim, const GArray *inputs);

/* As orr_assets_put(). A mesh that has changed under a shape that collides counts as an edit of the run. */
void orr_project_put_asset (OrrProject *self, OrrAsset *asset);

/* The rest runs on a thread of its own, and none of it waits for that thread. */

typedef enum
{
  ORR_RUN_GREW = 1 << 0,     /* the trace is longer, or has ended */
  ORR_RUN_REPLACED = 1 << 1, /* it is another trace, as after an edit */
  ORR_RUN_REFUSED = 1 << 2,  /* see orr_project_get_run_problems() */
  ORR_RUN_OUTLOOK = 1 << 3,  /* orr_project_get_outlook() has an answer */
} OrrRunNews;

/* What could happen next at a playhead. */
typedef struct
{
  OrrPlayhead playhead;
  GArray *pending; /* OrrPending */
  GArray *enabled; /* OrrOption, of every entity */
  GArray *options; /* OrrOption, of the entity that was asked about */
} OrrOutlook;

/* Starts a run unless there is one, and has it go as far as @until; ORR_TIME_END is flat out. */
void orr_project_run_until (OrrProject *self, OrrTime until);
/* Likewise, for one more step than it has. */
void orr_project_run_step (OrrProject *self);
/* It goes no further, and what it recorded stays. */
void orr_project_pause_run (OrrProject *self);
/* The same, and running again gives up short of the playhead, which goes back to where that has got to. */
void orr_project_stop_run (OrrProject *self);
/* Drops the run and its inputs, and shows the document as it was authored. */
void orr_project_reset_run (OrrProject *self);

/* At the playhead, which fills in the input's time and order. What lay after that is replaced. */
void orr_project_add_input (OrrProject *self, const OrrInput *input);

/* Takes in what the thread has done. Call it once a frame while orr_project_is_run_busy(). After an edit that
 * bears on behaviour it runs again, up to the playhead, and keeps the playhead's time. */
OrrRunNews orr_project_poll_run (OrrProject *self);
gboolean orr_project_is_run_busy (const OrrProject *self);
/* The same, apart from the outlook, which can take as long as the whole run did. */
gboolean orr_project_is_run_going (const OrrProject *self);
/* The trace is of an earlier edit. */
gboolean orr_project_is_run_stale (const OrrProject *self);
const GPtrArray *orr_project_get_run_problems (const OrrProject *self);

/* At the playhead. NULL until it has been worked out, which asking sets off. @entity may be ORR_NONE. */
const OrrOutlook *orr_project_get_outlook (OrrProject *self, guint32 entity);
