#include "orr-event-menu.h"

#include "base/orr-text.h"
#include "model/orr-machine-edit.h"
#include "orr-proposal-dialog.h"
#include "scene/orr-hearers.h"
#include "visual/orr-fields.h"
#include "visual/orr-proposal.h"

#include <glib/gi18n.h>

#define MAX_HEARERS 8
#define MAX_FIELDS 8

static GArray *
list_hearers (OrrSession *session, OrrValue *value)
{
  OrrProject *project = orr_session_get_project (session);
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrRow n_past = orr_project_get_playhead (project).row;

  if (n_past == 0)
    return g_array_new (FALSE, FALSE, sizeof (OrrEnd));
  *value = orr_trace_decode (trace, orr_trace_get_event (trace, n_past - 1).code);
  return orr_stage_list_hearers (orr_project_get_stage (project), n_past - 1, MAX_HEARERS);
}

/* Frees @text. A single underscore would mark a mnemonic. */
static char *
make_label (char *text)
{
  g_autofree char *owned = text;
  GString *label = g_string_new (owned);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static void
append_item (GMenu *menu, const char *label, const char *command, guint index)
{
  g_autofree char *action = g_strdup_printf ("win.from-event::%s:%u", command, index);

  g_menu_append (menu, label, action);
}

/* Those that the event has, if it is a report of the state of its first hearer. */
static GStrv
list_fields (OrrSession *session, const GArray *hearers, OrrValue value)
{
  const OrrEnd *own = (const OrrEnd *) hearers->data;
  g_autoptr (GStrvBuilder) present = g_strv_builder_new ();
  g_auto (GStrv) fields = NULL;

  if (hearers->len > 0 && g_str_equal (own->port, "state"))
    fields = orr_fields_list (orr_project_get_visual (orr_session_get_project (session)), own->model);
  for (guint i = 0, count = 0; fields && fields[i] && count < MAX_FIELDS; i++)
    if (orr_value_get_field (value, fields[i]).type != ORR_VALUE_NONE)
      {
        g_strv_builder_add (present, fields[i]);
        count++;
      }
  return g_strv_builder_end (present);
}

static void
append_field (GMenu *menu, const char *field, OrrValue value, guint index)
{
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), 24);
  g_autofree char *label = make_label (g_strdup_printf (_("Add a Rule for %s = %s"), field, excerpt));

  append_item (menu, label, "field", index);
}

static GMenu *
make_commands (OrrValue value, GStrv fields)
{
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), 24);
  g_autofree char *label = make_label (g_strdup_printf (_("Add a Rule for the Value %s"), excerpt));
  GMenu *menu = g_menu_new ();

  for (guint i = 0; fields[i]; i++)
    append_field (menu, fields[i], orr_value_get_field (value, fields[i]), i);
  if (value.type != ORR_VALUE_NONE && !fields[0])
    append_item (menu, label, "value", 0);
  append_item (menu, _("Add a Rule for Any Value"), "any", 0);
  append_item (menu, _("Add an Animation"), "animation", 0);
  append_item (menu, _("Add a State for Each Value…"), "states", 0);
  return menu;
}

/* An item that is never enabled. GTK sizes a popover before it adds the titles and separators of sections,
 * and so clips them. */
static void
prepend_caption (GMenu *menu, const char *label)
{
  g_menu_prepend (menu, label, "caption.none");
}

static void
append_arrivals (GMenu *menu, const GArray *hearers)
{

  for (guint i = 1; i < hearers->len; i++)
    {
      OrrEnd end = g_array_index (hearers, OrrEnd, i);
      g_autofree char *label =
          make_label (g_strdup_printf (_("Add a Rule Where It Arrives: “%s”, on “%s”"),
                                          orr_node_get (end.model, "name")->text, end.port));

      append_item (menu, label, "value", i);
    }
}

GMenu *
orr_event_menu_new (OrrSession *session)
{
  OrrValue value = { 0 };
  g_autoptr (GArray) hearers = list_hearers (session, &value);
  const OrrEnd *own = (const OrrEnd *) hearers->data;
  g_auto (GStrv) fields = list_fields (session, hearers, value);
  g_autofree char *caption = NULL;
  GMenu *menu = hearers->len > 0 ? make_commands (value, fields) : g_menu_new ();

  if (hearers->len > 0)
    caption = make_label (g_strdup_printf (
        own->is_input ? _("At “%s”, on Input “%s”")
                      : _("At “%s”, on Output “%s”"), orr_node_get (own->model, "name")->text, own->port));
  prepend_caption (menu, caption ? caption : _("No rule can hear this event"));
  append_arrivals (menu, hearers);
  return menu;
}

/* Frees @owned. */
static void
add_rule (OrrSession *session, OrrEnd end, OrrProposal *owned)
{
  g_autoptr (OrrProposal) proposal = owned;
  guint n_added;
  const OrrNode *state =
      orr_edit_accept_proposal (orr_session_get_document (session), end.model, proposal, &n_added);

  orr_session_reveal (session, state, NULL);
  orr_session_notify (session, n_added ? _("“%s” now changes to the state “%s” on such events")
                                       : _("“%s” changes to the state “%s” on such events already"),
                                            orr_node_get (end.model, "name")->text,
                                            orr_node_get (state, "name")->text);
}

void
orr_event_menu_run (GtkWidget *owner, OrrSession *session, const char *command)
{
  OrrValue value = { 0 };
  g_autoptr (GArray) hearers = list_hearers (session, &value);
  OrrSpan rest = orr_span (command);
  OrrSpan verb = orr_span_split (&rest, ':');
  g_auto (GStrv) fields = list_fields (session, hearers, value);
  gboolean is_field = orr_span_is (verb, "field");
  guint32 index = 0;
  OrrDirection direction;
  OrrEnd end;

  if ((orr_span_length (rest) > 0 && !orr_count_parse (rest, &index)) ||
      index >= (is_field ? g_strv_length (fields) : hearers->len))
    {
      orr_session_notify (session, "%s", _("Step to an event on a port first"));
      return;
    }
  end = g_array_index (hearers, OrrEnd, is_field ? 0 : index);
  direction = end.is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;
  if (is_field)
    add_rule (session, end,
              orr_proposal_new_for_field_value (fields[index], orr_value_get_field (value, fields[index])));
  else if (orr_span_is (verb, "value") || orr_span_is (verb, "any"))
    add_rule (session, end,
              orr_proposal_new_for_value (end.port, direction,
                                          orr_span_is (verb, "value") ? value : (OrrValue){ 0 }));
  else if (orr_span_is (verb, "animation"))
    orr_session_reveal (
        session, orr_edit_add_animation (orr_session_get_document (session), end.model, end.port, direction),
        NULL);
  else if (orr_span_is (verb, "states"))
    orr_proposal_dialog_present (owner, session, end.model, end.port, direction);
}
