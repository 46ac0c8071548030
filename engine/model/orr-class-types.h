#pragma once

#include "model/orr-type.h"

/* Classes that are declared by a document or by a world's tables, and mappings of their values. Each
 * enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_BASE_OBJECT,
  ORR_BASE_MODEL
} OrrBase;

typedef enum
{
  ORR_CONVERT_VALUE,
  ORR_CONVERT_COLOR,
  ORR_CONVERT_MESH
} OrrConversion;

extern const OrrType orr_class_type;
extern const OrrType orr_field_type;
extern const OrrType orr_object_type;
extern const OrrType orr_mapping_type;

/* In the order of OrrKind. */
extern const OrrChoice orr_field_kinds[];

/* A world keeps these in its tables of classes, and not as objects. */
static inline gboolean
orr_type_is_declaration (const OrrType *self)
{
  return self == &orr_class_type || self == &orr_field_type;
}

static inline gboolean
orr_type_shapes_classes (const OrrType *self)
{
  return orr_type_is_declaration (self) || self == &orr_mapping_type;
}

/* clang-format off */
#define CLASS_ROW \
  { "class", N_("Class"), N_("The declared class that it is of, whose fields it has as further attributes"), \
    ORR_KIND_TEXT, .flags = ORR_PROPERTY_UNLISTED },
/* clang-format on */
