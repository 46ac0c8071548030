#include "orr-key-file.h"
#include "orr-window-private.h"
#include "scene/orr-follow.h"

#define MAX_REMEMBERED 200

static char *
dup_memory_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "views.ini", NULL);
}

/* A path may hold what a group's name may not. */
static char *
dup_group (OrrProject *project)
{
  return g_uri_escape_string (orr_project_get_path (project), "/", FALSE);
}

static GKeyFile *
load_memory (void)
{
  g_autofree char *path = dup_memory_path ();
  return orr_key_file_load (path);
}

static void
store_memory (GKeyFile *memory)
{
  g_autofree char *path = dup_memory_path ();

  gsize n_groups;
  g_auto (GStrv) groups = g_key_file_get_groups (memory, &n_groups);

  for (gsize i = 0; i + MAX_REMEMBERED < n_groups; i++)
    g_key_file_remove_group (memory, groups[i], NULL);
  orr_key_file_store (memory, path);
}

/* An editor is of little use without the model that it showed. */
static void
remember_editor (OrrWindow *self, GKeyFile *memory, const char *group)
{
  const OrrNode *subject = orr_session_get_subject (self->session);

  if (!gtk_widget_get_visible (GTK_WIDGET (self->editors)))
    return;
  g_key_file_set_string (memory, group, "editor", gtk_stack_get_visible_child_name (self->editors));
  g_key_file_set_uint64 (memory, group, "subject", subject ? subject->id : 0);
}

static void
restore_editor (OrrWindow *self, GKeyFile *memory, const char *group)
{
  g_autofree char *editor = g_key_file_get_string (memory, group, "editor", NULL);
  const OrrNode *subject = orr_document_lookup (orr_session_get_document (self->session),
                                                g_key_file_get_uint64 (memory, group, "subject", NULL));

  if (subject && !orr_session_get_selection (self->session))
    orr_session_reveal (self->session, subject, NULL);
  if (editor)
    orr_window_show_editor (self, editor);
}

static void
restore_camera (OrrWindow *self, GKeyFile *memory, const char *group)
{
  gsize count = 0;
  g_autofree double *numbers = g_key_file_get_double_list (memory, group, "camera", &count, NULL);

  const OrrNode *tied = orr_document_lookup (orr_session_get_document (self->session),
                                             g_key_file_get_uint64 (memory, group, "through", NULL));

  if (tied && tied->type == &orr_camera_type)
    {
      orr_scene_view_look_through (self->scene, tied);
      return;
    }
  for (gsize i = 0; i < count; i++)
    if (!isfinite (numbers[i]))
      return;
  if (count == 8 && numbers[5] > 0)
    orr_scene_view_set_camera (self->scene,
                               (OrrCamera){ orr_vec_load (numbers), numbers[3], numbers[4], numbers[5],
                                            numbers[6] != 0, CLAMP (numbers[7], 0, 170) });
}

void
orr_window_remember_view (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  const OrrCamera *camera = orr_scene_view_get_chosen_camera (self->scene);
  g_autoptr (GKeyFile) memory = NULL;
  g_autofree char *group = NULL;

  if (!project || !orr_project_get_path (project))
    return;
  memory = load_memory ();
  group = dup_group (project);
  g_key_file_remove_group (memory, group, NULL);
  g_key_file_set_int64 (memory, group, "time", orr_project_get_playhead (project).time);
  g_key_file_set_uint64 (memory, group, "row", orr_project_get_playhead (project).row);
  if (orr_scene_view_get_tied_camera (self->scene))
    g_key_file_set_uint64 (memory, group, "through", orr_scene_view_get_tied_camera (self->scene));
  else if (camera)
    g_key_file_set_double_list (memory, group, "camera",
                                (double[]){ camera->target.x, camera->target.y, camera->target.z,
                                            camera->heading, camera->pitch, camera->distance,
                                            camera->orthographic, camera->field },
                                8);
  remember_editor (self, memory, group);
  store_memory (memory);
}

void
orr_window_restore_view (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autoptr (GKeyFile) memory = load_memory ();
  g_autofree char *group = orr_project_get_path (project) ? dup_group (project) : NULL;

  const OrrNode *opening = orr_follow_find_opening (orr_project_get_document (project));
  OrrTime time;
  guint64 row;

  if (opening && !orr_scene_view_get_chosen_camera (self->scene))
    orr_scene_view_look_through (self->scene, opening);

  /* Someone who has begun to look around a long load is left where they are. */
  if (!group || !g_key_file_has_group (memory, group) ||
      orr_project_get_playhead (project).time != trace->start)
    return;
  time = g_key_file_get_int64 (memory, group, "time", NULL);
  row = g_key_file_get_uint64 (memory, group, "row", NULL);
  if (row <= trace->n_rows && orr_trace_locate_row (trace, (OrrRow) row).time == time)
    orr_session_seek_row (self->session, (OrrRow) row);
  else
    orr_session_seek (self->session, time);
  restore_camera (self, memory, group);
  restore_editor (self, memory, group);
}
