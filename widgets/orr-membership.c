#include "orr-membership.h"

#include "model/orr-runnable.h"
#include "project/orr-history.h"
#include "project/orr-ownership.h"
#include "project/orr-project-world.h"
#include "world/orr-replica-past.h"

#include <glib/gi18n.h>

#define EVENT_REQUEST ORR_FACT_EVENT "request"

struct _OrrMembership
{
  GObject parent_instance;
  OrrSession *session;         /* that holds it */
  OrrReplica *replica;         /* the project's, or NULL */
  const OrrPresence *presence; /* that the peers were made from; only to compare with */
  OrrOwnership *ownership;
  GArray *peers;
  GPtrArray *misfits;
  OrrReplicaState state;
  OrrRights rights;
  int resync;
  gboolean has_waiting_edits;
};

G_DEFINE_FINAL_TYPE (OrrMembership, orr_membership, G_TYPE_OBJECT)

enum
{
  CHANGED,
  MISFITS_CHANGED,
  ASKED,
  LEAVING,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* A client that cannot even say that it is there, as in a read-only file, can only watch. */
static void
update_rights (OrrMembership *self)
{
  const OrrPeer *me = orr_peers_find (self->peers, orr_replica_get_client (self->replica));
  OrrRights rights = me ? me->rights : self->presence ? MAX (self->rights, ORR_RIGHTS_VIEWER) : self->rights;
  gboolean was_read_only = orr_membership_is_read_only (self);

  self->rights = rights;
  if (was_read_only == orr_membership_is_read_only (self))
    return;
  orr_replica_set_read_only (self->replica, !was_read_only);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES | ORR_CHANGED_SELECTION);
}

static gboolean
update_peers (OrrMembership *self)
{
  const OrrPresence *presence =
      self->state == ORR_REPLICA_ONLINE ? orr_replica_get_presence (self->replica) : NULL;
  g_autoptr (GArray) old = NULL;
  OrrRights rights = self->rights;

  if (presence == self->presence)
    return FALSE;
  old = self->peers;
  self->presence = presence;
  self->peers = orr_peers_new (presence, orr_replica_get_document (self->replica));
  update_rights (self);
  return rights != self->rights || !orr_peers_equal (old, self->peers);
}

static void
update_misfits (OrrMembership *self)
{
  g_autoptr (GPtrArray) old = self->misfits;
  gboolean is_same;

  self->misfits = self->replica ? orr_replica_list_misfits (self->replica) : g_ptr_array_new ();
  is_same = old->len == self->misfits->len;
  for (guint i = 0; is_same && i < old->len; i++)
    is_same = g_str_equal (old->pdata[i], self->misfits->pdata[i]);
  if (!is_same)
    g_signal_emit (self, signals[MISFITS_CHANGED], 0);
}

static gboolean
update_waiting (OrrMembership *self)
{
  gboolean had = self->has_waiting_edits;

  self->has_waiting_edits = (self->state != ORR_REPLICA_ONLINE || self->resync != ORR_RESYNC_AT_ONCE) &&
                            orr_replica_has_unsent (self->replica);
  return had != self->has_waiting_edits;
}

static void
on_changed (gpointer data)
{
  OrrMembership *self = data;
  OrrReplicaState state = self->state;
  gboolean differs;

  self->state = orr_replica_get_state (self->replica, NULL);
  differs = update_peers (self);
  if (update_waiting (self) || differs || state != self->state)
    g_signal_emit (self, signals[CHANGED], 0);
  update_misfits (self);
}

static void
on_lost (OrrId object, const char *sentence, gpointer data)
{
  orr_session_notify (ORR_MEMBERSHIP (data)->session, "%s", sentence);
}

static void
on_news (OrrOwnershipNews news, OrrId model, const char *sentence, gpointer data)
{
  on_lost (model, sentence, data);
}

static void
on_revision (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  OrrMembership *self = data;

  for (const OrrFact *change = changes; change < changes + revision->count; change++)
    if (g_str_equal (change->name, EVENT_REQUEST) &&
        revision->client != orr_replica_get_client (self->replica) &&
        orr_membership_owns (self,
                             orr_document_lookup (orr_replica_get_document (self->replica), change->object)))
      g_signal_emit (self, signals[ASKED], 0, revision->client, change->object);
}

void
orr_membership_ask_for (OrrMembership *self, OrrId model)
{
  orr_replica_send_event (self->replica, &(OrrFact){ model, EVENT_REQUEST, "hand-over" });
}

static void
on_session_changed (OrrMembership *self, OrrChanged what)
{
  if (self->replica && (what & ORR_CHANGED_SELECTION))
    {
      g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
      g_autofree char *status = orr_peers_write_status (nodes);

      orr_uplink_set_status (orr_replica_get_uplink (self->replica), status);
    }
  if ((what & ORR_CHANGED_PROJECT) ||
      (self->replica && (what & ORR_CHANGED_DOCUMENT) && update_waiting (self)))
    g_signal_emit (self, signals[CHANGED], 0);
}

static void
let_go (OrrMembership *self)
{
  if (!self->replica)
    return;
  g_signal_emit (self, signals[LEAVING], 0);
  g_clear_pointer (&self->ownership, orr_ownership_free);
  orr_replica_unlisten (self->replica, self);
  self->replica = NULL;
  self->presence = NULL;
  self->state = ORR_REPLICA_CONNECTING;
  self->rights = ORR_RIGHTS_NONE;
  self->resync = ORR_RESYNC_AT_ONCE;
  self->has_waiting_edits = FALSE;
  g_array_set_size (self->peers, 0);
}

void
orr_membership_follow (OrrMembership *self, OrrProject *project)
{
  static const OrrReplicaListener listener = { .revision = on_revision,
                                               .lost = on_lost,
                                               .changed = on_changed };

  static const OrrOwnershipListener ownership_listener = { .news = on_news };

  let_go (self);
  if (!(self->replica = orr_project_get_replica (project)))
    return;
  orr_replica_listen (self->replica, &listener, self);
  orr_replica_start (self->replica, NULL);
  self->ownership = orr_ownership_new (project, self->replica, NULL);
  orr_ownership_listen (self->ownership, &ownership_listener, self);
}

void
orr_membership_leave (OrrMembership *self, gint64 patience)
{
  if (!self->replica)
    return;
  let_go (self);
  orr_project_leave_world (orr_session_get_project (self->session), patience);
  orr_session_changed (self->session, ORR_CHANGED_DOCUMENT | ORR_CHANGED_PLAYER | ORR_CHANGED_SELECTION);
  update_misfits (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

OrrReplica *
orr_membership_get_replica (OrrMembership *self)
{
  return self->replica;
}

const GArray *
orr_membership_get_peers (OrrMembership *self)
{
  return self->peers;
}

gboolean
orr_membership_is_me (OrrMembership *self, const OrrPeer *peer)
{
  return peer && peer->client == orr_replica_get_client (self->replica);
}

OrrRights
orr_membership_get_rights (OrrMembership *self)
{
  return self->rights;
}

gboolean
orr_membership_is_read_only (OrrMembership *self)
{
  return self->rights == ORR_RIGHTS_VIEWER;
}

int
orr_membership_get_resync (OrrMembership *self)
{
  return self->resync;
}

void
orr_membership_set_resync (OrrMembership *self, int interval)
{
  self->resync = interval;
  orr_replica_set_resync (self->replica, interval);
  update_waiting (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

gboolean
orr_membership_has_waiting_edits (OrrMembership *self)
{
  return self->has_waiting_edits;
}

OrrOwnership *
orr_membership_get_ownership (OrrMembership *self)
{
  return self->ownership;
}

gboolean
orr_membership_is_live (OrrMembership *self)
{
  const OrrHistory *history =
      self->replica ? orr_project_get_history (orr_session_get_project (self->session)) : NULL;

  return self->replica && (!history || orr_history_is_live (history));
}

const OrrNode *
orr_membership_find_runnable (OrrMembership *self)
{
  return self->replica ? orr_node_find_runnable (orr_session_get_selection (self->session)) : NULL;
}

char *
orr_membership_dup_taking_label (OrrMembership *self)
{
  const OrrNode *model = orr_membership_find_runnable (self);
  const OrrPeer *owner = orr_peers_find_owner (self->peers, model);

  if (!model || self->state != ORR_REPLICA_ONLINE || self->rights < ORR_RIGHTS_EDITOR ||
      orr_membership_is_me (self, owner))
    return NULL;
  return owner ? g_strdup_printf (_("Ask %s for “%s”"), owner->name, orr_node_get (model, "name")->text)
               : g_strdup_printf (_("Take Over “%s”"), orr_node_get (model, "name")->text);
}

gboolean
orr_membership_owns (OrrMembership *self, const OrrNode *node)
{
  return orr_membership_is_me (self, orr_peers_find_owner (self->peers, node));
}

gboolean
orr_membership_owns_any (OrrMembership *self)
{
  const OrrPeer *me =
      self->replica ? orr_peers_find (self->peers, orr_replica_get_client (self->replica)) : NULL;

  return me && me->owned->len > 0;
}

static void
orr_membership_finalize (GObject *object)
{
  OrrMembership *self = ORR_MEMBERSHIP (object);

  g_array_unref (self->peers);
  g_ptr_array_unref (self->misfits);
  G_OBJECT_CLASS (orr_membership_parent_class)->finalize (object);
}

static void
orr_membership_class_init (OrrMembershipClass *klass)
{
  static const char *const plain[] = {
    [CHANGED] = "changed", [MISFITS_CHANGED] = "misfits-changed", [LEAVING] = "leaving"
  };

  G_OBJECT_CLASS (klass)->finalize = orr_membership_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    if (plain[i])
      signals[i] = g_signal_new (plain[i], ORR_TYPE_MEMBERSHIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  signals[ASKED] = g_signal_new ("asked", ORR_TYPE_MEMBERSHIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_UINT64, G_TYPE_UINT64);
}

static void
orr_membership_init (OrrMembership *self)
{
  self->peers = orr_peers_new (NULL, NULL);
  self->misfits = g_ptr_array_new ();
}

OrrMembership *
orr_membership_of (OrrSession *session)
{
  OrrMembership *self = g_object_get_data (G_OBJECT (session), "orr-membership");

  if (self)
    return self;
  self = g_object_new (ORR_TYPE_MEMBERSHIP, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "orr-membership", self, g_object_unref);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}
