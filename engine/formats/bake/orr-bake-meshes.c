#include "base/orr-hash.h"
#include "formats/bake/orr-bake-private.h"
#include "formats/bake/orr-bake-store.h"
#include "scene/orr-cell-faces.h"

/* The ends of a capsule are round only at one proportion, of which there are so many. */
#define CAPSULE_STEPS 200

/* How a stored mesh, and each of its parts, begins. */
typedef struct
{
  guint n_vertices, n_indices, n_parts;
  OrrMeshFlags flags;
} MeshHead;

typedef struct
{
  guint first, count;
  guint width, height; /* of its texture; 0 without one */
  gboolean is_translucent;
} PartHead;

void
orr_bake_mesh_clear (OrrBakeMesh *self)
{
  g_clear_pointer (&self->mesh, orr_mesh_unref);
}

static guint32
add_mesh (OrrBaker *self, guint64 key, OrrBakeMesh mesh)
{
  orr_id_map_insert (&self->meshes, key, self->bake->meshes->len);
  return g_array_append_val (self->bake->meshes, mesh)->len - 1;
}

guint32
orr_baker_find_mesh (OrrBaker *self, const OrrPiece *piece)
{
  const float *size = piece->instance.size;
  guint shape = piece->mesh == ORR_MESH_BOX || piece->mesh == ORR_MESH_TILE ? ORR_MESH_BLOCK : piece->mesh;
  double girth = shape == ORR_MESH_CAPSULE ? fminf (fabsf (size[0]), fabsf (size[1])) / fabsf (size[2]) : 0;
  double steps = ceil (fmin (girth, 1) * CAPSULE_STEPS);
  guint64 key = orr_hash_mix (shape, (guint64) steps);
  guint32 index = orr_id_map_lookup (&self->meshes, key);
  OrrBakeMesh mesh = { .primitive = shape < ORR_N_PRIMITIVES ? shape : ORR_NONE };

  if (index != ORR_NONE)
    return index;
  mesh.mesh = shape == ORR_MESH_CAPSULE ? orr_mesh_new_capsule ((OrrVec){ steps, steps, CAPSULE_STEPS })
                                        : orr_mesh_ref (self->stage->meshes->pdata[shape]);
  return add_mesh (self, key, mesh);
}

static void
append_piece (OrrMesh *whole, const OrrMesh *mesh, const OrrInstance *instance, OrrVec origin)
{
  OrrPose pose = orr_instance_get_pose (instance);
  OrrVec size = orr_instance_get_size (instance);
  guint32 first = whole->vertices->len;

  pose.position = orr_vec_sub (pose.position, origin);
  if (!orr_box_is_bounded (orr_instance_measure (instance)))
    return;
  for (guint i = 0; i < mesh->vertices->len; i++)
    {
      const float *p = g_array_index (mesh->vertices, OrrVertex, i).position;
      const float *n = g_array_index (mesh->vertices, OrrVertex, i).normal;
      OrrVec normal = { n[0] * size.y * size.z, n[1] * size.x * size.z, n[2] * size.x * size.y };

      orr_mesh_add_vertex (whole,
                           orr_pose_apply (pose, (OrrVec){ p[0] * size.x, p[1] * size.y, p[2] * size.z }),
                           orr_vec_normalize (orr_quat_apply (pose.rotation, normal)));
    }
  for (guint i = 0; i < mesh->indices->len; i++)
    g_array_append_vals (whole->indices, &(guint32){ first + g_array_index (mesh->indices, guint32, i) }, 1);
}

guint32
orr_baker_join_pieces (OrrBaker *self, const OrrPiece *pieces, guint n_pieces)
{
  guint64 key = 0;
  guint32 index;
  OrrMesh *mesh;

  for (guint i = 0; i < n_pieces; i++)
    key = orr_hash_bytes (&pieces[i].instance, G_STRUCT_OFFSET (OrrInstance, color), key);
  index = orr_id_map_lookup (&self->meshes, key);
  if (index != ORR_NONE)
    return index;
  mesh = orr_mesh_new ();
  for (guint i = 0; i < n_pieces; i++)
    append_piece (mesh, self->stage->meshes->pdata[pieces[i].mesh], &pieces[i].instance,
                  pieces->instance.position);
  orr_mesh_end_part (mesh, NULL);
  return add_mesh (self, key, (OrrBakeMesh){ .primitive = ORR_NONE, .mesh = mesh });
}

/* Of the last four vertices, which go anticlockwise. */
static void
close_square (OrrMesh *mesh)
{
  guint32 first = mesh->vertices->len - 4;
  guint32 indices[] = { first, first + 1, first + 2, first, first + 2, first + 3 };

  g_array_append_vals (mesh->indices, indices, G_N_ELEMENTS (indices));
}

static void
add_sheet (OrrMesh *mesh, const OrrCellPicture *picture, const OrrStack *stack, guint omitted, OrrColor floor)
{
  g_autoptr (OrrImage) image = orr_image_new (picture->size[0], picture->size[1]);
  double top = stack->first + orr_cell_picture_get_room (picture, ORR_CELL_FLAT_HEIGHT).max.z;
  gsize first = orr_cell_picture_get_index (picture, 0, 0, stack->first);

  for (gsize i = 0; i < (gsize) image->width * image->height; i++)
    {
      OrrTexel texel = orr_cell_picture_get_texel (picture, first + i);
      OrrColor color = texel.form & omitted ? floor : orr_texel_get_color (texel);

      memcpy (image->pixels + 4 * i, &(guint32){ GUINT32_TO_BE (color) }, 4);
      image->is_translucent |= (color & 0xff) != 0xff;
    }
  for (guint i = 0; i < 4; i++)
    {
      float u = i >= 2, v = i == 1 || i == 2;
      OrrVec place = { u * (double) image->width, v * (double) image->height, top };
      OrrVertex *vertex =
          orr_mesh_add_vertex (mesh, orr_cell_picture_locate (picture, stack, place), (OrrVec){ 0, 0, 1 });

      vertex->uv[0] = u;
      vertex->uv[1] = v;
    }
  close_square (mesh);
  orr_mesh_end_part (mesh, image);
}

static void
add_face (OrrMesh *mesh, const OrrCellFace *face)
{
  double normal[3] = { 0 };

  normal[face->axis] = face->is_high ? 1 : -1;
  for (guint i = 0; i < 4; i++)
    {
      guint turn = face->is_high ? i : 3 - i;
      guint corner = (guint) face->is_high << face->axis |
                     (guint) (turn == 1 || turn == 2) << (face->axis + 1) % 3 |
                     (guint) (turn >= 2) << (face->axis + 2) % 3;

      orr_vertex_set_color (
          orr_mesh_add_vertex (mesh, orr_box_get_corner (face->box, corner), orr_vec_load (normal)),
          face->color);
    }
  close_square (mesh);
}

/* Sheets are unlit, and so show the colours of the legend. */
static OrrMesh *
make_picture (const OrrCellPicture *picture, guint omitted, OrrColor floor)
{
  g_autoptr (GArray) faces = picture->is_sheet ? NULL : orr_cell_picture_list_faces (picture, omitted);
  OrrMesh *mesh = orr_mesh_new ();

  mesh->flags = ORR_MESH_IS_PAINTED | (picture->is_sheet ? ORR_MESH_IS_UNLIT : ORR_MESH_IS_MATT);
  for (guint i = 0; !faces && i < picture->stacks->len; i++)
    add_sheet (mesh, picture, &g_array_index (picture->stacks, OrrStack, i), omitted, floor);
  for (guint i = 0; faces && i < faces->len; i++)
    add_face (mesh, &g_array_index (faces, OrrCellFace, i));
  if (faces && faces->len > 0)
    orr_mesh_end_part (mesh, NULL);
  return mesh;
}

static guint64
store_mesh (OrrBakeStore *store, const OrrMesh *mesh)
{
  MeshHead head = { mesh->vertices->len, mesh->indices->len, mesh->parts->len, mesh->flags };
  guint64 offset = orr_bake_store_put (store, &head, sizeof head);

  orr_bake_store_put (store, mesh->vertices->data, head.n_vertices * sizeof (OrrVertex));
  orr_bake_store_put (store, mesh->indices->data, head.n_indices * sizeof (guint32));
  for (guint i = 0; i < head.n_parts; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (mesh, i);
      const OrrImage *image = part->texture;
      PartHead about = { part->first, part->count, image ? image->width : 0, image ? image->height : 0,
                         part->is_translucent };

      orr_bake_store_put (store, &about, sizeof about);
      if (image)
        orr_bake_store_put (store, image->pixels, (gsize) 4 * image->width * image->height);
    }
  return offset;
}

static OrrMesh *
load_mesh (OrrBakeStore *store, guint64 offset)
{
  OrrMesh *mesh = orr_mesh_new ();
  MeshHead head;

  offset = orr_bake_store_read (store, offset, &head, sizeof head);
  mesh->flags = head.flags;
  offset = orr_bake_store_read (store, offset, g_array_set_size (mesh->vertices, head.n_vertices)->data,
                                head.n_vertices * sizeof (OrrVertex));
  offset = orr_bake_store_read (store, offset, g_array_set_size (mesh->indices, head.n_indices)->data,
                                head.n_indices * sizeof (guint32));
  for (guint i = 0; i < head.n_parts; i++)
    {
      PartHead about;
      OrrMeshPart part;

      offset = orr_bake_store_read (store, offset, &about, sizeof about);
      part = (OrrMeshPart){ about.first, about.count, NULL, about.is_translucent };
      if (about.width > 0)
        {
          part.texture = orr_image_new (about.width, about.height);
          part.texture->is_translucent = about.is_translucent;
          offset = orr_bake_store_read (store, offset, part.texture->pixels,
                                        (gsize) 4 * about.width * about.height);
        }
      g_array_append_val (mesh->parts, part);
    }
  return mesh;
}

guint32
orr_baker_find_picture (OrrBaker *self, guint32 actor, guint omitted)
{
  const OrrCellPicture *picture = orr_frame_get_picture (self->frame, actor);
  gsize n_places = orr_cell_picture_count_places (picture);
  guint64 key = orr_hash_bytes (picture->colors, n_places * sizeof *picture->colors, orr_hash_count (actor));
  g_autoptr (OrrMesh) mesh = NULL;
  guint32 index;

  key = orr_hash_bytes (picture->forms, picture->forms ? n_places * sizeof *picture->forms : 0, key);
  index = orr_id_map_lookup (&self->meshes, key);
  if (index != ORR_NONE)
    return index;
  mesh = make_picture (
      picture, omitted,
      picture->style.is_crowded ? orr_cell_choose_floor (orr_stage_get_actor (self->stage, actor)) : 0);
  if (mesh->indices->len == 0)
    return ORR_NONE;
  return add_mesh (self, key,
                   (OrrBakeMesh){ ORR_NONE, TRUE, .offset = store_mesh (self->bake->store, mesh) });
}

OrrMesh *
orr_bake_dup_mesh (const OrrBake *self, guint32 index)
{
  const OrrBakeMesh *mesh = &g_array_index (self->meshes, OrrBakeMesh, index);

  return mesh->mesh ? orr_mesh_ref (mesh->mesh) : load_mesh (self->store, mesh->offset);
}
