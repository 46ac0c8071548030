#include "formats/log/orr-log-index.h"

#include "trace/orr-trace-index.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Count it up with any change to what a log is read as, or to how an index is laid out. */
#define FORMAT 2

#define SAMPLE_SIZE 4096
#define MAX_SAMPLES 32
#define GZIP_RATIO 10

/* How long a file's time may stay the same although it is written to. */
#define FINE_TICK (20 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND)

static int
open_file (const char *path, struct stat *status)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

  if (fd < 0 || fstat (fd, status) != 0)
    *status = (struct stat){ 0 };
  return fd;
}

guint64
orr_log_files_measure (const OrrLogFiles *files)
{
  guint64 size = 0;

  for (guint i = 0; i < files->paths->len; i++)
    {
      struct stat status;
      int fd = open_file (files->paths->pdata[i], &status);
      guint8 head[2];

      if (fd < 0)
        continue;
      size += (guint64) status.st_size *
              (pread (fd, head, 2, 0) == 2 && head[0] == 0x1f && head[1] == 0x8b ? GZIP_RATIO : 1);
      close (fd);
    }
  return size;
}

/* The time of the last change to its inode is one that no program can set back. The samples are for file
 * systems that keep none. */
static guint64
hash_file (int fd, const struct stat *status, guint64 seed)
{
  gint64 facts[] = { (gint64) status->st_ino, status->st_size,        status->st_mtim.tv_sec,
                     status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec };
  gint64 n_samples = MIN (status->st_size >> 20, MAX_SAMPLES);
  char sample[SAMPLE_SIZE];

  seed = orr_hash_bytes (facts, sizeof facts, seed);
  for (gint64 i = 0; n_samples > 0 && i <= n_samples; i++)
    if (pread (fd, sample, sizeof sample, (status->st_size - SAMPLE_SIZE) / n_samples * i) == sizeof sample)
      seed = orr_hash_bytes (sample, sizeof sample, seed);
  return seed;
}

/* A file that was written a moment ago could be written again under the same time. */
static gboolean
settle (const struct stat *status)
{
  gint64 age =
      g_get_real_time () - (status->st_ctim.tv_sec * G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000);

  if (status->st_ctim.tv_nsec == 0)
    return ABS (age) > COARSE_TICK;
  if (age >= 0 && age < FINE_TICK)
    g_usleep ((gulong) (FINE_TICK - age));
  return TRUE;
}

OrrLogIdentity
orr_log_identify (const OrrLogFiles *files)
{
  /* Warnings are stored as text, in the language of their day. */
  g_autofree char *maker =
      g_strdup_printf ("%s %d %zu %s", ORR_VERSION, FORMAT, sizeof (gsize), _("it is not a message"));
  OrrLogIdentity self = { NULL, orr_hash_text (maker, 0), orr_log_files_measure (files), TRUE };
  guint64 name = 0;

  for (guint i = 0; i < files->paths->len; i++)
    {
      g_autofree char *whole = g_canonicalize_filename (files->paths->pdata[i], NULL);
      struct stat status;
      int fd = open_file (whole, &status);

      name = orr_hash_text (whole, name);
      self.is_settled &= fd >= 0 && settle (&status);
      self.key = hash_file (fd, &status, orr_hash_text (files->paths->pdata[i], self.key));
      if (fd >= 0)
        close (fd);
    }
  for (guint i = 0; i < files->missing->len; i++)
    self.key = orr_hash_text (files->missing->pdata[i], self.key);
  self.name = g_strdup_printf ("%016" G_GINT64_MODIFIER "x", name);
  return self;
}

void
orr_log_identity_clear (OrrLogIdentity *self)
{
  g_clear_pointer (&self->name, g_free);
}

void
orr_log_contents_clear (OrrLogContents *self)
{
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

static void
parcel_contents (OrrParcel *parcel, OrrLogContents *contents)
{
  ORR_PARCEL_FIELD (parcel, contents->counts);
  ORR_PARCEL_FIELD (parcel, contents->n_threads);
  for (guint i = 0, count = orr_parcel_count (parcel, contents->problems->len); i < count; i++)
    {
      OrrProblem problem =
          orr_parcel_is_unpacking (parcel) ? (OrrProblem){ 0 } : *(OrrProblem *) contents->problems->pdata[i];
      const char *file = orr_parcel_text (parcel, problem.file);
      const char *message = orr_parcel_text (parcel, problem.message);

      ORR_PARCEL_FIELD (parcel, problem.severity);
      ORR_PARCEL_FIELD (parcel, problem.line);
      if (orr_parcel_is_unpacking (parcel))
        orr_problems_add (contents->problems, problem.severity, file, problem.line, "%s", message);
    }
  orr_trace_parcel (contents->trace, parcel);
}

gboolean
orr_log_index_read (const OrrLogIdentity *identity, OrrLogContents *contents)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (OrrSpill) spill = orr_spill_open (identity->name, identity->key, &bytes);
  OrrParcel parcel = { spill };

  if (!spill)
    return FALSE;
  parcel.next = g_bytes_get_data (bytes, NULL);
  parcel.end = parcel.next + g_bytes_get_size (bytes);
  *contents = (OrrLogContents){ orr_trace_new (), .problems = orr_problems_new () };
  orr_heap_set_spill (contents->trace->heap, spill);
  parcel_contents (&parcel, contents);
  if (!parcel.failed && parcel.next == parcel.end)
    return TRUE;
  orr_log_contents_clear (contents);
  return FALSE;
}

void
orr_log_index_write (const OrrLogIdentity *identity, OrrLogContents *contents)
{
  OrrParcel parcel = { orr_heap_get_spill (contents->trace->heap) };
  g_autoptr (GBytes) bytes = NULL;

  if (!orr_spill_is_whole (parcel.spill))
    return;
  parcel.packed = g_byte_array_new ();
  parcel_contents (&parcel, contents);
  bytes = g_byte_array_free_to_bytes (parcel.packed);
  if (!parcel.failed)
    orr_spill_publish (parcel.spill, identity->name, identity->key, bytes);
}
