#include "formats/x3d/orr-x3d.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "model/orr-xml.h"

/* In the pixels of the window. */
#define TEXT_SIZE 12.5

#define MAX_CARDS 1500
#define MAX_LINE_LENGTH 40

typedef struct
{
  guint mesh;
  const OrrInstance *instance;
} Part;

/* A rectangle of the window. */
typedef struct
{
  double x, y; /* of its middle */
  double width, height;
} Card;

typedef struct
{
  const OrrFrame *frame;
  GString *out;
  int depth;
  GArray **parts;      /* for each actor, and last for those of none */
  GHashTable *defined; /* the names given to DEF */
  OrrView view;
  GArray *cards; /* those that are placed */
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

/* Part of the colour glows, which stands in for the ambient light that viewers disagree about. What faces up
 * gets most of the light, and so shows its full colour. */
static void
write_appearance (Writer *self, OrrColor color, double glow)
{
  open_tag (self, "Appearance");
  start_tag (self, "Material");
  write_color (self, "diffuseColor", color, (1 - glow) / 0.88);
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
          write_appearance (self, part->instance->color, 0.55);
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

/* One line, without the signs of ours that viewers' built-in fonts lack. */
static char *
simplify_text (const char *text)
{
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), MAX_LINE_LENGTH);
  GString *plain = g_string_new (g_strdelimit (excerpt, "\n", ' '));

  g_string_replace (plain, " · ", ": ", 0);
  g_string_replace (plain, "·", "*", 0);
  g_string_replace (plain, "×", "x", 0);
  g_string_replace (plain, "…", "...", 0);
  return g_string_free (plain, FALSE);
}

/* The viewer chooses the font, so this is a guess, which the text is then held to. */
static double
measure_text (const char *text, double size)
{
  g_autofree char *plain = simplify_text (text);
  double width = 0;

  for (const char *p = plain; *p; p = g_utf8_next_char (p))
    width += strchr (" fijlrt.,:;()[]", *p) ? 0.42 : strchr ("mwMW", *p) || *p & 0x80 ? 1.05 : 0.72;
  return width * size;
}

/* These two draw on a card, in pixels from its middle. */
static void
write_text (Writer *self, const char *text, double x, double y, double size, OrrColor color, gboolean centred)
{
  g_autofree char *plain = simplify_text (text);
  g_autoptr (GString) list = g_string_new (NULL);

  append_strings (list, plain);
  start_transform (self, (OrrPose){ { x, y - size * 0.36, 2 }, ORR_QUAT_IDENTITY });
  end_open (self);
  open_tag (self, "Shape");
  write_appearance (self, color | 0xff, 1);
  start_tag (self, "Text");
  orr_xml_append_attribute (self->out, "string", list->str);
  write_numbers (self, "maxExtent", (double[]){ measure_text (text, size) }, 1);
  end_open (self);
  start_tag (self, centred ? "FontStyle family='\"SANS\"' justify='\"MIDDLE\" \"FIRST\"'"
                           : "FontStyle family='\"SANS\"'");
  write_numbers (self, "size", &size, 1);
  end_empty (self);
  close_tag (self, "Text");
  close_tag (self, "Shape");
  close_tag (self, "Transform");
}

static void
write_patch (Writer *self, Card patch, int layer, OrrColor color)
{
  start_transform (self, (OrrPose){ { patch.x, patch.y, layer }, ORR_QUAT_IDENTITY });
  end_open (self);
  open_tag (self, "Shape");
  write_appearance (self, color | 0xff, 1);
  start_tag (self, "Rectangle2D");
  write_numbers (self, "size", (double[]){ patch.width, patch.height }, 2);
  end_empty (self);
  close_tag (self, "Shape");
  close_tag (self, "Transform");
}

/* A card stands in the scene, @depth from the viewpoint, and turns to face the viewer. */
static void
open_card (Writer *self, Card card, double depth, OrrColor color)
{
  OrrRay ray = orr_view_get_ray (&self->view, card.x, card.y);
  OrrVec place =
      orr_vec_madd (ray.origin, ray.direction, depth / orr_vec_dot (ray.direction, self->view.forward));
  double pixel = depth / self->view.focal;

  g_array_append_val (self->cards, card);
  start_transform (self, (OrrPose){ place, orr_quat_from_degrees ((OrrVec){ 90, 0, 0 }) });
  write_vector (self, "scale", (OrrVec){ pixel, pixel, pixel });
  end_open (self);
  open_tag (self, "Billboard axisOfRotation=\"0 0 0\"");
  write_patch (self, (Card){ 0, 0, card.width, card.height }, 0, color);
}

static void
close_card (Writer *self)
{
  close_tag (self, "Billboard");
  close_tag (self, "Transform");
}

static gboolean
is_free (const Writer *self, Card card)
{
  for (guint i = 0; i < self->cards->len; i++)
    {
      const Card *other = &g_array_index (self->cards, Card, i);

      if (fabs (card.x - other->x) < (card.width + other->width) / 2 + 2 &&
          fabs (card.y - other->y) < (card.height + other->height) / 2 + 2)
        return FALSE;
    }
  return TRUE;
}

/* Moves @card beside what @label names and clear of other cards. Returns a depth for it that is in front of
 * its surroundings, or 0 if there is no place. */
static double
place_card (const Writer *self, const OrrLabel *label, Card *card)
{
  /* Each is a point of the named box, in halves of its size, and the way from there on the screen. */
  static const struct
  {
    OrrVec point;
    double right, down;
  } sides[] = { { { -1, -1, 1 }, 1, -1 }, { { 0, -1, -1 }, 0, 1 }, { { 0, 1, 1 }, 0, -1 },
                { { 0, -1, -1 }, 0, 1 },  { { 1, 0, 0 }, 1, 0 },   { { -1, 0, 0 }, -1, 0 },
                { { 0, 1, 1 }, 0, -3 } };

  for (guint i = label->kind == ORR_LABEL_PLATFORM ? 0
                 : label->kind == ORR_LABEL_MODEL  ? 1
                                                   : 2;
       i < G_N_ELEMENTS (sides); i++)
    {
      OrrVec offset = { sides[i].point.x * label->reach.x, sides[i].point.y * label->reach.y,
                        sides[i].point.z * label->reach.z };
      OrrVec pixel = orr_view_project (&self->view, orr_vec_add (label->position, offset));

      card->x = pixel.x + sides[i].right * (card->width / 2 + (sides[i].down != 0 ? 10 : 4));
      card->y = pixel.y + sides[i].down * (card->height / 2 + 4);
      if (pixel.z > 0 && is_free (self, *card))
        return MAX (pixel.z * (1 - card->height / self->view.focal) - 1.5, pixel.z / 2);
    }
  return 0;
}

static void
write_label (Writer *self, const OrrLabel *label)
{
  const OrrTheme *theme = self->frame->stage->in.theme;
  OrrColor ink = label->color ? label->color : label->kind == ORR_LABEL_CAPTION ? theme->dim_ink : theme->ink;
  gboolean filled = label->kind == ORR_LABEL_MESSAGE;
  double size = TEXT_SIZE * (label->kind == ORR_LABEL_ANIMATION ? 1.6 : 1);
  double line = size * 1.3;
  Card card = { .width = MAX (measure_text (label->text, size),
                              label->detail ? measure_text (label->detail, size * 0.9) : 0) +
                         6,
                .height = line * (label->detail ? 2 : 1) + 2 };
  double depth = place_card (self, label, &card);

  if (depth == 0)
    return;
  open_card (self, card, depth, filled ? ink : theme->label);
  write_text (self, label->text, 0, label->detail ? line / 2 : 0, size,
              filled ? orr_color_get_ink (ink) : ink, TRUE);
  if (label->detail)
    write_text (self, label->detail, 0, -line / 2, size * 0.9, theme->dim_ink, TRUE);
  close_card (self);
}

/* At the right edge, from @top down. Returns where the next may start. */
static double
write_legend (Writer *self, const OrrLegend *legend, double top, double depth)
{
  const OrrTheme *theme = self->frame->stage->in.theme;
  const double size = TEXT_SIZE * 0.9;
  const double line = 17;
  OrrLegend *rows = orr_legend_new (legend->title);
  Card card = { .width = measure_text (legend->title, TEXT_SIZE) + 16 };

  for (int i = ORR_SCALE_MARKS - 1; legend->has_scale && i >= 0; i--)
    orr_legend_add (rows, orr_color_scale (i / (ORR_SCALE_MARKS - 1.0)),
                    orr_number_format_rounded (legend->marks[i], 6).text);
  for (guint i = 0; i < legend->entries->len; i++)
    orr_legend_add (rows, g_array_index (legend->entries, OrrLegendEntry, i).color,
                    g_array_index (legend->entries, OrrLegendEntry, i).label);
  for (guint i = 0; i < rows->entries->len; i++)
    card.width =
        MAX (card.width, measure_text (g_array_index (rows->entries, OrrLegendEntry, i).label, size) + 32);
  card.height = (rows->entries->len + 1) * line + 12;
  card.x = ORR_X3D_WIDTH - 16 - card.width / 2;
  card.y = top + card.height / 2;

  open_card (self, card, depth, theme->label);
  write_text (self, legend->title, 8 - card.width / 2, card.height / 2 - 14, TEXT_SIZE, theme->ink, FALSE);
  for (guint i = 0; i < rows->entries->len; i++)
    {
      const OrrLegendEntry *row = &g_array_index (rows->entries, OrrLegendEntry, i);
      double y = card.height / 2 - 15 - (i + 1) * line;

      write_patch (self, (Card){ 14 - card.width / 2, y, 13, 13 }, 1, theme->wire);
      write_patch (self, (Card){ 14 - card.width / 2, y, 11, 11 }, 2, row->color);
      write_text (self, row->label, 26 - card.width / 2, y, size, theme->dim_ink, FALSE);
    }
  close_card (self);
  orr_legend_free (rows);
  return top + card.height + 10;
}

static void
write_cards (Writer *self, const OrrCamera *camera)
{
  const OrrFrame *frame = self->frame;
  double top = 16;

  for (guint i = 0; i < frame->stage->legends->len; i++)
    top = write_legend (self, frame->stage->legends->pdata[i], top, camera->distance * 0.8);
  for (OrrLabelKind kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    for (guint i = 0; i < frame->labels->len && self->cards->len < MAX_CARDS; i++)
      if (g_array_index (frame->labels, OrrLabel, i).kind == kind)
        write_label (self, &g_array_index (frame->labels, OrrLabel, i));
}

static void
write_world (Writer *self, const OrrCamera *camera)
{
  const OrrStage *stage = self->frame->stage;

  open_tag (self, "Transform DEF=\"_world\" rotation=\"1 0 0 -1.570796\"");
  start_tag (self, "Viewpoint description=\"Orrery\"");
  write_vector (self, "position", self->view.eye);
  write_rotation (self, "orientation",
                  orr_quat_from_degrees ((OrrVec){ 90 - camera->pitch, 0, camera->heading }));
  write_vector (self, "centerOfRotation", camera->target);
  write_numbers (self, "fieldOfView", (double[]){ ORR_CAMERA_FIELD }, 1);
  end_empty (self);
  empty_tag (self, "DirectionalLight direction=\"0.36 0.48 -0.8\" global=\"true\"");
  for (guint i = 0; i < stage->actors->len;)
    i = write_actor (self, i, ORR_POSE_IDENTITY);
  write_parts (self, self->parts[stage->actors->len], ORR_POSE_IDENTITY);
  write_cards (self, camera);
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
  g_autoptr (GArray) cards = orr_array_new (sizeof (Card), NULL);
  Writer self = { frame,   g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"), 0,    parts,
                  defined, orr_camera_get_view (camera, ORR_X3D_WIDTH, ORR_X3D_HEIGHT),   cards };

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
