#include "orr-world-dialog.h"

#include "base/orr-sentence.h"
#include "orr-compat.h"
#include "orr-key-file.h"
#include "orr-ui.h"
#include "world/orr-address-parts.h"
#include "world/orr-world-error.h"

#include <glib/gi18n.h>

#define GROUP "last"

struct _OrrWorldDialog
{
  AdwWindow parent_instance;
  GtkWidget *accept, *form, *complaint, *progress;
  GtkToggleButton *in_file, *on_server;
  GtkEditable *path, *person;
  GtkEditable *parts[ORR_N_ADDRESS_PARTS];
  gboolean is_sharing;
};

G_DEFINE_FINAL_TYPE (OrrWorldDialog, orr_world_dialog, ADW_TYPE_WINDOW)

enum
{
  ACCEPTED,
  STOPPED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];
static const char *const part_names[ORR_N_ADDRESS_PARTS] = { "host", "database", "login", "password",
                                                             "world" };

static char *
dup_memory_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "worlds.ini", NULL);
}

static char *
recall (const char *key)
{
  g_autofree char *path = dup_memory_path ();
  g_autoptr (GKeyFile) memory = orr_key_file_load (path);

  return g_key_file_get_string (memory, GROUP, key, NULL);
}

static void
remember (const OrrAddress *address, const char *name)
{
  g_autofree char *path = dup_memory_path ();
  g_autoptr (GKeyFile) memory = orr_key_file_load (path);

  g_key_file_set_string (memory, GROUP, "name", name);
  if (address->is_server)
    g_key_file_set_string (memory, GROUP, "server", address->shown);
  orr_key_file_store (memory, path);
}

char *
orr_world_dialog_dup_usual_name (void)
{
  g_autofree char *given = recall ("name");
  const char *real = g_get_real_name ();

  if (given && *given)
    return g_steal_pointer (&given);
  return g_utf8_make_valid (*real && !g_str_equal (real, "Unknown") ? real : g_get_user_name (), -1);
}

static gboolean
is_busy (OrrWorldDialog *self)
{
  return gtk_widget_get_visible (self->progress);
}

static void
set_busy (OrrWorldDialog *self, gboolean busy)
{
  if (busy)
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_widget_set_visible (self->progress, busy);
  gtk_widget_set_sensitive (self->form, !busy);
  gtk_widget_set_sensitive (self->accept, !busy);
  gtk_widget_hide (self->complaint);
}

void
orr_world_dialog_set_progress (OrrWorldDialog *self, double fraction)
{
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), floor (fraction * 20) / 20);
}

void
orr_world_dialog_fail (OrrWorldDialog *self, const GError *error)
{
  g_autofree char *sentence = error ? orr_sentence_from_message (error->message) : NULL;
  GtkEditable *culprit =
      g_error_matches (error, ORR_WORLD_ERROR, ORR_WORLD_ERROR_LOGIN)    ? self->parts[ORR_ADDRESS_PASSWORD]
      : g_error_matches (error, ORR_WORLD_ERROR, ORR_WORLD_ERROR_EXISTS) ? self->parts[ORR_ADDRESS_WORLD]
                                                                         : self->parts[ORR_ADDRESS_HOST];

  if (!error && !is_busy (self))
    return;
  set_busy (self, FALSE);
  /* The form says where. */
  if (sentence)
    sentence[strcspn (sentence, "\n")] = '\0';
  orr_update_label (self->complaint, sentence);
  gtk_widget_set_visible (self->complaint, sentence != NULL);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_toggle_button_get_active (self->in_file) ? self->path : culprit));
}

static void
fill_in_server (OrrWorldDialog *self, const OrrAddress *address)
{
  g_auto (GStrv) parts = orr_address_split (address);

  for (guint i = 0; i < ORR_N_ADDRESS_PARTS; i++)
    gtk_editable_set_text (self->parts[i], parts[i]);
}

static void
set_path (gpointer self, const char *path)
{
  g_autofree char *text = g_filename_display_name (path);

  gtk_editable_set_text (ORR_WORLD_DIALOG (self)->path, text);
}

void
orr_world_dialog_set_address (OrrWorldDialog *self, const OrrAddress *address)
{
  gtk_toggle_button_set_active (address->is_server ? self->on_server : self->in_file, TRUE);
  if (address->is_server)
    fill_in_server (self, address);
  else
    set_path (self, address->location);
}

/* A server's whole address may be put in the first field of either page. It is spread over the others, so
 * that no password stays in sight. */
static gboolean
spread_address (OrrWorldDialog *self, GtkEditable *field, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (field)));
  g_autoptr (OrrAddress) address = NULL;

  if (!orr_origin_is_on_server (text) || !strstr (text, "://"))
    return TRUE;
  if (!(address = orr_address_parse (text, error)))
    return FALSE;
  gtk_editable_set_text (field, "");
  orr_world_dialog_set_address (self, address);
  return TRUE;
}

static GtkEditable *
get_first_field (OrrWorldDialog *self)
{
  return gtk_toggle_button_get_active (self->in_file) ? self->path : self->parts[ORR_ADDRESS_HOST];
}

static void
spread_pasted (gpointer data)
{
  g_autoptr (OrrWorldDialog) self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    spread_address (self, get_first_field (self), NULL);
}

static void
on_text_inserted (OrrWorldDialog *self, const char *text, int length)
{
  if (length < 0 || length > (int) strlen ("postgresql://"))
    g_idle_add_once (spread_pasted, g_object_ref (self));
}

static OrrAddress *
read_file_address (OrrWorldDialog *self, GError **error)
{
  const char *text = gtk_editable_get_text (self->path);
  gboolean is_bare = self->is_sharing && *text && !orr_address_is_world (text);
  g_autofree char *name =
      g_strconcat (g_str_has_prefix (text, "~/") ? text + 2 : text, is_bare ? ".world" : NULL, NULL);
  g_autofree char *path =
      strstr (name, "://") ? g_strdup (name) : g_canonicalize_filename (name, g_get_home_dir ());

  return orr_address_parse (path, error);
}

static OrrAddress *
read_address (OrrWorldDialog *self, GError **error)
{
  const char *parts[ORR_N_ADDRESS_PARTS];

  if (!spread_address (self, get_first_field (self), error))
    return NULL;
  if (gtk_toggle_button_get_active (self->in_file))
    return read_file_address (self, error);
  for (guint i = 0; i < ORR_N_ADDRESS_PARTS; i++)
    parts[i] = gtk_editable_get_text (self->parts[i]);
  return orr_address_compose (parts, error);
}

static void
on_accept (OrrWorldDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrAddress) address = read_address (self, &error);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->person)));

  if (!address)
    {
      orr_world_dialog_fail (self, error);
      return;
    }
  remember (address, name);
  set_busy (self, TRUE);
  g_signal_emit (self, signals[ACCEPTED], 0, address, name);
}

static void
on_browse (OrrWorldDialog *self)
{
  g_autoptr (OrrAddress) address = read_file_address (self, NULL);

  if (self->is_sharing)
    orr_choose_target (self, _("Name the World"),
                                address ? address->location : _("Untitled.world"), set_path);
  else
    orr_choose_file (self, _("Choose a World"), ORR_FILES_WORLD, address ? address->location : NULL,
                              set_path);
}

static void
on_kind_changed (OrrWorldDialog *self)
{
  gtk_widget_hide (self->complaint);
}

/* Cancelling stops the work first, and only then closes. */
static gboolean
on_close_request (OrrWorldDialog *self)
{
  if (!is_busy (self))
    return FALSE;
  g_signal_emit (self, signals[STOPPED], 0);
  return TRUE;
}

gboolean
orr_world_dialog_is_sharing (OrrWorldDialog *self)
{
  return self->is_sharing;
}

static void
orr_world_dialog_class_init (OrrWorldDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  signals[ACCEPTED] = g_signal_new ("accepted", ORR_TYPE_WORLD_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  signals[STOPPED] =
      g_signal_new ("stopped", ORR_TYPE_WORLD_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-world-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, form);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, complaint);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, in_file);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, on_server);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, path);
  gtk_widget_class_bind_template_child (widget_class, OrrWorldDialog, person);
  for (guint i = 0; i < ORR_N_ADDRESS_PARTS; i++)
    gtk_widget_class_bind_template_child_full (
        widget_class, part_names[i], FALSE,
        (gssize) (offsetof (OrrWorldDialog, parts) + i * sizeof (gpointer)));
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_browse);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_close_request);
}

static void
orr_world_dialog_init (OrrWorldDialog *self)
{
  g_autofree char *name = orr_world_dialog_dup_usual_name ();
  g_autofree char *last = recall ("server");
  g_autoptr (OrrAddress) server = orr_address_parse (last ? last : "postgresql://localhost/postgres", NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_text (self->person, name);
  if (server && server->is_server)
    fill_in_server (self, server);
  g_signal_connect_swapped (gtk_editable_get_delegate (self->path), "insert-text",
                            G_CALLBACK (on_text_inserted), self);
  g_signal_connect_swapped (gtk_editable_get_delegate (self->parts[ORR_ADDRESS_HOST]), "insert-text",
                            G_CALLBACK (on_text_inserted), self);
}

OrrWorldDialog *
orr_world_dialog_new (GtkWindow *parent, const char *suggestion)
{
  OrrWorldDialog *self = g_object_new (ORR_TYPE_WORLD_DIALOG, "transient-for", parent, "title",
                                       suggestion ? _("Share as a World") : _("Join a World"), NULL);

  self->is_sharing = suggestion != NULL;
  gtk_button_set_label (GTK_BUTTON (self->accept), suggestion ? _("_Share") : _("_Join"));
  if (suggestion)
    {
      g_autofree char *name = g_filename_display_basename (suggestion);

      *strrchr (name, '.') = '\0';
      set_path (self, suggestion);
      gtk_editable_set_text (self->parts[ORR_ADDRESS_WORLD], name);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->path));
  return self;
}
