#include "orr-task.h"

#include "base/orr-error.h"
#include "formats/cdpp/orr-companions.h"
#include "model/orr-index.h"
#include "project/orr-follower.h"
#include "project/orr-mapping.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-saving.h"
#include "project/orr-project-world.h"

#include <adwaita.h>

static OrrTask *
task_new (OrrTaskKind kind, const char *path)
{
  OrrTask *self = g_atomic_rc_box_new0 (OrrTask);

  self->kind = kind;
  self->path = g_strdup (path);
  g_mutex_init (&self->lock);
  return self;
}

static void
task_clear (gpointer data)
{
  OrrTask *self = data;

  g_free (self->path);
  g_free (self->log);
  g_free (self->model);
  g_free (self->name);
  g_clear_pointer (&self->address, orr_address_free);
  g_clear_pointer (&self->shared, orr_project_free);
  orr_replay_request_clear (&self->request);
  g_clear_pointer (&self->order, orr_export_order_unref);
  g_clear_pointer (&self->project, orr_project_free);
  g_clear_pointer (&self->logs, g_ptr_array_unref);
  g_clear_error (&self->error);
  g_clear_pointer (&self->replay, orr_replay_unref);
  if (self->chore.free_data)
    self->chore.free_data (self->chore.data);
  g_mutex_clear (&self->lock);
}

static void
publish (OrrTask *self, OrrReplay *replay, gboolean done)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (replay)
    {
      g_clear_pointer (&self->replay, orr_replay_unref);
      self->replay = orr_replay_ref (replay);
    }
  self->done = done;
}

static gpointer
prepare_editing (gpointer data)
{
  OrrTask *self = data;
  g_autofree char *folder = orr_journal_dup_folder ();

  if (!self->is_journal && !self->address)
    orr_project_keep_journal (self->project, folder);
  orr_index_prepare (orr_project_get_document (self->project));
  return NULL;
}

/* All that costs by the size of the document is done before the window gets it. Neither thread alters a node,
 * and only the other one listens or uses the index. */
static void
prepare (OrrTask *self, OrrReplay *replay)
{
  GThread *other;

  orr_project_set_replay (self->project, replay);
  orr_project_set_dark (self->project, self->dark);
  other = g_thread_new ("task", prepare_editing, self);
  orr_frame_prepare_picking (orr_project_get_frame (self->project));
  g_thread_join (other);
}

static void
publish_partial (OrrReplay *replay, gpointer data)
{
  OrrTask *self = data;

  if (!self->has_published)
    prepare (self, replay);
  self->has_published = TRUE;
  publish (self, replay, FALSE);
}

static OrrProject *
enter_world (OrrTask *self)
{
  OrrReplicaOptions options = {
    .address = self->address, .name = self->name, .by_area = TRUE, .keeps_edits = TRUE
  };

  if (self->shared && !orr_project_share (self->shared, self->address, self->name, &self->job, &self->error))
    return NULL;
  g_clear_pointer (&self->shared, orr_project_free);
  return orr_project_open_world (&options, &self->job, &self->error);
}

static OrrProject *
read_document (OrrTask *self)
{
  OrrProject *project;

  if (self->address)
    return enter_world (self);
  if (self->is_journal)
    return orr_project_recover (self->path, &self->error);
  if (!(project = orr_project_new_watched (self->path, &self->job, &self->error)))
    return NULL;
  if (self->log)
    orr_project_override_log (project, "path", self->log);
  if (self->model)
    orr_project_override_log (project, "model", self->model);

  return project;
}

/* A table of which the guess reads no row opens all the same, so that its columns can be mapped. */
static gboolean
needs_mapping (const OrrTask *self)
{
  g_autoptr (OrrMapping) mapping = NULL;

  if (!orr_project_get_path (self->project) && g_error_matches (self->error, ORR_ERROR, ORR_ERROR_INVALID))
    mapping = orr_mapping_new (orr_project_get_document (self->project), self->request.log);
  return mapping && mapping->plan->rows->len > 0;
}

static OrrReplay *
open_file (OrrTask *self)
{
  OrrReplay *replay = NULL;

  if (!(self->project = read_document (self)))
    return NULL;
  if (!self->without_log && orr_project_make_request (self->project, &self->request, &self->error) &&
      !(self->without_log = self->request.log && orr_follower_is_needed (self->request.log)))
    replay = orr_replay_load (&self->request, &self->job, publish_partial, self, &self->error);

  /* Recovered work, and a world, are shown whatever has become of the log. */
  if (self->without_log ||
      (!replay && !self->has_published &&
       (self->is_journal || (self->address && orr_job_check (&self->job, NULL)) || needs_mapping (self))))
    {
      g_clear_error (&self->error);
      return orr_replay_load (&(OrrReplayRequest){ .source = ORR_SOURCE_NONE }, NULL, NULL, NULL, NULL);
    }
  if (replay && !self->request.log && orr_project_get_ma (self->project))
    self->logs = orr_companions_list_logs (self->path, NULL);
  return replay;
}

static void export(OrrTask *self)
{
  orr_export_order_fulfil (self->order, self->project, self->path, &self->job, &self->error);
  g_idle_add_once ((GSourceOnceFunc) g_application_release, g_application_get_default ());
}

static gpointer
run (gpointer data)
{
  OrrTask *self = data;
  g_autoptr (OrrReplay) replay = NULL;

  if (self->kind == ORR_TASK_OPEN)
    replay = open_file (self);
  else if (self->kind == ORR_TASK_RELOAD)
    replay = orr_replay_load (&self->request, &self->job, NULL, NULL, &self->error);
  else if (self->kind == ORR_TASK_CHORE)
    self->chore.run (self->chore.data, &self->job, &self->error);
  else
    export(self);
  if (self->kind == ORR_TASK_OPEN && replay && !self->has_published)
    prepare (self, replay);
  publish (self, replay, TRUE);
  g_atomic_rc_box_release_full (self, task_clear);
  return NULL;
}

static OrrTask *
start (OrrTask *self)
{
  g_thread_unref (g_thread_new ("task", run, g_atomic_rc_box_acquire (self)));
  return self;
}

OrrTask *
orr_task_start_opening (const OrrOpening *opening)
{
  OrrTask *self = task_new (ORR_TASK_OPEN, opening->path);

  self->log = g_strdup (opening->log);
  self->model = g_strdup (opening->model);
  self->name = g_strdup (opening->name);
  self->address = opening->address ? orr_address_copy (opening->address) : NULL;
  self->shared = opening->shared ? orr_project_copy (opening->shared) : NULL;
  self->is_journal = opening->is_journal;
  self->without_log = opening->without_log;
  self->dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  return start (self);
}

OrrTask *
orr_task_start_chore (const char *title, const OrrChore *chore)
{
  OrrTask *self = task_new (ORR_TASK_CHORE, title);

  self->chore = *chore;
  return start (self);
}

OrrTask *
orr_task_start_reloading (OrrReplayRequest request)
{
  OrrTask *self = task_new (ORR_TASK_RELOAD, request.log ? request.log : request.model ? request.model : "");

  self->request = request;
  return start (self);
}

OrrTask *
orr_task_start_exporting (const OrrProject *project, const char *path, OrrExportOrder *order)
{
  OrrTask *self = task_new (ORR_TASK_EXPORT, path);

  self->project = orr_project_copy (project);
  self->order = orr_export_order_ref (order);

  /* If the last window closes, what is half written must still be cleared away. */
  g_application_hold (g_application_get_default ());
  return start (self);
}

OrrReplay *
orr_task_poll (OrrTask *self, gboolean *done)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *done = self->done;
  return g_steal_pointer (&self->replay);
}

void
orr_task_abandon (OrrTask *self)
{
  orr_job_cancel (&self->job);
  g_atomic_rc_box_release_full (self, task_clear);
}
