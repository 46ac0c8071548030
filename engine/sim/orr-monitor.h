#pragma once

#include "sim/orr-sim.h"

/* Every run looks at its document's properties after each step, whether it is recorded or not. */

/* OrrSighting, in order, with at most one for each property. NULL for a document without properties. */
const GArray *orr_sim_list_sightings (const OrrSim *self);

/* The rest is for the run itself. */

typedef struct _OrrMonitor OrrMonitor;

/* NULL if there is nothing to monitor. A faulty property is left out. */
OrrMonitor *orr_monitor_new (OrrSim *sim);
void orr_monitor_free (OrrMonitor *self);

/* The state or a variable of @entity may have changed. */
void orr_monitor_touch (OrrMonitor *self, guint32 entity);
/* Between two steps. */
void orr_monitor_look (OrrMonitor *self);
/* The run has just broken every property of a @kind that has no condition. */
void orr_monitor_refute (OrrMonitor *self, OrrClaimKind kind);

/* A new reference to what orr_sim_list_sightings() gives. That array never changes. */
GArray *orr_monitor_ref_sightings (const OrrMonitor *self);
