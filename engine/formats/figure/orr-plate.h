#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "diagram/orr-plotter.h"
#include "diagram/orr-sequence.h"

/* A diagram as it is printed: one page after another, each as large as what is on it. */
typedef struct _OrrPlate OrrPlate;

/* A unit of a diagram is a CSS pixel. */
#define ORR_PLATE_POINTS 0.75

/* The lines of a sequence that fit an A4 or a Letter page, with a caption. */
#define ORR_PLATE_PAGE_LINES 32

/* The times from @from to @until that concern @focus, or all for ORR_NONE. */
typedef struct
{
  OrrTime from, until;
  guint32 focus;
  guint n_lines, n_pages; /* at most */
} OrrPlateExcerpt;

/* @stage and @losses, which may be NULL, are borrowed. These give NULL where there is nothing to draw. */
OrrPlate *orr_plate_new_machine (const OrrStage *stage, const OrrNode *model);
OrrPlate *orr_plate_new_couplings (const OrrStage *stage, const OrrNode *scope, OrrLosses *losses);
OrrPlate *orr_plate_new_sequence (const OrrStage *stage, const OrrPlateExcerpt *excerpt, OrrLosses *losses);
void orr_plate_free (OrrPlate *self);

/* FALSE after the last page. */
gboolean orr_plate_turn_page (OrrPlate *self);
double orr_plate_get_progress (const OrrPlate *self);

/* The edges of this page. @echo, which may be NULL, hears of what is on it. */
OrrArea orr_plate_measure (OrrPlate *self, const OrrPlotterEcho *echo);

/* Draws this page, with the corner of @area at the origin. */
void orr_plate_paint (OrrPlate *self, cairo_t *cr, OrrArea area);

/* An SVG file holds this page, and a PDF file the rest too. */
gboolean orr_plate_write_svg (OrrPlate *self, const char *title, const char *path, OrrJob *job,
                              GError **error);
gboolean orr_plate_write_pdf (OrrPlate *self, const char *title, const char *path, OrrJob *job,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPlate, orr_plate_free)
