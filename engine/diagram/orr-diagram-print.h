#pragma once

#include "diagram/orr-diagram.h"

/* A finished copy of @diagram for paper. It lacks the offers, and all that tells of the selection, the
 * playhead or faults. Its texts are whole, and its boxes have moved apart as far as those need. Unless it
 * @keeps_places, boxes that were not placed are laid out anew. */
OrrDiagram *orr_diagram_copy_for_print (const OrrDiagram *diagram, gboolean keeps_places);
