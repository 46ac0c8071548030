#include "project/orr-follower.h"

#include "base/orr-path.h"
#include "base/orr-spool.h"
#include "formats/log/orr-growing-log.h"
#include "formats/log/orr-log-vigil.h"
#include "project/orr-replay-maker.h"
#include "trace/orr-survey-steady.h"

#include <glib/gstdio.h>

#define BUSY_PAUSE (50 * G_TIME_SPAN_MILLISECOND)
#define IDLE_PAUSE (250 * G_TIME_SPAN_MILLISECOND)
#define MAX_PAUSE (5 * G_TIME_SPAN_SECOND)
/* Files that are closed and have been still for this long are finished. */
#define SETTLE_TIME (2 * G_TIME_SPAN_SECOND)
/* Between readings of a log that cannot be read in pieces, and between searches for a log's other files. */
#define SLOW_INTERVAL G_TIME_SPAN_SECOND

struct _OrrFollower
{
  OrrReplayRequest request;
  char *folder;
  OrrSpool *spool; /* NULL unless the log is a pipe */
  OrrLogVigil *vigil;

  /* These are NULL until the log is recognised. */
  OrrLogFiles *files;
  OrrGrowingLog *log;
  OrrReplayMaker *maker;

  OrrReplay *latest; /* of this run, or NULL */
  guint64 stamp, named_stamp, folder_stamp;
  guint64 shown_size;
  gint64 changed_at, searched_at, loaded_at, pause;
  gboolean is_settled; /* there is no more to tell until the files change */
  gboolean is_behind;  /* of a log that is read whole */
  guint n_restarts;
};

gboolean
orr_follower_is_needed (const char *path)
{
  GStatBuf status;

  return orr_path_is_pipe (path) ||
         (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size == 0);
}

OrrFollower *
orr_follower_new (OrrReplayRequest request, GError **error)
{
  g_autoptr (OrrFollower) self = g_new0 (OrrFollower, 1);

  self->request = request;
  self->folder = orr_path_dup_folder (request.log);
  self->vigil = orr_log_vigil_new (request.log);
  if (orr_path_is_pipe (request.log) && !(self->spool = orr_spool_obtain (request.log, error)))
    return NULL;
  self->request.alone |= self->spool != NULL;
  return g_steal_pointer (&self);
}

static void
drop_log (OrrFollower *self)
{
  g_clear_pointer (&self->maker, orr_replay_maker_free);
  g_clear_pointer (&self->log, orr_growing_log_free);
  g_clear_pointer (&self->files, orr_log_files_free);
}

void
orr_follower_free (OrrFollower *self)
{
  drop_log (self);
  g_clear_pointer (&self->latest, orr_replay_unref);
  g_clear_pointer (&self->spool, orr_spool_unref);
  orr_log_vigil_free (self->vigil);
  orr_replay_request_clear (&self->request);
  g_free (self->folder);
  g_free (self);
}

void
orr_follower_skip_present (OrrFollower *self)
{
  self->stamp = orr_log_vigil_stamp (self->vigil);
  self->is_settled = self->stamp != 0;
}

static gboolean
are_same_files (const OrrLogFiles *a, const OrrLogFiles *b)
{
  gboolean same =
      a->format == b->format && a->paths->len == b->paths->len && a->missing->len == b->missing->len;

  for (guint i = 0; same && i < a->paths->len; i++)
    same = g_str_equal (a->paths->pdata[i], b->paths->pdata[i]);
  return same;
}

/* Its parser goes by the first block, and that is not all there yet. */
static gboolean
is_young (const OrrFollower *self)
{
  return self->files->format->begin && orr_growing_log_measure (self->log) < ORR_TEXT_BLOCK_SIZE;
}

static gboolean
may_have_other_files (const OrrFollower *self, gboolean is_last)
{
  gboolean is_split = g_str_equal (self->files->dialect, "cdpp-split");
  gboolean lacks_twin =
      self->files->format->sequential && self->files->paths->len == 1 && !self->request.alone;

  return (is_split &&
          (self->files->missing->len > 0 || orr_file_stamp (self->request.log) != self->named_stamp)) ||
         (lacks_twin && (is_last || g_get_monotonic_time () - self->searched_at > SLOW_INTERVAL));
}

/* Starts reading from the top if the log's files are others, or with @afresh in any case. */
static gboolean
find_files (OrrFollower *self, gboolean afresh, GError **error)
{
  g_autoptr (OrrLogFiles) files = NULL;

  self->searched_at = g_get_monotonic_time ();
  self->named_stamp = orr_file_stamp (self->request.log);
  files = orr_log_files_find (self->request.log, !self->request.alone, NULL);
  if (!afresh && files && self->files && are_same_files (files, self->files))
    return TRUE;
  drop_log (self);
  if (!files)
    return TRUE;
  if (!(self->maker = orr_replay_maker_new (&self->request, files, error)))
    return FALSE;
  orr_log_vigil_set_files (self->vigil, files);
  self->log = orr_growing_log_new (files);
  self->files = g_steal_pointer (&files);
  self->shown_size = 0;
  return TRUE;
}

static gboolean
read_on (OrrFollower *self, gboolean is_last, OrrJob *job, GError **error)
{
  gboolean afresh = !self->log || is_young (self);

  /* A pipe is never written over. */
  if (self->log && !orr_growing_log_read (self->log, is_last && !self->spool, job, error))
    return FALSE;
  if (self->log && orr_growing_log_get_state (self->log) == ORR_TAIL_REWRITTEN)
    {
      self->n_restarts += self->latest != NULL;
      g_clear_pointer (&self->latest, orr_replay_unref);
      afresh = TRUE;
    }
  if (!afresh && !may_have_other_files (self, is_last))
    return TRUE;
  return find_files (self, afresh, error) &&
         (!self->log || orr_growing_log_read (self->log, FALSE, job, error));
}

static OrrReplay *
take_snapshot (OrrFollower *self, gboolean is_last, OrrJob *job, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrLogCounts counts;
  g_autoptr (OrrTrace) logged = orr_growing_log_snapshot (self->log, &counts, problems, job, error);

  self->shown_size = orr_growing_log_measure (self->log);
  return logged && (is_last || logged->n_rows > 0)
             ? orr_replay_maker_make (self->maker, logged, counts, problems, !is_last)
             : NULL;
}

/* For a table or a compressed log, which may well be unreadable while it is half written. */
static OrrReplay *
load_so_far (OrrFollower *self, OrrJob *job)
{
  OrrReplay *replay;

  if (!self->is_behind || g_get_monotonic_time () - self->loaded_at < SLOW_INTERVAL)
    return NULL;
  self->is_behind = FALSE;
  self->loaded_at = g_get_monotonic_time ();
  if ((replay = orr_replay_load (&self->request, job, NULL, NULL, NULL)))
    replay->partial = TRUE;
  return replay;
}

static gboolean
is_empty (const char *path)
{
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, NULL);
  g_autofree char *block = g_malloc (ORR_TEXT_BLOCK_CAPACITY);

  return reader ? orr_text_reader_read (reader, block, NULL) == 0 : orr_file_stamp (path) == 0;
}

static OrrReplay *
make_news (OrrFollower *self, gboolean is_last, OrrWriterState writer, OrrJob *job, GError **error)
{
  gboolean is_in_pieces = self->log && orr_growing_log_get_state (self->log) != ORR_TAIL_ENCODED;

  if (!is_last && !is_in_pieces)
    return load_so_far (self, job);
  if (!is_last)
    return orr_growing_log_measure (self->log) != self->shown_size ? take_snapshot (self, FALSE, job, error)
                                                                   : NULL;
  if (is_in_pieces && !orr_growing_log_holds_back (self->log))
    return take_snapshot (self, TRUE, job, error);
  if (writer != ORR_WRITER_DONE && is_empty (self->request.log))
    return NULL;

  /* What is held back stays so, in case the writer was only resting. */
  return orr_replay_load (&self->request, job, NULL, NULL, error);
}

/* The parts of a split log can come after its index. */
static gboolean
may_have_appeared (OrrFollower *self)
{
  guint64 before = self->folder_stamp;
  g_autoptr (OrrLogFiles) files = NULL;

  if (self->files || self->stamp == 0 || self->changed_at == 0)
    return FALSE;
  self->folder_stamp = orr_file_stamp (self->folder);
  return self->folder_stamp != before && (files = orr_log_files_find (self->request.log, FALSE, NULL));
}

static OrrReplay *
look (OrrFollower *self, OrrWriterState writer, OrrJob *job, GError **error)
{
  gboolean is_open = orr_log_vigil_sees_writer (self->vigil);
  guint64 stamp = orr_log_vigil_stamp (self->vigil);
  gboolean has_changed = stamp != self->stamp || may_have_appeared (self);
  gboolean is_last;

  self->stamp = stamp;
  if (has_changed)
    {
      self->changed_at = g_get_monotonic_time ();
      self->is_settled = FALSE;
      self->is_behind = TRUE;
    }
  if (self->is_settled)
    return NULL;
  is_last = writer == ORR_WRITER_DONE || (writer == ORR_WRITER_UNKNOWN && stamp != 0 && !is_open &&
                                          g_get_monotonic_time () - self->changed_at > SETTLE_TIME);
  self->is_settled = is_last;
  if ((self->spool && !orr_spool_check (self->spool, error)) ||
      ((has_changed || is_last) && !read_on (self, is_last, job, error)))
    {
      drop_log (self);
      self->is_settled = TRUE;
      return NULL;
    }
  return make_news (self, is_last, writer, job, error);
}

OrrReplay *
orr_follower_poll (OrrFollower *self, OrrWriterState writer, OrrJob *job, GError **error)
{
  gint64 start = g_get_monotonic_time (), now;
  OrrReplay *replay;

  if (self->spool && writer != ORR_WRITER_DONE)
    writer = orr_spool_has_ended (self->spool) ? ORR_WRITER_DONE : ORR_WRITER_AT_WORK;
  replay = look (self, writer, job, error);
  if (replay && replay->partial && self->latest)
    orr_survey_steady (replay->survey, replay->trace, self->latest->survey, self->latest->trace);
  if (replay)
    {
      g_clear_pointer (&self->latest, orr_replay_unref);
      self->latest = orr_replay_ref (replay);
    }

  /* Following takes at most a third of a core from the simulator, and waiting a hundredth. */
  now = g_get_monotonic_time ();
  self->pause = now - self->changed_at < SETTLE_TIME || replay
                    ? MAX (BUSY_PAUSE, MIN (2 * (now - start), MAX_PAUSE))
                    : CLAMP (100 * (now - start), IDLE_PAUSE, MAX_PAUSE / 2);
  return replay;
}

gint64
orr_follower_get_pause (const OrrFollower *self)
{
  return self->pause;
}

guint
orr_follower_count_restarts (const OrrFollower *self)
{
  return self->n_restarts;
}
