#include "formats/figure/orr-plate.h"

#include "base/orr-error.h"
#include "base/orr-output.h"

#include <cairo-pdf.h>

/* Readers refuse a longer side, in points. */
#define MAX_SIDE 14400

typedef struct
{
  OrrOutput *output;
  GError *error;
} Stream;

static cairo_status_t
write_bytes (void *data, const unsigned char *bytes, unsigned int size)
{
  Stream *self = data;

  return !self->error && orr_output_write (self->output, bytes, size, &self->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

static cairo_status_t
add_page (cairo_surface_t *surface, OrrPlate *plate)
{
  OrrArea area = orr_plate_measure (plate, NULL);
  double width = area.right - area.left, height = area.bottom - area.top;
  double scale = fmin (ORR_PLATE_POINTS, MAX_SIDE / fmax (width, height));
  cairo_status_t status;
  cairo_t *cr;

  cairo_pdf_surface_set_size (surface, width * scale, height * scale);
  cr = cairo_create (surface);
  cairo_scale (cr, scale, scale);
  orr_plate_paint (plate, cr, area);
  cairo_show_page (cr);
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

gboolean
orr_plate_write_pdf (OrrPlate *self, const char *title, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  Stream stream = { output };
  cairo_surface_t *surface;
  cairo_status_t status;

  if (!output)
    return FALSE;
  surface = cairo_pdf_surface_create_for_stream (write_bytes, &stream, 1, 1);
  cairo_pdf_surface_restrict_to_version (surface, CAIRO_PDF_VERSION_1_5);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Orrery " ORR_VERSION);
  do
    {
      status = add_page (surface, self);
      orr_job_set_progress (job, orr_plate_get_progress (self));
    }
  while (status == CAIRO_STATUS_SUCCESS && !stream.error && orr_job_check (job, &stream.error) &&
         orr_plate_turn_page (self));
  cairo_surface_finish (surface);
  status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (stream.error)
    {
      g_propagate_error (error, stream.error);
      return FALSE;
    }
  if (status != CAIRO_STATUS_SUCCESS)
    return orr_fail (error, ORR_ERROR_WRITE, path, 0, "%s", cairo_status_to_string (status));
  return orr_output_commit (output, error);
}
