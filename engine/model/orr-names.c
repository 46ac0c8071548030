#include "model/orr-names-private.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* The scopes that have been reached from one. They all end with that first one. */
typedef struct
{
  const OrrDocument *document;
  GHashTable *sites; /* by the id of the holder */
} World;

typedef struct
{
  OrrId holder;
  World *world;
  OrrExprScope *scope;
  gboolean is_first;
} Site;

static OrrExprScope *make_scope (World *world, const OrrNode *holder);

gboolean
orr_model_has_behavior (const OrrNode *model)
{
  if (model->type != &orr_model_type)
    return FALSE;
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrType *type = orr_node_get_child (model, i)->type;

      if (type == &orr_transition_type || type == &orr_flow_type || type == &orr_controller_type)
        return TRUE;
    }
  return *orr_node_get (model, "plugin")->text != '\0';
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
  else if (!orr_span_is_empty (orr_span_trim (orr_span (orr_node_get (model, "count")->text))))
    {
      symbol.type = (OrrExprType){ ORR_EXPR_ARRAY, ORR_EXPR_MODEL, NULL, type.body };
      symbol.help = _("A row of models inside it");
    }
  orr_expr_scope_add (self->scope, symbol);
}

static void
add_models (const Site *self, const OrrNode *holder, gboolean are_definitions, const char *wanted)
{
  int column = orr_type_find (&orr_model_type, "name");

  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *child = orr_node_get_child (holder, i);
      const char *name = child->type == &orr_model_type ? child->values[column].text : NULL;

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
  World *world = ((const Site *) data)->world;
  const Site *site = g_hash_table_lookup (world->sites, &body);
  const OrrNode *holder = site ? NULL : orr_document_lookup (world->document, body);

  return site ? site->scope : holder ? make_scope (world, holder) : NULL;
}

static void
site_free (gpointer data)
{
  g_autofree Site *self = data;
  GHashTableIter iter;
  Site *site;

  if (!self->is_first)
    return;
  g_hash_table_iter_init (&iter, self->world->sites);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &site))
    if (site != self)
      orr_expr_scope_unref (site->scope);
  g_hash_table_unref (self->world->sites);
  g_free (self->world);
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
make_scope (World *world, const OrrNode *holder)
{
  static const OrrExprWorld functions = { supply, open_body, site_free };
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (holder);
  OrrExprScope *scope = orr_expr_scope_new ();
  Site *site = g_new (Site, 1);

  *site = (Site){ holder->id, world, scope, g_hash_table_size (world->sites) == 0 };
  g_hash_table_insert (world->sites, &site->holder, site);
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

OrrExprScope *
orr_names_make_scope (const OrrDocument *document, const OrrNode *holder)
{
  World *world = g_new (World, 1);

  *world = (World){ document, g_hash_table_new (g_int64_hash, g_int64_equal) };
  return make_scope (world, orr_component_get_body (document, holder));
}

const OrrSymbol *
orr_names_find_field (OrrExprScope *scope, const char *name)
{
  return orr_expr_scope_find_field (scope, name);
}
