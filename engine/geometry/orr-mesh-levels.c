#include "geometry/orr-mesh.h"

#include <meshoptimizer.h>

/* Each round allows twice the error of the last, as a share of the unit cube, and starts from its result. */
#define FIRST_ERROR (1.0f / 4096)
#define N_ROUNDS (ORR_MAX_LEVELS - 1)

#define MIN_TRIANGLES 64 /* fewer are not worth a level */
#define WORTHWHILE 0.7   /* the greatest share of the last level's triangles that a level may have */

/* The finest grid that meshoptimizer clusters vertices on. */
#define FINEST_CELL 1e-3f

/* How many of the vertices at one place are looked at for a corner's normal. */
#define MAX_TWINS 16

/* The mean of the normals around a vertex is shorter than this only at a crease. */
#define SMOOTH 0.97

/* The least cosine between a triangle's normal and one that may light a corner of it. */
#define AGREEING 0.93

#define FEWEST_INDICES 24 /* that a part is brought down to */

/* One part of the mesh, as coarse as it has become. */
typedef struct
{
  guint32 *indices; /* counted from the first vertex */
  gsize count;
  guint32 first_vertex, n_vertices;
  float extent;
  float error;
  gboolean is_mottled; /* its vertices differ in colour */
} Patch;

typedef struct
{
  const OrrMesh *mesh;
  Patch *patches;
  guint32 *twins; /* for each vertex, the next in a ring of those that differ only in their normals */
  guint32
      *places; /* two for each vertex: where the level in the making has it, with its normal and without */
  float (*slopes)[4]; /* for each vertex, the sums of the area vectors and of the areas of its triangles */
} Simplifier;

static const OrrVertex *
get_vertex (const Simplifier *self, guint32 index)
{
  return &g_array_index (self->mesh->vertices, OrrVertex, index);
}

/* Where normals break, as all over an STL file, vertices are repeated. No edge between them could collapse.
 */
static void
weld (Simplifier *self, Patch *patch)
{
  const OrrVertex *vertices = get_vertex (self, patch->first_vertex);
  const struct meshopt_Stream streams[] = { { vertices->position, sizeof vertices->position,
                                              sizeof *vertices },
                                            { vertices->uv, sizeof vertices->uv, sizeof *vertices },
                                            { vertices->color, sizeof vertices->color, sizeof *vertices } };
  g_autofree guint32 *own = g_memdup2 (patch->indices, patch->count * sizeof (guint32));

  meshopt_generateShadowIndexBufferMulti (patch->indices, own, patch->count, patch->n_vertices, streams,
                                          G_N_ELEMENTS (streams));
  for (gsize i = 0; i < patch->count; i++)
    {
      guint32 twin = patch->first_vertex + own[i];
      guint32 kept = patch->first_vertex + patch->indices[i];

      if (twin != kept && self->twins[twin] == twin)
        {
          self->twins[twin] = self->twins[kept];
          self->twins[kept] = twin;
        }
    }
}

static Patch
make_patch (Simplifier *self, const OrrMeshPart *part)
{
  const guint32 *indices = &g_array_index (self->mesh->indices, guint32, part->first);
  Patch patch = { g_new (guint32, part->count), part->count, G_MAXUINT32 };
  guint32 last = 0;

  for (guint i = 0; i < part->count; i++)
    {
      patch.first_vertex = MIN (patch.first_vertex, indices[i]);
      last = MAX (last, indices[i]);
      patch.is_mottled |= orr_vertex_get_color (get_vertex (self, indices[i])) !=
                          orr_vertex_get_color (get_vertex (self, indices[0]));
    }
  for (guint i = 0; i < part->count; i++)
    patch.indices[i] = indices[i] - patch.first_vertex;
  patch.n_vertices = last + 1 - patch.first_vertex;
  patch.extent = meshopt_simplifyScale (get_vertex (self, patch.first_vertex)->position, patch.n_vertices,
                                        sizeof (OrrVertex));
  weld (self, &patch);
  return patch;
}

/* Collapses edges. The borders between parts stay, or cracks would open there. */
static void
collapse (const Simplifier *self, Patch *patch, float error)
{
  float made = 0;

  patch->count = meshopt_simplify (patch->indices, patch->indices, patch->count,
                                   get_vertex (self, patch->first_vertex)->position, patch->n_vertices,
                                   sizeof (OrrVertex), FEWEST_INDICES, error / patch->extent,
                                   self->mesh->parts->len > 1 ? meshopt_SimplifyLockBorder : 0, &made);
  patch->error = hypotf (patch->error, made * patch->extent);
}

/* Merges the vertices in each cell of a grid, if that leaves few enough triangles to be worth the error. */
static void
cluster (const Simplifier *self, Patch *patch, float cell, float error)
{
  g_autofree guint32 *merged = g_new (guint32, patch->count);
  gsize count = meshopt_simplifySloppy (merged, patch->indices, patch->count,
                                        get_vertex (self, patch->first_vertex)->position, patch->n_vertices,
                                        sizeof (OrrVertex), 0, MIN (cell / patch->extent, 0.25f), NULL);

  if (count == 0 || (double) count > WORTHWHILE * (double) patch->count)
    return;
  memcpy (patch->indices, merged, count * sizeof *merged);
  patch->count = count;
  patch->error = MAX (patch->error, error);
}

/* Collapsing keeps the form best, but it would wipe a picture off a flat wall, and cannot join loose pieces.
 */
static void
coarsen (const Simplifier *self, Patch *patch, float error)
{
  gsize before = patch->count;

  if (patch->count <= FEWEST_INDICES || patch->extent <= 0)
    return;
  if (!patch->is_mottled)
    collapse (self, patch, error);
  if ((double) patch->count > WORTHWHILE * (double) before && 2 * error >= FINEST_CELL * patch->extent)
    cluster (self, patch, 2 * error, error);
}

/* Of @index and its twins, the one whose normal is most like @normal, either way round. */
static guint32
choose_twin (const Simplifier *self, guint32 index, OrrVec normal)
{
  guint32 best = index;
  guint32 twin = index;
  double likest = -1;

  for (guint i = 0; i < MAX_TWINS && (i == 0 || twin != index); i++, twin = self->twins[twin])
    {
      const float *own = get_vertex (self, twin)->normal;
      double likeness = fabs (orr_vec_dot (normal, (OrrVec){ own[0], own[1], own[2] }));

      if (likeness > likest)
        {
          likest = likeness;
          best = twin;
        }
    }
  return best;
}

static void
sum_slopes (Simplifier *self)
{
  for (guint first = 0; first < self->mesh->indices->len; first += 3)
    {
      OrrVec area = orr_mesh_get_area (self->mesh, first);
      const double terms[] = { area.x, area.y, area.z, orr_vec_length (area) };

      for (guint corner = first; corner < first + 3; corner++)
        for (guint i = 0; i < 4; i++)
          self->slopes[g_array_index (self->mesh->indices, guint32, corner)][i] += (float) terms[i];
    }
}

/* Without normals, each triangle is lit by its own. Many small ones then look smooth, and so must the few
 * that stand for them. */
static OrrVec
find_normal (const Simplifier *self, guint32 index)
{
  const float *own = get_vertex (self, index)->normal;
  const float *slope = self->slopes[index];
  OrrVec mean = { slope[0], slope[1], slope[2] };

  if (own[0] != 0 || own[1] != 0 || own[2] != 0)
    return (OrrVec){ own[0], own[1], own[2] };
  return orr_vec_length (mean) > SMOOTH * slope[3] ? orr_vec_normalize (mean) : (OrrVec){ 0 };
}

/* A normal from the rim of a flat face would smudge all of the large triangle that now reaches there. @facing
 * is that triangle's, or zero if it has none to trust. */
static void
add_corner (Simplifier *self, OrrMesh *level, guint32 index, OrrVec facing)
{
  OrrVec normal = find_normal (self, index);
  gboolean is_astray = fabs (orr_vec_dot (normal, facing)) < AGREEING * orr_vec_length (facing);
  guint32 *place = &self->places[2 * index + is_astray];

  if (*place == G_MAXUINT32)
    {
      const OrrVertex *source = get_vertex (self, index);
      OrrVertex *vertex =
          orr_mesh_add_vertex (level, orr_vertex_get_position (source), is_astray ? (OrrVec){ 0 } : normal);

      memcpy (vertex->uv, source->uv, sizeof source->uv);
      memcpy (vertex->color, source->color, sizeof source->color);
      *place = level->vertices->len - 1;
    }
  g_array_append_val (level->indices, *place);
}

/* A sliver that is only a few times as wide as the level's error may face any way at all. */
static void
add_triangle (Simplifier *self, OrrMesh *level, const guint32 corners[3])
{
  OrrVec a = orr_vertex_get_position (get_vertex (self, corners[0]));
  OrrVec ab = orr_vec_sub (orr_vertex_get_position (get_vertex (self, corners[1])), a);
  OrrVec ac = orr_vec_sub (orr_vertex_get_position (get_vertex (self, corners[2])), a);
  OrrVec normal = orr_vec_cross (ab, ac);
  gboolean is_sliver =
      orr_vec_length (normal) < 10 * level->error * MAX (orr_vec_length (ab), orr_vec_length (ac));

  for (guint i = 0; i < 3; i++)
    add_corner (self, level, choose_twin (self, corners[i], normal), is_sliver ? (OrrVec){ 0 } : normal);
}

static void
add_patch (Simplifier *self, OrrMesh *level, const Patch *patch, OrrMeshPart part)
{
  g_autofree guint32 *indices = g_new (guint32, patch->count);

  meshopt_optimizeVertexCacheFifo (indices, patch->indices, patch->count, patch->n_vertices, 16);
  level->error = MAX (level->error, patch->error);
  part.first = level->indices->len;
  part.count = (guint) patch->count;
  part.texture = part.texture ? orr_image_ref (part.texture) : NULL;
  g_array_append_val (level->parts, part);
  for (gsize i = 0; i < patch->count; i++)
    indices[i] += patch->first_vertex;
  for (gsize i = 0; i < patch->count; i += 3)
    add_triangle (self, level, &indices[i]);
}

static OrrMesh *
make_level (Simplifier *self)
{
  OrrMesh *level = orr_mesh_new ();

  level->flags = self->mesh->flags;
  memset (self->places, 0xff, 2 * sizeof *self->places * self->mesh->vertices->len);
  for (guint i = 0; i < self->mesh->parts->len; i++)
    add_patch (self, level, &self->patches[i], *orr_mesh_get_part (self->mesh, i));
  return level;
}

void
orr_mesh_build_levels (OrrMesh *self, OrrJob *job)
{
  g_autofree Patch *patches = g_new (Patch, self->parts->len);
  g_autofree guint32 *twins = g_new (guint32, self->vertices->len);
  g_autofree guint32 *places = g_new (guint32, (gsize) 2 * self->vertices->len);
  g_autofree void *slopes = g_malloc0_n (self->vertices->len, sizeof (float[4]));
  Simplifier simplifier = { self, patches, twins, places, slopes };
  OrrMesh *last = self;

  sum_slopes (&simplifier);
  for (guint32 i = 0; i < self->vertices->len; i++)
    twins[i] = i;
  for (guint i = 0; i < self->parts->len; i++)
    patches[i] = make_patch (&simplifier, orr_mesh_get_part (self, i));
  for (guint round = 0;
       round < N_ROUNDS && last->indices->len > 3 * MIN_TRIANGLES && orr_job_check (job, NULL); round++)
    {
      gsize count = 0;

      for (guint i = 0; i < self->parts->len; i++)
        {
          coarsen (&simplifier, &patches[i], ldexpf (FIRST_ERROR, (int) round));
          count += patches[i].count;
        }
      if (count > 0 && (double) count <= WORTHWHILE * last->indices->len)
        last = last->coarser = make_level (&simplifier);
    }
  for (guint i = 0; i < self->parts->len; i++)
    g_free (patches[i].indices);
}
