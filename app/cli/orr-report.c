#include "orr-report.h"

#include "base/orr-text.h"
#include "orr-cli.h"

#include <stdio.h>

int
orr_print (GString *text)
{
  fwrite (text->str, 1, text->len, stdout);
  g_string_free (text, TRUE);
  return ORR_EXIT_SUCCESS;
}

void
orr_report_add_raw (OrrReport *self, const char *key, const char *value)
{
  if (self->json)
    g_string_append_printf (self->text, "%s\"%s\":%s", self->text->len ? "," : "{", key, value);
  else
    g_string_append_printf (self->text, "%-*s %s\n", MAX (self->key_width, 13), key, value);
}

void
orr_report_add_number (OrrReport *self, const char *key, double number)
{
  orr_report_add_raw (self, key, orr_number_format (number).text);
}

void
orr_report_add_text (OrrReport *self, const char *key, const char *value)
{
  g_autoptr (GString) quoted = g_string_new (value ? NULL : "null");

  if (value)
    orr_text_append_json (quoted, value);
  orr_report_add_raw (self, key, self->json ? quoted->str : value ? value : "-");
}

void
orr_report_add_paths (OrrReport *self, const char *key, const GPtrArray *paths)
{
  g_autoptr (GString) list = g_string_new ("[");

  for (guint i = 0; i < paths->len; i++)
    {
      orr_text_append_json (i ? g_string_append_c (list, ',') : list, paths->pdata[i]);
      if (!self->json)
        orr_report_add_raw (self, i ? "" : key, paths->pdata[i]);
    }
  if (self->json)
    orr_report_add_raw (self, key, g_string_append_c (list, ']')->str);
}

int
orr_report_print (OrrReport *self)
{
  return orr_print (self->json ? g_string_append (self->text, "}\n") : self->text);
}
