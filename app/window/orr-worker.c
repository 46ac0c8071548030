#include "orr-worker.h"

#include "base/orr-error.h"
#include "orr-file-watch.h"
#include "orr-live-link.h"
#include "orr-membership.h"
#include "project/orr-project-saving.h"
#include "project/orr-project-world.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>

#define POLL_MS 10
/* A simulator is taken to have finished once its files have been still for this long. */
#define SETTLE_MS 700

struct _OrrWorker
{
  GObject parent_instance;
  OrrSession *session;
  OrrLiveLink *link;
  OrrTask *task;         /* or NULL */
  gboolean follows_next; /* the log, once the task is done */
  char *title;
  guint poll_source;
  gboolean adopted;       /* the task's project is the session's by now */
  gboolean after_edit;    /* the task is for a change to the document's log node */
  gint64 began_at;        /* the task, in real time */
  guint64 edit_revision;  /* of the document when the task began */
  OrrReplayRequest asked; /* what the document asked for when its log was last read */
  OrrFileWatch *watch;    /* or NULL */
  guint settle_source;
  GPtrArray *chores; /* OrrTask */
  guint chore_source;
};

G_DEFINE_FINAL_TYPE (OrrWorker, orr_worker, G_TYPE_OBJECT)

enum
{
  PROGRESS,
  OPENED,
  EXPORTED,
  LOGS_FOUND,
  LOG_FAILED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static gboolean poll_task (gpointer data);

static void
stop (OrrWorker *self)
{
  g_clear_pointer (&self->task, orr_task_abandon);
  g_clear_pointer (&self->title, g_free);
  g_clear_handle_id (&self->poll_source, g_source_remove);
}

static guint64
get_revision (OrrWorker *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);

  return document ? orr_document_get_revision (document) : 0;
}

static void
begin (OrrWorker *self, OrrTask *task)
{
  g_autofree char *name = orr_origin_dup_name (task->path);

  if (orr_worker_is_exporting (self))
    orr_session_notify (self->session, _("Stopped: %s"), self->title);
  stop (self);
  self->task = task;
  self->title = task->is_journal ? g_strdup (_("Recovering"))
                                 : g_strdup_printf (task->kind == ORR_TASK_EXPORT ? _("Writing %s")
                                                                                  : task->address
                                                    ? _("Joining %s")
                                                    : _("Reading %s"), name);
  self->adopted = self->after_edit = self->follows_next = FALSE;
  self->began_at = g_get_real_time ();
  self->edit_revision = get_revision (self);
  self->poll_source = g_timeout_add (POLL_MS, poll_task, self);
}

static void
remember_request (OrrWorker *self)
{
  orr_replay_request_clear (&self->asked);
  self->asked = orr_replay_request_from_document (orr_session_get_document (self->session));
}

static gboolean
reload_when_free (gpointer data)
{
  OrrWorker *self = data;

  if (self->task)
    return G_SOURCE_CONTINUE;
  self->settle_source = 0;
  orr_worker_reload (self);
  return G_SOURCE_REMOVE;
}

static void
reload_later (OrrWorker *self)
{
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add (SETTLE_MS, reload_when_free, self);
}

static void
on_file_written (gpointer data)
{
  OrrWorker *self = data;

  if (!orr_live_link_is_for_launch (self->link))
    reload_later (self);
}

static void
on_log_written (gpointer data)
{
  OrrWorker *self = data;

  if (orr_live_link_get_state (self->link) != ORR_LIVE_OFF)
    return;
  if (!self->task || orr_worker_is_exporting (self))
    orr_live_link_follow_log (self->link);
  else
    self->follows_next |= self->adopted || self->task->kind == ORR_TASK_RELOAD;
}

/* A table is written in one go, and a simulator's log line by line. */
static void
watch_files (OrrWorker *self, const OrrReplay *replay)
{
  G_GNUC_UNUSED g_autoptr (OrrFileWatch) old = g_steal_pointer (&self->watch);

  self->watch = orr_file_watch_new (SETTLE_MS / 3, self);
  for (guint i = 0; i < replay->logs->len; i++)
    {
      orr_file_watch_add (self->watch, replay->logs->pdata[i],
                          replay->levers ? on_file_written : on_log_written);
      self->follows_next |= orr_file_watch_has_missed (replay->logs->pdata[i], self->began_at);
    }
  for (guint i = 0; i < replay->model_files->len; i++)
    orr_file_watch_add (self->watch, replay->model_files->pdata[i], on_file_written);
  orr_file_watch_add (self->watch, replay->model, on_file_written);
}

static void
adopt (OrrWorker *self, OrrProject *project)
{
  OrrProject *old = orr_session_get_project (self->session);

  if (old && self->task && get_revision (self) != self->edit_revision && orr_project_is_modified (old))
    orr_session_notify (
        self->session, "%s",
        _("The last scene was edited meanwhile; File ▸ Recover Unsaved Work brings it back"));
  else if (old)
    orr_project_discard_journal (old);
  g_ptr_array_set_size (self->chores, 0);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  orr_replay_request_clear (&self->asked);
  self->asked = orr_replay_request_from_document (orr_project_get_document (project));
  orr_live_link_stop (self->link);
  orr_membership_follow (orr_membership_of (self->session), project);
  orr_session_set_project (self->session, project);
}

static void
show_replay (OrrWorker *self, OrrReplay *replay)
{
  gboolean is_first = !self->adopted;

  self->adopted = TRUE;
  if (is_first || !replay->partial)
    watch_files (self, replay);
  if (is_first && self->task->kind == ORR_TASK_OPEN)
    {
      /* The task may have read further since it gave the project its first replay. */
      if (orr_project_get_replay (self->task->project) != replay)
        orr_project_set_replay (self->task->project, replay);
      adopt (self, g_steal_pointer (&self->task->project));
    }
  else
    orr_session_set_replay (self->session, replay);
}

static void
report_failure (OrrWorker *self, const OrrTask *task)
{
  if (task->kind == ORR_TASK_RELOAD && self->after_edit && get_revision (self) == self->edit_revision &&
      !orr_project_get_replica (orr_session_get_project (self->session)))
    {
      /* The choice of a file that cannot be read is taken back, unless other edits have followed it. */
      orr_document_undo (orr_session_get_document (self->session));
      remember_request (self);
    }
  if (g_error_matches (task->error, ORR_ERROR, ORR_ERROR_CANCELLED))
    return;
  if (task->kind == ORR_TASK_RELOAD && !self->after_edit)
    orr_session_notify (self->session, _("Still showing the earlier run: %s"), task->error->message);
  else if (task->kind == ORR_TASK_OPEN && task->project && orr_project_get_path (task->project))
    g_signal_emit (self, signals[LOG_FAILED], 0, task->error, task->path);
  else
    g_signal_emit (self, signals[FAILED], 0,
                   task->kind == ORR_TASK_EXPORT ? _("Could Not Export")
                                                 : task->address
                   ? _("Could Not Join the World")
                   : _("Could Not Open the File"), task->error, task->path);
}

static void
finish (OrrWorker *self)
{
  OrrTask *task = g_steal_pointer (&self->task);
  g_autofree char *name = g_filename_display_basename (task->path);

  stop (self);
  if (task->error)
    report_failure (self, task);
  else if (task->kind == ORR_TASK_EXPORT)
    g_signal_emit (self, signals[EXPORTED], 0, task->path, task->order);
  else if (task->kind == ORR_TASK_RELOAD && !self->after_edit)
    orr_session_notify (self->session, _("Reloaded %s"), name);
  if (self->adopted && !task->error && (self->follows_next || (task->without_log && task->request.log)))
    orr_live_link_follow_log (self->link);
  if (task->kind == ORR_TASK_OPEN && self->adopted)
    g_signal_emit (self, signals[OPENED], 0);
  if (task->logs)
    g_signal_emit (self, signals[LOGS_FOUND], 0, task->path, task->logs);
  orr_task_abandon (task);
}

static gboolean
is_dragging (OrrWorker *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);

  return document && orr_document_is_editing (document);
}

static gboolean
poll_task (gpointer data)
{
  OrrWorker *self = data;
  const OrrProject *project = orr_session_get_project (self->session);
  g_autoptr (OrrReplay) replay = NULL;
  gboolean done = FALSE;

  /* New models cannot be imported in the middle of a drag, nor a project be closed in the middle of a save.
   */
  if (is_dragging (self) || (project && orr_project_is_saving (project)))
    return G_SOURCE_CONTINUE;
  if ((replay = orr_task_poll (self->task, &done)))
    show_replay (self, replay);

  /* Showing it may have started another task. */
  if (done && self->poll_source == g_source_get_id (g_main_current_source ()))
    finish (self);
  g_signal_emit (self, signals[PROGRESS], 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
poll_chores (gpointer data)
{
  OrrWorker *self = data;
  gboolean done = FALSE;

  /* They end in the order that they began in. */
  if (self->chores->len > 0 && !is_dragging (self))
    orr_task_poll (self->chores->pdata[0], &done);
  if (done)
    {
      OrrTask *task = g_ptr_array_steal_index (self->chores, 0);

      task->chore.done (task->chore.owner, task->chore.data, task->error);
      orr_task_abandon (task);
    }
  g_signal_emit (self, signals[PROGRESS], 0);
  if (self->chores->len == 0)
    g_clear_handle_id (&self->chore_source, g_source_remove);
  return G_SOURCE_CONTINUE;
}

void
orr_worker_run (OrrWorker *self, const char *title, const OrrChore *chore)
{
  g_ptr_array_add (self->chores, orr_task_start_chore (title, chore));
  if (!self->chore_source)
    self->chore_source = g_timeout_add (POLL_MS, poll_chores, self);
}

void
orr_worker_open (OrrWorker *self, const OrrOpening *opening)
{
  gboolean is_awaited = orr_live_link_take_awaited (self->link, opening->path);
  OrrOpening wanted = *opening;

  wanted.without_log |= is_awaited;
  begin (self, orr_task_start_opening (&wanted));
  self->follows_next = is_awaited;
}

void
orr_worker_open_empty (OrrWorker *self)
{
  orr_worker_open_project (self, orr_project_new_empty ());
}

void
orr_worker_open_project (OrrWorker *self, OrrProject *project)
{
  g_autofree char *folder = orr_journal_dup_folder ();

  stop (self);
  g_clear_pointer (&self->watch, orr_file_watch_free);
  orr_project_keep_journal (project, folder);
  adopt (self, project);
  g_signal_emit (self, signals[PROGRESS], 0);
  g_signal_emit (self, signals[OPENED], 0);
}

void
orr_worker_reload (OrrWorker *self)
{
  OrrReplayRequest request;

  if (orr_worker_is_exporting (self))
    {
      reload_later (self);
      return;
    }

  /* A log that is gone fails again on the thread, and is reported from there. */
  orr_project_make_request (orr_session_get_project (self->session), &request, NULL);
  remember_request (self);
  if (request.log && orr_follower_is_needed (request.log))
    {
      orr_replay_request_clear (&request);
      stop (self);
      orr_live_link_follow_log (self->link);
      g_signal_emit (self, signals[PROGRESS], 0);
      return;
    }
  orr_live_link_stop (self->link);
  begin (self, orr_task_start_reloading (request));
}

gboolean
orr_worker_export (OrrWorker *self, const char *path, OrrExportOrder *order)
{
  if (self->task)
    {
      orr_session_notify (self->session, _("Nothing was exported, because this is not finished: %s"),
                                            self->title);
      return FALSE;
    }
  begin (self, orr_task_start_exporting (orr_session_get_project (self->session), path, order));
  return TRUE;
}

const char *
orr_worker_get_hindrance (OrrWorker *self)
{
  return self->title;
}

gboolean
orr_worker_is_exporting (OrrWorker *self)
{
  return self->task && self->task->kind == ORR_TASK_EXPORT;
}

/* The one that the progress bar is for, or NULL. */
static OrrTask *
get_shown_task (OrrWorker *self)
{
  return self->chores->len > 0 ? self->chores->pdata[0] : self->task;
}

void
orr_worker_cancel (OrrWorker *self)
{
  if (get_shown_task (self))
    orr_job_cancel (&get_shown_task (self)->job);
}

const char *
orr_worker_get_title (OrrWorker *self)
{
  return self->chores->len > 0 ? get_shown_task (self)->path : self->title;
}

double
orr_worker_get_fraction (OrrWorker *self)
{
  return get_shown_task (self) ? orr_job_get_progress (&get_shown_task (self)->job) : 0;
}

static void
on_session_changed (OrrWorker *self, OrrChanged what)
{
  g_auto (OrrReplayRequest) wanted = { 0 };

  if (!(what & ORR_CHANGED_PROPERTIES))
    return;
  wanted = orr_replay_request_from_document (orr_session_get_document (self->session));
  if (orr_replay_request_equal (&wanted, &self->asked))
    return;
  orr_worker_reload (self);
  self->after_edit = orr_document_get_redo_label (orr_session_get_document (self->session)) == NULL;
}

static void
orr_worker_finalize (GObject *object)
{
  OrrWorker *self = ORR_WORKER (object);

  stop (self);
  orr_live_link_stop (self->link);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_handle_id (&self->chore_source, g_source_remove);
  g_ptr_array_unref (self->chores);
  g_clear_pointer (&self->watch, orr_file_watch_free);
  orr_replay_request_clear (&self->asked);
  g_object_unref (self->session);
  G_OBJECT_CLASS (orr_worker_parent_class)->finalize (object);
}

static void
orr_worker_class_init (OrrWorkerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_worker_finalize;
  signals[PROGRESS] =
      g_signal_new ("progress", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[OPENED] =
      g_signal_new ("opened", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[EXPORTED] = g_signal_new ("exported", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  signals[LOGS_FOUND] = g_signal_new ("logs-found", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_PTR_ARRAY);
  signals[LOG_FAILED] = g_signal_new ("log-failed", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 2, G_TYPE_ERROR, G_TYPE_STRING);
  signals[FAILED] = g_signal_new ("failed", ORR_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_ERROR, G_TYPE_STRING);
}

static void
orr_worker_init (OrrWorker *self)
{
  self->chores = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_task_abandon);
}

OrrWorker *
orr_worker_new (OrrSession *session)
{
  OrrWorker *self = g_object_new (ORR_TYPE_WORKER, NULL);

  self->session = g_object_ref (session);
  self->link = orr_live_link_of (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}
