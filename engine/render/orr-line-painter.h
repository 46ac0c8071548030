#pragma once

#include "render/orr-renderer.h"

/* Draws smooth, dashed lines over a picture, all at once. Every call needs the same GL context to be current.
 */
typedef struct _OrrLinePainter OrrLinePainter;

OrrLinePainter *orr_line_painter_new (GError **error);
void orr_line_painter_free (OrrLinePainter *self);

/* @lines are OrrScreenLine. */
void orr_line_painter_draw (OrrLinePainter *self, const GArray *lines, const OrrShot *shot);
