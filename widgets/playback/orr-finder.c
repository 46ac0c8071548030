#include "orr-finder.h"

#include "base/orr-array.h"
#include "model/orr-colliders.h"
#include "project/orr-pilot.h"
#include "sim/orr-inputs.h"

#include <glib/gi18n.h>

#define FURTHER 4

/* What a search depends on. */
typedef struct
{
  guint64 revision;
  OrrReplay *replay;
} Basis;

typedef struct
{
  OrrProject *project; /* the thread's */
  OrrTime until;
  OrrJob job;
  Basis basis;
} Search;

struct _OrrFinder
{
  GObject parent_instance;
  OrrSession *session;
  OrrTime goal;
  gboolean is_waiting; /* for the run to get there */
  GTask *task;         /* or NULL; its data is a Search */

  OrrCollisions *results;
  Basis basis;
  gboolean is_stale;
  guint chosen;
};

G_DEFINE_FINAL_TYPE (OrrFinder, orr_finder, G_TYPE_OBJECT)

enum
{
  CHANGED,
  CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static OrrProject *
get_project (OrrFinder *self)
{
  return orr_session_get_project (self->session);
}

static Basis
basis_take (const OrrProject *project)
{
  return (Basis){ orr_document_get_revision (orr_project_get_document (project)),
                  orr_replay_ref ((OrrReplay *) orr_project_get_replay (project)) };
}

static void
basis_clear (Basis *self)
{
  g_clear_pointer (&self->replay, orr_replay_unref);
}

/* A run is a function of the document and its inputs, so one that is made again after an undo is the same. */
static gboolean
basis_holds (const Basis *self, const OrrProject *project)
{
  const OrrReplay *replay = orr_project_get_replay (project);

  if (self->revision != orr_document_get_revision (orr_project_get_document (project)))
    return FALSE;
  if (!self->replay->trace->run || !replay->trace->run)
    return self->replay->trace == replay->trace;
  return orr_inputs_equal (self->replay->inputs, replay->inputs);
}

static void
search_free (gpointer data)
{
  Search *self = data;

  basis_clear (&self->basis);
  g_free (self);
}

static void
search_on_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  g_autoptr (OrrProject) project = g_steal_pointer (&search->project);

  g_task_return_pointer (task, orr_collisions_find (project, search->until, &search->job, NULL),
                         (GDestroyNotify) orr_collisions_free);
}

static void
forget_results (OrrFinder *self)
{
  g_clear_pointer (&self->results, orr_collisions_free);
  basis_clear (&self->basis);
  self->is_stale = FALSE;
  self->chosen = ORR_NONE;
}

static void
on_searched (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrrFinder) self = data;
  Search *search = g_task_get_task_data (G_TASK (result));

  if (self->task != G_TASK (result))
    return;
  forget_results (self);
  self->results = g_task_propagate_pointer (self->task, NULL);
  self->basis = search->basis;
  search->basis.replay = NULL;
  self->is_stale = !basis_holds (&self->basis, get_project (self));
  g_clear_object (&self->task);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
search (OrrFinder *self)
{
  Search *search = g_new (Search, 1);

  *search =
      (Search){ orr_project_copy (get_project (self)), self->goal, .basis = basis_take (get_project (self)) };
  self->task = g_task_new (NULL, NULL, on_searched, g_object_ref (self));
  g_task_set_task_data (self->task, search, search_free);
  g_task_run_in_thread (self->task, search_on_thread);
}

static void
stop (OrrFinder *self)
{
  if (self->task)
    orr_job_cancel (&((Search *) g_task_get_task_data (self->task))->job);
  g_clear_object (&self->task);
  self->is_waiting = FALSE;
}

static gboolean
can_run_on (OrrFinder *self)
{
  return !orr_project_has_foreign_run (get_project (self)) &&
         orr_pilot_can_go_on (orr_session_get_pilot (self->session));
}

static void
start_until (OrrFinder *self, OrrTime goal)
{
  OrrProject *project = get_project (self);

  stop (self);
  self->goal = goal;
  self->is_waiting = can_run_on (self) && orr_document_has_colliders (orr_project_get_document (project));
  if (self->is_waiting)
    {
      orr_pilot_play (orr_session_get_pilot (self->session), 0);
      orr_project_run_until (project, goal);
      orr_session_changed (self->session, ORR_CHANGED_PLAYER | ORR_CHANGED_RUN);
    }
  else
    search (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* A run that the user has stopped is searched as far as it got. One that was refused has its own notice. */
static void
follow_run (OrrFinder *self)
{
  OrrProject *project = get_project (self);

  if (orr_project_is_run_going (project) || orr_document_is_editing (orr_project_get_document (project)))
    return;
  self->is_waiting = FALSE;
  if (orr_project_has_run (project) && !orr_project_is_run_stale (project))
    search (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_session_changed (OrrFinder *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    orr_finder_clear (self);
  if (self->is_waiting)
    follow_run (self);
  if (self->results && (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_GREW)) &&
      self->is_stale == basis_holds (&self->basis, get_project (self)))
    {
      self->is_stale = !self->is_stale;
      g_signal_emit (self, signals[CHANGED], 0);
    }
}

void
orr_finder_start (OrrFinder *self)
{
  start_until (self, orr_project_get_horizon (get_project (self)));
}

void
orr_finder_look_further (OrrFinder *self)
{
  start_until (self, MAX (MIN (self->results->until, ORR_TIME_MAX / FURTHER) * FURTHER,
                          orr_project_get_horizon (get_project (self))));
}

void
orr_finder_cancel (OrrFinder *self)
{
  if (self->is_waiting)
    orr_project_stop_run (get_project (self));
  stop (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
orr_finder_clear (OrrFinder *self)
{
  forget_results (self);
  orr_finder_cancel (self);
}

const char *
orr_finder_get_activity (OrrFinder *self)
{
  return self->is_waiting ? _("Running the models…") : self->task ? _("Looking for collisions…") : NULL;
}

double
orr_finder_get_fraction (OrrFinder *self)
{
  if (self->is_waiting)
    return MIN ((double) orr_project_get_trace (get_project (self))->end / (double) MAX (self->goal, 1), 1);
  return self->task ? orr_job_get_progress (&((Search *) g_task_get_task_data (self->task))->job) : 0;
}

const OrrCollisions *
orr_finder_get_results (OrrFinder *self)
{
  return self->results;
}

gboolean
orr_finder_is_stale (OrrFinder *self)
{
  return self->is_stale;
}

gboolean
orr_finder_can_look_further (OrrFinder *self)
{
  return self->results && self->results->ending == ORR_ENDING_NONE && self->results->n_solids > 1 &&
         !self->results->is_cut &&
         (can_run_on (self) || self->results->until < orr_project_get_trace (get_project (self))->end);
}

guint
orr_finder_get_chosen (OrrFinder *self)
{
  return self->chosen;
}

void
orr_finder_choose (OrrFinder *self, guint index)
{
  g_return_if_fail (self->results && index < self->results->found->len);

  self->chosen = index;
  g_signal_emit (self, signals[CHOSEN], 0, orr_collisions_get (self->results, index));
  g_signal_emit (self, signals[CHANGED], 0);
}

/* Several may begin at one time, so while the playhead is at the chosen one, it goes by the list. */
gboolean
orr_finder_step (OrrFinder *self, int direction)
{
  OrrTime now = orr_project_get_playhead (get_project (self)).time;
  guint count = self->results ? self->results->found->len : 0;
  guint index;

  if (self->chosen < count && orr_collisions_get (self->results, self->chosen)->shown == now)
    index = self->chosen + (direction > 0);
  else
    ORR_PARTITION (index, count, orr_collisions_get (self->results, index)->begin < now);
  if (index == (direction > 0 ? count : 0))
    return FALSE;
  orr_finder_choose (self, index - (direction < 0));
  return TRUE;
}

static void
orr_finder_dispose (GObject *object)
{
  OrrFinder *self = ORR_FINDER (object);

  stop (self);
  forget_results (self);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_finder_parent_class)->dispose (object);
}

static void
orr_finder_class_init (OrrFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_finder_dispose;
  signals[CHANGED] =
      g_signal_new ("changed", ORR_TYPE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  signals[CHOSEN] = g_signal_new ("chosen", ORR_TYPE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
orr_finder_init (OrrFinder *self)
{
  self->chosen = ORR_NONE;
}

OrrFinder *
orr_finder_new (OrrSession *session)
{
  OrrFinder *self = g_object_new (ORR_TYPE_FINDER, NULL);

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}
