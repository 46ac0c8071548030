#pragma once

#include "model/orr-document.h"
#include "model/orr-machine-types.h"

/* Finds the parts of a model's machine without going through the thousands of models that it may hold. */
typedef struct _OrrParts OrrParts;

/* @document is borrowed. */
OrrParts *orr_parts_new (const OrrDocument *document);
void orr_parts_free (OrrParts *self);

/* Must be told of every change, just after it is made. */
void orr_parts_follow (OrrParts *self, const OrrChange *change);

/* Those of @model in order, perhaps among its other children. Borrowed until the next call. */
const GPtrArray *orr_parts_list (OrrParts *self, const OrrNode *model);

static inline gboolean
orr_type_is_machine_part (const OrrType *type)
{
  return type == &orr_state_type || type == &orr_rule_type || type == &orr_animation_type ||
         type == &orr_variable_type || type == &orr_binding_type;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrParts, orr_parts_free)
