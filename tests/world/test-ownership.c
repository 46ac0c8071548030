#include "model/orr-xml.h"
#include "orr-test-world.h"
#include "orr-test.h"
#include "project/orr-ownership.h"
#include "project/orr-project-world.h"
#include "world/orr-readings.h"

static const char yard[] =
    "<orrery version='1'><model name='post'/>"
    "<model name='cart'><port name='add' direction='input'/><variable name='sum'/><variable name='pace' type='real'/>"
    "  <parameter name='speed' value='2'/><flow of='position.x' rate='speed'/>"
    "  <transition after='0.05s' action='pace = speed'/><transition on='input' action='sum += value'/></model>"
    "</orrery>";

typedef struct
{
  OrrProject *project;
  OrrDocument *document;
  OrrReplica *replica;
  OrrOwnership *ownership;
  OrrId cart;
  guint heard[ORR_OWNERSHIP_NOTICE + 1];
} Client;

static void
on_news (OrrOwnershipNews news, OrrId model, const char *sentence, gpointer data)
{
  g_test_message ("%s", sentence);
  ((Client *) data)->heard[news]++;
}

static void
create (const OrrAddress *address)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = orr_xml_parse (orr_span (yard), "yard", "/", problems, NULL);

  g_assert_true (orr_world_create (address, document, NULL, NULL, NULL));
}

static Client *
join (const OrrAddress *address, const char *name)
{
  static const OrrOwnershipListener listener = { on_news };
  Client *self = g_new0 (Client, 1);

  self->project = orr_project_open_world (&(OrrReplicaOptions){ address, name }, NULL, NULL);
  self->document = orr_project_get_document (self->project);
  self->replica = orr_project_get_replica (self->project);
  orr_replica_start (self->replica, NULL);
  self->ownership = orr_ownership_new (self->project, self->replica, NULL);
  self->cart =
      orr_node_find_named_child (orr_document_get_root (self->document), &orr_model_type, "cart")->id;
  orr_ownership_listen (self->ownership, &listener, self);
  ORR_TEST_AWAIT (orr_replica_get_state (self->replica, NULL) == ORR_REPLICA_ONLINE);
  return self;
}

static void
leave (Client *self)
{
  orr_ownership_free (self->ownership);
  g_assert_true (orr_project_leave_world (self->project, 10 * G_TIME_SPAN_SECOND));
  orr_project_free (self->project);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Client, leave)

/* Where the last line of a reading of the cart starts; NaN without one. */
static OrrVec
read_last (const Client *self, const char *name)
{
  const OrrFact *fact = orr_fact_map_find (orr_replica_get_facts (self->replica), self->cart, name);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (OrrReadingLine));
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;

  if (!fact)
    return (OrrVec){ NAN, NAN };
  orr_lines_add (lines, fact, TRUE);
  g_assert_true (orr_line_read ((OrrReadingLine *) lines->data, NULL, &arena, &reading));

  if (reading.segment.n_terms > 0)
    return (OrrVec){ reading.segment.terms[0][0], reading.segment.terms[1][0] };
  return reading.value.kind == ORR_EXPR_VECTOR ? orr_vec_load (reading.value.parts)
                                               : (OrrVec){ orr_expr_get_real (reading.value) };
}

static gboolean
send_one (Client *self)
{
  return orr_ownership_send (
      self->ownership, &(OrrInput){ .entity = self->cart, .port = (char *) "add", .value = (char *) "1" },
      NULL);
}

static void
set (Client *self, const OrrNode *node, const char *name, OrrDatum value)
{
  orr_document_begin (self->document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (self->document, node, name, value);
  orr_document_commit (self->document);
}

static void
note_motion (const OrrRevision *revision, const OrrFact *changes, gpointer segments)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (OrrReadingLine));
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;

  for (guint i = 0; i < revision->count; i++)
    if (g_str_equal (changes[i].name, "run:value:position"))
      orr_lines_add (lines, &changes[i], FALSE);
  for (guint i = 0; i < lines->len; i++)
    if (orr_line_read (&g_array_index (lines, OrrReadingLine, i), NULL, &arena, &reading) &&
        reading.segment.n_terms > 0)
      g_array_append_val (segments, reading.segment);
}

static void
check_unbroken (const GArray *segments)
{
  const OrrSegment *first = (const OrrSegment *) segments->data;

  for (const OrrSegment *next = first + 1; next < first + segments->len; next++)
    g_assert_cmpfloat_with_epsilon (
        orr_segment_get_part (next - 1, 0, orr_segment_get_seconds (next - 1, next->start)),
        next->terms[0][0], 1e-6);
}

static void
test_hand_over (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");
  Client *clients[] = { alpha, beta };
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (OrrSegment));
  static const OrrReplicaListener listener = { note_motion };
  guint n_sent = 0;

  orr_replica_listen (alpha->replica, &listener, segments);

  g_assert_false (send_one (beta));
  orr_ownership_take (alpha->ownership, alpha->cart);
  ORR_TEST_AWAIT (alpha->heard[ORR_OWNERSHIP_TAKEN] &&
                  orr_ownership_find_owner (beta->ownership, beta->cart));
  g_assert_cmpstr (orr_ownership_find_owner (beta->ownership, beta->cart)->name, ==, "Alpha");

  orr_ownership_take (beta->ownership, beta->cart);
  orr_ownership_hand_over (alpha->ownership, alpha->cart, 12345);
  ORR_TEST_AWAIT (beta->heard[ORR_OWNERSHIP_REFUSED] && alpha->heard[ORR_OWNERSHIP_REFUSED] &&
                  alpha->heard[ORR_OWNERSHIP_TAKEN] == 2);
  for (guint turn = 0; turn < 6; turn++)
    {
      Client *from = clients[turn % 2], *to = clients[!(turn % 2)];

      orr_ownership_hand_over (from->ownership, from->cart, orr_replica_get_client (to->replica));
      ORR_TEST_AWAIT ((g_usleep (1000), n_sent += (guint) (send_one (alpha) + send_one (beta)),
                       orr_ownership_get_start (to->ownership, to->cart) >= 0));
      ORR_TEST_AWAIT (!orr_ownership_is_mine (from->ownership, from->cart));
    }
  ORR_TEST_AWAIT (!orr_replica_has_unsent (alpha->replica) && !orr_replica_has_unsent (beta->replica) &&
                  read_last (beta, "run:value:sum").x >= n_sent);
  orr_ownership_release (alpha->ownership, alpha->cart);
  ORR_TEST_AWAIT (!orr_ownership_find_owner (beta->ownership, beta->cart) &&
                  alpha->heard[ORR_OWNERSHIP_RELEASED] == 4);
  g_assert_cmpfloat (read_last (alpha, "run:value:sum").x, ==, n_sent);
  g_assert_cmpuint (segments->len, >=, 8);
  check_unbroken (segments);
  g_assert_cmpuint (alpha->heard[ORR_OWNERSHIP_LAPSED] + beta->heard[ORR_OWNERSHIP_LAPSED], ==, 0);
}

static void
test_edits (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");
  const OrrNode *cart = orr_document_lookup (beta->document, beta->cart);
  const OrrNode *speed = orr_node_find_child (cart, &orr_parameter_type);
  const OrrNode *step = orr_node_find_child (cart, &orr_transition_type);
  const OrrNode *load;

  orr_ownership_take_free (alpha->ownership);
  ORR_TEST_AWAIT (alpha->heard[ORR_OWNERSHIP_TAKEN]);
  g_assert_cmpuint (orr_ownership_find_owner (alpha->ownership, alpha->cart)->leases->len, ==, 1);
  g_assert_true (send_one (alpha));
  ORR_TEST_AWAIT (read_last (beta, "run:value:pace").x == 2);
  set (beta, speed, "value", (OrrDatum){ .text = "5" });
  ORR_TEST_AWAIT (read_last (beta, "run:value:pace").x == 5);
  g_assert_cmpfloat (read_last (beta, "run:value:position").x, >=, 0.1);
  g_assert_cmpfloat (read_last (beta, "run:value:sum").x, ==, 1);
  set (beta, cart, "position", (OrrDatum){ .vector = { 0, 7 } });
  ORR_TEST_AWAIT (read_last (beta, "run:value:position").y == 7);

  set (beta, step, "guard", (OrrDatum){ .text = "nonsense >" });
  ORR_TEST_AWAIT (alpha->heard[ORR_OWNERSHIP_NOTICE]);
  g_assert_true (send_one (alpha));
  ORR_TEST_AWAIT (read_last (beta, "run:value:sum").x == 2);
  orr_document_undo (beta->document);

  orr_document_begin (beta->document, "Add", ORR_ORIGIN_USER);
  load = orr_document_insert (beta->document, orr_node_new (&orr_model_type, 99), cart, NULL);
  orr_document_commit (beta->document);
  ORR_TEST_AWAIT (orr_ownership_get_start (alpha->ownership, load->id) >= 0);

  /* At rest, it goes back to wherever the document is told to have it. */
  orr_ownership_release (alpha->ownership, alpha->cart);
  ORR_TEST_AWAIT (alpha->heard[ORR_OWNERSHIP_RELEASED]);
  set (beta, cart, "position", (OrrDatum){ .vector = { 0, 9 } });
  ORR_TEST_AWAIT (isnan (read_last (alpha, "run:value:position").y));

  orr_ownership_take (alpha->ownership, alpha->cart);
  ORR_TEST_AWAIT (read_last (beta, "run:value:position").y == 9);
  orr_document_begin (beta->document, "Delete", ORR_ORIGIN_USER);
  orr_document_remove (beta->document, cart);
  orr_document_commit (beta->document);
  ORR_TEST_AWAIT (!orr_ownership_is_mine (alpha->ownership, alpha->cart));
  g_assert_cmpuint (alpha->heard[ORR_OWNERSHIP_FAULT], ==, 0);
}

static void
test_leaving (const OrrAddress *address)
{
  Client *alpha = (create (address), join (address, "Alpha"));
  g_autoptr (Client) beta = join (address, "Beta");

  orr_ownership_take (alpha->ownership, alpha->cart);
  ORR_TEST_AWAIT (read_last (beta, "run:value:pace").x == 2);
  leave (alpha);
  ORR_TEST_AWAIT (!orr_ownership_find_owner (beta->ownership, beta->cart) &&
                  !strstr (orr_replica_get_fact (beta->replica, beta->cart, "run:value:position"), "for"));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/ownership/hand-over", test_hand_over);
  orr_test_add_world ("/ownership/edits", test_edits);
  orr_test_add_world ("/ownership/leaving", test_leaving);
  return g_test_run ();
}
