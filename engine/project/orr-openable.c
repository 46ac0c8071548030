#include "project/orr-openable.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
const OrrOpenable orr_openables[ORR_N_OPENABLE] = {
  [ORR_OPENABLE_SCENE] = { N_("Scenes and bundles"), "orrery orrpack" },
  [ORR_OPENABLE_RECORDING] = { N_("Recordings"), "orrun" },
  [ORR_OPENABLE_LOG] = { N_("CD++ and Cadmium logs"), "log log* txt csv gz" },
  [ORR_OPENABLE_TABLE] = { N_("Tables of values or poses"), "csv tsv tab" },
  [ORR_OPENABLE_MODEL] = { N_("CD++ models"), "ma" },
  [ORR_OPENABLE_ROBOT] = { N_("URDF robots"), "urdf" },
  [ORR_OPENABLE_CITY] = { N_("CityGML cities"), "gml citygml" },
  [ORR_OPENABLE_WORLD] = { N_("Shared worlds"), "world" },
};
/* clang-format on */

OrrOpenableKind
orr_openable_guess (const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot ? dot + 1 : "", -1);

  for (OrrOpenableKind kind = 0; kind < ORR_N_OPENABLE; kind++)
    {
      g_auto (GStrv) suffixes = g_strsplit (orr_openables[kind].suffixes, " ", -1);

      if (g_strv_contains ((const char *const *) suffixes, suffix))
        return kind;
    }
  return ORR_OPENABLE_LOG;
}
