#include "base/orr-sentence.h"
#include "orr-presence-button.h"
#include "orr-window-world.h"

#include <glib/gi18n.h>

/* How the window stands with its world: the header bar's control, the bar under it, and resyncing. */

static void
update_notice (OrrWindow *self, OrrReplicaState state, const GError *reason)
{
  g_autofree char *cause = reason ? orr_sentence_from_message (reason->message) : NULL;
  g_autofree char *text = NULL;
  OrrNotice notice = { NULL, { { _("Save a Copy…"), "win.save-as" } } };

  if (cause)
    cause[strcspn (cause, "\n")] = '\0';
  if (state == ORR_REPLICA_ENDED)
    {
      notice.text = text =
          g_strdup_printf (_("You are cut off from this world, and edits no longer reach it. %s"), cause);
      notice.buttons[1].label = _("Rejoin");
      notice.buttons[1].action = "win.rejoin";
    }
  else if (state == ORR_REPLICA_OFFLINE && orr_membership_has_waiting_edits (self->membership))
    notice.text = _("You are offline. Your edits are kept, and will be sent when the connection is back.");
  else if (orr_membership_is_read_only (self->membership))
    notice.text = _("You are a viewer of this world. You can look around and replay it, but not change it.");
  orr_set_style (self->world_notice, "grave", state == ORR_REPLICA_ENDED);
  orr_notice_bar_set (self->world_notice, notice);
}

static void
update (OrrWindow *self)
{
  OrrReplica *replica = orr_window_get_replica (self);
  const GError *reason = NULL;
  OrrReplicaState state = replica ? orr_replica_get_state (replica, &reason) : ORR_REPLICA_CONNECTING;
  int interval = orr_membership_get_resync (self->membership);

  update_notice (self, state, reason);
  gtk_widget_set_visible (self->save_button, !replica);
  orr_window_enable (self, "show-people resync-every resync", replica != NULL);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "resync-every")),
      g_variant_new_int32 (interval));
}

static void
show_people (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_presence_button_pop_up (ORR_PRESENCE_BUTTON (adw_bin_get_child (ORR_WINDOW (self)->presence)));
}

static void
set_resync (GSimpleAction *action, GVariant *interval, gpointer self)
{
  orr_membership_set_resync (ORR_WINDOW (self)->membership,
                             MAX (g_variant_get_int32 (interval), ORR_RESYNC_ON_REQUEST));
}

static void
resync (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_replica_resync (orr_window_get_replica (self));
}

void
orr_window_init_presence (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "show-people", show_people },
    { "resync-every", NULL, "i", "0", set_resync },
    { "resync", resync },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "world/2", "win.show-people", N_("Show Who Is Here") },
    { N_("world/4/_Resync"), "win.resync", N_("Resync Now"), "<Control><Shift>r", TRUE },
    { N_("world/4/_Resync"), "win.resync-every(0)", N_("Resync at Once") },
    { N_("world/4/_Resync"), "win.resync-every(5000)", N_("Resync Every 5 Seconds") },
    { N_("world/4/_Resync"), "win.resync-every(60000)", N_("Resync Every Minute") },
    { N_("world/4/_Resync"), "win.resync-every(-1)", N_("Resync on Request") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  adw_bin_set_child (self->presence, GTK_WIDGET (orr_presence_button_new (self->session)));
  g_object_bind_property (adw_bin_get_child (self->presence), "visible", self->presence, "visible",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (self->membership, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
