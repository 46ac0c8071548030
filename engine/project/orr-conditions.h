#pragma once

#include "project/orr-breakpoints.h"

/* The conditions of breakpoints, followed through a run from its first row. One that is watched has a watcher
 * in each entity of its holder, which is looked at again only when something that it read has changed or
 * moves. */
typedef struct _OrrConditions OrrConditions;

OrrConditions *orr_conditions_new (const OrrDocument *document);
void orr_conditions_free (OrrConditions *self);
void orr_conditions_add (OrrConditions *self, const OrrNode *breakpoint, gboolean is_watched);
void orr_conditions_start_over (OrrConditions *self);

/* Gives watchers to the entities that @trace has gained. */
void orr_conditions_follow (OrrConditions *self, const OrrTrace *trace);

gboolean orr_conditions_test (OrrConditions *self, const OrrTrace *trace, OrrPlayhead at, OrrId breakpoint,
                              guint32 entity);

/* @entity has had a row. */
void orr_conditions_touch (OrrConditions *self, guint32 entity);
gboolean orr_conditions_are_touched (const OrrConditions *self);

/* Adds to @hits the touched ones that have become true. */
void orr_conditions_settle (OrrConditions *self, const OrrTrace *trace, OrrPlayhead at, GArray *hits);

/* Lets some time pass without a row, up to @until, and adds those that become true in it. Returns the time
 * that it got to. */
OrrTime orr_conditions_sweep (OrrConditions *self, const OrrTrace *trace, OrrPlayhead from, OrrTime until,
                              GArray *hits);
