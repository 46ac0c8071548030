#include "formats/mesh/orr-ply-check.h"

#include "base/orr-array.h"
#include "base/orr-error.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#define MAX_HEADER_SIZE 1000000

/* A line of the header: an element, or one of the properties that follow it. */
typedef struct
{
  gboolean is_element;
  guint64 count;     /* of an element */
  guint size;        /* of a property's value, in bytes */
  guint length_size; /* of a list; 0 for one value */
} Declaration;

typedef struct
{
  const char *next, *end;
  gboolean is_text, is_big_endian;
} Body;

static guint
measure_type (const char *type)
{
  return strstr (type, "char") || strstr (type, "int8")   ? 1
         : strstr (type, "short") || strstr (type, "16")  ? 2
         : strstr (type, "double") || strstr (type, "64") ? 8
                                                          : 4;
}

static GArray *
read_header (const char *header, Body *body)
{
  g_auto (GStrv) lines = g_strsplit_set (header, "\r\n", -1);
  GArray *declarations = orr_array_new (sizeof (Declaration), NULL);

  for (char **line = lines; *line; line++)
    {
      char words[4][32] = { "", "", "", "" };
      Declaration declaration = { 0 };

      if (sscanf (*line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]) < 2)
        continue;
      if (g_str_equal (words[0], "format"))
        {
          body->is_text = g_str_equal (words[1], "ascii");
          body->is_big_endian = g_str_equal (words[1], "binary_big_endian");
        }
      else if (g_str_equal (words[0], "element"))
        declaration = (Declaration){ TRUE, g_ascii_strtoull (words[2], NULL, 10) };
      else if (g_str_equal (words[0], "property") && g_str_equal (words[1], "list"))
        declaration =
            (Declaration){ .size = measure_type (words[3]), .length_size = measure_type (words[2]) };
      else if (g_str_equal (words[0], "property"))
        declaration.size = measure_type (words[1]);
      if (declaration.is_element || declaration.size > 0)
        g_array_append_val (declarations, declaration);
    }
  return declarations;
}

/* Passes one value, which @number gets if it is whole. FALSE at the end. */
static gboolean
take_value (Body *self, guint size, guint64 *number)
{
  const char *start;

  *number = 0;
  if (!self->is_text)
    {
      if (size > (gsize) (self->end - self->next))
        return FALSE;
      for (guint i = 0; i < size; i++)
        *number = *number << 8 | (guint8) self->next[self->is_big_endian ? i : size - 1 - i];
      self->next += size;
      return TRUE;
    }
  while (self->next < self->end && g_ascii_isspace (*self->next))
    self->next++;
  for (start = self->next; self->next < self->end && !g_ascii_isspace (*self->next); self->next++)
    *number = *number * 10 + (guint8) (*self->next - '0');
  return self->next > start;
}

static gboolean
take_property (Body *self, const Declaration *property)
{
  guint64 length = 1;
  guint64 value;

  if (property->length_size > 0 && !take_value (self, property->length_size, &length))
    return FALSE;
  for (guint64 i = 0; i < length; i++)
    if (!take_value (self, property->size, &value))
      return FALSE;
  return TRUE;
}

static gboolean
take_element (Body *self, const Declaration *element, const Declaration *end)
{
  guint n_properties = 0;

  while (element + 1 + n_properties < end && !element[1 + n_properties].is_element)
    n_properties++;
  for (guint64 i = 0; i < element->count; i++)
    {
      if (n_properties == 0)
        return FALSE;
      for (guint property = 1; property <= n_properties; property++)
        if (!take_property (self, &element[property]))
          return FALSE;
    }
  return TRUE;
}

gboolean
orr_ply_check (GBytes *bytes, const char *path, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *mark =
      size > 0 ? memmem (data, MIN (size, MAX_HEADER_SIZE), "\nend_header", strlen ("\nend_header")) : NULL;
  const char *last = mark ? memchr (mark + 1, '\n', (gsize) (data + size - mark - 1)) : NULL;
  g_autofree char *header = NULL;
  g_autoptr (GArray) declarations = NULL;
  Body body;

  if (!last)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                     _("is not a whole PLY file: it has no line “end_header”"));
  header = g_strndup (data, (gsize) (mark - data));
  body = (Body){ last + 1, data + size };
  declarations = read_header (header, &body);
  for (guint i = 0; i < declarations->len; i++)
    {
      const Declaration *first = &g_array_index (declarations, Declaration, 0);

      if (first[i].is_element && !take_element (&body, first + i, first + declarations->len))
        return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                         _("is cut short: it has less than its header lists"));
    }
  return TRUE;
}
