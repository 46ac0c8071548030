#include "orr-chart-private.h"

#include <glib/gi18n.h>

#define CARGO "orr-cargo"
#define PAGE "orr-chart-page"
#define TARGET_STYLE "chart-target"

static OrrChartPage *
find_page (GtkWidget *widget)
{
  return gtk_widget_get_root (widget) ? g_object_get_data (G_OBJECT (gtk_widget_get_root (widget)), PAGE)
                                      : NULL;
}

void
orr_chart_page_accept_drops (OrrChartPage *self, GtkWidget *tab)
{
  self->tab = tab;
  g_object_set_data (G_OBJECT (gtk_widget_get_root (tab)), PAGE, self);
}

static void
set_target (OrrChartPage *self, GtkWidget *target)
{
  if (target == self->target)
    return;
  if (self->target)
    gtk_widget_remove_css_class (self->target, TARGET_STYLE);
  if (target)
    gtk_widget_add_css_class (target, TARGET_STYLE);
  g_set_weak_pointer (&self->target, target);
  gtk_widget_set_visible (self->landing, target && self->cards->len > 0);
}

gboolean
orr_charting_hover (GtkWidget *source, double x, double y)
{
  OrrChartPage *self = find_page (source);
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (source)), *under;

  if (!self || !orr_chart_page_get_free_document (self) ||
      !gtk_widget_translate_coordinates (source, root, x, y, &x, &y))
    return FALSE;
  under = gtk_widget_pick (root, x, y, GTK_PICK_DEFAULT);
  while (under && under != self->tab && under != GTK_WIDGET (self) && !ORR_IS_CHART_CARD (under))
    under = gtk_widget_get_parent (under);
  if (under == self->tab && self->target != self->tab)
    gtk_widget_activate_action (under, "win.show-editor", "s", "charts");
  set_target (self, under != GTK_WIDGET (self) ? under
                    : self->cards->len > 0     ? self->landing
                                               : self->emptiness);
  return under != NULL;
}

void
orr_charting_cancel (GtkWidget *source)
{
  if (find_page (source))
    set_target (find_page (source), NULL);
}

void
orr_charting_drop (GtkWidget *source, const OrrCargo *cargo)
{
  OrrChartPage *self = find_page (source);
  GtkWidget *target = self ? self->target : NULL;

  orr_charting_cancel (source);
  if (target)
    orr_chart_page_add (self, cargo, ORR_IS_CHART_CARD (target) ? ORR_CHART_CARD (target)->chart : 0);
}

static const OrrCargo *
get_cargo (GtkWidget *row)
{
  const OrrCargo *cargo = g_object_get_data (G_OBJECT (row), CARGO);

  return cargo && cargo->shows >= -1 ? cargo : NULL;
}

static void
on_drag_update (GtkWidget *row, double dx, double dy, GtkGesture *gesture)
{
  double x, y;

  if (!get_cargo (row) ||
      (!gtk_widget_get_cursor (row) && !gtk_drag_check_threshold (row, 0, 0, (int) dx, (int) dy)))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_gesture_get_point (gesture, NULL, &x, &y);
  gtk_widget_set_cursor_from_name (row, orr_charting_hover (row, x, y) ? "copy" : "grabbing");
}

static void
on_drag_end (GtkWidget *row)
{
  const OrrCargo *offered = gtk_widget_get_cursor (row) ? get_cargo (row) : NULL;

  gtk_widget_set_cursor (row, NULL);
  if (offered)
    orr_charting_drop (row, offered);
}

static void
on_drag_cancel (GtkWidget *row)
{
  if (gtk_widget_get_cursor (row))
    orr_charting_cancel (row);
}

void
orr_charting_offer (GtkWidget *row, const OrrCargo *cargo)
{
  OrrCargo *kept = g_object_get_data (G_OBJECT (row), CARGO);

  if (!kept && cargo)
    {
      GtkEventController *drag =
          g_object_new (GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

      g_object_set_data_full (G_OBJECT (row), CARGO, kept = g_new (OrrCargo, 1), g_free);
      g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), row);
      g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), row);
      g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancel), row);
      gtk_widget_add_controller (row, drag);
    }
  if (kept)
    *kept = cargo ? *cargo : (OrrCargo){ .shows = G_MININT };
}

void
orr_charting_offer_value (GtkWidget *row, const char *name)
{
  OrrCargo cargo = { 0, ORR_NONE, ORR_SHOWS_VARIABLE };

  if (name && g_str_equal (name, "state"))
    cargo.shows = ORR_SHOWS_STATE;
  else if (name && (g_str_has_prefix (name, "in.") || g_str_has_prefix (name, "out.")))
    cargo = (OrrCargo){ 0, ORR_NONE, *name == 'i' ? ORR_SHOWS_INPUT : ORR_SHOWS_OUTPUT,
                        g_intern_string (strchr (name, '.') + 1) };
  else
    cargo.name = g_intern_string (name);
  orr_charting_offer (row, name ? &cargo : NULL);
}

void
orr_charting_append_item (GMenu *menu, GtkWidget *row)
{
  const OrrCargo *cargo = get_cargo (row);
  g_autoptr (GMenuItem) item = g_menu_item_new (_("Chart"), NULL);

  if (!cargo || cargo->shows < 0)
    return;
  g_menu_item_set_action_and_target (item, "win.chart", "(uss)", cargo->model,
                                     orr_shows_choices[cargo->shows].name, cargo->name ? cargo->name : "");
  g_menu_append_item (menu, item);
}
