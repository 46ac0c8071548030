#include "project/orr-journal.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-problems.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A file has the first name while it holds no unsaved work, or not all of its base yet. */
#define SPARE ".spare"
#define NEEDED ".journal"
#define DAMAGED ".damaged"

/* A larger base is written at once, so that the first edit does not wait for it. */
#define QUICK_SIZE ((gsize) 256 * 1024)

/* Enough for a head with the longest path, escaped. */
#define HEAD_SIZE 16384

struct _OrrJournal
{
  char *folder;
  GString *text;
  char *path; /* NULL while there is no file */
  int fd;
  gsize written;
};

char *
orr_journal_dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "journals", NULL);
}

/* Opens a journal unless it is live. The result is -1, with errno, otherwise. */
static int
open_unused (const char *path, int access, int lock)
{
  int fd = open (path, access | O_CLOEXEC | O_NONBLOCK);

  if (fd < 0 || flock (fd, lock | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return fd;
  close (fd);
  errno = EWOULDBLOCK;
  return -1;
}

static gboolean
fail_to_open (const char *path, GError **error)
{
  if (errno == EWOULDBLOCK)
    return orr_fail (error, ORR_ERROR_READ, path, 0, "%s", _("is in use by an open window"));
  return orr_fail (error, ORR_ERROR_READ, path, 0, _("cannot be opened: %s"), g_strerror (errno));
}

static void
left_journal_free (OrrLeftJournal *self)
{
  orr_journal_head_clear (&self->head);
  g_free (self->path);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLeftJournal, left_journal_free)

static OrrLeftJournal *
describe_left (const char *path, int fd)
{
  g_autoptr (OrrLeftJournal) self = g_new0 (OrrLeftJournal, 1);
  char head[HEAD_SIZE];
  gssize size = read (fd, head, sizeof head);
  struct stat status;

  if (size <= 0 || fstat (fd, &status) != 0 ||
      !orr_journal_text_read_head (&(OrrSpan){ head, head + size }, path, &self->head, NULL))
    return NULL;
  self->path = g_strdup (path);
  self->time = status.st_mtime;
  return g_steal_pointer (&self);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE ((*(OrrLeftJournal *const *) b)->time, (*(OrrLeftJournal *const *) a)->time);
}

GPtrArray *
orr_journal_list (const char *folder)
{
  g_autoptr (GPtrArray) paths = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  GPtrArray *journals = g_ptr_array_new_with_free_func ((GDestroyNotify) left_journal_free);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      int fd = open_unused (path, O_RDONLY, LOCK_SH);
      OrrLeftJournal *left;

      if (fd < 0)
        continue;
      if (g_str_has_suffix (path, SPARE))
        g_unlink (path);
      else if (g_str_has_suffix (path, NEEDED) && (left = describe_left (path, fd)))
        g_ptr_array_add (journals, left);
      close (fd);
    }
  g_ptr_array_sort (journals, compare_latest_first);
  return journals;
}

gboolean
orr_journal_delete (const char *path, GError **error)
{
  int fd = open_unused (path, O_RDWR, LOCK_EX);
  g_autoptr (OrrLeftJournal) left = NULL;
  gboolean deleted = FALSE;

  if (fd < 0)
    return fail_to_open (path, error);
  if (!(left = describe_left (path, fd)))
    orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not an Orrery journal"));
  else if (!(deleted = g_unlink (path) == 0))
    orr_fail (error, ORR_ERROR_WRITE, path, 0, _("cannot be deleted: %s"), g_strerror (errno));
  close (fd);
  return deleted;
}

static void
close_file (OrrJournal *self)
{
  if (self->path)
    close (self->fd);
  g_clear_pointer (&self->path, g_free);
  self->written = 0;
}

/* These three leave the cause of a failure in errno. */

static gboolean
ensure_file (OrrJournal *self)
{
  g_autofree char *path = NULL;
  struct stat status;

  /* Something may have cleared the folder. */
  if (self->path && fstat (self->fd, &status) == 0 && status.st_nlink > 0)
    return TRUE;
  close_file (self);
  path = g_strdup_printf ("%s/%08x%08x" SPARE, self->folder, g_random_int () ^ (guint) g_get_real_time (),
                          (guint) getpid ());
  if (g_mkdir_with_parents (self->folder, 0700) != 0 ||
      (self->fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) < 0)
    return FALSE;
  flock (self->fd, LOCK_EX);
  self->path = g_steal_pointer (&path);
  return TRUE;
}

static gboolean
write_rest (OrrJournal *self)
{
  if (!ensure_file (self))
    return FALSE;
  while (self->written < self->text->len)
    {
      gssize size = pwrite (self->fd, self->text->str + self->written, self->text->len - self->written,
                            (off_t) self->written);

      if (size < 0 && errno != EINTR)
        return FALSE;
      self->written += (gsize) MAX (size, 0);
    }
  return TRUE;
}

static gboolean
change_suffix (OrrJournal *self, const char *from, const char *to)
{
  g_autofree char *path = NULL;

  if (!self->path || !g_str_has_suffix (self->path, from))
    return TRUE;
  path = g_strdup_printf ("%.*s%s", (int) (strlen (self->path) - strlen (from)), self->path, to);
  if (g_rename (self->path, path) != 0)
    return FALSE;
  g_free (self->path);
  self->path = g_steal_pointer (&path);
  return TRUE;
}

OrrJournal *
orr_journal_new (const char *folder, const OrrJournalHead *head, const OrrDocument *document)
{
  OrrJournal *self = g_new0 (OrrJournal, 1);

  self->folder = g_strdup (folder);
  self->text = orr_journal_text_new (head, document);
  if (self->text->len > QUICK_SIZE)
    write_rest (self);
  return self;
}

static gboolean
read_file (OrrJournal *self, GError **error)
{
  struct stat status;
  gssize size = 0;

  if (fstat (self->fd, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size > G_MAXINT)
    return orr_fail (error, ORR_ERROR_READ, self->path, 0, "%s", _("is not an ordinary file of up to 2 GB"));
  g_string_set_size (self->text, (gsize) status.st_size);
  for (gsize done = 0; done < self->text->len; done += (gsize) size)
    if ((size = read (self->fd, self->text->str + done, self->text->len - done)) <= 0)
      return orr_fail (error, ORR_ERROR_READ, self->path, 0,
                       _("cannot be read: %s"), g_strerror (size < 0 ? errno : EIO));
  return TRUE;
}

static guint
count_text (OrrSpan span, const char *text)
{
  guint count = 0;

  for (const char *found; (found = memmem (span.start, orr_span_length (span), text, strlen (text))); count++)
    span.start = found + 1;
  return count;
}

/* A kill can tear only the last record, before its seal. Sealed ones were damaged later, and since they are
 * about to be cut off, a copy keeps them. */
static void
report_rest (OrrJournal *self, OrrSpan rest, GPtrArray *problems)
{
  guint line = count_text ((OrrSpan){ self->text->str, rest.start }, "\n") + 1;
  guint n_steps = count_text (rest, "\nend\t");
  g_autofree char *copy = g_strconcat (self->path, DAMAGED, NULL);
  gboolean is_damaged = n_steps > 1 || (n_steps == 1 && rest.end[-1] == '\n');
  gboolean kept = is_damaged && g_file_set_contents_full (copy, self->text->str, (gssize) self->text->len,
                                                          G_FILE_SET_CONTENTS_NONE, 0600, NULL);

  if (is_damaged)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, kept ? copy : self->path, line,
                      ngettext ("the journal is damaged, so its last step could not be recovered",
                                "the journal is damaged, so its last %u steps could not be recovered",
                                n_steps),
                      n_steps);
  else
    orr_problems_add (problems, ORR_SEVERITY_WARNING, self->path, line, "%s",
                      _("the journal’s last step was not written in full, and could not be recovered"));
}

OrrJournal *
orr_journal_resume (const char *path, OrrJournalHead *head, OrrDocument **document, GPtrArray *problems,
                    GError **error)
{
  g_autoptr (OrrJournal) self = g_new0 (OrrJournal, 1);
  guint n_misfits = 0;
  OrrSpan rest;

  self->folder = orr_path_dup_folder (path);
  self->text = g_string_new (NULL);
  if ((self->fd = open_unused (path, O_RDWR, LOCK_EX)) < 0)
    {
      fail_to_open (path, error);
      return NULL;
    }
  self->path = g_strdup (path);
  if (!read_file (self, error))
    return NULL;
  rest = (OrrSpan){ self->text->str, self->text->str + self->text->len };
  if (!orr_journal_text_read_head (&rest, path, head, error) ||
      !(*document = orr_journal_text_replay (&rest, path, &n_misfits, error)))
    return NULL;
  if (n_misfits > 0)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0,
                      ngettext ("%u change is not known to this version of Orrery, and was left out",
                                "%u changes are not known to this version of Orrery, and were left out",
                                n_misfits),
                      n_misfits);
  if (!orr_span_is_empty (rest))
    report_rest (self, rest, problems);

  /* A torn tail would hide the steps that come after it. */
  self->written = (gsize) (rest.start - self->text->str);
  g_string_truncate (self->text, self->written);
  if (!orr_span_is_empty (rest) && ftruncate (self->fd, (off_t) self->written) != 0)
    close_file (self);
  return g_steal_pointer (&self);
}

void
orr_journal_append (OrrJournal *self, const GArray *changes, const char *label, OrrOrigin origin)
{
  orr_journal_text_append (self->text, changes, label, origin);
}

void
orr_journal_append_from (OrrJournal *self, const OrrJournal *other, gsize from)
{
  g_string_append_len (self->text, other->text->str + from, (gssize) (other->text->len - from));
}

gboolean
orr_journal_sync (OrrJournal *self, gboolean is_needed, GError **error)
{
  if (!is_needed)
    change_suffix (self, NEEDED, SPARE);
  else if (!write_rest (self) || !change_suffix (self, SPARE, NEEDED))
    return orr_fail (error, ORR_ERROR_WRITE, self->folder, 0,
                     _("cannot be written: %s"), g_strerror (errno));
  return TRUE;
}

const GString *
orr_journal_get_text (const OrrJournal *self)
{
  return self->text;
}

const char *
orr_journal_get_folder (const OrrJournal *self)
{
  return self->folder;
}

void
orr_journal_free (OrrJournal *self)
{
  if (self->path && self->written > 0 && g_str_has_suffix (self->path, SPARE))
    g_unlink (self->path);
  close_file (self);
  g_string_free (self->text, TRUE);
  g_free (self->folder);
  g_free (self);
}

void
orr_journal_discard (OrrJournal *self)
{
  if (self->path)
    g_unlink (self->path);
  orr_journal_free (self);
}
