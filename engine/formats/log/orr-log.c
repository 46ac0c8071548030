#include "formats/log/orr-log.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/cadmium/orr-cadmium-csv.h"
#include "formats/cadmium/orr-cadmium-text.h"
#include "formats/cdpp/orr-cdpp-log.h"

#include <glib/gi18n-lib.h>

static const OrrLogFormat *const formats[] = { &orr_cdpp_log_format, &orr_cadmium_text_format,
                                               &orr_cadmium_csv_format };

/* Fills @block with the start of @path. */
static gboolean
read_head (const char *path, char *block, OrrSpan *head, GError **error)
{
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, error);
  gssize size = reader ? orr_text_reader_read (reader, block, error) : -1;

  *head = (OrrSpan){ block, block + MAX (size, 0) };
  return size >= 0;
}

static void
add_parts (OrrLogFiles *self, const char *index, char **names)
{
  g_autofree char *folder = orr_path_dup_folder (index);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (; *names; names++)
    {
      char *path = g_hash_table_add (seen, *names) ? orr_path_resolve (folder, *names) : NULL;

      if (path)
        g_ptr_array_add (g_file_test (path, G_FILE_TEST_IS_REGULAR) ? self->paths : self->missing, path);
    }
}

/* The states name every model, and the messages those that have spoken. */
static gboolean
is_same_run (GHashTable *in_messages, GHashTable *in_states)
{
  GHashTableIter iter;
  gpointer name;
  guint shared = 0;

  g_hash_table_iter_init (&iter, in_messages);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    shared += (guint) g_hash_table_contains (in_states, name);
  return shared * 2 > MIN (g_hash_table_size (in_messages), g_hash_table_size (in_states));
}

/* Among the files beside @path that hold @dialect for the same models, the one whose name is most like it. */
static char *
find_twin (const char *path, GHashTable *models, const char *dialect)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autofree char *block = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);
  g_autoptr (GPtrArray) siblings = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  const char *best = NULL;
  double best_likeness = -1;

  for (guint i = 0; i < siblings->len; i++)
    {
      double likeness = orr_path_compare_names (path, siblings->pdata[i]);
      g_autoptr (GHashTable) others = NULL;
      OrrSpan head;

      if (likeness <= best_likeness || !read_head (siblings->pdata[i], block, &head, NULL) ||
          g_strcmp0 (orr_cadmium_text_format.detect (head), dialect) != 0)
        continue;
      others = orr_cadmium_list_models (head);
      if (g_str_equal (dialect, ORR_CADMIUM_STATES) ? is_same_run (models, others)
                                                    : is_same_run (others, models))
        {
          best = siblings->pdata[i];
          best_likeness = likeness;
        }
    }
  return g_strdup (best);
}

static void
add_twin (OrrLogFiles *self, const char *path, OrrSpan head)
{
  gboolean has_messages = g_str_equal (self->dialect, ORR_CADMIUM_MESSAGES);
  g_autoptr (GHashTable) models = orr_cadmium_list_models (head);
  g_autofree char *twin = find_twin (path, models, has_messages ? ORR_CADMIUM_STATES : ORR_CADMIUM_MESSAGES);
  g_autofree char *twins_choice = twin ? find_twin (twin, models, self->dialect) : NULL;

  /* With several runs in one folder, a file whose own twin is gone must not take another's. */
  if (twins_choice && orr_path_compare_names (twin, twins_choice) <= orr_path_compare_names (twin, path))
    g_ptr_array_insert (self->paths, has_messages ? 1 : 0, g_steal_pointer (&twin));
}

static gboolean
refuse (const char *path, OrrSpan head, GError **error)
{
  g_autofree char *excerpt = NULL;

  if (orr_span_find (head, '\0') < head.end)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                     _("is not a CD++ or Cadmium log: it is not text"));
  head = orr_span_trim (head);
  if (orr_span_is_empty (head))
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is empty, so it is not a log"));
  excerpt = orr_text_dup_excerpt (orr_span_split (&head, '\n'), 60);
  return orr_fail (error, ORR_ERROR_INVALID, path, 0,
                   _("is not a CD++ or Cadmium log: it starts with “%s”, and no message follows"), excerpt);
}

OrrLogFiles *
orr_log_files_find (const char *path, gboolean paired, GError **error)
{
  g_autoptr (OrrLogFiles) self = g_new0 (OrrLogFiles, 1);
  g_autofree char *block = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);
  g_auto (GStrv) parts = NULL;
  OrrSpan head;

  self->paths = g_ptr_array_new_with_free_func (g_free);
  self->missing = g_ptr_array_new_with_free_func (g_free);
  if (!read_head (path, block, &head, error))
    return NULL;
  if ((parts = orr_cdpp_list_parts (head)))
    {
      self->dialect = "cdpp-split";
      self->format = &orr_cdpp_log_format;
      add_parts (self, path, parts);
      if (self->paths->len > 0)
        return g_steal_pointer (&self);
      orr_fail (error, ORR_ERROR_INVALID, path, 0,
                _("is the index of a split log, and none of its parts (such as “%s”) is beside it"),
                   parts[0] ? parts[0] : "run.log00");
      return NULL;
    }
  for (guint i = 0; i < G_N_ELEMENTS (formats) && !self->dialect; i++)
    {
      self->format = formats[i];
      self->dialect = self->format->detect (head);
    }
  if (!self->dialect)
    {
      refuse (path, head, error);
      return NULL;
    }
  g_ptr_array_add (self->paths, g_strdup (path));
  if (paired && self->format == &orr_cadmium_text_format)
    add_twin (self, path, head);
  return g_steal_pointer (&self);
}

void
orr_log_files_free (OrrLogFiles *self)
{
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->missing);
  g_free (self);
}

static gpointer
copy_string (gconstpointer string, gpointer unused)
{
  return g_strdup (string);
}

OrrLogFiles *
orr_log_files_copy (const OrrLogFiles *self)
{
  OrrLogFiles *copy = g_memdup2 (self, sizeof *self);

  copy->paths = g_ptr_array_copy (self->paths, copy_string, NULL);
  copy->missing = g_ptr_array_copy (self->missing, copy_string, NULL);
  return copy;
}
