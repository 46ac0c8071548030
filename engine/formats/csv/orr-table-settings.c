#include "formats/csv/orr-table-settings.h"

#include "base/orr-array.h"

static void
column_clear (gpointer data)
{
  OrrColumnSetting *self = data;

  g_free (self->name);
  g_free (self->model);
  g_free (self->port);
  g_free (self->unit);
}

static void
joint_free (gpointer data)
{
  OrrSceneJoint *self = data;

  g_free (self->name);
  g_free (self->holder);
  g_free (self);
}

static gboolean
is_joint (const OrrNode *node)
{
  return node->type == &orr_joint_type;
}

static char *
dup_text (const OrrNode *node, const char *name)
{
  return g_strdup (orr_node_get (node, name)->text);
}

OrrTableSettings *
orr_table_settings_new (const OrrDocument *document)
{
  const OrrNode *given = document ? orr_table_find (document) : NULL;
  g_autoptr (OrrNode) plain = given ? NULL : orr_node_new (&orr_table_type, 1);
  const OrrNode *table = given ? given : plain;
  OrrTableSettings *self = g_new (OrrTableSettings, 1);

  *self = (OrrTableSettings){
    .is_given = given != NULL,
    .separator = (OrrSeparator) orr_node_get (table, "separator")->integer,
    .decimal = (OrrDecimalMark) orr_node_get (table, "decimal")->integer,
    .header = (int) orr_node_get (table, "header")->integer,
    .dates = (OrrDateOrder) orr_node_get (table, "dates")->integer,
    .interval = orr_node_get (table, "interval")->real,
    .motion = (OrrTableMotion) orr_node_get (table, "motion")->integer,
    .model = dup_text (table, "model"),
    .columns = orr_array_new (sizeof (OrrColumnSetting), column_clear),
    .n_joints = document ? orr_document_tally (document, is_joint) : 0,
    .models = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .joints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, joint_free),
  };
  for (guint i = 0; i < orr_node_count_children (table); i++)
    {
      const OrrNode *node = orr_node_get_child (table, i);

      if (node->type == &orr_column_type)
        g_array_append_vals (self->columns,
                             &(OrrColumnSetting){ dup_text (node, "name"),
                                                  (OrrColumnRole) orr_node_get (node, "role")->integer,
                                                  dup_text (node, "model"), dup_text (node, "port"),
                                                  dup_text (node, "unit") },
                             1);
    }
  return self;
}

void
orr_table_settings_free (OrrTableSettings *self)
{
  g_free (self->model);
  g_array_unref (self->columns);
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->joints);
  g_free (self);
}

gconstpointer
orr_table_settings_look_up (GHashTable *names, const char *name)
{
  g_autofree char *key = g_utf8_casefold (name, -1);

  return g_hash_table_lookup (names, key);
}

void
orr_table_settings_look_at_scene (OrrTableSettings *self, const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_model_type)
      g_hash_table_insert (self->models, g_utf8_casefold (orr_node_get_logged_name (node), -1),
                           g_strdup (orr_node_get_logged_name (node)));
    else if (is_joint (node) && !orr_table_settings_look_up (self->joints, orr_node_get (node, "name")->text))
      {
        OrrSceneJoint joint = { dup_text (node, "name"), g_strdup (orr_node_get_logged_name (node->parent)),
                                orr_node_get (node, "kind")->integer == ORR_JOINT_PRISMATIC };

        g_hash_table_insert (self->joints, g_utf8_casefold (joint.name, -1),
                             g_memdup2 (&joint, sizeof joint));
      }
}

gboolean
orr_table_settings_equal (const OrrTableSettings *a, const OrrTableSettings *b)
{
  if (a->separator != b->separator || a->decimal != b->decimal || a->header != b->header ||
      a->dates != b->dates || a->interval != b->interval || a->motion != b->motion ||
      !g_str_equal (a->model, b->model) || a->columns->len != b->columns->len || a->n_joints != b->n_joints)
    return FALSE;
  for (guint i = 0; i < a->columns->len; i++)
    {
      const OrrColumnSetting *one = &g_array_index (a->columns, OrrColumnSetting, i);
      const OrrColumnSetting *other = &g_array_index (b->columns, OrrColumnSetting, i);

      if (one->role != other->role || !g_str_equal (one->name, other->name) ||
          !g_str_equal (one->model, other->model) || !g_str_equal (one->port, other->port) ||
          !g_str_equal (one->unit, other->unit))
        return FALSE;
    }
  return TRUE;
}

OrrColumnSetting *
orr_table_settings_find_column (const OrrTableSettings *self, const char *name)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_str_equal (g_array_index (self->columns, OrrColumnSetting, i).name, name))
      return &g_array_index (self->columns, OrrColumnSetting, i);
  return NULL;
}

void
orr_table_settings_put_column (OrrTableSettings *self, const OrrColumnSetting *column)
{
  OrrColumnSetting copy = { g_strdup (column->name), column->role, g_strdup (column->model),
                            g_strdup (column->port), g_strdup (column->unit) };
  const OrrColumnSetting *old = orr_table_settings_find_column (self, copy.name);
  guint index = old ? (guint) (old - (OrrColumnSetting *) self->columns->data) : self->columns->len;

  if (old)
    g_array_remove_index (self->columns, index);
  if (copy.role || *copy.model || *copy.port || *copy.unit)
    g_array_insert_val (self->columns, index, copy);
  else
    column_clear (&copy);
}

static void
store_column (const OrrColumnSetting *self, OrrDocument *document)
{
  const OrrNode *node = orr_table_provide_column (document, self->name);

  orr_document_set (document, node, "role", (OrrDatum){ .integer = self->role });
  orr_document_set (document, node, "model", (OrrDatum){ .text = self->model });
  orr_document_set (document, node, "port", (OrrDatum){ .text = self->port });
  orr_document_set (document, node, "unit", (OrrDatum){ .text = self->unit });
}

/* What a later version put there stays. */
static gboolean
is_wanted (const OrrTableSettings *self, const OrrNode *node)
{
  return node->type != &orr_column_type ||
         orr_table_settings_find_column (self, orr_node_get (node, "name")->text);
}

void
orr_table_settings_store (const OrrTableSettings *self, OrrDocument *document)
{
  const OrrNode *table = orr_table_provide (document);
  orr_document_set (document, table, "separator", (OrrDatum){ .integer = self->separator });
  orr_document_set (document, table, "decimal", (OrrDatum){ .integer = self->decimal });
  orr_document_set (document, table, "header", (OrrDatum){ .integer = self->header });
  orr_document_set (document, table, "dates", (OrrDatum){ .integer = self->dates });
  orr_document_set (document, table, "interval", (OrrDatum){ .real = self->interval });
  orr_document_set (document, table, "motion", (OrrDatum){ .integer = self->motion });
  orr_document_set (document, table, "model", (OrrDatum){ .text = self->model });
  for (guint i = orr_node_count_children (table); i-- > 0;)
    if (!is_wanted (self, orr_node_get_child (table, i)))
      orr_document_remove (document, orr_node_get_child (table, i));
  for (guint i = 0; i < self->columns->len; i++)
    store_column (&g_array_index (self->columns, OrrColumnSetting, i), document);
}
