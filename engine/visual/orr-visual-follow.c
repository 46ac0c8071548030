#include "visual/orr-visual-private.h"

/* Takes note of edits, and later makes anew the machines that they reach. */

static void
make_stale (OrrVisual *self, OrrId model)
{
  if (model && !g_hash_table_contains (self->stale, &model))
    g_hash_table_add (self->stale, g_memdup2 (&model, sizeof model));
}

/* A model that is renamed mostly stays bound to the same one of the log. */
static gboolean
survives_renaming (OrrVisual *self, const OrrNode *node)
{
  const OrrVisualEntry *entry = g_hash_table_lookup (self->entries, &node->id);
  guint32 model = orr_wiring_find_model (self->wiring, node);

  if (self->roster)
    return FALSE;
  if (!entry)
    return !orr_visual_reports_done (self, model);
  return entry->machine.model == model && !(entry->machine.script && entry->machine.script->uses_name);
}

static void
follow_set (OrrVisual *self, const OrrNode *node, const OrrProperty *property)
{
  gboolean is_name = g_str_equal (property->name, "name") || g_str_equal (property->name, "logged-as");

  if (node->type == &orr_joint_type || node->type == &orr_point_type)
    make_stale (self, node->parent->id);
  if (!is_name && !(property->flags & ORR_PROPERTY_LOGIC))
    return;
  if (orr_type_is_machine_part (node->type))
    make_stale (self, node->parent->id);
  else if (orr_node_is_model (node) && !(is_name && survives_renaming (self, node)))
    make_stale (self, node->id);
}

/* Beyond its own parts: what decides whether a run drives it, and what its expressions can name. */
static gboolean
bears_on_machine (const OrrType *type)
{
  return orr_type_is_machine_part (type) || type == &orr_transition_type || type == &orr_flow_type ||
         type == &orr_controller_type || type == &orr_joint_type || type == &orr_point_type;
}

void
orr_visual_follow (OrrVisual *self, const OrrDocument *document, const OrrChange *change)
{
  orr_parts_follow (self->parts, change);
  orr_commons_forget_scopes (&self->commons);
  g_clear_pointer (&self->checked, orr_expr_scope_unref);
  g_clear_pointer (&self->names, orr_names_world_unref);
  self->routes_are_stale |= orr_wiring_follow (self->wiring, change);
  if (orr_roster_is_upset_by (self->roster, change))
    orr_visual_disband (self);
  if (!self->is_cast)
    return;
  if (change->kind == ORR_CHANGE_SET)
    follow_set (self, orr_document_lookup (document, change->id), change->property);
  else if (bears_on_machine (change->type))
    {
      make_stale (self, change->old_place.parent);
      make_stale (self, change->new_place.parent);
    }
  else if (change->kind != ORR_CHANGE_MOVE && orr_type_is_model (change->type))
    make_stale (self, change->id);
}

static void
check_arrivals (OrrVisual *self, const OrrVisualEntry *entry)
{
  g_autoptr (GArray) arrivals = orr_visual_list_arrivals (self, entry->machine.node);

  if (orr_taps_hash (arrivals) != entry->routes)
    make_stale (self, entry->machine.node);
}

static void
follow_routes (OrrVisual *self)
{
  const GArray *routes = orr_wiring_get_routes (self->wiring);
  GHashTableIter iter;
  gpointer entry;

  for (g_hash_table_iter_init (&iter, self->routed); g_hash_table_iter_next (&iter, &entry, NULL);)
    check_arrivals (self, entry);
  for (guint i = 0; i < routes->len; i++)
    {
      const OrrRoute *route = &g_array_index (routes, OrrRoute, i);
      const OrrVisualEntry *receiver =
          route->channels ? g_hash_table_lookup (self->entries, &route->to.model->id) : NULL;

      if (receiver && !receiver->routes)
        make_stale (self, receiver->machine.node);
    }
  self->routes_are_stale = FALSE;
}

static void
renew_stale (OrrVisual *self)
{
  OrrAudience *audience = self->main.row > 0 ? &self->late : &self->main;
  GHashTableIter iter;
  const OrrId *id;

  for (g_hash_table_iter_init (&iter, self->stale);
       !self->roster && g_hash_table_iter_next (&iter, (gpointer *) &id, NULL);)
    {
      const OrrNode *node = orr_document_lookup (self->document, *id);

      if (node && orr_node_is_model (node))
        orr_visual_renew (self, orr_member_from_node (node, ORR_NONE), audience);
      else
        orr_visual_drop_entry (self, *id);
    }
  for (guint32 i = 0; self->roster && i < self->roster->members->len; i++)
    {
      const OrrMember *member = orr_roster_get (self->roster, i);

      if (g_hash_table_contains (self->stale, &member->key) ||
          g_hash_table_contains (self->stale, &member->node->id) ||
          g_hash_table_contains (self->stale, &member->body->id))
        orr_visual_renew (self, *member, audience);
    }
  g_hash_table_remove_all (self->stale);
}

void
orr_visual_settle (OrrVisual *self)
{
  GHashTableIter iter;
  gpointer key;

  if (!self->is_cast)
    orr_visual_cast (self);
  if (self->routes_are_stale && !self->trace->run)
    follow_routes (self);
  if (g_hash_table_size (self->stale) == 0)
    return;

  /* Those that are catching up start again, so that there are never more than two audiences. */
  for (g_hash_table_iter_init (&iter, self->latecomers);
       self->late.row > 0 && g_hash_table_iter_next (&iter, &key, NULL);)
    make_stale (self, ((OrrVisualEntry *) key)->machine.node);
  self->late.row = 0;
  renew_stale (self);
}
