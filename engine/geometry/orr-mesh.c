#include "geometry/orr-mesh.h"

#include "base/orr-array.h"

/* A point of the outline that is turned about Z, with its normal. */
typedef struct
{
  double radius, z;
  double outward, upward;
} Outline;

OrrMesh *
orr_mesh_new (void)
{
  OrrMesh *self = g_atomic_rc_box_new (OrrMesh);

  self->vertices = orr_array_new (sizeof (OrrVertex), NULL);
  self->indices = orr_array_new (sizeof (guint32), NULL);
  return self;
}

OrrMesh *
orr_mesh_ref (OrrMesh *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
mesh_clear (gpointer data)
{
  g_array_unref (((OrrMesh *) data)->vertices);
  g_array_unref (((OrrMesh *) data)->indices);
}

void
orr_mesh_unref (OrrMesh *self)
{
  g_atomic_rc_box_release_full (self, mesh_clear);
}

void
orr_mesh_add_vertex (OrrMesh *self, OrrVec position, OrrVec normal)
{
  OrrVertex vertex = { { (float) position.x, (float) position.y, (float) position.z },
                       { (float) normal.x, (float) normal.y, (float) normal.z } };

  g_array_append_val (self->vertices, vertex);
}

/* Joins the last @n_rows times @n_columns vertices into a sheet. */
static void
join_grid (OrrMesh *self, guint n_rows, guint n_columns)
{
  guint32 first = self->vertices->len - n_rows * n_columns;

  for (guint row = 0; row + 1 < n_rows; row++)
    for (guint column = 0; column + 1 < n_columns; column++)
      {
        guint32 a = first + row * n_columns + column;
        guint32 quad[] = { a, a + 1, a + n_columns + 1, a, a + n_columns + 1, a + n_columns };

        g_array_append_vals (self->indices, quad, G_N_ELEMENTS (quad));
      }
}

static void
add_face (OrrMesh *self, OrrVec normal, double offset)
{
  OrrQuat turn = orr_quat_aim (normal);

  for (guint i = 0; i < 4; i++)
    orr_mesh_add_vertex (
        self, orr_quat_apply (turn, (OrrVec){ i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, offset }), normal);
  join_grid (self, 2, 2);
}

/* @outline runs from the bottom up. */
static void
add_turned (OrrMesh *self, const Outline *outline, guint n_points, guint n_sides)
{
  for (guint i = 0; i < n_points; i++)
    for (guint side = 0; side <= n_sides; side++)
      {
        double x = cos (2 * G_PI * side / n_sides);
        double y = sin (2 * G_PI * side / n_sides);

        orr_mesh_add_vertex (self, (OrrVec){ x * outline[i].radius, y * outline[i].radius, outline[i].z },
                             orr_vec_normalize ((OrrVec){ x * outline[i].outward, y * outline[i].outward,
                                                          outline[i].upward }));
      }
  join_grid (self, n_points, n_sides + 1);
}

static void
add_sphere (OrrMesh *self)
{
  Outline outline[13];

  for (guint i = 0; i < G_N_ELEMENTS (outline); i++)
    {
      double latitude = G_PI * (i / 12.0 - 0.5);

      outline[i] = (Outline){ cos (latitude) / 2, sin (latitude) / 2, cos (latitude), sin (latitude) };
    }
  add_turned (self, outline, G_N_ELEMENTS (outline), 24);
}

/* An eighth of a sphere's normals at each corner. */
static void
add_rounded_box (OrrMesh *self)
{
  enum
  {
    STEPS = 3
  };

  for (guint row = 0; row < 2 * (STEPS + 1) + 2; row++)
    for (guint column = 0; column <= 4 * (STEPS + 1); column++)
      {
        guint ring = CLAMP (row, 1, 2 * (STEPS + 1)) - 1;
        guint upper = ring / (STEPS + 1);
        guint quadrant = column / (STEPS + 1) % 4;
        double latitude = G_PI / 2 * ((double) (ring - upper) / STEPS - 1);
        double longitude = G_PI / 2 * (quadrant + (double) (column % (STEPS + 1)) / STEPS);
        double reach = ring + 1 == row ? 0.5 : 0; /* the first and last rows close the lids */

        orr_mesh_add_vertex (
            self,
            (OrrVec){ quadrant == 0 || quadrant == 3 ? reach : -reach, quadrant < 2 ? reach : -reach,
                      upper ? 0.5 : -0.5 },
            (OrrVec){ cos (latitude) * cos (longitude), cos (latitude) * sin (longitude), sin (latitude) });
      }
  join_grid (self, 2 * (STEPS + 1) + 2, 4 * (STEPS + 1) + 1);
}

OrrMesh *
orr_mesh_new_primitive (OrrPrimitive primitive)
{
  static const OrrVec sides[] = { { 0, 0, 1 },  { 0, 0, -1 }, { 1, 0, 0 },
                                  { -1, 0, 0 }, { 0, 1, 0 },  { 0, -1, 0 } };
  static const Outline floor[] = { { 0, -0.5, 0, -1 }, { 0.5, -0.5, 0, -1 } };
  static const Outline wall[] = { { 0.5, -0.5, 1, 0 }, { 0.5, 0.5, 1, 0 } };
  static const Outline lid[] = { { 0.5, 0.5, 0, 1 }, { 0, 0.5, 0, 1 } };
  static const Outline slope[] = { { 0.5, -0.5, 2, 1 }, { 0, 0.5, 2, 1 } };
  static const Outline band[] = { { 0.5, 0, 0, 1 }, { 0.44, 0, 0, 1 } };
  OrrMesh *self = orr_mesh_new ();

  switch (primitive)
    {
    case ORR_MESH_BOX:
      add_rounded_box (self);
      break;
    case ORR_MESH_BLOCK:
      for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
        add_face (self, sides[i], 0.5);
      break;
    case ORR_MESH_SPHERE:
      add_sphere (self);
      break;
    case ORR_MESH_CYLINDER:
      add_turned (self, floor, 2, 32);
      add_turned (self, wall, 2, 32);
      add_turned (self, lid, 2, 32);
      break;
    case ORR_MESH_CONE:
      add_turned (self, floor, 2, 24);
      add_turned (self, slope, 2, 24);
      break;
    case ORR_MESH_ROD:
      add_turned (self, wall, 2, 6);
      break;
    case ORR_MESH_RING:
      add_turned (self, band, 2, 48);
      break;
    default:
      add_face (self, sides[0], primitive == ORR_MESH_TILE ? 0.5 : 0);
    }
  return self;
}

static OrrVec
get_position (const OrrVertex *vertex)
{
  return (OrrVec){ vertex->position[0], vertex->position[1], vertex->position[2] };
}

gboolean
orr_mesh_fit (OrrMesh *self)
{
  OrrVertex *vertices = (OrrVertex *) self->vertices->data;
  OrrBox bounds = ORR_BOX_EMPTY;
  OrrVec size, foot;
  double extent;

  for (guint i = 0; i < self->vertices->len; i++)
    {
      if (!isfinite (orr_vec_length (get_position (&vertices[i]))))
        return FALSE;
      orr_box_add_point (&bounds, get_position (&vertices[i]));
    }
  size = orr_box_get_size (bounds);
  extent = MAX (size.x, MAX (size.y, size.z));
  foot = orr_box_get_center (bounds);
  foot.z = bounds.min.z + extent / 2;
  for (guint i = 0; extent > 0 && i < self->vertices->len; i++)
    {
      OrrVec fitted = orr_vec_scale (orr_vec_sub (get_position (&vertices[i]), foot), 1 / extent);

      vertices[i].position[0] = (float) fitted.x;
      vertices[i].position[1] = (float) fitted.y;
      vertices[i].position[2] = (float) fitted.z;
    }
  return extent > 0;
}
