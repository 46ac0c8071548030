#include "render/orr-offscreen.h"

#include "base/orr-error.h"
#include "base/orr-output.h"
#include "render/orr-gl.h"

#include <epoxy/egl.h>
#include <glib/gi18n-lib.h>

struct _OrrOffscreen
{
  EGLDisplay display;
  EGLContext context;
  OrrRenderer *renderer;
  OrrGlTarget target;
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

gboolean
orr_offscreen_draw (OrrOffscreen *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot,
                    OrrDrawCounts *counts, GError **error)
{
  double width = round (shot->width * shot->scale);
  double height = round (shot->height * shot->scale);

  if (MAX (width, height) > ORR_MAX_PICTURE_SIZE ||
      !orr_gl_target_bind (&self->target, (int) width, (int) height, 0))
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                     _("A picture of %.0f×%.0f is larger than can be drawn"), width, height);
  *counts = orr_renderer_draw (self->renderer, frame, overlay, shot);
  return TRUE;
}

OrrRenderer *
orr_offscreen_get_renderer (OrrOffscreen *self)
{
  return self->renderer;
}

cairo_surface_t *
orr_offscreen_read (OrrOffscreen *self)
{
  int width = self->target.width;
  int height = self->target.height;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  g_autofree guint32 *pixels = g_new (guint32, (gsize) width * (gsize) height);

  glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (int y = 0; y < height; y++)
    {
      guint32 *row = (guint32 *) (cairo_image_surface_get_data (image) +
                                  (gssize) y * cairo_image_surface_get_stride (image));

      for (int x = 0; x < width; x++)
        row[x] = GUINT32_FROM_BE (pixels[(gssize) (height - 1 - y) * width + x]) >> 8;
    }
  cairo_surface_mark_dirty (image);
  return image;
}

static cairo_status_t
collect (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
orr_offscreen_save_png (OrrOffscreen *self, const char *path, GError **error)
{
  cairo_surface_t *image = orr_offscreen_read (self);
  g_autoptr (GByteArray) png = g_byte_array_new ();
  cairo_status_t status = cairo_surface_write_to_png_stream (image, collect, png);

  cairo_surface_destroy (image);
  if (status != CAIRO_STATUS_SUCCESS)
    return orr_fail (error, ORR_ERROR_WRITE, path, 0,
                     _("cannot be written: %s"), cairo_status_to_string (status));
  return orr_output_save (path, png->data, png->len, error);
}
