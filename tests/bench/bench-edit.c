/* Measures opening and editing generated documents in the real window, against the project's targets. */

#include "bench.h"
#include "edit-probe.h"
#include "log-generator.h"
#include "model/orr-machine-edit.h"
#include "model/orr-xml.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define LARGE 100000
#define SMALL 10000
#define RULE_MS 200

typedef struct
{
  const char *name;
  guint per_platform; /* 0 for no platforms */
  gboolean dressed;   /* each model has two states and two rules */
} SceneShape;

static const SceneShape scenes[] = { { "flat" }, { "nested", 100 }, { "dressed", 100, TRUE }, { NULL } };
static const LogShape logs[] = { { "cells", LOG_CLASSIC, .side = 100 },
                                 { "coupled", LOG_COUPLED },
                                 { "cadmium-numbers", LOG_CSV, .side = 100 },
                                 { NULL } };

static gboolean keep;
static char *only, *probed;

static const OrrNode *
add_model (OrrDocument *document, const OrrNode *parent, guint number, guint columns, double spacing)
{
  OrrNode *model = orr_node_new (&orr_model_type, orr_document_make_id (document));
  g_autofree char *name = g_strdup_printf ("model %u", number);
  guint row = number / columns;

  orr_node_init (model, "name", (OrrDatum){ .text = name });
  orr_node_init (model, "position", (OrrDatum){ .vector = { number % columns * spacing, row * spacing, 0 } });
  orr_node_init (model, "color", (OrrDatum){ .integer = orr_color_category (number % 7) });
  return orr_document_insert (document, model, parent, NULL);
}

static gboolean
generate (const SceneShape *shape, guint n_nodes, const char *path, GError **error)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *parent = root;

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  for (guint i = 0; i < n_nodes / (shape->dressed ? 5 : 1); i++)
    {
      const OrrNode *model;

      if (shape->per_platform && i % shape->per_platform == 0)
        {
          parent = add_model (document, root, i / shape->per_platform, 32, 30);
          continue;
        }
      model = add_model (document, parent, shape->per_platform ? i % shape->per_platform : i,
                         shape->per_platform ? 10 : 316, 2.5);
      if (!shape->dressed)
        continue;
      orr_edit_add_rule (document, model, NULL, "start", ORR_DIRECTION_INPUT);
      orr_edit_add_rule (document, model, orr_node_find_child (model, &orr_state_type), "done",
                         ORR_DIRECTION_OUTPUT);
    }
  orr_document_commit (document);
  return orr_xml_save (document, path, error);
}

typedef double Runs[N_EDIT_FIGURES][N_RUNS];

static gboolean
measure (const char *path, Runs runs, guint round, GError **error)
{
  g_autofree char *figures = bench_run ((const char *[]){ "/proc/self/exe", "--probe", path, NULL }, error);
  char *next = figures;

  for (guint i = 0; figures && i < N_EDIT_FIGURES; i++)
    runs[i][round] = g_ascii_strtod (next, &next);
  return figures != NULL;
}

static double
get_median (double runs[N_RUNS])
{
  return bench_percentile (runs, N_RUNS, 0.5);
}

static void
report_scene (const SceneShape *shape, Runs large, Runs small, double xmllint)
{
  static const char *const names[] = { "open",   "pick",      "select", "move",
                                       "rename", "duplicate", "delete", "undo" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s 100,000 nodes %s", shape->name, names[i]);
      g_autofree char *note =
          i == EDIT_OPEN ? g_strdup_printf ("%.2f× xmllint --noout, of 2×", get_median (large[i]) / xmllint)
                         : g_strdup_printf ("%.2f ms at 10,000 nodes", get_median (small[i]));

      bench_report (name, get_median (large[i]), i == EDIT_OPEN ? 2 * xmllint : FRAME_MS, "ms", note);
    }
}

static gboolean
bench_scene (const SceneShape *shape, const char *folder, GError **error)
{
  g_autofree char *large_path = g_strdup_printf ("%s/%s-large.orrery", folder, shape->name);
  g_autofree char *small_path = g_strdup_printf ("%s/%s-small.orrery", folder, shape->name);
  gboolean ok = generate (shape, LARGE, large_path, error) && generate (shape, SMALL, small_path, error);
  double xmllint[N_RUNS];
  Runs large, small;

  for (guint round = 0; ok && round < N_RUNS; round++)
    {
      double start = bench_now ();
      g_autofree char *output = bench_run ((const char *[]){ "xmllint", "--noout", large_path, NULL }, error);

      xmllint[round] = bench_now () - start;
      ok = output && measure (large_path, large, round, error) && measure (small_path, small, round, error);
    }
  if (ok)
    report_scene (shape, large, small, get_median (xmllint));
  if (!keep)
    {
      g_unlink (large_path);
      g_unlink (small_path);
    }
  return ok;
}

static gboolean
bench_rules (const LogShape *shape, const char *folder, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.log", folder, shape->name);
  static const char *const kinds[] = { "range", "condition", "action" };
  gboolean ok = log_generate (shape, 100000000, path, error);
  Runs runs;

  for (guint round = 0; ok && round < N_RUNS; round++)
    ok = measure (path, runs, round, error);
  for (guint i = 0; ok && i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s 100 MB rule's %s", shape->name, kinds[i]);

      bench_report (name, get_median (runs[EDIT_RANGE + i]), RULE_MS, "ms", "");
    }
  if (!keep)
    g_unlink (path);
  return ok;
}

static gboolean
bench (const char *folder, GError **error)
{
  g_mkdir_with_parents (folder, 0777);
  for (const SceneShape *shape = scenes; shape->name; shape++)
    if ((!only || strstr (shape->name, only)) && !bench_scene (shape, folder, error))
      return FALSE;
  for (const LogShape *shape = logs; shape->name; shape++)
    if ((!only || strstr (shape->name, only)) && !bench_rules (shape, folder, error))
      return FALSE;
  return TRUE;
}

static gboolean
print_probe (void)
{
  g_autofree char *home = g_strconcat (probed, ".home", NULL);
  double figures[N_EDIT_FIGURES];
  gboolean ok;

  bench_isolate_window (home);
  ok = edit_probe (probed, figures);
  for (guint i = 0; ok && i < N_EDIT_FIGURES; i++)
    printf ("%s%c", orr_number_format_rounded (figures[i], 5).text, i + 1 < N_EDIT_FIGURES ? ' ' : '\n');
  g_free (bench_run ((const char *[]){ "rm", "-rf", "--", home, NULL }, NULL));
  return ok;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure the files whose names contain WORD", "WORD" },
    { "keep", 0, 0, G_OPTION_ARG_NONE, &keep, "Leave the files in FOLDER, for a profiler" },
    { NULL },
  };
  const char *folder = bench_parse (argc, argv, entries, "name a folder for the generated files", &probed);
  g_autoptr (GError) error = NULL;
  gboolean ok = folder ? bench (folder, &error) : print_probe ();

  return bench_finish (ok, error ? error->message : "the file did not open in a window");
}
