/* Recording files: written, read back, cut short and damaged. */

#include "base/orr-error.h"
#include "formats/recording/orr-recording.h"
#include "orr-test-recorder.h"
#include "sim/orr-inputs.h"
#include "trace/orr-packed.h"

#define FILE_HEAD 12
#define BLOCK_HEAD 20

static OrrTrace *
record (Tale *tale, guint length)
{
  g_autoptr (GArray) culprits = g_array_new (FALSE, FALSE, sizeof (OrrCulprit));

  for (guint i = 0; i < length; i++)
    {
      tale_go_on (tale);
      if (i == 5)
        orr_recorder_end_opening (tale->recorder);
    }
  orr_recorder_set_time (tale->recorder, tale->now.playhead.time + 17);
  g_array_append_vals (culprits, &(OrrCulprit){ 2, G_MAXUINT64 }, 1);
  return orr_recorder_snapshot (tale->recorder,
                                &(OrrEnding){ ORR_ENDING_FAULT, 99, (char *) "÷ 0", culprits }, 1234);
}

static GString *
save (const Tale *tale, const GArray *inputs, const OrrTrace *trace, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize size;

  orr_recording_write (path, tale->population->document, inputs, trace, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  return g_string_new_len (bytes, (gssize) size);
}

static GString *
make_sample (guint length)
{
  g_autoptr (Tale) tale = tale_new (3, G_MAXSIZE);
  g_autoptr (OrrTrace) trace = record (tale, length);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autofree char *path = orr_test_path ("sample.orrun");

  orr_inputs_add (inputs, &(OrrInput){ 5, ORR_NONE, 77, (char *) "in", (char *) "1 + 2" });
  return save (tale, inputs, trace, path);
}

static void
test_round_trip (void)
{
  g_autoptr (Tale) tale = tale_new (ORR_TEST_SEED, G_MAXSIZE);
  g_autoptr (OrrTrace) trace = record (tale, 40000);
  g_autofree char *path = orr_test_path ("run.orrun");
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (GString) first = NULL;
  g_autoptr (GString) second = NULL;
  g_autoptr (OrrProject) project = NULL;
  const OrrReplay *replay;

  orr_inputs_add (inputs, &(OrrInput){ 9, 0, 78, .transition = 4 });
  orr_inputs_add (inputs, &(OrrInput){ 5, ORR_NONE, 77, (char *) "in", (char *) "1 + 2" });
  first = save (tale, inputs, trace, path);
  project = orr_test_open_path (path);
  replay = orr_project_get_replay (project);
  g_assert_null (orr_project_get_path (project));
  g_assert_false (orr_project_is_modified (project));
  g_assert_cmpuint (orr_document_count_nodes (orr_project_get_document (project)), ==,
                    orr_document_count_nodes (tale->population->document));
  g_assert_cmpuint (replay->trace->n_rows, ==, trace->n_rows);
  g_assert_cmpuint (trace->chunks->len, ==, 2);
  for (OrrRow row = 0; row < trace->n_rows; row++)
    {
      OrrEvent ours = orr_trace_get_event (trace, row), theirs = orr_trace_get_event (replay->trace, row);

      g_assert_cmpmem (&ours, sizeof ours, &theirs, sizeof theirs);
      g_assert_cmpint (orr_trace_get_time (trace, row), ==, orr_trace_get_time (replay->trace, row));
      g_assert_true (ours.code % 2 == 0 ||
                     orr_span_equal (orr_heap_get_text (trace->heap, ours.code),
                                     orr_heap_get_text (replay->trace->heap, ours.code)));
    }
  g_assert_cmpint (replay->trace->end, ==, trace->end);
  g_assert_cmpuint (replay->trace->run->n_opening, ==, trace->run->n_opening);
  g_assert_cmpuint (replay->trace->run->n_transitions, ==, 1234);
  g_assert_cmpstr (replay->trace->run->ending.message, ==, "÷ 0");
  g_assert_cmpuint (g_array_index (replay->trace->run->ending.culprits, OrrCulprit, 0).node, ==, G_MAXUINT64);
  g_assert_cmpstr (g_array_index (replay->inputs, OrrInput, 0).value, ==, "1 + 2");
  g_assert_null (g_array_index (replay->inputs, OrrInput, 1).port);
  second = save (tale, replay->inputs, replay->trace, path);
  g_assert_cmpmem (first->str, first->len, second->str, second->len);
}

static void
test_cancel (void)
{
  g_autoptr (Tale) tale = tale_new (1, G_MAXSIZE);
  g_autoptr (OrrTrace) trace = record (tale, 100);
  g_autofree char *path = orr_test_write ("run.orrun", "earlier", -1);
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (
      orr_recording_write (path, tale->population->document, NULL, trace, &(OrrJob){ TRUE }, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "earlier");
}

static void
show (const char *path)
{
  g_autoptr (OrrProject) project = orr_test_open_path (path);
  const OrrTrace *trace = orr_project_get_trace (project);

  for (OrrRow row = 0; row <= trace->n_rows; row += 32)
    {
      orr_project_set_playhead (project, orr_trace_locate_row (trace, row));
      g_string_free (orr_inspect_write_json (orr_project_get_frame (project)), TRUE);
    }
}

/* Whatever is accepted must be safe to show. */
static gboolean
try_reading (const char *bytes, gsize size, GError **error)
{
  g_autofree char *path = orr_test_path ("bad.orrun");
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrValues) values = NULL;
  g_auto (OrrArena) arena = { 0 };

  g_assert_true (g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  if (!(trace = orr_recording_read_run (path, &inputs, NULL, error)))
    return FALSE;
  show (path);
  g_free (tale_describe (trace));
  values = orr_values_new (trace);
  for (OrrRow row = 0; row <= trace->n_rows; row += 16)
    {
      OrrMoment moment = { trace, values, trace->end };

      orr_values_seek (values, trace, row);
      for (guint32 i = 0; i < trace->models->len; i++)
        {
          orr_moment_exists (moment, i);
          orr_moment_get_step (moment, i);
          orr_moment_read (moment, i, "v", &arena);
          g_free (orr_moment_dup_path (moment, i));
        }
    }
  return TRUE;
}

static void
assert_refused (const char *bytes, gsize size, int code, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (try_reading (bytes, size, &error));
  g_assert_error (error, ORR_ERROR, code);
  g_assert_nonnull (strstr (error->message, "bad.orrun: "));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_refusals (void)
{
  g_autoptr (GString) file = make_sample (60);

  for (gsize size = 0; size < file->len; size += 3)
    assert_refused (file->str, size, ORR_ERROR_INVALID, size < FILE_HEAD ? "not a recording" : "cut short");
  for (gsize i = FILE_HEAD; i < file->len; i += 3)
    {
      file->str[i] ^= 4;
      assert_refused (file->str, file->len, ORR_ERROR_INVALID, "the recording is");
      file->str[i] ^= 4;
    }
  assert_refused (file->str, file->len + 1, ORR_ERROR_INVALID, "damaged");
  file->str[8] = ORR_RECORDING_VERSION + 1;
  assert_refused (file->str, file->len, ORR_ERROR_NEWER_FORMAT, "later version");
}

static void
mend_checksums (GString *file)
{
  for (char *block = file->str + FILE_HEAD; block < file->str + file->len;
       block += BLOCK_HEAD + orr_load_64 (block + 4))
    orr_pack_64 (block + 12,
                 orr_hash_bytes (block + BLOCK_HEAD, orr_load_64 (block + 4), orr_load_32 (block) << 32));
}

/* Damage that the checksums do not show. */
static void
test_forgeries (void)
{
  g_autoptr (GString) file = make_sample (200);
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  guint n_accepted = 0, n_refused = 0;

  for (guint round = 0; round < (g_test_thorough () ? 30000 : 500); round++)
    {
      g_autoptr (GString) forged = g_string_new_len (file->str, (gssize) file->len);
      g_autoptr (GError) error = NULL;
      char *block = forged->str + FILE_HEAD;

      for (int skip = g_rand_int_range (rand, 1, 5); skip > 0; skip--)
        block += BLOCK_HEAD + orr_load_64 (block + 4);
      for (int count = g_rand_int_range (rand, 1, 3); count > 0; count--)
        block[BLOCK_HEAD + g_rand_int (rand) % orr_load_64 (block + 4)] =
            (char) g_rand_int_range (rand, 0, g_rand_boolean (rand) ? 16 : 256);
      mend_checksums (forged);
      ++*(try_reading (forged->str, forged->len, &error) ? &n_accepted : &n_refused);
      g_assert_true (!error || strstr (error->message, "damaged"));
    }
  g_assert_cmpuint (n_accepted, >, 40);
  g_assert_cmpuint (n_refused, >, 40);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/recording/round-trip", test_round_trip);
  g_test_add_func ("/recording/cancel", test_cancel);
  g_test_add_func ("/recording/refusals", test_refusals);
  g_test_add_func ("/recording/forgeries", test_forgeries);
  return g_test_run ();
}
