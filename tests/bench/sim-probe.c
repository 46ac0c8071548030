#include "sim-probe.h"

#include "model/orr-xml.h"
#include "sim/orr-plugins.h"
#include "sim/orr-sim.h"

#include <sys/resource.h>
#include <time.h>

#define N_EVENTS 1000000

typedef struct
{
  double time;
  guint32 model;
} Event;

static double
get_thread_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static double
get_peak_mb (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss / 1024;
}

static OrreryTime
wait_a_while (OrreryModel *model, void *state)
{
  return (OrreryTime) (-log (1 - orrery_model_random (model)) * ORRERY_SECOND);
}

static SimFigures
run_document (const char *text, gboolean records, OrrTime until)
{
  g_autoptr (OrrPlugins) plugins = orr_plugins_new ();
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = NULL;
  g_autoptr (OrrSim) sim = NULL;
  g_autoptr (GError) error = NULL;
  double start = get_thread_ms (), ready, done;

  orr_plugins_add_atomic (plugins, "devstone", DEVSTONE_ATOMIC, NULL, NULL);
  orr_plugins_add_atomic (
      plugins, "waiter",
      &(OrreryAtomic){ sizeof (OrreryAtomic), .start = wait_a_while, .internal = wait_a_while }, NULL, NULL);
  if (!(document = orr_xml_parse (orr_span (text), "benchmark", "/", problems, &error)))
    g_error ("%s", error->message);
  if (!(sim = orr_sim_new (
            document, &(OrrSimOptions){ records ? ORR_RECORD_ALL : ORR_RECORD_NOTHING, .plugins = plugins },
            problems)))
    g_error ("%s", ((OrrProblem *) problems->pdata[0])->message);
  ready = get_thread_ms ();
  orr_sim_run (sim, until, G_MAXUINT64);
  done = get_thread_ms ();
  if (orr_sim_get_ending (sim)->kind >= ORR_ENDING_BUDGET)
    g_error ("%s", orr_sim_get_ending (sim)->message);
  return (SimFigures){ (double) orr_sim_count_transitions (sim), done - ready, ready - start,
                       get_peak_mb () };
}

SimFigures
sim_probe_devstone (Devstone model, gboolean in_c, gboolean records)
{
  g_autofree char *text = devstone_write (model, in_c);
  SimFigures figures = run_document (text, records, ORR_TIME_END);

  figures.count--; /* the generator's */
  return figures;
}

SimFigures
sim_probe_delays (guint n_models, gboolean in_c, gboolean records)
{
  g_autofree char *text = g_strdup_printf (
      "<orrery><model name='waiter' count='%u' %s</model></orrery>", n_models,
      in_c
          ? "plugin='waiter'>"
          : "><state name='waiting' id='waiting'/><transition from='waiting' to='waiting' after='exponential(1)'/>");

  return run_document (text, records, N_EVENTS * ORR_SECOND / n_models);
}

static double
draw_delay (guint64 *state)
{
  *state ^= *state << 13;
  *state ^= *state >> 7;
  *state ^= *state << 17;
  return -log (1 - (double) (*state >> 11) * 0x1p-53);
}

static void
sift_down (Event *heap, gsize count, gsize place, Event event)
{
  for (gsize child; (child = 2 * place + 1) < count; place = child)
    {
      child += child + 1 < count && heap[child + 1].time < heap[child].time;
      if (heap[child].time >= event.time)
        break;
      heap[place] = heap[child];
    }
  heap[place] = event;
}

SimFigures
sim_probe_heap (guint n_models)
{
  g_autofree Event *heap = g_new0 (Event, n_models);
  double until = (double) N_EVENTS / n_models, start = get_thread_ms (), ready;
  guint64 state = 1234567891234567, count = 0;

  for (guint i = n_models; i-- > 0;)
    sift_down (heap, n_models, i, (Event){ draw_delay (&state), i });
  ready = get_thread_ms ();
  for (; heap[0].time <= until; count++)
    sift_down (heap, n_models, 0, (Event){ heap[0].time + draw_delay (&state), heap[0].model });
  return (SimFigures){ (double) count, get_thread_ms () - ready, ready - start, get_peak_mb () };
}
