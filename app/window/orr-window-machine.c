#include "model/orr-machine-edit.h"
#include "orr-machine-page.h"
#include "orr-window-private.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

static OrrMachinePage *
get_page (OrrWindow *self)
{
  return ORR_MACHINE_PAGE (gtk_stack_get_child_by_name (self->editors, "machine"));
}

static OrrMachinePage *
show_page (OrrWindow *self)
{
  orr_window_show_editor (self, "machine");
  return get_page (self);
}

/* NULL unless it has that type, and nothing else is editing. */
static const OrrNode *
get_selected (OrrWindow *self, const OrrType *type)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  return node && node->type == type && orr_window_get_free_document (self) ? node : NULL;
}

/* The machine page goes on showing its model while nothing is selected. */
static const OrrNode *
get_model (OrrWindow *self)
{
  if (!orr_window_get_free_document (self))
    return NULL;
  if (gtk_widget_get_mapped (GTK_WIDGET (get_page (self))))
    return orr_session_get_subject (self->session);
  return orr_node_get_model (orr_session_get_selection (self->session));
}

/* What is added is selected, so that the inspector is ready for it. */
static void
add_state (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (get_page (self))))
    orr_machine_page_add_state (get_page (self));
  else if (get_model (self))
    orr_session_select (self->session,
                        orr_edit_add_state (orr_session_get_document (self->session), get_model (self)),
                        ORR_NONE);
}

static void
add_trigger (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrStage *stage = orr_project_get_stage (orr_window_get_project (self));
  const OrrNode *model = get_model (self);
  OrrDirection direction;
  g_autofree char *port = NULL;

  if (!model)
    return;
  port = g_strdup (orr_inspect_suggest_port (stage, orr_stage_find_actor (stage, model), &direction));
  orr_session_select (
      self->session,
      orr_action_is (action, "add-rule")
          ? orr_edit_add_rule (document, model, get_selected (self, &orr_state_type), port, direction)
          : orr_edit_add_animation (document, model, port, direction),
      ORR_NONE);
}

static void
draw_rule (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_machine_page_draw_rule (show_page (self), get_selected (self, &orr_state_type));
}

static void
edit_label (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *node = orr_session_get_selection (self->session);

  if (node)
    orr_machine_page_edit (show_page (self), node);
}

static void
make_first (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_selected (self, &orr_state_type))
    orr_edit_set_first_state (orr_window_get_free_document (self), get_selected (self, &orr_state_type));
}

static int
get_side (GSimpleAction *action)
{
  return orr_action_is (action, "try-earlier") ? -1 : 1;
}

static void
change_precedence (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_selected (self, &orr_rule_type))
    orr_edit_change_precedence (orr_window_get_free_document (self), get_selected (self, &orr_rule_type),
                                get_side (action));
}

static void
unbend (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_selected (self, &orr_rule_type))
    orr_edit_set (orr_window_get_free_document (self), get_selected (self, &orr_rule_type), "bend",
                  (OrrDatum){ .text = "" }, FALSE);
}

static void
arrange (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!get_model (self))
    return;
  orr_edit_arrange_machine (orr_window_get_free_document (self), get_model (self));
  orr_machine_page_fit (show_page (self));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrNode *model = get_model (self);
  const OrrNode *state = get_selected (self, &orr_state_type);
  const OrrNode *rule = get_selected (self, &orr_rule_type);

  orr_window_enable (self, "add-state add-rule add-animation draw-rule arrange-machine", model != NULL);
  orr_window_enable (self, "edit-label", state || rule);
  orr_window_enable (
      self, "make-first",
      state && state != orr_edit_find_first_state (orr_session_get_document (self->session), state->parent));
  orr_window_enable (self, "try-earlier", rule && orr_edit_find_rival (rule, -1));
  orr_window_enable (self, "try-later", rule && orr_edit_find_rival (rule, 1));
  orr_window_enable (self, "unbend", rule && *orr_node_get (rule, "bend")->text);
}

static void
on_page_shown_or_hidden (OrrWindow *self)
{
  if (orr_window_get_project (self) && !gtk_widget_in_destruction (GTK_WIDGET (self)))
    orr_session_changed (self->session, ORR_CHANGED_SELECTION);
}

void
orr_window_init_machine (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-state", add_state },
    { "add-rule", add_trigger },
    { "add-animation", add_trigger },
    { "draw-rule", draw_rule },
    { "edit-label", edit_label },
    { "make-first", make_first },
    { "try-earlier", change_precedence },
    { "try-later", change_precedence },
    { "unbend", unbend },
    { "arrange-machine", arrange },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "add/4", "win.add-state", N_("Visual State") },
    { "add/4", "win.add-rule", N_("Rule") },
    { "add/4", "win.add-animation", N_("Animation") },
    { "machine/1", "win.draw-rule", N_("Draw a Rule") },
    { "machine/1", "win.edit-label", N_("Edit the Label of the State or Rule") },
    { "machine/1", "win.make-first", N_("Start in This State") },
    { "machine/2", "win.try-earlier", N_("Try This Rule Earlier") },
    { "machine/2", "win.try-later", N_("Try This Rule Later") },
    { "machine/3", "win.unbend", N_("Route This Rule Automatically") },
    { "machine/3", "win.arrange-machine", N_("Arrange the States") },
  };
  /* clang-format on */
  GtkWidget *page = GTK_WIDGET (orr_machine_page_new (self->session));

  orr_window_add_editor (self, "machine", _("Machine"), page);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (page, "map", G_CALLBACK (on_page_shown_or_hidden), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "unmap", G_CALLBACK (on_page_shown_or_hidden), self, G_CONNECT_SWAPPED);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
