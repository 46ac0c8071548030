#include "orr-proposal-dialog.h"

#include "orr-compat.h"
#include "orr-port-lists.h"
#include "visual/orr-proposal.h"

#include <glib/gi18n.h>

#define MAX_TRIED_FIELDS 6

typedef struct
{
  AdwMessageDialog *dialog;
  GtkListBox *states;
  GtkWidget *note;
  OrrSession *session;
  OrrId model;
  OrrProposal *proposal;
} Chooser;

static void
chooser_free (gpointer data)
{
  Chooser *self = data;

  g_clear_pointer (&self->proposal, orr_proposal_free);
  g_object_unref (self->session);
  g_free (self);
}

static const OrrNode *
get_model (const Chooser *self)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return document && !orr_document_is_editing (document) ? orr_document_lookup (document, self->model) : NULL;
}

static char *
explain (const OrrProposal *proposal)
{
  if (proposal->states->len == 0)
    return g_strdup (_("The log has no values on this port."));
  if (proposal->kind == ORR_PROPOSAL_RANGES)
    return g_strdup_printf (_("With more than %d different numbers, each state stands for a range."),
                               ORR_MAX_PROPOSED_STATES);
  if (proposal->kind == ORR_PROPOSAL_COMMONEST)
    return g_strdup_printf (_("Only the %d commonest values get a state."), ORR_MAX_PROPOSED_STATES);
  return g_strdup (_("Each value gets a state, and a rule that leads there from any other."));
}

static void
on_port_selected (Chooser *self, GtkListBoxRow *row)
{
  const OrrHistogram *histogram;
  g_autofree char *note = NULL;

  if (!row || !get_model (self))
    return;
  histogram = orr_port_row_count_values (row, self->session, get_model (self));
  g_clear_pointer (&self->proposal, orr_proposal_free);
  self->proposal =
      orr_port_row_get_field (row)
          ? orr_proposal_new_for_field (orr_port_row_get_field (row), histogram)
          : orr_proposal_new (orr_port_row_get_name (row), orr_port_row_get_direction (row), histogram);
  orr_proposal_choose_colors (self->proposal, get_model (self));
  orr_list_box_clear (self->states);
  for (guint i = 0; i < self->proposal->states->len; i++)
    {
      const OrrProposedState *state = &g_array_index (self->proposal->states, OrrProposedState, i);

      g_object_set (orr_value_list_append (self->states, state->name, state->color, state->count, histogram),
                    "activatable", FALSE, "selectable", FALSE, NULL);
    }
  note = explain (self->proposal);
  orr_update_label (self->note, note);
  adw_message_dialog_set_response_enabled (self->dialog, "add", self->proposal->states->len > 0);
}

static void
on_port_activated (Chooser *self)
{
  if (!adw_message_dialog_get_response_enabled (self->dialog, "add"))
    return;
  gtk_widget_activate_action (GTK_WIDGET (self->dialog), "default.activate", NULL);
}

static void
on_add (Chooser *self)
{
  const OrrNode *model = get_model (self);
  guint count;

  if (!model || !self->proposal)
    return;
  orr_edit_accept_proposal (orr_session_get_document (self->session), model, self->proposal, &count);
  orr_session_select (self->session, model, ORR_NONE);
  if (count == 0)
    orr_session_notify (self->session, _("“%s” has a rule for each of those values already"),
                                          orr_node_get (model, "name")->text);
  else
    orr_session_notify (self->session,
                        ngettext ("Added %u state and its rule", "Added %u states and their rules", count),
                        count);
}

/* A whole state text seldom repeats, so the first of its fields that has a few values makes better states. */
static GtkListBoxRow *
prefer_field (Chooser *self, GtkListBox *ports, GtkListBoxRow *chosen)
{
  GtkListBoxRow *row;
  guint n_tried = 0;

  if (!chosen || !get_model (self) || !g_str_equal (orr_port_row_get_name (chosen), "state"))
    return chosen;
  for (int i = 0; n_tried < MAX_TRIED_FIELDS && (row = gtk_list_box_get_row_at_index (ports, i)); i++)
    if (orr_port_row_get_field (row))
      {
        guint count = orr_port_row_count_values (row, self->session, get_model (self))->values->len;

        if (count > 1 && count <= ORR_MAX_PROPOSED_STATES)
          return row;
        n_tried++;
      }
  return chosen;
}

void
orr_proposal_dialog_present (GtkWidget *owner, OrrSession *session, const OrrNode *model, const char *port,
                             OrrDirection direction)
{
  g_autofree char *heading = g_strdup_printf (_("States for “%s”"), orr_node_get (model, "name")->text);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkListBox *ports = orr_port_lists_add_column (GTK_BOX (columns), _("Ports"), 200);
  GtkListBoxRow *row = orr_port_list_fill (ports, session, model, port, direction);
  Chooser *self = g_new0 (Chooser, 1);

  *self = (Chooser){
    .dialog = orr_make_dialog (owner, heading, ""),
    .states = orr_port_lists_add_column (
        GTK_BOX (columns), _("New States"), 260),
        .note = orr_make_label (_("This model has no ports in the log."), "port-note"),
                                .session = g_object_ref (session), .model = model->id,
        };
  g_object_set_data_full (G_OBJECT (self->dialog), "chooser", self, chooser_free);
  gtk_label_set_max_width_chars (GTK_LABEL (self->note), 1);
  gtk_box_append (GTK_BOX (content), columns);
  gtk_box_append (GTK_BOX (content), self->note);
  adw_message_dialog_set_extra_child (self->dialog, content);
  adw_message_dialog_add_responses (self->dialog, "cancel", _("_Cancel"), "add", _("_Add States"), NULL);
  adw_message_dialog_set_response_appearance (self->dialog, "add", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_response_enabled (self->dialog, "add", FALSE);
  adw_message_dialog_set_default_response (self->dialog, "add");
  gtk_list_box_set_activate_on_single_click (ports, FALSE);
  g_signal_connect_swapped (ports, "row-selected", G_CALLBACK (on_port_selected), self);
  g_signal_connect_swapped (ports, "row-activated", G_CALLBACK (on_port_activated), self);
  g_signal_connect_swapped (self->dialog, "response::add", G_CALLBACK (on_add), self);
  orr_port_list_add_fields (ports, session, model, "");
  row = prefer_field (self, ports, row);
  gtk_list_box_select_row (ports, row);
  gtk_window_present (GTK_WINDOW (self->dialog));
  if (row)
    gtk_widget_grab_focus (GTK_WIDGET (row));
}
