#include "orr-window-charts.h"

#include "orr-chart-page.h"
#include "orr-compat.h"
#include "orr-window-private.h"
#include "project/orr-topics.h"

#include <glib/gi18n.h>

static OrrChartPage *
get_page (OrrWindow *self)
{
  return ORR_CHART_PAGE (gtk_stack_get_child_by_name (self->editors, "charts"));
}

static void
add_chart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_chart_page_add (get_page (self), NULL, 0);
}

/* Takes a model of the trace or ORR_NONE, what it shows or "" for the most telling, and a name. */
static void
chart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OrrCargo cargo = { .shows = -1 };
  const char *shows, *name;

  g_variant_get (parameter, "(u&s&s)", &cargo.model, &shows, &name);
  cargo.name = g_intern_string (name);
  for (int i = 0; orr_shows_choices[i].name; i++)
    if (g_str_equal (shows, orr_shows_choices[i].name))
      cargo.shows = i;
  orr_chart_page_add (get_page (self), &cargo, 0);
}

static void
pick_chart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_window_show_editor (self, "charts");
  orr_chart_page_pick (get_page (self));
}

static void
write_chart (gpointer data, const char *path)
{
  OrrWindow *self = data;
  g_autoptr (OrrExportOrder) order = orr_chart_page_order_export (get_page (self));

  if (order)
    orr_worker_export (self->worker, path, order);
}

static void
export_chart_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  write_chart (self, g_variant_get_string (path, NULL));
}

static void
export_chart (GSimpleAction *action, GVariant *extension, gpointer self)
{
  g_autofree char *suffix = g_strconcat ("-chart", g_variant_get_string (extension, NULL), NULL);
  g_autofree char *suggestion = orr_window_suggest_path (self, suffix);

  orr_choose_target (self, _("Export the Chart"), suggestion, write_chart);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  gboolean is_free = orr_window_get_free_document (self) != NULL;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  orr_window_enable (self, "chart pick-chart", is_free);
  orr_window_enable (self, "add-chart",
                     is_free && orr_node_get_model (orr_session_get_selection (self->session)));
  orr_window_enable (self, "export-chart export-chart-file",
                     orr_document_tally (orr_session_get_document (self->session), orr_node_is_chart) > 0);
}

void
orr_window_init_charts (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-chart", add_chart },
    { "chart", chart, "(uss)" },
    { "pick-chart", pick_chart },
    { "export-chart", export_chart, "s" },
    { "export-chart-file", export_chart_file, "s" },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "panes/1", "win.show-editor::charts", N_("Show the Charts"), "<Control>6", TRUE },
    { "edit/3", "win.add-chart", N_("Chart the Selection"), "<Shift>c" },
    { "view/9", "win.pick-chart", N_("Add a Chart…") },
    { N_("export/2/_Chart"), "win.export-chart::.svg", N_("Chart as SVG…") },
    { N_("export/2/_Chart"), "win.export-chart::.png", N_("Chart as PNG…") },
    { N_("export/2/_Chart"), "win.export-chart::.csv", N_("Chart as CSV…") },
  };
  /* clang-format on */
  OrrChartPage *page = orr_chart_page_new (self->session);

  orr_window_add_editor (self, "charts", _("Charts"), GTK_WIDGET (page));
  orr_chart_page_accept_drops (page, gtk_widget_get_last_child (self->editor_buttons));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_enable (self, "add-chart chart pick-chart export-chart export-chart-file", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
}
