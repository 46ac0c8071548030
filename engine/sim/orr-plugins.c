#include "sim/orr-plugins.h"

#include "base/orr-error.h"
#include "base/orr-problems.h"

#include <glib/gi18n-lib.h>

/* The sizes of the first version's structs. */
#define SIZE_UP_TO(type, member) (offsetof (type, member) + G_SIZEOF_MEMBER (type, member))
#define LEAST_ATOMIC SIZE_UP_TO (OrreryAtomic, finish)
#define LEAST_CONTROLLER SIZE_UP_TO (OrreryController, accelerate)

struct _OrrPlugins
{
  GHashTable *atomics;
  GHashTable *controllers;
};

OrrPlugins *
orr_plugins_new (void)
{
  OrrPlugins *self = g_new0 (OrrPlugins, 1);

  self->atomics = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->controllers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
orr_plugins_free (OrrPlugins *self)
{
  g_hash_table_unref (self->atomics);
  g_hash_table_unref (self->controllers);
  g_free (self);
}

/* A larger struct is from a later header, and will do if it uses nothing new. */
static gboolean
copy_sized (gpointer to, gsize room, gconstpointer from, gsize least, const char *name, GError **error)
{
  gsize size = from ? *(const size_t *) from : 0;

  if (!name || !*name)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("A plugin needs a name"));
  if (size < least)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("The plugin “%s” does not give the size of its struct"), name);
  for (gsize i = room; i < size; i++)
    if (((const char *) from)[i] != 0)
      return orr_fail (error, ORR_ERROR_NEWER_FORMAT, NULL, 0,
                       _("The plugin “%s” needs a later version of Orrery"), name);
  memcpy (to, from, MIN (size, room));
  return TRUE;
}

gboolean
orr_plugins_add_atomic (OrrPlugins *self, const char *name, const OrreryAtomic *functions, gpointer data,
                        GError **error)
{
  OrrAtomicPlugin plugin = { .data = data };

  if (!copy_sized (&plugin.functions, sizeof plugin.functions, functions, LEAST_ATOMIC, name, error))
    return FALSE;
  g_hash_table_insert (self->atomics, g_strdup (name), g_memdup2 (&plugin, sizeof plugin));
  return TRUE;
}

gboolean
orr_plugins_add_controller (OrrPlugins *self, const char *name, const OrreryController *functions,
                            gpointer data, GError **error)
{
  OrrControllerPlugin plugin = { .data = data };
  const OrreryController *own = &plugin.functions;

  if (!copy_sized (&plugin.functions, sizeof plugin.functions, functions, LEAST_CONTROLLER, name, error))
    return FALSE;
  if (own->accelerate ? own->plan || own->follow : !own->plan || !own->follow)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("The controller “%s” needs either plan and follow, or accelerate"), name);
  g_hash_table_insert (self->controllers, g_strdup (name), g_memdup2 (&plugin, sizeof plugin));
  return TRUE;
}

static gconstpointer
find (GHashTable *table, const OrrNode *node, GPtrArray *problems)
{
  const char *name = orr_node_get (node, "plugin")->text;
  gconstpointer plugin = table ? g_hash_table_lookup (table, name) : NULL;
  g_autofree char *path = NULL;
  OrrProblem *problem;

  if (plugin || !problems)
    return plugin;
  path = orr_node_dup_path (node);
  problem = orr_problems_add (
      problems, ORR_SEVERITY_ERROR, NULL, node->line,
      _("%s: the plugin “%s” is not registered. It is written in C, and runs only in a program that registers it with liborrery"),
         path, name);
  problem->node = node->id;
  problem->property = "plugin";
  return NULL;
}

const OrrAtomicPlugin *
orr_plugins_find_atomic (const OrrPlugins *self, const OrrNode *model, GPtrArray *problems)
{
  return find (self ? self->atomics : NULL, model, problems);
}

const OrrControllerPlugin *
orr_plugins_find_controller (const OrrPlugins *self, const OrrNode *controller, GPtrArray *problems)
{
  return find (self ? self->controllers : NULL, controller, problems);
}
