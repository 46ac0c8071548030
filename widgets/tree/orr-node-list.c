#include "orr-node-list.h"

#include "base/orr-array.h"

struct _OrrNodeList
{
  GObject parent_instance;
  OrrId id;
  GPtrArray *children; /* NULL before the first update */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (OrrNodeList, orr_node_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *list)
{
  return ORR_TYPE_NODE_LIST;
}

static guint
get_n_items (GListModel *list)
{
  return ORR_NODE_LIST (list)->children ? ORR_NODE_LIST (list)->children->len : 0;
}

static gpointer
get_item (GListModel *list, guint position)
{
  return position < get_n_items (list) ? g_object_ref (ORR_NODE_LIST (list)->children->pdata[position])
                                       : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

gboolean
orr_node_list_shows (const OrrNode *node)
{
  return node->type != &orr_foreign_type;
}

static OrrId
get_child_id (const OrrNodeList *self, guint index)
{
  return ((const OrrNodeList *) self->children->pdata[index])->id;
}

/* Replaces only what lies between the common start and end, so that the other rows stay expanded. */
static void
splice (OrrNodeList *self, const OrrId *ids, guint count)
{
  guint old_count = self->children->len;
  guint head = 0;
  guint tail = 0;

  while (head < MIN (count, old_count) && get_child_id (self, head) == ids[head])
    head++;
  while (head + tail < MIN (count, old_count) &&
         get_child_id (self, old_count - tail - 1) == ids[count - tail - 1])
    tail++;
  if (head + tail == MAX (count, old_count))
    return;
  g_ptr_array_remove_range (self->children, head, old_count - head - tail);
  for (guint i = head; i < count - tail; i++)
    g_ptr_array_insert (self->children, (int) i, orr_node_list_new (ids[i]));
  g_list_model_items_changed (G_LIST_MODEL (self), head, old_count - head - tail, count - head - tail);
}

void
orr_node_list_update (OrrNodeList *self, const OrrDocument *document)
{
  const OrrNode *node = orr_document_lookup (document, self->id);
  g_autoptr (GArray) ids = orr_array_new (sizeof (OrrId), NULL);

  if (!self->children)
    self->children = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; node && i < orr_node_count_children (node); i++)
    if (orr_node_list_shows (orr_node_get_child (node, i)))
      g_array_append_vals (ids, &orr_node_get_child (node, i)->id, 1);
  splice (self, (const OrrId *) ids->data, ids->len);
  for (guint i = 0; i < self->children->len; i++)
    if (((OrrNodeList *) self->children->pdata[i])->children)
      orr_node_list_update (self->children->pdata[i], document);
}

OrrId
orr_node_list_get_id (OrrNodeList *self)
{
  return self->id;
}

static void
orr_node_list_finalize (GObject *object)
{
  g_clear_pointer (&ORR_NODE_LIST (object)->children, g_ptr_array_unref);
  G_OBJECT_CLASS (orr_node_list_parent_class)->finalize (object);
}

static void
orr_node_list_class_init (OrrNodeListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_node_list_finalize;
}

static void
orr_node_list_init (OrrNodeList *self)
{
}

OrrNodeList *
orr_node_list_new (OrrId id)
{
  OrrNodeList *self = g_object_new (ORR_TYPE_NODE_LIST, NULL);

  self->id = id;
  return self;
}
