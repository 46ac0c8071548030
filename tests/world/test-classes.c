#include "model/orr-assign.h"
#include "model/orr-class-edit.h"
#include "model/orr-slot.h"
#include "model/orr-tree-edit.h"
#include "model/orr-xml.h"
#include "orr-test-scene.h"
#include "orr-test-world.h"
#include "orr-test.h"

#define CAR 2
#define MASS 3
#define PUMP 10
#define VALUE 11
#define MAPPING 12

#define PUMPS                                                                                                        \
  "INSERT INTO class (name, label) VALUES ('pump', 'Pump');"                                                         \
  "INSERT INTO attribute (class, name, kind, unit) VALUES ('pump', 'rate', 'real', 'l/s'),"                          \
  " ('pump', 'it''s <a> \"note\"', 'text', ''), ('pump', 'paint', 'integer', ''), ('model', 'tint', 'integer', '');" \
  "INSERT INTO object (id, class) VALUES (10, 'pump');"                                                              \
  "INSERT INTO property VALUES (10, 'name', 'p'), (10, 'rate', '3');"

#define MASSES                                                                                               \
  "INSERT INTO class (name) VALUES ('pv');"                                                                  \
  "INSERT INTO attribute (class, name, kind) VALUES ('pv', 'meaning', 'text'), ('pv', 'value', 'real');"     \
  "INSERT INTO object (id, class, parent) VALUES (11, 'pv', 2);"                                             \
  "INSERT INTO property VALUES (11, 'name', 'pv'), (11, 'meaning', 'MASS'), (11, 'value', '1.5');"

#define TINT_MAPPING "of=model", "from=tint", "as=color"
#define MASS_MAPPING                                                                                         \
  "schema=aware", "of=pv", "key=meaning", "meaning=MASS", "from=value", "to=mass", "factor=1000"

typedef struct
{
  OrrDocument *document;
  OrrReplica *replica;
} Client;

static Client *
join (const OrrAddress *address)
{
  g_autoptr (GError) error = NULL;
  Client *self = g_new (Client, 1);

  self->document = orr_document_new ();
  self->replica = orr_replica_open (self->document, &(OrrReplicaOptions){ address }, NULL, &error);
  g_assert_no_error (error);
  orr_replica_start (self->replica, NULL);
  return self;
}

static void
leave (Client *self)
{
  orr_replica_close (self->replica, 10 * G_TIME_SPAN_SECOND);
  orr_document_free (self->document);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Client, leave)

static void
assert_sql (const OrrAddress *address, const char *statements, const char *expected)
{
  g_autofree char *output = orr_test_sql (address, statements);

  g_assert_cmpstr (output, ==, expected);
}

static void
create (const OrrAddress *address, const char *statements)
{
  static const char text[] = "<orrery><model name='car' color='#112233' id='0000000000000002'>"
                             "<parameter name='mass' value='900' id='0000000000000003'/></model></orrery>";
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = orr_xml_parse (orr_span (text), "car", "/", problems, NULL);

  g_assert_true (orr_world_create (address, document, NULL, NULL, NULL));
  if (statements)
    assert_sql (address, statements, "");
}

static const OrrNode *
get (const Client *self, OrrId id)
{
  return orr_document_lookup (self->document, id);
}

static gboolean
shows (const Client *self, OrrId id, const char *name, const char *expected)
{
  g_autofree char *text =
      get (self, id) ? orr_slot_dup_text (orr_slot_find_stored (self->document, get (self, id), name)) : NULL;

  return get (self, id) && g_strcmp0 (text, expected) == 0;
}

static void
assign (Client *self, const OrrNode *node, const char *assignment)
{
  g_autoptr (GError) error = NULL;

  orr_assign_to (self->document, node, assignment, &error);
  g_assert_no_error (error);
}

static const OrrNode *
add_node (Client *self, const OrrType *type, OrrId id, OrrId parent, const char *const *assignments)
{
  const OrrNode *node;

  orr_edit_begin (self->document, "Add");
  node = orr_edit_insert (self->document, orr_node_new (type, id), get (self, parent));
  for (; *assignments; assignments++)
    assign (self, node, *assignments);
  orr_document_commit (self->document);
  return node;
}

#define ADD(client, type, id, parent, ...)                                                                   \
  add_node (client, type, id, parent, (const char *[]){ __VA_ARGS__, NULL })

static void
delete_node (Client *self, OrrId id)
{
  orr_edit_remove (self->document, get (self, id));
}

static void
flush (const Client *self)
{
  ORR_TEST_AWAIT (!orr_replica_has_unsent (self->replica));
}

static void
test_transfer (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address, NULL), join (address));
  g_autoptr (Client) beta = join (address);
  OrrId added;

  assert_sql (address, PUMPS "INSERT INTO property VALUES (2, 'tint', '5')", "");
  ORR_TEST_AWAIT (shows (alpha, PUMP, "rate", "3") && shows (beta, PUMP, "rate", "3") &&
                  shows (beta, CAR, "tint", "5"));
  g_assert_cmpstr (orr_slot_find_stored (alpha->document, get (alpha, PUMP), "rate").property->unit, ==,
                   "l/s");

  /* Edits to two fields of one object merge, and each undoes only their own. */
  assign (alpha, get (alpha, PUMP), "rate=4");
  assign (beta, get (beta, PUMP), "it's <a> \"note\"='); DROP TABLE object; & <");
  ORR_TEST_AWAIT (shows (beta, PUMP, "rate", "4") &&
                  shows (alpha, PUMP, "it's <a> \"note\"", "'); DROP TABLE object; & <"));
  orr_document_undo (alpha->document);
  flush (alpha);
  assert_sql (address, "SELECT value FROM property WHERE object = 10 ORDER BY name",
              "'); DROP TABLE object; & <\np\n3");

  added =
      orr_edit_add_object (beta->document, orr_classes_find (beta->document, "pump"), get (beta, CAR))->id;
  assign (beta, get (beta, added), "paint=0");
  ORR_TEST_AWAIT (shows (alpha, added, "paint", "0"));
  delete_node (alpha, PUMP);
  ORR_TEST_AWAIT (!get (beta, PUMP));
  orr_document_undo (alpha->document);
  ORR_TEST_AWAIT (shows (beta, PUMP, "rate", "3"));
  assert_sql (address, "SELECT path FROM path WHERE class = 'pump' ORDER BY path", "car/pump\np");
}

static void
test_changing_classes (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address, PUMPS), join (address));

  assert_sql (address, "UPDATE class SET base = 'model' WHERE name = 'pump'", "");
  ORR_TEST_AWAIT (shows (alpha, PUMP, "rate", "3") && get (alpha, PUMP)->type == &orr_model_type);
  assert_sql (address, "UPDATE setting SET value = '1 2 3' WHERE path = 'p' AND name = 'position'", "");
  ORR_TEST_AWAIT (shows (alpha, PUMP, "position", "1 2 3"));

  assert_sql (address, "DELETE FROM class WHERE name = 'pump'", "");
  ORR_TEST_AWAIT (!get (alpha, PUMP));

  /* Declaring it again in the document finds all that the tables kept. */
  ADD (alpha, &orr_class_type, 20, 1, "name=pump", "label=Lift");
  ADD (alpha, &orr_field_type, 21, 20, "name=rate", "kind=integer");
  ORR_TEST_AWAIT (shows (alpha, PUMP, "rate", "3"));
  flush (alpha);
  assert_sql (
      address,
      "SELECT c.label, base, a.name, kind FROM class c JOIN attribute a ON class = c.name WHERE class = 'pump'",
      "Lift|object|rate|integer");
  orr_document_undo (alpha->document);
  flush (alpha);
  assert_sql (address, "SELECT count (*) FROM attribute WHERE class = 'pump'", "0");
}

static void
test_offline (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address, PUMPS), join (address));
  g_autoptr (Client) beta = join (address);
  OrrId added;

  g_free (orr_test_tell_server ("crash"));
  ORR_TEST_AWAIT (orr_replica_get_state (alpha->replica, NULL) == ORR_REPLICA_OFFLINE &&
                  orr_replica_get_state (beta->replica, NULL) == ORR_REPLICA_OFFLINE);
  ADD (alpha, &orr_class_type, 20, 1, "name=valve");
  ADD (alpha, &orr_field_type, 21, 20, "name=bore", "kind=integer");
  added =
      orr_edit_add_object (alpha->document, orr_classes_find (alpha->document, "valve"), get (alpha, 1))->id;
  assign (alpha, get (alpha, added), "bore=7");
  ADD (beta, &orr_class_type, 22, 1, "name=tank");
  g_free (orr_test_tell_server ("start"));
  flush (alpha);
  flush (beta);
  ORR_TEST_AWAIT (shows (alpha, added, "bore", "7") && shows (beta, added, "bore", "7") &&
                  orr_classes_find (alpha->document, "tank"));
  assert_sql (address, "SELECT name FROM class WHERE base IS NOT NULL ORDER BY name", "pump\ntank\nvalve");
}

static void
test_viewer (const OrrAddress *address)
{
  g_autoptr (OrrAddress) theirs = orr_test_address_as (address, "vera");
  g_autoptr (Client) vera =
      (create (address, PUMPS "CREATE ROLE vera LOGIN; DO $$ BEGIN PERFORM admit ('vera', 'viewer'); END $$"),
       join (theirs));

  ADD (vera, &orr_class_type, 20, 1, "name=valve");
  g_assert_nonnull (orr_classes_find (vera->document, "valve"));
  ORR_TEST_AWAIT (!orr_classes_find (vera->document, "valve"));
  flush (vera);
  g_assert_true (shows (vera, PUMP, "rate", "3"));
  assert_sql (address, "SELECT name FROM class WHERE base IS NOT NULL", "pump");
}

static void
test_mismatch (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address, NULL), join (address));

  assert_sql (address,
              "UPDATE attribute SET kind = 'integer' WHERE class = 'model' AND name = 'color';"
              "UPDATE property SET value = '10526880' WHERE name = 'color'",
              "");
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "10526880"));
  orr_edit_set (alpha->document, get (alpha, CAR), "color", (OrrDatum){ .integer = ORR_RGB (0xff0000) },
                FALSE);
  flush (alpha);
  assert_sql (address, "SELECT name, value FROM property WHERE name LIKE '%color' ORDER BY name",
              "color|10526880\nown:color|#ff0000");

  ADD (alpha, &orr_mapping_type, MAPPING, 1, "of=model", "from=color", "as=color", "mode=substitute",
       "direction=two-way");
  g_assert_cmphex (orr_node_get (get (alpha, CAR), "color")->integer, ==, 0xa0a0a0ff);
  assign (alpha, get (alpha, CAR), "color=#000100");
  flush (alpha);
  assert_sql (address, "SELECT value FROM property WHERE name = 'color'", "256");
}

static void
test_one_way (const OrrAddress *address)
{
  g_autoptr (Client) alpha =
      (create (address, PUMPS "INSERT INTO property VALUES (2, 'tint', '10526880')"), join (address));
  g_autoptr (Client) beta = join (address);

  ADD (alpha, &orr_mapping_type, MAPPING, 1, TINT_MAPPING);
  ORR_TEST_AWAIT (shows (beta, CAR, "color", "#a0a0a0"));
  assign (alpha, get (alpha, CAR), "color=#ff0000");
  assign (beta, get (beta, CAR), "name=van");
  ORR_TEST_AWAIT (shows (alpha, CAR, "name", "van"));
  g_assert_true (shows (alpha, CAR, "color", "#ff0000") && shows (beta, CAR, "color", "#a0a0a0"));
  assign (beta, get (beta, CAR), "tint=255");
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "#0000ff"));
  assert_sql (address, "SELECT value FROM change WHERE name = 'color'", "#112233");

  /* Without a value that can be mapped, or without the mapping, the car has its own colour again. */
  assign (beta, get (beta, CAR), "tint=-1");
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "#112233") && shows (beta, CAR, "color", "#112233"));
  orr_document_undo (beta->document);
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "#0000ff") && shows (beta, CAR, "color", "#0000ff"));
  delete_node (beta, MAPPING);
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "#112233") && shows (beta, CAR, "color", "#112233"));
  orr_document_undo (beta->document);
  ORR_TEST_AWAIT (shows (alpha, CAR, "color", "#0000ff") && shows (beta, CAR, "color", "#0000ff"));
  assert_sql (address, "SELECT value FROM change WHERE name = 'color'", "#112233");
}

static void
test_property_values (const OrrAddress *address)
{
  g_autoptr (Client) alpha = (create (address, MASSES), join (address));
  g_autoptr (Client) beta = join (address);

  ADD (alpha, &orr_mapping_type, MAPPING, 1, MASS_MAPPING, "direction=two-way");
  ORR_TEST_AWAIT (shows (beta, MASS, "value", "1500"));
  assign (beta, get (beta, MASS), "value=1250");
  ORR_TEST_AWAIT (shows (alpha, MASS, "value", "1250") && shows (alpha, VALUE, "value", "1.25"));
  orr_document_undo (beta->document);
  ORR_TEST_AWAIT (shows (alpha, MASS, "value", "1500"));
  assert_sql (address, "SELECT object, value FROM change WHERE name = 'value' ORDER BY number",
              "3|900\n11|1.5\n11|1.25\n11|1.5");

  assert_sql (address, "UPDATE property SET value = 'DRAG' WHERE object = 11 AND name = 'meaning'", "");
  ORR_TEST_AWAIT (shows (alpha, MASS, "value", "900"));
  assign (alpha, get (alpha, VALUE), "meaning=MASS");
  ORR_TEST_AWAIT (shows (beta, MASS, "value", "1500"));
  delete_node (alpha, VALUE);
  ORR_TEST_AWAIT (shows (alpha, MASS, "value", "900") && shows (beta, MASS, "value", "900"));
}

static void
edit_at_random (Client *self, GRand *random)
{
  static const struct
  {
    OrrId id;
    const char *format;
  } edits[] = { { CAR, "color=#%06d" }, { CAR, "tint=%d" },  { MASS, "value=%d" },
                { VALUE, "value=%d" },  { PUMP, "rate=%d" }, { PUMP, "paint=%d" } };
  int kind = g_rand_int_range (random, -2, G_N_ELEMENTS (edits));
  g_autofree char *text =
      kind >= 0 ? g_strdup_printf (edits[kind].format, g_rand_int_range (random, 1, 999999)) : NULL;

  if (text)
    assign (self, get (self, edits[kind].id), text);
  else
    (kind == -1 ? orr_document_undo : orr_document_redo) (self->document);
}

static gboolean
agree (const Client *a, const Client *b)
{
  g_autoptr (GString) first = orr_xml_write (a->document, "/");
  g_autoptr (GString) second = orr_xml_write (b->document, "/");

  return !orr_replica_has_unsent (a->replica) && g_string_equal (first, second);
}

static void
test_no_echo (const OrrAddress *address)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (Client) author =
      (create (address, PUMPS MASSES "INSERT INTO property VALUES (2, 'tint', '1')"), join (address));
  g_autoptr (Client) late = NULL;
  Client *clients[4];

  ADD (author, &orr_mapping_type, MAPPING, 1, MASS_MAPPING, "direction=two-way");
  ADD (author, &orr_mapping_type, MAPPING + 1, 1, TINT_MAPPING, "direction=two-way");
  flush (author);
  for (guint i = 0; i < G_N_ELEMENTS (clients); i++)
    clients[i] = join (address);
  for (guint i = 0; i < 200; i++)
    {
      edit_at_random (clients[g_rand_int_range (random, 0, G_N_ELEMENTS (clients))], random);
      for (int turns = g_rand_int_range (random, 0, 8); turns > 0; turns--)
        orr_test_turn (g_get_monotonic_time (), "");
    }
  for (guint i = 0; i < G_N_ELEMENTS (clients); i++)
    flush (clients[i]);
  late = join (address);
  for (guint i = 0; i < G_N_ELEMENTS (clients); i++)
    {
      ORR_TEST_AWAIT (agree (clients[i], late) && agree (author, late));
      leave (clients[i]);
    }

  /* No result was ever written, and whoever only watched wrote nothing. */
  assert_sql (address, "SELECT count (*) FROM change WHERE name = 'color' OR (object = 3 AND name = 'value')",
              "2");
  assert_sql (
      address,
      "SELECT count (DISTINCT revision) FROM change JOIN revision r ON r.number = revision WHERE object < 12 AND client ="
      " (SELECT min (client) FROM change JOIN revision m ON m.number = revision WHERE object = 12)",
      "0");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  orr_test_add_world ("/classes/transfer", test_transfer);
  orr_test_add_world ("/classes/changing", test_changing_classes);
  orr_test_add_server_world ("/classes/offline", test_offline);
  orr_test_add_server_world ("/classes/viewer", test_viewer);
  orr_test_add_world ("/classes/mismatch", test_mismatch);
  orr_test_add_world ("/mappings/one-way", test_one_way);
  orr_test_add_world ("/mappings/property-values", test_property_values);
  orr_test_add_world ("/mappings/no-echo", test_no_echo);
  return g_test_run ();
}
