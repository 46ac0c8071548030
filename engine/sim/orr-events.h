#pragma once

#include "sim/orr-sim.h"

/* The <event> nodes of a document. */

gboolean orr_node_is_event (const OrrNode *node);

/* FALSE if its time is none. */
gboolean orr_event_read_time (const OrrNode *event, OrrTime *time);

/* The inputs (OrrInput) that they stand for, in order of time. A faulty one is left out, and is an error
 * among
 * @problems, which may be NULL. */
GArray *orr_events_list (const OrrPopulation *population, GPtrArray *problems);

/* Within a step. */
void orr_events_remove_all (OrrDocument *document);
