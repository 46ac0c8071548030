#include "orr-presence-button.h"

#include "base/orr-sentence.h"
#include "orr-membership.h"
#include "orr-recent.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define MAX_NAMED 4

struct _OrrPresenceButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkWidget *popover, *summary, *state, *address, *reason, *take_over, *resync_now, *owner_buttons, *admit;
  GtkBox *people, *settings;
  GtkDropDown *resync;
  OrrSession *session;
};

G_DEFINE_FINAL_TYPE (OrrPresenceButton, orr_presence_button, ADW_TYPE_BIN)

/* In the order of the drop-down. */
static const int resync_intervals[] = { ORR_RESYNC_AT_ONCE, 5000, 60000, ORR_RESYNC_ON_REQUEST };

static const char *
name_state (OrrReplicaState state)
{
  const char *const names[] = { _("Connecting…"), _("Online"), _("Offline"), _("Cut Off") };

  return names[state];
}

static const char *
name_rights (OrrRights rights)
{
  const char *const names[] = { "", _("Viewer"), _("Editor"), _("Owner") };

  return names[rights];
}

static char *
join_paths (const OrrDocument *document, const GArray *ids)
{
  g_autoptr (GPtrArray) paths = orr_peers_list_paths (document, ids);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (paths->len, MAX_NAMED); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            g_str_equal (paths->pdata[i], "/") ? _("the whole scene")
                                                               : (char *) paths->pdata[i]);
  if (paths->len > MAX_NAMED)
    g_string_append (text, "…");
  return g_string_free (text, FALSE);
}

static void
add_doing (OrrPresenceButton *self, GtkWidget *lines, const char *format, const GArray *ids)
{
  g_autofree char *names = join_paths (orr_session_get_document (self->session), ids);
  g_autofree char *text = g_strdup_printf (format, names);
  GtkWidget *label = *names ? orr_make_label (text, "doing") : NULL;

  if (!label)
    return;
  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  orr_set_tooltip (label, text);
  gtk_box_append (GTK_BOX (lines), label);
}

static void
add_button (GtkWidget *row, const char *label, const char *action, GVariant *target)
{
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER,
                                               "action-target", target, "action-name", action, NULL));
}

static void
add_buttons (GtkWidget *row, OrrMembership *membership, const OrrPeer *peer)
{
  if (orr_membership_is_me (membership, peer))
    {
      if (peer->owned->len > 0)
        add_button (row, _("Release"), "win.release", NULL);
    }
  else if (orr_membership_owns_any (membership) && peer->rights >= ORR_RIGHTS_EDITOR)
    add_button (row, _("Hand Over"), "win.hand-over", g_variant_new ("(tt)", peer->client, (guint64) 0));
}

static GtkWidget *
make_row (OrrPresenceButton *self, OrrMembership *membership, const OrrPeer *peer)
{
  g_autofree char *name =
      g_strdup_printf (orr_membership_is_me (membership, peer) ? _("%s (you)") : "%s", peer->name);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                   "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *title = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8), *label = orr_make_label (name, NULL);
  GtkWidget *rights = gtk_label_new (name_rights (peer->rights));

  g_object_set (label, "max-width-chars", 18, "single-line-mode", TRUE, NULL);
  gtk_widget_add_css_class (rights, "doing");
  if (*peer->login)
    orr_set_tooltip (label, peer->login);
  gtk_box_append (GTK_BOX (title), label);
  gtk_box_append (GTK_BOX (title), rights);
  gtk_box_append (GTK_BOX (lines), title);
  add_doing (self, lines, _("Runs %s"), peer->owned);
  add_doing (self, lines, _("Has selected %s"), peer->selected);
  gtk_box_append (GTK_BOX (row), adw_avatar_new (32, peer->name, TRUE));
  gtk_box_append (GTK_BOX (row), lines);
  add_buttons (row, membership, peer);
  return row;
}

static char *
dup_reason (OrrMembership *membership, OrrReplicaState state, const GError *reason)
{
  g_autofree char *sentence = reason ? orr_sentence_from_message (reason->message) : NULL;

  if (!sentence)
    return g_strdup (
        orr_membership_has_waiting_edits (membership) ? _("Your edits wait for the next resync.") : NULL);
  sentence[strcspn (sentence, "\n")] = '\0';
  return state == ORR_REPLICA_OFFLINE
      ? g_strdup_printf (_("%s Your edits are kept, and will be sent when the connection is back."),
                            sentence)
      : g_steal_pointer (&sentence);
}

static char *
describe_address (const OrrAddress *address)
{
  g_autofree char *folder = orr_describe_folder (address->shown);
  g_autofree char *name = g_filename_display_basename (address->shown);

  return address->is_server ? g_strdup (address->shown) : g_build_filename (folder, name, NULL);
}

static void
show_state (OrrPresenceButton *self, OrrMembership *membership, OrrReplica *replica)
{
  const GError *error;
  OrrReplicaState state = orr_replica_get_state (replica, &error);
  g_autofree char *address = describe_address (orr_replica_get_address (replica));
  g_autofree char *reason = dup_reason (membership, state, error);

  orr_update_label (self->state, name_state (state));
  orr_update_label (self->address, address);
  orr_set_tooltip (self->address, address);
  orr_update_label (self->reason, reason);
  gtk_widget_set_visible (self->reason, reason != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (resync_intervals); i++)
    if (resync_intervals[i] == orr_membership_get_resync (membership))
      gtk_drop_down_set_selected (self->resync, i);
  gtk_widget_set_visible (self->resync_now, orr_membership_get_resync (membership) != ORR_RESYNC_AT_ONCE);
  gtk_widget_set_visible (self->owner_buttons, orr_membership_get_rights (membership) == ORR_RIGHTS_OWNER);
  gtk_widget_set_visible (self->admit, orr_replica_get_address (replica)->is_server);
}

static void
fill (OrrPresenceButton *self)
{
  OrrMembership *membership = orr_membership_of (self->session);
  const GArray *peers = orr_membership_get_peers (membership);
  g_autofree char *taking = orr_membership_dup_taking_label (membership);

  show_state (self, membership, orr_membership_get_replica (membership));
  orr_box_clear (self->people);
  for (guint i = 0; i < peers->len; i++)
    gtk_box_append (self->people, make_row (self, membership, &g_array_index (peers, OrrPeer, i)));
  gtk_widget_set_visible (GTK_WIDGET (self->people), peers->len > 0);
  orr_update_label (gtk_button_get_child (GTK_BUTTON (self->take_over)), taking);
  gtk_widget_set_visible (self->take_over, taking != NULL);
}

static void
update (OrrPresenceButton *self, OrrMembership *membership)
{
  OrrReplica *replica = orr_membership_get_replica (membership);
  OrrReplicaState state = replica ? orr_replica_get_state (replica, NULL) : ORR_REPLICA_CONNECTING;
  guint count = orr_membership_get_peers (membership)->len;
  g_autofree char *people = g_strdup_printf (ngettext ("%u online", "%u online", count), count);

  gtk_widget_set_visible (GTK_WIDGET (self), replica != NULL);
  orr_update_label (self->summary, state == ORR_REPLICA_ONLINE && count > 0 ? people : name_state (state));
  orr_set_style (self->button, "offline", state == ORR_REPLICA_OFFLINE);
  orr_set_style (self->button, "cut-off", state == ORR_REPLICA_ENDED);
  if (!replica)
    gtk_menu_button_popdown (self->button);
  else if (gtk_widget_get_visible (self->popover))
    fill (self);
}

static void
on_resync_chosen (OrrPresenceButton *self)
{
  int interval = resync_intervals[gtk_drop_down_get_selected (self->resync)];

  if (interval != orr_membership_get_resync (orr_membership_of (self->session)))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.resync-every", "i", interval);
}

void
orr_presence_button_pop_up (OrrPresenceButton *self)
{
  gtk_menu_button_popup (self->button);
}

void
orr_presence_button_add_setting (OrrPresenceButton *self, GtkWidget *row)
{
  gtk_box_append (self->settings, row);
}

static void
orr_presence_button_dispose (GObject *object)
{
  G_OBJECT_CLASS (orr_presence_button_parent_class)->dispose (object);
  g_clear_object (&ORR_PRESENCE_BUTTON (object)->session);
}

static void
orr_presence_button_class_init (OrrPresenceButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_presence_button_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-presence-button.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, button);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, popover);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, summary);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, state);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, address);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, reason);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, take_over);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, resync);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, resync_now);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, owner_buttons);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, admit);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, people);
  gtk_widget_class_bind_template_child (widget_class, OrrPresenceButton, settings);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_resync_chosen);
}

static void
orr_presence_button_init (OrrPresenceButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

OrrPresenceButton *
orr_presence_button_new (OrrSession *session)
{
  OrrPresenceButton *self = g_object_new (ORR_TYPE_PRESENCE_BUTTON, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (orr_membership_of (session), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return self;
}
