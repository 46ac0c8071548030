#include "orr-keys.h"

typedef struct
{
  const char *keys, *action;
} Shortcut;

static const Shortcut commands[] = {
  { "<Control>o", "win.open" },
  { "<Control>s", "win.save" },
  { "<Control><Shift>s", "win.save-as" },
  { "<Control>r F5", "win.reload" },
  { "<Control>z", "win.undo" },
  { "<Control><Shift>z <Control>y", "win.redo" },
  { "<Control>g", "win.edit-time" },
  { "<Control>f", "win.find-events" },
  { "<Alt>1", "win.show-page::timeline" },
  { "<Alt>2", "win.show-page::events" },
  { "<Alt>3", "win.show-page::problems" },
  { "<Control>plus <Control>equal", "win.zoom-timeline(2.0)" },
  { "<Control>minus", "win.zoom-timeline(0.5)" },
  { "<Control>0", "win.zoom-timeline(0.0)" },
  { "<Control>Up", "win.move-up" },
  { "<Control>Down", "win.move-down" },
  { "<Control>n", "app.new-window" },
  { "<Control>w", "window.close" },
  { "<Control>q", "app.quit" },
};

static const Shortcut plain_keys[] = {
  { "space", "win.play-or-pause" },
  { "<Shift>space", "win.play-reverse" },
  { "Right", "win.step-event(1)" },
  { "Left", "win.step-event(-1)" },
  { "<Shift>Right", "win.step-instant(1)" },
  { "<Shift>Left", "win.step-instant(-1)" },
  { "<Control>Right", "win.step-time(1)" },
  { "<Control>Left", "win.step-time(-1)" },
  { "Home", "win.go-to::0" },
  { "End", "win.go-to::end" },
  { "bracketright", "win.faster" },
  { "bracketleft", "win.slower" },
  { "l", "win.loop" },
  { "i", "win.loop-start" },
  { "o", "win.loop-end" },
  { "f", "win.frame-selection" },
  { "a", "win.frame-all" },
  { "t", "win.view-from-above" },
  { "Delete", "win.delete" },
  { "Escape", "win.escape" },
};

void
orr_keys_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_auto (GStrv) keys = g_strsplit (commands[i].keys, " ", -1);

      gtk_application_set_accels_for_action (application, commands[i].action, (const char *const *) keys);
    }
}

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
is_wanted_by_focus (GtkWindow *window, const Shortcut *shortcut)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (!focus || !gtk_widget_get_mapped (focus))
    return FALSE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_PANED (focus) || gtk_widget_get_native (focus) != GTK_NATIVE (window))
    return TRUE;
  return g_str_equal (shortcut->keys, "space") && g_object_get_data (G_OBJECT (window), TABBED) &&
         (GTK_IS_BUTTON (focus) || GTK_IS_SWITCH (focus) || GTK_IS_CHECK_BUTTON (focus));
}

static gboolean
on_plain_key (GtkWidget *window, GVariant *arguments, gpointer data)
{
  const Shortcut *shortcut = data;
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (!g_action_parse_detailed_name (shortcut->action, &name, &target, NULL))
    return FALSE;
  if (is_wanted_by_focus (GTK_WINDOW (window), shortcut))
    {
      /* Escape leaves an entry, which gives the other keys back to the player. */
      if (!g_str_equal (shortcut->keys, "Escape") ||
          gtk_widget_get_native (gtk_window_get_focus (GTK_WINDOW (window))) != GTK_NATIVE (window))
        return FALSE;
      gtk_window_set_focus (GTK_WINDOW (window), NULL);
      return TRUE;
    }
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), name + strlen ("win.")) &&
         gtk_widget_activate_action_variant (window, name, target);
}

void
orr_keys_attach (GtkWindow *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  GtkEventController *controllers[] = { controller, gtk_event_controller_key_new (),
                                        GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()) };

  g_signal_connect (controllers[1], "key-pressed", G_CALLBACK (note_key), window);
  g_signal_connect_swapped (controllers[2], "pressed", G_CALLBACK (note_click), window);
  for (guint i = 0; i < G_N_ELEMENTS (plain_keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (plain_keys[i].keys),
                          gtk_callback_action_new (on_plain_key, (gpointer) &plain_keys[i], NULL)));
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    {
      gtk_event_controller_set_propagation_phase (controllers[i], GTK_PHASE_CAPTURE);
      gtk_widget_add_controller (GTK_WIDGET (window), controllers[i]);
    }
}
