#include "base/orr-error.h"
#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "project/orr-export.h"

#define SIDE 200

static OrrProject *
open_example (const char *name)
{
  g_autofree char *relative = g_strdup_printf ("data/examples/%s.orrery", name);
  g_autofree char *path = orr_test_source_path (relative);

  return orr_test_open_path (path);
}

static guint
count_dark_pixels (cairo_surface_t *surface)
{
  guint count = 0;

  cairo_surface_flush (surface);
  for (int i = 0; i < SIDE * SIDE; i++)
    count += cairo_image_surface_get_data (surface)[4 * i + 1] < 220;
  return count;
}

static void
test_all_that_is_listed_can_be_previewed (void)
{
  g_autoptr (OrrProject) project = open_example ("atm-log");
  const OrrNode *selected = orr_test_find (orr_project_get_document (project), "auth");
  g_autoptr (GPtrArray) charts = orr_charts_list (project, selected);
  const OrrChart *chosen = charts->pdata[orr_charts_choose (charts, ORR_CHART_COUPLINGS, selected)];

  g_assert_cmpstr (chosen->title, ==, "Couplings of top/auth");
  for (guint i = 0; i < charts->len; i++)
    {
      cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE);
      cairo_t *cr = cairo_create (surface);
      g_autoptr (GError) error = NULL;

      orr_chart_preview (charts->pdata[i], project, 0, ORR_TIME_END, cr, SIDE, SIDE, &error);
      g_assert_no_error (error);
      g_assert_cmpuint (count_dark_pixels (surface), >, 0);
      g_assert_cmpuint (count_dark_pixels (surface), <, SIDE * SIDE / 2);
      cairo_destroy (cr);
      cairo_surface_destroy (surface);
    }
}

static void
test_cancelling_keeps_the_older_file (void)
{
  static const char *const names[] = { "old.svg", "old.pdf", "old.scxml" };
  g_autoptr (OrrProject) project = open_example ("atm");
  OrrJob job = { 0 };

  orr_job_cancel (&job);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = orr_test_write (names[i], "old", -1);
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;

      orr_export (project, path, &(OrrExportOptions){ 0 }, &job, NULL, &error);
      g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_cmpstr (text, ==, "old");
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/charts/all-that-is-listed-can-be-previewed", test_all_that_is_listed_can_be_previewed);
  g_test_add_func ("/charts/cancelling-keeps-the-older-file", test_cancelling_keeps_the_older_file);
  return g_test_run ();
}
