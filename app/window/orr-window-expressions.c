#include "model/orr-expression-edit.h"
#include "model/orr-parameters.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

static const OrrNode *
get_subject (OrrWindow *self)
{
  const OrrNode *subject = orr_window_get_project (self) ? orr_session_get_subject (self->session) : NULL;

  return subject ? orr_component_get_body (orr_session_get_document (self->session), subject) : NULL;
}

static void
add_variable (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (get_subject (self))
    orr_session_reveal (self->session,
                        orr_edit_add_variable (orr_session_get_document (self->session), get_subject (self)),
                        "name");
}

static void
add_binding (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (get_subject (self))
    orr_session_reveal (self->session,
                        orr_edit_add_binding (orr_session_get_document (self->session), get_subject (self)),
                        "expression");
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  orr_window_enable (self, "add-variable", get_subject (self) != NULL);
  orr_window_enable (self, "add-binding", get_subject (self) != NULL);
}

void
orr_window_init_expressions (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-variable", add_variable }, { "add-binding", add_binding } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "add/5", "win.add-variable", N_("Variable") },
    { "add/5", "win.add-binding", N_("Binding") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
