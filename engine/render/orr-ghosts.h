#pragma once

#include "render/orr-solids.h"

/* Draws faintly, into the scene of @pass, the models that are in @unculled and not in its own sight. */
void orr_ghosts_draw (OrrSolids *solids, OrrPass *pass, const OrrSight *unculled);
