#include "orr-why-menu.h"

#include "orr-charting.h"
#include "orr-menus.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define NAME "orr-why-name"
#define GESTURE "orr-why-gesture"

gboolean
orr_session_has_events (OrrSession *self)
{
  const OrrProject *project = orr_session_get_project (self);

  return project && orr_project_get_trace (project)->n_rows > 0;
}

void
orr_why_menu_prepend (GMenu *menu, OrrSession *session)
{
  g_autoptr (GMenu) section = g_menu_new ();

  if (!orr_session_has_events (session) || !orr_session_get_selection (session))
    return;
  g_menu_append (section, _("Why?"), "win.why");
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (section));
}

/* Rows are used again and count their children, so something further out holds the menu. */
static void
on_pressed (GtkWidget *widget, int n_presses, double x, double y)
{
  const char *name = g_object_get_data (G_OBJECT (widget), NAME);
  GtkWidget *holder = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuItem) item = g_menu_item_new (_("Why?"), NULL);
  graphene_point_t point;

  if (!name || !holder ||
      !gtk_widget_compute_point (widget, holder, &GRAPHENE_POINT_INIT ((float) x, (float) y), &point))
    return;
  g_menu_item_set_action_and_target (item, "win.why-value", "s", name);
  g_menu_append_item (menu, item);
  orr_charting_append_item (menu, widget);
  orr_menus_pop_up (holder, G_MENU_MODEL (menu), point.x, point.y);
}

void
orr_why_menu_offer (GtkWidget *widget, const char *name)
{
  GtkGesture *gesture;

  g_object_set_data_full (G_OBJECT (widget), NAME, g_strdup (name), g_free);
  orr_charting_offer_value (widget, name);
  if (!name || g_object_get_data (G_OBJECT (widget), GESTURE))
    return;
  gesture = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (gesture), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (gesture, "pressed", G_CALLBACK (on_pressed), widget);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (gesture));
  g_object_set_data (G_OBJECT (widget), GESTURE, gesture);
}
