#include "collide/orr-convex.h"

static gboolean
is_convex (OrrPrimitive primitive)
{
  return primitive != ORR_MESH_TORUS && primitive != ORR_MESH_TUBE && primitive != ORR_MESH_ARROW &&
         primitive != ORR_MESH_PLACEHOLDER && primitive != ORR_MESH_RING;
}

static const OrrMesh *
get_primitive_mesh (OrrPrimitive primitive)
{
  static OrrMesh *meshes[ORR_N_PRIMITIVES];

  if (g_once_init_enter (&meshes[primitive]))
    g_once_init_leave (&meshes[primitive], orr_mesh_new_primitive (primitive));
  return meshes[primitive];
}

OrrSolid
orr_solid_make (OrrPrimitive primitive, const OrrMesh *mesh, OrrPose pose, OrrVec size)
{
  OrrSolid self = { { NULL, pose, size }, mesh ? ORR_N_PRIMITIVES : MIN (primitive, ORR_N_PRIMITIVES) };

  if (self.primitive < ORR_N_PRIMITIVES && !is_convex (primitive))
    mesh = get_primitive_mesh (primitive);
  if (mesh)
    self.body.tree = orr_mesh_get_dop_tree (mesh, NULL, NULL);
  return self;
}

OrrSolid
orr_solid_make_from_body (OrrBody body)
{
  return (OrrSolid){ body, ORR_N_PRIMITIVES };
}

OrrSolid
orr_solid_make_line (OrrVec from, OrrVec to)
{
  OrrVec way = orr_vec_sub (to, from);
  OrrVec direction = orr_vec_normalize (orr_vec_scale (way, way.z < 0 ? -1 : 1)); /* aiming up is exact */
  double length = orr_vec_length (way);
  OrrPose pose = { orr_vec_mix (from, to, 0.5), length > 0 ? orr_quat_aim (direction) : ORR_QUAT_IDENTITY };

  return orr_solid_make (ORR_MESH_BLOCK, NULL, pose, (OrrVec){ 0, 0, length });
}

gboolean
orr_solid_is_sound (const OrrSolid *self)
{
  OrrQuat turn = self->body.pose.rotation;
  double sum = orr_vec_dot (self->body.pose.position, self->body.pose.position) +
               orr_vec_dot (self->body.scale, self->body.scale) + turn.x + turn.y + turn.z + turn.w;

  return (self->body.tree || self->primitive < ORR_N_PRIMITIVES) && isfinite (sum);
}

/* Scaled, but not yet posed. */
static OrrBox
get_own_box (const OrrSolid *self)
{
  OrrBox unit = self->body.tree ? orr_dop_tree_get_box (self->body.tree)
                                : (OrrBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  OrrVec first = orr_vec_stretch (unit.min, self->body.scale);
  OrrVec last = orr_vec_stretch (unit.max, self->body.scale);

  return orr_box_unite ((OrrBox){ first, first }, (OrrBox){ last, last });
}

OrrBox
orr_solid_get_box (const OrrSolid *self)
{
  OrrBox box = ORR_BOX_EMPTY;
  OrrConvex convex;

  if (!orr_solid_is_sound (self))
    return box;
  if (self->body.tree)
    {
      orr_box_add_box (&box, self->body.pose, get_own_box (self));
      return box;
    }
  orr_convex_init (&convex, self, 0);
  return (OrrBox){
    { -orr_convex_reach (&convex, (OrrVec){ -1, 0, 0 }), -orr_convex_reach (&convex, (OrrVec){ 0, -1, 0 }),
      -orr_convex_reach (&convex, (OrrVec){ 0, 0, -1 }) },
    { orr_convex_reach (&convex, (OrrVec){ 1, 0, 0 }), orr_convex_reach (&convex, (OrrVec){ 0, 1, 0 }),
      orr_convex_reach (&convex, (OrrVec){ 0, 0, 1 }) }
  };
}

double
orr_solid_get_sphere (const OrrSolid *self, OrrVec *middle)
{
  OrrBox box = get_own_box (self);

  *middle = orr_pose_apply (self->body.pose, orr_box_get_center (box));
  return orr_vec_length (orr_box_get_size (box)) / 2;
}

gboolean
orr_solid_is_round_about (const OrrSolid *self, OrrVec axis, OrrVec pivot)
{
  OrrVec size = orr_vec_abs (self->body.scale);
  OrrVec upright = orr_quat_apply (self->body.pose.rotation, (OrrVec){ 0, 0, 1 });
  double astray = orr_vec_length (orr_vec_cross (orr_vec_sub (self->body.pose.position, pivot), axis));
  gboolean is_turned = self->primitive == ORR_MESH_SPHERE || self->primitive == ORR_MESH_CYLINDER ||
                       self->primitive == ORR_MESH_CONE || self->primitive == ORR_MESH_CAPSULE ||
                       self->primitive == ORR_MESH_DOME;

  if (self->primitive != ORR_MESH_SPHERE || size.z != size.x)
    astray += orr_vec_length (orr_vec_cross (upright, axis)) * orr_vec_length (size);
  return is_turned && size.x == size.y && astray < ORR_TOUCH_TOLERANCE / 8;
}
