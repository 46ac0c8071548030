#include "orr-history-list.h"
#include "orr-live-link.h"
#include "orr-window-private.h"
#include "project/orr-history.h"
#include "project/orr-pilot.h"

#include <glib/gi18n.h>

#define PLAYBACK_ACTIONS                                                                                     \
  "play play-or-pause play-reverse step-event step-instant step-time go-to edit-time "                       \
  "speed faster slower real-time loop loop-start loop-end bookkeeping zoom-timeline"

static OrrPlayer *
get_player (gpointer self)
{
  return orr_session_get_player (ORR_WINDOW (self)->session);
}

static void
changed (gpointer self, OrrChanged what)
{
  orr_session_changed (ORR_WINDOW (self)->session, what);
}

/* Each button pauses its own direction, and the key pauses either. */
static void
play (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int now = get_player (self)->direction;
  int wanted = orr_action_is (action, "play-reverse") ? -1 : 1;
  OrrHistory *history = orr_project_get_history (orr_window_get_project (self));

  if (history && orr_history_is_moving (history) && wanted > 0)
    {
      orr_history_hold (history);
      changed (self, ORR_CHANGED_PLAYHEAD);
      return;
    }

  orr_pilot_play (orr_session_get_pilot (ORR_WINDOW (self)->session),
                  now == wanted || (now && orr_action_is (action, "play-or-pause")) ? 0 : wanted);
  changed (self, ORR_CHANGED_PLAYER | ORR_CHANGED_PLAYHEAD);
}

static void
step (GSimpleAction *action, GVariant *direction, gpointer self)
{
  OrrStep kind = orr_action_is (action, "step-event")     ? ORR_STEP_EVENT
                 : orr_action_is (action, "step-instant") ? ORR_STEP_INSTANT
                                                          : ORR_STEP_TIME;

  orr_pilot_step (orr_session_get_pilot (ORR_WINDOW (self)->session), kind, g_variant_get_int32 (direction));
  changed (self, ORR_CHANGED_PLAYER | ORR_CHANGED_PLAYHEAD);
}

static void
go_to (GSimpleAction *action, GVariant *text, gpointer self)
{
  g_autoptr (GError) error = NULL;
  OrrTime time;

  if (orr_time_parse (g_variant_get_string (text, NULL), &time, &error))
    orr_session_seek (ORR_WINDOW (self)->session, time);
  else
    orr_session_notify (ORR_WINDOW (self)->session, "%s", error->message);
}

static void
go_live (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_session_seek (ORR_WINDOW (self)->session, ORR_TIME_END);
}

static void
edit_time (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_play_bar_edit_time (ORR_WINDOW (self)->play_bar);
}

static void
set_speed (GSimpleAction *action, GVariant *given, gpointer self)
{
  double speed = given ? g_variant_get_double (given)
                 : orr_action_is (action, "real-time")
                     ? orr_player_get_real_time_speed (orr_window_get_project (self))
                     : get_player (self)->speed * (orr_action_is (action, "faster") ? 2 : 0.5);

  get_player (self)->speed = speed > 0 ? CLAMP (speed, 1e-12, 1e12) : 1;
  changed (self, ORR_CHANGED_PLAYER);
}

static void
toggle (GSimpleAction *action, GVariant *state, gpointer self)
{
  *(orr_action_is (action, "loop") ? &get_player (self)->looping : &get_player (self)->bookkeeping) =
      g_variant_get_boolean (state);
  changed (self, ORR_CHANGED_PLAYER);
}

static void
mark_loop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OrrPlayer *player = get_player (self);
  OrrProject *project = orr_window_get_project (self);

  *(orr_action_is (action, "loop-start") ? &player->loop_start : &player->loop_end) =
      orr_project_get_playhead (project).time;
  if (player->loop_start >= player->loop_end && orr_action_is (action, "loop-start"))
    player->loop_end = orr_project_get_trace (project)->end;
  else if (player->loop_start >= player->loop_end)
    player->loop_start = orr_project_get_trace (project)->start;
  player->looping = TRUE;
  changed (self, ORR_CHANGED_PLAYER);
}

static void
zoom_timeline (GSimpleAction *action, GVariant *factor, gpointer self)
{
  orr_timeline_zoom (ORR_WINDOW (self)->timeline, g_variant_get_double (factor));
}

static void
set_state (OrrWindow *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), state);
}

static void
follow_history (OrrWindow *self)
{
  const OrrHistory *history = orr_project_get_history (orr_window_get_project (self));
  const GError *error = history ? orr_history_get_error (history) : NULL;

  orr_window_enable (self, "go-live",
                     history ||
                         orr_live_link_get_state (orr_live_link_of (self->session)) == ORR_LIVE_GROWING);
  gtk_stack_page_set_visible (
      gtk_stack_get_page (self->bottom, gtk_stack_get_child_by_name (self->bottom, "history")),
      history != NULL);
  if (error)
    orr_session_notify (self->session, _("That part of history cannot be fetched now. %s"), error->message);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PLAYER)
    follow_history (self);
  if (what & ORR_CHANGED_PROJECT)
    orr_window_enable (self, PLAYBACK_ACTIONS, TRUE);
  if (what & (ORR_CHANGED_REPLAY | ORR_CHANGED_GREW | ORR_CHANGED_STRUCTURE))
    {
      const OrrTrace *trace = orr_project_get_trace (orr_window_get_project (self));

      orr_window_enable (self, "play",
                         trace->end > trace->start ||
                             orr_pilot_can_run (orr_session_get_pilot (self->session)));
      orr_window_enable (self, "play-reverse", trace->end > trace->start || trace->run);
    }
  if (!(what & ORR_CHANGED_PLAYER))
    return;
  set_state (self, "loop", g_variant_new_boolean (get_player (self)->looping));
  set_state (self, "bookkeeping", g_variant_new_boolean (get_player (self)->bookkeeping));
  set_state (self, "speed", g_variant_new_double (get_player (self)->speed));
}

void
orr_window_init_playback (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "play", play },
    { "play-or-pause", play },
    { "play-reverse", play },
    { "step-event", step, "i" },
    { "step-instant", step, "i" },
    { "step-time", step, "i" },
    { "go-to", go_to, "s" },
    { "go-live", go_live },
    { "edit-time", edit_time },
    { "speed", set_speed, "d", "1.0" },
    { "faster", set_speed },
    { "slower", set_speed },
    { "real-time", set_speed },
    { "loop", NULL, NULL, "false", toggle },
    { "bookkeeping", NULL, NULL, "false", toggle },
    { "loop-start", mark_loop },
    { "loop-end", mark_loop },
    { "zoom-timeline", zoom_timeline, "d" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, PLAYBACK_ACTIONS " go-live", FALSE);
  gtk_stack_page_set_visible (gtk_stack_add_titled (
      self->bottom, orr_history_list_new (self->session), "history", _("History")), FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
}
