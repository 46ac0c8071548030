#include "model/orr-xml-strangers.h"

#include "base/orr-array.h"
#include "model/orr-classes.h"

typedef struct
{
  char *name;
  const OrrNode *node;
  const OrrProblem *warning;
} Stranger;

static void
stranger_clear (gpointer data)
{
  g_free (((Stranger *) data)->name);
}

GArray *
orr_strangers_new (void)
{
  return orr_array_new (sizeof (Stranger), stranger_clear);
}

void
orr_strangers_add (GArray *self, const OrrNode *node, const char *name, const OrrProblem *warning)
{
  g_array_append_vals (self, &(Stranger){ g_strdup (name), node, warning }, 1);
}

static gboolean
is_field (const Stranger *self, const OrrDocument *document)
{
  const OrrClass *class = orr_classes_get (document, self->node);

  for (guint i = 0; class && i < class->fields->len; i++)
    if (g_str_equal (((const OrrField *) class->fields->pdata[i])->key, self->name))
      return TRUE;
  return FALSE;
}

void
orr_strangers_excuse (const GArray *self, const OrrDocument *document, GPtrArray *problems)
{
  guint n_kept = 0;

  if (self->len == 0)
    return;
  for (guint i = 0, next = 0; i < problems->len; i++)
    {
      gpointer problem = problems->pdata[i];
      gboolean is_warning = next < self->len && g_array_index (self, Stranger, next).warning == problem;

      if (is_warning && is_field (&g_array_index (self, Stranger, next++), document))
        continue;
      problems->pdata[i] = problems->pdata[n_kept];
      problems->pdata[n_kept++] = problem;
    }
  g_ptr_array_set_size (problems, (int) n_kept);
}
