#include "geometry/orr-mesh.h"

#include "base/orr-array.h"

static void
part_clear (gpointer data)
{
  g_clear_pointer (&((OrrMeshPart *) data)->texture, orr_image_unref);
}

OrrMesh *
orr_mesh_new (void)
{
  OrrMesh *self = g_atomic_rc_box_new0 (OrrMesh);

  self->vertices = orr_array_new (sizeof (OrrVertex), NULL);
  self->indices = orr_array_new (sizeof (guint32), NULL);
  self->parts = orr_array_new (sizeof (OrrMeshPart), part_clear);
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
  OrrMesh *self = data;

  g_array_unref (self->vertices);
  g_array_unref (self->indices);
  g_array_unref (self->parts);
  g_free (self->tree);
  if (self->collider.data)
    self->collider.free (self->collider.data);
  g_clear_pointer (&self->coarser, orr_mesh_unref);
}

void
orr_mesh_unref (OrrMesh *self)
{
  g_atomic_rc_box_release_full (self, mesh_clear);
}

static void
narrow (OrrVec from, float to[3])
{
  to[0] = (float) from.x;
  to[1] = (float) from.y;
  to[2] = (float) from.z;
}

OrrVertex *
orr_mesh_add_vertex (OrrMesh *self, OrrVec position, OrrVec normal)
{
  OrrVertex vertex = { .color = { 255, 255, 255, 255 } };

  narrow (position, vertex.position);
  narrow (normal, vertex.normal);
  g_array_append_val (self->vertices, vertex);
  return &g_array_index (self->vertices, OrrVertex, self->vertices->len - 1);
}

void
orr_mesh_join_grid (OrrMesh *self, guint n_rows, guint n_columns)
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

void
orr_mesh_end_part (OrrMesh *self, OrrImage *texture)
{
  const OrrMeshPart *last = self->parts->len > 0 ? orr_mesh_get_part (self, self->parts->len - 1) : NULL;
  guint first = last ? last->first + last->count : 0;
  OrrMeshPart part = { first, self->indices->len - first, NULL, texture && texture->is_translucent };

  if (part.count == 0)
    return;
  for (guint i = first; i < self->indices->len && !part.is_translucent; i++)
    part.is_translucent = orr_mesh_get_corner (self, i)->color[3] < 255;
  part.texture = texture ? orr_image_ref (texture) : NULL;
  g_array_append_val (self->parts, part);
}

OrrVec
orr_mesh_get_area (const OrrMesh *self, guint first)
{
  OrrVec a = orr_vertex_get_position (orr_mesh_get_corner (self, first));
  OrrVec b = orr_vertex_get_position (orr_mesh_get_corner (self, first + 1));
  OrrVec c = orr_vertex_get_position (orr_mesh_get_corner (self, first + 2));

  return orr_vec_scale (orr_vec_cross (orr_vec_sub (b, a), orr_vec_sub (c, a)), 0.5);
}

gboolean
orr_mesh_repeats_textures (const OrrMesh *self)
{
  for (guint i = 0; i < self->vertices->len; i++)
    {
      const float *uv = g_array_index (self->vertices, OrrVertex, i).uv;

      if (MIN (uv[0], uv[1]) < -0.001f || MAX (uv[0], uv[1]) > 1.001f)
        return TRUE;
    }
  return FALSE;
}

/* The shader of solids has its twin. */
OrrColor
orr_mesh_tint (OrrColor own, OrrColor tint)
{
  OrrColorParts from = orr_color_split (own);
  OrrColorParts by = orr_color_split (tint);
  double amount = 0.75 * fmin (4 * (1 - fmin (by.red, fmin (by.green, by.blue))), 1);
  double lightness = 0.5 + 0.5 * (0.299 * from.red + 0.587 * from.green + 0.114 * from.blue);
  OrrColor toned =
      orr_color_join ((OrrColorParts){ by.red * lightness, by.green * lightness, by.blue * lightness, 1 });

  return orr_color_with_alpha (orr_color_mix (own, toned, amount), from.alpha * by.alpha);
}

gboolean
orr_mesh_fit (OrrMesh *self, gboolean fill)
{
  OrrVertex *vertices = (OrrVertex *) self->vertices->data;
  OrrVec size, middle;
  double extent;

  self->source = ORR_BOX_EMPTY;
  for (guint i = 0; i < self->indices->len; i++)
    orr_box_add_point (&self->source, orr_vertex_get_position (orr_mesh_get_corner (self, i)));
  size = orr_box_get_size (self->source);
  extent = MAX (size.x, MAX (size.y, size.z));
  if (!(extent > 0 && isfinite (extent)))
    return FALSE;
  size =
      fill ? (OrrVec){ MAX (size.x, extent * 1e-4), MAX (size.y, extent * 1e-4), MAX (size.z, extent * 1e-4) }
           : (OrrVec){ extent, extent, extent };
  middle = orr_box_get_center (self->source);
  middle.z = self->source.min.z + size.z / 2;
  for (guint i = 0; i < self->vertices->len; i++)
    {
      OrrVec offset = orr_vec_sub (orr_vertex_get_position (&vertices[i]), middle);
      float *normal = vertices[i].normal;

      /* One that no triangle uses may be anywhere, or nowhere. */
      if (!(orr_vec_length (offset) <= 2 * extent))
        offset = (OrrVec){ 0 };

      narrow ((OrrVec){ offset.x / size.x, offset.y / size.y, offset.z / size.z }, vertices[i].position);
      narrow (orr_vec_normalize ((OrrVec){ normal[0] * size.x, normal[1] * size.y, normal[2] * size.z }),
              normal);
    }
  return TRUE;
}
