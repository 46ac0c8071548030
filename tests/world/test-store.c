#include "base/orr-array.h"
#include "orr-test-world.h"
#include "orr-test.h"

#define HOSTILE "Robert'); DROP TABLE \"object\"; -- \\ $1 ?1 {a,b}\n¿ñ 木"
#define MINUTE (60 * (gint64) G_USEC_PER_SEC)

typedef struct
{
  OrrStore *store;
  OrrClient client;
  gint64 serial;
} Writer;

static void
writer_clear (Writer *self)
{
  g_clear_pointer (&self->store, orr_store_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

#define FACTS(...) ((const OrrFact[]){ __VA_ARGS__, { 0 } })
#define NEW(id, place)                                                                                       \
  { id, ORR_FACT_CLASS, "model" }, { id, ORR_FACT_PLACE, place }

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (GError) error = NULL;

  orr_world_create (address, document, "founder", NULL, &error);
  g_assert_no_error (error);
}

static Writer
join (const OrrAddress *address, guint64 id, const char *name)
{
  g_autoptr (GError) error = NULL;
  Writer self = { orr_store_open (address, NULL, &error), { id, (char *) name } };

  g_assert_no_error (error);
  orr_store_beat (self.store, &self.client, MINUTE, &error);
  g_assert_no_error (error);
  return self;
}

static gboolean
try_facts (Writer *self, const OrrFact *facts, GError **error)
{
  g_autoptr (OrrFacts) changes = orr_facts_new ();

  for (; facts->name; facts++)
    orr_facts_add (changes, facts->object, facts->name, facts->value);
  return orr_store_submit (self->store, self->client.id,
                           &(OrrSubmission){ ++self->serial, 0, "Edit", changes }, error);
}

static void
submit (Writer *self, const OrrFact *facts)
{
  g_autoptr (GError) error = NULL;

  try_facts (self, facts, &error);
  g_assert_no_error (error);
}

static gboolean
lease (Writer *self, guint64 holder, OrrId object, GError **error)
{
  g_autoptr (GArray) objects = g_array_append_val (orr_array_new (sizeof object, NULL), object);

  return orr_store_lease (self->store, self->client.id, holder, objects, error);
}

static void
assert_sql (const OrrAddress *address, const char *statements, const char *expected)
{
  g_autofree char *output = orr_test_sql (address, statements);

  if (!g_pattern_match_simple (expected, output))
    g_assert_cmpstr (output, ==, expected);
}

static void
assert_fails (gboolean ok, GError **error, OrrWorldError code)
{
  g_assert_error (*error, ORR_WORLD_ERROR, (int) code);
  g_assert_false (ok);
  g_clear_error (error);
}

static void
test_addresses (void)
{
  static const char *const cases[][3] = {
    { "postgres://alpha:s3cret@host:5/db", "postgresql://alpha@host:5/db", "s3cret" },
    { "postgresql://alpha:p@ss/w?rd#1@host/db#city", "postgresql://alpha@host/db#city", "p@ss/w?rd#1" },
    { "postgresql://alpha:a%40b@host/db", "postgresql://alpha@host/db", "a@b" },
    { "postgresql://host:5/db?password=x&user=a@b", "postgresql://host:5/db?user=a@b", "x" },
    { " postgresql:///db#orrery\n", "postgresql:///db", NULL },
    { "/a/../b.WORLD", "/b.WORLD", NULL },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrAddress) address = orr_address_parse (cases[i][0], NULL);

      g_assert_cmpstr (address->shown, ==, cases[i][1]);
      g_assert_cmpstr (address->password, ==, cases[i][2]);
    }
  g_assert_null (orr_address_parse ("mysql://alpha:s3cret@host/db", &error));
  g_assert_null (strstr (error->message, "s3cret"));
}

static void
test_creating (const OrrAddress *address)
{
  g_autoptr (GError) error = NULL;

  orr_store_free (orr_store_create (address, NULL, NULL));
  assert_fails (orr_store_open (address, NULL, &error) != NULL, &error, ORR_WORLD_ERROR_MISSING);
  create (address);
  assert_fails (orr_store_create (address, NULL, &error) != NULL, &error, ORR_WORLD_ERROR_EXISTS);
  assert_sql (address, "SELECT number, time, who FROM revision", "1|0|founder");
  assert_sql (address, "UPDATE world SET format = 2", "");
  assert_fails (orr_store_open (address, NULL, &error) != NULL, &error, ORR_WORLD_ERROR_NEWER_FORMAT);
}

static void
test_batches (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, HOSTILE));
  g_autoptr (OrrRevisions) news = NULL;

  submit (&alpha,
          FACTS (NEW (2, "1 8"), NEW (-3, "2 8"), NEW (4, "99 8"), NEW (5, "4 8"), { 2, HOSTILE, HOSTILE },
                 { 5, "name", "orphan" }, { 2, "event:bell", "a" }, { 2, "event:bell", "b" }));
  assert_sql (address, "SELECT id, parent FROM object ORDER BY id", "-3|2\n1|\n2|1");
  assert_sql (address, "SELECT name, value FROM property", HOSTILE "|" HOSTILE);

  alpha.serial--;
  submit (&alpha, FACTS ({ 2, "name", "sent twice" }));
  news = orr_store_read_revisions (alpha.store, 1, 0, 100, NULL);
  g_assert_cmpuint (news->revisions->len, ==, 1);
  g_assert_cmpstr (g_array_index (news->revisions, OrrRevision, 0).who, ==, HOSTILE);
  g_assert_cmpuint (news->changes->items->len, ==, 7);
  g_assert_cmpstr (orr_facts_get (news->changes, 6)->value, ==, "b");

  submit (&alpha, FACTS ({ 2, ORR_FACT_PLACE, "-3 4" }, { 6, ORR_FACT_PLACE, "1 4" }));
  assert_sql (address, "SELECT id, parent FROM object ORDER BY id", "-3|2\n1|\n2|1");
  submit (&alpha, FACTS ({ -3, ORR_FACT_PLACE, "1 4" }, { 2, ORR_FACT_PLACE, "-3 4" }));
  assert_sql (address, "SELECT id, parent FROM object ORDER BY id", "-3|1\n1|\n2|-3");
  submit (&alpha, FACTS ({ -3, ORR_FACT_CLASS, NULL }, { 1, ORR_FACT_CLASS, NULL }));
  assert_sql (address, "SELECT object, name FROM fact", "1|@class");
  assert_sql (address, "SELECT count (*) FROM change WHERE value IS NULL", "5");
}

static void
test_plain_sql (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));

  submit (&alpha, FACTS (NEW (2, "1 8"), NEW (3, "2 8"), { 2, "name", "line" }, { 3, "name", "car" }));
  while (orr_store_wait (alpha.store, -1, 0))
    ;
  assert_sql (address, "UPDATE setting SET value = '1 2 3' WHERE path = 'line/car' AND name = 'position'",
              "");
  g_assert_true (orr_store_wait (alpha.store, -1, g_get_monotonic_time () + MINUTE));
  assert_sql (address, "UPDATE property SET value = '4 5 6' WHERE name = 'position'", "");
  assert_sql (address, "SELECT old_value, new_value FROM history WHERE name = 'position' ORDER BY revision",
              "|1 2 3\n1 2 3|4 5 6");
  assert_sql (address, "INSERT INTO object (class, parent) VALUES ('model', 3)", "");
  assert_sql (address, "UPDATE object SET parent = 3 WHERE id = 2", "*inside*");
  assert_sql (address, "UPDATE object SET class = 'camera' WHERE id = 2", "*only the parent*");
  assert_sql (address, "DELETE FROM object WHERE id = 1", "*scene itself*");
  assert_sql (address,
              "INSERT INTO class (name) VALUES ('tree'); SELECT name, value FROM change WHERE object = 1",
              "event:classes|tree");
  assert_sql (address, "DELETE FROM object WHERE id = 2; SELECT count (*) FROM fact", "1");
  assert_sql (address, "SELECT count (*) FROM change WHERE value IS NULL", "9");
}

static void
test_leases (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));
  g_auto (Writer) beta = join (address, 8, "Beta");
  const OrrFact *reading = FACTS ({ 2, "run:x", "1" });
  g_autoptr (OrrPresence) presence = NULL;
  g_autoptr (GError) error = NULL;

  submit (&alpha, FACTS (NEW (2, "1 8")));
  assert_fails (try_facts (&alpha, reading, &error), &error, ORR_WORLD_ERROR_LAPSED);
  g_assert_true (lease (&alpha, 7, 2, NULL));
  submit (&alpha, reading);
  assert_fails (lease (&beta, 8, 2, &error), &error, ORR_WORLD_ERROR_TAKEN);
  g_assert_true (lease (&beta, 0, 2, NULL));
  assert_fails (try_facts (&beta, reading, &error), &error, ORR_WORLD_ERROR_LAPSED);
  assert_fails (lease (&alpha, 9, 2, &error), &error, ORR_WORLD_ERROR_FAILED);
  g_assert_true (lease (&alpha, 8, 2, NULL));
  assert_fails (try_facts (&alpha, reading, &error), &error, ORR_WORLD_ERROR_LAPSED);
  submit (&beta, reading);

  presence = orr_store_read_presence (alpha.store, NULL);
  g_assert_true (presence->is_running);
  g_assert_cmpuint (presence->clients->len, ==, 2);
  g_assert_cmpuint (g_array_index (presence->clients, OrrClient, 0).leases->len, ==, 0);
  g_assert_cmpuint (g_array_index (presence->clients, OrrClient, 1).leases->len, ==, 1);

  /* Beta sleeps past his lease, and waking does not bring it back. */
  g_assert_true (orr_store_beat (beta.store, &beta.client, 0, NULL));
  assert_fails (try_facts (&beta, reading, &error), &error, ORR_WORLD_ERROR_LAPSED);
  g_assert_true (orr_store_beat (beta.store, &beta.client, MINUTE, NULL));
  assert_fails (try_facts (&beta, reading, &error), &error, ORR_WORLD_ERROR_LAPSED);
  g_assert_true (lease (&alpha, 7, 2, NULL));
}

static char *
describe (const OrrFactMap *facts)
{
  GString *text = g_string_new (NULL);

  for (OrrId id = 2; id < 12; id++)
    for (guint i = 0; orr_fact_map_list (facts, id) && i < orr_fact_map_list (facts, id)->len; i++)
      {
        const OrrFact *fact = &g_array_index (orr_fact_map_list (facts, id), OrrFact, i);

        g_string_append_printf (text, "%d %s=%s\n", (int) id, fact->name, fact->value);
      }
  return g_string_free (text, FALSE);
}

static char *
apply_all (OrrFactMap *facts, const OrrFacts *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    orr_fact_map_apply (facts, orr_facts_get (changes, i));
  return describe (facts);
}

static void
note_moment (Writer *writer, GPtrArray *moments)
{
  g_autoptr (OrrSnapshot) snapshot = orr_store_read (writer->store, 0, ORR_SCOPE_ALL, NULL);
  g_autoptr (OrrFactMap) now = orr_fact_map_new ();

  g_assert_cmpint (snapshot->revision, ==, moments->len);
  g_ptr_array_add (moments, apply_all (now, snapshot->facts));
}

static void
edit_at_random (Writer *writer, GRand *random, GPtrArray *moments)
{
  g_autoptr (OrrFacts) changes = orr_facts_new ();
  g_autofree char *place = g_strdup_printf ("%d 8", g_rand_int_range (random, 1, 6));
  OrrId id = (OrrId) g_rand_int_range (random, 2, 12);

  submit (writer, FACTS ({ id, ORR_FACT_CLASS, g_rand_int_range (random, 0, 12) ? "model" : NULL },
                         { id, ORR_FACT_PLACE, place }));
  note_moment (writer, moments);
  g_assert_true (lease (writer, writer->client.id, id, NULL));
  note_moment (writer, moments);
  for (guint i = 0; i < 40; i++)
    {
      g_autofree char *name = g_strdup_printf (i % 2 ? "p%u" : "run:%u", i);
      g_autofree char *value = g_strdup_printf ("%d", g_rand_int_range (random, 0, 100));

      orr_facts_add (changes, id, name, *value == '1' ? NULL : value);
    }
  g_assert_true (orr_store_submit (writer->store, writer->client.id,
                                   &(OrrSubmission){ ++writer->serial, 0, "", changes }, NULL));
}

/* Differences, short and long and both ways, must lead to the snapshots that were taken at the time. */
static void
test_seeking (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (GPtrArray) moments = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (OrrFactMap) facts = orr_fact_map_new ();
  int at = 0, first = 0;

  g_ptr_array_add (moments, g_strdup (""));
  for (guint i = 0; i < 200; i++)
    {
      note_moment (&alpha, moments);
      edit_at_random (&alpha, random, moments);
    }
  for (guint i = 0; i < 60; i++)
    {
      int to = g_rand_int_range (random, first, (int) moments->len);
      g_autoptr (OrrFacts) changes = orr_store_read_difference (alpha.store, at, to, NULL);
      g_autofree char *reached = apply_all (facts, changes);

      g_assert_cmpstr (reached, ==, moments->pdata[at = to]);
      if (first == 0 && i > 40 && at > 120)
        {
          g_autofree char *time = orr_test_sql (address, "SELECT time FROM revision WHERE number = 100");

          first = (int) orr_store_find_revision (alpha.store, g_ascii_strtoll (time, NULL, 10), NULL);
          g_assert_true (orr_store_thin (alpha.store, g_ascii_strtoll (time, NULL, 10), 0, NULL, NULL));
          assert_sql (address, "SELECT count (*) <= 420 FROM change WHERE revision <= 100",
                      address->is_server ? "t" : "1");
        }
    }
  g_assert_cmpint (first, >=, 100);
}

static void
test_thinning (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));
  g_autoptr (OrrSnapshot) start = orr_store_read (alpha.store, 0, ORR_SCOPE_NOTHING, NULL);
  g_autoptr (GError) error = NULL;

  submit (&alpha, FACTS (NEW (2, "1 8")));
  g_assert_true (lease (&alpha, 7, 2, NULL));
  for (char digit[] = "0"; *digit <= '9'; ++*digit)
    submit (&alpha, FACTS ({ 2, "run:x", digit }, { 2, "name", *digit < '2' ? digit : "1" }));
  assert_sql (address, "UPDATE revision SET time = number * 10", "");
  g_assert_true (orr_store_thin (alpha.store, 110, 30, NULL, NULL));
  assert_sql (address, "SELECT revision, value FROM change WHERE name = 'run:x' ORDER BY revision",
              "5|1\n8|4\n11|7\n12|8\n13|9");
  assert_sql (address, "SELECT count (*) FROM change WHERE name = 'name'", "2");
  assert_fails (orr_store_read_revisions (alpha.store, 1, start->stamp, 99, &error) != NULL, &error,
                ORR_WORLD_ERROR_THINNED);
  assert_fails (orr_store_read_revisions (alpha.store, 12, 5, 99, &error) != NULL, &error,
                ORR_WORLD_ERROR_RESTORED);
  assert_fails (orr_store_read_revisions (alpha.store, 14, 5, 99, &error) != NULL, &error,
                ORR_WORLD_ERROR_RESTORED);
}

static void
test_areas (const OrrAddress *address)
{
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));
  g_autoptr (OrrSnapshot) rest = NULL;
  g_autoptr (OrrSnapshot) near = NULL;
  g_autoptr (GArray) ids = NULL;

  submit (&alpha, FACTS (NEW (2, "1 8"), NEW (3, "1 9"), NEW (4, "3 8"), NEW (5, "1 a"), NEW (6, "1 b"),
                         { 2, ORR_FACT_EXTENT, "[0, 0, 10, 10]" }, { 3, ORR_FACT_EXTENT, "[0, 0, 1, 1]" },
                         { 6, ORR_FACT_EXTENT, "[100, -50, 110, 0]" }));
  submit (&alpha, FACTS ({ 3, ORR_FACT_EXTENT, "[100.5, -20, 110, -1e1]" }, { 6, ORR_FACT_CLASS, NULL }));
  ids = orr_store_find_in_area (alpha.store, (double[]){ 5, -15, 105, -5 }, NULL);
  g_assert_cmpmem (ids->data, ids->len * sizeof (OrrId), &(OrrId){ 3 }, sizeof (OrrId));
  near = orr_store_read_objects (alpha.store, ids, NULL);
  rest = orr_store_read (alpha.store, 0, ORR_SCOPE_UNBOUNDED, NULL);
  g_assert_cmpuint (near->facts->items->len, ==, 5);
  g_assert_cmpuint (rest->facts->items->len, ==, 3);
}

static void
test_assets (const OrrAddress *address)
{
  static const gsize sizes[] = { 0, 1, 1 << 20, 2500000 };
  g_auto (Writer) alpha = (create (address), join (address, 7, "Alpha"));
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      guint8 *data = g_malloc (sizes[i]);
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (GBytes) back = NULL;
      g_autofree char *hash = NULL;

      for (gsize j = 0; j < sizes[i]; j++)
        data[j] = (guint8) (j % 251);
      bytes = g_bytes_new_take (data, sizes[i]);
      hash = orr_store_put_asset (alpha.store, bytes, &error);
      g_assert_no_error (error);
      back = orr_store_get_asset (alpha.store, hash, &error);
      g_assert_no_error (error);
      g_assert_true (g_bytes_equal (back, bytes));
    }
  assert_fails (orr_store_get_asset (alpha.store, "0", &error) != NULL, &error, ORR_WORLD_ERROR_FAILED);
}

static void
test_rights (const OrrAddress *address)
{
  g_auto (Writer) owner = (create (address), join (address, 7, "Alpha"));
  g_autoptr (OrrAddress) as_beta = orr_test_address_as (address, "beta");
  g_autoptr (OrrAddress) guessing = orr_test_address_as (address, "gamma:s3cret");
  g_autoptr (OrrAddress) silent = orr_test_address_as (address, "gamma");
  g_autoptr (GError) error = NULL;
  g_auto (Writer) beta = { NULL };

  assert_sql (address, "CREATE ROLE beta LOGIN; CREATE ROLE gamma LOGIN PASSWORD 'right' IN ROLE guarded",
              "");
  g_assert_null (orr_store_open (guessing, NULL, &error));
  g_assert_null (strstr (error->message, "s3cret"));
  assert_fails (FALSE, &error, ORR_WORLD_ERROR_LOGIN);
  assert_fails (orr_store_open (silent, NULL, &error) != NULL, &error, ORR_WORLD_ERROR_LOGIN);
  assert_fails (orr_store_open (as_beta, NULL, &error) != NULL, &error, ORR_WORLD_ERROR_DENIED);
  submit (&owner, FACTS (NEW (2, "1 8"), { 2, "name", "car" }));

  g_assert_true (orr_store_admit (owner.store, "beta", ORR_RIGHTS_VIEWER, NULL));
  beta = join (as_beta, 8, "Beta");
  g_assert_cmpint (beta.client.rights, ==, ORR_RIGHTS_VIEWER);
  orr_presence_free (orr_store_read_presence (beta.store, NULL));
  assert_fails (try_facts (&beta, FACTS ({ 2, "name", "van" }), &error), &error, ORR_WORLD_ERROR_DENIED);
  assert_fails (lease (&beta, 8, 2, &error), &error, ORR_WORLD_ERROR_DENIED);
  assert_sql (as_beta, "UPDATE property SET value = 'van'", "*permission denied*");

  g_assert_true (orr_store_admit (owner.store, "beta", ORR_RIGHTS_EDITOR, NULL));
  submit (&beta, FACTS ({ 2, "name", "van" }));
  assert_sql (as_beta, "UPDATE setting SET value = 'bus' WHERE value = 'van'", "");
  assert_sql (as_beta, "SELECT who FROM history WHERE new_value = 'bus'", "beta");
  assert_sql (as_beta, "INSERT INTO property VALUES (2, 'run:x', '1')", "*row-level security*");
  assert_sql (as_beta, "DELETE FROM change", "*permission denied*");
  assert_sql (as_beta, "SELECT verdict FROM submit (7, 99, 0, '', '{}', '{}', '{}')", "stranger");
  assert_fails (orr_store_thin (beta.store, ORR_HOUR, 0, NULL, &error), &error, ORR_WORLD_ERROR_DENIED);
  assert_fails (orr_store_admit (beta.store, "beta", ORR_RIGHTS_OWNER, &error), &error,
                ORR_WORLD_ERROR_DENIED);

  g_assert_true (orr_store_admit (owner.store, "beta", ORR_RIGHTS_OWNER, NULL));
  g_assert_true (orr_store_thin (beta.store, ORR_HOUR, 0, NULL, NULL));
}

/* As a file chooser does, to tell what kind of file each is. */
static void
test_file_is_sniffed (void)
{
  g_autofree char *path = orr_test_path ("sniffed.world");
  g_autofree char *log = g_strconcat (path, "-wal", NULL);
  g_autoptr (OrrAddress) address = orr_address_parse (path, NULL);
  g_auto (Writer) alpha = (create (address), join (address, 1, "Alpha"));
  g_autofree char *before = NULL, *after = NULL;
  Writer beta;

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *name = g_strconcat (path, i ? "-shm" : "", NULL);
      g_autofree char *contents = NULL;

      g_assert_true (g_file_get_contents (name, &contents, NULL, NULL));
    }
  before = orr_test_sql (address, "SELECT count (*) FROM client WHERE name IN ('Alpha', 'Beta')");
  g_assert_cmpstr (before, ==, "1");
  g_assert_true (g_file_test (log, G_FILE_TEST_EXISTS));
  beta = join (address, 2, "Beta");
  after = orr_test_sql (address, "SELECT count (*) FROM client WHERE name IN ('Alpha', 'Beta')");
  g_assert_cmpstr (after, ==, "2");
  writer_clear (&beta);
  writer_clear (&alpha);
  g_assert_false (g_file_test (log, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/store/addresses", test_addresses);
  g_test_add_func ("/store/file-is-sniffed", test_file_is_sniffed);
  orr_test_add_world ("/store/creating", test_creating);
  orr_test_add_world ("/store/batches", test_batches);
  orr_test_add_world ("/store/plain-sql", test_plain_sql);
  orr_test_add_world ("/store/leases", test_leases);
  orr_test_add_world ("/store/seeking", test_seeking);
  orr_test_add_world ("/store/thinning", test_thinning);
  orr_test_add_world ("/store/areas", test_areas);
  orr_test_add_world ("/store/assets", test_assets);
  orr_test_add_server_world ("/store/rights", test_rights);
  return g_test_run ();
}
