#include "diagram/orr-machine-diagram.h"
#include "diagram/orr-machine-lights.h"
#include "diagram/orr-run-lights.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-edit.h"
#include "orr-machine-page-private.h"
#include "orr-menus.h"
#include "orr-model-chooser.h"
#include "orr-session-run.h"
#include "orr-ui.h"
#include "project/orr-project-edit.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

#define FLASH_SECONDS 0.9

G_DEFINE_FINAL_TYPE (OrrMachinePage, orr_machine_page, GTK_TYPE_WIDGET)

const OrrNode *
orr_machine_page_get_model (OrrMachinePage *self)
{
  OrrDocument *document = orr_session_get_document (self->session);

  const OrrNode *node = document ? orr_document_lookup (document, self->model) : NULL;

  return node && orr_node_is_model (node) ? node : NULL;
}

static gboolean
has_models (OrrMachinePage *self)
{
  const OrrNode *root = orr_document_get_root (orr_session_get_document (self->session));

  return orr_node_find_child (root, &orr_model_type) || orr_node_find_child (root, &orr_cell_space_type);
}

static void
show_guidance (OrrMachinePage *self, const OrrNode *model, const OrrDiagram *diagram)
{
  gboolean can_choose = model || has_models (self);
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  gboolean runs = model && orr_tree_edit_draws_transitions (&edit, model);

  orr_update_label (self->empty_title,
                    model ? _("No States Yet") : can_choose ? _("Choose a Model") : _("No Models Yet"));
  orr_update_label (
      self->empty_text, runs
      ? _("Double-click anywhere to add a state. Drag between states for the transitions that the model takes in a run.")
      : model
      ? _("A state is one way that this model can look, and rules change it as events arrive. Double-click anywhere to add one.")
      : can_choose
      ? _("Its machine is drawn here. You can also click one in the tree or the scene.")
      : _("Add a model, then draw its machine here."));
  gtk_widget_set_visible (self->empty, diagram->boxes->len == 0);
  gtk_widget_set_visible (
      self->state_buttons,
      model && (!runs || orr_project_get_replay (orr_session_get_project (self->session))->dialect));
  gtk_widget_set_visible (GTK_WIDGET (self->other_chooser), !model && can_choose);
  gtk_widget_set_visible (self->add_model, !can_choose);
  gtk_widget_set_visible (self->hint, diagram->edges->len == 1);
  gtk_widget_set_sensitive (self->zoom, diagram->boxes->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->chooser), can_choose);
}

static void
rebuild (OrrMachinePage *self, const OrrNode *model)
{
  OrrDiagram *diagram =
      model ? orr_machine_diagram_new (orr_session_get_document (self->session), model) : orr_diagram_new ();

  self->model = model ? model->id : 0;
  self->is_stale = FALSE;
  show_guidance (self, model, diagram);
  orr_graph_view_set_diagram (self->graph, diagram, self->model);
}

/* The marker and any state are no nodes. They stay selected until another view selects something. */
static void
show_selection (OrrMachinePage *self, const OrrNode *model)
{
  OrrDiagram *diagram = orr_graph_view_get_diagram (self->graph);
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *last = orr_session_get_selection (self->session);
  gboolean differs = last && !orr_diagram_find (diagram, last->id);

  for (guint i = 0; i < diagram->items->len; i++)
    {
      OrrItem *item = diagram->items->pdata[i];
      const OrrNode *node = orr_machine_item_is_node (item) ? orr_document_lookup (document, item->id) : NULL;

      if (node && orr_session_is_selected (self->session, node) != !!(item->flags & ORR_ITEM_SELECTED))
        {
          item->flags ^= ORR_ITEM_SELECTED;
          differs = TRUE;
        }
    }
  for (guint64 id = ORR_MACHINE_ANY_STATE; differs && id <= ORR_MACHINE_MARKER_ARROW; id++)
    if (orr_diagram_find (diagram, id))
      orr_item_set_flag (orr_diagram_find (diagram, id), ORR_ITEM_SELECTED, FALSE);

  /* A cell is still meant while its machine is being worked on. */
  if (last == model)
    self->cell = orr_session_get_selected_cell (self->session);
}

static char *
describe_scope (OrrMachinePage *self, const OrrNode *subject, const OrrNode *model)
{
  OrrProject *project = orr_session_get_project (self->session);
  guint32 entity = orr_session_find_entity (self->session, subject);
  g_autofree char *path =
      entity != ORR_NONE
          ? orr_moment_dup_path (orr_frame_get_moment (orr_project_get_frame (project)), entity)
          : NULL;

  if (path && (orr_component_is_definition (model) || strchr (path, '[')))
    return g_strdup_printf (_("Following %s"), path);
  if (orr_component_is_definition (model))
    return g_strdup (_("Shared by its instances"));
  if (!orr_project_get_trace (project)->run && orr_project_get_trace (project)->n_rows > 0 &&
      orr_visual_get_model (orr_project_get_visual (project), model->id) == ORR_NONE)
    return g_strdup (_("Not in the log"));
  if (model->type == &orr_cell_space_type)
    return g_strdup (self->cell == ORR_NONE ? _("Counting all cells") : _("Following the selected cell"));
  return g_strdup ("");
}

static gboolean
fade (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  OrrMachinePage *self = ORR_MACHINE_PAGE (widget);
  gint64 now = g_get_monotonic_time ();

  if (!orr_machine_lights_fade (orr_graph_view_get_diagram (self->graph),
                                (double) (now - self->faded_at) / G_USEC_PER_SEC / FLASH_SECONDS))
    self->fader = 0;
  self->faded_at = now;
  gtk_widget_queue_draw (GTK_WIDGET (self->graph));
  return self->fader != 0;
}

static void
start_fading (OrrMachinePage *self)
{
  self->faded_at = g_get_monotonic_time ();
  if (!self->fader)
    self->fader = gtk_widget_add_tick_callback (GTK_WIDGET (self), fade, NULL, NULL);
}

static void
show_run (OrrMachinePage *self, gboolean flashes)
{
  OrrDiagram *diagram = orr_graph_view_get_diagram (self->graph);
  OrrItem *step = orr_run_lights_show (
      diagram, orr_frame_get_moment (orr_project_get_frame (orr_session_get_project (self->session))),
      orr_session_find_entity (self->session, orr_session_get_subject (self->session)),
      orr_session_get_player (self->session)->direction == 0);

  if (flashes && step && step->id != self->last_step)
    {
      step->glow = 1;
      start_fading (self);
    }
  self->last_step = step ? step->id : 0;
}

static void
show_playhead (OrrMachinePage *self, const OrrNode *model, gboolean flashes)
{
  OrrProject *project = orr_session_get_project (self->session);
  OrrDiagram *diagram = orr_graph_view_get_diagram (self->graph);
  OrrVisual *visual = orr_project_get_visual (project);
  OrrRow row = orr_project_get_playhead (project).row;
  const OrrMachine *machine;

  orr_visual_advance (visual, row);
  machine = orr_visual_get_machine (visual, model->id);
  orr_machine_lights_show (diagram, machine, self->cell, row,
                           orr_session_get_player (self->session)->direction == 0);
  if (flashes && orr_machine_lights_flash (diagram, machine, self->cell, self->row, row))
    start_fading (self);
  self->row = row;
}

static void
show_model (OrrMachinePage *self, const OrrNode *model, OrrChanged what)
{
  OrrProject *project = orr_session_get_project (self->session);
  OrrDiagram *diagram = orr_graph_view_get_diagram (self->graph);
  const OrrItem *revealed = orr_diagram_find (diagram, self->revealed);
  const OrrRun *run = model->type == &orr_model_type && orr_model_has_behavior (model)
                          ? orr_project_get_trace (project)->run
                          : NULL;
  const OrrOutlook *outlook = run ? orr_session_get_outlook (self->session) : NULL;

  if (what & ORR_CHANGED_SELECTION)
    show_selection (self, model);
  if (run)
    show_run (self, !(what & ORR_CHANGED_REPLAY));
  else
    show_playhead (self, model, !(what & ORR_CHANGED_REPLAY));
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_STATES | ORR_CHANGED_RUN))
    orr_machine_lights_describe (diagram, orr_project_get_stage (project), model,
                                 orr_visual_get_row (orr_project_get_visual (project)) >=
                                     orr_project_get_trace (project)->n_rows);
  orr_run_lights_offer (diagram, outlook ? outlook->options : NULL);
  orr_run_lights_blame (diagram, orr_project_get_document (project), run ? &run->ending : NULL);
  if (revealed)
    orr_graph_view_reveal (self->graph, revealed);
  self->revealed = 0;
}

static void
update (OrrMachinePage *self, OrrChanged what)
{
  const OrrNode *subject = orr_session_get_subject (self->session);
  const OrrNode *model =
      subject ? orr_component_get_body (orr_session_get_document (self->session), subject) : NULL;
  g_autofree char *scope = NULL;

  self->missed |= what;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !orr_session_get_project (self->session))
    return;
  what = self->missed;
  self->missed = 0;
  if (what & ORR_CHANGED_PROJECT || (model ? model->id : 0) != self->model)
    {
      self->cell = ORR_NONE;
      self->pending_label = 0;
      self->is_stale = TRUE;
    }
  if (self->is_stale || (!model && what & ORR_CHANGED_STRUCTURE))
    {
      rebuild (self, model);
      what = ORR_CHANGED_ALL;
    }
  if (model)
    show_model (self, model, what);
  orr_update_label (self->model_name, model ? orr_node_get (model, "name")->text : _("No Model"));
  scope = model ? describe_scope (self, subject, model) : NULL;
  orr_update_label (self->scope, scope ? scope : "");
  orr_graph_view_refresh (self->graph);
}

void
orr_machine_page_flush (OrrMachinePage *self)
{
  update (self, ORR_CHANGED_SELECTION);
}

/* Colours are read afresh after any change, so dragging one lays nothing out. */
static void
on_edited (OrrMachinePage *self, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), change->id);
  gboolean is_part = change->type == &orr_state_type || change->type == &orr_rule_type ||
                     change->type == &orr_transition_type || change->type == &orr_flow_type;

  if (change->kind == ORR_CHANGE_SET && change->property->kind == ORR_KIND_COLOR)
    return;
  self->is_stale |= change->type == &orr_channel_type;
  if (is_part)
    self->is_stale |= (node ? node->parent->id : 0) == self->model || change->old_place.parent == self->model;
  else if (change->id == self->model && change->kind == ORR_CHANGE_SET)
    self->is_stale |=
        change->property->flags & ORR_PROPERTY_DIAGRAM || g_str_equal (change->property->name, "initial");

  /* So that a paste, or an undone deletion, does not happen out of sight. */
  if (change->kind == ORR_CHANGE_INSERT && change->type == &orr_state_type)
    self->revealed = change->id;
}

static void
on_reveal (OrrMachinePage *self, const OrrNode *node)
{
  self->revealed = node ? node->id : 0;
  update (self, ORR_CHANGED_SELECTION);
}

void
orr_machine_page_fit (OrrMachinePage *self)
{
  orr_graph_view_fit (self->graph);
}

static void
orr_machine_page_map (GtkWidget *widget)
{
  OrrMachinePage *self = ORR_MACHINE_PAGE (widget);

  GTK_WIDGET_CLASS (orr_machine_page_parent_class)->map (widget);
  if (!gtk_menu_button_get_menu_model (self->more))
    {
      g_autoptr (GMenu) menu = orr_menus_build ("machine");

      gtk_menu_button_set_menu_model (self->more, G_MENU_MODEL (menu));
    }
  update (self, ORR_CHANGED_REPLAY);
}

static gboolean
orr_machine_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ORR_MACHINE_PAGE (widget)->graph));
}

static void
orr_machine_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), ORR_TYPE_MACHINE_PAGE);
  G_OBJECT_CLASS (orr_machine_page_parent_class)->dispose (object);
}

static void
orr_machine_page_finalize (GObject *object)
{
  g_object_unref (ORR_MACHINE_PAGE (object)->session);
  G_OBJECT_CLASS (orr_machine_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, OrrMachinePage, name)

static void
orr_machine_page_class_init (OrrMachinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_machine_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_machine_page_finalize;
  widget_class->map = orr_machine_page_map;
  widget_class->grab_focus = orr_machine_page_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "machine");
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-machine-page.ui");
  /* Only what is bound is disposed of. */
  gtk_widget_class_bind_template_child_full (widget_class, "separator", FALSE, 0);
  BIND (toolbar);
  BIND (model_name);
  BIND (scope);
  BIND (chooser);
  BIND (other_chooser);
  BIND (more);
  BIND (overlay);
  BIND (empty);
  BIND (empty_title);
  BIND (empty_text);
  BIND (state_buttons);
  BIND (add_model);
  BIND (hint);
}

static void
orr_machine_page_init (OrrMachinePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cell = ORR_NONE;
  self->graph = orr_graph_view_new (_("Diagram of the Machine"), &orr_machine_page_handlers, self);
  self->zoom = orr_graph_view_make_zoom_buttons (self->graph);
  gtk_widget_set_name (GTK_WIDGET (self->graph), "machine_canvas");
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->graph));
  gtk_box_insert_child_after (GTK_BOX (self->toolbar), self->zoom,
                              gtk_widget_get_prev_sibling (GTK_WIDGET (self->more)));
}

static void
add_chooser (OrrMachinePage *self, GtkMenuButton *button)
{
  GtkWidget *chooser = orr_model_chooser_new (self->session);

  gtk_menu_button_set_popover (button, chooser);
  g_signal_connect_object (chooser, "chosen", G_CALLBACK (gtk_widget_grab_focus), self, G_CONNECT_SWAPPED);
}

OrrMachinePage *
orr_machine_page_new (OrrSession *session)
{
  OrrMachinePage *self = g_object_new (ORR_TYPE_MACHINE_PAGE, NULL);

  self->session = g_object_ref (session);
  add_chooser (self, self->chooser);
  add_chooser (self, self->other_chooser);
  orr_session_watch (session, G_CALLBACK (update), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  return self;
}
