#include "orr-file-rows.h"

#include "orr-recent.h"
#include "orr-ui.h"
#include "project/orr-project-saving.h"

#include <glib/gi18n.h>

AdwActionRow *
orr_file_row_new (const char *icon, const char *title, const char *subtitle)
{
  g_autofree char *escaped_title = g_markup_escape_text (title, -1);
  g_autofree char *escaped_subtitle = g_markup_escape_text (subtitle, -1);

  return g_object_new (ADW_TYPE_ACTION_ROW, "icon-name", icon, "title", escaped_title, "subtitle",
                       escaped_subtitle, "title-lines", 1, "subtitle-lines", 1, NULL);
}

char *
orr_describe_moment (gint64 seconds)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (seconds);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  gboolean is_today = then && g_date_time_get_year (then) == g_date_time_get_year (now) &&
                      g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now);

  /* Translators: these are formats of g_date_time_format(). xgettext:no-c-format */
  return g_date_time_format (then ? then : now,
                             is_today ? _("today at %H:%M") : _("on %-d %B %Y at %H:%M"));
}

char *
orr_journal_dup_action (const OrrLeftJournal *journal, const char *action)
{
  g_autofree char *name = g_filename_display_basename (journal->path);

  return g_strconcat (action, "::", name, NULL);
}

static char *
describe_journal (const OrrLeftJournal *journal)
{
  g_autofree char *moment = orr_describe_moment (journal->time);
  g_autofree char *folder = orr_describe_folder (journal->head.origin);
  OrrFileState state = orr_journal_head_check_file (&journal->head);

  return g_strdup_printf (_("Edited %s · %s"), moment,
                             journal->head.home != ORR_HOME_FILE ? _("never saved")
                                                                 : state == ORR_FILE_GONE
                             ? _("its file is gone")
                             : state == ORR_FILE_CHANGED
                             ? _("its file has changed since")
                             : folder);
}

static GtkWidget *
add_button (AdwActionRow *row, const OrrLeftJournal *journal, const char *label, const char *action,
            const char *style)
{
  g_autofree char *detailed = orr_journal_dup_action (journal, action);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), detailed);
  gtk_widget_add_css_class (button, style);
  adw_action_row_add_suffix (row, button);
  return button;
}

GtkWidget *
orr_journal_row_new (const OrrLeftJournal *journal)
{
  g_autofree char *name = g_filename_display_basename (journal->head.origin);
  g_autofree char *subtitle = describe_journal (journal);
  AdwActionRow *row = orr_file_row_new ("document-revert-symbolic", name, subtitle);

  add_button (row, journal, _("Discard…"), "win.discard-journal", "flat");
  adw_action_row_set_activatable_widget (
      row, add_button (row, journal, _("Recover"), "win.recover", "suggested-action"));
  return GTK_WIDGET (row);
}

void
orr_list_box_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)))
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
