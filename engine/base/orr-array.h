#pragma once

#include <glib.h>

/* Binary search. @condition, an expression in @index, must hold for a prefix of 0 … @count - 1. This leaves
 * the length of that prefix in @index. */
#define ORR_PARTITION(index, count, condition)                                                               \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    guint low_ = 0;                                                                                          \
    for (guint high_ = (count); low_ < high_;)                                                               \
      {                                                                                                      \
        (index) = low_ + (high_ - low_) / 2;                                                                 \
        if (condition)                                                                                       \
          low_ = (index) + 1;                                                                                \
        else                                                                                                 \
          high_ = (index);                                                                                   \
      }                                                                                                      \
    (index) = low_;                                                                                          \
  }                                                                                                          \
  G_STMT_END

/* -1, 0 or 1, for sorting. */
#define ORR_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* An array whose new elements are zeroed. @clear may be NULL. */
static inline GArray *
orr_array_new (gsize element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, (guint) element_size);

  g_array_set_clear_func (array, clear);
  return array;
}
