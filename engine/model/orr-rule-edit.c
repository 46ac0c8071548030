#include "model/orr-rule-edit.h"

#include "model/orr-cell-reading.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

static const char *
get_text (const OrrNode *node, const char *property)
{
  return orr_node_get (node, property)->text;
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, const char *text)
{
  if (!g_str_equal (get_text (node, property), text))
    orr_document_set (document, node, property, (OrrDatum){ .text = text });
}

static guint
count_dims (const OrrNode *space)
{
  OrrCellGrid grid;

  return orr_cell_space_read_grid (space, &grid) ? grid.n_dims : 2;
}

static char *
name_origin (const OrrNode *space)
{
  GString *text = g_string_new (NULL);

  orr_coords_append (&(OrrCoords){ 0 }, count_dims (space), text);
  return g_string_free (text, FALSE);
}

static gboolean
is_taken (const OrrNode *space, const OrrType *type, const OrrNode *except, const char *name)
{
  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *node = orr_node_get_child (space, i);

      if (node != except && node->type == type && g_ascii_strcasecmp (get_text (node, "name"), name) == 0)
        return TRUE;
    }
  return FALSE;
}

static char *
dup_free_name (const OrrNode *space, const OrrType *type, const OrrNode *except, const char *stem)
{
  char *name = g_strdup (stem);

  for (guint number = 2; is_taken (space, type, except, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", stem, number);
    }
  return name;
}

static void
add_part (OrrDocument *document, const OrrNode *space, const OrrType *type, const char *stem)
{
  g_autofree char *name = dup_free_name (space, type, NULL, stem);
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));

  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_edit_insert (document, node, space);
}

void
orr_rule_edit_set_text (OrrDocument *document, const OrrNode *node, const char *text, guint64 gesture)
{
  if (g_str_equal (get_text (node, "text"), text))
    return;
  orr_edit_begin (document, _("Edit “%s”"), get_text (node, "name"));
  set_text (document, node, "text", text);
  orr_document_commit_gesture (document, gesture);
}

static void
append_word (OrrDocument *document, const OrrNode *space, const char *property, const char *unset,
             const char *word)
{
  const char *list = *get_text (space, property) ? get_text (space, property) : unset;
  g_autofree char *longer = g_strconcat (list, *list ? " " : "", word, NULL);

  set_text (document, space, property, longer);
}

static void
declare_neighbor (OrrDocument *document, const OrrNode *space, OrrSpan text)
{
  g_autofree char *origin = name_origin (space);
  g_autoptr (GString) word = g_string_new (NULL);
  OrrCoords offset;
  guint n_dims = orr_coords_take (&text, &offset);

  orr_coords_append (&offset, n_dims, word);
  append_word (document, space, "neighbours", origin, word->str);
}

void
orr_rule_edit_declare (OrrDocument *document, const OrrNode *space, const OrrRuleToken *token)
{
  g_autofree char *name = orr_span_dup (token->name);
  g_autofree char *spelt = orr_span_dup (token->text);

  orr_edit_begin (document, _("Add %s"), spelt);
  if (token->kind == ORR_RULE_TOKEN_NEIGHBOR)
    declare_neighbor (document, space, token->text);
  else if (token->kind == ORR_RULE_TOKEN_PORT)
    append_word (document, space, "neighbour-ports", "", name);
  else
    add_part (document, space,
              token->kind == ORR_RULE_TOKEN_MACRO ? &orr_cell_macro_type : &orr_cell_variable_type, name);
  orr_document_commit (document);
}

static char *
replace_uses (const char *text, OrrRuleTokenKind kind, const char *old, const char *new)
{
  GString *out = g_string_new (NULL);
  OrrSpan rest = orr_span (text);

  for (OrrRuleToken token; (token = orr_rule_token_take (&rest, 2)).kind != ORR_RULE_TOKEN_END;)
    if (token.kind == kind && orr_span_is_caseless (token.name, old))
      {
        g_string_append (g_string_append_len (out, text, token.name.start - text), new);
        text = token.name.end;
      }
  return g_string_free (g_string_append (out, text), FALSE);
}

static void
replace_name (OrrDocument *document, const OrrNode *node, const char *property, const char *prefix,
              const char *old, const char *new)
{
  g_autofree char *before = g_strconcat (prefix, old, NULL);
  g_autofree char *after = g_strconcat (prefix, new, NULL);

  if (g_ascii_strcasecmp (get_text (node, property), before) == 0)
    set_text (document, node, property, after);
}

void
orr_rule_edit_rename (OrrDocument *document, const OrrNode *space, OrrRuleTokenKind kind, const char *old,
                      const char *new)
{
  g_autofree char *logged = g_ascii_strdown (new, -1);
  gboolean is_port = kind == ORR_RULE_TOKEN_PORT;

  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *node = orr_node_get_child (space, i);
      g_autofree char *text =
          orr_node_is_rule_text (node) ? replace_uses (get_text (node, "text"), kind, old, new) : NULL;

      if (text)
        set_text (document, node, "text", text);
      else if (is_port && node->type == &orr_cell_link_type)
        {
          replace_name (document, node, "cell-port", "", old, new);
          replace_name (document, node, "cell-port", "out_", old, new);
        }
    }
  if (kind == ORR_RULE_TOKEN_MACRO)
    return;
  replace_name (document, space, "port", is_port ? "out_" : "", old, logged);
  replace_name (document, space, "relief-port", is_port ? "out_" : "", old, logged);
}

char *
orr_rule_edit_rename_part (OrrDocument *document, const OrrNode *part, const char *wanted)
{
  gboolean is_macro = part->type == &orr_cell_macro_type;
  g_autofree char *spelt = g_strstrip (g_strdup (wanted));
  g_autofree char *old = g_strdup (get_text (part, "name"));
  char *name;

  if (!is_macro && part->type != &orr_cell_variable_type)
    return g_strdup (wanted);
  if (is_macro)
    g_strdelimit (spelt, "()%\n", '_');
  else
    g_strcanon (spelt, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
  name = dup_free_name (part->parent, part->type, part, *spelt ? spelt : old);
  orr_rule_edit_rename (document, part->parent, is_macro ? ORR_RULE_TOKEN_MACRO : ORR_RULE_TOKEN_VARIABLE,
                        old, name);
  return name;
}

static GPtrArray *
split_ports (const char *list)
{
  g_auto (GStrv) words = g_strsplit_set (list, " ,;\t\n", -1);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (char **word = words; *word; word++)
    if (**word)
      g_ptr_array_add (names, g_strdup (*word));
  return names;
}

static gboolean
is_listed (const GPtrArray *names, const char *name)
{
  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp (names->pdata[i], name) == 0)
      return TRUE;
  return g_ascii_strcasecmp (name, "out") == 0;
}

void
orr_rule_edit_rename_ports (OrrDocument *document, const OrrNode *space, const char *list)
{
  g_autoptr (GPtrArray) before = split_ports (get_text (space, "neighbour-ports"));
  g_autoptr (GPtrArray) after = split_ports (list);

  for (guint i = 0; before->len == after->len && i < before->len; i++)
    if (!is_listed (after, before->pdata[i]) && !is_listed (before, after->pdata[i]))
      orr_rule_edit_rename (document, space, ORR_RULE_TOKEN_PORT, before->pdata[i], after->pdata[i]);
}
