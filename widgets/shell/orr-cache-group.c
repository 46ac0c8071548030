#include "orr-cache-group.h"

#include "base/orr-cache.h"
#include "orr-compat.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define GB 1e9
#define MAX_LIMIT 100000 /* GB */

static void
show_subtitle (GtkWidget *group, const char *row, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_action_row_set_subtitle (g_object_get_data (G_OBJECT (group), row), markup);
}

static void
show_cache (GtkWidget *group)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autoptr (GArray) entries = orr_cache_list ();
  g_autofree char *folder = g_filename_display_name (settings.folder);
  g_autofree char *size = g_format_size (orr_cache_measure (entries));
  g_autofree char *use =
      g_strdup_printf (ngettext ("%s for %u log", "%s for %u logs", entries->len), size, entries->len);

  show_subtitle (group, "folder", folder);
  show_subtitle (group, "use", entries->len > 0 ? use : _("Nothing"));
}

/* @error is NULL if the change was made. */
static void
follow_change (GtkWidget *group, const GError *error)
{
  if (error)
    orr_show_error (group, _("Could Not Change the Cache"), error->message);
  show_cache (group);
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, GtkWidget *group)
{
  g_autoptr (GError) error = NULL;

  orr_cache_set_off (!gtk_switch_get_active (toggle), &error);
  follow_change (group, error);
}

static void
on_spun (GtkSpinButton *spin, GtkWidget *group)
{
  g_autoptr (GError) error = NULL;

  orr_cache_set_limit ((guint64) (gtk_spin_button_get_value (spin) * GB), &error);
  follow_change (group, error);
}

static void
move_to (gpointer group, const char *folder)
{
  g_autoptr (GError) error = NULL;

  orr_cache_set_folder (folder, &error);
  follow_change (group, error);
}

static void
on_move (GtkButton *button, GtkWidget *group)
{
  orr_choose_folder (group, _("Folder for Large Logs"), move_to);
}

static void
on_clear (GtkButton *button, GtkWidget *group)
{
  g_autoptr (GError) error = NULL;

  orr_cache_trim (0, &error);
  follow_change (group, error);
}

/* With @variable set in the environment, a change here would do nothing. It may be NULL. */
static AdwActionRow *
add_row (AdwPreferencesGroup *group, const char *title, GtkWidget *control, const char *variable)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_widget_set_sensitive (control, !variable || !g_getenv (variable));
  adw_action_row_add_suffix (row, control);
  adw_preferences_group_add (group, GTK_WIDGET (row));
  if (GTK_IS_BUTTON (control))
    return row;
  orr_set_accessible_name (control, title);
  adw_action_row_set_activatable_widget (row, control);
  return row;
}

AdwPreferencesGroup *
orr_cache_group_new (void)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _("Cache"), NULL);
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "active", !settings.is_off, NULL);
  GtkWidget *spin = gtk_spin_button_new_with_range (0, MAX_LIMIT, 1);
  GtkWidget *move = gtk_button_new_with_label (_("Change…"));
  GtkWidget *clear = gtk_button_new_with_label (_("Clear"));

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), (double) settings.limit / GB);
  g_object_set (spin, "width-chars", 7, "max-width-chars", 7, NULL);
  adw_action_row_set_subtitle (add_row (group, _("Keep large logs on disk"), toggle, "ORRERY_CACHE"),
                                        _("They need little memory, and open at once the next time"));
  g_object_set_data (G_OBJECT (group), "folder", add_row (group, _("Folder"), move, "ORRERY_CACHE"));
  adw_action_row_set_subtitle (add_row (group, _("Limit (GB)"), spin, "ORRERY_CACHE_LIMIT"),
                                        _("The logs that were opened longest ago make room"));
  g_object_set_data (G_OBJECT (group), "use", add_row (group, _("In use"), clear, NULL));
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), group);
  g_signal_connect (spin, "value-changed", G_CALLBACK (on_spun), group);
  g_signal_connect (move, "clicked", G_CALLBACK (on_move), group);
  g_signal_connect (clear, "clicked", G_CALLBACK (on_clear), group);
  show_cache (GTK_WIDGET (group));
  return group;
}
