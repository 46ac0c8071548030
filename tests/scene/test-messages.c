#include "orr-test-scene.h"

/* A run of 100 s that plays in as many, so that a message is seen for a second. */
static OrrProject *
open_run (GString *log)
{
  g_string_prepend (log, "Mensaje I / 00:00:00:000 / Root(00) para top(01)\n");
  orr_test_log (log, 'D', 100000, "top(01)", NULL, "...", "Root(00)");
  return orr_test_open (log->str, "<playback duration='100' travel='1'/>");
}

/* From a, out of left and into right, to b. */
static void
add_chain (GString *log, int ms, const char *value)
{
  orr_test_log (log, 'Y', ms, "a(03)", "out", value, "left(02)");
  orr_test_log (log, 'Y', ms, "left(02)", "up", value, "top(01)");
  orr_test_log (log, 'X', ms, "top(01)", "down", value, "right(04)");
  orr_test_log (log, 'X', ms, "right(04)", "in", value, "b(05)");
}

/* How far the label @text is from a model. */
static double
measure_distance (OrrProject *project, const char *text, const char *model)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  OrrVec place = orr_stage_get_actor (frame->stage, orr_test_find_actor (project, model))->pose.position;

  for (guint i = 0; i < orr_frame_get_labels (frame)->len; i++)
    if (g_str_equal (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).text, text) &&
        g_array_index (orr_frame_get_labels (frame), OrrLabel, i).kind == ORR_LABEL_MESSAGE)
      return orr_vec_length (
          orr_vec_sub (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).position, place));
  g_error ("there is no label %s", text);
}

static void
test_chain_is_one_message (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  add_chain (log, 10000, "697.00000");
  project = open_run (log);
  orr_assert_labels (orr_test_seek (project, 9999), ORR_LABEL_MESSAGE, "");
  orr_assert_labels (orr_test_seek (project, 10000), ORR_LABEL_MESSAGE, "out: 697");
  g_assert_cmpfloat (measure_distance (project, "out: 697", "a"), <,
                     measure_distance (project, "out: 697", "b"));
  orr_assert_labels (orr_test_seek (project, 10950), ORR_LABEL_MESSAGE, "out: 697");
  g_assert_cmpfloat (measure_distance (project, "out: 697", "a"), >,
                     measure_distance (project, "out: 697", "b"));
  orr_assert_labels (orr_test_seek (project, 11001), ORR_LABEL_MESSAGE, "");
}

static void
test_earlier_message_leads (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  add_chain (log, 10000, "1");
  add_chain (log, 10000, "2");
  project = open_run (log);
  orr_assert_labels (orr_test_seek (project, 10600), ORR_LABEL_MESSAGE, "out: 1|out: 2");
  g_assert_cmpfloat (measure_distance (project, "out: 1", "b"), <, measure_distance (project, "out: 2", "b"));
}

static void
test_crowd_is_a_count (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  for (int i = 0; i < 40; i++)
    add_chain (log, 10000, "1");
  project = open_run (log);
  orr_assert_labels (orr_test_seek (project, 10100), ORR_LABEL_MESSAGE, "×40");
}

static void
test_sender_pulses_without_couplings (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  orr_test_log (log, 'Y', 10000, "a(02)", "out", "5", "top(01)");
  project = open_run (log);
  g_assert_cmpuint (orr_frame_get_batch (orr_test_seek (project, 9000), ORR_MESH_RING)->len, ==, 0);
  g_assert_cmpuint (orr_frame_get_batch (orr_test_seek (project, 10300), ORR_MESH_RING)->len, ==, 1);
  orr_assert_labels (orr_project_get_frame (project), ORR_LABEL_MESSAGE, "out: 5");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/messages/chain-is-one-message", test_chain_is_one_message);
  g_test_add_func ("/messages/earlier-message-leads", test_earlier_message_leads);
  g_test_add_func ("/messages/crowd-is-a-count", test_crowd_is_a_count);
  g_test_add_func ("/messages/sender-pulses-without-couplings", test_sender_pulses_without_couplings);
  return g_test_run ();
}
