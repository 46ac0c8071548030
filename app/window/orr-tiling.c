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
  double shadow_x, shadow_y;

  gtk_native_get_surface_transform (window, &shadow_x, &shadow_y);
  if (GDK_IS_X11_SURFACE (surface))
    XMoveWindow (GDK_SURFACE_XDISPLAY (surface), GDK_SURFACE_XID (surface), (x - (int) shadow_x) * scale,
                 (y - (int) shadow_y) * scale);
#endif
}

/* The window manager places a window as it maps it. */
static void
on_mapped (GdkSurface *surface, GParamSpec *property, GtkNative *window)
{
  const GdkRectangle *place = g_object_get_data (G_OBJECT (window), "orr-place");

  if (gdk_surface_get_mapped (surface))
    move (window, place->x, place->y);
}

void
orr_present_tiled (GtkWindow *window, guint column, guint count)
{
  GdkRectangle place;

  if (find_room (gtk_widget_get_display (GTK_WIDGET (window)), &place))
    {
      place.width /= (int) count;
      place.x += place.width * (int) column;
      gtk_window_unmaximize (window);
      gtk_window_set_default_size (window, place.width, place.height);
      gtk_widget_realize (GTK_WIDGET (window));
      g_object_set_data_full (G_OBJECT (window), "orr-place", g_memdup2 (&place, sizeof place), g_free);
      g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (window)), "notify::mapped",
                               G_CALLBACK (on_mapped), window, 0);
    }
  gtk_window_present (window);
}
