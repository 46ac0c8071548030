#pragma once

#include "model/orr-document.h"
#include "world/orr-facts.h"

/* How nodes read as facts, and facts as nodes. */

/* NULL for the property's default. */
char *orr_rendition_format_value (const OrrProperty *property, OrrDatum value);

/* @text may be NULL. Text in @value is borrowed. On failure @value is the default. */
gboolean orr_rendition_parse_value (const OrrProperty *property, const char *text, OrrDatum *value,
                                    GError **error);

char *orr_rendition_format_place (OrrId parent, const char *key);

/* The key is borrowed. FALSE for NULL. */
gboolean orr_rendition_parse_place (const char *text, OrrId *parent, const char **key);

/* Adds the facts of @node and of all that it holds, parents first. */
void orr_rendition_describe (const OrrNode *node, OrrFacts *facts);

/* Calls @func for each fact that @change sets or ends. */
typedef void (*OrrFactFunc) (const OrrFact *fact, gpointer data);
void orr_rendition_translate (const OrrChange *change, OrrFactFunc func, gpointer data);
