#include "orr-why-row.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

#define INDENT 10
#define MAX_INDENTS 6

G_DEFINE_FINAL_TYPE (OrrWhyRow, orr_why_row, GTK_TYPE_LIST_BOX_ROW)

static GtkWidget *
make_text (const char *style)
{
  GtkWidget *label = orr_make_label ("", style);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 4, "max-width-chars", 1,
                "hexpand", TRUE, "visible", FALSE, NULL);
  return label;
}

static void
show_text (GtkWidget *label, const char *text)
{
  orr_update_label (label, text ? text : "");
  gtk_widget_set_visible (label, text != NULL);
}

gboolean
orr_why_row_is_unfolded (OrrWhyRow *self)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->toggle));
}

void
orr_why_row_set_unfolded (OrrWhyRow *self, gboolean is_unfolded)
{
  if (gtk_widget_get_visible (self->toggle))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->toggle), is_unfolded);
}

guint
orr_why_row_get_first_folded (OrrWhyRow *self)
{
  return !self->effect && self->step->has_main;
}

static void
on_toggled (OrrWhyRow *self)
{
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow),
                                orr_why_row_is_unfolded (self) ? "pan-down-symbolic" : "pan-end-symbolic");
  g_signal_emit_by_name (self, "toggled");
}

void
orr_why_row_set_step (OrrWhyRow *self, OrrWhyStep *step)
{
  const char *reason = step->has_main && !self->effect ? orr_why_step_get_cause (step, 0)->text : NULL;
  g_autofree char *count = NULL;
  guint n_folded;

  self->step = step;
  n_folded = step->causes->len - orr_why_row_get_first_folded (self);
  count = g_strdup_printf (reason ? ngettext ("%u other cause", "%u other causes", n_folded)
                                  : ngettext ("%u cause", "%u causes", n_folded),
                           n_folded);
  show_text (self->time, orr_time_format (step->playhead.time).text);
  show_text (self->effect ? self->detail : self->text, step->text);
  if (!self->effect)
    show_text (self->detail, reason);
  orr_update_label (self->toggle_label, count);
  gtk_widget_set_visible (self->toggle, n_folded > 0);
  orr_set_style (self, "question", g_str_equal (step->kind, "question"));
  orr_set_accessible_name (self, step->text);
  orr_set_tooltip (self, step->text);
}

OrrWhyRow *
orr_why_row_new (OrrWhyRow *effect, const OrrWhyCause *cause)
{
  OrrWhyRow *self = g_object_new (ORR_TYPE_WHY_ROW, NULL);
  int depth = 0;

  self->effect = effect;
  self->cause = cause;
  for (; effect && depth < MAX_INDENTS; effect = effect->effect)
    depth++;
  gtk_widget_set_margin_start (GTK_WIDGET (self), depth * INDENT);
  orr_set_style (self, "side", cause != NULL);
  show_text (self->text, cause ? cause->text : NULL);
  return self;
}

static void
orr_why_row_finalize (GObject *object)
{
  g_clear_pointer (&ORR_WHY_ROW (object)->step, orr_why_step_free);
  G_OBJECT_CLASS (orr_why_row_parent_class)->finalize (object);
}

static void
orr_why_row_class_init (OrrWhyRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_why_row_finalize;
  g_signal_new ("toggled", ORR_TYPE_WHY_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_why_row_init (OrrWhyRow *self)
{
  GtkBox *lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 1));
  GtkBox *foot = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkBox *face = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));

  gtk_box_append (face, self->toggle_label = gtk_label_new (NULL));
  gtk_box_append (face, self->arrow = gtk_image_new_from_icon_name ("pan-end-symbolic"));
  self->toggle = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", face, "has-frame", FALSE, "focusable", FALSE,
                               "visible", FALSE, NULL);
  g_signal_connect_swapped (self->toggle, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (foot, self->time = orr_make_label ("", "time"));
  gtk_widget_set_hexpand (self->time, TRUE);
  gtk_box_append (foot, self->toggle);
  gtk_box_append (lines, self->text = make_text ("text"));
  gtk_box_append (lines, self->detail = make_text ("detail"));
  gtk_box_append (lines, GTK_WIDGET (foot));
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (self), GTK_WIDGET (lines));
}
