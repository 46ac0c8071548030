#include "model/orr-xml-parser.h"

#include "base/orr-error.h"
#include "model/orr-xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

typedef struct
{
  const char *name;
  const OrrXmlHandler *handler;
  gpointer data;
  xmlParserCtxt *context;
  GError *error;
  gboolean stopped;
  GArray *attributes;
  GString *values; /* of those, each with a zero after it */
  GString *kept;
  guint kept_line;
  guint kept_depth;
  gboolean tag_is_open; /* the last kept tag lacks its end, since it may be empty */
} Parser;

static guint
get_line (const Parser *self)
{
  return (guint) MAX (self->context->input->line, 0);
}

static void
stop (Parser *self)
{
  self->stopped = TRUE;
  xmlStopParser (self->context);
}

/* libxml2 goes on after an error, and the first is the one that helps. */
static void
on_error (void *data, const xmlError *cause)
{
  Parser *self = data;
  g_autofree char *message =
      g_strdelimit (g_utf8_make_valid (cause->message ? cause->message : "", -1), "\n", ' ');

  if (!self->error && !self->stopped && cause->level >= XML_ERR_ERROR)
    orr_fail (&self->error, ORR_ERROR_INVALID, self->name, (guint) MAX (cause->line, 0),
              _("the XML is broken: %s"), g_strstrip (message));
}

/* With no DOCTYPE there are no entities to fetch or to blow up. */
static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  Parser *self = data;

  if (!self->error)
    orr_fail (&self->error, ORR_ERROR_INVALID, self->name, get_line (self), "%s",
              _("a DOCTYPE is not allowed, since it could pull in other files"));
  stop (self);
}

static GString *
get_kept (Parser *self)
{
  if (self->kept->len == 0)
    self->kept_line = get_line (self);
  if (self->tag_is_open)
    g_string_append_c (self->kept, '>');
  self->tag_is_open = FALSE;
  return self->kept;
}

static void
hand_over_kept (Parser *self)
{
  if (self->kept_depth > 0 || self->kept->len == 0)
    return;
  self->handler->keep (self->data, g_strchomp (self->kept->str), self->kept_line);
  g_string_truncate (self->kept, 0);
}

static char *
qualify (const char *prefix, const char *name)
{
  return prefix ? g_strconcat (prefix, ":", name, NULL) : g_strdup (name);
}

void
orr_xml_attribute_append (const OrrXmlAttribute *self, GString *out)
{
  g_autofree char *name = qualify (self->prefix, self->name);

  orr_xml_append_attribute (out, name, self->value);
}

/* libxml2 gives two pointers for each namespace, and five for each attribute: name, prefix, namespace, and
 * the start and end of its value. */
static const OrrXmlAttribute *
list_attributes (Parser *self, const char **spaces, guint n_spaces, const char **attributes,
                 guint n_attributes)
{
  OrrXmlAttribute *list =
      (OrrXmlAttribute *) g_array_set_size (self->attributes, n_spaces + n_attributes)->data;
  gsize size = 0;
  char *next;

  for (gsize i = 0; i < n_spaces; i++)
    list[i] = (OrrXmlAttribute){ spaces[2 * i] ? "xmlns" : NULL, spaces[2 * i] ? spaces[2 * i] : "xmlns",
                                 spaces[2 * i + 1] ? spaces[2 * i + 1] : "" };
  for (gsize i = 0; i < n_attributes; i++)
    size += (gsize) (attributes[5 * i + 4] - attributes[5 * i + 3]) + 1;
  next = g_string_set_size (self->values, size)->str;
  for (gsize i = 0; i < n_attributes; i++, attributes += 5)
    {
      list[n_spaces + i] = (OrrXmlAttribute){ attributes[1], attributes[0], next };
      next = mempcpy (next, attributes[3], (gsize) (attributes[4] - attributes[3]));
      *next++ = '\0';
    }
  return list;
}

static void
keep_start_tag (Parser *self, const OrrXmlElement *element)
{
  g_autofree char *name = qualify (element->prefix, element->name);

  g_string_append_printf (get_kept (self), "<%s", name);
  for (guint i = 0; i < element->n_attributes; i++)
    orr_xml_attribute_append (&element->attributes[i], self->kept);
  self->tag_is_open = TRUE;
  self->kept_depth++;
}

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int n_spaces,
          const xmlChar **spaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  Parser *self = data;
  OrrXmlElement element = {
    .prefix = (const char *) prefix,
    .name = (const char *) name,
    .space = (const char *) space,
    .line = get_line (self),
    .attributes = list_attributes (self, (const char **) spaces, (guint) n_spaces, (const char **) attributes,
                                   (guint) n_attributes),
    .n_attributes = (guint) (n_spaces + n_attributes),
  };
  OrrXmlVerdict verdict;

  hand_over_kept (self);
  verdict = self->error            ? ORR_XML_STOP
            : self->kept_depth > 0 ? ORR_XML_KEEP
                                   : self->handler->open (self->data, &element);
  if (verdict == ORR_XML_KEEP)
    keep_start_tag (self, &element);
  else if (verdict == ORR_XML_STOP)
    stop (self);
}

static void
keep_end_tag (Parser *self, const char *prefix, const char *name)
{
  g_autofree char *qualified = qualify (prefix, name);

  if (self->tag_is_open)
    g_string_append (self->kept, "/>");
  else
    g_string_append_printf (self->kept, "</%s>", qualified);
  self->tag_is_open = FALSE;
  self->kept_depth--;
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
  Parser *self = data;
  gboolean was_kept = self->kept_depth > 0;

  if (was_kept)
    keep_end_tag (self, (const char *) prefix, (const char *) name);
  hand_over_kept (self);
  if (!was_kept && !self->stopped)
    self->handler->close (self->data);
}

static gboolean
offer_text (Parser *self, const xmlChar *text, int length)
{
  return self->kept_depth == 0 && self->handler->take_text &&
         self->handler->take_text (self->data,
                                   (OrrSpan){ (const char *) text, (const char *) text + length });
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Parser *self = data;
  const xmlChar *end = text + length;

  if (offer_text (self, text, length))
    return;

  while (self->kept->len == 0 && text < end && g_ascii_isspace (*text))
    text++;
  for (; text < end; text++)
    {
      const char *escaped = *text == '&'    ? "&amp;"
                            : *text == '<'  ? "&lt;"
                            : *text == '>'  ? "&gt;"
                            : *text == '\r' ? "&#13;"
                                            : NULL;

      g_string_append_len (get_kept (self), escaped ? escaped : (const char *) text, escaped ? -1 : 1);
    }
}

/* Takes @xml. */
static void
keep_whole (Parser *self, char *xml)
{
  hand_over_kept (self);
  g_string_append (get_kept (self), xml);
  hand_over_kept (self);
  g_free (xml);
}

static void
on_cdata (void *data, const xmlChar *text, int length)
{
  if (!offer_text (data, text, length))
    keep_whole (data, g_strdup_printf ("<![CDATA[%.*s]]>", length, text));
}

static void
on_comment (void *data, const xmlChar *text)
{
  keep_whole (data, g_strconcat ("<!--", text ? (const char *) text : "", "-->", NULL));
}

static void
on_instruction (void *data, const xmlChar *target, const xmlChar *text)
{
  keep_whole (data, g_strconcat ("<?", target, text ? " " : "", text ? (const char *) text : "", "?>", NULL));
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

guint
orr_xml_find_conflict (OrrSpan text)
{
  for (guint number = 1; !orr_span_is_empty (text); number++)
    {
      OrrSpan line = orr_span_split (&text, '\n');

      if (orr_span_has_prefix (line, "<<<<<<< "))
        return number;
    }
  return 0;
}

static void
parse (Parser *self, OrrSpan text)
{
  g_autoptr (xmlParserCtxt) context = xmlNewParserCtxt ();
  const char *encoding = overrule_encoding (text);

  *context->sax = (xmlSAXHandler){
    .initialized = XML_SAX2_MAGIC,
    .serror = (xmlStructuredErrorFunc) on_error,
    .internalSubset = on_doctype,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_cdata,
    .comment = on_comment,
    .processingInstruction = on_instruction,
  };
  context->userData = self;
  self->context = context;
  xmlFreeDoc (xmlCtxtReadMemory (context, text.start, (int) orr_span_length (text), NULL, encoding,
                                 XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE |
                                     (encoding ? XML_PARSE_IGNORE_ENC : 0)));
  if (!context->wellFormed && !self->stopped && !self->error)
    orr_fail (&self->error, ORR_ERROR_INVALID, self->name, 0, "%s", _("is not XML"));
}

gboolean
orr_xml_parser_run (OrrSpan text, const char *name, const OrrXmlHandler *handler, gpointer data,
                    GError **error)
{
  g_autoptr (GArray) attributes = g_array_new (FALSE, FALSE, sizeof (OrrXmlAttribute));
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GString) kept = g_string_new (NULL);
  Parser parser = { name, handler, data, .attributes = attributes, .values = values, .kept = kept };

  if (orr_span_length (text) > G_MAXINT)
    return orr_fail (error, ORR_ERROR_INVALID, name, 0, "%s", _("is larger than the limit of 2 GB"));
  if (orr_span_is_empty (orr_span_trim (text)))
    return orr_fail (error, ORR_ERROR_INVALID, name, 0, "%s", _("is empty"));
  xmlInitParser ();
  parse (&parser, text);
  if (parser.error)
    g_propagate_error (error, parser.error);
  return parser.error == NULL;
}
