#include "model/orr-edit.h"
#include "model/orr-placement.h"
#include "orr-window-editing.h"
#include "project/orr-inspect.h"
#include "scene/orr-cell-edit.h"
#include "scene/orr-cell-search.h"

#include <glib/gi18n.h>

static const OrrActor *
find_actor (OrrWindow *self, const OrrNode *node)
{
  const OrrStage *stage = node ? orr_project_get_stage (orr_window_get_project (self)) : NULL;

  return stage ? orr_stage_get_actor (stage, orr_stage_find_actor (stage, node)) : NULL;
}

/* Of two selected models, the one that is a cell space if @space, or else the other. NULL unless there is one
 * of each. */
static const OrrNode *
find_in_pair (OrrWindow *self, gboolean space)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);

  for (guint i = 0; nodes->len == 2 && i < 2; i++)
    if (((const OrrNode *) nodes->pdata[i])->type == &orr_cell_space_type &&
        ((const OrrNode *) nodes->pdata[1 - i])->type == &orr_model_type)
      return nodes->pdata[space ? i : 1 - i];
  return NULL;
}

/* The cell space that the commands are for, or NULL. */
static const OrrActor *
find_space (OrrWindow *self)
{
  const OrrNode *model = orr_window_get_project (self) ? orr_session_get_subject (self->session) : NULL;
  const OrrActor *actor = model && model->type == &orr_cell_space_type ? find_actor (self, model) : NULL;

  return actor && actor->cells ? actor : NULL;
}

static void
go_to_last_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  guint32 cell = orr_session_get_selected_cell (self->session);
  OrrRow row = cell == ORR_NONE
                   ? ORR_NONE
                   : orr_inspect_find_last_change (orr_project_get_frame (orr_window_get_project (self)),
                                                   orr_session_get_selected_actor (self->session), cell);

  if (row == ORR_NONE)
    {
      orr_session_notify (self->session, "%s", _("This cell has not changed yet"));
      return;
    }
  orr_session_seek_row (self->session, row + 1);
  gtk_stack_set_visible_child (self->bottom, GTK_WIDGET (self->events));
}

static void
put_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrActor *space = find_space (self);
  gboolean all = g_str_equal (g_action_get_name (G_ACTION (action)), "put-cells-back");

  if (space)
    orr_cells_put_back (orr_session_get_document (self->session), space,
                        all ? ORR_NONE : orr_session_get_selected_cell (self->session));
}

static void
add_space (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;
  const OrrNode *parent;

  if (!orr_window_get_free_document (self))
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  parent = orr_tree_edit_find_home (edit.document, orr_session_get_selection (self->session));
  orr_cells_add_space (&edit, parent,
                       parent->parent ? orr_placement_get_world (parent).position
                                      : orr_scene_view_get_floor_center (self->scene),
                       &error);
  orr_window_finish_edit (self, &edit, error);
  if (!error)
    orr_session_reveal (self->session, orr_session_get_selection (self->session), "dimensions");
}

static void
select_cell (OrrWindow *self, const OrrActor *space, guint32 cell)
{
  if (cell == ORR_NONE)
    gtk_widget_error_bell (GTK_WIDGET (self));
  else
    orr_session_select (self->session, space->node, cell);
}

static void
go_to_cell (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrActor *space = find_space (self);

  if (!space)
    return;
  if (orr_session_get_selected_cell (self->session) == ORR_NONE)
    select_cell (self, space, orr_cell_find_first (&space->cells->grid));
  g_action_group_change_action_state (G_ACTION_GROUP (self), "show-inspector", g_variant_new_boolean (TRUE));
  orr_window_show_side (self, "inspector");
  orr_inspector_ask_for_cell (self->inspector);
}

static void
step_cell (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const char *side = g_variant_get_string (parameter, NULL);
  const OrrActor *space = find_space (self);
  guint32 cell = space ? orr_session_get_selected_cell (self->session) : ORR_NONE;

  if (!space)
    return;
  select_cell (self, space,
               cell == ORR_NONE
                   ? orr_cell_find_first (&space->cells->grid)
                   : orr_cell_find_beside (&space->cells->grid, cell,
                                           g_str_equal (side, "right") - g_str_equal (side, "left"),
                                           g_str_equal (side, "back") - g_str_equal (side, "front")));
}

/* A selected cell goes along with the slice. */
static void
step_slice (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrActor *space = find_space (self);
  guint32 cell = space ? orr_session_get_selected_cell (self->session) : ORR_NONE;

  if (!space || !orr_cells_step_slice (orr_session_get_document (self->session), space,
                                       orr_action_is (action, "next-slice") ? 1 : -1))
    gtk_widget_error_bell (GTK_WIDGET (self));
  else if (cell != ORR_NONE && (space = find_space (self)))
    orr_session_select (self->session, space->node, orr_cell_find_in_slice (&space->cells->grid, cell));
}

static void
show_whole (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrActor *space = find_space (self);

  if (space)
    orr_edit_set (orr_session_get_document (self->session), space->node, "slice", (OrrDatum){ .integer = 0 },
                  FALSE);
}

static void
align_cells (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const char *const names[] = { [ORR_CELLS_ON_LINE] = "line", "plane", "box" };
  OrrWindow *self = data;
  const OrrNode *space = find_in_pair (self, TRUE);

  for (OrrCellAlignment i = ORR_CELLS_ON_LINE; space && i <= ORR_CELLS_IN_BOX; i++)
    if (g_str_equal (g_variant_get_string (parameter, NULL), names[i]))
      orr_cells_align_to (orr_session_get_document (self->session), find_actor (self, space),
                          find_actor (self, find_in_pair (self, FALSE)), i);
}

static void
add_look (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  guint32 cell = orr_session_get_selected_cell (self->session);
  const OrrFrame *frame = cell != ORR_NONE ? orr_project_get_frame (orr_window_get_project (self)) : NULL;
  const OrrActor *space = find_space (self);

  if (space)
    orr_session_reveal (self->session,
                        orr_cells_add_look (orr_session_get_document (self->session), space,
                                            frame ? orr_frame_get_cell_value (frame, space, cell)
                                                  : (OrrValue){ .type = ORR_VALUE_NONE }),
                        NULL);
}

static void
propose_looks (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrActor *space = find_space (self);

  if (space && orr_cells_propose_looks (orr_session_get_document (self->session), space) == 0)
    orr_session_notify (self->session, "%s", _("Every value has a look already"));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrActor *space;
  guint32 cell;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  space = find_space (self);
  cell = space ? orr_session_get_selected_cell (self->session) : ORR_NONE;
  if (cell != ORR_NONE && !orr_grid_shows (&space->cells->grid, cell))
    {
      /* It has no place to be outlined or moved in. */
      orr_session_select (self->session, space->node, ORR_NONE);
      cell = ORR_NONE;
    }
  orr_window_enable (self, "add-log-cells", orr_window_get_project (self) != NULL);
  orr_window_enable (self, "go-to-cell step-cell", space && !space->cells->stand_in);
  orr_window_enable (self, "last-change", cell != ORR_NONE);
  orr_window_enable (self, "put-cell-back", cell != ORR_NONE && orr_cell_find_moved (space, cell));
  orr_window_enable (self, "put-cells-back", space && orr_node_find_child (space->node, &orr_cell_type));
  orr_window_enable (self, "next-slice", space && space->cells->grid.space->n_dims > 2);
  orr_window_enable (self, "previous-slice", space && space->cells->grid.space->n_dims > 2);
  orr_window_enable (self, "whole-space", space && space->cells->grid.slice.count > 0);
  orr_window_enable (self, "align-cells", orr_window_get_project (self) && find_in_pair (self, TRUE));
  orr_window_enable (self, "add-value-look", space != NULL);
  orr_window_enable (self, "propose-value-looks", space && space->cells->port);
}

void
orr_window_init_cells (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "last-change", go_to_last_change },
    { "put-cell-back", put_back },
    { "put-cells-back", put_back },
    { "next-slice", step_slice },
    { "previous-slice", step_slice },
    { "whole-space", show_whole },
    { "align-cells", align_cells, "s" },
    { "add-value-look", add_look },
    { "propose-value-looks", propose_looks },
    { "add-log-cells", add_space },
    { "go-to-cell", go_to_cell },
    { "step-cell", step_cell, "s" },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "step/4", "win.last-change", N_("Go to the Cell’s Last Change") },
    { "add/8", "win.add-value-look", N_("Add a Value Look") },
    { "add/8", "win.propose-value-looks", N_("Add a Look for Each Cell Value") },
    { "arrange/8", "win.align-cells::line", N_("Align Cells Along the Other Model") },
    { "arrange/8", "win.align-cells::plane", N_("Align Cells Over the Other Model") },
    { "arrange/8", "win.align-cells::box", N_("Align Cells Within the Other Model") },
    { "arrange/8", "win.put-cell-back", N_("Put the Cell Back") },
    { "arrange/8", "win.put-cells-back", N_("Put All Cells Back") },
    { N_("view/8/_Cells"), "win.go-to-cell", N_("Go to a Cell…"), "<Shift><Control>p", TRUE },
    { N_("view/8/_Cells"), "win.step-cell::left", N_("Select the Cell to the Left"), "<Shift><Control>Left" },
    { N_("view/8/_Cells"), "win.step-cell::right", N_("Select the Cell to the Right"), "<Shift><Control>Right" },
    { N_("view/8/_Cells"), "win.step-cell::back", N_("Select the Cell Behind"), "<Shift><Control>Up" },
    { N_("view/8/_Cells"), "win.step-cell::front", N_("Select the Cell in Front"), "<Shift><Control>Down" },
    { N_("view/8/_Cells"), "win.next-slice", N_("Next Slice of Cells"), "<Alt>Page_Up" },
    { N_("view/8/_Cells"), "win.previous-slice", N_("Previous Slice of Cells"), "<Alt>Page_Down" },
    { N_("view/8/_Cells"), "win.whole-space", N_("Show the Whole Cell Space") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
