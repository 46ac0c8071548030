#include "world/orr-world-error.h"

#include "base/orr-error.h"

G_DEFINE_QUARK (orr_world_error, orr_world_error)

gboolean
orr_world_fail (GError **error, OrrWorldError code, const char *address, const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  message = orr_locate_message (address, 0, cause);
  g_set_error_literal (error, ORR_WORLD_ERROR, (int) code, message);
  return FALSE;
}
