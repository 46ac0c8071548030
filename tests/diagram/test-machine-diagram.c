#include "diagram/orr-machine-diagram.h"
#include "diagram/orr-machine-lights.h"
#include "model/orr-machine-edit.h"
#include "orr-test-scene.h"

#define LAMP                                                                                                    \
  "<model name='top'><model name='lamp'><state name='off' id='off'/><state name='on' id='on' color='#ff0000'/>" \
  "<rule from='off' to='on' port='switch' match='equals' value='1'/>"                                           \
  "<rule from='on' to='off' port='switch' match='equals' value='0'/>"                                           \
  "<rule from='on' to='on' port='switch' match='equals' value='1'/><rule to='off' port='fuse'/></model></model>"

enum
{
  TURN_ON,
  TURN_OFF,
  STAY_ON,
  BLOW
};

typedef struct
{
  OrrProject *project;
  OrrDocument *document;
  const OrrNode *model;
  OrrDiagram *diagram;
} Fixture;

static void
rebuild (Fixture *self)
{
  g_clear_pointer (&self->diagram, orr_diagram_free);
  self->diagram = orr_machine_diagram_new (self->document, self->model);
}

/* The switch gets 1, 1, 0 and 1, at 10, 20, 30 and 40 ms. */
static Fixture
open_lamp (const char *elements)
{
  g_autoptr (GString) log = g_string_new (NULL);
  Fixture self = { 0 };

  for (int i = 1; i <= 4; i++)
    orr_test_log (log, 'X', 10 * i, "top(01)", "switch", i == 3 ? "0" : "1", "lamp(02)");
  self.project = orr_test_open (log->str, elements);
  self.document = orr_project_get_document (self.project);
  self.model = orr_test_find (self.document, "lamp");
  rebuild (&self);
  return self;
}

static void
close_lamp (Fixture *self)
{
  orr_diagram_free (self->diagram);
  orr_project_free (self->project);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, close_lamp)

static OrrItem *
get_state (const Fixture *self, const char *name)
{
  return orr_diagram_find (self->diagram, orr_test_find (self->document, name)->id);
}

static OrrDiagramEdge *
get_edge (const Fixture *self, guint index)
{
  return self->diagram->edges->pdata[index];
}

static OrrRow
get_row (const Fixture *self, int ms)
{
  return orr_test_seek (self->project, ms)->playhead.row;
}

static void
test_lights (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  const OrrMachine *machine = orr_visual_get_machine (orr_project_get_visual (lamp.project), lamp.model->id);

  orr_machine_lights_describe (lamp.diagram, orr_project_get_stage (lamp.project), lamp.model, TRUE);
  g_assert_cmphex (get_state (&lamp, "on")->color, ==, ORR_RGB (0xff0000));
  g_assert_cmpstr (get_edge (&lamp, TURN_ON)->item.badge, ==, "2×");
  g_assert_cmpstr (get_edge (&lamp, STAY_ON)->item.badge, ==, "1×");
  g_assert_true (get_edge (&lamp, BLOW)->item.flags & ORR_ITEM_DIM);
  for (int ms = 45; ms > 0; ms -= 10)
    {
      orr_machine_lights_show (lamp.diagram, machine, ORR_NONE, ms == 5 ? 0 : get_row (&lamp, ms), TRUE);
      g_assert_cmpint (!!(get_state (&lamp, "off")->flags & ORR_ITEM_LIT), ==, ms == 5 || ms == 35);
      g_assert_cmpint (!(get_state (&lamp, "on")->flags & ORR_ITEM_LIT), ==, ms == 5 || ms == 35);
      g_assert_cmpint (!!(get_edge (&lamp, STAY_ON)->item.flags & ORR_ITEM_LIT), ==, ms == 25);
    }
}

static void
test_flash_both_ways (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  const OrrMachine *machine = orr_visual_get_machine (orr_project_get_visual (lamp.project), lamp.model->id);
  OrrRow early = get_row (&lamp, 15), late = get_row (&lamp, 35);

  g_assert_false (orr_machine_lights_flash (lamp.diagram, machine, ORR_NONE, early, early));
  g_assert_true (orr_machine_lights_flash (lamp.diagram, machine, ORR_NONE, early, late));
  g_assert_cmpfloat (get_edge (&lamp, TURN_OFF)->item.glow, ==, 1);
  g_assert_cmpfloat (get_edge (&lamp, STAY_ON)->item.glow, <, 1);
  g_assert_cmpfloat (get_edge (&lamp, TURN_ON)->item.glow, ==, 0);
  g_assert_true (orr_machine_lights_fade (lamp.diagram, 0.6));
  g_assert_false (orr_machine_lights_fade (lamp.diagram, 0.6));
  g_assert_true (orr_machine_lights_flash (lamp.diagram, machine, ORR_NONE, late, early));
  g_assert_cmpfloat (get_edge (&lamp, STAY_ON)->item.glow, ==, 1);
  g_assert_cmpfloat (get_edge (&lamp, TURN_OFF)->item.glow, <, 1);
}

static void
test_counts_cells (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("bouncing-ball-log");
  const OrrNode *empty = orr_test_find (orr_project_get_document (project), "empty");
  g_autoptr (OrrDiagram) diagram =
      orr_machine_diagram_new (orr_project_get_document (project), empty->parent);
  OrrRow row = orr_test_seek (project, 1000)->playhead.row;
  const OrrMachine *machine = orr_visual_get_machine (orr_project_get_visual (project), empty->parent->id);
  guint n_empty = 0;

  for (guint32 cell = 0; cell < machine->n_cells; cell++)
    n_empty +=
        g_str_equal (orr_test_get_state (project, orr_node_get (empty->parent, "name")->text, cell), "empty");
  orr_machine_lights_show (diagram, machine, ORR_NONE, row, TRUE);
  g_assert_cmpuint (n_empty, <, machine->n_cells);
  g_assert_cmpuint (g_ascii_strtoull (orr_diagram_find (diagram, empty->id)->badge, NULL, 10), ==, n_empty);
}

static void
test_precedence (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  const OrrNode *wide;

  for (guint i = 0; i < lamp.diagram->edges->len; i++)
    g_assert_cmpuint (get_edge (&lamp, i)->rank, ==, 0);
  wide = orr_edit_draw_rule (lamp.document, orr_test_find (lamp.document, "off"),
                             orr_test_find (lamp.document, "off"));
  rebuild (&lamp);
  g_assert_cmpuint (get_edge (&lamp, TURN_ON)->rank, ==, 1);
  g_assert_cmpuint (((OrrDiagramEdge *) orr_diagram_find (lamp.diagram, wide->id))->rank, ==, 2);
  g_assert_null (orr_edit_find_rival (wide, 1));
  orr_test_seek (lamp.project, 15);
  g_assert_cmpstr (orr_test_get_state (lamp.project, "lamp", ORR_NONE), ==, "on");
  orr_edit_change_precedence (lamp.document, wide, -1);
  g_assert_cmpstr (orr_test_get_state (lamp.project, "lamp", ORR_NONE), ==, "off");
}

static void
test_unfinished (void)
{
  g_auto (Fixture) lamp = open_lamp (
      "<model name='lamp'><state name='off' at='over there'/><rule port='switch' bend='?'/></model>");
  OrrDiagramEdge *edge = get_edge (&lamp, 0);
  const OrrNode *rule;

  g_assert_true (edge->item.flags & ORR_ITEM_FAULTY);
  g_assert_false (orr_machine_diagram_can_connect (&orr_rule_type, edge, edge->from, edge->from));
  g_assert_false (orr_machine_diagram_can_connect (&orr_rule_type, edge, edge->from, NULL));
  rule = orr_machine_diagram_connect (lamp.diagram, lamp.document, lamp.model, &orr_rule_type, edge,
                                      edge->from, get_state (&lamp, "off"), (OrrSpot){ 0 });
  g_assert_cmpuint (orr_node_get (rule, "to")->id, ==, get_state (&lamp, "off")->id);
  rebuild (&lamp);
  g_assert_null (orr_diagram_find (lamp.diagram, ORR_MACHINE_NOWHERE));
}

static void
test_faulty_expression (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  const OrrNode *on = orr_test_find (lamp.document, "on");

  for (int is_faulty = 1; is_faulty >= 0; is_faulty--)
    {
      orr_edit_set (lamp.document, on, "entry", (OrrDatum){ .text = is_faulty ? "nothing += 1" : "" }, FALSE);
      orr_machine_lights_describe (lamp.diagram, orr_project_get_stage (lamp.project), lamp.model, TRUE);
      g_assert_cmpint (!!(get_state (&lamp, "on")->flags & ORR_ITEM_FAULTY), ==, is_faulty);
      g_assert_cmpint (get_state (&lamp, "on")->tooltip != NULL, ==, is_faulty);
    }
}

static void
test_misspelt_port (void)
{
  g_auto (Fixture) lamp = open_lamp (
      "<model name='lamp'><state name='off'/><rule to='off' port='swich'/><rule to='off' port='switch' match='equals' value='99'/></model>");

  orr_machine_lights_describe (lamp.diagram, orr_project_get_stage (lamp.project), lamp.model, TRUE);
  g_assert_true (get_edge (&lamp, 0)->item.flags & ORR_ITEM_FAULTY);
  g_assert_nonnull (strstr (get_edge (&lamp, 0)->item.tooltip, "“swich”"));
  g_assert_cmpint (get_edge (&lamp, 1)->item.flags & (ORR_ITEM_FAULTY | ORR_ITEM_DIM), ==, ORR_ITEM_DIM);
}

static void
test_cases_need_no_order (void)
{
  static const char *const others[] = { "state.a == 2", "state.a == 1.0", "state.b == 2",
                                        "state.a == 2 || true", "state.a != 2" };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *elements = g_strdup_printf (
          "<model name='lamp'><state name='off'/><rule to='off' match='expression' expression='state.a == 1'/>"
          "<rule to='off' match='expression' expression='%s'/></model>",
          others[i]);
      g_auto (Fixture) lamp = open_lamp (elements);

      g_assert_cmpuint (get_edge (&lamp, 1)->rank, ==, i == 0 ? 0 : 2);
    }
}

static void
test_marker (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  OrrDiagramBox *dot = (OrrDiagramBox *) orr_diagram_find (lamp.diagram, ORR_MACHINE_MARKER);
  g_autoptr (GPtrArray) boxes = g_ptr_array_new ();

  g_ptr_array_add (boxes, dot);
  dot->placed = TRUE;
  orr_diagram_box_move (dot, (OrrSpot){ -900, 7 });
  orr_machine_diagram_move (lamp.diagram, lamp.document, lamp.model, boxes);
  g_assert_cmpstr (orr_node_get (lamp.model, "marker-at")->text, ==, "-900 7");
  orr_diagram_box_move (dot, orr_item_get_middle (get_state (&lamp, "on")));
  orr_machine_diagram_move (lamp.diagram, lamp.document, lamp.model, boxes);
  g_assert_cmpuint (orr_node_get (lamp.model, "initial")->id, ==, get_state (&lamp, "on")->id);
  g_assert_cmpstr (orr_node_get (lamp.model, "marker-at")->text, ==, "");
}

static void
test_separate (void)
{
  g_auto (Fixture) lamp =
      open_lamp ("<model name='lamp'><state name='a' at='0 0'/><state name='b' at='200 10'/>"
                 "<state name='c' at='0 0'/><state name='d' at='200 10'/></model>");
  g_autoptr (GPtrArray) pasted = g_ptr_array_new ();

  g_ptr_array_add (pasted, (gpointer) orr_test_find (lamp.document, "c"));
  g_ptr_array_add (pasted, (gpointer) orr_test_find (lamp.document, "d"));
  orr_edit_begin (lamp.document, "Paste");
  orr_edit_separate_states (lamp.document, pasted);
  orr_document_commit (lamp.document);
  rebuild (&lamp);
  g_assert_cmpfloat (get_state (&lamp, "c")->area.top, >, get_state (&lamp, "b")->area.bottom);
  g_assert_cmpfloat (get_state (&lamp, "d")->area.left - get_state (&lamp, "c")->area.left, ==, 200);
  g_assert_cmpfloat (get_state (&lamp, "d")->area.top - get_state (&lamp, "c")->area.top, ==, 10);
}

static void
edit_at_random (Fixture *self, GRand *random, int step)
{
  OrrDiagramEdge *edge = get_edge (self, (guint) g_rand_int_range (random, 0, BLOW + 1));
  OrrItem *from = get_state (self, g_rand_boolean (random) ? "on" : "off");
  OrrSpot at = { 1000 + 200 * step, 0 };

  switch (g_rand_int_range (random, 0, 4))
    {
    case 0:
      orr_machine_diagram_add_state (self->diagram, self->document, self->model, at);
      break;
    case 1:
      edge->bend = (OrrSpot){ 0, 200 + step };
      orr_machine_diagram_bend (self->diagram, self->document, self->model, edge);
      break;
    case 2:
      orr_machine_diagram_connect (self->diagram, self->document, self->model, &orr_rule_type, NULL,
                                   edge->from, from, at);
      break;
    default:
      orr_machine_diagram_connect (self->diagram, self->document, self->model, &orr_rule_type, NULL, from,
                                   NULL, at);
    }
  rebuild (self);
}

/* Looking changes nothing, no edit shifts a state, and each is one step. */
static void
test_random_edits (void)
{
  g_auto (Fixture) lamp = open_lamp (LAMP);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func (g_free);
  OrrSpot at = orr_item_get_middle (get_state (&lamp, "on"));

  g_assert_null (orr_document_get_undo_label (lamp.document));
  for (int step = 0; step < 30; step++)
    {
      g_ptr_array_add (history, orr_test_dump (lamp.document));
      edit_at_random (&lamp, random, step);
      g_assert_cmpfloat (orr_spot_distance (at, orr_item_get_middle (get_state (&lamp, "on"))), ==, 0);
    }
  g_ptr_array_add (history, orr_test_dump (lamp.document));
  orr_edit_arrange_machine (lamp.document, lamp.model);
  rebuild (&lamp);
  g_assert_false (orr_item_get_box (get_state (&lamp, "on"))->placed);
  while (history->len > 0)
    {
      g_autofree char *expected = g_ptr_array_steal_index (history, history->len - 1);
      g_autofree char *text = NULL;

      orr_document_undo (lamp.document);
      text = orr_test_dump (lamp.document);
      g_assert_cmpstr (text, ==, expected);
    }
}

static void
test_transitions (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='m'><port name='a'/><variable name='v' type='real'/><state name='s' entry='v = 0'/><state name='t'/>"
      "<transition from='s' to='t' after='2s' guard='v &gt; 1' action='v = v / 2 + 100'/><transition from='s' on='input' port='a'/>"
      "<transition from='t' to='s' on='send'/><transition from='t' to='t' guard='w'/>"
      "<flow of='v' rate='3' state='s'/><breakpoint state='t'/></model>");
  const OrrDocument *document = orr_project_get_document (project);
  const OrrNode *model = orr_test_find (document, "m");
  g_autoptr (OrrDiagram) diagram = orr_machine_diagram_new (document, model);
  OrrDiagramEdge **edges = (OrrDiagramEdge **) diagram->edges->pdata;

  orr_machine_lights_describe (diagram, orr_project_get_stage (project), model, TRUE);
  g_assert_cmpstr (((OrrDiagramBox *) edges[0]->from)->detail, ==, "entry: v = 0\nv′ = 3");
  g_assert_cmpstr (edges[0]->item.text, ==, "after 2s [v > 1]\n/ v = v / 2 + 100");
  g_assert_cmpuint (edges[0]->item.flags, ==, 0);
  g_assert_cmpuint (edges[0]->rank, ==, 0);
  g_assert_true (edges[0]->to->flags & ORR_ITEM_BREAK);
  g_assert_true (edges[1]->from == edges[1]->to && edges[1]->item.flags == ORR_ITEM_DASHED);
  /* One lacks its channel, and one names nothing. */
  g_assert_true (edges[2]->item.flags & edges[3]->item.flags & ORR_ITEM_FAULTY);
  g_assert_cmpuint (edges[3]->rank, ==, 2);
  g_assert_cmpuint (orr_diagram_count_overlaps (diagram), ==, 0);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/machine-diagram/lights", test_lights);
  g_test_add_func ("/machine-diagram/flash-both-ways", test_flash_both_ways);
  g_test_add_func ("/machine-diagram/counts-cells", test_counts_cells);
  g_test_add_func ("/machine-diagram/precedence", test_precedence);
  g_test_add_func ("/machine-diagram/unfinished", test_unfinished);
  g_test_add_func ("/machine-diagram/faulty-expression", test_faulty_expression);
  g_test_add_func ("/machine-diagram/misspelt-port", test_misspelt_port);
  g_test_add_func ("/machine-diagram/cases-need-no-order", test_cases_need_no_order);
  g_test_add_func ("/machine-diagram/marker", test_marker);
  g_test_add_func ("/machine-diagram/separate", test_separate);
  g_test_add_func ("/machine-diagram/random-edits", test_random_edits);
  g_test_add_func ("/machine-diagram/transitions", test_transitions);
  return g_test_run ();
}
