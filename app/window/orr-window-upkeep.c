#include "base/orr-error.h"
#include "orr-compat.h"
#include "orr-ui.h"
#include "orr-window-world.h"

#include <glib/gi18n.h>

/* What only a world's owner may do: admitting roles, and thinning history. */

/* Work on a connection of its own. */
typedef struct
{
  OrrAddress *address;
  char *role; /* NULL to thin */
  OrrRights rights;
  OrrTime until, interval;
} Errand;

/* In the order of the drop-downs. */
static const OrrRights rights_choices[] = { ORR_RIGHTS_EDITOR, ORR_RIGHTS_VIEWER, ORR_RIGHTS_OWNER,
                                            ORR_RIGHTS_NONE };
static const OrrTime interval_choices[] = { ORR_SECOND, 10 * ORR_SECOND, ORR_MINUTE, 0 };

static void
errand_free (gpointer data)
{
  Errand *errand = data;

  orr_address_free (errand->address);
  g_free (errand->role);
  g_free (errand);
}

static void
run_errand (gpointer data, OrrJob *job, GError **error)
{
  Errand *errand = data;
  g_autoptr (OrrStore) store = orr_store_open (errand->address, job, error);

  if (store && errand->role)
    orr_store_admit (store, errand->role, errand->rights, error);
  else if (store)
    orr_store_thin (store, errand->until, errand->interval, job, error);
}

static void
finish_errand (gpointer owner, gpointer data, const GError *error)
{
  OrrWindow *self = owner;
  const Errand *errand = data;
  const char *const admissions[] = { _("“%s” can no longer join this world"),
                                        _("“%s” can now join as a viewer"),
                                           _("“%s” can now join as an editor"),
                                              _("“%s” can now join as an owner") };

  if (g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    return;
  if (error)
    orr_show_error (self, errand->role ? _("Could Not Admit the Role")
                                       : _("Could Not Thin the History"), error->message);
  else if (errand->role)
    orr_session_notify (self->session, admissions[errand->rights], errand->role);
  else
    orr_session_notify (self->session, errand->interval
                        ? _("Thinned the history up to %s")
                        : _("Dropped the history before %s"), orr_time_format (errand->until).text);
}

static void
start_errand (OrrWindow *self, const char *title, Errand errand)
{
  errand.address = orr_address_copy (orr_replica_get_address (orr_window_get_replica (self)));
  orr_worker_run (
      self->worker, title,
      &(OrrChore){ run_errand, finish_errand, self, g_memdup2 (&errand, sizeof errand), errand_free });
}

static void
add_field (GtkGrid *grid, int row, const char *title, GtkWidget *field)
{
  gtk_widget_set_hexpand (field, TRUE);
  gtk_grid_attach (
      grid, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "mnemonic-widget", field, NULL), 0,
      row, 1, 1);
  gtk_grid_attach (grid, field, 1, row, 1, 1);
  orr_set_accessible_name (field, title);
}

/* Both dialogs have a text and a choice. */
static GtkWidget *
get_field (AdwMessageDialog *dialog, int row)
{
  return gtk_grid_get_child_at (GTK_GRID (adw_message_dialog_get_extra_child (dialog)), 1, row);
}

static const char *
get_text (AdwMessageDialog *dialog)
{
  return gtk_editable_get_text (GTK_EDITABLE (get_field (dialog, 0)));
}

static guint
get_choice (AdwMessageDialog *dialog)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (get_field (dialog, 1)));
}

static void
add_form (AdwMessageDialog *dialog, const char *text_title, const char *choice_title,
          const char *const *choices, const char *verb)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 12, NULL);

  add_field (grid, 0, text_title, g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL));
  add_field (grid, 1, choice_title, gtk_drop_down_new_from_strings (choices));
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (grid));
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "go", verb, NULL);
  adw_message_dialog_set_response_enabled (dialog, "go", FALSE);
  adw_message_dialog_set_default_response (dialog, "go");
}

static void
on_role_typed (AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "go", *get_text (dialog) != '\0');
}

static void
on_admit (AdwMessageDialog *dialog, const char *response, OrrWindow *self)
{
  start_errand (self, _("Admitting"), (Errand){ .role = g_strdup (get_text (dialog)),
                                                 .rights = rights_choices[get_choice (dialog)] });
}

static void
admit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwMessageDialog *dialog = orr_make_dialog (
      self,
      _("Admit to the World"),
         _("Name a role of the server, or PUBLIC for everyone who can log in. The server enforces its rights."));

  add_form (dialog, _("Role"), _("Rights"), (const char *[]){
                                                  _("Editor"), _("Viewer"), _("Owner"), _("None"), NULL },
                                                                   _("_Admit"));
  adw_message_dialog_set_response_appearance (dialog, "go", ADW_RESPONSE_SUGGESTED);
  g_signal_connect_swapped (get_field (dialog, 0), "changed", G_CALLBACK (on_role_typed), dialog);
  g_signal_connect_object (dialog, "response::go", G_CALLBACK (on_admit), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (get_field (dialog, 0));
}

static void
on_time_typed (AdwMessageDialog *dialog)
{
  OrrTime until;

  adw_message_dialog_set_response_enabled (dialog, "go", orr_time_parse (get_text (dialog), &until, NULL));
}

static void
on_thin (AdwMessageDialog *dialog, const char *response, OrrWindow *self)
{
  Errand errand = { .interval = interval_choices[get_choice (dialog)] };

  if (orr_time_parse (get_text (dialog), &errand.until, NULL))
    start_errand (self, errand.interval ? _("Thinning the history") : _("Dropping old history"), errand);
}

static void
thin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwMessageDialog *dialog = orr_make_dialog (
      self,
      _("Thin Old History"),
         _("The world takes less room, and its present stays as it is. This is for everyone, and cannot be undone."));

  add_form (dialog, _("Up to"), _("Keep"), (const char *[]){ _("Edits, and motion each second"),
                                                                  _("Edits, and motion every 10 seconds"),
                                                                     _("Edits, and motion each minute"),
                                                                        _("Nothing"), NULL },
                                                                     _("_Thin"));
  adw_message_dialog_set_response_appearance (dialog, "go", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_signal_connect_swapped (get_field (dialog, 0), "changed", G_CALLBACK (on_time_typed), dialog);
  gtk_editable_set_text (
      GTK_EDITABLE (get_field (dialog, 0)),
      orr_time_format (orr_project_get_playhead (orr_window_get_project (self)).time).text);
  g_signal_connect_object (dialog, "response::go", G_CALLBACK (on_thin), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
update_actions (OrrWindow *self)
{
  gboolean is_owner = orr_membership_get_rights (self->membership) == ORR_RIGHTS_OWNER &&
                      orr_replica_get_state (orr_window_get_replica (self), NULL) == ORR_REPLICA_ONLINE;

  orr_window_enable (self, "thin-history", is_owner);
  orr_window_enable (self, "admit",
                     is_owner && orr_replica_get_address (orr_window_get_replica (self))->is_server);
}

void
orr_window_init_upkeep (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "admit", admit }, { "thin-history", thin } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "world/5", "win.admit", N_("Admit a Role to the World…") },
    { "world/5", "win.thin-history", N_("Thin or Drop Old History…") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (self->membership, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
