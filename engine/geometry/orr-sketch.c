#include "geometry/orr-sketch.h"

#include <string.h>

/* Of a finer mesh, only some triangles are drawn. Each is then far smaller than a pixel. */
#define MAX_TRIANGLES 300000

typedef struct
{
  OrrImage *image;
  float *depths;
  OrrVec axes[3];          /* to pixels: right, down and away */
  const OrrImage *texture; /* of the part being drawn, or NULL */
  const guint8 *color;     /* in place of the mesh's own, or NULL */
} Sketch;

static OrrVec
project (const Sketch *self, const OrrVertex *vertex)
{
  const float *p = vertex->position;
  const OrrVec *a = self->axes;
  double middle = self->image->width / 2.0;

  return (OrrVec){ middle + a[0].x * p[0] + a[1].x * p[1] + a[2].x * p[2],
                   middle + a[0].y * p[0] + a[1].y * p[1] + a[2].y * p[2],
                   a[0].z * p[0] + a[1].z * p[1] + a[2].z * p[2] };
}

static void
plot (Sketch *self, int x, int y, double depth, const guint8 color[4], double light)
{
  gsize index = (gsize) y * self->image->width + (gsize) x;

  if (x < 0 || y < 0 || (guint) MAX (x, y) >= self->image->width || depth >= self->depths[index])
    return;
  self->depths[index] = (float) depth;
  for (guint i = 0; i < 3; i++)
    self->image->pixels[4 * index + i] = (guint8) (color[i] * light);
  self->image->pixels[4 * index + 3] = 255;
}

static gsize
wrap (double coordinate, guint size)
{
  return isfinite (coordinate) ? MIN ((gsize) ((coordinate - floor (coordinate)) * size), size - 1) : 0;
}

/* The colour at a point of a triangle, which is @u of the way to its second corner and @v to its third. */
static const guint8 *
paint (const Sketch *self, const OrrVertex *const corners[3], double u, double v, guint8 color[4])
{
  const OrrImage *texture = self->texture;
  const guint8 *texel;
  double uv[2];

  if (self->color || !texture)
    return self->color ? self->color : corners[0]->color;
  for (guint i = 0; i < 2; i++)
    uv[i] = (1 - u - v) * corners[0]->uv[i] + u * corners[1]->uv[i] + v * corners[2]->uv[i];
  texel =
      &texture->pixels[4 * (wrap (uv[1], texture->height) * texture->width + wrap (uv[0], texture->width))];
  for (guint i = 0; i < 4; i++)
    color[i] = (guint8) (texel[i] * corners[0]->color[i] / 255);
  return color;
}

static void
fill_triangle (Sketch *self, const OrrMesh *mesh, guint first)
{
  const OrrVertex *corners[] = { orr_mesh_get_corner (mesh, first), orr_mesh_get_corner (mesh, first + 1),
                                 orr_mesh_get_corner (mesh, first + 2) };
  OrrVec a = project (self, corners[0]), b = project (self, corners[1]), c = project (self, corners[2]);
  guint8 color[4];
  OrrVec normal = orr_vec_cross (orr_vec_sub (b, a), orr_vec_sub (c, a));
  OrrVec to_light = orr_vec_scale ((OrrVec){ 0.36, 0.6, 0.71 }, normal.z < 0 ? -1 : 1);
  double light = 0.45 + 0.55 * fmax (orr_vec_dot (orr_vec_normalize (normal), to_light), 0);

  if (fabs (normal.z) < 1)
    plot (self, (int) a.x, (int) a.y, a.z, paint (self, corners, 0, 0, color), light);
  if (normal.z == 0)
    return;
  for (int y = (int) ceil (MIN (a.y, MIN (b.y, c.y))); y <= MAX (a.y, MAX (b.y, c.y)); y++)
    for (int x = (int) ceil (MIN (a.x, MIN (b.x, c.x))); x <= MAX (a.x, MAX (b.x, c.x)); x++)
      {
        double u = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / normal.z;
        double v = ((y - a.y) * (b.x - a.x) - (x - a.x) * (b.y - a.y)) / normal.z;

        if (u >= 0 && v >= 0 && u + v <= 1)
          plot (self, x, y, a.z + u * (b.z - a.z) + v * (c.z - a.z), paint (self, corners, u, v, color),
                light);
      }
}

static void
aim (Sketch *self, const OrrVec axes[3])
{
  OrrQuat turn = orr_quat_multiply (orr_quat_from_degrees ((OrrVec){ 115, 0, 0 }),
                                    orr_quat_from_degrees ((OrrVec){ 0, 0, -30 }));
  double width = 0;
  double height = 0;

  for (guint i = 0; i < 3; i++)
    {
      self->axes[i] = orr_quat_apply (turn, axes[i]);
      width += fabs (self->axes[i].x);
      height += fabs (self->axes[i].y);
    }
  for (guint i = 0; i < 3; i++)
    self->axes[i] = orr_vec_scale (self->axes[i], (self->image->width - 2) / fmax (width, height));
}

OrrImage *
orr_sketch_mesh (const OrrMesh *mesh, const OrrVec axes[3], OrrColor color, guint side)
{
  gsize n_pixels = (gsize) side * side;
  g_autofree float *depths = g_new (float, n_pixels);
  Sketch self = { orr_image_new (side, side), depths };
  guint step = 3 * (mesh->indices->len / 3 / MAX_TRIANGLES + 1);
  OrrVertex plain;

  orr_vertex_set_color (&plain, color);
  memset (self.image->pixels, 0, 4 * n_pixels);
  self.image->is_translucent = TRUE;
  for (gsize i = 0; i < n_pixels; i++)
    depths[i] = INFINITY;
  aim (&self, axes);
  self.color = mesh->flags & ORR_MESH_IS_PAINTED ? NULL : plain.color;
  for (guint i = 0; i < mesh->parts->len; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (mesh, i);

      self.texture = part->texture;
      for (guint j = 0; j < part->count; j += step)
        fill_triangle (&self, mesh, part->first + j);
    }
  return self.image;
}
