/* Clients are processes here, so that they can be killed. Each makes numbered edits, and prints how many the
 * world has acknowledged. */

#include "orr-test-world.h"
#include "orr-test.h"
#include "world/orr-rendition.h"

#include <gio/gio.h>
#include <stdio.h>
#include <sys/resource.h>

#define SHARED_ID 2
#define N_EDITS 60
#define N_SURVIVORS 4
#define N_VICTIMS 4

typedef struct
{
  GSubprocess *process;
  GDataInputStream *output;
  guint n_acknowledged;
} Child;

static const char *program;

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  orr_document_insert (document, orr_node_new (&orr_model_type, SHARED_ID), orr_document_get_root (document),
                       NULL);
  orr_document_commit (document);
  g_assert_true (orr_world_create (address, document, NULL, NULL, NULL));
}

static OrrReplica *
join (OrrDocument *document, const OrrAddress *address)
{
  for (;;)
    {
      g_autoptr (GError) error = NULL;
      OrrReplica *replica = orr_replica_open (document, &(OrrReplicaOptions){ address }, NULL, &error);

      if (replica)
        {
          orr_replica_start (replica, NULL);
          return replica;
        }
      if (!orr_world_error_may_pass (error))
        g_assert_no_error (error);
      g_usleep (20000);
    }
}

/* A new model, a fight over one that all share, and an event, which nothing would coalesce if it came twice.
 */
static void
edit (OrrReplica *replica, guint client, guint number)
{
  OrrDocument *document = orr_replica_get_document (replica);
  g_autofree char *name = g_strdup_printf ("'%u'; --%u", client, number);
  OrrNode *node = orr_node_new (&orr_model_type, 1000 * (client + 1) + number);

  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_insert (document, node, orr_document_get_root (document), NULL);
  orr_document_set (document, orr_document_lookup (document, SHARED_ID), "name", (OrrDatum){ .text = name });
  orr_document_commit (document);
  orr_replica_send_event (replica, &(OrrFact){ 1000 * (client + 1) + number, "event:made", name });
}

static char *
sum_up (const OrrDocument *document)
{
  g_autoptr (OrrFacts) facts = orr_facts_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  orr_rendition_describe (orr_document_get_root (document), facts);
  for (guint i = 0; i < facts->items->len; i++)
    g_string_append_printf (text, "%s=%s\n", orr_facts_get (facts, i)->name, orr_facts_get (facts, i)->value);
  return g_compute_checksum_for_string (G_CHECKSUM_MD5, text->str, -1);
}

static int
run_child (const char *where, guint client)
{
  g_autoptr (OrrAddress) address = orr_address_parse (where, NULL);
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (client);
  OrrReplica *replica = join (document, address);
  g_autofree char *sum = NULL;

  for (guint i = 1; i <= N_EDITS; i++)
    {
      edit (replica, client, i);
      if (i < N_EDITS && g_rand_boolean (random))
        continue;
      ORR_TEST_AWAIT (!orr_replica_has_unsent (replica));
      printf ("%u\n", i);
      fflush (stdout);
      g_usleep ((gulong) g_rand_int_range (random, 0, 30000));
    }
  ORR_TEST_AWAIT (orr_node_get (orr_document_lookup (document, SHARED_ID), "position")->vector[0] == 1);
  puts (sum = sum_up (document));
  orr_replica_close (replica, G_TIME_SPAN_MINUTE);
  return 0;
}

static Child
spawn (const OrrAddress *address, guint client)
{
  g_autofree char *number = g_strdup_printf ("%u", client);
  Child self = { g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program, "--client", address->shown,
                                   number, NULL) };

  self.output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self.process));
  return self;
}

/* Or until it has ended. */
static void
await_edits (Child *self, guint count)
{
  for (char *line; self->n_acknowledged < count &&
                   (line = g_data_input_stream_read_line (self->output, NULL, NULL, NULL));
       g_free (line))
    self->n_acknowledged = (guint) g_ascii_strtoull (line, NULL, 10);
}

static void
child_clear (Child *self)
{
  g_subprocess_wait (self->process, NULL, NULL);
  g_object_unref (self->output);
  g_object_unref (self->process);
}

/* All that was acknowledged is there, and whatever else is there follows it without a gap. */
static void
check_edits (const OrrAddress *address, const OrrDocument *document, guint client, guint n_acknowledged)
{
  g_autofree char *question = g_strdup_printf (
      "SELECT count (*), count (DISTINCT object) FROM change WHERE name = 'event:made' AND object / 1000 = %u",
      client + 1);
  g_autofree char *answer = orr_test_sql (address, question);
  g_auto (GStrv) counts = g_strsplit (answer, "|", 2);
  guint n_events = (guint) g_ascii_strtoull (counts[0], NULL, 10);

  g_assert_cmpstr (counts[0], ==, counts[1]);
  g_assert_cmpuint (n_events, >=, n_acknowledged);
  for (guint i = 1; i <= n_events; i++)
    g_assert_nonnull (orr_document_lookup (document, 1000 * (client + 1) + i));
}

/* It begins before the clients' next batches, and commits after they were sent. */
static void
commit_late (const OrrAddress *address)
{
  g_autofree char *statements = g_strdup_printf (
      "BEGIN %s; INSERT INTO object (class) VALUES ('camera'); SELECT %s; COMMIT",
      address->is_server ? "" : "IMMEDIATE",
      address->is_server ? "1 FROM pg_sleep (0.1)" : "1 WHERE length (randomblob (9000000))");
  g_autofree char *answer = orr_test_sql (address, statements);

  g_assert_cmpstr (answer, ==, "1");
}

static OrrAddress *
reach_unreliably (const OrrAddress *address)
{
  g_autofree char *proxy = address->is_server ? orr_test_tell_server ("proxy") : NULL;
  g_autofree char *url = proxy ? g_strconcat (proxy, strchr (address->shown, '#'), NULL) : NULL;

  return orr_address_parse (url ? url : address->shown, NULL);
}

static void
test_mayhem (const OrrAddress *address)
{
  g_autoptr (OrrAddress) unreliable = (create (address), reach_unreliably (address));
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autofree char *sum = NULL;
  Child children[N_SURVIVORS + N_VICTIMS];

  for (guint i = 0; i < N_SURVIVORS; i++)
    {
      Child *victim = &children[N_SURVIVORS + i];

      children[i] = spawn (unreliable, i);
      *victim = spawn (unreliable, N_SURVIVORS + i);
      await_edits (victim, (guint) g_rand_int_range (random, 2, 12));
      g_usleep ((gulong) g_rand_int_range (random, 0, 20000));
      g_subprocess_force_exit (victim->process);
      await_edits (victim, N_EDITS);
      commit_late (address);
      if (address->is_server && i % 2 == 1)
        {
          g_free (orr_test_tell_server (i == 1 ? "crash" : "stop"));
          g_free (orr_test_tell_server ("start"));
        }
    }
  for (guint i = 0; i < N_SURVIVORS; i++)
    await_edits (&children[i], N_EDITS);
  g_free (orr_test_sql (address, "INSERT INTO property VALUES (2, 'position', '1 0 0')"));

  orr_replica_close (join (document, address), G_TIME_SPAN_MINUTE);
  sum = sum_up (document);
  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    {
      g_autofree char *theirs =
          i < N_SURVIVORS ? g_data_input_stream_read_line (children[i].output, NULL, NULL, NULL) : NULL;

      g_assert_cmpstr (theirs, ==, i < N_SURVIVORS ? sum : NULL);
      check_edits (address, document, i, children[i].n_acknowledged);
      child_clear (&children[i]);
    }
}

/* A file may not grow; a server says what it would say. */
static void
fill_disk (const OrrAddress *address, gboolean is_full)
{
  struct rlimit limit;

  if (address->is_server)
    {
      g_autofree char *answer = orr_test_sql (
          address,
          is_full
              ? "CREATE FUNCTION fill () RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER filling AFTER INSERT ON change EXECUTE FUNCTION fill ()"
              : "DROP TRIGGER filling ON change");

      g_assert_cmpstr (answer, ==, "");
      return;
    }
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &limit);
  limit.rlim_cur = is_full ? 40000 : limit.rlim_max;
  g_assert_cmpint (setrlimit (RLIMIT_FSIZE, &limit), ==, 0);
}

static void
test_full_disk (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (OrrDocument) stored = orr_document_new ();
  OrrReplica *replica = (create (address), join (document, address));
  const GError *reason;

  ORR_TEST_AWAIT (orr_replica_get_state (replica, NULL) == ORR_REPLICA_ONLINE);
  fill_disk (address, TRUE);
  for (guint i = 1; i <= N_EDITS; i++)
    edit (replica, 0, i);
  ORR_TEST_AWAIT (orr_replica_get_state (replica, &reason) == ORR_REPLICA_OFFLINE);
  fill_disk (address, FALSE);
  g_assert_true (g_str_has_prefix (reason->message, address->shown));
  g_assert_true (orr_replica_has_unsent (replica));
  ORR_TEST_AWAIT (!orr_replica_has_unsent (replica));
  orr_replica_close (replica, G_TIME_SPAN_MINUTE);
  orr_replica_close (join (stored, address), G_TIME_SPAN_MINUTE);
  check_edits (address, stored, 0, N_EDITS);
}

static void
copy_database (const OrrAddress *address, const char *file, gboolean back)
{
  g_autofree char *command =
      !address->is_server ? g_strdup_printf (".%s '%s'", back ? "restore" : "backup", file)
      : back ? g_strdup_printf ("\\! pg_restore --clean --single-transaction -d '%s' '%s'", address->location,
                                file)
             : g_strdup_printf ("\\! pg_dump -Fc -n '\"%s\"' -f '%s' '%s'", address->world, file,
                                address->location);
  g_autofree char *answer = orr_test_sql (address, command);

  g_assert_cmpstr (answer, ==, "");
}

static void
test_restored (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (OrrDocument) earlier = orr_document_new ();
  g_autofree char *backup = orr_test_path ("backup");
  OrrReplica *replica = (create (address), copy_database (address, backup, FALSE), join (document, address));
  const GError *reason;

  edit (replica, 0, 1);
  ORR_TEST_AWAIT (!orr_replica_has_unsent (replica));
  copy_database (address, backup, TRUE);
  ORR_TEST_AWAIT (orr_replica_get_state (replica, &reason) == ORR_REPLICA_ENDED);
  g_assert_error (reason, ORR_WORLD_ERROR, ORR_WORLD_ERROR_RESTORED);
  g_assert_nonnull (orr_document_lookup (document, 1001));
  orr_replica_close (replica, G_TIME_SPAN_MINUTE);

  replica = join (earlier, address);
  g_assert_null (orr_document_lookup (earlier, 1001));
  edit (replica, 1, 1);
  g_assert_true (orr_replica_close (replica, G_TIME_SPAN_MINUTE));
  check_edits (address, earlier, 1, 1);
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "--client"))
    return run_child (argv[2], (guint) g_ascii_strtoull (argv[3], NULL, 10));
  program = argv[0];
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/faults/mayhem", test_mayhem);
  orr_test_add_world ("/faults/full-disk", test_full_disk);
  orr_test_add_world ("/faults/restored", test_restored);
  return g_test_run ();
}
