/* The queue example, unrecorded, against an event loop that is written by hand for the same system. The loop
 * has the same generator, and keeps the figures that the example's components keep. */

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
  double now, arrived; /* the latter is that of the customer in service */
  double wait, busy_time, length_time, time_in_system;
  guint64 n_started, n_served;
} Loop;

typedef struct
{
  double ns; /* for each customer */
  double wait, utilisation, length, time_in_system;
} Figures;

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
  self->arrived = self->waiting[self->first];
  self->first = (self->first + 1) & (self->capacity - 1);
  self->length--;
  self->wait += self->now - self->arrived;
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
          loop.time_in_system += loop.now - loop.arrived;
          loop.n_served++;
          loop.is_busy = FALSE;
        }
      if (!loop.is_busy && loop.length > 0)
        start_service (&loop);
    }
  g_free (loop.waiting);
  return (Figures){ (read_clock () - start) / (double) loop.n_served, loop.wait / (double) loop.n_started,
                    loop.busy_time / loop.now, loop.length_time / loop.now,
                    loop.time_in_system / (double) loop.n_served };
}

static double
ask (OrrSim *sim, const char *source)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value;

  return orr_sim_evaluate (sim, 0, source, &arena, &value, NULL) ? orr_expr_get_real (value) : NAN;
}

static Figures
run_example (const OrrDocument *document)
{
  double start = read_clock ();
  g_autoptr (OrrSim) sim = orr_sim_new (document, &(OrrSimOptions){ ORR_RECORD_NOTHING }, NULL);

  if (!sim)
    return (Figures){ 0 };
  while (!orr_sim_run (sim, (OrrTime) SECONDS * ORR_SECOND, 100000))
    ;
  return (Figures){ (read_clock () - start) / ask (sim, "sink.received"), ask (sim, "average(queue.wait)"),
                    ask (sim, "average(server.utilisation)"), ask (sim, "average(queue.length)"),
                    ask (sim, "average(sink.time_in_system)") };
}

static gboolean
agree (Figures a, Figures b)
{
  return fabs (a.wait / b.wait - 1) < 0.05 && fabs (a.utilisation / b.utilisation - 1) < 0.01 &&
         fabs (a.length / b.length - 1) < 0.05 && fabs (a.time_in_system / b.time_in_system - 1) < 0.05;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrDocument) document = orr_xml_load (QUEUE, NULL, &error);
  g_autofree char *note = NULL;
  double ours[N_RUNS], theirs[N_RUNS], our_ns, their_ns;
  gboolean ok = TRUE;

  if (!document)
    return bench_finish (FALSE, error->message);
  for (int i = 0; i < N_RUNS; i++)
    {
      Figures example = run_example (document), loop = run_by_hand ();

      ours[i] = example.ns;
      theirs[i] = loop.ns;
      ok &= agree (example, loop);
    }
  our_ns = bench_percentile (ours, N_RUNS, 0.5);
  their_ns = bench_percentile (theirs, N_RUNS, 0.5);
  note = g_strdup_printf ("%.1f times the %.0f ns of a C event loop", our_ns / their_ns, their_ns);
  bench_start (argc > 1 && g_str_equal (argv[1], "--json"));
  bench_report ("queue, a customer, against 10 C loops", our_ns, ALLOWED * their_ns, "ns", note);
  return bench_finish (ok, "the example and the loop do not give the same figures");
}
