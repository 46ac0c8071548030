#include "orr-demo.h"
#include "orr-keys.h"
#include "orr-locale.h"
#include "orr-preferences.h"
#include "orr-recent.h"
#include "orr-window-live.h"
#include "render/orr-gl.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>
#include <signal.h>

typedef enum
{
  START_WELCOME,
  START_NEW,
  START_LAST
} Start;

/* clang-format off */
static const OrrChoice styles[] = {
  { "system", N_("Follow the system") }, { "light", N_("Light") }, { "dark", N_("Dark") }, { 0 },
};
static const OrrChoice starts[] = {
  { "welcome", N_("The welcome page") }, { "new", N_("A new scene") }, { "last", N_("The last file") }, { 0 },
};
static const OrrProperty preferences[] = {
  { "style", N_("Style"), NULL, ORR_KIND_CHOICE, .choices = styles },
  { "start", N_("Start with"), NULL, ORR_KIND_CHOICE, .choices = starts },
  { "follow-log", N_("Follow the log"), N_("Keep up with it when a simulator writes to it"),
    ORR_KIND_BOOLEAN, { TRUE } },
};
/* clang-format on */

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
make_window (GtkApplication *application)
{
  OrrWindow *window = orr_window_new (application);

  orr_keys_attach (GTK_WINDOW (window));
  orr_window_attach_driving (window);
  return window;
}

static OrrWindow *
open_window (GtkApplication *application)
{
  OrrWindow *window = make_window (application);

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
set_style (GSimpleAction *action, GVariant *name, gpointer application)
{
  OrrDatum style;

  if (orr_datum_parse (&preferences[0], g_variant_get_string (name, NULL), &style, NULL))
    orr_preferences_set ("style", style);
}

static void
apply_style (GActionMap *application)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };
  gint64 style = orr_preferences_get ("style").integer;

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), schemes[style]);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (application, "style")),
                             g_variant_new_string (styles[style].name));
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
  orr_preferences_add (preferences, G_N_ELEMENTS (preferences));
  orr_preferences_watch (G_CALLBACK (apply_style), application);
  apply_style (G_ACTION_MAP (application));
}

static void
on_activate (GtkApplication *application)
{
  Start start = gtk_application_get_windows (application) ? START_WELCOME
                                                          : (Start) orr_preferences_get ("start").integer;
  g_autoptr (GPtrArray) recent = orr_recent_list ();
  OrrWindow *window = open_window (application);

  if (start == START_WELCOME ||
      (start == START_LAST && (recent->len == 0 || !orr_recent_exists (recent->pdata[0]))))
    return;
  orr_window_skip_welcome (window);
  if (start == START_NEW)
    g_action_group_activate_action (G_ACTION_GROUP (window), "new", NULL);
  else
    orr_window_open (window, recent->pdata[0]);
}

static OrrWindow *
find_free_window (GtkApplication *application)
{
  GtkWindow *active = gtk_application_get_active_window (application);
  OrrWindow *window = ORR_IS_WINDOW (active) && orr_window_is_empty (ORR_WINDOW (active))
                          ? ORR_WINDOW (active)
                          : open_window (application);

  if (!active)
    orr_window_skip_welcome (window);
  return window;
}

static char *
dup_path (GFile *file)
{
  return g_file_is_native (file) ? g_file_get_path (file) : g_file_get_uri (file);
}

static void
on_open (GtkApplication *application, GFile **files, int n_files)
{
  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *path = dup_path (files[i]);

      orr_window_open (find_free_window (application), path);
    }
}

/* A GFile might drop parts of a server's address. */
static char *
dup_argument (GApplicationCommandLine *line, const char *argument)
{
  g_autoptr (GFile) file = orr_origin_is_on_server (argument)
                               ? NULL
                               : g_application_command_line_create_file_for_arg (line, argument);

  return file ? dup_path (file) : g_strdup (argument);
}

static int
start_demo (GtkApplication *application, GApplicationCommandLine *line, const char *const *files)
{
  g_autofree char *city = files && files[0] ? dup_argument (line, files[0]) : NULL;
  OrrWindow *left;

  if (city && files[1])
    {
      g_application_command_line_printerr (line, "%s\n", _("--demo takes one city at most"));
      return 2;
    }
  left = make_window (application);
  orr_demo_start (left, make_window (application), city);
  return EXIT_SUCCESS;
}

/* The input may be that of a second “orrery”, which hands it over and ends. */
static gboolean
follow_input (GtkApplication *application, GApplicationCommandLine *line)
{
  g_autoptr (GInputStream) input = g_application_command_line_get_stdin (line);
  const char *folder = g_application_command_line_get_cwd (line);
  g_autoptr (GError) error = NULL;
  OrrSpool *spool;
  int fd = -1;

  if (input)
    g_object_get (input, "fd", &fd, NULL);
  if ((spool = orr_spool_new_for_input (fd, folder ? folder : ".", &error)))
    orr_window_follow_input (find_free_window (application), spool);
  else
    g_application_command_line_printerr (line, "%s\n", error->message);
  return spool != NULL;
}

static int
on_command_line (GtkApplication *application, GApplicationCommandLine *line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (line);
  g_autofree const char **files = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &files);
  if (g_variant_dict_contains (options, "demo"))
    return start_demo (application, line, files);
  if (!files)
    on_activate (application);
  for (guint i = 0; files && files[i]; i++)
    {
      g_autofree char *path = dup_argument (line, files[i]);

      if (!g_str_equal (files[i], "-"))
        (g_variant_dict_contains (options, "follow") ? orr_window_follow : orr_window_open) (
            find_free_window (application), path);
      else if (!follow_input (application, line))
        return EXIT_FAILURE;
    }
  return EXIT_SUCCESS;
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = NULL;

  /* A write past the limit on file sizes then fails like any other. */
  signal (SIGXFSZ, SIG_IGN);
  orr_locale_init ();
  g_set_application_name ("Orrery");
  application =
      adw_application_new (ORR_APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE);
  g_application_add_main_option (G_APPLICATION (application), G_OPTION_REMAINING, 0, 0,
                                 G_OPTION_ARG_FILENAME_ARRAY, "", _("[FILE…]"));
  g_application_add_main_option (
      G_APPLICATION (application), "demo", 0, 0, G_OPTION_ARG_NONE,
      _("Drive a car in one window and fly a helicopter in another, over FILE or the city example"), NULL);
  g_application_add_main_option (
      G_APPLICATION (application), "follow", 0, 0, G_OPTION_ARG_NONE,
      _("Follow the log as it is written, and wait for it if it is not there yet"), NULL);
  g_application_set_option_context_summary (
      G_APPLICATION (application),
      _("Builds scenes, and plays CD++ and Cadmium logs in them. FILE is a scene (.orrery), a bundle (.orrpack), a log (also a pipe, or “-” for standard input), a table (.csv), a model (.ma), a robot (.urdf) or a shared world (.world, or postgresql://…)."));
  g_signal_connect (application, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (application, "open", G_CALLBACK (on_open), NULL);
  g_signal_connect (application, "command-line", G_CALLBACK (on_command_line), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
