#include "orr-compat.h"

#include "base/orr-path.h"
#include "base/orr-sentence.h"
#include "project/orr-openable.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef owner;
  GCallback chosen;
  char *extension;
} Request;

static Request *
request_new (gpointer owner, GCallback chosen)
{
  Request *self = g_new0 (Request, 1);

  g_weak_ref_init (&self->owner, owner);
  self->chosen = chosen;
  return self;
}

static void
request_free (gpointer data, GClosure *closure)
{
  Request *self = data;

  g_weak_ref_clear (&self->owner);
  g_free (self->extension);
  g_free (self);
}

static GtkWindow *
get_window (gpointer owner)
{
  return GTK_WINDOW (gtk_widget_get_root (owner));
}

static void
on_file_response (GtkNativeDialog *dialog, int response, Request *request)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&request->owner);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT && owner ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;
  const char *path = file ? g_file_peek_path (file) : NULL;
  g_autofree char *completed =
      path && request->extension && !orr_path_has_extension (path, request->extension)
          ? g_strconcat (path, request->extension, NULL)
          : NULL;

  /* The dialog asked about replacing the name as typed, not this one. */
  if (completed && g_file_test (completed, G_FILE_TEST_EXISTS))
    {
      g_autofree char *name = g_filename_display_basename (completed);
      g_autofree char *body =
          g_strdup_printf (_("There already is a file “%s”. To replace it, type its whole name."), name);

      orr_show_error (owner, _("Nothing Was Written"), body);
    }
  else if (path)
    ((OrrPathFunc) request->chosen) (owner, completed ? completed : path);
  g_object_unref (dialog);
}

static GtkFileChooser *
make_chooser (Request *request, gpointer owner, const char *title, GtkFileChooserAction action,
              const char *near)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, get_window (owner), action, NULL, NULL);
  g_autofree char *path = near && *near ? orr_path_dup_folder (near) : NULL;
  g_autoptr (GFile) folder =
      path && g_file_test (path, G_FILE_TEST_IS_DIR) ? g_file_new_for_path (path) : NULL;

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  if (folder)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_file_response), request, request_free, 0);
  return GTK_FILE_CHOOSER (dialog);
}

/* @suffixes has spaces between them. */
static void
add_filter (GtkFileChooser *chooser, const char *name, const char *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) each = g_strsplit (suffixes, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (char **suffix = each; *suffix; suffix++)
    gtk_file_filter_add_suffix (filter, *suffix);
  if (!*each)
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (chooser, filter);
}

/* One for all the kinds from @first to @last, and then one for each. */
static void
add_openable_filters (GtkFileChooser *chooser, const char *name, OrrOpenableKind first, OrrOpenableKind last)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (OrrOpenableKind kind = first; kind <= last; kind++)
    g_string_append_printf (all, "%s%s", all->len > 0 ? " " : "", orr_openables[kind].suffixes);
  add_filter (chooser, name, all->str);
  for (OrrOpenableKind kind = first; kind <= last; kind++)
    add_filter (chooser, _(orr_openables[kind].name), orr_openables[kind].suffixes);
}

void
orr_choose_file (gpointer owner, const char *title, OrrFiles files, const char *near, OrrPathFunc chosen)
{
  /* clang-format off */
  static const OrrOpenable filters[] = {
    [ORR_FILES_CITY] = { N_("CityGML files"), "gml citygml xml" },
    [ORR_FILES_PALETTE] = { N_("Palettes"), "pal" },
    [ORR_FILES_MESH] = { N_("Meshes"), "obj stl ply gltf glb dae" },
    [ORR_FILES_ROBOT] = { N_("URDF robots"), "urdf" },
    [ORR_FILES_IMAGE] = { N_("Images"), "png jpg jpeg" },
    [ORR_FILES_WORLD] = { N_("Shared worlds"), "world" },
  };
  /* clang-format on */
  GtkFileChooser *chooser = make_chooser (request_new (owner, G_CALLBACK (chosen)), owner, title,
                                          GTK_FILE_CHOOSER_ACTION_OPEN, near);

  if (files == ORR_FILES_OPENABLE)
    add_openable_filters (chooser, _("All that Orrery opens"), 0, ORR_N_OPENABLE - 1);
  else if (files == ORR_FILES_LOG)
    add_openable_filters (chooser, _("Logs and tables"), ORR_OPENABLE_LOG, ORR_OPENABLE_TABLE);
  else if (files != ORR_FILES_ANY)
    {
      const OrrOpenable *filter =
          files == ORR_FILES_MODEL ? &orr_openables[ORR_OPENABLE_MODEL] : &filters[files];

      add_filter (chooser, _(filter->name), filter->suffixes);
    }
  add_filter (chooser, _("All files"), "");
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
orr_choose_folder (gpointer owner, const char *title, OrrPathFunc chosen)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (make_chooser (
      request_new (owner, G_CALLBACK (chosen)), owner, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL)));
}

void
orr_choose_target (gpointer owner, const char *title, const char *suggestion, OrrPathFunc chosen)
{
  Request *request = request_new (owner, G_CALLBACK (chosen));
  GtkFileChooser *chooser = make_chooser (request, owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, suggestion);
  g_autofree char *name = g_filename_display_basename (suggestion);

  request->extension = g_strdup (strrchr (name, '.'));
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static OrrColor
from_rgba (GdkRGBA rgba)
{
  return orr_color_join ((OrrColorParts){ rgba.red, rgba.green, rgba.blue, rgba.alpha });
}

static void
on_color_response (GtkWindow *dialog, int response, Request *request)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&request->owner);
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (dialog), &rgba);
  if (owner && response == GTK_RESPONSE_OK)
    ((OrrColorFunc) request->chosen) (owner, from_rgba (rgba) | 0xff);
  gtk_window_destroy (dialog);
}

void
orr_choose_color (gpointer owner, OrrColor color, OrrColorFunc chosen)
{
  GtkWidget *dialog = gtk_color_chooser_dialog_new (_("Choose a Colour"), get_window (owner));
  GdkRGBA rgba;

  gdk_rgba_parse (&rgba, orr_color_format (color).text);
  g_object_set (dialog, "modal", TRUE, "use-alpha", FALSE, "rgba", &rgba, "show-editor", TRUE, NULL);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_color_response),
                         request_new (owner, G_CALLBACK (chosen)), request_free, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

AdwMessageDialog *
orr_make_dialog (gpointer owner, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (get_window (owner), heading, body);

  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  return ADW_MESSAGE_DIALOG (dialog);
}

GtkWidget *
orr_add_dialog_list (AdwMessageDialog *dialog)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "margin-start", 2,
                                  "margin-end", 2, "margin-top", 2, "margin-bottom", 4, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "propagate-natural-height", TRUE, "max-content-height", 280, NULL));
  return list;
}

void
orr_show_error (gpointer owner, const char *heading, const char *body)
{
  g_autofree char *sentence = orr_sentence_from_message (body);
  AdwMessageDialog *dialog = orr_make_dialog (owner, heading, sentence);

  adw_message_dialog_add_response (dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

void
orr_show_about (gpointer owner)
{
  adw_show_about_window (get_window (owner), "application-name", "Orrery", "application-icon", ORR_APP_ID,
                         "version", ORR_VERSION, "developer-name",
                         _("The Orrery authors"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

OrrColor
orr_widget_get_ink (GtkWidget *widget)
{
  GdkRGBA rgba;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &rgba);
  return from_rgba (rgba);
}

OrrColor
orr_widget_get_named_color (GtkWidget *widget, const char *name)
{
  GdkRGBA rgba;

  return gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &rgba)
             ? from_rgba (rgba)
             : orr_widget_get_ink (widget);
}

typedef struct
{
  guint32 time;
  guint button;
  double x, y;
} Click;

gboolean
orr_click_is_double (gpointer gesture, double x, double y)
{
  g_autofree Click *last = g_object_steal_data (gesture, "orr-last-click");
  Click click = { gtk_event_controller_get_current_event_time (gesture),
                  gtk_gesture_single_get_current_button (gesture), x, y };
  int reach, patience;

  g_object_get (gtk_settings_get_default (), "gtk-double-click-distance", &reach, "gtk-double-click-time",
                &patience, NULL);
  if (last && click.button == last->button && click.time - last->time <= (guint32) patience &&
      ABS (x - last->x) <= reach && ABS (y - last->y) <= reach)
    return TRUE;
  g_object_set_data_full (gesture, "orr-last-click", g_memdup2 (&click, sizeof click), g_free);
  return FALSE;
}
