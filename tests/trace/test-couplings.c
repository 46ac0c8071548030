/* Couplings inferred from a log alone, against those of the model that wrote it. */

#include "../formats/log-fixture.h"
#include "formats/cdpp/orr-ma.h"
#include "trace/orr-topology.h"

static char *
name_port (const OrrTrace *trace, const OrrPort *port)
{
  return g_strdup_printf ("%s%s@%s", port->is_input ? ">" : "", port->name,
                          orr_trace_get_model (trace, port->model)->name);
}

/* A set of "from to", for couplings between logged ports, or else from each origin to its last receivers. */
static GHashTable *
list_pairs (const OrrTrace *trace, const OrrBlueprint *blueprint, gboolean end_to_end)
{
  g_autoptr (OrrTopology) topology = orr_topology_new (trace, blueprint);
  GHashTable *pairs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < topology->ports->len; i++)
    {
      const OrrPort *port = orr_topology_get_port (topology, i);
      const GArray *targets = !end_to_end ? port->targets : port->is_origin ? port->receivers : NULL;

      for (guint t = 0; port->logged && targets && t < targets->len; t++)
        {
          const OrrPort *target = orr_topology_get_port (topology, g_array_index (targets, guint32, t));
          g_autofree char *from = name_port (trace, port);
          g_autofree char *to = name_port (trace, target);

          if (target->logged)
            g_hash_table_add (pairs, g_strconcat (from, " ", to, NULL));
        }
    }
  return pairs;
}

static guint
count_shared (GHashTable *pairs, GHashTable *others)
{
  GHashTableIter iter;
  gpointer pair;
  guint count = 0;

  g_hash_table_iter_init (&iter, pairs);
  while (g_hash_table_iter_next (&iter, &pair, NULL))
    count += (guint) g_hash_table_contains (others, pair);
  return count;
}

/* Models form a binary tree under the top, m1. The parent of model i is i / 2. */
#define FIRST_LEAF 8
#define N_MODELS 16

static gboolean
contains (guint outer, guint inner)
{
  while (inner > outer)
    inner /= 2;
  return inner == outer;
}

/* The hops of a message from @sender to both @receivers, as they leave the coupled model @at. */
static void
write_hops (GString *text, const char *time, guint sender, const guint *receivers, guint at)
{
  for (guint child = 2 * at; child <= 2 * at + 1 && child < N_MODELS; child++)
    if (!contains (child, sender) && (contains (child, receivers[0]) || contains (child, receivers[1])))
      {
        g_string_append_printf (text, "Mensaje X / %s / m%u(%02u) / from%u / 1 para m%u(%02u)\n", time, at,
                                at, sender, child, child);
        write_hops (text, time, sender, receivers, child);
      }
  if (contains (at, sender) && !(contains (at, receivers[0]) && contains (at, receivers[1])))
    {
      g_string_append_printf (text, "Mensaje Y / %s / m%u(%02u) / out%u / 1 para m%u(%02u)\n", time, at, at,
                              sender, at / 2, at / 2);
      write_hops (text, time, sender, receivers, at / 2);
    }
}

/* Every message has the same value, and many share an instant. */
static void
test_generated (void)
{
  g_autoptr (GHashTable) expected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) inferred = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (Log) log = { 0 };
  guint receivers[N_MODELS][2];

  for (guint leaf = FIRST_LEAF; leaf < N_MODELS; leaf++)
    for (guint i = 0; i < 2; i++)
      receivers[leaf][i] = FIRST_LEAF + (leaf + (guint) g_test_rand_int_range (1, FIRST_LEAF)) % FIRST_LEAF;
  for (guint step = 0; step < 200; step++)
    {
      guint sender = (guint) g_test_rand_int_range (FIRST_LEAF, N_MODELS);
      g_autofree char *time = g_strdup_printf ("00:00:%02u:000", step / 5);

      g_string_append_printf (text, "Mensaje Y / %s / m%u(%02u) / out / 1 para m%u(%02u)\n", time, sender,
                              sender, sender / 2, sender / 2);
      write_hops (text, time, sender, receivers[sender], sender / 2);
      g_string_append_printf (text, "Mensaje D / %s / m1(01) / ... para Root(00)\n", time);
      for (guint i = 0; i < 2; i++)
        g_hash_table_add (expected,
                          g_strdup_printf ("out@m%u >from%u@m%u", sender, sender, receivers[sender][i]));
    }
  log = log_read (text->str);
  inferred = list_pairs (log.trace, NULL, TRUE);
  g_assert_cmpuint (g_hash_table_size (inferred), ==, g_hash_table_size (expected));
  g_assert_cmpuint (count_shared (inferred, expected), ==, g_hash_table_size (expected));
}

/* The pairs that @blueprint itself declares, between ports that @trace uses. */
static GHashTable *
list_declared (const OrrTrace *trace, const OrrBlueprint *blueprint, GHashTable *used)
{
  GHashTable *pairs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (OrrTopology) topology = orr_topology_new (trace, NULL);

  for (guint i = 0; i < topology->ports->len; i++)
    g_hash_table_add (used, name_port (trace, orr_topology_get_port (topology, i)));
  for (guint i = 0; i < blueprint->links->len; i++)
    {
      const OrrLink *link = &g_array_index (blueprint->links, OrrLink, i);
      g_autofree char *from =
          g_strdup_printf ("%s%s@%s", g_str_equal (link->from_model, link->scope) ? ">" : "", link->from_port,
                           link->from_model);
      g_autofree char *to = g_strdup_printf ("%s%s@%s", g_str_equal (link->to_model, link->scope) ? "" : ">",
                                             link->to_port, link->to_model);

      if (g_hash_table_contains (used, from) && g_hash_table_contains (used, to))
        g_hash_table_add (pairs, g_strconcat (from, " ", to, NULL));
    }
  return pairs;
}

static char *
get_corpus_path (char **header, char **fields, const char *column)
{
  g_autofree char *name = NULL;

  for (; !g_str_equal (*header, column); header++)
    fields++;
  name = g_build_filename ("corpus", *fields, NULL);
  return g_str_equal (*fields, "-") ? NULL : orr_test_shared_path (name);
}

static void
test_corpus (void)
{
  g_autofree char *manifest = orr_test_shared_path ("corpus/logs.tsv");
  g_autofree char *content = NULL;
  g_auto (GStrv) lines = NULL;
  g_auto (GStrv) header = NULL;
  guint n_declared = 0, n_inferred = 0, n_right = 0;

  if (!manifest)
    return;
  g_assert_true (g_file_get_contents (manifest, &content, NULL, NULL));
  lines = g_strsplit (g_strchomp (content), "\n", -1);
  header = g_strsplit (lines[0], "\t", -1);
  for (char **line = lines + 1; *line; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, "\t", -1);
      g_autofree char *path = get_corpus_path (header, fields, "log");
      g_autofree char *model = get_corpus_path (header, fields, "model");
      g_auto (Log) log = log_open (path, 0);
      g_autoptr (OrrBlueprint) blueprint = model ? orr_ma_read (model, NULL, log.problems, NULL) : NULL;
      g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (GHashTable) declared = blueprint ? list_declared (log.trace, blueprint, used) : NULL;
      g_autoptr (GHashTable) inferred = list_pairs (log.trace, NULL, FALSE);

      if (!declared)
        continue;
      n_declared += g_hash_table_size (declared);
      n_inferred += g_hash_table_size (inferred);
      n_right += count_shared (inferred, declared);
      g_test_message ("%s: %u declared, %u inferred, %u in common", fields[0], g_hash_table_size (declared),
                      g_hash_table_size (inferred), count_shared (inferred, declared));
    }
  g_assert_cmpuint (n_declared, >, 100);
  g_assert_cmpuint (n_inferred, ==, n_declared);
  g_assert_cmpuint (n_right, ==, n_declared);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/couplings/generated", test_generated);
  g_test_add_func ("/couplings/corpus", test_corpus);
  return g_test_run ();
}
