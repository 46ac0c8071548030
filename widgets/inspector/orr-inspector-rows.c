#include "orr-inspector-rows.h"
#include "orr-ui.h"
#include "orr-why-menu.h"

#include <glib/gi18n.h>

#define CAPTION_WIDTH 116
#define MAX_FACTS 40

GtkWidget *
orr_make_caption (const char *text)
{
  GtkWidget *caption = g_object_new (GTK_TYPE_BOX, "width-request", CAPTION_WIDTH, "hexpand", FALSE, NULL);
  GtkWidget *label = orr_make_label (text, "dim-label");

  g_object_set (label, "max-width-chars", 1, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (caption, "name");
  gtk_box_append (GTK_BOX (caption), label);
  return caption;
}

GtkMenuButton *
orr_make_wide_menu_button (GtkWidget *child)
{
  GtkMenuButton *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", child, "always-show-arrow", TRUE, NULL);

  gtk_widget_set_halign (gtk_widget_get_parent (child), GTK_ALIGN_FILL);
  return button;
}

GtkWidget *
orr_make_hint (const char *text)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 1, NULL);

  gtk_widget_set_css_classes (label, (const char *[]){ "dim-label", "caption", "hint", NULL });
  return label;
}

struct _OrrSection
{
  GtkBox parent_instance;
  GtkWidget *heading, *toggle, *arrow, *title, *note, *rows;
};

G_DEFINE_FINAL_TYPE (OrrSection, orr_section, GTK_TYPE_BOX)

static guint unfolded_signal;

gboolean
orr_section_is_folded (OrrSection *self)
{
  return !gtk_widget_get_visible (self->rows);
}

void
orr_section_set_folded (OrrSection *self, gboolean folded)
{
  if (folded == orr_section_is_folded (self))
    return;
  gtk_widget_set_visible (self->rows, !folded);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow), folded ? "pan-end-symbolic" : "pan-down-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_STATE_EXPANDED, !folded, -1);
  if (!folded)
    g_signal_emit (self, unfolded_signal, 0);
}

static void
on_toggled (OrrSection *self)
{
  orr_section_set_folded (self, !orr_section_is_folded (self));
}

void
orr_section_set_title (OrrSection *self, const char *title)
{
  gtk_widget_set_visible (self->heading, title != NULL);
  if (!title)
    orr_section_set_folded (self, FALSE);
  else if (!g_str_equal (gtk_label_get_text (GTK_LABEL (self->title)), title))
    {
      gtk_label_set_text (GTK_LABEL (self->title), title);
      orr_set_accessible_name (self->toggle, title);
    }
}

void
orr_section_set_note (OrrSection *self, const char *note)
{
  orr_update_label (self->note, note);
}

GtkWidget *
orr_section_add_button (OrrSection *self, const char *icon, const char *tooltip, const char *action)
{
  GtkWidget *button = orr_make_icon_button (icon, tooltip);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (self->heading), button);
  return button;
}

void
orr_section_append (OrrSection *self, GtkWidget *row)
{
  gtk_box_append (GTK_BOX (self->rows), row);
}

OrrSection *
orr_section_new (const char *title)
{
  OrrSection *self = g_object_new (ORR_TYPE_SECTION, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  orr_section_set_title (self, title);
  return self;
}

static void
orr_section_class_init (OrrSectionClass *klass)
{
  unfolded_signal =
      g_signal_new ("unfolded", ORR_TYPE_SECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_section_init (OrrSection *self)
{
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (line, self->title = orr_make_label ("", "heading"));
  gtk_box_append (line, self->note = orr_make_label ("", "subtitle"));
  gtk_box_append (line, self->arrow = gtk_image_new_from_icon_name ("pan-down-symbolic"));
  self->toggle = g_object_new (GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE, "hexpand", TRUE,
                               "focus-on-click", FALSE, NULL);
  self->heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
  gtk_widget_add_css_class (self->toggle, "fold");
  gtk_widget_add_css_class (self->heading, "section");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_STATE_EXPANDED, TRUE, -1);
  g_signal_connect_swapped (self->toggle, "clicked", G_CALLBACK (on_toggled), self);
  gtk_box_append (GTK_BOX (self->heading), self->toggle);
  gtk_box_append (GTK_BOX (self), self->heading);
  gtk_box_append (GTK_BOX (self), self->rows);
}

struct _OrrInspectorFacts
{
  GtkBox parent_instance;
  GtkWidget *last; /* the row that was last filled, or NULL */
  guint count;
};

G_DEFINE_FINAL_TYPE (OrrInspectorFacts, orr_inspector_facts, GTK_TYPE_BOX)

static GtkWidget *
find_spare (OrrInspectorFacts *self)
{
  return self->last ? gtk_widget_get_next_sibling (self->last)
                    : gtk_widget_get_first_child (GTK_WIDGET (self));
}

static void
fill_fact (OrrInspectorFacts *self, const char *name, const char *value, const char *tooltip)
{
  GtkWidget *row = find_spare (self);

  if (!row)
    {
      GtkWidget *label = orr_make_label ("", "numeric");

      g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 5, "max-width-chars", 1,
                    "hexpand", TRUE, NULL);
      gtk_box_append (GTK_BOX (self), row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
      gtk_widget_add_css_class (row, "fact");
      gtk_box_append (GTK_BOX (row), orr_make_caption (""));
      gtk_box_append (GTK_BOX (row), label);
    }
  orr_update_label (gtk_widget_get_first_child (gtk_widget_get_first_child (row)), name);
  orr_update_label (gtk_widget_get_last_child (row), value);
  if (g_strcmp0 (orr_get_tooltip (row), tooltip) != 0)
    orr_set_tooltip (row, tooltip);
  gtk_widget_set_visible (row, TRUE);
  orr_why_menu_offer (row, NULL);
  self->last = row;
}

void
orr_inspector_facts_offer_why (OrrInspectorFacts *self, const char *name)
{
  if (self->count <= MAX_FACTS)
    orr_why_menu_offer (self->last, name);
}

void
orr_inspector_facts_add (OrrInspectorFacts *self, const char *name, const char *value, const char *tooltip)
{
  if (self->count++ < MAX_FACTS)
    fill_fact (self, name, value, tooltip);
}

guint
orr_inspector_facts_finish (OrrInspectorFacts *self)
{
  guint count = self->count;
  g_autofree char *rest = count > MAX_FACTS ? g_strdup_printf (_("and %'u more"), count - MAX_FACTS) : NULL;

  if (rest)
    fill_fact (self, "", rest, NULL);
  for (GtkWidget *row = find_spare (self); row; row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  self->last = NULL;
  self->count = 0;
  return count;
}

OrrInspectorFacts *
orr_inspector_facts_new (void)
{
  return g_object_new (ORR_TYPE_FACTS, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top", 2, "visible",
                       FALSE, NULL);
}

static void
orr_inspector_facts_class_init (OrrInspectorFactsClass *klass)
{
}

static void
orr_inspector_facts_init (OrrInspectorFacts *self)
{
}
