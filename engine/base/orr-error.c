#include "base/orr-error.h"

G_DEFINE_QUARK (orr - error - quark, orr_error)

char *
orr_locate_message (const char *file, guint64 line, const char *cause)
{
  g_autofree char *name = file ? g_filename_display_name (file) : NULL;

  if (!name)
    return g_strdup (cause);
  if (line == 0)
    return g_strdup_printf ("%s: %s", name, cause);
  return g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s", name, line, cause);
}

gboolean
orr_fail (GError **error, OrrError code, const char *file, guint64 line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  message = orr_locate_message (file, line, cause);
  g_set_error_literal (error, ORR_ERROR, (int) code, message);
  return FALSE;
}
