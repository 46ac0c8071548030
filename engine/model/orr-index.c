#include "model/orr-index.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-id-map.h"
#include "model/orr-expressions.h"

#define ATTACHMENT "orr-index"

/* A node that has referred to some target, which is a node or the hash of a word in an expression. Those that
 * no longer do are dropped when the list is read. */
typedef struct
{
  OrrId referrer;
  guint32 next;
} Link;

typedef struct
{
  const OrrDocument *document;
  OrrIdMap names;   /* how many nodes have each */
  OrrIdMap targets; /* the first link of each */
  GArray *links;
} Index;

static guint64
hash_name (const OrrType *type, OrrId parent, const char *name)
{
  guint64 hash = orr_type_is_model (type) ? 0 : orr_hash_text (type->name, parent);
  for (; *name; name++)
    hash = orr_hash_mix (hash, (guchar) g_ascii_tolower (*name));
  return hash;
}

static guint32
get_count (const Index *self, guint64 key)
{
  guint32 count = orr_id_map_lookup (&self->names, key);

  return count != ORR_NONE ? count : 0;
}

static gboolean
is_name (const OrrProperty *property)
{
  return property->kind == ORR_KIND_TEXT &&
         (g_str_equal (property->name, "name") || g_str_equal (property->name, "logged-as"));
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* Moves past the next word, and gives its hash; or 0 at the end. A backquote counts as a word, so that a name
 * without any can be found too. */
static OrrId
take_word (const char **text)
{
  guint64 hash = 1;

  while (**text && **text != '`' && !is_in_word (**text))
    ++*text;
  if (!**text)
    return 0;
  do
    hash = orr_hash_mix (hash, (guchar) g_ascii_tolower (*(*text)++));
  while ((*text)[-1] != '`' && is_in_word (**text));
  return hash | 1;
}

static const char *
get_code (const OrrProperty *property, OrrDatum value)
{
  return orr_property_has_expressions (property) && *value.text &&
                 orr_expressions_are_in (property, value.text)
             ? value.text
             : "";
}

static void
add_link (Index *self, const OrrNode *node, OrrId target)
{
  g_array_append_vals (self->links, &(Link){ node->id, orr_id_map_lookup (&self->targets, target) }, 1);
  orr_id_map_insert (&self->targets, target, self->links->len - 1);
}

static void
count_value (Index *self, const OrrNode *node, OrrId parent, const OrrProperty *property, OrrDatum value,
             int change)
{
  if (property->kind == ORR_KIND_REFERENCE && value.id != 0 && change > 0)
    add_link (self, node, value.id);
  else if (orr_property_has_expressions (property) && change > 0)
    {
      const char *code = get_code (property, value);

      for (OrrId word; (word = take_word (&code));)
        add_link (self, node, word);
    }
  else if (property->kind == ORR_KIND_TEXT && *value.text && is_name (property))
    {
      guint64 key = hash_name (node->type, parent, value.text);

      orr_id_map_insert (&self->names, key, get_count (self, key) + (guint32) change);
    }
}

static void
count_node (Index *self, const OrrNode *node, OrrId parent, int change)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    count_value (self, node, parent, &node->type->properties[i], node->values[i], change);
}

static void
count_children (Index *self, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    {
      count_node (self, orr_node_get_child (parent, i), parent->id, 1);
      count_children (self, orr_node_get_child (parent, i));
    }
}

static void
follow_change (const OrrChange *change, gpointer data)
{
  Index *self = data;
  const OrrNode *node =
      change->kind == ORR_CHANGE_REMOVE ? change->content : orr_document_lookup (self->document, change->id);

  if (change->kind == ORR_CHANGE_SET && node->parent)
    {
      count_value (self, node, node->parent->id, change->property, change->old_value, -1);
      count_value (self, node, node->parent->id, change->property, change->new_value, 1);
    }
  if (change->kind == ORR_CHANGE_REMOVE || change->kind == ORR_CHANGE_MOVE)
    count_node (self, node, change->old_place.parent, -1);
  if (change->kind == ORR_CHANGE_INSERT || change->kind == ORR_CHANGE_MOVE)
    count_node (self, node, change->new_place.parent, 1);
}

static void
index_free (gpointer data)
{
  Index *self = data;

  orr_id_map_clear (&self->names);
  orr_id_map_clear (&self->targets);
  g_array_unref (self->links);
  g_free (self);
}

static Index *
get_index (OrrDocument *document)
{
  Index *self = g_datalist_get_data (orr_document_get_attachments (document), ATTACHMENT);

  if (self)
    return self;
  self = g_new0 (Index, 1);
  self->document = document;
  self->links = orr_array_new (sizeof (Link), NULL);
  orr_id_map_init (&self->names);
  orr_id_map_init (&self->targets);
  count_children (self, orr_document_get_root (document));
  orr_document_listen (document, follow_change, self);
  g_datalist_set_data_full (orr_document_get_attachments (document), ATTACHMENT, self, index_free);
  return self;
}

void
orr_index_prepare (OrrDocument *document)
{
  get_index (document);
}

gboolean
orr_index_has_name (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *name)
{
  return get_count (get_index (document), hash_name (type, parent->id, name)) > 0;
}

static gboolean
refers_to (const OrrNode *node, OrrId target)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const char *code = get_code (&node->type->properties[i], node->values[i]);

      if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id == target)
        return TRUE;
      for (OrrId word; (word = take_word (&code));)
        if (word == target)
          return TRUE;
    }
  return FALSE;
}

GPtrArray *
orr_index_list_referrers (OrrDocument *document, OrrId target)
{
  Index *self = get_index (document);
  guint32 first = orr_id_map_lookup (&self->targets, target);
  g_autoptr (GPtrArray) referrers = NULL;
  g_autoptr (GHashTable) seen = NULL;

  if (first == ORR_NONE)
    return NULL;
  referrers = g_ptr_array_new ();
  seen = g_hash_table_new (NULL, NULL);

  /* The first link stays in any case, since the map cannot lose an entry. */
  for (guint32 *at = &first; *at != ORR_NONE;)
    {
      Link *link = &g_array_index (self->links, Link, *at);
      const OrrNode *node = orr_document_lookup (document, link->referrer);
      gboolean counts = node && refers_to (node, target) && g_hash_table_add (seen, (gpointer) node);

      if (counts)
        g_ptr_array_add (referrers, (gpointer) node);
      if (counts || at == &first)
        at = &link->next;
      else
        *at = link->next;
    }
  return referrers->len > 0 ? g_steal_pointer (&referrers) : NULL;
}

GPtrArray *
orr_index_list_mentioners (OrrDocument *document, const char *name)
{
  return orr_index_list_referrers (document, take_word (&(const char *){ is_in_word (*name) ? name : "`" }));
}
