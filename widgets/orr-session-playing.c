/* Moving a session's playhead, and advancing its run or its world. */

#include "orr-session-news.h"
#include "orr-session-private.h"
#include "orr-session-proof.h"
#include "project/orr-history.h"
#include "project/orr-project-proof.h"

static OrrChanged
translate_news (guint news)
{
  return (news & ORR_RUN_GREW ? ORR_CHANGED_GREW : 0) | (news & ORR_RUN_REPLACED ? ORR_CHANGED_REPLAY : 0) |
         (news & (ORR_RUN_GREW | ORR_RUN_REPLACED | ORR_PILOT_MOVED) ? ORR_CHANGED_PLAYHEAD : 0) |
         (news & (ORR_RUN_REPLACED | ORR_RUN_REFUSED | ORR_RUN_OUTLOOK | ORR_PILOT_STOPPED) ? ORR_CHANGED_RUN
                                                                                            : 0) |
         (news & (ORR_PILOT_STOPPED | ORR_HISTORY_TURNED) ? ORR_CHANGED_PLAYER | ORR_CHANGED_PLAYHEAD : 0);
}

static OrrHistory *
get_history (OrrSession *self)
{
  return self->project ? orr_project_get_history (self->project) : NULL;
}

OrrReplay *
orr_session_settle_history (OrrSession *self)
{
  OrrReplay *old;

  if (!get_history (self) || !(self->pending & (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_STRUCTURE)) ||
      (self->pending & (ORR_CHANGED_GREW | ORR_CHANGED_REPLAY)))
    return NULL;
  old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  orr_session_changed (self, translate_news (orr_pilot_settle (self->pilot)));
  return old;
}

gboolean
orr_session_has_imported (OrrSession *self, OrrChanged what)
{
  return (what & (get_history (self) ? ORR_CHANGED_PROJECT : ORR_CHANGED_REPLAY)) != 0;
}

OrrPlayer *
orr_session_get_player (OrrSession *self)
{
  return &self->player;
}

OrrPilot *
orr_session_get_pilot (OrrSession *self)
{
  return self->pilot;
}

gboolean
orr_session_is_playing (OrrSession *self)
{
  return (self->player.direction && !orr_pilot_is_rushing (self->pilot)) ||
         (get_history (self) && orr_history_is_moving (get_history (self)));
}

void
orr_session_advance (OrrSession *self, double seconds)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  guint news;

  orr_session_flush (self);
  news = orr_pilot_advance (self->pilot, seconds);
  orr_session_changed (self, translate_news (news) | (orr_pilot_is_busy (self->pilot) ? 0 : ORR_CHANGED_RUN));
  if (news & ORR_RUN_REFUSED)
    g_signal_emit_by_name (self, "refused");
  if ((news & ORR_PILOT_STOPPED) && orr_pilot_get_hit (self->pilot))
    g_signal_emit_by_name (self, "hit", orr_pilot_get_hit (self->pilot));
  orr_session_flush (self);
}

static gboolean
advance_when_due (gpointer data)
{
  OrrSession *self = data;

  if (!orr_session_is_playing (self))
    orr_session_advance (self, 0);
  self->pilot_source = 0;
  orr_session_wake (self);
  return G_SOURCE_REMOVE;
}

void
orr_session_wake (OrrSession *self)
{
  if (!self->pilot_source && !orr_session_is_playing (self) && orr_pilot_is_busy (self->pilot))
    self->pilot_source = g_timeout_add (orr_pilot_get_interval (self->pilot), advance_when_due, self);
}

void
orr_session_reset_run (OrrSession *self)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));

  orr_session_flush (self);
  orr_pilot_reset (self->pilot);
  orr_session_changed (self, translate_news (ORR_RUN_REPLACED | ORR_PILOT_STOPPED));
  orr_session_flush (self);
}

void
orr_session_play_witness (OrrSession *self, OrrTrace *trace)
{
  g_autoptr (OrrReplay) old = NULL;

  orr_session_reset_run (self);
  old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  orr_project_play_witness (self->project, trace);
  orr_pilot_play (self->pilot, 1);
  orr_session_changed (self, translate_news (ORR_RUN_REPLACED | ORR_PILOT_STOPPED));
  orr_session_flush (self);
}

static void
pause_after_seek (OrrSession *self)
{
  orr_session_changed (self, self->player.direction ? ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER
                                                    : ORR_CHANGED_PLAYHEAD);
  orr_pilot_play (self->pilot, 0);
}

void
orr_session_seek (OrrSession *self, OrrTime time)
{
  orr_player_seek (self->project, time);
  if (get_history (self) && time >= orr_project_get_trace (self->project)->end)
    orr_history_go_live (get_history (self));
  else if (get_history (self))
    orr_history_hold (get_history (self));
  pause_after_seek (self);
}

void
orr_session_seek_row (OrrSession *self, OrrRow row)
{
  orr_project_set_playhead (self->project, orr_trace_locate_row (orr_project_get_trace (self->project), row));
  pause_after_seek (self);
}
