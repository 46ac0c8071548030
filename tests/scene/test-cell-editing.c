#include "model/orr-assign.h"
#include "orr-test-scene.h"
#include "project/orr-cell-history.h"
#include "project/orr-project-edit.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-cell-search.h"

#define N_CELLS 60
#define OTHER_LOG "Mensaje I / 00:00:00:000 / Root(00) para top(01)\n"

/* Three rows, four columns and five layers. On "out" a cell's value is its layer, and on "mass" its row. Cell
 * (1,2,3) then becomes 3 again, 1 and 4. */
static OrrProject *
open_space (const char *attributes, const char *children)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *scene =
      g_strdup_printf ("<cell-space name='g' %s>%s</cell-space>"
                       "<model name='tank' position='5 6 0' rotation='0 0 90' size='8 3 2'/>",
                       attributes, children);

  for (int i = 0; i < N_CELLS; i++)
    {
      g_autofree char *name = g_strdup_printf ("g(%d,%d,%d)(%d)", i / 20, i / 5 % 4, i % 5, i + 10);

      orr_test_log (log, 'Y', 0, name, "out", orr_number_format (i % 5).text, "g(02)");
      orr_test_log (log, 'Y', 0, name, "mass", orr_number_format (floor (i / 20.0)).text, "g(02)");
    }
  for (int i = 0; i < 3; i++)
    orr_test_log (log, 'Y', 10 + i, "g(1,2,3)(43)", "out", (const char *[]){ "3", "1", "4" }[i], "g(02)");
  return orr_test_open (log->str, scene);
}

static const OrrActor *
find_actor (OrrProject *project, const char *name)
{
  return orr_stage_get_actor (orr_project_get_stage (project), orr_test_find_actor (project, name));
}

/* The tallest instance of a cell, or NULL. */
static const OrrInstance *
find_instance (OrrProject *project, guint32 cell, guint *mesh)
{
  const OrrFrame *frame = orr_test_seek (project, 0);
  const OrrInstance *found = NULL;

  for (guint batch = 0; batch < frame->stage->meshes->len; batch++)
    for (guint i = 0; i < orr_frame_get_batch (frame, batch)->len; i++)
      {
        const OrrInstance *instance = &g_array_index (orr_frame_get_batch (frame, batch), OrrInstance, i);

        if (instance->cell != cell || (found && found->size[2] > instance->size[2]))
          continue;
        found = instance;
        if (mesh)
          *mesh = batch;
      }
  return found;
}

static void
set (OrrProject *project, const char *property, const char *value)
{
  g_autofree char *assignment = g_strdup_printf ("g.%s=%s", property, value);

  g_assert_true (orr_assign (orr_project_get_document (project), assignment, NULL));
}

static void
assert_near (OrrVec a, OrrVec b)
{
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (a, b)), <, 1e-5);
}

static void
test_fills_a_box (void)
{
  g_autoptr (OrrProject) project =
      open_space ("align='box' width='10' depth='3' height='8' along-x='3' along-y='1' flip-rows='true'", "");

  for (guint32 i = 0; i < N_CELLS; i++)
    {
      guint32 a = i / 20, b = i / 5 % 4, c = i % 5;

      assert_near (orr_cell_get_world (find_actor (project, "g"), i),
                   (OrrVec){ -4.0 + 2 * c, -1.0 + a, 2.0 * b });
    }
}

static void
test_aligns_to_a_model (void)
{
  g_autoptr (OrrProject) project = open_space ("", "");
  OrrDocument *document = orr_project_get_document (project);

  orr_cells_align_to (document, find_actor (project, "g"), find_actor (project, "tank"), ORR_CELLS_IN_BOX);
  assert_near (orr_cell_get_world (find_actor (project, "g"), 0), (OrrVec){ 4, 3, 0 });
  assert_near (orr_cell_get_world (find_actor (project, "g"), N_CELLS - 1), (OrrVec){ 6, 9, 1.6 });
  orr_cells_align_to (document, find_actor (project, "g"), find_actor (project, "tank"), ORR_CELLS_ON_LINE);
  assert_near (orr_cell_get_world (find_actor (project, "g"), 0), (OrrVec){ 5, 2 + 4.0 / N_CELLS, 2 });
  assert_near (orr_cell_get_world (find_actor (project, "g"), N_CELLS - 1),
               (OrrVec){ 5, 10 - 4.0 / N_CELLS, 2 });
}

static void
choose_at_random (OrrProject *project, GRand *rand)
{
  static const char *const choices[][5] = {
    { "align", "none", "line", "plane", "box" },
    { "layers", "stacked", "stacked", "side-by-side", "side-by-side" },
    { "along-x", "automatic", "1", "3", "8" },
    { "along-y", "automatic", "1", "2", "3" },
    { "along-z", "automatic", "automatic", "1", "2" },
    { "slice", "none", "1", "2", "3" },
    { "slice-at", "0", "1", "2", "9" },
    { "slice-thickness", "1", "1", "2", "9" },
    { "width", "0", "0", "2", "50" },
    { "depth", "0", "0", "3", "9" },
    { "spacing", "0", "0", "0.5", "2" },
    { "flip-rows", "true", "true", "false", "false" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    set (project, choices[i][0], choices[i][g_rand_int_range (rand, 1, 5)]);
}

static gboolean
is_in_slice (const OrrNode *space, guint32 cell)
{
  const gint64 coords[] = { 0, cell / 20, cell / 5 % 4, cell % 5 };
  gint64 axis = orr_node_get (space, "slice")->integer;
  gint64 first = MIN (orr_node_get (space, "slice-at")->integer, axis + 1);

  return axis == 0 ||
         (coords[axis] >= first && coords[axis] < first + orr_node_get (space, "slice-thickness")->integer);
}

/* Whatever is chosen, just the cells of the slice are drawn, within the body, and no two overlap. */
static void
test_any_layout (void)
{
  g_autoptr (OrrProject) project = open_space ("", "");
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 200; round++)
    {
      const OrrActor *actor;

      choose_at_random (project, rand);
      actor = find_actor (project, "g");
      for (guint32 a = 0; a < N_CELLS; a++)
        {
          OrrVec place = orr_cells_locate (actor->cells, a), size = actor->cells->grid.cell;

          g_assert_cmpint (find_instance (project, a, NULL) != NULL, ==, is_in_slice (actor->node, a));
          if (!is_in_slice (actor->node, a))
            continue;
          assert_near (place, orr_grid_locate_anywhere (&actor->cells->grid, a));
          g_assert_cmpfloat (fabs (place.x) + size.x / 2, <, actor->body.max.x + 1e-9);
          g_assert_cmpfloat (fabs (place.y) + size.y / 2, <, actor->body.max.y + 1e-9);
          g_assert_cmpfloat (place.z + size.z, <, actor->body.max.z + 1e-9);
          for (guint32 b = 0; b < a; b++)
            {
              OrrVec apart = orr_vec_sub (orr_cells_locate (actor->cells, b), place);

              g_assert_true (!is_in_slice (actor->node, b) || fabs (apart.x) / size.x > 0.999 ||
                             fabs (apart.y) / size.y > 0.999 || fabs (apart.z) / size.z > 0.999);
            }
        }
    }
}

static void
test_stepping_a_slice (void)
{
  g_autoptr (OrrProject) project = open_space ("", "");
  OrrDocument *document = orr_project_get_document (project);

  for (guint32 layer = 0; layer < 5; layer++)
    {
      g_autofree char *label = g_strdup_printf ("layer %u", layer);

      g_assert_true (orr_cells_step_slice (document, find_actor (project, "g"), 1));
      for (guint32 i = 0; i < N_CELLS; i++)
        g_assert_cmpint (find_instance (project, i, NULL) != NULL, ==, i % 5 == layer);
      orr_assert_labels (orr_project_get_frame (project), ORR_LABEL_LAYER, label);
    }
  g_assert_false (orr_cells_step_slice (document, find_actor (project, "g"), 1));
  orr_document_undo (document);
  g_assert_null (orr_document_get_undo_label (document));
}

static void
test_moving_a_cell (void)
{
  g_autoptr (OrrProject) project = open_space ("position='1 2 3' rotation='0 0 30'",
                                               "<cell name='0 0 1' offset='0 0 2'/><cell name='(9,9)'/>");
  OrrDocument *document = orr_project_get_document (project);
  OrrVec home = orr_cell_get_world (find_actor (project, "g"), 33);
  OrrVec away = { 100, -50, 4 };

  g_assert_cmpfloat_with_epsilon (orr_cell_get_world (find_actor (project, "g"), 1).z, home.z + 2, 1e-9);
  orr_document_begin (document, "move", ORR_ORIGIN_USER);
  orr_cell_set_world (document, find_actor (project, "g"), 33, away);
  orr_document_commit (document);
  g_assert_true (orr_cell_find_moved (find_actor (project, "g"), 33) == orr_test_find (document, "(1,2,3)"));
  assert_near (orr_cell_get_world (find_actor (project, "g"), 33), away);
  g_assert_cmpuint (
      orr_frame_pick (orr_test_seek (project, 0), (OrrRay){ { 100, -50, 20 }, { 0, 0, -1 } }).cell, ==, 33);

  orr_document_begin (document, "move", ORR_ORIGIN_USER);
  orr_cell_set_world (document, find_actor (project, "g"), 33, home);
  g_assert_null (orr_cell_find_moved (find_actor (project, "g"), 33));
  orr_document_cancel (document);

  g_assert_cmpuint (orr_cells_put_back (document, find_actor (project, "g"), 1), ==, 1);
  assert_near (orr_cell_get_world (find_actor (project, "g"), 33), away);
  g_assert_cmpuint (orr_cells_put_back (document, find_actor (project, "g"), ORR_NONE), ==, 2);
  assert_near (orr_cell_get_world (find_actor (project, "g"), 33), home);
}

static void
test_heights_and_scales (void)
{
  g_autoptr (OrrProject) project =
      open_space ("port='out' relief='height' size='1 1 8' scale='grey' range='manual' low='1' high='3'", "");
  static const double parts[] = { 0, 0, 0.5, 1, 1 };
  static const guint32 greys[] = { 0xf7f7f7, 0xf7f7f7, 0x8d8d8d, 0x232323, 0x232323 };

  for (guint32 i = 0; i < N_CELLS; i++)
    {
      g_assert_cmpfloat_with_epsilon (find_instance (project, i, NULL)->size[2], 8 * parts[i % 5], 0.1);
      g_assert_cmphex (find_instance (project, i, NULL)->color, ==, ORR_RGB (greys[i % 5]));
    }
  set (project, "relief-port", "mass");
  for (guint32 i = 0; i < N_CELLS; i++)
    g_assert_cmpfloat_with_epsilon (find_instance (project, i, NULL)->size[2], 4 * floor (i / 20.0), 0.1);
}

static void
assert_legends (OrrProject *project, const char *expected)
{
  const GPtrArray *legends = orr_project_get_stage (project)->legends;
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < legends->len; i++)
    {
      const GArray *entries = ((const OrrLegend *) legends->pdata[i])->entries;

      for (guint entry = 0; entry < entries->len; entry++)
        g_string_append_printf (labels, "%s|", g_array_index (entries, OrrLegendEntry, entry).label);
    }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_value_looks (void)
{
  g_autoptr (OrrProject) project = open_space (
      "port='out' background='0'", "<value-look name='two' values='7; 2' shape='cone' color='#112233'/>"
                                   "<value-look name='many' for='range' low='2' high='3' hidden='true'/>");
  OrrDocument *document = orr_project_get_document (project);
  guint mesh = ORR_NONE;

  g_assert_cmphex (find_instance (project, 2, &mesh)->color, ==, ORR_RGB (0x112233));
  g_assert_cmpuint (mesh, ==, ORR_MESH_CONE);
  g_assert_null (find_instance (project, 3, NULL));
  g_assert_nonnull (find_instance (project, 4, &mesh));
  g_assert_cmpuint (mesh, ==, ORR_MESH_BLOCK);

  assert_legends (project, "two|0|1|4|undefined|");
  g_assert_cmpstr (orr_node_get (orr_cells_add_look (document, find_actor (project, "g"),
                                                     (OrrValue){ .type = ORR_VALUE_NONE }),
                                 "values")
                       ->text,
                   ==, "1");
  g_assert_cmpuint (orr_cells_propose_looks (document, find_actor (project, "g")), ==, 2);
  g_assert_cmpuint (orr_cells_propose_looks (document, find_actor (project, "g")), ==, 0);
}

static void
test_history (void)
{
  g_autoptr (OrrProject) project = open_space ("port='out'", "");
  g_autoptr (OrrCellHistory) history =
      orr_cell_history_new (orr_project_get_stage (project), find_actor (project, "g"), 33);
  static const int times[] = { 0, 10, 11, 12 };
  static const double values[] = { 3, 3, 1, 4 };

  while (orr_cell_history_advance (history, 7))
    continue;
  g_assert_cmpuint (history->changes->len, ==, 3);
  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    g_assert_cmpfloat (
        orr_cell_history_get_value (
            history, orr_cell_history_count (history, orr_test_seek (project, times[i])->playhead.row))
            .number,
        ==, values[i]);
}

static void
test_space_in_no_log (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OTHER_LOG, "<cell-space name='g' dimensions='2 × 3'/>");

  g_assert_cmpuint (orr_frame_get_batch (orr_test_seek (project, 0), ORR_MESH_TILE)->len, ==, 6);
  g_assert_cmpuint (
      orr_frame_pick (orr_project_get_frame (project), (OrrRay){ { 0, 0.5, 9 }, { 0, 0, -1 } }).cell, ==,
      ORR_NONE);
  set (project, "dimensions", "99999999999999999999999 0 99999");
  g_assert_cmpuint (find_actor (project, "g")->cells->grid.space->n_cells, ==, 65536);
}

/* The log names the cells in order, so cell (r,c,l) has the number 20 r + 5 c + l. */
static void
test_finding_cells (void)
{
  g_autoptr (OrrProject) project = open_space ("", "");
  const OrrGrid *grid = &find_actor (project, "g")->cells->grid;

  g_assert_cmpuint (orr_cell_find_named (grid->space, "1 2 3"), ==, 33);
  g_assert_cmpuint (orr_cell_find_named (grid->space, "(2, 3, 4)"), ==, 59);
  for (const char *const *text = (const char *[]){ "", "1 2", "1 2 3 0", "3 0 0", "-1 2 3", NULL }; *text;
       text++)
    g_assert_cmpuint (orr_cell_find_named (grid->space, *text), ==, ORR_NONE);
  g_assert_cmpuint (orr_cell_find_beside (grid, 33, 1, 0), ==, 38);
  g_assert_cmpuint (orr_cell_find_beside (grid, 33, 0, 1), ==, 13);
  g_assert_cmpuint (orr_cell_find_beside (grid, 38, 1, 0), ==, ORR_NONE);

  set (project, "flip-rows", "true");
  set (project, "slice", "3");
  set (project, "slice-at", "1");
  grid = &find_actor (project, "g")->cells->grid;
  g_assert_cmpuint (orr_cell_find_first (grid), ==, 1);
  g_assert_cmpuint (orr_cell_find_in_slice (grid, 33), ==, 31);
  g_assert_cmpuint (orr_cell_find_beside (grid, 31, 0, 1), ==, 51);
}

static void
test_adding_a_space (void)
{
  g_autoptr (OrrProject) project = open_space ("", "");
  OrrDocument *document = orr_project_get_document (project);
  OrrVec apart;

  for (guint i = 0; i < 2; i++)
    {
      g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (project);

      g_assert_true (
          orr_cells_add_space (&edit, orr_document_get_root (document), (OrrVec){ 100, 0, 0 }, NULL));
    }
  assert_near (find_actor (project, "Cells 1")->pose.position, (OrrVec){ 100, 0, 0 });
  g_assert_cmpuint (find_actor (project, "Cells 2")->cells->grid.space->n_cells, ==, 64);
  apart = orr_vec_sub (find_actor (project, "Cells 2")->pose.position, (OrrVec){ 100, 0, 0 });
  g_assert_cmpfloat (MAX (fabs (apart.x), fabs (apart.y)), >=, 8);
  g_assert_cmpstr (orr_document_get_undo_label (document), ==, "Add Cell Space");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/cell-editing/fills-a-box", test_fills_a_box);
  g_test_add_func ("/cell-editing/aligns-to-a-model", test_aligns_to_a_model);
  g_test_add_func ("/cell-editing/any-layout", test_any_layout);
  g_test_add_func ("/cell-editing/stepping-a-slice", test_stepping_a_slice);
  g_test_add_func ("/cell-editing/moving-a-cell", test_moving_a_cell);
  g_test_add_func ("/cell-editing/heights-and-scales", test_heights_and_scales);
  g_test_add_func ("/cell-editing/value-looks", test_value_looks);
  g_test_add_func ("/cell-editing/history", test_history);
  g_test_add_func ("/cell-editing/space-in-no-log", test_space_in_no_log);
  g_test_add_func ("/cell-editing/finding-cells", test_finding_cells);
  g_test_add_func ("/cell-editing/adding-a-space", test_adding_a_space);
  return g_test_run ();
}
