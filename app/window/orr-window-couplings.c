#include "orr-coupling-editor.h"

#include "model/orr-parameters.h"
#include "model/orr-select-order.h"
#include "orr-window-appearance.h"

#include <glib/gi18n.h>

#define EDITOR "orr-coupling-editor"

static OrrCouplingEditor *
get_editor (OrrWindow *self)
{
  return g_object_get_data (G_OBJECT (self), EDITOR);
}

/* The selected model, or else the one whose inside is on show. */
static const OrrNode *
find_port_owner (OrrWindow *self)
{
  const OrrNode *selection = orr_session_get_selection (self->session);

  return orr_node_get_model (selection ? selection : orr_coupling_editor_get_scope (get_editor (self)));
}

static void
update_actions (OrrWindow *self)
{
  gboolean is_free = self->session && orr_window_get_free_document (self);
  const OrrNode *scope = is_free ? orr_coupling_editor_get_scope (get_editor (self)) : NULL;
  const OrrNode *selection = is_free ? orr_session_get_selection (self->session) : NULL;

  orr_window_enable (self, "add-port add-output", is_free && find_port_owner (self));
  orr_window_enable (self, "add-coupled-model lay-out-couplings couple", scope != NULL);
  orr_window_enable (self, "rename-in-couplings",
                     scope && selection && selection->type != &orr_coupling_type);
  orr_window_enable (self, "enter-model",
                     scope && selection && selection != scope && selection->type == &orr_model_type);
  orr_window_enable (self, "select-earlier select-later", selection && selection->type == &orr_model_type);
  orr_window_enable (self, "leave-model", scope && scope->parent);
}

static void
add_port (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const OrrNode *model = find_port_owner (data);

  if (model)
    orr_coupling_editor_add_port (get_editor (data), model, orr_action_is (action, "add-port"));
}

static void
run_command (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrCouplingEditor *editor = get_editor (self);
  const OrrNode *scope = orr_coupling_editor_get_scope (editor);
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (!scope)
    return;
  if (orr_action_is (action, "add-coupled-model"))
    orr_coupling_editor_add_model (editor);
  else if (orr_action_is (action, "lay-out-couplings"))
    orr_coupling_editor_lay_out (editor);
  else if (orr_action_is (action, "couple"))
    orr_coupling_editor_begin_wire (editor);
  else if (orr_action_is (action, "rename-in-couplings"))
    orr_coupling_editor_rename (editor);
  else if (orr_action_is (action, "leave-model") && scope->parent)
    orr_coupling_editor_enter (editor, scope->parent);
  else if (orr_action_is (action, "enter-model") && selection && selection->type == &orr_model_type)
    orr_coupling_editor_enter (editor,
                               orr_component_get_body (orr_session_get_document (self->session), selection));
}

/* On show as the scope, a model stands for its own behaviour among its children. */
static void
shift_in_select (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *model = orr_session_get_selection (self->session);
  int side = orr_action_is (action, "select-earlier") ? -1 : 1;

  if (model && orr_window_get_free_document (self) &&
      !orr_select_shift (orr_window_get_free_document (self),
                         model == orr_coupling_editor_get_scope (get_editor (self)) ? model : model->parent,
                         model, side))
    orr_session_notify (self->session, "%s", side < 0 ? _("It is already first") : _("It is already last"));
}

/* A menu would draw "show-editor" itself as a radio button. */
static void
show_machine (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_action_group_activate_action (data, "show-editor", g_variant_new_string ("machine"));
}

void
orr_window_init_couplings (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-port", add_port },
    { "add-output", add_port },
    { "add-coupled-model", run_command },
    { "lay-out-couplings", run_command },
    { "couple", run_command },
    { "rename-in-couplings", run_command },
    { "enter-model", run_command },
    { "leave-model", run_command },
    { "show-machine", show_machine },
    { "select-earlier", shift_in_select },
    { "select-later", shift_in_select },
  };
  static const OrrMenuEntry entries[] = {
    { "add/6", "win.add-port", N_("Input Port") },
      { "add/6", "win.add-output", N_("Output Port") },
        { "couplings/1", "win.add-coupled-model", N_("Add a Model to the Couplings") },
          { "couplings/1", "win.couple", N_("Couple the Selected Port…") },
            { "couplings/1", "win.rename-in-couplings", N_("Rename the Box or Port") },
              { "couplings/2", "win.enter-model", N_("Enter the Selected Model") },
                { "couplings/2", "win.leave-model", N_("Go Up to the Parent Model"), "BackSpace" },
                  { "couplings/3", "win.select-earlier", N_("Step Earlier among Simultaneous Models") },
                    { "couplings/3", "win.select-later", N_("Step Later among Simultaneous Models") },
                      { "couplings/3", "win.lay-out-couplings", N_("Lay Out the Couplings") },
                    };
  OrrCouplingEditor *editor = orr_coupling_editor_new (self->session);

  g_object_set_data_full (G_OBJECT (self), EDITOR, g_object_ref_sink (editor), g_object_unref);
  orr_window_add_editor (self, "couplings", _("Couplings"), GTK_WIDGET (editor));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
  orr_window_init_appearance (self);
}
