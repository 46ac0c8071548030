#include "formats/x3d/orr-x3d.h"

#include "base/orr-array.h"
#include "model/orr-xml.h"

typedef struct
{
  guint mesh;
  const OrrInstance *instance;
} Part;

typedef struct
{
  const OrrFrame *frame;
  GString *out;
  int depth;
  GArray **parts;      /* for each actor, and last for those of none */
  GHashTable *defined; /* the names given to DEF */
} Writer;

static void
start_tag (Writer *self, const char *name)
{
  g_string_append_printf (self->out, "%*s<%s", 2 * self->depth, "", name);
}

static void
end_empty (Writer *self)
{
  g_string_append (self->out, "/>\n");
}

static void
end_open (Writer *self)
{
  g_string_append (self->out, ">\n");
  self->depth++;
}

static void
open_tag (Writer *self, const char *name_and_attributes)
{
  start_tag (self, name_and_attributes);
  end_open (self);
}

static void
empty_tag (Writer *self, const char *name_and_attributes)
{
  start_tag (self, name_and_attributes);
  end_empty (self);
}

static void
close_tag (Writer *self, const char *name)
{
  g_string_append_printf (self->out, "%*s</%s>\n", 2 * --self->depth, "", name);
}

static void
append_number (GString *out, double number, gboolean is_first)
{
  g_string_append_printf (out, is_first ? "%s" : " %s",
                          orr_number_format_rounded (fabs (number) < 1e-9 ? 0 : number, 7).text);
}

static void
write_numbers (Writer *self, const char *name, const double *numbers, guint count)
{
  g_string_append_printf (self->out, " %s=\"", name);
  for (guint i = 0; i < count; i++)
    append_number (self->out, numbers[i], i == 0);
  g_string_append_c (self->out, '"');
}

static void
write_vector (Writer *self, const char *name, OrrVec v)
{
  write_numbers (self, name, (double[]){ v.x, v.y, v.z }, 3);
}

static void
write_color (Writer *self, const char *name, OrrColor color, double strength)
{
  OrrColorParts parts = orr_color_split (color);

  write_vector (self, name, orr_vec_scale ((OrrVec){ parts.red, parts.green, parts.blue }, strength));
}

static void
write_rotation (Writer *self, const char *name, OrrQuat q)
{
  OrrVec axis = { q.x, q.y, q.z };
  double sine = orr_vec_length (axis);

  if (sine > 1e-7)
    write_numbers (self, name,
                   (double[]){ axis.x / sine, axis.y / sine, axis.z / sine, 2 * atan2 (sine, q.w) }, 4);
}

static void
start_transform (Writer *self, OrrPose pose)
{
  start_tag (self, "Transform");
  write_vector (self, "translation", pose.position);
  write_rotation (self, "rotation", pose.rotation);
}

/* Writes <@tag USE/> if @name is known. Otherwise starts <@tag DEF, and returns TRUE for the rest to be
 * written. */
static gboolean
define (Writer *self, const char *tag, const char *name)
{
  gboolean is_new = g_hash_table_add (self->defined, g_strdup (name));

  start_tag (self, tag);
  orr_xml_append_attribute (self->out, is_new ? "DEF" : "USE", name);
  if (!is_new)
    end_empty (self);
  return is_new;
}

static void
write_vertex_data (Writer *self, const char *tag_and_name, const OrrMesh *mesh, gboolean normals)
{
  start_tag (self, tag_and_name);
  g_string_append (self->out, "=\"");
  for (guint i = 0; i < mesh->vertices->len * 3; i++)
    {
      const OrrVertex *vertex = &g_array_index (mesh->vertices, OrrVertex, i / 3);

      append_number (self->out, (normals ? vertex->normal : vertex->position)[i % 3], i == 0);
    }
  g_string_append (self->out, "\"/>\n");
}

static void
write_geometry (Writer *self, guint index)
{
  const OrrMesh *mesh = self->frame->stage->meshes->pdata[index];
  g_autofree char *name = g_strdup_printf ("_mesh%u", index);

  if (index == ORR_MESH_BOX || index == ORR_MESH_BLOCK || index == ORR_MESH_TILE)
    empty_tag (self, "Box size=\"1 1 1\"");
  else if (index == ORR_MESH_SPHERE)
    empty_tag (self, "Sphere radius=\"0.5\"");
  else if (define (self, "IndexedTriangleSet", name))
    {
      g_string_append (self->out, " solid=\"false\" index=\"");
      for (guint i = 0; i < mesh->indices->len; i++)
        g_string_append_printf (self->out, i ? " %u" : "%u", g_array_index (mesh->indices, guint32, i));
      g_string_append_c (self->out, '"');
      end_open (self);
      write_vertex_data (self, "Coordinate point", mesh, FALSE);
      write_vertex_data (self, "Normal vector", mesh, TRUE);
      close_tag (self, "IndexedTriangleSet");
    }
}

/* Part of the colour glows, which stands in for the ambient light that viewers disagree about. */
static void
write_appearance (Writer *self, OrrColor color, double glow)
{
  open_tag (self, "Appearance");
  start_tag (self, "Material");
  write_color (self, "diffuseColor", color, 1 - glow);
  write_color (self, "emissiveColor", color, glow);
  if ((color & 0xff) != 0xff)
    write_numbers (self, "transparency", (double[]){ 1 - orr_color_split (color).alpha }, 1);
  end_empty (self);
  close_tag (self, "Appearance");
}

static void
write_parts (Writer *self, const GArray *parts, OrrPose frame)
{
  OrrPose back = orr_pose_invert (frame);

  for (guint i = 0; i < parts->len; i++)
    {
      const Part *part = &g_array_index (parts, Part, i);
      g_autofree char *name = g_strdup_printf ("_shape%u_%08x", part->mesh, part->instance->color);

      start_transform (self, orr_pose_compose (back, orr_instance_get_pose (part->instance)));
      write_vector (self, "scale", orr_instance_get_size (part->instance));
      end_open (self);
      if (define (self, "Shape", name))
        {
          end_open (self);
          write_appearance (self, part->instance->color, 0.45);
          write_geometry (self, part->mesh);
          close_tag (self, "Shape");
        }
      close_tag (self, "Transform");
    }
}

/* DEF takes an XML name that is unique and, in X3D's other encodings, no keyword. */
static char *
make_identifier (Writer *self, const char *name)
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

/* Appends @text to an MFString, a string for each line. */
static void
append_strings (GString *list, const char *text)
{
  g_string_append (list, list->len > 0 ? " \"" : "\"");
  for (const char *p = text; *p; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_c (list, '\\');
      if (*p == '\n')
        g_string_append (list, "\" \"");
      else
        g_string_append_c (list, *p);
    }
  g_string_append_c (list, '"');
}

/* Writes the actor at @index with all that it holds, and returns the index after those. */
static guint
write_actor (Writer *self, guint index, OrrPose parent)
{
  const OrrStage *stage = self->frame->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  g_autofree char *identifier = make_identifier (self, orr_node_get (actor->node, "name")->text);
  g_autoptr (GString) name = g_string_new (NULL);
  guint next = index + 1;

  start_transform (self, orr_pose_compose (orr_pose_invert (parent), actor->pose));
  orr_xml_append_attribute (self->out, "DEF", identifier);
  end_open (self);
  append_strings (name, orr_node_get (actor->node, "name")->text);
  start_tag (self, "MetadataString containerField=\"metadata\" name=\"name\"");
  orr_xml_append_attribute (self->out, "value", name->str);
  end_empty (self);
  write_parts (self, self->parts[index], actor->pose);
  while (next < stage->actors->len && orr_stage_get_actor (stage, next)->parent == index)
    next = write_actor (self, next, actor->pose);
  close_tag (self, "Transform");
  return next;
}

/* Labels face the viewer. Names stand in front of what they name, and the rest float above it. */
static void
write_label (Writer *self, const OrrLabel *label, double size)
{
  const OrrTheme *theme = self->frame->stage->in.theme;
  gboolean in_front = label->kind == ORR_LABEL_MODEL || label->kind == ORR_LABEL_PLATFORM;
  OrrVec offset = in_front ? (OrrVec){ 0, -label->reach.y - size * 2, size * 2.2 - label->reach.z }
                           : (OrrVec){ 0, label->reach.y, label->reach.z + size * 1.5 };
  g_autoptr (GString) lines = g_string_new (NULL);

  append_strings (lines, label->text);
  if (label->detail)
    append_strings (lines, label->detail);
  start_transform (
      self, (OrrPose){ orr_vec_add (label->position, offset), orr_quat_from_degrees ((OrrVec){ 90, 0, 0 }) });
  end_open (self);
  open_tag (self, "Billboard axisOfRotation=\"0 0 0\"");
  open_tag (self, "Shape");
  write_appearance (self, label->color ? label->color : theme->ink, 1);
  start_tag (self, "Text");
  orr_xml_append_attribute (self->out, "string", lines->str);
  end_open (self);
  start_tag (self, "FontStyle family='\"SANS\"' justify='\"MIDDLE\" \"FIRST\"'");
  write_numbers (self, "size", (double[]){ size * (label->kind == ORR_LABEL_ANIMATION ? 1.5 : 1) }, 1);
  end_empty (self);
  close_tag (self, "Text");
  close_tag (self, "Shape");
  close_tag (self, "Billboard");
  close_tag (self, "Transform");
}

static void
write_world (Writer *self, const OrrCamera *camera)
{
  const OrrStage *stage = self->frame->stage;
  OrrView view = orr_camera_get_view (camera, 1, 1);

  open_tag (self, "Transform DEF=\"_world\" rotation=\"1 0 0 -1.570796\"");
  start_tag (self, "Viewpoint description=\"Orrery\"");
  write_vector (self, "position", view.eye);
  write_rotation (self, "orientation",
                  orr_quat_from_degrees ((OrrVec){ 90 - camera->pitch, 0, camera->heading }));
  write_vector (self, "centerOfRotation", camera->target);
  write_numbers (self, "fieldOfView", (double[]){ ORR_CAMERA_FIELD }, 1);
  end_empty (self);
  empty_tag (self, "DirectionalLight direction=\"0.36 0.48 -0.8\" global=\"true\"");
  for (guint i = 0; i < stage->actors->len;)
    i = write_actor (self, i, ORR_POSE_IDENTITY);
  write_parts (self, self->parts[stage->actors->len], ORR_POSE_IDENTITY);
  for (guint i = 0; i < self->frame->labels->len; i++)
    write_label (self, &g_array_index (self->frame->labels, OrrLabel, i), camera->distance * 0.0095);
  close_tag (self, "Transform");
}

static void
write_meta (Writer *self, const char *name, const char *content)
{
  start_tag (self, "meta");
  orr_xml_append_attribute (self->out, "name", name);
  orr_xml_append_attribute (self->out, "content", content);
  end_empty (self);
}

GString *
orr_x3d_write (const OrrFrame *frame, const OrrCamera *camera, const char *title)
{
  guint n_actors = frame->stage->actors->len;
  g_autofree GArray **parts = g_new (GArray *, n_actors + 1);
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Writer self = { frame, g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"), 0, parts, defined };

  for (guint i = 0; i <= n_actors; i++)
    parts[i] = orr_array_new (sizeof (Part), NULL);
  for (guint mesh = 0; mesh < frame->stage->meshes->len; mesh++)
    for (guint i = 0; mesh != ORR_MESH_SHADOW && i < frame->batches[mesh]->len; i++)
      {
        Part part = { mesh, &g_array_index (frame->batches[mesh], OrrInstance, i) };

        g_array_append_val (parts[MIN (part.instance->actor, n_actors)], part);
      }

  open_tag (&self, "X3D profile=\"Immersive\" version=\"3.3\"");
  open_tag (&self, "head");
  write_meta (&self, "title", title);
  write_meta (&self, "generator", "Orrery");
  write_meta (&self, "description", orr_time_format (frame->playhead.time).text);
  close_tag (&self, "head");
  open_tag (&self, "Scene");
  empty_tag (&self, "NavigationInfo headlight=\"false\"");
  start_tag (&self, "Background");
  write_color (&self, "skyColor", frame->stage->in.theme->ground, 1);
  end_empty (&self);
  write_world (&self, camera);
  close_tag (&self, "Scene");
  close_tag (&self, "X3D");
  for (guint i = 0; i <= n_actors; i++)
    g_array_unref (parts[i]);
  return self.out;
}
