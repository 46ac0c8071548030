#pragma once

#include "render/orr-solids.h"

/* Draws what a shot has found out: contacts, sensors, a measured gap and a level of a tree. */

/* A film over the shapes that meet. It needs the depths of the opaque scene. */
void orr_findings_draw_tints (OrrSolids *solids, OrrPass *pass);

/* Appends their @lines (OrrScreenLine), and gives @overlay their tags. It needs no GL. */
void orr_findings_annotate (const OrrPass *pass, GArray *lines, OrrOverlay *overlay);

/* Appends the instances in view that are in an encounter to @batches, which has a GArray for each of the
 * stage's meshes. They get the colour for their gravest kind, and are left out if that is 0. */
void orr_findings_list_instances (const OrrPass *pass, const OrrColor colors[ORR_N_ENCOUNTER_KINDS],
                                  GPtrArray *batches);
