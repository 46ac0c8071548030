#include "formats/cdpp/orr-ma-importer.h"

#include "base/orr-hash.h"
#include "model/orr-edit.h"
#include "model/orr-parameters.h"

/* The ids of imported parts start alike, so that the next import can tell them from the user's. */
#define ID_BITS 44
#define ID_PREFIX G_GUINT64_CONSTANT (0xcd11a)

OrrId
orr_ma_derive_id (const OrrNode *holder, const OrrType *type, const char *key)
{
  return ID_PREFIX << ID_BITS |
         orr_hash_text (key, orr_hash_text (type->name, holder->parent ? holder->id : 0)) >> (64 - ID_BITS);
}

gboolean
orr_ma_has_made (const OrrNode *node)
{
  return node->id >> ID_BITS == ID_PREFIX;
}

const OrrNode *
orr_ma_add (const OrrMaImporter *self, const OrrNode *holder, const OrrType *type, const char *key,
            guint line, ...)
{
  OrrId id = orr_ma_derive_id (holder, type, key);
  OrrNode *node;
  va_list pairs;

  if (orr_document_lookup (self->document, id))
    return NULL;
  node = orr_node_new (type, id);
  node->line = line;
  va_start (pairs, line);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started */
  for (const char *name; (name = va_arg (pairs, const char *));)
    orr_node_init (node, name, (OrrDatum){ .text = va_arg (pairs, const char *) });
  va_end (pairs);
  return orr_edit_insert (self->document, node, holder);
}

void
orr_ma_add_port (const OrrMaImporter *self, const OrrNode *model, const char *name, gboolean is_input,
                 guint line)
{
  g_autofree char *key = g_strconcat (is_input ? "in " : "out ", name, NULL);
  const OrrNode *port = orr_ma_add (self, model, &orr_port_type, key, line, "name", name, NULL);

  if (port && !is_input)
    orr_document_set (self->document, port, "direction", (OrrDatum){ ORR_PORT_OUTPUT });
}

static void
declare_ports (const OrrMaImporter *self, const OrrMaComponent *component, const char *key)
{
  g_auto (GStrv) names = orr_ma_section_dup_words (component->section, key);

  for (char **name = names; *name; name++)
    orr_ma_add_port (self, orr_ma_get_model (self, component), *name, g_str_equal (key, "in"),
                     orr_ma_section_get (component->section, key)->line);
}

/* The port of its model that @end stands for. A cell gets one of its space to itself, such as "in_3_4". */
static char *
open_end (const OrrMaImporter *self, const OrrMaEnd *end, gboolean is_input, guint line)
{
  const OrrNode *model = orr_ma_get_model (self, end->model);
  GString *name = g_string_new (end->port);

  for (guint d = 0; end->is_cell && d < end->model->grid.n_dims; d++)
    g_string_append_printf (name, "_%d", end->cell.at[d]);
  if (orr_component_get_body (self->document, model) == model)
    orr_ma_add_port (self, model, name->str, is_input, line);
  if (end->is_cell)
    orr_ma_link_cell (self, end, name->str, is_input, line);
  return g_string_free (name, FALSE);
}

static void
add_coupling (const OrrMaImporter *self, const OrrMaLink *link, const OrrMaComponent *scope)
{
  g_autofree char *from =
      open_end (self, &link->from, link->from.model == link->scope && !link->from.is_cell, link->line);
  g_autofree char *to =
      open_end (self, &link->to, link->to.model != link->scope || link->to.is_cell, link->line);
  g_autofree char *key = g_strjoin (" ", link->from.model->name, from, link->to.model->name, to, NULL);
  const OrrNode *coupling =
      orr_ma_add (self, scope ? orr_ma_get_model (self, scope) : orr_document_get_root (self->document),
                  &orr_coupling_type, key, link->line, "from-port", from, "to-port", to, NULL);

  if (coupling && link->from.model != scope)
    orr_document_set (self->document, coupling, "from",
                      (OrrDatum){ .id = orr_ma_get_model (self, link->from.model)->id });
  if (coupling && link->to.model != scope)
    orr_document_set (self->document, coupling, "to",
                      (OrrDatum){ .id = orr_ma_get_model (self, link->to.model)->id });
}

static void
add_link (const OrrMaImporter *self, const OrrMaLink *link)
{
  if (link->scope->kind != ORR_MA_SPACE)
    add_coupling (self, link, link->scope);
  else if (link->from.is_cell && link->to.is_cell)
    add_coupling (self, link, link->scope->parent);
  else if (link->from.is_cell || link->to.is_cell)
    {
      g_autofree char *port =
          open_end (self, link->to.is_cell ? &link->from : &link->to, link->to.is_cell, link->line);

      orr_ma_link_cell (self, link->to.is_cell ? &link->to : &link->from, port, link->to.is_cell, link->line);
    }
}

/* Maps each component to the links that it is an end of. */
static GHashTable *
index_links (const OrrMaOutline *outline)
{
  GHashTable *index = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < outline->components->len; i++)
    g_hash_table_insert (index, outline->components->pdata[i], g_ptr_array_new ());
  for (guint i = 0; i < outline->links->len; i++)
    {
      OrrMaLink *link = &g_array_index (outline->links, OrrMaLink, i);

      g_ptr_array_add (g_hash_table_lookup (index, link->from.model), link);
      g_ptr_array_add (g_hash_table_lookup (index, link->to.model), link);
    }
  return index;
}

static char *
dup_component_name (const OrrNode *model)
{
  return g_ascii_strdown (orr_node_get_logged_name (model), -1);
}

static GHashTable *
index_models (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  GHashTable *models = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      g_autofree char *name = orr_node_is_model (node) ? dup_component_name (node) : NULL;

      if (name && !g_hash_table_contains (models, name))
        g_hash_table_insert (models, g_steal_pointer (&name), (gpointer) node);
    }
  return models;
}

/* The order of the components is their priority, as that of the tree is. */
static void
put_in_order (const OrrMaImporter *self)
{
  const GPtrArray *components = self->outline->components;

  for (guint i = 1; i < components->len; i++)
    {
      const OrrMaComponent *component = components->pdata[i], *earlier = components->pdata[i - 1];
      const OrrNode *model = orr_ma_get_model (self, component),
                    *parent = orr_ma_get_model (self, component->parent);

      if (model->parent != parent ? !orr_node_is_within (parent, model)
                                  : earlier->parent == component->parent &&
                                        orr_node_compare (orr_ma_get_model (self, earlier), model) > 0)
        orr_document_move (self->document, model, parent, NULL);
    }
}

OrrMaOrigin *
orr_ma_import (OrrDocument *document, const OrrMaOutline *outline, GPtrArray *problems)
{
  g_autoptr (GHashTable) models = index_models (document);
  g_autoptr (GHashTable) links = index_links (outline);
  OrrMaImporter self = { document, outline, g_new (OrrMaOrigin, 1), problems, models };
  const GPtrArray *components = outline->components;

  *self.origin = (OrrMaOrigin){ g_canonicalize_filename (outline->text->path, NULL),
                                g_ptr_array_new_with_free_func (g_free),
                                .sources = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                                                  (GDestroyNotify) orr_ma_source_unref),
                                .lacks_include = outline->text->macros.lacks_file };
  g_ptr_array_add (self.origin->files, g_strdup (self.origin->path));
  for (guint i = 0; i < outline->text->macros.files->len; i++)
    g_ptr_array_add (self.origin->files, g_strdup (outline->text->macros.files->pdata[i]));
  put_in_order (&self);
  for (guint i = 0; i < components->len; i++)
    {
      const OrrMaComponent *component = components->pdata[i];

      ((OrrNode *) orr_ma_get_model (&self, component))->line = component->line;
      if (component->kind == ORR_MA_ATOMIC)
        {
          orr_ma_import_atomic (&self, component, g_hash_table_lookup (links, component));
          continue;
        }
      declare_ports (&self, component, "in");
      declare_ports (&self, component, "out");
      if (component->kind == ORR_MA_SPACE)
        orr_ma_import_space (&self, component);
    }
  for (guint i = 0; i < outline->links->len; i++)
    add_link (&self, &g_array_index (outline->links, OrrMaLink, i));
  for (guint i = 0; i < components->len; i++)
    if (((OrrMaComponent *) components->pdata[i])->kind == ORR_MA_SPACE)
      orr_ma_import_port_rules (&self, components->pdata[i]);
  orr_ma_import_run (&self);
  return self.origin;
}

static gboolean
holds_imported_part (const OrrNode *model)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (orr_ma_has_made (orr_node_get_child (model, i)))
      return TRUE;
  return FALSE;
}

/* Unlike an instance that the user has added, it has an id that comes from its name. */
static gboolean
is_imported_instance (const OrrNode *node)
{
  return node->type == &orr_model_type && orr_node_get (node, "instance-of")->id >> ID_BITS == ID_PREFIX &&
         node->id == orr_hash_text (orr_node_get_logged_name (node), 1);
}

static gboolean
is_obsolete (const OrrNode *node, const OrrMaOutline *outline)
{
  g_autofree char *name = orr_node_is_model (node) ? dup_component_name (node) : NULL;
  const OrrMaComponent *component = name ? g_hash_table_lookup (outline->by_name, name) : NULL;

  if (orr_ma_has_made (node) || node->type == &orr_cell_values_type)
    return orr_ma_has_made (node) || holds_imported_part (node->parent);
  if (component)
    return (component->kind == ORR_MA_SPACE) != (node->type == &orr_cell_space_type);
  return name && (holds_imported_part (node) || is_imported_instance (node));
}

void
orr_ma_withdraw (OrrDocument *document, const OrrMaOutline *outline)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) obsolete = g_ptr_array_new ();

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (is_obsolete (node, outline))
      g_ptr_array_add (obsolete, (gpointer) node);
    else if (is_imported_instance (node))
      orr_document_set (document, node, "instance-of", (OrrDatum){ .id = 0 });
  for (guint i = obsolete->len; i-- > 0;)
    orr_document_remove (document, obsolete->pdata[i]);
}
