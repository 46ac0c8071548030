#include "base/orr-array.h"
#include "formats/x3d/orr-x3d-writer.h"
#include "model/orr-xml.h"
#include "scene/orr-stance.h"

#define SHEET_LIFT 0.004

typedef struct
{
  guint mesh;
  const OrrInstance *instance;
} Solid;

/* Viewers have no bias of depth, so a sheet is lifted off what it lies on. */
static OrrPose
find_pose (const OrrX3dWriter *self, const Solid *solid)
{
  const OrrMesh *mesh = self->frame->stage->meshes->pdata[solid->mesh];
  OrrPose pose = orr_instance_get_pose (solid->instance);

  if (mesh->flags & ORR_MESH_IS_FLAT)
    pose.position = orr_pose_apply (pose, (OrrVec){ 0, 0, SHEET_LIFT });
  return pose;
}

/* @solids may be NULL. */
static void
write_solids (OrrX3dWriter *self, const GArray *solids, OrrPose frame)
{
  OrrPose back = orr_pose_invert (frame);

  for (guint i = 0; solids && i < solids->len; i++)
    {
      const Solid *solid = &g_array_index (solids, Solid, i);

      orr_x3d_start_transform (self, orr_pose_compose (back, find_pose (self, solid)));
      orr_x3d_write_vector (self, "scale", orr_instance_get_size (solid->instance));
      orr_x3d_end_open (self);
      orr_x3d_write_shapes (self, solid->mesh, solid->instance);
      orr_x3d_close_tag (self, "Transform");
    }
}

/* DEF takes an XML name that is unique and, in X3D's other encodings, no keyword. */
static char *
make_identifier (OrrX3dWriter *self, const char *name)
{
  static const char *const keywords[] = { "AS",     "COMPONENT", "DEF",  "EXPORT", "EXTERNPROTO", "FALSE",
                                          "IMPORT", "IS",        "META", "NULL",   "PROFILE",     "PROTO",
                                          "ROUTE",  "TO",        "TRUE", "UNIT",   "USE",         NULL };
  g_autofree char *plain =
      g_strcanon (g_str_to_ascii (name, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
  g_autofree char *stem = g_strconcat (
      g_ascii_isalpha (*plain) && !g_strv_contains (keywords, plain) ? "" : "model_", plain, NULL);
  char *identifier = g_strdup (stem);

  for (guint number = 2; !g_hash_table_add (self->defined, g_strdup (identifier)); number++)
    {
      g_free (identifier);
      identifier = g_strdup_printf ("%s_%u", stem, number);
    }
  return identifier;
}

/* Who carries whom at the playhead: lists that are threaded through the actors, with the world's last. */
typedef struct
{
  guint32 first_child, next;
} Kin;

static Kin *
list_kin (const OrrFrame *frame)
{
  guint n_actors = frame->stage->actors->len;
  g_autoptr (GArray) order = orr_array_new (sizeof (guint32), NULL);
  Kin *kin = g_new0 (Kin, n_actors + 1);

  for (guint i = 0; i <= n_actors; i++)
    kin[i] = (Kin){ ORR_NONE, ORR_NONE };
  for (guint32 i = ORR_NONE; (i = orr_stage_walk (frame->stage, i, ORR_NONE)) != ORR_NONE;)
    if (orr_frame_get_stance (frame, i).exists)
      g_array_append_val (order, i);
  for (guint i = order->len; i-- > 0;)
    {
      guint32 actor = g_array_index (order, guint32, i);
      Kin *parent = &kin[MIN (orr_frame_get_stance (frame, actor).parent, n_actors)];

      kin[actor].next = parent->first_child;
      parent->first_child = actor;
    }
  return kin;
}

static void
write_actor (OrrX3dWriter *self, const Kin *kin, guint32 index, OrrPose parent)
{
  OrrPose pose = orr_frame_get_pose (self->frame, index);
  g_autofree char *name = orr_frame_dup_name (self->frame, index);
  g_autofree char *identifier = make_identifier (self, name);
  g_autoptr (GString) quoted = g_string_new (NULL);

  orr_x3d_start_transform (self, orr_pose_compose (orr_pose_invert (parent), pose));
  orr_xml_append_attribute (self->out, "DEF", identifier);
  orr_x3d_end_open (self);
  orr_x3d_append_strings (quoted, name);
  orr_x3d_start_tag (self, "MetadataString containerField=\"metadata\" name=\"name\"");
  orr_xml_append_attribute (self->out, "value", quoted->str);
  orr_x3d_end_empty (self);
  write_solids (self, self->solids[index], pose);
  orr_x3d_write_cells (self, index);
  for (guint32 child = kin[index].first_child; child != ORR_NONE; child = kin[child].next)
    write_actor (self, kin, child, pose);
  orr_x3d_close_tag (self, "Transform");
}

static void
write_world (OrrX3dWriter *self, const OrrCamera *camera)
{
  const OrrStage *stage = self->frame->stage;

  g_autofree Kin *kin = list_kin (self->frame);

  orr_x3d_open_tag (self, "Transform DEF=\"_world\" rotation=\"1 0 0 -1.570796\"");
  orr_x3d_start_tag (self, "Viewpoint description=\"Orrery\"");
  orr_x3d_write_vector (self, "position", self->view.eye);
  orr_x3d_write_rotation (self, "orientation",
                          orr_quat_from_degrees ((OrrVec){ 90 - camera->pitch, 0, camera->heading }));
  orr_x3d_write_vector (self, "centerOfRotation", camera->target);
  orr_x3d_write_numbers (self, "fieldOfView", (double[]){ orr_camera_get_field (camera) }, 1);
  orr_x3d_end_empty (self);
  orr_x3d_empty_tag (self, "DirectionalLight direction=\"0.36 0.48 -0.8\" global=\"true\"");
  for (guint32 actor = kin[stage->actors->len].first_child; actor != ORR_NONE; actor = kin[actor].next)
    write_actor (self, kin, actor, ORR_POSE_IDENTITY);
  write_solids (self, self->solids[stage->actors->len], ORR_POSE_IDENTITY);
  orr_x3d_write_cards (self, camera);
  orr_x3d_close_tag (self, "Transform");
}

static void
write_meta (OrrX3dWriter *self, const char *name, const char *content)
{
  orr_x3d_start_tag (self, "meta");
  orr_xml_append_attribute (self->out, "name", name);
  orr_xml_append_attribute (self->out, "content", content);
  orr_x3d_end_empty (self);
}

static GArray **
group_solids (const OrrFrame *frame)
{
  guint n_actors = frame->stage->actors->len;
  GArray **groups = g_new0 (GArray *, n_actors + 1);

  for (guint mesh = 0; mesh < frame->stage->meshes->len; mesh++)
    for (guint i = 0; mesh != ORR_MESH_SHADOW && i < orr_frame_get_batch (frame, mesh)->len; i++)
      {
        Solid solid = { mesh, &g_array_index (orr_frame_get_batch (frame, mesh), OrrInstance, i) };
        GArray **group = &groups[MIN (solid.instance->actor, n_actors)];

        if (!*group)
          *group = orr_array_new (sizeof (Solid), NULL);
        g_array_append_val (*group, solid);
      }
  return groups;
}

GString *
orr_x3d_write (const OrrFrame *frame, const OrrCamera *camera, const char *title)
{
  g_autofree GArray **solids = group_solids (frame);
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) images = g_hash_table_new (NULL, NULL);
  OrrCamera viewpoint = { camera->target, camera->heading, camera->pitch, camera->distance,
                          .field = camera->field };
  OrrX3dWriter self = {
    .frame = frame,
    .view = orr_camera_get_view (&viewpoint, ORR_X3D_WIDTH, ORR_X3D_HEIGHT),
    .out = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"),
    .defined = defined,
    .images = images,
    .solids = solids,
  };

  orr_x3d_open_tag (&self, "X3D profile=\"Immersive\" version=\"3.3\"");
  orr_x3d_open_tag (&self, "head");
  write_meta (&self, "title", title);
  write_meta (&self, "generator", "Orrery");
  write_meta (&self, "description", orr_time_format (frame->playhead.time).text);
  orr_x3d_close_tag (&self, "head");
  orr_x3d_open_tag (&self, "Scene");
  orr_x3d_empty_tag (&self, "NavigationInfo headlight=\"false\"");
  orr_x3d_start_tag (&self, "Background");
  orr_x3d_write_color (&self, "skyColor", frame->stage->in.theme->ground, 1);
  orr_x3d_end_empty (&self);
  write_world (&self, camera);
  orr_x3d_close_tag (&self, "Scene");
  orr_x3d_close_tag (&self, "X3D");
  for (guint i = 0; i <= frame->stage->actors->len; i++)
    g_clear_pointer (&solids[i], g_array_unref);
  return self.out;
}
