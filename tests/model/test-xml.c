#include "base/orr-error.h"
#include "orr-test-scene.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static OrrDocument *
try_load (const char *text, gssize size, GError **error)
{
  g_autofree char *path = orr_test_write ("scene.orrery", text, size);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  return orr_xml_load (path, problems, error);
}

static OrrDocument *
load (const char *text, gssize size)
{
  g_autoptr (GError) error = NULL;
  OrrDocument *document = try_load (text, size, &error);

  g_assert_no_error (error);
  return document;
}

static char *
resave (const char *text)
{
  g_autoptr (OrrDocument) document = load (text, -1);

  return orr_test_dump (document);
}

static void
test_unknown_parts_survive (void)
{
  static const char *const parts[] = {
    "<!-- before ñ -->",
    "<?editor fold?>",
    "<!-- inside <a> & -->",
    "<!-- after -->",
    "xmlns:n=\"urn:notes?a=1&amp;b=2\"",
    "n:owner=\"Zoë &amp; &quot;Al&quot;\"",
    "glow=\"3\"",
    "xml:lang=\"es\"",
    "<n:note n:by=\"me\">a &lt; b, año\n  <n:b/></n:note>",
    "<spring k=\"2\"><model name=\"x\"/></spring>",
    "<extra xmlns=\"urn:extra\"><model/></extra>",
    "<![CDATA[ <raw> ]]>",
    "loose &amp; text",
  };
  g_autofree char *written = g_strdup_printf (
      "%s%s<orrery %s><model name='m' %s %s %s>%s%s%s%s%s%s</model></orrery>%s", parts[0], parts[1], parts[4],
      parts[5], parts[6], parts[7], parts[2], parts[8], parts[9], parts[10], parts[11], parts[12], parts[3]);
  g_autofree char *first = resave (written);
  g_autofree char *second = resave (first);

  g_assert_cmpstr (first, ==, second);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (!strstr (second, parts[i]))
      g_error ("%s is missing from %s", parts[i], second);
}

static void
test_unwritable_characters (void)
{
  g_autoptr (OrrDocument) document = load ("<orrery><model name='m'/></orrery>", -1);
  g_autoptr (OrrDocument) loaded = NULL;
  g_autofree char *text = NULL;

  orr_document_begin (document, "Rename", ORR_ORIGIN_USER);
  orr_document_set (document, orr_test_find (document, "m"), "name",
                    (OrrDatum){ .text = "x\001y\377z\uffff" });
  orr_document_commit (document);
  loaded = load (text = orr_test_dump (document), -1);
  orr_test_find (loaded, "x\ufffdy\ufffdz\ufffd");
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *text;
    OrrError code;
    const char *message;
  } cases[] = {
    { " \n", ORR_ERROR_INVALID, "*scene.orrery: is empty" },
    { "hello", ORR_ERROR_INVALID, "*:1: the XML is broken*" },
    { "<orrery>\n<model>\n</orrery>", ORR_ERROR_INVALID, "*:3: the XML is broken*model*" },
    { "<orrery>\n<model name='a", ORR_ERROR_INVALID, "*:2: the XML is broken*" },
    { "<orrery>\n<model name='a & b'/></orrery>", ORR_ERROR_INVALID, "*:2: the XML is broken*" },
    { "<orrery>\n<n:note/></orrery>", ORR_ERROR_INVALID, "*:2: *prefix n*" },
    { "<!DOCTYPE orrery [<!ENTITY a 'b'>]><orrery/>", ORR_ERROR_INVALID, "*DOCTYPE*" },
    { "<orrery>\n<<<<<<< HEAD\n<model/>\n=======\n>>>>>>> theirs\n</orrery>", ORR_ERROR_INVALID,
      "*:2: has Git conflict markers*" },
    { "<<<<<<< HEAD\r\n<orrery/>\r\n=======\r\n", ORR_ERROR_INVALID, "*:1: has Git conflict markers*" },
    { "<orrery><model name='&far;'/></orrery>", ORR_ERROR_INVALID, "*:1: the XML is broken*far*" },
    { "<orrery/>\n<orrery/>", ORR_ERROR_INVALID, "*:2: the XML is broken*" },
    { "<X3D/>", ORR_ERROR_INVALID, "*not an Orrery document*<X3D>*" },
    { "<orrery xmlns='urn:x'/>", ORR_ERROR_INVALID, "*namespace*urn:x*" },
    { "<orrery>\n<model id='a'/>\n<camera id='a'/></orrery>", ORR_ERROR_INVALID, "*:3: *“a”*line 2" },
    { "<orrery><model>\n<rule to='gone'/></model></orrery>", ORR_ERROR_INVALID, "*:2: *“gone”*" },
    { "<orrery><model position='1 2'/></orrery>", ORR_ERROR_INVALID, "*“position”*three numbers*" },
    { "<orrery><model size='1,5 1 1'/></orrery>", ORR_ERROR_INVALID, "*“size”*“1,5 1 1”" },
    { "<orrery><model size='2e6 1 1'/></orrery>", ORR_ERROR_INVALID, "*“size”*1000000*" },
    { "<orrery><model shape='cube'/></orrery>", ORR_ERROR_INVALID, "*box, sphere*“cube”" },
    { "<orrery><model color='red'/></orrery>", ORR_ERROR_INVALID, "*colour*“red”" },
    { "<orrery><playback duration='nan'/></orrery>", ORR_ERROR_INVALID, "*“duration”*" },
    { "<orrery version='2'><model shape='torus'/></orrery>", ORR_ERROR_NEWER_FORMAT, "*newer*version 2*" },
    { "<orrery version='5' readable-from='3'/>", ORR_ERROR_NEWER_FORMAT, "*newer*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_load (cases[i].text, -1, &error));
      g_assert_error (error, ORR_ERROR, (int) cases[i].code);
      if (!g_pattern_match_simple (cases[i].message, error->message))
        g_error ("%s gave: %s", cases[i].text, error->message);
    }
}

static void
test_depth (void)
{
  for (guint depth = ORR_MAX_DEPTH; depth <= ORR_MAX_DEPTH + 1; depth++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (OrrDocument) document = NULL;

      for (guint i = 0; i < depth; i++)
        g_string_append (g_string_prepend (text, "<model>"), "</model>");
      document =
          try_load (g_string_append (g_string_prepend (text, "<orrery>"), "</orrery>")->str, -1, &error);
      g_assert_true (depth == ORR_MAX_DEPTH ? document != NULL
                                            : strstr (error->message, "limit of 500") != NULL);
    }
}

static void
test_leftover_marker (void)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document =
      orr_xml_parse (orr_span ("<orrery>\n<model/>\n>>>>>>> theirs\n</orrery>"), "x", "/", problems, NULL);

  g_assert_nonnull (document);
  g_assert_cmpuint (problems->len, ==, 1);
}

static void
test_newer_file_is_not_overwritten (void)
{
  static const char *const texts[] = { DECLARATION "<orrery version='2'/>",
                                       "<!-- mine -->\n<orrery version='2'/>" };
  g_autoptr (OrrDocument) document = orr_document_new ();

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = orr_test_write ("newer.orrery", texts[i], -1);
      g_autoptr (GError) error = NULL;
      g_autofree char *after = NULL;

      g_assert_false (orr_xml_save (document, path, &error));
      g_assert_error (error, ORR_ERROR, ORR_ERROR_NEWER_FORMAT);
      g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
      g_assert_cmpstr (after, ==, texts[i]);
    }
}

static void
test_newer_but_readable (void)
{
  g_autofree char *text = resave ("<orrery version='2' readable-from='1'><light/></orrery>");

  g_assert_cmpstr (text, ==,
                   DECLARATION "<orrery version=\"2\" readable-from=\"1\">\n  <light/>\n</orrery>\n");
}

static void
test_references_by_name (void)
{
  const char *text =
      "<orrery>"
      "<model name='a' initial='on'><rule to='on' id='on'/><state name='off'/><state name='on'/></model>"
      "<model name='b'><state name='on'/><rule to='on'/></model></orrery>";
  g_autofree char *saved = resave (text);
  g_autofree char *again = resave (text);
  g_autoptr (OrrDocument) document = load (saved, -1);

  g_assert_cmpstr (saved, ==, again);
  for (const char *const *name = (const char *[]){ "a", "b", NULL }; *name; name++)
    {
      const OrrNode *model = orr_test_find (document, *name);

      g_assert_cmpuint (orr_node_get (orr_node_find_child (model, &orr_rule_type), "to")->id, ==,
                        orr_node_find_named_child (model, &orr_state_type, "on")->id);
    }
}

/* Saving gives ids by place, and then someone types into that place. */
static void
test_typing_before_saved_elements (void)
{
  g_autofree char *saved = resave ("<orrery><model name='a'/><model name='b'/></orrery>");
  g_autoptr (GString) text = g_string_new (saved);
  g_autoptr (OrrDocument) document = NULL;

  g_string_replace (text, "<model", "<!-- note --><model name='new'/><model", 1);
  document = load (text->str, -1);
  g_assert_cmpuint (orr_node_count_children (orr_document_get_root (document)), ==, 4);
}

static void
test_encodings (void)
{
  static const struct
  {
    const char *mark, *declared, *encoding;
  } cases[] = {
    { "\ufeff", "UTF-8", "UTF-8" },
    { "\ufeff", "UTF-16", "UTF-16LE" },
    { "\ufeff", "UTF-16", "UTF-16BE" },
    { "", "ISO-8859-1", "ISO-8859-1" },
    { "", "windows-1252", "WINDOWS-1252" },
    /* An editor changed the encoding but not the declaration. */
    { "\ufeff", "UTF-8", "UTF-16LE" },
    { "", "UTF-8", "ISO-8859-1" },
    { "", "UTF-16", "UTF-8" },
    { "\ufeff", "UTF-16", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "%s<?xml version='1.0' encoding='%s'?>\r\n<orrery>\r\n\t<!-- é\r\n-->\r\n\t<model id='m' name='año'/>\r\n</orrery>",
          cases[i].mark, cases[i].declared);
      gsize size;
      g_autofree char *bytes = g_convert (text, -1, cases[i].encoding, "UTF-8", NULL, &size, NULL);
      g_autoptr (OrrDocument) document = load (bytes, (gssize) size);
      g_autofree char *saved = orr_test_dump (document);

      g_assert_cmpstr (
          saved, ==,
          DECLARATION "<orrery version=\"1\">\n  <!-- é\n-->\n  <model name=\"año\" id=\"m\"/>\n</orrery>\n");
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/xml/unknown-parts-survive", test_unknown_parts_survive);
  g_test_add_func ("/xml/unwritable-characters", test_unwritable_characters);
  g_test_add_func ("/xml/refusals", test_refusals);
  g_test_add_func ("/xml/newer-file-is-not-overwritten", test_newer_file_is_not_overwritten);
  g_test_add_func ("/xml/newer-but-readable", test_newer_but_readable);
  g_test_add_func ("/xml/references-by-name", test_references_by_name);
  g_test_add_func ("/xml/typing-before-saved-elements", test_typing_before_saved_elements);
  g_test_add_func ("/xml/depth", test_depth);
  g_test_add_func ("/xml/leftover-marker", test_leftover_marker);
  g_test_add_func ("/xml/encodings", test_encodings);
  return g_test_run ();
}
