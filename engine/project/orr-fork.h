#pragma once

#include "project/orr-project-run.h"

/* A fork is a run with the inputs of another, and more: changes of parameters, or events. */

/* Adds to @changes, from orr_inputs_new(), that @target gets @value. It is a parameter or an input port:
 * "period", "line[2]/pusher.speed" or "lamp.cut". */
gboolean orr_fork_add_change (GArray *changes, const OrrPopulation *population, const char *target,
                              const char *value, GError **error);

/* Something that a fork can change. */
typedef struct
{
  char *target;
  guint32 entity;
  OrrId node; /* a parameter or a port */
} OrrForkTarget;

/* About @max of them (OrrForkTarget), starting with those of @first, which may be ORR_NONE. */
GArray *orr_fork_list_targets (const OrrPopulation *population, guint32 first, guint max);

/* The run that @self plays, but with @changes made at @playhead, as far as @until. */
OrrReplay *orr_project_fork (OrrProject *self, OrrPlayhead playhead, const GArray *changes, OrrTime until,
                             OrrJob *job, GError **error);

/* Before another run takes the place of the one that it plays. The log that Reset brings back stays. */
void orr_project_leave_run (OrrProject *self);
/* The run that it plays is of an earlier edit, and has to be made again. */
void orr_project_outdate_run (OrrProject *self);

/* A figure of two runs or logs. */
typedef struct
{
  char *name, *unit;
  double values[2]; /* NaN where there is none */
} OrrResultPair;

/* The results of both at @time (OrrResultPair), matched by name. For a log they are its counts of messages.
 */
GArray *orr_project_pair_results (OrrProject *a, OrrProject *b, OrrTime time);
