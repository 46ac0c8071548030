#include "expr/orr-expr-scope.h"

#include "expr/orr-expr-lexer.h"

struct _OrrExprScope
{
  GPtrArray *symbols;
  GHashTable *index; /* the first symbol of each name */
  OrrArena memory;
  const OrrExprWorld *world; /* or NULL */
  gpointer data;
};

static guint
hash_symbol (gconstpointer data)
{
  guint hash = 0;

  for (const char *p = ((const OrrSymbol *) data)->name; *p; p++)
    hash = hash * 33 + (guchar) g_ascii_tolower (*p);
  return hash;
}

static gboolean
are_namesakes (gconstpointer first, gconstpointer second)
{
  const OrrSymbol *a = first, *b = second;

  return a->group == b->group && (a->kind == ORR_SYMBOL_GROUP) == (b->kind == ORR_SYMBOL_GROUP) &&
         (a->group ? g_ascii_strcasecmp (a->name, b->name) : strcmp (a->name, b->name)) == 0;
}

OrrExprScope *
orr_expr_scope_new (void)
{
  OrrExprScope *self = g_rc_box_new0 (OrrExprScope);

  self->symbols = g_ptr_array_new ();
  self->index = g_hash_table_new (hash_symbol, are_namesakes);
  return self;
}

OrrExprScope *
orr_expr_scope_ref (OrrExprScope *self)
{
  return g_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  OrrExprScope *self = data;

  if (self->world)
    self->world->free (self->data);
  g_ptr_array_unref (self->symbols);
  g_hash_table_unref (self->index);
  orr_arena_clear (&self->memory);
}

void
orr_expr_scope_unref (OrrExprScope *self)
{
  g_rc_box_release_full (self, clear);
}

void
orr_expr_scope_set_world (OrrExprScope *self, const OrrExprWorld *world, gpointer data)
{
  self->world = world;
  self->data = data;
}

gboolean
orr_expr_scope_has_world (const OrrExprScope *self)
{
  return self->world != NULL;
}

void
orr_expr_scope_supply (OrrExprScope *self, OrrSymbolKind kind, const char *name)
{
  if (self->world)
    self->world->supply (self, kind, name, self->data);
}

OrrExprScope *
orr_expr_scope_open (const OrrExprScope *self, OrrExprType model)
{
  return self->world && model.body ? self->world->open (model.body, self->data) : NULL;
}

static const OrrSymbol *
find_supplied_field (const OrrExprScope *self, const char *name)
{
  const OrrSymbol *symbol = orr_expr_scope_find (self, NULL, name);

  while (symbol && !symbol->is_field)
    symbol = symbol->namesake;
  return symbol;
}

const OrrSymbol *
orr_expr_scope_find_field (OrrExprScope *self, const char *name)
{
  const OrrSymbol *symbol = find_supplied_field (self, name);

  if (symbol)
    return symbol;
  orr_expr_scope_supply (self, ORR_SYMBOL_INPUT, name);
  return find_supplied_field (self, name);
}

static char *
keep (OrrExprScope *self, const char *text)
{
  return text ? orr_arena_dup (&self->memory, text) : NULL;
}

OrrSymbol *
orr_expr_scope_add (OrrExprScope *self, OrrSymbol symbol)
{
  OrrSymbol *added = orr_arena_alloc (&self->memory, sizeof symbol);
  OrrSymbol *last = g_hash_table_lookup (self->index, &symbol);

  /* Many of one name come in a row, and need not each walk the chain. */
  if (last && are_namesakes (self->symbols->pdata[self->symbols->len - 1], &symbol))
    last = self->symbols->pdata[self->symbols->len - 1];
  *added = symbol;
  added->name = keep (self, symbol.name);
  added->help = keep (self, symbol.help);
  added->value = orr_expr_copy (symbol.value, &self->memory);
  g_ptr_array_add (self->symbols, added);
  while (last && last->namesake)
    last = last->namesake;
  if (last)
    last->namesake = added;
  else
    g_hash_table_add (self->index, added);
  return added;
}

OrrExprType
orr_expr_scope_add_enum (OrrExprScope *self, const char *name, const char *const *members)
{
  OrrExprEnum *enumeration = orr_arena_alloc (&self->memory, sizeof *enumeration);
  guint count = g_strv_length ((GStrv) members);

  *enumeration = (OrrExprEnum){ keep (self, name),
                                orr_arena_alloc (&self->memory, (count + 1) * sizeof (char *)), count, self };
  for (guint i = 0; i <= count; i++)
    enumeration->members[i] = keep (self, members[i]);
  return (OrrExprType){ ORR_EXPR_ENUM, ORR_EXPR_ANY, enumeration };
}

OrrSymbol *
orr_expr_scope_find (const OrrExprScope *self, const OrrSymbol *group, const char *name)
{
  return g_hash_table_lookup (self->index, &(OrrSymbol){ name, .group = group });
}

OrrSymbol *
orr_expr_scope_find_group (const OrrExprScope *self, const char *name)
{
  return g_hash_table_lookup (self->index, &(OrrSymbol){ name, ORR_SYMBOL_GROUP });
}

const GPtrArray *
orr_expr_scope_list (const OrrExprScope *self)
{
  return self->symbols;
}

char *
orr_expr_quote_name (const char *name)
{
  OrrToken token = orr_token_read (name);
  GString *quoted;

  if (token.kind == ORR_TOKEN_NAME && *name != '`' && orr_span_is (token.text, name))
    return g_strdup (name);
  quoted = g_string_new ("`");
  for (const char *p = name; *p; p++)
    g_string_append_c (g_string_append (quoted, *p == '`' || *p == '\\' ? "\\" : ""), *p);
  return g_string_free (g_string_append_c (quoted, '`'), FALSE);
}

char *
orr_symbol_spell (const OrrSymbol *self)
{
  g_autofree char *name = orr_expr_quote_name (self->name);

  return self->group ? g_strconcat (self->group->name, ".", name, NULL) : g_steal_pointer (&name);
}
