#include "orr-keys.h"
#include "orr-locale.h"
#include "orr-window.h"
#include "render/orr-gl.h"

#include <glib/gi18n.h>

/* On software GL, GTK's own GL renderer costs more than the scene does, and animations only stutter. */
static void
suit_graphics (void)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (gdk_display_get_default (), NULL);
  gboolean is_software = TRUE;

  if (context && gdk_gl_context_realize (context, NULL))
    {
      gdk_gl_context_make_current (context);
      is_software = orr_gl_is_software ();
      gdk_gl_context_clear_current ();
    }
  if (!is_software)
    return;
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

static OrrWindow *
open_window (GtkApplication *application)
{
  OrrWindow *window = orr_window_new (application);

  orr_keys_attach (GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  open_window (application);
}

/* Each window asks about its own unsaved changes. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *link = windows; link; link = link->next)
    gtk_window_close (link->data);
}

static void
set_style (GSimpleAction *action, GVariant *state, gpointer application)
{
  const char *name = g_variant_get_string (state, NULL);

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                    : ADW_COLOR_SCHEME_DEFAULT);
  g_simple_action_set_state (action, state);
}

static void
on_startup (GtkApplication *application)
{
  static const GActionEntry actions[] = { { "new-window", new_window },
                                          { "quit", quit },
                                          { "style", NULL, "s", "'system'", set_style } };

  suit_graphics ();
  gtk_window_set_default_icon_name (ORR_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);
}

static void
on_activate (GtkApplication *application)
{
  open_window (application);
}

static void
on_open (GtkApplication *application, GFile **files, int n_files)
{
  for (int i = 0; i < n_files; i++)
    {
      GtkWindow *active = gtk_application_get_active_window (application);
      g_autofree char *path =
          g_file_is_native (files[i]) ? g_file_get_path (files[i]) : g_file_get_uri (files[i]);

      orr_window_open (ORR_IS_WINDOW (active) && orr_window_is_empty (ORR_WINDOW (active))
                           ? ORR_WINDOW (active)
                           : open_window (application),
                       path);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = NULL;

  orr_locale_init ();
  g_set_application_name ("Orrery");
  application = adw_application_new (ORR_APP_ID, G_APPLICATION_HANDLES_OPEN);
  g_application_set_option_context_parameter_string (G_APPLICATION (application), _("[FILE…]"));
  g_application_set_option_context_summary (
      G_APPLICATION (application),
      _("Plays CD++ and Cadmium logs in 3D. FILE is a scene (.orrery), a log or a model (.ma)."));
  g_signal_connect (application, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (application, "open", G_CALLBACK (on_open), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
