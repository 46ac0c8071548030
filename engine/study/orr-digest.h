#pragma once

#include "sim/orr-sim.h"

/* A hash of all in @document that can change a run or its figures, with the meshes of shapes that collide and
 * the inputs of @options. Looks, cameras, diagrams, comments and experiments do not count. */
guint64 orr_digest_model (const OrrDocument *document, const OrrSimOptions *options);
