#include "orr-compat.h"
#include "orr-preferences-window.h"
#include "orr-shortcuts.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

/* The ways to find things: the command search, the list of keys and gestures, and the preferences. */

/* clang-format off */
#define SELECTING N_("Selecting and Moving in the Scene")
#define LOOKING N_("Looking Around the Scene")
#define DIAGRAMS N_("In the Machine and the Couplings")
#define CELLS N_("While Painting Cells")
#define TREE N_("In the Tree")
#define INSPECTOR N_("In the Inspector")
#define TIMELINE N_("In the Timeline and the Events")

static const OrrGesture gestures[] = {
  { SELECTING, N_("Select"), N_("Click") },
  { SELECTING, N_("Add to the selection, or take out"), N_("Shift+Click") },
  { SELECTING, N_("Select by a box"), N_("Ctrl+Drag") },
  { SELECTING, N_("Move a model"), N_("Drag it") },
  { SELECTING, N_("Move it up and down"), N_("Shift+Drag it") },
  { SELECTING, N_("Snap, or stop snapping"), N_("Hold Ctrl") },
  { SELECTING, N_("While moving, keep to an axis"), N_("X, Y or Z") },
  { SELECTING, N_("While moving, give the amount"), N_("Type a number") },
  { SELECTING, N_("Cancel a drag"), N_("Escape") },
  { SELECTING, N_("Open the context menu"), N_("Right-Click or Menu") },
  { LOOKING, N_("Orbit"), N_("Right-Drag or Alt+Arrows") },
  { LOOKING, N_("Pan"), N_("Middle-Drag or Shift+Drag") },
  { LOOKING, N_("Zoom"), N_("Scroll, Pinch, + or −") },
  { LOOKING, N_("Frame a model"), N_("Double-Click") },
  { LOOKING, N_("Look along an axis"), N_("Click the axis widget") },
  { LOOKING, N_("While walking or flying, move"), N_("W, A, S, D") },
  { LOOKING, N_("While flying, rise and sink"), N_("E, Q") },
  { DIAGRAMS, N_("Add a state or a model"), N_("Double-Click or N") },
  { DIAGRAMS, N_("Add a rule"), N_("Drag from a rim") },
  { DIAGRAMS, N_("Couple two ports"), N_("Drag from a port") },
  { DIAGRAMS, N_("Connect without the pointer"), N_("C, Arrows, Enter") },
  { DIAGRAMS, N_("Select the next one"), N_("Arrows") },
  { DIAGRAMS, N_("Move the selection"), N_("Drag or Shift+Arrows") },
  { DIAGRAMS, N_("Rename, or edit a condition"), N_("Double-Click or F2") },
  { DIAGRAMS, N_("Bend an arrow"), N_("Drag it") },
  { DIAGRAMS, N_("Enter a coupled model"), N_("Double-Click or Enter") },
  { DIAGRAMS, N_("Leave it"), N_("Backspace") },
  { DIAGRAMS, N_("Pan"), N_("Middle-Drag or Alt+Arrows") },
  { DIAGRAMS, N_("Zoom"), N_("Scroll, Pinch, + or −") },
  { CELLS, N_("Move the cursor"), N_("Arrows or Ctrl+Arrows") },
  { CELLS, N_("Use the tool"), N_("Enter or Shift+Arrows") },
  { CELLS, N_("Show another layer"), N_("Page Up, Page Down") },
  { CELLS, N_("Pan"), N_("Middle-Drag or Right-Drag") },
  { CELLS, N_("Zoom"), N_("Scroll, Pinch, + or −") },
  { CELLS, N_("Show the whole layer"), N_("A") },
  { TREE, N_("Select several"), N_("Ctrl+Click or Shift+Click") },
  { TREE, N_("Reorder, or move into another model"), N_("Drag") },
  { TREE, N_("Fold and unfold"), N_("Left, Right") },
  { INSPECTOR, N_("Change a number"), N_("Drag it sideways") },
  { INSPECTOR, N_("Step a number"), N_("Up, Down") },
  { INSPECTOR, N_("Ten times finer"), N_("Hold Shift") },
  { INSPECTOR, N_("Ten times coarser"), N_("Hold Ctrl") },
  { INSPECTOR, N_("Reset to the default"), N_("Alt+Backspace") },
  { TIMELINE, N_("Scrub"), N_("Drag") },
  { TIMELINE, N_("Mark a loop"), N_("Shift+Drag") },
  { TIMELINE, N_("Zoom"), N_("Ctrl+Scroll") },
  { TIMELINE, N_("Pan"), N_("Shift+Scroll") },
  { TIMELINE, N_("Make a rule from an event"), N_("Right-Click or Enter") },
};
/* clang-format on */

static void
search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (orr_action_is (action, "search") && gtk_widget_get_visible (GTK_WIDGET (self->search)))
    orr_command_search_close (self->search);
  else
    orr_command_search_open (self->search, self->session, orr_action_is (action, "search") ? "" : "@");
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_shortcuts (self, gestures, G_N_ELEMENTS (gestures));
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_preferences (self);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_about (self);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      orr_command_search_close (self->search);
      orr_window_enable (self, "go-to-model", TRUE);
    }
}

void
orr_window_init_help (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "search", search },
    { "go-to-model", search },
    { "shortcuts", show_shortcuts },
    { "preferences", show_preferences },
    { "about", show_about },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, "go-to-model", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
}
