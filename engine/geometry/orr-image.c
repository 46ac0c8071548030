#include "geometry/orr-image.h"

OrrImage *
orr_image_new (guint width, guint height)
{
  OrrImage *self = g_atomic_rc_box_new (OrrImage);

  *self = (OrrImage){ width, height, g_malloc_n ((gsize) width * height, 4), FALSE };
  return self;
}

OrrImage *
orr_image_ref (OrrImage *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
image_clear (gpointer data)
{
  g_free (((OrrImage *) data)->pixels);
}

void
orr_image_unref (OrrImage *self)
{
  g_atomic_rc_box_release_full (self, image_clear);
}
