#include "formats/x3d/orr-x3d-private.h"

const char *
orr_x3d_find_owner (const OrrX3d *self, const OrrBakeNode *node)
{
  while (!node->name && node->parent != ORR_NONE)
    node = orr_bake_get_node (self->bake, node->parent);
  return node->name;
}

static gboolean
is_moving (const OrrBakeNode *node)
{
  return node->tracks[ORR_BAKE_TRANSLATION] || node->tracks[ORR_BAKE_ROTATION] ||
         node->tracks[ORR_BAKE_SCALE];
}

/* NULL for a node that needs none. */
static char *
make_identifier (OrrX3d *self, guint32 index)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);

  if (node->name)
    return orr_x3d_make_identifier (self->out, node->name);
  return is_moving (node) ? g_strdup_printf ("_node%u", index) : NULL;
}

static void
open_transform (OrrX3d *self, const OrrBakeNode *node, const char *identifier)
{
  OrrQuat rotation = node->pose.rotation;

  orr_x3d_start_tag (self->out, "Transform");
  if (identifier)
    orr_x3d_write_text (self->out, "DEF", identifier);
  orr_x3d_write_vector (self->out, "translation", node->pose.position);
  if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0)
    orr_x3d_write_rotation (self->out, "rotation", rotation);
  if (node->kind == ORR_BAKE_SHAPE)
    orr_x3d_write_vector (self->out, "scale", orr_x3d_mend_scale (self, node, node->scale));
  orr_x3d_end_open (self->out);

  /* DEF cannot hold every name. */
  if (node->kind == ORR_BAKE_MODEL && node->name)
    {
      orr_x3d_start_tag (self->out, "MetadataString containerField=\"metadata\" name=\"name\"");
      orr_x3d_write_string (self->out, "value", node->name);
      orr_x3d_end_empty (self->out);
    }
}

static void write_nodes (OrrX3d *self, guint32 first);

static void
write_node (OrrX3d *self, guint32 index)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  g_autofree char *identifier = make_identifier (self, index);
  g_autofree char *shutter = node->tracks[ORR_BAKE_VISIBLE] ? g_strdup_printf ("_shown%u", index) : NULL;

  if (shutter)
    {
      orr_x3d_start_tag (self->out, "Switch");
      orr_x3d_write_text (self->out, "DEF", shutter);
      orr_x3d_write_number (self->out, "whichChoice", node->visible ? 0 : -1);
      orr_x3d_end_open (self->out);
    }
  open_transform (self, node, identifier);
  if (node->kind == ORR_BAKE_SHAPE)
    orr_x3d_write_shape (self, index);
  else if (node->kind == ORR_BAKE_LABEL)
    orr_x3d_write_label (self, index);
  write_nodes (self, node->first_child);
  orr_x3d_close_tag (self->out, "Transform");
  if (shutter)
    orr_x3d_close_tag (self->out, "Switch");
  orr_x3d_animate_switch (self, node, shutter);
  orr_x3d_animate_transform (self, node, identifier);
  orr_job_set_progress (self->job, ORR_BAKE_PROGRESS +
                                       (1 - ORR_BAKE_PROGRESS) * ++self->n_written / self->bake->n_nodes);
}

static void
write_nodes (OrrX3d *self, guint32 first)
{
  const OrrBakeNode *node;

  for (guint32 i = first; i != ORR_NONE && !orr_x3d_writer_has_stopped (self->out); i = node->next)
    {
      node = orr_bake_get_node (self->bake, i);
      if (node->kind != ORR_BAKE_CAMERA && (node->visible || node->tracks[ORR_BAKE_VISIBLE]))
        write_node (self, i);
    }
}

/* Among the roots. */
static OrrCamera
get_camera (const OrrBake *bake, guint32 index)
{
  OrrCamera camera = g_array_index (bake->cameras, OrrCamera, index);

  camera.target = orr_vec_sub (camera.target, bake->origin);
  return camera;
}

/* It is outside the turned world, since a viewer takes the Y of a viewpoint's frame to be up. */
static void
write_viewpoint (OrrX3d *self, guint32 index)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  OrrCamera camera = get_camera (self->bake, node->content);
  double field = orr_camera_get_field (&camera), half = camera.distance * tan (field / 2);
  g_autofree char *identifier = g_strdup_printf ("_view%u", node->content);

  orr_x3d_start_tag (self->out, camera.orthographic ? "OrthoViewpoint" : "Viewpoint");
  orr_x3d_write_text (self->out, "DEF", identifier);
  orr_x3d_write_text (self->out, "description", node->name ? node->name : "Orrery");
  orr_x3d_write_vector (self->out, "position", orr_quat_apply (ORR_X3D_TURN, node->pose.position));
  orr_x3d_write_rotation (self->out, "orientation", orr_quat_multiply (ORR_X3D_TURN, node->pose.rotation));
  orr_x3d_write_vector (self->out, "centerOfRotation", orr_quat_apply (ORR_X3D_TURN, camera.target));
  if (camera.orthographic)
    orr_x3d_write_numbers (self->out, "fieldOfView", (double[]){ -half, -half, half, half }, 4);
  else
    orr_x3d_write_number (self->out, "fieldOfView", field);
  orr_x3d_end_empty (self->out);
  orr_x3d_animate_viewpoint (self, node, identifier);
}

/* A viewer opens with the first. */
static void
write_viewpoints (OrrX3d *self)
{
  g_autofree guint32 *nodes = g_new0 (guint32, self->bake->cameras->len);

  for (guint32 i = 0; i < self->bake->n_nodes; i++)
    if (orr_bake_get_node (self->bake, i)->kind == ORR_BAKE_CAMERA)
      nodes[orr_bake_get_node (self->bake, i)->content] = i;
  for (guint i = 0; i < self->bake->cameras->len; i++)
    write_viewpoint (self, nodes[i]);
}

/* The sun and the sky are those of our own pictures. Viewers clip at half the first size of the avatar. */
static void
write_surroundings (OrrX3d *self)
{
  double distance = self->view.distance;

  orr_x3d_start_tag (self->out, "NavigationInfo headlight=\"false\"");
  orr_x3d_write_numbers (self->out, "avatarSize", (double[]){ distance / 50, 1.6, 0.75 }, 3);
  orr_x3d_write_number (self->out, "speed", distance / 5);
  orr_x3d_end_empty (self->out);
  orr_x3d_start_tag (self->out, "Background");
  orr_x3d_write_color (self->out, "skyColor", self->bake->theme->ground);
  orr_x3d_end_empty (self->out);
  orr_x3d_empty_tag (self->out,
                     "DirectionalLight global=\"true\" direction=\"0.36 -0.8 -0.48\" intensity=\"0.4\" "
                     "ambientIntensity=\"1\"");
  orr_x3d_empty_tag (self->out, "DirectionalLight global=\"true\" direction=\"0 -1 0\" intensity=\"0.12\" "
                                "ambientIntensity=\"1\"");
}

static void
write_meta (OrrX3dWriter *out, const char *name, const char *content)
{
  orr_x3d_start_tag (out, "meta");
  orr_x3d_write_text (out, "name", name);
  orr_x3d_write_text (out, "content", content);
  orr_x3d_end_empty (out);
}

static void
write_head (OrrX3d *self, const char *title)
{
  const OrrBake *bake = self->bake;
  g_autofree char *origin =
      g_strjoin (" ", orr_number_format (bake->origin.x).text, orr_number_format (bake->origin.y).text,
                 orr_number_format (bake->origin.z).text, NULL);

  orr_x3d_open_tag (self->out, "head");
  for (guint i = 0; i < bake->cameras->len; i++)
    if (get_camera (bake, i).orthographic)
      {
        orr_x3d_empty_tag (self->out, "component name=\"Navigation\" level=\"3\"");
        break;
      }
  write_meta (self->out, "title", title);
  write_meta (self->out, "generator", "Orrery");
  write_meta (self->out, "from", orr_time_format (bake->from).text);
  if (bake->duration > 0)
    {
      write_meta (self->out, "until", orr_time_format (bake->until).text);
      write_meta (self->out, "tolerance", orr_number_format (bake->tolerance).text);
    }
  if (orr_vec_length (bake->origin) > 0)
    write_meta (self->out, "origin", origin);
  orr_x3d_close_tag (self->out, "head");
}

static void
write_scene (OrrX3d *self, const GPtrArray *legends)
{
  orr_x3d_open_tag (self->out, "Scene");
  orr_x3d_write_clock (self);
  write_surroundings (self);
  write_viewpoints (self);
  orr_x3d_start_tag (self->out, "Transform DEF=\"_world\"");
  orr_x3d_write_rotation (self->out, "rotation", ORR_X3D_TURN);
  orr_x3d_end_open (self->out);
  write_nodes (self, self->bake->first_root);
  orr_x3d_write_legends (self, legends);
  orr_x3d_close_tag (self->out, "Transform");
  orr_x3d_write_routes (self);
  orr_x3d_close_tag (self->out, "Scene");
}

gboolean
orr_x3d_save (const OrrBake *bake, const char *path, const OrrX3dOptions *options, OrrJob *job,
              GError **error)
{
  g_autoptr (OrrX3dWriter) out = orr_x3d_writer_new (path, job, error);
  g_autoptr (GHashTable) images = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) orr_image_unref, NULL);
  g_autoptr (OrrBakeStore) routes = orr_bake_store_new ();
  OrrCamera camera = get_camera (bake, 0);
  OrrX3d self = {
    .bake = bake,
    .losses = options->losses,
    .out = out,
    .view = orr_camera_get_view (&camera, ORR_X3D_WIDTH, ORR_X3D_HEIGHT),
    .images = images,
    .routes = routes,
    .job = job,
  };

  if (!out)
    return FALSE;
  self.berths = orr_x3d_arrange_labels (&self);
  orr_x3d_open_tag (out, "X3D profile=\"Immersive\" version=\"3.3\"");
  write_head (&self, options->title);
  write_scene (&self, options->legends);
  orr_x3d_close_tag (out, "X3D");
  g_array_unref (self.berths);
  return orr_bake_check (bake, error) && orr_bake_store_check (routes, error) &&
         orr_x3d_writer_commit (out, error);
}
