#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* These need a current context of OpenGL 3.3 or OpenGL ES 3.0. */

/* Builds data/shaders/@name.glsl, which holds both stages, with @defines before it. 0 on error. */
GLuint orr_gl_build_program (const char *name, const char *defines, GError **error);

/* Whether the context draws with the processor, as in a virtual machine. */
gboolean orr_gl_is_software (void);

/* Colour and depth to draw into. Zero it to start. */
typedef struct
{
  GLuint framebuffer;
  GLuint buffers[2];
  int width, height;
} OrrGlTarget;

/* Binds it, at that size. FALSE if the driver cannot make it. */
gboolean orr_gl_target_bind (OrrGlTarget *self, int width, int height, int n_samples);
void orr_gl_target_clear (OrrGlTarget *self);

/* Reads attribute @index from the bound array buffer: for each instance with a @divisor of 1, else each
 * vertex. Bytes are scaled to run from 0 to 1. */
void orr_gl_set_attribute (GLuint index, int n_parts, GLenum type, gsize stride, gsize offset,
                           GLuint divisor);
