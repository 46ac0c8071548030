#include "world/orr-delivery.h"

#include <glib/gi18n-lib.h>

#define PATIENCE (10 * G_TIME_SPAN_SECOND)
#define POLL_MS 50

static void
note_loss (OrrId object, const char *sentence, gpointer data)
{
  char **loss = data;

  if (!*loss)
    *loss = g_strdup (sentence);
}

static gboolean
keep_waking (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

static gboolean
wait_for_answer (OrrReplica *replica, const OrrJob *job, GError **error)
{
  for (gint64 last_online = g_get_monotonic_time (); orr_replica_has_unsent (replica);)
    {
      const GError *reason;
      OrrReplicaState state = orr_replica_get_state (replica, &reason);

      if (!reason)
        last_online = g_get_monotonic_time ();
      else if (state == ORR_REPLICA_ENDED || g_get_monotonic_time () - last_online > PATIENCE)
        {
          g_set_error (error, reason->domain, reason->code,
                       _("%s; the edits were not acknowledged"), reason->message);
          return FALSE;
        }
      if (!orr_job_check (job, error))
        return FALSE;
      g_main_context_iteration (NULL, TRUE);
    }
  return TRUE;
}

gboolean
orr_replica_deliver (OrrReplica *replica, const OrrJob *job, GError **error)
{
  static const OrrReplicaListener listener = { .lost = note_loss };
  g_autofree char *loss = NULL;
  guint waker = g_timeout_add (POLL_MS, keep_waking, NULL);
  gboolean is_answered;

  orr_replica_listen (replica, &listener, (gpointer) &loss);
  orr_replica_start (replica, NULL);
  is_answered = wait_for_answer (replica, job, error);
  orr_replica_unlisten (replica, (gpointer) &loss);
  g_source_remove (waker);
  if (is_answered && loss)
    g_set_error_literal (error, ORR_WORLD_ERROR, ORR_WORLD_ERROR_FAILED, loss);
  return is_answered && !loss;
}
