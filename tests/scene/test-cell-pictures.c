#include "orr-test-cells.h"
#include "scene/orr-cell-faces.h"
#include "scene/orr-cell-picking.h"
#include "scene/orr-sight.h"
#include "scene/orr-stance.h"

#define TURNED "position='5 -3 2' rotation='20 30 40' "

static const OrrTestSpace spaces[] = {
  { "flat", { 150, 140 }, TRUE, "flip-rows='true' " TURNED },
  { "relief", { 70, 66 }, FALSE, "spacing='0.3'", "<cell name='(3,4)' offset='0 0 1.5'/>" },
  { "heights",
    { 150, 140 },
    TRUE,
    "relief='height' size='1 2 9'",
    "<value-look for='range' low='10' high='10.0004' color='#ff0000'/>" },
  { "sizes", { 17, 18, 19 }, FALSE, "align='box' relief='size' port='out' relief-port='mass' " TURNED },
  { "line", { 70, 66 }, FALSE, "align='line'" },
  { "layers", { 9, 10, 11, 6 }, FALSE, "hide-background='true'" },
  { "stacks", { 9, 10, 11, 6 }, FALSE, "layers='stacked' slice='4' slice-at='2' slice-thickness='2'" },
  { "specks", { 17, 18, 19 }, FALSE, "align='box'" },
  { "sparse", { 27, 28, 29 }, FALSE, "align='box' " TURNED },
  { "solid", { 27, 28, 29 }, TRUE, "align='box' along-x='3'" },
  { "cut", { 27, 28, 29 }, TRUE, "align='box' slice='1' slice-at='5' slice-thickness='3' opacity='0.5'" },
  { "states", { 150, 140 }, FALSE, "", ORR_TEST_CELL_STATES },
};

/* A cell, worked out by itself from its value and its state. */
typedef struct
{
  OrrTexel texel;
  OrrBox box;
} Twin;

static Twin *
make_twins (const OrrFrame *frame, const OrrActor *actor)
{
  OrrCellStyle style = orr_cell_style_make (actor->cells);
  g_autofree guint32 *states = orr_inspect_dup_cell_states (frame, actor);
  const OrrGrid *grid = &actor->cells->grid;
  Twin *twins = g_new0 (Twin, grid->space->n_cells);

  for (guint32 cell = 0; cell < grid->space->n_cells; cell++)
    {
      guint32 state = states ? states[cell] : 0;
      OrrCellDress dress = orr_frame_dress_cell (frame, &style, actor, cell, state);

      if (!orr_grid_shows (grid, cell) ||
          !orr_vec_equal (orr_cells_locate (actor->cells, cell), orr_grid_locate (grid, cell)))
        continue;
      twins[cell].texel = orr_texel_make (&dress, orr_actor_get_look (actor, state));
      twins[cell].box = orr_cell_style_get_box (&style, cell, orr_texel_get_height (twins[cell].texel));
    }
  return twins;
}

static void
assert_matches (const OrrCellPicture *picture, const Twin *twins)
{
  guint n_pictured = 0, n_shown = 0;

  for (gsize i = 0, next = 0; i < orr_cell_picture_count_places (picture); i++)
    {
      OrrTexel texel = orr_cell_picture_get_texel (picture, i);
      guint line = (guint) (i / picture->size[0]), row = line % picture->size[1],
            layer = line / picture->size[1];
      OrrVec place = { (double) (i % picture->size[0]), row, layer };
      OrrVec middle = orr_box_get_center (orr_cell_picture_get_room (picture, orr_texel_get_height (texel)));

      next += layer == g_array_index (picture->stacks, OrrStack, next).end;
      if (!texel.color)
        continue;
      middle = orr_cell_picture_locate (picture, &g_array_index (picture->stacks, OrrStack, next),
                                        orr_vec_add (place, middle));
      g_assert_true (orr_texel_equal (texel, twins[picture->cells[i]].texel));
      g_assert_cmpfloat (
          orr_vec_length (orr_vec_sub (middle, orr_box_get_center (twins[picture->cells[i]].box))), <, 1e-9);
      n_pictured++;
    }
  for (guint32 cell = 0; cell < picture->style.cells->grid.space->n_cells; cell++)
    n_shown += twins[cell].texel.color != 0;
  g_assert_cmpuint (n_pictured, ==, n_shown);
  g_assert_cmpuint (n_shown, >, 100);
}

static void
check_seeks (OrrProject *project, GRand *rand)
{
  guint32 index = orr_test_find_actor (project, "g");
  guint64 hashes[ORR_TEST_CELL_STEPS] = { 0 };

  for (guint i = 0; i < 14; i++)
    {
      int ms = i < 6 ? (int[]){ 0, 1, 0, 3, 2, 1 }[i] : g_rand_int_range (rand, 0, ORR_TEST_CELL_STEPS);
      const OrrFrame *frame = orr_test_seek (project, ms);
      g_autofree Twin *twins = make_twins (frame, orr_test_get_space (project));

      assert_matches (orr_frame_get_picture (frame, index), twins);
      g_assert_true (!hashes[ms] || hashes[ms] == orr_frame_hash (frame));
      hashes[ms] = orr_frame_hash (frame);
    }
  g_assert_cmphex (hashes[1], !=, hashes[2]);
}

static OrrVec
draw_point (GRand *rand, OrrBox box)
{
  return (OrrVec){ g_rand_double_range (rand, box.min.x, box.max.x),
                   g_rand_double_range (rand, box.min.y, box.max.y),
                   g_rand_double_range (rand, box.min.z, box.max.z) };
}

static double
hit_twin (const Twin *twin, OrrRay ray, double slack)
{
  OrrVec more = orr_vec_scale (orr_box_get_size (twin->box), slack);

  return twin->texel.color ? orr_ray_hit_box (ray, (OrrBox){ orr_vec_sub (twin->box.min, more),
                                                             orr_vec_add (twin->box.max, more) })
                           : INFINITY;
}

/* The cell that is picked is met, with its slack, and no cell is met before it. */
static void
check_picks (OrrProject *project, GRand *rand)
{
  const OrrFrame *frame = orr_test_seek (project, 2);
  const OrrActor *actor = orr_test_get_space (project);
  g_autofree Twin *twins = make_twins (frame, actor);
  OrrPose pose = orr_frame_get_pose (frame, orr_test_find_actor (project, "g"));
  guint n_hits = 0;

  for (guint i = 0; i < 100; i++)
    {
      OrrVec way = i % 10 ? orr_vec_normalize (draw_point (rand, (OrrBox){ { -1, -1, -1 }, { 1, 1, 1 } }))
                          : (OrrVec){ 0, 0, -1 };
      OrrRay ray = { orr_vec_madd (draw_point (rand, actor->cells->grid.extent), way, i % 4 ? -500 : 0),
                     way };
      OrrRay turned = { orr_pose_apply (pose, ray.origin), orr_quat_apply (pose.rotation, way) };
      guint32 picked;
      double distance = orr_frame_cast_cells (frame, orr_test_find_actor (project, "g"), turned, &picked);

      for (guint32 cell = 0; cell < actor->cells->grid.space->n_cells; cell++)
        g_assert_cmpfloat (hit_twin (&twins[cell], ray, 0) + 1e-6, >=, distance);
      if (picked == ORR_NONE)
        continue;
      g_assert_cmpfloat (hit_twin (&twins[picked], ray, 0.05), <=, distance + 1e-6);
      g_assert_cmpfloat (orr_vec_length (orr_vec_sub (orr_frame_pick (frame, turned).point, turned.origin)),
                         <=, distance + 1e-6);
      n_hits++;
    }
  g_assert_cmpuint (n_hits, >, 0);
}

static void
test_space (gconstpointer space)
{
  g_autoptr (OrrProject) project = orr_test_open_space (space);
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  check_seeks (project, rand);
  check_picks (project, rand);
}

/* Unit cubes that touch hide two faces for each pair of neighbours. */
static void
test_only_exposed_faces (void)
{
  static const OrrTestSpace space = { "", { 27, 28, 29 }, FALSE, "align='box'" };
  g_autoptr (OrrProject) project = orr_test_open_space (&space);
  const OrrFrame *frame = orr_test_seek (project, 2);
  g_autofree Twin *twins = make_twins (frame, orr_test_get_space (project));
  g_autoptr (GArray) faces =
      orr_cell_picture_list_faces (orr_frame_get_picture (frame, orr_test_find_actor (project, "g")), 0);
  double expected = 0, area = 0;

  for (guint cell = 0; cell < 27 * 28 * 29; cell++)
    for (guint axis = 0, stride = 1; twins[cell].texel.color && axis < 3; stride *= space.dims[axis++])
      expected += cell / stride % space.dims[axis] > 0 && twins[cell - stride].texel.color ? 0 : 2;
  for (guint i = 0; i < faces->len; i++)
    area += orr_box_get_size (g_array_index (faces, OrrCellFace, i).box).x;
  g_assert_cmpfloat_with_epsilon (area, expected, 1e-6);
  g_assert_cmpfloat (faces->len, <, area);
}

/* Seen from straight above, 600 pixels show 10 rows from near. */
static void
test_closeups (void)
{
  g_autoptr (OrrProject) project = orr_test_open_space (&spaces[G_N_ELEMENTS (spaces) - 1]);
  const OrrFrame *frame = orr_test_seek (project, 2);
  g_autofree Twin *twins = make_twins (frame, orr_test_get_space (project));
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrCamera camera = { .pitch = 90, .distance = 5 / tan (ORR_CAMERA_FIELD / 2), .orthographic = TRUE };
  OrrView view = orr_camera_get_view (&camera, 600, 600);
  guint n_within = 0, n_about = 0, n_captions = 0;

  for (guint cell = 0; cell < 150 * 140; cell++)
    {
      OrrVec middle = orr_box_get_center (twins[cell].box);

      n_within += twins[cell].texel.form & ORR_FORM_IS_SHAPED && MAX (fabs (middle.x), fabs (middle.y)) < 5;
      n_about += twins[cell].texel.form & ORR_FORM_IS_SHAPED && MAX (fabs (middle.x), fabs (middle.y)) < 7;
    }
  orr_sight_look (sight, frame, &view, ORR_CULL_AUTOMATIC);
  for (guint i = 0; i < sight->labels->len; i++)
    n_captions += g_str_equal (((const OrrLabel *) sight->labels->pdata[i])->text, "b");
  g_assert_true (n_within > 0 && n_captions >= n_within && n_captions <= n_about);
  g_assert_cmpuint (orr_sight_get_batch (sight, ORR_MESH_SPHERE)->len, ==, n_captions);

  camera.distance *= 50;
  view = orr_camera_get_view (&camera, 600, 600);
  orr_sight_look (sight, frame, &view, ORR_CULL_AUTOMATIC);
  g_assert_cmpuint (orr_sight_get_batch (sight, ORR_MESH_SPHERE)->len, ==, 0);
  g_assert_cmpuint (sight->labels->len, <=, 1);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++)
    {
      g_autofree char *path = g_strconcat ("/cell-pictures/", spaces[i].name, NULL);

      g_test_add_data_func (path, &spaces[i], test_space);
    }
  g_test_add_func ("/cell-pictures/only-exposed-faces", test_only_exposed_faces);
  g_test_add_func ("/cell-pictures/closeups", test_closeups);
  return g_test_run ();
}
