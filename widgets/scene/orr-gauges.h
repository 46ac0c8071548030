#pragma once

#include "orr-session.h"
#include "orr-ui.h"
#include "scene/orr-gap.h"
#include "scene/orr-tree-level.h"

/* The measuring tool and the view of a DOP tree, which all the viewports share, with the bars that they show
 * over the scene. Its signal "changed" comes when either is set otherwise, and "grown" when a tree is built.
 */
#define ORR_TYPE_GAUGES (orr_gauges_get_type ())
G_DECLARE_FINAL_TYPE (OrrGauges, orr_gauges, ORR, GAUGES, AdwBin)

void orr_gauges_set_session (OrrGauges *self, OrrSession *session);
OrrNursery *orr_gauges_get_nursery (OrrGauges *self);

/* It takes its two models from the selection, as that changes. */
void orr_gauges_set_measuring (OrrGauges *self, gboolean is_measuring);
gboolean orr_gauges_is_measuring (OrrGauges *self);

void orr_gauges_set_shows_tree (OrrGauges *self, gboolean shows_tree);
gboolean orr_gauges_shows_tree (OrrGauges *self);
/* Down (1) or up (-1). */
gboolean orr_gauges_can_step (OrrGauges *self, int direction);
void orr_gauges_step (OrrGauges *self, int direction);

/* Ends the measuring, or else the view of the tree. FALSE if neither is on. */
gboolean orr_gauges_dismiss (OrrGauges *self);

/* The paths of the two models that there is a gap between, or NULL. */
GStrv orr_gauges_dup_measured (OrrGauges *self);

/* At the playhead, and borrowed until the session next changes. NULL if there is none. */
const OrrGap *orr_gauges_get_gap (OrrGauges *self);
const OrrTreeLevel *orr_gauges_get_tree_level (OrrGauges *self);
