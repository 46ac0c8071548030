#include "formats/log/orr-log-lines.h"

#include "base/orr-error.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_ROWS 4000000000u

static const char *
describe_skip (OrrSkipReason reason)
{
  switch (reason)
    {
    case ORR_SKIP_BROKEN:
      return _("the message is cut off or damaged");
    case ORR_SKIP_TIME:
      return _("its time cannot be read");
    case ORR_SKIP_TOO_LATE:
      return _("its time is past the limit of 285 years");
    case ORR_SKIP_NO_TIME:
      return _("no time comes before it");
    default:
      return _("it is not a message");
    }
}

gboolean
orr_log_lines_check_room (const OrrLogLines *self, const OrrTrace *trace, GError **error)
{
  return trace->n_rows <= MAX_ROWS || orr_fail (error, ORR_ERROR_LIMIT, self->path, 0, "%s",
                                                _("has more than the limit of four billion messages"));
}

void
orr_log_lines_add (OrrLogLines *self, const OrrLogBlock *block, guint64 n_skipped, GPtrArray *problems)
{
  for (guint i = 0; i < block->skipped->len && n_skipped + i < ORR_MAX_LISTED_LINES; i++)
    {
      const OrrSkippedLine *skipped = &g_array_index (block->skipped, OrrSkippedLine, i);
      g_autofree char *excerpt = orr_text_dup_excerpt (skipped->text, 80);

      orr_problems_add (problems, ORR_SEVERITY_WARNING, self->path, self->n_lines + skipped->line,
                        _("line skipped, because %s: “%s”"), describe_skip (skipped->reason), excerpt);
    }
  if (block->n_messages > 0)
    {
      guint64 jump_line = block->first_time < self->last_time ? block->first_line : block->jump_line;

      if (self->jump_line == 0 && jump_line > 0)
        self->jump_line = self->n_lines + jump_line;
      self->last_time = block->last_time;
    }
  self->n_lines += block->n_lines;
}

void
orr_log_lines_tell_jump (const OrrLogLines *self, GPtrArray *problems)
{
  if (self->jump_line > 0)
    orr_problems_add (
        problems, ORR_SEVERITY_WARNING, self->path, self->jump_line, "%s",
        _("time jumps back here; the lines from here on are played in order of time with those before"));
}

void
orr_log_tell_unlisted (const char *path, guint64 n_skipped, GPtrArray *problems)
{
  if (n_skipped > ORR_MAX_LISTED_LINES)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0,
                      _("%.0f lines were skipped in all; the first %d are listed"), (double) n_skipped,
                         ORR_MAX_LISTED_LINES);
}

void
orr_log_tell_missing (const GPtrArray *parts, GPtrArray *problems)
{
  for (guint i = 0; i < parts->len; i++)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, parts->pdata[i], 0, "%s",
                      _("this part of the split log is missing"));
}
