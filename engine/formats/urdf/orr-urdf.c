#include "base/orr-array.h"
#include "base/orr-path.h"
#include "formats/urdf/orr-urdf-private.h"

#include <glib/gstdio.h>

/* Files that mean no limit often say 1e16 or the like. */
#define BOUNDLESS 1e6

const char *const orr_urdf_types[] = { "revolute", "continuous", "prismatic", "fixed",
                                       "floating", "planar",     NULL };

gboolean
orr_urdf_sniff (const char *path)
{
  char head[4096] = "";
  FILE *file = orr_path_has_extension (path, ".xml") && g_file_test (path, G_FILE_TEST_IS_REGULAR)
                   ? g_fopen (path, "rbe")
                   : NULL;

  if (file)
    {
      head[fread (head, 1, sizeof head - 1, file)] = '\0';
      (void) fclose (file);
    }
  return orr_path_has_extension (path, ".urdf") || orr_path_has_extension (path, ".xacro") ||
         (strstr (head, "<robot") && !strstr (head, "<orrery"));
}

/* Notes the children of @element that are not among @known. @owner may be NULL. */
static void
note_unread (OrrUrdfReader *self, const OrrUrdfElement *element, const char *const *known, const char *owner)
{
  for (guint i = 0; i < element->children->len; i++)
    {
      const OrrUrdfElement *child = element->children->pdata[i];
      g_autofree char *kind = g_strv_contains (known, child->name)
                                  ? NULL
                                  : g_strdup_printf (_("<%s> is not imported"), child->name);

      /* A file may make up any number of names. */
      if (kind && g_hash_table_size (self->unread) < 50)
        g_hash_table_add (self->unread, (gpointer) child->name);
      if (kind)
        orr_losses_add (self->robot->losses, g_hash_table_contains (self->unread, child->name)
                                                 ? kind
                                                 : _("Further elements are not imported"), owner);
    }
}

static void
link_free (gpointer data)
{
  g_array_unref (((OrrUrdfLink *) data)->shapes);
  g_ptr_array_unref (((OrrUrdfLink *) data)->children);
  g_free (data);
}

static void
read_link (OrrUrdfReader *self, const OrrUrdfElement *element)
{
  OrrUrdfLink *link = g_new (OrrUrdfLink, 1);

  *link = (OrrUrdfLink){ orr_urdf_require (self, element, "name"), element->line,
                         orr_array_new (sizeof (OrrUrdfShape), NULL), NULL, g_ptr_array_new () };
  g_ptr_array_add (self->robot->links, link);
  if (!g_hash_table_insert (self->links, (gpointer) link->name, link))
    orr_urdf_fail (self, element->line, _("there already is a link “%s”"), link->name);
  if (self->robot->links->len > ORR_URDF_MAX_LINKS)
    orr_urdf_fail (self, element->line, _("there are more links than the limit of %d"), ORR_URDF_MAX_LINKS);
  for (guint i = 0; i < element->children->len && !self->error; i++)
    {
      const OrrUrdfElement *child = element->children->pdata[i];

      if (g_str_equal (child->name, "visual") || g_str_equal (child->name, "collision"))
        orr_urdf_read_shape (self, child, link);
    }
  note_unread (self, element, (const char *const[]){ "visual", "collision", NULL }, link->name);
}

static OrrUrdfType
read_type (OrrUrdfReader *self, const OrrUrdfElement *element)
{
  const char *name = orr_urdf_require (self, element, "type");

  for (guint type = 0; type < ORR_URDF_N_TYPES; type++)
    if (g_str_equal (orr_urdf_types[type], name))
      return (OrrUrdfType) type;
  orr_urdf_fail (self, element->line,
                 _("a joint is revolute, continuous, prismatic, fixed, floating or planar, not “%s”"), name);
  return ORR_URDF_FIXED;
}

/* @role is "parent" or "child". */
static OrrUrdfLink *
read_end (OrrUrdfReader *self, const OrrUrdfElement *joint, const char *role)
{
  const OrrUrdfElement *end = orr_urdf_find (joint, role);
  const char *name = end ? orr_urdf_require (self, end, "link") : "";
  OrrUrdfLink *link = g_hash_table_lookup (self->links, name);

  if (!end)
    orr_urdf_fail (self, joint->line, _("this joint has no <%s>"), role);
  else if (!link)
    orr_urdf_fail (self, end->line, _("there is no link “%s”"), name);
  return link;
}

static void
read_limits (OrrUrdfReader *self, const OrrUrdfElement *limit, OrrUrdfJoint *joint)
{
  double low = orr_urdf_get_number (self, limit, "lower", 0);
  double high = orr_urdf_get_number (self, limit, "upper", 0);

  joint->speed = fmin (fabs (orr_urdf_get_number (self, limit, "velocity", 0)), BOUNDLESS);
  if (orr_urdf_get (self, limit, "effort"))
    orr_losses_add (self->robot->losses, _("Limits of effort are not imported"), joint->name);
  if (joint->type == ORR_URDF_CONTINUOUS || (low <= -BOUNDLESS && high >= BOUNDLESS))
    return;
  if (low < high)
    {
      joint->low = CLAMP (low, -BOUNDLESS, BOUNDLESS);
      joint->high = CLAMP (high, -BOUNDLESS, BOUNDLESS);
    }
  else if (!joint->mimics)
    orr_problems_add (
        self->robot->problems, ORR_SEVERITY_WARNING, self->robot->path, limit ? limit->line : joint->line,
        _("the joint “%s” is left free, since it has no lower limit below an upper one"), joint->name);
}

static void
read_motion (OrrUrdfReader *self, const OrrUrdfElement *element, OrrUrdfJoint *joint)
{
  const OrrUrdfElement *mimic = orr_urdf_find (element, "mimic"), *axis = orr_urdf_find (element, "axis");

  joint->axis = orr_vec_normalize (orr_urdf_get_vector (self, axis, "xyz", (OrrVec){ 1, 0, 0 }));
  if (axis && orr_vec_length (joint->axis) < 0.5 && joint->type != ORR_URDF_FIXED &&
      joint->type != ORR_URDF_FLOATING)
    orr_urdf_fail (self, axis->line, _("the axis of the joint “%s” has no direction"), joint->name);
  joint->mimics = mimic ? orr_urdf_require (self, mimic, "joint") : NULL;
  joint->ratio = orr_urdf_get_number (self, mimic, "multiplier", 1);
  joint->offset = orr_urdf_get_number (self, mimic, "offset", 0);
  if (orr_urdf_joint_is_simple (joint))
    read_limits (self, orr_urdf_find (element, "limit"), joint);
  else if (orr_urdf_joint_is_loose (joint) && orr_urdf_find (element, "limit"))
    orr_losses_add (self->robot->losses, _("Limits of planar and floating joints are not imported"),
                                            joint->name);
}

static void
read_joint (OrrUrdfReader *self, const OrrUrdfElement *element)
{
  OrrUrdfJoint *joint = g_new0 (OrrUrdfJoint, 1);

  g_ptr_array_add (self->robot->joints, joint);
  joint->name = orr_urdf_require (self, element, "name");
  joint->line = element->line;
  joint->type = read_type (self, element);
  joint->parent = read_end (self, element, "parent");
  joint->child = read_end (self, element, "child");
  joint->origin = orr_urdf_get_origin (self, element);
  read_motion (self, element, joint);
  note_unread (self, element,
               (const char *const[]){ "parent", "child", "origin", "axis", "limit", "mimic", NULL },
               joint->name);
  if (!g_hash_table_insert (self->joints, (gpointer) joint->name, joint))
    orr_urdf_fail (self, element->line, _("there already is a joint “%s”"), joint->name);
  if (!joint->parent || !joint->child)
    return;
  if (joint->child->joint)
    orr_urdf_fail (
        self, element->line,
        _("the joints “%s” and “%s” both carry “%s”, which closes a loop; links must make a tree"),
           joint->child->joint->name, joint->name, joint->child->name);
  joint->child->joint = joint;
  g_ptr_array_add (joint->parent->children, joint->child);
  self->robot->counts.types[joint->type]++;
  self->robot->counts.mimics += joint->mimics != NULL;
}

static void
read_each (OrrUrdfReader *self, const OrrUrdfElement *robot, const char *name,
           void (*read) (OrrUrdfReader *, const OrrUrdfElement *))
{
  for (guint i = 0; i < robot->children->len && !self->error; i++)
    if (g_str_equal (((const OrrUrdfElement *) robot->children->pdata[i])->name, name))
      read (self, robot->children->pdata[i]);
}

static void
read_robot (OrrUrdfReader *self, const OrrUrdfElement *element)
{
  OrrUrdf *robot = self->robot;
  const char *name = orr_urdf_get (self, element, "name");
  g_autofree char *raw_stem = orr_path_dup_stem (robot->path);
  g_autofree char *stem = g_filename_display_name (raw_stem);

  robot->name = name && *name ? name : g_string_chunk_insert (robot->texts, stem);
  read_each (self, element, "material", orr_urdf_note_material);
  read_each (self, element, "link", read_link);
  if (robot->links->len == 0)
    orr_urdf_fail (self, element->line, "%s", _("the robot has no links"));
  read_each (self, element, "joint", read_joint);
  note_unread (self, element, (const char *const[]){ "material", "link", "joint", NULL }, NULL);
  if (!self->error)
    orr_urdf_connect (self);
  robot->counts.links = robot->links->len;
  robot->counts.joints = robot->joints->len;
}

static OrrUrdf *
urdf_new (const char *path)
{
  OrrUrdf *self = g_new (OrrUrdf, 1);

  *self = (OrrUrdf){ .path = g_strdup (path),
                     .links = g_ptr_array_new_with_free_func (link_free),
                     .joints = g_ptr_array_new_with_free_func (g_free),
                     .problems = orr_problems_new (),
                     .losses = orr_losses_new (),
                     .texts = g_string_chunk_new (4096) };
  return self;
}

OrrUrdf *
orr_urdf_read (const char *path, GError **error)
{
  g_autoptr (OrrUrdf) robot = urdf_new (path);
  g_autoptr (GHashTable) materials = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) links = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) joints = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) unread = g_hash_table_new (g_str_hash, g_str_equal);
  OrrUrdfReader reader = { robot, NULL, materials, links, joints, files, unread };
  g_autoptr (OrrUrdfElement) element = orr_urdf_parse (&reader);

  if (element)
    read_robot (&reader, element);
  if (!reader.error)
    return g_steal_pointer (&robot);
  g_propagate_error (error, reader.error);
  return NULL;
}

void
orr_urdf_free (OrrUrdf *self)
{
  g_free (self->path);
  g_ptr_array_unref (self->links);
  g_ptr_array_unref (self->joints);
  g_ptr_array_unref (self->problems);
  orr_losses_free (self->losses);
  g_string_chunk_free (self->texts);
  g_free (self);
}
