#include "formats/mesh/orr-image-file.h"

#include "base/orr-error.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <png.h>

#define CHUNK_SIZE 65536
#define PNG_DEPTH_OFFSET 24

/* Past this many pixels, PNG would make an export many times larger. */
#define MAX_LOSSLESS_PIXELS (2048 * 2048)

/* No other decoder ever sees a user's file. */
static const char *
recognise (GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (size > PNG_DEPTH_OFFSET && png_sig_cmp (data, 0, 8) == 0)
    return "png";
  return size > 3 && memcmp (data, "\xff\xd8\xff", 3) == 0 ? "jpeg" : NULL;
}

/* GdkPixbuf would leave the rest blank. */
static gboolean
check_whole (GBytes *bytes, const char *path, GError **error)
{
  return g_strcmp0 (recognise (bytes), "png") != 0 ||
         memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "IEND", 4) ||
         orr_fail (error, ORR_ERROR_INVALID, path, 0,
                   _("cannot be read as a picture: %s"), _("it ends too soon"));
}

static gboolean
check_size (guint width, guint height, const char *path, GError **error)
{
  return (guint64) width * height <= (guint64) ORR_MAX_MEGAPIXELS * 1000 * 1000 ||
         orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                   _("has %u × %u pixels, and the limit is %d million"), width, height, ORR_MAX_MEGAPIXELS);
}

typedef struct
{
  const char *path;
  GError *refusal;
} Decoder;

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, Decoder *self)
{
  double scale = (double) ORR_MAX_TEXTURE_SIDE / MAX (width, height);

  if (!self->refusal && !check_size ((guint) width, (guint) height, self->path, &self->refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else if (scale < 1)
    gdk_pixbuf_loader_set_size (loader, (int) ceil (width * scale - 0.499),
                                (int) ceil (height * scale - 0.499));
}

static GdkPixbuf *
decode (GBytes *bytes, const char *path, OrrJob *job, GError **error)
{
  const char *type = recognise (bytes);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GdkPixbufLoader) loader = type ? gdk_pixbuf_loader_new_with_type (type, &cause) : NULL;
  Decoder decoder = { path, NULL };
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (loader)
    {
      g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &decoder);
      for (gsize done = 0; done < size && !cause && !decoder.refusal && orr_job_check (job, &decoder.refusal);
           done += CHUNK_SIZE)
        gdk_pixbuf_loader_write (loader, data + done, MIN (size - done, CHUNK_SIZE), &cause);
      gdk_pixbuf_loader_close (loader, cause ? NULL : &cause);
    }
  if (decoder.refusal)
    g_propagate_error (error, decoder.refusal);
  else if (cause)
    orr_fail (error, ORR_ERROR_INVALID, path, 0, _("cannot be read as a picture: %s"), cause->message);
  else if (!loader || !gdk_pixbuf_loader_get_pixbuf (loader))
    orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not a PNG or JPEG picture"));
  else
    return gdk_pixbuf_apply_embedded_orientation (gdk_pixbuf_loader_get_pixbuf (loader));
  return NULL;
}

OrrImage *
orr_image_decode (GBytes *bytes, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = check_whole (bytes, path, error) ? decode (bytes, path, job, error) : NULL;
  OrrImage *image;
  guint8 *to;
  int n_channels;

  if (!pixbuf)
    return NULL;
  image = orr_image_new ((guint) gdk_pixbuf_get_width (pixbuf), (guint) gdk_pixbuf_get_height (pixbuf));
  n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  to = image->pixels;
  for (gsize y = 0; y < image->height; y++)
    {
      const guint8 *from = gdk_pixbuf_read_pixels (pixbuf) + y * (gsize) gdk_pixbuf_get_rowstride (pixbuf);

      for (guint x = 0; x < image->width; x++, from += n_channels, to += 4)
        {
          memcpy (to, from, 3);
          to[3] = n_channels == 4 ? from[3] : 255;
          image->is_translucent |= to[3] < 255;
        }
    }
  return image;
}

static OrrLevels *
levels_new (guint width, guint height)
{
  OrrLevels *self = g_malloc0 (sizeof *self + sizeof (guint16) * width * height);

  self->width = width;
  self->height = height;
  return self;
}

/* GdkPixbuf keeps only 8 bits, which would show as terraces. */
typedef struct
{
  const char *path;
  OrrJob *job;
  GError **error;
  const guint8 *next;
  gsize left;
  OrrLevels *levels;
} DeepReader;

static void
read_bytes (png_struct *png, png_byte *to, size_t size)
{
  DeepReader *self = png_get_io_ptr (png);

  if (size > self->left)
    png_error (png, _("it ends too soon"));
  memcpy (to, self->next, size);
  self->next += size;
  self->left -= size;
}

static void
on_png_error (png_struct *png, const char *message)
{
  DeepReader *self = png_get_error_ptr (png);

  orr_fail (self->error, ORR_ERROR_INVALID, self->path, 0, _("cannot be read as a picture: %s"), message);
  png_longjmp (png, 1);
}

static void
ignore_png_warning (png_struct *png, const char *message)
{
}

static gboolean
read_deep_rows (DeepReader *self, png_struct *png, png_info *info)
{
  int n_passes;

  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_read_fn (png, self, read_bytes);
  png_read_info (png, info);
  if (!check_size (png_get_image_width (png, info), png_get_image_height (png, info), self->path,
                   self->error))
    return FALSE;
  png_set_strip_alpha (png);
  png_set_rgb_to_gray (png, PNG_ERROR_ACTION_NONE, -1, -1);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);
  self->levels = levels_new (png_get_image_width (png, info), png_get_image_height (png, info));
  for (gsize row = 0; row < (gsize) n_passes * self->levels->height; row++)
    {
      if (!orr_job_check (self->job, self->error))
        return FALSE;
      png_read_row (png, (png_byte *) &self->levels->levels[row % self->levels->height * self->levels->width],
                    NULL);
    }
  return TRUE;
}

static OrrLevels *
decode_deep (GBytes *bytes, const char *path, OrrJob *job, GError **error)
{
  DeepReader reader = { path, job, error, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL };
  png_struct *png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_png_error, ignore_png_warning);
  png_info *info = png_create_info_struct (png);

  if (!read_deep_rows (&reader, png, info))
    g_clear_pointer (&reader.levels, g_free);
  png_destroy_read_struct (&png, &info, NULL);
  return reader.levels;
}

OrrLevels *
orr_image_decode_levels (GBytes *bytes, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrImage) image = NULL;
  OrrLevels *levels;

  if (g_strcmp0 (recognise (bytes), "png") == 0 &&
      ((const guint8 *) g_bytes_get_data (bytes, NULL))[PNG_DEPTH_OFFSET] == 16)
    return check_whole (bytes, path, error) ? decode_deep (bytes, path, job, error) : NULL;
  if (!(image = orr_image_decode (bytes, path, job, error)))
    return NULL;
  levels = levels_new (image->width, image->height);
  for (gsize i = 0; i < (gsize) image->width * image->height; i++)
    {
      const guint8 *pixel = &image->pixels[4 * i];

      levels->levels[i] =
          (guint16) (55 * pixel[0] + 184 * pixel[1] + 18 * pixel[2]); /* these add up to 257 */
    }
  return levels;
}

GBytes *
orr_image_encode (const OrrImage *image, gboolean is_exact, const char **type)
{
  gsize n_pixels = (gsize) image->width * image->height;
  gboolean is_png = is_exact || image->is_translucent || n_pixels <= MAX_LOSSLESS_PIXELS;
  int n_channels = image->is_translucent ? 4 : 3; /* viewers blend whatever has alpha */
  g_autofree guint8 *pixels = g_malloc_n (n_pixels, (gsize) n_channels);
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  char *file = NULL;
  gsize size = 0;

  for (gsize i = 0; i < n_pixels; i++)
    memcpy (&pixels[i * (gsize) n_channels], &image->pixels[4 * i], (gsize) n_channels);
  pixbuf = gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, image->is_translucent, 8, (int) image->width,
                                     (int) image->height, (int) image->width * n_channels, NULL, NULL);
  *type = is_png ? "png" : "jpeg";
  gdk_pixbuf_save_to_buffer (pixbuf, &file, &size, *type, NULL, is_png ? NULL : "quality", "92", NULL);
  return g_bytes_new_take (file, size);
}

char *
orr_image_encode_uri (const OrrImage *image, const char *name)
{
  const char *type;
  g_autoptr (GBytes) file = orr_image_encode (image, FALSE, &type);
  g_autofree char *text = g_base64_encode (g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  return g_strdup_printf ("data:image/%s;name=%s;base64,%s", type, name, text);
}
