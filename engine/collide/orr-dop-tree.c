#include "collide/orr-dop-private.h"

/* How long a thread that waits for another's tree sleeps before it looks again, in microseconds. */
#define NAP 500

OrrDopTree *
orr_dop_tree_ref (OrrDopTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
tree_clear (gpointer data)
{
  OrrDopTree *self = data;

  g_aligned_free (self->nodes);
  g_free (self->places);
}

void
orr_dop_tree_unref (OrrDopTree *self)
{
  g_atomic_rc_box_release_full (self, tree_clear);
}

static OrrDopTree *
build_for_mesh (const OrrMesh *mesh, OrrJob *job, GError **error)
{
  g_autofree float *corners = g_new (float, (gsize) 3 * mesh->indices->len);

  for (guint i = 0; i < mesh->indices->len; i++)
    memcpy (corners + (gsize) 3 * i, orr_mesh_get_corner (mesh, i)->position, 3 * sizeof (float));
  return orr_dop_tree_new (corners, mesh->indices->len / 3, job, error);
}

const OrrDopTree *
orr_mesh_peek_dop_tree (const OrrMesh *mesh)
{
  return g_atomic_pointer_get ((gpointer *) &mesh->collider.data);
}

const OrrDopTree *
orr_mesh_get_dop_tree (const OrrMesh *mesh, OrrJob *job, GError **error)
{
  OrrMeshAnnex *annex = (OrrMeshAnnex *) &mesh->collider;
  const OrrDopTree *tree = orr_mesh_peek_dop_tree (mesh);

  if (tree)
    return tree;
  while (!g_bit_trylock (&annex->lock, 0))
    {
      if (!orr_job_check (job, error))
        return NULL;
      g_usleep (NAP);
    }
  if (!annex->data)
    {
      annex->free = (GDestroyNotify) orr_dop_tree_unref;
      g_atomic_pointer_set (&annex->data, build_for_mesh (mesh, job, error));
    }
  tree = annex->data;
  g_bit_unlock (&annex->lock, 0);
  return tree;
}

guint
orr_dop_tree_get_n_triangles (const OrrDopTree *self)
{
  return self->n_triangles;
}

guint
orr_dop_tree_get_n_levels (const OrrDopTree *self)
{
  return self->n_levels;
}

OrrBox
orr_dop_tree_get_box (const OrrDopTree *self)
{
  return self->box;
}

gsize
orr_dop_tree_get_n_bytes (const OrrDopTree *self)
{
  return sizeof *self + self->n_nodes * sizeof *self->nodes + self->n_leaves * sizeof *self->leaves +
         self->n_triangles * sizeof *self->places;
}

void
orr_dop_tree_get_triangle (const OrrDopTree *self, guint triangle, OrrVec corners[3])
{
  guint32 place = self->places[triangle];
  const OrrDopLeaf *leaf = &self->leaves[place / ORR_DOP_WIDTH];

  for (guint i = 0; i < 3; i++)
    corners[i] =
        orr_vec_madd (self->origin, orr_dop_leaf_get_corner (leaf, place % ORR_DOP_WIDTH, i), self->unit);
}

static inline OrrVec
multiply (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x * b.x, a.y * b.y, a.z * b.z };
}

void
orr_body_get_triangle (const OrrBody *self, guint triangle, OrrVec corners[3])
{
  orr_dop_tree_get_triangle (self->tree, triangle, corners);
  for (guint i = 0; i < 3; i++)
    corners[i] = orr_pose_apply (self->pose, multiply (corners[i], self->scale));
}

/* A true rotation, even if @q has drifted from unit length. */
static inline OrrDopMap
make_turn (OrrQuat q)
{
  double s = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);

  return (OrrDopMap){ {
      { 1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y - q.z * q.w), s * (q.x * q.z + q.y * q.w) },
      { s * (q.x * q.y + q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z - q.x * q.w) },
      { s * (q.x * q.z - q.y * q.w), s * (q.y * q.z + q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y) },
  } };
}

/* From the tree space of @body, were it at @position and @rotation. */
static inline OrrDopMap
make_map (const OrrBody *body, OrrVec position, OrrQuat rotation)
{
  OrrDopMap map = make_turn (rotation);

  map.shift = orr_vec_add (position, orr_dop_map_apply (&map, multiply (body->tree->origin, body->scale)));
  for (guint i = 0; i < 3; i++)
    map.rows[i] = multiply (map.rows[i], orr_vec_scale (body->scale, body->tree->unit));
  return map;
}

OrrDopMap
orr_body_get_map (const OrrBody *body)
{
  return make_map (body, body->pose.position, body->pose.rotation);
}

/* No point of it is further from its position. */
static inline double
get_reach (const OrrBody *body)
{
  return orr_dop_get_norm (multiply (body->tree->origin, body->scale)) +
         orr_dop_get_norm (body->scale) * body->tree->unit;
}

void
orr_dop_frame_init (OrrDopFrame *self, const OrrBody *a, const OrrBody *b)
{
  OrrQuat back = orr_quat_conjugate (a->pose.rotation);
  OrrDopMap turn = make_turn (back);
  OrrVec apart = orr_vec_sub (b->pose.position, a->pose.position);

  self->stretch = orr_vec_scale (a->scale, a->tree->unit);
  self->map =
      make_map (b, orr_vec_sub (orr_dop_map_apply (&turn, apart), multiply (a->tree->origin, a->scale)),
                orr_quat_multiply (back, b->pose.rotation));
  self->tolerance = 0x1p-47 * (get_reach (a) + get_reach (b) + orr_dop_get_norm (apart)) +
                    0x1p-51 * (orr_dop_get_norm (a->pose.position) + orr_dop_get_norm (b->pose.position));
}
