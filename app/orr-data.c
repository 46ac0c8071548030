#include "orr-data.h"

#include "base/orr-path.h"

/* It is beside the program in a checkout, and in the data folder once installed. */
char *
orr_data_dup_folder (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = orr_path_dup_folder (program ? program : ".");
  const char *places[] = { "../../data", "../share/orrery" };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *relative = g_build_filename (places[i], name, NULL);
      g_autofree char *path = g_canonicalize_filename (relative, folder);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&path);
    }
  return g_build_filename (ORR_DATA_DIR, name, NULL);
}
