#pragma once

#include "base/orr-color.h"

/* Random, or derived from a name by an importer. Zero refers to nothing. */
typedef guint64 OrrId;

typedef enum
{
  ORR_KIND_BOOLEAN,
  ORR_KIND_INTEGER,
  ORR_KIND_REAL,
  ORR_KIND_VECTOR,
  ORR_KIND_COLOR,
  ORR_KIND_CHOICE,
  ORR_KIND_TEXT,
  ORR_KIND_PATH,      /* absolute in memory, relative in a file */
  ORR_KIND_REFERENCE, /* to a node, by id */
} OrrKind;

/* A property's value. Booleans, integers, colours and choices are held in "integer"; a colour of 0 is
 * automatic. */
typedef union
{
  gint64 integer;
  double real;
  double vector[3];
  const char *text; /* never NULL */
  OrrId id;
} OrrDatum;

typedef struct
{
  const char *name; /* in files */
  const char *label;
} OrrChoice;

typedef enum
{
  ORR_PROPERTY_INTERNAL = 1 << 0, /* neither an attribute nor in the inspector */
  ORR_PROPERTY_ALWAYS_SAVED = 1 << 1,
  ORR_PROPERTY_UNLISTED = 1 << 2, /* not in the inspector */
  ORR_PROPERTY_LOGIC = 1 << 3,    /* visual states depend on it */
  ORR_PROPERTY_LOOK = 1 << 4,     /* at the top of a model's inspector */
  ORR_PROPERTY_DIAGRAM = 1 << 5,  /* only a diagram depends on it */
  ORR_PROPERTY_BEHAVIOR = 1 << 6, /* a run depends on it */
  ORR_PROPERTY_CONTENT = 1 << 7,  /* a text of many lines, saved between the element's tags */
} OrrPropertyFlags;

/* What the inspector can offer for a text or a path. */
typedef enum
{
  ORR_HINT_NONE,
  ORR_HINT_PORT,
  ORR_HINT_LOG,
  ORR_HINT_MODEL,
  ORR_HINT_PALETTE,
  ORR_HINT_MESH,
  ORR_HINT_IMAGE,
  ORR_HINT_KEY,
  ORR_HINT_VALUE, /* one of those on the node's port */
  ORR_HINT_EXPRESSION,
  ORR_HINT_STATEMENTS,
  ORR_HINT_TEMPLATE /* text with expressions in braces */
} OrrHint;

/* One row of a type's table. XML, the schema, the reference page and the inspector are all made from these.
 * Labels and help are untranslated; pass them through gettext. The fields are in the order that reads best in
 * a table. */
typedef struct /* NOLINT(clang-analyzer-optin.performance.Padding) */
{
  const char *name;
  const char *label;
  const char *help;
  OrrKind kind;
  OrrDatum initial;
  const char *unit;
  double min, max;          /* of a number or of each part of a vector; unlimited when equal */
  double step;              /* in the inspector */
  const OrrChoice *choices; /* ends with a NULL name */
  const char *target;       /* the type that a reference is to */
  const char *unset;        /* what an empty value means, as a label */
  OrrHint hint;
  const char *when; /* it matters only when the choice of this name… */
  guint when_is;    /* …is one of these bits */
  OrrPropertyFlags flags;
  const char *section; /* the heading that the inspector lists it under, or NULL */
} OrrProperty;

typedef struct
{
  const char *name;
  const char *label;
  const char *help;
  const OrrProperty *properties;
  guint n_properties;
  const char *const *children; /* the names of the types that it may hold; ends with NULL */
} OrrType;

/* The index of a property, or -1. */
int orr_type_find (const OrrType *self, const char *name);
gboolean orr_type_can_hold (const OrrType *self, const OrrType *child);

static inline gboolean
orr_property_has_text (const OrrProperty *self)
{
  return self->kind == ORR_KIND_TEXT || self->kind == ORR_KIND_PATH;
}

/* Of an integer or a real, or one @part of a vector. */
static inline double
orr_datum_get_number (const OrrProperty *property, OrrDatum datum, guint part)
{
  return property->kind == ORR_KIND_INTEGER ? (double) datum.integer
         : property->kind == ORR_KIND_REAL  ? datum.real
                                            : datum.vector[part];
}

/* A copy that owns its text. */
OrrDatum orr_datum_copy (const OrrProperty *property, OrrDatum datum);
void orr_datum_clear (const OrrProperty *property, OrrDatum *datum);
gboolean orr_datum_equal (const OrrProperty *property, OrrDatum a, OrrDatum b);

/* Holds numbers and choices within the property's range. */
OrrDatum orr_datum_clamp (const OrrProperty *property, OrrDatum datum);

/* As files hold it. A reference is its id in hexadecimal. */
char *orr_datum_format (const OrrProperty *property, OrrDatum datum);

/* The inverse, except for references. Text in @out is borrowed from @text. The error says what was expected.
 */
gboolean orr_datum_parse (const OrrProperty *property, const char *text, OrrDatum *out, GError **error);

/* The values that @property accepts, in words. */
char *orr_property_describe_values (const OrrProperty *property);
