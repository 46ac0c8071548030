/* Gives everything in a chart a name of its own. Ids, data and events share one set of names. */

#include "formats/scxml/orr-scxml-private.h"
#include "model/orr-expressions.h"

#include <libxml/chvalid.h>

/* What ECMAScript, SCXML or our events have a use for. */
static const char reserved[] =
    "Array Boolean Date In Infinity JSON Math NaN Number Object String _event _ioprocessors _name _sessionid _x "
    "after arguments await break case catch class console const contact continue debugger default delete do else "
    "enum error eval export extends false finally for function if implements import in instanceof interface "
    "isNaN let new null orr out package private protected public return static super switch this throw true try "
    "typeof undefined value var void while with yield";

static void
port_free (gpointer data)
{
  g_autofree OrrScxmlPort *self = data;

  g_ptr_array_unref (self->targets);
}

void
orr_scxml_init (OrrScxml *self, const OrrDocument *document, OrrLosses *losses)
{
  g_auto (GStrv) words = g_strsplit (reserved, " ", -1);

  *self = (OrrScxml){
    .document = document,
    .losses = losses,
    .lone = ORR_NONE,
    .machines = g_ptr_array_new (),
    .data = g_ptr_array_new_with_free_func (g_free),
    .ports = g_ptr_array_new_with_free_func (port_free),
    .offers = g_string_new (NULL),
    .out = g_string_new (NULL),
    .texts = g_string_chunk_new (4096),
    .models = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .namesakes = g_hash_table_new (g_str_hash, g_str_equal),
    .taken = g_hash_table_new (g_str_hash, g_str_equal),
    .known = g_hash_table_new (g_str_hash, g_str_equal),
    .scopes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) orr_expr_scope_unref),
  };
  for (guint i = 0; words[i]; i++)
    orr_scxml_claim (self, orr_scxml_print (self, "%s", words[i]));
}

void
orr_scxml_clear (OrrScxml *self)
{
  g_clear_pointer (&self->population, orr_population_free);
  g_ptr_array_unref (self->machines);
  g_ptr_array_unref (self->data);
  g_ptr_array_unref (self->ports);
  g_string_free (self->offers, TRUE);
  g_string_free (self->out, TRUE);
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->namesakes);
  g_hash_table_unref (self->taken);
  g_hash_table_unref (self->known);
  g_hash_table_unref (self->scopes);
  g_string_chunk_free (self->texts);
}

const char *
orr_scxml_take (OrrScxml *self, char *text)
{
  g_autofree char *owned = text;

  return g_string_chunk_insert_const (self->texts, owned);
}

const char *
orr_scxml_print (OrrScxml *self, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return orr_scxml_take (self, text);
}

/* Schemas go by the letters of the first editions of XML. */
static gboolean
is_letter (gunichar c)
{
  return g_unichar_isalpha (c) && (xmlIsBaseChar (c) || xmlIsIdeographic (c));
}

const char *
orr_scxml_make_word (OrrScxml *self, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  GString *word = g_string_new (NULL);
  gboolean is_parted = FALSE;

  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean fits = is_letter (c) || g_ascii_isdigit (*p) || *p == '_';

      if (fits && (word->len > 0 ? is_parted : g_ascii_isdigit (*p)))
        g_string_append_c (word, '_');
      if (fits)
        g_string_append_unichar (word, c);
      is_parted = !fits;
    }
  if (word->len == 0)
    g_string_append (word, "unnamed");
  return orr_scxml_take (self, g_string_free (word, FALSE));
}

const char *
orr_scxml_claim (OrrScxml *self, const char *wish)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->taken, wish));
  const char *name = wish;

  while (g_hash_table_contains (self->taken, name))
    name = orr_scxml_print (self, "%s_%u", wish, ++number);
  g_hash_table_insert (self->taken, (gpointer) name, GUINT_TO_POINTER (1));
  g_hash_table_insert (self->taken, (gpointer) wish, GUINT_TO_POINTER (MAX (number, 1)));
  return name;
}

const char *
orr_scxml_claim_once (OrrScxml *self, const char *key, const char *wish)
{
  const char *name = g_hash_table_lookup (self->known, key);

  if (!name)
    g_hash_table_insert (self->known, (gpointer) key, (gpointer) (name = orr_scxml_claim (self, wish)));
  return name;
}

/* Its name if that tells it from all others, or else as much of its path as does. */
static const char *
name_entity (OrrScxml *self, guint32 entity)
{
  const OrrEntity *at = orr_population_get (self->population, entity);
  const char *name = entity > 0 ? orr_node_get (at->node, "name")->text : "scene";
  guint n_namesakes = GPOINTER_TO_UINT (g_hash_table_lookup (self->namesakes, name));

  if (at->count > 0)
    name = orr_scxml_print (self, "%s %u", name, at->index);
  return n_namesakes > MAX (at->count, 1) && entity > 0 && at->parent > 0
             ? orr_scxml_print (self, "%s %s", name_entity (self, at->parent), name)
             : name;
}

OrrScxmlModel *
orr_scxml_get_model (OrrScxml *self, guint32 entity)
{
  OrrScxmlModel *model = g_hash_table_lookup (self->models, GUINT_TO_POINTER (entity));
  const OrrEntity *at = orr_population_get (self->population, entity);
  const char *word;

  if (model)
    return model;
  word = orr_scxml_make_word (self, name_entity (self, entity));
  model = g_new (OrrScxmlModel, 1);
  *model = (OrrScxmlModel){ entity, at->body,
                            orr_scxml_take (self, orr_population_dup_path (self->population, entity)),
                            /* Events that start with “done.” are the interpreter's own. */
                            orr_scxml_claim (self, g_str_equal (word, "done") ? "done_" : word) };
  model->prefix = entity == self->lone ? "" : orr_scxml_print (self, "%s.", model->word);
  g_hash_table_insert (self->models, GUINT_TO_POINTER (entity), model);
  return model;
}

const char *
orr_scxml_get_state_id (OrrScxml *self, const OrrScxmlModel *model, const OrrNode *state)
{
  const char *word = orr_scxml_make_word (self, orr_node_get (state, "name")->text);

  return orr_scxml_claim_once (self,
                               orr_scxml_print (self, "state %u %p", model->entity, (gconstpointer) state),
                               orr_scxml_print (self, "%s%s", model->prefix, word));
}

OrrScxmlPort *
orr_scxml_get_port (OrrScxml *self, OrrScxmlModel *model, const char *name, gboolean is_input)
{
  const char *side = is_input ? "in" : "out";
  const char *folded = orr_scxml_take (self, g_ascii_strdown (name, -1));
  const char *key = orr_scxml_print (self, "%s %u %s", side, model->entity, folded);
  OrrScxmlPort *port = g_hash_table_lookup (self->known, key);
  const char *wish;

  if (port)
    return port;
  wish = orr_scxml_print (self, "%s%s.%s", model->prefix, side, orr_scxml_make_word (self, name));
  port = g_new (OrrScxmlPort, 1);
  *port = (OrrScxmlPort){ model, orr_scxml_print (self, "%s", name), orr_scxml_claim (self, wish),
                          .targets = g_ptr_array_new () };
  g_hash_table_insert (self->known, (gpointer) key, port);
  g_ptr_array_add (self->ports, port);
  return port;
}

OrrScxmlDatum *
orr_scxml_declare (OrrScxml *self, OrrScxmlModel *model, gconstpointer key, const char *name,
                   const char *first)
{
  const char *whole_key = orr_scxml_print (self, "data %u %p", model->entity, key);
  OrrScxmlDatum *datum = g_hash_table_lookup (self->known, whole_key);
  const char *wish = name;

  if (datum)
    return datum;
  if (*model->prefix && model->entity > 0)
    wish = orr_scxml_print (self, "%s %s", model->word, name);
  datum = g_new (OrrScxmlDatum, 1);
  *datum = (OrrScxmlDatum){ orr_scxml_claim (self, orr_scxml_make_word (self, wish)), model, .first = first };
  g_hash_table_insert (self->known, (gpointer) whole_key, datum);
  g_ptr_array_add (self->data, datum);
  return datum;
}

OrrExprScope *
orr_scxml_get_scope (OrrScxml *self, const OrrNode *node, const char *property)
{
  const OrrNode *holder = node;
  OrrScopeKind kind =
      property ? orr_expressions_locate (node, &node->type->properties[orr_type_find (node->type, property)],
                                         &holder)
               : ORR_SCOPE_RUN;
  const char *key = orr_scxml_print (self, "%d %p", kind, (gconstpointer) holder);
  OrrExprScope *scope = g_hash_table_lookup (self->scopes, key);

  if (!scope)
    g_hash_table_insert (self->scopes, (gpointer) key,
                         scope = orr_expressions_make_scope_of (self->document, holder, kind));
  return scope;
}
