#include "render/orr-gl.h"

#include "base/orr-error.h"
#include "orr-shaders.h"

#include <glib/gi18n-lib.h>

static void
attach_stage (GLuint program, GLenum stage, const char *defines, const char *source, GString *log)
{
  const char *parts[] = { epoxy_is_desktop_gl ()
                              ? "#version 330 core\n"
                              : "#version 300 es\nprecision highp float;\nprecision highp int;\n",
                          stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", defines, source };
  GLuint shader = glCreateShader (stage);
  char message[1024] = "";

  glShaderSource (shader, G_N_ELEMENTS (parts), parts, NULL);
  glCompileShader (shader);
  glGetShaderInfoLog (shader, sizeof message, NULL, message);
  g_string_append (log, message);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
orr_gl_build_program (const char *name, const char *defines, GError **error)
{
  g_autofree char *path = g_strdup_printf ("/shaders/%s.glsl", name);
  g_autoptr (GBytes) source =
      g_resource_lookup_data (orr_shaders_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GString) log = g_string_new (NULL);
  GLuint program = glCreateProgram ();
  GLint linked;

  attach_stage (program, GL_VERTEX_SHADER, defines, g_bytes_get_data (source, NULL), log);
  attach_stage (program, GL_FRAGMENT_SHADER, defines, g_bytes_get_data (source, NULL), log);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;
  glDeleteProgram (program);
  orr_fail (error, ORR_ERROR_GRAPHICS, NULL, 0,
            _("The graphics driver refused the shader “%s”: %s"), name, log->str);
  return 0;
}

gboolean
orr_gl_is_software (void)
{
  static const char *const names[] = { "llvmpipe", "softpipe", "swrast", "Software", "SwiftShader" };
  const char *renderer = (const char *) glGetString (GL_RENDERER);

  for (guint i = 0; renderer && i < G_N_ELEMENTS (names); i++)
    if (strstr (renderer, names[i]))
      return TRUE;
  return FALSE;
}

gboolean
orr_gl_target_bind (OrrGlTarget *self, int width, int height, int n_samples)
{
  static const GLenum formats[] = { GL_RGBA8, GL_DEPTH_COMPONENT24 };
  static const GLenum attachments[] = { GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT };

  if (!self->framebuffer)
    {
      glGenFramebuffers (1, &self->framebuffer);
      glGenRenderbuffers (2, self->buffers);
    }
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  for (guint i = 0; i < 2 && (width != self->width || height != self->height); i++)
    {
      glBindRenderbuffer (GL_RENDERBUFFER, self->buffers[i]);
      glRenderbufferStorageMultisample (GL_RENDERBUFFER, n_samples, formats[i], width, height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, self->buffers[i]);
    }
  self->width = width;
  self->height = height;
  return glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void
orr_gl_target_clear (OrrGlTarget *self)
{
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteRenderbuffers (2, self->buffers);
  *self = (OrrGlTarget){ 0 };
}

void
orr_gl_set_attribute (GLuint index, int n_parts, GLenum type, gsize stride, gsize offset, GLuint divisor)
{
  glEnableVertexAttribArray (index);
  glVertexAttribPointer (index, n_parts, type, type == GL_UNSIGNED_BYTE, (GLsizei) stride,
                         GSIZE_TO_POINTER (offset));
  glVertexAttribDivisor (index, divisor);
}
