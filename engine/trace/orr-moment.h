#pragma once

#include "expr/orr-expr-value.h"
#include "trace/orr-run.h"
#include "trace/orr-values.h"

/* What is true of a run's entities at one playhead. It is a view that costs nothing to make: all of it is
 * borrowed, and @values have been sought to the playhead's row. */
typedef struct
{
  const OrrTrace *trace;
  const OrrValues *values;
  OrrTime time;
} OrrMoment;

/* It has been made, and neither it nor a model around it has been destroyed. */
gboolean orr_moment_exists (OrrMoment self, guint32 entity);
/* Which may differ from its parent in the trace. */
guint32 orr_moment_get_parent (OrrMoment self, guint32 entity);

/* That of the model that was made in the run with it, or 0. */
guint64 orr_moment_get_serial (OrrMoment self, guint32 entity);

/* Its latest step, or NULL. */
const OrrRunStep *orr_moment_get_step (OrrMoment self, guint32 entity);
/* When it came into its state. */
OrrTime orr_moment_get_entry_time (OrrMoment self, guint32 entity);

/* A variable, a joint, "position" or "rotation". Undefined if the run has not set it; the last three then are
 * as in the document. A member of an enumeration comes as its name. */
OrrExprValue orr_moment_read (OrrMoment self, guint32 entity, const char *name, OrrArena *arena);

/* The latest value on a channel that has values, which may be ORR_NONE. */
OrrExprValue orr_moment_read_channel (OrrMoment self, guint32 channel, OrrArena *arena);
/* Likewise, as a code; ORR_CODE_NONE if the model that is there now has no row on it. */
OrrCode orr_moment_get_code (OrrMoment self, guint32 channel);
/* ORR_NONE if there is none. */
guint32 orr_trace_find_entity_channel (const OrrTrace *trace, guint32 entity, OrrEventKind kind,
                                       const char *name);

/* "line[2]" or "part#17", and the same with the names of the models that it is in. */
void orr_moment_append_name (OrrMoment self, guint32 entity, GString *out);
char *orr_moment_dup_path (OrrMoment self, guint32 entity);
