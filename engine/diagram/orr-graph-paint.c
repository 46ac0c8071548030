#include "diagram/orr-graph-paint.h"

#include "diagram/orr-curves.h"

#define GRID_PITCH 40
#define LEAST_GRID_PIXELS 24
#define CROWD 1500 /* more items than this are drawn roughly from afar */
#define BREAKPOINT_COLOR ORR_RGB (0xe01b24)
#define HEAD_LENGTH 10
#define HEAD_WIDTH 4.2
#define OVERHANG 16 /* of halos, badges and heads, past the area of their item */

typedef struct
{
  OrrPlotter *pen;
  const OrrGraphMarks *marks;
} Painter;

static void
paint_grid (OrrPlotter *pen, OrrArea view)
{
  double pitch = GRID_PITCH * exp2 (fmax (0, ceil (log2 (LEAST_GRID_PIXELS / (GRID_PITCH * pen->zoom)))));
  double size = 2 / pen->zoom;

  cairo_new_path (pen->cr);
  cairo_set_antialias (pen->cr, CAIRO_ANTIALIAS_NONE);
  for (gint64 y = (gint64) ceil (view.top / pitch); (double) y * pitch < view.bottom; y++)
    for (gint64 x = (gint64) ceil (view.left / pitch); (double) x * pitch < view.right; x++)
      cairo_rectangle (pen->cr, (double) x * pitch - size / 2, (double) y * pitch - size / 2, size, size);
  orr_plotter_fill (pen, orr_color_mix (pen->paper, pen->ink, 0.11));
  cairo_set_antialias (pen->cr, CAIRO_ANTIALIAS_DEFAULT);
}

/* While an edge is being drawn, what it cannot lead to recedes. */
static OrrColor
fade (const Painter *self, const OrrItem *item, OrrColor color)
{
  const OrrGraphMarks *marks = self->marks;
  gboolean is_barred = marks->anchor && item != marks->anchor && item->kind == marks->anchor->kind &&
                       !g_hash_table_contains (marks->targets, item);

  if (is_barred || (marks->lifted && item == &marks->lifted->item))
    return orr_color_mix (color, self->pen->paper, 0.7);
  return (item->flags & (ORR_ITEM_DIM | ORR_ITEM_FAULTY)) == ORR_ITEM_DIM
             ? orr_color_mix (color, self->pen->paper, 0.4)
             : color;
}

static OrrColor
choose_line_color (const Painter *self, const OrrItem *item)
{
  const OrrPlotter *pen = self->pen;
  OrrColor color =
      item->color ? orr_color_mix (item->color, pen->ink, pen->is_on_paper ? 0.55 : 0.2) : pen->line;

  if (item->flags & ORR_ITEM_READY)
    color = pen->ready;
  if (item->flags & (ORR_ITEM_FAULTY | ORR_ITEM_BLAMED))
    color = pen->error;
  if (item == self->marks->hover.item)
    color = orr_color_mix (color, pen->ink, 0.5);
  if (item->kind != ORR_ITEM_BOX && item->flags & ORR_ITEM_SELECTED)
    return self->marks->lifted ? fade (self, item, pen->accent) : pen->accent;
  if (item->flags & (ORR_ITEM_READY | ORR_ITEM_BLAMED))
    return fade (self, item, color);
  return orr_color_mix (fade (self, item, color), pen->glow,
                        item->kind == ORR_ITEM_EDGE && item->flags & ORR_ITEM_LIT ? 1 : item->glow);
}

static void
paint_head (OrrPlotter *pen, const GArray *path, OrrColor color)
{
  OrrSpot tip = g_array_index (path, OrrSpot, path->len - 1);
  OrrSpot back = orr_spot_heading (
      tip, orr_polyline_follow (path, 1 - HEAD_LENGTH / fmax (orr_polyline_measure (path), HEAD_LENGTH)));
  OrrSpot base = orr_spot_add (tip, orr_spot_scale (back, HEAD_LENGTH));
  OrrSpot side = orr_spot_scale (orr_spot_turn (back), HEAD_WIDTH);

  cairo_new_path (pen->cr);
  cairo_move_to (pen->cr, tip.x + back.x, tip.y + back.y);
  cairo_line_to (pen->cr, base.x + side.x, base.y + side.y);
  cairo_line_to (pen->cr, base.x - side.x, base.y - side.y);
  cairo_close_path (pen->cr);
  orr_plotter_fill (pen, color);
  orr_plotter_stroke (pen, color, 1, FALSE);
}

static void
paint_edge (Painter *self, gconstpointer data)
{
  const OrrDiagramEdge *edge = data;
  const OrrItem *item = &edge->item;
  OrrColor color = choose_line_color (self, item);

  orr_plotter_follow (self->pen, edge->path);
  if (item->flags & ORR_ITEM_BLAMED)
    orr_plotter_stroke (self->pen, orr_color_with_alpha (self->pen->error, 0.25), 10, FALSE);
  else if (item->glow > 0)
    orr_plotter_stroke (self->pen, orr_color_with_alpha (self->pen->glow, 0.35 * item->glow), 10, FALSE);
  orr_plotter_stroke (self->pen, color,
                      item->flags & (ORR_ITEM_SELECTED | ORR_ITEM_LIT | ORR_ITEM_READY) ? 2.2
                                                                                        : 1.4 + item->glow,
                      item->flags & ORR_ITEM_DASHED);
  if (edge->to->kind == ORR_ITEM_BOX && orr_plotter_can_write (self->pen))
    paint_head (self->pen, edge->path, color);
}

/* A word on a rounded patch of colour. */
static void
paint_tag (OrrPlotter *pen, const char *text, OrrLettering style, OrrSpot at, OrrColor color,
           OrrColor outline)
{
  double height = style == ORR_LETTERING_TINY ? 15 : ORR_LABEL_HEIGHT;

  if (!orr_plotter_can_write (pen))
    return;
  orr_plotter_round (
      pen, orr_area_about (at, fmax (height, orr_plotter_measure (pen, text, style) + height / 2), height),
      height / 2);
  orr_plotter_fill (pen, color);
  orr_plotter_stroke (pen, outline, 1, FALSE);
  orr_plotter_write (pen, text, style, orr_color_get_ink (color), at, 0.5);
}

/* A red dot for a breakpoint on the top left corner of @area, and a triangle on the other if it can be taken.
 */
static void
paint_signs (OrrPlotter *pen, const OrrItem *item, OrrArea area)
{
  if (item->flags & ORR_ITEM_BREAK)
    {
      orr_plotter_circle (pen, (OrrSpot){ area.left, area.top }, 5.5 / fmin (pen->zoom, 1));
      orr_plotter_fill (pen, BREAKPOINT_COLOR);
      orr_plotter_stroke (pen, pen->paper, 1.5, FALSE);
    }
  if (!(item->flags & ORR_ITEM_READY))
    return;
  orr_plotter_circle (pen, (OrrSpot){ area.right, area.top }, 7);
  orr_plotter_fill (pen, pen->ready);
  cairo_new_path (pen->cr);
  cairo_move_to (pen->cr, area.right - 2.2, area.top - 3.6);
  cairo_rel_line_to (pen->cr, 6, 3.6);
  cairo_rel_line_to (pen->cr, -6, 3.6);
  orr_plotter_fill (pen, pen->paper);
}

static void
paint_label (Painter *self, const OrrDiagramEdge *edge, OrrColor color)
{
  OrrPlotter *pen = self->pen;
  const OrrItem *item = &edge->item;
  g_auto (GStrv) lines = g_strsplit (item->text, "\n", (int) orr_item_count_lines (item, item->text));
  OrrSpot middle = orr_area_middle (edge->label);
  double badge =
      *item->badge ? orr_plotter_measure (pen, item->badge, ORR_LETTERING_SMALL) + ORR_LABEL_PADDING : 0;
  double top = edge->label.top + ORR_LABEL_HEIGHT / 2.0;
  double width = 0, slack;
  gboolean stands_out =
      item->flags & (ORR_ITEM_SELECTED | ORR_ITEM_LIT | ORR_ITEM_FAULTY | ORR_ITEM_READY | ORR_ITEM_BLAMED) ||
      item == self->marks->hover.item;
  OrrArea patch;

  for (guint i = 0; lines[i]; i++)
    width = fmax (width, orr_plotter_measure (pen, lines[i], ORR_LETTERING_SMALL) + badge);
  /* Text that is narrower than its room keeps close to the line. */
  slack = fmax (0, (edge->label.right - edge->label.left - width) / 2 - ORR_LABEL_PADDING);
  middle.x += CLAMP (edge->anchor.x - middle.x, -slack, slack);
  patch = orr_area_about (middle, width + 2 * ORR_LABEL_PADDING, edge->label.bottom - edge->label.top);
  orr_plotter_round (pen, patch, 6);
  orr_plotter_fill (
      pen, orr_color_mix (pen->paper, color, stands_out ? 0.1 + 0.2 * item->glow : 0.2 * item->glow));
  if (!pen->is_on_paper)
    orr_plotter_stroke (pen, stands_out ? color : orr_color_mix (pen->paper, color, 0.3 + 0.7 * item->glow),
                        1, FALSE);
  for (guint i = 0; lines[i]; i++)
    orr_plotter_write (pen, lines[i], ORR_LETTERING_SMALL,
                       fade (self, item, item->flags & ORR_ITEM_FAULTY ? pen->error : pen->ink),
                       (OrrSpot){ middle.x - width / 2, top + i * ORR_LINE_HEIGHT }, 0);
  orr_plotter_write (pen, item->badge, ORR_LETTERING_SMALL, fade (self, item, pen->faint),
                     (OrrSpot){ middle.x + width / 2, top }, 1);
  paint_signs (pen, item, patch);
}

static void
paint_handle (OrrPlotter *pen, OrrSpot at)
{
  orr_plotter_circle (pen, at, 4 / fmin (pen->zoom, 1));
  orr_plotter_fill (pen, pen->paper);
  orr_plotter_stroke (pen, pen->accent, 1.6, FALSE);
}

/* These lie over the boxes. */
static void
paint_edge_trimmings (Painter *self, gconstpointer data)
{
  const OrrDiagramEdge *edge = data;
  OrrColor color = choose_line_color (self, &edge->item);

  if (!orr_plotter_can_write (self->pen))
    return;
  if (edge->rank > 0)
    {
      OrrSpot at = orr_polyline_follow (edge->path, fmin (0.3, 14 / orr_polyline_measure (edge->path)));
      char number[12];

      g_snprintf (number, sizeof number, "%u", edge->rank);
      paint_tag (self->pen, number, ORR_LETTERING_TINY, at, self->pen->paper, color);
    }
  if (!orr_area_is_empty (edge->label))
    paint_label (self, edge, edge->item.flags & ORR_ITEM_FAULTY ? self->pen->error : color);
  if ((edge->item.flags & (ORR_ITEM_SELECTED | ORR_ITEM_FIXED)) != ORR_ITEM_SELECTED || self->marks->anchor)
    return;
  if (orr_item_get_box (edge->from)->figure != ORR_FIGURE_DOT)
    paint_handle (self->pen, g_array_index (edge->path, OrrSpot, 0));
  paint_handle (self->pen, g_array_index (edge->path, OrrSpot, edge->path->len - 1));
}

static void
paint_port (Painter *self, const OrrDiagramPort *port)
{
  OrrPlotter *pen = self->pen;
  const OrrItem *item = &port->item;
  gboolean is_offered = g_hash_table_contains (self->marks->targets, item);
  OrrColor color = is_offered ? pen->accent : choose_line_color (self, item);

  if (is_offered || item == self->marks->hover.item || item->flags & ORR_ITEM_SELECTED)
    {
      orr_plotter_circle (pen, port->at, ORR_PORT_RADIUS + (item == self->marks->target ? 7 : 4));
      orr_plotter_fill (pen, orr_color_with_alpha (pen->accent, 0.3));
    }
  orr_plotter_circle (pen, port->at, ORR_PORT_RADIUS);
  orr_plotter_fill (pen, port->is_source ? color : pen->paper);
  orr_plotter_stroke (pen, color, 1.5, FALSE);
  if (port->box->figure == ORR_FIGURE_BLOCK)
    orr_plotter_write (
        pen, item->text, ORR_LETTERING_SMALL,
        fade (self, item, item->flags & ORR_ITEM_FAULTY ? pen->error : pen->ink),
        (OrrSpot){ port->at.x + (port->is_source ? -ORR_PORT_INSET : ORR_PORT_INSET), port->at.y },
        port->is_source);
}

static void
paint_box_text (Painter *self, const OrrDiagramBox *box, OrrColor ink)
{
  guint n_lines = box->figure == ORR_FIGURE_PILL ? 0 : orr_item_count_lines (&box->item, box->detail);
  g_auto (GStrv) lines = g_strsplit (box->detail ? box->detail : "", "\n", (int) n_lines + 1);
  OrrSpot at = { box->at.x, box->figure == ORR_FIGURE_BLOCK ? box->item.area.top + ORR_TITLE_HEIGHT / 2.0 + 1
                                                            : box->at.y - n_lines * ORR_LINE_HEIGHT / 2.0 };

  orr_plotter_write (self->pen, box->item.text,
                     box->figure == ORR_FIGURE_PILL ? ORR_LETTERING_SMALL : ORR_LETTERING_TITLE, ink, at,
                     0.5);
  for (guint i = 0; i < n_lines; i++)
    orr_plotter_write (self->pen, lines[i], ORR_LETTERING_SMALL,
                       self->pen->is_on_paper ? ink : orr_color_with_alpha (ink, 0.88),
                       (OrrSpot){ at.x, at.y + (i + 1.0) * ORR_LINE_HEIGHT + 1 }, 0.5);
}

static void
paint_halo (Painter *self, const OrrDiagramBox *box)
{
  OrrPlotter *pen = self->pen;
  const OrrItem *item = &box->item;
  double radius = orr_diagram_box_get_radius (box);
  double glow = item->flags & (ORR_ITEM_LIT | ORR_ITEM_BLAMED) ? 0.6 + 0.4 * item->glow : item->glow;

  for (int spread = 8; glow > 0 && spread > 0; spread -= 2)
    {
      orr_plotter_round (pen, orr_area_grow (item->area, spread), radius + spread);
      orr_plotter_fill (
          pen, orr_color_with_alpha (item->flags & ORR_ITEM_BLAMED ? pen->error : pen->glow, 0.2 * glow));
    }
  orr_plotter_round (pen, orr_area_grow (item->area, 4), radius + 4);
  if (item == self->marks->target || (item->flags & ORR_ITEM_SELECTED && !self->marks->anchor))
    orr_plotter_stroke (pen, pen->accent, 2 / fmin (pen->zoom, 1), FALSE);
  else if (g_hash_table_contains (self->marks->targets, item) ||
           (item == self->marks->hover.item && self->marks->hover.part == ORR_PART_RIM))
    orr_plotter_stroke (pen, orr_color_with_alpha (pen->accent, 0.25), 5, FALSE);
}

static void
paint_box (Painter *self, gconstpointer data)
{
  const OrrDiagramBox *box = data;
  const OrrItem *item = &box->item;
  OrrPlotter *pen = self->pen;
  OrrColor line = choose_line_color (self, item);
  OrrColor fill = item->color ? orr_color_mix (pen->card, item->color, 0.22) : pen->card;
  OrrColor ink = pen->ink;
  double radius = orr_diagram_box_get_radius (box);

  if (box->figure == ORR_FIGURE_DOT)
    {
      fill = pen->ink;
      line = fade (self, item, fill);
    }
  else if (box->figure == ORR_FIGURE_CARD && item->flags & ORR_ITEM_LIT)
    {
      fill = item->color ? item->color : pen->glow;
      ink = orr_color_get_ink (fill);
    }
  paint_halo (self, box);
  if (item->flags & ORR_ITEM_STACKED)
    {
      orr_plotter_round (
          pen, orr_area_about (orr_spot_add (box->at, (OrrSpot){ 4, 4 }), box->width, box->height), radius);
      orr_plotter_fill (pen, pen->card);
      orr_plotter_stroke (pen, line, 1, FALSE);
    }
  orr_plotter_round (pen, item->area, radius);
  orr_plotter_fill (pen, fade (self, item, fill));
  orr_plotter_stroke (pen, line, item->color && !pen->is_on_paper ? 1.8 : 1.3, item->flags & ORR_ITEM_DASHED);
  if (!orr_plotter_can_write (pen))
    return;
  paint_box_text (self, box, fade (self, item, ink));
  paint_signs (pen, item, orr_area_grow (item->area, -4));
  for (guint i = 0; box->ports && i < box->ports->len; i++)
    paint_port (self, box->ports->pdata[i]);
  if (*item->badge)
    paint_tag (pen, item->badge, ORR_LETTERING_TINY, (OrrSpot){ item->area.right - 14, item->area.top },
               pen->ink, pen->paper);
}

static void
paint_token (OrrPlotter *pen, const OrrDiagramToken *token)
{
  OrrSpot at = orr_polyline_follow (token->edge->path, token->along);
  OrrColor color = token->color ? token->color : pen->accent;

  orr_plotter_circle (pen, at, 5 / fmin (pen->zoom, 1));
  orr_plotter_fill (pen, color);
  if (*token->text)
    paint_tag (pen, token->text, ORR_LETTERING_SMALL, at, color, pen->paper);
}

static void
paint_draft (OrrPlotter *pen, const OrrGraphMarks *marks)
{
  orr_plotter_follow (pen, marks->draft);
  orr_plotter_stroke (pen, pen->accent, 2, !marks->target);
  if (marks->anchor->kind == ORR_ITEM_BOX)
    paint_head (pen, marks->draft, pen->accent);
  if (marks->creates)
    {
      orr_plotter_round (pen, orr_area_about (marks->loose_end, 80, 44), 12);
      orr_plotter_fill (pen, orr_color_with_alpha (pen->accent, 0.08));
      orr_plotter_stroke (pen, orr_color_with_alpha (pen->accent, 0.6), 1.3, TRUE);
    }
}

static void
paint_marks (OrrPlotter *pen, const OrrGraphMarks *marks)
{
  if (marks->draft->len > 0)
    paint_draft (pen, marks);
  if (marks->hover.part == ORR_PART_RIM && marks->hover.item->kind == ORR_ITEM_BOX)
    {
      const OrrDiagramBox *box = orr_item_get_box (marks->hover.item);

      paint_handle (pen, orr_curve_find_rim (box, orr_spot_heading (box->at, marks->loose_end)));
    }
  for (guint i = 0; i < G_N_ELEMENTS (marks->guides); i++)
    if (!orr_area_is_empty (marks->guides[i]))
      {
        orr_plotter_round (pen, marks->guides[i], 0);
        orr_plotter_stroke (pen, orr_color_with_alpha (pen->accent, 0.7), 1 / pen->zoom, FALSE);
      }
  if (!orr_area_is_empty (marks->band))
    {
      orr_plotter_round (pen, marks->band, 0);
      orr_plotter_fill (pen, orr_color_with_alpha (pen->accent, 0.12));
      orr_plotter_stroke (pen, pen->accent, 1 / pen->zoom, FALSE);
    }
}

/* These are in pixels, so that they can be read at any zoom. */
static void
paint_remarks (OrrPlotter *pen, const OrrGraphMarks *marks, OrrArea view)
{
  double width = (view.right - view.left) * pen->zoom;
  OrrSpot at =
      orr_spot_scale (orr_spot_subtract (marks->loose_end, (OrrSpot){ view.left, view.top }), pen->zoom);

  pen->zoom = 1;
  if (marks->hint)
    paint_tag (pen, marks->hint, ORR_LETTERING_REMARK, (OrrSpot){ width / 2, ORR_LABEL_HEIGHT }, pen->accent,
               pen->paper);
  if (marks->refusal)
    {
      double half = orr_plotter_measure (pen, marks->refusal, ORR_LETTERING_REMARK) / 2 + ORR_LABEL_PADDING;

      at = (OrrSpot){ fmax (half, fmin (at.x, width - half)), at.y + (at.y > 50 ? -26 : 30) };
      paint_tag (pen, marks->refusal, ORR_LETTERING_REMARK, at, pen->ink, pen->paper);
    }
}

static void
paint_visible (Painter *self, const GPtrArray *items, OrrArea view, void (*paint) (Painter *, gconstpointer))
{
  for (guint i = 0; i < items->len; i++)
    if (orr_area_meets (view, ((const OrrItem *) items->pdata[i])->area))
      paint (self, items->pdata[i]);
}

static void
paint_items (Painter *self, const OrrDiagram *diagram, OrrArea view)
{
  OrrArea around = orr_area_grow (view, OVERHANG);

  paint_visible (self, diagram->edges, around, paint_edge);
  paint_visible (self, diagram->boxes, around, paint_box);
  paint_visible (self, diagram->edges, around, paint_edge_trimmings);
  for (guint i = 0; i < diagram->tokens->len; i++)
    if (orr_area_meets (around, g_array_index (diagram->tokens, OrrDiagramToken, i).edge->item.area))
      paint_token (self->pen, &g_array_index (diagram->tokens, OrrDiagramToken, i));
}

void
orr_graph_paint (OrrPlotter *pen, const OrrDiagram *diagram, const OrrGraphMarks *marks, OrrArea view)
{
  cairo_t *cr = pen->cr;

  cairo_save (cr);
  cairo_scale (cr, pen->zoom, pen->zoom);
  cairo_translate (cr, -view.left, -view.top);
  paint_grid (pen, view);
  if (diagram->items->len > CROWD && !orr_plotter_can_write (pen))
    {
      cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
      cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
    }
  paint_items (&(Painter){ pen, marks }, diagram, view);
  paint_marks (pen, marks);
  cairo_restore (cr);
  paint_remarks (pen, marks, view);
}

void
orr_graph_print (OrrPlotter *pen, const OrrDiagram *diagram)
{
  g_autoptr (GHashTable) targets = g_hash_table_new (NULL, NULL);

  paint_items (&(Painter){ pen, &(OrrGraphMarks){ .targets = targets } }, diagram,
               orr_diagram_get_area (diagram));
}
