#include "base/orr-array.h"
#include "formats/x3d/orr-x3d-writer.h"
#include "model/orr-xml.h"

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

static void write_children (OrrX3dWriter *self, const OrrNode *parent, OrrPose frame);

static void
write_actor (OrrX3dWriter *self, guint index, OrrPose parent)
{
  const OrrStage *stage = self->frame->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  g_autofree char *identifier = make_identifier (self, orr_node_get (actor->node, "name")->text);
  g_autoptr (GString) name = g_string_new (NULL);

  orr_x3d_start_transform (self, orr_pose_compose (orr_pose_invert (parent), actor->pose));
  orr_xml_append_attribute (self->out, "DEF", identifier);
  orr_x3d_end_open (self);
  orr_x3d_append_strings (name, orr_node_get (actor->node, "name")->text);
  orr_x3d_start_tag (self, "MetadataString containerField=\"metadata\" name=\"name\"");
  orr_xml_append_attribute (self->out, "value", name->str);
  orr_x3d_end_empty (self);
  write_solids (self, self->solids[index], actor->pose);
  write_children (self, actor->node, actor->pose);
  orr_x3d_close_tag (self, "Transform");
}

static void
write_children (OrrX3dWriter *self, const OrrNode *parent, OrrPose frame)
{
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    if (orr_node_is_model (orr_node_get_child (parent, i)))
      write_actor (self, orr_stage_find_actor (self->frame->stage, orr_node_get_child (parent, i)), frame);
}

static void
write_world (OrrX3dWriter *self, const OrrCamera *camera)
{
  const OrrStage *stage = self->frame->stage;

  orr_x3d_open_tag (self, "Transform DEF=\"_world\" rotation=\"1 0 0 -1.570796\"");
  orr_x3d_start_tag (self, "Viewpoint description=\"Orrery\"");
  orr_x3d_write_vector (self, "position", self->view.eye);
  orr_x3d_write_rotation (self, "orientation",
                          orr_quat_from_degrees ((OrrVec){ 90 - camera->pitch, 0, camera->heading }));
  orr_x3d_write_vector (self, "centerOfRotation", camera->target);
  orr_x3d_write_numbers (self, "fieldOfView", (double[]){ orr_camera_get_field (camera) }, 1);
  orr_x3d_end_empty (self);
  orr_x3d_empty_tag (self, "DirectionalLight direction=\"0.36 0.48 -0.8\" global=\"true\"");
  write_children (self, orr_document_get_root (stage->in.document), ORR_POSE_IDENTITY);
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
    for (guint i = 0; mesh != ORR_MESH_SHADOW && i < frame->batches[mesh]->len; i++)
      {
        Solid solid = { mesh, &g_array_index (frame->batches[mesh], OrrInstance, i) };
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
