#pragma once

#include "model/orr-bonds.h"
#include "world/orr-reconciler.h"
#include "world/orr-rendition.h"

/* How declared classes and mappings alter the facts of a node. An object's class is the declared one, each
 * field is a fact, and the results of mappings are none. A property whose name a field has taken goes by
 * "own:" and that name. <class> and <field> nodes have no facts. */

/* Like orr_rendition_translate(), at the end of the step that made @change. */
void orr_transfer_translate (const OrrDocument *document, const OrrChange *change, OrrFactFunc func,
                             gpointer data);

/* Takes @facts, which describe nodes of @document, and returns them as a world has them. */
OrrFacts *orr_transfer_convert (const OrrDocument *document, OrrFacts *facts);

/* The type of the objects of a world's @class, or NULL if it is not known. */
const OrrType *orr_transfer_find_type (const OrrDocument *document, const char *class);

/* Calls @func for each object whose facts may read differently after @changes (OrrChange), because a mapping
 * has let go of it. If they changed the classes or the mappings, that is every object, and it returns TRUE.
 */
typedef void (*OrrDisturbedFunc) (OrrId object, gpointer data);
gboolean orr_transfer_list_disturbed (const OrrDocument *document, const GArray *changes,
                                      OrrDisturbedFunc func, gpointer data);

/* For reading the values of @node, which need not be in @document yet, from @source. */
typedef struct
{
  const OrrNode *node;
  OrrFactSource source;
  gpointer data;
  const OrrClass *class; /* or NULL */
  GArray *bonds;         /* or NULL */
  GString *extras;       /* or NULL */
} OrrInlet;

OrrInlet orr_inlet_start (const OrrDocument *document, const OrrNode *node, OrrFactSource source,
                          gpointer data);
void orr_inlet_clear (OrrInlet *self);

/* Sets @text, which is borrowed and may be NULL. FALSE if a mapping decides that property. */
gboolean orr_inlet_read (OrrInlet *self, const OrrProperty *property, const char **text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrInlet, orr_inlet_clear)
