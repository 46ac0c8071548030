#include "orr-timeline.h"

#include "orr-canvas.h"
#include "orr-collision-lane.h"
#include "orr-compat.h"
#include "orr-lanes.h"
#include "orr-menus.h"
#include "orr-rivalry.h"
#include "orr-timeline-marks.h"
#include "project/orr-history.h"
#include "project/orr-pilot.h"

#include <glib/gi18n.h>

#define ZOOM_PER_NOTCH 1.3
#define SNAP_PIXELS 3
#define FIRST_ROOM 10 /* seconds of playing */
#define WORLD_GROWTH 1.25

struct _OrrTimeline
{
  AdwBin parent_instance;
  GtkWidget *canvas, *time_bar, *lane_bar;
  GtkAdjustment *times; /* in shares of the run, since nanoseconds overflow a scroll bar's arithmetic */
  GtkAdjustment *lanes;

  OrrSession *session;
  OrrFinder *finder;
  GskRenderNode *picture;  /* all but the playhead and the loop; NULL when out of date */
  OrrChronicle *chronicle; /* or NULL */
  guint hits_source, rest_source;
  double pointer_x, pointer_y;
  enum
  {
    DRAG_NONE,
    DRAG_MENU, /* until it moves, and becomes a loop */
    DRAG_SCRUB,
    DRAG_LOOP,
    DRAG_PAN
  } drag;
  double pan_start;
  double length; /* of time that the whole width stands for */
};

G_DEFINE_FINAL_TYPE (OrrTimeline, orr_timeline, ADW_TYPE_BIN)

static OrrProject *
get_project (OrrTimeline *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}

static double
get_run_length (OrrTimeline *self)
{
  return self->length;
}

/* A run that is going gets room to grow into, so that the ruler moves only now and then. */
static double
measure_run (OrrTimeline *self)
{
  const OrrTrace *trace = orr_project_get_trace (get_project (self));
  const OrrNode *settings = orr_node_find_child (
      orr_document_get_root (orr_session_get_document (self->session)), &orr_simulation_type);
  double room = FIRST_ROOM * (settings ? orr_node_get (settings, "speed")->real : 1) * ORR_SECOND;
  double until = settings ? orr_node_get (settings, "until")->real * ORR_SECOND : 0;

  if (orr_project_get_history (get_project (self)))
    return FIRST_ROOM * ORR_SECOND *
           pow (WORLD_GROWTH,
                ceil (log (MAX ((double) (trace->end - trace->start) / FIRST_ROOM / ORR_SECOND, 1)) /
                      log (WORLD_GROWTH)));
  if (!orr_pilot_can_go_on (orr_session_get_pilot (self->session)))
    return (double) (trace->end > trace->start ? trace->end - trace->start : ORR_SECOND);
  while (room < (double) trace->end)
    room *= 2;
  return MAX (until > 0 && until >= (double) trace->end && until < 4 * room ? until : room, 1);
}

static OrrLanes
get_lanes (OrrTimeline *self)
{
  return (OrrLanes){
    .start = (double) orr_project_get_trace (get_project (self))->start +
             gtk_adjustment_get_value (self->times) * get_run_length (self),
    .span = gtk_adjustment_get_page_size (self->times) * get_run_length (self),
    .scroll = gtk_adjustment_get_value (self->lanes) - orr_collision_lane_get_height (self->finder),
    .width = gtk_widget_get_width (self->canvas),
    .height = gtk_widget_get_height (self->canvas),
    .selected = orr_session_get_selected_actor (self->session),
    .ink = orr_widget_get_ink (self->canvas) | 0xff,
    .background = orr_widget_get_named_color (self->canvas, "view_bg_color"),
    .accent = orr_widget_get_named_color (self->canvas, "accent_color"),
  };
}

static void
repaint (OrrTimeline *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  if (self->canvas)
    gtk_widget_queue_draw (self->canvas);
}

static void
paint_rest (gpointer data)
{
  OrrTimeline *self = data;

  self->rest_source = 0;
  repaint (self);
}

static GskRenderNode *
paint (OrrTimeline *self, const OrrLanes *lanes)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  cairo_surface_t *image = orr_widget_make_image (self->canvas, CAIRO_FORMAT_ARGB32);
  cairo_t *cr = cairo_create (image);
  GskRenderNode *picture;

  if (!self->chronicle)
    self->chronicle = orr_chronicle_new ();
  if (!orr_lanes_paint (lanes, orr_project_get_stage (get_project (self)), self->chronicle, cr, layout) &&
      !self->rest_source)
    self->rest_source = g_idle_add_once (paint_rest, self);
  if (orr_collision_lane_get_height (self->finder) > 0)
    orr_collision_lane_paint (self->finder, lanes, self->canvas, cr, layout);
  cairo_destroy (cr);
  picture = orr_widget_wrap_image (self->canvas, image);
  cairo_surface_destroy (image);
  return picture;
}

static void
on_draw (OrrTimeline *self, GtkSnapshot *snapshot)
{
  const OrrPlayer *player;
  OrrLanes lanes;
  double x;

  if (!get_project (self) || gtk_widget_get_width (self->canvas) < 1 ||
      gtk_widget_get_height (self->canvas) < 1)
    return;
  player = orr_session_get_player (self->session);
  lanes = get_lanes (self);
  if (!self->picture)
    self->picture = paint (self, &lanes);
  gtk_snapshot_append_node (snapshot, self->picture);
  if (player->looping && player->loop_start < player->loop_end)
    {
      double from =
          CLAMP (round (orr_lanes_get_x (&lanes, player->loop_start)), ORR_LANES_NAME_WIDTH, lanes.width);
      double to =
          CLAMP (round (orr_lanes_get_x (&lanes, player->loop_end)), ORR_LANES_NAME_WIDTH, lanes.width);

      orr_snapshot_fill (snapshot, orr_color_with_alpha (lanes.accent, 0.13), from, 0, to - from,
                         lanes.height);
      orr_snapshot_fill (snapshot, lanes.accent, from, 0, to - from, 3);
    }
  orr_timeline_draw_marks (snapshot, self->canvas, &lanes, self->session);
  x = round (orr_lanes_get_x (&lanes, orr_project_get_sought_time (get_project (self))));
  if (x < ORR_LANES_NAME_WIDTH || x > lanes.width)
    return;
  orr_snapshot_fill (snapshot, lanes.accent, x - 1, 0, 2, lanes.height);
  for (int row = 0; row < 5; row++)
    orr_snapshot_fill (snapshot, lanes.accent, x - 6 + row, row, 12 - 2 * row, 1);
}

static void
on_resized (OrrTimeline *self)
{
  double page = MAX (gtk_widget_get_height (self->canvas) - ORR_LANES_HEADER -
                         orr_collision_lane_get_height (self->finder),
                     1);
  const GArray *actors = get_project (self) ? orr_project_get_stage (get_project (self))->cast : NULL;
  double total = actors ? actors->len * (double) ORR_LANE_HEIGHT + 4 : 0;

  gtk_adjustment_configure (self->lanes, gtk_adjustment_get_value (self->lanes), 0, MAX (total, page),
                            ORR_LANE_HEIGHT, page, page);
  gtk_widget_set_opacity (self->lane_bar, total > page);
  gtk_widget_set_can_target (self->lane_bar, total > page);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
}

/* @start and @span are shares of the run. The closest view is a tick to a pixel. */
static void
show_range (OrrTimeline *self, double start, double span)
{
  span = CLAMP (span, MIN (1, MAX (1e-12, 1000 / get_run_length (self))), 1);
  gtk_adjustment_configure (self->times, CLAMP (start, 0, 1 - span), 0, 1, span / 20, span * 0.9, span);
  gtk_widget_set_visible (self->time_bar, span < 1);
  repaint (self);
}

static double
get_share (OrrTimeline *self, OrrTime time)
{
  return (double) (time - orr_project_get_trace (get_project (self))->start) / get_run_length (self);
}

static void
zoom_about (OrrTimeline *self, double factor, OrrTime time)
{
  double fixed = get_share (self, time);

  if (factor > 1 && gtk_adjustment_get_page_size (self->times) * get_run_length (self) < 1001)
    return;
  show_range (self, fixed - (fixed - gtk_adjustment_get_value (self->times)) / factor,
              gtk_adjustment_get_page_size (self->times) / factor);
}

void
orr_timeline_zoom (OrrTimeline *self, double factor)
{
  if (factor > 0)
    zoom_about (self, factor, orr_project_get_playhead (get_project (self)).time);
  else
    show_range (self, 0, 1);
}

double
orr_timeline_get_x (OrrTimeline *self, OrrTime time)
{
  OrrLanes lanes = get_lanes (self);

  return orr_lanes_get_x (&lanes, time);
}

/* The time at @x: that of an event when one is close, and otherwise a round one. */
static OrrTime
pick_time (OrrTimeline *self, double x)
{
  const OrrTrace *trace = orr_project_get_trace (get_project (self));
  OrrLanes lanes = get_lanes (self);
  OrrTime time = orr_lanes_get_time (&lanes, x);
  OrrTime pixel = (OrrTime) (lanes.span / orr_lanes_get_track_width (&lanes));
  OrrRow next = orr_trace_count_rows (trace, time);
  OrrTime before = next > 0 ? time - orr_trace_get_time (trace, next - 1) : G_MAXINT64;
  OrrTime after = next < trace->n_rows ? orr_trace_get_time (trace, next) - time : G_MAXINT64;
  OrrTime grain = orr_time_round_up (pixel / 2);

  if (MIN (before, after) <= SNAP_PIXELS * pixel)
    return before <= after ? time - before : time + after;
  return CLAMP ((time + grain / 2) / grain * grain, trace->start, trace->end);
}

static void
on_drag_update (OrrTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  OrrPlayer *player = orr_session_get_player (self->session);
  OrrLanes lanes = get_lanes (self);
  double x;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  if (self->drag == DRAG_MENU && fabs (dx) > SNAP_PIXELS)
    self->drag = DRAG_LOOP;
  if (self->drag == DRAG_SCRUB)
    orr_session_seek (self->session, pick_time (self, x + dx));
  else if (self->drag == DRAG_PAN)
    gtk_adjustment_set_value (self->times, self->pan_start - dx / orr_lanes_get_track_width (&lanes) *
                                                                 gtk_adjustment_get_page_size (self->times));
  else if (self->drag == DRAG_LOOP)
    {
      player->loop_start = pick_time (self, MIN (x, x + dx));
      player->loop_end = pick_time (self, MAX (x, x + dx));
      player->looping = player->loop_start < player->loop_end;
      orr_session_changed (self->session, ORR_CHANGED_PLAYER);
    }
}

static void
on_drag_begin (OrrTimeline *self, double x, double y, GtkGestureDrag *gesture)
{
  const GArray *actors = orr_project_get_stage (get_project (self))->cast;
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  gboolean shifted =
      (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_SHIFT_MASK) != 0;
  OrrLanes lanes = get_lanes (self);
  guint lane = orr_lanes_get_lane (&lanes, y);
  guint collision = orr_collision_lane_pick (self->finder, &lanes, x, y);

  gtk_widget_grab_focus (self->canvas);
  self->pan_start = gtk_adjustment_get_value (self->times);
  if (collision != ORR_NONE && button == GDK_BUTTON_PRIMARY && !shifted)
    orr_finder_choose (self->finder, collision);
  else if (button == GDK_BUTTON_SECONDARY &&
           y >= ORR_LANES_HEADER + orr_collision_lane_get_height (self->finder) && lane < actors->len)
    self->drag = DRAG_MENU;
  else if (x >= ORR_LANES_NAME_WIDTH - 8)
    self->drag = button == GDK_BUTTON_MIDDLE                 ? DRAG_PAN
                 : shifted || button == GDK_BUTTON_SECONDARY ? DRAG_LOOP
                                                             : DRAG_SCRUB;
  else if (y >= ORR_LANES_HEADER + orr_collision_lane_get_height (self->finder) && lane < actors->len)
    orr_session_select_actor (self->session, g_array_index (actors, guint32, lane));
  on_drag_update (self, 0, 0, gesture);
}

/* For the state that a lane shows at that point. */
static void
pop_up_menu (OrrTimeline *self, double x, double y)
{
  const GArray *actors = orr_project_get_stage (get_project (self))->cast;
  OrrLanes lanes = get_lanes (self);
  guint lane = orr_lanes_get_lane (&lanes, y);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (lane >= actors->len)
    return;
  orr_session_select_actor (self->session, g_array_index (actors, guint32, lane));
  if (x >= ORR_LANES_NAME_WIDTH)
    orr_session_seek (self->session,
                      MIN (orr_lanes_get_time (&lanes, x), orr_project_get_trace (get_project (self))->end));
  orr_session_flush (self->session);
  ORR_MENU_APPEND_SECTION (menu, _("Why?"), "win.why");
  orr_menus_pop_up (self->canvas, G_MENU_MODEL (menu), x, y);
}

static void
on_drag_end (OrrTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (self->drag == DRAG_MENU && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    pop_up_menu (self, x, y);
  self->drag = DRAG_NONE;
}

static void
on_motion (OrrTimeline *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
}

static gboolean
on_query_tooltip (OrrTimeline *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  OrrLanes lanes = get_lanes (self);
  g_autofree char *text = orr_collision_lane_describe (self->finder, &lanes, x, y);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* The wheel zooms over the ruler, with Ctrl, and wherever there are no lanes to scroll. */
static gboolean
on_scroll (OrrTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean lanes_fit = gtk_adjustment_get_upper (self->lanes) <= gtk_adjustment_get_page_size (self->lanes);
  double across = orr_scroll_get_notches (controller, modifiers & GDK_SHIFT_MASK ? dx + dy : dx);
  double down = modifiers & GDK_SHIFT_MASK ? 0 : orr_scroll_get_notches (controller, dy);
  OrrLanes lanes = get_lanes (self);

  gtk_adjustment_set_value (self->times, gtk_adjustment_get_value (self->times) +
                                             across * gtk_adjustment_get_step_increment (self->times));
  if (down != 0 && ((modifiers & GDK_CONTROL_MASK) || self->pointer_y < ORR_LANES_HEADER || lanes_fit))
    zoom_about (self, pow (ZOOM_PER_NOTCH, -down),
                orr_lanes_get_time (&lanes, MAX (self->pointer_x, ORR_LANES_NAME_WIDTH)));
  else
    gtk_adjustment_set_value (self->lanes, gtk_adjustment_get_value (self->lanes) + down * ORR_LANE_HEIGHT);
  return TRUE;
}

static void
follow_playhead (OrrTimeline *self)
{
  double place = get_share (self, orr_project_get_sought_time (get_project (self)));
  double start = gtk_adjustment_get_value (self->times);
  double span = gtk_adjustment_get_page_size (self->times);

  if (place < start || place > start + span)
    gtk_adjustment_set_value (self->times, place - span * (place < start ? 0.9 : 0.1));
}

static void
follow_selection (OrrTimeline *self)
{
  const GArray *cast = orr_project_get_stage (get_project (self))->cast;
  guint32 selected = orr_session_get_selected_actor (self->session);

  for (guint lane = 0; lane < cast->len; lane++)
    if (g_array_index (cast, guint32, lane) == selected)
      gtk_adjustment_clamp_page (self->lanes, lane * (double) ORR_LANE_HEIGHT,
                                 (lane + 1) * (double) ORR_LANE_HEIGHT);
}

/* A view that is zoomed in stays on the same times. */
static void
follow_length (OrrTimeline *self)
{
  double before = self->length, span = gtk_adjustment_get_page_size (self->times);

  self->length = measure_run (self);
  if (span < 1 && before != self->length)
    show_range (self, gtk_adjustment_get_value (self->times) * before / self->length,
                span * before / self->length);
}

/* Breakpoints are marked as far as the run is recorded, whether or not it has been played that far. */
static gboolean
find_hits (gpointer data)
{
  OrrTimeline *self = data;
  OrrBreakpoints *breakpoints = orr_pilot_get_breakpoints (orr_session_get_pilot (self->session));

  if (breakpoints && !orr_breakpoints_look_ahead (breakpoints, orr_project_get_trace (get_project (self)),
                                                  g_get_monotonic_time () + 4 * G_TIME_SPAN_MILLISECOND))
    return G_SOURCE_CONTINUE;
  self->hits_source = 0;
  gtk_widget_queue_draw (self->canvas);
  return G_SOURCE_REMOVE;
}

static void
on_session_changed (OrrTimeline *self, OrrChanged what)
{
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_GREW))
    follow_length (self);
  if ((what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_GREW)) && !self->hits_source &&
      orr_project_has_run (get_project (self)))
    self->hits_source = g_idle_add (find_hits, self);

  /* It holds its run in memory, and a timeline that is out of sight is not painted. */
  if (what & (ORR_CHANGED_PROJECT | ORR_CHANGED_REPLAY))
    g_clear_pointer (&self->chronicle, orr_chronicle_free);
  if (what & ORR_CHANGED_PROJECT)
    {
      show_range (self, 0, 1);
      gtk_adjustment_set_value (self->lanes, 0);
    }
  if (what & ~(OrrChanged) (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER | ORR_CHANGED_RUN))
    on_resized (self);
  if (what & ORR_CHANGED_SELECTION)
    follow_selection (self);
  if (what & ORR_CHANGED_PLAYHEAD)
    follow_playhead (self);
  gtk_widget_queue_draw (self->canvas);
}

void
orr_timeline_set_session (OrrTimeline *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  g_signal_connect_object (orr_rivalry_of (session), "changed", G_CALLBACK (gtk_widget_queue_draw),
                           self->canvas, G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
on_finder_changed (OrrTimeline *self)
{
  on_resized (self);
  repaint (self);
}

void
orr_timeline_set_finder (OrrTimeline *self, OrrFinder *finder)
{
  self->finder = g_object_ref (finder);
  g_signal_connect_object (finder, "changed", G_CALLBACK (on_finder_changed), self, G_CONNECT_SWAPPED);
}

static void
orr_timeline_dispose (GObject *object)
{
  OrrTimeline *self = ORR_TIMELINE (object);

  g_clear_handle_id (&self->hits_source, g_source_remove);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->chronicle, orr_chronicle_free);
  g_clear_object (&self->finder);
  g_clear_object (&self->session);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_TIMELINE);
  G_OBJECT_CLASS (orr_timeline_parent_class)->dispose (object);
}

static void
orr_timeline_class_init (OrrTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_CANVAS);
  G_OBJECT_CLASS (klass)->dispose = orr_timeline_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrTimeline, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrrTimeline, time_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrTimeline, lane_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrTimeline, times);
  gtk_widget_class_bind_template_child (widget_class, OrrTimeline, lanes);
  gtk_widget_class_bind_template_callback (widget_class, repaint);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
orr_timeline_init (OrrTimeline *self)
{
  self->length = ORR_SECOND;
  gtk_widget_init_template (GTK_WIDGET (self));
}
