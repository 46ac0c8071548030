#pragma once

#include "model/orr-document.h"

/* The choice of behaviour that leaves @property without effect in @self, or NULL. */
static inline const OrrProperty *
orr_xml_find_disabler (const OrrNode *self, const OrrProperty *property)
{
  const OrrProperty *choice = orr_node_uses (self, property)
                                  ? NULL
                                  : &self->type->properties[orr_type_find (self->type, property->when)];

  return choice && choice->kind == ORR_KIND_CHOICE && (choice->flags & ORR_PROPERTY_BEHAVIOR) ? choice : NULL;
}
