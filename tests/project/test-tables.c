#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "orr-test.h"
#include "project/orr-mapping.h"

#define N_LONG_ROWS 30000

/* Several blocks long, with line breaks in quotes wherever one of them may end. Row N has N as its time and
 * x. */
static char *
write_long_table (void)
{
  g_autoptr (GString) text = g_string_new ("time,note,x\n");

  for (guint i = 0; i < N_LONG_ROWS; i++)
    g_string_append_printf (text, "%u,\"a\n\"\"b\"\",\nc\",%u\n", i, i);
  g_string_append (text, "30000,,far\n30001,,0\n");
  return orr_test_write ("long.csv", text->str, -1);
}

static void
test_rows_cross_blocks (void)
{
  g_autofree char *path = write_long_table ();
  g_autoptr (OrrTableSettings) settings = orr_table_settings_new (NULL);
  OrrJob job = { 0 };
  g_autoptr (OrrTable) table = orr_table_load (path, settings, &job, NULL);

  g_assert_cmpuint (table->counts.messages, ==, N_LONG_ROWS + 1);
  g_assert_cmpuint (table->problems->len, ==, 1);
  g_assert_cmpuint (((OrrProblem *) table->problems->pdata[0])->line, ==, 2 + 3 * N_LONG_ROWS);
  g_assert_cmpfloat (orr_job_get_progress (&job), >, 0.99);
}

static void
test_cancel (void)
{
  g_autofree char *path = write_long_table ();
  g_autoptr (OrrTableSettings) settings = orr_table_settings_new (NULL);
  g_autoptr (GError) error = NULL;
  OrrJob job = { 0 };

  orr_job_cancel (&job);
  g_assert_null (orr_table_load (path, settings, &job, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
}

/* Each either reads or says why not. */
static void
test_damaged (void)
{
  static const char whole[] =
      "Run 1\ntime;name;x [mm];qw;state\n0,5;a;1;1;\"o;n\"\n01/02/2024 8:00;b;2e3;0;off\n2;a;-3;1;\n";
  static const char letters[] = "\";,\t\n\r .:-e09#\xff[";
  g_autoptr (GRand) chance = g_rand_new_with_seed (7);
  g_autoptr (OrrTableSettings) settings = orr_table_settings_new (NULL);
  g_autofree char *path = orr_test_path ("damaged.csv");

  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *text = g_strdup (whole);
      g_autoptr (GError) error = NULL;
      g_autoptr (OrrTable) table = NULL;

      for (guint j = 0; j <= i % 12; j++)
        text[g_rand_int_range (chance, 0, sizeof whole - 1)] =
            letters[g_rand_int_range (chance, 0, sizeof letters)];
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
      table = orr_table_load (path, settings, NULL, &error);
      g_assert_true (table ? table->trace->n_rows > 0 : strstr (error->message, "damaged.csv") != NULL);
    }
}

static gboolean
has_model (OrrProject *project, const char *name)
{
  return orr_node_find_named_child (orr_document_get_root (orr_project_get_document (project)),
                                    &orr_model_type, name) != NULL;
}

static void
map_names (OrrProject *project, const char *path)
{
  g_autoptr (OrrMapping) mapping = orr_mapping_new (orr_project_get_document (project), path);
  OrrColumnSetting column = orr_mapping_get_column (mapping, 2);

  orr_mapping_apply (mapping, project);
  column.role = ORR_COLUMN_NAME;
  orr_table_settings_put_column (mapping->settings, &column);
  g_assert_true (orr_mapping_refresh (mapping, NULL));
  orr_mapping_apply (mapping, project);
}

static void
test_mapping_is_one_step (void)
{
  g_autofree char *path = orr_test_write ("run.csv", "t,x,who\n0,1,ann\n1,2,bob\n", -1);
  g_autoptr (OrrProject) project = orr_project_open (path, NULL);
  OrrDocument *document = orr_project_get_document (project);

  map_names (project, path);
  g_assert_true (has_model (project, "ann") && has_model (project, "bob") && !has_model (project, "run"));
  orr_document_undo (document);
  g_assert_true (has_model (project, "run") && !has_model (project, "ann"));
  g_assert_null (orr_table_find (document));
  g_assert_null (orr_document_get_undo_label (document));
}

static void
test_mapping_keeps_edited_models (void)
{
  g_autofree char *path = orr_test_write ("run.csv", "t,x,who\n0,1,ann\n1,2,bob\n", -1);
  g_autoptr (OrrProject) project = orr_project_open (path, NULL);

  g_assert_true (orr_assign (orr_project_get_document (project), "run.shape=sphere", NULL));
  map_names (project, path);
  g_assert_true (has_model (project, "ann") && has_model (project, "run"));
}

static void
test_real_time (void)
{
  g_autofree char *path = orr_test_write ("run.csv", "t,x\n0,1\n2,2\n", -1);
  g_autoptr (OrrProject) project = orr_project_open (path, NULL);

  g_assert_cmpfloat_with_epsilon (orr_clock_get_seconds (orr_project_get_clock (project), 2 * ORR_SECOND), 2,
                                  1e-9);
  g_assert_true (orr_assign (orr_project_get_document (project), "playback.duration=10", NULL));
  g_assert_cmpfloat_with_epsilon (orr_clock_get_seconds (orr_project_get_clock (project), 2 * ORR_SECOND), 10,
                                  1e-9);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/tables/rows-cross-blocks", test_rows_cross_blocks);
  g_test_add_func ("/tables/cancel", test_cancel);
  g_test_add_func ("/tables/damaged", test_damaged);
  g_test_add_func ("/tables/mapping-is-one-step", test_mapping_is_one_step);
  g_test_add_func ("/tables/mapping-keeps-edited-models", test_mapping_keeps_edited_models);
  g_test_add_func ("/tables/real-time", test_real_time);
  return g_test_run ();
}
