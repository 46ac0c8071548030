#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-path.h"
#include "base/orr-text-reader.h"
#include "model/orr-xml.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

typedef char XmlString;

static void
xml_string_free (XmlString *string)
{
  xmlFree (string);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (XmlString, xml_string_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlBuffer, xmlBufferFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

/* A reference may come before its target, so they are resolved last. */
typedef struct
{
  char *text;
  OrrId node;
  const OrrProperty *property;
} Reference;

typedef struct
{
  const char *path;
  const char *folder;
  OrrDocument *document;
  GArray *references;
  GPtrArray *problems;
  GHashTable *written_ids; /* a set of OrrId: all that the file gives */
} Reader;

static void
reference_clear (gpointer data)
{
  g_free (((Reference *) data)->text);
}

static guint
get_line (const xmlNode *element)
{
  return (guint) MAX (xmlGetLineNo (element), 0);
}

/* Sixteen hexadecimal digits are an id. Any other word stands for one. */
static OrrId
parse_id (const char *text, gboolean *is_word)
{
  OrrId id =
      strlen (text) == 16 && strspn (text, "0123456789abcdef") == 16 ? g_ascii_strtoull (text, NULL, 16) : 0;

  *is_word = id == 0;
  return id ? id : orr_hash_text (text, 0);
}

static char *
dump (xmlNode *node)
{
  g_autoptr (xmlBuffer) buffer = xmlBufferCreate ();

  xmlNodeDump (buffer, node->doc, node, 0, 0);
  return g_strstrip (g_strdup ((const char *) xmlBufferContent (buffer)));
}

static void
keep_attribute (GString *kept, const xmlNs *space, const xmlChar *name, const char *value)
{
  g_autofree char *qualified = space && space->prefix
                                   ? g_strconcat ((const char *) space->prefix, ":", name, NULL)
                                   : g_strdup ((const char *) name);

  orr_xml_append_attribute (kept, qualified, value);
}

static gboolean
read_attribute (Reader *self, OrrNode *node, const OrrProperty *property, const char *text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = NULL;
  OrrDatum datum;

  if (property->kind == ORR_KIND_REFERENCE)
    {
      if (*text)
        g_array_append_vals (self->references, &(Reference){ g_strdup (text), node->id, property }, 1);
      return TRUE;
    }
  if (property->kind == ORR_KIND_PATH && *text)
    text = path = orr_path_resolve (self->folder, text);
  if (!orr_datum_parse (property, text, &datum, &cause))
    return orr_fail (error, ORR_ERROR_INVALID, self->path, node->line, "%s", cause->message);
  orr_node_init (node, property->name, datum);
  return TRUE;
}

static gboolean
read_attributes (Reader *self, OrrNode *node, xmlNode *element, GError **error)
{
  g_autoptr (GString) kept = g_string_new (NULL);

  for (const xmlNs *space = element->nsDef; space; space = space->next)
    {
      g_autofree char *name = g_strconcat ("xmlns", space->prefix ? ":" : NULL, space->prefix, NULL);
      g_autoptr (GString) address = g_string_new ((const char *) space->href);

      /* libxml2 leaves this one character escaped. */
      g_string_replace (address, "&#38;", "&", 0);
      orr_xml_append_attribute (kept, name, address->str);
    }
  for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    {
      g_autoptr (XmlString) text = (char *) xmlNodeGetContent ((xmlNode *) attribute);
      const char *name = (const char *) attribute->name;
      int index = attribute->ns ? -1 : orr_type_find (node->type, name);

      if (index >= 0 && !read_attribute (self, node, &node->type->properties[index], text, error))
        return FALSE;
      if (index >= 0 || (!attribute->ns && g_str_equal (name, "id") && node->type != &orr_scene_type))
        continue;
      keep_attribute (kept, attribute->ns, attribute->name, text);
      if (!attribute->ns && !g_str_equal (name, "id"))
        orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, node->line,
                          _("<%s> has no attribute “%s”; it is kept, but has no effect"), node->type->name,
                             name);
    }
  orr_node_init (node, "#attributes", (OrrDatum){ .text = kept->str });
  return TRUE;
}

static void
collect_ids (Reader *self, xmlNode *element)
{
  g_autoptr (XmlString) text = (char *) xmlGetNoNsProp (element, BAD_CAST "id");
  gboolean is_word;

  if (text)
    g_hash_table_add (self->written_ids, g_memdup2 (&(OrrId){ parse_id (text, &is_word) }, sizeof (OrrId)));
  for (xmlNode *child = xmlFirstElementChild (element); child; child = xmlNextElementSibling (child))
    collect_ids (self, child);
}

/* For an element without one. It is the same at every reading of the file. An element further down may have
 * stood in this place when it was given its id. */
static OrrId
derive_id (const Reader *self, const OrrNode *parent)
{
  OrrId id = orr_hash_mix (parent->id, orr_node_count_children (parent));

  while (id == 0 || orr_document_lookup (self->document, id) ||
         g_hash_table_contains (self->written_ids, &id))
    id++;
  return id;
}

static void
keep_foreign (Reader *self, const OrrNode *parent, xmlNode *xml)
{
  g_autofree char *text = dump (xml);
  OrrNode *node;

  if (!*text)
    return;
  if (xml->type == XML_ELEMENT_NODE && !xml->ns)
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, get_line (xml),
                      _("<%s> is not known inside <%s>; it is kept, but has no effect"), xml->name,
                         parent->type->name);
  node = orr_node_new (&orr_foreign_type, derive_id (self, parent));
  orr_node_init (node, "#xml", (OrrDatum){ .text = text });
  orr_document_insert (self->document, node, parent, NULL);
}

static gboolean read_children (Reader *self, const OrrNode *parent, xmlNode *element, GError **error);

static gboolean
read_element (Reader *self, const OrrNode *parent, const OrrType *type, xmlNode *element, GError **error)
{
  g_autoptr (XmlString) written_id = (char *) xmlGetNoNsProp (element, BAD_CAST "id");
  gboolean is_word = FALSE;
  g_autoptr (OrrNode) node = orr_node_new (type, written_id && *written_id ? parse_id (written_id, &is_word)
                                                                           : derive_id (self, parent));
  const OrrNode *twin = orr_document_lookup (self->document, node->id);

  node->line = get_line (element);
  if (twin)
    return orr_fail (error, ORR_ERROR_INVALID, self->path, node->line,
                     _("the id “%s” is already used on line %u"), written_id, twin->line);
  if (is_word)
    orr_node_init (node, "#id", (OrrDatum){ .text = written_id });
  return read_attributes (self, node, element, error) &&
         read_children (self, orr_document_insert (self->document, g_steal_pointer (&node), parent, NULL),
                        element, error);
}

static gboolean
read_children (Reader *self, const OrrNode *parent, xmlNode *element, GError **error)
{
  for (xmlNode *child = element->children; child; child = child->next)
    {
      const OrrType *type =
          child->type == XML_ELEMENT_NODE && !child->ns
              ? orr_registry_find (orr_document_get_registry (self->document), (const char *) child->name)
              : NULL;

      if (type && orr_type_can_hold (parent->type, type))
        {
          if (!read_element (self, parent, type, child, error))
            return FALSE;
        }
      else if (!xmlIsBlankNode (child) || child->type == XML_CDATA_SECTION_NODE)
        keep_foreign (self, parent, child);
    }
  return TRUE;
}

/* By id, or else by name among the children and siblings of the node that refers. */
static gboolean
resolve (Reader *self, const Reference *reference, GError **error)
{
  const OrrNode *node = orr_document_lookup (self->document, reference->node);
  const OrrType *type =
      orr_registry_find (orr_document_get_registry (self->document), reference->property->target);
  gboolean is_word;
  OrrId id = parse_id (reference->text, &is_word);
  const OrrNode *named = orr_node_find_named_child (
      orr_type_can_hold (node->type, type) ? node : node->parent, type, reference->text);
  const OrrNode *target = orr_document_lookup (self->document, id);

  if (named && (!target || target->type != type || target->parent != named->parent))
    id = named->id;
  else if (is_word && !target)
    return orr_fail (error, ORR_ERROR_INVALID, self->path, node->line,
                     _("“%s” refers to “%s”, and no %s has that id or name"), reference->property->name,
                        reference->text, type->name);
  orr_document_set (self->document, node, reference->property->name, (OrrDatum){ .id = id });
  return TRUE;
}

/* The comments on one side of the root element, a line each. */
static char *
dump_between (xmlNode *first, const xmlNode *end)
{
  GString *text = g_string_new (NULL);

  for (xmlNode *node = first; node != end; node = node->next)
    {
      g_autofree char *line = dump (node);

      g_string_append_printf (text, "%s\n", line);
    }
  return g_string_free (text, FALSE);
}

static guint32
read_count (xmlNode *element, const char *name)
{
  g_autoptr (XmlString) text = (char *) xmlGetNoNsProp (element, BAD_CAST name);
  guint32 count = 0;

  return text && orr_count_parse (orr_span_trim (orr_span (text)), &count) ? count : 0;
}

static gboolean
read_root (Reader *self, xmlNode *element, GError **error)
{
  const OrrNode *root = orr_document_get_root (self->document);
  g_autoptr (OrrNode) values = orr_node_copy (root);
  g_autofree char *before = dump_between (element->doc->children, element);
  g_autofree char *after = dump_between (element->next, NULL);
  guint32 needed = read_count (element, "readable-from") ? read_count (element, "readable-from")
                                                         : read_count (element, "version");

  values->line = get_line (element);
  if (!xmlStrEqual (element->name, BAD_CAST orr_scene_type.name))
    return orr_fail (error, ORR_ERROR_INVALID, self->path, values->line,
                     _("is not an Orrery document: it starts with <%s>, not <orrery>"), element->name);
  if (needed > ORR_FORMAT_VERSION)
    return orr_fail (
        error, ORR_ERROR_NEWER_FORMAT, self->path, values->line,
        _("needs a newer Orrery: it is in format version %u, and this one reads up to version %d"), needed,
           ORR_FORMAT_VERSION);
  if (element->ns)
    return orr_fail (error, ORR_ERROR_INVALID, self->path, values->line,
                     _("<orrery> must be in no namespace, but is in “%s”"), element->ns->href);
  if (!read_attributes (self, values, element, error))
    return FALSE;
  orr_node_init (values, "#before", (OrrDatum){ .text = before });
  orr_node_init (values, "#after", (OrrDatum){ .text = after });
  for (guint i = 0; i < root->type->n_properties; i++)
    orr_document_set (self->document, root, root->type->properties[i].name, values->values[i]);
  collect_ids (self, element);
  if (!read_children (self, root, element, error))
    return FALSE;
  for (guint i = 0; i < self->references->len; i++)
    if (!resolve (self, &g_array_index (self->references, Reference, i), error))
      return FALSE;
  return TRUE;
}

/* libxml2 goes on after an error, and the first is the one that helps. */
typedef struct
{
  const char *path;
  GError *error;
} Parse;

static void
note_error (void *context, const xmlError *cause)
{
  Parse *parse = ((xmlParserCtxt *) context)->_private;
  g_autofree char *message =
      g_strdelimit (g_utf8_make_valid (cause->message ? cause->message : "", -1), "\n", ' ');

  if (!parse->error && cause->level >= XML_ERR_ERROR)
    orr_fail (&parse->error, ORR_ERROR_INVALID, parse->path, (guint) MAX (cause->line, 0),
              _("the XML is broken: %s"), g_strstrip (message));
}

static void
refuse_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  xmlParserCtxt *context = data;
  Parse *parse = context->_private;

  if (!parse->error)
    orr_fail (&parse->error, ORR_ERROR_INVALID, parse->path, (guint) context->input->line, "%s",
              _("a DOCTYPE is not allowed in an Orrery document"));
  xmlStopParser (context);
}

static GBytes *
load_bytes (const char *path, GError **error)
{
  /* The reader's refusals name the cause, and come before a pipe could block. */
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, error);
  char *data;
  gsize size;

  return reader && g_file_get_contents (path, &data, &size, error) ? g_bytes_new_take (data, size) : NULL;
}

/* An editor that saves in another encoding leaves the declaration as it was. Returns the encoding to use in
 * its place, or NULL to trust it. */
static const char *
overrule_encoding (OrrSpan text)
{
  gsize size = orr_span_length (text);
  g_autofree char *head = g_ascii_strdown (text.start, (gssize) MIN (size, 100));
  gboolean says_utf8 = !strstr (head, "encoding") || strstr (head, "utf-8");

  if (memchr (text.start, '\0', size))
    return NULL;
  if (!g_utf8_validate_len (text.start, size, NULL))
    return says_utf8 && !orr_span_has_prefix (text, "\xef\xbb\xbf") ? "ISO-8859-1" : NULL;
  return strstr (head, "utf-16") ? "UTF-8" : NULL;
}

static xmlDoc *
parse_text (OrrSpan text, const char *path, GError **error)
{
  g_autoptr (xmlParserCtxt) context = NULL;
  g_autoptr (xmlDoc) xml = NULL;
  Parse parse = { .path = path };
  const char *encoding;
  gsize size = orr_span_length (text);
  if (size > G_MAXINT || orr_span_is_empty (orr_span_trim (text)))
    {
      orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                size > G_MAXINT ? _("is larger than the limit of 2 GB") : _("is empty"));
      return NULL;
    }
  xmlInitParser ();
  context = xmlNewParserCtxt ();
  context->_private = &parse;
  context->sax->serror = (xmlStructuredErrorFunc) note_error;
  context->sax->internalSubset = refuse_doctype;
  encoding = overrule_encoding (text);
  xml = xmlCtxtReadMemory (context, text.start, (int) size, NULL, encoding,
                           XML_PARSE_NONET | XML_PARSE_BIG_LINES | (encoding ? XML_PARSE_IGNORE_ENC : 0));
  if (!xml && !parse.error)
    orr_fail (&parse.error, ORR_ERROR_INVALID, path, 0, "%s", _("is not XML"));
  if (!xml || parse.error)
    {
      g_propagate_error (error, parse.error);
      return NULL;
    }

  /* Otherwise kept elements would have their letters turned into character references. */
  xmlFree ((xmlChar *) xml->encoding);
  xml->encoding = xmlStrdup (BAD_CAST "UTF-8");
  return g_steal_pointer (&xml);
}

OrrDocument *
orr_xml_parse (OrrSpan text, const char *path, const char *folder, GPtrArray *problems, GError **error)
{
  g_autoptr (xmlDoc) xml = parse_text (text, path, error);
  g_autoptr (OrrDocument) document = orr_document_new ();
  g_autoptr (GArray) references = orr_array_new (sizeof (Reference), reference_clear);

  g_autoptr (GHashTable) written_ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Reader reader = { path, folder, document, references, problems, written_ids };

  if (!xml)
    return NULL;
  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  if (!read_root (&reader, xmlDocGetRootElement (xml), error))
    return NULL;
  orr_document_commit (document);
  return g_steal_pointer (&document);
}

OrrDocument *
orr_xml_load (const char *path, GPtrArray *problems, GError **error)
{
  g_autoptr (GBytes) bytes = load_bytes (path, error);
  g_autofree char *folder = orr_path_dup_folder (path);
  gsize size = 0;
  const char *text = bytes ? g_bytes_get_data (bytes, &size) : NULL;

  return bytes ? orr_xml_parse ((OrrSpan){ text, text + size }, path, folder, problems, error) : NULL;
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
