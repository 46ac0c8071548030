#include "orr-timeline-marks.h"

#include "orr-compat.h"
#include "orr-ui.h"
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

  if (!trace->run)
    return;
  orr_snapshot_fill (snapshot, orr_color_with_alpha (lanes->ink, 0.04), end, 0, lanes->width - end,
                     lanes->height);
  if (kind > ORR_ENDING_QUIET)
    orr_snapshot_fill (snapshot, orr_color_with_alpha (color, 0.25), end, 0, ORR_LANES_RIGHT_MARGIN,
                       lanes->height);
  if (kind != ORR_ENDING_NONE && !orr_pilot_can_go_on (orr_session_get_pilot (session)))
    orr_snapshot_fill (snapshot, orr_color_with_alpha (color, kind > ORR_ENDING_QUIET ? 1 : 0.4), end, 0, 3,
                       lanes->height);
  draw_hits (snapshot, lanes,
             orr_breakpoints_get_hits (orr_pilot_get_breakpoints (orr_session_get_pilot (session))),
             orr_widget_get_named_color (widget, "error_bg_color"));
}
