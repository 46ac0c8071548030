/* What can be done to one chart. */

#include "orr-chart-private.h"

#include "model/orr-edit.h"
#include "orr-menus.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* NULL unless it can be edited. */
static const OrrNode *
get_free_chart (OrrChartCard *self)
{
  return self->page && orr_chart_page_get_free_document (self->page) ? orr_chart_card_get_node (self) : NULL;
}

static void
set_kind (GSimpleAction *action, GVariant *kind, gpointer data)
{
  OrrChartCard *self = data;

  if (get_free_chart (self))
    orr_edit_set (orr_session_get_document (self->page->session), get_free_chart (self), "kind",
                  (OrrDatum){ g_variant_get_int32 (kind) }, FALSE);
}

static void
remove_node (GSimpleAction *action, GVariant *series, gpointer data)
{
  OrrChartCard *self = data;
  OrrDocument *document = get_free_chart (self) ? orr_session_get_document (self->page->session) : NULL;
  const OrrNode *node =
      document ? orr_document_lookup (document, series ? g_variant_get_uint64 (series) : self->chart) : NULL;

  if (node)
    orr_edit_remove (document, node);
}

static void
rename_chart (GSimpleAction *action, GVariant *unused, gpointer data)
{
  OrrChartCard *self = data;

  if (get_free_chart (self))
    orr_session_reveal (self->page->session, get_free_chart (self), "title");
}

static void
export_chart (GSimpleAction *action, GVariant *extension, gpointer data)
{
  OrrChartCard *self = data;

  self->page->current = self->chart;
  gtk_widget_activate_action_variant (GTK_WIDGET (self), "win.export-chart", extension);
}

static void
append_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static GMenu *
build_series_menu (OrrChartCard *self, const OrrNode *chart)
{
  const OrrStage *stage = orr_project_get_stage (orr_session_get_project (self->page->session));
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < orr_node_count_children (chart); i++)
    if (orr_node_get_child (chart, i)->type == &orr_chart_series_type)
      {
        OrrTopic topic = orr_topic_from_series (stage->in.document, orr_node_get_child (chart, i));
        g_autofree char *name = orr_topic_dup_name (&topic, stage);

        append_item (menu, name, "chart.remove-series",
                     g_variant_new_uint64 (orr_node_get_child (chart, i)->id));
      }
  return menu;
}

static GMenu *
build_menu (OrrChartCard *self)
{
  const OrrNode *chart = get_free_chart (self);
  g_autoptr (GMenu) kinds = g_menu_new ();
  g_autoptr (GMenu) edits = g_menu_new ();
  g_autoptr (GMenu) series = chart ? build_series_menu (self, chart) : NULL;
  GMenu *menu = g_menu_new ();

  ORR_MENU_APPEND_SECTION (menu, _("Export as SVG…"), "chart.export::.svg",
                                    _("Export as PNG…"), "chart.export::.png",
                                       _("Export as CSV…"), "chart.export::.csv");
  if (!chart)
    return menu;
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "kind")),
                             g_variant_new_int32 ((int) orr_node_get (chart, "kind")->integer));
  for (int kind = 0; orr_charted_choices[kind].name; kind++)
    append_item (kinds, _(orr_charted_choices[kind].label), "chart.kind", g_variant_new_int32 (kind));
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (kinds));
  g_menu_append (edits, _("Change the Title…"), "chart.rename");
  if (g_menu_model_get_n_items (G_MENU_MODEL (series)) > 1)
    g_menu_append_submenu (edits, _("Remove a Series"), G_MENU_MODEL (series));
  g_menu_append (edits, _("Remove the Chart"), "chart.remove");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (edits));
  return menu;
}

void
orr_chart_card_pop_up_menu (OrrChartCard *self, double x, double y)
{
  g_autoptr (GMenu) menu = build_menu (self);

  orr_menus_pop_up (GTK_WIDGET (self), G_MENU_MODEL (menu), x, y);
}

static void
prepare_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GMenu) menu = build_menu (self);

  gtk_menu_button_set_popover (
      button, gtk_popover_menu_new_from_model_full (G_MENU_MODEL (menu), GTK_POPOVER_MENU_NESTED));
}

GtkWidget *
orr_chart_card_init_menu (OrrChartCard *self)
{
  static const GActionEntry entries[] = {
    { "kind", NULL, "i", "0", set_kind },  { "remove", remove_node },
    { "remove-series", remove_node, "t" }, { "rename", rename_chart },
    { "export", export_chart, "s" },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE, NULL);

  self->actions = G_ACTION_MAP (actions);
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "chart", G_ACTION_GROUP (actions));
  orr_set_tooltip (button, _("Kind of Chart, Export and More"));
  orr_set_accessible_name (button, _("Chart Menu"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), prepare_menu, self, NULL);
  return button;
}
