#include "orr-sequence-paint.h"

#include "render/orr-sprite.h"

#define ARROW_DROP 16.5 /* from the top of its line */
#define PILL_HEIGHT 15
#define STUB 36 /* the arrow of a message that nobody else gets */
#define FUTURE 0.42

typedef struct
{
  const OrrSequenceSheet *sheet;
  const OrrSequence *sequence;
  cairo_t *cr;
  PangoLayout *layout;
} Painter;

/* Sets the text, cut to @room, and returns its width. */
static double
measure (Painter *self, const char *text, double room)
{
  int width;

  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_width (self->layout, (int) (MAX (room, 1) * PANGO_SCALE));
  pango_layout_get_pixel_size (self->layout, &width, NULL);
  return width;
}

/* What was measured last. */
static void
write_text (Painter *self, OrrColor color, double x, double middle)
{
  int height;

  pango_layout_get_pixel_size (self->layout, NULL, &height);
  cairo_move_to (self->cr, round (x), round (middle - height / 2.0));
  orr_cairo_set_color (self->cr, color);
  pango_cairo_show_layout (self->cr, self->layout);
}

static void
fill (Painter *self, OrrColor color, double x, double y, double width, double height, double radius)
{
  cairo_new_path (self->cr);
  if (radius > 0)
    orr_cairo_add_rounded_box (self->cr, round (x), round (y), round (width), height, radius);
  else
    cairo_rectangle (self->cr, x, y, width, height);
  orr_cairo_set_color (self->cr, color);
  cairo_fill (self->cr);
}

static OrrColor
faint (const Painter *self, double strength)
{
  return orr_color_with_alpha (self->sheet->ink, strength);
}

static void
paint_lifelines (Painter *self)
{
  for (guint i = 0; i < self->sequence->lifelines->len; i++)
    {
      const OrrLifeline *lifeline = &g_array_index (self->sequence->lifelines, OrrLifeline, i);
      gboolean is_selected = lifeline->model == self->sheet->selected,
               is_model = lifeline->model < ORR_LIFELINE_OTHERS;
      double x = orr_sequence_get_x (self->sheet, i);
      double width = measure (self, lifeline->name, orr_sequence_get_pitch (self->sheet) - 20);

      fill (self, is_selected ? self->sheet->accent : faint (self, 0.22), x - 0.5, 24, 1, self->sheet->height,
            0);
      fill (self,
            is_selected ? orr_color_with_alpha (self->sheet->accent, 0.25)
                        : faint (self, is_model ? 0.1 : 0.04),
            x - width / 2 - 8, 4, width + 16, 20, 5);
      write_text (self, faint (self, is_model ? 1 : 0.6), x - width / 2, 14);
    }
}

static double
measure_mark (Painter *self, const OrrSequenceMark *mark)
{
  return measure (self, mark->name, orr_sequence_get_pitch (self->sheet) * 0.8 - 10) + 12;
}

/* How far from its lifeline an arrow has to stop. */
static double
get_clearance (Painter *self, guint line, guint32 lifeline)
{
  for (guint i = 0; i < self->sequence->marks->len; i++)
    {
      const OrrSequenceMark *mark = &g_array_index (self->sequence->marks, OrrSequenceMark, i);

      if (mark->line == line && mark->lifeline == lifeline)
        return measure_mark (self, mark) / 2 + 1;
    }
  return 0;
}

static void
paint_mark (Painter *self, const OrrSequenceMark *mark)
{
  double width = measure_mark (self, mark), x = orr_sequence_get_x (self->sheet, mark->lifeline) - width / 2;
  double middle = orr_sequence_get_y (mark->line) + ARROW_DROP, top = middle - PILL_HEIGHT / 2.0;
  gboolean is_past = mark->row < self->sheet->row;

  fill (self, self->sheet->background, x, top, width, PILL_HEIGHT, PILL_HEIGHT / 2.0);
  fill (self,
        mark->color ? orr_color_with_alpha (mark->color, is_past ? 1 : 0.25)
                    : faint (self, is_past ? 0.16 : 0.07),
        x, top, width, PILL_HEIGHT, PILL_HEIGHT / 2.0);
  write_text (self,
              is_past && mark->color ? orr_color_get_ink (mark->color) : faint (self, is_past ? 1 : 0.55),
              x + 6, middle - 0.5);
}

/* As in UML, a meeting has a solid head and a message an open one. */
static void
paint_head (Painter *self, double x, double y, double side, gboolean is_solid)
{
  cairo_move_to (self->cr, x - 7 * side, y - 3.5);
  cairo_line_to (self->cr, x - side, y);
  cairo_line_to (self->cr, x - 7 * side, y + 3.5);
  if (is_solid)
    {
      cairo_close_path (self->cr);
      cairo_fill_preserve (self->cr);
    }
  cairo_stroke (self->cr);
}

/* One shaft to the furthest receiver on @side, with a head at each. Returns where the nearest is, or NaN. */
static double
paint_arrows (Painter *self, guint index, double side, OrrColor color)
{
  const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);
  double y = orr_sequence_get_y (index) + ARROW_DROP, nearest = NAN;
  double start = orr_sequence_get_x (self->sheet, line->sender) +
                 side * get_clearance (self, index, line->sender),
         end = start;

  orr_cairo_set_color (self->cr, color);
  for (guint i = 0; i < line->receivers->len; i++)
    {
      guint32 receiver = g_array_index (line->receivers, guint32, i);
      double x;

      if (((double) receiver - line->sender) * side <= 0)
        continue;
      x = orr_sequence_get_x (self->sheet, receiver) - side * get_clearance (self, index, receiver);
      paint_head (self, x, y, side, line->is_meeting);
      end = x * side > end * side ? x : end;
      nearest = nearest * side < x * side ? nearest : x;
    }
  if (!isnan (nearest) && line->is_contact)
    paint_head (self, start, y, -side, FALSE);
  if (!isnan (nearest))
    fill (self, color, MIN (start, end), y - 0.5, fabs (end - start), 1, 0);
  return nearest;
}

/* For a message to its own sender, or one that no coupling carries. */
static void
paint_stub (Painter *self, const OrrSequenceLine *line, double x, double y, OrrColor color)
{
  gboolean returns = line->receivers->len > 0;

  orr_cairo_set_color (self->cr, color);
  cairo_move_to (self->cr, x, y - (returns ? 7 : 0));
  cairo_rel_line_to (self->cr, STUB - 12, 0);
  if (returns)
    {
      cairo_rel_line_to (self->cr, 0, 7);
      cairo_line_to (self->cr, x, y);
    }
  else
    cairo_arc (self->cr, x + STUB - 9, y, 3, G_PI, 3 * G_PI);
  cairo_stroke (self->cr);
  if (returns)
    paint_head (self, x, y, -1, line->is_meeting);
}

static void
paint_message (Painter *self, guint index, OrrColor color)
{
  const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);
  double x = orr_sequence_get_x (self->sheet, line->sender), y = orr_sequence_get_y (index) + ARROW_DROP;
  double clearance = get_clearance (self, index, line->sender), pitch = orr_sequence_get_pitch (self->sheet);
  double right = paint_arrows (self, index, 1, color), left = paint_arrows (self, index, -1, color);
  double end = isnan (right) ? left : right, side = isnan (right) ? -1 : 1, start = x + side * clearance,
         width;

  if (isnan (end))
    {
      paint_stub (self, line, x + clearance, y, color);
      measure (self, line->label, MIN (1.5 * pitch, self->sheet->width - x - clearance - STUB));
      write_text (self, color, x + clearance + STUB, y - 1);
      return;
    }
  width = measure (self, line->label, MAX (fabs (end - start) - 12, pitch - 12));
  write_text (self, color,
              start + side * (MIN (fabs (end - start), MAX (pitch - clearance, width + 12)) / 2) - width / 2,
              y - 8.5);
}

/* Digits below a millisecond are given only where they tell two lines apart. */
static OrrDigits
format_time (const Painter *self, OrrTime time)
{
  for (guint i = 0; i < self->sequence->lines->len; i++)
    {
      OrrTime other = orr_sequence_get_line (self->sequence, i)->time;

      if (other != time && other / ORR_MILLISECOND == time / ORR_MILLISECOND)
        return orr_time_format (time);
    }
  return orr_time_format (time - time % ORR_MILLISECOND);
}

static void
paint_line (Painter *self, guint index, gboolean is_current)
{
  const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);
  double y = orr_sequence_get_y (index), strength = line->row < self->sheet->row ? 0.9 : FUTURE;

  if (is_current)
    fill (self, orr_color_with_alpha (self->sheet->accent, 0.15), 0, y, self->sheet->width,
          ORR_SEQUENCE_LINE + 1, 0);
  if (index == 0 || line[-1].time != line->time)
    {
      fill (self, faint (self, 0.07), 0, y, self->sheet->width, 1, 0);
      measure (self, format_time (self, line->time).text, ORR_SEQUENCE_GUTTER - 12);
      write_text (self, faint (self, strength * 0.75), 12, y + ORR_SEQUENCE_LINE / 2.0 + 1);
    }
  if (line->label)
    paint_message (self, index, is_current ? self->sheet->accent : faint (self, strength));
}

void
orr_sequence_paint (const OrrSequenceSheet *self, cairo_t *cr, PangoLayout *layout)
{
  Painter painter = { self, self->sequence, cr, layout };
  const GArray *lines = self->sequence->lines;

  cairo_set_line_width (cr, 1);
  paint_lifelines (&painter);
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, i);

      paint_line (&painter, i,
                  line->row < self->row && (i + 1 < lines->len ? line[1].row >= self->row
                                                               : self->sequence->n_before == lines->len));
    }
  for (guint i = 0; i < self->sequence->marks->len; i++)
    paint_mark (&painter, &g_array_index (self->sequence->marks, OrrSequenceMark, i));
}
