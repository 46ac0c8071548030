#pragma once

#include "base/orr-spill.h"

/* The contents of a spill, being packed or unpacked. Each call does whichever it is, so one function
 * describes a thing for both. The bytes are as this machine has them in memory. */
typedef struct
{
  OrrSpill *spill;
  GByteArray *packed; /* NULL when unpacking */
  const char *next, *end;
  gboolean failed; /* from then on, all unpacks as zeros */
} OrrParcel;

#define ORR_PARCEL_FIELD(self, field) orr_parcel_bytes ((self), &(field), sizeof (field))

void orr_parcel_bytes (OrrParcel *self, gpointer data, gsize size);

/* These return what they were given or what they unpacked. Text is borrowed from the parcel. */
guint64 orr_parcel_number (OrrParcel *self, guint64 number);
const char *orr_parcel_text (OrrParcel *self, const char *text);
/* Of things that follow, each of which takes at least a byte. */
guint orr_parcel_count (OrrParcel *self, guint count);

void orr_parcel_array (OrrParcel *self, GArray *array);
/* It must lie in the spill. */
void orr_parcel_extent (OrrParcel *self, OrrSpillExtent *extent);

static inline gboolean
orr_parcel_is_unpacking (const OrrParcel *self)
{
  return !self->packed;
}
