#include "collide/orr-strike.h"

#include "collide/orr-convex.h"

static double
get_shrinkage (double size)
{
  return fmin (2 * ORR_STRIKE_SKIN / fabs (size), 0.02);
}

OrrSolid
orr_solid_get_core (const OrrSolid *self)
{
  OrrBox box = self->body.tree ? orr_dop_tree_get_box (self->body.tree)
                               : (OrrBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  OrrVec size = orr_vec_stretch (orr_box_get_size (box), self->body.scale);
  OrrVec loss = orr_vec_stretch (
      self->body.scale, (OrrVec){ get_shrinkage (size.x), get_shrinkage (size.y), get_shrinkage (size.z) });
  OrrVec shift;
  OrrSolid core = *self;

  /* A sheet lies on a face of its box, and a wedge's slope passes through the middle. */
  if (self->primitive == ORR_MESH_PLANE || self->primitive == ORR_MESH_TILE)
    loss.z = 0;
  shift = orr_vec_stretch (orr_box_get_center (box), loss);
  if (self->primitive == ORR_MESH_WEDGE)
    shift = (OrrVec){ loss.x / 4, 0, -loss.z / 4 };
  core.body.scale = orr_vec_sub (self->body.scale, loss);
  core.body.pose.position = orr_pose_apply (self->body.pose, shift);
  return core;
}

gboolean
orr_solid_overlaps (const OrrSolid *a, const OrrSolid *b)
{
  OrrSolid first = orr_solid_get_core (a), second = orr_solid_get_core (b);

  return orr_solid_touch (&first, &second, 0, NULL);
}

OrrAdvance
orr_advance_cores (OrrMovingSolid a, OrrMovingSolid b, OrrTime from, OrrTime until)
{
  OrrSolid first = orr_solid_get_core (a.solid), second = orr_solid_get_core (b.solid);

  return orr_advance ((OrrMovingSolid){ &first, a.trajectory }, (OrrMovingSolid){ &second, b.trajectory }, 0,
                      FALSE, from, until);
}

gboolean
orr_strike_is_foreseen (OrrMovingSolid a, OrrMovingSolid b, OrrTime since, OrrTime time)
{
  /* Something fast and thin may be through already. */
  OrrAdvance meeting =
      orr_advance_cores (a, b, MAX (since, time - ORR_ADVANCE_TICK), time + ORR_STRIKE_FORESIGHT);

  return meeting.outcome == ORR_ADVANCE_CROSSES &&
         (meeting.time <= time + ORR_ADVANCE_TICK ||
          orr_advance (a, b, 0, TRUE, time, meeting.time - ORR_ADVANCE_TICK).outcome != ORR_ADVANCE_CROSSES);
}
