#include "world/orr-reconciler.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "model/orr-class-edit.h"
#include "world/orr-kept-markup.h"
#include "world/orr-transfer.h"

#include <glib/gi18n-lib.h>

/* A transaction holds a copy of each node that it inserts. */
#define CHANGES_PER_STEP 4096

/* Mappings that feed one another in a circle need never settle. */
#define MAX_ROUNDS 4

struct _OrrReconciler
{
  OrrDocument *document;
  OrrFactSource source;
  gpointer data;
  GHashTable *touched;  /* of ids */
  GHashTable *unplaced; /* of ids */
  GHashTable *bad;      /* an id → what is wrong with one of its values */
  gboolean is_running;
  guint n_placed, n_changes;
};

typedef struct
{
  OrrId id;
  const char *place;
} Work;

static GHashTable *
id_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_value);
}

static void
add_id (GHashTable *set, OrrId id)
{
  if (!g_hash_table_contains (set, &id))
    g_hash_table_add (set, g_memdup2 (&id, sizeof id));
}

OrrReconciler *
orr_reconciler_new (OrrDocument *document, OrrFactSource source, gpointer data)
{
  OrrReconciler self = {
    document, source, data, id_table_new (NULL), id_table_new (NULL), id_table_new (g_free)
  };

  return g_memdup2 (&self, sizeof self);
}

void
orr_reconciler_free (OrrReconciler *self)
{
  g_hash_table_unref (self->touched);
  g_hash_table_unref (self->unplaced);
  g_hash_table_unref (self->bad);
  g_free (self);
}

void
orr_reconciler_touch (OrrReconciler *self, OrrId object)
{
  add_id (self->touched, object);
}

static void
touch_tree (OrrReconciler *self, const OrrNode *root)
{
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    add_id (self->touched, node->id);
}

static void
touch_unplaced (OrrReconciler *self)
{
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->unplaced); g_hash_table_iter_next (&iter, &id, NULL);)
    add_id (self->touched, *(OrrId *) id);
}

void
orr_reconciler_touch_all (OrrReconciler *self)
{
  touch_tree (self, orr_document_get_root (self->document));
  touch_unplaced (self);
}

gboolean
orr_reconciler_has_work (const OrrReconciler *self)
{
  return g_hash_table_size (self->touched) > 0;
}

gboolean
orr_reconciler_is_running (const OrrReconciler *self)
{
  return self->is_running;
}

static const char *
get (const OrrReconciler *self, OrrId object, const char *name)
{
  return self->source (object, name, self->data);
}

static const OrrType *
find_type (const OrrReconciler *self, const char *name)
{
  return name ? orr_transfer_find_type (self->document, name) : NULL;
}

static gboolean
is_of_class (const OrrReconciler *self, const OrrNode *node, const char *class)
{
  return (g_strcmp0 (class, node->type->name) == 0 && !orr_type_is_declaration (node->type)) ||
         find_type (self, class) == node->type;
}

/* A project adds settings of its own to a world that lacks them. */
static void
touch_if_known (OrrId id, gpointer data)
{
  if (get (data, id, ORR_FACT_CLASS))
    orr_reconciler_touch (data, id);
}

void
orr_reconciler_follow (OrrReconciler *self, const GArray *changes)
{
  if (orr_transfer_list_disturbed (self->document, changes, touch_if_known, self))
    touch_unplaced (self);
}

static void
on_step (const GArray *changes, const char *label, OrrOrigin origin, gpointer data)
{
  orr_reconciler_follow (data, changes);
}

static void
begin (OrrReconciler *self)
{
  self->is_running = TRUE;
  orr_document_listen_to_steps (self->document, on_step, self);
  orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
}

static void
end (OrrReconciler *self)
{
  orr_document_commit (self->document);
  orr_document_unlisten (self->document, self);
  self->is_running = FALSE;
}

void
orr_reconciler_take_classes (OrrReconciler *self, const OrrDocument *classes)
{
  begin (self);
  orr_classes_adopt (self->document, classes);
  end (self);
}

static gboolean
apply (OrrReconciler *self, OrrChange change)
{
  if (++self->n_changes % CHANGES_PER_STEP == 0)
    {
      orr_document_commit (self->document);
      orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
    }
  return orr_document_apply (self->document, change);
}

/* Sets the values of @node: by changes if it is in the document, and else directly. */
static void
take_values (OrrReconciler *self, OrrNode *node, gboolean is_in_document)
{
  g_auto (OrrInlet) inlet = orr_inlet_start (self->document, node, self->source, self->data);

  g_hash_table_remove (self->bad, &node->id);
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      g_autoptr (GError) error = NULL;
      OrrDatum value = { 0 };
      const char *text;

      if (!orr_inlet_read (&inlet, property, &text))
        continue;
      if (!orr_kept_markup_check (self->document, node->type, property, text, &error))
        text = NULL;
      if (!orr_rendition_parse_value (property, text, &value, &error) || error)
        g_hash_table_insert (self->bad, g_memdup2 (&node->id, sizeof node->id), g_strdup (error->message));
      if (orr_datum_equal (property, node->values[i], value))
        continue;
      if (!is_in_document)
        orr_node_init (node, property->name, value);
      else
        apply (self, (OrrChange){ .kind = ORR_CHANGE_SET,
                                  .id = node->id,
                                  .type = node->type,
                                  .property = property,
                                  .old_value = orr_datum_copy (property, node->values[i]),
                                  .new_value = orr_datum_copy (property, value) });
    }
}

static guint
get_height (const OrrNode *node)
{
  guint height = 0;

  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      guint below = 1 + get_height (orr_node_get_child (node, i));

      height = MAX (height, below);
    }
  return height;
}

static gboolean
can_hold (const OrrNode *parent, const OrrType *type, const OrrNode *node)
{
  return parent && type && (type == &orr_foreign_type || orr_type_can_hold (parent->type, type)) &&
         orr_node_get_depth (parent) + (node ? get_height (node) : 0) < ORR_MAX_DEPTH;
}

static void settle (OrrReconciler *self, OrrId id, guint depth);

static gboolean
place (OrrReconciler *self, OrrId id, const OrrType *type, guint depth)
{
  OrrChange change = { .id = id, .type = type };
  const OrrNode *node, *parent;
  const char *key;

  if (!orr_rendition_parse_place (get (self, id, ORR_FACT_PLACE), &change.new_place.parent, &key))
    return FALSE;
  if (depth < ORR_MAX_DEPTH)
    settle (self, change.new_place.parent, depth + 1);
  node = orr_document_lookup (self->document, id);
  parent = orr_document_lookup (self->document, change.new_place.parent);
  if (node && node->parent == parent && g_str_equal (node->key, key))
    return TRUE;
  if (!can_hold (parent, type, node))
    return FALSE;

  change.kind = node ? ORR_CHANGE_MOVE : ORR_CHANGE_INSERT;
  change.new_place.key = g_strdup (key);
  if (node)
    change.old_place = (OrrPlace){ node->parent->id, g_strdup (node->key) };
  else
    take_values (self, change.content = orr_node_new (type, id), FALSE);
  return apply (self, change) && ++self->n_placed;
}

/* Gives a touched object its place and its values. One that is to go stays until its children have moved. */
static void
settle (OrrReconciler *self, OrrId id, guint depth)
{
  const OrrNode *node = orr_document_lookup (self->document, id);
  const char *class;

  if (!g_hash_table_remove (self->touched, &id))
    return;
  g_hash_table_remove (self->unplaced, &id);
  class = get (self, id, ORR_FACT_CLASS);
  if (node && (!node->parent || is_of_class (self, node, class)))
    take_values (self, (OrrNode *) node, TRUE);
  else if (node || !class)
    return;
  if ((!node || node->parent) && !place (self, id, find_type (self, class), depth))
    add_id (self->unplaced, id);
}

static void
remove_if_gone (OrrReconciler *self, OrrId id)
{
  const OrrNode *node = orr_document_lookup (self->document, id);
  const char *class = get (self, id, ORR_FACT_CLASS);

  if (!class)
    g_hash_table_remove (self->bad, &id);
  if (!node || !node->parent || orr_type_is_declaration (node->type) || is_of_class (self, node, class))
    return;
  touch_tree (self, node);
  orr_document_remove (self->document, node);
  self->n_placed++;
}

/* Siblings then come in order, and each is appended. */
static int
compare_work (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (((const Work *) a)->place, ((const Work *) b)->place);
}

static GArray *
list_work (const OrrReconciler *self)
{
  GArray *work = orr_array_new (sizeof (Work), NULL);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->touched); g_hash_table_iter_next (&iter, &id, NULL);)
    g_array_append_vals (work, &(Work){ *(OrrId *) id, get (self, *(OrrId *) id, ORR_FACT_PLACE) }, 1);
  g_array_sort (work, compare_work);
  return work;
}

/* Returns whether the tree changed. */
static gboolean
make_pass (OrrReconciler *self)
{
  g_autoptr (GArray) work = list_work (self);

  self->n_placed = 0;
  for (guint i = 0; i < work->len; i++)
    settle (self, g_array_index (work, Work, i).id, 0);
  for (guint i = 0; i < work->len; i++)
    remove_if_gone (self, g_array_index (work, Work, i).id);
  return self->n_placed > 0;
}

/* A node that cannot go where it belongs is left out, as it is for a client that joins now. */
static void
evict_unplaced (OrrReconciler *self)
{
  g_autofree gpointer *ids = g_hash_table_get_keys_as_array (self->unplaced, NULL);

  for (gpointer *id = ids; *id; id++)
    {
      const OrrNode *root = orr_document_lookup (self->document, *(OrrId *) *id);

      for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
        add_id (self->unplaced, node->id);
      if (root)
        orr_document_remove (self->document, root);
    }
}

void
orr_reconciler_run (OrrReconciler *self)
{
  g_return_if_fail (!orr_document_is_editing (self->document));

  /* A mapping that lets go of a value leaves it to its fact again, which takes another round. */
  for (guint round = 0; round < MAX_ROUNDS && (round == 0 || orr_reconciler_has_work (self)); round++)
    {
      begin (self);
      while (make_pass (self))
        touch_unplaced (self);
      evict_unplaced (self);
      end (self);
    }
}

/* NULL if the fault is with something that holds it. */
static char *
explain_unplaced (const OrrReconciler *self, OrrId id)
{
  const char *class = get (self, id, ORR_FACT_CLASS), *key;
  const OrrNode *parent;
  OrrId parent_id;

  if (!class || !orr_rendition_parse_place (get (self, id, ORR_FACT_PLACE), &parent_id, &key) ||
      !(parent = orr_document_lookup (self->document, parent_id)))
    return NULL;
  return find_type (self, class)
      ? g_strdup_printf (_("a “%s” cannot be inside this “%s”"), class, parent->type->name)
      : g_strdup_printf (_("the class “%s” is not known"), class);
}

static void
add_misfit (const OrrReconciler *self, GPtrArray *list, const OrrId *id, const char *cause)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) *id);
  const OrrNode *node = orr_document_lookup (self->document, *id);
  g_autofree char *path = node && node->parent ? orr_node_dup_path (node) : NULL;

  if (cause && path)
    g_ptr_array_add (list, g_strdup_printf (_("object %s (%s): %s"), number, path, cause));
  else if (cause)
    g_ptr_array_add (list, g_strdup_printf (_("object %s: %s"), number, cause));
}

GPtrArray *
orr_reconciler_list_misfits (const OrrReconciler *self)
{
  GPtrArray *list = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer id, cause;

  for (g_hash_table_iter_init (&iter, self->bad); g_hash_table_iter_next (&iter, &id, &cause);)
    add_misfit (self, list, id, cause);
  for (g_hash_table_iter_init (&iter, self->unplaced); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      g_autofree char *explanation = explain_unplaced (self, *(OrrId *) id);

      add_misfit (self, list, id, explanation);
    }
  g_ptr_array_sort (list, orr_sort_compare_strings);
  return list;
}
