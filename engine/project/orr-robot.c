#include "project/orr-robot.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-problems.h"
#include "base/orr-quantity.h"
#include "formats/urdf/orr-urdf-build.h"
#include "model/orr-assign-joint.h"
#include "model/orr-assign.h"
#include "model/orr-edit.h"
#include "model/orr-joints.h"
#include "model/orr-placement.h"
#include "model/orr-references.h"
#include "project/orr-project-edit.h"
#include "project/orr-project-private.h"
#include "project/orr-robot-rest.h"

#include <glib/gi18n-lib.h>

/* A file is read once, however many shapes use it. */
static const OrrMesh *
read_mesh (OrrRobot *self, const OrrUrdfShape *shape)
{
  OrrRecipe recipe = orr_urdf_shape_get_recipe (shape);
  OrrAsset *asset = g_hash_table_lookup (self->assets, &recipe);

  if (asset)
    return asset->mesh;
  asset = orr_asset_read (&recipe, NULL);
  g_hash_table_insert (self->assets, asset->recipe, asset);
  if (!asset->mesh)
    orr_problems_add (self->urdf->problems, ORR_SEVERITY_WARNING, self->urdf->path, shape->line,
                      _("a mesh is left out: %s"), asset->error->message);
  return asset->mesh;
}

static gboolean
read_meshes (OrrRobot *self, OrrJob *job, GError **error)
{
  const GPtrArray *links = self->urdf->links;

  for (guint i = 0; i < links->len; i++)
    {
      const OrrUrdfLink *link = links->pdata[i];

      for (guint k = 0; k < link->shapes->len; k++)
        {
          OrrUrdfShape *shape = &g_array_index (link->shapes, OrrUrdfShape, k);

          orr_job_set_progress (job, (i + (double) k / link->shapes->len) / links->len);
          if (!orr_job_check (job, error))
            return FALSE;
          shape->mesh = *shape->path ? read_mesh (self, shape) : NULL;
          if (*shape->texture && !(shape->mesh && orr_mesh_get_part (shape->mesh, 0)->texture))
            orr_losses_add (self->urdf->losses,
                            _("A texture shows only on a mesh that has coordinates for it"), link->name);
        }
    }
  return TRUE;
}

OrrRobot *
orr_robot_read (const char *path, OrrJob *job, GError **error)
{
  OrrUrdf *urdf = orr_urdf_read (path, error);
  g_autoptr (OrrRobot) self = NULL;
  g_auto (GStrv) losses = NULL;

  if (!urdf)
    return NULL;
  self = g_new (OrrRobot, 1);
  *self = (OrrRobot){ urdf, g_hash_table_new_full (orr_recipe_hash, orr_recipe_equal, NULL,
                                                   (GDestroyNotify) orr_asset_unref) };
  if (!read_meshes (self, job, error))
    return NULL;
  losses = orr_losses_describe (urdf->losses);
  for (guint i = 0; losses[i]; i++)
    orr_problems_add (urdf->problems, ORR_SEVERITY_NOTE, path, 0, "%s", losses[i]);
  return g_steal_pointer (&self);
}

void
orr_robot_free (OrrRobot *self)
{
  orr_urdf_free (self->urdf);
  g_hash_table_unref (self->assets);
  g_free (self);
}

const GPtrArray *
orr_robot_get_problems (const OrrRobot *self)
{
  return self->urdf->problems;
}

static const OrrNode *
build (OrrProject *self, const OrrRobot *robot, const OrrNode *parent, OrrId seed)
{
  g_autoptr (GList) assets = g_hash_table_get_values (robot->assets);
  const OrrNode *model;

  for (GList *link = assets; link; link = link->next)
    {
      OrrAsset *asset = link->data;

      if (!asset->mesh)
        continue;
      if (g_hash_table_contains (self->assets->tables.meshes, asset->recipe))
        orr_project_restage (self); /* others show the older reading */
      orr_assets_put (self->assets, asset);
    }
  orr_problems_append (self->read_problems, robot->urdf->problems);
  model = orr_urdf_build (robot->urdf, self->document, parent, seed);
  orr_robot_excuse_overlaps (self->document, model, self->assets, robot->urdf->path, self->read_problems);
  return model;
}

/* The room that its shapes and its origin take, while it stands at that of the world. */
static OrrBox
measure (const OrrNode *robot)
{
  OrrBox box = { 0 };

  for (const OrrNode *node = robot; node; node = orr_node_walk (node, robot))
    if (node->type == &orr_model_type && orr_node_get (node, "shape")->integer != ORR_SHAPE_NONE)
      {
        OrrVec size = orr_placement_get_size (node);

        orr_box_add_box (&box, orr_placement_get_world (node),
                         (OrrBox){ { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } });
      }
  return box;
}

/* The usual view is from high up, and made for scenes that are many metres wide. */
static void
add_camera (OrrDocument *document, const OrrNode *robot)
{
  OrrNode *node = orr_node_new (&orr_camera_type, orr_hash_text (orr_camera_type.name, 3));
  OrrBox box = measure (robot);
  double length = fmax (orr_vec_length (orr_box_get_size (box)), 0.1);

  orr_node_init (node, "name", (OrrDatum){ .text = "overview" });
  orr_node_init (node, "heading", (OrrDatum){ .real = 30 });
  orr_node_init (node, "pitch", (OrrDatum){ .real = 22 });
  orr_node_init (node, "distance", (OrrDatum){ .real = ceil (length * 1.3 / ORR_CAMERA_FIELD * 100) / 100 });
  orr_placement_set_vector (document, orr_edit_insert (document, node, robot->parent), "target",
                            orr_box_get_center (box));
}

OrrProject *
orr_project_open_robot (const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrRobot) robot = orr_robot_read (path, job, error);
  OrrProject *self;

  if (!robot)
    return NULL;
  self = orr_project_wrap (orr_document_new (), ORR_HOME_LOG, path);
  self->robot_counts = g_memdup2 (&robot->urdf->counts, sizeof robot->urdf->counts);
  orr_project_add_settings (self->document);
  orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
  add_camera (self->document, build (self, robot, orr_document_get_root (self->document),
                                     orr_hash_text (robot->urdf->name, 3)));
  orr_document_commit (self->document);
  return self;
}

const OrrUrdfCounts *
orr_project_get_robot_counts (const OrrProject *self)
{
  return self->robot_counts;
}

/* It is measured in a document of its own, so as not to be in its own way. */
static OrrVec
find_place (OrrProject *self, const OrrRobot *robot, const OrrNode *parent, OrrVec point)
{
  g_autoptr (OrrDocument) scratch = orr_document_new ();
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (self);
  OrrVec place;
  OrrBox box;

  orr_document_begin (scratch, NULL, ORR_ORIGIN_IMPORT);
  box = measure (orr_urdf_build (robot->urdf, scratch, orr_document_get_root (scratch), 0));
  orr_document_commit (scratch);
  place =
      orr_tree_edit_find_place (&edit, parent, ORR_SHAPE_MESH, box,
                                orr_pose_apply (orr_pose_invert (orr_placement_get_frame (parent)), point));
  place.z -= box.min.z;
  return place;
}

const OrrNode *
orr_project_add_robot (OrrProject *self, const OrrRobot *robot, const OrrNode *parent, OrrVec point,
                       GError **error)
{
  const OrrNode *model;
  OrrVec place;

  if (orr_node_get_depth (parent) + 2 * (robot->urdf->depth + 1) > ORR_MAX_DEPTH)
    {
      orr_fail (error, ORR_ERROR_LIMIT, robot->urdf->path, 0, "%s",
                _("its links would lie too deep in the tree"));
      return NULL;
    }
  if (!orr_references_check_nesting (self->document, NULL, parent, error))
    return NULL;
  place = find_place (self, robot, parent, point);
  orr_edit_begin (self->document, "%s", _("Add Robot"));
  model = build (self, robot, parent, orr_document_make_id (self->document));
  orr_placement_set_vector (self->document, model, "position", place);
  orr_document_commit (self->document);
  return model;
}

gboolean
orr_project_assign (OrrProject *self, const char *assignment, GError **error)
{
  const OrrNode *joint =
      self->robot_counts ? orr_joint_find_assigned (self->document, assignment, NULL) : NULL;
  g_autofree char *in_radians = NULL;

  if (joint && orr_joint_read (joint).kind == ORR_JOINT_REVOLUTE &&
      orr_quantity_parse (strchr (assignment, '=') + 1, NULL, &(OrrAdjustment){ 0 }, NULL))
    in_radians = g_strdup_printf ("%.*s=(%s) rad", (int) strcspn (assignment, "="), assignment,
                                  strchr (assignment, '=') + 1);
  return orr_assign (self->document, in_radians ? in_radians : assignment, error);
}
