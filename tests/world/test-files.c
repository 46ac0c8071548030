/* The files of a world. In one program, whoever named a file goes on using the original, so these tests look
 * into the cache; tests/cli/test_world_files.py has programs of their own. */

#include "base/orr-enclosure.h"
#include "base/orr-path.h"
#include "model/orr-xml.h"
#include "orr-test-world.h"
#include "orr-test.h"
#include "project/orr-project-world.h"
#include "world/orr-file-names.h"
#include "world/orr-replica-area.h"

#define CAR 2
#define TOKEN "0123456789abcdef0123456789abcdef"

static void
on_lost (OrrId object, const char *sentence, gpointer data)
{
  g_string_append_printf (data, "%s\n", sentence);
}

static OrrProject *
join (const OrrAddress *address, GString *notices)
{
  static const OrrReplicaListener listener = { .lost = on_lost };
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_open_world (&(OrrReplicaOptions){ address }, NULL, &error);

  g_assert_no_error (error);
  if (notices)
    orr_replica_listen (orr_project_get_replica (project), &listener, notices);
  orr_replica_start (orr_project_get_replica (project), NULL);
  return project;
}

static void
set_mesh (OrrProject *project, const char *path)
{
  OrrDocument *document = orr_project_get_document (project);

  orr_document_begin (document, "Choose", ORR_ORIGIN_USER);
  if (!orr_document_lookup (document, CAR))
    orr_document_insert (document, orr_node_new (&orr_model_type, CAR), orr_document_get_root (document),
                         NULL);
  orr_document_set (document, orr_document_lookup (document, CAR), "mesh", (OrrDatum){ .text = path });
  orr_document_commit (document);
}

static const char *
get_mesh (const OrrProject *project)
{
  return orr_node_get (orr_document_lookup (orr_project_get_document (project), CAR), "mesh")->text;
}

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();

  set_mesh (project, "");
  g_assert_true (orr_project_share (project, address, NULL, NULL, NULL));
}

static char *
dup_enclosure (const char *path)
{
  g_autofree char *name = orr_file_name_from_path (path);

  return orr_enclosure_dup_cached (name);
}

static gboolean
has_text (const char *enclosure, const char *reference, const char *expected)
{
  g_autofree char *path = orr_path_resolve (enclosure, reference);
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && g_str_equal (text, expected);
}

static void
test_edit (const OrrAddress *address)
{
  static const char mesh[] = "mtllib ../paint/red.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  g_autofree char *path = orr_test_write ("private/meshes/it’s a car.obj", mesh, -1);
  g_autofree char *enclosure = dup_enclosure (path);
  g_autoptr (OrrProject) alpha = (create (address), join (address, NULL));
  g_autoptr (OrrProject) beta = join (address, NULL);
  g_autofree char *told = NULL;

  g_free (orr_test_write ("private/paint/red.mtl", "newmtl red\nKd 1 0 0\n", -1));
  g_free (orr_test_write ("private/meshes/diary.txt", "secret", -1));
  set_mesh (alpha, path);
  ORR_TEST_AWAIT (orr_replica_count_fetched (orr_project_get_replica (beta)) == 1);
  g_assert_true (has_text (enclosure, "it’s a car.obj", mesh));
  g_assert_true (has_text (enclosure, "../paint/red.mtl", "newmtl red\nKd 1 0 0\n"));
  g_assert_false (has_text (enclosure, "diary.txt", "secret"));
  told = orr_test_sql (address, "SELECT count (*) FROM change WHERE value LIKE '%private%'");
  g_assert_cmpstr (told, ==, "0");

  /* Choosing it again sends it as it is then. */
  g_free (orr_test_write ("private/paint/red.mtl", "newmtl red\nKd 0.5 0 0\n", -1));
  orr_document_undo (orr_project_get_document (alpha));
  g_assert_cmpstr (get_mesh (alpha), ==, "");
  set_mesh (alpha, path);
  ORR_TEST_AWAIT (orr_replica_count_fetched (orr_project_get_replica (beta)) == 2);
  g_assert_true (has_text (enclosure, "../paint/red.mtl", "newmtl red\nKd 0.5 0 0\n"));
}

static void
test_sizes (const OrrAddress *address)
{
  static const gsize sizes[] = { 0, 4 << 20, (4 << 20) + 1 };
  g_autoptr (OrrStore) store = (create (address), orr_store_open (address, NULL, NULL));
  g_autofree char *enclosure = orr_enclosure_dup_cached (TOKEN);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *text = g_strnfill (sizes[i], 'x');
      g_autofree char *path = orr_test_write ("run 100%.log", text, -1);
      g_autofree char *hash = orr_shipment_put (store, path, ORR_HINT_NONE, NULL, NULL, NULL);

      g_assert_true (orr_shipment_fetch (store, &(OrrFact){ 1, ORR_FACT_FILE TOKEN, hash }, NULL));
      g_assert_true (has_text (enclosure, "run 100%.log", text));
    }
  orr_path_remove_tree (enclosure);
}

static void
test_missing (const OrrAddress *address)
{
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autofree char *path = orr_test_path ("gone.obj");
  g_autoptr (OrrProject) alpha = (create (address), join (address, notices));

  set_mesh (alpha, path);
  ORR_TEST_AWAIT (!orr_replica_has_unsent (orr_project_get_replica (alpha)));
  g_assert_nonnull (strstr (notices->str, "gone.obj: there is no such file"));
  g_assert_cmpstr (get_mesh (alpha), ==, path);
}

static void
test_foreign_paths (const OrrAddress *address)
{
  g_autofree char *diary = orr_test_write ("diary.obj", "secret", -1);
  const char *const paths[] = { diary, "diary.obj", TOKEN "/../../diary.obj", TOKEN "/",
                                TOKEN "/..\\diary.obj" };

  create (address);
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *statement = g_strdup_printf (
          "DELETE FROM property WHERE name = 'mesh'; INSERT INTO property VALUES (2, 'mesh', '%s')",
          paths[i]);
      g_autoptr (OrrProject) project = (g_free (orr_test_sql (address, statement)), join (address, NULL));
      g_autoptr (GPtrArray) misfits = orr_replica_list_misfits (orr_project_get_replica (project));

      g_assert_cmpstr (get_mesh (project), ==, "");
      g_assert_cmpuint (misfits->len, ==, 1);
      g_assert_nonnull (strstr (misfits->pdata[0], "is not one of the world’s files"));
    }
}

static void
test_kept_markup (const OrrAddress *address)
{
  static const struct
  {
    const char *fact, *text;
    gboolean is_taken;
  } cases[] = {
    { "2, '#attributes'", " x:note=\"a mesh\" path=\"b\"", TRUE },
    { "2, '#attributes'", " mesh=\"/diary.obj\"", FALSE },
    { "2, '#attributes'", "/><model", FALSE },
    { "3, '#xml'", "<!-- <model mesh=\"old.obj\"/> -->", TRUE },
    { "3, '#xml'", "<later mesh=\"a.obj\">&amp;</later>", TRUE },
    { "3, '#xml'", "<model><state picture=\"/diary.png\"/></model>", FALSE },
    { "3, '#xml'", "<model mesh", FALSE },
  };

  create (address);
  g_free (orr_test_sql (address, "INSERT INTO object (id, class) VALUES (3, '#foreign')"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *statement = g_strdup_printf (
          "DELETE FROM property; INSERT INTO property VALUES (%s, '%s')", cases[i].fact, cases[i].text);
      g_autoptr (OrrProject) project = (g_free (orr_test_sql (address, statement)), join (address, NULL));
      g_autoptr (GPtrArray) misfits = orr_replica_list_misfits (orr_project_get_replica (project));
      g_autoptr (GString) xml = orr_xml_write (orr_project_get_document (project), "/");

      g_assert_cmpint (strstr (xml->str, cases[i].text) != NULL, ==, cases[i].is_taken);
      g_assert_cmpuint (misfits->len, ==, !cases[i].is_taken);
    }
}

static void
test_bad_lists (const OrrAddress *address)
{
  static const char *const lists[] = { "../escaped\n", "a/%2E%2E/%2E%2E/escaped\n", "whole\npart 00\n" };
  g_autoptr (OrrStore) store = (create (address), orr_store_open (address, NULL, NULL));
  g_autofree char *enclosure = orr_enclosure_dup_cached (TOKEN);
  g_autofree char *escaped = g_build_filename (orr_enclosure_get_cache (), "escaped", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autoptr (GBytes) list = g_bytes_new_static (lists[i], strlen (lists[i]));
      g_autofree char *hash = orr_store_put_asset (store, list, NULL);
      g_autofree char *statement = g_strdup_printf (
          "DELETE FROM property WHERE object = 1; INSERT INTO property VALUES (1, '@file:" TOKEN "', '%s')",
          hash);
      g_autoptr (GString) notices = g_string_new (NULL);
      g_autoptr (OrrProject) project = (g_free (orr_test_sql (address, statement)), join (address, notices));

      ORR_TEST_AWAIT (strstr (notices->str, "could not be fetched"));
      g_assert_false (g_file_test (escaped, G_FILE_TEST_EXISTS));
      g_assert_false (g_file_test (enclosure, G_FILE_TEST_EXISTS));
    }
}

static void
test_enclosure (void)
{
  g_autofree char *diary = orr_test_write ("diary.png", "secret", -1);
  g_autofree char *folder = orr_test_path (TOKEN ".shared/inner");
  g_autofree char *enclosure = orr_enclosure_find (folder);
  const char *const references[] = { diary, "../../diary.png", "..\\..\\diary.png", "../../../../../..",
                                     "//" };

  for (guint i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *path = orr_path_resolve (folder, references[i]);

      g_assert_true (g_str_has_prefix (path, enclosure));
      g_assert_null (strstr (path, ".."));
    }
  g_free (orr_test_write (TOKEN ".shared/diary.png", "shared", -1));
  g_assert_true (has_text (folder, diary, "shared"));
  g_assert_true (has_text (folder, "../../Diary.PNG", "shared"));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/files/edit", test_edit);
  orr_test_add_world ("/files/sizes", test_sizes);
  orr_test_add_world ("/files/missing", test_missing);
  orr_test_add_world ("/files/foreign-paths", test_foreign_paths);
  orr_test_add_world ("/files/kept-markup", test_kept_markup);
  orr_test_add_world ("/files/bad-lists", test_bad_lists);
  g_test_add_func ("/files/enclosure", test_enclosure);
  return g_test_run ();
}
