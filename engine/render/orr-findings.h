#pragma once

#include "render/orr-pass.h"

/* Draws what a shot has found out: contacts, sensors, a measured gap and a level of a tree. */

/* A copy of the batch of @mesh in which what meets something is tinted, or NULL if nothing in it does. */
GArray *orr_findings_tint (const OrrPass *pass, guint mesh);

/* Appends their @lines (OrrScreenLine), and gives @overlay their tags. It needs no GL. */
void orr_findings_annotate (const OrrPass *pass, GArray *lines, OrrOverlay *overlay);
