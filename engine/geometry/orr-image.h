#pragma once

#include "base/orr-color.h"

/* Pixels from the top left, as red, green, blue and straight alpha. It never changes once it is handed out.
 */
typedef struct
{
  guint width, height;
  guint8 *pixels;
  gboolean is_translucent; /* somewhere */
} OrrImage;

/* Its pixels are for the caller to fill. */
OrrImage *orr_image_new (guint width, guint height);
OrrImage *orr_image_ref (OrrImage *self);
void orr_image_unref (OrrImage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrImage, orr_image_unref)
