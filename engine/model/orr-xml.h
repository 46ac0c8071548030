#pragma once

#include "base/orr-problems.h"
#include "model/orr-document.h"

/* Orrery's own file format; see docs/file-format.md. */

#define ORR_FORMAT_VERSION 1

/* Paths in the file are read from its folder. What is kept without being understood goes to @problems. */
OrrDocument *orr_xml_load (const char *path, GPtrArray *problems, GError **error);

/* The same for text in memory. Messages call it @name, and its paths are read from @folder. */
OrrDocument *orr_xml_parse (OrrSpan text, const char *name, const char *folder, GPtrArray *problems,
                            GError **error);

/* The text of @document as a file in @folder. */
GString *orr_xml_write (const OrrDocument *document, const char *folder);

/* Atomic. It refuses to replace a file that only a later version can read. */
gboolean orr_xml_save (const OrrDocument *document, const char *path, GError **error);

/* That refusal by itself. */
gboolean orr_xml_check_replaceable (const char *path, GError **error);

/* Whether @path starts like XML, rather than like a log. */
gboolean orr_xml_sniff (const char *path);

/* Appends @value, escaped for an element or an attribute. */
void orr_xml_append_text (GString *out, const char *value);

/* Appends ` name="value"`, escaped. */
void orr_xml_append_attribute (GString *out, const char *name, const char *value);
