#include "expr/orr-expr-functions.h"
#include "model/orr-expressions.h"

/* A name, and the parts of the model in which it can be used. */
typedef struct
{
  const OrrNode *node; /* that declares it */
  GPtrArray *parts;
  OrrExprScope *scope;
  const OrrSymbol *symbol; /* NULL for a node that declares none */
} Declaration;

static const OrrSymbol *
find_symbol (const OrrExprScope *scope, OrrId owner, const char *member)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);

  for (guint i = 0; i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];

      if (symbol->owner == owner &&
          (!member || (symbol->kind == ORR_SYMBOL_CONSTANT && g_str_equal (symbol->name, member))))
        return symbol;
    }
  return NULL;
}

/* Of @node itself, or of its choice @member. */
static Declaration
declaration_make (const OrrNode *node, const char *member)
{
  Declaration self = { node };

  if ((node->type != &orr_variable_type && node->type != &orr_state_type && node->type != &orr_port_type) ||
      !node->parent || !orr_node_is_model (node->parent))
    return self;
  self.parts = orr_expressions_list_parts (node->parent);
  self.scope = orr_expressions_make_scope (node->parent);
  self.symbol = find_symbol (self.scope, node->id, member);
  return self;
}

static void
declaration_clear (Declaration *self)
{
  g_clear_pointer (&self->parts, g_ptr_array_unref);
  g_clear_pointer (&self->scope, orr_expr_scope_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Declaration, declaration_clear)

/* A trigger for either direction stays with the name while a port that goes the other way still has it. */
static gboolean
is_port_of (const Declaration *self, const OrrNode *trigger, const char *text)
{
  gboolean is_input = self->symbol->role == ORR_NAME_INPUT;
  OrrDirection direction = (OrrDirection) orr_node_get (trigger, "direction")->integer;
  g_autofree char *name = g_strstrip (g_strdup (text));
  const OrrSymbol *twin = orr_expr_scope_find (
      self->scope, orr_expr_scope_find_group (self->scope, is_input ? "out" : "in"), name);

  if (!*name || g_ascii_strcasecmp (name, self->symbol->name) != 0)
    return FALSE;
  return direction == ORR_DIRECTION_ANY ? !twin || twin->is_assumed
                                        : is_input == (direction == ORR_DIRECTION_INPUT);
}

/* What a property of @part would be with @name for what is declared. NULL if it does not use that. */
static char *
reword (const Declaration *self, const OrrNode *part, guint index, const char *name)
{
  const OrrProperty *property = &part->type->properties[index];
  const char *text = part->values[index].text;
  g_autoptr (OrrExpr) expr = NULL;

  if (property->hint == ORR_HINT_PORT && (part->type == &orr_rule_type || part->type == &orr_animation_type))
    return self->node->type == &orr_port_type && is_port_of (self, part, text) ? g_strdup (name) : NULL;
  if (orr_property_has_expressions (property))
    expr = orr_expressions_compile (self->scope, part, property, text);
  return expr ? orr_expr_rename (expr, text, self->symbol, name) : NULL;
}

static gboolean
is_used_by (const Declaration *self, const OrrNode *part)
{
  for (guint i = 0; i < part->type->n_properties; i++)
    {
      g_autofree char *text =
          orr_node_uses (part, &part->type->properties[i]) ? reword (self, part, i, "") : NULL;

      if (text)
        return TRUE;
    }
  return FALSE;
}

static GPtrArray *
list_users (const Declaration *self)
{
  GPtrArray *users = g_ptr_array_new ();

  for (guint i = 0; self->symbol && i < self->parts->len; i++)
    if (is_used_by (self, self->parts->pdata[i]))
      g_ptr_array_add (users, self->parts->pdata[i]);
  return users;
}

GPtrArray *
orr_expressions_list_users (const OrrNode *node)
{
  g_auto (Declaration) declaration = declaration_make (node, NULL);
  GPtrArray *users = list_users (&declaration);

  g_ptr_array_remove (users, (gpointer) node);
  return users;
}

static void
rewrite (const Declaration *self, OrrDocument *document, const char *name)
{
  for (guint i = 0; self->symbol && i < self->parts->len; i++)
    {
      const OrrNode *part = self->parts->pdata[i];

      for (guint p = 0; p < part->type->n_properties; p++)
        {
          g_autofree char *text = reword (self, part, p, name);

          if (text)
            orr_document_set (document, part, part->type->properties[p].name, (OrrDatum){ .text = text });
        }
    }
}

/* States and choices may share a name with other things, since their type tells them apart. */
static gboolean
is_taken (const Declaration *self, const char *name)
{
  const OrrSymbol *own = self->symbol;

  if (own->kind == ORR_SYMBOL_VARIABLE &&
      (orr_constant_find (name) || orr_expr_scope_find_group (self->scope, name)))
    return TRUE;
  for (const OrrSymbol *other = orr_expr_scope_find (self->scope, own->group, name); other;
       other = other->namesake)
    if (other != own && !other->is_assumed &&
        (own->kind != ORR_SYMBOL_CONSTANT || other->type.enumeration == own->type.enumeration))
      return TRUE;
  return FALSE;
}

char *
orr_expressions_rename (OrrDocument *document, const OrrNode *node, const char *name)
{
  g_auto (Declaration) declaration = declaration_make (node, NULL);
  g_autoptr (GPtrArray) users = list_users (&declaration);
  char *chosen = g_strdup (name);

  if (!declaration.symbol || g_str_equal (name, declaration.symbol->name))
    return chosen;
  for (guint number = 2;
       (users->len > 0 || node->type == &orr_variable_type) && is_taken (&declaration, chosen); number++)
    {
      g_free (chosen);
      chosen = g_strdup_printf ("%s%u", name, number);
    }
  rewrite (&declaration, document, chosen);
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
        g_auto (Declaration) declaration = declaration_make (variable, before[i]);

        rewrite (&declaration, document, after[i]);
      }
}
