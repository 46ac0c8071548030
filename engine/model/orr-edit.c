#include "model/orr-edit.h"

#include "base/orr-hash.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Takes @label. */
static void
begin (OrrDocument *document, char *label)
{
  orr_document_begin (document, label, ORR_ORIGIN_USER);
  g_free (label);
}

void
orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
              gboolean continued)
{
  const char *label = node->type->properties[orr_type_find (node->type, name)].label;
  g_autofree char *new_name = NULL;

  begin (document, g_strdup_printf (_("Change %s"), _(label)));
  if (orr_node_is_model (node) && g_str_equal (name, "name"))
    {
      const char *logged = orr_node_get_logged_name (node);

      /* The new name may be the very text that this replaces. */
      value.text = new_name = g_strdup (value.text);
      orr_document_set (document, node, "logged-as",
                        (OrrDatum){ .text = g_str_equal (logged, value.text) ? "" : logged });
    }
  if (node->type == &orr_log_type && g_str_equal (name, "model"))
    orr_document_set (document, node, "source",
                      (OrrDatum){ .integer = *value.text ? ORR_SOURCE_FILE : ORR_SOURCE_NONE });
  orr_document_set (document, node, name, value);
  orr_document_commit_gesture (document, continued ? orr_hash_text (name, node->id) : 0);
}

/* Children stand in the order in which their parent's type lists their types. */
static const OrrNode *
insert_in_order (OrrDocument *document, OrrNode *node, const OrrNode *parent)
{
  const char *const *later = parent->type->children;

  while (!g_str_equal (*later++, node->type->name))
    continue;
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    if (g_strv_contains (later, orr_node_get_child (parent, i)->type->name))
      return orr_document_insert (document, node, parent, orr_node_get_child (parent, i));
  return orr_document_insert (document, node, parent, NULL);
}

/* A node named "@stem 2" or the next that is free among the children of @parent. */
static OrrNode *
make_numbered (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *stem,
               guint *number)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));

  for (;; (*number)++)
    {
      g_autofree char *name = g_strdup_printf ("%s %u", stem, *number);

      if (orr_node_find_named_child (parent, type, name))
        continue;
      orr_node_init (node, "name", (OrrDatum){ .text = name });
      return node;
    }
}

static const OrrNode *
add_state (OrrDocument *document, const OrrNode *model)
{
  guint number = 2;
  OrrNode *state;

  if (!orr_node_find_child (model, &orr_state_type))
    {
      state = orr_node_new (&orr_state_type, orr_document_make_id (document));
      orr_node_init (state, "name", (OrrDatum){ .text = _("idle") });
      insert_in_order (document, state, model);
    }
  state = make_numbered (document, &orr_state_type, model, _("state"), &number);
  orr_node_init (state, "color", (OrrDatum){ .integer = orr_color_category (number - 1) });
  return insert_in_order (document, state, model);
}

const OrrNode *
orr_edit_add_state (OrrDocument *document, const OrrNode *model)
{
  const OrrNode *state;

  begin (document, g_strdup_printf (_("Add %s"), _(orr_state_type.label)));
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

  begin (document, g_strdup_printf (_("Add %s"), _(orr_rule_type.label)));
  for (guint i = orr_node_count_children (model); !target && i-- > 0;)
    if (orr_node_get_child (model, i)->type == &orr_state_type)
      target = orr_node_get_child (model, i);
  orr_node_init (rule, "to", (OrrDatum){ .id = (target ? target : add_state (document, model))->id });
  inserted = insert_in_order (document, rule, model);
  orr_document_commit (document);
  return inserted;
}

const OrrNode *
orr_edit_add_animation (OrrDocument *document, const OrrNode *model, const char *port, OrrDirection direction)
{
  const OrrNode *inserted;

  begin (document, g_strdup_printf (_("Add %s"), _(orr_animation_type.label)));
  inserted = insert_in_order (document, make_trigger (document, &orr_animation_type, port, direction), model);
  orr_document_commit (document);
  return inserted;
}

static double
tidy (double number)
{
  return round (number * 1000) / 1000;
}

const OrrNode *
orr_edit_add_camera (OrrDocument *document, const double target[3], double heading, double pitch,
                     double distance)
{
  const OrrNode *root = orr_document_get_root (document);
  guint number = 1;
  const OrrNode *camera;

  begin (document, g_strdup_printf (_("Add %s"), _(orr_camera_type.label)));
  camera =
      insert_in_order (document, make_numbered (document, &orr_camera_type, root, _("view"), &number), root);
  orr_document_set (document, camera, "target",
                    (OrrDatum){ .vector = { tidy (target[0]), tidy (target[1]), tidy (target[2]) } });
  orr_document_set (document, camera, "heading", (OrrDatum){ .real = tidy (heading) });
  orr_document_set (document, camera, "pitch", (OrrDatum){ .real = tidy (pitch) });
  orr_document_set (document, camera, "distance", (OrrDatum){ .real = tidy (distance) });
  orr_document_commit (document);
  return camera;
}

static const OrrProperty *
find_reference (const OrrNode *node, OrrId target)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id == target)
      return &node->type->properties[i];
  return NULL;
}

guint
orr_edit_remove (OrrDocument *document, const OrrNode *node)
{
  const OrrNode *parent = node->parent;
  const OrrProperty *in_parent = find_reference (parent, node->id);
  guint n_dependents = 0;

  begin (document, g_strdup_printf (_("Delete %s"), _(node->type->label)));
  if (in_parent)
    orr_document_set (document, parent, in_parent->name, (OrrDatum){ .id = 0 });
  for (guint i = orr_node_count_children (parent); i-- > 0;)
    {
      const OrrNode *sibling = orr_node_get_child (parent, i);

      if (sibling == node || orr_node_is_model (sibling) || !find_reference (sibling, node->id))
        continue;
      orr_document_remove (document, sibling);
      n_dependents++;
    }
  orr_document_remove (document, node);
  orr_document_commit (document);
  return n_dependents;
}

const OrrNode *
orr_edit_find_neighbor (const OrrNode *node, int side)
{
  if (!node->parent)
    return NULL;
  for (gint64 i = (gint64) orr_node_get_index (node) + side;
       i >= 0 && i < orr_node_count_children (node->parent); i += side)
    if (orr_node_get_child (node->parent, (guint) i)->type == node->type)
      return orr_node_get_child (node->parent, (guint) i);
  return NULL;
}

void
orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side)
{
  const OrrNode *neighbor = orr_edit_find_neighbor (node, side);

  if (!neighbor)
    return;
  begin (document, g_strdup_printf (_("Reorder %s"), _(node->type->label)));
  orr_document_move (document, side < 0 ? node : neighbor, node->parent, side < 0 ? neighbor : node);
  orr_document_commit (document);
}
