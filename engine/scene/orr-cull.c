#include "scene/orr-cull.h"

#define N_PLANES 4
#define LEAF_SIZE 32

/* In perspective the sides of the view meet at the eye, so they also drop what is behind it. */
typedef struct
{
  const OrrInstance *instances;
  OrrVec eye;
  OrrVec inward[N_PLANES];
  double clearance[N_PLANES]; /* of the eye from each side */
  guint8 *visible;
  guint64 n_tests;
} Culler;

static gboolean
test_sphere (Culler *self, const OrrInstance *instance)
{
  OrrVec offset = orr_vec_sub (instance->position, self->eye);
  double radius = orr_instance_get_radius (instance);

  self->n_tests++;
  for (guint i = 0; i < N_PLANES; i++)
    if (orr_vec_dot (offset, self->inward[i]) + self->clearance[i] < -radius)
      return FALSE;
  return TRUE;
}

static OrrOverlap
test_box (Culler *self, OrrPose pose, OrrVec size)
{
  OrrOverlap verdict = ORR_CONTAINED;

  self->n_tests++;
  for (guint i = 0; i < N_PLANES; i++)
    {
      OrrVec normal = orr_quat_apply (orr_quat_conjugate (pose.rotation), self->inward[i]);
      double reach = (fabs (normal.x) * size.x + fabs (normal.y) * size.y + fabs (normal.z) * size.z) / 2;
      double distance =
          orr_vec_dot (orr_vec_sub (pose.position, self->eye), self->inward[i]) + self->clearance[i];

      if (distance < -reach)
        return ORR_DISJOINT;
      if (distance < reach)
        verdict = ORR_OVERLAPPING;
    }
  return verdict;
}

/* Moves the members that lie below @middle on @axis to the front, and returns how many they are. */
static guint
split (const Culler *self, guint *members, guint count, guint axis, OrrVec middle)
{
  guint below = 0;

  for (guint i = 0; i < count; i++)
    {
      guint member = members[i];
      OrrVec offset = orr_vec_sub (self->instances[member].position, middle);

      if ((axis == 0 ? offset.x : axis == 1 ? offset.y : offset.z) >= 0)
        continue;
      members[i] = members[below];
      members[below++] = member;
    }
  return below;
}

static void visit_region (Culler *self, guint *members, guint count, guint depth);

static void
visit_octants (Culler *self, guint *members, guint count, guint axis, OrrVec middle, guint depth)
{
  guint below = axis < 3 ? split (self, members, count, axis, middle) : 0;

  if (axis == 3)
    visit_region (self, members, count, depth + 1);
  else
    {
      visit_octants (self, members, below, axis + 1, middle, depth);
      visit_octants (self, members + below, count - below, axis + 1, middle, depth);
    }
}

static void
visit_region (Culler *self, guint *members, guint count, guint depth)
{
  OrrBox bounds = ORR_BOX_EMPTY;
  OrrOverlap verdict;

  if (count == 0)
    return;
  for (guint i = 0; i < count; i++)
    {
      const OrrInstance *instance = &self->instances[members[i]];

      orr_box_add_point (&bounds, orr_vec_madd (instance->position, (OrrVec){ 1, 1, 1 },
                                                orr_instance_get_radius (instance)));
      orr_box_add_point (&bounds, orr_vec_madd (instance->position, (OrrVec){ 1, 1, 1 },
                                                -orr_instance_get_radius (instance)));
    }
  verdict =
      test_box (self, (OrrPose){ orr_box_get_center (bounds), ORR_QUAT_IDENTITY }, orr_box_get_size (bounds));
  if (verdict == ORR_OVERLAPPING && count > LEAF_SIZE && depth < 16)
    visit_octants (self, members, count, 0, orr_box_get_center (bounds), depth);
  else
    for (guint i = 0; i < count; i++)
      self->visible[members[i]] =
          verdict == ORR_CONTAINED ||
          (verdict == ORR_OVERLAPPING && test_sphere (self, &self->instances[members[i]]));
}

static void
place_sides (Culler *self, const OrrView *view)
{
  for (guint i = 0; i < N_PLANES; i++)
    {
      OrrVec across = orr_vec_scale (i < 2 ? view->right : view->up, i % 2 ? 1 : -1);
      double slope = ((i < 2 ? view->width : view->height) / 2 + 1) / view->focal;

      self->inward[i] =
          view->orthographic ? across : orr_vec_normalize (orr_vec_madd (across, view->forward, slope));
      self->clearance[i] = view->orthographic ? slope * view->distance : 0;
    }
}

guint64
orr_cull (const GArray *instances, const OrrView *view, OrrCulling method, guint8 *visible)
{
  Culler self = { .instances = (const OrrInstance *) instances->data, .eye = view->eye, .visible = visible };
  g_autofree guint *members = method == ORR_CULL_OCTREE ? g_new (guint, instances->len) : NULL;

  place_sides (&self, view);
  for (guint i = 0; i < instances->len; i++)
    {
      const OrrInstance *instance = &self.instances[i];

      if (members)
        members[i] = i;
      else if (method == ORR_CULL_BOXES)
        visible[i] = test_box (&self, orr_instance_get_pose (instance), orr_instance_get_size (instance)) !=
                     ORR_DISJOINT;
      else
        visible[i] = method == ORR_CULL_NONE || test_sphere (&self, instance);
    }
  if (members)
    visit_region (&self, members, instances->len, 0);
  return self.n_tests;
}
