#pragma once

#include "base/orr-hash.h"
#include "expr/orr-expr-value.h"
#include "geometry/orr-segment.h"
#include "trace/orr-value.h"

/* The binary form of a run's values, in its heap and in recording files. It is the same on every machine: a
 * little-endian word of a tag (8 bits) and a size (24), then that many bytes, padded with zeros to a whole
 * word. */

#define ORR_PACKED_WORD 4
#define ORR_PACKED_MAX_SIZE (4u << 20)
/* What lies deeper within a value is recorded as undefined. */
#define ORR_PACKED_MAX_DEPTH 64
/* The bytes before a model's name, and before the terms of motion. */
#define ORR_PACKED_MODEL_HEAD 12
#define ORR_PACKED_SEGMENT_HEAD 16

/* Files hold these numbers. */
typedef enum
{
  ORR_TAG_LOGGED, /* text from a log, which is parsed when it is read */
  ORR_TAG_UNDEFINED,
  ORR_TAG_BOOLEAN, /* 4 bytes */
  ORR_TAG_INTEGER, /* 8 */
  ORR_TAG_REAL,    /* 8 */
  ORR_TAG_STRING,
  ORR_TAG_VECTOR,  /* three reals */
  ORR_TAG_COLOR,   /* 4 */
  ORR_TAG_ARRAY,   /* packed values */
  ORR_TAG_RECORD,  /* a packed string and a packed value for each field */
  ORR_TAG_MODEL,   /* entity (4), serial (8) and name, which ends in # if the serial belongs to it */
  ORR_TAG_MOTION,  /* start (8), span (8) and the terms of a number */
  ORR_TAG_PATH,    /* the same, with the terms of x, then y, then z */
  ORR_TAG_MEETING, /* receiver (4) and a packed value */
  ORR_TAG_LIFE,    /* parent (4), serial (8), and the rows up to the end of its last life (4) */
} OrrTag;

typedef struct _OrrPacked OrrPacked;

/* Gives a model's name, and whether its serial follows that. */
typedef const char *(*OrrNameFunc) (guint32 entity, gboolean *is_numbered, gpointer data);

/* Writes @value to @out unless that is NULL, and returns the size with its padding. */
gsize orr_pack (char *out, OrrExprValue value, OrrNameFunc name, gpointer data);
gsize orr_pack_segment (char *out, const OrrSegment *segment);

/* Whether @bytes, which may come from anywhere, are exactly one value, segment or meeting. */
gboolean orr_packed_check (OrrSpan bytes, guint32 n_entities);

/* Motion is worked out for @time, and a meeting gives what was passed. Text is borrowed. */
OrrExprValue orr_packed_read (const OrrPacked *self, OrrTime time, OrrArena *arena);
/* FALSE if it is no motion. */
gboolean orr_packed_read_segment (const OrrPacked *self, OrrSegment *segment);

/* As a message's value. Motion gives where it starts. */
OrrValue orr_packed_get_value (const OrrPacked *self);
/* A vector or an array. Anything else is its own single element. */
gboolean orr_packed_is_list (const OrrPacked *self);
guint orr_packed_count_elements (const OrrPacked *self);
OrrValue orr_packed_get_element (const OrrPacked *self, guint index);
/* Of type ORR_VALUE_NONE if there is no such field. */
OrrValue orr_packed_get_field (const OrrPacked *self, const char *name);
void orr_packed_append (GString *out, const OrrPacked *self, OrrValueStyle style);

static inline OrrTag
orr_packed_get_tag (const OrrPacked *self)
{
  return (OrrTag) (orr_load_32 ((const char *) self) >> 24);
}

static inline OrrSpan
orr_packed_get_content (const OrrPacked *self)
{
  const char *start = (const char *) self + ORR_PACKED_WORD;

  return (OrrSpan){ start, start + (orr_load_32 ((const char *) self) & 0xffffff) };
}

/* The whole size of what has @content bytes. */
static inline gsize
orr_packed_measure (gsize content)
{
  return ORR_PACKED_WORD + (content + ORR_PACKED_WORD - 1) / ORR_PACKED_WORD * ORR_PACKED_WORD;
}

static inline gsize
orr_packed_get_size (const OrrPacked *self)
{
  return orr_packed_measure (orr_span_length (orr_packed_get_content (self)));
}

/* Each of these returns where the next goes. */

static inline char *
orr_pack_32 (char *out, guint32 word)
{
  word = GUINT32_TO_LE (word);
  return (char *) memcpy (out, &word, sizeof word) + sizeof word;
}

static inline char *
orr_pack_64 (char *out, guint64 word)
{
  word = GUINT64_TO_LE (word);
  return (char *) memcpy (out, &word, sizeof word) + sizeof word;
}

static inline char *
orr_pack_real (char *out, double real)
{
  guint64 bits;

  memcpy (&bits, &real, sizeof bits);
  return orr_pack_64 (out, bits);
}

static inline char *
orr_pack_head (char *out, OrrTag tag, gsize content)
{
  return orr_pack_32 (out, (guint32) tag << 24 | (guint32) content);
}
