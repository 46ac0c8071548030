#include "model/orr-machine-edit.h"

#include <glib/gi18n-lib.h>

/* States whose middles are closer than this both ways may well overlap. */
#define STATE_ROOM ((OrrSpot){ 160, 90 })

/* The first keeps the model's own colour. */
static OrrNode *
make_state (OrrDocument *document, const OrrNode *model)
{
  guint number = 1;
  OrrNode *state;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    number += orr_node_get_child (model, i)->type == &orr_state_type;
  state = orr_edit_make_numbered (document, &orr_state_type, model, _("state"), &number);
  if (number > 1)
    orr_node_init (state, "color", (OrrDatum){ .integer = orr_color_category (number - 1) });
  return state;
}

static const OrrNode *
add_state (OrrDocument *document, const OrrNode *model)
{
  if (!orr_node_find_child (model, &orr_state_type))
    {
      OrrNode *state = orr_node_new (&orr_state_type, orr_document_make_id (document));

      orr_node_init (state, "name", (OrrDatum){ .text = _("idle") });
      orr_edit_insert (document, state, model);
    }
  return orr_edit_insert (document, make_state (document, model), model);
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

void
orr_edit_set_spot (OrrDocument *document, const OrrNode *node, const char *property, const OrrSpot *spot)
{
  g_autofree char *text = spot ? orr_spot_format (*spot) : NULL;

  orr_document_set (document, node, property, (OrrDatum){ .text = text ? text : "" });
}

const OrrNode *
orr_edit_draw_state (OrrDocument *document, const OrrNode *model, OrrSpot at)
{
  const OrrNode *state;

  orr_edit_begin (document, _("Add %s"), _(orr_state_type.label));
  state = orr_edit_insert (document, make_state (document, model), model);
  orr_edit_set_spot (document, state, "at", &at);
  orr_document_commit (document);
  return state;
}

const OrrNode *
orr_edit_draw_rule (OrrDocument *document, const OrrNode *from, const OrrNode *to)
{
  OrrNode *rule = make_trigger (document, &orr_rule_type, NULL, ORR_DIRECTION_ANY);
  const OrrNode *inserted;

  orr_node_init (rule, "from", (OrrDatum){ .id = from ? from->id : 0 });
  orr_node_init (rule, "to", (OrrDatum){ .id = to->id });
  orr_edit_begin (document, _("Add %s"), _(orr_rule_type.label));
  inserted = orr_edit_insert (document, rule, to->parent);
  orr_document_commit (document);
  return inserted;
}

void
orr_edit_attach_rule (OrrDocument *document, const OrrNode *rule, const OrrNode *from, const OrrNode *to)
{
  orr_edit_begin (document, _("Reconnect %s"), _(rule->type->label));
  orr_document_set (document, rule, "from", (OrrDatum){ .id = from ? from->id : 0 });
  orr_document_set (document, rule, "to", (OrrDatum){ .id = to ? to->id : 0 });
  orr_edit_set_spot (document, rule, "bend", NULL);
  orr_document_commit (document);
}

const OrrNode *
orr_edit_find_rival (const OrrNode *rule, int side)
{
  const OrrNode *rival = orr_edit_find_neighbor (rule, side);

  while (rival && orr_node_get (rival, "from")->id != orr_node_get (rule, "from")->id)
    rival = orr_edit_find_neighbor (rival, side);
  return rival;
}

void
orr_edit_change_precedence (OrrDocument *document, const OrrNode *rule, int side)
{
  const OrrNode *rival = orr_edit_find_rival (rule, side);

  if (!rival)
    return;
  orr_document_begin (document, _("Change Precedence"), ORR_ORIGIN_USER);
  orr_document_move (document, side < 0 ? rule : rival, rule->parent, side < 0 ? rival : rule);
  orr_document_commit (document);
}

const OrrNode *
orr_edit_find_first_state (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *state = orr_document_lookup (document, orr_node_get (model, "initial")->id);

  return state && state->type == &orr_state_type && state->parent == model
             ? state
             : orr_node_find_child (model, &orr_state_type);
}

void
orr_edit_set_first_state (OrrDocument *document, const OrrNode *state)
{
  orr_document_begin (document, _("Choose First State"), ORR_ORIGIN_USER);
  orr_document_set (document, state->parent, "initial", (OrrDatum){ .id = state->id });
  orr_edit_set_spot (document, state->parent, "marker-at", NULL);
  orr_document_commit (document);
}

void
orr_edit_arrange_machine (OrrDocument *document, const OrrNode *model)
{
  orr_document_begin (document, _("Arrange States"), ORR_ORIGIN_USER);
  orr_edit_set_spot (document, model, "any-state-at", NULL);
  orr_edit_set_spot (document, model, "marker-at", NULL);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (part->type == &orr_state_type || orr_node_is_arrow (part))
        orr_edit_set_spot (document, part, part->type == &orr_state_type ? "at" : "bend", NULL);
    }
  orr_document_commit (document);
}

static OrrArea
add_place (OrrArea area, const OrrNode *node, const char *property)
{
  OrrSpot at;

  return orr_spot_parse (orr_node_get (node, property)->text, &at)
             ? orr_area_join (area, orr_area_about (at, STATE_ROOM.x, STATE_ROOM.y))
             : area;
}

/* Among states that are all laid out automatically, the new ones are too. */
static void
separate_in (OrrDocument *document, const OrrNode *model, GHashTable *pasted)
{
  OrrArea old = ORR_AREA_EMPTY, new = ORR_AREA_EMPTY;
  gboolean has_others = FALSE;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (g_hash_table_contains (pasted, part))
        new = add_place (new, part, "at");
      else if (part->type == &orr_state_type)
        {
          old = add_place (old, part, "at");
          has_others = TRUE;
        }
    }
  old = add_place (old, model, "any-state-at");
  for (guint i = 0; has_others && i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);
      OrrSpot at;

      if (!g_hash_table_contains (pasted, part) || !orr_spot_parse (orr_node_get (part, "at")->text, &at))
        continue;
      at = orr_spot_add (at, (OrrSpot){ old.left - new.left, old.bottom - new.top + 30 });
      orr_edit_set_spot (document, part, "at", orr_area_is_empty (old) ? NULL : &at);
    }
}

void
orr_edit_separate_states (OrrDocument *document, const GPtrArray *nodes)
{
  g_autoptr (GHashTable) pasted = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    if (((const OrrNode *) nodes->pdata[i])->type == &orr_state_type)
      g_hash_table_add (pasted, nodes->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];

      if (node->type == &orr_state_type && g_hash_table_add (done, node->parent))
        separate_in (document, node->parent, pasted);
    }
}
