/* Shared worlds against raw statements on the same database, with the same durability. */

#include "bench.h"
#include "orr-test-world.h"
#include "world/orr-store-private.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#define BATCH 125
#define N_CLIENTS 8
#define N_OBJECTS (N_CLIENTS * BATCH)
#define FIRST_ID 100
#define N_WRITES 60
#define N_PINGS 200
#define TICK_MS 50
#define N_TICKS 200
#define N_SEEKS 20
#define MINUTE (60 * G_TIME_SPAN_SECOND)

#define CHECK(call)                                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr (GError) error = NULL;                                                                         \
    if (!(call))                                                                                             \
      g_error ("%s", error->message);                                                                        \
  }                                                                                                          \
  G_STMT_END

typedef struct
{
  OrrAddress *address;
  OrrStore *store;
  gint64 serial;
} World;

typedef struct
{
  OrrDocument *document;
  OrrReplica *replica;
  GArray *lags; /* double: of each revision from another */
} Client;

static double
median (double *values, guint count)
{
  return bench_percentile (values, count, 0.5);
}

static void
report (const World *world, const char *what, double ours, double target, const char *unit, char *note)
{
  g_autofree char *name = g_strconcat (world->address->is_server ? "postgresql: " : "sqlite: ", what, NULL);

  bench_report (name, ours, target, unit, note);
  g_free (note);
}

static void
run_raw (OrrStore *store, const char *statement, gint64 number)
{
  CHECK (orr_store_ask (store, statement,
                        strchr (statement, '$') ? ORR_SQL_VALUES (ORR_SQL_INT (number)) : ORR_SQL_NOTHING,
                        NULL, NULL, &error));
}

static void
lease_objects (World *world, guint64 client, guint64 holder, guint first, guint count)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (OrrId));

  for (OrrId object = FIRST_ID + first; ids->len < count; object++)
    g_array_append_val (ids, object);
  CHECK (orr_store_lease (world->store, client, holder, ids, &error));
}

static World
world_create (const char *base, gboolean is_server, const char *name)
{
  g_autofree char *text = g_strconcat (base, is_server ? "#" : "/", name, is_server ? "" : ".world", NULL);
  g_autoptr (OrrDocument) document = orr_document_new ();
  World self = { orr_address_parse (text, NULL) };

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  for (OrrId id = FIRST_ID; id < FIRST_ID + N_OBJECTS; id++)
    orr_document_insert (document, orr_node_new (&orr_model_type, id), orr_document_get_root (document),
                         NULL);
  orr_document_commit (document);
  if (!is_server)
    g_unlink (text);
  CHECK (orr_world_create (self.address, document, NULL, NULL, &error));
  CHECK ((self.store = orr_store_open (self.address, NULL, &error)));
  CHECK (orr_store_beat (self.store, &(OrrClient){ 1, (char *) "bench" }, MINUTE, &error));
  lease_objects (&self, 1, 1, 0, N_OBJECTS);
  run_raw (self.store, "CREATE TABLE raw (id bigint PRIMARY KEY, value text)", 0);
  run_raw (self.store, "INSERT INTO raw VALUES ($1, '')", 1);
  return self;
}

static void
world_clear (World *self)
{
  orr_store_free (self->store);
  if (!self->address->is_server)
    g_unlink (self->address->location);
  orr_address_free (self->address);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (World, world_clear)

/* New values for the objects of one client. */
static OrrFacts *
make_changes (guint client, const char *name)
{
  OrrFacts *changes = orr_facts_new ();

  for (guint i = 0; i < BATCH; i++)
    {
      g_autofree char *value =
          g_strdup_printf ("%u %u %u", g_random_int () / 8, g_random_int () / 8, g_random_int () / 8);

      orr_facts_add (changes, FIRST_ID + client * BATCH + i, name, value);
    }
  return changes;
}

/* Returns how long it took. */
static double
write_batch (World *self, const char *name)
{
  g_autoptr (OrrFacts) changes = make_changes ((guint) (++self->serial % N_CLIENTS), name);
  double start = bench_now ();

  CHECK (orr_store_submit (self->store, 1, &(OrrSubmission){ self->serial, 0, "", changes }, &error));
  return bench_now () - start;
}

static void
measure_writes (World *self, const char *what, const char *name)
{
  double raw[N_RUNS], ours[N_RUNS] = { 0 }, ratios[N_RUNS];

  for (guint i = 0; i < 2 * N_CLIENTS; i++)
    write_batch (self, name);
  for (guint run = 0; run < N_RUNS; run++)
    {
      double start = bench_now ();

      for (guint i = 0; i < 5 * N_WRITES; i++)
        run_raw (self->store, "UPDATE raw SET value = '' || $1 WHERE id = 1", g_random_int ());
      raw[run] = (bench_now () - start) / (5 * N_WRITES);
      for (guint i = 0; i < N_WRITES; i++)
        ours[run] += write_batch (self, name) / (N_WRITES * BATCH);
      ratios[run] = ours[run] / raw[run];
    }
  report (
      self, what, median (ratios, N_RUNS), self->address->is_server ? 0.1 : 0.2, "×",
      g_strdup_printf ("%.1f µs against %.0f µs", 1000 * median (ours, N_RUNS), 1000 * median (raw, N_RUNS)));
}

static Client
client_join (const World *world)
{
  Client self = { orr_document_new (), .lags = g_array_new (FALSE, FALSE, sizeof (double)) };

  CHECK ((self.replica =
              orr_replica_open (self.document, &(OrrReplicaOptions){ world->address }, NULL, &error)));
  return self;
}

static void
client_clear (Client *self)
{
  orr_replica_close (self->replica, MINUTE);
  orr_document_free (self->document);
  g_array_unref (self->lags);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Client, client_clear)

static void
client_start (Client *self)
{
  orr_replica_start (self->replica, NULL);
  ORR_TEST_AWAIT (orr_replica_get_state (self->replica, NULL) == ORR_REPLICA_ONLINE);
}

typedef struct
{
  OrrStore *store;
  GAsyncQueue *arrivals;
} Listener;

static gpointer
listen_raw (gpointer data)
{
  Listener *self = data;

  for (guint i = 0; i < N_PINGS; i++)
    {
      orr_store_wait (self->store, -1, g_get_monotonic_time () + MINUTE);
      g_async_queue_push (self->arrivals, g_memdup2 (&(double){ bench_now () }, sizeof (double)));
    }
  return NULL;
}

/* From before a commit until another connection is woken by it. */
static double
ping_raw (World *self)
{
  g_autoptr (OrrStore) store = orr_store_open (self->address, NULL, NULL);
  g_autoptr (GAsyncQueue) arrivals = g_async_queue_new ();
  double delays[N_PINGS];
  Listener listener = { store, arrivals };
  GThread *thread;

  orr_store_wait (store, -1, 0);
  thread = g_thread_new ("listener", listen_raw, &listener);
  for (guint i = 0; i < N_PINGS; i++)
    {
      double start = (g_usleep (2000), bench_now ());
      g_autofree double *arrival = NULL;

      run_raw (self->store,
               self->address->is_server
                   ? "UPDATE raw SET value = '' || $1 WHERE id = 1 RETURNING pg_notify (current_schema, '')"
                   : "UPDATE raw SET value = '' || $1 WHERE id = 1",
               g_random_int ());
      if (!self->address->is_server)
        utimensat (AT_FDCWD, self->address->location, NULL, 0);
      arrival = g_async_queue_pop (arrivals);
      delays[i] = *arrival - start;
    }
  g_thread_join (thread);
  return median (delays, N_PINGS);
}

/* From before an edit until another client's document has it. */
static double
ping_ours (World *self)
{
  g_auto (Client) from = client_join (self);
  g_auto (Client) to = client_join (self);
  double delays[N_PINGS];

  client_start (&from);
  client_start (&to);
  for (guint i = 0; i < N_PINGS; i++)
    {
      double start = (g_usleep (2000), bench_now ()), x = g_random_int_range (1, 1000000);

      orr_document_begin (from.document, "Move", ORR_ORIGIN_USER);
      orr_document_set (from.document, orr_document_lookup (from.document, FIRST_ID), "position",
                        (OrrDatum){ .vector = { x } });
      orr_document_commit (from.document);
      while (orr_node_get (orr_document_lookup (to.document, FIRST_ID), "position")->vector[0] != x)
        g_main_context_iteration (NULL, TRUE);
      delays[i] = bench_now () - start;
      ORR_TEST_AWAIT (!orr_replica_has_unsent (from.replica));
    }
  return median (delays, N_PINGS);
}

static void
measure_latency (World *self)
{
  double raw[N_RUNS], ours[N_RUNS], ratios[N_RUNS];

  for (guint run = 0; run < N_RUNS; run++)
    {
      raw[run] = ping_raw (self);
      ours[run] = ping_ours (self);
      ratios[run] = ours[run] / raw[run];
    }
  report (self, "latency, of a raw notify", median (ratios, N_RUNS), 4, "×",
          g_strdup_printf ("%.2f ms against %.2f ms", median (ours, N_RUNS), median (raw, N_RUNS)));
}

/* The first reading of each batch says when it was due. */
static void
note_lag (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  for (guint i = 0; i < revision->count; i++)
    if (g_str_equal (changes[i].name, "run:due"))
      g_array_append_vals (data, &(double){ bench_now () - g_ascii_strtod (changes[i].value, NULL) }, 1);
}

/* Every object gets a new value at every tick, and a tick that is late is not skipped. */
static void
measure_crowd (World *self)
{
  static const OrrReplicaListener listener = { .revision = note_lag };
  Client clients[N_CLIENTS];
  guint ticks[N_CLIENTS] = { 0 }, quarter = N_CLIENTS * N_TICKS / 4;
  double start, first = 0, last = 0;

  for (guint i = 0; i < N_CLIENTS; i++)
    {
      clients[i] = client_join (self);
      client_start (&clients[i]);
      orr_replica_listen (clients[i].replica, &listener, clients[i].lags);
      lease_objects (self, orr_replica_get_client (clients[i].replica),
                     orr_replica_get_client (clients[i].replica), i * BATCH, BATCH);
    }
  start = bench_now ();
  for (guint i = 0, n_done = 0; n_done < N_CLIENTS; i = (i + 1) % N_CLIENTS)
    {
      double due = start + (ticks[i] + (double) i / N_CLIENTS) * TICK_MS;

      if (ticks[i] < N_TICKS && bench_now () >= due && orr_replica_can_publish (clients[i].replica))
        {
          OrrFacts *readings = make_changes (i, "run:position");

          orr_facts_add (readings, FIRST_ID + i * BATCH, "run:due", orr_number_format (due).text);
          orr_replica_publish (clients[i].replica, readings);
          n_done += ++ticks[i] == N_TICKS;
        }
      if (i == 0 && !g_main_context_iteration (NULL, FALSE))
        g_usleep (500);
    }
  for (guint i = 0; i < N_CLIENTS; i++)
    {
      double early, late;

      ORR_TEST_AWAIT (clients[i].lags->len == 4 * quarter);
      early = median ((double *) clients[i].lags->data, quarter);
      late = median (&g_array_index (clients[i].lags, double, 3 * quarter), quarter);
      first = MAX (first, early);
      last = MAX (last, late);
    }
  for (guint i = 0; i < N_CLIENTS; i++)
    client_clear (&clients[i]);
  report (self, "lag of 8 clients at the end", last, TICK_MS, "ms",
          g_strdup_printf ("%.1f ms at the start", first));
}

static double
time_joining (World *self)
{
  double start = bench_now ();
  g_auto (Client) client = client_join (self);

  return bench_now () - start;
}

/* Within a quarter of history from @start. A seek's cost also varies with how long ago readings were filed,
 * which is kept the same in a short history and a long one. */
static gint64
pick_revision (const World *self, GRand *random, gint64 start)
{
  gint64 revision = start + (gint64) (g_rand_double (random) * (double) self->serial / 4);

  return revision - revision % ORR_STORE_FILING_INTERVAL +
         g_rand_int_range (random, 0, ORR_STORE_FILING_INTERVAL);
}

/* Across half of history, or by a few revisions. */
static double
time_seeking (World *self, gboolean is_far)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double start = bench_now ();

  for (guint i = 0; i < N_SEEKS; i++)
    {
      gint64 from = pick_revision (self, random, 0);
      gint64 to = is_far ? pick_revision (self, random, self->serial / 2) : from + 4;
      g_autoptr (OrrFacts) changes = NULL;

      CHECK ((changes = orr_store_read_difference (self->store, from + 1, to + 1, &error)));
    }
  return (bench_now () - start) / N_SEEKS;
}

static void
measure_growth (const char *base, gboolean is_server)
{
  static const char *const names[] = { "joining, with 10× history", "a short seek, likewise",
                                       "a long seek, likewise" };
  g_auto (World) small = world_create (base, is_server, "small");
  g_auto (World) large = world_create (base, is_server, "large");
  World *const worlds[] = { &small, &large };

  while (small.serial < 400)
    write_batch (&small, "run:position");
  while (large.serial < 4000)
    write_batch (&large, "run:position");
  for (guint kind = 0; kind < G_N_ELEMENTS (names); kind++)
    {
      double times[2][N_RUNS];

      for (guint i = 0; i < 2 * N_RUNS; i++)
        times[i % 2][i / 2] =
            kind == 0 ? time_joining (worlds[i % 2]) : time_seeking (worlds[i % 2], kind == 2);
      report (&large, names[kind], median (times[1], N_RUNS) / median (times[0], N_RUNS), 1.15, "×",
              g_strdup_printf ("%.1f ms after 500,000 changes", median (times[1], N_RUNS)));
    }
}

static void
measure (const char *base, gboolean is_server)
{
  g_auto (World) world = world_create (base, is_server, "bench");

  measure_writes (&world, "an edit, of a raw write", "position");
  measure_writes (&world, "a reading, of a raw write", "run:position");
  lease_objects (&world, 1, 0, 0, N_OBJECTS);
  measure_latency (&world);
  measure_crowd (&world);
  measure_growth (base, is_server);
}

int
main (int argc, char **argv)
{
  g_autofree char *probed = NULL;
  const char *folder = bench_parse (argc, argv, (GOptionEntry[]){ G_OPTION_ENTRY_NULL },
                                    "Give a folder for the worlds", &probed);

  measure (folder, FALSE);
  measure (orr_test_start_server (TRUE), TRUE);
  return 0;
}
