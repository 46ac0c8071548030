#pragma once

#include "diagram/orr-diagram.h"
#include "model/orr-document.h"
#include "trace/orr-moment.h"

/* What a run adds to the diagram of a model's machine. */

/* Lights the state of @entity and, with @shows_step, the transition that it took last. Returns the item of
 * that, or NULL. */
OrrItem *orr_run_lights_show (OrrDiagram *diagram, OrrMoment moment, guint32 entity, gboolean shows_step);

/* Marks the transitions that are enabled among @options, which are those of orr_sim_list_options(), or NULL.
 */
void orr_run_lights_offer (OrrDiagram *diagram, const GArray *options);

/* Marks the culprits of @ending, which may be NULL, in whichever entities they are. */
void orr_run_lights_blame (OrrDiagram *diagram, const OrrDocument *document, const OrrEnding *ending);
