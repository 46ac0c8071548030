#include "orr-test-world.h"
#include "orr-test.h"
#include "world/orr-rendition.h"

#define CAR 2
#define VAN 3

typedef struct
{
  OrrDocument *document;
  OrrReplica *replica;
  GString *losses;
} Client;

static void
on_lost (OrrId object, const char *sentence, gpointer data)
{
  g_string_append_printf (data, "%s\n", sentence);
}

static Client *
join (const OrrAddress *address, const char *name)
{
  static const OrrReplicaListener listener = { .lost = on_lost };
  g_autoptr (GError) error = NULL;
  Client *self = g_new (Client, 1);

  self->document = orr_document_new ();
  self->losses = g_string_new (NULL);
  self->replica = orr_replica_open (self->document, &(OrrReplicaOptions){ address, name }, NULL, &error);
  g_assert_no_error (error);
  orr_replica_listen (self->replica, &listener, self->losses);
  orr_replica_start (self->replica, NULL);
  return self;
}

static void
leave (Client *self)
{
  orr_replica_close (self->replica, 10 * G_TIME_SPAN_SECOND);
  orr_document_free (self->document);
  g_string_free (self->losses, TRUE);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Client, leave)

static const OrrNode *
get (const Client *self, OrrId id)
{
  return orr_document_lookup (self->document, id);
}

static void
create (const OrrAddress *address)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (GError) error = NULL;

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  for (OrrId id = CAR; id <= VAN; id++)
    orr_document_set (document,
                      orr_document_insert (document, orr_node_new (&orr_model_type, id),
                                           orr_document_get_root (document), NULL),
                      "name", (OrrDatum){ .text = id == CAR ? "car" : "van" });
  orr_document_commit (document);
  orr_world_create (address, document, NULL, NULL, &error);
  g_assert_no_error (error);
}

#define EDIT(client, call, ...)                                                                              \
  (orr_document_begin ((client)->document, "Edit", ORR_ORIGIN_USER),                                         \
   orr_document_##call ((client)->document, __VA_ARGS__), orr_document_commit ((client)->document))

static void
set_x (Client *self, OrrId id, double x)
{
  EDIT (self, set, get (self, id), "position", (OrrDatum){ .vector = { x } });
}

static double
get_x (const Client *self, OrrId id)
{
  return orr_node_get (get (self, id), "position")->vector[0];
}

static char *
describe (const Client *self)
{
  g_autoptr (OrrFacts) facts = orr_facts_new ();
  GString *text = g_string_new (NULL);

  orr_rendition_describe (orr_document_get_root (self->document), facts);
  for (guint i = 0; i < facts->items->len; i++)
    g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s=%s\n", orr_facts_get (facts, i)->object,
                            orr_facts_get (facts, i)->name, orr_facts_get (facts, i)->value);
  return g_string_free (text, FALSE);
}

static void
send_all (Client *self)
{
  orr_replica_resync (self->replica);
  ORR_TEST_AWAIT (!orr_replica_has_unsent (self->replica));
}

/* Waits until each has all that the others did, and checks that they match a client that joins now. */
static void
converge (Client **clients, guint count)
{
  g_autoptr (Client) newcomer = NULL;
  g_autofree char *expected = NULL;

  for (guint i = 0; i < count; i++)
    send_all (clients[i]);
  newcomer = join (orr_replica_get_address (clients[0]->replica), "Newcomer");
  expected = describe (newcomer);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *found = NULL;

      ORR_TEST_AWAIT (orr_replica_get_revision (clients[i]->replica) ==
                      orr_replica_get_revision (newcomer->replica));
      orr_replica_resync (clients[i]->replica);
      while (g_main_context_iteration (NULL, FALSE))
        ;
      found = describe (clients[i]);
      g_assert_cmpstr (found, ==, expected);
    }
}

#define CONVERGE(...) converge ((Client *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((Client *[]){ __VA_ARGS__ })))

static void
test_conflicts (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");

  orr_replica_set_resync (alpha->replica, ORR_RESYNC_ON_REQUEST);
  orr_replica_set_resync (beta->replica, ORR_RESYNC_ON_REQUEST);
  set_x (alpha, CAR, 1);
  EDIT (beta, set, get (beta, CAR), "name", (OrrDatum){ .text = "taxi" });
  CONVERGE (alpha, beta);
  g_assert_cmpfloat (get_x (beta, CAR), ==, 1);
  g_assert_cmpstr (orr_node_get (get (alpha, CAR), "name")->text, ==, "taxi");

  set_x (beta, CAR, 2);
  CONVERGE (alpha, beta);
  g_assert_cmpstr (alpha->losses->str, ==, "");

  set_x (alpha, CAR, 3);
  set_x (beta, CAR, 4);
  CONVERGE (alpha, beta);
  g_assert_cmpfloat (get_x (alpha, CAR), ==, 4);
  g_assert_cmpstr (alpha->losses->str, ==,
                   "Beta changed the position of “taxi” at the same time, and their change stands\n");
  g_assert_cmpstr (beta->losses->str, ==, "");

  EDIT (alpha, move, get (alpha, CAR), get (alpha, VAN), NULL);
  EDIT (beta, move, get (beta, VAN), get (beta, CAR), NULL);
  CONVERGE (alpha, beta);
  g_assert_true (get (beta, CAR)->parent == get (beta, VAN));
  g_assert_nonnull (strstr (beta->losses->str, "taken back"));

  EDIT (alpha, remove, get (alpha, VAN));
  set_x (beta, CAR, 5);
  CONVERGE (alpha, beta);
  g_assert_null (get (beta, CAR));
  g_assert_nonnull (strstr (beta->losses->str, "had deleted"));
}

static void
test_undo (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");

  set_x (alpha, CAR, 1);
  set_x (alpha, VAN, 1);
  EDIT (alpha, insert, orr_node_new (&orr_model_type, 4), get (alpha, VAN), NULL);
  CONVERGE (alpha, beta);
  g_assert_null (orr_document_get_undo_label (beta->document));
  set_x (beta, CAR, 2);
  set_x (beta, 4, 2);
  CONVERGE (alpha, beta);
  for (guint i = 0; i < 3; i++)
    orr_document_undo (alpha->document);
  CONVERGE (alpha, beta);
  g_assert_cmpfloat (get_x (beta, CAR), ==, 2);
  g_assert_cmpfloat (get_x (beta, VAN), ==, 0);
  g_assert_null (get (beta, 4));
  for (guint i = 0; i < 3; i++)
    orr_document_redo (alpha->document);
  CONVERGE (alpha, beta);
  g_assert_cmpfloat (get_x (beta, 4), ==, 2);
}

static void
test_coalescing (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autofree char *changes = NULL;

  orr_replica_set_resync (alpha->replica, 20);
  while (g_main_context_iteration (NULL, FALSE))
    ;
  for (guint i = 1; i <= 50; i++)
    set_x (alpha, CAR, i);
  EDIT (alpha, remove, get (alpha, VAN));
  orr_document_undo (alpha->document);
  EDIT (alpha, insert, orr_node_new (&orr_model_type, 4), get (alpha, VAN), NULL);
  EDIT (alpha, remove, get (alpha, 4));
  ORR_TEST_AWAIT (!orr_replica_has_unsent (alpha->replica));
  changes = orr_test_sql (address, "SELECT object, name, value FROM change WHERE revision > 1");
  g_assert_cmpstr (changes, ==, "2|position|50 0 0");
}

static void
test_plain_sql (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (GPtrArray) misfits = NULL;

  g_free (orr_test_sql (address,
                        "UPDATE setting SET value = 'far' WHERE path = 'van' AND name = 'position';"
                        "INSERT INTO object (id, class) VALUES (9, 'unheard-of');"
                        "UPDATE setting SET value = '7 0 0' WHERE path = 'car' AND name = 'position'"));
  ORR_TEST_AWAIT (get_x (alpha, CAR) == 7);
  misfits = orr_replica_list_misfits (alpha->replica);
  g_assert_cmpuint (misfits->len, ==, 2);
  g_assert_true (g_pattern_match_simple ("object 3 (?*): *position*far*", misfits->pdata[0]));
  g_assert_true (g_pattern_match_simple ("object 9: *unheard-of*", misfits->pdata[1]));
}

static void
test_offline (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");

  g_free (orr_test_tell_server ("crash"));
  ORR_TEST_AWAIT (orr_replica_get_state (alpha->replica, NULL) == ORR_REPLICA_OFFLINE);
  set_x (alpha, CAR, 1);
  set_x (alpha, VAN, 2);
  g_free (orr_test_tell_server ("start"));
  CONVERGE (alpha, beta);
  g_assert_cmpfloat (get_x (beta, CAR) + get_x (beta, VAN), ==, 3);
}

static const OrrNode *
pick (const Client *self, GRand *random)
{
  const OrrNode *root = orr_document_get_root (self->document), *node = root;

  for (int i = g_rand_int_range (random, 0, (int) orr_document_count_nodes (self->document)); i > 0; i--)
    node = orr_node_walk (node, root);
  return node;
}

static void
edit_at_random (Client *self, GRand *random)
{
  const OrrNode *node = pick (self, random), *other = pick (self, random);
  int choice = g_rand_int_range (random, 0, 20);

  if (choice < 5 || !node->parent)
    EDIT (self, insert, orr_node_new (&orr_model_type, orr_document_make_id (self->document)), node, NULL);
  else if (choice < 10)
    set_x (self, node->id, g_rand_int_range (random, 0, 4));
  else if (choice < 15 && !orr_node_is_within (other, node))
    EDIT (self, move, node, other, NULL);
  else if (choice < 16)
    EDIT (self, remove, node);
  else if (choice < 19)
    orr_document_undo (self->document);
  else
    orr_document_redo (self->document);
}

static void
test_many (const OrrAddress *address)
{
  static const int intervals[] = { ORR_RESYNC_AT_ONCE, ORR_RESYNC_AT_ONCE, 3, ORR_RESYNC_ON_REQUEST };
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  Client *clients[G_N_ELEMENTS (intervals)];
  guint count = 0;

  create (address);
  for (guint step = 0; step < 1600; step++)
    {
      if (step % 130 == 0 && count < G_N_ELEMENTS (clients))
        {
          clients[count] = join (address, NULL);
          orr_replica_set_resync (clients[count]->replica, intervals[count]);
          count++;
        }
      edit_at_random (clients[g_rand_int_range (random, 0, (int) count)], random);
      g_main_context_iteration (NULL, FALSE);
      if (step % 15 == 0)
        send_all (clients[g_rand_int_range (random, 0, (int) count)]);
      if (step % 200 == 199)
        converge (clients, count);
    }
  g_assert_cmpuint (orr_document_count_nodes (clients[0]->document), >, 1);
  for (guint i = 0; i < count; i++)
    leave (clients[i]);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/replica/conflicts", test_conflicts);
  orr_test_add_world ("/replica/undo", test_undo);
  orr_test_add_world ("/replica/coalescing", test_coalescing);
  orr_test_add_world ("/replica/plain-sql", test_plain_sql);
  orr_test_add_server_world ("/replica/offline", test_offline);
  orr_test_add_world ("/replica/many", test_many);
  return g_test_run ();
}
