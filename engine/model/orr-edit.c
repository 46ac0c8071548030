#include "model/orr-edit.h"

#include "base/orr-array.h"
#include "model/orr-index.h"

#include <glib/gi18n-lib.h>

/* Siblings of one kind stand together, except where a hand has mixed a few. */
#define NEIGHBOR_REACH 256

void
orr_edit_begin (OrrDocument *document, const char *format, ...)
{
  g_autofree char *label = NULL;
  va_list args;

  va_start (args, format);
  label = g_strdup_vprintf (format, args);
  va_end (args);
  orr_document_begin (document, label, ORR_ORIGIN_USER);
}

/* Models and cell spaces mix freely, after all else. */
static guint
rank_type (const OrrNode *parent, const OrrType *type)
{
  guint rank = 0;

  if (orr_type_is_model (type))
    return G_MAXUINT;
  while (parent->type->children[rank] && !g_str_equal (parent->type->children[rank], type->name))
    rank++;
  return rank;
}

/* A comment belongs with the element below it. */
static guint
rank_child (const OrrNode *parent, guint index)
{
  for (; index < orr_node_count_children (parent); index++)
    if (orr_node_get_child (parent, index)->type != &orr_foreign_type)
      return rank_type (parent, orr_node_get_child (parent, index)->type);
  return G_MAXUINT;
}

const OrrNode *
orr_edit_find_place (const OrrNode *parent, const OrrType *type, const OrrNode *wish)
{
  guint count = orr_node_count_children (parent);
  guint rank = rank_type (parent, type);
  guint wished = wish ? rank_child (parent, orr_node_get_index (wish)) : G_MAXUINT;
  guint index;

  if (wished == rank)
    return wish;
  ORR_PARTITION (index, count, rank_child (parent, index) < rank + (wished > rank));
  return index < count ? orr_node_get_child (parent, index) : NULL;
}

const OrrNode *
orr_edit_insert (OrrDocument *document, OrrNode *node, const OrrNode *parent)
{
  return orr_document_insert (document, node, parent, orr_edit_find_place (parent, node->type, NULL));
}

typedef struct
{
  OrrDocument *document;
  const OrrType *type;
  const OrrNode *parent;
  const char *prefix;
} Series;

static gboolean
is_taken (const Series *series, guint number)
{
  g_autofree char *name = g_strdup_printf ("%s%u", series->prefix, number);

  return orr_index_has_name (series->document, series->type, series->parent, name);
}

/* Doubles its stride and then halves it, so that a long series costs only its logarithm. */
static guint
find_free_number (const Series *series, guint first)
{
  guint taken = first;
  guint stride = 1;

  if (!is_taken (series, first))
    return first;
  for (; is_taken (series, taken + stride); stride *= 2)
    taken += stride;
  while (stride > 1)
    {
      stride /= 2;
      if (is_taken (series, taken + stride))
        taken += stride;
    }
  return taken + 1;
}

OrrNode *
orr_edit_make_numbered (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *stem,
                        guint *number)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));
  g_autofree char *prefix = g_strconcat (stem, " ", NULL);
  g_autofree char *name = NULL;

  *number = find_free_number (&(Series){ document, type, parent, prefix }, *number);
  name = g_strdup_printf ("%s%u", prefix, *number);
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  return node;
}

/* These names occur in expressions and logs, where they are single words. */
static gboolean
is_named_by_word (const OrrType *type)
{
  return type == &orr_port_type || type == &orr_variable_type || type == &orr_channel_type ||
         type == &orr_joint_type || type == &orr_controller_type || type == &orr_point_type ||
         type == &orr_parameter_type || type == &orr_result_type;
}

char *
orr_edit_dup_free_name (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *name)
{
  gsize length = strlen (name);
  gsize stem = length;
  g_autofree char *prefix = NULL;
  guint number;

  if (!orr_index_has_name (document, type, parent, name))
    return g_strdup (name);
  while (stem > 0 && length - stem < 8 && g_ascii_isdigit (name[stem - 1]))
    stem--;
  while (name[stem] == '0' && name[stem + 1])
    stem++;
  number = stem < length ? (guint) g_ascii_strtoull (name + stem, NULL, 10) : 1;
  prefix =
      stem < length ? g_strndup (name, stem) : g_strconcat (name, is_named_by_word (type) ? "_" : " ", NULL);
  return g_strdup_printf ("%s%u", prefix,
                          find_free_number (&(Series){ document, type, parent, prefix }, number + 1));
}

GPtrArray *
orr_edit_list_outermost (const GPtrArray *nodes)
{
  g_autoptr (GHashTable) all = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) distinct = g_ptr_array_sized_new (nodes->len);
  GPtrArray *outermost = g_ptr_array_sized_new (nodes->len);

  for (guint i = 0; i < nodes->len; i++)
    if (((const OrrNode *) nodes->pdata[i])->parent && g_hash_table_add (all, nodes->pdata[i]))
      g_ptr_array_add (distinct, nodes->pdata[i]);
  for (guint i = 0; i < distinct->len; i++)
    {
      const OrrNode *above = ((const OrrNode *) distinct->pdata[i])->parent;

      while (above && !g_hash_table_contains (all, above))
        above = above->parent;
      if (!above)
        g_ptr_array_add (outermost, distinct->pdata[i]);
    }
  g_ptr_array_sort (outermost, orr_node_compare_pointers);
  return outermost;
}

const OrrNode *
orr_edit_find_neighbor (const OrrNode *node, int side)
{
  guint index = node->parent ? orr_node_get_index (node) : 0;

  for (guint step = 0; node->parent && step < NEIGHBOR_REACH; step++)
    {
      const OrrNode *sibling;

      index += (guint) side;
      if (index >= orr_node_count_children (node->parent))
        break;
      sibling = orr_node_get_child (node->parent, index);
      if (sibling->type == node->type || (orr_node_is_model (sibling) && orr_node_is_model (node)))
        return sibling;
    }
  return NULL;
}

void
orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side)
{
  const OrrNode *neighbor = orr_edit_find_neighbor (node, side);

  if (!neighbor)
    return;
  orr_edit_begin (document, _("Reorder %s"), _(node->type->label));
  orr_document_move (document, side < 0 ? node : neighbor, node->parent, side < 0 ? neighbor : node);
  orr_document_commit (document);
}
