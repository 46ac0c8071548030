#include "model/orr-xml-content.h"

#define STEP 2 /* of indentation */

int
orr_type_find_content (const OrrType *self)
{
  int last = (int) self->n_properties - 1;

  return last >= 0 && (self->properties[last].flags & ORR_PROPERTY_CONTENT) ? last : -1;
}

/* Rules are full of comparisons, so only what XML insists on is escaped. */
static void
append_line (GString *out, OrrSpan line)
{
  for (const char *p = line.start; p < line.end; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == '&')
        g_string_append (out, "&amp;");
      else if (c == '<')
        g_string_append (out, "&lt;");
      else if (c == '>' && p > line.start && p[-1] == ']')
        g_string_append (out, "&gt;");
      else if (c == '\r')
        g_string_append (out, "&#13;");
      else
        g_string_append_unichar (out, (c < ' ' && c != '\t') || c == 0xfffe || c == 0xffff ? 0xfffd : c);
    }
}

void
orr_xml_content_append (GString *out, const char *text, int indent)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  OrrSpan rest = orr_span (valid), line;

  do
    {
      line = orr_span_split (&rest, '\n');
      if (!orr_span_is_empty (line))
        g_string_append_printf (out, "%*s", indent + STEP, "");
      append_line (out, line);
      g_string_append_c (out, '\n');
    }
  while (line.end < rest.end);
}

static gsize
measure_indent (OrrSpan line)
{
  const char *p = line.start;

  while (p < line.end && (*p == ' ' || *p == '\t'))
    p++;
  return (gsize) (p - line.start);
}

static gboolean
is_blank (OrrSpan line)
{
  return measure_indent (line) == orr_span_length (line);
}

/* Takes off the lines that the tags are on, and returns the most that the rest can be indented by. */
static gsize
trim_tag_lines (OrrSpan *text)
{
  const char *last_end = memrchr (text->start, '\n', orr_span_length (*text));
  OrrSpan rest = *text, last = { last_end ? last_end + 1 : text->start, text->end };
  if (is_blank (orr_span_split (&rest, '\n')))
    *text = rest;
  if (!is_blank (last))
    return G_MAXSIZE;
  text->end = last.start > text->start ? last.start - 1 : text->start;
  return orr_span_length (last) + STEP;
}

char *
orr_xml_content_read (OrrSpan between)
{
  GString *text = g_string_new (NULL);
  gsize indent = trim_tag_lines (&between);

  for (OrrSpan rest = between; !orr_span_is_empty (rest);)
    {
      OrrSpan line = orr_span_split (&rest, '\n');

      indent = is_blank (line) ? indent : MIN (indent, measure_indent (line));
    }
  while (!orr_span_is_empty (between))
    {
      OrrSpan line = orr_span_split (&between, '\n');

      line.start += MIN (indent, measure_indent (line));
      g_string_append_len (text, line.start, (gssize) orr_span_length (line) + (line.end < between.end));
    }
  return g_string_free (text, FALSE);
}
