#include "render/orr-occluders.h"

#include "base/orr-array.h"
#include "scene/orr-cell-picking.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-drawing.h"

/* In pixels. */
#define PATCH 32
#define LEAST_RADIUS 5

/* As a share of a mesh's size: how far the one that is tried may stray from it. */
#define MAX_ERROR 0.05f

typedef struct
{
  const OrrInstance *instance;
  guint32 mesh;
  double depth; /* that none of it is nearer than */
} Occluder;

struct _OrrOccluders
{
  const OrrSight *sight;
  const OrrView *view;
  guint n_columns, n_rows;
  GArray **patches; /* of Occluder, each NULL while it is empty; NULL until it is asked */
  GArray *spaces;   /* guint32: those that are drawn as opaque pictures */
};

OrrOccluders *
orr_occluders_new (const OrrSight *sight, const OrrView *view)
{
  OrrOccluders *self = g_new (OrrOccluders, 1);

  *self = (OrrOccluders){ sight, view, (guint) (view->width / PATCH) + 1, (guint) (view->height / PATCH) + 1,
                          .spaces = orr_array_new (sizeof (guint32), NULL) };
  return self;
}

void
orr_occluders_free (OrrOccluders *self)
{
  for (guint i = 0; self->patches && i < self->n_columns * self->n_rows; i++)
    g_clear_pointer (&self->patches[i], g_array_unref);
  g_free (self->patches);
  g_array_unref (self->spaces);
  g_free (self);
}

/* The pixels and depths that @box may take. */
static OrrBox
project_box (const OrrView *view, OrrBox box)
{
  OrrBox area = ORR_BOX_EMPTY;

  for (guint i = 0; i < 8; i++)
    orr_box_add_point (&area, orr_view_project (view, orr_box_get_corner (box, i)));
  return area.min.z > 0 ? area : (OrrBox){ { 0 }, { view->width, view->height, area.max.z } };
}

static void
add_instance (OrrOccluders *self, guint32 mesh, const OrrInstance *instance)
{
  const OrrView *view = self->view;
  double radius = orr_instance_get_radius (instance);
  double depth = orr_vec_dot (orr_vec_sub (instance->position, view->eye), view->forward);
  OrrBox area;

  if ((instance->color & 0xff) < 0xff || instance->actor == ORR_NONE ||
      !(radius * view->focal >= LEAST_RADIUS * (view->orthographic ? view->distance : fabs (depth))))
    return;
  area = project_box (view, orr_instance_measure (instance));
  if (!(area.max.x >= 0 && area.max.y >= 0 && area.max.z > 0 && area.min.x <= view->width &&
        area.min.y <= view->height))
    return;
  for (guint row = (guint) (MAX (area.min.y, 0) / PATCH); row < self->n_rows && row <= area.max.y / PATCH;
       row++)
    for (guint column = (guint) (MAX (area.min.x, 0) / PATCH);
         column < self->n_columns && column <= area.max.x / PATCH; column++)
      {
        GArray **patch = &self->patches[row * self->n_columns + column];

        if (!*patch)
          *patch = orr_array_new (sizeof (Occluder), NULL);
        g_array_append_vals (*patch, &(Occluder){ instance, mesh, area.min.z }, 1);
      }
}

static gboolean
is_opaque (const OrrStage *stage, guint32 index)
{
  const OrrMesh *mesh = stage->meshes->pdata[index];

  for (guint i = 0; i < mesh->parts->len; i++)
    if (orr_mesh_get_part (mesh, i)->is_translucent)
      return FALSE;
  return index < ORR_MESH_PLACEHOLDER || index >= ORR_N_PRIMITIVES;
}

static void
gather (OrrOccluders *self)
{
  const OrrSight *sight = self->sight;

  self->patches = g_new0 (GArray *, (gsize) self->n_columns * self->n_rows);
  for (guint32 mesh = 0; mesh < sight->batches->len; mesh++)
    {
      const GArray *batch = orr_sight_get_batch (sight, mesh);
      guint count = is_opaque (sight->frame->stage, mesh) ? batch->len : 0;

      for (guint i = 0; i < count; i++)
        add_instance (self, mesh, &g_array_index (batch, OrrInstance, i));
    }
  for (guint i = 0; i < sight->spaces->len; i++)
    {
      guint32 actor = g_array_index (sight->spaces, guint32, i);
      const OrrCellPicture *picture = orr_frame_get_picture (sight->frame, actor);

      if (picture && !picture->has_translucent)
        g_array_append_val (self->spaces, actor);
    }
}

/* To the frame in which @instance fills the unit cube. */
static OrrVec
shrink (const OrrInstance *instance, OrrVec offset)
{
  OrrVec turned = orr_quat_apply (orr_pose_invert (orr_instance_get_pose (instance)).rotation, offset);

  return (OrrVec){ turned.x / instance->size[0], turned.y / instance->size[1], turned.z / instance->size[2] };
}

static gboolean
encloses (const OrrInstance *instance, OrrVec point)
{
  OrrVec local = shrink (instance, orr_vec_sub (point, instance->position));

  return fmax (fabs (local.x), fmax (fabs (local.y), fabs (local.z))) < 0.5;
}

/* A primitive is not drawn from within, and a name inside one is about where it seems to be. */
static gboolean
blocks (const OrrStage *stage, const Occluder *occluder, const OrrLabel *label, OrrRay ray, double length)
{
  const OrrInstance *instance = occluder->instance;
  const OrrMesh *mesh = stage->meshes->pdata[occluder->mesh];
  OrrVec offset = orr_vec_sub (ray.origin, instance->position), miss = orr_vec_cross (offset, ray.direction);
  OrrVec size = orr_instance_get_size (instance);
  OrrRay local;
  double entry;

  if (4 * orr_vec_dot (miss, miss) > orr_vec_dot (size, size))
    return FALSE;
  local = (OrrRay){ shrink (instance, offset), shrink (instance, ray.direction) };
  entry = orr_ray_hit_box (local, (OrrBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } });
  if (!(entry < length) || orr_stage_is_within (stage, instance->actor, label->actor) ||
      (occluder->mesh < ORR_N_PRIMITIVES && (entry <= 0 || encloses (instance, label->position))))
    return FALSE;
  while (!mesh->tree && mesh->coarser && mesh->coarser->error < MAX_ERROR)
    mesh = mesh->coarser;
  return occluder->mesh < ORR_MESH_SPHERE || orr_mesh_hit (mesh, local) < length;
}

/* From where drawing begins. */
static OrrRay
make_ray (const OrrView *view, double x, double y)
{
  OrrRay ray = orr_view_get_ray (view, x, y);

  if (!view->orthographic)
    ray.origin = orr_vec_madd (ray.origin, ray.direction,
                               view->distance / 20 / orr_vec_dot (ray.direction, view->forward));
  return ray;
}

gboolean
orr_occluders_hide (OrrOccluders *self, const OrrLabel *label, double x, double y)
{
  const OrrFrame *frame = self->sight->frame;
  OrrRay ray = make_ray (self->view, x, y);
  double depth = orr_view_project (self->view, label->position).z;
  double length = fmin (orr_ray_hit_box (ray, orr_label_measure (label)),
                        orr_vec_dot (orr_vec_sub (label->position, ray.origin), ray.direction));
  const GArray *patch;
  guint32 cell;

  if (!(x >= 0 && y >= 0 && x <= self->view->width && y <= self->view->height))
    return FALSE;
  if (!self->patches)
    gather (self);
  patch = self->patches[(guint) (y / PATCH) * self->n_columns + (guint) (x / PATCH)];
  for (guint i = 0; patch && i < patch->len; i++)
    if (g_array_index (patch, Occluder, i).depth < depth &&
        blocks (frame->stage, &g_array_index (patch, Occluder, i), label, ray, length))
      return TRUE;
  for (guint i = 0; i < self->spaces->len; i++)
    if (g_array_index (self->spaces, guint32, i) != label->actor &&
        orr_frame_cast_cells (frame, g_array_index (self->spaces, guint32, i), ray, &cell) < length)
      return TRUE;
  return FALSE;
}
