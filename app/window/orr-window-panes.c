#include "orr-key-file.h"
#include "orr-window-private.h"
#include "project/orr-history.h"
#include "project/orr-pilot.h"

/* The panes around the centre: showing them, moving between them, and remembering them. */

#define GROUP "layout"
#define WANTED "orr-wanted-size"
#define FOLDED "folded"
#define DOCUMENT_ACTIONS "show-tree show-inspector show-bottom show-page find-events reset-layout"

/* Below this, the header and the play bar leave their rarer commands to the menus. It must be more than they
 * need when they are whole, or the window could never be made that narrow. */
#define NARROW_WIDTH 1200
#define SQUEEZED_WIDTH 1080

static const struct
{
  int width, height, tree, inspector, bottom;
} usual = { 1280, 800, 216, 316, 220 };

static const char *const remembered_toggles[] = { "show-tree", "show-inspector", "show-bottom",
                                                  "beside-scene" };

static int
get_length (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

/* A paned counts from its start, so the size of its end can be set only once its own is known. */
static gboolean
apply_end_size (GtkWidget *paned, GdkFrameClock *clock, gpointer data)
{
  int size = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (paned), WANTED));

  if (!gtk_widget_get_mapped (paned) || get_length (GTK_PANED (paned)) == 0)
    return gtk_widget_get_mapped (paned);
  if (size > 0)
    gtk_paned_set_position (GTK_PANED (paned), MAX (get_length (GTK_PANED (paned)) - size - 1, 0));
  g_object_set_data (G_OBJECT (paned), WANTED, NULL);
  return G_SOURCE_REMOVE;
}

static void
apply_when_measured (GtkWidget *paned)
{
  if (apply_end_size (paned, NULL, NULL))
    gtk_widget_add_tick_callback (paned, apply_end_size, NULL, NULL);
}

static void
set_end_size (GtkPaned *paned, int size)
{
  g_object_set_data (G_OBJECT (paned), WANTED, GINT_TO_POINTER (size));
  apply_when_measured (GTK_WIDGET (paned));
}

/* @otherwise while that pane does not show. */
static int
get_end_size (GtkPaned *paned, gpointer content, int otherwise)
{
  return gtk_widget_get_mapped (content) && get_length (paned) > 0 &&
                 !g_object_get_data (G_OBJECT (paned), WANTED)
             ? get_length (paned) - gtk_paned_get_position (paned) - 1
             : otherwise;
}

static GSimpleAction *
get_action (OrrWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static gboolean
is_on (OrrWindow *self, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, name)));

  return g_variant_get_boolean (state);
}

static void
turn (OrrWindow *self, const char *name, gboolean on)
{
  g_action_change_state (G_ACTION (get_action (self, name)), g_variant_new_boolean (on));
}

/* The bottom pane is folded down to its bar while it shows its page without a title, so showing any other
 * page unfolds it. */
static void
on_page_changed (OrrWindow *self)
{
  const char *page = self->session ? gtk_stack_get_visible_child_name (self->bottom) : NULL;
  gboolean unfolded = page && !g_str_equal (page, FOLDED);

  if (unfolded)
    self->bottom_page = g_intern_string (page);
  if (!page || unfolded == gtk_widget_get_visible (GTK_WIDGET (self->bottom)))
    return;
  self->bottom_size = get_end_size (self->bottom_split, self->bottom, self->bottom_size);
  gtk_widget_set_visible (GTK_WIDGET (self->bottom), unfolded);
  gtk_paned_set_position (self->bottom_split, -1);
  set_end_size (self->bottom_split, unfolded ? self->bottom_size : 0);
  gtk_button_set_icon_name (self->fold_button, unfolded ? "pan-down-symbolic" : "pan-up-symbolic");
  g_simple_action_set_state (get_action (self, "show-bottom"), g_variant_new_boolean (unfolded));
  if (!self->has_nothing_to_play)
    self->wants_bottom = unfolded;
}

static void
show_bottom (GSimpleAction *action, GVariant *state, gpointer data)
{
  OrrWindow *self = data;

  gtk_stack_set_visible_child_name (self->bottom, g_variant_get_boolean (state) ? self->bottom_page : FOLDED);
}

static void
show_side (GSimpleAction *action, GVariant *state, gpointer data)
{
  OrrWindow *self = data;
  gboolean shown = g_variant_get_boolean (state);

  g_simple_action_set_state (action, state);
  if (orr_action_is (action, "show-tree"))
    {
      gtk_widget_set_visible (self->browser, shown);
      return;
    }
  self->inspector_size = get_end_size (self->inspector_split, self->side, self->inspector_size);
  gtk_widget_set_visible (self->side, shown);
  set_end_size (self->inspector_split, shown ? self->inspector_size : 0);
}

void
orr_window_show_browser (OrrWindow *self, const char *name)
{
  if (!is_on (self, "show-tree"))
    turn (self, "show-tree", TRUE);
  gtk_stack_set_visible_child_name (self->browser_pages, name);
}

void
orr_window_show_side (OrrWindow *self, const char *name)
{
  if (!is_on (self, "show-inspector"))
    turn (self, "show-inspector", TRUE);
  gtk_stack_set_visible_child_name (self->side_pages, name);
}

static void
show_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  OrrWindow *self = data;

  if (gtk_stack_get_child_by_name (self->bottom, g_variant_get_string (name, NULL)))
    gtk_stack_set_visible_child_name (self->bottom, g_variant_get_string (name, NULL));
}

static void
find_events (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  gtk_stack_set_visible_child (self->bottom, GTK_WIDGET (self->events));
  orr_event_table_edit_query (self->events);
}

static void
move_focus (GSimpleAction *action, GVariant *direction, gpointer data)
{
  OrrWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gpointer panes[] = { self->welcome,
                       gtk_stack_get_visible_child (self->browser_pages),
                       self->scene,
                       gtk_stack_get_visible_child (self->editors),
                       self->side,
                       self->transport,
                       gtk_stack_get_visible_child (self->bottom),
                       self->header,
                       self->file_notice,
                       self->recovery_notice,
                       self->journal_notice,
                       self->log_notice,
                       self->run_notice };
  guint count = G_N_ELEMENTS (panes), step = g_variant_get_int32 (direction) < 0 ? count - 1 : 1,
        from = count - 1;

  for (guint i = 0; focus && i < count; i++)
    if (panes[i] && (focus == panes[i] || gtk_widget_is_ancestor (focus, panes[i])))
      from = i;
  for (guint i = 1; i < count; i++)
    {
      GtkWidget *pane = panes[(from + i * step) % count];

      if (pane && gtk_widget_get_mapped (pane) &&
          (gtk_widget_grab_focus (pane) || gtk_widget_child_focus (pane, GTK_DIR_TAB_FORWARD)))
        break;
    }
  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
}

static void
toggle_fullscreen (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_object_set (self, "fullscreened", !gtk_window_is_fullscreen (self), NULL);
}

static int
read_size (GKeyFile *file, const char *key, int otherwise)
{
  int size = g_key_file_get_integer (file, GROUP, key, NULL);

  return size >= 50 && size <= 16384 ? size : otherwise;
}

/* What @file lacks is set as usual. */
static void
arrange_panes (OrrWindow *self, GKeyFile *file)
{
  g_autofree char *page = g_key_file_get_string (file, GROUP, "page", NULL);

  self->bottom_page = page && !g_str_equal (page, FOLDED) && gtk_stack_get_child_by_name (self->bottom, page)
                          ? g_intern_string (page)
                          : "timeline";
  for (guint i = 0; i < G_N_ELEMENTS (remembered_toggles); i++)
    turn (self, remembered_toggles[i],
          g_key_file_has_key (file, GROUP, remembered_toggles[i], NULL)
              ? g_key_file_get_boolean (file, GROUP, remembered_toggles[i], NULL)
              : g_str_has_prefix (remembered_toggles[i], "show-"));
  self->wants_bottom = is_on (self, "show-bottom");
  self->bottom_size = read_size (file, "bottom", usual.bottom);
  self->inspector_size = read_size (file, "inspector", usual.inspector);
  gtk_paned_set_position (self->tree_split, read_size (file, "tree", usual.tree));
  gtk_paned_set_position (self->editor_split, read_size (file, "scene", -1));
  set_end_size (self->inspector_split, is_on (self, "show-inspector") ? self->inspector_size : 0);
  set_end_size (self->bottom_split, self->wants_bottom ? self->bottom_size : 0);
}

static void
reset_layout (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GKeyFile) empty = g_key_file_new ();

  arrange_panes (self, empty);
}

static char *
dup_layout_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "layout.ini", NULL);
}

static void
restore_layout (OrrWindow *self)
{
  g_autofree char *path = dup_layout_path ();
  g_autoptr (GKeyFile) file = orr_key_file_load (path);

  gtk_window_set_default_size (GTK_WINDOW (self), read_size (file, "width", usual.width),
                               read_size (file, "height", usual.height));
  if (g_key_file_get_boolean (file, GROUP, "maximized", NULL))
    gtk_window_maximize (GTK_WINDOW (self));
  arrange_panes (self, file);
}

void
orr_window_remember_layout (OrrWindow *self)
{
  g_autofree char *path = dup_layout_path ();
  g_autoptr (GKeyFile) file = orr_key_file_load (path);
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_key_file_set_integer (file, GROUP, "width", width);
  g_key_file_set_integer (file, GROUP, "height", height);
  g_key_file_set_boolean (file, GROUP, "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  if (orr_window_get_project (self))
    {
      for (guint i = 0; i < G_N_ELEMENTS (remembered_toggles); i++)
        g_key_file_set_boolean (file, GROUP, remembered_toggles[i], is_on (self, remembered_toggles[i]));
      g_key_file_set_boolean (file, GROUP, "show-bottom", self->wants_bottom);
      g_key_file_set_string (file, GROUP, "page", self->bottom_page);
      g_key_file_set_integer (file, GROUP, "tree", gtk_paned_get_position (self->tree_split));
      if (gtk_widget_get_mapped (GTK_WIDGET (self->scene)) &&
          gtk_widget_get_mapped (GTK_WIDGET (self->editors)))
        g_key_file_set_integer (file, GROUP, "scene", gtk_paned_get_position (self->editor_split));
      g_key_file_set_integer (file, GROUP, "inspector",
                              get_end_size (self->inspector_split, self->side, self->inspector_size));
      g_key_file_set_integer (file, GROUP, "bottom",
                              get_end_size (self->bottom_split, self->bottom, self->bottom_size));
    }
  orr_key_file_store (file, path);
}

/* Two windows of the demo must fit on a laptop's screen. All that goes is in the main menu too. */
static void
squeeze_bars (OrrWindow *self, gboolean is_squeezed)
{
  gtk_widget_set_visible (self->document_start, orr_window_get_project (self) && !is_squeezed);
  gtk_widget_set_visible (GTK_WIDGET (self->fold_button), !is_squeezed);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->transport),
                                  is_squeezed ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_valign (GTK_WIDGET (self->run_status), is_squeezed ? GTK_ALIGN_START : GTK_ALIGN_END);
  orr_set_style (self, "squeezed", is_squeezed);
}

static void
fit_bars (OrrWindow *self)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (self));
  gboolean is_narrow = surface && gdk_surface_get_width (surface) < NARROW_WIDTH;

  gtk_widget_set_visible (self->document_end, orr_window_get_project (self) && !is_narrow);
  orr_play_bar_set_narrow (self->play_bar, is_narrow);
  orr_set_style (self, "narrow", is_narrow);
  gtk_widget_set_visible (GTK_WIDGET (self->open_button), !is_narrow || !orr_window_get_project (self));
  if (self->is_demo && surface)
    squeeze_bars (self, gdk_surface_get_width (surface) < SQUEEZED_WIDTH);
}

static void
on_realize (OrrWindow *self)
{
  g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (self)), "notify::width", G_CALLBACK (fit_bars),
                           self, G_CONNECT_SWAPPED);
}

static void
on_reveal (OrrWindow *self, const OrrNode *node, const char *property)
{
  if (property)
    orr_window_show_side (self, "inspector");
}

/* Without a log or a run, the bottom pane has little to show. A scene that is opened ready to run has it all
 * the same, so that the view does not jump at Run. */
static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  OrrProject *project = orr_window_get_project (self);
  gboolean is_empty = !orr_project_get_replay (project)->dialect && !orr_project_has_run (project) &&
                      !orr_project_get_history (project);
  gboolean wanted = self->wants_bottom;

  if (what & ORR_CHANGED_PROJECT)
    {
      orr_window_enable (self, DOCUMENT_ACTIONS, TRUE);
      fit_bars (self);
    }
  if (!(what & (ORR_CHANGED_REPLAY | ORR_CHANGED_STRUCTURE)))
    return;
  gtk_widget_set_visible (self->no_log,
                          is_empty && !orr_pilot_can_run (orr_session_get_pilot (self->session)));
  if (is_empty && !gtk_widget_get_visible (self->no_log))
    {
      if (!(what & ORR_CHANGED_PROJECT))
        return;
      is_empty = FALSE;
    }
  if (is_empty == self->has_nothing_to_play)
    return;
  self->has_nothing_to_play = is_empty;
  turn (self, "show-bottom", !is_empty && wanted);
}

void
orr_window_init_panes (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "show-tree", NULL, NULL, "true", show_side },
    { "show-inspector", NULL, NULL, "true", show_side },
    { "show-bottom", NULL, NULL, "true", show_bottom },
    { "show-page", show_page, "s" },
    { "find-events", find_events },
    { "move-focus", move_focus, "i" },
    { "reset-layout", reset_layout },
    { "fullscreen", toggle_fullscreen },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->bottom, "notify::visible-child", G_CALLBACK (on_page_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self->bottom_split, "map", G_CALLBACK (apply_when_measured), NULL);
  g_signal_connect_after (self->inspector_split, "map", G_CALLBACK (apply_when_measured), NULL);
  g_signal_connect_after (self, "realize", G_CALLBACK (on_realize), NULL);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (self->session, "reveal", G_CALLBACK (on_reveal), self);
  restore_layout (self);
  orr_window_enable (self, DOCUMENT_ACTIONS, FALSE);
}
