#include "render/orr-atlas.h"

#include "base/orr-array.h"
#include "render/orr-gl.h"

#define SIZE 2048

typedef struct
{
  float box[4];
  float source[3];
} Quad;

/* Images are packed on shelves. When it is full, what waits is drawn, and it starts again. */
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

/* Where @part of @image is put, or -1 if there is no room. Only a whole image is remembered. */
static int
store (OrrAtlas *self, cairo_surface_t *image, OrrTile part)
{
  int width = cairo_image_surface_get_width (image);
  gboolean is_whole = part.width == width && part.height == cairo_image_surface_get_height (image);
  gpointer place;

  if (is_whole && g_hash_table_lookup_extended (self->places, image, NULL, &place))
    return GPOINTER_TO_INT (place);
  if (self->x + part.width > SIZE)
    {
      self->y += self->shelf_height;
      self->x = self->shelf_height = 0;
    }
  if (self->y + part.height > SIZE)
    return -1;
  glPixelStorei (GL_UNPACK_ROW_LENGTH, width);
  glTexSubImage2D (GL_TEXTURE_2D, 0, self->x, self->y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   cairo_image_surface_get_data (image) + 4 * ((gssize) part.y * width + part.x));
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  place = GINT_TO_POINTER (self->y * SIZE + self->x);
  if (is_whole)
    g_hash_table_insert (self->places, cairo_surface_reference (image), place);
  self->x += part.width;
  self->shelf_height = MAX (self->shelf_height, part.height);
  return GPOINTER_TO_INT (place);
}

static void
flush (GArray *quads)
{
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (quads->len * sizeof (Quad)), quads->data, GL_STREAM_DRAW);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, (GLsizei) quads->len);
  g_array_set_size (quads, 0);
}

/* The image has its corner at @x and @y of the viewport. */
static void
add_quad (OrrAtlas *self, const OrrPlacement *placement, OrrTile part, int x, int y, GArray *quads)
{
  int place = store (self, placement->image, part);
  int row;

  if (place < 0)
    {
      flush (quads);
      g_hash_table_remove_all (self->places);
      self->x = self->y = self->shelf_height = 0;
      place = store (self, placement->image, part);
    }
  row = place / SIZE;
  g_array_append_vals (
      quads,
      &(Quad){ { (float) (x + part.x), (float) (y + part.y), (float) part.width, (float) part.height },
               { (float) (place % SIZE), (float) row, (float) placement->opacity } },
      1);
}

/* An image that is larger than the atlas goes through it in parts. */
static void
add_quads (OrrAtlas *self, const OrrPlacement *placement, OrrTile tile, double scale, GArray *quads)
{
  int x = (int) round (placement->x * scale) - tile.x, y = (int) round (placement->y * scale) - tile.y;
  int width = cairo_image_surface_get_width (placement->image);
  int height = cairo_image_surface_get_height (placement->image);

  for (int top = 0; top < height && y + top < tile.height; top += SIZE)
    for (int left = 0; left < width && x + left < tile.width; left += SIZE)
      {
        OrrTile part = { left, top, MIN (width - left, SIZE), MIN (height - top, SIZE) };

        if (x + left + part.width > 0 && y + top + part.height > 0)
          add_quad (self, placement, part, x, y, quads);
      }
}

void
orr_atlas_draw (OrrAtlas *self, const GArray *placements, OrrTile tile, double scale)
{
  g_autoptr (GArray) quads = orr_array_new (sizeof (Quad), NULL);

  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, self->texture);
  glUseProgram (self->program);
  glUniform2f (glGetUniformLocation (self->program, "screen"), (float) tile.width, (float) tile.height);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  for (guint i = 0; i < placements->len; i++)
    add_quads (self, &g_array_index (placements, OrrPlacement, i), tile, scale, quads);
  flush (quads);
}
