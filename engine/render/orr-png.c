#include "render/orr-png.h"

#include "base/orr-error.h"

#include <glib/gi18n-lib.h>
#include <png.h>

/* Pictures are mostly flat colour, where trying harder takes three times as long and saves little. */
#define COMPRESSION 4
#define CHUNK_SIZE (256 << 10)

struct _OrrPng
{
  png_structp png;
  png_infop info;
  OrrOutput *output;
  GError *error; /* that libpng jumps back with */
  int width, n_rows_left;
};

static void
on_error (png_structp png, const char *message)
{
  OrrPng *self = png_get_error_ptr (png);

  if (!self->error)
    orr_fail (&self->error, ORR_ERROR_WRITE, orr_output_get_name (self->output), 0,
              _("cannot be written: %s"), message);
  png_longjmp (png, 1);
}

static void
on_data (png_structp png, png_bytep data, size_t size)
{
  OrrPng *self = png_get_io_ptr (png);

  if (!orr_output_write (self->output, data, size, &self->error))
    png_error (png, "write");
}

/* Without it, libpng would take the writer for a FILE. */
static void
on_flush (png_structp png)
{
}

static gboolean
pass_on_error (OrrPng *self, GError **error)
{
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static gboolean
write_head (OrrPng *self, const char *comment, GError **error)
{
  png_text text = { .compression = PNG_TEXT_COMPRESSION_NONE,
                    .key = (char *) "Comment",
                    .text = (char *) comment };

  if (setjmp (png_jmpbuf (self->png)))
    return pass_on_error (self, error);
  png_set_write_fn (self->png, self, on_data, on_flush);
  png_set_IHDR (self->png, self->info, (png_uint_32) self->width, (png_uint_32) self->n_rows_left, 8,
                PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                PNG_FILTER_TYPE_DEFAULT);
  png_set_text (self->png, self->info, &text, comment ? 1 : 0);
  png_set_filter (self->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level (self->png, COMPRESSION);
  png_set_compression_buffer_size (self->png, CHUNK_SIZE);
  png_write_info (self->png, self->info);
  png_set_filler (self->png, 0, G_BYTE_ORDER == G_BIG_ENDIAN ? PNG_FILLER_BEFORE : PNG_FILLER_AFTER);
  if (G_BYTE_ORDER != G_BIG_ENDIAN)
    png_set_bgr (self->png);
  return TRUE;
}

OrrPng *
orr_png_new (OrrOutput *output, int width, int height, const char *comment, GError **error)
{
  g_autoptr (OrrPng) self = g_new0 (OrrPng, 1);

  *self = (OrrPng){ .output = output, .width = width, .n_rows_left = height };
  self->png = png_create_write_struct (PNG_LIBPNG_VER_STRING, self, on_error, NULL);
  self->info = png_create_info_struct (self->png);
  return write_head (self, comment, error) ? g_steal_pointer (&self) : NULL;
}

void
orr_png_free (OrrPng *self)
{
  png_destroy_write_struct (&self->png, &self->info);
  g_free (self);
}

gboolean
orr_png_add_rows (OrrPng *self, const guint32 *pixels, int n_rows, GError **error)
{
  if (setjmp (png_jmpbuf (self->png)))
    return pass_on_error (self, error);
  for (gssize y = 0; y < n_rows; y++)
    png_write_row (self->png, (png_const_bytep) (pixels + y * self->width));
  self->n_rows_left -= n_rows;
  if (self->n_rows_left == 0)
    png_write_end (self->png, NULL);
  return TRUE;
}

gboolean
orr_png_write_image (OrrOutput *output, cairo_surface_t *image, const char *comment, GError **error)
{
  int height = cairo_image_surface_get_height (image);
  g_autoptr (OrrPng) self =
      orr_png_new (output, cairo_image_surface_get_width (image), height, comment, error);

  return self &&
         orr_png_add_rows (self, (const guint32 *) cairo_image_surface_get_data (image), height, error);
}
