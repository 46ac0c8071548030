#include "bench.h"
#include "model/orr-assign.h"
#include "orr-test-globe.h"
#include "orr-test-scene.h"
#include "render/orr-offscreen.h"

#include <glib/gstdio.h>
#include <time.h>

/* How long a picture of much that is in view takes, as the camera orbits; see docs/performance.md. */

#define N_PICTURES 9
#define FLUID_MS 33

typedef struct
{
  const char *name;
  const char *models;
  OrrCamera camera;
} Scene;

#define GRID(side, model)                                                                                    \
  "<model name='row' shape='none' count='" #side "' spacing='0 2 0'>"                                        \
  "<model name='item' count='" #side "' spacing='2 0 0' " model "/></model>"

static const Scene scenes[] = {
  { "3,000 boxes", GRID (55, "color='#4f7fa3'"), { { 54, 54, 0 }, 20, 40, 260 } },
  { "100,000 boxes", GRID (317, "color='#4f7fa3'"), { { 316, 316, 0 }, 20, 55, 1700 } },
  { "100,000 specks", GRID (317, "color='#4f7fa3'"), { { 316, 316, 0 }, 20, 55, 6000 } },
  { "10,000 spheres", GRID (100, "shape='sphere' color='#4f7fa3'"), { { 99, 99, 0 }, 20, 55, 540 } },
  { "10,000 glass boxes", GRID (100, "color='#4f7fa3' opacity='0.5'"), { { 99, 99, 0 }, 20, 55, 540 } },
  { "mesh of a million triangles",
    "<model shape='mesh' mesh='globe.ply' size='2 2 2' color='#4f7fa3'/>",
    { { 0, 0, 1 }, 20, 30, 5.5 } },
  { "400 such meshes",
    GRID (20, "shape='mesh' mesh='globe.ply' size='1.5 1.5 1.5' color='#4f7fa3'"),
    { { 19, 19, 0 }, 20, 40, 90 } },
};

static gboolean as_json;
static char *only, *pictures;

static gboolean
measure (OrrOffscreen *offscreen, OrrProject *project, const char *name, OrrShot shot, GError **error)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autofree char *title = g_strdup_printf ("%s, %s", name,
                                            shot.smooth      ? "at rest"
                                            : shot.haste > 0 ? "in haste"
                                                             : "moving");
  g_autofree char *path = pictures ? g_strdup_printf ("%s/%s.png", pictures, title) : NULL;
  g_autofree char *note = NULL;
  double wall[N_PICTURES], processor[N_PICTURES];
  OrrDrawCounts counts;

  for (guint i = 0; i < N_PICTURES; i++)
    {
      clock_t start = clock ();

      orr_camera_orbit (&shot.camera, 0.5, 0);
      wall[i] = -bench_now ();
      if (!orr_offscreen_draw (offscreen, orr_project_get_frame (project), overlay, &shot, &counts, error))
        return FALSE;
      wall[i] += bench_now ();
      processor[i] = (double) (clock () - start) * 1000 / CLOCKS_PER_SEC;
    }
  note = g_strdup_printf (
      "%.0f ms of processor; %u calls, %" G_GUINT64_FORMAT " triangles, %" G_GUINT64_FORMAT " bytes uploaded",
      bench_percentile (processor, N_PICTURES, 0.5), counts.calls, counts.triangles, counts.uploaded);
  bench_report (title, bench_percentile (wall, N_PICTURES, 0.5),
                shot.smooth      ? 10 * FLUID_MS
                : shot.haste > 0 ? FLUID_MS
                                 : 2 * FLUID_MS,
                "ms", note);
  return !path || orr_offscreen_save_png (offscreen, path, error);
}

static gboolean
measure_paces (OrrOffscreen *offscreen, OrrProject *project, const char *name, OrrCamera camera,
               GError **error)
{
  return measure (offscreen, project, name, (OrrShot){ camera, 1280, 720, 1, .smooth = TRUE }, error) &&
         measure (offscreen, project, name, (OrrShot){ camera, 1280, 720, 1 }, error) &&
         measure (offscreen, project, name, (OrrShot){ camera, 1280, 720, 1, .haste = 1 }, error);
}

static gboolean
is_wanted (const char *name)
{
  return !only || strstr (name, only);
}

static gboolean
bench_factory (OrrOffscreen *offscreen, GError **error)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("factory");
  OrrDocument *document = orr_project_get_document (project);

  return orr_assign (document, "lines=100", error) &&
         measure_paces (offscreen, project, "factory floor",
                        orr_camera_from_node (orr_test_find (document, "floor")), error);
}

static gboolean
bench_scene (OrrOffscreen *offscreen, const Scene *scene, const char *folder, GError **error)
{
  g_autofree char *text =
      g_strconcat ("<orrery><playback labels='false'/>", scene->models, "</orrery>", NULL);
  g_autofree char *path = g_build_filename (folder, "draw.orrery", NULL);
  g_autoptr (OrrProject) project =
      g_file_set_contents (path, text, -1, error) ? orr_project_open (path, error) : NULL;

  g_unlink (path);
  return project && measure_paces (offscreen, project, scene->name, scene->camera, error);
}

static gboolean
bench_scenes (const char *folder, GError **error)
{
  g_autoptr (OrrOffscreen) offscreen = orr_offscreen_new (error);
  g_autoptr (GString) globe = orr_test_make_globe (501);
  g_autofree char *path = g_build_filename (folder, "globe.ply", NULL);
  gboolean ok = offscreen && g_file_set_contents (path, globe->str, (gssize) globe->len, error);

  ok = ok && (!is_wanted ("factory floor") || bench_factory (offscreen, error));
  for (guint i = 0; i < G_N_ELEMENTS (scenes) && ok; i++)
    ok = !is_wanted (scenes[i].name) || bench_scene (offscreen, &scenes[i], folder, error);
  g_unlink (path);
  return ok;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure the scenes whose names contain WORD", "WORD" },
    { "pictures", 0, 0, G_OPTION_ARG_FILENAME, &pictures, "Save what was drawn in FOLDER", "FOLDER" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[FOLDER]");
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      g_printerr ("bench-draw: %s\n", error->message);
      return 2;
    }
  bench_start (as_json);
  if (bench_scenes (argc > 1 ? argv[1] : g_get_tmp_dir (), &error))
    return 0;
  g_printerr ("bench-draw: %s\n", error->message);
  return 1;
}
