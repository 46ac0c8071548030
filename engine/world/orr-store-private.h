#pragma once

#include "world/orr-sql.h"
#include "world/orr-store.h"

/* The last of each reading is filed after every so many revisions; see data/worlds/views.sql. */
#define ORR_STORE_FILING_INTERVAL 64

/* What a query must say of a row of "change" to use the index "change_by_fact". */
#define ORR_STORE_IS_FILED "(filed = 1 OR substr (name, 1, 4) <> 'run:')"

struct _OrrStore
{
  OrrSql *sql;
  gboolean is_draft; /* a server's draft is all one transaction */
  gboolean is_server;
};

/* For a statement that should answer at once. */
gboolean orr_store_ask (OrrStore *self, const char *statement, const OrrSqlValue *values, OrrSqlRowFunc func,
                        gpointer data, GError **error);

/* For one whose work grows with the world. */
gboolean orr_store_ask_long (OrrStore *self, const char *statement, const OrrSqlValue *values,
                             OrrSqlRowFunc func, gpointer data, GError **error);

/* Turns a procedure's verdict into an error. @size is about how many rows it works on, and @detail may be
 * NULL. */
gboolean orr_store_call (OrrStore *self, const char *procedure, const OrrSqlValue *values, guint size,
                         char **detail, GError **error);

/* Opening does this. A newer Orrery may upgrade the world at any time afterwards. */
gboolean orr_store_check_format (OrrStore *self, GError **error);

gboolean orr_store_begin (OrrStore *self, gboolean writing, GError **error);

/* Commits if @ok, and else rolls back. Returns whether all is well. */
gboolean orr_store_end (OrrStore *self, gboolean ok, GError **error);

/* As json_each() takes them. */
char *orr_store_format_ids (const GArray *ids);

/* For a row: its first three columns into an OrrFacts. */
void orr_store_take_fact (const OrrSqlRow *row, gpointer data);
