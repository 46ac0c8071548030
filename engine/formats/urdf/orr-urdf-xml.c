/* The elements of a robot's file, and their attributes as names and numbers. */

#include "base/orr-text.h"
#include "formats/urdf/orr-urdf-private.h"
#include "model/orr-xml-parser.h"

#include <glib/gstdio.h>

/* Nothing lies deeper than robot/link/visual/geometry/mesh. */
#define DEEPEST 5

/* Far beyond any robot, and within what a document holds. */
#define LARGEST 1e6

typedef struct
{
  OrrUrdfReader *reader;
  OrrUrdfElement *open[DEEPEST];
  guint depth;
} Parser;

void
orr_urdf_fail (OrrUrdfReader *self, guint line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  if (!self->error)
    orr_fail (&self->error, ORR_ERROR_INVALID, self->robot->path, line, "%s", cause);
}

static void
refuse_xacro (OrrUrdfReader *self, guint line)
{
  orr_urdf_fail (self, line, "%s",
                 _("this is xacro, whose macros Orrery does not run; expand them first, as with "
                   "“xacro robot.xacro > robot.urdf”"));
}

void
orr_urdf_element_free (OrrUrdfElement *element)
{
  g_free (element->attributes);
  g_ptr_array_unref (element->children);
  g_free (element);
}

static OrrUrdfElement *
copy_element (const OrrXmlElement *source, GStringChunk *texts)
{
  OrrUrdfElement *element = g_new (OrrUrdfElement, 1);

  *element = (OrrUrdfElement){ g_string_chunk_insert_const (texts, source->name), source->line,
                               g_new0 (const char *, 2 * (gsize) source->n_attributes + 1),
                               g_ptr_array_new_with_free_func ((GDestroyNotify) orr_urdf_element_free) };
  for (guint i = 0, count = 0; i < source->n_attributes; i++)
    if (!source->attributes[i].prefix)
      {
        element->attributes[count++] = g_string_chunk_insert_const (texts, source->attributes[i].name);
        element->attributes[count++] = g_string_chunk_insert (texts, source->attributes[i].value);
      }
  return element;
}

static OrrXmlVerdict
on_open (gpointer data, const OrrXmlElement *source)
{
  Parser *self = data;

  if (g_strcmp0 (source->prefix, "xacro") == 0)
    refuse_xacro (self->reader, source->line);
  else if (self->depth == 0 && !g_str_equal (source->name, "robot"))
    orr_urdf_fail (self->reader, source->line, _("a URDF file starts with <robot>, not <%s>"), source->name);
  if (self->reader->error)
    return ORR_XML_STOP;
  if (self->depth == DEEPEST)
    return ORR_XML_KEEP;
  self->open[self->depth] = copy_element (source, self->reader->robot->texts);
  if (self->depth > 0)
    g_ptr_array_add (self->open[self->depth - 1]->children, self->open[self->depth]);
  self->depth++;
  return ORR_XML_READ;
}

static void
on_close (gpointer data)
{
  ((Parser *) data)->depth--;
}

static void
on_other (gpointer data, const char *xml, guint line)
{
}

static char *
load (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || status.st_size <= (goffset) ORR_URDF_MAX_MEGABYTES << 20)
    return orr_text_load (path, error);
  orr_fail (error, ORR_ERROR_LIMIT, path, 0, _("is larger than the limit of %d MB"), ORR_URDF_MAX_MEGABYTES);
  return NULL;
}

/* The text is UTF-8 by now, whatever it declares. Nor does ROS mind what comes before the declaration. */
static void
blank_declaration (char *text)
{
  char *start = strstr (text, "<?xml ");
  const char *end = start ? strstr (start, "?>") : NULL;

  for (; end && start < end + 2; start++)
    *start = *start == '\n' ? '\n' : ' ';
}

OrrUrdfElement *
orr_urdf_parse (OrrUrdfReader *self)
{
  static const OrrXmlHandler handler = { on_open, on_close, on_other };
  g_autofree char *text = load (self->robot->path, &self->error);
  g_autoptr (GError) fault = NULL;
  Parser parser = { self };

  if (!text)
    return NULL;
  blank_declaration (text);
  if (!orr_xml_parser_run (orr_span (text), self->robot->path, &handler, &parser, &fault) && !self->error)
    self->error = g_steal_pointer (&fault);
  if (self->error)
    g_clear_pointer (&parser.open[0], orr_urdf_element_free);
  return parser.open[0];
}

const OrrUrdfElement *
orr_urdf_find (const OrrUrdfElement *element, const char *name)
{
  for (guint i = 0; element && i < element->children->len; i++)
    if (g_str_equal (((const OrrUrdfElement *) element->children->pdata[i])->name, name))
      return element->children->pdata[i];
  return NULL;
}

const char *
orr_urdf_get (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute)
{
  for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
    if (g_str_equal (pair[0], attribute))
      {
        if (strstr (pair[1], "${") || strstr (pair[1], "$(arg "))
          refuse_xacro (self, element->line);
        return pair[1];
      }
  return NULL;
}

const char *
orr_urdf_require (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute)
{
  const char *text = orr_urdf_get (self, element, attribute);

  if (text && *text)
    return text;
  orr_urdf_fail (self, element->line, _("<%s> needs the attribute “%s”"), element->name, attribute);
  return "";
}

static gboolean
parse_numbers (const char *text, guint count, double *numbers)
{
  static const char spaces[] = " \t\n";

  for (guint i = 0; i < count; i++)
    {
      const char *start = text + strspn (text, spaces);

      text = start + strcspn (start, spaces);
      if (!orr_number_parse ((OrrSpan){ start, text }, &numbers[i]))
        return FALSE;
    }
  return text[strspn (text, spaces)] == '\0';
}

void
orr_urdf_get_numbers (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute, guint count,
                      double *numbers)
{
  const char *text = orr_urdf_get (self, element, attribute);
  g_autofree char *excerpt = NULL;

  if (!text || parse_numbers (text, count, numbers))
    return;
  excerpt = orr_text_dup_excerpt (orr_span (text), 60);
  if (count == 1)
    orr_urdf_fail (self, element->line,
                   _("“%s” of <%s> must be a number, not “%s”"), attribute, element->name, excerpt);
  else
    orr_urdf_fail (self, element->line,
                   _("“%s” of <%s> must be %u numbers with spaces between them, not “%s”"), attribute,
                      element->name, count, excerpt);
}

double
orr_urdf_get_number (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute,
                     double otherwise)
{
  orr_urdf_get_numbers (self, element, attribute, 1, &otherwise);
  return otherwise;
}

OrrVec
orr_urdf_get_vector (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute,
                     OrrVec otherwise)
{
  double parts[] = { otherwise.x, otherwise.y, otherwise.z };

  orr_urdf_get_numbers (self, element, attribute, 3, parts);
  if (element && orr_vec_length (orr_vec_load (parts)) > LARGEST)
    orr_urdf_fail (self, element->line,
                   _("“%s” of <%s> is past the limit of a million"), attribute, element->name);
  return orr_vec_load (parts);
}

OrrPose
orr_urdf_get_origin (OrrUrdfReader *self, const OrrUrdfElement *holder)
{
  const OrrUrdfElement *origin = orr_urdf_find (holder, "origin");
  OrrVec angles = orr_urdf_get_vector (self, origin, "rpy", (OrrVec){ 0 });
  OrrPose pose = { orr_urdf_get_vector (self, origin, "xyz", (OrrVec){ 0 }),
                   orr_quat_from_degrees (orr_vec_scale (angles, 1 / ORR_DEGREE)) };
  double q[] = { pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w };
  double length;

  orr_urdf_get_numbers (self, origin, "quat_xyzw", 4, q);
  length = hypot (hypot (q[0], q[1]), hypot (q[2], q[3]));
  if (length > 0)
    pose.rotation = (OrrQuat){ q[0] / length, q[1] / length, q[2] / length, q[3] / length };
  return pose;
}
