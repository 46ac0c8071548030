#include "orr-lanes.h"

#include "render/orr-sprite.h"
#include "trace/orr-density.h"
#include "trace/orr-run.h"

#include <glib/gi18n.h>

#define RULER_HEIGHT 20
#define TICK_SPACING 110
#define CHRONICLE_SLICE (15 * G_TIME_SPAN_MILLISECOND)
#define LEFT ORR_LANES_NAME_WIDTH

typedef struct
{
  const OrrLanes *lanes;
  const OrrStage *stage;
  const GArray *actors; /* one for each lane */
  cairo_t *cr;
  PangoLayout *layout;
  guint n_columns;
  OrrRow *edges; /* the rows before each column of pixels */
  OrrChronicle *chronicle;
} Painter;

static void
fill (Painter *self, OrrColor color, double x, double y, double width, double height)
{
  orr_cairo_set_color (self->cr, color);
  cairo_rectangle (self->cr, x, y, width, height);
  cairo_fill (self->cr);
}

static OrrColor
faint (const Painter *self, double strength)
{
  return orr_color_with_alpha (self->lanes->ink, strength);
}

/* Centred on @middle, and cut to @width. */
static void
write_text (Painter *self, const char *text, OrrColor color, double x, double middle, double width)
{
  int height;

  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_width (self->layout, (int) (width * PANGO_SCALE));
  pango_layout_get_pixel_size (self->layout, NULL, &height);
  cairo_move_to (self->cr, x, round (middle - height / 2.0));
  orr_cairo_set_color (self->cr, color);
  pango_cairo_show_layout (self->cr, self->layout);
}

static void
paint_ruler (Painter *self)
{
  const OrrLanes *lanes = self->lanes;
  double spacing = TICK_SPACING * (lanes->span < 20 * (double) ORR_MILLISECOND ||
                                           lanes->start + lanes->span > 100 * (double) ORR_HOUR
                                       ? 1.4
                                       : 1);
  OrrTime step =
      orr_time_round_up ((OrrTime) MIN (lanes->span * spacing / self->n_columns + 1, ORR_TIME_MAX / 50.0));
  OrrTime end = orr_lanes_get_time (lanes, lanes->width - ORR_LANES_RIGHT_MARGIN + 0.5);

  for (OrrTime time = (orr_lanes_get_time (lanes, LEFT) + step - 1) / step * step; time <= end; time += step)
    {
      double x = floor (orr_lanes_get_x (lanes, time));
      OrrDigits label = orr_time_format (time);

      fill (self, faint (self, 0.12), x, 4, 1, lanes->height);
      if (x + 7.0 * (double) strlen (label.text) < lanes->width)
        write_text (self, label.text, faint (self, 0.6), x + 4, RULER_HEIGHT / 2.0 + 1, spacing);
    }
}

/* Bars that stand on @base. Their height grows with the root of the count, so that a lone event still shows.
 */
static void
paint_density (Painter *self, const guint32 *counts, OrrColor color, double base, double height)
{
  guint32 most = 1;

  for (guint i = 0; i < self->n_columns; i++)
    most = MAX (most, counts[i]);
  for (guint i = 0; i < self->n_columns; i++)
    {
      double bar = MAX (3, round (height * sqrt ((double) counts[i] / most)));

      if (counts[i] > 0)
        cairo_rectangle (self->cr, LEFT + i, base - bar, i + 1 < self->n_columns && counts[i + 1] > 0 ? 1 : 2,
                         bar);
    }
  orr_cairo_set_color (self->cr, color);
  cairo_fill (self->cr);
}

static void
paint_state (Painter *self, const OrrActor *actor, guint32 state, guint from, guint to, double y)
{
  const OrrLook *look = orr_actor_get_look (actor, state);
  OrrColor color = orr_stage_get_chart_color (self->stage, actor, look);
  const char *name = orr_actor_name_look (actor, look);

  fill (self, color ? color : faint (self, 0.07), LEFT + from, y + 2, to - from - (to - from > 3),
        ORR_LANE_HEIGHT - 4);
  if (to - from > 7 * MIN (g_utf8_strlen (name, -1), 8) + 8)
    write_text (self, name, color ? orr_color_get_ink (color) : faint (self, 0.55), LEFT + from + 4,
                y + ORR_LANE_HEIGHT / 2.0, to - from - 7);
}

/* The channel on which a run has it enter its states, or ORR_NONE. */
static guint32
get_steps (const Painter *self, const OrrActor *actor)
{
  return actor->machine && actor->machine->is_driven
             ? orr_run_get_entity (self->stage->in.trace->run, actor->machine->model)->steps
             : ORR_NONE;
}

/* Its state after @n_rows rows. *@entry becomes the row that led there, or ORR_NONE. */
static guint32
find_state (const Painter *self, const OrrActor *actor, OrrRow n_rows, OrrRow *entry)
{
  const OrrMachine *machine = actor->machine;
  guint count = orr_happenings_count (machine->changes, n_rows);

  if (get_steps (self, actor) != ORR_NONE)
    {
      *entry = orr_chronicle_find_last (self->chronicle, get_steps (self, actor), n_rows);
      return orr_machine_get_step_state (
          machine,
          *entry != ORR_NONE ? orr_trace_get_event (self->stage->in.trace, *entry).code : ORR_CODE_NONE);
    }
  *entry = count > 0 ? orr_happenings_get (machine->changes, count - 1)->row : ORR_NONE;
  return count > 0 ? orr_happenings_get (machine->changes, count - 1)->index : machine->first[0];
}

/* A state that lasts less than a pixel gets one all the same. */
static void
paint_states (Painter *self, const OrrActor *actor, double y)
{
  OrrRow known = get_steps (self, actor) != ORR_NONE
                     ? orr_chronicle_count_known (self->chronicle, get_steps (self, actor))
                     : orr_visual_get_row (self->stage->in.visual);
  guint32 shown = ORR_NONE;
  guint from = 0;
  guint column = 0;
  double n_recorded =
      MIN (ceil (orr_lanes_get_x (self->lanes, self->stage->in.trace->end) - LEFT), self->n_columns);

  for (; column < n_recorded && self->edges[column] <= known; column++)
    {
      OrrRow entry;
      guint32 state = find_state (self, actor, self->edges[column + 1], &entry);

      if (state == shown && entry != ORR_NONE && entry >= self->edges[column] && column - from > 1)
        state = find_state (self, actor, entry, &entry);
      if (state == shown)
        continue;
      if (shown != ORR_NONE)
        paint_state (self, actor, shown, from, column, y);
      shown = state;
      from = column;
    }
  if (shown != ORR_NONE)
    paint_state (self, actor, shown, from, column, y);
}

static void
paint_lane (Painter *self, guint lane, const guint32 *counts)
{
  guint32 index = g_array_index (self->actors, guint32, lane);
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  double y = round (ORR_LANES_HEADER + lane * (double) ORR_LANE_HEIGHT - self->lanes->scroll);
  double indent = 12 + MIN (actor->depth, 5) * 10;
  gboolean has_states = !actor->cells && actor->looks->len > 1;
  g_autofree char *name = orr_stage_dup_name (self->stage, index);

  if (index == self->lanes->selected)
    fill (self, orr_color_with_alpha (self->lanes->accent, 0.18), 0, y, self->lanes->width, ORR_LANE_HEIGHT);
  write_text (self, name, faint (self, actor->hidden ? 0.4 : 0.9), indent, y + ORR_LANE_HEIGHT / 2.0,
              LEFT - indent - 8);
  if (has_states)
    paint_states (self, actor, y);
  paint_density (self, counts, has_states ? faint (self, 0.55) : self->stage->in.theme->model,
                 y + ORR_LANE_HEIGHT - 2, has_states ? 0 : ORR_LANE_HEIGHT - 4);
}

static guint32
get_lane_model (const Painter *self, guint lane)
{
  return orr_stage_get_actor (self->stage, g_array_index (self->actors, guint32, lane))->model;
}

static gboolean
update_chronicle (Painter *self, guint first, guint n_lanes)
{
  g_autoptr (GArray) channels = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = first; i < first + n_lanes; i++)
    {
      guint32 steps =
          get_steps (self, orr_stage_get_actor (self->stage, g_array_index (self->actors, guint32, i)));

      if (steps != ORR_NONE)
        g_array_append_val (channels, steps);
    }
  return !self->stage->in.trace->run ||
         orr_chronicle_update (self->chronicle, self->stage->in.trace, channels,
                               g_get_monotonic_time () + CHRONICLE_SLICE);
}

gboolean
orr_lanes_paint (const OrrLanes *self, const OrrStage *stage, OrrChronicle *chronicle, cairo_t *cr,
                 PangoLayout *layout)
{
  const OrrTrace *trace = stage->in.trace;
  guint n_columns = (guint) orr_lanes_get_track_width (self);
  const GArray *actors = stage->cast;
  guint first = MIN (orr_lanes_get_lane (self, ORR_LANES_HEADER), actors->len);
  guint n_lanes =
      MIN (orr_lanes_get_lane (self, MAX (self->height, ORR_LANES_HEADER)) + 1, actors->len) - first;
  g_autofree OrrRow *edges = g_new (OrrRow, n_columns + 1);
  g_autofree guint32 *model_lanes = g_new (guint32, trace->models->len);
  g_autofree guint32 *counts = NULL;
  Painter painter = { self, stage, actors, cr, layout, n_columns, edges, chronicle };
  gboolean is_whole = update_chronicle (&painter, first, n_lanes);

  for (guint i = 0; i <= n_columns; i++)
    edges[i] =
        orr_trace_count_rows (trace, orr_lanes_get_time (self, LEFT + i + (i == n_columns ? 0.5 : 0)) - 1);
  for (guint i = 0; i < trace->models->len; i++)
    model_lanes[i] = ORR_NONE;
  for (guint i = 0; i < n_lanes; i++)
    model_lanes[get_lane_model (&painter, first + i)] = i;
  counts = orr_density_measure (trace, edges, n_columns, model_lanes, n_lanes);

  fill (&painter, self->background, 0, 0, self->width, self->height);
  paint_ruler (&painter);
  write_text (&painter, _("All events"), faint (&painter, 0.6), 12, (RULER_HEIGHT + ORR_LANES_HEADER) / 2.0,
                           LEFT - 20);
  paint_density (&painter, counts + (gsize) n_lanes * n_columns, faint (&painter, 0.45), ORR_LANES_HEADER - 2,
                 ORR_LANES_HEADER - RULER_HEIGHT - 3);
  fill (&painter, faint (&painter, 0.12), 0, ORR_LANES_HEADER - 1, self->width, 1);
  cairo_rectangle (cr, 0, ORR_LANES_HEADER, self->width, self->height);
  cairo_clip (cr);
  if (actors->len == 0 && !trace->run && trace->n_rows == 0)
    write_text (&painter, _("When the models run, their states and messages are drawn here."),
                             faint (&painter, 0.6), LEFT + 12, ORR_LANES_HEADER + ORR_LANE_HEIGHT, n_columns);
  for (guint i = 0; i < n_lanes; i++)
    paint_lane (&painter, first + i,
                counts + (gsize) model_lanes[get_lane_model (&painter, first + i)] * n_columns);
  return is_whole;
}
