#pragma once

#include "base/orr-color.h"
#include "expr/orr-arena.h"

#include <math.h>

/* What would be larger than these is undefined, which bounds the time and the memory of any run. */
#define ORR_EXPR_MAX_STRING 4096
#define ORR_EXPR_MAX_ITEMS 65536

typedef enum
{
  ORR_EXPR_UNDEFINED, /* a value of any type may be */
  ORR_EXPR_BOOLEAN,
  ORR_EXPR_INTEGER,
  ORR_EXPR_REAL,
  ORR_EXPR_ENUM,
  ORR_EXPR_STRING,
  ORR_EXPR_VECTOR,
  ORR_EXPR_ARRAY,
  ORR_EXPR_COLOR,
  ORR_EXPR_RECORD,
  ORR_EXPR_MODEL,
  ORR_EXPR_ANY, /* only a type: that of what is not known until it runs, such as a value from a log */
} OrrExprKind;

typedef struct
{
  char *name;
  GStrv members;
  guint n_members;
  struct _OrrExprScope *scope; /* in which its members are constants, or NULL */
} OrrExprEnum;

typedef struct
{
  OrrExprKind kind;
  OrrExprKind element;            /* of an array */
  const OrrExprEnum *enumeration; /* of an enumeration, or of an array of its members */
  guint64 body;                   /* of a model, or an array of them: the caller's name for its sort, or 0 */
} OrrExprType;

/* What it points to is borrowed, and never changes. */
typedef struct _OrrExprValue OrrExprValue;
typedef struct _OrrExprField OrrExprField;

struct _OrrExprValue
{
  OrrExprKind kind;
  guint32 length; /* of a string, an array or a record; which member of an enumeration; a model's entity */
  union
  {
    gint64 integer; /* also a boolean, a colour, or a model's serial */
    double real;    /* never NaN */
    const OrrExprEnum *enumeration;
    const char *text;
    const double *parts; /* x, y and z */
    const OrrExprValue *items;
    const OrrExprField *fields;
  };
};

struct _OrrExprField
{
  const char *name;
  OrrExprValue value;
};

#define ORR_EXPR_TYPE(kind) ((OrrExprType){ (kind), ORR_EXPR_ANY, NULL })
#define ORR_EXPR_NOTHING ((OrrExprValue){ ORR_EXPR_UNDEFINED })

/* Such as "an integer", translated. Free it. */
char *orr_expr_type_describe (OrrExprType type);

/* Whether a value of @from may stand where @to is wanted. */
gboolean orr_expr_type_fits (OrrExprType from, OrrExprType to);

/* @value as a @type, or undefined. A number is true unless it is 0, rounds to an integer, and counts the
 * members of an enumeration from 0; two or three make a vector. */
OrrExprValue orr_expr_convert (OrrExprValue value, OrrExprType type, OrrArena *arena);

/* Undefined equals itself alone, and a member of an enumeration also equals its name and its number. */
gboolean orr_expr_equal (OrrExprValue a, OrrExprValue b);

/* A copy that points only into @arena, and to its enumeration. */
OrrExprValue orr_expr_copy (OrrExprValue value, OrrArena *arena);

/* These are undefined when too large. @items are copied, but not what they point to. */
OrrExprValue orr_expr_vector (double x, double y, double z, OrrArena *arena);
OrrExprValue orr_expr_array (const OrrExprValue *items, guint n_items, OrrArena *arena);

/* Likewise. The names differ. */
OrrExprValue orr_expr_record (const OrrExprField *fields, guint n_fields, OrrArena *arena);

/* The field of @record with that name, or NULL. */
const OrrExprField *orr_expr_find_field (OrrExprValue record, const char *name);

/* Two strings, or two arrays, end to end. */
OrrExprValue orr_expr_join (OrrExprValue a, OrrExprValue b, OrrArena *arena);

static inline OrrExprValue
orr_expr_boolean (gboolean truth)
{
  return (OrrExprValue){ ORR_EXPR_BOOLEAN, .integer = truth != FALSE };
}

static inline OrrExprValue
orr_expr_integer (gint64 integer)
{
  return (OrrExprValue){ ORR_EXPR_INTEGER, .integer = integer };
}

static inline OrrExprValue
orr_expr_real (double real)
{
  return isnan (real) ? ORR_EXPR_NOTHING : (OrrExprValue){ ORR_EXPR_REAL, .real = real };
}

/* An integer if it is one exactly. */
static inline OrrExprValue
orr_expr_number (double number)
{
  return fabs (number) < 0x1p53 && (double) (gint64) number == number ? orr_expr_integer ((gint64) number)
                                                                      : orr_expr_real (number);
}

static inline OrrExprValue
orr_expr_color (OrrColor color)
{
  return (OrrExprValue){ ORR_EXPR_COLOR, .integer = color };
}

static inline OrrExprValue
orr_expr_string (OrrSpan text)
{
  return (OrrExprValue){ ORR_EXPR_STRING, (guint32) orr_span_length (text), .text = text.start };
}

static inline OrrExprValue
orr_expr_member (const OrrExprEnum *enumeration, guint index)
{
  return (OrrExprValue){ ORR_EXPR_ENUM, index, .enumeration = enumeration };
}

/* @serial tells apart the models that take the place of one @entity in turn; it is 0 for one of the document.
 */
static inline OrrExprValue
orr_expr_model (guint32 entity, guint64 serial)
{
  return (OrrExprValue){ ORR_EXPR_MODEL, entity, .integer = (gint64) serial };
}

/* Whether it points to memory, so that keeping it takes orr_expr_copy(). */
static inline gboolean
orr_expr_is_borrowed (OrrExprValue value)
{
  return (value.kind >= ORR_EXPR_STRING && value.kind <= ORR_EXPR_ARRAY) || value.kind == ORR_EXPR_RECORD;
}

static inline gboolean
orr_expr_is_number (OrrExprValue value)
{
  return value.kind == ORR_EXPR_INTEGER || value.kind == ORR_EXPR_REAL;
}

/* NaN for what is no number. */
static inline double
orr_expr_get_real (OrrExprValue value)
{
  return value.kind == ORR_EXPR_REAL      ? value.real
         : value.kind == ORR_EXPR_INTEGER ? (double) value.integer
                                          : NAN;
}

/* Of a string. */
static inline OrrSpan
orr_expr_get_text (OrrExprValue value)
{
  return (OrrSpan){ value.text, value.text + value.length };
}

/* A boolean, or undefined. */
static inline OrrExprValue
orr_expr_get_truth (OrrExprValue value)
{
  return value.kind == ORR_EXPR_BOOLEAN ? value
         : orr_expr_is_number (value)   ? orr_expr_boolean (orr_expr_get_real (value) != 0)
                                        : ORR_EXPR_NOTHING;
}

/* What is undefined does not hold. */
static inline gboolean
orr_expr_holds (OrrExprValue value)
{
  return orr_expr_get_truth (value).integer != 0;
}
