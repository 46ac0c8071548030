/* What is shared between replicas, and between the snapshots of a run, against the same made anew. */

#include "model/orr-assign.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"
#include "trace/orr-event-filter.h"

static void
assign (OrrProject *project, const char *assignment)
{
  g_autoptr (GError) error = NULL;

  orr_assign (orr_project_get_document (project), assignment, &error);
  g_assert_no_error (error);
}

static void
assert_channels (const OrrTrace *trace)
{
  guint total = 0;

  for (guint32 entity = 0; entity < trace->models->len; entity++)
    {
      guint32 life = orr_run_get_entity (trace->run, entity)->life;
      guint count;
      const guint32 *channels = orr_trace_list_entity_channels (trace, entity, &count);

      g_assert_true (life == ORR_NONE || life < trace->channels->len);
      for (guint i = 0; i < count; i++)
        {
          g_assert_cmpuint (orr_trace_get_channel (trace, channels[i])->model, ==, entity);
          g_assert_true (i == 0 || channels[i - 1] < channels[i]);
        }
      total += count;
    }
  g_assert_cmpuint (total, ==, trace->channels->len);
}

static void
assert_topology (const OrrTrace *trace)
{
  g_autoptr (OrrTopology) fresh = orr_topology_new (trace, NULL);
  const OrrTopology *topology = orr_run_get_topology (trace);

  g_assert_cmpuint (topology->ports->len, ==, fresh->ports->len);
  g_assert_cmpmem (topology->channel_ports, trace->channels->len * sizeof (guint32), fresh->channel_ports,
                   trace->channels->len * sizeof (guint32));
}

static void
assert_values (const OrrTrace *trace, OrrValues *values, OrrRow row)
{
  g_autoptr (OrrValues) fresh = orr_values_new (trace);

  orr_values_seek (values, trace, row);
  orr_values_seek (fresh, trace, row);
  for (guint32 i = 0; i < trace->channels->len; i++)
    g_assert_true (values->tracks[i].after == fresh->tracks[i].after &&
                   orr_values_get (values, i, 0) == orr_values_get (fresh, i, 0));
}

static void
assert_filter (const OrrTrace *trace, OrrEventFilter *filter)
{
  g_autoptr (OrrEventFilter) fresh = orr_event_filter_new (trace, "part", TRUE);

  g_assert_true (orr_event_filter_extend (filter, trace));
  g_assert_true (orr_event_filter_count (filter, G_MAXUINT) && orr_event_filter_count (fresh, G_MAXUINT));
  g_assert_cmpuint (orr_event_filter_get_length (filter), ==, orr_event_filter_get_length (fresh));
}

static void
test_snapshots (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("factory");
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_trace_unref);
  g_autoptr (OrrEventFilter) filter = NULL;
  g_autoptr (OrrValues) values = NULL;
  g_autoptr (OrrSim) sim = NULL;
  OrrTrace *trace;

  assign (project, "lines=30");
  sim = orr_project_make_sim (project, ORR_RECORD_ALL, NULL, NULL);
  g_ptr_array_add (traces, trace = orr_sim_snapshot (sim));
  values = orr_values_new (trace);
  filter = orr_event_filter_new (trace, "part", TRUE);
  for (OrrTime time = ORR_SECOND; time < 150 * ORR_SECOND; time += time / 4)
    {
      orr_sim_run (sim, time, G_MAXUINT64);
      g_ptr_array_add (traces, trace = orr_sim_snapshot (sim));
      assert_channels (trace);
      assert_topology (trace);
      assert_filter (trace, filter);
      values = orr_values_grow (values, trace);
      assert_values (trace, values, trace->n_rows);
    }
  g_assert_cmpuint (trace->n_rows, >, 8 * ORR_CHUNK_ROWS);

  /* Played backward to the start, past all that can be undone at once. */
  while (values->row > 0)
    {
      gint64 row = (gint64) values->row - g_test_rand_int_range (-500, 3000);

      assert_values (trace, values, (OrrRow) CLAMP (row, 0, trace->n_rows));
    }
  g_clear_pointer (&sim, orr_sim_free);
  for (guint i = 0; i < traces->len; i++)
    assert_channels (traces->pdata[i]);
}

/* A model of the document gets its channel of lives only when it is first moved. */
static void
test_late_lives (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='hand'/><model name='box'><state id='a' name='a'/><state id='b' name='b'/>"
      "<transition from='a' to='b' after='1' action='attach(self, scene.hand)'/></model>");
  g_autoptr (OrrSim) sim = orr_project_make_sim (project, ORR_RECORD_ALL, NULL, NULL);
  g_autoptr (OrrTrace) before = orr_sim_snapshot (sim);
  g_autoptr (OrrTrace) after = NULL;

  orr_sim_run (sim, 2 * ORR_SECOND, G_MAXUINT64);
  after = orr_sim_snapshot (sim);
  g_assert_cmpuint (orr_run_get_entity (before->run, 2)->life, ==, ORR_NONE);
  g_assert_cmpuint (orr_run_get_entity (after->run, 2)->life, !=, ORR_NONE);
}

static void
assert_labels (OrrProject *project, guint factor, guint added)
{
  const OrrStage *stage = orr_project_get_stage (project);
  OrrPlayhead end = orr_trace_locate_time (stage->in.trace, ORR_TIME_END);

  for (guint32 i = stage->actors->len; i-- > 0;)
    {
      g_autofree char *label =
          orr_machine_dup_label (orr_stage_get_actor (stage, i)->machine, end, 0, ORR_NONE);
      g_autofree char *expected = g_strdup_printf ("m[%u] %u", i, factor * i + added);

      g_assert_cmpstr (label, ==, expected);
    }
}

static void
test_twins (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='m' count='1200' label='{model} {n}'><variable name='n' type='integer' initial='2 * index'/>"
      "<transition after='1' action='n += 1'/></model>");

  assert_labels (project, 2, 0);
  assign (project, "m/n.initial=3 * index");
  assert_labels (project, 3, 0);
  g_assert_true (orr_project_simulate (project, 2 * ORR_SECOND, NULL, NULL, NULL));
  assert_labels (project, 3, 2);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/crowds/snapshots", test_snapshots);
  g_test_add_func ("/crowds/late-lives", test_late_lives);
  g_test_add_func ("/crowds/twins", test_twins);
  return g_test_run ();
}
