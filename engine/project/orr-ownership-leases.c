#include "project/orr-ownership-private.h"

#include "base/orr-array.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-types.h"

#include <glib/gi18n-lib.h>

/* Asking for leases, and giving them up. What becomes of a request is seen in the presence that follows it.
 */

void
orr_transfer_free (OrrTransfer *self)
{
  orr_ownership_unref (self->owner);
  g_array_unref (self->objects);
  g_free (self);
}

static OrrTransfer *
make_transfer (OrrOwnership *self, OrrId model, guint64 holder)
{
  return g_memdup2 (
      &(OrrTransfer){ g_atomic_rc_box_acquire (self), model, orr_array_new (sizeof (OrrId), NULL), holder },
      sizeof (OrrTransfer));
}

static gboolean
is_placed_model (const OrrNode *node)
{
  return node->type == &orr_model_type && !orr_component_is_definition (node);
}

/* What is loaded by area only stands there, and a lease would keep it loaded. */
static gboolean
comes_along (const OrrOwnership *self, const OrrNode *node)
{
  return is_placed_model (node) && (!orr_replica_get_fact (self->replica, node->id, ORR_FACT_EXTENT) ||
                                    orr_ownership_find (self, node->id));
}

static void
add_models (const OrrOwnership *self, const OrrNode *model, GArray *objects)
{
  g_array_append_val (objects, model->id);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (comes_along (self, orr_node_get_child (model, i)))
      add_models (self, orr_node_get_child (model, i), objects);
}

static gboolean
do_transfer (OrrStore *store, guint64 client, gpointer data, GError **error)
{
  const OrrTransfer *transfer = data;

  return orr_store_lease (store, client, transfer->holder, transfer->objects, error);
}

static void
ask (OrrOwnership *self, OrrTransfer *transfer, OrrErrandDone done)
{
  orr_uplink_run (orr_replica_get_uplink (self->replica), do_transfer, done, transfer,
                  (GDestroyNotify) orr_transfer_free);
}

static void
refuse (OrrOwnership *self, OrrId model, const char *cause)
{
  g_autofree char *name = orr_ownership_dup_name (self, model);

  orr_ownership_tell (self, ORR_OWNERSHIP_REFUSED, model, _("“%s” cannot be taken: %s"), name, cause);
}

static void
on_taken (const GError *error, gpointer data)
{
  const OrrTransfer *transfer = data;

  if (error && transfer->owner->replica)
    refuse (transfer->owner, transfer->model, error->message);
}

static gboolean
is_cell_rules (const OrrNode *node)
{
  return node->type == &orr_cell_rules_type;
}

/* Why @node cannot have an owner of its own, or NULL. */
static const char *
find_hindrance (const OrrNode *node)
{
  for (const OrrNode *inner = node; inner; inner = orr_node_walk (inner, node))
    if (is_cell_rules (inner))
      return _("cell spaces run only in a document, not in a shared world");
  if (!node || (node->parent && node->type != &orr_model_type))
    return _("it is no model of this world");
  for (const OrrNode *outer = node; outer->parent; outer = outer->parent)
    if (orr_component_is_definition (outer))
      return _("it is part of a definition; take an instance of that");
    else if (outer != node && outer->type == &orr_model_type && *orr_node_get (outer, "count")->text)
      return _("it is inside a row of replicas, which has one owner");
  return NULL;
}

static gboolean
holds_all (const OrrOwnership *self, const GArray *objects)
{
  for (guint i = 0; i < objects->len; i++)
    if (orr_ownership_get_start (self, g_array_index (objects, OrrId, i)) < 0 ||
        orr_ownership_find (self, g_array_index (objects, OrrId, i))->is_leaving)
      return FALSE;
  return TRUE;
}

void
orr_ownership_take (OrrOwnership *self, OrrId model)
{
  const OrrNode *node = orr_document_lookup (self->document, model);
  g_autofree char *name = orr_ownership_dup_name (self, model);
  OrrTransfer *transfer;

  if (find_hindrance (node))
    {
      refuse (self, model, find_hindrance (node));
      return;
    }
  transfer = make_transfer (self, model, orr_replica_get_client (self->replica));
  add_models (self, node, transfer->objects);
  if (!holds_all (self, transfer->objects))
    {
      ask (self, transfer, on_taken);
      return;
    }
  orr_transfer_free (transfer);
  orr_ownership_tell (self, ORR_OWNERSHIP_TAKEN, model, _("You are simulating “%s”"), name);
}

/* Whether it may change models that have no behaviour of their own. */
static gboolean
handles_models (const OrrNode *node)
{
  static const char *const calls[] = { "attach", "place", "glide", "destroy" };
  gboolean is_state = node->type == &orr_state_type;

  for (guint i = 0; (is_state || node->type == &orr_transition_type) && i < G_N_ELEMENTS (calls); i++)
    if (strstr (orr_node_get (node, is_state ? "entry" : "action")->text, calls[i]) ||
        (is_state && strstr (orr_node_get (node, "exit")->text, calls[i])))
      return TRUE;
  return FALSE;
}

static gboolean
is_lively (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *definition =
      model->parent ? orr_document_lookup (document, orr_node_get (model, "instance-of")->id) : NULL;

  return definition || orr_model_has_behavior (model) || orr_node_find_child (model, &orr_variable_type);
}

static void
add_lively (const OrrOwnership *self, const OrrNode *model, GArray *objects)
{
  if (is_lively (self->document, model))
    {
      add_models (self, model, objects);
      return;
    }
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);
      guint before = objects->len;

      if (comes_along (self, child))
        add_lively (self, child, objects);
      if (objects->len > before && *orr_node_get (child, "count")->text)
        add_models (self, child, g_array_set_size (objects, before));
    }
}

void
orr_ownership_take_free (OrrOwnership *self)
{
  const OrrNode *root = orr_document_get_root (self->document);
  const OrrPresence *presence = orr_replica_get_presence (self->replica);
  OrrTransfer *transfer = make_transfer (self, root->id, orr_replica_get_client (self->replica));
  g_autoptr (GHashTable) leased = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) wanted = orr_array_new (sizeof (OrrId), NULL);

  (orr_document_tally (self->document, handles_models) > 0 ? add_models : add_lively) (self, root, wanted);
  for (guint i = 0; presence && i < presence->clients->len; i++)
    {
      const GArray *leases = g_array_index (presence->clients, OrrClient, i).leases;

      for (guint k = 0; k < leases->len; k++)
        g_hash_table_add (leased, &g_array_index (leases, OrrId, k));
    }
  for (guint i = 0; i < wanted->len; i++)
    if (!g_hash_table_contains (leased, &g_array_index (wanted, OrrId, i)))
      g_array_append_val (transfer->objects, g_array_index (wanted, OrrId, i));
  if (transfer->objects->len > 0)
    {
      ask (self, transfer, on_taken);
      return;
    }
  orr_transfer_free (transfer);
  orr_ownership_tell (self, ORR_OWNERSHIP_REFUSED, 0, "%s",
                      wanted->len > 0 ? _("Everything that can run already has an owner")
                                      : orr_document_tally (self->document, is_cell_rules) > 0
                      ? _("Cell spaces run only in a document, and nothing else in this world can run")
                      : _("Nothing in this world can run"));
}

void
orr_ownership_claim_newcomers (OrrOwnership *self)
{
  GHashTableIter iter;
  OrrId *id;

  for (g_hash_table_iter_init (&iter, self->newcomers);
       g_hash_table_iter_next (&iter, (gpointer *) &id, NULL);)
    {
      const OrrNode *node = orr_document_lookup (self->document, *id);
      const OrrHolding *around = node && node->parent ? orr_ownership_find (self, node->parent->id) : NULL;
      OrrTransfer *transfer;

      if (!around || around->is_leaving || orr_ownership_find (self, *id) || !comes_along (self, node) ||
          find_hindrance (node))
        continue;
      transfer = make_transfer (self, *id, orr_replica_get_client (self->replica));
      add_models (self, node, transfer->objects);
      ask (self, transfer, NULL);
    }
  g_hash_table_remove_all (self->newcomers);
}

/* Objects whose leases could not be given up are then found in the presence again, and go on. */
static void
on_parted (const GError *error, gpointer data)
{
  const OrrTransfer *transfer = data;
  OrrOwnership *self = transfer->owner;
  g_autofree char *name = self->replica ? orr_ownership_dup_name (self, transfer->model) : NULL;

  if (!self->replica)
    return;
  for (guint i = 0; i < transfer->objects->len; i++)
    g_hash_table_remove (self->holdings, &g_array_index (transfer->objects, OrrId, i));
  orr_ownership_follow_presence (self);
  if (error)
    orr_ownership_tell (self, ORR_OWNERSHIP_REFUSED, transfer->model,
                        transfer->holder ? _("“%s” cannot be handed over: %s")
                                         : _("“%s” cannot be released: %s"), name, error->message);
  else
    orr_ownership_tell (self, ORR_OWNERSHIP_RELEASED, transfer->model,
                        transfer->holder ? _("You have handed “%s” over")
                                         : _("You have released “%s”"), name);
}

void
orr_ownership_complete_partings (OrrOwnership *self)
{
  while (self->partings.head && ((OrrTransfer *) self->partings.head->data)->is_cast)
    ask (self, g_queue_pop_head (&self->partings), on_parted);
}

static void
leave (OrrOwnership *self, OrrTransfer *transfer, OrrId object)
{
  OrrHolding *holding = orr_ownership_find (self, object);

  if (!holding || holding->is_leaving)
    return;
  holding->is_leaving = TRUE;
  holding->is_resting = transfer->holder == 0;
  g_array_append_val (transfer->objects, object);
}

/* Takes @transfer. FALSE if there is nothing in it. */
static gboolean
queue_parting (OrrOwnership *self, OrrTransfer *transfer)
{
  if (transfer->objects->len == 0)
    {
      orr_transfer_free (transfer);
      return FALSE;
    }
  g_queue_push_tail (&self->partings, transfer);
  self->must_recast = TRUE;
  orr_ownership_schedule (self);
  return TRUE;
}

static gboolean
part (OrrOwnership *self, OrrId model, guint64 heir)
{
  const OrrNode *node = orr_document_lookup (self->document, model);
  g_autoptr (GArray) objects = orr_array_new (sizeof (OrrId), NULL);
  OrrTransfer *transfer = make_transfer (self, model, heir);

  if (node)
    add_models (self, node, objects);
  for (guint i = 0; i < objects->len; i++)
    leave (self, transfer, g_array_index (objects, OrrId, i));
  return queue_parting (self, transfer);
}

void
orr_ownership_hand_over (OrrOwnership *self, OrrId model, guint64 client)
{
  g_autofree char *name = orr_ownership_dup_name (self, model);

  if (client == orr_replica_get_client (self->replica))
    orr_ownership_take (self, model);
  else if (!part (self, model, client))
    orr_ownership_tell (self, ORR_OWNERSHIP_REFUSED, model, _("You are not simulating “%s”"), name);
}

void
orr_ownership_release (OrrOwnership *self, OrrId model)
{
  if (model == orr_document_get_root (self->document)->id && g_hash_table_size (self->holdings) > 0)
    orr_ownership_release_all (self);
  else
    orr_ownership_hand_over (self, model, 0);
}

void
orr_ownership_release_all (OrrOwnership *self)
{
  g_autoptr (GList) holdings = g_hash_table_get_values (self->holdings);
  OrrTransfer *unseen = make_transfer (self, orr_document_get_root (self->document)->id, 0);

  for (const GList *item = holdings; item; item = item->next)
    {
      const OrrNode *node = orr_document_lookup (self->document, ((OrrHolding *) item->data)->object);

      if (node && (!node->parent || !orr_ownership_find (self, node->parent->id)))
        part (self, node->id, 0);
    }
  for (const GList *item = holdings; item; item = item->next)
    leave (self, unseen, ((OrrHolding *) item->data)->object);
  queue_parting (self, unseen);
}

void
orr_ownership_release_at (OrrOwnership *self, OrrTime time)
{
  self->limit = time;
  if (self->stoker)
    orr_stoker_set_limit (self->stoker, time);
}
