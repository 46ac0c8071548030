#pragma once

#include "model/orr-class-types.h"
#include "model/orr-field.h"

/* What a document's <class> and <mapping> nodes add to the built-in types. An object of a declared class is
 * an ordinary <object> or <model> that names it, so no node's type ever depends on a document. All that is
 * returned here is valid until one of those nodes changes. */

typedef struct
{
  char *name;
  char *label;
  const OrrType *base;  /* the type of its objects */
  gboolean is_built_in; /* it only adds to that type */
  GPtrArray *fields;    /* OrrField, with those that it inherits */
  GPtrArray *matched;   /* OrrField: declared, but the base has them with the same name and type */
  GPtrArray *mappings;  /* copies of the <mapping> nodes that read its objects */
} OrrClass;

/* All of them (OrrClass). */
const GPtrArray *orr_classes_list (const OrrDocument *document);

/* The type that a class of that name adds to, or NULL. */
const OrrType *orr_classes_find_built_in (const OrrDocument *document, const char *name);

/* NULL if nothing is declared or mapped for it. */
const OrrClass *orr_classes_find (const OrrDocument *document, const char *name);

/* The class that @node names, or else what was added to its type, or else NULL. It need not be in @document.
 */
const OrrClass *orr_classes_get (const OrrDocument *document, const OrrNode *node);

/* The label of its class, or else that of its type. */
const char *orr_classes_get_label (const OrrDocument *document, const OrrNode *node);
gboolean orr_classes_have_mappings (const OrrDocument *document);

/* Empty if it names none. */
const char *orr_node_get_class_name (const OrrNode *self);

/* NULL if there is none. */
const OrrField *orr_fields_find (const GPtrArray *fields, const char *name);

/* Whether a class or a field can have @name. Worlds use some prefixes for other facts. */
gboolean orr_class_name_is_usable (const char *name);
gboolean orr_field_name_is_usable (const char *name);

/* Whether @name is that of a field which a substituting mapping stands in for. */
gboolean orr_class_substitutes (const OrrClass *self, const char *name);

/* The name of what @mapping sets in a node of @type. */
char *orr_mapping_dup_target (const OrrNode *mapping, const OrrType *type);

static inline gboolean
orr_mapping_is_aware (const OrrNode *mapping)
{
  return orr_node_get (mapping, "schema")->integer != 0;
}

static inline gboolean
orr_mapping_is_two_way (const OrrNode *mapping)
{
  return orr_node_get (mapping, "direction")->integer != 0;
}

static inline OrrConversion
orr_mapping_get_conversion (const OrrNode *mapping)
{
  return (OrrConversion) orr_node_get (mapping, "as")->integer;
}
