#include "scene/orr-cell-faces.h"

#include "base/orr-array.h"

typedef struct
{
  const OrrCellPicture *picture;
  const OrrStack *stack;
  guint omitted;
  GArray *faces;
} Search;

static OrrTexel
get_texel (const Search *self, const guint place[3])
{
  const OrrCellPicture *picture = self->picture;
  OrrTexel texel;

  if (place[0] >= picture->size[0] || place[1] >= picture->size[1] || place[2] < self->stack->first ||
      place[2] >= self->stack->end)
    return (OrrTexel){ 0 };
  texel = orr_cell_picture_get_texel (picture,
                                      orr_cell_picture_get_index (picture, place[0], place[1], place[2]));
  return texel.form & self->omitted ? (OrrTexel){ 0 } : texel;
}

/* Whether a cell reaches both ends of its place along @axis. */
static gboolean
spans (const Search *self, OrrTexel texel, guint axis)
{
  OrrVec size = orr_box_get_size (orr_cell_picture_get_room (self->picture, orr_texel_get_height (texel)));

  return (axis == 0 ? size.x : axis == 1 ? size.y : size.z) > 1 - 1e-9;
}

static gboolean
is_covered (const Search *self, OrrTexel texel, OrrTexel neighbor, guint axis)
{
  return (GUINT32_FROM_BE (neighbor.color) & 0xff) == 0xff &&
         orr_texel_get_height (neighbor) >= orr_texel_get_height (texel) && spans (self, texel, axis) &&
         spans (self, neighbor, axis);
}

static void
add_face (const Search *self, const guint place[3], OrrTexel texel, guint axis, gboolean is_ahead,
          gboolean joins)
{
  OrrBox room = orr_cell_picture_get_room (self->picture, orr_texel_get_height (texel));
  OrrVec start = { place[0], place[1], place[2] };
  OrrCellFace face = { ORR_BOX_EMPTY, axis, is_ahead != (axis == 1), orr_texel_get_color (texel) };
  OrrCellFace *last;

  if (!joins)
    g_array_append_val (self->faces, face);
  last = &g_array_index (self->faces, OrrCellFace, self->faces->len - 1);
  orr_box_add_point (&last->box,
                     orr_cell_picture_locate (self->picture, self->stack, orr_vec_add (start, room.min)));
  orr_box_add_point (&last->box,
                     orr_cell_picture_locate (self->picture, self->stack, orr_vec_add (start, room.max)));
}

static void
search_row (const Search *self, guint row, guint layer, guint axis, gboolean is_ahead)
{
  OrrTexel previous = { 0 };

  for (guint column = 0; column < self->picture->size[0]; column++)
    {
      guint place[] = { column, row, layer }, beside[] = { column, row, layer };
      OrrTexel texel = get_texel (self, place);

      beside[axis] += is_ahead ? 1 : G_MAXUINT;
      if (texel.color && is_covered (self, texel, get_texel (self, beside), axis))
        texel = (OrrTexel){ 0 };
      if (texel.color)
        add_face (self, place, texel, axis, is_ahead,
                  axis > 0 && orr_texel_equal (texel, previous) && spans (self, texel, 0));
      previous = texel;
    }
}

GArray *
orr_cell_picture_list_faces (const OrrCellPicture *self, guint omitted)
{
  Search search = { self, NULL, omitted, orr_array_new (sizeof (OrrCellFace), NULL) };

  for (guint i = 0; i < self->stacks->len; i++)
    {
      search.stack = &g_array_index (self->stacks, OrrStack, i);
      for (guint layer = search.stack->first; layer < search.stack->end; layer++)
        for (guint row = 0; row < self->size[1]; row++)
          for (guint side = 0; side < 6; side++)
            search_row (&search, row, layer, side / 2, side % 2 == 1);
    }
  return search.faces;
}
