#pragma once

#include "diagram/orr-diagram.h"

#include <gtk/gtk.h>

/* Shapes and text for diagrams, in the colours of a widget's theme. */
typedef struct
{
  cairo_t *cr;
  double zoom;
  OrrColor paper, card, ink, faint, line, accent, error, glow, ready;
  PangoContext *context;
  GHashTable *layouts; /* by style and text, since shaping costs more than drawing */
} OrrPen;

typedef enum
{
  ORR_TEXT_SMALL,
  ORR_TEXT_TITLE,
  ORR_TEXT_TINY,
  ORR_TEXT_REMARK /* small, and never cut short */
} OrrTextStyle;

/* Readies it for one frame. It starts zeroed. */
void orr_pen_begin (OrrPen *self, GtkWidget *widget, cairo_t *cr, double zoom);
void orr_pen_clear (OrrPen *self);

/* These start a new path. */
void orr_pen_round (OrrPen *self, OrrArea area, double radius);
void orr_pen_circle (OrrPen *self, OrrSpot middle, double radius);
void orr_pen_follow (OrrPen *self, const GArray *path);

/* These keep it. A line is never too thin to see. */
void orr_pen_fill (OrrPen *self, OrrColor color);
void orr_pen_stroke (OrrPen *self, OrrColor color, double width, gboolean dashed);

/* Whether text would be large enough to read. If not, none is drawn. */
gboolean orr_pen_can_write (const OrrPen *self);
double orr_pen_measure (OrrPen *self, const char *text, OrrTextStyle style);

/* One line, level with @at. @align is 0 to start there, 0.5 to be centred, 1 to end there. */
void orr_pen_write (OrrPen *self, const char *text, OrrTextStyle style, OrrColor color, OrrSpot at,
                    double align);
