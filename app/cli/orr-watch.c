#include "orr-live-commands.h"
#include "orr-secrets.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 30

/* A signal handler can reach nothing else. */
static OrrJob job;

static struct
{
  GMutex lock;
  GCond changed;
  gboolean finished;
  gboolean shown;
} watch;

static void
on_interrupt (int number)
{
  orr_job_cancel (&job);
}

static void
erase_line (void)
{
  if (watch.shown)
    fputs ("\r\033[K", stderr);
  watch.shown = FALSE;
}

static gpointer
show_progress (gpointer unused)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch.lock);

  while (!watch.finished)
    {
      double progress;

      g_cond_wait_until (&watch.changed, &watch.lock, g_get_monotonic_time () + INTERVAL);
      progress = orr_job_get_progress (&job);
      erase_line ();
      watch.shown = !watch.finished && progress > 0 && progress < 1;
      if (watch.shown)
        fprintf (stderr, "[%-*.*s] %3.0f%%", BAR_WIDTH, (int) (progress * BAR_WIDTH),
                 "##############################", progress * 100);
    }
  return NULL;
}

void
orr_tell (const char *message)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch.lock);

  g_autofree char *shown = orr_secrets_hide (message);

  erase_line ();
  fprintf (stderr, "%s\n", shown);
}

int
orr_run_watched (const OrrCommand *command, OrrArguments *arguments, GError **error)
{
  /* A second interrupt ends the process at once. */
  struct sigaction action = { .sa_handler = on_interrupt, .sa_flags = (int) (SA_RESETHAND | SA_RESTART) };
  GThread *thread = isatty (STDERR_FILENO) ? g_thread_new ("progress", show_progress, NULL) : NULL;
  int status;

  sigaction (SIGINT, &action, NULL);
  /* What is half written must be cleared away, however the command is told to stop. */
  if ((command->takes & (ORR_TAKES_EXPORT | ORR_TAKES_WORLD)) || command == &orr_cdpp_command)
    {
      sigaction (SIGTERM, &action, NULL);
      signal (SIGXFSZ, SIG_IGN);
      if (signal (SIGHUP, SIG_IGN) != SIG_IGN)
        sigaction (SIGHUP, &action, NULL);
    }
  arguments->job = &job;
  status = command->run (arguments, error);
  g_mutex_lock (&watch.lock);
  watch.finished = TRUE;
  g_cond_signal (&watch.changed);
  g_mutex_unlock (&watch.lock);
  if (thread)
    g_thread_join (thread);
  return status;
}
