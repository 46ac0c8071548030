#include "orr-option-button.h"

#include "orr-inspector-rows.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 40
#define MAX_UNSEARCHED 10

struct _OrrOptionButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkWidget *label;
  GtkWidget *search, *note; /* these are made with the popover */
  GtkListBox *rows;
  OrrListOptionsFunc list;
  OrrMakePopoverFunc substitute;
  gpointer data;
  GArray *options;
  guint current;
};

G_DEFINE_FINAL_TYPE (OrrOptionButton, orr_option_button, ADW_TYPE_BIN)

static guint chosen_signal;

static GtkWidget *
make_row (const OrrOption *option, gboolean is_current)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = orr_make_label (option->label, NULL);
  GtkWidget *detail = orr_make_label (option->detail ? option->detail : "", "subtitle");

  g_object_set (label, "max-width-chars", 28, NULL);
  g_object_set (detail, "max-width-chars", 18, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), detail);
  if (is_current)
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("object-select-symbolic"));
  return box;
}

static void
fill (OrrOptionButton *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->rows, 0)))
    gtk_list_box_remove (self->rows, GTK_WIDGET (row));
  g_clear_pointer (&self->options, g_array_unref);
  self->current = G_MAXUINT;
  self->options = self->list (self->data, gtk_editable_get_text (GTK_EDITABLE (self->search)), MAX_SHOWN + 1,
                              &self->current);
  for (guint i = 0; i < MIN (self->options->len, MAX_SHOWN); i++)
    gtk_list_box_append (self->rows,
                         make_row (&g_array_index (self->options, OrrOption, i), i == self->current));
  orr_update_label (self->note, self->options->len > 0 ? _("Type to find others") : _("Nothing to choose"));
  gtk_widget_set_visible (self->note, self->options->len == 0 || self->options->len > MAX_SHOWN);
}

static void
choose (OrrOptionButton *self, guint index)
{
  g_autoptr (GArray) options = g_array_ref (self->options);

  if (index >= options->len)
    return;
  gtk_menu_button_popdown (self->button);
  g_signal_emit (self, chosen_signal, 0, &g_array_index (options, OrrOption, index));
}

static void
on_row_activated (OrrOptionButton *self, GtkListBoxRow *row)
{
  choose (self, (guint) gtk_list_box_row_get_index (row));
}

static void
on_search_activated (OrrOptionButton *self)
{
  choose (self, 0);
}

static void
on_mapped (OrrOptionButton *self)
{
  GtkListBoxRow *row =
      gtk_list_box_get_row_at_index (self->rows, self->current < MAX_SHOWN ? (int) self->current : 0);

  if (gtk_widget_get_visible (self->search))
    gtk_widget_grab_focus (self->search);
  else if (row)
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
make_popover (OrrOptionButton *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL);

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), NULL);
  self->rows = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->note = orr_make_label ("", "subtitle");
  orr_set_accessible_name (self->search, _("Search"));
  gtk_widget_add_css_class (popover, "options");
  gtk_box_append (box, self->search);
  gtk_box_append (
      box, g_object_new (
               GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height", 330,
               "propagate-natural-height", TRUE, "propagate-natural-width", TRUE, "child",
               g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", self->rows, NULL), NULL));
  gtk_box_append (box, self->note);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (on_search_activated), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_menu_button_popdown), self->button);
  g_signal_connect_swapped (self->rows, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_data (popover, "show", G_CALLBACK (on_mapped), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_menu_button_set_popover (self->button, popover);
}

static void
prepare (GtkMenuButton *button, gpointer data)
{
  OrrOptionButton *self = data;

  GtkWidget *substitute = self->substitute ? self->substitute (self->data) : NULL;

  if (substitute)
    {
      gtk_menu_button_set_popover (button, substitute);
      self->rows = NULL;
      return;
    }
  if (!self->rows)
    make_popover (self);
  g_signal_handlers_block_by_func (self->search, fill, self);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  g_signal_handlers_unblock_by_func (self->search, fill, self);
  fill (self);
  gtk_widget_set_visible (self->search, self->options->len > MAX_UNSEARCHED);
  gtk_widget_set_size_request (GTK_WIDGET (self->rows), gtk_widget_get_width (GTK_WIDGET (self)) - 12, -1);
}

GtkWidget *
orr_option_button_new (const char *name, OrrListOptionsFunc list, OrrMakePopoverFunc substitute,
                       gpointer data)
{
  OrrOptionButton *self = g_object_new (ORR_TYPE_OPTION_BUTTON, NULL);

  self->list = list;
  self->substitute = substitute;
  self->data = data;
  orr_set_accessible_name (self->button, name);
  return GTK_WIDGET (self);
}

void
orr_option_button_set_label (OrrOptionButton *self, const char *label)
{
  orr_update_label (self->label, label);
}

static void
orr_option_button_finalize (GObject *object)
{
  g_clear_pointer (&ORR_OPTION_BUTTON (object)->options, g_array_unref);
  G_OBJECT_CLASS (orr_option_button_parent_class)->finalize (object);
}

static void
orr_option_button_class_init (OrrOptionButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_option_button_finalize;
  chosen_signal = g_signal_new ("chosen", ORR_TYPE_OPTION_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
orr_option_button_init (OrrOptionButton *self)
{
  self->label = orr_make_label ("", "body");
  g_object_set (self->label, "hexpand", TRUE, "max-width-chars", 1, NULL);
  self->button = orr_make_wide_menu_button (self->label);
  gtk_menu_button_set_create_popup_func (self->button, prepare, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}
