#include "render/orr-line-painter.h"

#include "render/orr-gl.h"

struct _OrrLinePainter
{
  GLuint program, vertex_array, buffer;
};

OrrLinePainter *
orr_line_painter_new (GError **error)
{
  GLuint program = orr_gl_build_program (
      "line", G_BYTE_ORDER == G_BIG_ENDIAN ? "#define RGBA rgba\n" : "#define RGBA abgr\n", error);
  OrrLinePainter *self;

  if (!program)
    return NULL;
  self = g_new0 (OrrLinePainter, 1);
  self->program = program;
  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->buffer);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  orr_gl_set_attribute (0, 4, GL_FLOAT, sizeof (OrrScreenLine), offsetof (OrrScreenLine, from), 1);
  orr_gl_set_attribute (1, 1, GL_FLOAT, sizeof (OrrScreenLine), offsetof (OrrScreenLine, start), 1);
  orr_gl_set_attribute (2, 4, GL_UNSIGNED_BYTE, sizeof (OrrScreenLine), offsetof (OrrScreenLine, style.color),
                        1);
  orr_gl_set_attribute (3, 3, GL_FLOAT, sizeof (OrrScreenLine), offsetof (OrrScreenLine, style.width), 1);
  return self;
}

void
orr_line_painter_free (OrrLinePainter *self)
{
  glDeleteProgram (self->program);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteBuffers (1, &self->buffer);
  g_free (self);
}

void
orr_line_painter_draw (OrrLinePainter *self, const GArray *lines, const OrrShot *shot)
{
  OrrTile whole = orr_shot_get_whole (shot), tile = orr_shot_get_tile (shot);
  double across = shot->width / whole.width, down = shot->height / whole.height;

  glUseProgram (self->program);
  glUniform2f (glGetUniformLocation (self->program, "origin"), (float) (tile.x * across),
               (float) (tile.y * down));
  glUniform3f (glGetUniformLocation (self->program, "screen"), (float) (tile.width * across),
               (float) (tile.height * down), (float) shot->scale);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (lines->len * sizeof (OrrScreenLine)), lines->data,
                GL_STREAM_DRAW);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, (GLsizei) lines->len);
}
