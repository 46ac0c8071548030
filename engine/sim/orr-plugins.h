#pragma once

#include "model/orr-node.h"
#include "public/orrery.h"

/* The atomic models and controllers that the host program has written in C, by name. A document only names
 * them; it never loads code. */
typedef struct _OrrPlugins OrrPlugins;

typedef struct
{
  OrreryAtomic functions;
  gpointer data;
} OrrAtomicPlugin;
typedef struct
{
  OrreryController functions;
  gpointer data;
} OrrControllerPlugin;

OrrPlugins *orr_plugins_new (void);
void orr_plugins_free (OrrPlugins *self);

/* These replace one of the same name. The functions may be those of an earlier version of the library. */
gboolean orr_plugins_add_atomic (OrrPlugins *self, const char *name, const OrreryAtomic *functions,
                                 gpointer data, GError **error);
gboolean orr_plugins_add_controller (OrrPlugins *self, const char *name, const OrreryController *functions,
                                     gpointer data, GError **error);

/* What the "plugin" of a model or a controller names. NULL, with an error in @problems, if that is not
 * registered. @self may be NULL. */
const OrrAtomicPlugin *orr_plugins_find_atomic (const OrrPlugins *self, const OrrNode *model,
                                                GPtrArray *problems);
const OrrControllerPlugin *orr_plugins_find_controller (const OrrPlugins *self, const OrrNode *controller,
                                                        GPtrArray *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPlugins, orr_plugins_free)
