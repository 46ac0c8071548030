#include "base/orr-pages.h"

#include <sys/mman.h>

gpointer
orr_pages_reserve (gsize size)
{
  gpointer pages =
      mmap (NULL, MAX (size, 1), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  if (pages == MAP_FAILED)
    g_error ("failed to reserve %" G_GSIZE_FORMAT " bytes", size);
  return pages;
}

void
orr_pages_release (gpointer pages, gsize size)
{
  munmap (pages, MAX (size, 1));
}
