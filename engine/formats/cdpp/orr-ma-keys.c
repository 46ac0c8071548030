#include "base/orr-error.h"
#include "formats/cdpp/orr-ma-text.h"

const GPtrArray *
orr_ma_section_get_all (const OrrMaSection *self, const char *key)
{
  return self ? g_hash_table_lookup (self->keys, key) : NULL;
}

const OrrMaEntry *
orr_ma_section_get (const OrrMaSection *self, const char *key)
{
  const GPtrArray *entries = orr_ma_section_get_all (self, key);

  return entries ? entries->pdata[0] : NULL;
}

GStrv
orr_ma_section_dup_words (const OrrMaSection *self, const char *key)
{
  const GPtrArray *entries = orr_ma_section_get_all (self, key);
  GPtrArray *words = g_ptr_array_new ();

  for (guint i = 0; entries && i < entries->len; i++)
    for (OrrSpan rest = orr_span (((const OrrMaEntry *) entries->pdata[i])->text->str);
         !orr_span_is_empty (rest) && *rest.start != '#';)
      {
        OrrSpan word = orr_span_split (&rest, ' ');

        g_ptr_array_add (words, g_ascii_strdown (word.start, (gssize) orr_span_length (word)));
      }
  g_ptr_array_add (words, NULL);
  return (GStrv) g_ptr_array_free (words, FALSE);
}

char *
orr_ma_section_dup_word (const OrrMaSection *self, const char *key)
{
  g_auto (GStrv) words = orr_ma_section_dup_words (self, key);

  return g_strdup (words[0] ? words[0] : "");
}

void
orr_ma_entry_report (const OrrMaEntry *self, GPtrArray *problems, OrrSeverity severity, const char *format,
                     ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  orr_problems_add (problems, severity, self->file, self->line, "%s", message)->column = self->column;
}

gboolean
orr_ma_entry_fail (const OrrMaEntry *self, GError **error, int code, const char *format, ...)
{
  g_autofree char *place = g_strdup_printf ("%s:%u", self->file, self->line);
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return orr_fail (error, (OrrError) code, self->column ? place : self->file,
                   self->column ? self->column : self->line, "%s", message);
}
