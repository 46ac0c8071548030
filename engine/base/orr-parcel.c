#include "base/orr-parcel.h"

#include <string.h>

/* Whether @size more bytes can be unpacked. */
static gboolean
has (OrrParcel *self, guint64 size)
{
  self->failed |= size > (guint64) (self->end - self->next);
  return !self->failed;
}

void
orr_parcel_bytes (OrrParcel *self, gpointer data, gsize size)
{
  if (size == 0)
    return;
  if (self->packed)
    {
      self->failed |= size > G_MAXINT - self->packed->len;
      g_byte_array_append (self->packed, data, self->failed ? 0 : (guint) size);
    }
  else if (has (self, size))
    {
      memcpy (data, self->next, size);
      self->next += size;
    }
  else
    memset (data, 0, size);
}

guint64
orr_parcel_number (OrrParcel *self, guint64 number)
{
  ORR_PARCEL_FIELD (self, number);
  return number;
}

guint
orr_parcel_count (OrrParcel *self, guint count)
{
  ORR_PARCEL_FIELD (self, count);
  return self->packed || has (self, count) ? count : 0;
}

const char *
orr_parcel_text (OrrParcel *self, const char *text)
{
  guint size = orr_parcel_count (self, self->packed ? (guint) strlen (text) + 1 : 0);

  if (self->packed)
    {
      orr_parcel_bytes (self, (gpointer) text, size);
      return text;
    }
  self->failed |= size == 0 || self->next[size - 1] != '\0';
  self->next += size;
  return self->failed ? "" : self->next - size;
}

void
orr_parcel_array (OrrParcel *self, GArray *array)
{
  guint length = orr_parcel_count (self, array->len);

  if (!self->packed)
    g_array_set_size (array, length);
  orr_parcel_bytes (self, array->data, (gsize) length * g_array_get_element_size (array));
}

void
orr_parcel_extent (OrrParcel *self, OrrSpillExtent *extent)
{
  guint64 fields[] = { self->packed && extent->spill ? orr_spill_get_offset (self->spill, extent->data) : 0,
                       extent->size, extent->sum };

  ORR_PARCEL_FIELD (self, fields);
  self->failed |= self->packed
                      ? extent->spill != self->spill
                      : !orr_spill_find_extent (self->spill, fields[0], fields[1], fields[2], extent);
}
