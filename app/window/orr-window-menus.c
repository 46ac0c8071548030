#include "orr-window-private.h"

#include <glib/gi18n.h>

static const OrrMenuEntry entries[] = {
  { "file/1", "win.new", N_("New Scene"), "<Control>n", TRUE },
    { "file/1", "app.new-window", N_("New Window"), "<Control><Shift>n", TRUE },
      { "file/1", "win.open", N_("Open…"), "<Control>o", TRUE },
        { "file/2", "win.save", N_("Save"), "<Control>s", TRUE },
          { "file/2", "win.save-as", N_("Save As…"), "<Control><Shift>s", TRUE },
            { "file/3", "win.reload", N_("Reload the Log"), "<Control>r F5", TRUE },
              { "file/3", "win.choose-log", N_("Choose Another Log…") },
                { "file/3", "win.choose-model", N_("Choose Its Model…") },
                  { "file/4", "window.close", N_("Close"), "<Control>w", TRUE },
                    { "export/1", "win.export('.x3d')", N_("Scene as X3D…") },
                      { "export/1", "win.export('.png')", N_("Picture as PNG…") },
                        { "export/1", "win.export('-events.csv')", N_("Listed Events as CSV…") },
                          { "play/1", "win.play-or-pause", N_("Play or Pause"), "space" },
                            { "play/1", "win.play-reverse", N_("Play in Reverse"), "<Shift>space" },
                              { "play/1", "win.faster", N_("Faster"), "bracketright" },
                                { "play/1", "win.slower", N_("Slower"), "bracketleft" },
                                  { "play/2", "win.go-to::0", N_("Go to the Start"), "Home" },
                                    { "play/2", "win.go-to::end", N_("Go to the End"), "End" },
                                      { "play/2", "win.edit-time", N_("Go to a Time…"), "<Control>g", TRUE },
                                        { "play/3", "win.loop", N_("Loop"), "l" },
                                          { "play/3", "win.loop-start", N_("Start the Loop Here"), "i" },
                                            { "play/3", "win.loop-end", N_("End the Loop Here"), "o" },
                                              { "step/1", "win.step-event(1)", N_("Next Event"), "Right" },
                                                { "step/1", "win.step-event(-1)",
                                                  N_("Previous Event"), "Left" },
                                                  { "step/2", "win.step-instant(1)",
                                                    N_("Next Instant"), "<Shift>Right" },
                                                    { "step/2", "win.step-instant(-1)",
                                                      N_("Previous Instant"), "<Shift>Left" },
                                                      { "step/3", "win.step-time(1)",
                                                        N_("Forward a Fixed Time"), "<Control>Right" },
                                                        { "step/3", "win.step-time(-1)",
                                                          N_("Back a Fixed Time"), "<Control>Left" },
                                                          { "step/4", "win.bookkeeping",
                                                            N_("Include Bookkeeping") },
                                                            { "panes/2", "win.show-page::timeline",
                                                              N_("Show the Timeline"), "<Alt>1", TRUE },
                                                              { "panes/2", "win.show-page::events",
                                                                N_("Show the Events"), "<Alt>2", TRUE },
                                                                { "panes/2", "win.show-page::problems",
                                                                  N_("Show the Problems"), "<Alt>3", TRUE },
                                                                  { "panes/2", "win.find-events",
                                                                    N_("Find Events"), "<Control>f", TRUE },
                                                                    { "panes/3", "win.zoom-timeline(2.0)",
                                                                      N_("Zoom the Timeline In"),
                                                                          "<Control>plus <Control>equal",
                                                                          TRUE },
                                                                      { "panes/3", "win.zoom-timeline(0.5)",
                                                                        N_("Zoom the Timeline Out"),
                                                                            "<Control>minus", TRUE },
                                                                        { "panes/3", "win.zoom-timeline(0.0)",
                                                                          N_("Show the Whole Run"),
                                                                              "<Control>0", TRUE },
                                                                          { "panes/4", "app.style::system",
                                                                            N_("System Style") },
                                                                            { "panes/4", "app.style::light",
                                                                              N_("Light") },
                                                                              { "panes/4", "app.style::dark",
                                                                                N_("Dark") },
                                                                                { "main/9", "win.about",
                                                                                  N_("About Orrery") },
                                                                                  { "main/9", "app.quit",
                                                                                    N_("Quit"), "<Control>q",
                                                                                        TRUE },
                                                                                };

void
orr_window_init_menus (OrrWindow *self)
{
  static const OrrChoice submenus[] = {
    { "file", N_("_File") }, { "edit", N_("_Edit") }, { "add", N_("_Add") }, { "arrange", N_("A_rrange") },
    { "machine", N_("_Machine") }, { "couplings", N_("_Couplings") }, { "view", N_("_View") }, { "play", N_("_Play") }, { "step", N_("_Step") }, { "panes", N_("_Window") },
  };
  g_autoptr (GMenu) main_menu = NULL;
  g_autoptr (GMenu) export_menu = NULL;

  orr_menus_add (entries, G_N_ELEMENTS (entries));
  main_menu = orr_menus_build ("main");
  export_menu = orr_menus_build ("export");
  for (guint i = 0; i < G_N_ELEMENTS (submenus); i++)
    {
      g_autoptr (GMenu) submenu = orr_menus_build (submenus[i].name);

      g_menu_insert_submenu (main_menu, (int) i, _(submenus[i].label), G_MENU_MODEL (submenu));
    }
  gtk_menu_button_set_menu_model (self->main_button, G_MENU_MODEL (main_menu));
  gtk_menu_button_set_menu_model (self->export_button, G_MENU_MODEL (export_menu));
}
