#include "orr-why-search.h"

#include <gio/gio.h>

typedef struct
{
  OrrLead lead;
  gpointer target;
} Request;

struct _OrrWhySearch
{
  OrrWhy *why;
  OrrJob job;
  OrrWhyFoundFunc found; /* NULL once it is abandoned */
  gpointer owner;
  GQueue requests;
  Request *present; /* the thread's, or NULL */
  gboolean is_paused;
};

static void start_next (OrrWhySearch *self);

static void
search_free (OrrWhySearch *self)
{
  g_queue_clear_full (&self->requests, g_free);
  orr_why_free (self->why);
  g_free (self);
}

static void
follow (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  OrrWhySearch *self = data;

  g_task_return_pointer (task, orr_why_follow (self->why, &self->present->lead, &self->job, NULL),
                         (GDestroyNotify) orr_why_step_free);
}

static void
on_followed (GObject *source, GAsyncResult *result, gpointer data)
{
  OrrWhySearch *self = data;
  g_autoptr (OrrWhyStep) step = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree Request *request = g_steal_pointer (&self->present);

  if (!self->found)
    {
      search_free (self);
      return;
    }
  if (step)
    self->found (self->owner, request->target, g_steal_pointer (&step));
  else
    g_queue_push_head (&self->requests, g_steal_pointer (&request));
  start_next (self);
}

static void
start_next (OrrWhySearch *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->present || self->is_paused || !(self->present = g_queue_pop_head (&self->requests)))
    return;
  self->job = (OrrJob){ 0 };
  task = g_task_new (NULL, NULL, on_followed, self);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, follow);
}

OrrWhySearch *
orr_why_search_new (const OrrProject *project, OrrWhyFoundFunc found, gpointer owner)
{
  OrrWhySearch search = { orr_why_new (project), .found = found, .owner = owner };

  return g_memdup2 (&search, sizeof search);
}

void
orr_why_search_abandon (OrrWhySearch *self)
{
  self->found = NULL;
  orr_job_cancel (&self->job);
  if (!self->present)
    search_free (self);
}

void
orr_why_search_add (OrrWhySearch *self, const OrrLead *lead, gpointer target, gboolean is_urgent)
{
  Request request = { *lead, target };

  (is_urgent ? g_queue_push_head : g_queue_push_tail) (&self->requests, g_memdup2 (&request, sizeof request));
  if (is_urgent)
    self->is_paused = FALSE;
  start_next (self);
}

void
orr_why_search_pause (OrrWhySearch *self)
{
  self->is_paused = TRUE;
  orr_job_cancel (&self->job);
}

void
orr_why_search_resume (OrrWhySearch *self)
{
  self->is_paused = FALSE;
  start_next (self);
}

gboolean
orr_why_search_is_busy (const OrrWhySearch *self)
{
  return !self->is_paused && (self->present || self->requests.length > 0);
}

gboolean
orr_why_search_is_paused (const OrrWhySearch *self)
{
  return self->is_paused && (self->present || self->requests.length > 0);
}

double
orr_why_search_get_progress (const OrrWhySearch *self)
{
  return orr_job_get_progress (&self->job);
}
