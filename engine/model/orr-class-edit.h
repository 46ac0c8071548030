#pragma once

#include "model/orr-classes.h"

/* One step. It has a free name, and its class's defaults. @parent must be able to hold the class's base. */
const OrrNode *orr_edit_add_object (OrrDocument *document, const OrrClass *class, const OrrNode *parent);

/* Where such an object goes while @selection, which may be NULL, is selected: beside another of its class, or
 * else in the nearest thing that can hold it. */
const OrrNode *orr_edit_find_object_home (const OrrDocument *document, const OrrClass *class,
                                          const OrrNode *selection);

/* Within a step. Plain objects whose class is now based on models become models, with the same ids. */
void orr_edit_promote_objects (OrrDocument *document);

/* A document with copies of the <class> nodes of @document, and nothing else. */
OrrDocument *orr_classes_extract (const OrrDocument *document);

/* Within a step. Makes the <class> nodes of @document those of @classes. Nodes are matched by name, and keep
 * their ids. */
void orr_classes_adopt (OrrDocument *document, const OrrDocument *classes);
