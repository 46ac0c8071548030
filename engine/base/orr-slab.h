#pragma once

#include <glib.h>

/* Memory for very many things that are made together and mostly go together. On a thread other than the main
 * one, malloc() would ask the system for each page of them by itself. */
typedef struct _OrrBlock OrrBlock;

/* Zero it to start. What it gave out outlives it. */
typedef struct
{
  OrrBlock *block;
  gsize used;
} OrrSlab;

/* @size is small. The memory is given back by orr_slab_release(), from one thread at a time. */
gpointer orr_slab_take (OrrSlab *self, gsize size);
void orr_slab_release (gpointer memory);
void orr_slab_clear (OrrSlab *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrSlab, orr_slab_clear)
