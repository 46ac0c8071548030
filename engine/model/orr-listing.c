#include "model/orr-listing.h"

#include "base/orr-array.h"
#include "model/orr-describe.h"
#include "model/orr-experiment-types.h"
#include "model/orr-lineage.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"

/* After this many changes in a row, it is quicker to count afresh. */
#define MAX_FOLLOWED 512

/* The rows under one node, as if it were open. Summing 100,000 weights takes microseconds, and a flat array
 * is as quick to splice as the document's own. */
typedef struct
{
  OrrId id;
  GArray *weights; /* guint32: how many rows each child takes, its own included */
  guint total;
  guint64 age; /* it is out of date unless the listing's is the same */
} Branch;

struct _OrrListing
{
  const OrrDocument *document;
  GHashTable *branches; /* by a pointer to their id; made when first needed */
  OrrIdMap opened;      /* 1 for each node that is open */
  OrrIdMap closed;      /* during a search, 1 for each that is not */
  char **words;         /* of the search, folded, or NULL */
  guint n_followed;
  guint64 age;
  OrrIdMap sought;       /* the copies of the library's definitions that have been revealed */
  gboolean is_narrowing; /* what the age before left out is still left out */
};

static void
branch_free (gpointer data)
{
  g_array_unref (((Branch *) data)->weights);
  g_free (data);
}

OrrListing *
orr_listing_new (const OrrDocument *document)
{
  OrrListing *self = g_new0 (OrrListing, 1);

  self->document = document;
  self->branches = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, branch_free);
  orr_id_map_init (&self->opened);
  orr_id_map_init (&self->sought);
  orr_id_map_init (&self->closed);
  return self;
}

void
orr_listing_free (OrrListing *self)
{
  g_hash_table_unref (self->branches);
  orr_id_map_clear (&self->opened);
  orr_id_map_clear (&self->sought);
  orr_id_map_clear (&self->closed);
  g_strfreev (self->words);
  g_free (self);
}

/* Couplings, painted cells and palettes have editors of their own, and would bury the models. So would the
 * document's numbers, which the inspector shows; but a search finds those. It also finds the definitions that
 * came from the library, which are otherwise listed once they are asked for. */
static gboolean
is_listed (OrrListing *self, const OrrNode *node)
{
  if (node->type == &orr_parameter_type || node->type == &orr_requirement_type ||
      node->type == &orr_result_type || node->type == &orr_experiment_type)
    return orr_node_get_depth (node) > 1 || self->words;
  if (node->children && node->parent && !node->parent->parent && orr_lineage_is_copy (node))
    return self->words || orr_id_map_lookup (&self->sought, node->id) == 1;
  return node->type != &orr_foreign_type && node->type != &orr_coupling_type &&
         node->type != &orr_cell_values_type && node->type != &orr_cell_color_type;
}

static char *
fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *apart = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  g_autoptr (GString) bare = g_string_new (NULL);

  for (const char *p = apart; *p; p = g_utf8_next_char (p))
    if (!g_unichar_ismark (g_utf8_get_char (p)))
      g_string_append_unichar (bare, g_utf8_get_char (p));
  return g_utf8_casefold (bare->str, -1);
}

/* The usual case, without allocating. FALSE if @text is long or not ASCII. */
static gboolean
fold_quickly (const char *text, char *folded, gsize size)
{
  for (gsize i = 0; i < size && (guchar) text[i] < 0x80; i++)
    {
      folded[i] = (char) (text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
      if (!text[i])
        return TRUE;
    }
  return FALSE;
}

gboolean
orr_listing_matches (OrrListing *self, const OrrNode *node)
{
  g_autofree char *title = NULL;
  g_autofree char *slow = NULL;
  const char *text;
  char quick[128];

  if (!self->words)
    return TRUE;
  text = orr_node_is_model (node) || node->type == &orr_state_type ? orr_node_get (node, "name")->text : "";
  if (!*text)
    text = title = orr_describe_title (self->document, node);
  if (!fold_quickly (text, quick, sizeof quick))
    slow = fold (text);
  for (char **word = self->words; *word; word++)
    if (!strstr (slow ? slow : quick, *word))
      return FALSE;
  return TRUE;
}

gboolean
orr_listing_is_open (OrrListing *self, const OrrNode *node)
{
  return !node->parent || (self->words ? orr_id_map_lookup (&self->closed, node->id) != 1
                                       : orr_id_map_lookup (&self->opened, node->id) == 1);
}

static Branch *get_branch (OrrListing *self, const OrrNode *node);

static guint32
weigh (OrrListing *self, const OrrNode *node)
{
  gboolean is_open;
  guint below;

  if (!is_listed (self, node))
    return 0;
  if (orr_node_count_children (node) == 0)
    return orr_listing_matches (self, node) ? 1 : 0;
  is_open = orr_listing_is_open (self, node);
  below = is_open || self->words ? get_branch (self, node)->total : 0;
  return below > 0 || orr_listing_matches (self, node) ? 1 + (is_open ? below : 0) : 0;
}

static guint32 *
get_weights (const Branch *branch)
{
  return (guint32 *) branch->weights->data;
}

/* NULL unless it is up to date. */
static Branch *
peek_branch (OrrListing *self, OrrId id)
{
  Branch *branch = g_hash_table_lookup (self->branches, &id);

  return branch && branch->age == self->age ? branch : NULL;
}

static Branch *
get_branch (OrrListing *self, const OrrNode *node)
{
  Branch *branch = g_hash_table_lookup (self->branches, &node->id);
  gboolean narrows = branch && self->is_narrowing && branch->age + 1 == self->age;

  if (branch && branch->age == self->age)
    return branch;
  if (!branch)
    {
      branch = g_new0 (Branch, 1);
      branch->id = node->id;
      branch->weights = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_hash_table_insert (self->branches, &branch->id, branch);
    }
  g_array_set_size (branch->weights, orr_node_count_children (node));
  branch->age = self->age;
  branch->total = 0;
  for (guint i = 0; i < branch->weights->len; i++)
    if (!narrows || get_weights (branch)[i] > 0)
      branch->total += get_weights (branch)[i] = weigh (self, orr_node_get_child (node, i));
  return branch;
}

/* Brings the weights of @node and its ancestors up to date. */
static void
reweigh (OrrListing *self, const OrrNode *node)
{
  for (; node && node->parent; node = node->parent)
    {
      Branch *branch = peek_branch (self, node->parent->id);
      guint32 *weight = branch ? &get_weights (branch)[orr_node_get_index (node)] : NULL;
      guint32 now = branch ? weigh (self, node) : 0;

      if (!branch)
        continue;
      if (*weight == now)
        return;
      branch->total += now - *weight;
      *weight = now;
    }
}

/* Takes out the weight of a child that was at @place. FALSE if a sibling has the same key, which an import
 * can bring about, so that its index is not known. */
static gboolean
drop_weight (OrrListing *self, const OrrPlace *place, const OrrNode *moved)
{
  Branch *branch = peek_branch (self, place->parent);
  const OrrNode *parent = orr_document_lookup (self->document, place->parent);
  guint index;

  if (!branch)
    return TRUE;
  ORR_PARTITION (index, orr_node_count_children (parent),
                 strcmp (orr_node_get_child (parent, index)->key, place->key) < 0);
  if (index < orr_node_count_children (parent) &&
      g_str_equal (orr_node_get_child (parent, index)->key, place->key))
    return FALSE;
  index -= moved && moved->parent == parent && orr_node_get_index (moved) < index;
  branch->total -= get_weights (branch)[index];
  g_array_remove_index (branch->weights, index);
  return TRUE;
}

static void
add_weight (OrrListing *self, const OrrNode *node)
{
  Branch *branch = peek_branch (self, node->parent->id);

  if (branch)
    g_array_insert_vals (branch->weights, orr_node_get_index (node), &(guint32){ 0 }, 1);
}

/* The title of a rule holds the names of its states. */
static void
reweigh_dependents (OrrListing *self, const OrrNode *state)
{
  for (guint i = 0; i < orr_node_count_children (state->parent) &&
                    !orr_node_is_model (orr_node_get_child (state->parent, i));
       i++)
    reweigh (self, orr_node_get_child (state->parent, i));
}

void
orr_listing_follow (OrrListing *self, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (self->document, change->id);
  gboolean left = change->kind == ORR_CHANGE_REMOVE || change->kind == ORR_CHANGE_MOVE;

  if (change->kind == ORR_CHANGE_SET && !self->words && change->type != &orr_about_type)
    return;
  if (change->kind == ORR_CHANGE_REMOVE)
    g_hash_table_remove (self->branches, &change->id);
  if (++self->n_followed > MAX_FOLLOWED || (left && !drop_weight (self, &change->old_place, node)))
    {
      self->age++;
      return;
    }
  if (change->kind == ORR_CHANGE_INSERT || change->kind == ORR_CHANGE_MOVE)
    add_weight (self, node);
  reweigh (self, node);
  reweigh (self, node ? node->parent : NULL);
  reweigh (self, left ? orr_document_lookup (self->document, change->old_place.parent) : NULL);
  if (self->words && node && node->type == &orr_state_type)
    reweigh_dependents (self, node);
}

guint
orr_listing_count (OrrListing *self)
{
  self->n_followed = 0;
  return get_branch (self, orr_document_get_root (self->document))->total;
}

const OrrNode *
orr_listing_get (OrrListing *self, guint row)
{
  const OrrNode *node = orr_document_get_root (self->document);

  if (row >= orr_listing_count (self))
    return NULL;
  for (;; row--)
    {
      const guint32 *weights = get_weights (get_branch (self, node));
      guint index = 0;

      for (; row >= weights[index]; index++)
        row -= weights[index];
      node = orr_node_get_child (node, index);
      if (row == 0)
        return node;
    }
}

static const OrrNode *
find_listed_child (OrrListing *self, const OrrNode *parent, guint index)
{
  const Branch *branch = get_branch (self, parent);

  for (; index < branch->weights->len; index++)
    if (get_weights (branch)[index] > 0)
      return orr_node_get_child (parent, index);
  return NULL;
}

const OrrNode *
orr_listing_get_next (OrrListing *self, const OrrNode *node)
{
  const OrrNode *next = orr_node_count_children (node) > 0 && orr_listing_is_open (self, node)
                            ? find_listed_child (self, node, 0)
                            : NULL;

  for (; !next && node->parent; node = node->parent)
    next = find_listed_child (self, node->parent, orr_node_get_index (node) + 1);
  return next;
}

guint
orr_listing_find_gap (OrrListing *self, const OrrNode *parent, const OrrNode *child)
{
  guint row = parent->parent ? orr_listing_find_gap (self, parent->parent, parent) + 1 : 0;
  guint end = !orr_listing_is_open (self, parent) ? 0
              : child                             ? orr_node_get_index (child)
                                                  : orr_node_count_children (parent);
  const guint32 *weights = end > 0 ? get_weights (get_branch (self, parent)) : NULL;

  for (guint i = 0; i < end; i++)
    row += weights[i];
  return row;
}

guint32
orr_listing_find (OrrListing *self, const OrrNode *node)
{
  if (!node->parent || weigh (self, node) == 0)
    return ORR_NONE;
  for (const OrrNode *above = node->parent; above; above = above->parent)
    if (!orr_listing_is_open (self, above))
      return ORR_NONE;
  return orr_listing_find_gap (self, node->parent, node);
}

gboolean
orr_listing_can_open (OrrListing *self, const OrrNode *node)
{
  if (self->words)
    return orr_node_count_children (node) > 0 && get_branch (self, node)->total > 0;
  for (guint i = orr_node_count_children (node); i-- > 0;)
    if (is_listed (self, orr_node_get_child (node, i)))
      return TRUE;
  return FALSE;
}

static void
mark_open (OrrListing *self, const OrrNode *node, gboolean open)
{
  orr_id_map_insert (self->words ? &self->closed : &self->opened, node->id, self->words ? !open : !!open);
}

static void
mark_descendants (OrrListing *self, const OrrNode *node, gboolean open)
{
  for (guint i = 0; i < orr_node_count_children (node); i++)
    if (orr_node_count_children (orr_node_get_child (node, i)) > 0)
      {
        mark_open (self, orr_node_get_child (node, i), open);
        mark_descendants (self, orr_node_get_child (node, i), open);
      }
}

void
orr_listing_set_open (OrrListing *self, const OrrNode *node, gboolean open, gboolean deep)
{
  mark_open (self, node, open);
  if (deep)
    {
      mark_descendants (self, node, open);
      self->age++;
    }
  reweigh (self, node);
}

void
orr_listing_reveal (OrrListing *self, const OrrNode *node)
{
  const OrrNode *top = node;

  while (top->parent && top->parent->parent)
    top = top->parent;
  if (orr_lineage_is_copy (top))
    {
      orr_id_map_insert (&self->sought, top->id, 1);
      reweigh (self, top);
    }
  for (const OrrNode *above = is_listed (self, node) ? node->parent : NULL; above; above = above->parent)
    if (!orr_listing_is_open (self, above))
      orr_listing_set_open (self, above, TRUE, FALSE);
}

void
orr_listing_unfold (OrrListing *self, guint n_rows)
{
  for (const OrrNode *node = orr_listing_get (self, 0); node && orr_listing_count (self) < n_rows;
       node = orr_listing_get_next (self, node))
    if (orr_node_holds_models (node) && !orr_component_is_definition (node) && !orr_model_has_behavior (node))
      orr_listing_set_open (self, node, TRUE, FALSE);
}

void
orr_listing_search (OrrListing *self, const char *text)
{
  g_autofree char *folded = g_strstrip (fold (text));

  g_autofree char *before = self->words ? g_strjoinv (" ", self->words) : NULL;

  g_strfreev (self->words);
  self->words = *folded ? g_strsplit (folded, " ", -1) : NULL;
  orr_id_map_clear (&self->closed);
  orr_id_map_init (&self->closed);
  self->age++;

  /* While the user types on, only what is still listed needs another look. */
  self->is_narrowing = before && g_str_has_prefix (folded, before);
  orr_listing_count (self);
  self->is_narrowing = FALSE;
}
