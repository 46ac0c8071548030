#include "orr-launch-bar.h"

#include "orr-live-link.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define POLL_MS 100
#define MAX_CHARACTERS 100000

struct _OrrLaunchBar
{
  GtkBox parent_instance;
  GtkWidget *icon, *label, *toggle, *stop, *again, *cross;
  GtkTextView *output;
  OrrSession *session;
  OrrLaunch *launch; /* or NULL */
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (OrrLaunchBar, orr_launch_bar, GTK_TYPE_BOX)

/* The cause of a failure comes last. */
static void
show_last_line (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

static void
append_output (OrrLaunchBar *self, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  GtkTextIter start, end;

  if (!*text)
    return;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text, -1);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                      MAX (gtk_text_buffer_get_char_count (buffer) - MAX_CHARACTERS, 0));
  gtk_text_buffer_delete (buffer, &start, &end);
}

static void
append_line (OrrLaunchBar *self, const char *text)
{
  append_output (self, text);
  append_output (self, "\n");
}

static void
show_state (OrrLaunchBar *self, const char *text, gboolean runs)
{
  gboolean has_failed = !runs && orr_launch_has_failed (self->launch);

  orr_update_label (self->label, text);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), runs         ? "orr-play-symbolic"
                                                        : has_failed ? "dialog-error-symbolic"
                                                                     : "object-select-symbolic");
  orr_set_style (self->icon, "error", has_failed);
  orr_set_style (self, "calm", !has_failed);
  orr_set_style (self, "grave", has_failed);
  gtk_widget_set_visible (self->stop, runs);
  gtk_widget_set_visible (self->again, !runs);
  gtk_widget_set_visible (self->cross, !runs);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (has_failed)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->toggle), TRUE);
}

static gboolean
poll_launch (gpointer data)
{
  OrrLaunchBar *self = data;
  gboolean runs = orr_launch_poll (self->launch);
  g_autofree char *output = orr_launch_take_output (self->launch);
  g_autofree char *ending = runs ? NULL : orr_launch_describe_end (self->launch);

  append_output (self, output);
  if (runs)
    return G_SOURCE_CONTINUE;
  self->poll_source = 0;
  show_state (self, ending, FALSE);
  orr_live_link_end (orr_live_link_of (self->session), orr_launch_has_log (self->launch));
  return G_SOURCE_REMOVE;
}

gboolean
orr_launch_bar_start (OrrLaunchBar *self, OrrLaunch *launch, const OrrLosses *losses, GError **error)
{
  g_autofree char *command = orr_launch_describe_command (launch);
  g_auto (GStrv) lost = orr_losses_describe (losses);
  OrrFollower *follower;

  orr_launch_bar_clear (self);
  self->launch = launch;
  if (!(follower = orr_launch_start (launch, error)))
    return FALSE;
  orr_live_link_follow_launch (orr_live_link_of (self->session), follower);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->output), "", 0);
  for (char **line = lost; *line; line++)
    append_line (self, *line);
  append_line (self, command);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->toggle), *lost != NULL);
  show_state (self, _("CD++ is running…"), TRUE);
  self->poll_source = g_timeout_add (POLL_MS, poll_launch, self);
  return TRUE;
}

void
orr_launch_bar_stop (OrrLaunchBar *self)
{
  if (self->poll_source)
    orr_launch_stop (self->launch);
}

void
orr_launch_bar_clear (OrrLaunchBar *self)
{
  if (self->launch && orr_live_link_is_for_launch (orr_live_link_of (self->session)))
    orr_live_link_stop (orr_live_link_of (self->session));
  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_pointer (&self->launch, orr_launch_free);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_session_changed (OrrLaunchBar *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    orr_launch_bar_clear (self);
}

static void
dismiss (GtkWidget *self)
{
  gtk_widget_set_visible (self, FALSE);
}

static void
orr_launch_bar_dispose (GObject *object)
{
  orr_launch_bar_clear (ORR_LAUNCH_BAR (object));
  g_clear_object (&ORR_LAUNCH_BAR (object)->session);
  G_OBJECT_CLASS (orr_launch_bar_parent_class)->dispose (object);
}

static void
orr_launch_bar_class_init (OrrLaunchBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_launch_bar_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static GtkWidget *
add_to_row (GtkWidget *row, GtkWidget *child)
{
  gtk_widget_set_valign (child, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (row), child);
  return child;
}

static GtkWidget *
make_row (OrrLaunchBar *self)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  self->icon = add_to_row (row, gtk_image_new ());
  self->label = add_to_row (row, orr_make_label (NULL, NULL));
  self->toggle = add_to_row (row, gtk_toggle_button_new_with_label (_("Output")));
  self->stop = add_to_row (row, gtk_button_new_with_label (_("Stop CD++")));
  self->again = add_to_row (row, gtk_button_new_with_label (_("Run Again")));
  self->cross = add_to_row (row, orr_make_icon_button ("window-close-symbolic", _("Dismiss")));
  gtk_widget_set_hexpand (self->label, TRUE);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->stop), "win.stop-cdpp");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->again), "win.rerun-cdpp");
  g_signal_connect_swapped (self->cross, "clicked", G_CALLBACK (dismiss), self);
  return row;
}

static GtkWidget *
make_output (OrrLaunchBar *self)
{
  GtkWidget *scroller;

  self->output =
      g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                    "left-margin", 8, "top-margin", 6, "bottom-margin", 6, NULL);
  orr_set_accessible_name (self->output, _("The output of CD++"));
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->output, "min-content-height", 130,
                           "has-frame", TRUE, "margin-bottom", 4, NULL);
  g_signal_connect (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)), "changed",
                    G_CALLBACK (show_last_line), NULL);
  return scroller;
}

static void
orr_launch_bar_init (OrrLaunchBar *self)
{
  GtkWidget *output = make_output (self);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "notice");
  gtk_widget_add_css_class (GTK_WIDGET (self), "bar");
  gtk_box_append (GTK_BOX (self), make_row (self));
  gtk_box_append (GTK_BOX (self), output);
  g_object_bind_property (self->toggle, "active", output, "visible", G_BINDING_SYNC_CREATE);
}

GtkWidget *
orr_launch_bar_new (OrrSession *session)
{
  OrrLaunchBar *self = g_object_new (ORR_TYPE_LAUNCH_BAR, NULL);

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return GTK_WIDGET (self);
}
