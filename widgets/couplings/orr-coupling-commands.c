#include "diagram/orr-diagram-layout.h"
#include "diagram/orr-schematic-edit.h"
#include "model/orr-parameters.h"
#include "orr-coupling-editor-private.h"
#include "orr-menus.h"
#include "orr-port-lists.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

/* What the user asks of the coupling editor, on its canvas or from a menu. */

/* About the size of a new model's box. */
#define NEW_WIDTH 120
#define NEW_HEIGHT 60

static OrrDocument *
get_document (OrrCouplingEditor *self)
{
  return orr_session_get_document (self->session);
}

static const OrrMeaning *
find_meaning (OrrCouplingEditor *self, const OrrItem *item)
{
  return orr_schematic_find (self->schematic, item);
}

/* NULL for what only the log has. */
static const OrrNode *
find_node (OrrCouplingEditor *self, const OrrItem *item)
{
  const OrrMeaning *meaning = find_meaning (self, item);

  return meaning && meaning->node ? orr_document_lookup (get_document (self), meaning->node) : NULL;
}

static OrrItem *
get_cursor (OrrCouplingEditor *self)
{
  const OrrDiagram *diagram = orr_graph_view_get_diagram (self->view);
  OrrItem *item = orr_diagram_find (diagram, self->cursor);

  return item && (item->flags & ORR_ITEM_SELECTED) ? item : orr_diagram_find (diagram, self->followed);
}

static void
on_selected (gpointer owner, OrrItem *last)
{
  OrrCouplingEditor *self = owner;
  g_autoptr (GPtrArray) items = orr_diagram_list (orr_graph_view_get_diagram (self->view), ORR_ITEM_SELECTED);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  if (g_ptr_array_remove (items, last))
    g_ptr_array_add (items, last);
  for (guint i = 0; i < items->len; i++)
    if (find_node (self, items->pdata[i]))
      g_ptr_array_add (nodes, (gpointer) find_node (self, items->pdata[i]));
  self->cursor = last ? last->id : 0;
  self->followed = nodes->len > 0 ? ((const OrrNode *) nodes->pdata[nodes->len - 1])->id : 0;
  orr_session_select_all (self->session, nodes);
}

static void
on_edit (gpointer owner, OrrItem *item)
{
  OrrCouplingEditor *self = owner;
  const OrrMeaning *meaning = find_meaning (self, item);
  const OrrNode *node = find_node (self, item);

  if (node && node->type != &orr_coupling_type)
    {
      orr_graph_view_reveal (self->view, item);
      orr_graph_view_edit (self->view, item, orr_node_get (node, "name")->text, NULL);
    }
  else if (meaning && meaning->kind == ORR_MEANING_PORT && !(item->flags & ORR_ITEM_FAULTY))
    orr_session_notify (self->session, _("The log names the port “%s”, so it cannot be renamed"),
                                          meaning->port);
}

static gboolean
on_edited (gpointer owner, OrrItem *item, const char *text, GError **error)
{
  OrrCouplingEditor *self = owner;
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  const OrrNode *node = find_node (self, item);

  return !node || orr_tree_edit_rename (&edit, node, text, error);
}

static void
start_naming (OrrCouplingEditor *self, const OrrNode *node)
{
  on_edit (self, orr_coupling_editor_pick (self, node));
}

void
orr_coupling_editor_rename (OrrCouplingEditor *self)
{
  on_edit (self, get_cursor (self));
}

void
orr_coupling_editor_add_port (OrrCouplingEditor *self, const OrrNode *model, gboolean is_input)
{
  const OrrNode *port =
      orr_ports_add (get_document (self), orr_session_get_wiring (self->session), model, NULL, is_input);

  if (orr_coupling_editor_get_scope (self))
    start_naming (self, port);
  else
    orr_session_reveal (self->session, port, "name");
}

/* Opens a step and adds a model in it, at about @at. NULL, with no step open, if it is refused. */
static const OrrNode *
begin_model (OrrCouplingEditor *self, OrrSpot at)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  g_autoptr (GError) error = NULL;
  const OrrDiagram *diagram = orr_graph_view_get_diagram (self->view);
  const OrrNode *scope = orr_coupling_editor_get_scope (self);

  orr_edit_begin (edit.document, _("Add %s"), _(orr_model_type.label));
  if (!orr_tree_edit_add_model (&edit, scope, ORR_SHAPE_AUTOMATIC, orr_placement_get_frame (scope).position,
                                &error))
    {
      orr_document_cancel (edit.document);
      orr_session_notify (self->session, "%s", error->message);
      return NULL;
    }
  orr_schematic_pin (self->schematic, edit.document, diagram->boxes);
  orr_schematic_place (edit.document, edit.result->pdata[0],
                       orr_diagram_find_room (diagram, at, NEW_WIDTH, NEW_HEIGHT));
  return edit.result->pdata[0];
}

static void
on_create (gpointer owner, OrrSpot at)
{
  const OrrNode *model = begin_model (owner, at);

  if (!model)
    return;
  orr_document_commit (get_document (owner));
  start_naming (owner, model);
}

void
orr_coupling_editor_add_model (OrrCouplingEditor *self)
{
  on_create (self, orr_graph_view_get_target (self->view));
}

static void
on_activate (gpointer owner, OrrItem *item)
{
  OrrCouplingEditor *self = owner;
  const OrrMeaning *meaning = find_meaning (self, item);
  const OrrNode *model = meaning ? orr_document_lookup (get_document (self), meaning->model) : NULL;

  if (!model)
    return;
  if (meaning->kind == ORR_MEANING_NEW_PORT)
    orr_coupling_editor_add_port (self, model, meaning->is_input);
  else if (item->flags & ORR_ITEM_STACKED)
    orr_coupling_editor_enter (self, orr_component_get_body (get_document (self), model));
  else
    on_edit (self, item);
}

/* The others are pinned too, or automatic layout would shift them. */
static void
on_moved (gpointer owner, const GPtrArray *boxes)
{
  OrrCouplingEditor *self = owner;
  OrrDocument *document = get_document (self);

  orr_edit_begin (document, "%s", ngettext ("Move Box", "Move Boxes", boxes->len));
  orr_schematic_pin (self->schematic, document, orr_graph_view_get_diagram (self->view)->boxes);
  orr_schematic_pin (self->schematic, document, boxes);
  orr_document_commit (document);
}

void
orr_coupling_editor_lay_out (OrrCouplingEditor *self)
{
  orr_schematic_unpin (self->schematic, get_document (self));
  orr_session_flush (self->session);
  orr_graph_view_fit (self->view);
}

static const char *
on_explain (gpointer owner, OrrItem *start, OrrItem *over)
{
  OrrCouplingEditor *self = owner;
  const OrrMeaning *a = find_meaning (self, start);
  const OrrMeaning *b = find_meaning (self, over);

  if (!a || !b)
    return _("That port is gone");
  return a != b ? orr_schematic_refuse (self->schematic, orr_session_get_wiring (self->session), a, b) : NULL;
}

/* A new wire that is let go over empty space gets a new model at its end. */
static gboolean
on_can_connect (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to)
{
  const OrrMeaning *only = find_meaning (owner, from ? from : to);

  if (!from || !to)
    return !edge && only && only->kind != ORR_MEANING_FAR_PORT;
  return (edge && edge->from == from && edge->to == to) || !on_explain (owner, from, to);
}

static void
connect_to_new_model (OrrCouplingEditor *self, const OrrMeaning *from, const OrrMeaning *to, OrrSpot at)
{
  const OrrNode *model = begin_model (self, (OrrSpot){ at.x + (from ? NEW_WIDTH : -NEW_WIDTH) / 2.0, at.y });
  char no_name[] = "";
  OrrMeaning port = {
    .kind = ORR_MEANING_NEW_PORT, .model = model ? model->id : 0, .port = no_name, .is_input = from != NULL
  };

  if (!model)
    return;
  orr_schematic_couple (self->schematic, get_document (self), orr_session_get_wiring (self->session),
                        from ? from : &port, to ? to : &port, NULL);
  orr_document_commit (get_document (self));
  start_naming (self, model);
}

static void
on_connect (gpointer owner, OrrDiagramEdge *edge, OrrItem *from, OrrItem *to, OrrSpot at)
{
  OrrCouplingEditor *self = owner;
  const OrrMeaning *source = find_meaning (self, from);
  const OrrMeaning *target = find_meaning (self, to);

  /* A new wire is left unselected, or the next drag from its port would take hold of its end. */
  if (source && target)
    {
      const OrrNode *coupling =
          orr_schematic_couple (self->schematic, get_document (self), orr_session_get_wiring (self->session),
                                source, target, edge ? find_node (self, &edge->item) : NULL);

      if (edge)
        orr_coupling_editor_pick (self, coupling);
    }
  else if ((source && !to) || (target && !from))
    connect_to_new_model (self, source, target, at);
}

/* From a box, it starts at the first port that can send. */
void
orr_coupling_editor_begin_wire (OrrCouplingEditor *self)
{
  OrrItem *item = get_cursor (self);
  const GPtrArray *ports = item && item->kind == ORR_ITEM_BOX ? ((OrrDiagramBox *) item)->ports : NULL;

  for (guint i = ports ? ports->len : 0; i-- > 0;)
    if (ports->len == 1 || ((OrrDiagramPort *) ports->pdata[i])->is_source)
      item = ports->pdata[i];
  if (item && item->kind == ORR_ITEM_PORT)
    orr_graph_view_begin_edge (self->view, item);
  else
    orr_session_notify (self->session, "%s", _("Select the port to couple first"));
}

#define APPEND_SECTION ORR_MENU_APPEND_SECTION

static GMenu *
on_make_menu (gpointer owner, OrrItem *item)
{
  OrrCouplingEditor *self = owner;
  const OrrMeaning *meaning = find_meaning (self, item);
  GMenu *menu = g_menu_new ();

  if (!meaning)
    {
      APPEND_SECTION (menu, _("Add a Model"), "win.add-coupled-model",
                               _("Add an Input"), "win.add-port", _("Add an Output"), "win.add-output");
      APPEND_SECTION (menu, _("Paste"), "win.paste");
      APPEND_SECTION (menu, _("Lay Out"), "win.lay-out-couplings", _("Go Up"), "win.leave-model");
    }
  else if (meaning->kind == ORR_MEANING_BEHAVIOR)
    APPEND_SECTION (menu, _("Show Its Machine"), "win.show-machine",
                             _("Step Earlier"), "win.select-earlier", _("Step Later"), "win.select-later");
  else if (meaning->kind == ORR_MEANING_MODEL)
    {
      g_autoptr (GMenu) component = orr_menus_build ("edit/4/_Component");

      APPEND_SECTION (menu, _("Enter"), "win.enter-model", _("Show Its Machine"), "win.show-machine");
      if (*item->badge)
        APPEND_SECTION (menu, _("Step Earlier"), "win.select-earlier", _("Step Later"), "win.select-later");
      g_menu_append_submenu (menu, _("Component"), G_MENU_MODEL (component));
      APPEND_SECTION (menu, _("Add an Input"), "win.add-port", _("Add an Output"), "win.add-output");
      APPEND_SECTION (menu, _("Rename"), "win.rename-in-couplings",
                               _("Duplicate"), "win.duplicate",
                                  _("Group"), "win.group", _("Delete"), "win.delete");
    }
  else if (meaning->kind == ORR_MEANING_COUPLING)
    APPEND_SECTION (menu, meaning->node ? _("Delete")
                                        : _("A coupling of the log cannot be deleted"), "win.delete");
  else
    APPEND_SECTION (menu, _("Couple To…"), "win.couple");
  if (meaning && meaning->kind == ORR_MEANING_PORT && meaning->node)
    APPEND_SECTION (menu, _("Rename"), "win.rename-in-couplings", _("Delete"), "win.delete");
  return menu;
}

const OrrGraphHandlers orr_coupling_handlers = {
  .selected = on_selected,
  .activate = on_activate,
  .create = on_create,
  .moved = on_moved,
  .can_connect = on_can_connect,
  .connect = on_connect,
  .explain = on_explain,
  .edit = on_edit,
  .edited = on_edited,
  .make_menu = on_make_menu,
};
