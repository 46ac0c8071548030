#include "model/orr-cell-parts.h"

#include "model/orr-cell-reading.h"
#include "model/orr-coupling-edit.h"

#include <glib/gi18n-lib.h>

GPtrArray *
orr_cell_space_list (const OrrNode *space, const OrrType *type)
{
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (space); i++)
    if (orr_node_get_child (space, i)->type == type)
      g_ptr_array_add (nodes, (gpointer) orr_node_get_child (space, i));
  return nodes;
}

const OrrNode *
orr_cell_space_insert (OrrDocument *document, const OrrNode *space, const OrrType *type)
{
  return orr_edit_insert (document, orr_node_new (type, orr_document_make_id (document)), space);
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, const char *text)
{
  orr_document_set (document, node, property, (OrrDatum){ .text = text });
}

/* One word, as the rule language needs. */
static const OrrNode *
insert_named (OrrDocument *document, const OrrNode *space, const OrrType *type, const char *stem)
{
  g_autoptr (GString) name = g_string_new (stem);
  const OrrNode *node;

  for (guint number = 2; orr_node_find_named_child (space, type, name->str); number++)
    g_string_printf (name, "%s%u", stem, number);
  node = orr_cell_space_insert (document, space, type);
  set_text (document, node, "name", name->str);
  return node;
}

const OrrNode *
orr_edit_add_cell_rules (OrrDocument *document, const OrrNode *space, const char *name)
{
  gboolean is_first = !orr_cell_space_has_rules (space);
  g_autoptr (GString) text = g_string_new ("rule : { ");
  OrrCellGrid grid;
  const OrrNode *rules;

  orr_coords_append (&(OrrCoords){ 0 }, orr_cell_space_read_grid (space, &grid) ? grid.n_dims : 2, text);
  orr_edit_begin (document, _("Add %s"), _(orr_cell_rules_type.label));
  rules = insert_named (document, space, &orr_cell_rules_type, name ? name : is_first ? "rules" : "zone");
  set_text (document, rules, "text", g_string_append (text, " } 100 { t }")->str);
  if (is_first)
    orr_document_set (document, space, "rules", (OrrDatum){ .id = rules->id });
  orr_document_commit (document);
  return rules;
}

const OrrNode *
orr_edit_add_cell_word (OrrDocument *document, const OrrNode *space, const OrrType *type)
{
  const OrrNode *node;

  orr_edit_begin (document, _("Add %s"), _(type->label));
  node = insert_named (document, space, type, type == &orr_cell_macro_type ? "part" : "v");
  orr_document_commit (document);
  return node;
}

void
orr_edit_add_neighbor_port (OrrDocument *document, const OrrNode *space)
{
  const char *old = orr_node_get (space, "neighbour-ports")->text;
  g_autofree char *folded = g_ascii_strdown (old, -1);
  g_auto (GStrv) taken = g_strsplit_set (folded, " ,;\t\n", -1);
  g_autoptr (GString) text = g_string_new ("p");

  for (guint number = 2; g_strv_contains ((const char *const *) taken, text->str); number++)
    g_string_printf (text, "p%u", number);
  g_string_prepend (g_string_prepend (text, *old ? " " : ""), old);
  orr_edit_begin (document, "%s", _("Add Neighbour Port"));
  set_text (document, space, "neighbour-ports", text->str);
  orr_document_commit (document);
}

const OrrNode *
orr_edit_link_cell (OrrDocument *document, const OrrNode *space, const OrrCoords *cell, guint n_dims,
                    gboolean is_input)
{
  g_autoptr (GString) place = g_string_new (NULL);
  const OrrNode *port, *link;

  orr_coords_append (cell, n_dims, place);
  orr_edit_begin (document, _("Add %s"), _(orr_cell_link_type.label));
  port = orr_edit_add_port (document, space, NULL, is_input);
  link = orr_cell_space_insert (document, space, &orr_cell_link_type);
  set_text (document, link, "port", orr_node_get (port, "name")->text);
  set_text (document, link, "cell", place->str);
  set_text (document, link, "cell-port", is_input ? "in" : "out");
  orr_document_commit (document);
  return link;
}

void
orr_cell_parts_rewrite (OrrDocument *document, const OrrNode *space, OrrRewriteFunc rewrite,
                        gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *node = orr_node_get_child (space, i);

      if (node->type != &orr_cell_rules_type && node->type != &orr_cell_macro_type)
        continue;
      rewrite (orr_node_get (node, "text")->text, g_string_truncate (text, 0), data);
      set_text (document, node, "text", text->str);
    }
}

GPtrArray *
orr_cell_links_list (const OrrNode *port)
{
  GPtrArray *links = orr_cell_space_list (port->parent, &orr_cell_link_type);

  for (guint i = links->len; i-- > 0;)
    if (g_ascii_strcasecmp (orr_node_get (links->pdata[i], "port")->text,
                            orr_node_get (port, "name")->text) != 0)
      g_ptr_array_remove_index (links, i);
  return links;
}

void
orr_cell_links_rename_port (OrrDocument *document, const OrrNode *port, const char *name)
{
  g_autoptr (GPtrArray) links = orr_cell_links_list (port);

  for (guint i = 0; i < links->len; i++)
    {
      /* The rules go on calling the cell's port as they did. */
      if (!*orr_node_get (links->pdata[i], "cell-port")->text)
        set_text (document, links->pdata[i], "cell-port", orr_node_get (port, "name")->text);
      set_text (document, links->pdata[i], "port", name);
    }
}
