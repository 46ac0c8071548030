#include "diagram/orr-sequence-paint.h"

#define ARROW_DROP 16.5 /* from the top of its line */
#define PILL_HEIGHT 15
#define STUB 36 /* the arrow of a message that nobody else gets */
#define MARGIN 12
#define FUTURE 0.42

typedef struct
{
  const OrrSequenceSheet *sheet;
  const OrrSequence *sequence;
  OrrPlotter *pen;
  PangoLayout *text;
} Painter;

/* Sets the text, cut to @room, and returns its width. */
static double
measure (Painter *self, const char *text, double room)
{
  self->text = orr_plotter_shape (self->pen, text, ORR_LETTERING_PLAIN, room);
  return ceil (orr_layout_get_text_width (self->text));
}

/* What was measured last. */
static void
write_text (Painter *self, OrrColor color, double x, double middle, double align)
{
  orr_plotter_show (self->pen, self->text, color, (OrrSpot){ x, middle }, align);
}

static void
fill (Painter *self, OrrColor color, double x, double y, double width, double height, double radius)
{
  x = radius > 0 ? round (x) : x;
  orr_plotter_round (self->pen, (OrrArea){ x, y, x + width, y + height }, MIN (radius, width / 2));
  orr_plotter_fill (self->pen, color);
}

/* Printers and some journals refuse transparency. */
static OrrColor
faint (const Painter *self, double strength)
{
  return self->pen->is_on_paper ? orr_color_mix (self->pen->paper, self->pen->ink, strength)
                                : orr_color_with_alpha (self->pen->ink, strength);
}

static void
paint_lifeline (Painter *self, guint index)
{
  const OrrLifeline *lifeline = &g_array_index (self->sequence->lifelines, OrrLifeline, index);
  OrrPlotter *pen = self->pen;
  gboolean is_selected = lifeline->model == self->sheet->selected,
           is_model = lifeline->model < ORR_LIFELINE_OTHERS;
  double x = orr_sequence_get_x (self->sheet, index);
  double width = measure (self, lifeline->name, orr_sequence_get_pitch (self->sheet) - 20);

  fill (self, is_selected ? pen->accent : faint (self, pen->is_on_paper ? 0.4 : 0.22), x - 0.5, 24, 1,
        self->sheet->height - 24, 0);
  fill (self, is_selected ? orr_color_with_alpha (pen->accent, 0.25) : faint (self, is_model ? 0.1 : 0.04),
        x - width / 2 - 8, 4, width + 16, 20, 5);
  if (pen->is_on_paper)
    orr_plotter_stroke (pen, pen->line, 1, !is_model);
  write_text (self, faint (self, is_model || pen->is_on_paper ? 1 : 0.6), x, 14, 0.5);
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
  OrrPlotter *pen = self->pen;
  double width = measure_mark (self, mark), x = orr_sequence_get_x (self->sheet, mark->lifeline);
  double middle = orr_sequence_get_y (mark->line) + ARROW_DROP;
  gboolean is_past = mark->row < self->sheet->row, is_solid = is_past && mark->color && !pen->is_on_paper;
  OrrColor color = mark->color
                       ? orr_color_mix (pen->paper, mark->color, is_solid ? 1 : 0.25)
                       : orr_color_mix (pen->paper, pen->ink, is_past && !pen->is_on_paper ? 0.16 : 0.07);

  fill (self, color, x - width / 2, middle - PILL_HEIGHT / 2.0, width, PILL_HEIGHT, PILL_HEIGHT / 2.0);
  if (pen->is_on_paper)
    orr_plotter_stroke (pen, pen->line, 0.8, FALSE);
  write_text (self, is_solid ? orr_color_get_ink (color) : faint (self, is_past ? 1 : 0.55), x,
              pen->is_on_paper ? middle : middle - 0.5, 0.5);
}

/* As in UML, a meeting has a solid head and a message an open one. */
static void
paint_head (Painter *self, OrrSpot tip, double side, OrrColor color, gboolean is_solid)
{
  cairo_t *cr = self->pen->cr;

  cairo_new_path (cr);
  cairo_move_to (cr, tip.x - 7 * side, tip.y - 3.5);
  cairo_line_to (cr, tip.x - side, tip.y);
  cairo_line_to (cr, tip.x - 7 * side, tip.y + 3.5);
  if (is_solid)
    {
      cairo_close_path (cr);
      orr_plotter_fill (self->pen, color);
    }
  orr_plotter_stroke (self->pen, color, 1, FALSE);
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

  for (guint i = 0; i < line->receivers->len; i++)
    {
      guint32 receiver = g_array_index (line->receivers, guint32, i);
      double x;

      if (((double) receiver - line->sender) * side <= 0)
        continue;
      x = orr_sequence_get_x (self->sheet, receiver) - side * get_clearance (self, index, receiver);
      paint_head (self, (OrrSpot){ x, y }, side, color, line->is_meeting);
      end = x * side > end * side ? x : end;
      nearest = nearest * side < x * side ? nearest : x;
    }
  if (!isnan (nearest) && line->is_contact)
    paint_head (self, (OrrSpot){ start, y }, -side, color, FALSE);
  if (!isnan (nearest))
    fill (self, color, MIN (start, end), y - 0.5, fabs (end - start), 1, 0);
  return nearest;
}

/* For a message to its own sender, or one that no coupling carries. */
static void
paint_stub (Painter *self, const OrrSequenceLine *line, double x, double y, OrrColor color)
{
  gboolean returns = line->receivers->len > 0;
  cairo_t *cr = self->pen->cr;

  cairo_new_path (cr);
  cairo_move_to (cr, x, y - (returns ? 7 : 0));
  cairo_rel_line_to (cr, STUB - 12, 0);
  if (returns)
    {
      cairo_rel_line_to (cr, 0, 7);
      cairo_line_to (cr, x, y);
    }
  else
    cairo_arc (cr, x + STUB - 9, y, 3, G_PI, 3 * G_PI);
  orr_plotter_stroke (self->pen, color, 1, FALSE);
  if (returns)
    paint_head (self, (OrrSpot){ x, y }, -1, color, line->is_meeting);
}

static void
paint_message (Painter *self, guint index, OrrColor color)
{
  const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);
  double x = orr_sequence_get_x (self->sheet, line->sender), y = orr_sequence_get_y (index) + ARROW_DROP;
  double clearance = get_clearance (self, index, line->sender), pitch = orr_sequence_get_pitch (self->sheet);
  double right = paint_arrows (self, index, 1, color), left = paint_arrows (self, index, -1, color);
  double end = isnan (right) ? left : right, side = isnan (right) ? -1 : 1, start = x + side * clearance,
         width, middle;

  if (isnan (end))
    {
      paint_stub (self, line, x + clearance, y, color);
      measure (self, line->label, MIN (1.5 * pitch, self->sheet->width - x - clearance - STUB));
      write_text (self, color, x + clearance + STUB, y - 1, 0);
      return;
    }
  pitch = fabs (orr_sequence_get_x (self->sheet, side > 0 ? line->sender + 1 : line->sender - 1) - x);
  width = measure (self, line->label, MAX (fabs (end - start), pitch) - MARGIN);
  middle = start + side * (MIN (fabs (end - start), MAX (pitch - clearance, width + MARGIN)) / 2);
  /* No lifeline is to strike it through. */
  if (self->pen->is_on_paper && clearance + width + MARGIN > pitch)
    fill (self, self->pen->paper, middle - width / 2 - 1, y - 15, width + 2, 13.5, 0);
  write_text (self, color, middle, y - 8.5, 0.5);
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
  gboolean is_on_paper = self->pen->is_on_paper;
  double y = orr_sequence_get_y (index), strength = is_on_paper                    ? 1
                                                    : line->row < self->sheet->row ? 0.9
                                                                                   : FUTURE;

  if (is_current)
    fill (self, orr_color_with_alpha (self->pen->accent, 0.15), 0, y, self->sheet->width,
          ORR_SEQUENCE_LINE + 1, 0);
  if (index == 0 || line[-1].time != line->time)
    {
      if (!is_on_paper)
        fill (self, faint (self, 0.07), 0, y, self->sheet->width, 1, 0);
      measure (self, format_time (self, line->time).text, ORR_SEQUENCE_GUTTER - MARGIN);
      write_text (self, faint (self, strength * 0.75), MARGIN,
                  y + (is_on_paper ? ARROW_DROP : ORR_SEQUENCE_LINE / 2.0 + 1), 0);
    }
  if (line->label)
    paint_message (self, index, is_current ? self->pen->accent : faint (self, strength));
}

void
orr_sequence_paint (const OrrSequenceSheet *self, OrrPlotter *pen)
{
  Painter painter = { self, self->sequence, pen };
  const GArray *lines = self->sequence->lines;

  for (guint i = 0; i < self->sequence->lifelines->len; i++)
    paint_lifeline (&painter, i);
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, i);

      paint_line (
          &painter, i,
          self->row != ORR_NONE && line->row < self->row &&
              (i + 1 < lines->len ? line[1].row >= self->row : self->sequence->n_before == lines->len));
    }
  for (guint i = 0; i < self->sequence->marks->len; i++)
    paint_mark (&painter, &g_array_index (self->sequence->marks, OrrSequenceMark, i));
}

/* Half of the widest thing that stands on it. */
static double
measure_reach (Painter *self, guint32 lifeline)
{
  double width =
      measure (self, g_array_index (self->sequence->lifelines, OrrLifeline, lifeline).name, INFINITY) + 16;

  for (guint i = 0; i < self->sequence->marks->len; i++)
    if (g_array_index (self->sequence->marks, OrrSequenceMark, i).lifeline == lifeline)
      width = MAX (width, measure_mark (self, &g_array_index (self->sequence->marks, OrrSequenceMark, i)));
  return width / 2;
}

/* The receiver that the label of @line lies towards; for a stub, its sender. */
static guint32
find_addressee (const OrrSequenceLine *line)
{
  guint32 right = ORR_NONE, left = ORR_NONE;

  for (guint i = 0; i < line->receivers->len; i++)
    {
      guint32 receiver = g_array_index (line->receivers, guint32, i);

      if (receiver > line->sender)
        right = MIN (right, receiver);
      else if (receiver < line->sender)
        left = left == ORR_NONE ? receiver : MAX (left, receiver);
    }
  return right != ORR_NONE ? right : left != ORR_NONE ? left : line->sender;
}

/* The least x of @lifeline at which the label of a line fits, given the places of those before it. */
static double
clear_label (Painter *self, guint index, guint32 lifeline)
{
  const OrrSequenceLine *line = orr_sequence_get_line (self->sequence, index);
  guint32 addressee = find_addressee (line), first = MIN (addressee, line->sender);
  gboolean is_stub = addressee == line->sender;

  if (!line->label || MAX (addressee, line->sender) + is_stub != lifeline)
    return 0;
  return self->sheet->places[first] + get_clearance (self, index, first) + (is_stub ? STUB : MARGIN) +
         measure (self, line->label, INFINITY) + MARGIN + get_clearance (self, index, lifeline);
}

void
orr_sequence_print (const OrrSequence *sequence, OrrPlotter *pen)
{
  g_autofree double *places = g_new0 (double, sequence->lifelines->len);
  OrrSequenceSheet sheet = { sequence, 0,        (int) orr_sequence_get_y (sequence->lines->len + 0.4),
                             ORR_NONE, ORR_NONE, places };
  Painter painter = { &sheet, sequence, pen };
  double edge = 0;

  for (guint i = 0; i < sequence->lines->len; i++)
    edge =
        fmax (edge, MARGIN + measure (&painter,
                                      format_time (&painter, orr_sequence_get_line (sequence, i)->time).text,
                                      INFINITY));
  for (guint32 i = 0; i < sequence->lifelines->len; i++)
    {
      double reach = measure_reach (&painter, i), x = edge + MARGIN + reach;

      for (guint j = 0; j < sequence->lines->len; j++)
        x = fmax (x, clear_label (&painter, j, i));
      places[i] = ceil (x);
      edge = places[i] + reach;
    }
  orr_sequence_paint (&sheet, pen);
}
