#include "model/orr-assign.h"
#include "model/orr-camera-edit.h"
#include "model/orr-machine-edit.h"
#include "model/orr-order.h"
#include "orr-test-scene.h"

static OrrDocument *
load (const char *path)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  OrrDocument *document = orr_xml_load (path, problems, &error);

  g_assert_no_error (error);
  return document;
}

static OrrDocument *
load_atm (void)
{
  g_autofree char *path = orr_test_source_path ("data/examples/atm-log.orrery");

  return load (path);
}

static void
assert_text (const OrrDocument *document, const char *expected)
{
  g_autofree char *text = orr_test_dump (document);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_order_keys (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  /* At the front, at the back, in the middle, and anywhere. */
  for (int habit = 0; habit < 4; habit++)
    {
      g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

      for (int n = 0; n < 1000; n++)
        {
          int at = (int[]){ 0, n, n / 2, g_rand_int_range (rand, 0, n + 1) }[habit];
          const char *before = at > 0 ? keys->pdata[at - 1] : NULL;
          const char *after = at < n ? keys->pdata[at] : NULL;
          char *key = orr_order_between (before, after);

          g_assert_true (!before || strcmp (before, key) < 0);
          g_assert_true (!after || strcmp (key, after) < 0);
          g_assert_true (habit != 1 || strlen (key) < 12);
          g_ptr_array_insert (keys, at, key);
        }
    }
}

/* A node of @type, or of any for NULL; never the root. NULL if there is none. */
static const OrrNode *
pick_node (GRand *rand, const OrrDocument *document, const OrrType *type)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *picked = NULL;
  int seen = 0;

  for (const OrrNode *node = orr_node_walk (root, root); node; node = orr_node_walk (node, root))
    if ((!type || node->type == type) && g_rand_int_range (rand, 0, ++seen) == 0)
      picked = node;
  return picked;
}

static double
pick_number (GRand *rand)
{
  return g_rand_double_range (rand, -1, 1) * pow (10, g_rand_int_range (rand, -12, 12));
}

static void
set_at_random (GRand *rand, OrrDocument *document, const OrrNode *node)
{
  static const char *const texts[] = {
    "", "idle", "a \"b\" 'c'", "<&>&amp;", " two\r\nlines\t", "ñandú 日本 🙂", "]]>--"
  };
  const OrrProperty *property =
      &node->type->properties[g_rand_int_range (rand, 0, (int) node->type->n_properties)];
  const OrrNode *state = pick_node (rand, document, &orr_state_type);
  g_autofree char *path = orr_test_path ("a & b/ñ.obj");
  OrrDatum value = { .integer = g_rand_int_range (rand, -2, 8) };

  if (property->flags & ORR_PROPERTY_INTERNAL)
    return;
  if (property->kind == ORR_KIND_TEXT)
    value.text = texts[g_rand_int_range (rand, 0, G_N_ELEMENTS (texts))];
  else if (property->kind == ORR_KIND_PATH)
    value.text = path;
  else if (property->kind == ORR_KIND_COLOR)
    value.integer = g_rand_int (rand) | 0xff;
  else if (property->kind == ORR_KIND_REFERENCE)
    value.id = state && state->parent == (orr_node_is_model (node) ? node : node->parent) ? state->id : 0;
  else if (property->kind == ORR_KIND_REAL || property->kind == ORR_KIND_VECTOR)
    for (int i = 0; i < 3; i++)
      value.vector[i] = pick_number (rand);
  orr_edit_set (document, node, property->name, value, FALSE);
}

/* Inserts a model, and moves another into it. */
static void
wrap_model (OrrDocument *document, const OrrNode *model)
{
  const OrrNode *wrapper = orr_document_insert (
      document, orr_node_new (&orr_model_type, orr_document_make_id (document)), model->parent, model);

  orr_document_move (document, model, wrapper, NULL);
}

static void
edit_at_random (GRand *rand, OrrDocument *document)
{
  const OrrNode *node = pick_node (rand, document, NULL);
  const OrrNode *model = pick_node (rand, document, &orr_model_type);

  switch (model ? g_rand_int_range (rand, 0, 14) : 0)
    {
    case 0:
      orr_edit_add_camera (document, (double[]){ pick_number (rand), 0, 1 }, 30, 40, 5);
      break;
    case 1:
      orr_edit_add_state (document, model);
      break;
    case 2:
      orr_edit_add_rule (document, model, NULL, "in", ORR_DIRECTION_INPUT);
      break;
    case 3:
      orr_edit_add_animation (document, model, NULL, ORR_DIRECTION_ANY);
      break;
    case 4:
      if (node->type != &orr_foreign_type)
        orr_edit_remove (document, node);
      break;
    case 5:
      orr_edit_reorder (document, node->type != &orr_foreign_type ? node : model,
                        g_rand_boolean (rand) ? 1 : -1);
      break;
    case 6:
      orr_document_begin (document, "Wrap", ORR_ORIGIN_USER);
      wrap_model (document, model);
      orr_document_commit (document);
      break;
    default:
      set_at_random (rand, document, node);
    }
}

static gboolean
is_off_origin (const OrrNode *node)
{
  return node->type == &orr_model_type && orr_node_get (node, "position")->vector[0] > 0;
}

/* A copy has to count afresh. */
static void
assert_tally (const OrrDocument *document)
{
  g_autoptr (OrrDocument) copy = orr_document_copy (document);

  g_assert_cmpuint (orr_document_tally (document, is_off_origin), ==,
                    orr_document_tally (copy, is_off_origin));
}

static void
test_random_edits (void)
{
  for (guint32 seed = 0; seed < 8; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED + seed);
      g_autoptr (OrrDocument) document = load_atm ();
      g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func (g_free);
      guint now = 0;

      g_ptr_array_add (history, orr_test_dump (document));
      for (int i = 0; i < 250; i++)
        {
          guint64 revision = orr_document_get_revision (document);
          int choice = g_rand_int_range (rand, 0, 10);

          if (choice < 2)
            {
              orr_document_undo (document);
              now -= now > 0;
            }
          else if (choice < 3)
            {
              orr_document_redo (document);
              now += now + 1 < history->len;
            }
          else
            edit_at_random (rand, document);
          if (choice >= 3 && orr_document_get_revision (document) != revision)
            {
              g_ptr_array_set_size (history, (int) ++now);
              g_ptr_array_add (history, orr_test_dump (document));
            }
          assert_text (document, history->pdata[now]);
          assert_tally (document);
        }
      while (orr_document_get_undo_label (document))
        orr_document_undo (document);
      g_assert_cmpuint (orr_document_get_revision (document), ==, 0);
      for (guint i = 0; i < history->len; i++, orr_document_redo (document))
        assert_text (document, history->pdata[i]);
      g_assert_null (orr_document_get_redo_label (document));
    }
}

static void
test_random_documents_reload (void)
{
  g_autofree char *path = orr_test_path ("scene.orrery");

  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED + seed);
      g_autoptr (OrrDocument) document = load_atm ();
      g_autoptr (OrrDocument) loaded = NULL;
      g_autoptr (OrrDocument) copy = NULL;
      g_autofree char *text = NULL;
      const OrrNode *root = orr_document_get_root (document);

      for (int i = 0; i < 150; i++)
        edit_at_random (rand, document);
      g_assert_true (orr_xml_save (document, path, NULL));
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      assert_text (loaded = load (path), text);
      assert_text (copy = orr_document_copy (document), text);

      /* The same bytes would not show a value that the writer had rounded or dropped. */
      for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
        for (guint i = 0; node->type != &orr_foreign_type && i < node->type->n_properties; i++)
          g_assert_true (orr_datum_equal (&node->type->properties[i], node->values[i],
                                          orr_document_lookup (loaded, node->id)->values[i]));
    }
}

static void
test_cancel (void)
{
  g_autoptr (OrrDocument) document = load_atm ();
  g_autofree char *before = orr_test_dump (document);

  orr_document_begin (document, "Drag", ORR_ORIGIN_USER);
  for (int x = 0; x < 5; x++)
    orr_document_set (document, orr_test_find (document, "pinver"), "position",
                      (OrrDatum){ .vector = { x } });
  wrap_model (document, orr_test_find (document, "cardreader"));
  orr_document_remove (document, orr_test_find (document, "auth"));
  orr_document_cancel (document);
  assert_text (document, before);
  g_assert_false (orr_document_is_editing (document));
  g_assert_null (orr_document_get_undo_label (document));
}

static void
test_gesture_undoes_at_once (void)
{
  g_autoptr (OrrDocument) document = load_atm ();
  const OrrNode *node = orr_test_find (document, "pinver");
  g_autofree char *before = orr_test_dump (document);

  for (int x = 1; x <= 3; x++)
    orr_edit_set (document, node, "position", (OrrDatum){ .vector = { x } }, TRUE);
  orr_edit_set (document, node, "rotation", (OrrDatum){ .vector = { 9999 } }, TRUE);
  g_assert_cmpfloat (orr_node_get (node, "rotation")->vector[0], ==, 360);
  orr_document_undo (document);
  g_assert_cmpfloat (orr_node_get (node, "position")->vector[0], ==, 3);
  orr_document_undo (document);
  assert_text (document, before);
}

static void
test_removing_a_state (void)
{
  g_autoptr (OrrDocument) document = load_atm ();
  const OrrNode *reader = orr_test_find (document, "cardreader");

  g_assert_true (orr_assign (document, "cardreader.initial=idle", NULL));

  /* The rule from it, the rule to it, and "Card Inserted". */
  g_assert_cmpuint (orr_edit_remove (document, orr_node_find_named_child (reader, &orr_state_type, "idle")),
                    ==, 3);
  g_assert_cmpuint (orr_node_get (reader, "initial")->id, ==, 0);
}

static void
test_rename_keeps_logged_name (void)
{
  g_autoptr (OrrDocument) document = load_atm ();
  const OrrNode *node = orr_test_find (document, "pinver");

  orr_edit_set (document, node, "name", (OrrDatum){ .text = "PIN" }, FALSE);
  orr_edit_set (document, node, "name", (OrrDatum){ .text = "PIN check" }, FALSE);
  g_assert_cmpstr (orr_node_get_logged_name (node), ==, "pinver");
  orr_edit_set (document, node, "name", *orr_node_get (node, "logged-as"), FALSE);
  g_assert_cmpstr (orr_node_get (node, "name")->text, ==, "pinver");
  g_assert_cmpstr (orr_node_get (node, "logged-as")->text, ==, "");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/document/order-keys", test_order_keys);
  g_test_add_func ("/document/random-edits", test_random_edits);
  g_test_add_func ("/document/random-documents-reload", test_random_documents_reload);
  g_test_add_func ("/document/cancel", test_cancel);
  g_test_add_func ("/document/gesture-undoes-at-once", test_gesture_undoes_at_once);
  g_test_add_func ("/document/removing-a-state", test_removing_a_state);
  g_test_add_func ("/document/rename-keeps-logged-name", test_rename_keeps_logged_name);
  return g_test_run ();
}
