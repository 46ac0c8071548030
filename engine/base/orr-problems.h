#pragma once

#include <glib.h>

typedef enum
{
  ORR_SEVERITY_NOTE,
  ORR_SEVERITY_WARNING,
  ORR_SEVERITY_ERROR
} OrrSeverity;

/* A finding that does not stop a file from opening. */
typedef struct
{
  OrrSeverity severity;
  char *file;   /* or NULL */
  guint64 line; /* or 0 */
  guint64 node; /* the document node at fault, or 0 */
  char *message;
  const char *property; /* the static name of that node's property at fault, or NULL */
  guint column;         /* in the line, from 1; or 0 */
} OrrProblem;

/* An array that owns OrrProblem pointers. */
GPtrArray *orr_problems_new (void);
OrrProblem *orr_problems_add (GPtrArray *problems, OrrSeverity severity, const char *file, guint64 line,
                              const char *format, ...) G_GNUC_PRINTF (5, 6);
void orr_problems_append (GPtrArray *problems, const GPtrArray *others);
gboolean orr_problem_equal (const OrrProblem *a, const OrrProblem *b);
guint orr_problems_count (const GPtrArray *problems, OrrSeverity at_least);
