#include "model/orr-transplant.h"

#include "model/orr-component-edit.h"
#include "model/orr-connector-edit.h"
#include "model/orr-expressions.h"
#include "model/orr-lineage.h"
#include "model/orr-parameters.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrDocument *document;
  const OrrDocument *source;
  const OrrNode *definition;
  OrrDocument *reworded; /* a copy that serves as the source, or NULL */
  GPtrArray *needs;      /* of the source */
  GPtrArray *copies;     /* for each of those the document's, or NULL */
  GHashTable *ids;       /* the OrrId that each node of the source has in the document */
} Surgeon;

static void
surgeon_clear (Surgeon *self)
{
  g_ptr_array_unref (self->needs);
  g_ptr_array_unref (self->copies);
  g_hash_table_unref (self->ids);
  g_clear_pointer (&self->reworded, orr_document_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Surgeon, surgeon_clear)

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, const char *text)
{
  orr_document_set (document, node, property, (OrrDatum){ .text = text ? text : "" });
}

/* The child of @parent, which may be NULL, that has the type and the name of @node. */
static const OrrNode *
find_namesake (const OrrNode *parent, const OrrNode *node)
{
  return parent && orr_type_find (node->type, "name") >= 0
             ? orr_node_find_named_child (parent, node->type, orr_node_get (node, "name")->text)
             : NULL;
}

/* What has a namesake takes its id, so whatever refers to that goes on doing so. */
static void
give_ids (Surgeon *self, const OrrNode *node, const OrrNode *copy)
{
  OrrId id = copy ? copy->id : orr_document_make_id (self->document);

  g_hash_table_insert (self->ids, (gpointer) node, g_memdup2 (&id, sizeof id));
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrNode *child = orr_node_get_child (node, i);

      give_ids (self, child,
                copy && find_namesake (node, child) == child ? find_namesake (copy, child) : NULL);
    }
}

static const OrrNode *
provide_about (OrrDocument *document, const OrrNode *definition)
{
  const OrrNode *about = orr_node_find_child (definition, &orr_about_type);

  return about ? about
               : orr_edit_insert (document, orr_node_new (&orr_about_type, orr_document_make_id (document)),
                                  definition);
}

/* @need's own, unless a definition of the document has that. */
static char *
choose_name (const OrrDocument *document, const OrrNode *need)
{
  const char *stem = orr_node_get (need, "name")->text;
  char *name = g_strdup (stem);
  const OrrNode *rival;

  for (guint number = 2;
       (rival = orr_node_find_named_child (orr_document_get_root (document), need->type, name)) &&
       (number > 2 || orr_component_is_definition (rival));
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", stem, number);
    }
  return name;
}

/* Expressions know a definition by its name, so one that has another here is renamed before it is copied. */
static void
reword (Surgeon *self, const OrrNode *need, const OrrNode *copy)
{
  g_autofree char *name =
      copy ? g_strdup (orr_node_get (copy, "name")->text) : choose_name (self->document, need);
  g_autofree char *key = g_strdup (orr_lineage_get_key (need));

  if (g_str_equal (name, orr_node_get (need, "name")->text))
    return;
  if (!self->reworded)
    self->source = self->reworded = orr_document_copy (self->source);
  need = orr_document_lookup (self->reworded, need->id);
  orr_document_begin (self->reworded, NULL, ORR_ORIGIN_IMPORT);
  set_text (self->reworded, provide_about (self->reworded, need), "source", key);
  orr_edit_set (self->reworded, need, "name", (OrrDatum){ .text = name }, FALSE);
  orr_document_commit (self->reworded);
}

static Surgeon
start (OrrDocument *document, const OrrDocument *source, const OrrNode *definition)
{
  Surgeon self = { document, source, .needs = orr_lineage_list_needs (source, definition),
                   .copies = g_ptr_array_new (), .ids = g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  for (guint i = 0; i < self.needs->len; i++)
    {
      g_ptr_array_add (self.copies, (gpointer) orr_lineage_find (document, source, self.needs->pdata[i]));
      if (orr_component_is_definition (self.needs->pdata[i]))
        reword (&self, self.needs->pdata[i], self.copies->pdata[i]);
    }
  for (guint i = 0; i < self.needs->len; i++)
    {
      self.needs->pdata[i] = (gpointer) orr_document_lookup (self.source, orr_nodes_get (self.needs, i)->id);
      give_ids (&self, self.needs->pdata[i], self.copies->pdata[i]);
    }
  self.definition = orr_document_lookup (self.source, definition->id);
  return self;
}

static OrrId
translate (const Surgeon *self, OrrId id)
{
  const OrrId *known = g_hash_table_lookup (self->ids, orr_document_lookup (self->source, id));

  return known ? *known : 0;
}

static OrrNode *
make_copy (const Surgeon *self, const OrrNode *node)
{
  g_autoptr (GString) attributes = orr_node_dup_portable_attributes (node, NULL);
  OrrNode *copy = orr_node_copy (node);

  copy->id = translate (self, node->id);
  copy->line = 0;
  orr_node_init (copy, "#id", (OrrDatum){ .text = "" });
  if (*orr_node_get (node, "#attributes")->text)
    orr_node_init (copy, "#attributes", (OrrDatum){ .text = attributes->str });
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE)
      copy->values[i].id = translate (self, node->values[i].id);
  return copy;
}

static void
copy_children (const Surgeon *self, const OrrNode *node, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      const OrrNode *child = orr_node_get_child (node, i);

      if (child->type != &orr_foreign_type)
        copy_children (self, child,
                       orr_document_insert (self->document, make_copy (self, child), parent, NULL));
    }
}

static void
fill (const Surgeon *self, const OrrNode *need, const OrrNode *copy)
{
  copy_children (self, need, copy);
  if (need->type == &orr_model_type)
    set_text (self->document, provide_about (self->document, copy), "source", orr_lineage_get_key (need));
}

static void
plant (const Surgeon *self, const OrrNode *need)
{
  fill (self, need,
        orr_edit_insert (self->document, make_copy (self, need), orr_document_get_root (self->document)));
}

const OrrNode *
orr_transplant (OrrDocument *document, const OrrDocument *source, const OrrNode *definition)
{
  g_auto (Surgeon) self = start (document, source, definition);

  orr_edit_begin (document, "%s", _("Copy from the Library"));
  for (guint i = 0; i < self.needs->len; i++)
    if (!self.copies->pdata[i])
      plant (&self, self.needs->pdata[i]);
  orr_document_commit (document);
  return orr_document_lookup (document, translate (&self, definition->id));
}

/* An update reaches the helpers that came with the definition, but not other components nor the user's own.
 */
static gboolean
is_stale (const Surgeon *self, guint index)
{
  const OrrNode *need = self->needs->pdata[index], *copy = self->copies->pdata[index];

  return copy &&
         (need == self->definition || (orr_lineage_is_copy (copy) && !*orr_lineage_get (need, "group"))) &&
         orr_lineage_hash (self->document, copy) != orr_lineage_hash (self->source, need);
}

gboolean
orr_transplant_differs (const OrrDocument *document, const OrrDocument *source, const OrrNode *definition)
{
  g_auto (Surgeon) self = start ((OrrDocument *) document, source, definition);

  for (guint i = 0; orr_document_lookup (document, translate (&self, definition->id)) && i < self.needs->len;
       i++)
    if (is_stale (&self, i))
      return TRUE;
  return FALSE;
}

static void
list_lost (const OrrNode *copy, const OrrNode *need, GPtrArray *lost)
{
  for (guint i = 0; i < orr_node_count_children (copy); i++)
    {
      const OrrNode *child = orr_node_get_child (copy, i), *namesake = find_namesake (need, child);

      if (namesake)
        list_lost (child, namesake, lost);
      else
        g_ptr_array_add (lost, (gpointer) child);
    }
}

/* Removes what @need has no namesake of, with what depends on that outside @copy. */
static void
remove_lost (OrrTreeEdit *edit, const OrrNode *copy, const OrrNode *need)
{
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();
  g_autoptr (GPtrArray) outside = g_ptr_array_new ();
  g_auto (OrrFallout) fallout = { NULL };
  g_autofree char *names = NULL;

  list_lost (copy, need, lost);
  fallout = orr_edit_find_fallout (edit->document, lost);
  for (guint i = 0; i < fallout.dependents->len; i++)
    if (!orr_node_is_within (fallout.dependents->pdata[i], copy))
      g_ptr_array_add (outside, fallout.dependents->pdata[i]);
  if (outside->len > 0)
    orr_tree_edit_note (edit, _("Removed %s, for which it no longer has a place"),
                                 names = orr_nodes_describe (edit->document, outside));
  orr_edit_remove_all (edit->document, lost, &fallout);
}

static void
renew (const Surgeon *self, OrrTreeEdit *edit, const OrrNode *need, const OrrNode *copy)
{
  g_autoptr (OrrNode) fresh = make_copy (self, need);

  orr_tree_edit_note (edit, _("“%s” is now as in the library"), orr_node_get (copy, "name")->text);
  remove_lost (edit, copy, need);
  while (orr_node_count_children (copy) > 0)
    orr_document_remove (self->document, orr_node_get_child (copy, orr_node_count_children (copy) - 1));
  fill (self, need, copy);
  for (guint i = 0; i < copy->type->n_properties; i++)
    if (orr_lineage_passes_on (&copy->type->properties[i]))
      orr_document_set (self->document, copy, copy->type->properties[i].name, fresh->values[i]);
}

void
orr_transplant_update (OrrTreeEdit *edit, const OrrDocument *source, const OrrNode *definition)
{
  g_auto (Surgeon) self = start (edit->document, source, definition);
  g_autofree gboolean *are_stale = g_new (gboolean, self.needs->len);

  for (guint i = 0; i < self.needs->len; i++)
    are_stale[i] = is_stale (&self, i);
  orr_edit_begin (edit->document, "%s", _("Update from the Library"));
  for (guint i = 0; i < self.needs->len; i++)
    if (!self.copies->pdata[i])
      plant (&self, self.needs->pdata[i]);
    else if (are_stale[i])
      renew (&self, edit, self.needs->pdata[i], self.copies->pdata[i]);
  orr_document_commit (edit->document);
}

char *
orr_transplant_make_key (const char *title)
{
  g_autofree char *lower = g_utf8_strdown (title, -1);
  GString *key = g_string_new (NULL);

  for (const char *p = lower; *p; p = g_utf8_next_char (p))
    if (g_unichar_isalnum (g_utf8_get_char (p)))
      g_string_append_unichar (key, g_utf8_get_char (p));
    else if (key->len > 0 && key->str[key->len - 1] != '_')
      g_string_append_c (key, '_');
  return g_string_free (g_string_append (key, g_str_has_suffix (key->str, "_") ? "type" : "_type"), FALSE);
}

/* Helpers are known by the component that they came with, since two components may each have an "arm". */
static void
mark_helpers (OrrDocument *document, const OrrNode *definition, const char *key)
{
  g_autoptr (GPtrArray) needs = orr_lineage_list_needs (document, definition);

  for (guint i = 0; i < needs->len; i++)
    if (needs->pdata[i] != definition && orr_component_is_definition (needs->pdata[i]) &&
        !orr_node_find_child (needs->pdata[i], &orr_about_type))
      {
        g_autofree char *source = g_strconcat (key, "/", orr_lineage_get_key (needs->pdata[i]), NULL);

        set_text (document, provide_about (document, needs->pdata[i]), "source", source);
      }
}

static void
make_component (OrrDocument *document, const OrrNode *model, const OrrCaption *caption, const char *key)
{
  const OrrNode *about = provide_about (document, model);

  orr_edit_expose_connectors (document, model);
  for (guint i = 0; i < model->type->n_properties; i++)
    if (!orr_lineage_passes_on (&model->type->properties[i]) &&
        !(model->type->properties[i].flags & ORR_PROPERTY_INTERNAL))
      orr_document_set (document, model, model->type->properties[i].name, model->type->properties[i].initial);
  orr_document_set (document, model, "definition", (OrrDatum){ .integer = TRUE });
  set_text (document, model, "name", key);
  set_text (document, about, "title", caption->title);
  set_text (document, about, "group",
            caption->group && *caption->group ? caption->group : N_("My Components"));
  set_text (document, about, "help", caption->help);
  set_text (document, about, "source", "");
  orr_document_set (document, about, "rank", (OrrDatum){ .integer = 0 });
  mark_helpers (document, model, key);
}

static gboolean
check_not_recursive (const OrrDocument *document, const OrrNode *model, const OrrCaption *caption,
                     GError **error)
{
  g_autoptr (GPtrArray) needs = orr_lineage_list_needs (document, model);

  for (guint i = 0; i < needs->len; i++)
    if (needs->pdata[i] != model && orr_component_is_definition (needs->pdata[i]) &&
        g_str_equal (orr_lineage_get_key (needs->pdata[i]), orr_lineage_get_key (model)))
      return orr_refuse (error, _("It holds a “%s” itself, so it needs another name"), caption->title);
  return TRUE;
}

OrrDocument *
orr_transplant_extract (OrrDocument *scratch, const OrrNode *model, const char *key,
                        const OrrCaption *caption, GError **error)
{
  g_auto (OrrTreeEdit) edit = { scratch };

  OrrDocument *document;
  gboolean is_plain;

  if (model->type != &orr_model_type)
    {
      orr_refuse (error, _("Only a model or a group can be saved to the library"));
      return NULL;
    }
  orr_document_begin (scratch, NULL, ORR_ORIGIN_IMPORT);
  for (const OrrNode *node = model; node->parent; node = node->parent)
    orr_document_set (scratch, node, "locked", (OrrDatum){ .integer = FALSE });
  is_plain = orr_component_get_body (scratch, model) == model || orr_tree_edit_detach (&edit, model, error);
  if (is_plain)
    make_component (scratch, model, caption, key);
  orr_document_commit (scratch);
  if (!is_plain || !check_not_recursive (scratch, model, caption, error))
    return NULL;
  document = orr_document_new ();
  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  set_text (document, provide_about (document, orr_transplant (document, scratch, model)), "source", "");
  orr_document_commit (document);
  return document;
}
