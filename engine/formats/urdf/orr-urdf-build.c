/* A link becomes a model without a shape, which holds its joint, its shapes and the links that it carries. */

#include "formats/urdf/orr-urdf-build.h"

#include "base/orr-hash.h"
#include "base/orr-path.h"
#include "formats/urdf/orr-urdf-limbs.h"
#include "model/orr-edit.h"
#include "model/orr-joints.h"
#include "model/orr-placement.h"
#include "model/orr-posing.h"

/* URDF gives no speed for a tool, so it gets the one at which robots are taught, in metres a second. */
#define TOOL_SPEED "0.25"

/* With this many joints, a limb can hold its tool's orientation. */
#define LEVEL_JOINTS 6

typedef struct
{
  const OrrUrdf *robot;
  OrrDocument *document;
  OrrId seed;
  guint64 n_ids;
  GHashTable *nodes; /* for each link and each simple joint */
  gboolean has_collisions;
} Builder;

static OrrNode *
make_node (Builder *self, const OrrType *type, const char *name)
{
  OrrNode *node;
  OrrId id = 0;

  while (id == 0 || orr_document_lookup (self->document, id))
    id = orr_hash_mix (self->seed, self->n_ids++);
  node = orr_node_new (type, id);
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  return node;
}

static void
init_integer (OrrNode *node, const char *name, gint64 value)
{
  orr_node_init (node, name, (OrrDatum){ .integer = value });
}

/* Conversion leaves stray last digits, as in 89.99999999999999. */
static double
tidy (double number)
{
  return round (number * 1e9) / 1e9 + 0.0;
}

static void
init_real (OrrNode *node, const char *name, double value)
{
  orr_node_init (node, name, (OrrDatum){ .real = tidy (value) });
}

static void
init_vector (OrrNode *node, const char *name, OrrVec value)
{
  orr_node_init (node, name, (OrrDatum){ .vector = { tidy (value.x), tidy (value.y), tidy (value.z) } });
}

static OrrNode *
make_model (Builder *self, const char *name, OrrPose pose)
{
  OrrNode *node = make_node (self, &orr_model_type, name);

  init_integer (node, "shape", ORR_SHAPE_NONE);
  init_vector (node, "position", pose.position);
  init_vector (node, "rotation", orr_quat_to_degrees (pose.rotation));
  return node;
}

/* Shapes */

/* ROS takes the coordinates of a mesh as they are, whichever axis a COLLADA file calls up. */
OrrRecipe
orr_urdf_shape_get_recipe (const OrrUrdfShape *self)
{
  gboolean is_gltf =
      orr_path_has_extension (self->path, ".gltf") || orr_path_has_extension (self->path, ".glb");

  return (OrrRecipe){ ORR_SHAPE_MESH,  self->path,
                      self->texture,   is_gltf ? ORR_UP_AUTOMATIC : ORR_UP_Z,
                      .stretch = TRUE, .painted = !self->is_collision };
}

static OrrVec
multiply (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x * b.x, a.y * b.y, a.z * b.z };
}

static double
thicken (double side)
{
  return copysign (fmax (fabs (side), ORR_LEAST_SIZE), side);
}

/* URDF places a primitive by its middle and a mesh by its origin, but a model stands on its position. */
static OrrNode *
make_solid (Builder *self, const OrrUrdfShape *shape, const char *name)
{
  OrrBox box = shape->mesh ? shape->mesh->source : (OrrBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  OrrVec size = multiply (orr_box_get_size (box), shape->size);
  OrrVec foot = multiply (orr_box_get_center (box), shape->size);
  OrrRecipe recipe = orr_urdf_shape_get_recipe (shape);
  OrrNode *node;

  size = (OrrVec){ thicken (size.x), thicken (size.y), thicken (size.z) };
  foot.z -= fabs (size.z) / 2;
  node = make_model (self, name, orr_pose_compose (shape->origin, (OrrPose){ foot, ORR_QUAT_IDENTITY }));
  init_vector (node, "size", size);
  init_integer (node, "shape", shape->shape);
  if (shape->mesh)
    orr_recipe_init_node (&recipe, node);
  return node;
}

/* As in ROS, a mesh's own colours come before those of a material. A COLLADA file that is white all over is
 * read as having none. */
static void
paint (OrrNode *node, const OrrUrdfShape *shape)
{
  OrrColor color =
      !shape->color && orr_path_has_extension (shape->path, ".dae") ? ORR_RGB (0xffffff) : shape->color;

  if (!color || (shape->mesh && shape->mesh->flags & ORR_MESH_IS_PAINTED))
    return;
  init_integer (node, "color", color | 0xff);
  init_real (node, "opacity", round (orr_color_split (color).alpha * 100) / 100);
}

static guint
count_shapes (const OrrUrdfLink *link, gboolean is_collision)
{
  guint count = 0;

  for (guint i = 0; i < link->shapes->len; i++)
    {
      const OrrUrdfShape *shape = &g_array_index (link->shapes, OrrUrdfShape, i);

      count += shape->is_collision == is_collision && orr_urdf_shape_is_whole (shape);
    }
  return count;
}

/* A link with nothing to show shows what it collides with. */
static void
add_shapes (Builder *self, const OrrUrdfLink *link, const OrrNode *model)
{
  gboolean has_visuals = count_shapes (link, FALSE) > 0;
  guint numbers[2] = { 0 };

  for (guint i = 0; i < link->shapes->len; i++)
    {
      const OrrUrdfShape *shape = &g_array_index (link->shapes, OrrUrdfShape, i);
      const char *kind = *shape->name ? shape->name : shape->is_collision ? "collision" : "visual";
      g_autofree char *name = NULL;
      OrrNode *node;

      if (!orr_urdf_shape_is_whole (shape))
        continue;
      name = *shape->name || ++numbers[shape->is_collision] == 1
                 ? g_strdup (kind)
                 : g_strdup_printf ("%s %u", kind, numbers[shape->is_collision]);
      node = make_solid (self, shape, name);
      paint (node, shape);
      init_integer (node, "hidden", shape->is_collision && has_visuals);
      if (!shape->is_collision && self->has_collisions)
        init_integer (node, "collider", ORR_COLLIDER_NONE);
      orr_document_insert (self->document, node, model, NULL);
    }
}

/* Joints */

/* Degrees for a radian, or metres for a metre. */
static double
get_unit (const OrrUrdfJoint *joint)
{
  return joint->type == ORR_URDF_PRISMATIC ? 1 : 1 / ORR_DEGREE;
}

static OrrNode *
make_joint (Builder *self, const char *name, gboolean slides, OrrVec axis)
{
  OrrNode *node = make_node (self, &orr_joint_type, name);

  init_integer (node, "kind", slides ? ORR_JOINT_PRISMATIC : ORR_JOINT_REVOLUTE);
  init_vector (node, "axis", axis);
  return node;
}

/* A mimic joint goes where its leader puts it; the limits that files give one often have the wrong sign. */
static void
add_simple_joint (Builder *self, const OrrUrdfJoint *joint, const OrrNode *model)
{
  OrrNode *node = make_joint (self, joint->name, joint->type == ORR_URDF_PRISMATIC, joint->axis);

  if (joint->leader)
    {
      orr_node_init (node, "ratio",
                     (OrrDatum){ .real = joint->ratio * (get_unit (joint) / get_unit (joint->leader)) });
      init_real (node, "offset", joint->offset * get_unit (joint));
    }
  else
    {
      init_real (node, "low", joint->low * get_unit (joint));
      init_real (node, "high", joint->high * get_unit (joint));
      if (joint->low > 0 || joint->high < 0)
        init_real (node, "value", (joint->low + joint->high) / 2 * get_unit (joint));
    }
  g_hash_table_insert (self->nodes, (gpointer) joint,
                       (gpointer) orr_document_insert (self->document, node, model, NULL));
}

/* They get a model of their own, so that the chains of the link's controllers do not take them in. */
static const OrrNode *
add_loose_joint (Builder *self, const OrrUrdfJoint *joint, const OrrNode *parent)
{
  static const struct
  {
    const char *suffix;
    OrrVec axis;
    gboolean slides, is_in_plane;
  } freedoms[] = {
    { "x", { 1, 0, 0 }, TRUE, TRUE },    { "y", { 0, 1, 0 }, TRUE, TRUE }, { "z", { 0, 0, 1 }, TRUE },
    { "yaw", { 0, 0, 1 }, FALSE, TRUE }, { "pitch", { 0, 1, 0 } },         { "roll", { 1, 0, 0 } },
  };
  gboolean is_planar = joint->type == ORR_URDF_PLANAR;
  OrrQuat tilt = is_planar ? orr_quat_aim (joint->axis) : ORR_QUAT_IDENTITY;
  const OrrNode *model =
      orr_document_insert (self->document, make_model (self, joint->name, joint->origin), parent, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (freedoms); i++)
    {
      g_autofree char *name = g_strconcat (joint->name, "_", freedoms[i].suffix, NULL);

      if (freedoms[i].is_in_plane || !is_planar)
        orr_document_insert (
            self->document,
            make_joint (self, name, freedoms[i].slides, orr_quat_apply (tilt, freedoms[i].axis)), model,
            NULL);
    }
  return model;
}

static void
add_link (Builder *self, const OrrUrdfLink *link, const OrrNode *parent)
{
  gboolean is_loose = orr_urdf_joint_is_loose (link->joint);
  OrrNode *node =
      make_model (self, link->name, link->joint && !is_loose ? link->joint->origin : ORR_POSE_IDENTITY);
  const OrrNode *model = orr_document_insert (
      self->document, node, is_loose ? add_loose_joint (self, link->joint, parent) : parent, NULL);

  g_hash_table_insert (self->nodes, (gpointer) link, (gpointer) model);
  if (orr_urdf_joint_is_simple (link->joint))
    add_simple_joint (self, link->joint, model);
  add_shapes (self, link, model);
  for (guint i = 0; i < link->children->len; i++)
    add_link (self, link->children->pdata[i], model);
}

/* Controllers */

static const OrrNode *
get_node (const Builder *self, gconstpointer source)
{
  return g_hash_table_lookup (self->nodes, source);
}

static void
add_drive (Builder *self, const OrrUrdfJoint *joint, const OrrNode *holder)
{
  g_autofree char *name = g_strconcat (joint->name, "_drive", NULL);
  OrrNode *node = make_node (self, &orr_controller_type, name);
  double speed = joint->speed > 0 ? joint->speed : 1;

  orr_node_init (node, "joint", (OrrDatum){ .id = get_node (self, joint)->id });
  orr_node_init (node, "speed",
                 (OrrDatum){ .text = orr_number_format_rounded (speed * get_unit (joint), 9).text });
  orr_edit_insert (self->document, node, holder);
}

static void
add_chain (Builder *self, const OrrUrdfLimb *limb, gboolean is_only, const OrrNode *robot)
{
  g_autofree char *name = is_only ? g_strdup ("arm") : g_strconcat (limb->end->name, "_chain", NULL);
  OrrNode *node = make_node (self, &orr_controller_type, name);

  init_integer (node, "drives", ORR_DRIVES_CHAIN);
  init_integer (node, "law", ORR_LAW_TRAPEZOID);
  init_integer (node, "level", limb->n_joints >= LEVEL_JOINTS);
  orr_node_init (node, "model", (OrrDatum){ .id = get_node (self, limb->end)->id });
  orr_node_init (node, "speed", (OrrDatum){ .text = TOOL_SPEED });
  orr_edit_insert (self->document, node, limb->base ? get_node (self, limb->base) : robot);
}

static void
add_controllers (Builder *self, const OrrNode *robot)
{
  g_autoptr (GArray) limbs = orr_urdf_find_limbs (self->robot);

  for (guint i = 0; i < limbs->len; i++)
    add_chain (self, &g_array_index (limbs, OrrUrdfLimb, i), limbs->len == 1, robot);
  for (guint i = 0; i < self->robot->joints->len; i++)
    {
      const OrrUrdfJoint *joint = self->robot->joints->pdata[i];

      if (joint->leader)
        {
          orr_document_set (self->document, get_node (self, joint), "follows",
                            (OrrDatum){ .id = get_node (self, joint->leader)->id });
          orr_posing_keep_in_step (self->document, get_node (self, joint));
        }
      else if (orr_urdf_joint_is_simple (joint))
        add_drive (self, joint, robot);
    }
}

const OrrNode *
orr_urdf_build (const OrrUrdf *robot, OrrDocument *document, const OrrNode *parent, OrrId seed)
{
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  g_autofree char *name = orr_edit_dup_free_name (document, &orr_model_type, parent, robot->name);
  Builder builder = { robot, document, seed, .nodes = nodes };
  OrrNode *node = make_model (&builder, name, ORR_POSE_IDENTITY);
  const OrrNode *model;

  for (guint i = 0; i < robot->links->len; i++)
    builder.has_collisions |= count_shapes (robot->links->pdata[i], TRUE) > 0;
  init_integer (node, "collides", TRUE);
  model = orr_edit_insert (document, node, parent);
  add_link (&builder, robot->root, model);
  add_controllers (&builder, model);
  return model;
}
