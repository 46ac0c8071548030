#include "base/orr-array.h"
#include "formats/bake/orr-bake-pool.h"
#include "formats/bake/orr-bake.h"

#define PAGE_NODES 256

/* The names and the tracks of its nodes are mostly in the same slab of the pool. */
typedef struct
{
  OrrBakeNode *nodes;
  guint slab;
} Page;

static void
add_page (OrrBake *self)
{
  OrrBakeNode *nodes = orr_bake_pool_allocate (self->pool, PAGE_NODES * sizeof *nodes);

  if (!self->pages)
    self->pages = orr_array_new (sizeof (Page), NULL);
  g_array_append_vals (self->pages, &(Page){ nodes, orr_bake_pool_get_slab (self->pool) }, 1);
}

guint32
orr_bake_add_node (OrrBake *self, const OrrBakeNode *node)
{
  if (self->n_nodes % PAGE_NODES == 0)
    add_page (self);
  *orr_bake_get_node (self, self->n_nodes) = *node;
  return self->n_nodes++;
}

OrrBakeNode *
orr_bake_get_node (const OrrBake *self, guint32 index)
{
  const Page *page = &g_array_index (self->pages, Page, index / PAGE_NODES);

  orr_bake_pool_visit (self->pool, page->slab);
  return &page->nodes[index % PAGE_NODES];
}
