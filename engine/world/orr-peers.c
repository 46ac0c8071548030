#include "world/orr-peers.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"

static void
peer_clear (gpointer data)
{
  OrrPeer *self = data;

  g_free (self->name);
  g_free (self->login);
  g_array_unref (self->owned);
  g_array_unref (self->selected);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const OrrId *) a, *(const OrrId *) b);
}

static gboolean
holds (const GArray *sorted, OrrId id)
{
  return g_array_binary_search ((GArray *) sorted, &id, compare_ids, NULL);
}

static GArray *
list_outermost (const GArray *leases, const OrrDocument *document)
{
  g_autoptr (GArray) all = g_array_copy ((GArray *) leases);
  GArray *outermost = orr_array_new (sizeof (OrrId), NULL);

  g_array_sort (all, compare_ids);
  for (guint i = 0; i < all->len; i++)
    {
      const OrrNode *node = orr_document_lookup (document, g_array_index (all, OrrId, i));

      if (node && !(node->parent && holds (all, node->parent->id)))
        g_array_append_val (outermost, node->id);
    }
  return outermost;
}

static GArray *
read_status (const char *status)
{
  g_auto (GStrv) words = g_strsplit (status ? status : "", " ", ORR_MAX_TOLD_SELECTION + 1);
  GArray *ids = orr_array_new (sizeof (OrrId), NULL);
  guint64 id;

  for (char **word = words; *word; word++)
    if (g_ascii_string_to_unsigned (*word, 16, 1, G_MAXUINT64, &id, NULL))
      g_array_append_val (ids, id);
  g_array_sort (ids, compare_ids);
  return ids;
}

char *
orr_peers_write_status (const GPtrArray *nodes)
{
  GString *status = g_string_new (NULL);

  for (guint i = 0; i < MIN (nodes->len, ORR_MAX_TOLD_SELECTION); i++)
    g_string_append_printf (status, "%s%" G_GINT64_MODIFIER "x", i > 0 ? " " : "",
                            ((const OrrNode *) nodes->pdata[nodes->len - 1 - i])->id);
  return g_string_free (status, FALSE);
}

GArray *
orr_peers_new (const OrrPresence *presence, const OrrDocument *document)
{
  GArray *self = orr_array_new (sizeof (OrrPeer), peer_clear);

  for (guint i = 0; presence && i < presence->clients->len; i++)
    {
      const OrrClient *client = &g_array_index (presence->clients, OrrClient, i);
      OrrPeer peer = { client->id,
                       g_utf8_make_valid (client->name, -1),
                       g_utf8_make_valid (client->login ? client->login : "", -1),
                       client->rights,
                       list_outermost (client->leases, document),
                       read_status (client->status) };

      g_array_append_val (self, peer);
    }
  return self;
}

static gboolean
ids_equal (const GArray *a, const GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (OrrId)) == 0);
}

gboolean
orr_peers_equal (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    {
      const OrrPeer *one = &g_array_index (a, OrrPeer, i), *other = &g_array_index (b, OrrPeer, i);

      if (one->client != other->client || one->rights != other->rights ||
          !g_str_equal (one->name, other->name) || !ids_equal (one->owned, other->owned) ||
          !ids_equal (one->selected, other->selected))
        return FALSE;
    }
  return a->len == b->len;
}

const OrrPeer *
orr_peers_find (const GArray *self, guint64 client)
{
  for (guint i = 0; i < self->len; i++)
    if (g_array_index (self, OrrPeer, i).client == client)
      return &g_array_index (self, OrrPeer, i);
  return NULL;
}

const OrrPeer *
orr_peers_find_owner (const GArray *self, const OrrNode *node)
{
  for (; node; node = node->parent)
    for (guint i = 0; i < self->len; i++)
      if (holds (g_array_index (self, OrrPeer, i).owned, node->id))
        return &g_array_index (self, OrrPeer, i);
  return NULL;
}

gboolean
orr_peer_has_selected (const OrrPeer *self, OrrId node)
{
  return holds (self->selected, node);
}

GPtrArray *
orr_peers_list_paths (const OrrDocument *document, const GArray *ids)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < ids->len; i++)
    {
      const OrrNode *node = orr_document_lookup (document, g_array_index (ids, OrrId, i));

      if (node)
        g_ptr_array_add (paths, node->parent ? orr_node_dup_path (node) : g_strdup ("/"));
    }
  g_ptr_array_sort (paths, orr_sort_compare_strings);
  return paths;
}
