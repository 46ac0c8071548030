#pragma once

#include "base/orr-span.h"

/* Turns the bytes of a document into events, whatever their encoding. It builds no tree, which would take
 * longer than all the rest of opening. */

typedef struct
{
  const char *prefix; /* or NULL; "xmlns" for a declaration of one */
  const char *name;
  const char *value;
} OrrXmlAttribute;

typedef struct
{
  const char *prefix;
  const char *name;
  const char *space; /* its namespace, or NULL */
  guint line;
  const OrrXmlAttribute *attributes; /* declarations of namespaces first */
  guint n_attributes;
} OrrXmlElement;

typedef enum
{
  ORR_XML_READ,
  ORR_XML_KEEP, /* it comes, with all that it holds, to keep() */
  ORR_XML_STOP,
} OrrXmlVerdict;

typedef struct
{
  OrrXmlVerdict (*open) (gpointer data, const OrrXmlElement *element);
  void (*close) (gpointer data);
  /* A comment, an instruction, loose text or a kept element, as XML. */
  void (*keep) (gpointer data, const char *xml, guint line);
  /* Offers a piece of the text in an element that is read; FALSE leaves it to keep(). It may be NULL. */
  gboolean (*take_text) (gpointer data, OrrSpan text);
} OrrXmlHandler;

/* FALSE if @text is not well formed up to where @handler stops. Messages call it @name. */
gboolean orr_xml_parser_run (OrrSpan text, const char *name, const OrrXmlHandler *handler, gpointer data,
                             GError **error);

/* Appends the attribute as XML, with a space before it. */
void orr_xml_attribute_append (const OrrXmlAttribute *self, GString *out);

/* The number of the first line of @text that a merge has marked, or 0. */
guint orr_xml_find_conflict (OrrSpan text);
