#include "orr-recent.h"
#include "orr-window-private.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "file/1", "win.new", N_("New Scene"), "<Control>n", TRUE },
  { "file/1", "app.new-window", N_("New Window"), "<Control><Shift>n", TRUE },
  { "file/1", "win.open", N_("Open…"), "<Control>o", TRUE },
  { "file/1", "win.list-journals", N_("Recover Unsaved Work…") },
  { "file/2", "win.save", N_("Save"), "<Control>s", TRUE },
  { "file/2", "win.save-as", N_("Save As…"), "<Control><Shift>s", TRUE },
  { "file/2", "win.revert", N_("Reload the Scene from Disk") },
  { "file/2", "window.close", N_("Close the Window"), "<Control>w", TRUE },
  { "file/3", "win.choose-log", N_("Attach a Log…") },
  { "file/3", "win.choose-model", N_("Choose the Log’s Model…") },
  { "file/3", "win.reload", N_("Reload the Log"), "<Control>r F5", TRUE },
  { "play/1", "win.play-or-pause", N_("Play or Pause"), "space" },
  { "play/1", "win.play-reverse", N_("Play in Reverse"), "<Shift>space" },
  { "play/1", "win.faster", N_("Play Faster"), "bracketright" },
  { "play/1", "win.slower", N_("Play Slower"), "bracketleft" },
  { "play/1", "win.real-time", N_("Play in Real Time") },
  { "play/2", "win.go-to::0", N_("Go to the Start"), "Home" },
  { "play/2", "win.go-to::end", N_("Go to the End"), "End" },
  { "play/2", "win.go-live", N_("Go Live") },
  { "play/2", "win.edit-time", N_("Go to a Time…"), "<Control>g", TRUE },
  { "play/3", "win.loop", N_("Loop"), "l" },
  { "play/3", "win.loop-start", N_("Start the Loop Here"), "i" },
  { "play/3", "win.loop-end", N_("End the Loop Here"), "o" },
  { "play/4", "win.zoom-timeline(2.0)", N_("Zoom the Timeline In"), "<Control>plus <Control>equal", TRUE },
  { "play/4", "win.zoom-timeline(0.5)", N_("Zoom the Timeline Out"), "<Control>minus", TRUE },
  { "play/4", "win.zoom-timeline(0.0)", N_("Show the Whole Run"), "<Control>0", TRUE },
  { "step/1", "win.step-event(1)", N_("Next Event"), "Right" },
  { "step/1", "win.step-event(-1)", N_("Previous Event"), "Left" },
  { "step/2", "win.step-instant(1)", N_("Next Instant"), "<Shift>Right" },
  { "step/2", "win.step-instant(-1)", N_("Previous Instant"), "<Shift>Left" },
  { "step/3", "win.step-time(1)", N_("Forward a Fixed Time"), "<Control>Right" },
  { "step/3", "win.step-time(-1)", N_("Back a Fixed Time"), "<Control>Left" },
  { "step/4", "win.bookkeeping", N_("Include Bookkeeping") },
  { "panes/1", "win.show-editor::scene", N_("Show the Scene"), "<Control>1", TRUE },
  { "panes/1", "win.show-editor::machine", N_("Show the Machine"), "<Control>2", TRUE },
  { "panes/1", "win.show-editor::couplings", N_("Show the Couplings"), "<Control>3", TRUE },
  { "panes/1", "win.beside-scene", N_("Keep the Scene Beside Editors"), "<Control>backslash", TRUE },
  { "panes/2", "win.show-page::timeline", N_("Show the Timeline"), "<Alt>1", TRUE },
  { "panes/2", "win.show-page::events", N_("Show the Events"), "<Alt>2", TRUE },
  { "panes/2", "win.show-page::sequence", N_("Show the Sequence Diagram"), "<Alt>4", TRUE },
  { "panes/2", "win.show-page::results", N_("Show the Results"), "<Alt>5", TRUE },
  { "panes/2", "win.show-page::problems", N_("Show the Problems"), "<Alt>3", TRUE },
  { "panes/2", "win.find-events", N_("Find Events"), "<Control>f", TRUE },
  { "panes/3", "win.show-tree", N_("Show or Hide the Tree"), "F9", TRUE },
  { "panes/3", "win.show-inspector", N_("Show or Hide the Inspector"), "<Shift>F9", TRUE },
  { "panes/3", "win.show-bottom", N_("Show or Hide the Bottom Pane"), "<Control>F9", TRUE },
  { "panes/3", "win.fullscreen", N_("Full Screen"), "F11", TRUE },
  { "panes/3", "win.reset-layout", N_("Reset the Layout") },
  { "panes/4", "win.move-focus(1)", N_("Focus the Next Pane"), "F6", TRUE },
  { "panes/4", "win.move-focus(-1)", N_("Focus the Previous Pane"), "<Shift>F6", TRUE },
  { N_("panes/5/St_yle"), "app.style::system", N_("Follow the System’s Style") },
  { N_("panes/5/St_yle"), "app.style::light", N_("Light Style") },
  { N_("panes/5/St_yle"), "app.style::dark", N_("Dark Style") },
  { "main/1", "win.search", N_("Search Commands…"), "<Control>k", TRUE },
  { "main/1", "win.go-to-model", N_("Go to a Model…"), "<Control>p", TRUE },
  { "main/8", "win.preferences", N_("Preferences"), "<Control>comma", TRUE },
  { "main/8", "win.shortcuts", N_("Keyboard Shortcuts"), "<Control>question F1", TRUE },
  { "main/8", "win.about", N_("About Orrery") },
  { "main/9", "app.quit", N_("Quit"), "<Control>q", TRUE },
};
/* clang-format on */

static void
append_recent (GMenu *menu, const char *path)
{
  g_autofree char *name = orr_origin_dup_name (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name =
      orr_origin_is_on_server (path) ? orr_origin_dup_server (path) : g_filename_display_basename (folder);
  g_autofree char *action = orr_recent_dup_action (path);
  g_autoptr (GString) label = g_string_new (NULL);

  g_string_printf (label, _("%s, in %s"), name, folder_name);
  g_string_replace (label, "_", "__", 0);
  g_menu_append (menu, label->str, action);
}

/* Filled as it shows, since any window may have added to the recent files. */
static void
fill_open_menu (GtkPopoverMenu *popover)
{
  g_autoptr (GPtrArray) paths = orr_recent_list ();
  g_autoptr (GMenu) menu = orr_menus_build ("file/1");
  g_autoptr (GMenu) recent = g_menu_new ();

  ORR_MENU_APPEND_SECTION (menu, _("Share…"), "win.share", _("Join…"), "win.join");
  for (guint i = 0; i < paths->len; i++)
    if (orr_recent_exists (paths->pdata[i]))
      append_recent (recent, paths->pdata[i]);
  g_menu_append_section (menu, _("Recent Files"), G_MENU_MODEL (recent));
  gtk_popover_menu_set_menu_model (popover, G_MENU_MODEL (menu));
}

/* Some two hundred items are not worth making before they are asked for. */
static void
make_main_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = gtk_menu_button_get_popover (button) ? NULL : orr_menus_build_main ();

  if (menu)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
orr_window_init_menus (OrrWindow *self)
{
  g_autoptr (GMenu) export_menu = NULL;
  g_autoptr (GMenu) nothing = g_menu_new ();
  GtkWidget *open_menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (nothing));

  orr_menus_add (entries, G_N_ELEMENTS (entries));
  export_menu = orr_menus_build ("export");
  gtk_menu_button_set_menu_model (self->export_button, G_MENU_MODEL (export_menu));
  gtk_menu_button_set_create_popup_func (self->main_button, make_main_menu, NULL, NULL);
  g_signal_connect (open_menu, "show", G_CALLBACK (fill_open_menu), NULL);
  adw_split_button_set_popover (self->open_button, GTK_POPOVER (open_menu));
  orr_set_accessible_name (gtk_widget_get_parent (open_menu), _("New and Recent Files"));
}
