#pragma once

#include "world/orr-replica.h"

/* Registers @func as @path/sqlite and @path/postgresql. It gets the address of a world that is not there yet.
 */
typedef void (*OrrWorldTestFunc) (const OrrAddress *address);
void orr_test_add_world (const char *path, OrrWorldTestFunc func);
void orr_test_add_server_world (const char *path, OrrWorldTestFunc func);

/* Starts tests/support/postgres.py unless it is running, until the program ends. Returns its address. */
const char *orr_test_start_server (gboolean is_durable);

/* Gives it a line, and returns its answer. */
char *orr_test_tell_server (const char *line);

/* The same world under another login, such as "alpha" or "alpha:secret". */
OrrAddress *orr_test_address_as (const OrrAddress *address, const char *login);

/* What psql or sqlite3 prints for @statements, errors included, without the last line end. */
char *orr_test_sql (const OrrAddress *address, const char *statements);

/* Runs the default main context until @condition holds, and fails if that takes a minute. */
#define ORR_TEST_AWAIT(condition)                                                                            \
  for (gint64 start_ = g_get_monotonic_time (); !(condition);)                                               \
  orr_test_turn (start_, #condition)
void orr_test_turn (gint64 start, const char *awaited);
