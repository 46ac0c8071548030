#include "orr-name-entry.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

/* Any other can still be typed. */
#define MAX_LISTED 300

struct _OrrNameEntry
{
  GtkBox parent_instance;
  GtkEntry *entry;
  GtkWidget *button;
  GStrv choices;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (OrrNameEntry, orr_name_entry, GTK_TYPE_BOX)

static guint edited_signal;

static char *
dup_text (OrrNameEntry *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

static void
on_changed (OrrNameEntry *self)
{
  g_autofree char *text = dup_text (self);

  if (!self->is_showing)
    g_signal_emit (self, edited_signal, 0, text);
}

static void
on_picked (OrrNameEntry *self, GtkListBoxRow *row)
{
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->button));
  gtk_editable_set_text (GTK_EDITABLE (self->entry),
                         gtk_label_get_text (GTK_LABEL (gtk_list_box_row_get_child (row))));
}

static void
make_list (GtkMenuButton *button, gpointer data)
{
  OrrNameEntry *self = data;
  GtkWidget *list = gtk_list_box_new ();
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                      "propagate-natural-width", TRUE, "max-content-height", 300, NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, "has-arrow", FALSE, NULL);

  for (guint i = 0; i < MAX_LISTED && self->choices[i]; i++)
    {
      GtkWidget *label = orr_make_label (self->choices[i], NULL);

      gtk_label_set_width_chars (GTK_LABEL (label),
                                 (int) CLAMP (g_utf8_strlen (self->choices[i], -1), 8, 40));
      gtk_list_box_append (GTK_LIST_BOX (list), label);
    }
  gtk_list_box_set_selection_mode (GTK_LIST_BOX (list), GTK_SELECTION_NONE);
  gtk_widget_add_css_class (popover, "name-list");
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_picked), self);
  gtk_menu_button_set_popover (button, popover);
}

void
orr_name_entry_show (OrrNameEntry *self, const char *text, const char *guess, GStrv choices)
{
  g_autofree char *shown = dup_text (self);

  self->is_showing = TRUE;
  if (!g_str_equal (shown, text))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  self->is_showing = FALSE;
  gtk_entry_set_placeholder_text (self->entry, guess ? guess : "");
  gtk_widget_set_visible (self->button, choices[0] != NULL);
  g_strfreev (self->choices);
  self->choices = choices;
}

static void
orr_name_entry_finalize (GObject *object)
{
  g_strfreev (ORR_NAME_ENTRY (object)->choices);
  G_OBJECT_CLASS (orr_name_entry_parent_class)->finalize (object);
}

static void
orr_name_entry_class_init (OrrNameEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_name_entry_finalize;
  edited_signal = g_signal_new ("edited", ORR_TYPE_NAME_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
orr_name_entry_init (OrrNameEntry *self)
{
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "hexpand", TRUE,
                              "activates-default", TRUE, NULL);
  self->button = gtk_menu_button_new ();
  orr_set_accessible_name (self->button, _("Choose"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->button), make_list, self, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "linked");
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (self), self->button);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
}
