#include "model/orr-assign.h"
#include "orr-test-scene.h"

/* Three rows, four columns and five layers. Every cell is 0, except that those with three equal coordinates
 * are 9. */
static OrrProject *
open_space (void)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (int i = 0; i < 60; i++)
    {
      g_autofree char *name = g_strdup_printf ("g(%d,%d,%d)(%d)", i / 20, i / 5 % 4, i % 5, i + 10);

      orr_test_log (log, 'Y', 0, name, "out", i % 26 == 0 ? "9" : "0", "g(02)");
    }
  return orr_test_open (log->str, "");
}

/* NULL if that cell is not drawn. */
static const OrrInstance *
find_instance (OrrProject *project, guint32 row, guint32 column, guint32 layer)
{
  guint32 cell = orr_test_find_cell (project, "g", row, column, layer);
  const OrrFrame *frame = orr_test_seek (project, 0);

  for (guint mesh = 0; mesh < frame->stage->meshes->len; mesh++)
    for (guint i = 0; i < orr_frame_get_batch (frame, mesh)->len; i++)
      if (g_array_index (orr_frame_get_batch (frame, mesh), OrrInstance, i).cell == cell)
        return &g_array_index (orr_frame_get_batch (frame, mesh), OrrInstance, i);
  return NULL;
}

static void
test_row_0_is_at_the_top (void)
{
  g_autoptr (OrrProject) project = open_space ();
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  OrrView view;
  OrrVec origin;

  camera.distance = 200;
  view = orr_camera_get_view (&camera, 800, 600);
  origin = orr_view_project (&view, find_instance (project, 0, 0, 1)->position);
  g_assert_cmpfloat (orr_view_project (&view, find_instance (project, 1, 0, 1)->position).y, >, origin.y);
  g_assert_cmpfloat (orr_view_project (&view, find_instance (project, 0, 1, 1)->position).x, >, origin.x);
}

static void
test_layers_are_apart (void)
{
  g_autoptr (OrrProject) project = open_space ();

  for (int stacked = 0; stacked < 2; stacked++)
    {
      g_assert_true (orr_assign (orr_project_get_document (project),
                                 stacked ? "g.layers=stacked" : "g.layers=side-by-side", NULL));
      for (guint32 a = 0; a < 60; a++)
        for (guint32 b = 0; b < a; b++)
          {
            OrrVec first = find_instance (project, a / 20, a / 5 % 4, a % 5)->position;
            OrrVec apart = orr_vec_sub (find_instance (project, b / 20, b / 5 % 4, b % 5)->position, first);

            /* Neighbours in a layer are one cell apart. */
            if (a % 5 != b % 5)
              g_assert_cmpfloat (stacked ? fabs (apart.z) : hypot (apart.x, apart.y), >, 1.5);
          }
    }
}

static void
test_background_can_be_hidden (void)
{
  g_autoptr (OrrProject) project = open_space ();

  g_assert_cmphex (find_instance (project, 1, 1, 1)->color, !=, find_instance (project, 1, 1, 0)->color);
  g_assert_true (orr_assign (orr_project_get_document (project), "g.hide-background=true", NULL));
  for (guint32 i = 0; i < 60; i++)
    g_assert_cmpint (find_instance (project, i / 20, i / 5 % 4, i % 5) != NULL, ==, i % 26 == 0);
  g_assert_true (orr_assign (orr_project_get_document (project), "g.background=9", NULL));
  for (guint32 i = 0; i < 60; i++)
    g_assert_cmpint (find_instance (project, i / 20, i / 5 % 4, i % 5) == NULL, ==, i % 26 == 0);
}

static void
test_pointing_at_a_cell (void)
{
  g_autoptr (OrrProject) project = open_space ();
  OrrVec above = orr_vec_add (find_instance (project, 2, 2, 2)->position, (OrrVec){ 0, 0, 50 });
  const OrrFrame *frame = orr_project_get_frame (project);
  OrrHit hit = orr_frame_pick (frame, (OrrRay){ above, { 0, 0, -1 } });
  g_autofree char *description = orr_inspect_describe (frame, hit.actor, hit.cell);

  g_assert_true (g_pattern_match_simple ("*(2,2,2)*9*", description));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/cells/row-0-is-at-the-top", test_row_0_is_at_the_top);
  g_test_add_func ("/cells/layers-are-apart", test_layers_are_apart);
  g_test_add_func ("/cells/background-can-be-hidden", test_background_can_be_hidden);
  g_test_add_func ("/cells/pointing-at-a-cell", test_pointing_at_a_cell);
  return g_test_run ();
}
