#include "formats/video/orr-encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define GLANCE_MS 20
#define PIPE_SIZE (1 << 20)
#define MAX_HEARD 2048
#define MAX_LINES 4

struct _OrrEncoder
{
  GPid pid;         /* also of its process group; 0 unless it was started */
  int input, voice; /* -1 once closed */
  GString *heard;   /* the end of what it has printed */
  siginfo_t ending; /* whose si_pid is 0 while it runs */
  const OrrJob *job;
  char *path;
  gint64 size; /* of that file, at the last look */
  gint64 patience, deadline;
};

/* In a group of its own, it does not hear the terminal's Ctrl-C, and can be ended with its children. It also
 * ends if this program is killed. */
static void
set_up_child (gpointer unused)
{
  setpgid (0, 0);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  dup2 (STDERR_FILENO, STDOUT_FILENO);
}

OrrEncoder *
orr_encoder_new (const char *const *arguments, const char *path, double patience, const OrrJob *job,
                 GError **error)
{
  g_autoptr (OrrEncoder) self = g_new (OrrEncoder, 1);

  *self = (OrrEncoder){ .input = -1,
                        .voice = -1,
                        .heard = g_string_new (NULL),
                        .job = job,
                        .path = g_strdup (path),
                        .patience = (gint64) (patience * G_USEC_PER_SEC) };
  if (!g_spawn_async_with_pipes (NULL, (char **) arguments, NULL,
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, set_up_child, NULL,
                                 &self->pid, &self->input, NULL, &self->voice, error))
    return NULL;
  g_unix_set_fd_nonblocking (self->input, TRUE, NULL);
  g_unix_set_fd_nonblocking (self->voice, TRUE, NULL);
  fcntl (self->input, F_SETPIPE_SZ, PIPE_SIZE);
  return g_steal_pointer (&self);
}

static void
close_pipe (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

/* It is reaped only here, so that until now its number cannot have gone to another process. */
void
orr_encoder_free (OrrEncoder *self)
{
  if (self->pid > 0)
    {
      kill (-self->pid, SIGKILL);
      kill (self->pid, SIGKILL);
      while (waitpid (self->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    }
  close_pipe (&self->input);
  close_pipe (&self->voice);
  g_string_free (self->heard, TRUE);
  g_free (self->path);
  g_free (self);
}

/* One read takes all that a pipe can hold. */
static void
hear (OrrEncoder *self)
{
  char block[1 << 16];
  gssize size = self->voice >= 0 ? read (self->voice, block, sizeof block) : -1;

  if (size == 0)
    close_pipe (&self->voice);
  if (size > 0)
    g_string_append_len (self->heard, block, size);
  if (self->heard->len > MAX_HEARD)
    g_string_erase (self->heard, 0, (gssize) (self->heard->len - MAX_HEARD));
}

static void
renew_patience (OrrEncoder *self)
{
  self->deadline = g_get_monotonic_time () + self->patience;
}

static gboolean
has_ended (const OrrEncoder *self)
{
  return self->ending.si_pid != 0;
}

/* Waits a moment for it to take more, or to end. Talking is no sign of progress, but writing is. */
static OrrEncoderState
glance (OrrEncoder *self)
{
  struct pollfd pipes[] = { { .fd = self->input, .events = POLLOUT },
                            { .fd = self->voice, .events = POLLIN } };
  GStatBuf status;

  poll (pipes, G_N_ELEMENTS (pipes), GLANCE_MS);

  /* Where children are reaped unasked, only its file can tell how it went. */
  if (waitid (P_PID, (id_t) self->pid, &self->ending, WEXITED | WNOHANG | WNOWAIT) < 0 && errno == ECHILD)
    {
      self->ending.si_pid = self->pid;
      self->ending.si_code = CLD_EXITED;
      self->pid = 0;
    }
  hear (self);
  if (!orr_job_check (self->job, NULL))
    return ORR_ENCODER_CANCELLED;
  if (has_ended (self))
    return self->ending.si_code == CLD_EXITED && self->ending.si_status == 0 ? ORR_ENCODER_WELL
                                                                             : ORR_ENCODER_FAILED;
  if (g_stat (self->path, &status) == 0 && status.st_size > self->size)
    {
      self->size = status.st_size;
      renew_patience (self);
    }
  return g_get_monotonic_time () < self->deadline ? ORR_ENCODER_WELL : ORR_ENCODER_HUNG;
}

OrrEncoderState
orr_encoder_feed (OrrEncoder *self, gconstpointer data, gsize size)
{
  OrrEncoderState state = ORR_ENCODER_WELL;

  renew_patience (self);
  for (gsize done = 0; done < size && state == ORR_ENCODER_WELL;)
    {
      gssize written = self->input >= 0 ? write (self->input, (const char *) data + done, size - done) : -1;

      if (written > 0)
        {
          done += (gsize) written;
          renew_patience (self);
          continue;
        }
      if (errno != EAGAIN && errno != EINTR)
        close_pipe (&self->input);
      if ((state = glance (self)) == ORR_ENCODER_WELL && has_ended (self))
        state = ORR_ENCODER_QUIT;
    }
  return state;
}

OrrEncoderState
orr_encoder_finish (OrrEncoder *self)
{
  OrrEncoderState state = ORR_ENCODER_WELL;

  close_pipe (&self->input);
  renew_patience (self);
  while (state == ORR_ENCODER_WELL && !has_ended (self))
    state = glance (self);
  return state;
}

char *
orr_encoder_describe_status (const OrrEncoder *self)
{
  return self->ending.si_code == CLD_EXITED ? g_strdup_printf (_("exit status %d"), self->ending.si_status)
                                            : g_strdup (g_strsignal (self->ending.si_status));
}

char *
orr_encoder_dup_last_words (const OrrEncoder *self)
{
  g_autofree char *text = g_utf8_make_valid (self->heard->str, (gssize) self->heard->len);
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  GString *words = g_string_new (NULL);

  for (guint i = g_strv_length (lines), n_kept = 0; i-- > 0 && n_kept < MAX_LINES;)
    if (*g_strstrip (lines[i]))
      g_string_prepend (g_string_prepend (words, n_kept++ > 0 ? "; " : ""), lines[i]);
  for (char *p = words->str; *p; p++)
    if (g_ascii_iscntrl (*p))
      *p = ' ';
  return g_string_free (words, FALSE);
}
