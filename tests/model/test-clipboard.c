#include "tree-fixture.h"

#define SOURCE                                                                                               \
  "<model name='a' id='word' shape='mesh' mesh='parts/arm.obj' initial='busy'><state name='idle'/><state name='busy'/><state name='off'/><rule from='idle' to='busy'/><rule from='busy' to='off'/></model>"
#define PAIR "idle,busy,rule:idle:busy"

static char *
copy (OrrDocument *document, const char *names)
{
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GPtrArray) nodes = find_all (document, names);

  return orr_tree_edit_copy (&edit, nodes, NULL);
}

/* The note or the refusal, or "". */
static const char *
paste (OrrDocument *document, const char *text, const OrrNode *target, const OrrNode *subject)
{
  g_auto (OrrTreeEdit) edit = { document };
  g_autoptr (GError) error = NULL;
  guint64 revision = orr_document_get_revision (document);
  gboolean pasted = orr_tree_edit_paste (&edit, text, "/here", target, subject, &error);

  g_assert_cmpint (orr_document_get_revision (document) != revision, ==, pasted);
  assert_reopens (document);
  return g_intern_string (!pasted ? error->message : edit.note ? edit.note : "");
}

static void
test_states_on_each_target (void)
{
  static const struct
  {
    const char *target, *subject, *outline;
  } cases[] = {
    { "m", "c", "v,m(s,idle,busy,rule:s,rule:idle:busy),c" },
    { "s", "c", "v,m(s,idle,busy,rule:s,rule:idle:busy),c" },
    { "rule", "c", "v,m(s,idle,busy,rule:s,rule:idle:busy),c" },
    { "c", "m", "v,m(s,rule:s),c(" PAIR ")" },
    { "root", "c", "v,m(s,rule:s),c(" PAIR ")" },
    { "v", "c", "v,m(s,rule:s),c(" PAIR ")" },
    { NULL, "c", "v,m(s,rule:s),c(" PAIR ")" },
    { NULL, NULL, "v,m(s,rule:s),c,Model 1(" PAIR ")" },
  };
  g_autoptr (OrrDocument) source = parse_scene (SOURCE);
  g_autofree char *text = copy (source, "busy,idle");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrDocument) document = parse_scene (
          "<camera name='v'/><model name='m'><state name='s'/><rule to='s'/></model><cell-space name='c'/>");
      const char *name = cases[i].target;
      const OrrNode *target = !name                        ? NULL
                              : g_str_equal (name, "root") ? orr_document_get_root (document)
                              : g_str_equal (name, "rule")
                                  ? orr_node_find_child (find_one (document, "m"), &orr_rule_type)
                                  : find_one (document, name);

      g_assert_cmpstr (
          paste (document, text, target, cases[i].subject ? find_one (document, cases[i].subject) : NULL), ==,
          "");
      assert_outline (document, cases[i].outline);
      orr_document_undo (document);
      assert_outline (document, "v,m(s,rule:s),c");
    }
}

static void
test_outer_references (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      SOURCE "<model name='b'><state name='busy'/><state name='idle'/></model><model name='c'/>");
  const OrrNode *a = find_one (document, "a");
  g_autoptr (GPtrArray) rules = g_ptr_array_new ();
  g_auto (OrrTreeEdit) edit = { document };
  g_autofree char *text = NULL;

  g_ptr_array_add (rules, (gpointer) orr_node_get_child (a, 3));
  g_ptr_array_add (rules, (gpointer) orr_node_get_child (a, 4));
  text = orr_tree_edit_copy (&edit, rules, NULL);
  g_assert_cmpstr (paste (document, text, a, NULL), ==, "");
  g_assert_cmpstr (paste (document, text, find_one (document, "b"), NULL), ==,
                   "Left out “busy → off”, for want of “off”");
  g_assert_true (
      g_str_has_prefix (paste (document, text, find_one (document, "c"), NULL), "Nothing was pasted"));
  assert_outline (
      document,
      "a:busy(idle,busy,off,rule:idle:busy,rule:busy:off,rule:idle:busy,rule:busy:off),b(busy,idle,rule:idle:busy),c");
}

static void
test_expressions_follow_new_names (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='m'><variable name='n'/><variable name='n_2'/><state name='s' label='{n + n_2}'/></model>");
  g_autofree char *text = copy (document, "n,n_2,s");

  paste (document, text, find_one (document, "m"), NULL);
  g_assert_cmpstr (orr_node_get (find_one (document, "s"), "label")->text, ==, "{n + n_2}");
  g_assert_cmpstr (orr_node_get (find_one (document, "s 2"), "label")->text, ==, "{n_3 + n_4}");
}

static void
test_follow_camera (void)
{
  g_autoptr (OrrDocument) source =
      parse_scene ("<camera name='v' follow='car'/><model name='p'><model name='car' id='car'/></model>");
  g_autoptr (OrrDocument) alike =
      parse_scene ("<camera name='v'/><model name='p'><model name='car'/></model>");
  g_autoptr (OrrDocument) empty = parse_scene ("");
  g_autofree char *text = copy (source, "v");
  g_autofree char *both = copy (source, "v,p");

  paste (alike, text, find_one (alike, "car"), NULL);
  assert_outline (alike, "v,v 2:car,p(car)");
  g_assert_nonnull (strstr (paste (empty, text, NULL, NULL), "“car”"));
  assert_outline (empty, "v");
  paste (source, both, find_one (source, "p"), NULL);
  paste (source, both, find_one (source, "p 2"), NULL);
  assert_outline (source, "v:car,v 2:car 2,v 3:car 3,p(car),p 2(car 2),p 3(car 3)");
}

static void
test_models_keep_files_and_foreign_xml (void)
{
  g_autoptr (OrrDocument) source = parse_scene ("<model name='p' xmlns:x='urn:x'>" SOURCE
                                                "<model name='b' x:tag='1'><x:note/></model></model>");
  g_autoptr (OrrDocument) document = parse_scene ("");
  g_autofree char *text = copy (source, "a,b");

  paste (document, text, NULL, NULL);
  paste (document, text, NULL, NULL);
  g_assert_cmpstr (orr_node_get (find_one (document, "a 2"), "mesh")->text, ==, "/scenes/parts/arm.obj");
  g_assert_null (orr_document_lookup (document, find_one (source, "a")->id));
  g_assert_nonnull (strstr (orr_node_get (find_one (document, "b"), "#attributes")->text, "urn:x"));
}

static void
test_text_from_elsewhere (void)
{
  static const char *const junk[] = { "",
                                      "hello",
                                      "<",
                                      "<html><b/></html>",
                                      "<model",
                                      "<model size='big'/>",
                                      "<orrery/>",
                                      "<log path='x'/>",
                                      "<orrery version='99'><model/></orrery>",
                                      "<!DOCTYPE x><orrery/>" };
  g_autoptr (OrrDocument) document = parse_scene ("");

  for (guint i = 0; i < G_N_ELEMENTS (junk); i++)
    g_assert_nonnull (strstr (paste (document, junk[i], NULL, NULL), "clipboard"));
  assert_outline (document, "");
  paste (document, " <model name='m' mesh='m.obj'/>\n", NULL, NULL);
  paste (document, "<state name='s'/><rule to='s'/>", find_one (document, "m"), NULL);
  paste (document, "<?xml version='1.0'?><orrery><log path='x'/><model name='m'/></orrery>", NULL, NULL);
  assert_outline (document, "m(s,rule:s),m 2");
  g_assert_cmpstr (orr_node_get (find_one (document, "m"), "mesh")->text, ==, "/here/m.obj");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/clipboard/states-on-each-target", test_states_on_each_target);
  g_test_add_func ("/clipboard/outer-references", test_outer_references);
  g_test_add_func ("/clipboard/expressions-follow-new-names", test_expressions_follow_new_names);
  g_test_add_func ("/clipboard/follow-camera", test_follow_camera);
  g_test_add_func ("/clipboard/models-keep-files-and-foreign-xml", test_models_keep_files_and_foreign_xml);
  g_test_add_func ("/clipboard/text-from-elsewhere", test_text_from_elsewhere);
  return g_test_run ();
}
