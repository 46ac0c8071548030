#include "base/orr-dynamic.h"
#include "world/orr-sql.h"

#include <glib/gi18n-lib.h>
#include <libpq-fe.h>
#include <poll.h>

#define CONNECT_PATIENCE (8 * G_USEC_PER_SEC)
#define CANCEL_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)
#define MAX_PARAMETERS 8

/* The ids of PostgreSQL's types. */
enum
{
  TYPE_BOOLEAN = 16,
  TYPE_BYTES = 17,
  TYPE_BIGINT = 20,
  TYPE_INTEGER = 23,
  TYPE_TEXT = 25,
  TYPE_TEXTS = 1009,
  TYPE_BIGINTS = 1016
};

/* clang-format off */
#define FUNCTIONS(F) \
  F (clear) F (connectPoll) F (connectStartParams) F (connectionNeedsPassword)  \
  F (consumeInput) F (errorMessage) F (finish) F (flush) F (freemem) F (ftype) F (getResult) F (getisnull) \
  F (getlength) F (getvalue) F (isBusy) F (nfields) F (notifies) F (ntuples) F (resultErrorField) F (resultStatus) \
  F (sendPrepare) F (sendQuery) F (sendQueryPrepared) F (setErrorVerbosity) F (setNoticeProcessor) \
  F (setnonblocking) F (socket) F (status) F (user)
#define DECLARE(name) __typeof__ (PQ##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define NAME(name) "PQ" #name,
static struct { FUNCTIONS (DECLARE) } pq;
static const char *const function_names[] = { FUNCTIONS (NAME) NULL };
/* clang-format on */

typedef struct
{
  OrrSql base;
  PGconn *connection;
  GHashTable *prepared; /* the text of a statement → its name */
  gboolean is_broken;   /* an answer was given up on, so the connection is of no more use */
} Postgres;

/* Parameters in PostgreSQL's binary form, which needs no escaping. */
typedef struct
{
  int count;
  Oid types[MAX_PARAMETERS];
  const char *values[MAX_PARAMETERS];
  int lengths[MAX_PARAMETERS], formats[MAX_PARAMETERS];
  gint64 integers[MAX_PARAMETERS];
  GByteArray *arrays[3];
} Parameters;

static gpointer
load_library (gpointer data)
{
  return orr_dynamic_load ("libpq.so.5", function_names, &pq) ? &pq : NULL;
}

/* The first line of the last thing that libpq tried. */
static char *
dup_cause (const Postgres *self)
{
  g_autofree char *all = g_strstrip (g_utf8_make_valid (pq.errorMessage (self->connection), -1));
  const char *fatal = g_strrstr (all, "FATAL:  "), *failed = g_strrstr (all, " failed: ");
  const char *start = fatal ? fatal + strlen ("FATAL:  ") : failed ? failed + strlen (" failed: ") : all;

  return g_strndup (start, strcspn (start, "\n"));
}

static gboolean
fail_connection (Postgres *self, GError **error)
{
  g_autofree char *cause = dup_cause (self);

  self->is_broken = TRUE;
  return orr_world_fail (error, ORR_WORLD_ERROR_UNREACHABLE, self->base.name,
                         _("the server cannot be reached: %s"), cause);
}

static gboolean
fail_by_state (Postgres *self, const char *state, const char *cause, GError **error)
{
  /* The formatter takes each N_() for a level of nesting. */
  /* clang-format off */
  static const struct
  {
    const char *prefix;
    OrrWorldError code;
    const char *format;
  } kinds[] = {
    { "28", ORR_WORLD_ERROR_LOGIN, N_ ("the login was refused: %s") },
    { "3D000", ORR_WORLD_ERROR_MISSING, "%s" },
    { "40", ORR_WORLD_ERROR_BUSY, N_ ("another program is keeping it locked: %s") },
    { "55P03", ORR_WORLD_ERROR_BUSY, N_ ("another program is keeping it locked: %s") },
    { "42501", ORR_WORLD_ERROR_DENIED, N_ ("this login lacks the rights: %s") },
    { "25006", ORR_WORLD_ERROR_DENIED, N_ ("this login lacks the rights: %s") },
    { "42P06", ORR_WORLD_ERROR_EXISTS, N_ ("%s; add #name to the address to make another world") },
    { "42P01", ORR_WORLD_ERROR_MISSING, N_ ("there is no world there: %s") },
    { "53100", ORR_WORLD_ERROR_FULL, N_ ("the server’s disk is full: %s") },
    { "08", ORR_WORLD_ERROR_UNREACHABLE, N_ ("the server cannot be reached: %s") },
    { "53", ORR_WORLD_ERROR_UNREACHABLE, N_ ("the server cannot be reached: %s") },
    { "57", ORR_WORLD_ERROR_UNREACHABLE, N_ ("the server cannot be reached: %s") },
    { "58", ORR_WORLD_ERROR_UNREACHABLE, N_ ("the server cannot be reached: %s") },
    /* As when the world is dropped and restored under a call. */
    { "XX000", ORR_WORLD_ERROR_UNREACHABLE, N_ ("PostgreSQL says: %s") },
    { "", ORR_WORLD_ERROR_FAILED, N_ ("PostgreSQL says: %s") },
  };
  /* clang-format on */
  guint i = 0;

  while (!g_str_has_prefix (state, kinds[i].prefix))
    i++;
  return orr_world_fail (error, kinds[i].code, self->base.name, _(kinds[i].format), cause);
}

static gboolean
await_socket (Postgres *self, short events, gint64 patience, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;

  while (orr_job_check (self->base.job, error))
    if (orr_sql_poll (pq.socket (self->connection), events, -1, g_get_monotonic_time () + CANCEL_INTERVAL))
      return TRUE;
    else if (g_get_monotonic_time () > deadline)
      {
        orr_world_fail (error, ORR_WORLD_ERROR_UNREACHABLE, self->base.name, "%s",
                        _("the server does not answer"));
        break;
      }
  self->is_broken = TRUE;
  return FALSE;
}

static gboolean
await_result (Postgres *self, GError **error)
{
  int unsent;

  while ((unsent = pq.flush (self->connection)) > 0 || (unsent == 0 && pq.isBusy (self->connection)))
    if (!await_socket (self, unsent ? POLLIN | POLLOUT : POLLIN, self->base.patience, error))
      return FALSE;
    else if (!pq.consumeInput (self->connection))
      return fail_connection (self, error);
  return unsent == 0 || fail_connection (self, error);
}

static gint64
read_integer (const char *bytes, int length)
{
  guint64 number = (guchar) bytes[0] >= 0x80 ? G_MAXUINT64 : 0;

  for (int i = 0; i < length; i++)
    number = number << 8 | (guchar) bytes[i];
  return (gint64) number;
}

static void
give_rows (const PGresult *result, OrrSqlRowFunc func, gpointer data)
{
  for (int i = 0; i < pq.ntuples (result); i++)
    {
      OrrSqlRow row = { 0 };

      for (int j = 0; j < MIN (pq.nfields (result), ORR_SQL_MAX_COLUMNS); j++)
        {
          Oid type = pq.ftype (result, j);

          if (pq.getisnull (result, i, j))
            continue;
          row.integers[j] = pq.getlength (result, i, j);
          if (type == TYPE_BIGINT || type == TYPE_INTEGER || type == TYPE_BOOLEAN)
            row.integers[j] = read_integer (pq.getvalue (result, i, j), (int) row.integers[j]);
          else
            row.texts[j] = pq.getvalue (result, i, j);
        }
      func (&row, data);
    }
}

/* Reads all the answers to what was just @sent. */
static gboolean
finish (Postgres *self, int sent, OrrSqlRowFunc func, gpointer data, GError **error)
{
  gboolean ok = sent || fail_connection (self, error);

  while (sent && await_result (self, ok ? error : NULL))
    {
      PGresult *result = pq.getResult (self->connection);
      const char *state;

      if (!result)
        return ok;
      if (ok && pq.resultStatus (result) == PGRES_FATAL_ERROR)
        ok = (state = pq.resultErrorField (result, PG_DIAG_SQLSTATE))
                 ? fail_by_state (self, state, pq.resultErrorField (result, PG_DIAG_MESSAGE_PRIMARY), error)
                 : fail_connection (self, error);
      else if (ok && func)
        give_rows (result, func, data);
      pq.clear (result);
    }
  return FALSE;
}

static gboolean
run (Postgres *self, const char *script, GError **error)
{
  return finish (self, pq.sendQuery (self->connection, script), NULL, NULL, error);
}

static void
add_parameter (Parameters *self, Oid type, gconstpointer value, gsize length)
{
  self->types[self->count] = type;
  self->values[self->count] = value;
  self->lengths[self->count] = (int) length;
  self->formats[self->count++] = 1;
}

static void
append_word (GByteArray *array, guint32 word)
{
  g_byte_array_append (array, (const guint8 *) &(guint32){ g_htonl (word) }, sizeof word);
}

static void
append_element (GByteArray *array, gconstpointer bytes, gsize length)
{
  append_word (array, bytes ? (guint32) length : G_MAXUINT32);
  if (bytes)
    g_byte_array_append (array, bytes, (guint) length);
}

/* As three arrays: of objects, names and values. */
static void
add_facts (Parameters *self, const OrrFacts *facts)
{
  for (guint i = 0; i < 3; i++)
    {
      /* One dimension, which may hold nulls; the type; the length; the first index. */
      const guint32 head[] = { 1, 1, i == 0 ? TYPE_BIGINT : TYPE_TEXT, facts->items->len, 1 };

      self->arrays[i] = g_byte_array_new ();
      for (guint j = 0; j < G_N_ELEMENTS (head); j++)
        append_word (self->arrays[i], head[j]);
    }
  for (guint i = 0; i < facts->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (facts, i);

      append_element (self->arrays[0], &(guint64){ GUINT64_TO_BE (fact->object) }, sizeof (guint64));
      append_element (self->arrays[1], fact->name, strlen (fact->name));
      append_element (self->arrays[2], fact->value, fact->value ? strlen (fact->value) : 0);
    }
  for (guint i = 0; i < 3; i++)
    add_parameter (self, i == 0 ? TYPE_BIGINTS : TYPE_TEXTS, self->arrays[i]->data, self->arrays[i]->len);
}

static void
parameters_init (Parameters *self, const OrrSqlValue *values)
{
  for (const OrrSqlValue *value = values; value->kind != ORR_SQL_END; value++)
    if (value->kind == ORR_SQL_INTEGER)
      {
        self->integers[self->count] = GINT64_TO_BE (value->integer);
        add_parameter (self, TYPE_BIGINT, &self->integers[self->count], sizeof (gint64));
      }
    else if (value->kind == ORR_SQL_TEXT)
      add_parameter (self, TYPE_TEXT, value->data, value->data ? strlen (value->data) : 0);
    else if (value->kind == ORR_SQL_BYTES)
      add_parameter (self, TYPE_BYTES, value->data ? value->data : "", (gsize) value->integer);
    else
      add_facts (self, value->data);
}

static void
parameters_clear (Parameters *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->arrays); i++)
    g_clear_pointer (&self->arrays[i], g_byte_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parameters, parameters_clear)

static const char *
prepare (Postgres *self, const char *statement, const Parameters *parameters, GError **error)
{
  char *name = g_hash_table_lookup (self->prepared, statement);

  if (name)
    return name;
  name = g_strdup_printf ("s%u", g_hash_table_size (self->prepared));
  if (finish (self, pq.sendPrepare (self->connection, name, statement, parameters->count, parameters->types),
              NULL, NULL, error))
    g_hash_table_insert (self->prepared, g_strdup (statement), name);
  else
    g_clear_pointer (&name, g_free);
  return name;
}

static gboolean
query (OrrSql *sql, const char *statement, const OrrSqlValue *values, OrrSqlRowFunc func, gpointer data,
       GError **error)
{
  Postgres *self = (Postgres *) sql;
  g_auto (Parameters) parameters = { 0 };
  const char *name;

  if (self->is_broken)
    return fail_connection (self, error);
  parameters_init (&parameters, values);
  return (name = prepare (self, statement, &parameters, error)) &&
         finish (self,
                 pq.sendQueryPrepared (self->connection, name, parameters.count, parameters.values,
                                       parameters.lengths, parameters.formats, 1),
                 func, data, error);
}

static gboolean
call (OrrSql *sql, const char *procedure, const OrrSqlValue *values, OrrSqlRowFunc func, gpointer data,
      GError **error)
{
  g_autoptr (GString) statement = g_string_append (g_string_new ("SELECT * FROM "), procedure);
  guint count = 0;

  for (const OrrSqlValue *value = values; value->kind != ORR_SQL_END; value++)
    count += value->kind == ORR_SQL_FACTS ? 3 : 1;
  for (guint i = 1; i <= count; i++)
    g_string_append_printf (statement, "%c$%u", i == 1 ? '(' : ',', i);
  return query (sql, g_string_append_c (statement, ')')->str, values, func, data, error);
}

static gboolean
publish (OrrSql *sql, GError **error)
{
  return run ((Postgres *) sql,
              "SET LOCAL synchronous_commit TO DEFAULT; ANALYZE object, property, change, revision; COMMIT",
              error);
}

static gboolean
wait_for_news (OrrSql *sql, int wake_fd, gint64 deadline)
{
  Postgres *self = (Postgres *) sql;

  for (;;)
    {
      gboolean notified = FALSE;
      PGnotify *notification;

      for (; (notification = pq.notifies (self->connection)); notified = TRUE)
        pq.freemem (notification);
      if (notified || self->is_broken)
        return TRUE;
      if (!(orr_sql_poll (pq.socket (self->connection), POLLIN, wake_fd, deadline) & 1))
        return FALSE;
      self->is_broken = !pq.consumeInput (self->connection);
    }
}

static void
postgres_free (OrrSql *sql)
{
  Postgres *self = (Postgres *) sql;

  if (self->connection)
    pq.finish (self->connection);
  g_hash_table_unref (self->prepared);
  g_free (self);
}

static const OrrSqlClass postgres_class = {
  query,
  call,
  publish,
  wait_for_news,
  postgres_free,
  .begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
  .begin_writing = "BEGIN",
  .find_in_area = "SELECT object FROM extent WHERE area && box (point ($1, $2), point ($3, $4))",
};

static void
ignore_notice (void *data, const char *message)
{
}

/* libpq gives the state of a refusal only within its message. */
static gboolean
fail_login (Postgres *self, GError **error)
{
  g_autofree char *cause = dup_cause (self);

  if (pq.connectionNeedsPassword (self->connection))
    return orr_world_fail (error, ORR_WORLD_ERROR_LOGIN, self->base.name, "%s",
                           _("the server asks for a password"));
  if (strlen (cause) < 7 || !g_str_has_prefix (cause + 5, ": "))
    return fail_connection (self, error);
  return fail_by_state (self, cause, cause + 7, error);
}

static gboolean
log_in (Postgres *self, const OrrAddress *address, GError **error)
{
  /* clang-format off */
  const char *const keys[] = { "application_name", "keepalives_idle", "dbname", "password", "client_encoding", NULL };
  const char *const values[] = { "Orrery", "10", address->location, address->password, "UTF8", NULL };
  /* clang-format on */
  PostgresPollingStatusType status = PGRES_POLLING_WRITING;

  self->connection = pq.connectStartParams (keys, values, TRUE);
  pq.setNoticeProcessor (self->connection, ignore_notice, NULL);
  pq.setErrorVerbosity (self->connection, PQERRORS_VERBOSE);
  while (status != PGRES_POLLING_OK)
    if (pq.status (self->connection) == CONNECTION_BAD)
      return fail_login (self, error);
    else if (await_socket (self, status == PGRES_POLLING_WRITING ? POLLOUT : POLLIN, CONNECT_PATIENCE, error))
      status = pq.connectPoll (self->connection);
    else
      return FALSE;
  pq.setErrorVerbosity (self->connection, PQERRORS_TERSE);
  pq.setnonblocking (self->connection, TRUE);
  return TRUE;
}

static gboolean
make_tables (Postgres *self, const char *schema, GError **error)
{
  static const char *const scripts[] = { "tables", "postgresql/history", "views", "postgresql/procedures",
                                         "postgresql/rights" };
  g_autofree char *beginning = g_strconcat ("BEGIN; CREATE SCHEMA ", schema, NULL);

  if (!run (self, beginning, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    if (!run (self, orr_sql_get_script (scripts[i]), error))
      return FALSE;
  return TRUE;
}

static gboolean
listen_to_world (Postgres *self, const char *schema, GError **error)
{
  /* Naming the schema tells a login without rights from a world that is not there. */
  g_autofree char *script = g_strdup_printf ("SELECT FROM %s.world; LISTEN %s", schema, schema);
  g_autoptr (GError) failure = NULL;

  if (run (self, script, &failure))
    return TRUE;
  if (g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_DENIED))
    return orr_world_fail (
        error, ORR_WORLD_ERROR_DENIED, self->base.name,
        _("“%s” has no rights in this world yet; its owner can give them with World ▸ Admit a Role… or “orrery-cli world admit”"),
           pq.user (self->connection));
  if (g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_MISSING))
    return orr_world_fail (
        error, ORR_WORLD_ERROR_MISSING, self->base.name, "%s",
        _("there is no world there; one that has a name needs #name at the end of its address"));
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
enter (Postgres *self, const char *world, gboolean creating, GError **error)
{
  g_autoptr (GString) schema = g_string_new (world);
  g_autofree char *settings = NULL;

  g_string_replace (schema, "\"", "\"\"", 0);
  g_string_append_c (g_string_prepend_c (schema, '"'), '"');

  /* Plans are kept while the tables grow from nothing, so none may count on a table being small. Nor may
   * a large one call in workers, which take longer to start than these queries take. */
  settings = g_strdup_printf ("SET search_path = %s, pg_temp; SET lock_timeout = '3s'; SET jit = off;"
                              "SET idle_in_transaction_session_timeout = '60s';"
                              "SET max_parallel_workers_per_gather = 0; SET enable_bitmapscan = off;"
                              "SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan",
                              schema->str);

  return run (self, settings, error) &&
         (creating ? make_tables (self, schema->str, error) : listen_to_world (self, schema->str, error));
}

OrrSql *
orr_postgres_open (const OrrAddress *address, gboolean creating, const OrrJob *job, GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  Postgres *self = g_new0 (Postgres, 1);
  g_autoptr (OrrSql) sql = &self->base;

  self->base = (OrrSql){ &postgres_class, g_strdup (address->shown), job, CONNECT_PATIENCE };
  self->prepared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (!g_once (&loading, load_library, NULL))
    orr_world_fail (error, ORR_WORLD_ERROR_FAILED, sql->name, "%s",
                    _("PostgreSQL’s client library, libpq, is not installed"));
  else if (log_in (self, address, error) && enter (self, address->world, creating, error))
    return g_steal_pointer (&sql);
  return NULL;
}
