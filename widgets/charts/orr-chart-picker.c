/* A list of what there is to chart, which starts with the selected model. */

#include "orr-chart-private.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

#define MAX_ROWS 60

typedef struct
{
  OrrChartPage *page;
  OrrId chart;
  GtkWidget *button, *entry, *list;
  GArray *topics; /* or NULL */
} Picker;

static void
picker_free (gpointer data)
{
  g_clear_pointer (&((Picker *) data)->topics, g_array_unref);
  g_free (data);
}

static GtkWidget *
make_row (const OrrTopic *topic, const OrrStage *stage)
{
  static const char *const icons[] = { "orr-variable-symbolic", "orr-port-symbolic", "orr-port-symbolic",
                                       "orr-state-symbolic",    "orr-log-symbolic",  "orr-cells-symbolic" };
  g_autofree char *name = orr_topic_dup_name (topic, stage);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (row), gtk_image_new_from_icon_name (icons[topic->shows]));
  gtk_box_append (GTK_BOX (row), orr_make_label (name, NULL));
  return row;
}

static void
fill (Picker *self)
{
  OrrProject *project = orr_session_get_project (self->page->session);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0));)
    gtk_list_box_remove (GTK_LIST_BOX (self->list), GTK_WIDGET (row));
  g_clear_pointer (&self->topics, g_array_unref);
  self->topics = orr_topics_search (project, gtk_editable_get_text (GTK_EDITABLE (self->entry)),
                                    orr_session_get_selected_actor (self->page->session), MAX_ROWS);
  for (guint i = 0; i < self->topics->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (self->list), make_row (&g_array_index (self->topics, OrrTopic, i),
                                                              orr_project_get_stage (project)));
}

static void
choose (Picker *self, guint index)
{
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (OrrTopic));

  if (index >= self->topics->len)
    return;
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->button));
  orr_chart_page_add_topics (
      self->page, g_array_append_val (chosen, g_array_index (self->topics, OrrTopic, index)), self->chart);
}

static void
on_row_activated (Picker *self, GtkListBoxRow *row)
{
  choose (self, (guint) gtk_list_box_row_get_index (row));
}

static void
on_entered (Picker *self)
{
  choose (self, 0);
}

static void
make_popover (Picker *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6),
            *nothing = gtk_label_new (_("Nothing to chart has such a name."));

  self->entry =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("A model, variable or port"), NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "chart-topics", NULL }, NULL);
  gtk_widget_add_css_class (nothing, "dim-label");
  gtk_list_box_set_placeholder (GTK_LIST_BOX (self->list), nothing);
  orr_set_accessible_name (self->entry, _("What to chart"));
  gtk_box_append (GTK_BOX (box), self->entry);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "width-request", 280, "height-request", 280, NULL));
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (self->button),
                               g_object_new (GTK_TYPE_POPOVER, "child", box, NULL));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_menu_button_popdown), self->button);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}

static void
prepare (GtkMenuButton *button, gpointer data)
{
  Picker *self = data;

  if (!self->entry)
    make_popover (self);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  fill (self);
}

GtkWidget *
orr_chart_picker_new (OrrChartPage *page, OrrId chart)
{
  Picker *self = g_new (Picker, 1);

  *self = (Picker){ page, chart, g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, NULL) };
  if (chart)
    {
      gtk_menu_button_set_icon_name (GTK_MENU_BUTTON (self->button), "list-add-symbolic");
      orr_set_tooltip (self->button, _("Add a Series"));
      orr_set_accessible_name (self->button, _("Add a Series"));
    }
  else
    gtk_menu_button_set_label (GTK_MENU_BUTTON (self->button), _("Add a Chart"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->button), prepare, self, picker_free);
  return self->button;
}
