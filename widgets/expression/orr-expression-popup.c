#include "orr-expression-popup.h"

#include <glib/gi18n-lib.h>

/* These few rows are a window on the list, so typing makes no widgets. */
#define N_ROWS 7
#define MAX_MESSAGE_WIDTH 32 /* characters */

struct _OrrExpressionPopup
{
  GtkPopover parent_instance;
  GArray *completions; /* NULL for none */
  guint present, top;
  GtkWidget *list, *hint, *message, *remedy;
};

G_DEFINE_FINAL_TYPE (OrrExpressionPopup, orr_expression_popup, GTK_TYPE_POPOVER)

static guint chosen_signal, mended_signal;

static guint
count (OrrExpressionPopup *self)
{
  return self->completions ? self->completions->len : 0;
}

static void
fill_rows (OrrExpressionPopup *self)
{
  g_autofree char *hint = count (self) > N_ROWS
      ? g_strdup_printf (_("Tab completes · %u of %u"), self->present + 1, count (self))
      : NULL;

  self->top = CLAMP (self->top, MAX (self->present + 1, N_ROWS) - N_ROWS, self->present);
  for (guint i = 0; i < N_ROWS; i++)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), (int) i);
      GtkWidget *box = gtk_list_box_row_get_child (row);
      const OrrCompletion *completion = self->top + i < count (self)
                                            ? &g_array_index (self->completions, OrrCompletion, self->top + i)
                                            : NULL;

      gtk_widget_set_visible (GTK_WIDGET (row), completion != NULL);
      if (!completion)
        continue;
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), completion->label);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), completion->detail);
      if (self->top + i == self->present)
        gtk_list_box_select_row (GTK_LIST_BOX (self->list), row);
    }
  gtk_label_set_text (GTK_LABEL (self->hint), hint ? hint : _("Tab completes"));
}

/* A popover takes its least width, but the height that its text would have on one line. */
static void
make_room (GtkWidget *label)
{
  int characters = (int) MIN (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (label)), -1), MAX_MESSAGE_WIDTH);
  int width, height;

  g_object_set (label, "width-chars", characters, "max-width-chars", characters, "height-request", -1, NULL);
  gtk_widget_measure (label, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (label, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_set_size_request (label, -1, height);
}

void
orr_expression_popup_show (OrrExpressionPopup *self, GArray *completions, const char *message,
                           const char *remedy)
{

  g_clear_pointer (&self->completions, g_array_unref);
  self->completions = completions;
  self->present = self->top = 0;
  if (count (self) == 0 && !message)
    {
      gtk_widget_hide (GTK_WIDGET (self));
      return;
    }
  fill_rows (self);
  gtk_label_set_text (GTK_LABEL (self->message), message ? message : "");
  gtk_widget_set_visible (self->list, count (self) > 0);
  gtk_widget_set_visible (self->hint, count (self) > 0);
  gtk_widget_set_visible (self->message, count (self) == 0);
  gtk_widget_set_visible (self->remedy, count (self) == 0 && remedy);
  gtk_button_set_label (GTK_BUTTON (self->remedy), remedy ? remedy : "");
  make_room (self->message);
  gtk_widget_show (GTK_WIDGET (self));
  gtk_popover_present (GTK_POPOVER (self));
}

const OrrCompletion *
orr_expression_popup_get_present (OrrExpressionPopup *self)
{
  return count (self) > 0 ? &g_array_index (self->completions, OrrCompletion, self->present) : NULL;
}

void
orr_expression_popup_move (OrrExpressionPopup *self, int step)
{
  int n = (int) count (self);

  if (n == 0)
    return;
  self->present = (guint) ((((int) self->present + step) % n + n) % n);
  fill_rows (self);
}

/* The click is claimed before the list sees it, which would take the focus from the entry. */
static void
on_pressed (OrrExpressionPopup *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (GTK_LIST_BOX (self->list), (int) y);

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  if (!row || self->top + (guint) gtk_list_box_row_get_index (row) >= count (self))
    return;
  self->present = self->top + (guint) gtk_list_box_row_get_index (row);
  g_signal_emit (self, chosen_signal, 0);
}

static gboolean
on_scroll (OrrExpressionPopup *self, double dx, double dy)
{
  orr_expression_popup_move (
      self, CLAMP ((int) dy, -(int) self->present, (int) (count (self) - self->present) - 1));
  return TRUE;
}

static GtkWidget *
make_label (const char *style, float align, int max_characters)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", align, "max-width-chars", max_characters,
                                   "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
make_list (OrrExpressionPopup *self)
{
  GtkWidget *list = gtk_list_box_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

  for (guint i = 0; i < N_ROWS; i++)
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);

      gtk_box_append (GTK_BOX (box), make_label ("code", 0, 30));
      gtk_box_append (GTK_BOX (box), make_label ("detail", 1, 32));
      gtk_widget_set_hexpand (gtk_widget_get_last_child (box), TRUE);
      gtk_list_box_append (GTK_LIST_BOX (list), box);
    }
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (list, click);
  gtk_widget_add_controller (list, scroll);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Completions"), -1);
  return list;
}

static void
on_remedy_clicked (OrrExpressionPopup *self)
{
  g_signal_emit (self, mended_signal, 0);
}

static void
orr_expression_popup_init (OrrExpressionPopup *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->list = make_list (self);
  self->hint = make_label ("keys", 0, 40);
  self->message = make_label ("fault", 0, 40);
  g_object_set (self->message, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                PANGO_WRAP_WORD_CHAR, NULL);
  gtk_box_append (box, self->list);
  gtk_box_append (box, self->hint);
  gtk_box_append (box, self->message);
  self->remedy = g_object_new (GTK_TYPE_BUTTON, "focus-on-click", FALSE, "halign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped (self->remedy, "clicked", G_CALLBACK (on_remedy_clicked), self);
  gtk_box_append (box, self->remedy);
  g_object_set (self, "child", box, "autohide", FALSE, "has-arrow", FALSE, "can-focus", FALSE, "halign",
                GTK_ALIGN_START, "hexpand", FALSE, NULL);
  gtk_popover_set_offset (GTK_POPOVER (self), 0, 4);
  gtk_widget_add_css_class (GTK_WIDGET (self), "expression");
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&ORR_EXPRESSION_POPUP (object)->completions, g_array_unref);
  G_OBJECT_CLASS (orr_expression_popup_parent_class)->finalize (object);
}

static void
orr_expression_popup_class_init (OrrExpressionPopupClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  mended_signal = g_signal_new ("mended", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}
