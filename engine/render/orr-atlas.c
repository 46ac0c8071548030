#include "render/orr-atlas.h"

#include "base/orr-array.h"
#include "render/orr-gl.h"

#define SIZE 2048

typedef struct
{
  float box[4];
  float source[3];
} Quad;

/* Images are packed on shelves. When it is full, it starts again with those of the present frame. */
struct _OrrAtlas
{
  GLuint program, texture, vertex_array, buffer;
  GHashTable *places; /* an image, which it holds, to y * SIZE + x */
  int x, y, shelf_height;
};

OrrAtlas *
orr_atlas_new (GError **error)
{
  GLuint program = orr_gl_build_program ("sprite", "", error);
  OrrAtlas *self;

  if (!program)
    return NULL;
  self = g_new0 (OrrAtlas, 1);
  self->program = program;
  self->places = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy, NULL);
  glGenTextures (1, &self->texture);
  glBindTexture (GL_TEXTURE_2D, self->texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, SIZE, SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->buffer);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  orr_gl_set_attribute (0, 4, GL_FLOAT, sizeof (Quad), offsetof (Quad, box), 1);
  orr_gl_set_attribute (1, 3, GL_FLOAT, sizeof (Quad), offsetof (Quad, source), 1);
  return self;
}

void
orr_atlas_free (OrrAtlas *self)
{
  glDeleteProgram (self->program);
  glDeleteTextures (1, &self->texture);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteBuffers (1, &self->buffer);
  g_hash_table_unref (self->places);
  g_free (self);
}

/* Where @image is, or -1 if there is no room. */
static int
store (OrrAtlas *self, cairo_surface_t *image)
{
  int width = cairo_image_surface_get_width (image);
  int height = cairo_image_surface_get_height (image);
  gpointer place;

  if (g_hash_table_lookup_extended (self->places, image, NULL, &place))
    return GPOINTER_TO_INT (place);
  if (self->x + width > SIZE)
    {
      self->y += self->shelf_height;
      self->x = self->shelf_height = 0;
    }
  if (width > SIZE || self->y + height > SIZE)
    return -1;
  glTexSubImage2D (GL_TEXTURE_2D, 0, self->x, self->y, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                   cairo_image_surface_get_data (image));
  place = GINT_TO_POINTER (self->y * SIZE + self->x);
  g_hash_table_insert (self->places, cairo_surface_reference (image), place);
  self->x += width;
  self->shelf_height = MAX (self->shelf_height, height);
  return GPOINTER_TO_INT (place);
}

static void
list_quads (OrrAtlas *self, const GArray *placements, double scale, GArray *quads)
{
  g_array_set_size (quads, 0);
  for (guint i = 0; i < placements->len; i++)
    {
      const OrrPlacement *placement = &g_array_index (placements, OrrPlacement, i);
      int place = store (self, placement->image);
      int row = place / SIZE;
      Quad quad = {
        { (float) round (placement->x * scale), (float) round (placement->y * scale),
          (float) (placement->width * scale), (float) (placement->height * scale) },
        { (float) (place % SIZE), (float) row, (float) placement->opacity },
      };

      if (place >= 0)
        g_array_append_val (quads, quad);
    }
}

void
orr_atlas_draw (OrrAtlas *self, const GArray *placements, const OrrView *view, double scale)
{
  g_autoptr (GArray) quads = orr_array_new (sizeof (Quad), NULL);

  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, self->texture);
  list_quads (self, placements, scale, quads);
  if (quads->len < placements->len)
    {
      g_hash_table_remove_all (self->places);
      self->x = self->y = self->shelf_height = 0;
      list_quads (self, placements, scale, quads);
    }
  glUseProgram (self->program);
  glUniform2f (glGetUniformLocation (self->program, "screen"), (float) round (view->width * scale),
               (float) round (view->height * scale));
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (quads->len * sizeof (Quad)), quads->data, GL_STREAM_DRAW);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, (GLsizei) quads->len);
}
