#include "model/orr-machine-edit.h"
#include "orr-window-private.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

/* What is added is selected, so that the inspector is ready for it. */
static void
add_part (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *selection = orr_session_get_selection (self->session);
  const OrrNode *model = orr_node_get_model (selection);
  OrrDirection direction;
  g_autofree char *port =
      g_strdup (orr_inspect_suggest_port (orr_project_get_stage (orr_window_get_project (self)),
                                          orr_session_get_selected_actor (self->session), &direction));
  const OrrNode *added;

  if (orr_action_is (action, "add-state"))
    added = orr_edit_add_state (document, model);
  else if (orr_action_is (action, "add-rule"))
    added = orr_edit_add_rule (document, model, selection->type == &orr_state_type ? selection : NULL, port,
                               direction);
  else
    added = orr_edit_add_animation (document, model, port, direction);
  orr_session_select (self->session, added, ORR_NONE);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  orr_window_enable (self, "add-state add-rule add-animation",
                     orr_window_get_free_document (self) &&
                         orr_node_get_model (orr_session_get_selection (self->session)));
}

void
orr_window_init_machine (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-state", add_part },
                                          { "add-rule", add_part },
                                          { "add-animation", add_part } };
  static const OrrMenuEntry entries[] = {
    { "add/4", "win.add-state", N_("Visual State") },
      { "add/4", "win.add-rule", N_("Rule") },
        { "add/4", "win.add-animation", N_("Animation") },
      };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
