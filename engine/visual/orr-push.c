#include "visual/orr-push.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* From this many bytes on, faulting in small pages would take a third of the time spent on a row. */
#define LARGE (4 << 20)

/* It covers the whole block, because a mapping that is advised in part could no longer grow in place. */
static void
prefer_huge_pages (char *block, gsize size)
{
  gsize lead = (guintptr) block % (gsize) sysconf (_SC_PAGESIZE);

  madvise (block - lead, lead + size, MADV_HUGEPAGE);
}

void
orr_push_make_room (GArray *array)
{
  gsize old_size = malloc_usable_size (array->data);
  guint length = array->len;
  gsize size;

  g_array_set_size (array, length + (length < ORR_PUSH_BATCH ? 1 : ORR_PUSH_BATCH));
  array->len = length;
  size = malloc_usable_size (array->data);
  if (size != old_size && size >= LARGE)
    prefer_huge_pages (array->data, size);
}
