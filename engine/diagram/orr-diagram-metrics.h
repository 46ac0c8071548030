#pragma once

#include "diagram/orr-diagram.h"

/* The measures that sizing and drawing agree on. */

#define ORR_TITLE_SIZE 13.0 /* of a box's text, which is bold */
#define ORR_SMALL_SIZE 11.5 /* of all other text */
#define ORR_LINE_HEIGHT 16
#define ORR_LABEL_HEIGHT 20
#define ORR_LABEL_PADDING 6
#define ORR_BOX_PADDING 14
#define ORR_PORT_PITCH 20
#define ORR_PORT_RADIUS 4.5
#define ORR_PORT_INSET 10   /* of its name */
#define ORR_TITLE_HEIGHT 30 /* of a block */
#define ORR_MAX_TEXT_WIDTH 240
#define ORR_MAX_LINES 6 /* of a box's detail, or of a label */

/* Room enough for the longest line of @text in common interface fonts, up to ORR_MAX_TEXT_WIDTH. An estimate
 * keeps a diagram the same on every computer, and needs no shaping of text that is never seen. */
double orr_diagram_measure_text (const char *text, gboolean is_title);

/* Of a @text of @self, which may be NULL; up to ORR_MAX_LINES unless the item is whole. */
guint orr_item_count_lines (const OrrItem *self, const char *text);
void orr_diagram_box_measure (OrrDiagramBox *self);

/* Its label, about the origin. */
OrrArea orr_diagram_edge_measure_label (const OrrDiagramEdge *self);
