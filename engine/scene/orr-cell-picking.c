#include "scene/orr-cell-picking.h"

#include "scene/orr-cell-picture.h"
#include "scene/orr-stance.h"

/* Cells are picked as a little larger than they are, and so have no gaps between them. */
#define SLACK 0.05

static OrrBox
get_places (const OrrCellPicture *picture, const OrrStack *stack)
{
  return (OrrBox){ { 0, 0, stack->first }, { picture->size[0], picture->size[1], stack->end } };
}

/* In places, as @ray is. */
static double
hit_cell (const OrrCellPicture *picture, OrrRay ray, const int place[3], OrrTexel texel)
{
  OrrBox room = orr_cell_picture_get_room (picture, orr_texel_get_height (texel));
  OrrVec slack = orr_vec_scale (orr_box_get_size (room), SLACK);

  ray.origin = orr_vec_sub (ray.origin, (OrrVec){ place[0], place[1], place[2] });
  room = (OrrBox){ orr_vec_sub (room.min, slack), orr_vec_add (room.max, slack) };
  return orr_ray_hit_box (ray, (OrrBox){ { MAX (room.min.x, 0), MAX (room.min.y, 0), MAX (room.min.z, 0) },
                                         { MIN (room.max.x, 1), MIN (room.max.y, 1), MIN (room.max.z, 1) } });
}

/* Visits the places along @ray in order, after Amanatides and Woo (1987). */
static double
walk (const OrrCellPicture *picture, const OrrStack *stack, OrrRay ray, guint32 *cell)
{
  const double from[] = { ray.origin.x, ray.origin.y, ray.origin.z };
  const double way[] = { ray.direction.x, ray.direction.y, ray.direction.z };
  const int low[] = { 0, 0, (int) stack->first };
  const int high[] = { (int) picture->size[0], (int) picture->size[1], (int) stack->end };
  double start = orr_ray_hit_box (ray, get_places (picture, stack));
  int place[3];

  if (!isfinite (start) || !(orr_vec_length (ray.direction) > 0) ||
      !isfinite (orr_vec_dot (ray.origin, ray.direction)))
    return INFINITY;
  for (guint i = 0; i < 3; i++)
    place[i] = (int) CLAMP (floor (from[i] + way[i] * start), low[i], high[i] - 1);
  for (guint axis = 0;
       place[axis] >= low[axis] && place[axis]<high[axis]; place[axis] += way[axis]> 0 ? 1 : -1)
    {
      gsize index =
          orr_cell_picture_get_index (picture, (guint) place[0], (guint) place[1], (guint) place[2]);
      OrrTexel texel = orr_cell_picture_get_texel (picture, index);
      double distance = texel.color ? hit_cell (picture, ray, place, texel) : INFINITY;
      double exits[3];

      if (isfinite (distance))
        {
          *cell = picture->cells[index];
          return distance;
        }
      for (guint i = 0; i < 3; i++)
        exits[i] = way[i] != 0 ? (place[i] + (way[i] > 0) - from[i]) / way[i] : INFINITY;
      axis = exits[0] <= MIN (exits[1], exits[2]) ? 0 : exits[1] <= exits[2] ? 1 : 2;
    }
  return INFINITY;
}

double
orr_frame_cast_cells (const OrrFrame *self, guint32 actor, OrrRay ray, guint32 *cell)
{
  const OrrCells *cells = orr_stage_get_actor (self->stage, actor)->cells;
  OrrPose back = orr_pose_invert (orr_frame_get_pose (self, actor));
  OrrRay local = { orr_pose_apply (back, ray.origin), orr_quat_apply (back.rotation, ray.direction) };
  const OrrCellPicture *picture;
  double nearest = INFINITY;

  *cell = ORR_NONE;
  if (!cells || !cells->is_pictured || orr_frame_get_stance (self, actor).hidden ||
      isinf (orr_ray_hit_box (local, cells->grid.extent)))
    return INFINITY;
  picture = orr_frame_get_picture (self, actor);
  for (guint i = 0; i < picture->stacks->len; i++)
    {
      const OrrStack *stack = &g_array_index (picture->stacks, OrrStack, i);
      guint32 found = ORR_NONE;
      double distance =
          walk (picture, stack,
                (OrrRay){ orr_cell_picture_measure (picture, orr_vec_sub (local.origin, stack->origin)),
                          orr_cell_picture_measure (picture, local.direction) },
                &found);

      if (distance < nearest)
        {
          nearest = distance;
          *cell = cells->stand_in ? ORR_NONE : found;
        }
    }
  return nearest;
}

static void
list_stacks (const OrrCellPicture *picture, OrrPose pose, guint32 actor, GArray *instances)
{
  double headroom = 1 - orr_cell_picture_get_room (picture, orr_cell_picture_get_ceiling (picture)).max.z;

  for (guint i = 0; i < picture->stacks->len; i++)
    {
      const OrrStack *stack = &g_array_index (picture->stacks, OrrStack, i);
      OrrBox places = get_places (picture, stack), box = ORR_BOX_EMPTY;
      OrrInstance block;

      places.max.z -= headroom;
      orr_box_add_point (&box, orr_cell_picture_locate (picture, stack, places.min));
      orr_box_add_point (&box, orr_cell_picture_locate (picture, stack, places.max));
      block = orr_instance_make (pose, box, ORR_RGB (0), actor);
      g_array_append_val (instances, block);
    }
}

void
orr_frame_list_cell_blocks (const OrrFrame *self, guint32 index, guint32 cell, GArray *instances)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrCellPicture *picture = orr_frame_get_picture (self, index);
  OrrCellDress dress;
  OrrInstance block;

  if (picture && cell == ORR_NONE)
    list_stacks (picture, orr_frame_get_pose (self, index), index, instances);
  if (!picture || cell >= actor->cells->grid.space->n_cells || !orr_grid_shows (&actor->cells->grid, cell))
    return;
  dress =
      orr_frame_dress_cell (self, &picture->style, actor, cell, orr_cell_picture_get_state (picture, cell));
  block = orr_cell_make_instance (&picture->style, &dress, orr_frame_get_pose (self, index), index, cell);

  /* A shape has an instance, or else is too far away to tell from the cells around it. */
  if (dress.color && (!dress.is_shaped || picture->style.is_crowded))
    g_array_append_val (instances, block);
}
