#include "trace/orr-packed.h"

typedef struct
{
  OrrNameFunc name;
  gpointer data;
  guint depth;
} Packer;

/* Fills in the head and the padding of @content bytes that are in place. */
static gsize
close_packed (char *out, OrrTag tag, gsize content)
{
  gsize size = orr_packed_measure (content);

  if (out)
    memset (orr_pack_head (out, tag, content) + content, 0, size - ORR_PACKED_WORD - content);
  return size;
}

static char *
skip (char *out, gsize content)
{
  return out ? out + ORR_PACKED_WORD + content : NULL;
}

static gsize
pack_text (char *out, OrrSpan text)
{
  if (out && !orr_span_is_empty (text))
    memcpy (skip (out, 0), text.start, orr_span_length (text));
  return close_packed (out, ORR_TAG_STRING, orr_span_length (text));
}

static gsize
pack_word (char *out, OrrTag tag, gint64 word)
{
  if (out)
    orr_pack_32 (skip (out, 0), (guint32) word);
  return close_packed (out, tag, 4);
}

static gsize
pack_reals (char *out, OrrTag tag, const double *reals, gsize count)
{
  for (gsize i = 0; out && i < count; i++)
    orr_pack_real (skip (out, 8 * i), reals[i]);
  return close_packed (out, tag, 8 * count);
}

static gsize pack_value (char *out, OrrExprValue value, Packer packer);

static gsize
pack_items (char *out, OrrExprValue value, Packer packer)
{
  gboolean is_record = value.kind == ORR_EXPR_RECORD;
  gsize size = 0;

  if (packer.depth++ == ORR_PACKED_MAX_DEPTH)
    return close_packed (out, ORR_TAG_UNDEFINED, 0);
  for (guint i = 0; i < value.length; i++)
    {
      if (is_record)
        size += pack_text (skip (out, size), orr_span (value.fields[i].name));
      size += pack_value (skip (out, size), is_record ? value.fields[i].value : value.items[i], packer);
    }
  return close_packed (out, is_record ? ORR_TAG_RECORD : ORR_TAG_ARRAY, size);
}

static gsize
pack_model (char *out, OrrExprValue model, Packer packer)
{
  gboolean is_numbered;
  OrrSpan name = orr_span (packer.name (model.length, &is_numbered, packer.data));
  gsize length = orr_span_length (name);

  if (out)
    memcpy (orr_pack_64 (orr_pack_32 (skip (out, 0), model.length), (guint64) model.integer), name.start,
            length);
  if (out && is_numbered)
    *skip (out, ORR_PACKED_MODEL_HEAD + length) = '#';
  return close_packed (out, ORR_TAG_MODEL, ORR_PACKED_MODEL_HEAD + length + (is_numbered ? 1 : 0));
}

static gsize
pack_value (char *out, OrrExprValue value, Packer packer)
{
  switch (value.kind)
    {
    case ORR_EXPR_BOOLEAN:
      return pack_word (out, ORR_TAG_BOOLEAN, value.integer);
    case ORR_EXPR_COLOR:
      return pack_word (out, ORR_TAG_COLOR, value.integer);
    case ORR_EXPR_INTEGER:
      if (out)
        orr_pack_64 (skip (out, 0), (guint64) value.integer);
      return close_packed (out, ORR_TAG_INTEGER, 8);
    case ORR_EXPR_REAL:
      return pack_reals (out, ORR_TAG_REAL, &value.real, 1);
    case ORR_EXPR_VECTOR:
      return pack_reals (out, ORR_TAG_VECTOR, value.parts, 3);
    case ORR_EXPR_ENUM:
      return pack_text (out, orr_span (value.enumeration->members[value.length]));
    case ORR_EXPR_STRING:
      return pack_text (out, orr_expr_get_text (value));
    case ORR_EXPR_ARRAY:
    case ORR_EXPR_RECORD:
      return pack_items (out, value, packer);
    case ORR_EXPR_MODEL:
      return pack_model (out, value, packer);
    default:
      return close_packed (out, ORR_TAG_UNDEFINED, 0);
    }
}

gsize
orr_pack (char *out, OrrExprValue value, OrrNameFunc name, gpointer data)
{
  return pack_value (out, value, (Packer){ name, data });
}

gsize
orr_pack_segment (char *out, const OrrSegment *segment)
{
  gsize content = ORR_PACKED_SEGMENT_HEAD + (gsize) 8 * segment->n_parts * segment->n_terms;

  if (!out)
    return orr_packed_measure (content);
  out = orr_pack_head (out, segment->n_parts == 3 ? ORR_TAG_PATH : ORR_TAG_MOTION, content);
  out = orr_pack_real (orr_pack_64 (out, (guint64) segment->start), segment->span);
  for (guint part = 0; part < segment->n_parts; part++)
    for (guint i = 0; i < segment->n_terms; i++)
      out = orr_pack_real (out, segment->terms[part][i]);
  return orr_packed_measure (content);
}
