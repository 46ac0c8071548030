#include "orr-color-button.h"

#include "orr-compat.h"
#include "orr-inspector-rows.h"

#include <glib/gi18n.h>

#define N_COLUMNS 7
#define N_CATEGORIES 10

struct _OrrColorButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkWidget *swatch, *label;
  OrrColor color;
};

G_DEFINE_FINAL_TYPE (OrrColorButton, orr_color_button, ADW_TYPE_BIN)

static guint chosen_signal;

static void
choose (gpointer self, OrrColor color)
{
  g_signal_emit (self, chosen_signal, 0, color);
}

static void
on_picked (OrrColorButton *self, GObject *button)
{
  gtk_menu_button_popdown (self->button);
  choose (self, GPOINTER_TO_UINT (g_object_get_data (button, "color")));
}

static void
on_custom (OrrColorButton *self)
{
  gtk_menu_button_popdown (self->button);
  orr_choose_color (self, self->color ? self->color : orr_color_category (0), choose);
}

static GtkWidget *
make_choice (OrrColorButton *self, OrrColor color)
{
  GtkWidget *swatch = orr_swatch_new (20);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", swatch, "has-frame", FALSE, "name",
                                    orr_color_format (color).text, NULL);

  orr_swatch_set_color (swatch, color);
  orr_set_accessible_name (button, orr_color_format (color).text);
  gtk_widget_add_css_class (button, "swatch");
  g_object_set_data (G_OBJECT (button), "color", GUINT_TO_POINTER (color));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_picked), self);
  return button;
}

static void
make_popover (GtkMenuButton *button, gpointer self)
{
  static const guint32 plain[] = { 0xe01b24, 0xffffff, 0x9aa0ab, 0x2a2d35 };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-homogeneous", TRUE, NULL);
  GtkWidget *actions = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, "margin-top", 4, NULL);
  GtkWidget *automatic = gtk_button_new_with_label (_("Automatic"));
  GtkWidget *custom = gtk_button_new_with_label (_("Other…"));

  for (int i = 0; i < N_CATEGORIES + (int) G_N_ELEMENTS (plain); i++)
    gtk_grid_attach (grid,
                     make_choice (self, i < N_CATEGORIES ? orr_color_category ((guint) i)
                                                         : ORR_RGB (plain[i - N_CATEGORIES])),
                     i % N_COLUMNS, i / N_COLUMNS, 1, 1);
  g_signal_connect_swapped (automatic, "clicked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (custom, "clicked", G_CALLBACK (on_custom), self);
  gtk_box_append (GTK_BOX (actions), automatic);
  gtk_box_append (GTK_BOX (actions), custom);
  gtk_grid_attach (grid, actions, 0, 2, N_COLUMNS, 1);
  gtk_menu_button_set_create_popup_func (button, NULL, NULL, NULL);
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", grid, NULL));
}

void
orr_color_button_set_color (OrrColorButton *self, OrrColor color, const char *unset)
{
  self->color = color;
  orr_swatch_set_color (self->swatch, color);
  orr_update_label (self->label, color ? orr_color_format (color).text : unset);
}

static void
orr_color_button_class_init (OrrColorButtonClass *klass)
{
  chosen_signal = g_signal_new ("chosen", ORR_TYPE_COLOR_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
orr_color_button_init (OrrColorButton *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  self->swatch = orr_swatch_new (16);
  self->label = orr_make_label ("", "body");
  gtk_widget_set_hexpand (self->label, TRUE);
  gtk_box_append (GTK_BOX (box), self->swatch);
  gtk_box_append (GTK_BOX (box), self->label);
  self->button = orr_make_wide_menu_button (box);
  orr_set_accessible_name (self->button, _("Colour"));
  gtk_menu_button_set_create_popup_func (self->button, make_popover, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}
