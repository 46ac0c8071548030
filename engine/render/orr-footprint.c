#include "render/orr-footprint.h"

#define N_SIDES 4

/* Each side of the view adds at most one corner to a face, or two where rounding has bent it. */
#define MAX_CORNERS 24

/* Points here are homogeneous: the view holds those whose x and y are between minus z and z. */
static OrrVec
transform (const OrrView *view, OrrVec offset, double weight)
{
  return (OrrVec){ orr_vec_dot (offset, view->right) * 2 * view->focal / view->width,
                   orr_vec_dot (offset, view->up) * -2 * view->focal / view->height,
                   view->orthographic ? weight * view->distance : orr_vec_dot (offset, view->forward) };
}

static double
get_clearance (OrrVec point, guint side)
{
  return point.z + (side & 1 ? -1 : 1) * (side & 2 ? point.y : point.x);
}

/* One step of Sutherland and Hodgman's clipping. Returns how many corners are left. */
static guint
clip (OrrVec *corners, guint count, guint side)
{
  OrrVec kept[MAX_CORNERS];
  guint n_kept = 0;

  for (guint i = 0; i < count && n_kept + 2 <= MAX_CORNERS; i++)
    {
      OrrVec next = corners[(i + 1) % count];
      double here = get_clearance (corners[i], side);
      double there = get_clearance (next, side);

      if (here >= 0)
        kept[n_kept++] = corners[i];
      if ((here >= 0) != (there >= 0))
        kept[n_kept++] = orr_vec_mix (corners[i], next, here / (here - there));
    }
  memcpy (corners, kept, n_kept * sizeof *kept);
  return n_kept;
}

static void
add_points (OrrBox *footprint, const OrrView *view, const OrrVec *points, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      OrrVec pixel = { (points[i].x / points[i].z + 1) * view->width / 2,
                       (points[i].y / points[i].z + 1) * view->height / 2, 0 };

      *footprint =
          orr_box_unite (*footprint, points[i].z > 0 ? (OrrBox){ pixel, pixel }
                                                     : (OrrBox){ .max = { view->width, view->height } });
    }
}

static void
add_face (OrrBox *footprint, const OrrView *view, const OrrVec corners[8], const guint8 face[4])
{
  OrrVec polygon[MAX_CORNERS];
  guint count = 4;

  for (guint i = 0; i < count; i++)
    polygon[i] = corners[face[i]];
  for (guint side = 0; side < N_SIDES; side++)
    count = clip (polygon, count, side);
  add_points (footprint, view, polygon, count);
}

static void
find_corners (const OrrView *view, const OrrInstance *instance, OrrVec corners[8])
{
  OrrQuat turn = orr_instance_get_pose (instance).rotation;
  OrrVec size = orr_instance_get_size (instance);
  const OrrVec edges[] = { { size.x, 0, 0 }, { 0, size.y, 0 }, { 0, 0, size.z } };

  corners[0] = transform (view, orr_vec_sub (instance->position, view->eye), 1);
  for (guint axis = 0; axis < 3; axis++)
    {
      OrrVec edge = transform (view, orr_quat_apply (turn, edges[axis]), 0);

      for (guint i = 0; i < 1u << axis; i++)
        {
          corners[i | 1u << axis] = orr_vec_madd (corners[i], edge, 0.5);
          corners[i] = orr_vec_madd (corners[i], edge, -0.5);
        }
    }
}

OrrBox
orr_footprint_measure (const OrrView *view, const OrrInstance *instance)
{
  static const guint8 faces[][4] = { { 0, 1, 3, 2 }, { 4, 5, 7, 6 }, { 0, 1, 5, 4 },
                                     { 2, 3, 7, 6 }, { 0, 2, 6, 4 }, { 1, 3, 7, 5 } };
  OrrBox footprint = ORR_BOX_EMPTY;
  gboolean is_cut = FALSE;
  OrrVec corners[8];

  find_corners (view, instance, corners);
  for (guint side = 0; side < N_SIDES; side++)
    {
      guint n_inside = 0;

      for (guint i = 0; i < 8; i++)
        n_inside += get_clearance (corners[i], side) >= 0;
      if (n_inside == 0)
        return footprint;
      is_cut |= n_inside < 8;
    }
  if (!is_cut)
    add_points (&footprint, view, corners, 8);

  /* The view has no end, so if it meets the box at all, it meets a face. */
  for (guint i = 0; is_cut && i < G_N_ELEMENTS (faces); i++)
    add_face (&footprint, view, corners, faces[i]);
  return footprint;
}
