#include "model/orr-edit.h"
#include "orr-test-png.h"
#include "orr-test-scene.h"
#include "project/orr-addition.h"

#define assert_near(vec, ...)                                                                                \
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (vec, (OrrVec){ __VA_ARGS__ })), <, 1e-5)

/* 2000 wide, 1000 deep and 4000 high, with Y up. */
#define TOWER "v 1000 0 0\nv 3000 0 0\nv 1000 0 -1000\nv 1000 4000 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"

static const OrrActor *
get_actor (OrrProject *project, const char *name)
{
  guint32 index = orr_test_find_actor (project, name);

  return orr_stage_get_actor (orr_project_get_stage (project), index);
}

static guint
get_mesh (OrrProject *project, const char *name)
{
  return orr_actor_get_look (get_actor (project, name), 0)->mesh;
}

static const OrrNode *
add (OrrProject *project, const char *name, OrrAddition addition, OrrVec position)
{
  g_autofree char *path = orr_test_path (name);

  addition.path = path;
  return orr_project_add_file (project, &addition, orr_document_get_root (orr_project_get_document (project)),
                               position, NULL, NULL);
}

static void
test_true_size (void)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  OrrDocument *document = orr_project_get_document (project);
  g_autofree char *before = orr_test_dump (document);
  g_autofree char *after = NULL;

  g_free (orr_test_write ("tower.obj", TOWER, -1));
  add (project, "tower.obj", (OrrAddition){ 0 }, (OrrVec){ 5, 6, 0 });
  add (project, "tower.obj", (OrrAddition){ .unit = 0.01, .up = ORR_UP_Z }, (OrrVec){ 0, 90, 0 });
  add (project, "tower.obj", (OrrAddition){ .keep_origin = TRUE }, (OrrVec){ -9, 0, 0 });
  g_assert_null (add (project, "missing.obj", (OrrAddition){ 0 }, (OrrVec){ 0 }));
  assert_near (orr_box_get_size (get_actor (project, "tower")->body), 2, 1, 4);
  assert_near (get_actor (project, "tower")->pose.position, 5, 6, 0);
  assert_near (orr_box_get_size (get_actor (project, "tower 2")->body), 20, 40, 10);
  assert_near (get_actor (project, "tower 3")->pose.position, -7, 0.5, 0);

  /* Its slope is x / 2 + y + z / 4 = 1, from its corner at (4, 5.5, 0). */
  assert_near (
      orr_frame_pick (orr_project_get_frame (project), (OrrRay){ { 4.5, 5.75, 50 }, { 0, 0, -1 } }).point,
      4.5, 5.75, 2);

  for (int i = 0; i < 3; i++)
    orr_document_undo (document);
  after = orr_test_dump (document);
  g_assert_cmpstr (after, ==, before);
}

static void
test_pictures_keep_their_proportions (void)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *plan;

  orr_test_write_png ("map.png", 4, 1, (guint32[]){ 0xff, 0xffff, 0xffffff, 0xffffffff }, FALSE);
  plan = add (project, "map.png", (OrrAddition){ .width = 12 }, (OrrVec){ 0 });
  add (project, "map.png", (OrrAddition){ .shape = ORR_SHAPE_BACKDROP, .width = 8 }, (OrrVec){ 0 });
  add (project, "map.png", (OrrAddition){ .shape = ORR_SHAPE_TERRAIN, .width = 100, .height = 7 },
       (OrrVec){ 0 });
  assert_near (orr_box_get_size (get_actor (project, "map")->body), 12, 3, 0.002);
  assert_near (orr_box_get_size (get_actor (project, "map 2")->body), 8, 0.002, 2);
  assert_near (orr_box_get_size (get_actor (project, "map 3")->body), 100, 25, 7);
  g_assert_cmpuint (orr_frame_get_batch (orr_project_get_frame (project), ORR_MESH_SHADOW)->len, ==, 0);
  g_assert_cmpuint (orr_frame_get_labels (orr_project_get_frame (project))->len, ==, 0);

  orr_edit_set (document, plan, "size", (OrrDatum){ .vector = { 40, 3, 1 } }, FALSE);
  assert_near (orr_box_get_size (get_actor (project, "map")->body), 40, 10, 0.002);
  orr_edit_set (document, plan, "stretch", (OrrDatum){ .integer = TRUE }, FALSE);
  assert_near (orr_box_get_size (get_actor (project, "map")->body), 40, 3, 0.002);
}

static void
test_files_find_room (void)
{
  g_autofree char *path = orr_test_write ("tower.obj", TOWER, -1);
  g_autofree char *scene =
      orr_test_write ("scene.orrery", "<orrery><model shape='box' size='4 4 4'/></orrery>", -1);
  g_autoptr (OrrProject) project = orr_test_open_path (scene);
  OrrAddition addition = { path };
  OrrRecipe recipe = orr_addition_get_recipe (&addition);
  g_autoptr (GPtrArray) assets = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_asset_unref);

  g_ptr_array_add (assets, orr_asset_read (&recipe, NULL));
  assert_near (orr_project_find_place (project, &addition, assets, (OrrVec){ -9.1, 3.4, 0 }), -9, 3.5, 0);

  /* Half of the box, a metre's gap and half of the tower's room, up to the next half metre. */
  assert_near (orr_project_find_place (project, &addition, assets, (OrrVec){ 0.1, 0, 0 }), 4.5, 0, 0);
}

static OrrProject *
open_tower (void)
{
  g_autofree char *path = orr_test_write (
      "scene.orrery",
      "<orrery><model name='a' shape='mesh' mesh='tower.obj'/><model name='b' shape='mesh' mesh='tower.obj'/></orrery>",
      -1);

  return orr_test_open_path (path);
}

static void
refresh (OrrProject *project)
{
  orr_project_restage (project);
  orr_assets_refresh (orr_project_get_assets (project));
}

static void
test_missing_file_comes_back (void)
{
  g_autoptr (OrrProject) project = open_tower ();
  g_autofree char *path = orr_test_path ("tower.obj");
  g_autofree char *saved = orr_test_dump (orr_project_get_document (project));
  OrrAssets *assets = orr_project_get_assets (project);
  g_autoptr (OrrMesh) first = NULL;

  refresh (project);
  g_assert_cmpuint (get_mesh (project, "a"), ==, ORR_MESH_PLACEHOLDER);
  g_assert_true (g_hash_table_contains (assets->failures, path));
  g_assert_nonnull (strstr (saved, "mesh=\"tower.obj\""));

  g_free (orr_test_write ("tower.obj", TOWER, -1));
  refresh (project);
  g_assert_cmpuint (g_hash_table_size (assets->failures), ==, 0);
  g_assert_cmpuint (get_mesh (project, "a"), ==, ORR_N_PRIMITIVES);
  g_assert_cmpuint (get_mesh (project, "b"), ==, ORR_N_PRIMITIVES);

  /* An unchanged file is not read again. */
  first = orr_mesh_ref (orr_project_get_stage (project)->meshes->pdata[ORR_N_PRIMITIVES]);
  refresh (project);
  g_assert_true (orr_project_get_stage (project)->meshes->pdata[ORR_N_PRIMITIVES] == first);
}

static void
note_wanted (const OrrRecipe *recipe, gpointer wanted)
{
  g_ptr_array_add (wanted, orr_recipe_copy (recipe));
}

static void
deliver (OrrProject *project, const OrrRecipe *recipe, OrrJob *job)
{
  g_autoptr (OrrAsset) asset = orr_asset_read (recipe, job);

  orr_project_restage (project);
  orr_assets_put (orr_project_get_assets (project), asset);
}

static void
test_reading_elsewhere (void)
{
  g_autofree char *path = orr_test_write ("tower.obj", TOWER, -1);
  g_autoptr (GPtrArray) wanted = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_recipe_free);
  g_autoptr (OrrProject) project = open_tower ();
  OrrDocument *document = orr_project_get_document (project);
  OrrJob cancelled = { 0 };

  orr_assets_delegate (orr_project_get_assets (project), note_wanted, wanted);
  orr_edit_set (document, orr_test_find (document, "a"), "up", (OrrDatum){ .integer = ORR_UP_X }, FALSE);
  orr_edit_set (document, orr_test_find (document, "b"), "up", (OrrDatum){ .integer = ORR_UP_X }, FALSE);
  g_assert_cmpuint (get_mesh (project, "a"), ==, ORR_MESH_PLACEHOLDER);
  g_assert_cmpuint (wanted->len, ==, 1);

  orr_job_cancel (&cancelled);
  deliver (project, wanted->pdata[0], &cancelled);
  g_assert_cmpuint (get_mesh (project, "a"), ==, ORR_MESH_PLACEHOLDER);
  g_assert_nonnull (
      strstr (g_hash_table_lookup (orr_project_get_assets (project)->failures, path), "cancelled"));
  g_assert_cmpuint (wanted->len, ==, 1);

  refresh (project);
  g_assert_cmpuint (wanted->len, ==, 2);
  deliver (project, wanted->pdata[1], NULL);
  g_assert_cmpuint (get_mesh (project, "b"), ==, ORR_N_PRIMITIVES);
  g_assert_cmpuint (g_hash_table_size (orr_project_get_assets (project)->failures), ==, 0);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/assets/true-size", test_true_size);
  g_test_add_func ("/assets/files-find-room", test_files_find_room);
  g_test_add_func ("/assets/missing-file-comes-back", test_missing_file_comes_back);
  g_test_add_func ("/assets/reading-elsewhere", test_reading_elsewhere);
  g_test_add_func ("/assets/pictures-keep-their-proportions", test_pictures_keep_their_proportions);
  return g_test_run ();
}
