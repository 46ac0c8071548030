#pragma once

#include "render/orr-renderer.h"

#define ORR_MAX_PICTURE_SIZE 8192

/* A renderer with a GL context of its own, which needs no display. Use it on the thread that made it. */
typedef struct _OrrOffscreen OrrOffscreen;

OrrOffscreen *orr_offscreen_new (GError **error);
void orr_offscreen_free (OrrOffscreen *self);
OrrRenderer *orr_offscreen_get_renderer (OrrOffscreen *self);

/* Returns once the picture is finished. */
gboolean orr_offscreen_draw (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay,
                             const OrrShot *shot, OrrDrawCounts *counts, GError **error);

/* The last picture, as a new Cairo image. */
cairo_surface_t *orr_offscreen_read (OrrOffscreen *self);
gboolean orr_offscreen_save_png (OrrOffscreen *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOffscreen, orr_offscreen_free)
