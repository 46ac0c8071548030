#include "base/orr-array.h"
#include "expr/orr-expr-functions.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-expressions.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"

/* A name that is declared: that of a node, or one of its choices. */
typedef struct
{
  OrrDocument *document;
  const OrrNode *node;
  const char *name;
  gboolean is_choice;
  gboolean is_unrivalled; /* a field of this name can be no other, whichever model it is asked of */
} Declaration;

/* An expression of the document. */
typedef struct
{
  const OrrNode *node;
  const OrrProperty *property;
  const char *text;
  const OrrNode *holder; /* of its names */
  OrrExpr *expr;
} Site;

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static gboolean
is_field (const OrrType *type)
{
  return type == &orr_variable_type || type == &orr_joint_type || type == &orr_point_type ||
         type == &orr_parameter_type || orr_type_is_model (type);
}

static gboolean
declares (const OrrNode *node)
{
  return node->parent && (is_field (node->type) || node->type == &orr_state_type ||
                          node->type == &orr_port_type || node->type == &orr_controller_type);
}

static void
site_clear (gpointer data)
{
  orr_expr_free (((Site *) data)->expr);
}

/* Parameters are seen from inside their holder. Other models are reached only in a run, and mostly after a
 * dot. */
static gboolean
may_reach (const Declaration *self, const OrrNode *holder, OrrScopeKind kind, const char *text)
{
  const OrrNode *home = self->node->parent;

  if (orr_component_get_body (self->document, holder) == home ||
      (self->node->type == &orr_parameter_type && orr_node_is_within (holder, home)))
    return TRUE;
  return kind == ORR_SCOPE_RUN && (strchr (text, '.') || orr_component_is_definition (self->node));
}

static void
add_sites (const Declaration *self, const OrrNode *node, GArray *sites)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      const char *text = node->values[i].text;
      g_autoptr (OrrExprScope) scope = NULL;
      const OrrNode *holder;
      OrrScopeKind kind;

      if (!orr_property_has_expressions (property) || !orr_expressions_are_in (property, text))
        continue;
      kind = orr_expressions_locate (node, property, &holder);
      if (!may_reach (self, holder, kind, text))
        continue;
      scope = orr_expressions_make_scope_of (self->document, holder, kind);
      g_array_append_vals (
          sites,
          &(Site){ node, property, text, holder, orr_expressions_compile (scope, node, property, text) }, 1);
    }
}

/* The expressions (Site) that may have @name in them, and in which that could stand for what is declared. */
static GArray *
list_sites (const Declaration *self, const char *name)
{
  g_autoptr (GPtrArray) nodes = orr_index_list_mentioners (self->document, name);
  GArray *sites = orr_array_new (sizeof (Site), site_clear);

  for (guint i = 0; nodes && i < nodes->len; i++)
    add_sites (self, nodes->pdata[i], sites);
  return sites;
}

static gboolean
is_spelt (const Site *site, const OrrExprUse *use, const char *name)
{
  g_autofree char *spelling = orr_expr_quote_name (name);

  return orr_span_is ((OrrSpan){ site->text + use->range.start, site->text + use->range.end }, spelling);
}

/* Whether some expression asks a model that is not known for the name, and nothing else has a field of that
 * name. */
static gboolean
is_unrivalled (const Declaration *self, const GArray *sites)
{
  const OrrNode *root = orr_document_get_root (self->document);
  gboolean is_asked = FALSE;

  for (guint i = 0; i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);

      for (guint m = 0; m < site->expr->mentions->len; m++)
        {
          const OrrExprUse *use = &g_array_index (site->expr->mentions, OrrExprUse, m);

          if (use->symbol || !is_spelt (site, use, self->name))
            continue;
          if (!use->is_read)
            return FALSE;
          is_asked = TRUE;
        }
    }
  if (!is_asked || self->is_choice || !is_field (self->node->type) ||
      g_strv_contains ((const char *const[]){ "x", "y", "z", "name", "index", "state", "since", "parent",
                                              "position", "rotation", NULL },
                       self->name))
    return FALSE;
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node != self->node && is_field (node->type) && g_str_equal (get_name (node), self->name))
      return FALSE;
  return TRUE;
}

static gboolean
is_meant (const Declaration *self, const Site *site, const OrrExprUse *use)
{
  if (!use->symbol)
    return self->is_unrivalled && is_spelt (site, use, self->name);
  if (use->symbol->owner != self->node->id)
    return FALSE;
  if (self->node->type != &orr_variable_type)
    return TRUE;
  return self->is_choice == (use->symbol->kind == ORR_SYMBOL_CONSTANT) &&
         g_str_equal (use->symbol->name, self->name);
}

/* Where @site names what is declared (OrrExprRange). */
static GArray *
find_ranges (const Declaration *self, const Site *site)
{
  const GArray *lists[] = { site->expr->uses, site->expr->mentions };
  GArray *ranges = orr_array_new (sizeof (OrrExprRange), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint u = 0; u < lists[i]->len; u++)
      if (is_meant (self, site, &g_array_index (lists[i], OrrExprUse, u)))
        g_array_append_val (ranges, g_array_index (lists[i], OrrExprUse, u).range);
  return ranges;
}

static gboolean
is_used_at (const Declaration *self, const Site *site)
{
  g_autoptr (GArray) ranges = find_ranges (self, site);

  return ranges->len > 0;
}

static gboolean
has_twin (const OrrNode *port)
{
  for (guint i = 0; i < orr_node_count_children (port->parent); i++)
    {
      const OrrNode *other = orr_node_get_child (port->parent, i);

      if (other->type == &orr_port_type &&
          orr_node_get (other, "direction")->integer != orr_node_get (port, "direction")->integer &&
          g_ascii_strcasecmp (get_name (other), get_name (port)) == 0)
        return TRUE;
    }
  return FALSE;
}

/* A trigger for either direction stays with the name while a port that goes the other way still has it. */
static gboolean
waits_on (const OrrNode *part, const OrrNode *port)
{
  gboolean is_trigger = part->type == &orr_rule_type || part->type == &orr_animation_type;
  OrrDirection direction =
      is_trigger ? (OrrDirection) orr_node_get (part, "direction")->integer : ORR_DIRECTION_INPUT;
  g_autofree char *name = NULL;

  if (port->type != &orr_port_type || (!is_trigger && part->type != &orr_transition_type &&
                                       part->type != &orr_key_type && part->type != &orr_event_type))
    return FALSE;
  name = g_strstrip (g_strdup (orr_node_get (part, "port")->text));
  if (!*name || g_ascii_strcasecmp (name, get_name (port)) != 0)
    return FALSE;
  return direction == ORR_DIRECTION_ANY ? !has_twin (port)
                                        : (orr_node_get (port, "direction")->integer == ORR_PORT_INPUT) ==
                                              (direction == ORR_DIRECTION_INPUT);
}

static GPtrArray *
list_users (const Declaration *self, const GArray *sites)
{
  GPtrArray *users = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);

      if (orr_node_uses (site->node, site->property) && is_used_at (self, site) &&
          g_hash_table_add (seen, (gpointer) site->node))
        g_ptr_array_add (users, (gpointer) site->node);
    }
  for (guint i = 0; self->node->type == &orr_port_type && i < orr_node_count_children (self->node->parent);
       i++)
    {
      const OrrNode *part = orr_node_get_child (self->node->parent, i);

      if (waits_on (part, self->node) && g_hash_table_add (seen, (gpointer) part))
        g_ptr_array_add (users, (gpointer) part);
    }
  g_ptr_array_sort (users, orr_node_compare_pointers);
  return users;
}

GPtrArray *
orr_expressions_list_users (OrrDocument *document, const OrrNode *node)
{
  Declaration declaration = { document, node, get_name (node) };
  g_autoptr (GArray) sites = list_sites (&declaration, declaration.name);
  GPtrArray *users = list_users (&declaration, sites);

  g_ptr_array_remove (users, (gpointer) node);
  return users;
}

static void
rewrite (const Declaration *self, const GArray *sites, const char *name)
{
  const OrrNode *holder = self->node->parent;

  for (guint i = 0; i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);
      g_autoptr (GArray) ranges = find_ranges (self, site);
      g_autofree char *text = orr_expr_respell (site->text, ranges, name);

      if (text)
        orr_document_set (self->document, site->node, site->property->name, (OrrDatum){ .text = text });
    }
  for (guint i = 0; self->node->type == &orr_port_type && i < orr_node_count_children (holder); i++)
    if (waits_on (orr_node_get_child (holder, i), self->node))
      orr_document_set (self->document, orr_node_get_child (holder, i), "port", (OrrDatum){ .text = name });
}

/* A variable, joint, point or parameter may hide these, so long as nothing uses them. */
static gboolean
can_be_hidden (const Declaration *self, const OrrSymbol *other)
{
  const OrrNode *owner = orr_document_lookup (self->document, other->owner);

  if (!is_field (self->node->type) || orr_node_is_model (self->node))
    return FALSE;
  if (other->role == ORR_NAME_PARAMETER)
    return owner->parent != self->node->parent && orr_node_is_within (self->node, owner->parent);
  return other->role == ORR_NAME_INDEX || other->role == ORR_NAME_COUNT || other->role == ORR_NAME_CHILD ||
         g_str_equal (other->name, "name");
}

/* States and choices may share a name with other things, since their type tells them apart; so may what is
 * passed by name. */
static gboolean
clashes (const Declaration *self, const OrrSymbol *other)
{
  const OrrNode *owner = orr_document_lookup (self->document, other->owner);
  gboolean is_handle = self->node->type == &orr_controller_type || orr_component_is_definition (self->node);

  if (owner == self->node && other->kind != ORR_SYMBOL_CONSTANT)
    return FALSE;
  if (self->node->type == &orr_state_type || is_handle || other->kind == ORR_SYMBOL_HANDLE)
    return owner && owner->type == self->node->type && is_handle == (other->kind == ORR_SYMBOL_HANDLE);
  return !other->is_assumed && !can_be_hidden (self, other);
}

static gboolean
is_taken_in (const Declaration *self, OrrExprScope *scope, const char *name)
{
  const OrrSymbol *group =
      self->node->type != &orr_port_type
          ? NULL
          : orr_expr_scope_find_group (
                scope, orr_node_get (self->node, "direction")->integer == ORR_PORT_INPUT ? "in" : "out");

  if (is_field (self->node->type) && (orr_constant_find (name) || orr_expr_scope_find_group (scope, name)))
    return TRUE;
  for (const OrrSymbol *other = orr_expr_scope_find (scope, group, name); other; other = other->namesake)
    if (clashes (self, other))
      return TRUE;
  return FALSE;
}

/* Faulty code that has the name is waiting for it to be declared. */
static gboolean
would_hide (const Declaration *self, const char *name)
{
  g_autoptr (GArray) sites = list_sites (self, name);

  for (guint i = 0; i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);
      gboolean sees_it = self->node->type == &orr_parameter_type
                             ? orr_node_is_within (site->holder, self->node->parent)
                             : site->holder == self->node->parent;

      for (guint u = 0; sees_it && !site->expr->fault && u < site->expr->uses->len; u++)
        {
          const OrrSymbol *symbol = g_array_index (site->expr->uses, OrrExprUse, u).symbol;

          if (g_str_equal (symbol->name, name) && can_be_hidden (self, symbol))
            return TRUE;
        }
    }
  return FALSE;
}

/* Whether some expression would come to mean something else. */
static gboolean
is_taken (const Declaration *self, const GArray *sites, const char *name)
{
  const OrrNode *holder = self->node->parent;
  g_autoptr (OrrExprScope) home = orr_expressions_make_scope_of (
      self->document, holder,
      holder->parent && !orr_node_is_model (self->node) && !orr_model_has_behavior (holder) ? ORR_SCOPE_VISUAL
                                                                                            : ORR_SCOPE_RUN);

  for (guint i = 0; self->node->type == &orr_parameter_type && i < sites->len; i++)
    {
      const Site *site = &g_array_index (sites, Site, i);

      if (is_used_at (self, site) && is_taken_in (self, site->expr->scope, name))
        return TRUE;
    }
  return is_taken_in (self, home, name) || would_hide (self, name);
}

char *
orr_expressions_rename (OrrDocument *document, const OrrNode *node, const char *name)
{
  Declaration declaration = { document, node, get_name (node) };
  g_autoptr (GArray) sites = NULL;
  g_autoptr (GPtrArray) users = NULL;
  char *chosen = g_strdup (name);

  if (!declares (node) || g_str_equal (name, declaration.name))
    return chosen;
  sites = list_sites (&declaration, declaration.name);
  declaration.is_unrivalled = is_unrivalled (&declaration, sites);
  users = list_users (&declaration, sites);
  for (guint number = 2;
       (users->len > 0 || node->type == &orr_variable_type) && is_taken (&declaration, sites, chosen);
       number++)
    {
      g_free (chosen);
      chosen = g_strdup_printf ("%s%u", name, number);
    }
  rewrite (&declaration, sites, chosen);
  return chosen;
}

void
orr_expressions_rename_members (OrrDocument *document, const OrrNode *variable, const char *members)
{
  g_auto (GStrv) before = orr_expressions_split_members (orr_node_get (variable, "members")->text);
  g_auto (GStrv) after = orr_expressions_split_members (members);

  if (g_strv_length (before) != g_strv_length (after))
    return;
  for (guint i = 0; before[i]; i++)
    if (!g_strv_contains ((const char *const *) after, before[i]) &&
        !g_strv_contains ((const char *const *) before, after[i]))
      {
        Declaration declaration = { document, variable, before[i], TRUE };
        g_autoptr (GArray) sites = list_sites (&declaration, declaration.name);

        rewrite (&declaration, sites, after[i]);
      }
}
