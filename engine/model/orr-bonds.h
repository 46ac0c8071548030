#pragma once

#include "model/orr-slot.h"

/* A bond is one mapping at work on one object. Its subject is what it gives a function to: that object, or
 * its holder for a mapping that is aware of the schema. */

/* A mesh takes its polygons, the shape, the position and the size. */
#define ORR_BOND_MAX_TARGETS 4

typedef struct
{
  const OrrNode *mapping;
  OrrSlot source;
  OrrSlot targets[ORR_BOND_MAX_TARGETS];
  guint n_targets;                     /* 0 if the subject lacks them */
  char *results[ORR_BOND_MAX_TARGETS]; /* all NULL if the source is empty or cannot be mapped */
  GError *error;                       /* why not */
} OrrBond;

/* The bonds (OrrBond) of @subject as it is now, or NULL if it has none. */
GArray *orr_bonds_list (const OrrDocument *document, const OrrNode *subject);

/* Likewise, those that may set something in @node, which may be a parameter of their subject. */
GArray *orr_bonds_list_onto (const OrrDocument *document, const OrrNode *node);

/* Whether one of @bonds, which may be NULL, has a result for that property or field of @node. */
gboolean orr_bonds_cover (const GArray *bonds, const OrrNode *node, const OrrProperty *property);

/* Whether the targets hold the results. */
gboolean orr_bond_is_in_step (const OrrBond *self);

/* The parent of a parameter or an override, and else @node. */
const OrrNode *orr_bonds_get_subject (const OrrNode *node);
