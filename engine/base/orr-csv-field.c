#include "base/orr-csv-field.h"

#include "base/orr-number.h"

/* Spreadsheets look past white space. A sign alone is harmless, and a signed number must stay a number. */
static gboolean
is_formula (const char *text)
{
  double number;

  while (g_ascii_isspace (*text))
    text++;
  return *text && text[1] && strchr ("=+-@", *text) && !orr_number_parse (orr_span (text), &number);
}

gboolean
orr_csv_append_field (GString *out, const char *text)
{
  /* In some countries a spreadsheet also splits at semicolons and tabs. */
  gboolean is_quoted = strpbrk (text, ",;\t\"\r\n") != NULL, is_defused = is_formula (text);

  if (is_quoted)
    g_string_append_c (out, '"');
  if (is_defused)
    g_string_append_c (out, '\'');
  for (const char *p = text; *p; p++)
    {
      if (*p == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *p);
    }
  if (is_quoted)
    g_string_append_c (out, '"');
  return is_defused;
}
