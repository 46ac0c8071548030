#include "base/orr-dynamic.h"

#include <gmodule.h>

gboolean
orr_dynamic_load (const char *library, const char *const *names, gpointer functions)
{
  GModule *module = g_module_open (library, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  if (!module)
    return FALSE;
  g_module_make_resident (module);
  for (guint i = 0; names[i]; i++)
    if (!g_module_symbol (module, names[i], (gpointer *) functions + i))
      return FALSE;
  return TRUE;
}
