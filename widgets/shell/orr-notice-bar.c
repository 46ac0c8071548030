#include "orr-notice-bar.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

struct _OrrNoticeBar
{
  GtkBox parent_instance;
  GtkLabel *label;
  GtkWidget *buttons[ORR_NOTICE_BUTTONS];
};

G_DEFINE_FINAL_TYPE (OrrNoticeBar, orr_notice_bar, GTK_TYPE_BOX)

/* GTK warns if it ever sees an action with the wrong kind of target. */
static void
set_button (GtkWidget *button, const char *label, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (action, &name, &target, NULL);
  g_object_set (button, "label", label, "action-name", NULL, "action-target", target, "action-name", name,
                NULL);
}

void
orr_notice_bar_set (OrrNoticeBar *self, OrrNotice notice)
{
  if (!g_str_equal (gtk_label_get_text (self->label), notice.text ? notice.text : ""))
    gtk_widget_set_visible (GTK_WIDGET (self), notice.text != NULL);
  orr_update_label (self->label, notice.text);
  orr_set_tooltip (GTK_WIDGET (self->label), notice.text);
  for (guint i = 0; notice.text && i < ORR_NOTICE_BUTTONS; i++)
    {
      gtk_widget_set_visible (self->buttons[i], notice.buttons[i].label != NULL);
      if (notice.buttons[i].label)
        set_button (self->buttons[i], notice.buttons[i].label, notice.buttons[i].action);
    }
}

static void
dismiss (GtkWidget *self)
{
  gtk_widget_set_visible (self, FALSE);
}

static void
orr_notice_bar_class_init (OrrNoticeBarClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void
orr_notice_bar_init (OrrNoticeBar *self)
{
  GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");
  GtkWidget *cross = orr_make_icon_button ("window-close-symbolic", _("Dismiss"));

  g_object_set (self, "spacing", 8, "visible", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "notice");
  gtk_widget_add_css_class (GTK_WIDGET (self), "bar");
  gtk_widget_add_css_class (icon, "warning");
  gtk_box_append (GTK_BOX (self), icon);
  self->label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "wrap", TRUE, "wrap-mode",
                              PANGO_WRAP_WORD_CHAR, "lines", 3, "max-width-chars", 1, "xalign", 0.0,
                              "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));
  for (guint i = 0; i < ORR_NOTICE_BUTTONS; i++)
    gtk_box_append (GTK_BOX (self),
                    self->buttons[i] = g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL));
  gtk_widget_set_valign (cross, GTK_ALIGN_CENTER);
  g_signal_connect_swapped (cross, "clicked", G_CALLBACK (dismiss), self);
  gtk_box_append (GTK_BOX (self), cross);
}
