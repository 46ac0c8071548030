#pragma once

#include "formats/log/orr-log.h"
#include "orr-test.h"
#include "trace/orr-event-text.h"

#include <glib/gstdio.h>

/* A log that a test has written and read. */
typedef struct
{
  const char *dialect;
  OrrTrace *trace;
  OrrLogCounts counts;
  GPtrArray *problems;
} Log;

static inline void
log_clear (Log *self)
{
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Log, log_clear)

static inline Log
log_open (const char *path, guint n_threads)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrLogFiles) files = orr_log_files_find (path, TRUE, &error);
  Log log = { .problems = orr_problems_new () };

  g_assert_no_error (error);
  log.dialect = files->dialect;
  log.trace =
      orr_log_load (files, &(OrrLoadOptions){ .n_threads = n_threads }, &log.counts, log.problems, &error);
  g_assert_no_error (error);
  return log;
}

static inline Log
log_read (const char *text)
{
  g_autofree char *path = orr_test_write ("run.log", text, -1);

  return log_open (path, 0);
}

/* A line "time|kind|sender|receiver|port|value" for each row. */
static inline char *
log_dup_rows (const Log *self)
{
  GString *text = g_string_new (NULL);

  for (OrrRow row = 0; row < self->trace->n_rows; row++)
    for (OrrEventField field = 0; field < ORR_N_FIELDS; field++)
      {
        orr_event_append_field (text, self->trace, row, field);
        g_string_append_c (text, field + 1 < ORR_N_FIELDS ? '|' : '\n');
      }
  return g_string_free (text, FALSE);
}

static inline void
log_assert_rows (const Log *self, const char *expected)
{
  g_autofree char *rows = log_dup_rows (self);

  g_assert_cmpstr (rows, ==, expected);
}

static inline const OrrProblem *
log_get_problem (const Log *self, guint index)
{
  g_assert_cmpuint (index, <, self->problems->len);
  return self->problems->pdata[index];
}
