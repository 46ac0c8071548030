#include "project/orr-project-edit.h"
#include "tree-fixture.h"

#define MACHINE "<state name='idle'/><state name='busy'/><rule from='idle' to='busy'/><rule to='idle'/>"

typedef gboolean (*Edit) (OrrTreeEdit *edit, const GPtrArray *nodes, GError **error);

/* The note or the refusal, or "". */
static const char *
run_edit (OrrTreeEdit start, Edit func, const char *names)
{
  g_auto (OrrTreeEdit) edit = start;
  g_autoptr (GPtrArray) nodes = find_all (edit.document, names);
  g_autoptr (GError) error = NULL;
  guint64 revision = orr_document_get_revision (edit.document);

  if (func (&edit, nodes, &error))
    return g_intern_string (edit.note ? edit.note : "");
  g_assert_cmpuint (orr_document_get_revision (edit.document), ==, revision);
  return g_intern_string (error->message);
}

static const char *
run (OrrDocument *document, Edit func, const char *names)
{
  return run_edit ((OrrTreeEdit){ document }, func, names);
}

static gboolean
move (OrrDocument *document, const char *names, const char *parent, const char *before)
{
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) nodes = find_all (document, names);

  return orr_tree_edit_move (&edit, nodes,
                             parent ? find_one (document, parent) : orr_document_get_root (document),
                             before ? find_one (document, before) : NULL, NULL);
}

static void
test_added_models_stand_apart (void)
{
  g_autoptr (OrrDocument) document = parse_scene ("<model name='floor' shape='plane' size='90 90 1'/>");
  const OrrNode *root = orr_document_get_root (document);

  for (int i = 0; i < 40; i++)
    {
      g_auto (OrrTreeEdit) edit = { document };

      g_assert_true (orr_tree_edit_add_model (&edit, root, ORR_SHAPE_BOX, (OrrVec){ 3.1, -2, 0 }, NULL));
      g_assert_true (edit.result->pdata[0] == orr_node_get_child (root, (guint) i + 1));
    }
  assert_pose (find_one (document, "Box 1"), (OrrPose){ { 3, -2, 0 }, ORR_QUAT_IDENTITY });
  g_assert_true (find_one (document, "Box 40") == orr_node_get_child (root, 40));
  for (guint a = 1; a <= 40; a++)
    for (guint b = 1; b < a; b++)
      {
        OrrVec apart = orr_vec_sub (orr_placement_get_world (orr_node_get_child (root, a)).position,
                                    orr_placement_get_world (orr_node_get_child (root, b)).position);

        g_assert_cmpfloat (MAX (fabs (apart.x), fabs (apart.y)), >=, 2);
      }
}

static void
test_free_names (void)
{
  static const char *const cases[][2] = { { "new", "new" },          { "belt", "belt 2" },
                                          { "BELT", "BELT 2" },      { "q7", "q9" },
                                          { "cell009", "cell0010" }, { "logged", "logged 2" },
                                          { "deep", "deep 2" } };
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='belt' logged-as='logged'><model name='deep'/></model><model name='q7'/><cell-space name='q8'/><model name='cell009'/>");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name =
          orr_edit_dup_free_name (document, &orr_model_type, orr_document_get_root (document), cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_delete_names_its_fallout (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<camera name='chase' follow='a'/><coupling from='a' from-port='o' to='b' to-port='i'/><model name='a' id='a'/><model name='b' initial='busy'><port name='i'/>" MACHINE
      "</model><model name='c' locked='true'/>");

  g_assert_cmpstr (run (document, orr_tree_edit_delete, "busy"), ==,
                   "Deleted “busy”, along with “idle → busy”. “b” no longer refers to it");
  g_assert_nonnull (strstr (run (document, orr_tree_edit_delete, "i"), "along with"));
  assert_outline (document, "chase:a,a,b(idle,rule:idle),c");
  orr_document_undo (document);
  g_assert_nonnull (strstr (run (document, orr_tree_edit_delete, "a"), "“chase” no longer"));
  g_assert_nonnull (strstr (run (document, orr_tree_edit_delete, "b,c"), "“c” is locked"));
  assert_outline (document, "chase,b(i,idle,rule:idle),c");
}

static void
test_delete_names_users (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='m'><variable name='n'/><state name='s' label='{n}'/><state name='t'/></model>");

  g_assert_cmpstr (run (document, orr_tree_edit_delete, "n"), ==, "Deleted “n”. “s” still uses its name");
  orr_document_undo (document);
  g_assert_cmpstr (run (document, orr_tree_edit_delete, "n,s"), ==, "");
}

static void
test_moves_keep_world_poses (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='p' position='5 1 2' rotation='10 20 70'><model name='a' position='1 2 0' rotation='0 0 30'/></model><model name='b' position='-4 0 0'/><model name='q' rotation='0 0 90'/>");
  OrrPose a = orr_placement_get_world (find_one (document, "a"));
  OrrPose b = orr_placement_get_world (find_one (document, "b"));

  g_assert_true (move (document, "b,a", "q", NULL));
  assert_outline (document, "p,q(a,b)");
  run (document, orr_tree_edit_group, "b,p");
  assert_outline (document, "Group 1(p,b),q(a)");
  assert_pose (find_one (document, "b"), b);
  run (document, orr_tree_edit_ungroup, "q,Group 1");
  assert_outline (document, "p,b,a");
  assert_pose (find_one (document, "a"), a);
  assert_pose (find_one (document, "b"), b);
}

static void
test_order (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<camera name='v'/><model name='a'><state name='s'/></model><model name='b'/><cell-space name='c'/><model name='d'/>");
  g_autoptr (GPtrArray) pair = find_all (document, "d,b");
  g_auto (OrrTreeEdit) edit = { document };

  g_assert_true (move (document, "b,c", NULL, "d"));
  g_assert_null (orr_document_get_undo_label (document));
  g_assert_false (move (document, "a", "a", NULL));
  g_assert_false (move (document, "a", "c", NULL));
  g_assert_false (move (document, "s", "b", NULL));
  g_assert_true (orr_tree_edit_reorder (&edit, pair, -1, NULL));
  assert_outline (document, "v,b,a(s),d,c");
  g_assert_true (orr_tree_edit_reorder (&edit, pair, -1, NULL));
  g_assert_false (orr_tree_edit_reorder (&edit, pair, -1, NULL));
  g_assert_true (move (document, "c,a", NULL, "v"));
  assert_outline (document, "v,a(s),c,b,d");
  g_assert_true (move (document, "d,b", "a", "s"));
  assert_outline (document, "v,a(s,b,d),c");
}

static void
test_depth_limit (void)
{
  g_autoptr (OrrDocument) document = parse_scene ("<model name='a'>" MACHINE "</model>");
  guint n_groups = 0;

  while (!*run (document, orr_tree_edit_group, "a"))
    n_groups++;
  g_assert_cmpuint (n_groups, >, ORR_MAX_DEPTH - 10);
  assert_reopens (document);
}

static void
test_duplicate (void)
{
  g_autoptr (OrrDocument) document =
      parse_scene ("<coupling from='a' to='b'/><coupling to='a'/><model name='a' initial='busy'>" MACHINE
                   "<model name='kid'/></model><model name='b' position='6 0 0'/>");

  run (document, orr_tree_edit_duplicate, "a,b");
  assert_outline (
      document,
      "coupling:a:b,coupling:a 2:b 2,coupling:a,a:busy(idle,busy,rule:idle:busy,rule:idle,kid),a 2:busy(idle,busy,rule:idle:busy,rule:idle,kid 2),b,b 2");
  assert_pose (find_one (document, "b 2"),
               orr_pose_compose (orr_placement_get_world (find_one (document, "a 2")),
                                 (OrrPose){ { 6, 0, 0 }, ORR_QUAT_IDENTITY }));
  g_assert_cmpfloat (orr_vec_length (orr_placement_get_world (find_one (document, "a 2")).position), >, 2);
}

static void
test_models_of_the_log (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("atm-log");
  OrrDocument *document = orr_project_get_document (project);
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (project);
  const OrrNode *reader = find_one (document, "cardreader");
  g_autoptr (GPtrArray) readers = find_all (document, "cardreader");
  g_autofree char *text = NULL;

  run_edit (orr_project_start_tree_edit (project), orr_tree_edit_duplicate, "cardreader");
  g_assert_true (orr_tree_edit_rename (&edit, find_one (document, "cardreader 2"), " spare ", NULL));
  g_assert_cmpstr (orr_node_get_logged_name (find_one (document, "spare")), ==, "spare");
  g_assert_false (orr_tree_edit_rename (&edit, reader, "spare", NULL));
  g_assert_cmpstr (run_edit (orr_project_start_tree_edit (project), orr_tree_edit_delete, "cardreader,spare"),
                   ==, "“cardreader” is in the log, so it was hidden rather than deleted");
  g_assert_null (orr_node_find_named_child (reader->parent, &orr_model_type, "spare"));
  g_assert_nonnull (strstr (run_edit (orr_project_start_tree_edit (project), orr_tree_edit_ungroup, "top"),
                            "is in the log"));
  orr_document_undo (document);

  text = orr_tree_edit_cut (&edit, readers, NULL);
  g_assert_true (orr_node_get (reader, "hidden")->integer);
  g_assert_true (orr_tree_edit_paste (&edit, text, "/", NULL, NULL, NULL));
  g_assert_true (find_one (document, "cardreader") == reader && !reader->parent->parent);
  g_assert_false (orr_node_get (reader, "hidden")->integer);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/tree-edit/added-models-stand-apart", test_added_models_stand_apart);
  g_test_add_func ("/tree-edit/free-names", test_free_names);
  g_test_add_func ("/tree-edit/delete-names-its-fallout", test_delete_names_its_fallout);
  g_test_add_func ("/tree-edit/moves-keep-world-poses", test_moves_keep_world_poses);
  g_test_add_func ("/tree-edit/delete-names-users", test_delete_names_users);
  g_test_add_func ("/tree-edit/order", test_order);
  g_test_add_func ("/tree-edit/depth-limit", test_depth_limit);
  g_test_add_func ("/tree-edit/duplicate", test_duplicate);
  g_test_add_func ("/tree-edit/models-of-the-log", test_models_of_the_log);
  return g_test_run ();
}
