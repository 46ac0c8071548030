/* Writing the backlog. It is only appended to, so an edit costs by its own size. Nothing waits for the disk
 * before the client leaves: what the kernel has outlasts a crash of the program. */

#include "world/orr-backlog.h"

#include "base/orr-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

struct _OrrBacklog
{
  char *path;
  char *head;
  GString *news; /* lines that are not on disk yet */
  int fd;
  off_t size;
  gboolean has_new_batch, is_failing;
  gboolean is_void; /* until it is next emptied */
};

char *
orr_backlog_dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "unsent", NULL);
}

char *
orr_backlog_dup_prefix (const OrrAddress *address)
{
  g_autofree char *key = g_strconcat (address->location, "#", address->world, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_strdup_printf ("%.16s-", hash);
}

static void
add_text (GString *line, const char *text)
{
  g_string_append_c (line, '\t');
  for (; *text; text++)
    {
      gsize plain = strcspn (text, "\\\t\n");

      g_string_append_len (line, text, (gssize) plain);
      if (!*(text += plain))
        return;
      g_string_append (line, *text == '\t' ? "\\t" : *text == '\n' ? "\\n" : "\\\\");
    }
}

static const char *
format_number (char *buffer, gsize size, gint64 number)
{
  g_snprintf (buffer, size, "%" G_GINT64_FORMAT, number);
  return buffer;
}

static void
add_line (OrrBacklog *self, const char *const *fields)
{
  g_string_append (self->news, *fields);
  while (*++fields)
    add_text (self->news, *fields);
  g_string_append_c (self->news, '\n');
}

#define NUMBER(number) format_number ((char[24]){ 0 }, 24, (gint64) (number))

/* The fields end at the first NULL. */
#define ADD_LINE(self, ...)                                                                                  \
  ((self) && !(self)->is_void ? add_line (self, (const char *const[]){ __VA_ARGS__, NULL }) : (void) 0)

OrrBacklog *
orr_backlog_new (const OrrAddress *address, guint64 client, const char *name)
{
  g_autofree char *folder = orr_backlog_dup_folder ();
  g_autofree char *prefix = orr_backlog_dup_prefix (address);
  OrrBacklog *self = g_new0 (OrrBacklog, 1);

  /* Names sort by age. */
  self->path = g_strdup_printf ("%s/%s%016" G_GINT64_MODIFIER "x-%08x" ORR_BACKLOG_EXTENSION, folder, prefix,
                                (guint64) g_get_real_time (), (guint) (client >> 32));
  self->news = g_string_new (NULL);
  self->fd = -1;
  ADD_LINE (self, ORR_BACKLOG_MAGIC, NUMBER (ORR_BACKLOG_FORMAT), address->shown, NUMBER (client), name);
  self->head = g_strdup (self->news->str);
  g_string_truncate (self->news, 0);
  return self;
}

void
orr_backlog_close (OrrBacklog *self, gboolean is_needed)
{
  if (!self)
    return;
  if (self->fd >= 0)
    {
      (void) (is_needed ? fdatasync (self->fd) : g_unlink (self->path));
      close (self->fd);
    }
  g_string_free (self->news, TRUE);
  g_free (self->head);
  g_free (self->path);
  g_free (self);
}

void
orr_backlog_add_edit (OrrBacklog *self, const OrrFact *edit)
{
  ADD_LINE (self, "edit", NUMBER (edit->object), edit->name, edit->value);
}

void
orr_backlog_drop_edit (OrrBacklog *self, const OrrFact *edit)
{
  ADD_LINE (self, "drop", NUMBER (edit->object), edit->name);
}

void
orr_backlog_add_batch (OrrBacklog *self, const OrrSubmission *batch)
{
  ADD_LINE (self, "batch", NUMBER (batch->serial), NUMBER (batch->seen), batch->label ? batch->label : "");
  if (self)
    self->has_new_batch = TRUE;
}

void
orr_backlog_settle_batch (OrrBacklog *self, gint64 serial)
{
  ADD_LINE (self, "answered", NUMBER (serial));
}

void
orr_backlog_add_file (OrrBacklog *self, const char *fact, const char *path, OrrHint hint)
{
  ADD_LINE (self, "file", fact, path, NUMBER (hint));
}

void
orr_backlog_settle_file (OrrBacklog *self, const char *fact)
{
  ADD_LINE (self, "filed", fact);
}

/* It is locked before it has the name that others look for. */
static gboolean
create_file (OrrBacklog *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *draft = g_strconcat (self->path, "~", NULL);

  if (g_mkdir_with_parents (folder, 0700) != 0 ||
      (self->fd = open (draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)) < 0)
    return FALSE;
  if (flock (self->fd, LOCK_EX | LOCK_NB) == 0 && g_rename (draft, self->path) == 0)
    return TRUE;
  close (self->fd);
  self->fd = -1;
  return FALSE;
}

static gboolean
append (OrrBacklog *self, const char *text, gsize size)
{
  for (gssize done = 0, count; (gsize) done < size; done += count)
    if ((count = pwrite (self->fd, text + done, size - (gsize) done, self->size + done)) <= 0)
      return FALSE;
  self->size += (off_t) size;
  return TRUE;
}

gboolean
orr_backlog_is_sound (const OrrBacklog *self)
{
  return self && !self->is_failing && !self->is_void;
}

void
orr_backlog_empty (OrrBacklog *self)
{
  if (!self)
    return;
  if (self->size > 0 && ftruncate (self->fd, 0) == 0)
    self->size = 0;
  g_string_truncate (self->news, 0);
  self->has_new_batch = self->is_void = FALSE;
}

gboolean
orr_backlog_flush (OrrBacklog *self, gint64 revision, gint64 stamp, const OrrSubmission *unsent,
                   GError **error)
{
  gboolean was_failing;
  int cause;

  if (!self || self->news->len == 0)
    return TRUE;
  ADD_LINE (self, "end", NUMBER (revision), NUMBER (stamp), NUMBER (unsent->seen),
            unsent->label ? unsent->label : "");
  was_failing = self->is_failing;
  self->is_failing = (self->fd < 0 && !create_file (self)) ||
                     (self->size == 0 && !append (self, self->head, strlen (self->head))) ||
                     !append (self, self->news->str, self->news->len);
  cause = errno;
  if (!self->is_failing)
    g_string_truncate (self->news, 0);
  else if (self->has_new_batch)
    {
      /* Edits that the file does not know to be on their way could be made twice. */
      orr_backlog_empty (self);
      self->is_void = TRUE;
    }
  self->has_new_batch = FALSE;
  return !self->is_failing || was_failing ||
         orr_fail (error, ORR_ERROR_WRITE, self->path, 0, _("cannot be written: %s"), g_strerror (cause));
}
