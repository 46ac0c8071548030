#pragma once

#include <glib.h>

/* Memory that keeps its addresses and is freed all at once. Past its first megabyte it is a mapped temporary
 * file, so that only what has been used lately need be resident. Without such a file it is plain memory. */
typedef struct _OrrBakePool OrrBakePool;

OrrBakePool *orr_bake_pool_new (void);
void orr_bake_pool_free (OrrBakePool *self);

/* It is zeroed. */
gpointer orr_bake_pool_allocate (OrrBakePool *self, gsize size);
const char *orr_bake_pool_keep_text (OrrBakePool *self, const char *text);

/* Which slab, of about a megabyte, the latest allocation is in. */
guint orr_bake_pool_get_slab (const OrrBakePool *self);

/* Says that a slab is in use, so that the pool can give its pages back once several have been. */
void orr_bake_pool_visit (OrrBakePool *self, guint slab);
