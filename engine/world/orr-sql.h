#pragma once

#include "base/orr-job.h"
#include "world/orr-address.h"
#include "world/orr-facts.h"
#include "world/orr-world-error.h"

/* A connection to either kind of database, for orr-store*.c. It belongs to one thread at a time. */
typedef struct _OrrSql OrrSql;

typedef enum
{
  ORR_SQL_END,
  ORR_SQL_INTEGER,
  ORR_SQL_TEXT,
  ORR_SQL_BYTES,
  ORR_SQL_FACTS /* for a procedure, and last */
} OrrSqlKind;

typedef struct
{
  OrrSqlKind kind;
  gint64 integer; /* or the number of bytes */
  gconstpointer data;
} OrrSqlValue;

/* clang-format off */
#define ORR_SQL_VALUES(...) ((const OrrSqlValue[]){ __VA_ARGS__, { ORR_SQL_END } })
#define ORR_SQL_NOTHING ((const OrrSqlValue[]){ { ORR_SQL_END } })
#define ORR_SQL_INT(number) { ORR_SQL_INTEGER, (gint64) (number) }
#define ORR_SQL_STRING(text) { ORR_SQL_TEXT, 0, (text) }
/* clang-format on */

#define ORR_SQL_MAX_COLUMNS 12

/* A column is read as what it is. Texts are valid UTF-8, or NULL, and last until the next row. */
typedef struct
{
  gint64 integers[ORR_SQL_MAX_COLUMNS]; /* of an integer; for a text or bytes, the length */
  const char *texts[ORR_SQL_MAX_COLUMNS];
} OrrSqlRow;

typedef void (*OrrSqlRowFunc) (const OrrSqlRow *row, gpointer data);

/* For a row: its first column into a gint64. */
void orr_sql_take_integer (const OrrSqlRow *row, gpointer data);

typedef struct
{
  /* @statement is static, and is prepared once. Its parameters are $1 and so on. @func may be NULL. */
  gboolean (*query) (OrrSql *self, const char *statement, const OrrSqlValue *values, OrrSqlRowFunc func,
                     gpointer data, GError **error);

  /* Runs a procedure of data/worlds as one transaction. It gives one row: a verdict and a detail. */
  gboolean (*call) (OrrSql *self, const char *procedure, const OrrSqlValue *values, OrrSqlRowFunc func,
                    gpointer data, GError **error);

  /* Makes a world that was being created whole, and there for others. */
  gboolean (*publish) (OrrSql *self, GError **error);

  /* TRUE as soon as there may be a revision that was not there at the last TRUE. FALSE when @wake_fd can be
   * read, or at @deadline on the monotonic clock. */
  gboolean (*wait) (OrrSql *self, int wake_fd, gint64 deadline);
  void (*free) (OrrSql *self);

  const char *begin_reading; /* a transaction that sees one moment */
  const char *begin_writing;
  const char *find_in_area; /* ids by x0, y0, x1, y1 in whole metres */
} OrrSqlClass;

struct _OrrSql
{
  const OrrSqlClass *class;
  char *name; /* for messages */
  const OrrJob *job;
  gint64 patience; /* how many microseconds a server may stay silent */
};

/* With @creating, the tables are made, and nobody sees them before publish(). @job can cancel this and all
 * that follows. */
OrrSql *orr_sqlite_open (const OrrAddress *address, gboolean creating, const OrrJob *job, GError **error);
OrrSql *orr_postgres_open (const OrrAddress *address, gboolean creating, const OrrJob *job, GError **error);

/* The static text of a file of data/worlds, or NULL. */
const char *orr_sql_get_script (const char *name);

/* Polls two descriptors, of which either may be -1, until @deadline at the latest. Returns 1 if the first is
 * ready, 2 if the second can be read, both, or 0. */
int orr_sql_poll (int fd, short events, int wake_fd, gint64 deadline);

static inline void
orr_sql_free (OrrSql *self)
{
  g_free (self->name);
  self->class->free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSql, orr_sql_free)
