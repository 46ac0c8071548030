#include "render/orr-detail.h"

/* Each is in pixels: at rest, and in the greatest haste. */
static const float tolerances[] = { 0.4f, 3 };
static const float specks[] = { 2.4f, 5 };
static const float speck_areas[] = { 0.06f, 1.5f };
static const float shadows[] = { 4, 24 };

/* The store of instances cannot tell places apart that are farther from the eye. */
#define MAX_DISTANCE 3e10f

static float
mix (const float ends[2], double haste)
{
  return glm_lerp (ends[0], ends[1], (float) CLAMP (haste, 0, 1));
}

OrrDetail
orr_detail_make (const OrrPass *pass)
{
  const OrrView *view = &pass->view;
  double haste = pass->shot->haste;

  /* Detail goes by distance, so that turning the head changes none. At a given distance, things look largest
   * in the corners. */
  double corner = hypot (1, hypot (view->width, view->height) / 2 / view->focal);
  double focal = view->focal * (view->orthographic ? 1 / view->distance : corner);

  return (OrrDetail){ view->eye,
                      view->orthographic,
                      (float) (focal * pass->shot->scale),
                      mix (tolerances, haste),
                      mix (specks, haste),
                      mix (speck_areas, haste),
                      mix (shadows, haste) };
}

/* From 0 to 1, and the same for a model as it moves. */
static float
draw_lot (const OrrInstance *instance)
{
  guint32 hash = instance->actor * 0x9e3779b1u + instance->cell;

  hash = (hash ^ hash >> 16) * 0x7feb352du;
  hash = (hash ^ hash >> 15) * 0x846ca68bu;
  return (float) (hash >> 8) * 0x1p-24f;
}

/* The shader works out the same chance, and enlarges those that stay by as much. */
static gboolean
keeps_speck (const OrrDetail *self, const OrrInstance *instance, const vec3 size, float scale)
{
  float area = (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) / 2 * scale * scale;

  return instance->actor == ORR_NONE || draw_lot (instance) * self->speck_area < area;
}

/* The length that the errors of a mesh's levels are shares of. */
static float
measure_form (guint index, vec3 size)
{
  switch (index)
    {
    case ORR_MESH_BOX:
      return MIN (ORR_BOX_ROUNDING, 0.3f * glm_vec3_min (size));
    case ORR_MESH_CYLINDER:
    case ORR_MESH_CONE:
    case ORR_MESH_TUBE:
    case ORR_MESH_CAPSULE:
      return MAX (size[0], size[1]);
    default:
      return glm_vec3_max (size);
    }
}

guint
orr_detail_choose (const OrrDetail *self, guint index, const OrrMesh *mesh, const OrrInstance *instance)
{
  vec3 size = { fabsf (instance->size[0]), fabsf (instance->size[1]), fabsf (instance->size[2]) };
  const float *turn = instance->rotation;
  float width = glm_vec3_norm (size);
  float distance = (float) orr_vec_length (orr_vec_sub (instance->position, self->eye));
  float scale = self->is_orthographic ? self->focal : self->focal / distance;
  float form;
  guint level = 0;

  if (!(distance < MAX_DISTANCE && width > 0 && isfinite (width + turn[0] + turn[1] + turn[2] + turn[3])))
    return ORR_LEVEL_NOTHING;
  if (index == ORR_MESH_SHADOW)
    return width * scale < self->shadow ? ORR_LEVEL_NOTHING : 0;
  if (width * scale < self->speck)
    return index != ORR_MESH_RING && keeps_speck (self, instance, size, scale) ? ORR_LEVEL_SPECK
                                                                               : ORR_LEVEL_NOTHING;

  /* In pixels, at its nearest point. */
  form = measure_form (index, size) *
         (self->is_orthographic ? scale : self->focal / MAX (distance - width / 2, 1e-9f));
  while ((mesh = mesh->coarser) && mesh->error * form <= self->tolerance)
    level++;
  return level;
}
