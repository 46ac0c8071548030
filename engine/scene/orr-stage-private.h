#pragma once

#include "scene/orr-stage.h"

/* The steps of making a stage that have files of their own. Both need the actors in place. */

void orr_stage_route_wires (OrrStage *self);
void orr_stage_color_cells (OrrStage *self);
