#include "formats/x3d/orr-x3d-writer.h"

#include "model/orr-xml.h"

void
orr_x3d_start_tag (OrrX3dWriter *self, const char *name)
{
  g_string_append_printf (self->out, "%*s<%s", 2 * self->depth, "", name);
}

void
orr_x3d_end_empty (OrrX3dWriter *self)
{
  g_string_append (self->out, "/>\n");
}

void
orr_x3d_end_open (OrrX3dWriter *self)
{
  g_string_append (self->out, ">\n");
  self->depth++;
}

void
orr_x3d_open_tag (OrrX3dWriter *self, const char *name_and_attributes)
{
  orr_x3d_start_tag (self, name_and_attributes);
  orr_x3d_end_open (self);
}

void
orr_x3d_empty_tag (OrrX3dWriter *self, const char *name_and_attributes)
{
  orr_x3d_start_tag (self, name_and_attributes);
  orr_x3d_end_empty (self);
}

void
orr_x3d_close_tag (OrrX3dWriter *self, const char *name)
{
  g_string_append_printf (self->out, "%*s</%s>\n", 2 * --self->depth, "", name);
}

void
orr_x3d_append_number (GString *out, double number, gboolean is_first)
{
  g_string_append_printf (out, is_first ? "%s" : " %s",
                          orr_number_format_rounded (fabs (number) < 1e-9 ? 0 : number, 7).text);
}

void
orr_x3d_write_numbers (OrrX3dWriter *self, const char *name, const double *numbers, guint count)
{
  g_string_append_printf (self->out, " %s=\"", name);
  for (guint i = 0; i < count; i++)
    orr_x3d_append_number (self->out, numbers[i], i == 0);
  g_string_append_c (self->out, '"');
}

void
orr_x3d_write_vector (OrrX3dWriter *self, const char *name, OrrVec v)
{
  orr_x3d_write_numbers (self, name, (double[]){ v.x, v.y, v.z }, 3);
}

void
orr_x3d_write_color (OrrX3dWriter *self, const char *name, OrrColor color, double strength)
{
  OrrColorParts parts = orr_color_split (color);

  orr_x3d_write_vector (self, name, orr_vec_scale ((OrrVec){ parts.red, parts.green, parts.blue }, strength));
}

void
orr_x3d_write_rotation (OrrX3dWriter *self, const char *name, OrrQuat q)
{
  OrrVec axis = { q.x, q.y, q.z };
  double sine = orr_vec_length (axis);

  if (sine > 1e-7)
    orr_x3d_write_numbers (
        self, name, (double[]){ axis.x / sine, axis.y / sine, axis.z / sine, 2 * atan2 (sine, q.w) }, 4);
}

void
orr_x3d_start_transform (OrrX3dWriter *self, OrrPose pose)
{
  orr_x3d_start_tag (self, "Transform");
  orr_x3d_write_vector (self, "translation", pose.position);
  orr_x3d_write_rotation (self, "rotation", pose.rotation);
}

gboolean
orr_x3d_define (OrrX3dWriter *self, const char *tag, const char *name)
{
  gboolean is_new = g_hash_table_add (self->defined, g_strdup (name));

  orr_x3d_start_tag (self, tag);
  orr_xml_append_attribute (self->out, is_new ? "DEF" : "USE", name);
  if (!is_new)
    orr_x3d_end_empty (self);
  return is_new;
}

void
orr_x3d_append_strings (GString *list, const char *text)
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
