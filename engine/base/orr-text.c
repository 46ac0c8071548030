#include "base/orr-text.h"

#include "base/orr-error.h"
#include "base/orr-text-reader.h"

#include <glib/gi18n-lib.h>

#define MAX_LOADED (256 << 20)

static gunichar
decode_windows_1252 (const char *byte)
{
  g_autofree char *converted = NULL;

  if ((guchar) *byte >= 0xa0)
    return (guchar) *byte;
  converted = g_convert (byte, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  return converted ? g_utf8_get_char (converted) : 0xfffd;
}

void
orr_text_append (GString *out, OrrSpan text)
{
  while (text.start < text.end)
    {
      const char *valid_end;
      gsize from = out->len;

      g_utf8_validate_len (text.start, orr_span_length (text), &valid_end);
      g_string_append_len (out, text.start, valid_end - text.start);
      for (gsize i = from; i < out->len; i++)
        if (orr_is_blank (out->str[i]) && out->str[i] != '\n')
          out->str[i] = ' ';
      if (valid_end == text.end)
        break;
      g_string_append_unichar (out, *valid_end ? decode_windows_1252 (valid_end) : ' ');
      text.start = valid_end + 1;
    }
}

char *
orr_text_dup (OrrSpan text)
{
  GString *out = g_string_sized_new (orr_span_length (text));

  orr_text_append (out, text);
  return g_string_free (out, FALSE);
}

char *
orr_text_dup_excerpt (OrrSpan text, guint max_characters)
{
  OrrSpan head = { text.start, text.start + MIN (orr_span_length (text), (gsize) (max_characters + 2) * 4) };
  g_autofree char *line = g_strdelimit (orr_text_dup (orr_span_trim (head)), "\n", ' ');

  if (g_utf8_strlen (line, -1) <= (glong) max_characters)
    return g_steal_pointer (&line);
  *g_utf8_offset_to_pointer (line, max_characters) = '\0';
  return g_strconcat (line, "…", NULL);
}

char *
orr_text_load (const char *path, GError **error)
{
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, error);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *block = g_malloc (ORR_TEXT_BLOCK_CAPACITY);
  gssize size;

  if (!reader)
    return NULL;
  while ((size = orr_text_reader_read (reader, block, error)) > 0)
    {
      if (text->len > MAX_LOADED)
        {
          orr_fail (error, ORR_ERROR_LIMIT, path, 0, "%s", _("is larger than the limit of 256 MB"));
          return NULL;
        }
      orr_text_append (text, (OrrSpan){ block, block + size });
    }
  return size < 0 ? NULL : g_string_free (g_steal_pointer (&text), FALSE);
}

void
orr_text_append_json (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_string_append_c (out, '"');
  for (const char *p = valid; *p; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_printf (out, "\\%c", *p);
      else if ((guchar) *p < ' ')
        g_string_append_printf (out, "\\u%04x", (guint) *p);
      else
        g_string_append_c (out, *p);
    }
  g_string_append_c (out, '"');
}
