#include "base/orr-spool.h"
#include "orr-live-commands.h"

#include <unistd.h>

/* A command reads one log, which stays for as long as the program does. */
static OrrSpool *spool;

const char *
orr_resolve_file (const OrrArguments *arguments, GError **error)
{
  if (!g_str_equal (arguments->file, "-"))
    return arguments->file;
  spool = spool ? spool : orr_spool_new_for_input (STDIN_FILENO, ".", error);
  return spool ? orr_spool_get_path (spool) : NULL;
}

gboolean
orr_drain_log (OrrReplayRequest *request, OrrJob *job, GError **error)
{
  if (!request->log || !orr_path_is_pipe (request->log))
    return TRUE;
  request->alone = TRUE;
  spool = spool ? spool : orr_spool_obtain (request->log, error);
  return spool && orr_spool_drain (spool, job, error);
}
