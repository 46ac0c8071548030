#pragma once

#include "base/orr-job.h"
#include "render/orr-png.h"
#include "render/orr-renderer.h"

#define ORR_MAX_PICTURE_SIZE 65535

/* A renderer with a GL context of its own, which needs no display. Use it on the thread that made it. */
typedef struct _OrrOffscreen OrrOffscreen;

OrrOffscreen *orr_offscreen_new (GError **error);
void orr_offscreen_free (OrrOffscreen *self);
OrrRenderer *orr_offscreen_get_renderer (OrrOffscreen *self);

/* The side of the tiles of a picture that is larger. It suits the driver unless it is set. */
void orr_offscreen_set_tile_size (OrrOffscreen *self, int size);

/* Takes the next @n_rows whole rows of a picture. Each pixel is 0xRRGGBB. */
typedef gboolean (*OrrRowsFunc) (gpointer data, const guint32 *pixels, int n_rows, GError **error);

/* Draws a picture of any size, in tiles if need be, and hands it over from the top down. @job may be NULL.
 * It is asked whether to go on, and its progress is left to @func. */
gboolean orr_offscreen_scan (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay,
                             const OrrShot *shot, OrrRowsFunc func, gpointer data, const OrrJob *job,
                             OrrDrawCounts *counts, GError **error);

/* A picture or a tile that GL can hold. Returns once it is finished. */
gboolean orr_offscreen_draw (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay,
                             const OrrShot *shot, OrrDrawCounts *counts, GError **error);

/* The last of those, as a new Cairo image. */
cairo_surface_t *orr_offscreen_read (OrrOffscreen *self);
gboolean orr_offscreen_save_png (OrrOffscreen *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOffscreen, orr_offscreen_free)
