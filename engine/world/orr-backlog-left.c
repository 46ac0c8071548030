/* Sending the backlogs of clients that have ended. Each batch goes under the id of that client and the serial
 * that it had, so the database makes it once, even if it is still on its way or this is cut short. */

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "world/orr-backlog.h"
#include "world/orr-rendition.h"
#include "world/orr-store-private.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* Beyond any that a client reaches. */
#define SERIAL_OF_THE_REST (G_GINT64_CONSTANT (1) << 62)
#define SERIAL_OF_THE_FILES (SERIAL_OF_THE_REST + 1)

#define SCENE 1

typedef struct
{
  gint64 serial, seen;
  char *label;
  OrrFactMap *edits;
  GArray *placed; /* OrrId, in the order of the edits to their places */
} Batch;

typedef struct
{
  OrrClient client;
  gint64 revision, stamp, answered;
  GArray *batches;   /* the last has the edits that were never sent */
  GHashTable *files; /* for the name of each fact, the fields of its line */
} Left;

typedef struct
{
  OrrId id;
  guint depth, order;
} Edited;

static void
batch_clear (Batch *self)
{
  g_free (self->label);
  orr_fact_map_free (self->edits);
  g_array_unref (self->placed);
}

static void
left_clear (Left *self)
{
  g_free (self->client.name);
  g_array_unref (self->batches);
  g_hash_table_unref (self->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Left, left_clear)

static void
start_batch (Left *self)
{
  g_array_append_vals (
      self->batches,
      &(Batch){ SERIAL_OF_THE_REST, 0, NULL, orr_fact_map_new (), orr_array_new (sizeof (OrrId), NULL) }, 1);
}

static gint64
to_number (const char *text)
{
  return g_ascii_strtoll (text, NULL, 10);
}

static void
describe_batch (Batch *self, char **fields)
{
  self->seen = to_number (fields[0]);
  g_free (self->label);
  self->label = g_strdup (fields[1]);
}

static gboolean
is_line (char **fields, const char *word, guint count)
{
  return g_strv_length (fields) == count + 1 && g_str_equal (fields[0], word);
}

static gboolean
take_line (Left *self, char **fields)
{
  Batch *batch = &g_array_index (self->batches, Batch, self->batches->len - 1);
  gint64 first = fields[0] && fields[1] ? to_number (fields[1]) : 0;

  if (is_line (fields, "edit", 2) || is_line (fields, "edit", 3))
    {
      orr_fact_map_set (batch->edits, (OrrId) first, fields[2], fields[3]);
      if (g_str_equal (fields[2], ORR_FACT_PLACE))
        g_array_append_val (batch->placed, first);
    }
  else if (is_line (fields, "drop", 2))
    orr_fact_map_remove (batch->edits, (OrrId) first, fields[2]);
  else if (is_line (fields, "batch", 3))
    {
      batch->serial = first;
      describe_batch (batch, fields + 2);
      start_batch (self);
    }
  else if (is_line (fields, "answered", 1))
    self->answered = first;
  else if (is_line (fields, "file", 3))
    g_hash_table_insert (self->files, g_strdup (fields[1]), g_strdupv (fields));
  else if (is_line (fields, "filed", 1))
    g_hash_table_remove (self->files, fields[1]);
  else if (is_line (fields, "end", 4))
    {
      self->revision = first;
      self->stamp = to_number (fields[2]);
      describe_batch (batch, fields + 3);
    }
  else
    return FALSE;
  return TRUE;
}

static char **
split (const char *line)
{
  char **fields = g_strsplit (line, "\t", -1);

  for (char **field = fields; *field; field++)
    {
      /* Damage can leave a backslash at the very end, which GLib would warn of. */
      g_autofree char *padded = g_strconcat (*field, " ", NULL);

      g_free (*field);
      *field = g_strcompress (padded);
      (*field)[MAX (strlen (*field), 1) - 1] = '\0';
    }
  return fields;
}

static gboolean
take_head (Left *self, const char *line, GError **error)
{
  g_auto (GStrv) fields = split (line);

  if (g_strv_length (fields) >= 2 && to_number (fields[1]) > ORR_BACKLOG_FORMAT)
    return orr_fail (error, ORR_ERROR_NEWER_FORMAT, NULL, 0, "%s", _("a newer Orrery wrote them"));
  if (!is_line (fields, ORR_BACKLOG_MAGIC, 4))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("their file is damaged at line %u"), 1);
  self->client = (OrrClient){ (guint64) to_number (fields[3]), g_strdup (fields[4]) };
  return TRUE;
}

static gboolean
read_left (Left *self, const char *path, GError **error)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = g_file_get_contents (path, &text, NULL, error) ? g_strsplit (text, "\n", -1) : NULL;
  guint count = lines ? g_strv_length (lines) : 0;

  if (count < 2 || !take_head (self, lines[0], error))
    return lines && count < 2;
  count--;
  while (count > 1 && !g_str_has_prefix (lines[count - 1], "end\t"))
    count--;
  start_batch (self);
  for (guint i = 1; i < count; i++)
    {
      g_auto (GStrv) fields = split (lines[i]);

      if (!take_line (self, fields))
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("their file is damaged at line %u"), i + 1);
    }
  return TRUE;
}

static int
compare_edited (gconstpointer first, gconstpointer second)
{
  const Edited *a = first, *b = second;

  return a->depth != b->depth ? ORR_COMPARE (a->depth, b->depth) : ORR_COMPARE (a->order, b->order);
}

/* Parents are placed before their children, and the rest as the user last placed them. */
static GArray *
sort_edited (const Batch *self)
{
  g_autoptr (GHashTable) orders = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) ids = orr_fact_map_list_objects (self->edits);
  GArray *edited = orr_array_new (sizeof (Edited), NULL);
  const char *key;

  for (guint i = 0; i < self->placed->len; i++)
    g_hash_table_insert (orders, &g_array_index (self->placed, OrrId, i), GUINT_TO_POINTER (i));
  for (guint i = 0; i < ids->len; i++)
    {
      OrrId id = g_array_index (ids, OrrId, i);
      Edited item = { id, 0, GPOINTER_TO_UINT (g_hash_table_lookup (orders, &id)) };

      while (item.depth < ORR_MAX_DEPTH &&
             orr_rendition_parse_place (orr_fact_map_get (self->edits, id, ORR_FACT_PLACE), &id, &key))
        item.depth++;
      g_array_append_val (edited, item);
    }
  g_array_sort (edited, compare_edited);
  return edited;
}

static gboolean
send_batch (const Left *self, const Batch *batch, OrrStore *store, GError **error)
{
  g_autoptr (GArray) edited = sort_edited (batch);
  g_autoptr (OrrFacts) changes = orr_facts_new ();

  for (guint i = 0; i < edited->len; i++)
    {
      const GArray *facts = orr_fact_map_list (batch->edits, g_array_index (edited, Edited, i).id);

      g_array_append_vals (changes->items, facts->data, facts->len);
    }
  return orr_store_submit (store, self->client.id,
                           &(OrrSubmission){ batch->serial, batch->seen, batch->label, changes }, error);
}

static gboolean
may_pass (const GError *error)
{
  return orr_world_error_may_pass (error) || g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED);
}

static gboolean
send_files (const Left *self, OrrStore *store, OrrCompanionsFunc list_companions, GPtrArray *notices,
            OrrJob *job, GError **error)
{
  g_autoptr (GList) lines = g_hash_table_get_values (self->files);
  g_autoptr (OrrFacts) facts = orr_facts_new ();

  for (GList *link = lines; link; link = link->next)
    {
      char **fields = link->data;
      g_autoptr (GError) failure = NULL;
      g_autofree char *hash = orr_shipment_put (store, fields[2], (OrrHint) to_number (fields[3]),
                                                list_companions, job, &failure);

      if (hash)
        orr_facts_add (facts, SCENE, fields[1], hash);
      else if (!may_pass (failure))
        g_ptr_array_add (notices,
                         g_strdup_printf (_("The others will not get this file. %s"), failure->message));
      else
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
    }
  return facts->items->len == 0 ||
         orr_store_submit (store, self->client.id,
                           &(OrrSubmission){ SERIAL_OF_THE_FILES, self->revision, NULL, facts }, error);
}

/* Sets @serial to that of the client's last batch. Where thinning has removed the revision that the client
 * had, it is the same world if it knows the client. */
static gboolean
check_world (const Left *self, OrrStore *store, gint64 *serial, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (OrrRevisions) none =
      orr_store_read_revisions (store, self->revision, self->stamp, self->revision, &failure);
  gboolean is_thinned = g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_THINNED);

  if (failure && !is_thinned && !g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_RESTORED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  *serial = -1;
  return orr_store_ask (store, "SELECT serial FROM client WHERE id = $1",
                        ORR_SQL_VALUES (ORR_SQL_INT (self->client.id)), orr_sql_take_integer, serial,
                        error) &&
         (none || (is_thinned && *serial >= 0) ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                    _("the world has since been replaced, or restored to an earlier state")));
}

static gboolean
send_left (const char *path, OrrStore *store, OrrCompanionsFunc list_companions, GPtrArray *notices,
           OrrJob *job, GError **error)
{
  g_auto (Left) self = {
    .batches = orr_array_new (sizeof (Batch), (GDestroyNotify) batch_clear),
    .files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev),
  };
  gboolean is_news = FALSE;
  gint64 serial;

  if (!read_left (&self, path, error))
    return FALSE;
  if (self.revision == 0)
    return TRUE;
  if (!check_world (&self, store, &serial, error) || !orr_store_beat (store, &self.client, 0, error))
    return FALSE;
  for (guint i = 0; i < self.batches->len; i++)
    {
      const Batch *batch = &g_array_index (self.batches, Batch, i);

      if (batch->serial <= MAX (serial, self.answered) || orr_fact_map_is_empty (batch->edits))
        continue;
      if (!send_batch (&self, batch, store, error))
        return FALSE;
      is_news = TRUE;
    }
  if (is_news)
    g_ptr_array_add (notices, g_strdup (_("The edits that you left unsent are now in the world")));
  return send_files (&self, store, list_companions, notices, job, error);
}

/* One from a newer Orrery stays where that will find it. */
static void
keep_aside (const char *path, const GError *cause, GPtrArray *notices)
{
  g_autofree char *aside = g_strconcat (path, ".kept", NULL);
  gboolean is_moved =
      !g_error_matches (cause, ORR_ERROR, ORR_ERROR_NEWER_FORMAT) && g_rename (path, aside) == 0;
  g_autofree char *shown = g_filename_display_name (is_moved ? aside : path);

  g_ptr_array_add (
      notices, g_strdup_printf (_("The edits that you left unsent were not sent: %s. They are kept in %s"),
                                   cause->message, shown));
}

gboolean
orr_backlog_send_left (OrrStore *store, const OrrAddress *address, OrrCompanionsFunc list_companions,
                       GPtrArray *notices, OrrJob *job, GError **error)
{
  g_autofree char *folder = orr_backlog_dup_folder ();
  g_autofree char *prefix = orr_backlog_dup_prefix (address);
  g_autoptr (GPtrArray) paths = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  g_autoptr (GError) failure = NULL;

  for (guint i = 0; i < paths->len && !failure; i++)
    {
      const char *path = paths->pdata[i];
      int fd =
          g_str_has_prefix (strrchr (path, '/') + 1, prefix) && g_str_has_suffix (path, ORR_BACKLOG_EXTENSION)
              ? open (path, O_RDONLY | O_CLOEXEC)
              : -1;

      if (fd < 0)
        continue;
      if (flock (fd, LOCK_EX | LOCK_NB) == 0 && g_file_test (path, G_FILE_TEST_EXISTS) &&
          send_left (path, store, list_companions, notices, job, &failure))
        g_unlink (path);
      if (failure && !may_pass (failure))
        {
          keep_aside (path, failure, notices);
          g_clear_error (&failure);
        }
      close (fd);
    }
  if (!failure)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
