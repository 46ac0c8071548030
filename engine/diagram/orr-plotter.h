#pragma once

#include "diagram/orr-diagram-metrics.h"

#include <pango/pangocairo.h>

/* Shapes and text for diagrams, in a window or on paper. */

/* What journals ask for. The first four have the same widths. */
#define ORR_PAPER_FONTS "Helvetica,Arial,Liberation Sans,Nimbus Sans,sans-serif"

typedef enum
{
  ORR_LETTERING_SMALL,
  ORR_LETTERING_TITLE,
  ORR_LETTERING_TINY,
  ORR_LETTERING_REMARK, /* small, and never cut short */
  ORR_LETTERING_PLAIN,  /* in the context's own size, with figures of one width */
} OrrLettering;

/* Hears of all that is drawn, for a format that Cairo does not write well. The path and the style of its
 * line are those of @cr, and @at is on the baseline. */
typedef struct
{
  void (*paint) (gpointer data, cairo_t *cr, OrrColor color, gboolean is_stroke);
  void (*write) (gpointer data, PangoLayout *layout, OrrColor color, OrrSpot at, double align);
  gpointer data;
} OrrPlotterEcho;

typedef struct
{
  cairo_t *cr;
  double zoom;
  gboolean is_on_paper; /* no text is cut short, and nothing is pale */
  OrrColor paper, card, ink, faint, line, accent, error, glow, ready;
  const OrrPlotterEcho *echo; /* or NULL */
  OrrArea inked;              /* on paper, by this picture so far */
  PangoContext *context;
  GHashTable *layouts; /* by style and text, since shaping costs more than drawing */
} OrrPlotter;

/* It takes @context. The caller sets the colours. */
OrrPlotter *orr_plotter_new (PangoContext *context);

/* Black on white. */
OrrPlotter *orr_plotter_new_for_paper (void);
void orr_plotter_free (OrrPlotter *self);

/* Readies it for one picture. Text can be measured without this. */
void orr_plotter_begin (OrrPlotter *self, cairo_t *cr, double zoom);

/* These start a new path. */
void orr_plotter_round (OrrPlotter *self, OrrArea area, double radius);
void orr_plotter_circle (OrrPlotter *self, OrrSpot middle, double radius);
void orr_plotter_follow (OrrPlotter *self, const GArray *path);

/* These keep it. A line is never too thin to see. */
void orr_plotter_fill (OrrPlotter *self, OrrColor color);
void orr_plotter_stroke (OrrPlotter *self, OrrColor color, double width, gboolean dashed);

/* Whether text would be large enough to read. If not, none is drawn. */
gboolean orr_plotter_can_write (const OrrPlotter *self);

/* One line, cut short to @room. It is borrowed until the next picture. */
PangoLayout *orr_plotter_shape (OrrPlotter *self, const char *text, OrrLettering style, double room);
double orr_layout_get_text_width (PangoLayout *layout);

/* Level with @at. @align is 0 to start there, 0.5 to be centred, 1 to end there. */
void orr_plotter_show (OrrPlotter *self, PangoLayout *layout, OrrColor color, OrrSpot at, double align);

/* The same, with the room that a diagram gives to a line. */
double orr_plotter_measure (OrrPlotter *self, const char *text, OrrLettering style);
void orr_plotter_write (OrrPlotter *self, const char *text, OrrLettering style, OrrColor color, OrrSpot at,
                        double align);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPlotter, orr_plotter_free)
