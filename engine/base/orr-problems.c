#include "base/orr-problems.h"

static void
problem_free (gpointer data)
{
  OrrProblem *problem = data;

  g_free (problem->file);
  g_free (problem->message);
  g_free (problem);
}

GPtrArray *
orr_problems_new (void)
{
  return g_ptr_array_new_with_free_func (problem_free);
}

OrrProblem *
orr_problems_add (GPtrArray *problems, OrrSeverity severity, const char *file, guint64 line,
                  const char *format, ...)
{
  OrrProblem *problem = g_new0 (OrrProblem, 1);
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  *problem = (OrrProblem){ severity, g_strdup (file), line, 0, g_utf8_make_valid (message, -1) };
  g_ptr_array_add (problems, problem);
  return problem;
}

void
orr_problems_append (GPtrArray *problems, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++)
    {
      const OrrProblem *other = others->pdata[i];
      OrrProblem *copy =
          orr_problems_add (problems, other->severity, other->file, other->line, "%s", other->message);

      copy->node = other->node;
      copy->property = other->property;
      copy->column = other->column;
    }
}

gboolean
orr_problem_equal (const OrrProblem *a, const OrrProblem *b)
{
  return a->severity == b->severity && a->line == b->line && a->column == b->column && a->node == b->node &&
         g_strcmp0 (a->file, b->file) == 0 && g_str_equal (a->message, b->message) &&
         g_strcmp0 (a->property, b->property) == 0;
}

guint
orr_problems_count (const GPtrArray *problems, OrrSeverity at_least)
{
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    count += ((const OrrProblem *) problems->pdata[i])->severity >= at_least;
  return count;
}
