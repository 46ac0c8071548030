#include "model/orr-cdpp-types.h"
#include "model/orr-declarations.h"
#include "model/orr-edit.h"
#include "model/orr-geo-types.h"
#include "model/orr-kin.h"
#include "model/orr-part-edit.h"
#include "orr-menus.h"
#include "orr-window-classes.h"
#include "orr-window-editing.h"
#include "project/orr-breakpoint-edit.h"

#include <glib/gi18n.h>

/* Adding the parts that make a model run. */

static const struct
{
  const char *action;
  const OrrType *type;
  const char *first; /* the property that the user will want to fill in */
} kinds[] = {
  { "add-flow", &orr_flow_type, "rate" },
  { "add-channel", &orr_channel_type, "name" },
  { "add-key", &orr_key_type, "key" },
  { "add-event", &orr_event_type, "at" },
  { "add-joint", &orr_joint_type, "name" },
  { "add-controller", &orr_controller_type, "name" },
  { "add-point", &orr_point_type, "name" },
  { "add-attribute", &orr_attribute_type, "name" },
  { "add-parameter", &orr_parameter_type, "name" },
  { "add-requirement", &orr_requirement_type, "that" },
  { "add-result", &orr_result_type, "name" },
  { "add-property", &orr_claim_type, "condition" },
  { "add-watch", &orr_watch_type, "expression" },
  { "add-breakpoint", &orr_breakpoint_type, "condition" },
};

/* With nothing selected, what the scene cannot hold goes to the model that the editors still show. */
static const OrrNode *
find_holder (OrrWindow *self, const OrrType *type)
{
  const OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *selection = document ? orr_session_get_selection (self->session) : NULL;
  const OrrNode *holder = document ? orr_edit_find_holder (document, type, selection) : NULL;

  /* A channel is of no use inside a model that has no others to meet. */
  if (holder && type == &orr_channel_type && holder->parent && !orr_node_holds_models (holder))
    return orr_declarations_find_channel_home (holder->parent);
  return holder || !document || selection
             ? holder
             : orr_edit_find_holder (document, type, orr_session_get_subject (self->session));
}

static void
add_part (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *selection = orr_session_get_selection (self->session);
  const OrrNode *holder, *part;
  guint kind = 0;

  while (!orr_action_is (action, kinds[kind].action))
    kind++;
  if (!(holder = find_holder (self, kinds[kind].type)))
    return;
  orr_edit_begin (document, _("Add %s"), _(kinds[kind].type->label));
  part = orr_edit_add_part (document, kinds[kind].type, holder);
  /* A flow or a breakpoint is for the state or the transition that is selected. */
  if (orr_breakpoint_can_be_on (selection) && orr_type_find (part->type, selection->type->name) >= 0)
    orr_document_set (document, part, selection->type->name, (OrrDatum){ .id = selection->id });
  orr_document_commit (document);
  orr_session_reveal (self->session, part, kinds[kind].first);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  for (guint i = 0; what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION) && i < G_N_ELEMENTS (kinds); i++)
    orr_window_enable (self, kinds[i].action, find_holder (self, kinds[i].type) != NULL);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { N_("add/8/_Motion"), "win.add-joint", N_("Joint") },
  { N_("add/8/_Motion"), "win.add-controller", N_("Controller") },
  { "add/5", "win.add-attribute", N_("Attribute") },
  { N_("add/8/_Motion"), "win.add-point", N_("Point") },
  { N_("add/8/_Motion"), "win.add-flow", N_("Flow") },
  { N_("add/8/_Motion"), "win.add-key", N_("Key Binding") },
  { N_("add/9/For the _Run"), "win.add-parameter", N_("Parameter") },
  { N_("add/9/For the _Run"), "win.add-requirement", N_("Requirement") },
  { N_("add/9/For the _Run"), "win.add-channel", N_("Channel") },
  { N_("add/9/For the _Run"), "win.add-event", N_("Input Event") },
  { N_("add/9/For the _Run"), "win.add-result", N_("Result") },
  { N_("add/9/For the _Run"), "win.add-property", N_("Property to Prove") },
  { N_("add/9/For the _Run"), "win.add-watch", N_("Watch") },
  { N_("add/9/For the _Run"), "win.add-breakpoint", N_("Breakpoint") },
};
/* clang-format on */

void
orr_window_init_parts (OrrWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ kinds[i].action, add_part }, 1,
                                     self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  orr_window_init_classes (self);
}
