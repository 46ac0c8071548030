#include "base/orr-error.h"
#include "base/orr-path.h"
#include "model/orr-assign.h"
#include "orr-test-scene.h"
#include "project/orr-project-saving.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define SCENE "<orrery><model name='a'><state name='on'/></model><!-- kept --><model name='b'/></orrery>"
#define LOG "Mensaje Y / 00:00:01:000 / a(02) / out / 1 para top(01)\n"

static char *
dump (const OrrProject *project)
{
  return g_string_free (orr_xml_write (orr_project_get_document (project), "/"), FALSE);
}

static void
assert_holds (const OrrProject *project, const char *xml)
{
  g_autofree char *held = dump (project);

  g_assert_cmpstr (held, ==, xml);
}

static char *
read_file (const char *path, gsize *size)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, size, NULL));
  return text;
}

static OrrProject *
keep_journal (OrrProject *project)
{
  g_autofree char *folder = orr_test_path ("journals");

  orr_project_keep_journal (project, folder);
  return project;
}

static OrrProject *
open_scene (const char *text)
{
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);

  return keep_journal (orr_test_open_path (path));
}

static GPtrArray *
list_files (void)
{
  g_autofree char *folder = orr_test_path ("journals");

  return orr_path_list (folder, G_FILE_TEST_EXISTS);
}

static void
assert_counts (guint n_files, guint n_offered)
{
  g_autofree char *folder = orr_test_path ("journals");
  g_autoptr (GPtrArray) offered = orr_journal_list (folder);
  g_autoptr (GPtrArray) files = list_files ();

  g_assert_cmpuint (files->len, ==, n_files);
  g_assert_cmpuint (offered->len, ==, n_offered);
}

static char *
dup_only_journal (void)
{
  g_autoptr (GPtrArray) files = list_files ();

  g_assert_cmpuint (files->len, ==, 1);
  return g_strdup (files->pdata[0]);
}

static OrrProject *
recover_bytes (const char *text, gsize size, GError **error)
{
  g_autofree char *path = orr_test_write ("copies/copy.journal", text, (gssize) size);

  return orr_project_recover (path, error);
}

/* What a kill at this moment would leave must give the document as it is. */
static void
assert_survives (const OrrProject *project)
{
  g_autofree char *path = dup_only_journal ();
  gsize size;
  g_autofree char *text = read_file (path, &size);
  g_autoptr (OrrProject) recovered = recover_bytes (text, size, NULL);
  g_autofree char *xml = dump (project);

  g_assert_true (g_str_has_suffix (path, ".journal"));
  assert_holds (recovered, xml);
  g_assert_cmpuint (orr_project_get_read_problems (recovered)->len, ==, 0);
  g_assert_true (orr_project_is_modified (recovered));
  g_assert_cmpstr (orr_project_get_path (recovered), ==, orr_project_get_path (project));
  g_assert_cmpstr (orr_project_get_origin (recovered), ==, orr_project_get_origin (project));
  g_assert_cmpint (orr_project_is_untitled (recovered), ==, orr_project_is_untitled (project));
}

static void
assign (OrrProject *project, const char *assignment)
{
  g_assert_true (orr_assign (orr_project_get_document (project), assignment, NULL));
}

static const OrrNode *
pick_node (const OrrDocument *document, GRand *random)
{
  const OrrNode *node = orr_document_get_root (document);

  while (orr_node_count_children (node) > 0 && g_rand_int_range (random, 0, 4) > 0)
    node =
        orr_node_get_child (node, (guint) g_rand_int_range (random, 0, (int) orr_node_count_children (node)));
  return node;
}

static OrrDatum
make_value (const OrrProperty *property, const OrrDocument *document, GRand *random)
{
  static const char *const texts[] = { "", "a\tb", "line\nend\t0\n", "\\n \\", " é<&> " };

  if (property->kind == ORR_KIND_PATH)
    return (OrrDatum){ .text = "/no/such\tfile" };
  if (property->kind == ORR_KIND_TEXT)
    return (OrrDatum){ .text = texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))] };
  if (property->kind == ORR_KIND_REFERENCE)
    return (OrrDatum){ .id = pick_node (document, random)->id };
  if (property->kind == ORR_KIND_REAL || property->kind == ORR_KIND_VECTOR)
    return (OrrDatum){ .vector = { g_rand_double_range (random, -9, 9), 1e-7 / 3,
                                   g_rand_int_range (random, -3000, 3000) / 1000.0 } };
  return (OrrDatum){ .integer = property->kind == ORR_KIND_COLOR ? g_rand_int (random) | 0xff
                                                                 : g_rand_int (random) % 7 };
}

static void
make_change (OrrDocument *document, GRand *random)
{
  const GPtrArray *types = orr_document_get_registry (document);
  const OrrType *type = types->pdata[g_rand_int_range (random, 0, (int) types->len)];
  const OrrNode *node = pick_node (document, random), *other = pick_node (document, random);
  const OrrProperty *property =
      &node->type->properties[g_rand_int_range (random, 0, (int) node->type->n_properties)];
  gboolean is_loose = node->parent && node->type != &orr_log_type && node->type != &orr_playback_type;
  int kind = g_rand_int_range (random, 0, 12);

  if (kind == 0 && is_loose)
    orr_document_remove (document, node);
  else if (kind < 3 && is_loose && orr_type_can_hold (other->type, node->type) &&
           !orr_node_is_within (other, node))
    orr_document_move (document, node, other,
                       orr_node_count_children (other) > 0 ? orr_node_get_child (other, 0) : NULL);
  else if (kind < 8 && orr_type_can_hold (node->type, type))
    orr_document_insert (document, orr_node_new (type, (OrrId) g_rand_int (random) << 8), node, NULL);
  else if (node->parent && !(property->flags & ORR_PROPERTY_INTERNAL))
    orr_document_set (document, node, property->name, make_value (property, document, random));
}

static void
make_step (OrrDocument *document, GRand *random)
{
  int kind = g_rand_int_range (random, 0, 10);

  if (kind < 3)
    {
      (kind < 2 ? orr_document_undo : orr_document_redo) (document);
      return;
    }
  orr_document_begin (document, "Step", kind == 3 ? ORR_ORIGIN_IMPORT : ORR_ORIGIN_USER);
  for (int i = g_rand_int_range (random, 1, 8); i > 0; i--)
    make_change (document, random);
  if (kind == 4)
    orr_document_cancel (document);
  else
    orr_document_commit_gesture (document, kind == 5);
}

static void
test_random_steps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autofree char *log = orr_test_write ("run.log", LOG, -1);
  g_autofree char *saved = orr_test_path ("saved.orrery");

  for (int home = 0; home < 3; home++)
    {
      g_autoptr (OrrProject) project =
          home == 0 ? open_scene (SCENE)
                    : keep_journal (home == 1 ? orr_project_new_empty () : orr_project_new (log, NULL));

      g_assert_true (orr_project_load (project, NULL, NULL));
      assert_counts (0, 0);
      for (int i = 0; i < 120; i++)
        {
          make_step (orr_project_get_document (project), random);
          if (i == 80)
            g_assert_true (orr_project_save (project, saved, NULL));
          if (orr_project_is_modified (project))
            assert_survives (project);
        }
      orr_project_discard_journal (project);
      assert_counts (0, 0);
    }
}

static void
test_frozen_sample (void)
{
  g_autofree char *path = orr_test_source_path ("tests/samples/version-1/crash.journal");
  gsize size;
  g_autofree char *text = read_file (path, &size);
  g_autoptr (OrrProject) project = recover_bytes (text, size, NULL);
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) expected = orr_xml_parse (
      orr_span ("<!-- A lamp. --><orrery><log id='000000000000000a'/>"
                "<playback pace='equal' duration='12.5' id='000000000000000b'/>"
                "<model name='Zoë’s \\ lamp&#9;one' position='1 2 0.5' color='#e69f00' initial='on' "
                "id='000000000000000c'><state name='off' id='000000000000000d'/>"
                "<state name='on' id='0000000000000011'/><!-- kept -->"
                "<model name='switch' id='000000000000000f'/></model></orrery>"),
      "expected", "/", problems, NULL);
  g_autoptr (GString) xml = orr_xml_write (expected, "/");

  assert_holds (project, xml->str);
  g_assert_cmpstr (orr_project_get_path (project), ==, "/nowhere/lamp.orrery");
  g_assert_cmpint (orr_project_check_file (project), ==, ORR_FILE_GONE);
  g_assert_cmpstr (orr_document_get_undo_label (document), ==, "Tidy");
  orr_document_undo (document);
  g_assert_true (orr_test_find (document, "spare")->parent == orr_test_find (document, "switch")->parent);
}

/* Cut anywhere, or with any byte changed, it gives the last step that is whole, or else an error. */
static void
test_damage (void)
{
  static const char *const edits[] = { "a.position=1 2 3", "b.hidden=true", "b.name=c" };
  g_autoptr (OrrProject) project = open_scene (SCENE);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  gsize ends[G_N_ELEMENTS (edits) + 1];
  g_autofree char *text = NULL;

  g_ptr_array_add (states, dump (project));
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *path = NULL;

      assign (project, edits[i]);
      g_ptr_array_add (states, dump (project));
      g_free (text);
      text = read_file (path = dup_only_journal (), &ends[i + 1]);
    }
  ends[0] = (gsize) (strstr (text, "\nedit\t") + 1 - text);
  for (gsize place = 0, whole = 0; place < ends[G_N_ELEMENTS (edits)]; place++)
    for (int is_cut = 0; is_cut < 2; is_cut++)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (OrrProject) recovered = NULL;

        whole += place == ends[whole];
        text[place] ^= 0x10;
        recovered = recover_bytes (text, is_cut ? place : ends[G_N_ELEMENTS (edits)], &error);
        text[place] ^= 0x10;
        g_assert_true ((error != NULL) == (whole == 0));
        if (!recovered)
          continue;
        assert_holds (recovered, states->pdata[whole - 1]);

        /* Only a cut between two records cannot be noticed. */
        g_assert_cmpuint (orr_project_get_read_problems (recovered)->len, ==,
                          !is_cut || place != ends[whole - 1]);
      }
}

static void
test_damaged_steps_are_kept (void)
{
  g_autoptr (OrrProject) project = open_scene (SCENE);
  g_autoptr (OrrProject) recovered = NULL;
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  g_autofree char *kept = NULL;
  const OrrProblem *problem;
  gsize size;

  assign (project, "a.name=first");
  assign (project, "first.name=second");
  assign (project, "second.name=third");
  path = dup_only_journal ();
  g_assert_true (g_file_get_contents (path, &text, &size, NULL));
  *strstr (text, "second") = 'S';
  recovered = recover_bytes (text, size, NULL);
  problem = orr_project_get_read_problems (recovered)->pdata[0];
  g_assert_nonnull (orr_test_find (orr_project_get_document (recovered), "first"));
  g_assert_nonnull (strstr (problem->message, "last 2 steps"));
  kept = read_file (problem->file, NULL);
  g_assert_cmpstr (kept, ==, text);
}

static void
test_changed_line_ends (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (recover_bytes ("orrery-journal\t1\r\n", 18, &error));
  g_assert_nonnull (strstr (error->message, "ends of its lines"));
}

static void
test_newer_version (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (recover_bytes ("orrery-journal\t2\n", 17, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_NEWER_FORMAT);
}

static void
test_second_crash (void)
{
  OrrProject *project = open_scene (SCENE);
  g_autofree char *path = NULL;
  g_autofree char *file = g_strdup (orr_project_get_path (project));
  FILE *journal;

  assign (project, "a.name=first");
  orr_project_free (project);
  assert_counts (1, 1);
  journal = g_fopen (path = dup_only_journal (), "a");
  fputs ("edit\tA step that was torn, and is longer than the next one will be, by some way.\nset\t1",
         journal);
  fclose (journal);
  g_free (orr_test_write ("scene.orrery", "<orrery/>", -1));

  project = orr_project_recover (path, NULL);
  assert_counts (1, 0);
  g_assert_cmpint (orr_project_check_file (project), ==, ORR_FILE_CHANGED);
  assign (project, "first.name=second");
  assert_survives (project);
  g_assert_true (orr_project_save (project, file, NULL));
  g_assert_cmpint (orr_project_check_file (project), ==, ORR_FILE_SAME);
  assert_counts (0, 0);
  orr_project_free (project);
}

static void
test_two_on_one_file (void)
{
  g_autoptr (OrrProject) one = open_scene (SCENE);
  OrrProject *other = open_scene (SCENE);
  g_autoptr (OrrProject) recovered = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = orr_test_path ("journals");
  g_autoptr (GPtrArray) left = NULL;
  g_autofree char *live = NULL;
  g_autofree char *xml = NULL;

  assign (one, "a.name=one");
  live = dup_only_journal ();
  assign (other, "a.name=other");
  assert_counts (2, 0);
  g_assert_null (orr_project_recover (live, &error));
  g_assert_nonnull (strstr (error->message, "in use"));
  g_assert_false (orr_journal_delete (live, NULL));

  xml = dump (other);
  orr_project_free (other);
  left = orr_journal_list (folder);
  g_assert_cmpuint (left->len, ==, 1);
  recovered = orr_project_recover (((OrrLeftJournal *) left->pdata[0])->path, NULL);
  assert_holds (recovered, xml);
}

static void
test_nothing_to_lose (void)
{
  OrrProject *project = open_scene (SCENE);

  assign (project, "a.name=c");
  orr_document_undo (orr_project_get_document (project));
  orr_project_free (project);
  assert_counts (0, 0);
}

static void
test_deleted_file (void)
{
  g_autoptr (OrrProject) project = open_scene (SCENE);

  g_unlink (orr_project_get_path (project));
  g_assert_cmpint (orr_project_check_file (project), ==, ORR_FILE_GONE);
  assert_survives (project);
  g_free (orr_test_write ("scene.orrery", SCENE, -1));
  g_assert_cmpint (orr_project_check_file (project), ==, ORR_FILE_SAME);
  g_assert_false (orr_project_is_modified (project));
}

static char *
make_large_scene (void)
{
  GString *text = g_string_new ("<orrery>");

  for (int i = 0; i < 6000; i++)
    g_string_append_printf (text, "<model name='m%d' position='%d 0.1 0'/>", i, i);
  return g_string_free (g_string_append (text, "</orrery>"), FALSE);
}

static void
test_step_costs_little (void)
{
  g_autofree char *large = make_large_scene ();
  g_autoptr (OrrProject) project = open_scene (large);
  g_autofree char *spare = dup_only_journal ();
  g_autofree char *path = NULL;
  GStatBuf before, after;

  g_stat (spare, &before);
  assign (project, "m77.hidden=true");
  g_stat (path = dup_only_journal (), &after);
  g_assert_cmpuint (after.st_ino, ==, before.st_ino);
  g_assert_cmpint (after.st_size - before.st_size, <, 200);

  /* It starts again if something clears the folder. */
  g_unlink (path);
  assign (project, "m78.hidden=true");
  assert_survives (project);
}

static gpointer
run_saving (gpointer saving)
{
  orr_saving_run (saving, NULL);
  return NULL;
}

static void
test_edit_while_saving (void)
{
  g_autofree char *large = make_large_scene ();
  g_autoptr (OrrProject) project = open_scene (large);
  g_autofree char *path = g_strdup (orr_project_get_path (project));
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autoptr (GString) expected = NULL;
  g_autofree char *written = NULL;
  OrrSaving *saving;
  GThread *thread;

  g_assert_true (orr_project_is_slow_to_save (project));
  assign (project, "m1.name=before");
  expected = orr_xml_write (orr_project_get_document (project), folder);
  thread = g_thread_new ("save", run_saving, saving = orr_saving_begin (project, path));
  assign (project, "m2.name=during");
  g_thread_join (thread);
  g_assert_true (orr_saving_finish (saving, project, NULL));
  g_assert_cmpstr (written = read_file (path, NULL), ==, expected->str);
  assert_survives (project);
  orr_document_undo (orr_project_get_document (project));
  g_assert_false (orr_project_is_modified (project));
}

/* A limit on the size of files stands in for a full disk. */
static void
test_full_disk (void)
{
  g_autoptr (OrrProject) project = open_scene (SCENE);
  g_autofree char *path = g_strdup (orr_project_get_path (project));
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) entries = NULL;
  g_autofree char *kept = NULL;
  struct rlimit usual;
  gboolean saved;

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
  assign (project, "a.name=c");
  saved = orr_project_save (project, path, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_false (saved);
  g_assert_error (error, ORR_ERROR, ORR_ERROR_WRITE);
  g_assert_cmpstr (kept = read_file (path, NULL), ==, SCENE);
  entries = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (entries));)
    g_assert_false (g_str_has_prefix (name, ".orrery"));
  g_assert_true (orr_project_is_modified (project));
  g_assert_nonnull (orr_project_get_journal_error (project));
  assign (project, "b.name=d");
  g_assert_null (orr_project_get_journal_error (project));
  assert_survives (project);
}

static void
test_links (void)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  g_autofree char *link = orr_test_path ("link.orrery");
  g_autofree char *middle = orr_test_path ("real/middle.orrery");
  g_autofree char *target = orr_test_path ("real/target.orrery");
  g_autofree char *loop = orr_test_path ("loop.orrery");
  GStatBuf status;

  g_assert_cmpint (
      symlink ("real/middle.orrery", link) | symlink ("target.orrery", middle) | symlink (loop, loop), ==, 0);
  g_assert_true (orr_project_save (project, link, NULL));
  g_assert_cmpint (g_chmod (target, 0640), ==, 0);
  g_assert_true (orr_project_save (project, link, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK) && g_file_test (middle, G_FILE_TEST_IS_SYMLINK));
  g_stat (target, &status);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
  g_assert_false (orr_project_save (project, loop, NULL));
  g_unlink (loop);
  g_unlink (link);
  g_unlink (middle);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/journal/random-steps", test_random_steps);
  g_test_add_func ("/journal/frozen-sample", test_frozen_sample);
  g_test_add_func ("/journal/damage", test_damage);
  g_test_add_func ("/journal/damaged-steps-are-kept", test_damaged_steps_are_kept);
  g_test_add_func ("/journal/changed-line-ends", test_changed_line_ends);
  g_test_add_func ("/journal/newer-version", test_newer_version);
  g_test_add_func ("/journal/second-crash", test_second_crash);
  g_test_add_func ("/journal/two-on-one-file", test_two_on_one_file);
  g_test_add_func ("/journal/nothing-to-lose", test_nothing_to_lose);
  g_test_add_func ("/journal/deleted-file", test_deleted_file);
  g_test_add_func ("/journal/step-costs-little", test_step_costs_little);
  g_test_add_func ("/saving/edit-while-saving", test_edit_while_saving);
  g_test_add_func ("/saving/full-disk", test_full_disk);
  g_test_add_func ("/saving/links", test_links);
  return g_test_run ();
}
