#include "orr-play-bar.h"

#include "orr-live-link.h"

#include "project/orr-history.h"
#include "project/orr-pilot.h"

#include <glib/gi18n.h>

/* After a stall, playing goes on from where it was instead of leaping. */
#define LONGEST_TICK 0.5

struct _OrrPlayBar
{
  AdwBin parent_instance;
  GtkButton *forward, *reverse;
  GtkMenuButton *speed;
  GtkWidget *live, *live_label, *live_dot, *fetching;
  GtkWidget *time, *end, *speed_entry, *step_entry, *running, *time_back, *time_on;

  OrrSession *session;
  gboolean is_narrow;
  guint tick;
  gint64 last_frame;
};

G_DEFINE_FINAL_TYPE (OrrPlayBar, orr_play_bar, ADW_TYPE_BIN)

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  OrrPlayBar *self = ORR_PLAY_BAR (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds =
      self->last_frame ? MIN ((double) (now - self->last_frame) / G_USEC_PER_SEC, LONGEST_TICK) : 0;

  self->last_frame = now;
  orr_session_advance (self->session, seconds);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_typing_in (GtkWidget *entry)
{
  return (gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

static void
show_time (OrrPlayBar *self)
{
  OrrProject *project = self->session ? orr_session_get_project (self->session) : NULL;
  const OrrTrace *trace = project ? orr_project_get_trace (project) : NULL;
  OrrPlayhead playhead;

  if (!trace)
    return;
  playhead = (OrrPlayhead){ orr_project_get_sought_time (project), orr_project_get_playhead (project).row };

  /* Between events, and in passing, digits below a millisecond are only noise. */
  if (playhead.row == 0 || orr_session_get_player (self->session)->direction ||
      orr_project_get_history (project) || orr_trace_get_time (trace, playhead.row - 1) != playhead.time)
    playhead.time -= playhead.time % ORR_MILLISECOND;
  gtk_editable_set_text (GTK_EDITABLE (self->time), orr_time_format (playhead.time).text);
  gtk_widget_remove_css_class (self->time, "error");
}

/* The end of a run that is still going is only how far it has got. */
static void
show_end (OrrPlayBar *self)
{
  const OrrTrace *trace = orr_project_get_trace (orr_session_get_project (self->session));
  gboolean is_open = orr_pilot_can_go_on (orr_session_get_pilot (self->session));

  OrrDigits time = orr_time_format (
      trace->end - (trace->run && trace->end >= ORR_SECOND ? trace->end % ORR_MILLISECOND : 0));
  g_autofree char *end = g_strdup_printf (is_open ? "/ %s…" : "/ %s", time.text);
  int width =
      (int) strlen (trace->run ? orr_time_format (trace->end / ORR_SECOND * ORR_SECOND + 1).text : time.text);
  orr_update_label (self->end, end);
  gtk_editable_set_width_chars (GTK_EDITABLE (self->time), (int) strlen ("00:00:00:000"));
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self->time), width);
}

/* A world needs the room for its own button and page. */
static void
make_room (OrrPlayBar *self)
{
  gboolean is_roomy = !self->is_narrow && !gtk_widget_get_visible (self->live);

  gtk_widget_set_visible (self->time_back, is_roomy);
  gtk_widget_set_visible (self->time_on, is_roomy);
  gtk_widget_set_visible (self->end, is_roomy);
}

/* @history may be NULL. */
static void
show_live (OrrPlayBar *self, const OrrHistory *history)
{
  const OrrLiveLink *link = orr_live_link_of (self->session);
  gboolean is_growing = orr_live_link_get_state (link) == ORR_LIVE_GROWING;
  gboolean is_live = history ? orr_history_is_live (history) : is_growing && orr_live_link_is_at_end (link);
  gboolean is_fetching = history && orr_history_is_fetching (history) && !orr_history_get_error (history);

  gtk_widget_set_visible (self->live, history || is_growing);
  make_room (self);
  gtk_widget_set_visible (self->live_dot, !is_fetching);
  gtk_widget_set_visible (self->fetching, is_fetching);
  gtk_spinner_set_spinning (GTK_SPINNER (self->fetching), is_fetching);
  orr_update_label (self->live_label, is_live ? _("Live") : _("Go Live"));
  orr_set_style (self->live, "flat", is_live);
  orr_set_style (self->live, "past", !is_live);
  if (!history)
    orr_set_tooltip (self->live, is_live ? _("This is the latest that the simulator has written")
                                         : _("The log is still growing. Go to its latest message (End)"));
  else
    orr_set_tooltip (self->live,
                     is_live ? _("This is the world as it is now")
                             : _("This is the past, which cannot be edited. Go back to the present (End)"));
}

static void
show_player (OrrPlayBar *self)
{
  const OrrHistory *history = orr_project_get_history (orr_session_get_project (self->session));
  const OrrPlayer *player = orr_session_get_player (self->session);
  const OrrTrace *trace = orr_project_get_trace (orr_session_get_project (self->session));
  g_autofree char *speed = g_strdup_printf ("%s×", orr_number_format_rounded (player->speed, 3).text);

  gtk_button_set_icon_name (self->forward,
                            player->direction > 0 || (history && orr_history_is_moving (history))
                                ? "orr-pause-symbolic"
                                : "orr-play-symbolic");
  gtk_button_set_icon_name (self->reverse,
                            player->direction < 0 ? "orr-pause-symbolic" : "orr-reverse-symbolic");
  gtk_menu_button_set_label (self->speed, speed);
  if (!is_typing_in (self->speed_entry))
    gtk_editable_set_text (GTK_EDITABLE (self->speed_entry),
                           orr_number_format_rounded (player->speed, 4).text);
  if (!is_typing_in (self->step_entry))
    gtk_editable_set_text (GTK_EDITABLE (self->step_entry),
                           orr_time_format_length (orr_player_get_step_length (player, trace)).text);
  gtk_widget_set_visible (
      self->running, !history && (trace->run || orr_pilot_can_run (orr_session_get_pilot (self->session))));
  show_live (self, history);
  if (orr_session_is_playing (self->session) && !self->tick)
    {
      self->last_frame = 0;
      self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
    }
  else if (!orr_session_is_playing (self->session) && self->tick)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
      self->tick = 0;
    }
}

static void
on_session_changed (OrrPlayBar *self, OrrChanged what)
{
  if (what & (ORR_CHANGED_PLAYER | ORR_CHANGED_REPLAY | ORR_CHANGED_STRUCTURE))
    show_player (self);
  else if ((what & ORR_CHANGED_PLAYHEAD) &&
           orr_live_link_get_state (orr_live_link_of (self->session)) == ORR_LIVE_GROWING)
    show_live (self, NULL);
  if (what & (ORR_CHANGED_GREW | ORR_CHANGED_REPLAY | ORR_CHANGED_STRUCTURE))
    show_end (self);
  if ((what & ORR_CHANGED_PLAYHEAD) &&
      !((orr_session_get_player (self->session)->direction || self->tick) && is_typing_in (self->time)))
    show_time (self);
}

static void
on_time_entered (OrrPlayBar *self)
{
  g_autoptr (GError) error = NULL;
  OrrTime time;

  if (!orr_time_parse (gtk_editable_get_text (GTK_EDITABLE (self->time)), &time, &error))
    {
      gtk_widget_add_css_class (self->time, "error");
      orr_session_notify (self->session, "%s", error->message);
      return;
    }
  orr_session_seek (self->session, time);
  if (time != ORR_TIME_END && time > orr_project_get_trace (orr_session_get_project (self->session))->end &&
      orr_pilot_can_go_on (orr_session_get_pilot (self->session)))
    {
      orr_pilot_rush (orr_session_get_pilot (self->session), time);
      orr_session_changed (self->session, ORR_CHANGED_PLAYER);
    }

  /* The keys belong to the player again. */
  gtk_root_set_focus (gtk_widget_get_root (self->time), NULL);
}

static void
on_speed_typed (OrrPlayBar *self)
{
  double speed;
  gboolean valid =
      orr_number_parse_typed (gtk_editable_get_text (GTK_EDITABLE (self->speed_entry)), &speed) && speed > 0;

  orr_set_style (self->speed_entry, "error", !valid);
  if (valid && is_typing_in (self->speed_entry))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.speed", "d", speed);
}

static void
on_step_typed (OrrPlayBar *self)
{
  OrrTime length;
  gboolean valid = orr_time_parse (gtk_editable_get_text (GTK_EDITABLE (self->step_entry)), &length, NULL) &&
                   length > 0 && length != ORR_TIME_END;

  orr_set_style (self->step_entry, "error", !valid);
  if (valid && is_typing_in (self->step_entry))
    orr_session_get_player (self->session)->step_length = length;
}

static void
close_options (OrrPlayBar *self)
{
  gtk_menu_button_popdown (self->speed);
}

void
orr_play_bar_set_narrow (OrrPlayBar *self, gboolean is_narrow)
{
  self->is_narrow = is_narrow;
  make_room (self);
}

void
orr_play_bar_edit_time (OrrPlayBar *self)
{
  gtk_widget_grab_focus (self->time);
}

void
orr_play_bar_set_session (OrrPlayBar *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_play_bar_dispose (GObject *object)
{
  g_clear_object (&ORR_PLAY_BAR (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), ORR_TYPE_PLAY_BAR);
  G_OBJECT_CLASS (orr_play_bar_parent_class)->dispose (object);
}

static void
orr_play_bar_class_init (OrrPlayBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_play_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-play-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, forward);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, reverse);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, speed);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, live);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, live_label);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, live_dot);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, fetching);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, time);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, end);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, running);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, time_back);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, time_on);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, speed_entry);
  gtk_widget_class_bind_template_child (widget_class, OrrPlayBar, step_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_time_entered);
  gtk_widget_class_bind_template_callback (widget_class, show_time);
  gtk_widget_class_bind_template_callback (widget_class, on_speed_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_step_typed);
  gtk_widget_class_bind_template_callback (widget_class, close_options);
}

static void
orr_play_bar_init (OrrPlayBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
