#pragma once

#include "model/orr-classes.h"

/* Somewhere that a node keeps a value: a property of its type, or a field of its class. */
typedef struct
{
  const OrrNode *node; /* NULL if there is no such place */
  const OrrProperty *property;
  const OrrField *field; /* NULL for a property of the type */
} OrrSlot;

/* The field called @name, or else the property: what a world's attribute of that name is. */
OrrSlot orr_slot_find_stored (const OrrDocument *document, const OrrNode *node, const char *name);

/* The value of the parameter called @name, or else the property, or else the field. */
OrrSlot orr_slot_find_functional (const OrrDocument *document, const OrrNode *node, const char *name);

/* The property alone. */
OrrSlot orr_slot_find_built_in (const OrrNode *node, const char *name);

/* NULL if it is empty, or is no place. */
char *orr_slot_dup_text (OrrSlot self);

/* @text as the slot would give it back, or NULL if it cannot hold that. */
char *orr_slot_normalize (OrrSlot self, const char *text, GError **error);

/* Within a step. NULL is the default, and text that does not fit changes nothing. */
void orr_slot_set_text (OrrSlot self, OrrDocument *document, const char *text);

static inline gboolean
orr_slot_equal (OrrSlot a, OrrSlot b)
{
  return a.node == b.node && a.property == b.property;
}
