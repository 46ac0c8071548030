#include "render/orr-offscreen.h"

#include "base/orr-error.h"
#include "render/orr-gl.h"

#include <epoxy/egl.h>
#include <glib/gi18n-lib.h>

#define MAX_TILE_SIZE 4096         /* multisampled, this takes half a gigabyte */
#define MAX_BAND_PIXELS (16 << 20) /* of a row of tiles, which waits in memory until it is whole */

struct _OrrOffscreen
{
  EGLDisplay display;
  EGLContext context;
  OrrRenderer *renderer;
  OrrGlTarget target;
  int tile_size;
};

static gboolean
try_api (OrrOffscreen *self, EGLenum api)
{
  const EGLint desktop[] = { EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                             EGL_NONE };
  const EGLint embedded[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };

  if (!eglBindAPI (api) ||
      !(self->context = eglCreateContext (self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          api == EGL_OPENGL_API ? desktop : embedded)))
    return FALSE;
  if (eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
    return TRUE;
  eglDestroyContext (self->display, g_steal_pointer (&self->context));
  return FALSE;
}

static gboolean
try_platform (OrrOffscreen *self, EGLenum platform, void *native)
{
  self->display = eglGetPlatformDisplayEXT (platform, native, NULL);
  return self->display && eglInitialize (self->display, NULL, NULL) &&
         (try_api (self, EGL_OPENGL_API) || try_api (self, EGL_OPENGL_ES_API));
}

/* Mesa has a platform without surfaces. Other drivers offer their devices. */
static gboolean
make_context (OrrOffscreen *self)
{
  EGLDeviceEXT devices[8];
  EGLint n_devices = 0;

  if (!epoxy_has_egl () || !epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_EXT_platform_base"))
    return FALSE;
  if (epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
      try_platform (self, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
    return TRUE;
  if (epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_EXT_device_enumeration"))
    eglQueryDevicesEXT (G_N_ELEMENTS (devices), devices, &n_devices);
  for (EGLint i = 0; i < n_devices; i++)
    if (try_platform (self, EGL_PLATFORM_DEVICE_EXT, devices[i]))
      return TRUE;
  return FALSE;
}

OrrOffscreen *
orr_offscreen_new (GError **error)
{
  g_autoptr (OrrOffscreen) self = g_new0 (OrrOffscreen, 1);

  if (!make_context (self))
    {
      orr_fail (error, ORR_ERROR_GRAPHICS, NULL, 0, "%s",
                _("No OpenGL is available to draw with. On Debian, install libegl1 and libgl1-mesa-dri."));
      return NULL;
    }
  glGetIntegerv (GL_MAX_RENDERBUFFER_SIZE, &self->tile_size);
  self->tile_size = MIN (self->tile_size / 2, MAX_TILE_SIZE);
  self->renderer = orr_renderer_new (error);
  return self->renderer ? g_steal_pointer (&self) : NULL;
}

/* The display is left initialised: the process has only one, and other threads may be using it. */
void
orr_offscreen_free (OrrOffscreen *self)
{
  if (self->context)
    {
      g_clear_pointer (&self->renderer, orr_renderer_free);
      orr_gl_target_clear (&self->target);
      eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext (self->display, self->context);
    }
  g_free (self);
}

OrrRenderer *
orr_offscreen_get_renderer (OrrOffscreen *self)
{
  return self->renderer;
}

void
orr_offscreen_set_tile_size (OrrOffscreen *self, int size)
{
  self->tile_size = size;
}

static gboolean
refuse_size (OrrTile size, GError **error)
{
  return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                   _("A picture of %d×%d is larger than can be drawn"), size.width, size.height);
}

gboolean
orr_offscreen_draw (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot,
                    OrrDrawCounts *counts, GError **error)
{
  OrrTile tile = orr_shot_get_tile (shot);

  if (!orr_gl_target_bind (&self->target, tile.width, tile.height, 0))
    return refuse_size (orr_shot_get_whole (shot), error);
  *counts = orr_renderer_draw (self->renderer, frame, overlay, shot);
  return TRUE;
}

/* Reads @part of the target into rows that are @stride pixels apart. */
static void
read_pixels (const OrrOffscreen *self, OrrTile part, guint32 *pixels, gssize stride)
{
  glPixelStorei (GL_PACK_ROW_LENGTH, (GLint) stride);
  glReadPixels (part.x, self->target.height - part.y - part.height, part.width, part.height, GL_RGBA,
                GL_UNSIGNED_BYTE, pixels);
  glPixelStorei (GL_PACK_ROW_LENGTH, 0);
  for (int y = 0; 2 * y < part.height; y++)
    {
      guint32 *upper = pixels + y * stride, *lower = pixels + (part.height - 1 - y) * stride;

      for (int x = 0; x < part.width; x++)
        {
          guint32 first = upper[x], second = lower[x];

          upper[x] = GUINT32_FROM_BE (second) >> 8;
          lower[x] = GUINT32_FROM_BE (first) >> 8;
        }
    }
}

/* Outlines and wide lines reach across a tile's edge, so more is drawn than is kept. Shaders take differences
 * within blocks of two by two pixels, which must be those of the whole picture. */
static OrrTile
add_margin (OrrTile kept, OrrTile whole, double scale)
{
  int margin = (int) ceil (3 * scale) + 2;
  int left = MAX (kept.x - margin, 0) & ~1;
  int below = MAX (whole.height - kept.y - kept.height - margin, 0) & ~1;
  int top = MAX (kept.y - margin, 0);

  return (OrrTile){ left, top, MIN (kept.x + kept.width + margin, whole.width) - left,
                    whole.height - below - top };
}

gboolean
orr_offscreen_scan (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot,
                    OrrRowsFunc func, gpointer data, const OrrJob *job, OrrDrawCounts *counts, GError **error)
{
  OrrTile whole = orr_shot_get_whole (shot);
  int band_height = MIN (MIN (self->tile_size, whole.height), MAX_BAND_PIXELS / whole.width);
  g_autofree guint32 *band = NULL;
  OrrShot part = *shot;

  if (MAX (whole.width, whole.height) > ORR_MAX_PICTURE_SIZE)
    return refuse_size (whole, error);
  band = g_new (guint32, (gsize) whole.width * (gsize) band_height);
  for (int y = 0; y < whole.height; y += band_height)
    {
      int n_rows = MIN (band_height, whole.height - y);

      for (int x = 0; x < whole.width; x += self->tile_size)
        {
          OrrTile kept = { x, y, MIN (self->tile_size, whole.width - x), n_rows };

          part.tile = add_margin (kept, whole, shot->scale);
          if (!orr_job_check (job, error) || !orr_offscreen_draw (self, frame, overlay, &part, counts, error))
            return FALSE;
          read_pixels (self, (OrrTile){ x - part.tile.x, y - part.tile.y, kept.width, n_rows }, band + x,
                       whole.width);
        }
      if (!func (data, band, n_rows, error))
        return FALSE;
    }
  return TRUE;
}

cairo_surface_t *
orr_offscreen_read (OrrOffscreen *self)
{
  OrrTile all = { 0, 0, self->target.width, self->target.height };
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, all.width, all.height);

  read_pixels (self, all, (guint32 *) cairo_image_surface_get_data (image), all.width);
  cairo_surface_mark_dirty (image);
  return image;
}

gboolean
orr_offscreen_save_png (OrrOffscreen *self, const char *path, GError **error)
{
  cairo_surface_t *image = orr_offscreen_read (self);
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  gboolean is_saved =
      output && orr_png_write_image (output, image, NULL, error) && orr_output_commit (output, error);

  cairo_surface_destroy (image);
  return is_saved;
}
