#include "orr-window-world.h"
#include "project/orr-ownership.h"

#include <glib/gi18n.h>

/* Taking, releasing and handing over the models of a shared world. */

static OrrOwnership *
get_ownership (OrrWindow *self)
{
  return orr_membership_get_ownership (self->membership);
}

static void
go_live (OrrWindow *self)
{
  if (!orr_membership_is_live (self->membership))
    g_action_group_activate_action (G_ACTION_GROUP (self), "go-live", NULL);
}

/* The model of this client's that holds the selection, or else all that it owns (OrrId). */
static GArray *
list_meant (OrrWindow *self)
{
  const OrrPeer *me = orr_peers_find (orr_membership_get_peers (self->membership),
                                      orr_replica_get_client (orr_window_get_replica (self)));
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (OrrId));
  const OrrNode *model = orr_membership_find_runnable (self->membership);

  if (orr_membership_owns (self->membership, model))
    return g_array_append_val (ids, model->id);
  return me ? g_array_append_vals (ids, me->owned->data, me->owned->len) : ids;
}

static void
take_over (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *model = orr_membership_find_runnable (self->membership);
  const OrrPeer *owner = orr_peers_find_owner (orr_membership_get_peers (self->membership), model);

  if (!model)
    return;
  if (owner)
    {
      orr_membership_ask_for (self->membership, model->id);
      orr_session_notify (self->session, _("Asked %s to hand over “%s”"), owner->name,
                                            orr_node_get (model, "name")->text);
      return;
    }
  go_live (self);
  orr_ownership_take (get_ownership (self), model->id);
}

static void
release (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GArray) ids = list_meant (self);

  for (guint i = 0; i < ids->len; i++)
    orr_ownership_release (get_ownership (self), g_array_index (ids, OrrId, i));
}

/* Its parameter is a client, and a model or 0. */
static void
hand_over (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GArray) ids = list_meant (self);
  guint64 client, model;

  g_variant_get (parameter, "(tt)", &client, &model);
  if (model)
    g_array_append_val (g_array_set_size (ids, 0), model);
  for (guint i = 0; i < ids->len; i++)
    orr_ownership_hand_over (get_ownership (self), g_array_index (ids, OrrId, i), client);
}

void
orr_window_release_all (OrrWindow *self)
{
  orr_ownership_release (get_ownership (self),
                         orr_document_get_root (orr_session_get_document (self->session))->id);
}

void
orr_window_run_in_world (OrrWindow *self)
{
  const OrrNode *model = orr_membership_find_runnable (self->membership);

  if (orr_membership_owns_any (self->membership))
    {
      orr_window_release_all (self);
      return;
    }
  go_live (self);
  if (model && !orr_peers_find_owner (orr_membership_get_peers (self->membership), model))
    orr_ownership_take (get_ownership (self), model->id);
  else
    orr_ownership_take_free (get_ownership (self));
}

static void
on_asked (OrrWindow *self, guint64 client, guint64 model)
{
  const OrrPeer *peer = orr_peers_find (orr_membership_get_peers (self->membership), client);
  g_autofree char *path =
      orr_node_dup_path (orr_document_lookup (orr_session_get_document (self->session), model));
  g_autofree char *text = peer ? g_strdup_printf (_("%s would like to run “%s”"), peer->name, path) : NULL;
  g_autoptr (GVariant) target = g_variant_ref_sink (g_variant_new ("(tt)", client, model));
  g_autofree char *action = g_action_print_detailed_name ("win.hand-over", target);

  if (text)
    orr_window_offer (self, text, _("Hand Over"), action);
}

static void
update_actions (OrrWindow *self)
{
  g_autofree char *taking = orr_membership_dup_taking_label (self->membership);

  orr_window_enable (self, "take-over", taking != NULL);
  orr_window_enable (self, "release hand-over", orr_membership_owns_any (self->membership));
}

/* To the rest of the window, owning models is having a run that plays. */
static void
on_peers_changed (OrrWindow *self)
{
  update_actions (self);
  orr_session_changed (self->session, ORR_CHANGED_PLAYER);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_SELECTION)
    update_actions (self);
}

void
orr_window_init_owning (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "take-over", take_over },
                                          { "release", release },
                                          { "hand-over", hand_over, "(tt)" } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "world/3", "win.take-over", N_("Take Over the Selected Model") },
    { "world/3", "win.release", N_("Release Your Model") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (self->membership, "changed", G_CALLBACK (on_peers_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->membership, "asked", G_CALLBACK (on_asked), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
