#include "base/orr-output.h"
#include "orr-window-private.h"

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
  GKeyFile *memory = g_key_file_new ();

  g_key_file_load_from_file (memory, path, G_KEY_FILE_NONE, NULL);
  return memory;
}

/* It is a convenience, so failing to write it is not worth a message. */
static void
store_memory (GKeyFile *memory)
{
  g_autofree char *path = dup_memory_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  gsize n_groups;
  g_auto (GStrv) groups = g_key_file_get_groups (memory, &n_groups);
  g_autofree char *text = NULL;

  for (gsize i = 0; i + MAX_REMEMBERED < n_groups; i++)
    g_key_file_remove_group (memory, groups[i], NULL);
  text = g_key_file_to_data (memory, NULL, NULL);
  g_mkdir_with_parents (folder, 0700);
  orr_output_save (path, text, strlen (text), NULL);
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
  if (camera)
    g_key_file_set_double_list (memory, group, "camera",
                                (double[]){ camera->target.x, camera->target.y, camera->target.z,
                                            camera->heading, camera->pitch, camera->distance },
                                6);
  store_memory (memory);
}

void
orr_window_restore_view (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autoptr (GKeyFile) memory = load_memory ();
  g_autofree char *group = orr_project_get_path (project) ? dup_group (project) : NULL;
  g_autofree double *camera = NULL;
  OrrTime time;
  guint64 row;
  gsize count = 0;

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
  camera = g_key_file_get_double_list (memory, group, "camera", &count, NULL);
  if (count == 6 && camera[5] > 0)
    orr_scene_view_set_camera (self->scene,
                               (OrrCamera){ orr_vec_load (camera), camera[3], camera[4], camera[5] });
}
