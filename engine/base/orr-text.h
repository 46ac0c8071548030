#pragma once

#include "base/orr-span.h"

/* Appends @text as printable UTF-8. What is not UTF-8 is read as Windows-1252, a superset of Latin-1. */
void orr_text_append (GString *out, OrrSpan text);
char *orr_text_dup (OrrSpan text);

/* @text on one line of at most @max_characters, for quoting in a message. */
char *orr_text_dup_excerpt (OrrSpan text, guint max_characters);

/* A whole text file as UTF-8 with LF line ends, however it was saved. Refuses more than 256 MB. */
char *orr_text_load (const char *path, GError **error);

/* Appends @text as a quoted JSON string. */
void orr_text_append_json (GString *out, const char *text);
