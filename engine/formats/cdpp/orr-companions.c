#include "formats/cdpp/orr-companions.h"

#include "base/orr-array.h"
#include "base/orr-path.h"
#include "formats/cdpp/orr-ma.h"
#include "formats/log/orr-log.h"

#define CLEAR_FIT 0.75
#define MAX_FOLDERS 64
#define MAX_FILES 256

/* A file or folder, and how many steps away it is. */
typedef struct
{
  char *path;
  guint distance;
} Place;

static void
place_clear (gpointer data)
{
  g_free (((Place *) data)->path);
}

static void
add_place (GArray *places, const char *path, guint distance)
{
  for (guint i = 0; i < places->len; i++)
    if (g_str_equal (g_array_index (places, Place, i).path, path))
      return;
  g_array_append_vals (places, &(Place){ g_strdup (path), distance }, 1);
}

static gboolean
is_named_like (const char *path, const char *pattern)
{
  g_autofree char *name = g_filename_display_basename (path);

  return g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0);
}

/* A folder for one side of a project, unlike one for a project of its own. */
static gboolean
is_role_folder (const char *path)
{
  return is_named_like (path,
                        "^(models?|modelos?|src|sources?|in|inputs?|runs?|out)$|log|result|output|salida");
}

static void
add_subfolders (GArray *folders, const char *folder, guint distance, gboolean roles_only)
{
  g_autoptr (GPtrArray) children = orr_path_list (folder, G_FILE_TEST_IS_DIR);

  for (guint i = 0; i < children->len && folders->len < MAX_FOLDERS; i++)
    if (!roles_only || is_role_folder (children->pdata[i]))
      add_place (folders, children->pdata[i], distance);
}

/* The files whose names match @pattern in the folder of @path, one level up or down, and two levels away
 * through folders such as "results". */
static GArray *
list_nearby (const char *path, const char *pattern)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autofree char *grandparent = g_path_get_dirname (parent);
  g_autoptr (GArray) folders = orr_array_new (sizeof (Place), place_clear);
  GArray *files = orr_array_new (sizeof (Place), place_clear);

  add_place (folders, folder, 0);
  add_place (folders, parent, 1);
  add_subfolders (folders, folder, 1, FALSE);
  for (guint i = 2, n_near = folders->len; i < n_near; i++)
    if (is_role_folder (g_array_index (folders, Place, i).path))
      add_subfolders (folders, g_array_index (folders, Place, i).path, 2, FALSE);
  if (is_role_folder (folder) || is_role_folder (parent))
    add_place (folders, grandparent, 2);
  add_subfolders (folders, parent, 2, !is_role_folder (folder));
  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (GPtrArray) paths =
          orr_path_list (g_array_index (folders, Place, i).path, G_FILE_TEST_IS_REGULAR);

      for (guint p = 0; p < paths->len && files->len < MAX_FILES; p++)
        if (is_named_like (paths->pdata[p], pattern))
          add_place (files, paths->pdata[p], g_array_index (folders, Place, i).distance);
    }
  return files;
}

static OrrBlueprint *
read_outline (const char *model, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  return orr_ma_read (model, NULL, problems, error);
}

char *
orr_companions_find_model (const char *log, const OrrTrace *trace, char **rival)
{
  g_autoptr (GArray) models = list_nearby (log, "\\.ma$");
  const char *best[2] = { NULL, NULL };
  double scores[2] = { 0, 0 };

  for (guint i = 0; i < models->len; i++)
    {
      const Place *model = &g_array_index (models, Place, i);
      g_autoptr (OrrBlueprint) blueprint = read_outline (model->path, NULL);
      double fit = blueprint ? orr_blueprint_measure_fit (blueprint, trace) : 0;
      double score = fit + 0.1 * orr_path_compare_names (log, model->path) - 0.12 * model->distance;
      guint rank = score > scores[0] ? 0 : 1;

      if (fit < CLEAR_FIT || score <= scores[1])
        continue;
      best[1] = best[0];
      scores[1] = scores[0];
      best[rank] = model->path;
      scores[rank] = score;
    }
  *rival = best[1] && scores[0] - scores[1] < 0.002 ? g_strdup (best[1]) : NULL;
  return g_strdup (best[0]);
}

static double
rate_palette (const char *palette, const char *const *others)
{
  return (others[0] ? orr_path_compare_names (palette, others[0]) : 0) +
         (others[1] ? orr_path_compare_names (palette, others[1]) : 0);
}

static int
compare_palettes (gconstpointer a, gconstpointer b, gpointer others)
{
  return ORR_COMPARE (rate_palette (*(char *const *) b, others), rate_palette (*(char *const *) a, others));
}

GPtrArray *
orr_companions_list_palettes (const char *log, const char *model)
{
  const char *others[] = { model, log };
  GPtrArray *palettes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *folder = others[i] ? orr_path_dup_folder (others[i]) : NULL;
      g_autoptr (GPtrArray) paths = folder ? orr_path_list (folder, G_FILE_TEST_IS_REGULAR) : NULL;

      for (guint p = 0; paths && p < paths->len; p++)
        if (orr_path_has_extension (paths->pdata[p], ".pal") &&
            !g_ptr_array_find_with_equal_func (palettes, paths->pdata[p], g_str_equal, NULL))
          g_ptr_array_add (palettes, g_strdup (paths->pdata[p]));
    }
  g_ptr_array_sort_with_data (palettes, compare_palettes, others);
  return palettes;
}

GPtrArray *
orr_companions_list_logs (const char *model, GError **error)
{
  g_autoptr (OrrBlueprint) blueprint = read_outline (model, error);
  g_autoptr (GArray) candidates = NULL;
  g_autoptr (GHashTable) taken = NULL; /* the parts and twins of logs that are listed */
  GPtrArray *logs;

  if (!blueprint)
    return NULL;
  candidates = list_nearby (model, "\\.(log[0-9]*|txt|csv)(\\.gz)?$");
  taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  logs = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < candidates->len; i++)
    {
      const char *path = g_array_index (candidates, Place, i).path;
      g_autoptr (OrrLogFiles) files =
          g_hash_table_contains (taken, path) ? NULL : orr_log_files_find (path, TRUE, NULL);
      g_autoptr (OrrTrace) head = files ? orr_log_peek (files) : NULL;

      if (!head || orr_blueprint_measure_fit (blueprint, head) < CLEAR_FIT)
        continue;
      g_ptr_array_add (logs, g_strdup (path));
      for (guint p = 0; p < files->paths->len; p++)
        g_hash_table_add (taken, g_strdup (files->paths->pdata[p]));
    }
  return logs;
}
