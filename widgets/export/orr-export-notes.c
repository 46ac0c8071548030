#include "orr-export-notes.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

void
orr_export_notes_close (GtkWidget *notes)
{
  gtk_overlay_remove_overlay (GTK_OVERLAY (gtk_widget_get_parent (notes)), notes);
}

static GtkWidget *
make_list (const char *const *lines)
{
  GtkWidget *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, "margin-end", 10, NULL);

  for (int i = 0; lines[i]; i++)
    {
      gtk_grid_attach (GTK_GRID (grid), g_object_new (GTK_TYPE_LABEL, "label", "•", "yalign", 0.0, NULL), 0,
                       i, 1, 1);
      gtk_grid_attach (GTK_GRID (grid),
                       g_object_new (GTK_TYPE_LABEL, "label", lines[i], "xalign", 0.0, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 56, "max-width-chars",
                                     56, "selectable", TRUE, NULL),
                       1, i, 1, 1);
    }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "propagate-natural-height", TRUE, "max-content-height", 260, "margin-top", 8, NULL);
}

GtkWidget *
orr_export_notes_new (const char *heading, const char *const *lines)
{
  GtkWidget *card =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_CENTER,
                    "valign", GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, "css-classes",
                    (const char *[]){ "floating", "export-notes", NULL }, NULL);
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = orr_make_label (heading, "heading");
  GtkWidget *close = orr_make_icon_button ("window-close-symbolic", _("Close the Notes"));

  g_object_set (title, "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (orr_export_notes_close), card);
  gtk_box_append (GTK_BOX (top), title);
  gtk_box_append (GTK_BOX (top), close);
  gtk_box_append (GTK_BOX (card), top);
  gtk_box_append (GTK_BOX (card), orr_make_label (_("What was left out or changed:"), "dim-label"));
  gtk_box_append (GTK_BOX (card), make_list (lines));
  return card;
}
