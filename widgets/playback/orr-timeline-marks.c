#include "orr-timeline-marks.h"

#include "orr-compat.h"
#include "orr-rivalry.h"
#include "orr-ui.h"
#include "project/orr-history.h"
#include "project/orr-pilot.h"

#define DOT 8

static void
draw_dot (GtkSnapshot *snapshot, OrrColor color, double x)
{
  GskRoundedRect dot;

  gsk_rounded_rect_init_from_rect (
      &dot, &GRAPHENE_RECT_INIT ((float) round (x - DOT / 2.0), ORR_LANES_HEADER - 2 * DOT - 3, DOT, DOT),
      DOT / 2.0f);
  gtk_snapshot_push_rounded_clip (snapshot, &dot);
  orr_snapshot_fill (snapshot, color, dot.bounds.origin.x, dot.bounds.origin.y, DOT, DOT);
  gtk_snapshot_pop (snapshot);
}

/* As many as have room. */
static void
draw_hits (GtkSnapshot *snapshot, const OrrLanes *lanes, const GArray *hits, OrrColor color)
{
  for (int x = ORR_LANES_NAME_WIDTH; x < lanes->width; x += DOT)
    {
      guint next;

      ORR_PARTITION (next, hits->len,
                     g_array_index (hits, OrrBreak, next).playhead.time < orr_lanes_get_time (lanes, x));
      if (next == hits->len)
        return;
      x = (int) CLAMP (orr_lanes_get_x (lanes, g_array_index (hits, OrrBreak, next).playhead.time), x,
                       lanes->width);
      if (x < lanes->width)
        draw_dot (snapshot, color, x);
    }
}

static double
clamp_x (const OrrLanes *lanes, OrrTime time)
{
  return CLAMP (round (orr_lanes_get_x (lanes, time)), ORR_LANES_NAME_WIDTH, lanes->width);
}

/* A diamond for each edit that has room. */
static void
draw_edits (GtkSnapshot *snapshot, const OrrLanes *lanes, const OrrEra *era, OrrColor color)
{
  OrrTime time = orr_era_find_stop (era, orr_lanes_get_time (lanes, ORR_LANES_NAME_WIDTH) - 1, 1);

  for (double x; time <= era->until && (x = clamp_x (lanes, time)) < lanes->width;
       time = orr_era_find_stop (era, MAX (time, orr_lanes_get_time (lanes, x + DOT)), 1))
    {
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) x, ORR_LANES_HEADER - 2 * DOT + 1));
      gtk_snapshot_rotate (snapshot, 45);
      orr_snapshot_fill (snapshot, color, -3, -3, 6, 6);
      gtk_snapshot_restore (snapshot);
    }
}

/* The lanes know only the era that is in memory, and the rest of history is veiled. */
static void
draw_history (GtkSnapshot *snapshot, GtkWidget *widget, const OrrLanes *lanes, const OrrEra *era, OrrTime now)
{
  double from = clamp_x (lanes, era->from), until = clamp_x (lanes, MIN (era->until, now)),
         end = clamp_x (lanes, now);
  OrrColor veil = orr_color_with_alpha (lanes->background, 0.75);

  if (era->until < 0)
    return;
  orr_snapshot_fill (snapshot, veil, ORR_LANES_NAME_WIDTH, ORR_LANES_HEADER, from - ORR_LANES_NAME_WIDTH,
                     lanes->height);
  orr_snapshot_fill (snapshot, veil, until, ORR_LANES_HEADER, end - until, lanes->height);
  draw_edits (snapshot, lanes, era, orr_widget_get_named_color (widget, "warning_color"));
}

/* A flag where a property was first violated, or came true. */
static void
draw_sightings (GtkSnapshot *snapshot, GtkWidget *widget, const OrrLanes *lanes, const GArray *sightings)
{
  for (guint i = 0; sightings && i < sightings->len; i++)
    {
      const OrrSighting *sighting = &g_array_index (sightings, OrrSighting, i);
      OrrColor color =
          orr_widget_get_named_color (widget, sighting->is_violation ? "error_color" : "success_color");
      double x = round (orr_lanes_get_x (lanes, sighting->playhead.time)),
             top = ORR_LANES_HEADER - 2 * DOT - 3;

      if (x < ORR_LANES_NAME_WIDTH || x >= lanes->width)
        continue;
      orr_snapshot_fill (snapshot, color, x, top, 1, lanes->height - top);
      orr_snapshot_fill (snapshot, color, x, top, DOT + 2, DOT - 1);
    }
}

/* A pole with a flag that points to where the two runs have parted. */
static void
draw_divergence (GtkSnapshot *snapshot, GtkWidget *widget, const OrrLanes *lanes, const OrrDivergence *first)
{
  double x = first && first->is_found ? round (orr_lanes_get_x (lanes, first->time)) : -1;
  OrrColor color = orr_widget_get_named_color (widget, "warning_color");

  if (x < ORR_LANES_NAME_WIDTH || x > lanes->width)
    return;
  orr_snapshot_fill (snapshot, color, x - 1, ORR_LANES_HEADER - 2 * DOT - 3, 2, lanes->height);
  orr_snapshot_fill (snapshot, color, x, ORR_LANES_HEADER - 2 * DOT - 3, 1.5 * DOT, DOT);
}

void
orr_timeline_draw_marks (GtkSnapshot *snapshot, GtkWidget *widget, const OrrLanes *lanes, OrrSession *session)
{
  const OrrTrace *trace = orr_project_get_trace (orr_session_get_project (session));
  OrrEndingKind kind = trace->run ? trace->run->ending.kind : ORR_ENDING_NONE;
  double end = CLAMP (ceil (orr_lanes_get_x (lanes, trace->end)), ORR_LANES_NAME_WIDTH, lanes->width);
  OrrColor color =
      kind > ORR_ENDING_QUIET
          ? orr_widget_get_named_color (widget, kind == ORR_ENDING_BUDGET ? "warning_color" : "error_color")
          : lanes->ink;

  const OrrHistory *history = orr_project_get_history (orr_session_get_project (session));

  draw_divergence (snapshot, widget, lanes, orr_rivalry_get_divergence (orr_rivalry_of (session)));
  if (history)
    draw_history (snapshot, widget, lanes, orr_history_get_era (history), trace->end);
  if (history || trace->run)
    orr_snapshot_fill (snapshot, orr_color_with_alpha (lanes->ink, 0.04), end, 0, lanes->width - end,
                       lanes->height);
  if (!trace->run)
    return;
  if (kind > ORR_ENDING_QUIET)
    orr_snapshot_fill (snapshot, orr_color_with_alpha (color, 0.25), end, 0, ORR_LANES_RIGHT_MARGIN,
                       lanes->height);
  if (kind != ORR_ENDING_NONE && !orr_pilot_can_go_on (orr_session_get_pilot (session)))
    orr_snapshot_fill (snapshot, orr_color_with_alpha (color, kind > ORR_ENDING_QUIET ? 1 : 0.4), end, 0, 3,
                       lanes->height);
  draw_sightings (snapshot, widget, lanes, trace->run->sightings);
  draw_hits (snapshot, lanes,
             orr_breakpoints_get_hits (orr_pilot_get_breakpoints (orr_session_get_pilot (session))),
             orr_widget_get_named_color (widget, "error_bg_color"));
}
