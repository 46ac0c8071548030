#include "formats/log/orr-log-parser.h"

void
orr_log_block_skip (OrrLogBlock *self, OrrSpan line, OrrSkipReason reason)
{
  if (orr_span_is_empty (orr_span_trim (line)))
    return;
  if (self->n_skipped++ < ORR_MAX_LISTED_LINES)
    g_array_append_vals (self->skipped, &(OrrSkippedLine){ self->n_lines + 1, reason, line }, 1);
}

OrrSpan
orr_log_split_coords (OrrSpan text, OrrName *name)
{
  const char *open = orr_span_is_empty (text) || text.end[-1] != ')'
                         ? NULL
                         : memrchr (text.start, '(', orr_span_length (text));
  OrrSpan rest;
  guint n_dims = 0;

  if (!open || text.end[-2] == ',')
    return text;
  rest = (OrrSpan){ open + 1, text.end - 1 };
  do
    {
      if (n_dims == ORR_MAX_DIMS ||
          !orr_count_parse (orr_span_trim (orr_span_split (&rest, ',')), &name->coords[n_dims++]))
        return text;
    }
  while (!orr_span_is_empty (rest));
  name->n_dims = n_dims;
  return (OrrSpan){ text.start, open };
}
