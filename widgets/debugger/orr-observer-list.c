#include "orr-observer-list.h"

#include "model/orr-edit.h"
#include "orr-expression-entry.h"
#include "orr-ui.h"
#include "project/orr-breakpoint-edit.h"

#include <glib/gi18n.h>

struct _OrrObserverList
{
  OrrReadoutList *list;
  OrrSession *session;
  const OrrType *type;
  const char *property;
  GtkWidget *entry;
  OrrId target; /* the node that is being edited, or the holder of a new one; 0 for neither */
};

/* NULL if it is gone, or while a drag keeps the document to itself. */
static const OrrNode *
find_free (OrrObserverList *self, OrrId id)
{
  const OrrDocument *document = orr_session_get_document (self->session);

  return id && !orr_document_is_editing (document) ? orr_document_lookup (document, id) : NULL;
}

static void
close_entry (OrrObserverList *self)
{
  self->target = 0;
  orr_readout_list_edit (self->list, NULL, 0);
}

/* Emptied, a breakpoint on a state or a transition only loses its condition. */
static gboolean
has_target (const OrrNode *node)
{
  return node->type == &orr_breakpoint_type &&
         (orr_node_get (node, "state")->id || orr_node_get (node, "transition")->id);
}

static void
commit (OrrObserverList *self)
{
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *node = find_free (self, self->target);
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));

  if (self->target)
    close_entry (self);
  if (!node)
    return;
  if (node->type == self->type && (*text || has_target (node)))
    orr_edit_set (document, node, self->property, (OrrDatum){ .text = text }, FALSE);
  else if (node->type == self->type)
    orr_edit_remove (document, node);
  else if (*text && self->type == &orr_watch_type)
    orr_watch_add (document, node, text);
  else if (*text)
    orr_breakpoint_add_condition (document, node, text);
}

static void
on_focus_left (OrrObserverList *self)
{
  GtkRoot *root = gtk_widget_get_root (self->entry);

  if (root && gtk_window_is_active (GTK_WINDOW (root)))
    commit (self);
}

static gboolean
on_key (OrrObserverList *self, guint key)
{
  if (key != GDK_KEY_Escape || orr_expression_entry_is_completing (ORR_EXPRESSION_ENTRY (self->entry)))
    return FALSE;
  close_entry (self);
  return TRUE;
}

static void
open_entry (OrrObserverList *self, const OrrNode *target, const char *text)
{
  const OrrNode *model = orr_node_get_model (target);
  g_autofree char *prompt = g_strdup_printf (
      self->type == &orr_watch_type
      ? _("An expression in %s")
      : _("A condition in %s"), model ? orr_node_get (model, "name")->text : _("the scene"));

  self->target = target->id;
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), prompt);
  orr_set_accessible_name (self->entry, prompt);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  orr_readout_list_edit (self->list, self->entry, target->id);
  gtk_widget_grab_focus (self->entry);
}

void
orr_observer_list_draft (OrrObserverList *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *holder = orr_node_get_model (orr_session_get_selection (self->session));
  const OrrNode *definition;

  commit (self);
  if (!holder || holder->type != &orr_model_type)
    holder = orr_document_get_root (document);
  else if ((definition = orr_document_lookup (document, orr_node_get (holder, "instance-of")->id)))
    holder = definition;
  orr_expression_entry_set_draft (ORR_EXPRESSION_ENTRY (self->entry), holder, self->type, self->property);
  open_entry (self, holder, "");
}

static void
on_activated (OrrObserverList *self, const OrrReadout *readout)
{
  const OrrNode *node;

  commit (self);
  if (!(node = find_free (self, readout->node)))
    return;
  orr_expression_entry_set_target (ORR_EXPRESSION_ENTRY (self->entry), node, self->property);
  open_entry (self, node, orr_node_get (node, self->property)->text);
}

static void
on_pressed (OrrObserverList *self, const OrrReadout *readout)
{
  if (find_free (self, readout->node))
    orr_edit_remove (orr_session_get_document (self->session), find_free (self, readout->node));
}

static void
on_toggled (OrrObserverList *self, const OrrReadout *readout)
{
  const OrrNode *node = find_free (self, readout->node);

  if (node)
    orr_edit_set (orr_session_get_document (self->session), node, "enabled",
                  (OrrDatum){ .integer = !orr_node_get (node, "enabled")->integer }, FALSE);
}

static void
observer_list_free (gpointer data)
{
  OrrObserverList *self = data;

  g_object_unref (self->entry);
  g_object_unref (self->session);
  g_free (self);
}

OrrObserverList *
orr_observer_list_attach (OrrReadoutList *list, OrrSession *session, const OrrType *type,
                          const char *property)
{
  OrrObserverList *self = g_new (OrrObserverList, 1);
  GtkEventController *keys = gtk_event_controller_key_new (), *focus = gtk_event_controller_focus_new ();

  *self = (OrrObserverList){ list, g_object_ref (session), type, property,
                             g_object_ref_sink (orr_expression_entry_new (session)) };
  g_object_set_data_full (G_OBJECT (list), "orr-observer-list", self, observer_list_free);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (self->entry, keys);
  gtk_widget_add_controller (self->entry, focus);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (commit), self);
  g_signal_connect_swapped (list, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (list, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (list, "toggled", G_CALLBACK (on_toggled), self);
  return self;
}
