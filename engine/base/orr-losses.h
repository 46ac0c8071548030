#pragma once

#include <glib.h>

/* What an export could not carry, or an import passed over: each kind once, in the order in which they were
 * met, with the first few things that it befell. */
typedef struct _OrrLosses OrrLosses;

OrrLosses *orr_losses_new (void);
void orr_losses_free (OrrLosses *self);

/* @kind is a translated sentence without its full stop, such as “Sensor beams are left out”. @subject names a
 * thing that it befell, or is NULL; one that is named again counts once. @self may be NULL. */
void orr_losses_add (OrrLosses *self, const char *kind, const char *subject);

/* A line for each kind. */
GStrv orr_losses_describe (const OrrLosses *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLosses, orr_losses_free)
