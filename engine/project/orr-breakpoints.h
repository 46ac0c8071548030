#pragma once

#include "base/orr-array.h"
#include "project/orr-project-run.h"

/* Where a document's breakpoints are hit in a run. That is a function of the two alone, so playing stops at
 * the same places at any speed and in either direction. It is a cache, filled from the first row on as far as
 * anyone asks. */
typedef struct _OrrBreakpoints OrrBreakpoints;

typedef struct
{
  OrrPlayhead playhead; /* just after the step, or at the first tick at which the condition holds */
  OrrId breakpoint;
  guint32 entity;
} OrrBreak;

/* From one playhead, which is left out, to another in either direction. */
typedef struct
{
  OrrPlayhead from, to;
  gint64 deadline; /* by g_get_monotonic_time() */
} OrrSearch;

/* Of @nodes, those that are enabled. It is out of date after any edit. */
OrrBreakpoints *orr_breakpoints_new (const OrrDocument *document, const GPtrArray *nodes);
void orr_breakpoints_free (OrrBreakpoints *self);

/* The first hit on the way, or NULL; it is borrowed until the next search. @reached is that hit, or the goal,
 * or how far the way was clear when the deadline passed. @trace must be that of the last search, or extend
 * it. */
const OrrBreak *orr_breakpoints_search (OrrBreakpoints *self, const OrrTrace *trace, const OrrSearch *search,
                                        OrrPlayhead *reached);

/* Finds more, until @deadline. TRUE once it is at the end of @trace, or has found as many as are worth
 * showing. */
gboolean orr_breakpoints_look_ahead (OrrBreakpoints *self, const OrrTrace *trace, gint64 deadline);

/* Those found so far (OrrBreak), in order. Of very many, only the latest. */
const GArray *orr_breakpoints_get_hits (const OrrBreakpoints *self);

/* Of a project with a run. */
static inline OrrMoment
orr_project_get_moment (OrrProject *project)
{
  return orr_frame_get_moment (orr_project_get_frame (project));
}

/* "left, entering swing". The playhead must be at it. */
char *orr_break_describe (const OrrBreak *self, OrrProject *project);

/* As orr_project_simulate(), and leaves the playhead at the first hit, which it gives in @hit; or else at the
 * end, with a breakpoint of 0. */
gboolean orr_project_run_to_breakpoint (OrrProject *project, OrrTime until, const GArray *inputs,
                                        OrrBreak *hit, OrrJob *job, GError **error);

static inline int
orr_playhead_compare (OrrPlayhead a, OrrPlayhead b)
{
  return a.row != b.row ? ORR_COMPARE (a.row, b.row) : ORR_COMPARE (a.time, b.time);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBreakpoints, orr_breakpoints_free)
