#include "project/orr-project-ma.h"

#include "formats/cdpp/orr-ma.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-edit.h"
#include "model/orr-names.h"
#include "project/orr-import.h"
#include "project/orr-project-private.h"

#include <glib/gi18n-lib.h>

#define ORIGIN_KEY "orr-ma-origin"

/* As they would be for its log, so that the scene is the same for both. */
static void
add_models (OrrProject *self, const OrrMaOutline *outline)
{
  g_autoptr (OrrBlueprint) blueprint = orr_ma_make_blueprint (outline, NULL, NULL);
  g_autoptr (OrrTrace) empty = orr_trace_new ();
  g_autoptr (OrrTrace) trace = orr_blueprint_apply (blueprint, empty);
  g_autoptr (GArray) survey = g_array_new (FALSE, FALSE, sizeof (OrrCellPort));
  OrrReplay replay = { trace, orr_topology_new (trace, blueprint), survey };

  orr_import_models (self->document, &replay, self->assets);
  orr_topology_unref (replay.topology);
}

static void
forget_problems (OrrProject *self, const OrrMaOrigin *origin)
{
  for (guint i = self->read_problems->len; origin && i-- > 0;)
    {
      const OrrProblem *problem = self->read_problems->pdata[i];
      g_autofree char *file = problem->file ? g_canonicalize_filename (problem->file, NULL) : NULL;

      if (file && g_ptr_array_find_with_equal_func (origin->files, file, g_str_equal, NULL))
        g_ptr_array_remove_index (self->read_problems, i);
    }
}

gboolean
orr_project_take_ma (OrrProject *self, const char *path, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrMaOutline) outline = orr_ma_outline_read (path, problems, error);
  g_autofree char *name = g_filename_display_basename (path);
  OrrMaOrigin *origin;

  if (!outline)
    return FALSE;
  if (orr_project_get_path (self) || orr_document_get_undo_label (self->document) ||
      orr_document_get_redo_label (self->document))
    orr_edit_begin (self->document, _("Read %s"), name);
  else
    orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
  orr_ma_withdraw (self->document, outline);
  add_models (self, outline);
  origin = orr_ma_import (self->document, outline, problems);
  forget_problems (self, orr_project_get_ma (self));
  orr_problems_append (self->read_problems, problems);
  g_datalist_set_data_full (orr_document_get_attachments (self->document), ORIGIN_KEY, origin,
                            (GDestroyNotify) orr_ma_origin_free);
  orr_document_commit (self->document);
  return TRUE;
}

OrrProject *
orr_project_open_ma (const char *path, GError **error)
{
  g_autoptr (OrrProject) self = orr_project_wrap (orr_document_new (), ORR_HOME_LOG, path);

  orr_project_add_settings (self->document);
  return orr_project_take_ma (self, path, error) ? g_steal_pointer (&self) : NULL;
}

const OrrMaOrigin *
orr_project_get_ma (const OrrProject *self)
{
  return g_datalist_get_data (orr_document_get_attachments (self->document), ORIGIN_KEY);
}

const char *
orr_project_get_ma_path (const OrrProject *self)
{
  return orr_project_get_ma (self) ? orr_project_get_ma (self)->path : self->replay->model;
}

gboolean
orr_model_is_placeholder (const OrrNode *model)
{
  return orr_node_find_child (model, &orr_cpp_class_type) && !orr_model_has_behavior (model) &&
         !orr_node_find_child (model, &orr_model_type) && !orr_node_get (model, "instance-of")->id;
}

gboolean
orr_project_has_placeholders (const OrrProject *self)
{
  const OrrNode *root = orr_document_get_root (self->document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_cpp_class_type && orr_model_is_placeholder (node->parent))
      return TRUE;
  return FALSE;
}

void
orr_project_drop_mended (const OrrProject *self, GPtrArray *problems)
{
  for (guint i = 0; orr_project_get_ma (self) && i < self->read_problems->len; i++)
    {
      const OrrProblem *problem = self->read_problems->pdata[i];
      const OrrNode *space = orr_document_lookup (self->document, problem->node);
      guint place;

      if (g_strcmp0 (problem->property, "rules") == 0 && (!space || orr_node_get (space, "rules")->id) &&
          g_ptr_array_find_with_equal_func (problems, problem, (GEqualFunc) orr_problem_equal, &place))
        g_ptr_array_remove_index (problems, place);
    }
}

void
orr_project_locate_in_ma (const OrrProject *self, GPtrArray *problems)
{
  const OrrMaOrigin *origin = orr_project_get_path (self) ? NULL : orr_project_get_ma (self);

  orr_project_drop_mended (self, problems);

  if (!origin)
    return;
  for (guint i = problems->len; i-- > 0;)
    {
      OrrProblem *problem = problems->pdata[i];

      if (g_strcmp0 (problem->property, "text") == 0 &&
          g_hash_table_contains (origin->sources, &problem->node))
        g_ptr_array_remove_index (problems, i);
      else if (!problem->file)
        problem->file = g_strdup (origin->path);
    }
  orr_ma_origin_check_rules (origin, self->document, problems);
}
