/* The queue example, unrecorded, against an event loop that is written by hand for the same system. The loop
 * has the same generator, and keeps the same means. The same system from the library's components, which also
 * makes and removes a model for each customer, has no target; --library measures that one. */

#include "bench.h"

#include "base/orr-random.h"
#include "model/orr-xml.h"
#include "sim/orr-sim.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define ARRIVAL_RATE 0.35
#define SERVICE_RATE 0.5
#define SECONDS 1500000
#define ALLOWED 10

typedef struct
{
  double time;
  gboolean is_arrival;
} Event;

typedef struct
{
  Event events[4]; /* a binary heap */
  guint n_events;
  double *waiting; /* a ring of the times of arrival */
  guint first, length, capacity;
  OrrRandom arrivals, services;
  gboolean is_busy;
  double now, wait, busy_time, length_time;
  guint64 n_started, n_served;
} Loop;

typedef struct
{
  double ns; /* for each customer */
  double wait, utilisation, length;
} Figures;

typedef struct
{
  const char *name, *file, *served, *wait, *utilisation, *length;
} Example;

static const Example examples[] = {
  { "queue, a customer, against 10 C loops", EXAMPLES "/queue.orrery", "server.served",
    "average(server.wait)", "share(server.state, busy)", "average(server.waiting)" },
  { "library-queue, the same", EXAMPLES "/library-queue.orrery", "sink.received", "average(queue.wait)",
    "average(server.utilisation)", "average(queue.length)" },
};

static double
read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

static void
schedule (Loop *self, OrrRandom *random, double rate, gboolean is_arrival)
{
  Event event = { self->now + orr_random_exponential (random, (double[]){ 1 / rate }), is_arrival };
  guint place = self->n_events++;

  for (; place > 0 && self->events[(place - 1) / 2].time > event.time; place = (place - 1) / 2)
    self->events[place] = self->events[(place - 1) / 2];
  self->events[place] = event;
}

static Event
take_next (Loop *self)
{
  Event next = self->events[0], last = self->events[--self->n_events];
  guint place = 0;

  for (guint child; (child = 2 * place + 1) < self->n_events; place = child)
    {
      child += child + 1 < self->n_events && self->events[child + 1].time < self->events[child].time;
      if (last.time <= self->events[child].time)
        break;
      self->events[place] = self->events[child];
    }
  self->events[place] = last;
  return next;
}

static void
arrive (Loop *self)
{
  if (self->length == self->capacity)
    {
      self->waiting = g_renew (double, self->waiting, 2 * (gsize) self->capacity);
      memcpy (self->waiting + self->capacity, self->waiting, self->first * sizeof (double));
      self->capacity *= 2;
    }
  self->waiting[(self->first + self->length++) & (self->capacity - 1)] = self->now;
  schedule (self, &self->arrivals, ARRIVAL_RATE, TRUE);
}

static void
start_service (Loop *self)
{
  self->wait += self->now - self->waiting[self->first];
  self->first = (self->first + 1) & (self->capacity - 1);
  self->length--;

  self->n_started++;
  self->is_busy = TRUE;
  schedule (self, &self->services, SERVICE_RATE, FALSE);
}

static Figures
run_by_hand (void)
{
  Loop loop = { .waiting = g_new0 (double, 16), .capacity = 16, .arrivals = { 1, 1 }, .services = { 1, 2 } };
  double start = read_clock ();

  schedule (&loop, &loop.arrivals, ARRIVAL_RATE, TRUE);
  for (Event event; (event = take_next (&loop)).time <= SECONDS;)
    {
      loop.busy_time += loop.is_busy * (event.time - loop.now);
      loop.length_time += loop.length * (event.time - loop.now);
      loop.now = event.time;
      if (event.is_arrival)
        arrive (&loop);
      else
        {

          loop.n_served++;
          loop.is_busy = FALSE;
        }
      if (!loop.is_busy && loop.length > 0)
        start_service (&loop);
    }
  g_free (loop.waiting);
  return (Figures){ (read_clock () - start) / (double) loop.n_served, loop.wait / (double) loop.n_started,
                    loop.busy_time / loop.now, loop.length_time / loop.now };
}

static double
ask (OrrSim *sim, const char *source)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value;

  return orr_sim_evaluate (sim, 0, source, &arena, &value, NULL) ? orr_expr_get_real (value) : NAN;
}

static Figures
run_example (const OrrDocument *document, const Example *example)
{
  double start = read_clock ();
  g_autoptr (OrrSim) sim = orr_sim_new (document, &(OrrSimOptions){ ORR_RECORD_NOTHING }, NULL);

  if (!sim)
    return (Figures){ 0 };
  while (!orr_sim_run (sim, (OrrTime) SECONDS * ORR_SECOND, 100000))
    ;
  return (Figures){ (read_clock () - start) / ask (sim, example->served), ask (sim, example->wait),
                    ask (sim, example->utilisation), ask (sim, example->length) };
}

static gboolean
agree (Figures a, Figures b)
{
  return fabs (a.wait / b.wait - 1) < 0.05 && fabs (a.utilisation / b.utilisation - 1) < 0.01 &&
         fabs (a.length / b.length - 1) < 0.05;
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  const Example *example = &examples[g_strv_contains ((const char *const *) argv, "--library")];
  g_autoptr (OrrDocument) document = orr_xml_load (example->file, NULL, &error);
  g_autofree char *note = NULL;
  double ours[N_RUNS], theirs[N_RUNS], our_ns, their_ns;
  gboolean ok = TRUE;

  if (!document)
    return bench_finish (FALSE, error->message);
  for (int i = 0; i < N_RUNS; i++)
    {
      Figures run = run_example (document, example), loop = run_by_hand ();

      ours[i] = run.ns;
      theirs[i] = loop.ns;
      ok &= agree (run, loop);
    }
  our_ns = bench_percentile (ours, N_RUNS, 0.5);
  their_ns = bench_percentile (theirs, N_RUNS, 0.5);
  note = g_strdup_printf ("%.1f times the %.0f ns of a C event loop", our_ns / their_ns, their_ns);
  bench_start (g_strv_contains ((const char *const *) argv, "--json"));
  bench_report (example->name, our_ns, ALLOWED * their_ns, "ns", note);
  return bench_finish (ok, "the example and the loop do not give the same figures");
}
