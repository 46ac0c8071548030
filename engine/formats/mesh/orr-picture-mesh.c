#include "formats/mesh/orr-picture-mesh.h"

#include "formats/mesh/orr-image-file.h"

static OrrImage *
read_image (const char *path, OrrIntake *intake, GError **error)
{
  g_autoptr (GBytes) bytes = orr_intake_load (intake, path, error);

  return bytes ? orr_image_decode (bytes, path, intake->job, error) : NULL;
}

/* An upright one faces the front, which is -Y. */
static OrrMesh *
make_sheet (OrrImage *image, gboolean upright)
{
  OrrMesh *mesh = orr_mesh_new ();

  for (guint i = 0; i < 4; i++)
    {
      double across = i & 1 ? 0.5 : -0.5;
      double along = i & 2 ? 0.5 : -0.5;
      OrrVertex *vertex =
          upright ? orr_mesh_add_vertex (mesh, (OrrVec){ across, 0, along }, (OrrVec){ 0, -1, 0 })
                  : orr_mesh_add_vertex (mesh, (OrrVec){ across, along, -0.5 }, (OrrVec){ 0, 0, 1 });

      vertex->uv[0] = (float) (0.5 + across);
      vertex->uv[1] = (float) (0.5 - along);
    }
  orr_mesh_join_grid (mesh, 2, 2);
  orr_mesh_end_part (mesh, image);
  mesh->flags = ORR_MESH_IS_CONVEX | ORR_MESH_IS_FLAT | ORR_MESH_IS_PAINTED | ORR_MESH_IS_UNLIT;
  mesh->source.max = (OrrVec){ image->width, upright ? 0 : image->height, upright ? image->height : 0 };
  return mesh;
}

/* Heights from 0 to 1, in rows from the front. */
typedef struct
{
  int n_columns, n_rows;
  double *heights;
} Relief;

/* The pixels that the point @index of @n_points stands for. */
static void
find_span (int index, int n_points, guint n_pixels, guint *first, guint *last)
{
  double step = (n_pixels - 1.0) / (n_points - 1);

  *first = (guint) CLAMP (ceil ((index - 0.5) * step), 0, n_pixels - 1);
  *last = (guint) CLAMP (floor ((index + 0.5) * step), *first, n_pixels - 1);
}

static double
average_levels (const Relief *relief, const OrrLevels *levels, int column, int row)
{
  guint left, right, top, bottom;
  double sum = 0;

  find_span (column, relief->n_columns, levels->width, &left, &right);
  find_span (relief->n_rows - 1 - row, relief->n_rows, levels->height, &top, &bottom);
  for (gsize y = top; y <= bottom; y++)
    for (gsize x = left; x <= right; x++)
      sum += levels->levels[y * levels->width + x];
  return sum / ((right - left + 1) * (bottom - top + 1));
}

static Relief
make_relief (const OrrLevels *levels)
{
  Relief self = { (int) CLAMP (levels->width, 2, ORR_MAX_TERRAIN_SIDE),
                  (int) CLAMP (levels->height, 2, ORR_MAX_TERRAIN_SIDE) };
  int count = self.n_columns * self.n_rows;
  double low = INFINITY;
  double high = 0;

  self.heights = g_new0 (double, count);
  for (int i = 0; i < count; i++)
    {
      self.heights[i] = average_levels (&self, levels, i % self.n_columns, i / self.n_columns);
      low = fmin (low, self.heights[i]);
      high = fmax (high, self.heights[i]);
    }
  for (int i = 0; i < count; i++)
    self.heights[i] = high > low ? (self.heights[i] - low) / (high - low) : 0;
  return self;
}

static OrrVec
get_point (const Relief *self, int column, int row)
{
  column = CLAMP (column, 0, self->n_columns - 1);
  row = CLAMP (row, 0, self->n_rows - 1);
  return (OrrVec){ column / (self->n_columns - 1.0) - 0.5, row / (self->n_rows - 1.0) - 0.5,
                   self->heights[row * self->n_columns + column] - 0.5 };
}

/* From meadow through rock to snow, as on a map. */
static OrrColor
choose_height_color (double height)
{
  static const OrrColor stops[] = { ORR_RGB (0x5c9460), ORR_RGB (0x8fb26b), ORR_RGB (0xcfc488),
                                    ORR_RGB (0xa9876a), ORR_RGB (0xf1efec) };
  double place = height * (G_N_ELEMENTS (stops) - 1);
  guint below = MIN ((guint) place, G_N_ELEMENTS (stops) - 2);

  return orr_color_mix (stops[below], stops[below + 1], place - below);
}

static void
add_surface (OrrMesh *mesh, const Relief *relief, gboolean color_by_height)
{
  for (int row = 0; row < relief->n_rows; row++)
    for (int column = 0; column < relief->n_columns; column++)
      {
        OrrVec point = get_point (relief, column, row);
        OrrVec across =
            orr_vec_sub (get_point (relief, column + 1, row), get_point (relief, column - 1, row));
        OrrVec along = orr_vec_sub (get_point (relief, column, row + 1), get_point (relief, column, row - 1));
        OrrVertex *vertex =
            orr_mesh_add_vertex (mesh, point, orr_vec_normalize (orr_vec_cross (across, along)));

        vertex->uv[0] = (float) (0.5 + point.x);
        vertex->uv[1] = (float) (0.5 - point.y);
        if (color_by_height)
          orr_vertex_set_color (vertex, choose_height_color (point.z + 0.5));
      }
  orr_mesh_join_grid (mesh, (guint) relief->n_rows, (guint) relief->n_columns);
}

/* The cut from one edge down to the floor. It starts at a corner, and goes anticlockwise by @dx and @dy. */
static void
add_skirt (OrrMesh *mesh, const Relief *relief, int dx, int dy, OrrColor color)
{
  int count = dx ? relief->n_columns : relief->n_rows;
  int column = dx < 0 || dy > 0 ? relief->n_columns - 1 : 0;
  int row = dx < 0 || dy < 0 ? relief->n_rows - 1 : 0;

  for (int i = 0; i < 2 * count; i++)
    {
      OrrVec point = get_point (relief, column + i % count * dx, row + i % count * dy);

      point.z = i < count ? -0.5 : point.z;
      orr_vertex_set_color (orr_mesh_add_vertex (mesh, point, (OrrVec){ dy, -dx, 0 }), color);
    }
  orr_mesh_join_grid (mesh, 2, (guint) count);
}

static OrrMesh *
make_terrain (const OrrLevels *levels, OrrImage *texture, gboolean painted)
{
  OrrMesh *mesh = orr_mesh_new ();
  Relief relief = make_relief (levels);

  add_surface (mesh, &relief, painted && !texture);
  orr_mesh_end_part (mesh, texture);
  mesh->flags = ORR_MESH_IS_MATT | (painted || texture ? ORR_MESH_IS_PAINTED : 0);
  for (int side = 0; side < 4; side++)
    add_skirt (mesh, &relief, (side == 0) - (side == 2), (side == 1) - (side == 3),
               ORR_RGB (painted || texture ? 0x8d7a66 : 0xffffff));
  orr_mesh_end_part (mesh, NULL);
  orr_mesh_build_tree (mesh);
  orr_mesh_build_levels (mesh, NULL);
  mesh->source.max = (OrrVec){ levels->width, levels->height, 0 };
  g_free (relief.heights);
  return mesh;
}

static OrrMesh *
read_terrain (const OrrRecipe *recipe, OrrIntake *intake, GError **error)
{
  g_autoptr (GBytes) bytes = orr_intake_load (intake, recipe->path, error);
  g_autofree OrrLevels *levels =
      bytes ? orr_image_decode_levels (bytes, recipe->path, intake->job, error) : NULL;
  g_autoptr (OrrImage) texture = NULL;
  GError *problem = NULL;

  if (!levels)
    return NULL;
  orr_job_set_progress (intake->job, 0.5);
  if (*recipe->texture && !(texture = read_image (recipe->texture, intake, &problem)))
    orr_intake_warn (intake, problem);
  return orr_job_check (intake->job, error) ? make_terrain (levels, texture, recipe->painted) : NULL;
}

OrrMesh *
orr_picture_mesh_read (const OrrRecipe *recipe, OrrIntake *intake, GError **error)
{
  g_autoptr (OrrImage) image = NULL;

  if (recipe->shape == ORR_SHAPE_TERRAIN)
    return read_terrain (recipe, intake, error);
  image = read_image (recipe->path, intake, error);
  return image ? make_sheet (image, recipe->shape == ORR_SHAPE_BACKDROP) : NULL;
}
