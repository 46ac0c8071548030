#include "sim/orr-mover-private.h"

static OrrVec
read_track (OrrMover *self, OrrBody *body, guint index)
{
  return orr_track_read (self, orr_body_get_track (self, body, index));
}

OrrPose
orr_body_get_placing (OrrMover *self, OrrBody *body)
{
  OrrVec degrees = read_track (self, body, ORR_PLACING_ROTATION);

  return (OrrPose){ read_track (self, body, ORR_PLACING_POSITION), orr_vec_equal (degrees, (OrrVec){ 0 })
                                                                       ? ORR_QUAT_IDENTITY
                                                                       : orr_quat_from_degrees (degrees) };
}

OrrPose
orr_body_get_floor (const OrrBody *body)
{
  return (OrrPose){ { 0, 0, body->plan->floor }, ORR_QUAT_IDENTITY };
}

static OrrPose
apply_joints (OrrMover *self, OrrBody *body, OrrPose pose)
{
  for (guint i = 0; i < body->plan->joints->len; i++)
    pose = orr_pose_compose (pose,
                             orr_joint_get_pose (&g_array_index (body->plan->joints, OrrJointPlan, i).joint,
                                                 read_track (self, body, ORR_FIRST_JOINT + i).x));
  return pose;
}

static guint32
get_parent (const OrrMover *self, guint32 entity)
{
  return entity == 0 ? 0 : self->host.get_parent (entity, self->host.data);
}

OrrPose
orr_mover_locate_inside (OrrMover *self, guint32 entity)
{
  OrrPose pose = ORR_POSE_IDENTITY;

  for (; entity != 0 && entity != ORR_NONE; entity = get_parent (self, entity))
    {
      OrrBody *body = orr_mover_get_body (self, entity);

      pose.position.z += body->plan->floor;
      pose = orr_pose_compose (apply_joints (self, body, orr_body_get_placing (self, body)), pose);
    }
  return pose;
}

OrrPose
orr_body_locate_base (OrrMover *self, OrrBody *body)
{
  return orr_pose_compose (orr_mover_locate_inside (self, get_parent (self, body->entity)),
                           orr_body_get_placing (self, body));
}

OrrPose
orr_mover_locate (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_get_body (self, entity);

  return apply_joints (self, body, orr_body_locate_base (self, body));
}

static const OrrMotionPlan *
find_plan (OrrMover *self, guint32 entity)
{
  const OrrBody *body = orr_mover_find_body (self, entity);

  return body ? body->plan
              : orr_mover_get_plan (self, orr_population_get (self->host.population, entity)->body);
}

double
orr_mover_get_floor (OrrMover *self, guint32 entity)
{
  return find_plan (self, entity)->floor;
}

/* What has never moved gets no track, unless a probe has to follow it. */
OrrTime
orr_mover_visit_pose (OrrMover *self, guint32 entity, OrrStrideFunc func, gpointer data)
{
  OrrBody *body = self->probe ? orr_mover_get_body (self, entity) : orr_mover_find_body (self, entity);
  const OrrMotionPlan *plan = find_plan (self, entity);
  OrrTime horizon = ORR_TIME_END;

  for (guint i = 0; i < ORR_FIRST_JOINT + plan->joints->len; i++)
    {
      const OrrJoint *joint = i >= ORR_FIRST_JOINT
                                  ? &g_array_index (plan->joints, OrrJointPlan, i - ORR_FIRST_JOINT).joint
                                  : NULL;
      OrrPlacing placing = i == ORR_PLACING_ROTATION ? ORR_PLACING_ROTATION : ORR_PLACING_POSITION;
      const OrrTrack *track = body && body->tracks && !self->probe ? body->tracks[i] : NULL;
      OrrVec value;

      if (track)
        {
          func (placing, joint, &track->segment, data);
          horizon = track->segment.n_terms > 1 ? MIN (horizon, track->end) : horizon;
          continue;
        }
      value =
          body && self->probe ? read_track (self, body, i) : orr_mover_get_authored (self, entity, plan, i);
      func (placing, joint,
            &(OrrSegment){ 0, INFINITY, joint ? 1 : 3, 1, { { value.x }, { value.y }, { value.z } } }, data);
    }
  return horizon;
}

gboolean
orr_mover_is_solved (const OrrMover *self, guint32 entity)
{
  const OrrBody *body = orr_mover_find_body (self, entity);

  for (guint i = 0; body && body->tracks && i < body->plan->joints->len; i++)
    {
      const OrrTrack *track = body->tracks[ORR_FIRST_JOINT + i];

      if (track && track->move && track->move->limb)
        return TRUE;
    }
  return FALSE;
}

void
orr_mover_attach (OrrMover *self, guint32 entity, guint32 parent)
{
  OrrBody *body = orr_mover_get_body (self, entity);
  OrrPose placing = orr_pose_compose (orr_pose_invert (orr_mover_locate_inside (self, parent)),
                                      orr_body_locate_base (self, body));

  orr_mover_write_placing (self, entity, ORR_PLACING_POSITION, placing.position);
  /* Adding zero takes the sign from a negative one. */
  orr_mover_write_placing (self, entity, ORR_PLACING_ROTATION,
                           orr_vec_add (orr_quat_to_degrees (placing.rotation), (OrrVec){ 0 }));
  orr_chores_disturb (self, body->followers);
}
