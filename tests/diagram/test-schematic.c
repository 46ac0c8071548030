#include "diagram/orr-schematic-edit.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-tree-edit.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"

/* Cadmium logs only what is put out. */
#define OUTPUTS                                                                                              \
  "time;model_id;model_name;port_name;data\n1;1;source;out;7\n50;1;source;out;8\n100;2;sink;done;0\n"
#define LAMP                                                                                                 \
  "<model name='lamp'><port name='in'/><state name='off'/><state name='on'/><rule to='on' port='in' match='equals' value='8'/></model>"

typedef struct
{
  OrrProject *project;
  OrrSchematic *schematic;
  OrrDiagram *diagram;
} Sheet;

static void
sheet_clear (Sheet *self)
{
  g_clear_pointer (&self->schematic, orr_schematic_free);
  g_clear_pointer (&self->diagram, orr_diagram_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sheet, sheet_clear)

static void
draw (Sheet *self, const char *scope)
{
  const OrrDocument *document = orr_project_get_document (self->project);

  sheet_clear (self);
  self->diagram = orr_diagram_new ();
  self->schematic = orr_schematic_new (
      orr_project_get_stage (self->project),
      scope ? orr_test_find (document, scope) : orr_document_get_root (document), NULL, self->diagram);
}

static char *
name_port (const OrrItem *port)
{
  const OrrDiagramBox *box = orr_item_get_box (port);

  return box->figure == ORR_FIGURE_PILL ? g_strdup (port->text)
                                        : g_strconcat (box->item.text, ".", port->text, NULL);
}

static char *
name_wire (const OrrDiagramEdge *edge)
{
  g_autofree char *from = name_port (edge->from);
  g_autofree char *to = name_port (edge->to);

  return g_strconcat (from, ">", to, NULL);
}

static const OrrMeaning *
find_port (const Sheet *self, const char *name, gboolean is_source)
{
  for (guint i = 0; i < self->diagram->items->len; i++)
    {
      const OrrItem *item = self->diagram->items->pdata[i];
      g_autofree char *each = item->kind == ORR_ITEM_PORT ? name_port (item) : NULL;

      if (each && g_str_equal (each, name) && ((const OrrDiagramPort *) item)->is_source == is_source)
        return orr_schematic_find (self->schematic, item);
    }
  g_error ("there is no port %s", name);
}

static const OrrNode *
couple (Sheet *self, const char *from, const char *to)
{
  return orr_schematic_couple (self->schematic, orr_project_get_document (self->project),
                               orr_visual_get_wiring (orr_project_get_visual (self->project)),
                               find_port (self, from, TRUE), find_port (self, to, FALSE), NULL);
}

static void
assert_tokens (Sheet *self, int ms, const char *expected)
{
  g_autoptr (GPtrArray) tokens = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *found = NULL;

  orr_schematic_animate (self->schematic, self->diagram, orr_test_seek (self->project, ms));
  for (guint i = 0; i < self->diagram->tokens->len; i++)
    {
      const OrrDiagramToken *token = &g_array_index (self->diagram->tokens, OrrDiagramToken, i);
      g_autofree char *wire = name_wire (token->edge);

      g_ptr_array_add (tokens, g_strconcat (wire, "=", token->text, NULL));
    }
  found = orr_test_join (tokens);
  g_assert_cmpstr (found, ==, expected);
}

/* The links of the model file, spelt as name_wire() does. */
static char *
read_links (const char *section)
{
  g_autofree char *path = orr_test_source_path ("data/examples/atm/atm.ma");
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRegex) qualified = g_regex_new ("(\\w+)@(\\w+)", 0, 0, NULL);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (strstr (text, section) + 1, "\n", -1);
  for (char **line = lines; *line && **line != '['; line++)
    if (g_ascii_strncasecmp (*line, "link", 4) == 0)
      g_ptr_array_add (links, g_strdelimit (g_regex_replace (qualified, g_strstrip (strchr (*line, ':') + 1),
                                                             -1, 0, "\\2.\\1", 0, NULL),
                                            " ", '>'));
  return orr_test_join (links);
}

static void
test_logged_wires (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("atm-log");
  g_auto (Sheet) sheet = { project };
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *expected = read_links ("[top]");
  g_autofree char *found = NULL;

  draw (&sheet, "top");
  for (guint i = 0; i < sheet.diagram->edges->len; i++)
    {
      const OrrDiagramEdge *edge = sheet.diagram->edges->pdata[i];

      g_ptr_array_add (wires, name_wire (edge));
      g_assert_true (edge->item.flags & ORR_ITEM_FIXED);
      g_assert_nonnull (orr_schematic_refuse (
          sheet.schematic, orr_visual_get_wiring (orr_project_get_visual (project)),
          orr_schematic_find (sheet.schematic, edge->to), orr_schematic_find (sheet.schematic, edge->from)));
    }
  found = orr_test_join (wires);
  g_assert_cmpstr (found, !=, "");
  g_assert_cmpstr (found, ==, expected);
}

static void
test_own_wires_carry_messages (void)
{
  g_autoptr (OrrProject) project =
      orr_test_open (OUTPUTS, "<model name='source' position='-4 0 0'/><model name='room'>" LAMP "</model>");
  g_auto (Sheet) sheet = { project };

  draw (&sheet, NULL);
  g_assert_nonnull (couple (&sheet, "source.out", "room.+"));
  draw (&sheet, "room");
  g_assert_nonnull (couple (&sheet, "in", "lamp.in"));
  draw (&sheet, "room");
  g_assert_null (couple (&sheet, "in", "lamp.in"));
  g_assert_null (couple (&sheet, "in", "+ output"));
  assert_tokens (&sheet, 50000, "in>lamp.in=8");
  assert_tokens (&sheet, 25000, "");
  assert_tokens (&sheet, 1000, "in>lamp.in=7");
  draw (&sheet, NULL);
  assert_tokens (&sheet, 50000, "source.out>room.in=8");

  g_assert_cmpuint (orr_project_get_stage (project)->wires->len, ==, 1);
  g_assert_true (
      orr_stage_has_wires (orr_project_get_stage (project), orr_test_find_actor (project, "lamp")));
  g_assert_false (
      orr_stage_has_wires (orr_project_get_stage (project), orr_test_find_actor (project, "room")));
  orr_assert_labels (orr_test_seek (project, 50000), ORR_LABEL_MESSAGE, "out: 8");
}

static void
test_receivers_hear (void)
{
  g_autoptr (OrrProject) project = orr_test_open (OUTPUTS, "<model name='source'/>" LAMP);
  g_auto (Sheet) sheet = { project };

  draw (&sheet, NULL);
  couple (&sheet, "source.out", "lamp.in");
  orr_test_seek (project, 49000);
  g_assert_cmpstr (orr_test_get_state (project, "lamp", ORR_NONE), ==, "off");
  orr_test_seek (project, 50000);
  g_assert_cmpstr (orr_test_get_state (project, "lamp", ORR_NONE), ==, "on");
  orr_document_undo (orr_project_get_document (project));
  g_assert_cmpstr (orr_test_get_state (project, "lamp", ORR_NONE), ==, "off");
  g_assert_cmpuint (orr_project_get_stage (project)->wires->len, ==, 0);
}

static void
test_grouping_keeps_logged_wires (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("atm-log");
  g_auto (Sheet) sheet = { project };
  g_auto (OrrTreeEdit) edit = { orr_project_get_document (project) };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  guint n_wires;

  draw (&sheet, "top");
  n_wires = sheet.diagram->edges->len;
  g_ptr_array_add (nodes, (gpointer) orr_test_find (edit.document, "auth"));
  g_assert_true (orr_tree_edit_group (&edit, nodes, NULL));
  draw (&sheet, "top");
  g_assert_cmpuint (sheet.diagram->edges->len, ==, n_wires);
}

static void
test_crowds (void)
{
  g_autoptr (GString) elements = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  g_auto (Sheet) sheet = { 0 };

  for (guint i = 0; i < 2 * ORR_SCHEMATIC_MAX_MODELS; i++)
    g_string_append_printf (elements, "<model name='m%u'/>", i);
  sheet.project = project = orr_test_open (OUTPUTS, g_string_append (elements, LAMP)->str);
  draw (&sheet, NULL);
  g_assert_cmpuint (sheet.schematic->n_shown, ==, ORR_SCHEMATIC_MAX_MODELS);
  g_assert_nonnull (find_port (&sheet, "lamp.in", FALSE));
}

static void
assert_wire_names (const Sheet *self, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < self->diagram->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->diagram->edges->pdata[i];
      g_autofree char *name = name_wire (edge);

      g_assert_false (edge->item.flags & (ORR_ITEM_FAULTY | ORR_ITEM_FIXED));
      g_string_append_printf (names, "%s%s;", name, edge->item.text);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_components (void)
{
  static const char wires[] =
      "boss.order>row.job→ [0];tool.worn>one.job;row.done>row.job→ [index + 1];one.done>boss.report;";
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='stage' definition='true'><port name='job'/><port name='done' direction='output'/>"
      "<transition on='input' action='out.done = 1'/><model id='tool' name='tool'><port name='worn' direction='output'/></model></model>"
      "<model name='boss'><port name='order' direction='output'/><port name='report'/>"
      "<coupling from-port='order' to='row' to-port='job' to-index='0'/><coupling from='tool' from-port='worn' to='one' to-port='job'/>"
      "<transition after='1s' action='out.order = 1'/>"
      "<model name='row' instance-of='stage' count='3'/><model name='one' instance-of='stage'/></model>");
  g_auto (Sheet) sheet = { project };

  draw (&sheet, "boss");
  g_assert_nonnull (couple (&sheet, "row.done", "row.job"));
  g_assert_nonnull (couple (&sheet, "one.done", "boss.report"));
  draw (&sheet, "boss");
  assert_wire_names (&sheet, wires);
  g_assert_null (couple (&sheet, "one.done", "boss.report"));
  g_assert_null (couple (&sheet, "boss.order", "boss.report"));
  g_assert_cmpstr (((OrrItem *) sheet.diagram->boxes->pdata[1])->badge, ==, "3");
  g_assert_cmpuint (orr_diagram_count_overlaps (sheet.diagram), ==, 0);

  /* A run adds no wires of its own, and its messages take these. */
  g_assert_true (orr_project_simulate (project, 3 * ORR_SECOND, NULL, NULL, NULL));
  draw (&sheet, "boss");
  assert_wire_names (&sheet, wires);
  g_assert_cmpuint (g_hash_table_size (sheet.schematic->carriers), >=, 3);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/schematic/logged-wires", test_logged_wires);
  g_test_add_func ("/schematic/own-wires-carry-messages", test_own_wires_carry_messages);
  g_test_add_func ("/schematic/grouping-keeps-logged-wires", test_grouping_keeps_logged_wires);
  g_test_add_func ("/schematic/crowds", test_crowds);
  g_test_add_func ("/schematic/receivers-hear", test_receivers_hear);
  g_test_add_func ("/schematic/components", test_components);
  return g_test_run ();
}
