#pragma once

#include "render/orr-painter.h"

/* What is seen through in one picture. It is drawn from the back to the front, in as few lots as give the
 * same pixels as that order does. Every call needs the same GL context to be current. */
typedef struct _OrrGlazing OrrGlazing;

/* Both are borrowed. */
OrrGlazing *orr_glazing_new (OrrMeshCache *cache, OrrInstanceStore *store);
void orr_glazing_free (OrrGlazing *self);

/* A picture takes these four steps, and the store is committed before the last. */
void orr_glazing_begin (OrrGlazing *self);
/* @instance is borrowed. If it is opaque, only the translucent parts of @mesh are drawn. */
void orr_glazing_add (OrrGlazing *self, const OrrPass *pass, const OrrInstance *instance, guint mesh,
                      guint level);
void orr_glazing_arrange (OrrGlazing *self, const OrrPass *pass);
void orr_glazing_draw (OrrGlazing *self, OrrPass *pass, OrrPainter *painter);
