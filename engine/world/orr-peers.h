#pragma once

#include "model/orr-document.h"
#include "world/orr-store.h"

/* Who is in a world, in terms of its document. The functions take an array of these, by name. */
typedef struct
{
  guint64 client;
  char *name, *login;
  OrrRights rights;
  GArray *owned;    /* OrrId: the outermost of the nodes that it holds the leases of */
  GArray *selected; /* OrrId */
} OrrPeer;

/* A client tells the others no more of its selection. */
#define ORR_MAX_TOLD_SELECTION 24

/* @presence may be NULL. */
GArray *orr_peers_new (const OrrPresence *presence, const OrrDocument *document);
gboolean orr_peers_equal (const GArray *a, const GArray *b);

/* These give NULL for nobody. */
const OrrPeer *orr_peers_find (const GArray *self, guint64 client);
const OrrPeer *orr_peers_find_owner (const GArray *self, const OrrNode *node);

gboolean orr_peer_has_selected (const OrrPeer *self, OrrId node);

/* The status of a client that has selected @nodes (OrrNode). */
char *orr_peers_write_status (const GPtrArray *nodes);

/* The paths (char *) of those of @ids that @document has. That of the scene is "/". */
GPtrArray *orr_peers_list_paths (const OrrDocument *document, const GArray *ids);
