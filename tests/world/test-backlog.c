/* Edits that outlast their client. */

#include "base/orr-path.h"
#include "orr-test-world.h"
#include "orr-test.h"
#include "world/orr-backlog.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#define AWKWARD "it’s\ta \\n\n'name'\\"

static const char *program;

typedef struct
{
  OrrDocument *document;
  OrrReplica *replica;
  GString *notices;
} Client;

static void
on_lost (OrrId object, const char *sentence, gpointer data)
{
  g_string_append_printf (data, "%s\n", sentence);
}

/* It is not started, and so is as good as offline. */
static Client
open_client (const OrrAddress *address)
{
  static const OrrReplicaListener listener = { .lost = on_lost };
  g_autoptr (GError) error = NULL;
  Client self = { orr_document_new (), NULL, g_string_new (NULL) };

  self.replica = orr_replica_open (
      self.document, &(OrrReplicaOptions){ address, "Alpha", .keeps_edits = TRUE }, NULL, &error);
  g_assert_no_error (error);
  orr_replica_listen (self.replica, &listener, self.notices);
  return self;
}

static Client
join (const OrrAddress *address)
{
  Client self = open_client (address);

  orr_replica_start (self.replica, NULL);
  ORR_TEST_AWAIT (orr_replica_get_state (self.replica, NULL) == ORR_REPLICA_ONLINE);
  return self;
}

static void
leave (Client *self)
{
  orr_replica_close (self->replica, G_TIME_SPAN_MINUTE);
  orr_document_free (self->document);
  g_string_free (self->notices, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Client, leave)

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();

  g_assert_true (orr_world_create (address, document, NULL, NULL, NULL));
}

static void
add (Client *self, OrrId id, OrrId parent, const char *property, const char *text)
{
  OrrNode *node = orr_node_new (&orr_model_type, id);

  orr_node_init (node, property, (OrrDatum){ .text = text });
  orr_document_begin (self->document, "Add", ORR_ORIGIN_USER);
  orr_document_insert (self->document, node, orr_document_lookup (self->document, parent), NULL);
  orr_document_commit (self->document);
}

static void
check_sql (const OrrAddress *address, const char *statement, const char *expected)
{
  g_autofree char *answer = orr_test_sql (address, statement);

  g_assert_cmpstr (answer, ==, expected);
}

static GPtrArray *
list_left (void)
{
  g_autofree char *folder = orr_backlog_dup_folder ();

  return orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
}

/* Removes the one file that is left, and returns its text. */
static char *
take_left (char **path)
{
  g_autoptr (GPtrArray) paths = list_left ();
  char *text;

  g_assert_cmpuint (paths->len, ==, 1);
  g_assert_true (g_file_get_contents (paths->pdata[0], &text, NULL, NULL));
  g_assert_cmpint (g_unlink (paths->pdata[0]), ==, 0);
  if (path)
    *path = g_strdup (paths->pdata[0]);
  return text;
}

static void
leave_one_edit (const OrrAddress *address)
{
  g_auto (Client) self = open_client (address);

  add (&self, 2, 1, "name", "car");
}

static void
test_quit (const OrrAddress *address)
{
  g_autoptr (OrrAddress) guarded =
      address->is_server ? orr_test_address_as (address, "admin:sesame") : orr_address_copy (address);
  g_autofree char *mesh = orr_test_write ("car.obj", "v 0 0 0\n", -1);
  g_autofree char *path = NULL, *text = NULL;
  Client first = (create (address), open_client (guarded)), other;

  add (&first, 3, 1, "name", AWKWARD);
  add (&first, 2, 3, "mesh", mesh);
  add (&first, 4, 1, "name", "undone");
  orr_document_undo (first.document);

  /* Nobody takes the edits of a client that lives. */
  other = join (address);
  g_assert_null (orr_document_lookup (other.document, 3));
  leave (&other);
  leave (&first);
  text = take_left (&path);
  g_assert_null (strstr (text, "sesame"));

  /* The second time is as if the client had died between sending them and deleting their file. */
  for (guint i = 0; i < 2; i++)
    {
      g_auto (Client) next = (g_file_set_contents (path, text, -1, NULL), join (address));

      g_assert_cmpstr (orr_node_get (orr_document_lookup (next.document, 2)->parent, "name")->text, ==,
                       AWKWARD);
      g_assert_cmpstr (next.notices->str, ==,
                       i == 0 ? "The edits that you left unsent are now in the world\n" : "");
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
      check_sql (address, "SELECT who || ' ' || label FROM revision WHERE number > 1 ORDER BY number",
                 "Alpha ↶ Add\nAlpha");
      check_sql (address, "SELECT count (*) FROM change WHERE object = 4", "0");
      check_sql (address, "SELECT count (*) FROM asset", "2");
    }
}

/* It edits without end, and prints the id of each object that it has added. */
static int
run_child (const char *text, OrrId first)
{
  Client self = join (orr_address_parse (text, NULL));

  for (OrrId id = first; id < first + 100000; id++)
    {
      add (&self, id, 1, "name", "added");
      g_print ("%" G_GUINT64_FORMAT "\n", id);
      g_usleep (300);
      g_main_context_iteration (NULL, FALSE);
    }
  return 1;
}

static void
test_killed (const OrrAddress *address)
{
  create (address);
  for (OrrId first = 1000000; first <= 5000000; first += 1000000)
    {
      g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, first);
      g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program,
                                                        "--client", address->shown, number, NULL);
      g_autoptr (GDataInputStream) output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (child));
      OrrId count = 0, fatal = (OrrId) g_test_rand_int_range (1, 60);

      for (char *line; (line = g_data_input_stream_read_line (output, NULL, NULL, NULL)); g_free (line))
        if (++count == fatal)
          g_subprocess_force_exit (child);
      g_assert_true (g_subprocess_wait (child, NULL, NULL));
      g_assert_cmpuint (count, >=, fatal);

      /* What is sent twice would bring these back. */
      g_free (orr_test_sql (address, "UPDATE property SET value = 'renamed' WHERE value = 'added'"));

      g_auto (Client) next = join (address);

      for (OrrId id = first; id < first + count; id++)
        g_assert_nonnull (orr_document_lookup (next.document, id));
    }
  check_sql (address, "SELECT count (*) - count (DISTINCT object) FROM change WHERE value = 'added'", "0");
}

static void
test_replaced (const OrrAddress *address)
{
  g_autofree char *path = NULL, *text = NULL;

  create (address);
  leave_one_edit (address);
  if (address->is_server)
    {
      g_autofree char *statement = g_strdup_printf ("DROP SCHEMA \"%s\" CASCADE", address->world);

      g_free (orr_test_sql (address, statement));
    }
  else
    g_assert_cmpint (g_unlink (address->location), ==, 0);
  create (address);

  g_auto (Client) next = join (address);
  g_auto (Client) later = join (address);

  text = take_left (&path);
  g_assert_null (orr_document_lookup (next.document, 2));
  g_assert_nonnull (strstr (next.notices->str, "replaced, or restored"));
  g_assert_nonnull (strstr (next.notices->str, path));
  g_assert_nonnull (strstr (text, "car"));
  g_assert_cmpstr (later.notices->str, ==, "");
}

static void
test_damaged (const OrrAddress *address)
{
  static const struct
  {
    const char *before, *after, *notice;
  } cases[] = {
    { "orrery-unsent\t1", "orrery-unsent\t2", "a newer Orrery" },
    { "\nedit\t2\t@place", "\ndebt\\\n", "damaged at line 3" },
    { "Add\n", "Add\nedit\t2\tname\tcut sho", "now in the world" },
  };
  g_autofree char *path = NULL;
  g_autofree char *text = (create (address), leave_one_edit (address), take_left (&path));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) changed = g_string_new (text);

      g_assert_cmpuint (g_string_replace (changed, cases[i].before, cases[i].after, 1), ==, 1);

      g_auto (Client) next = (g_file_set_contents (path, changed->str, -1, NULL), join (address));

      g_assert_nonnull (strstr (next.notices->str, cases[i].notice));
      if (i < 2)
        g_free (take_left (NULL));
      check_sql (address, "SELECT value FROM property WHERE object = 2", i < 2 ? "" : "car");
    }
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "--client"))
    return run_child (argv[2], g_ascii_strtoull (argv[3], NULL, 10));
  program = argv[0];
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/backlog/quit", test_quit);
  orr_test_add_world ("/backlog/killed", test_killed);
  orr_test_add_world ("/backlog/replaced", test_replaced);
  orr_test_add_world ("/backlog/damaged", test_damaged);
  return g_test_run ();
}
