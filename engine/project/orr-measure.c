#include "project/orr-measure.h"

#include "base/orr-error.h"
#include "scene/orr-stance.h"

#include <glib/gi18n-lib.h>

gboolean
orr_project_find_actor (OrrProject *self, const char *name, guint32 *actor, GError **error)
{
  const OrrFrame *frame = orr_project_get_frame (self);
  g_autofree char *ending = g_strconcat ("/", name, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = ORR_NONE; (i = orr_stage_walk (frame->stage, i, ORR_NONE)) != ORR_NONE;)
    {
      g_autofree char *path = orr_frame_get_stance (frame, i).exists ? orr_frame_dup_path (frame, i) : NULL;

      if (!path || !(g_str_equal (path, name) || g_str_has_suffix (path, ending)))
        continue;
      *actor = i;
      if (g_str_equal (path, name))
        return TRUE;
      g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  if (paths->len == 0)
    return orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (self), 0,
                     _("has no model “%s” at %s"), name, orr_time_format (frame->playhead.time).text);
  return paths->len == 1 ||
         orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (self), 0,
                   _("has several models called “%s”; give a path, such as “%s” or “%s”"), name,
                      (const char *) paths->pdata[0], (const char *) paths->pdata[1]);
}

gboolean
orr_project_measure (OrrProject *self, const char *a, const char *b, OrrGap *gap, GError **error)
{
  guint32 first = ORR_NONE, second = ORR_NONE;
  g_autoptr (GArray) shapes = NULL;

  if (!orr_project_find_actor (self, a, &first, error) || !orr_project_find_actor (self, b, &second, error))
    return FALSE;
  if (first == second)
    return orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (self), 0,
                     _("“%s” and “%s” are the same model"), a, b);
  if (orr_frame_find_gap (orr_project_get_frame (self), first, second, NULL, gap))
    return TRUE;
  shapes = orr_frame_list_shapes (orr_project_get_frame (self), first, second, NULL);
  return orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (self), 0,
                   _("“%s” has no shape to measure: it is empty or hidden, or its mesh cannot be read"),
                      shapes->len == 0 ? a : b);
}
