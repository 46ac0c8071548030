#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-likeness.h"
#include "base/orr-path.h"
#include "base/orr-text-reader.h"
#include "model/orr-document-private.h"
#include "model/orr-mapper.h"
#include "model/orr-references.h"
#include "model/orr-xml-content.h"
#include "model/orr-xml-idle.h"
#include "model/orr-xml-parser.h"
#include "model/orr-xml-strangers.h"
#include "model/orr-xml.h"

#include <glib/gi18n-lib.h>

/* Fewer nodes than this would leave most of a slab unused. */
#define MIN_SLAB_NODES 2000

/* A reference may come before its target, so they are resolved last. */
typedef struct
{
  char *text;
  OrrNode *node;
  guint property;
} Reference;

typedef struct
{
  const char *path;
  const char *folder;
  GPtrArray *problems;
  gboolean only_root;
  OrrDocument *document;
  OrrNode *root;
  OrrNode *parent; /* NULL outside the root */
  guint depth;
  GString *content; /* of the parent, if that has a text between its tags; else NULL */
  GArray *references;
  GArray *strangers;
  GPtrArray *without_id;
  guint n_nodes;
  OrrSlab slab;
  GError *error;
} Reader;

static void
reference_clear (gpointer data)
{
  g_free (((Reference *) data)->text);
}

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->strangers, g_array_unref);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->references, g_array_unref);
  g_clear_pointer (&self->without_id, g_ptr_array_unref);
  g_clear_error (&self->error);
  if (self->content)
    g_string_free (self->content, TRUE);
  orr_slab_clear (&self->slab);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Sixteen hexadecimal digits are an id. Any other word stands for one. */
static OrrId
parse_id (const char *text, gboolean *is_word)
{
  OrrId id = 0;
  guint length = 0;

  for (; orr_is_digit (text[length]) || (text[length] >= 'a' && text[length] <= 'f'); length++)
    id = id << 4 | (OrrId) ((text[length] & 15) + (text[length] >> 6) * 9);
  *is_word = id == 0 || length != 16 || text[length];
  return *is_word ? orr_hash_text (text, 0) : id;
}

static void
extend (OrrNode *node, const char *property, const char *text, const char *end)
{
  g_autofree char *longer = g_strconcat (orr_node_get (node, property)->text, text, end, NULL);

  orr_node_init (node, property, (OrrDatum){ .text = longer });
}

static gboolean
read_property (Reader *self, OrrNode *node, guint index, const char *text)
{
  const OrrProperty *property = &node->type->properties[index];
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = NULL;
  OrrDatum datum;

  if (property->kind == ORR_KIND_REFERENCE)
    {
      if (*text)
        g_array_append_vals (self->references, &(Reference){ g_strdup (text), node, index }, 1);
      return TRUE;
    }
  if (property->kind == ORR_KIND_PATH && *text)
    text = path = orr_path_resolve (self->folder, text);
  if (!orr_datum_parse (property, text, &datum, &cause))
    return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, node->line, "%s", cause->message);
  orr_datum_clear (property, &node->values[index]);
  node->values[index] = orr_datum_copy (property, datum);
  return TRUE;
}

static gboolean
read_id (Reader *self, OrrNode *node, const char *text)
{
  gboolean is_word;
  const OrrNode *twin;

  if (!*text)
    return TRUE;
  node->id = parse_id (text, &is_word);
  if ((twin = orr_document_lookup (self->document, node->id)))
    return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, node->line,
                     _("the id “%s” is already used on line %u"), text, twin->line);
  if (is_word)
    orr_node_init (node, "#id", (OrrDatum){ .text = text });
  orr_document_index (self->document, node);
  return TRUE;
}

static void
keep_attribute (Reader *self, const OrrNode *node, const OrrXmlAttribute *attribute, GString **kept)
{
  OrrProblem *problem;

  orr_xml_attribute_append (attribute, *kept = *kept ? *kept : g_string_new (NULL));
  if (attribute->prefix || g_str_equal (attribute->name, "id") || g_str_equal (attribute->name, "xmlns"))
    return;
  problem = orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, node->line,
                              _("<%s> has no attribute “%s”; it is kept, but has no effect"),
                                 node->type->name, attribute->name);
  orr_strangers_add (self->strangers, node, attribute->name, problem);
}

static gboolean
has_attribute (const OrrXmlElement *element, const char *name)
{
  for (guint i = 0; i < element->n_attributes; i++)
    if (!element->attributes[i].prefix && g_str_equal (element->attributes[i].name, name))
      return TRUE;
  return FALSE;
}

/* A port without on="input" makes a transition that is taken at once. The editors keep such values for when
 * the choice is changed back, but what they write has both an id and the choice. */
static void
warn_of_idle (Reader *self, const OrrNode *node, const OrrXmlElement *element)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      const OrrProperty *choice = orr_xml_find_disabler (node, property);

      if (choice && has_attribute (element, property->name) &&
          !(node->id && has_attribute (element, choice->name)))
        orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, node->line,
                          _("“%s” has no effect on this <%s>, whose “%s” is “%s”"), property->name,
                             node->type->name, choice->name,
                             choice->choices[orr_node_get (node, choice->name)->integer].name);
    }
}

static gboolean
read_attributes (Reader *self, OrrNode *node, const OrrXmlElement *element)
{
  g_autoptr (GString) kept = NULL;
  gboolean has_conditional = FALSE;

  for (guint i = 0; i < element->n_attributes && !self->error; i++)
    {
      const OrrXmlAttribute *attribute = &element->attributes[i];
      gboolean is_id = !attribute->prefix && node->parent && strcmp (attribute->name, "id") == 0;
      int index = attribute->prefix || is_id ? -1 : orr_type_find (node->type, attribute->name);

      has_conditional |= index >= 0 && node->type->properties[index].when;
      if (is_id)
        read_id (self, node, attribute->value);
      else if (index >= 0)
        read_property (self, node, (guint) index, attribute->value);
      else
        keep_attribute (self, node, attribute, &kept);
    }
  if (kept)
    orr_node_init (node, "#attributes", (OrrDatum){ .text = kept->str });
  if (has_conditional && !self->error)
    warn_of_idle (self, node, element);
  return !self->error;
}

static guint32
read_count (const OrrXmlElement *element, const char *name)
{
  guint32 count = 0;

  for (guint i = 0; i < element->n_attributes; i++)
    if (!element->attributes[i].prefix && g_str_equal (element->attributes[i].name, name))
      orr_count_parse (orr_span_trim (orr_span (element->attributes[i].value)), &count);
  return count;
}

static gboolean
check_root (Reader *self, const OrrXmlElement *element)
{
  guint32 oldest = read_count (element, "readable-from");
  guint32 needed = oldest ? oldest : read_count (element, "version");

  if (!g_str_equal (element->name, orr_scene_type.name))
    return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, element->line,
                     _("is not an Orrery document: it starts with <%s>, not <orrery>"), element->name);
  if (needed > ORR_FORMAT_VERSION)
    return orr_fail (
        &self->error, ORR_ERROR_NEWER_FORMAT, self->path, element->line,
        _("needs a newer Orrery: it is in format version %u, and this one reads up to version %d"), needed,
           ORR_FORMAT_VERSION);
  if (element->space)
    return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, element->line,
                     _("<orrery> must be in no namespace, but is in “%s”"), element->space);
  return !self->only_root;
}

static OrrNode *
append (Reader *self, const OrrType *type)
{
  OrrNode *node =
      self->n_nodes++ < MIN_SLAB_NODES ? orr_node_new (type, 0) : orr_node_new_in (&self->slab, type, 0);

  orr_document_append (self->parent, node);
  return node;
}

/* NULL for one that is not known here. */
static const OrrType *
find_type (Reader *self, const OrrXmlElement *element)
{
  const OrrType *type =
      element->space ? NULL : orr_registry_find (orr_document_get_registry (self->document), element->name);

  if (type && orr_type_can_hold (self->parent->type, type))
    return type;
  if (!element->space)
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, element->line,
                      _("<%s> is not known inside <%s>; it is kept, but has no effect"), element->name,
                         self->parent->type->name);
  return NULL;
}

static OrrXmlVerdict
on_open (gpointer data, const OrrXmlElement *element)
{
  Reader *self = data;
  const OrrType *type = self->parent ? find_type (self, element) : &orr_scene_type;

  if (!type)
    return ORR_XML_KEEP;
  if (!self->parent && !check_root (self, element))
    return ORR_XML_STOP;
  if (self->depth++ > ORR_MAX_DEPTH)
    {
      orr_fail (&self->error, ORR_ERROR_INVALID, self->path, element->line,
                _("elements are nested deeper than the limit of %d"), ORR_MAX_DEPTH);
      return ORR_XML_STOP;
    }
  self->parent = self->parent ? append (self, type) : self->root;
  self->parent->line = element->line;
  if (!read_attributes (self, self->parent, element))
    return ORR_XML_STOP;
  if (self->parent->id == 0)
    g_ptr_array_add (self->without_id, self->parent);
  if (orr_type_find_content (type) >= 0)
    self->content = g_string_new (NULL);
  return ORR_XML_READ;
}

static gboolean
on_text (gpointer data, OrrSpan text)
{
  Reader *self = data;

  if (self->content)
    g_string_append_len (self->content, text.start, (gssize) orr_span_length (text));
  return self->content != NULL;
}

static void
read_content (Reader *self)
{
  g_autoptr (GString) between = g_steal_pointer (&self->content);
  g_autofree char *text = orr_xml_content_read (orr_span (between->str));

  if (*text)
    read_property (self, self->parent, (guint) orr_type_find_content (self->parent->type), text);
}

static void
on_close (gpointer data)
{
  Reader *self = data;

  if (self->content)
    read_content (self);
  self->parent = self->parent->parent;
  self->depth--;
}

static void
on_keep (gpointer data, const char *xml, guint line)
{
  Reader *self = data;
  OrrNode *node;

  if (!self->parent)
    {
      extend (self->root, self->root->line ? "#after" : "#before", xml, "\n");
      return;
    }
  if (g_str_has_prefix (xml, "=======") || g_str_has_prefix (xml, "&gt;&gt;&gt;&gt;&gt;&gt;&gt;"))
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, line, "%s",
                      _("a Git conflict marker was left here; it is kept, but has no effect"));
  if (self->content && orr_span_is_empty (orr_span_trim (orr_span (self->content->str))))
    g_string_truncate (self->content, 0);
  node = append (self, &orr_foreign_type);
  orr_node_init (node, "#xml", (OrrDatum){ .text = xml });
  g_ptr_array_add (self->without_id, node);
}

/* It is the same at every reading of the file. It waits until all written ids are known, since an element
 * further down may have stood in this place when it was given its id. */
static void
derive_id (Reader *self, OrrNode *node)
{
  node->id = orr_hash_mix (node->parent->id, orr_node_get_index (node));
  while (node->id == 0 || orr_document_lookup (self->document, node->id))
    node->id++;
  orr_document_index (self->document, node);
}

static void
refuse_reference (Reader *self, const Reference *reference, const OrrProperty *property)
{
  const OrrNode *node = reference->node;
  g_autoptr (GPtrArray) targets = orr_references_list (self->document, node, property);
  OrrLikeness likeness = orr_likeness_make (reference->text);

  for (guint i = 0; i < targets->len; i++)
    if (orr_type_find (((const OrrNode *) targets->pdata[i])->type, "name") >= 0)
      orr_likeness_consider (&likeness, orr_node_get (targets->pdata[i], "name")->text);
  orr_fail (&self->error, ORR_ERROR_INVALID, self->path, node->line,
            likeness.nearest
            ? _("“%s” refers to “%s”, and no %s has that id or name; did you mean “%s”?")
            : _("“%s” refers to “%s”, and no %s has that id or name"), property->name, reference->text,
                 g_str_equal (property->name, "instance-of") ? "definition" : property->target,
                 likeness.nearest);
}

/* By id, or else by name among the children and siblings of the node that refers. */
static void
resolve (Reader *self, const Reference *reference)
{
  OrrNode *node = reference->node;
  const OrrProperty *property = &node->type->properties[reference->property];
  const OrrType *type = orr_registry_find (orr_document_get_registry (self->document), property->target);
  const OrrNode *scope = orr_type_can_hold (node->type, type) ? node : node->parent;
  gboolean is_word;
  OrrId id = parse_id (reference->text, &is_word);
  const OrrNode *target = orr_document_lookup (self->document, id);
  gboolean is_sure = target && (!is_word || (target->type == type && target->parent == scope));
  const OrrNode *named = is_sure ? NULL : orr_node_find_named_child (scope, type, reference->text);

  if (!named && !target && is_word)
    named = orr_references_find (self->document, node, property, reference->text);
  node->values[reference->property].id = named ? named->id : id;
  if (is_word && !named && !target)
    refuse_reference (self, reference, property);
}

static gboolean
read_text (Reader *self, OrrSpan text)
{
  static const OrrXmlHandler handler = { on_open, on_close, on_keep, on_text };
  g_autoptr (GError) broken = NULL;

  self->document = orr_document_new ();
  self->root = (OrrNode *) orr_document_get_root (self->document);
  self->references = orr_array_new (sizeof (Reference), reference_clear);
  self->strangers = orr_strangers_new ();
  self->without_id = g_ptr_array_new ();
  if (!orr_xml_parser_run (text, self->path, &handler, self, &broken) && !self->error)
    self->error = g_steal_pointer (&broken);
  for (guint i = 0; i < self->without_id->len && !self->error; i++)
    derive_id (self, self->without_id->pdata[i]);
  for (guint i = 0; i < self->references->len && !self->error; i++)
    resolve (self, &g_array_index (self->references, Reference, i));
  if (self->error)
    return FALSE;
  orr_strangers_excuse (self->strangers, self->document, self->problems);
  orr_mapper_start (self->document);
  return TRUE;
}

OrrDocument *
orr_xml_parse (OrrSpan text, const char *name, const char *folder, GPtrArray *problems, GError **error)
{
  g_auto (Reader) reader = { name, folder, problems };
  guint conflict;

  if (read_text (&reader, text))
    return g_steal_pointer (&reader.document);
  if (reader.error->code != ORR_ERROR_NEWER_FORMAT && (conflict = orr_xml_find_conflict (text)))
    orr_fail (
        error, ORR_ERROR_INVALID, name, conflict, "%s",
        _("has Git conflict markers from an unfinished merge; choose one side of each in a text editor"));
  else
    g_propagate_error (error, g_steal_pointer (&reader.error));
  return NULL;
}

static char *
load_text (const char *path, OrrSpan *span, GError **error)
{
  /* The reader's refusals name the cause, and come before a pipe could block. */
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, error);
  char *text;
  gsize size;

  if (!reader || !g_file_get_contents (path, &text, &size, error))
    return NULL;
  *span = (OrrSpan){ text, text + size };
  return text;
}

OrrDocument *
orr_xml_load (const char *path, GPtrArray *problems, GError **error)
{
  OrrSpan span;
  g_autofree char *text = load_text (path, &span, error);
  g_autofree char *folder = orr_path_dup_folder (path);

  return text ? orr_xml_parse (span, path, folder, problems, error) : NULL;
}

gboolean
orr_xml_check_replaceable (const char *path, GError **error)
{
  OrrSpan span;
  g_autofree char *text = orr_xml_sniff (path) ? load_text (path, &span, NULL) : NULL;
  g_auto (Reader) reader = { path, .only_root = TRUE };

  if (!text || read_text (&reader, span) || reader.error->code != ORR_ERROR_NEWER_FORMAT)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&reader.error));
  return FALSE;
}

gboolean
orr_xml_sniff (const char *path)
{
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, NULL);
  g_autofree char *block = g_malloc (ORR_TEXT_BLOCK_CAPACITY);
  gssize size = reader ? orr_text_reader_read (reader, block, NULL) : 0;
  OrrSpan head = orr_span_trim ((OrrSpan){ block, block + MAX (size, 0) });

  return orr_span_has_prefix (head, "<?xml") || orr_span_has_prefix (head, "<!--") ||
         orr_span_has_prefix (head, "<orrery");
}
