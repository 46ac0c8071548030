#pragma once

#include "model/orr-node.h"

/* A node's extras are the attributes that its type has no row for, as XML: ` rate="3" kind="a &amp; b"`. The
 * values of fields are kept there, so that all that copies, saves or journals a node carries them. */

#define ORR_EXTRAS "#attributes"

static inline const char *
orr_node_get_extras (const OrrNode *self)
{
  return self->type == &orr_foreign_type ? "" : orr_node_get (self, ORR_EXTRAS)->text;
}

/* An XML name for any @name, different for each. If @is_taken, it is not @name itself. */
char *orr_extras_make_key (const char *name, gboolean is_taken);

/* NULL if there is none. */
char *orr_extras_dup (const char *extras, const char *key);

/* A @value of NULL removes it. */
void orr_extras_set (GString *extras, const char *key, const char *value);

/* @now, with each value that went from @before to @after put back, unless it has changed again. */
char *orr_extras_revert (const char *now, const char *before, const char *after);
