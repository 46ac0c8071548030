#include "study/orr-shard-file.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#define CHECKSUM_LENGTH 16

static const char *const kinds[] = { "result", "property", "statistic", "tally", NULL };

struct _OrrShardFile
{
  char *path;
  int descriptor;
  guint n_replications;
  const GArray *responses; /* that it last named */
};

typedef struct
{
  OrrOutcomes *outcomes;
  const GArray *responses;
  gsize length; /* of what counts */
} Reader;

static void
add_text (GString *line, const char *text)
{
  g_autofree char *escaped = g_strescape (text, NULL);

  g_string_append_printf (line, "\t%s", escaped);
}

static char *
dup_checksum (OrrSpan line)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", orr_hash_span (line, 0));
}

/* Ends the line that began at @start. */
static void
seal (GString *text, gsize start)
{
  g_autofree char *checksum = dup_checksum ((OrrSpan){ text->str + start, text->str + text->len });

  g_string_append_printf (text, "\t%s\n", checksum);
}

/* The fields of the next line, or NULL if that is not whole and true. */
static GStrv
take_line (OrrSpan *rest)
{
  const char *end = orr_span_find (*rest, '\n');
  g_autofree char *checksum = NULL, *text = NULL;
  OrrSpan line;

  if (end == rest->end || end - rest->start <= CHECKSUM_LENGTH + 1)
    return NULL;
  line = (OrrSpan){ rest->start, end - CHECKSUM_LENGTH - 1 };
  checksum = dup_checksum (line);
  if (*line.end != '\t' || !orr_span_is ((OrrSpan){ line.end + 1, end }, checksum))
    return NULL;
  rest->start = end + 1;
  text = orr_span_dup (line);
  return g_strsplit (text, "\t", -1);
}

static GString *
make_head (OrrProvenance provenance, const OrrOutcomes *outcomes)
{
  GString *head = g_string_new (NULL);

  g_string_printf (head, "orrery-runs %d", ORR_SWEEP_FORMAT);
  add_text (head, provenance.program);
  g_string_append_printf (head, "\t%016" G_GINT64_MODIFIER "x\t%016" G_GINT64_MODIFIER "x", provenance.digest,
                          orr_design_hash (orr_outcomes_get_design (outcomes)));
  seal (head, 0);
  return head;
}

static OrrShardState
judge_head (GStrv fields, OrrProvenance provenance, const OrrOutcomes *outcomes)
{
  static const OrrShardState differences[] = { ORR_SHARD_OTHER_PROGRAM, ORR_SHARD_OTHER_PROGRAM,
                                               ORR_SHARD_OTHER_MODEL, ORR_SHARD_OTHER_OPTIONS };
  g_autoptr (GString) head = make_head (provenance, outcomes);
  g_auto (GStrv) wanted = g_strsplit (head->str, "\t", -1);

  for (guint i = 0; i < G_N_ELEMENTS (differences); i++)
    if (g_strcmp0 (fields[i], wanted[i]) != 0)
      return differences[i];
  return ORR_SHARD_SOUND;
}

static gboolean
read_responses (Reader *self, GStrv fields)
{
  g_autoptr (GArray) responses = orr_responses_new ();

  for (; fields[0] && fields[1] && fields[2]; fields += 3)
    {
      g_autofree char *name = g_strcompress (fields[1]), *unit = g_strcompress (fields[2]);
      guint kind = 0;

      while (kinds[kind] && !g_str_equal (kinds[kind], fields[0]))
        kind++;
      if (!kinds[kind])
        return FALSE;
      orr_responses_add (responses, name, unit, kind);
    }
  self->responses = orr_outcomes_share (self->outcomes, responses);
  return !fields[0];
}

static gboolean
read_run (Reader *self, GStrv fields)
{
  const OrrDesign *design = orr_outcomes_get_design (self->outcomes);
  g_autofree double *values = NULL;
  g_autofree char *failure = NULL;
  guint32 point, replication;

  if (!self->responses || g_strv_length (fields) != 4 + self->responses->len ||
      !orr_count_parse (orr_span (fields[0]), &point) || point >= orr_design_count_points (design) ||
      !orr_count_parse (orr_span (fields[1]), &replication))
    return FALSE;
  values = g_new (double, self->responses->len + 1);
  for (guint i = 0; i < self->responses->len; i++)
    if (!orr_number_parse (orr_span (fields[4 + i]), &values[i]))
      values[i] = NAN;
  failure = *fields[3] ? g_strcompress (fields[3]) : NULL;
  if (replication < design->n_replications)
    orr_outcomes_add (self->outcomes, point * design->n_replications + replication, fields[2], failure,
                      self->responses, values);
  return TRUE;
}

static gboolean
read_line (Reader *self, OrrSpan *rest)
{
  g_auto (GStrv) fields = take_line (rest);

  if (!fields || !fields[0])
    return FALSE;
  if (g_str_equal (fields[0], "responses"))
    return read_responses (self, fields + 1);
  return g_str_equal (fields[0], "run") && read_run (self, fields + 1);
}

/* A last line without its end is what a killed writer leaves, and no damage. */
static OrrShardState
read_text (Reader *self, OrrSpan text, OrrProvenance provenance)
{
  OrrSpan rest = text;
  g_auto (GStrv) head = take_line (&rest);
  OrrShardState state = head ? judge_head (head, provenance, self->outcomes) : ORR_SHARD_SOUND;

  if (state != ORR_SHARD_SOUND)
    return state;
  for (gboolean is_sound = head != NULL; is_sound; is_sound = read_line (self, &rest))
    self->length = (gsize) (rest.start - text.start);
  text.start += self->length;
  return orr_span_find (text, '\n') == text.end ? ORR_SHARD_SOUND : ORR_SHARD_DAMAGED;
}

static OrrShardState
read_file (Reader *self, const char *path, OrrProvenance provenance)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return ORR_SHARD_ABSENT;
  if (!g_file_get_contents (path, &text, &length, NULL))
    return ORR_SHARD_DAMAGED;
  return read_text (self, (OrrSpan){ text, text + length }, provenance);
}

OrrShardState
orr_shard_file_read (const char *path, OrrProvenance provenance, OrrOutcomes *outcomes)
{
  return read_file (&(Reader){ outcomes }, path, provenance);
}

/* Some file systems of clusters have no locks, and must do without. */
static gboolean
is_taken (int descriptor, int mode)
{
  return flock (descriptor, mode | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

gboolean
orr_shard_file_is_busy (const char *path)
{
  int descriptor = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gboolean is_busy = descriptor >= 0 && is_taken (descriptor, LOCK_SH);

  if (descriptor >= 0)
    close (descriptor);
  return is_busy;
}

static gboolean
fail_to_write (const OrrShardFile *self, GError **error)
{
  return orr_fail (error, ORR_ERROR_WRITE, self->path, 0, _("cannot be written: %s"), g_strerror (errno));
}

static gboolean
write_text (OrrShardFile *self, const GString *text, GError **error)
{
  for (gsize done = 0; done < text->len;)
    {
      ssize_t count = write (self->descriptor, text->str + done, text->len - done);

      if (count < 0 && errno != EINTR)
        return fail_to_write (self, error);
      done += (gsize) MAX (count, 0);
    }
  return TRUE;
}

OrrShardFile *
orr_shard_file_open (const char *path, OrrProvenance provenance, OrrOutcomes *outcomes, OrrShardState *found,
                     GError **error)
{
  g_autoptr (OrrShardFile) self = g_new (OrrShardFile, 1);
  g_autoptr (GString) head = make_head (provenance, outcomes);
  gboolean is_new = !g_file_test (path, G_FILE_TEST_EXISTS), is_open;
  Reader reader = { outcomes };

  *self = (OrrShardFile){ g_strdup (path), open (path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                          orr_outcomes_get_design (outcomes)->n_replications };
  is_open = self->descriptor >= 0 || fail_to_write (self, error);
  if (is_open && is_taken (self->descriptor, LOCK_EX))
    is_open = orr_fail (error, ORR_ERROR_WRITE, path, 0, "%s", _("another process is running this shard"));
  if (!is_open)
    return NULL;
  *found = is_new ? ORR_SHARD_ABSENT : read_file (&reader, path, provenance);
  is_open = ftruncate (self->descriptor, (off_t) reader.length) == 0 || fail_to_write (self, error);
  return is_open && (reader.length > 0 || write_text (self, head, error)) ? g_steal_pointer (&self) : NULL;
}

static void
name_responses (GString *text, const GArray *responses)
{
  g_string_append (text, "responses");
  for (guint i = 0; i < responses->len; i++)
    {
      const OrrResponse *response = &g_array_index (responses, OrrResponse, i);

      add_text (text, kinds[response->kind]);
      add_text (text, response->name);
      add_text (text, response->unit);
    }
  seal (text, 0);
}

gboolean
orr_shard_file_append (guint run, const OrrReplication *replication, gpointer data, GError **error)
{
  OrrShardFile *self = data;
  g_autoptr (GString) text = g_string_new (NULL);
  gsize start;

  if (replication->responses != self->responses)
    name_responses (text, self->responses = replication->responses);
  start = text->len;
  g_string_append_printf (text, "run\t%u\t%u\t%s", run / self->n_replications, run % self->n_replications,
                          replication->ending);
  add_text (text, replication->failure ? replication->failure : "");
  for (guint i = 0; i < replication->responses->len; i++)
    {
      g_string_append_c (text, '\t');
      if (!isnan (replication->values[i]))
        g_string_append (text, orr_number_format (replication->values[i]).text);
    }
  seal (text, start);
  return write_text (self, text, error);
}

gboolean
orr_shard_file_sync (OrrShardFile *self, GError **error)
{
  return fsync (self->descriptor) == 0 || errno == EINVAL || fail_to_write (self, error);
}

void
orr_shard_file_free (OrrShardFile *self)
{
  if (self->descriptor >= 0)
    close (self->descriptor);
  g_free (self->path);
  g_free (self);
}
