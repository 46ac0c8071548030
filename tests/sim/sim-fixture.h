#pragma once

#include "base/orr-problems.h"
#include "expr/orr-expr-format.h"
#include "model/orr-xml.h"
#include "orr-test.h"
#include "sim/orr-sim.h"
#include "trace/orr-moment.h"

/* A document given as XML, and a run of it. */

#define PARALLEL "<simulation formalism='parallel'/>"
#define IN(name) "<port name='" name "' direction='input'/>"
#define OUT(name) "<port name='" name "' direction='output'/>"
#define STATE(id) "<state name='" id "' id='" id "'/>"
#define INTEGER(name) "<variable name='" name "'/>"
#define VARIABLE(name, type) "<variable name='" name "' type='" type "'/>"
#define COUPLE(from, out, to, in)                                                                            \
  "<coupling from='" from "' from-port='" out "' to='" to "' to-port='" in "'/>"

typedef struct
{
  OrrDocument *document;
  OrrSim *sim;
  GPtrArray *problems;
} Run;

static inline void
run_clear (Run *self)
{
  orr_sim_free (self->sim);
  orr_document_free (self->document);
  g_ptr_array_unref (self->problems);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* Its sim is NULL if the document is refused. */
static inline Run
run_try (const char *elements, OrrSimOptions options)
{
  g_autofree char *text = g_strconcat ("<orrery version='1'>", elements, "</orrery>", NULL);
  g_autoptr (GError) error = NULL;
  Run self = { .problems = orr_problems_new () };

  self.document = orr_xml_parse (orr_span (text), "test", "/", self.problems, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (self.problems->len ? ((OrrProblem *) self.problems->pdata[0])->message : NULL, ==, NULL);
  self.sim = orr_sim_new (self.document, &options, self.problems);
  return self;
}

static inline Run
run_open (const char *elements, OrrRecordMode record)
{
  Run self = run_try (elements, (OrrSimOptions){ record });

  g_assert_cmpstr (self.sim ? NULL : ((OrrProblem *) self.problems->pdata[0])->message, ==, NULL);
  return self;
}

static inline Run
run_load (const char *path)
{
  Run self = { .problems = orr_problems_new () };

  self.document = orr_xml_load (path, self.problems, NULL);
  self.sim = orr_sim_new (self.document, &(OrrSimOptions){ ORR_RECORD_ALL }, self.problems);
  g_assert_nonnull (self.sim);
  return self;
}

static inline void
run_until (Run *self, double seconds)
{
  g_assert_true (orr_sim_run (
      self->sim, isinf (seconds) ? ORR_TIME_END : (OrrTime) (seconds * ORR_SECOND + 0.5), 10000000));
}

static inline void
assert_ending (const Run *self, OrrEndingKind kind)
{
  const OrrEnding *ending = orr_sim_get_ending (self->sim);

  if (ending->kind != kind)
    g_error ("the ending is %d rather than %d: %s", ending->kind, kind, ending->message);
}

/* Recorded, and run until nothing is due. */
static inline Run
run_out (const char *elements)
{
  Run self = run_open (elements, ORR_RECORD_ALL);

  run_until (&self, INFINITY);
  assert_ending (&self, ORR_ENDING_QUIET);
  return self;
}

static inline guint32
run_find (const Run *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  guint32 entity = path ? orr_population_find (orr_sim_get_population (self->sim), path, &error) : 0;

  g_assert_no_error (error);
  return entity;
}

static inline char *
run_read (const Run *self, const char *path, const char *source)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GError) error = NULL;
  GString *text = g_string_new (NULL);
  OrrExprValue value;

  orr_sim_evaluate (self->sim, run_find (self, path), source, &arena, &value, &error);
  g_assert_no_error (error);
  orr_expr_append (text, value, ORR_EXPR_PLAIN);
  return g_string_free (text, FALSE);
}

static inline double
run_get (const Run *self, const char *path, const char *source)
{
  g_autofree char *text = run_read (self, path, source);

  return g_ascii_strtod (text, NULL);
}

#define assert_reads(run, path, source, expected)                                                            \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *read_ = run_read (run, path, source);                                                   \
    g_assert_cmpstr (read_, ==, expected);                                                                   \
  }                                                                                                          \
  G_STMT_END

#define assert_says(text, part)                                                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (!(text) || !strstr (text, part))                                                                     \
      g_error ("“%s” lacks “%s”", text, part);                                                               \
  }                                                                                                          \
  G_STMT_END

/* Every row of the recording, as text. */
static inline char *
run_dump (const Run *self)
{
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (self->sim);
  GString *text = g_string_new (NULL);

  for (OrrRow row = 0; row < trace->n_rows; row++)
    {
      OrrEvent event = orr_trace_get_event (trace, row);

      g_string_append_printf (text, "%" G_GINT64_FORMAT " %u %x\n", orr_trace_get_time (trace, row),
                              event.channel, event.code);
    }
  return g_string_free (text, FALSE);
}
