#include "model/orr-transition-edit.h"

#include "expr/orr-expr-lexer.h"
#include "model/orr-couplings.h"
#include "model/orr-declarations.h"
#include "model/orr-edit.h"
#include "model/orr-references.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

const OrrNode *
orr_edit_draw_transition (OrrDocument *document, const OrrNode *model, const OrrNode *from, const OrrNode *to)
{
  OrrNode *node = orr_node_new (&orr_transition_type, orr_document_make_id (document));
  const OrrNode *inserted;

  orr_node_init (node, "from", (OrrDatum){ .id = from ? from->id : 0 });
  orr_node_init (node, "to", (OrrDatum){ .id = to ? to->id : 0 });
  /* Without a delay, a cycle that is still being drawn would run in zero time. */
  orr_node_init (node, "after", (OrrDatum){ .text = "1s" });
  orr_edit_begin (document, _("Add %s"), _(orr_transition_type.label));
  inserted = orr_edit_insert (document, node, model);
  orr_document_commit (document);
  return inserted;
}

gboolean
orr_tree_edit_draws_transitions (const OrrTreeEdit *self, const OrrNode *model)
{
  if (model->type != &orr_model_type)
    return FALSE;
  return orr_node_find_child (model, &orr_transition_type) ||
         !(orr_node_find_child (model, &orr_rule_type) ||
           (self->is_logged && self->is_logged (model, self->data)));
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, OrrSpan span)
{
  g_autofree char *text = orr_span_dup (span);

  orr_document_set (document, node, property, (OrrDatum){ .text = text });
}

/* "done!5" on an output is another way to write "/ out.done = 5". */
static char *
spell_sending (const OrrTransitionLabel *label)
{
  g_autofree char *port = orr_span_dup (label->name);
  g_autofree char *value = orr_span_dup (label->clauses[ORR_CLAUSE_VALUE]);
  g_autofree char *action = orr_span_dup (label->clauses[ORR_CLAUSE_ACTION]);

  return g_strdup_printf ("out.%s = %s%s%s", port, *value ? value : "1", *action ? "; " : "", action);
}

static gboolean
apply (OrrDocument *document, const OrrNode *transition, OrrTransitionLabel label, GError **error)
{
  gboolean is_named = label.sign && !orr_span_is (label.name, "*");
  g_autofree char *name =
      is_named ? orr_token_dup_content (orr_token_read (label.name.start)) : g_strdup ("");
  const OrrNode *channel = is_named && !label.is_port
                               ? orr_references_find_around (transition->parent, &orr_channel_type, name)
                               : NULL;
  gboolean is_port = label.is_port || (*name && !channel);
  g_autofree char *sending = is_port && label.sign == '!' ? spell_sending (&label) : NULL;
  OrrCause cause = !label.sign || sending ? ORR_CAUSE_TIME
                   : label.contact        ? label.contact
                   : is_port              ? ORR_CAUSE_INPUT
                   : label.sign == '!'    ? ORR_CAUSE_SEND
                                          : ORR_CAUSE_RECEIVE;

  if (label.is_port && label.sign == '!')
    return orr_refuse (error, _("Nothing can be sent on an input; write ? to receive from it"));
  if (is_port && !orr_span_is_empty (label.clauses[ORR_CLAUSE_INDEX]))
    return orr_refuse (error, _("Only a channel has a number in brackets"));
  if (label.contact && !orr_span_is_empty (label.clauses[ORR_CLAUSE_AFTER]))
    return orr_refuse (error, _("A contact is taken when it happens, so it cannot have a delay"));
  if (cause == ORR_CAUSE_INPUT && !orr_span_is_empty (label.clauses[ORR_CLAUSE_AFTER]))
    return orr_refuse (error, _("An input is taken when it arrives, so it cannot have a delay"));
  if (sending)
    {
      label.clauses[ORR_CLAUSE_VALUE] = orr_span ("");
      label.clauses[ORR_CLAUSE_ACTION] = orr_span (sending);
    }
  orr_document_set (document, transition, "on", (OrrDatum){ .integer = cause });
  orr_document_set (document, transition, "port", (OrrDatum){ .text = cause == ORR_CAUSE_INPUT ? name : "" });
  orr_document_set (document, transition, "channel", (OrrDatum){ .id = channel ? channel->id : 0 });
  for (OrrClause i = 0; i < ORR_N_CLAUSES; i++)
    set_text (document, transition, orr_clause_properties[i], label.clauses[i]);
  return TRUE;
}

gboolean
orr_tree_edit_label (OrrTreeEdit *self, const OrrNode *transition, const char *text, gboolean prefers_channel,
                     GError **error)
{
  g_autofree char *before = orr_transition_label_format (self->document, transition);
  g_autofree char *copy = g_strdup (text);
  OrrTransitionLabel label = orr_transition_label_parse (copy);
  g_autoptr (GArray) declarations =
      orr_declarations_plan (self->document, transition->parent, &label, prefers_channel);
  g_autofree char *added = orr_declarations_describe (declarations);

  orr_edit_begin (self->document, _("Change %s"), _(orr_transition_type.label));
  orr_declarations_insert (self->document, declarations);
  if ((*added || !g_str_equal (copy, before)) && !apply (self->document, transition, label, error))
    {
      orr_document_cancel (self->document);
      return FALSE;
    }
  orr_document_commit (self->document);
  if (*added)
    orr_tree_edit_note (self, _("Added %s"), added);
  return TRUE;
}
