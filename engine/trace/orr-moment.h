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

/* Its latest step, or NULL. */
const OrrRunStep *orr_moment_get_step (OrrMoment self, guint32 entity);
/* When it came into its state. */
OrrTime orr_moment_get_entry_time (OrrMoment self, guint32 entity);

/* A variable, a joint, "position" or "rotation". Undefined if the run has not set it; the last three then are
 * as in the document. A member of an enumeration comes as its name. */
OrrExprValue orr_moment_read (OrrMoment self, guint32 entity, const char *name, OrrArena *arena);

/* The latest value on any channel. */
OrrExprValue orr_moment_read_channel (OrrMoment self, guint32 channel, OrrArena *arena);
/* The channels (guint32) of @entity. */
const guint32 *orr_trace_list_entity_channels (const OrrTrace *trace, guint32 entity, guint *n_channels);

/* "line[2]" or "part#17", and the same with the names of the models that it is in. */
void orr_moment_append_name (OrrMoment self, guint32 entity, GString *out);
char *orr_moment_dup_path (OrrMoment self, guint32 entity);
