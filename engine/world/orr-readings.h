#pragma once

#include "sim/orr-reading.h"
#include "world/orr-facts.h"

/* Readings as facts. There is a fact for each model, kind and name, on the object whose lease covers the
 * model. Its text has a line for each reading since the batch before, so its last line is the present:
 *
 *   run:value:position     12.5 for 0.75 3 9 | -2 | 0.02
 *   run:value:hits         13.25 1
 *   run:state              13.25'1 enter 5c1f… 77ab… "rebounding"
 *   run:9e01…#17/life      14 @41c2… @1
 *
 * A line starts with its time in seconds, and its order in that instant. The facts of a model that was made
 * in the run end in a batch after the one that says that it was destroyed. */

/* No segment lasts longer: motion that goes on is told again. So when an owner dies, all come to rest at the
 * same place, and the next owner starts from there. */
#define ORR_READING_HORIZON (4 * ORR_SECOND)

/* A reading whose text is yet to be read, since it may name models that earlier lines make. It points into
 * its fact. */
typedef struct
{
  OrrTime time;
  guint32 order;
  OrrWho who;
  OrrReadingKind kind;
  const char *name;
  OrrSpan text;
} OrrReadingLine;

/* Appends the lines of @fact to @lines (OrrReadingLine), or only its last. A fact that is no reading or has
 * ended has none, and lines that make no sense are left out. */
void orr_lines_add (GArray *lines, const OrrFact *fact, gboolean only_last);

/* Into the order in which they happened. Among last lines alone, a model may be named before its life. */
void orr_lines_sort (GArray *lines);

/* FALSE if it is malformed. Without @naming, models in values are undefined. */
gboolean orr_line_read (const OrrReadingLine *self, const OrrNaming *naming, OrrArena *arena,
                        OrrReading *reading);

/* The name of its fact, and its line without an ending. */
void orr_reading_append_name (const OrrReading *self, GString *out);
void orr_reading_append_line (const OrrReading *self, guint32 order, const OrrNaming *naming, GString *out);
