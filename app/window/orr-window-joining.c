#include "orr-compat.h"
#include "orr-window-world.h"
#include "orr-world-dialog.h"
#include "project/orr-project-saving.h"
#include "world/orr-address-parts.h"
#include "world/orr-replica-area.h"

#include <glib/gi18n.h>

/* Into a shared world, and out of it. */

/* The next client can send them only once this one has ended. */
static void
release_unsent (OrrWindow *self)
{
  if (orr_window_get_replica (self) && orr_replica_has_unsent (orr_window_get_replica (self)))
    orr_membership_leave (self->membership, 0);
}

typedef struct
{
  OrrCamera camera;
  OrrId tied;
  gboolean is_chosen;
} Outlook;

static void
on_accepted (OrrWindow *self, const OrrAddress *address, const char *name, OrrWorldDialog *dialog)
{
  release_unsent (self);
  orr_worker_open (
      self->worker,
      &(OrrOpening){ address->shown, .address = address, .name = name,
                     .shared = orr_world_dialog_is_sharing (dialog) ? orr_window_get_project (self) : NULL });
}

static OrrWorldDialog *
present_dialog (OrrWindow *self, const char *suggestion)
{
  OrrWorldDialog *dialog = orr_world_dialog_new (GTK_WINDOW (self), suggestion);

  if (self->world_dialog)
    gtk_window_destroy (self->world_dialog);
  g_set_weak_pointer (&self->world_dialog, GTK_WINDOW (dialog));
  g_signal_connect_object (dialog, "accepted", G_CALLBACK (on_accepted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "stopped", G_CALLBACK (orr_worker_cancel), self->worker,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static OrrWorldDialog *
get_dialog (OrrWindow *self)
{
  return self->world_dialog && gtk_widget_get_visible (GTK_WIDGET (self->world_dialog))
             ? ORR_WORLD_DIALOG (self->world_dialog)
             : NULL;
}

static void
enter (OrrWindow *self, const OrrAddress *address, const char *name)
{
  g_autofree char *usual = name ? NULL : orr_world_dialog_dup_usual_name ();
  g_autoptr (OrrAddress) copy = orr_address_copy (address);

  release_unsent (self);
  orr_worker_open (self->worker, &(OrrOpening){ copy->shown, .address = copy, .name = name ? name : usual });
}

void
orr_window_join (OrrWindow *self, const char *text, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrAddress) address = text ? orr_address_parse (text, &error) : NULL;

  if (address)
    enter (self, address, name);
  else
    orr_world_dialog_fail (present_dialog (self, NULL), error);
}

void
orr_window_rejoin (OrrWindow *self)
{
  if (orr_window_get_replica (self))
    enter (self, orr_replica_get_address (orr_window_get_replica (self)), NULL);
}

gboolean
orr_window_show_joining_failure (OrrWindow *self, const GError *error, const char *path)
{
  g_autoptr (OrrAddress) address = orr_origin_is_on_server (path) ? orr_address_parse (path, NULL) : NULL;

  if (!get_dialog (self) && address)
    orr_world_dialog_set_address (present_dialog (self, NULL), address);
  if (get_dialog (self))
    orr_world_dialog_fail (get_dialog (self), error);
  return get_dialog (self) != NULL;
}

static void
on_progress (OrrWindow *self)
{
  if (get_dialog (self) && orr_worker_get_title (self->worker))
    orr_world_dialog_set_progress (get_dialog (self), orr_worker_get_fraction (self->worker));
  else if (get_dialog (self))
    orr_world_dialog_fail (get_dialog (self), NULL);
}

/* Someone who shares a scene goes on looking at it as they were. */
static void
on_opened (OrrWindow *self)
{
  OrrWorldDialog *dialog = get_dialog (self);

  if (!dialog)
    return;
  if (orr_world_dialog_is_sharing (dialog))
    {
      const Outlook *outlook = g_object_get_data (G_OBJECT (dialog), "outlook");
      const OrrNode *tied =
          outlook->tied ? orr_document_lookup (orr_session_get_document (self->session), outlook->tied)
                        : NULL;

      if (tied)
        orr_scene_view_look_through (self->scene, tied);
      else if (outlook->is_chosen)
        orr_scene_view_set_camera (self->scene, outlook->camera);
      if (orr_origin_is_on_server (orr_replica_get_address (orr_window_get_replica (self))->shown))
        orr_window_offer (self, _("Shared. Others can join once you admit them."), _("Admit Someone…"),
                                                                                       "win.admit");
      else
        orr_window_offer (self, _("Shared. Others join with its address."), _("Copy Address"),
                                                                                "win.copy-address");
    }
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
share (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  Outlook outlook = { orr_scene_view_get_camera (self->scene), orr_scene_view_get_tied_camera (self->scene),
                      orr_scene_view_get_chosen_camera (self->scene) != NULL };
  g_autofree char *suggestion = orr_window_suggest_path (self, ".world");

  if (orr_window_get_free_document (self))
    g_object_set_data_full (G_OBJECT (present_dialog (self, suggestion)), "outlook",
                            g_memdup2 (&outlook, sizeof outlook), g_free);
}

static void
join (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_window_leave_document (self, orr_action_is (action, "rejoin") ? ORR_NEXT_REJOIN : ORR_NEXT_JOIN, NULL);
}

static void
copy_address (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *text =
      g_filename_display_name (orr_replica_get_address (orr_window_get_replica (self))->shown);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
  orr_session_notify (ORR_WINDOW (self)->session, "%s", _("Copied the world’s address"));
}

static void
leave_world (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autofree char *folder = orr_journal_dup_folder ();
  gboolean is_whole;

  if (orr_document_is_editing (orr_session_get_document (self->session)))
    return;
  is_whole = orr_replica_is_whole (orr_window_get_replica (self));
  orr_membership_leave (self->membership, 0);
  orr_project_keep_journal (orr_window_get_project (self), folder);
  orr_window_offer (self,
                    is_whole ? _("You left the world. This is your own copy.")
                             : _("You left the world. This is your own copy of the part that was loaded."),
                                  _("Save…"), "win.save-as");
}

static void
update_actions (OrrWindow *self)
{
  gboolean is_in_world = orr_window_get_replica (self) != NULL;

  orr_window_enable (self, "share", orr_window_get_project (self) && !is_in_world);
  orr_window_enable (self, "rejoin copy-address leave-world", is_in_world);
}

void
orr_window_init_joining (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "share", share },
    { "join", join },
    { "rejoin", join },
    { "copy-address", copy_address },
    { "leave-world", leave_world },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "world/1", "win.share", N_("Share…"), NULL, TRUE },
    { "world/1", "win.join", N_("Join…"), NULL, TRUE },
    { "world/1", "win.copy-address", N_("Copy the World’s Address") },
    { "world/9", "win.rejoin", N_("Join the World Afresh") },
    { "world/9", "win.leave-world", N_("Leave the World, Keeping a Copy") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (self->membership, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->worker, "progress", G_CALLBACK (on_progress), self);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
  update_actions (self);
}
