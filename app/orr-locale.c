#include "orr-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void
orr_locale_init (void)
{
  const char *folder = g_getenv ("ORRERY_LOCALE_DIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder ? folder : ORR_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
