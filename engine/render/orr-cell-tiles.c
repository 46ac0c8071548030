#include "render/orr-cell-tiles.h"

#include "base/orr-array.h"

/* What every OpenGL 3.3 and OpenGL ES 3.0 can hold. */
#define MAX_SIDE 1024
#define MAX_LAYERS 256

static const struct
{
  GLint internal;
  GLenum format, type;
  gsize size;
} formats[] = {
  [ORR_TILE_COLORS] = { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4 },
  [ORR_TILE_FORMS] = { GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2 },
  [ORR_TILE_TOPS] = { GL_R32F, GL_RED, GL_FLOAT, 4 },
};

/* Texels in memory, which may be a part of more. */
typedef struct
{
  gconstpointer first;
  guint size[3];
  guint row_length, n_rows;
} Block;

static void
tile_clear (gpointer data)
{
  glDeleteTextures (ORR_N_TILE_TEXTURES, ((OrrCellTile *) data)->textures);
}

OrrCellTiles *
orr_cell_tiles_new (const OrrCellPicture *picture)
{
  OrrCellTiles *self = g_new0 (OrrCellTiles, 1);
  const guint *size = picture->size;

  self->picture = orr_cell_picture_ref (picture);
  self->tiles = orr_array_new (sizeof (OrrCellTile), tile_clear);
  self->brick[0] = self->brick[1] = ORR_BRICK_SIDE;
  self->brick[2] = picture->stacks->len < size[2] ? ORR_BRICK_SIDE : 1;
  for (guint layer = 0; layer < size[2]; layer += MAX_LAYERS)
    for (guint row = 0; row < size[1]; row += MAX_SIDE)
      for (guint column = 0; column < size[0]; column += MAX_SIDE)
        {
          OrrCellTile tile = { .start = { column, row, layer },
                               .size = { MIN (size[0] - column, MAX_SIDE), MIN (size[1] - row, MAX_SIDE),
                                         MIN (size[2] - layer, MAX_LAYERS) } };

          g_array_append_val (self->tiles, tile);
        }
  return self;
}

void
orr_cell_tiles_free (OrrCellTiles *self)
{
  orr_cell_picture_unref (self->picture);
  g_array_unref (self->tiles);
  g_free (self);
}

static void
spoil (OrrCellTile *tile, OrrPlaces changed)
{
  for (guint i = 0; i < 3; i++)
    {
      changed.low[i] = MAX (changed.low[i], tile->start[i]);
      changed.high[i] = MIN (changed.high[i], tile->start[i] + tile->size[i]);
      if (changed.low[i] >= changed.high[i])
        return;
    }
  for (guint i = 0; i < 3 && tile->stale.high[0] > 0; i++)
    {
      changed.low[i] = MIN (changed.low[i], tile->stale.low[i]);
      changed.high[i] = MAX (changed.high[i], tile->stale.high[i]);
    }
  tile->stale = changed;
}

void
orr_cell_tiles_follow (OrrCellTiles *self)
{
  const OrrCellPicture *picture = self->picture;
  OrrPlaces all = { { 0 }, { G_MAXUINT, G_MAXUINT, G_MAXUINT } };
  gboolean is_next = self->revision > 0 && picture->revision == self->revision + 1;

  for (guint i = 0; picture->revision != self->revision && i < self->tiles->len; i++)
    spoil (&g_array_index (self->tiles, OrrCellTile, i), is_next ? picture->changed : all);
  self->revision = picture->revision;
}

static void
bind_texture (const OrrCellTile *tile, OrrTileTexture texture)
{
  glActiveTexture (GL_TEXTURE0 + texture);
  glBindTexture (GL_TEXTURE_2D_ARRAY, tile->textures[texture]);
}

static void
halve (guint size[3])
{
  size[0] = MAX (size[0] / 2, 1);
  size[1] = MAX (size[1] / 2, 1);
}

static guint
count_levels (const OrrCellTiles *self, const OrrCellTile *tile)
{
  return self->picture->is_sheet ? g_bit_storage (MAX (tile->size[0], tile->size[1])) : 1;
}

static void
make_texture (OrrCellTile *tile, OrrTileTexture texture, const guint whole[3], guint n_levels,
              gboolean is_smooth)
{
  guint size[] = { whole[0], whole[1], whole[2] };

  glGenTextures (1, &tile->textures[texture]);
  bind_texture (tile, texture);
  for (guint level = 0; level < n_levels; level++, halve (size))
    glTexImage3D (GL_TEXTURE_2D_ARRAY, (GLint) level, formats[texture].internal, (GLsizei) size[0],
                  (GLsizei) size[1], (GLsizei) size[2], 0, formats[texture].format, formats[texture].type,
                  NULL);
  glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, (GLint) n_levels - 1);
  glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                   is_smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static Block
make_bricks (const OrrCellTiles *self, const OrrCellTile *tile)
{
  Block bricks = { 0 };

  for (guint i = 0; i < 3; i++)
    bricks.size[i] = (tile->size[i] + self->brick[i] - 1) / self->brick[i];
  bricks.row_length = bricks.size[0];
  bricks.n_rows = bricks.size[1];
  return bricks;
}

static void
make_textures (const OrrCellTiles *self, OrrCellTile *tile)
{
  Block bricks = make_bricks (self, tile);

  make_texture (tile, ORR_TILE_COLORS, tile->size, count_levels (self, tile), self->picture->is_sheet);
  if (self->picture->forms)
    make_texture (tile, ORR_TILE_FORMS, tile->size, 1, FALSE);
  if (!self->picture->is_sheet)
    make_texture (tile, ORR_TILE_TOPS, bricks.size, 1, FALSE);
}

static gsize
send_block (const OrrCellTile *tile, OrrTileTexture texture, guint level, const guint at[3], Block block)
{
  bind_texture (tile, texture);
  glPixelStorei (GL_UNPACK_ALIGNMENT, (GLint) formats[texture].size);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, (GLint) block.row_length);
  glPixelStorei (GL_UNPACK_IMAGE_HEIGHT, (GLint) block.n_rows);
  glTexSubImage3D (GL_TEXTURE_2D_ARRAY, (GLint) level, (GLint) at[0], (GLint) at[1], (GLint) at[2],
                   (GLsizei) block.size[0], (GLsizei) block.size[1], (GLsizei) block.size[2],
                   formats[texture].format, formats[texture].type, block.first);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei (GL_UNPACK_IMAGE_HEIGHT, 0);
  return formats[texture].size * block.size[0] * block.size[1] * block.size[2];
}

static gsize
send_stale (const OrrCellPicture *picture, const OrrCellTile *tile)
{
  const guint *low = tile->stale.low;
  gsize first = orr_cell_picture_get_index (picture, low[0], low[1], low[2]), sent;
  Block block = { picture->colors + first, { 0 }, picture->size[0], picture->size[1] };
  guint at[3];

  for (guint i = 0; i < 3; i++)
    {
      at[i] = low[i] - tile->start[i];
      block.size[i] = tile->stale.high[i] - low[i];
    }
  sent = send_block (tile, ORR_TILE_COLORS, 0, at, block);
  if (!picture->forms)
    return sent;
  block.first = picture->forms + first;
  return sent + send_block (tile, ORR_TILE_FORMS, 0, at, block);
}

/* The greatest height among @count places, or -1 if they are empty. */
static inline int
find_highest (const OrrCellPicture *picture, gsize first, guint count)
{
  guint32 any = 0;
  int highest = picture->forms ? 0 : picture->form;

  for (guint i = 0; i < count; i++)
    any |= picture->colors[first + i];
  for (guint i = 0; picture->forms && i < count; i++)
    highest = MAX (highest, picture->forms[first + i] & ORR_FORM_HEIGHT);
  return any ? highest : -1;
}

static void
raise_tops (const OrrCellPicture *picture, const OrrCellTile *tile, guint row, guint layer, float *tops)
{
  gsize first =
      orr_cell_picture_get_index (picture, tile->start[0], tile->start[1] + row, tile->start[2] + layer);
  float lowest = (float) (layer + orr_cell_picture_get_room (picture, 0).max.z);
  float rise = ((float) (layer + picture->share.z) - lowest) / ORR_FORM_HEIGHT;

  for (guint column = 0; column < tile->size[0]; column += ORR_BRICK_SIDE, tops++)
    {
      int highest = column + ORR_BRICK_SIDE <= tile->size[0]
                        ? find_highest (picture, first + column, ORR_BRICK_SIDE)
                        : find_highest (picture, first + column, tile->size[0] - column);

      if (highest >= 0)
        *tops = MAX (*tops, lowest + rise * (float) (highest + 1));
    }
}

static gsize
send_tops (const OrrCellTiles *self, const OrrCellTile *tile)
{
  Block bricks = make_bricks (self, tile);
  gsize count = (gsize) bricks.size[0] * bricks.size[1] * bricks.size[2];
  g_autofree float *tops = g_new0 (float, count);

  for (gsize i = 0; i < count; i++)
    tops[i] = -1;
  for (guint layer = 0; layer < tile->size[2]; layer++)
    for (guint row = 0; row < tile->size[1]; row++)
      raise_tops (self->picture, tile, row, layer,
                  tops + ((gsize) (layer / self->brick[2]) * bricks.size[1] + row / ORR_BRICK_SIDE) *
                             bricks.size[0]);
  bricks.first = tops;
  return send_block (tile, ORR_TILE_TOPS, 0, (guint[3]){ 0 }, bricks);
}

static inline guint32
average (guint32 a, guint32 b, guint32 c, guint32 d)
{
  const guint32 mask = 0x00ff00ff, half = 0x00020002;
  guint32 even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
  guint32 odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;

  return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

/* glGenerateMipmap() would draw each layer of each level, which takes software GL longer than the frame.
 * @room may be where @from is. */
static Block
shrink (Block from, guint32 *room)
{
  Block to = { room, { from.size[0], from.size[1], from.size[2] } };
  gsize right = from.size[0] > 1, down = from.size[1] > 1 ? from.row_length : 0;

  halve (to.size);
  to.row_length = to.size[0];
  to.n_rows = to.size[1];
  for (gsize layer = 0; layer < to.size[2]; layer++)
    for (gsize row = 0; row < to.size[1]; row++)
      {
        const guint32 *line =
            (const guint32 *) from.first + (layer * from.n_rows + 2 * row) * from.row_length;

        for (guint column = 0; column < to.size[0]; column++, line += 2)
          *room++ = average (line[0], line[right], line[down], line[down + right]);
      }
  return to;
}

static gsize
send_levels (const OrrCellPicture *picture, const OrrCellTile *tile, guint n_levels)
{
  gsize first = orr_cell_picture_get_index (picture, tile->start[0], tile->start[1], tile->start[2]),
        sent = 0;
  Block block = { picture->colors + first,
                  { tile->size[0], tile->size[1], tile->size[2] },
                  picture->size[0],
                  picture->size[1] };
  g_autofree guint32 *room =
      g_new (guint32, (gsize) MAX (tile->size[0] / 2, 1) * MAX (tile->size[1] / 2, 1) * tile->size[2]);

  for (guint level = 1; level < n_levels; level++)
    {
      block = shrink (block, room);
      sent += send_block (tile, ORR_TILE_COLORS, level, (guint[3]){ 0 }, block);
    }
  return sent;
}

gsize
orr_cell_tiles_bind (OrrCellTiles *self, OrrCellTile *tile)
{
  gsize sent = 0;

  if (!tile->textures[ORR_TILE_COLORS])
    make_textures (self, tile);
  if (tile->stale.high[0] > 0)
    sent = send_stale (self->picture, tile) +
           (self->picture->is_sheet ? send_levels (self->picture, tile, count_levels (self, tile))
                                    : send_tops (self, tile));
  tile->stale = (OrrPlaces){ 0 };
  for (OrrTileTexture texture = ORR_N_TILE_TEXTURES; texture-- > 0;)
    bind_texture (tile, texture);
  return sent;
}
