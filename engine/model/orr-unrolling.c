#include "model/orr-unrolling.h"

#include "base/orr-array.h"
#include "model/orr-expressions.h"
#include "model/orr-index.h"

typedef struct
{
  OrrDocument *document;
  const OrrNode *row; /* or NULL, for the numbers of a replica */
  const GPtrArray *singles;
  guint32 index, count;
  gboolean is_complete;
} Unrolling;

static int
compare_uses (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrExprUse *) a)->range.start, ((const OrrExprUse *) b)->range.start);
}

/* Where the chain of single models starts that leads to the use at @last, as in "scene.hall.row"; or -1. */
static gssize
find_chain (const char *text, const GArray *uses, guint last)
{
  guint start = g_array_index (uses, OrrExprUse, last).range.start;

  while (start > 0 && text[start - 1] == '.')
    {
      const OrrExprUse *before = last > 0 ? &g_array_index (uses, OrrExprUse, --last) : NULL;

      if (!before || before->range.end != start - 1 || !before->symbol ||
          before->symbol->type.kind != ORR_EXPR_MODEL)
        return -1;
      start = before->range.start;
    }
  return start;
}

static char *
spell_array (const GPtrArray *singles, const char *chain, gssize length)
{
  GString *text = g_string_new ("[");

  for (guint i = 0; i < singles->len; i++)
    {
      g_autofree char *name = orr_expr_quote_name (orr_node_get (singles->pdata[i], "name")->text);

      g_string_append_printf (text, "%s%.*s%s", i > 0 ? ", " : "", (int) length, chain, name);
    }
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

/* What takes the place of the text from *@start to the end of that use, or NULL. */
static char *
spell_use (Unrolling *self, const char *text, const GArray *uses, guint i, gssize *start)
{
  const OrrExprUse *use = &g_array_index (uses, OrrExprUse, i);
  const OrrSymbol *symbol = use->symbol;

  *start = use->range.start;
  if (!symbol)
    return NULL;
  if (!self->row)
    return (symbol->role == ORR_NAME_INDEX || symbol->role == ORR_NAME_COUNT) &&
                   find_chain (text, uses, i) == *start
               ? g_strdup_printf ("%u", symbol->role == ORR_NAME_INDEX ? self->index : self->count)
               : NULL;
  if (symbol->role != ORR_NAME_CHILD || symbol->owner != self->row->id)
    return NULL;
  *start = find_chain (text, uses, i);
  self->is_complete &= *start >= 0;
  return *start >= 0 ? spell_array (self->singles, text + *start, use->range.start - *start) : NULL;
}

/* A row that is reached through this one, as in "line.zone", has been unrolled in the singles only. */
static gboolean
reaches_inner_row (const Unrolling *self, const OrrExpr *expr)
{
  for (guint i = 0; self->row && i < expr->mentions->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->mentions, OrrExprUse, i).symbol;

      if (symbol && symbol->role == ORR_NAME_CHILD && symbol->type.kind == ORR_EXPR_ARRAY &&
          symbol->owner != self->row->id)
        return TRUE;
    }
  return FALSE;
}

static void
rewrite_property (Unrolling *self, const OrrNode *node, const OrrProperty *property, const char *text)
{
  const OrrNode *holder;
  OrrScopeKind kind = orr_expressions_locate (node, property, &holder);
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope_of (self->document, holder, kind);
  g_autoptr (OrrExpr) before = orr_expressions_compile (scope, node, property, text);
  g_autoptr (OrrExpr) after = NULL;
  g_autoptr (GArray) uses = g_array_copy (before->uses);
  g_autoptr (GString) result = g_string_new (text);

  g_array_sort (g_array_append_vals (uses, before->mentions->data, before->mentions->len), compare_uses);
  for (gssize i = uses->len, start, done = G_MAXSSIZE; i-- > 0;)
    {
      gssize end = g_array_index (uses, OrrExprUse, i).range.end;
      g_autofree char *spelling = end <= done ? spell_use (self, text, uses, (guint) i, &start) : NULL;

      if (spelling)
        g_string_insert (g_string_erase (result, start, end - start), done = start, spelling);
    }
  if (g_str_equal (result->str, text))
    return;
  after = orr_expressions_compile (scope, node, property, result->str);
  self->is_complete &= !after->fault && !reaches_inner_row (self, before);
  if (!after->fault)
    orr_document_set (self->document, node, property->name, (OrrDatum){ .text = result->str });
}

static void
rewrite_node (Unrolling *self, const OrrNode *node)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (orr_property_has_expressions (&node->type->properties[i]) &&
        orr_expressions_are_in (&node->type->properties[i], node->values[i].text))
      rewrite_property (self, node, &node->type->properties[i], node->values[i].text);
}

/* In a coupling, and in a row that @model holds, the two names mean something else. */
static void
rewrite_replica (Unrolling *self, const OrrNode *model)
{
  rewrite_node (self, model);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      if (child->type != &orr_coupling_type &&
          !(child->type == &orr_model_type && *orr_node_get (child, "count")->text))
        rewrite_replica (self, child);
    }
}

void
orr_unroll_replica (OrrDocument *document, const OrrNode *model, guint32 index, guint32 count)
{
  rewrite_replica (&(Unrolling){ document, .index = index, .count = count }, model);
}

gboolean
orr_unroll_row (OrrDocument *document, const OrrNode *row, const GPtrArray *singles)
{
  Unrolling self = { document, row, singles, .is_complete = TRUE };
  g_autoptr (GPtrArray) nodes = orr_index_list_mentioners (document, orr_node_get (row, "name")->text);

  for (guint i = 0; nodes && i < nodes->len; i++)
    if (!orr_node_is_within (nodes->pdata[i], row))
      rewrite_node (&self, nodes->pdata[i]);
  return self.is_complete;
}
