#include "base/orr-process.h"

#include "base/orr-error.h"
#include "base/orr-text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE G_TIME_SPAN_SECOND
#define MAX_OUTPUT (64 << 10)

struct _OrrProcess
{
  GPid pid; /* 0 once it is reaped */
  int status;
  gint64 stopped_at;
  int output;
  off_t taken;
};

static void
prepare_child (gpointer unused)
{
  setpgid (0, 0);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  signal (SIGPIPE, SIG_DFL);
  signal (SIGXFSZ, SIG_DFL);
}

OrrProcess *
orr_process_start (const char *const *argv, const char *folder, const char *output, GError **error)
{
  int fd = open (output, O_RDWR | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
  OrrProcess self = { .output = fd };

  if (fd < 0)
    {
      orr_fail (error, ORR_ERROR_WRITE, output, 0, "%s", g_strerror (errno));
      return NULL;
    }
  if (g_spawn_async_with_fds (folder, (char **) argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL,
                              &self.pid, -1, fd, fd, error))
    return g_memdup2 (&self, sizeof self);
  close (fd);
  return NULL;
}

/* Until the leader is reaped, no other group can have its number. */
static void
reap (OrrProcess *self)
{
  kill (-self->pid, SIGKILL);
  while (waitpid (self->pid, &self->status, 0) < 0 && errno == EINTR)
    continue;
  self->pid = 0;
}

void
orr_process_free (OrrProcess *self)
{
  if (self->pid)
    reap (self);
  close (self->output);
  g_free (self);
}

void
orr_process_stop (OrrProcess *self)
{
  if (!self->pid || self->stopped_at)
    return;
  kill (-self->pid, SIGTERM);
  self->stopped_at = g_get_monotonic_time ();
}

gboolean
orr_process_was_stopped (const OrrProcess *self)
{
  return self->stopped_at != 0;
}

gboolean
orr_process_poll (OrrProcess *self, int *status)
{
  siginfo_t info = { 0 };

  if (self->pid && (waitid (P_PID, (id_t) self->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid))
    reap (self);
  else if (self->pid && self->stopped_at && g_get_monotonic_time () - self->stopped_at > GRACE)
    kill (-self->pid, SIGKILL);
  *status = self->status;
  return self->pid != 0;
}

char *
orr_process_take_output (OrrProcess *self)
{
  off_t start = MAX (self->taken, lseek (self->output, 0, SEEK_END) - MAX_OUTPUT);
  g_autofree char *bytes = g_malloc (MAX_OUTPUT);
  gssize size = pread (self->output, bytes, MAX_OUTPUT, start);

  size = MAX (size, 0);
  self->taken = start + size;
  return orr_text_dup ((OrrSpan){ bytes, bytes + size });
}
