/* The geometry and the materials of links. */

#include "formats/urdf/orr-urdf-private.h"

/* Empty, with a warning at its first use, if there is none. */
static const char *
find_file (OrrUrdfReader *self, const OrrUrdfElement *element)
{
  const char *reference = orr_urdf_require (self, element, "filename");
  const char *known = g_hash_table_lookup (self->files, reference);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  if (known || self->error)
    return known ? known : "";
  if (!(path = orr_urdf_locate (self->robot->path, reference, &error)))
    orr_problems_add (self->robot->problems, ORR_SEVERITY_WARNING, self->robot->path, element->line,
                      _("“%s” is left out: %s"), reference, error->message);
  known = g_string_chunk_insert_const (self->robot->texts, path ? path : "");
  g_hash_table_insert (self->files, (gpointer) reference, (gpointer) known);
  self->robot->counts.mesh_files += g_str_equal (element->name, "mesh");
  return known;
}

static gboolean
defines_look (const OrrUrdfElement *material)
{
  return orr_urdf_find (material, "color") || orr_urdf_find (material, "texture");
}

void
orr_urdf_note_material (OrrUrdfReader *self, const OrrUrdfElement *material)
{
  const char *name = orr_urdf_get (self, material, "name");

  if (name && defines_look (material) && !g_hash_table_contains (self->materials, name))
    g_hash_table_insert (self->materials, (gpointer) name, (gpointer) material);
}

static OrrColor
read_color (OrrUrdfReader *self, const OrrUrdfElement *color)
{
  double parts[] = { 1, 1, 1, 1 };

  orr_urdf_get_numbers (self, color, "rgba", 4, parts);
  for (guint i = 0; i < 4; i++)
    parts[i] = CLAMP (parts[i], 0, 1);
  /* Clear black would read as no colour at all. */
  return MAX (orr_color_join ((OrrColorParts){ parts[0], parts[1], parts[2], parts[3] }), 1);
}

static void
read_material (OrrUrdfReader *self, const OrrUrdfElement *material, OrrUrdfShape *shape)
{
  const char *name = orr_urdf_get (self, material, "name");

  orr_urdf_note_material (self, material);
  if (name && *name && !defines_look (material) && !(material = g_hash_table_lookup (self->materials, name)))
    orr_losses_add (self->robot->losses, _("Materials that are never defined give no colour"), name);
  if (orr_urdf_find (material, "color"))
    shape->color = read_color (self, orr_urdf_find (material, "color"));
  if (orr_urdf_get (self, orr_urdf_find (material, "texture"), "filename"))
    shape->texture = find_file (self, orr_urdf_find (material, "texture"));
}

static double
read_length (OrrUrdfReader *self, const OrrUrdfElement *solid, const char *attribute)
{
  orr_urdf_require (self, solid, attribute);
  return orr_urdf_get_number (self, solid, attribute, 0);
}

/* FALSE for one that is unknown. */
static gboolean
read_primitive (OrrUrdfReader *self, const OrrUrdfElement *solid, OrrUrdfShape *shape)
{
  shape->shape = g_str_equal (solid->name, "box")        ? ORR_SHAPE_BOX
                 : g_str_equal (solid->name, "sphere")   ? ORR_SHAPE_SPHERE
                 : g_str_equal (solid->name, "cylinder") ? ORR_SHAPE_CYLINDER
                 : g_str_equal (solid->name, "capsule")  ? ORR_SHAPE_CAPSULE
                                                         : ORR_SHAPE_NONE;
  if (shape->shape == ORR_SHAPE_NONE)
    return FALSE;
  if (shape->shape == ORR_SHAPE_BOX)
    {
      orr_urdf_require (self, solid, "size");
      shape->size = orr_urdf_get_vector (self, solid, "size", shape->size);
    }
  else
    {
      double width = 2 * read_length (self, solid, "radius");
      double length = shape->shape == ORR_SHAPE_SPHERE ? 0 : read_length (self, solid, "length");

      shape->size = (OrrVec){ width, width, shape->shape == ORR_SHAPE_CYLINDER ? length : length + width };
    }
  if (MIN (shape->size.x, MIN (shape->size.y, shape->size.z)) < 0)
    orr_urdf_fail (self, solid->line, _("<%s> cannot have a negative size"), solid->name);
  return TRUE;
}

void
orr_urdf_read_shape (OrrUrdfReader *self, const OrrUrdfElement *element, OrrUrdfLink *link)
{
  const OrrUrdfElement *geometry = orr_urdf_find (element, "geometry");
  const OrrUrdfElement *solid = geometry && geometry->children->len > 0 ? geometry->children->pdata[0] : NULL;
  const char *name = orr_urdf_get (self, element, "name");
  OrrUrdfShape shape = { .name = name ? name : "",
                         .line = solid ? solid->line : 0,
                         .is_collision = g_str_equal (element->name, "collision"),
                         .origin = orr_urdf_get_origin (self, element),
                         .shape = ORR_SHAPE_MESH,
                         .path = "",
                         .texture = "" };

  if (++self->n_shapes > ORR_URDF_MAX_SHAPES)
    orr_urdf_fail (self, element->line,
                   _("there are more shapes than the limit of %d"), ORR_URDF_MAX_SHAPES);
  if (solid && g_str_equal (solid->name, "mesh"))
    {
      shape.size = orr_urdf_get_vector (self, solid, "scale", (OrrVec){ 1, 1, 1 });
      shape.path = find_file (self, solid);
    }
  else if (!solid || !read_primitive (self, solid, &shape))
    {
      orr_problems_add (self->robot->problems, ORR_SEVERITY_WARNING, self->robot->path, element->line,
                        _("this <%s> is left out, since it has no box, cylinder, sphere, capsule or mesh"),
                           element->name);
      return;
    }
  if (!shape.is_collision)
    read_material (self, orr_urdf_find (element, "material"), &shape);
  g_array_append_val (link->shapes, shape);
}
