#include "diagram/orr-curves.h"
#include "diagram/orr-diagram-layout.h"
#include "diagram/orr-diagram-pick.h"
#include "orr-test.h"

#define SEED 1987
#define REACH 6

static OrrDiagramBox *
add_card (OrrDiagram *diagram, double x, double y)
{
  OrrDiagramBox *box = orr_diagram_add_box (diagram, diagram->items->len + 1, ORR_FIGURE_CARD, "s");

  box->placed = !isnan (x);
  box->at = box->placed ? (OrrSpot){ x, y } : (OrrSpot){ 0 };
  box->item.flags = ORR_ITEM_RIM;
  return box;
}

static OrrDiagramEdge *
join (OrrDiagram *diagram, gpointer from, gpointer to, const char *text)
{
  return orr_diagram_add_edge (diagram, diagram->items->len + 1, from, to, text);
}

static OrrSpot
get_spot (const OrrDiagramEdge *edge, int index)
{
  return g_array_index (edge->path, OrrSpot, index < 0 ? (int) edge->path->len + index : index);
}

static void
assert_near (OrrSpot spot, double x, double y)
{
  g_assert_cmpfloat_with_epsilon (spot.x, x, 0.05);
  g_assert_cmpfloat_with_epsilon (spot.y, y, 0.05);
}

static gboolean
overlap (OrrArea a, OrrArea b)
{
  return fmin (a.right, b.right) > fmax (a.left, b.left) && fmin (a.bottom, b.bottom) > fmax (a.top, b.top);
}

static void
assert_nothing_overlaps (const OrrDiagram *diagram)
{
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (OrrArea));

  for (guint i = 0; i < diagram->boxes->len; i++)
    g_array_append_val (areas, ((OrrItem *) diagram->boxes->pdata[i])->area);
  for (guint i = 0; i < diagram->edges->len; i++)
    g_array_append_val (areas, ((OrrDiagramEdge *) diagram->edges->pdata[i])->label);
  for (guint i = 0; i < areas->len; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false (overlap (g_array_index (areas, OrrArea, i), g_array_index (areas, OrrArea, j)));
}

static void
assert_avoids (const OrrDiagramEdge *edge, const OrrDiagramBox *box)
{
  for (int i = 1; i < 200; i++)
    g_assert_cmpfloat (orr_diagram_box_distance (box, orr_polyline_follow (edge->path, i / 200.0)), >, -0.5);
}

static void
test_spot_text (void)
{
  static const char *const bad[] = { "", "1", "1 2 3", "a b", "1,5 2", "nan 1", "inf 1" };
  g_autofree char *text = orr_spot_format ((OrrSpot){ -0.2, 39.6 });
  OrrSpot spot = { 7, 8 };

  g_assert_cmpstr (text, ==, "0 40");
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (orr_spot_parse (bad[i], &spot));
  assert_near (spot, 7, 8);
  g_assert_true (orr_spot_parse (" -1.5   1e300 ", &spot));
  assert_near (spot, -1.5, ORR_PLANE_LIMIT);
}

static void
test_line_meets_area (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  OrrArea area = { 30, 40, 70, 55 };

  for (int round = 0; round < 500; round++)
    {
      OrrSpot ends[2];
      gboolean is_in = FALSE, is_near = FALSE;

      for (int i = 0; i < 2; i++)
        {
          ends[i].x = g_rand_double (random) * 100;
          ends[i].y = g_rand_double (random) * 100;
        }
      for (int i = 0; i <= 300; i++)
        {
          is_in |= orr_area_holds (area, orr_spot_mix (ends[0], ends[1], i / 300.0));
          is_near |= orr_area_holds (orr_area_grow (area, 0.5), orr_spot_mix (ends[0], ends[1], i / 300.0));
        }
      if (is_in == is_near)
        g_assert_cmpint (orr_area_meets_line (area, ends[0], ends[1]), ==, is_in);
    }
}

static void
test_arrows (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  OrrDiagramBox *left = add_card (diagram, 0, 0), *middle = add_card (diagram, 200, 0),
                *right = add_card (diagram, 400, 0);
  OrrDiagramEdge *straight = join (diagram, left, middle, NULL), *around = join (diagram, left, right, NULL);
  OrrDiagramEdge *there = join (diagram, middle, right, NULL), *back = join (diagram, right, middle, NULL);

  orr_diagram_finish (diagram);
  assert_near (get_spot (straight, 0), left->width / 2, 0);
  assert_near (get_spot (straight, -1), 200 - middle->width / 2, 0);
  assert_avoids (around, middle);
  g_assert_cmpfloat (orr_item_get_middle (&there->item).y, <, -10);
  assert_near (orr_item_get_middle (&back->item), 300, -orr_item_get_middle (&there->item).y);

  straight->bend = orr_curve_shift_bend (straight, straight->bend, (OrrSpot){ 0, 70 }, REACH);
  straight->bent = TRUE;
  orr_diagram_route (diagram);
  assert_near (orr_item_get_middle (&straight->item), 100, 70);
  assert_near (orr_curve_shift_bend (straight, straight->bend, (OrrSpot){ 9, -66 }, REACH), 0, 0);
}

static void
test_boxes_in_one_place (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  OrrDiagramBox *a = add_card (diagram, 5, 5), *b = add_card (diagram, 5, 5);
  OrrDiagramEdge *edge = join (diagram, a, b, "x"), *loop = join (diagram, a, a, "y");

  loop->bent = TRUE;
  orr_diagram_finish (diagram);
  g_assert_cmpfloat (orr_spot_distance (orr_item_get_middle (&edge->item), a->at), <, 200);
  g_assert_cmpfloat (orr_polyline_measure (loop->path), >, 30);
}

static OrrDiagram *
make_random_machine (guint32 seed)
{
  static const char *const labels[] = { "go", "in.card == 3", "out.verdict == 1 && n < 2", "any event" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  OrrDiagram *diagram = orr_diagram_new ();
  int n_boxes = seed % 20 == 0 ? 40 : g_rand_int_range (random, 1, 9);

  for (int i = 0; i < n_boxes; i++)
    add_card (diagram, NAN, 0);
  for (int i = g_rand_int_range (random, 0, 2 * n_boxes + 3); i > 0; i--)
    {
      gpointer from = diagram->boxes->pdata[g_rand_int_range (random, 0, n_boxes)];
      gpointer to = diagram->boxes->pdata[g_rand_int_range (random, 0, n_boxes)];

      join (diagram, from, to, labels[g_rand_int_range (random, 0, G_N_ELEMENTS (labels))]);
    }
  join (diagram, orr_diagram_add_box (diagram, 0, ORR_FIGURE_DOT, NULL), diagram->boxes->pdata[0], NULL);
  orr_diagram_finish (diagram);
  return diagram;
}

static void
test_random_machines (void)
{
  for (guint32 seed = SEED; seed < SEED + 80; seed++)
    {
      g_autoptr (OrrDiagram) diagram = make_random_machine (seed);

      assert_nothing_overlaps (diagram);
      for (guint i = 0; i < diagram->edges->len; i++)
        {
          OrrDiagramEdge *edge = diagram->edges->pdata[i];

          g_assert_cmpfloat (
              fabs (orr_diagram_box_distance (orr_item_get_box (edge->from), get_spot (edge, 0))), <, 0.1);
          g_assert_cmpfloat (
              fabs (orr_diagram_box_distance (orr_item_get_box (edge->to), get_spot (edge, -1))), <, 0.1);
          if (*edge->item.text)
            g_assert_true (orr_diagram_pick (diagram, orr_item_get_middle (&edge->item), REACH).item ==
                           &edge->item);
        }
    }
}

static void
test_layout_repeats (void)
{
  g_autoptr (OrrDiagram) first = make_random_machine (SEED);
  g_autoptr (OrrDiagram) second = make_random_machine (SEED);

  for (guint i = 0; i < first->items->len; i++)
    g_assert_cmpfloat (orr_spot_distance (orr_item_get_middle (first->items->pdata[i]),
                                          orr_item_get_middle (second->items->pdata[i])),
                       ==, 0);
}

static OrrDiagram *
make_labelled_ring (int n_states, const char *label)
{
  OrrDiagram *diagram = orr_diagram_new ();

  for (int i = 0; i < n_states; i++)
    add_card (diagram, NAN, 0);
  for (int i = 0; i < n_states; i++)
    join (diagram, diagram->boxes->pdata[i], diagram->boxes->pdata[(i + 1) % n_states],
          i == 0 ? label : "go");
  orr_diagram_finish (diagram);
  return diagram;
}

/* What was left of another, or above it, still is. */
static void
test_label_stirs_nothing (void)
{
  for (int n = 3; n <= 9; n++)
    {
      g_autoptr (OrrDiagram) before = make_labelled_ring (n, "go");
      g_autoptr (OrrDiagram) after = make_labelled_ring (n, "in.card > count / count += 1");

      for (int i = 0; i < n * n; i++)
        {
          OrrSpot a = orr_spot_subtract (orr_item_get_middle (before->boxes->pdata[i / n]),
                                         orr_item_get_middle (before->boxes->pdata[i % n]));
          OrrSpot b = orr_spot_subtract (orr_item_get_middle (after->boxes->pdata[i / n]),
                                         orr_item_get_middle (after->boxes->pdata[i % n]));

          g_assert_cmpint (a.x > 0, ==, b.x > 0);
          g_assert_cmpint (a.y > 0, ==, b.y > 0);
        }
    }
}

static void
test_cycle_is_a_ring (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();

  for (int i = 0; i < 6; i++)
    add_card (diagram, NAN, 0);
  for (int i = 0; i < 6; i++)
    join (diagram, diagram->boxes->pdata[i], diagram->boxes->pdata[(i + 1) % 6], "next");
  orr_diagram_finish (diagram);
  for (guint i = 0; i < 6; i++)
    {
      const OrrDiagramEdge *edge = diagram->edges->pdata[i];
      OrrSpot step = orr_spot_subtract (orr_item_get_middle (edge->to), orr_item_get_middle (edge->from));

      g_assert_true (step.x == 0 || step.y == 0);
      g_assert_cmpfloat (edge->bend.y, ==, 0);
    }
}

static void
test_stray_stirs_nothing (void)
{
  g_autoptr (OrrDiagram) before = orr_diagram_new ();
  g_autoptr (OrrDiagram) after = orr_diagram_new ();

  for (int round = 0; round < 2; round++)
    {
      OrrDiagram *diagram = round ? after : before;

      for (int i = 0; i < 5 + round; i++)
        add_card (diagram, NAN, 0);
      for (int i = 0; i < 5; i++)
        join (diagram, diagram->boxes->pdata[i], diagram->boxes->pdata[(i + 1) % 5], "next");
      orr_diagram_finish (diagram);
    }
  assert_nothing_overlaps (after);
  for (guint i = 0; i < before->boxes->len; i++)
    g_assert_cmpfloat (orr_spot_distance (orr_item_get_middle (before->boxes->pdata[i]),
                                          orr_item_get_middle (after->boxes->pdata[i])),
                       ==, 0);
}

static void
test_newcomers (void)
{
  for (guint count = 3; count <= 300; count *= 10)
    {
      g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
      OrrDiagramBox *old = add_card (diagram, 33, 44);

      for (guint i = 0; i < count; i++)
        join (diagram, old, add_card (diagram, NAN, 0), NULL);
      orr_diagram_finish (diagram);
      assert_near (old->at, 33, 44);
      assert_nothing_overlaps (diagram);
      g_assert_false (overlap (orr_area_about (orr_diagram_find_room (diagram, old->at, 80, 40), 80, 40),
                               old->item.area));
      assert_near (orr_diagram_find_room (diagram, (OrrSpot){ -9001, -9002 }, 80, 40), -9000, -9000);
    }
}

static OrrDiagramBox *
add_block (OrrDiagram *diagram, OrrFigure figure, OrrItemFlags flags)
{
  OrrDiagramBox *box = orr_diagram_add_box (diagram, 0, figure, "block");

  box->item.flags = flags;
  orr_diagram_add_port (diagram, box, 0, FALSE, "in");
  orr_diagram_add_port (diagram, box, 0, TRUE, "out");
  return box;
}

static OrrDiagramEdge *
wire (OrrDiagram *diagram, const OrrDiagramBox *from, const OrrDiagramBox *to)
{
  return join (diagram, from->ports->pdata[1], to->ports->pdata[0], NULL);
}

static void
test_wires (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  g_autoptr (GHashTable) targets = g_hash_table_new (NULL, NULL);
  OrrDiagramBox *chain[] = { add_block (diagram, ORR_FIGURE_PILL, ORR_ITEM_FIRST),
                             add_block (diagram, ORR_FIGURE_BLOCK, 0),
                             add_block (diagram, ORR_FIGURE_BLOCK, 0),
                             add_block (diagram, ORR_FIGURE_PILL, ORR_ITEM_LAST) };

  for (guint i = 1; i < G_N_ELEMENTS (chain); i++)
    wire (diagram, chain[i - 1], chain[i]);
  wire (diagram, chain[2], chain[1]);
  wire (diagram, chain[1], chain[1]);
  wire (diagram, chain[0], chain[3]);
  add_block (diagram, ORR_FIGURE_PILL, ORR_ITEM_FIRST);
  orr_diagram_finish (diagram);
  assert_nothing_overlaps (diagram);
  for (guint i = 1; i < G_N_ELEMENTS (chain); i++)
    g_assert_cmpfloat (chain[i - 1]->item.area.right, <, chain[i]->item.area.left);
  for (guint i = 0; i < diagram->edges->len; i++)
    {
      const OrrDiagramEdge *edge = diagram->edges->pdata[i];

      assert_near (get_spot (edge, 0), orr_item_get_box (edge->from)->item.area.right,
                   orr_item_get_middle (edge->from).y);
      assert_near (get_spot (edge, -1), orr_item_get_box (edge->to)->item.area.left,
                   orr_item_get_middle (edge->to).y);
      for (guint j = 0; j < G_N_ELEMENTS (chain); j++)
        assert_avoids (edge, chain[j]);
    }
  g_assert_true (orr_diagram_pick_end (diagram, chain[1]->at, REACH, targets) == &chain[1]->item);
  g_hash_table_add (targets, chain[1]->ports->pdata[0]);
  g_assert_true (orr_diagram_pick_end (diagram, chain[1]->at, REACH, targets) == chain[1]->ports->pdata[0]);
}

/* Whether two straight pieces lie on one another for more than a corner's length. */
static gboolean
run_together (OrrSpot a, OrrSpot b, OrrSpot c, OrrSpot d)
{
  OrrArea first = orr_area_between (a, b), second = orr_area_between (c, d);
  double across = fmin (first.right, second.right) - fmax (first.left, second.left);
  double down = fmin (first.bottom, second.bottom) - fmax (first.top, second.top);

  return (a.y == b.y && c.y == d.y && down > -3 && across > 10) ||
         (a.x == b.x && c.x == d.x && across > -3 && down > 10);
}

static void
assert_apart (const OrrDiagramEdge *a, const OrrDiagramEdge *b)
{
  for (int i = 1; i < (int) a->path->len; i++)
    for (int j = 1; j < (int) b->path->len; j++)
      g_assert_false (
          run_together (get_spot (a, i - 1), get_spot (a, i), get_spot (b, j - 1), get_spot (b, j)));
}

/* Three blocks in a row with five ports a side, and wires that lead back. */
static void
test_wires_keep_apart (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 40; round++)
    {
      g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
      OrrDiagramBox *blocks[3];

      for (int i = 0; i < 3; i++)
        {
          blocks[i] = orr_diagram_add_box (diagram, 0, ORR_FIGURE_BLOCK, "block");
          blocks[i]->placed = TRUE;
          blocks[i]->at = (OrrSpot){ 300 * i, g_rand_int_range (random, -4, 5) * 10 };
          for (int port = 0; port < 10; port++)
            orr_diagram_add_port (diagram, blocks[i], 0, port >= 5, "p");
        }
      for (int i = 0; i < 5; i++)
        {
          int from = g_rand_int_range (random, 0, 3);

          join (diagram, blocks[from]->ports->pdata[5 + i],
                blocks[g_rand_int_range (random, 0, from + 1)]->ports->pdata[(i + round) % 5], NULL);
        }
      orr_diagram_finish (diagram);
      for (guint i = 0; i < diagram->edges->len; i++)
        {
          const OrrDiagramEdge *edge = diagram->edges->pdata[i];
          double length = orr_polyline_measure (edge->path);

          for (guint j = 0; j < i; j++)
            assert_apart (edge, diagram->edges->pdata[j]);
          for (int step = 10; step < length - 10; step += 5)
            for (int j = 0; j < 3; j++)
              g_assert_cmpfloat (
                  orr_diagram_box_distance (blocks[j], orr_polyline_follow (edge->path, step / length)), >,
                  5);
        }
    }
}

static void
assert_picks (const OrrDiagram *diagram, double x, double y, gconstpointer item, OrrPart part)
{
  OrrDiagramHit hit = orr_diagram_pick (diagram, (OrrSpot){ x, y }, REACH);

  g_assert_true (hit.item == item);
  g_assert_cmpint (hit.part, ==, part);
}

static void
test_pick (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  OrrDiagramBox *a = add_card (diagram, 0, 0), *b = add_card (diagram, 300, 0),
                *c = add_card (diagram, 20, 200);
  OrrDiagramEdge *edge = join (diagram, a, b, NULL);
  double side;

  orr_diagram_finish (diagram);
  side = a->width / 2;
  assert_picks (diagram, 0, 0, a, ORR_PART_BODY);
  assert_picks (diagram, side + 2, 0, a, ORR_PART_RIM);
  assert_picks (diagram, 100, REACH - 1, edge, ORR_PART_BODY);
  assert_picks (diagram, 100, REACH + 1, NULL, ORR_PART_BODY);
  edge->item.flags |= ORR_ITEM_SELECTED;
  assert_picks (diagram, side + 2, 0, edge, ORR_PART_TAIL);
  assert_picks (diagram, 300 - side, 3, edge, ORR_PART_HEAD);

  g_assert_true (orr_item_is_caught (&a->item, (OrrArea){ side - 1, -5, 100, 5 }));
  g_assert_false (orr_item_is_caught (&edge->item, (OrrArea){ side - 1, -5, 100, 5 }));
  g_assert_true (orr_item_is_caught (&edge->item, (OrrArea){ 140, -5, 160, 5 }));
  g_assert_true (orr_diagram_find_next (diagram->items, a->at, (OrrSpot){ 1, 0 }) == &edge->item);
  g_assert_true (orr_diagram_find_next (diagram->items, a->at, (OrrSpot){ 0, 1 }) == &c->item);
  g_assert_null (orr_diagram_find_next (diagram->items, a->at, (OrrSpot){ 0, -1 }));
}

static void
test_snap (void)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  OrrDiagramBox *still = add_card (diagram, 3, 7), *moving = add_card (diagram, 300, 100);
  OrrArea view = { -500, -500, 500, 500 };
  OrrSnap snap;

  orr_diagram_finish (diagram);
  snap = orr_diagram_snap (diagram, moving, (OrrSpot){ 204, 11 }, REACH, view);
  assert_near (snap.at, 200, 7);
  g_assert_true (orr_area_is_empty (snap.guides[0]));
  g_assert_cmpfloat (snap.guides[1].top, ==, 7);
  assert_near (
      orr_diagram_snap (diagram, moving, (OrrSpot){ 204, 11 }, REACH, (OrrArea){ 100, -500, 500, 500 }).at,
      200, 10);
  still->item.flags |= ORR_ITEM_SELECTED;
  assert_near (orr_diagram_snap (diagram, moving, (OrrSpot){ 204, 11 }, REACH, view).at, 200, 10);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/diagram/spot-text", test_spot_text);
  g_test_add_func ("/diagram/line-meets-area", test_line_meets_area);
  g_test_add_func ("/diagram/arrows", test_arrows);
  g_test_add_func ("/diagram/boxes-in-one-place", test_boxes_in_one_place);
  g_test_add_func ("/diagram/layout-repeats", test_layout_repeats);
  g_test_add_func ("/diagram/cycle-is-a-ring", test_cycle_is_a_ring);
  g_test_add_func ("/diagram/label-stirs-nothing", test_label_stirs_nothing);
  g_test_add_func ("/diagram/stray-stirs-nothing", test_stray_stirs_nothing);
  g_test_add_func ("/diagram/newcomers", test_newcomers);
  g_test_add_func ("/diagram/wires", test_wires);
  g_test_add_func ("/diagram/wires-keep-apart", test_wires_keep_apart);
  g_test_add_func ("/diagram/pick", test_pick);
  g_test_add_func ("/diagram/snap", test_snap);
  g_test_add_func ("/diagram/random-machines", test_random_machines);
  return g_test_run ();
}
