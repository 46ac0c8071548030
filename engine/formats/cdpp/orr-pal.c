#include "formats/cdpp/orr-pal.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_RANGES 4096

/* How many numbers @line has, or 0 if it holds anything else. */
static guint
read_numbers (char *line, double numbers[5])
{
  gboolean bracketed = strchr (line, '[') && strchr (line, ';');
  OrrSpan rest;
  guint count = 0;

  /* "[0,5;1,5]" has decimal commas. */
  for (char *p = line; bracketed && *p && *p != ']'; p++)
    if (*p == ',')
      *p = '.';
  for (rest = orr_span (g_strdelimit (line, "[];,", ' ')); !orr_span_is_empty (rest);)
    {
      OrrSpan word = orr_span_split (&rest, ' ');

      if (orr_span_is_empty (word))
        continue;
      if (count == 5 || !orr_number_parse (word, &numbers[count]))
        return count == 5 ? count : 0;
      count++;
    }
  return count;
}

static OrrColor
make_color (const double *rgb)
{
  return orr_color_join ((OrrColorParts){ rgb[0] / 255, rgb[1] / 255, rgb[2] / 255, 1 });
}

GArray *
orr_pal_read (const char *path, GError **error)
{
  g_autofree char *content = orr_text_load (path, error);
  g_autoptr (GArray) ranges = orr_array_new (sizeof (OrrColorRange), NULL);
  g_autoptr (GArray) colors = orr_array_new (sizeof (OrrColor), NULL);

  if (!content)
    return NULL;

  /* Lines are "[low;high] R G B", or else "R,G,B" for every range and then "low,high" for every range. */
  for (OrrSpan text = orr_span (content); !orr_span_is_empty (text) && ranges->len < MAX_RANGES;)
    {
      g_autofree char *line = orr_span_dup (orr_span_split (&text, '\n'));
      double numbers[5];
      guint count = read_numbers (line, numbers);

      if (count == 5)
        g_array_append_vals (ranges, &(OrrColorRange){ numbers[0], numbers[1], make_color (numbers + 2) }, 1);
      else if (count == 3)
        g_array_append_vals (colors, &(OrrColor){ make_color (numbers) }, 1);
      else if (count == 2 && ranges->len < colors->len)
        g_array_append_vals (
            ranges, &(OrrColorRange){ numbers[0], numbers[1], g_array_index (colors, OrrColor, ranges->len) },
            1);
    }
  if (ranges->len > 0)
    return g_steal_pointer (&ranges);
  orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
            _("is not a palette: it has no line such as “[0;1] 255 255 255”"));
  return NULL;
}

void
orr_pal_append (const GArray *ranges, GString *text)
{

  for (guint i = 0; i < ranges->len; i++)
    {
      const OrrColorRange *range = &g_array_index (ranges, OrrColorRange, i);

      g_string_append_printf (text, "[%s;%s] %u %u %u\n", orr_number_format (range->low).text,
                              orr_number_format (range->high).text, range->color >> 24,
                              range->color >> 16 & 0xff, range->color >> 8 & 0xff);
    }
}

gboolean
orr_pal_write (const GArray *ranges, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_pal_append (ranges, text);
  return orr_output_save (path, text->str, text->len, error);
}
