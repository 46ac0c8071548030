#pragma once

#include "formats/citygml/orr-gml-tags.h"

/* What the files that read CityGML share. */

typedef enum
{
  ORR_ZONE_OUTSIDE, /* any object */
  ORR_ZONE_OBJECT,
  ORR_ZONE_SURFACE,
  ORR_ZONE_GEOMETRY,
  ORR_ZONE_APPEARANCE,
  ORR_ZONE_IGNORED
} OrrGmlZone;

/* A start tag. It is valid during the call that it is given to. */
typedef struct
{
  const char **attributes; /* as libxml2 lists them */
  guint n_attributes;
} OrrGmlStart;

/* An element that is open. */
typedef struct
{
  /* As in its parent, unless it says otherwise. */
  OrrGmlZone zone;
  OrrGmlItem item;
  guint dimension;   /* or 0 */
  const char *label; /* that an attribute in it is named after, or NULL */
  gboolean is_generic, is_in_ring, is_in_anchor;

  /* Its own. */
  const char *name;
  OrrGmlTagKind kind;
  guint line;
  const char *unit;
  guint64 id; /* a hash, or 0 */
  guint32 first_item;
  gboolean has_children, is_object;
} OrrGmlElement;

typedef struct
{
  OrrGml *gml;
  GString *text; /* since the last tag */

  GArray *numbers;  /* double */
  const char *flaw; /* of the open polygon, or NULL */
  guint n_rings;    /* that it has had */

  OrrColorParts material;
  gboolean is_for_back;
  guint first_paint;
} OrrGmlReader;

/* Empty if it has none. */
OrrSpan orr_gml_start_get (const OrrGmlStart *self, const char *name);

/* Of a gml:id, or of a reference to one. */
guint64 orr_gml_hash_id (OrrSpan id);

/* A lasting copy on one line. */
const char *orr_gml_keep_text (OrrGml *self, OrrSpan text);

/* Fills the reader's numbers from its text. FALSE if there is anything else in that. */
gboolean orr_gml_read_numbers (OrrGmlReader *self);

void orr_gml_open_geometry (OrrGmlReader *self, OrrGmlElement *element, const OrrGmlStart *start);
void orr_gml_close_geometry (OrrGmlReader *self, const OrrGmlElement *element);

void orr_gml_open_appearance (OrrGmlReader *self, const OrrGmlElement *element);
void orr_gml_close_appearance (OrrGmlReader *self, const OrrGmlElement *element);

/* The element's parent is just before it in memory. */
void orr_gml_open_attribute (OrrGmlReader *self, OrrGmlElement *element, const OrrGmlStart *start);
void orr_gml_close_attribute (OrrGmlReader *self, OrrGmlElement *element);
