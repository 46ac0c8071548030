#pragma once

#include "base/orr-span.h"
#include "model/orr-type.h"

/* A text that is saved between its element's tags: each line on a line of the file, indented as a child. */

/* The index of the property that is saved so, which is the last of its table; or -1. */
int orr_type_find_content (const OrrType *self);

/* Whole lines, for an element whose tags are indented by @indent. */
void orr_xml_content_append (GString *out, const char *text, int indent);

/* The inverse, from all that stands between the tags. Text that was laid out by hand loses its common indent.
 */
char *orr_xml_content_read (OrrSpan between);
