#include "formats/figure/orr-plate-plot.h"

#include "base/orr-error.h"
#include "base/orr-output.h"

#define SCALE 2

static cairo_status_t
append_bytes (void *data, const unsigned char *bytes, unsigned int size)
{
  g_byte_array_append (data, bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
orr_plate_write_png (OrrPlate *self, const char *title, const char *path, OrrJob *job, GError **error)
{
  OrrArea area = orr_plate_measure (self, NULL);
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) (area.right - area.left) * SCALE, (int) (area.bottom - area.top) * SCALE);
  cairo_t *cr = cairo_create (image);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_status_t status;

  cairo_scale (cr, SCALE, SCALE);
  orr_plate_paint (self, cr, area);
  cairo_destroy (cr);
  status = cairo_surface_write_to_png_stream (image, append_bytes, bytes);
  cairo_surface_destroy (image);
  if (status != CAIRO_STATUS_SUCCESS)
    return orr_fail (error, ORR_ERROR_WRITE, path, 0, "%s", cairo_status_to_string (status));
  return orr_job_check (job, error) && orr_output_save (path, bytes->data, bytes->len, error);
}
