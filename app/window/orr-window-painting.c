#include "orr-window-painting.h"

#include "formats/cdpp/orr-pal.h"
#include "model/orr-cell-colors.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-reading.h"
#include "model/orr-placement.h"
#include "orr-cells-page.h"
#include "orr-compat.h"
#include "orr-window-editing.h"
#include "scene/orr-cell-hues.h"
#include "scene/orr-cell-starters.h"

#include <glib/gi18n.h>

static OrrCellsPage *
get_page (OrrWindow *self)
{
  return ORR_CELLS_PAGE (gtk_stack_get_child_by_name (self->editors, "cells"));
}

/* NULL unless there is one that can be edited now. */
static const OrrNode *
find_space (OrrWindow *self)
{
  return self->session && orr_window_get_free_document (self) ? orr_cells_page_get_space (get_page (self))
                                                              : NULL;
}

static OrrCellView *
show_canvas (OrrWindow *self)
{
  orr_window_show_editor (self, "cells");
  return orr_cells_page_show_canvas (get_page (self));
}

static void
add_starter (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrStarter starter = !parameter                                                     ? ORR_STARTER_LIFE
                       : g_str_equal (g_variant_get_string (parameter, NULL), "heat") ? ORR_STARTER_HEAT
                                                                                      : ORR_STARTER_BLANK;
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;
  const OrrNode *parent;

  if (!orr_window_get_free_document (self))
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  parent = orr_tree_edit_find_home (edit.document, orr_session_get_selection (self->session));
  orr_cells_add_starter (&edit, parent,
                         parent->parent ? orr_placement_get_world (parent).position
                                        : orr_scene_view_get_floor_center (self->scene),
                         starter, NULL, &error);
  orr_window_finish_edit (self, &edit, error);
  if (error)
    return;
  g_action_group_change_action_state (G_ACTION_GROUP (self), "beside-scene", g_variant_new_boolean (TRUE));
  gtk_widget_grab_focus (GTK_WIDGET (show_canvas (self)));
}

static void
add_part (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *space = find_space (self), *part;

  if (!space)
    return;
  if (orr_action_is (action, "add-neighbour-port"))
    {
      orr_edit_add_neighbor_port (document, space);
      orr_session_reveal (self->session, space, "neighbour-ports");
      return;
    }
  part = orr_action_is (action, "add-cell-variable")
             ? orr_edit_add_cell_word (document, space, &orr_cell_variable_type)
             : orr_edit_add_cell_rules (document, space, NULL);
  if (orr_action_is (action, "give-cell-rules"))
    part = space;
  orr_session_select (self->session, part, ORR_NONE);
  orr_cell_view_set_target (show_canvas (self), part->id);
}

static void
link_cell (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrCellView *view = show_canvas (data);
  OrrCellBrush brush = *orr_cell_view_get_brush (view);

  brush.tool = orr_action_is (action, "link-cell-input") ? ORR_BRUSH_INPUT : ORR_BRUSH_OUTPUT;
  orr_cell_view_set_brush (view, &brush);
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
trace (OrrWindow *self, const char *path, OrrTraceBy by)
{
  g_autoptr (GError) error = NULL;

  if (!orr_cell_view_trace (show_canvas (self), path, by, &error))
    orr_show_error (self, _("Cannot Paint from That File"), error->message);
}

static void
trace_by_palette (gpointer self, const char *path)
{
  trace (self, path, ORR_TRACE_BY_PALETTE);
}

static void
trace_by_level (gpointer self, const char *path)
{
  trace (self, path, ORR_TRACE_BY_LEVEL);
}

static void
load_palette (gpointer self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) ranges = orr_pal_read (path, &error);

  if (!ranges)
    orr_show_error (self, _("Cannot Load the Palette"), error->message);
  else if (find_space (self))
    orr_edit_set_palette (orr_window_get_free_document (self), find_space (self), ranges);
}

static void
save_palette (gpointer self, const char *path)
{
  const OrrNode *space = find_space (self);
  g_autoptr (GArray) ranges =
      space ? orr_stage_list_cell_ranges (orr_project_get_stage (orr_window_get_project (self)), space)
            : NULL;
  g_autoptr (GError) error = NULL;

  if (ranges && !orr_pal_write (ranges, path, &error))
    orr_show_error (self, _("Cannot Save the Palette"), error->message);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = orr_window_suggest_path (self, ".pal");

  if (orr_action_is (action, "save-palette"))
    orr_choose_target (self, _("Save the Palette"), near, save_palette);
  else if (orr_action_is (action, "load-palette"))
    orr_choose_file (self, _("Load a Palette"), ORR_FILES_PALETTE, near, load_palette);
  else if (orr_action_is (action, "paint-from-table"))
    orr_choose_file (self, _("Paint from a Table"), ORR_FILES_LOG, near, trace_by_level);
  else
    orr_choose_file (self, _("Paint from an Image"), ORR_FILES_IMAGE, near,
                              orr_action_is (action, "paint-by-palette") ? trace_by_palette : trace_by_level);
}

static void
update_actions (OrrWindow *self)
{
  const OrrNode *space = self->session ? orr_cells_page_get_space (get_page (self)) : NULL;
  gboolean runs = space && orr_cell_space_has_rules (space);

  orr_window_enable (self, "add-cell-space add-cells", orr_window_get_project (self) != NULL);
  orr_window_enable (self, "give-cell-rules", space && !runs);
  orr_window_enable (self, "load-palette save-palette", space != NULL);
  orr_window_enable (self,
                     "add-cell-zone add-cell-variable add-neighbour-port link-cell-input link-cell-output "
                     "paint-by-palette paint-by-level paint-from-table",
                     runs);
}

static void
on_reveal (OrrWindow *self, const OrrNode *node)
{
  if (node->type == &orr_cell_rules_type || node->type == &orr_cell_macro_type)
    orr_window_show_editor (self, "cells");
}

void
orr_window_init_painting (OrrWindow *self)
{
  /* clang-format off */
  static const GActionEntry actions[] = {
    { "add-cell-space", add_starter }, { "add-cells", add_starter, "s" }, { "give-cell-rules", add_part },
    { "add-cell-zone", add_part }, { "add-cell-variable", add_part }, { "add-neighbour-port", add_part },
    { "link-cell-input", link_cell }, { "link-cell-output", link_cell },
    { "paint-by-palette", choose_file }, { "paint-by-level", choose_file }, { "paint-from-table", choose_file },
    { "load-palette", choose_file }, { "save-palette", choose_file },
  };
  static const OrrMenuEntry entries[] = {
    { "panes/1", "win.show-editor::cells", N_("Show the Cells"), "<Control>5", TRUE },
    { N_("add/3/_Cell Space"), "win.add-cell-space", N_("Add Cell Space with Life") },
    { N_("add/3/_Cell Space"), "win.add-cells::heat", N_("Add Cell Space with Heat") },
    { N_("add/3/_Cell Space"), "win.add-cells::blank", N_("Add Cell Space with Blank Rules") },
    { N_("add/3/_Cell Space"), "win.add-log-cells", N_("Add Cell Space for a Log") },
    { N_("add/3/_Cell Space"), "win.give-cell-rules", N_("Give the Cell Space Rules") },
    { "cells/1", "win.add-cell-zone", N_("Add a Zone with Its Own Rules") },
    { "cells/1", "win.add-cell-variable", N_("Add a Cell Variable") },
    { "cells/1", "win.add-neighbour-port", N_("Add a Neighbour Port") },
    { "cells/2", "win.link-cell-input", N_("Link an Input to a Cell") },
    { "cells/2", "win.link-cell-output", N_("Link a Cell to an Output") },
    { "cells/3", "win.paint-by-palette", N_("Paint from an Image by Palette…") },
    { "cells/3", "win.paint-by-level", N_("Paint from an Image by Grey Level…") },
    { "cells/3", "win.paint-from-table", N_("Paint from a CSV File…") },
    { "cells/4", "win.load-palette", N_("Load a Palette…") },
    { "cells/4", "win.save-palette", N_("Save the Palette…") },
  };
  /* clang-format on */
  OrrCellsPage *page;

  /* Before the rule editor hears of it, so that it is on show to take the focus. */
  g_signal_connect_object (self->session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  page = orr_cells_page_new (self->session);
  orr_window_add_editor (self, "cells", _("Cells"), GTK_WIDGET (page));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (page, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
