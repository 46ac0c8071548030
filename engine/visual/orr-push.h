#pragma once

#include <glib.h>

#define ORR_PUSH_BATCH 256

/* Adds an element to an array that only ever grows this way, and returns it to be filled in. Appending costs
 * a call and a copy, which is most of the work on a row, so room is made for many elements at once. */
#define ORR_PUSH(array, Type) ((Type *) orr_push ((array), sizeof (Type)))

void orr_push_make_room (GArray *array);

static inline gpointer
orr_push (GArray *array, gsize element_size)
{
  guint length = array->len;

  if (length < ORR_PUSH_BATCH || length % ORR_PUSH_BATCH == 0)
    orr_push_make_room (array);
  array->len = length + 1;
  return array->data + length * element_size;
}
