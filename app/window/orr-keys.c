#include "orr-keys.h"

#include "orr-menus.h"

#define TABBED "orr-tabbed"

static gboolean
note_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType modifiers,
          GObject *window)
{
  if (key != GDK_KEY_space)
    g_object_set_data (window, TABBED, GINT_TO_POINTER (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab));
  return FALSE;
}

static void
note_click (GObject *window)
{
  g_object_set_data (window, TABBED, NULL);
}

/* Space presses a button only for someone who has just tabbed to it. GTK also leaves the focus on one when
 * its popover closes. */
static gboolean
is_wanted_by_focus (GtkWindow *window, const char *key)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (!focus || !gtk_widget_get_mapped (focus))
    return FALSE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus) || GTK_IS_PANED (focus) ||
      orr_menus_is_claimed (focus, key) || gtk_widget_get_native (focus) != GTK_NATIVE (window))
    return TRUE;
  return g_str_equal (key, "space") && g_object_get_data (G_OBJECT (window), TABBED) &&
         (GTK_IS_BUTTON (focus) || GTK_IS_SWITCH (focus) || GTK_IS_CHECK_BUTTON (focus));
}

static gboolean
on_key (GtkWidget *widget, GVariant *key, gpointer data)
{
  const OrrMenuEntry *entry = data;
  GtkWindow *window = GTK_WINDOW (widget);

  return (entry->while_typing || !is_wanted_by_focus (window, g_variant_get_string (key, NULL))) &&
         orr_menus_activate (entry, window);
}

/* An Escape that an entry has no use for leaves it, which gives the other keys back to the player. */
static gboolean
leave_focus (GtkWidget *window, GVariant *arguments, gpointer data)
{
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  return TRUE;
}

static gboolean
rescue_focus (gpointer window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (focus && gtk_widget_get_mapped (window) && !gtk_widget_is_visible (focus))
    gtk_window_set_focus (window, NULL);
  return G_SOURCE_REMOVE;
}

static void
rescue_focus_later (GtkWindow *window)
{
  g_idle_add_full (G_PRIORITY_HIGH, rescue_focus, g_object_ref (window), g_object_unref);
}

/* A menu that closes from a submenu keeps the focus, and GTK then drops every key. */
static void
on_focus_moved (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *popover = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (!popover)
    return;
  g_signal_handlers_disconnect_by_func (popover, rescue_focus_later, window);
  g_signal_connect_object (popover, "closed", G_CALLBACK (rescue_focus_later), window, G_CONNECT_SWAPPED);
  rescue_focus_later (window);
}

static void
add_shortcuts (GtkShortcutController *controller, const OrrMenuEntry *entry)
{
  g_auto (GStrv) keys = g_strsplit (entry->keys ? entry->keys : "", " ", -1);

  for (char **key = keys; *key; key++)
    gtk_shortcut_controller_add_shortcut (
        controller, gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (*key),
                                                     gtk_callback_action_new (on_key, (gpointer) entry, NULL),
                                                     "s", *key));
}

void
orr_keys_attach (GtkWindow *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  GtkEventController *last_resort = gtk_shortcut_controller_new ();
  GtkEventController *controllers[] = { controller, gtk_event_controller_key_new (),
                                        GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()) };

  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
  g_signal_connect (controllers[1], "key-pressed", G_CALLBACK (note_key), window);
  g_signal_connect_swapped (controllers[2], "pressed", G_CALLBACK (note_click), window);
  for (guint i = 0; i < orr_menus_list ()->len; i++)
    add_shortcuts (GTK_SHORTCUT_CONTROLLER (controller), orr_menus_list ()->pdata[i]);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (last_resort),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                          gtk_callback_action_new (leave_focus, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), last_resort);
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    {
      gtk_event_controller_set_propagation_phase (controllers[i], GTK_PHASE_CAPTURE);
      gtk_widget_add_controller (GTK_WIDGET (window), controllers[i]);
    }
}
