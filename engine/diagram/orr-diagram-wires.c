#include "diagram/orr-diagram-wires.h"

#include "base/orr-array.h"
#include "diagram/orr-curves.h"

/* A wire is a plain curve if it leads forward and that is clear. Any other makes a detour: along a column
 * beside its source, a level lane, and a column beside its target. Wires that run on top of each other look
 * joined, so only those that share a port may. */

#define CLEARANCE 8
#define SPACING 10
#define LEAST_STUB 16
#define STUB_STEP 8
#define N_STUBS 7
#define N_LANES 61

#define COST_OF_BOX 100
#define COST_OF_OVERLAP 30

typedef struct
{
  OrrArea area;
  const OrrDiagramEdge *wire;
} Run;

typedef struct
{
  const OrrDiagram *diagram;
  GArray *lanes, *columns; /* of Run */
} Router;

static double
rate_run (const Router *self, const OrrDiagramEdge *wire, const GArray *runs, OrrSpot from, OrrSpot to)
{
  OrrArea area = orr_area_between (from, to);
  OrrArea around = orr_area_grow (area, CLEARANCE);
  double cost = 0;

  for (guint i = 0; i < self->diagram->boxes->len; i++)
    cost += orr_area_meets (around, ((OrrItem *) self->diagram->boxes->pdata[i])->area) ? COST_OF_BOX : 0;
  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);

      if (orr_area_meets (area, run->area) && run->wire->from != wire->from && run->wire->to != wire->to)
        cost += COST_OF_OVERLAP;
    }
  return cost;
}

static void
add_run (GArray *runs, const OrrDiagramEdge *wire, OrrSpot from, OrrSpot to)
{
  Run run = { orr_area_grow (orr_area_between (from, to), STUB_STEP / 2.0), wire };

  g_array_append_val (runs, run);
}

/* The x of the best column between @port and @lane, to the right for a @side of 1. Adds to @cost. */
static double
choose_column (const Router *self, const OrrDiagramEdge *wire, OrrSpot port, double lane, int side,
               double *cost)
{
  double best = 0, least = INFINITY;

  for (int i = 0; i < N_STUBS && least > 0; i++)
    {
      double x = port.x + side * (LEAST_STUB + i * STUB_STEP);
      double rating = rate_run (self, wire, self->columns, (OrrSpot){ x, port.y }, (OrrSpot){ x, lane });

      if (rating < least)
        {
          least = rating;
          best = x;
        }
    }
  *cost += least;
  return best;
}

static gboolean
is_plain (const Router *self, const OrrDiagramEdge *wire, gboolean searches)
{
  const OrrItem *ends[] = { &orr_item_get_box (wire->from)->item, &orr_item_get_box (wire->to)->item };
  OrrArea span = orr_area_between (orr_item_get_middle (wire->from), orr_item_get_middle (wire->to));

  if (orr_item_get_middle (wire->to).x <= orr_item_get_middle (wire->from).x + CLEARANCE)
    return FALSE;
  for (guint i = 0; searches && i < self->diagram->boxes->len; i++)
    {
      const OrrItem *box = self->diagram->boxes->pdata[i];
      OrrArea around = orr_area_grow (box->area, CLEARANCE / 2.0);

      if (box != ends[0] && box != ends[1] && orr_area_meets (span, around) &&
          orr_area_meets_polyline (around, wire->path))
        return FALSE;
    }
  return TRUE;
}

/* Lanes are tried from the middle outwards, so the first that is free is also the shortest. */
static void
search_detour (const Router *self, OrrDiagramEdge *wire)
{
  OrrSpot from = orr_item_get_middle (wire->from), to = orr_item_get_middle (wire->to);
  double middle = round ((from.y + to.y) / 2 / SPACING) * SPACING;
  OrrSpot start = from, end = to;
  double least = INFINITY;

  for (int i = 0; i < N_LANES && least > 0; i++)
    {
      int steps = i % 2 ? (i + 1) / 2 : -i / 2;
      double y = middle + steps * SPACING;
      double cost = 0;
      OrrSpot left = { from.x + LEAST_STUB, y }, right = { to.x - LEAST_STUB, y };

      if (rate_run (self, wire, self->lanes, left, right) >= least)
        continue;
      left.x = choose_column (self, wire, from, y, 1, &cost);
      right.x = choose_column (self, wire, to, y, -1, &cost);
      cost += rate_run (self, wire, self->lanes, left, right);
      if (cost < least)
        {
          least = cost;
          start = left;
          end = right;
        }
    }
  orr_curve_trace_detour (wire->path, from, start, end, to);
  add_run (self->columns, wire, (OrrSpot){ start.x, from.y }, start);
  add_run (self->columns, wire, (OrrSpot){ end.x, to.y }, end);
  add_run (self->lanes, wire, start, end);
  add_run (self->lanes, wire, from, (OrrSpot){ start.x, from.y });
  add_run (self->lanes, wire, to, (OrrSpot){ end.x, to.y });
}

/* It passes under both boxes. @number parts it from its neighbours. */
static void
guess_detour (OrrDiagramEdge *wire, guint number)
{
  OrrSpot from = orr_item_get_middle (wire->from), to = orr_item_get_middle (wire->to);
  double stub = LEAST_STUB + number % 4 * STUB_STEP;
  double y = stub + fmax (orr_item_get_box (wire->from)->item.area.bottom,
                          orr_item_get_box (wire->to)->item.area.bottom);

  orr_curve_trace_detour (wire->path, from, (OrrSpot){ from.x + stub, y }, (OrrSpot){ to.x - stub, y }, to);
}

static double
measure (const OrrDiagramEdge *wire)
{
  return orr_spot_distance (orr_item_get_middle (wire->from), orr_item_get_middle (wire->to));
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (measure (*(OrrDiagramEdge *const *) a), measure (*(OrrDiagramEdge *const *) b));
}

void
orr_diagram_route_wires (OrrDiagram *self, const GPtrArray *wires, gboolean searches)
{
  g_autoptr (GArray) lanes = orr_array_new (sizeof (Run), NULL);
  g_autoptr (GArray) columns = orr_array_new (sizeof (Run), NULL);
  g_autoptr (GPtrArray) detours = g_ptr_array_new ();
  Router router = { self, lanes, columns };

  for (guint i = 0; i < wires->len; i++)
    {
      OrrDiagramEdge *wire = wires->pdata[i];
      OrrSpot from = orr_item_get_middle (wire->from), to = orr_item_get_middle (wire->to);

      orr_curve_trace_wire (wire->path, from, to);
      if (!is_plain (&router, wire, searches))
        g_ptr_array_add (detours, wire);
      else if (fabs (from.y - to.y) < SPACING)
        add_run (lanes, wire, from, to);
    }

  /* Long detours then go around the short ones. */
  g_ptr_array_sort (detours, compare_lengths);
  for (guint i = 0; i < detours->len; i++)
    if (searches)
      search_detour (&router, detours->pdata[i]);
    else
      guess_detour (detours->pdata[i], i);
}
