#include "base/orr-error.h"
#include "world/orr-lock-guard.h"
#include "world/orr-sql.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <sqlite3.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#define APPLICATION_ID "1330795095" /* ORRW */
#define CHECKPOINT_PAGES 16000
#define BUSY_PATIENCE (3 * G_USEC_PER_SEC)
#define RECENTLY (2 * G_USEC_PER_SEC) /* a client writes at least once a second */

/* Orrery touches the file after a commit. What other programs write is noticed this much later at most. */
#define POLL_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  OrrSql base;
  sqlite3 *db;
  OrrLockGuard *guard; /* or NULL */
  char *path;
  char *draft;          /* where a new world is until it is published, or NULL */
  GHashTable *prepared; /* the address of a statement's text → Prepared */
  int watch_fd;
  gint64 data_version;
  gint64 busy_since, seen_in_place;
  char *absent_log;  /* if the file is read without its log and locks, or NULL */
  struct stat image; /* of the file then */
} Sqlite;

typedef struct
{
  sqlite3_stmt *statement; /* NULL for a comment */
  const char *rest;
} Prepared;

static gboolean
fail_read_only (Sqlite *self, GError **error)
{
  return orr_world_fail (error, ORR_WORLD_ERROR_DENIED, self->base.name, "%s",
                         _("it or its folder is read-only"));
}

static gboolean
fail (Sqlite *self, GError **error)
{
  const char *name = self->base.name, *cause = sqlite3_errmsg (self->db);

  if (!orr_job_check (self->base.job, error))
    return FALSE;
  switch (sqlite3_errcode (self->db) & 0xff)
    {
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
      return orr_world_fail (error, ORR_WORLD_ERROR_BUSY, name, "%s",
                             _("another program is keeping it locked"));
    case SQLITE_FULL:
      return orr_world_fail (error, ORR_WORLD_ERROR_FULL, name, "%s", _("the disk is full"));
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      return orr_world_fail (error, ORR_WORLD_ERROR_UNREACHABLE, name,
                             _("cannot be read or written: %s"),
                                sqlite3_system_errno (self->db) ? g_strerror (sqlite3_system_errno (self->db))
                                                                : cause);
    case SQLITE_READONLY:
      return fail_read_only (self, error);
    case SQLITE_CORRUPT:
      return orr_world_fail (error, ORR_WORLD_ERROR_FAILED, name, "%s",
                             _("is damaged, or was copied only in part; restore it from a backup"));
    case SQLITE_NOTADB:
      return orr_world_fail (error, ORR_WORLD_ERROR_MISSING, name, "%s", _("is not an Orrery world"));
    default:
      return orr_world_fail (error, ORR_WORLD_ERROR_FAILED, name, _("SQLite says: %s"), cause);
    }
}

static void
prepared_free (Prepared *self)
{
  sqlite3_finalize (self->statement);
  g_free (self);
}

static const Prepared *
prepare (Sqlite *self, const char *text, GError **error)
{
  Prepared *found = g_hash_table_lookup (self->prepared, text);
  Prepared made;

  if (found)
    return found;
  if (sqlite3_prepare_v3 (self->db, text, -1, SQLITE_PREPARE_PERSISTENT, &made.statement, &made.rest) !=
      SQLITE_OK)
    {
      fail (self, error);
      return NULL;
    }
  found = g_memdup2 (&made, sizeof made);
  g_hash_table_insert (self->prepared, (gpointer) text, found);
  return found;
}

static void
bind (sqlite3_stmt *statement, const OrrSqlValue *values)
{
  for (int i = 1; values->kind != ORR_SQL_END && i <= sqlite3_bind_parameter_count (statement); i++)
    {
      const char *name = sqlite3_bind_parameter_name (statement, i);
      const OrrSqlValue *value = &values[name ? g_ascii_strtoll (name + 1, NULL, 10) - 1 : i - 1];

      if (value->kind == ORR_SQL_INTEGER)
        sqlite3_bind_int64 (statement, i, value->integer);
      else if (value->kind == ORR_SQL_TEXT)
        sqlite3_bind_text (statement, i, value->data, -1, SQLITE_STATIC);
      else if (value->kind == ORR_SQL_BYTES)
        sqlite3_bind_blob64 (statement, i, value->data ? value->data : "", (guint64) value->integer,
                             SQLITE_STATIC);
    }
}

static void
give_row (sqlite3_stmt *statement, OrrSqlRowFunc func, gpointer data)
{
  int count = MIN (sqlite3_column_count (statement), ORR_SQL_MAX_COLUMNS);
  char *mended[ORR_SQL_MAX_COLUMNS] = { NULL };
  OrrSqlRow row = { 0 };

  for (int i = 0; i < count; i++)
    if (sqlite3_column_type (statement, i) == SQLITE_INTEGER)
      row.integers[i] = sqlite3_column_int64 (statement, i);
    else if (sqlite3_column_type (statement, i) != SQLITE_NULL)
      {
        gboolean is_bytes = g_strcmp0 (sqlite3_column_name (statement, i), "bytes") == 0;

        /* SQLite stores whatever another program calls text. */
        row.texts[i] = (const char *) sqlite3_column_text (statement, i);
        row.integers[i] = sqlite3_column_bytes (statement, i);
        if (!is_bytes && !g_utf8_validate (row.texts[i], -1, NULL))
          row.texts[i] = mended[i] = g_utf8_make_valid (row.texts[i], -1);
      }
  func (&row, data);
  for (int i = 0; i < count; i++)
    g_free (mended[i]);
}

/* What is read without locks holds only while nobody else has opened the file. */
static gboolean
check_undisturbed (Sqlite *self, GError **error)
{
  struct stat now;

  return !self->absent_log ||
         (!g_file_test (self->absent_log, G_FILE_TEST_EXISTS) && stat (self->path, &now) == 0 &&
          memcmp (&now.st_mtim, &self->image.st_mtim, sizeof now.st_mtim) == 0) ||
         orr_world_fail (error, ORR_WORLD_ERROR_BUSY, self->base.name, "%s",
                         _("another program began to change it while it was read; try again"));
}

/* Runs the statements of @text, up to the first that gives a row. */
static gboolean
query (OrrSql *sql, const char *text, const OrrSqlValue *values, OrrSqlRowFunc func, gpointer data,
       GError **error)
{
  Sqlite *self = (Sqlite *) sql;

  for (gboolean answered = FALSE; *text && !answered;)
    {
      const Prepared *prepared = prepare (self, text, error);
      int status;

      if (!prepared || !prepared->statement)
        return prepared != NULL;
      bind (prepared->statement, values);
      for (; (status = sqlite3_step (prepared->statement)) == SQLITE_ROW; answered = TRUE)
        if (func)
          give_row (prepared->statement, func, data);
      if (status != SQLITE_DONE)
        fail (self, error);
      sqlite3_reset (prepared->statement);
      if (status != SQLITE_DONE)
        return FALSE;
      text = prepared->rest;
    }
  return check_undisturbed (self, error);
}

static gboolean
run (Sqlite *self, const char *text, GError **error)
{
  return query (&self->base, text, ORR_SQL_NOTHING, NULL, NULL, error);
}

static gboolean
fill_batch (Sqlite *self, const OrrSqlValue *values, GError **error)
{
  const OrrFacts *facts;

  while (values->kind != ORR_SQL_END && values->kind != ORR_SQL_FACTS)
    values++;
  if (!(facts = values->data))
    return TRUE;
  if (!run (self, "DELETE FROM batch", error))
    return FALSE;
  for (guint i = 0; i < facts->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (facts, i);

      if (!query (&self->base, "INSERT INTO batch VALUES (?, ?, ?)",
                  ORR_SQL_VALUES (ORR_SQL_INT (fact->object), ORR_SQL_STRING (fact->name),
                                  ORR_SQL_STRING (fact->value)),
                  NULL, NULL, error))
        return FALSE;
    }
  return TRUE;
}

/* The log keeps the old name. Emptying it into the file completes that, and spares whatever has the name
 * next; but after a pause, the log may be that other file's already. */
static gboolean
check_in_place (Sqlite *self, GError **error)
{
  int has_moved = FALSE;

  sqlite3_file_control (self->db, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (!has_moved)
    {
      self->seen_in_place = g_get_real_time ();
      return TRUE;
    }
  if (g_get_real_time () - self->seen_in_place < RECENTLY || !g_file_test (self->path, G_FILE_TEST_EXISTS))
    sqlite3_wal_checkpoint_v2 (self->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
  return orr_world_fail (error, ORR_WORLD_ERROR_RESTORED, self->base.name, "%s",
                         _("was moved, replaced or deleted while in use"));
}

static gboolean
call (OrrSql *sql, const char *procedure, const OrrSqlValue *values, OrrSqlRowFunc func, gpointer data,
      GError **error)
{
  Sqlite *self = (Sqlite *) sql;
  g_autofree char *name = g_strconcat ("sqlite/", procedure, NULL);
  const char *script = orr_sql_get_script (name);

  if (!script)
    return orr_world_fail (error, ORR_WORLD_ERROR_FAILED, sql->name, "%s",
                           _("a file has no roles: its permissions say who may change it"));
  if (sqlite3_db_readonly (self->db, "main") == 1)
    return fail_read_only (self, error);
  if (!check_in_place (self, error))
    return FALSE;
  if (!run (self, "BEGIN IMMEDIATE", error) || !fill_batch (self, values, error) ||
      !query (sql, script, values, func, data, error) || !run (self, "COMMIT", error))
    {
      run (self, "ROLLBACK", NULL);
      return FALSE;
    }
  if (!g_str_equal (procedure, "beat"))
    utimensat (AT_FDCWD, self->path, NULL, 0);
  return TRUE;
}

static gboolean
wait_for_news (OrrSql *sql, int wake_fd, gint64 deadline)
{
  Sqlite *self = (Sqlite *) sql;

  for (;;)
    {
      gint64 known = self->data_version;
      char events[1024];

      while (self->watch_fd >= 0 && read (self->watch_fd, events, sizeof events) > 0)
        ;
      if (!query (sql, "PRAGMA data_version", ORR_SQL_NOTHING, orr_sql_take_integer, &self->data_version,
                  NULL) ||
          self->data_version != known)
        return TRUE;
      if (g_get_monotonic_time () >= deadline ||
          orr_sql_poll (self->watch_fd, POLLIN, wake_fd,
                        MIN (deadline, g_get_monotonic_time () + POLL_INTERVAL)) &
              2)
        return FALSE;
    }
}

static void
close_database (Sqlite *self)
{
  g_hash_table_remove_all (self->prepared);
  orr_lock_guard_close (g_steal_pointer (&self->guard), g_steal_pointer (&self->db));
}

/* SQLite would play the log of a deleted world into the new one of the same name. */
static void
remove_leftovers (const char *path)
{
  g_autofree char *log = g_strconcat (path, "-wal", NULL);
  g_autofree char *index = g_strconcat (path, "-shm", NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return;
  g_unlink (log);
  g_unlink (index);
}

static gboolean
publish (OrrSql *sql, GError **error)
{
  Sqlite *self = (Sqlite *) sql;

  if (!run (self, "PRAGMA journal_mode = WAL", error))
    return FALSE;
  close_database (self);
  remove_leftovers (self->path);
  if (renameat2 (AT_FDCWD, self->draft, AT_FDCWD, self->path, RENAME_NOREPLACE) != 0 &&
      (errno != EINVAL || link (self->draft, self->path) != 0))
    return orr_world_fail (error, errno == EEXIST ? ORR_WORLD_ERROR_EXISTS : ORR_WORLD_ERROR_FAILED,
                           sql->name, _("cannot be written: %s"), g_strerror (errno));
  return TRUE;
}

static void
sqlite_free (OrrSql *sql)
{
  Sqlite *self = (Sqlite *) sql;

  close_database (self);
  if (self->draft)
    g_unlink (self->draft);
  if (self->watch_fd >= 0)
    close (self->watch_fd);
  g_hash_table_unref (self->prepared);
  g_free (self->absent_log);
  g_free (self->draft);
  g_free (self->path);
  g_free (self);
}

static const OrrSqlClass sqlite_class = {
  query,
  call,
  publish,
  wait_for_news,
  sqlite_free,
  .begin_reading = "BEGIN",
  .begin_writing = "BEGIN IMMEDIATE",
  .find_in_area = "SELECT object FROM extent WHERE x1 >= $1 AND y1 >= $2 AND x0 <= $3 AND y0 <= $4",
};

/* SQLite's own handler sleeps far longer than a batch takes. */
static int
wait_for_lock (void *data, int n_tries)
{
  Sqlite *self = data;

  if (n_tries == 0)
    self->busy_since = g_get_monotonic_time ();
  g_usleep (MIN (100 * (gulong) (n_tries + 1), 2000));
  return g_get_monotonic_time () - self->busy_since < BUSY_PATIENCE && orr_job_check (self->base.job, NULL);
}

static int
is_cancelled (void *data)
{
  return !orr_job_check (((Sqlite *) data)->base.job, NULL);
}

static gboolean
is_on_network (const char *path)
{
  static const guint32 kinds[] = { 0x6969 /* NFS */, 0x517b /* SMB */, 0xff534d42 /* CIFS */,
                                   0xfe534d42 /* SMB2 */ };
  g_autofree char *folder = g_path_get_dirname (path);
  struct statfs info;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (statfs (folder, &info) == 0 && (guint32) info.f_type == kinds[i])
      return TRUE;
  return FALSE;
}

static gboolean
find_file (Sqlite *self, gboolean creating, GError **error)
{
  const char *name = self->base.name;
  int fd;

  if (is_on_network (self->path))
    return orr_world_fail (
        error, ORR_WORLD_ERROR_FAILED, name, "%s",
        _("is in a network folder, where sharing would damage it; use PostgreSQL between machines"));
  if (!creating)
    return g_file_test (self->path, G_FILE_TEST_IS_REGULAR) ||
           orr_world_fail (error, ORR_WORLD_ERROR_MISSING, name, "%s", _("there is no such file"));
  if (g_file_test (self->path, G_FILE_TEST_EXISTS))
    return orr_world_fail (error, ORR_WORLD_ERROR_EXISTS, name, "%s", _("exists already"));
  self->draft = g_strconcat (self->path, ".XXXXXX", NULL);
  if ((fd = g_mkstemp_full (self->draft, O_RDWR | O_CLOEXEC, 0666)) < 0)
    return orr_world_fail (error, ORR_WORLD_ERROR_FAILED, name,
                           _("cannot be written: %s"), g_strerror (errno));
  close (fd);
  return TRUE;
}

static gboolean
make_tables (Sqlite *self, GError **error)
{
  static const char *const scripts[] = { "tables", "sqlite/history", "views", "sqlite/setting" };

  /* A batch touches a page of history's index for each of its facts, so small pages halve what is written. */
  if (!run (self, "PRAGMA page_size = 1024; PRAGMA application_id = " APPLICATION_ID "; BEGIN", error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    if (!run (self, orr_sql_get_script (scripts[i]), error))
      return FALSE;
  return run (self, "COMMIT", error);
}

static gboolean
check_kind (Sqlite *self, GError **error)
{
  gint64 is_ours = FALSE;

  return query (&self->base, "SELECT application_id = " APPLICATION_ID " FROM pragma_application_id",
                ORR_SQL_NOTHING, orr_sql_take_integer, &is_ours, error) &&
         (is_ours || orr_world_fail (error, ORR_WORLD_ERROR_MISSING, self->base.name, "%s",
                                     _("is not an Orrery world")));
}

/* A reader that cannot write would otherwise fail to make SQLite's log, or leave one behind that shuts the
 * file's owner out. Without a log, nobody is using the file and all of the world is in it. */
static gboolean
open_database (Sqlite *self, GError **error)
{
  g_autofree char *real = realpath (self->draft ? self->draft : self->path, NULL);
  const char *path = real ? real : self->path;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *log = g_strconcat (path, "-wal", NULL);
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);
  g_autofree char *uri = NULL;

  if ((g_access (path, W_OK) != 0 || g_access (folder, W_OK) != 0) && stat (path, &self->image) == 0 &&
      !g_file_test (log, G_FILE_TEST_EXISTS))
    self->absent_log = g_steal_pointer (&log);
  else if (!self->draft)
    self->guard = orr_lock_guard_get (path);
  uri = g_strconcat ("file://", escaped, self->absent_log ? "?immutable=1" : NULL, NULL);
  return sqlite3_open_v2 (uri, &self->db,
                          (self->absent_log ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                              SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                          NULL) == SQLITE_OK ||
         fail (self, error);
}

OrrSql *
orr_sqlite_open (const OrrAddress *address, gboolean creating, const OrrJob *job, GError **error)
{
  Sqlite *self = g_new0 (Sqlite, 1);
  g_autoptr (OrrSql) sql = &self->base;

  self->base = (OrrSql){ &sqlite_class, g_strdup (address->shown), job };
  self->path = g_strdup (address->location);
  self->prepared = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) prepared_free);
  self->watch_fd = -1;
  if (!find_file (self, creating, error) || !open_database (self, error))
    return NULL;
  sqlite3_db_config (self->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_wal_autocheckpoint (self->db, CHECKPOINT_PAGES);
  sqlite3_busy_handler (self->db, wait_for_lock, self);
  sqlite3_progress_handler (self->db, 100000, is_cancelled, self);
  if (!run (self,
            "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;"
            "CREATE TEMP TABLE batch (object integer, name text, value text);"
            "CREATE INDEX batch_classes ON batch (object) WHERE name = '@class'",
            error) ||
      !(creating ? make_tables (self, error) : check_kind (self, error)))
    return NULL;
  if (self->guard)
    orr_lock_guard_engage (self->guard);
  if (!creating && (self->watch_fd = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC)) >= 0)
    inotify_add_watch (self->watch_fd, self->path, IN_ATTRIB);
  return g_steal_pointer (&sql);
}
