#include "model/orr-machine-edit.h"

#include <glib/gi18n-lib.h>

static const OrrNode *
add_state (OrrDocument *document, const OrrNode *model)
{
  guint number = 2;
  OrrNode *state;

  if (!orr_node_find_child (model, &orr_state_type))
    {
      state = orr_node_new (&orr_state_type, orr_document_make_id (document));
      orr_node_init (state, "name", (OrrDatum){ .text = _("idle") });
      orr_edit_insert (document, state, model);
    }
  state = orr_edit_make_numbered (document, &orr_state_type, model, _("state"), &number);
  orr_node_init (state, "color", (OrrDatum){ .integer = orr_color_category (number - 1) });
  return orr_edit_insert (document, state, model);
}

const OrrNode *
orr_edit_add_state (OrrDocument *document, const OrrNode *model)
{
  const OrrNode *state;

  orr_edit_begin (document, _("Add %s"), _(orr_state_type.label));
  state = add_state (document, model);
  orr_document_commit (document);
  return state;
}

static OrrNode *
make_trigger (OrrDocument *document, const OrrType *type, const char *port, OrrDirection direction)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));

  orr_node_init (node, "port", (OrrDatum){ .text = port });
  orr_node_init (node, "direction", (OrrDatum){ .integer = direction });
  return node;
}

const OrrNode *
orr_edit_add_rule (OrrDocument *document, const OrrNode *model, const OrrNode *target, const char *port,
                   OrrDirection direction)
{
  OrrNode *rule = make_trigger (document, &orr_rule_type, port, direction);
  const OrrNode *inserted;

  orr_edit_begin (document, _("Add %s"), _(orr_rule_type.label));
  for (guint i = orr_node_count_children (model); !target && i-- > 0;)
    if (orr_node_get_child (model, i)->type == &orr_state_type)
      target = orr_node_get_child (model, i);
  orr_node_init (rule, "to", (OrrDatum){ .id = (target ? target : add_state (document, model))->id });
  inserted = orr_edit_insert (document, rule, model);
  orr_document_commit (document);
  return inserted;
}

const OrrNode *
orr_edit_add_animation (OrrDocument *document, const OrrNode *model, const char *port, OrrDirection direction)
{
  const OrrNode *inserted;

  orr_edit_begin (document, _("Add %s"), _(orr_animation_type.label));
  inserted = orr_edit_insert (document, make_trigger (document, &orr_animation_type, port, direction), model);
  orr_document_commit (document);
  return inserted;
}
