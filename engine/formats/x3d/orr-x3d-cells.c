#include "formats/x3d/orr-x3d-writer.h"
#include "scene/orr-cell-faces.h"
#include "scene/orr-stance.h"

/* Past this many, the shapes of a crowd of cells are written as blocks. */
#define MAX_SHAPES 20000

static void
append_point (OrrX3dWriter *self, OrrVec point, gboolean is_first)
{
  orr_x3d_append_number (self->out, point.x, is_first);
  orr_x3d_append_number (self->out, point.y, FALSE);
  orr_x3d_append_number (self->out, point.z, FALSE);
}

static void
end_attribute (OrrX3dWriter *self)
{
  g_string_append_c (self->out, '"');
}

/* Its rows run from the bottom of the texture up. */
static void
write_pixels (OrrX3dWriter *self, const OrrCellPicture *picture, guint layer, guint omitted, OrrColor floor)
{
  gsize first = orr_cell_picture_get_index (picture, 0, 0, layer);

  orr_x3d_start_tag (self, "PixelTexture repeatS=\"false\" repeatT=\"false\"");
  g_string_append_printf (self->out, " image=\"%u %u 4", picture->size[0], picture->size[1]);
  for (gsize i = 0; i < (gsize) picture->size[0] * picture->size[1]; i++)
    {
      OrrTexel texel = orr_cell_picture_get_texel (picture, first + i);
      char word[16];

      g_snprintf (word, sizeof word, " 0x%08x", texel.form & omitted ? floor : orr_texel_get_color (texel));
      g_string_append (self->out, word);
    }
  end_attribute (self);
  orr_x3d_end_open (self);
  orr_x3d_empty_tag (self, "TextureProperties magnificationFilter=\"NEAREST_PIXEL\" generateMipMaps=\"true\" "
                           "boundaryModeS=\"CLAMP_TO_EDGE\" boundaryModeT=\"CLAMP_TO_EDGE\"");
  orr_x3d_close_tag (self, "PixelTexture");
}

/* Without a material it is unlit, and so shows the colours of the legend. */
static void
write_sheet (OrrX3dWriter *self, const OrrCellPicture *picture, const OrrStack *stack, guint omitted,
             OrrColor floor)
{
  double top = stack->first + orr_cell_picture_get_room (picture, ORR_CELL_FLAT_HEIGHT).max.z;

  orr_x3d_open_tag (self, "Shape");
  orr_x3d_open_tag (self, "Appearance");
  write_pixels (self, picture, stack->first, omitted, floor);
  orr_x3d_close_tag (self, "Appearance");
  orr_x3d_open_tag (self, "IndexedFaceSet solid=\"false\" coordIndex=\"0 2 3 1 -1\"");
  orr_x3d_start_tag (self, "Coordinate point=\"");
  for (guint i = 0; i < 4; i++)
    append_point (
        self,
        orr_cell_picture_locate (picture, stack,
                                 (OrrVec){ i & 1 ? picture->size[0] : 0, i & 2 ? picture->size[1] : 0, top }),
        i == 0);
  end_attribute (self);
  orr_x3d_end_empty (self);
  orr_x3d_empty_tag (self, "TextureCoordinate point=\"0 0 1 0 0 1 1 1\"");
  orr_x3d_close_tag (self, "IndexedFaceSet");
  orr_x3d_close_tag (self, "Shape");
}

/* Anticlockwise from outside. */
static OrrVec
get_corner (const OrrCellFace *face, guint index)
{
  guint turn = face->is_high ? index : 3 - index;

  return orr_box_get_corner (face->box, (guint) face->is_high << face->axis |
                                            (guint) (turn == 1 || turn == 2) << (face->axis + 1) % 3 |
                                            (guint) (turn >= 2) << (face->axis + 2) % 3);
}

/* Appends the number of each face's colour, and returns those colours. */
static GArray *
number_colors (OrrX3dWriter *self, const GArray *faces)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (OrrColor));

  for (guint i = 0; i < faces->len; i++)
    {
      OrrColor color = g_array_index (faces, OrrCellFace, i).color;

      if (!g_hash_table_contains (numbers, GUINT_TO_POINTER (color)))
        {
          g_hash_table_insert (numbers, GUINT_TO_POINTER (color), GUINT_TO_POINTER (colors->len));
          g_array_append_val (colors, color);
        }
      orr_x3d_append_number (
          self->out, GPOINTER_TO_UINT (g_hash_table_lookup (numbers, GUINT_TO_POINTER (color))), i == 0);
    }
  return colors;
}

static void
write_colors (OrrX3dWriter *self, const GArray *colors, gboolean has_alpha)
{
  orr_x3d_start_tag (self, has_alpha ? "ColorRGBA color=\"" : "Color color=\"");
  for (guint i = 0; i < colors->len; i++)
    {
      OrrColorParts parts = orr_color_split (g_array_index (colors, OrrColor, i));

      append_point (self, (OrrVec){ parts.red, parts.green, parts.blue }, i == 0);
      if (has_alpha)
        orr_x3d_append_number (self->out, parts.alpha, FALSE);
    }
  end_attribute (self);
  orr_x3d_end_empty (self);
}

static void
write_faces (OrrX3dWriter *self, const OrrCellPicture *picture, guint omitted)
{
  g_autoptr (GArray) faces = orr_cell_picture_list_faces (picture, omitted);
  g_autoptr (GArray) colors = NULL;

  if (faces->len == 0)
    return;
  orr_x3d_open_tag (self, "Shape");
  orr_x3d_open_tag (self, "Appearance");
  orr_x3d_empty_tag (self, "Material diffuseColor=\"1 1 1\" emissiveColor=\"0.12 0.12 0.12\"");
  orr_x3d_close_tag (self, "Appearance");
  orr_x3d_start_tag (self, "IndexedFaceSet colorPerVertex=\"false\" coordIndex=\"");
  for (guint i = 0; i < 4 * faces->len; i += 4)
    g_string_append_printf (self->out, "%s%u %u %u %u -1", i ? " " : "", i, i + 1, i + 2, i + 3);
  g_string_append (self->out, "\" colorIndex=\"");
  colors = number_colors (self, faces);
  end_attribute (self);
  orr_x3d_end_open (self);
  write_colors (self, colors, picture->has_translucent);
  orr_x3d_start_tag (self, "Coordinate point=\"");
  for (guint i = 0; i < 4 * faces->len; i++)
    append_point (self, get_corner (&g_array_index (faces, OrrCellFace, i / 4), i % 4), i == 0);
  end_attribute (self);
  orr_x3d_end_empty (self);
  orr_x3d_close_tag (self, "IndexedFaceSet");
  orr_x3d_close_tag (self, "Shape");
}

/* FALSE if there are too many. */
static gboolean
write_shapes (OrrX3dWriter *self, guint32 index, const OrrCellPicture *picture)
{
  const OrrActor *actor = orr_stage_get_actor (self->frame->stage, index);
  g_autoptr (GArray) shaped = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gsize i = 0; picture->has_shapes && i < orr_cell_picture_count_places (picture); i++)
    if (picture->forms[i] & ORR_FORM_IS_SHAPED)
      g_array_append_val (shaped, picture->cells[i]);
  if (shaped->len > MAX_SHAPES)
    return FALSE;
  for (guint i = 0; i < shaped->len; i++)
    {
      guint32 cell = g_array_index (shaped, guint32, i);
      OrrCellDress dress = orr_frame_dress_cell (self->frame, &picture->style, actor, cell,
                                                 orr_cell_picture_get_state (picture, cell));
      OrrInstance instance = orr_cell_make_instance (&picture->style, &dress, ORR_POSE_IDENTITY, index, cell);

      orr_x3d_start_transform (self, orr_instance_get_pose (&instance));
      orr_x3d_write_vector (self, "scale", orr_instance_get_size (&instance));
      orr_x3d_end_open (self);
      orr_x3d_write_shapes (self, dress.mesh, &instance);
      orr_x3d_close_tag (self, "Transform");
    }
  return TRUE;
}

void
orr_x3d_write_cells (OrrX3dWriter *self, guint32 index)
{
  const OrrCellPicture *picture = orr_frame_get_picture (self->frame, index);
  OrrColor floor;
  guint omitted;

  if (!picture || orr_frame_get_stance (self->frame, index).hidden)
    return;

  /* Outside a crowd, the frame has the shapes and their floors. */
  omitted = !picture->style.is_crowded || write_shapes (self, index, picture) ? ORR_FORM_IS_SHAPED : 0;
  floor =
      picture->style.is_crowded ? orr_cell_choose_floor (orr_stage_get_actor (self->frame->stage, index)) : 0;
  if (!picture->is_sheet)
    write_faces (self, picture, omitted);
  for (guint i = 0; picture->is_sheet && i < picture->stacks->len; i++)
    write_sheet (self, picture, &g_array_index (picture->stacks, OrrStack, i), omitted, floor);
}
