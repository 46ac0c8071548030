#include "model/orr-names-private.h"
#include "model/orr-names-world.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* Among more siblings than this, names are indexed once they have been searched that often. */
#define FEW 32

typedef struct
{
  guint n_searches;
  GHashTable *models; /* by name, a GArray of OrrId; or NULL */
} Directory;

struct _OrrNamesWorld
{
  const OrrDocument *document;
  GHashTable *reached;     /* scopes, by the id of the holder */
  GHashTable *directories; /* likewise */
};

typedef struct
{
  OrrId holder;
  OrrNamesWorld *world;
  OrrExprScope *scope;
  gboolean holds_world; /* otherwise the world holds it */
} Site;

static OrrExprScope *make_scope (OrrNamesWorld *world, const OrrNode *holder, gboolean holds_world);

gboolean
orr_node_gives_behavior (const OrrNode *node)
{
  return node->type == &orr_model_type
             ? *orr_node_get (node, "plugin")->text != '\0'
             : node->type == &orr_transition_type || node->type == &orr_flow_type ||
                   node->type == &orr_controller_type || node->type == &orr_cell_rules_type;
}

gboolean
orr_model_has_behavior (const OrrNode *model)
{
  if (model->type != &orr_model_type)
    return FALSE;
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (orr_node_get_child (model, i)->type != &orr_model_type &&
        orr_node_gives_behavior (orr_node_get_child (model, i)))
      return TRUE;
  return orr_node_gives_behavior (model);
}

static OrrExprType
get_model_type (OrrId body)
{
  return (OrrExprType){ ORR_EXPR_MODEL, ORR_EXPR_ANY, NULL, body };
}

static gboolean
is_added (const OrrExprScope *scope, const char *name, OrrId owner)
{
  const OrrSymbol *symbol = orr_expr_scope_find (scope, NULL, name);

  while (symbol && symbol->owner != owner)
    symbol = symbol->namesake;
  return symbol != NULL;
}

static void
add_model (const Site *self, const OrrNode *model, const char *name)
{
  OrrExprType type = get_model_type (orr_component_get_body (self->world->document, model)->id);
  OrrSymbol symbol = { name,
                       ORR_SYMBOL_INPUT,
                       type,
                       _("A model inside it"), .role = ORR_NAME_CHILD, .owner = model->id,
                          .is_field = TRUE };

  if (orr_component_is_definition (model))
    symbol = (OrrSymbol){ name,
                          ORR_SYMBOL_HANDLE,
                          type,
                          _("A definition"),
                             .role = ORR_NAME_DEFINITION,
                             .owner = model->id };
  else if (model->type == &orr_model_type &&
           !orr_span_is_empty (orr_span_trim (orr_span (orr_node_get (model, "count")->text))))
    {
      symbol.type = (OrrExprType){ ORR_EXPR_ARRAY, ORR_EXPR_MODEL, NULL, type.body };
      symbol.help = _("A row of models inside it");
    }
  orr_expr_scope_add (self->scope, symbol);
}

static const char *
get_model_name (const OrrNode *node)
{
  return node && orr_node_is_model (node) ? orr_node_get (node, "name")->text : NULL;
}

static GHashTable *
index_models (const OrrNode *holder)
{
  GHashTable *models =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *child = orr_node_get_child (holder, i);
      const char *name = get_model_name (child);
      GArray *ids = name ? g_hash_table_lookup (models, name) : NULL;

      if (name && !ids)
        g_hash_table_insert (models, g_strdup (name), ids = g_array_new (FALSE, FALSE, sizeof (OrrId)));
      if (name)
        g_array_append_val (ids, child->id);
    }
  return models;
}

/* NULL while going through the children of @holder is quicker. */
static GHashTable *
get_index (OrrNamesWorld *world, const OrrNode *holder)
{
  Directory *directory;

  if (orr_node_count_children (holder) <= FEW)
    return NULL;
  if (!(directory = g_hash_table_lookup (world->directories, &holder->id)))
    g_hash_table_insert (world->directories, g_memdup2 (&holder->id, sizeof (OrrId)),
                         directory = g_new0 (Directory, 1));
  if (directory->n_searches++ == FEW)
    directory->models = index_models (holder);
  return directory->models;
}

static void
add_models (const Site *self, const OrrNode *holder, gboolean are_definitions, const char *wanted)
{
  GHashTable *index = wanted ? get_index (self->world, holder) : NULL;
  const GArray *ids = index ? g_hash_table_lookup (index, wanted) : NULL;
  guint count = !index ? orr_node_count_children (holder) : ids ? ids->len : 0;

  for (guint i = 0; i < count; i++)
    {
      const OrrNode *child = ids ? orr_document_lookup (self->world->document, g_array_index (ids, OrrId, i))
                                 : orr_node_get_child (holder, i);
      const char *name = get_model_name (child);

      if (name && (!wanted || g_str_equal (name, wanted)) &&
          orr_component_is_definition (child) == are_definitions && !is_added (self->scope, name, child->id))
        add_model (self, child, name);
    }
}

/* A definition is known wherever its holder's parameters are. */
static void
supply (OrrExprScope *scope, OrrSymbolKind kind, const char *name, gpointer data)
{
  const Site *self = data;

  for (const OrrNode *holder = orr_document_lookup (self->world->document, self->holder); holder;
       holder = kind == ORR_SYMBOL_HANDLE ? holder->parent : NULL)
    add_models (self, holder, kind == ORR_SYMBOL_HANDLE, name);
}

static OrrExprScope *
open_body (guint64 body, gpointer data)
{
  const Site *self = data;
  OrrExprScope *scope =
      body == self->holder ? self->scope : g_hash_table_lookup (self->world->reached, &body);
  const OrrNode *holder = scope ? NULL : orr_document_lookup (self->world->document, body);

  if (holder)
    g_hash_table_insert (self->world->reached, g_memdup2 (&body, sizeof body),
                         scope = make_scope (self->world, holder, FALSE));
  return scope;
}

static void
site_free (gpointer data)
{
  g_autofree Site *self = data;

  if (self->holds_world)
    orr_names_world_unref (self->world);
}

/* What holds an instance of a definition is not known until the run. */
static void
add_relatives (OrrExprScope *scope, const OrrNode *holder, const OrrNode *root)
{
  orr_expr_scope_add (scope, (OrrSymbol){ "self", ORR_SYMBOL_INPUT, get_model_type (holder->id),
                                          _("This model"), .role = ORR_NAME_SELF });
  orr_expr_scope_add (scope, (OrrSymbol){ "scene", ORR_SYMBOL_INPUT, get_model_type (root->id),
                                          _("What holds every model"), .role = ORR_NAME_SCENE });
  orr_expr_scope_add (scope, (OrrSymbol){ "name", ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_STRING),
                                          _("Its name"), .role = ORR_NAME_MODEL, .is_field = TRUE });
  if (holder->parent)
    orr_expr_scope_add (
        scope, (OrrSymbol){ "parent", ORR_SYMBOL_INPUT,
                            get_model_type (orr_component_is_definition (holder) ? 0 : holder->parent->id),
                            _("The model that holds it"), .role = ORR_NAME_PARENT, .is_field = TRUE });
}

static void
add_controllers (OrrExprScope *scope, const GPtrArray *parts)
{
  guint32 slot = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const OrrNode *node = parts->pdata[i];

      if (node->type == &orr_controller_type)
        orr_expr_scope_add (scope, (OrrSymbol){ orr_node_get (node, "name")->text, ORR_SYMBOL_HANDLE,
                                                ORR_EXPR_TYPE (ORR_EXPR_ANY),
                                                _("A controller"), .slot = slot++,
                                                   .role = ORR_NAME_CONTROLLER, .owner = node->id });
    }
}

static OrrExprScope *
make_scope (OrrNamesWorld *world, const OrrNode *holder, gboolean holds_world)
{
  static const OrrExprWorld functions = { supply, open_body, site_free };
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (holder);
  OrrExprScope *scope = orr_expr_scope_new ();
  Site *site = g_new (Site, 1);

  *site = (Site){ holder->id, holds_world ? g_rc_box_acquire (world) : world, scope, holds_world };
  orr_expr_scope_set_world (scope, &functions, site);
  orr_names_add_variables (scope, parts);
  orr_names_add_joints_and_points (scope, parts);
  orr_names_add_built_in (scope, holder->parent ? ~(ORR_ROLE (FIELD) | ORR_ROLE (REPORT) | ORR_ROLE (CELL))
                                                : ORR_ROLE (TIME) | ORR_ROLE (INPUT) | ORR_ROLE (OUTPUT));
  add_relatives (scope, holder, orr_document_get_root (world->document));
  orr_parameters_add_to_scope (scope, holder);
  if (holder->parent)
    orr_names_add_choices (scope, parts);
  orr_names_add_ports (scope, parts);
  add_controllers (scope, parts);
  return scope;
}

static void
directory_free (gpointer data)
{
  g_autofree Directory *self = data;

  g_clear_pointer (&self->models, g_hash_table_unref);
}

OrrNamesWorld *
orr_names_world_new (const OrrDocument *document)
{
  OrrNamesWorld *self = g_rc_box_new (OrrNamesWorld);

  *self = (OrrNamesWorld){ document,
                           g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                                  (GDestroyNotify) orr_expr_scope_unref),
                           g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, directory_free) };
  return self;
}

static void
world_clear (gpointer data)
{
  OrrNamesWorld *self = data;

  g_hash_table_unref (self->reached);
  g_hash_table_unref (self->directories);
}

void
orr_names_world_unref (OrrNamesWorld *self)
{
  g_rc_box_release_full (self, world_clear);
}

OrrExprScope *
orr_names_world_make_scope (OrrNamesWorld *self, const OrrNode *holder)
{
  return make_scope (self, orr_component_get_body (self->document, holder), TRUE);
}

OrrExprScope *
orr_names_make_scope (const OrrDocument *document, const OrrNode *holder)
{
  OrrNamesWorld *world = orr_names_world_new (document);
  OrrExprScope *scope = orr_names_world_make_scope (world, holder);

  orr_names_world_unref (world);
  return scope;
}

const OrrSymbol *
orr_names_find_field (OrrExprScope *scope, const char *name)
{
  return orr_expr_scope_find_field (scope, name);
}
