#include "orr-tiling.h"

#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif

static gboolean
find_room (GdkDisplay *display, GdkRectangle *room)
{
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (gdk_display_get_monitors (display), 0);

  if (!monitor)
    return FALSE;
  gdk_monitor_get_geometry (monitor, room);
#ifdef GDK_WINDOWING_X11
  if (GDK_IS_X11_DISPLAY (display))
    gdk_x11_monitor_get_workarea (monitor, room);
#endif
  return TRUE;
}

static void
move (GtkNative *window, int x, int y)
{
#ifdef GDK_WINDOWING_X11
  GdkSurface *surface = gtk_native_get_surface (window);
  int scale = gdk_surface_get_scale_factor (surface);
  double shadow_x = 0, shadow_y = 0;

  if (!gtk_widget_has_css_class (GTK_WIDGET (window), "solid-csd"))
    gtk_native_get_surface_transform (window, &shadow_x, &shadow_y);
  if (GDK_IS_X11_SURFACE (surface))
    XMoveWindow (GDK_SURFACE_XDISPLAY (surface), GDK_SURFACE_XID (surface), (x - (int) shadow_x) * scale,
                 (y - (int) shadow_y) * scale);
#endif
}

void
orr_present_tiled (GtkWindow *window, guint column, guint count)
{
  GdkRectangle place;

  if (!find_room (gtk_widget_get_display (GTK_WIDGET (window)), &place))
    {
      gtk_window_present (window);
      return;
    }
  place.width /= (int) count;
  gtk_window_unmaximize (window);
  gtk_window_set_default_size (window, place.width, place.height);
  gtk_window_present (window);

  /* The window manager hears of this after it has placed the window itself. */
  move (GTK_NATIVE (window), place.x + place.width * (int) column, place.y);
}
