#pragma once

#include "formats/citygml/orr-gml.h"

/* What elements mean. The three versions and their extensions have dozens of namespaces but much the same
 * local names, so those decide, and the namespace only tells GML's own from the rest. */

typedef enum
{
  ORR_TAG_OTHER,
  ORR_TAG_IGNORED,
  ORR_TAG_MEMBER,   /* of the city */
  ORR_TAG_OBJECT,   /* one that is a model of its own even inside another */
  ORR_TAG_SURFACE,  /* one that merges into its holder */
  ORR_TAG_GEOMETRY, /* or what holds that of one level of detail */
  ORR_TAG_POLYGON,
  ORR_TAG_RING,
  ORR_TAG_POSITIONS,
  ORR_TAG_POSITION,
  ORR_TAG_TUPLES,
  ORR_TAG_ORIENTABLE,
  ORR_TAG_IMPLICIT,
  ORR_TAG_MATRIX,
  ORR_TAG_ANCHOR,
  ORR_TAG_LIBRARY,
  ORR_TAG_NAME,
  ORR_TAG_GENERIC,
  ORR_TAG_APPEARANCE,
  ORR_TAG_TEXTURE,
  ORR_TAG_MATERIAL
} OrrGmlTagKind;

typedef struct
{
  OrrGmlTagKind kind;
  OrrGmlRole role; /* of a surface */
  int lod;         /* that it names, or -1 */
} OrrGmlTag;

OrrGmlTag orr_gml_classify (const char *name, gboolean is_of_gml);

/* How a type of object is shown and met. */
typedef struct
{
  const char *prefix;
  OrrColor side, top;
  gboolean is_obstacle;
} OrrGmlStyle;

const OrrGmlStyle *orr_gml_find_style (const char *type);

/* The colour of a surface that has no material. @normal is a unit vector. Walls differ a little by @variant,
 * so that neighbours can be told apart. */
OrrColor orr_gml_choose_color (const OrrGmlStyle *style, OrrGmlRole role, OrrVec normal, guint32 variant);
