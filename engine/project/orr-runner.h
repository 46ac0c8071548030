#pragma once

#include "project/orr-project-run.h"

/* The thread that runs a project's models, on a copy of its document. Its owner leaves orders and collects
 * results, and never waits for it. */
typedef struct _OrrRunner OrrRunner;

/* Stands for every row of its instant. */
#define ORR_ALL_ROWS ORR_NONE

typedef struct
{
  OrrReplay *replay; /* or NULL */
  OrrPlayhead
      fork; /* where an input made @replay part from the one before; its row is ORR_ALL_ROWS if none did */
  GPtrArray *problems; /* why the document or an input was refused; or NULL */
  OrrOutlook *outlook; /* the answer to the latest question, or NULL */
} OrrRunResults;

/* It takes @document, which may be NULL if orr_runner_restart() comes next. @assets and @inputs, which may be
 * NULL, are copied. Nothing is run until that is asked for. */
OrrRunner *orr_runner_new (OrrDocument *document, const OrrAssets *assets, const GArray *inputs);
/* The thread ends by itself soon after. */
void orr_runner_abandon (OrrRunner *self);

/* Takes @document, and runs it from the start with the same inputs. Results for the one before are dropped.
 */
void orr_runner_restart (OrrRunner *self, OrrDocument *document, const OrrAssets *assets);
/* A run that starts shows nothing before it has come to @time, and goes that far even when paused. */
void orr_runner_set_floor (OrrRunner *self, OrrTime time);

void orr_runner_run_until (OrrRunner *self, OrrTime until);
void orr_runner_step (OrrRunner *self);
void orr_runner_pause (OrrRunner *self);
/* Also gives up the floor, and the inputs that it has not come to. */
void orr_runner_stop (OrrRunner *self);

/* At a playhead in @trace, which is NULL if that is of an earlier document. At its end, the input goes to
 * wherever the run has got to. */
void orr_runner_add_input (OrrRunner *self, const OrrInput *input, const OrrTrace *trace,
                           OrrPlayhead playhead);
/* Replaces the question before. It is answered when there is nothing else to do. */
void orr_runner_ask_outlook (OrrRunner *self, OrrPlayhead playhead, guint32 entity);

void orr_runner_drop_question (OrrRunner *self);

/* What is new since the last call. */
OrrRunResults orr_runner_collect (OrrRunner *self);
/* It has orders, or results that are not collected. */
gboolean orr_runner_is_busy (OrrRunner *self);
/* The same, apart from outlooks. */
gboolean orr_runner_is_going (OrrRunner *self);

void orr_run_results_clear (OrrRunResults *self);
void orr_outlook_free (OrrOutlook *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrRunResults, orr_run_results_clear)
