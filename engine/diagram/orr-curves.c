#include "diagram/orr-curves.h"

#define N_PIECES 24
#define N_CORNER_PIECES 4
#define N_HALVINGS 14
#define CORNER_RADIUS 8
#define LEAST_LOOP 22

typedef struct
{
  OrrSpot start, lead, trail, end;
} Cubic;

static OrrSpot
evaluate (const Cubic *self, double t)
{
  double s = 1 - t;
  double a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;

  return (OrrSpot){ a * self->start.x + b * self->lead.x + c * self->trail.x + d * self->end.x,
                    a * self->start.y + b * self->lead.y + c * self->trail.y + d * self->end.y };
}

static Cubic
make_quadratic (OrrSpot start, OrrSpot control, OrrSpot end)
{
  return (Cubic){ start, orr_spot_mix (start, control, 2.0 / 3), orr_spot_mix (end, control, 2.0 / 3), end };
}

static void
append_cubic (GArray *path, const Cubic *cubic, double from, double to, guint n_pieces)
{
  for (guint i = 0; i <= n_pieces; i++)
    {
      OrrSpot spot = evaluate (cubic, from + (to - from) * i / n_pieces);

      g_array_append_val (path, spot);
    }
}

/* Where the curve first leaves @box, going from its end @inside towards the other. */
static double
find_exit (const Cubic *cubic, const OrrDiagramBox *box, double inside)
{
  double step = (inside == 0 ? 1.0 : -1.0) / N_PIECES;

  for (guint i = 1; i < N_PIECES && orr_diagram_box_distance (box, evaluate (cubic, inside + step)) < 0; i++)
    inside += step;
  for (guint i = 0; i < N_HALVINGS; i++)
    {
      step /= 2;
      if (orr_diagram_box_distance (box, evaluate (cubic, inside + step)) < 0)
        inside += step;
    }
  return inside;
}

OrrSpot
orr_curve_find_rim (const OrrDiagramBox *box, OrrSpot heading)
{
  OrrSpot far = orr_spot_add (box->at, orr_spot_scale (heading, box->width + box->height));
  Cubic ray = make_quadratic (box->at, orr_spot_mix (box->at, far, 0.5), far);

  return evaluate (&ray, find_exit (&ray, box, 0));
}

static Cubic
make_loop (const OrrDiagramBox *box, OrrSpot apex)
{
  OrrSpot out = orr_spot_heading ((OrrSpot){ 0 }, apex);
  OrrSpot side = orr_spot_turn (out);
  OrrSpot rim = orr_curve_find_rim (box, out);
  double height = fmax (LEAST_LOOP, orr_spot_distance (orr_spot_add (box->at, apex), rim));
  OrrSpot foot = orr_spot_add (rim, orr_spot_scale (out, -9));
  OrrSpot top = orr_spot_add (rim, orr_spot_scale (out, height * 4 / 3 + 3));
  OrrSpot narrow = orr_spot_scale (side, 7);
  OrrSpot wide = orr_spot_scale (side, 20 + height * 0.7);

  return (Cubic){ orr_spot_add (foot, narrow), orr_spot_add (top, wide), orr_spot_subtract (top, wide),
                  orr_spot_subtract (foot, narrow) };
}

static Cubic
make_arc (OrrSpot from, OrrSpot to, OrrSpot bend)
{
  OrrSpot ahead = orr_spot_heading (from, to);
  OrrSpot shift =
      orr_spot_add (orr_spot_scale (ahead, bend.x), orr_spot_scale (orr_spot_turn (ahead), bend.y));

  return make_quadratic (from, orr_spot_add (orr_spot_mix (from, to, 0.5), orr_spot_scale (shift, 2)), to);
}

void
orr_curve_trace_arrow (GArray *path, const OrrDiagramBox *from, const OrrDiagramBox *to, OrrSpot bend)
{
  Cubic cubic = from == to ? make_loop (from, bend) : make_arc (from->at, to->at, bend);
  double start = find_exit (&cubic, from, 0);
  double end = find_exit (&cubic, to, 1);

  g_array_set_size (path, 0);
  append_cubic (path, &cubic, MIN (start, end), MAX (start, end), from != to && bend.y == 0 ? 1 : N_PIECES);
}

void
orr_curve_trace_wire (GArray *path, OrrSpot from, OrrSpot to)
{
  double reach = fmax (fabs (to.x - from.x) / 2, fmin (40, orr_spot_distance (from, to) / 3));
  Cubic cubic = { from, { from.x + reach, from.y }, { to.x - reach, to.y }, to };

  g_array_set_size (path, 0);
  append_cubic (path, &cubic, 0, 1, N_PIECES);
}

static OrrSpot
step_from_corner (OrrSpot corner, OrrSpot towards)
{
  double length = fmin (CORNER_RADIUS, orr_spot_distance (corner, towards) / 2);

  return orr_spot_add (corner, orr_spot_scale (orr_spot_heading (corner, towards), length));
}

void
orr_curve_trace_detour (GArray *path, OrrSpot from, OrrSpot start, OrrSpot end, OrrSpot to)
{
  const OrrSpot corners[] = { from, { start.x, from.y }, start, end, { end.x, to.y }, to };

  g_array_set_size (path, 0);
  g_array_append_val (path, from);
  for (guint i = 1; i + 1 < G_N_ELEMENTS (corners); i++)
    {
      Cubic corner = make_quadratic (step_from_corner (corners[i], corners[i - 1]), corners[i],
                                     step_from_corner (corners[i], corners[i + 1]));

      append_cubic (path, &corner, 0, 1, N_CORNER_PIECES);
    }
  g_array_append_val (path, to);
}

OrrSpot
orr_curve_shift_bend (const OrrDiagramEdge *edge, OrrSpot bend, OrrSpot shift, double tolerance)
{
  OrrSpot from = orr_item_get_middle (edge->from);
  OrrSpot to = orr_item_get_middle (edge->to);
  OrrSpot ahead = orr_spot_heading (from, to);

  /* Any further along, and the curve would double back. */
  double limit = orr_spot_distance (from, to) / 4;

  if (edge->from == edge->to)
    return orr_spot_add (bend, shift);
  bend = orr_spot_add (bend,
                       (OrrSpot){ orr_spot_dot (shift, ahead), orr_spot_dot (shift, orr_spot_turn (ahead)) });
  return fabs (bend.y) < tolerance ? (OrrSpot){ 0 } : (OrrSpot){ CLAMP (bend.x, -limit, limit), bend.y };
}
