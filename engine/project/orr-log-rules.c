#include "project/orr-log-rules.h"

#include "base/orr-error.h"
#include "model/orr-cell-reading.h"
#include "project/orr-project-ma.h"
#include "trace/orr-run.h"

#include <glib/gi18n-lib.h>

#define KEY "orr-log-rules"

/* The model of a log, read when it is first asked for, and again after the log has been. */
typedef struct
{
  GPtrArray *files;    /* the replay's, which tell one reading from the next */
  OrrProject *project; /* NULL if it cannot be read */
} Source;

static void
source_free (gpointer data)
{
  Source *self = data;

  g_ptr_array_unref (self->files);
  g_clear_pointer (&self->project, orr_project_free);
  g_free (self);
}

static const OrrDocument *
get_model_document (OrrProject *self)
{
  const OrrReplay *replay = orr_project_get_replay (self);
  GData **attachments = orr_document_get_attachments (orr_project_get_document (self));
  Source *source = g_datalist_get_data (attachments, KEY);

  if (!replay->model || !replay->dialect)
    return NULL;
  if (!source || source->files != replay->model_files)
    {
      source = g_new (Source, 1);
      *source = (Source){ g_ptr_array_ref (replay->model_files), orr_project_open_ma (replay->model, NULL) };
      g_datalist_set_data_full (attachments, KEY, source, source_free);
    }
  return source->project ? orr_project_get_document (source->project) : NULL;
}

static const OrrNode *
find_space (const OrrDocument *document, const char *name)
{
  const OrrNode *root = document ? orr_document_get_root (document) : NULL;

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_cell_space_type &&
        g_ascii_strcasecmp (orr_node_get (node, "name")->text, name) == 0)
      return node;
  return NULL;
}

const OrrNode *
orr_project_find_cell_rules (OrrProject *self, const OrrNode *space, guint32 model)
{
  if (space && orr_cell_space_has_rules (space))
    return space;
  space = model == ORR_NONE ? NULL
                            : find_space (get_model_document (self),
                                          orr_trace_get_model (orr_project_get_trace (self), model)->name);
  return space && orr_cell_space_has_rules (space) ? space : NULL;
}

OrrCellDossier *
orr_project_make_dossier (OrrProject *self, const OrrNode *space, guint32 model, GError **error)
{
  const OrrTrace *trace = orr_project_get_trace (self);
  const OrrDocument *document = orr_project_get_document (self);
  const OrrNode *ruled;

  if (!space)
    space = trace->run ? orr_document_lookup (document, orr_run_get_entity (trace->run, model)->body)
                       : find_space (document, orr_trace_get_model (trace, model)->name);
  if ((ruled = orr_project_find_cell_rules (self, space, model)))
    return orr_cell_dossier_new (ruled == space ? document : get_model_document (self), ruled, trace, model,
                                 error);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("The space has no rules"));
  return NULL;
}
