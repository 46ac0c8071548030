#pragma once

#include "project/orr-runner.h"

/* A run that can be taken up again at any playhead, by running it from the start. This is the work of an
 * OrrRunner, without its thread. */
typedef struct
{
  OrrDocument *document;
  OrrAssets *assets;
  GArray *inputs;      /* never changed, only replaced, since replays share it */
  OrrSim *sim;         /* that records; or NULL */
  OrrSim *scout;       /* that finds a playhead again; or NULL */
  OrrPlayhead scouted; /* the scout is no further than this */
  OrrReplay *latest;   /* NULL once the sim has moved */
  OrrReplay *surveyed; /* the last that there was of this sim, which the next carries on; or NULL */
  OrrHeap *heap;       /* of the sim's traces, which tells them from others; or NULL */
} OrrRerun;

/* Takes @document and @assets, which may be NULL, and forgets all but the inputs. */
void orr_rerun_set_document (OrrRerun *self, OrrDocument *document, OrrAssets *assets);

/* Makes the sim. FALSE, with @problems, if the document is refused. */
gboolean orr_rerun_start (OrrRerun *self, GPtrArray *problems);

/* As orr_sim_run() and orr_sim_step(). */
gboolean orr_rerun_run (OrrRerun *self, OrrTime until, guint64 max_steps);
void orr_rerun_step (OrrRerun *self);

/* Takes @input where the sim is; or at *@playhead, in place of all that came later. FALSE, changing nothing,
 * if it is refused or cancelled. */
gboolean orr_rerun_add_input (OrrRerun *self, const OrrInput *input, const OrrPlayhead *playhead, OrrJob *job,
                              GError **error);

/* NULL if cancelled, after which it goes on from where it was. It is empty if the document is refused. */
OrrOutlook *orr_rerun_look_out (OrrRerun *self, OrrPlayhead playhead, guint32 entity, OrrJob *job);

/* What the sim has recorded, borrowed until it moves. */
OrrReplay *orr_rerun_get_replay (OrrRerun *self);
