#include "formats/cadmium/orr-cadmium-csv.h"

#include "base/orr-text.h"
#include "formats/log/orr-scan.h"

/* On this port a cell tells its neighbours the state that its next row repeats. */
#define NEIGHBOR_PORT "outputNeighborhood"

typedef struct
{
  char separator;
  gboolean padded;      /* a spreadsheet has added columns */
  gboolean annotated;   /* and those have a heading, so they are no overflow of the data */
  gboolean named_cells; /* the models are cells without coordinates */
} Layout;

typedef struct
{
  OrrSpan time, name, port, data;
  guint32 id;
  gboolean quoted; /* its data was, and so has its own quotes doubled */
} Row;

/* The separator if @line is the header, else 0. */
static char
read_header (OrrSpan line)
{
  g_autofree char *text = g_ascii_strdown (line.start, (gssize) MIN (orr_span_length (line), 64));
  const char *p = text + strspn (text, " \"");
  char separator;

  if (!g_str_has_prefix (p, "time"))
    return 0;
  p += strlen ("time");
  p += strspn (p, " \"");
  separator = *p;
  if (!separator || !strchr (";,\t|", separator))
    return 0;

  /* Its model's number and then its name, unlike in a table of "time,model,x,y". */
  p += 1 + strspn (p + 1, " \"");
  return g_str_has_prefix (p, "model") && strstr (p + 1, "model") && strstr (p, "port") ? separator : '\0';
}

/* Moves @text past the header, and returns it. */
static OrrSpan
find_header (OrrSpan *text)
{
  while (!orr_span_is_empty (*text))
    {
      OrrSpan line = orr_span_split (text, '\n');

      if (read_header (line))
        return line;
    }
  return *text;
}

static const char *
detect (OrrSpan head)
{
  return orr_span_is_empty (find_header (&head)) ? NULL : "cadmium-v2-csv";
}

static char
get_closer (char opener)
{
  return opener == '<' ? '>' : opener == '[' ? ']' : opener == '{' ? '}' : opener == '(' ? ')' : '\0';
}

/* Past the bracket that closes the one which @text starts with, or NULL. */
static const char *
skip_brackets (OrrSpan text)
{
  char closer = get_closer (*text.start);
  int depth = 0;

  for (const char *p = text.start; p < text.end; p++)
    {
      depth += (*p == *text.start) - (*p == closer);
      if (depth == 0)
        return p + 1;
    }
  return NULL;
}

/* Cadmium quotes nothing, so with commas the name "(2,3)" holds the separator. */
static inline const char *
find_name_end (OrrSpan text, char separator)
{
  const char *end = orr_scan_first (text, separator);
  const char *close;

  if (separator != ',' || (*text.start != '(' && orr_scan_first ((OrrSpan){ text.start, end }, '(') == end) ||
      (close = orr_scan_first (text, ')')) == text.end)
    return end;
  return close[1] == separator ? close + 1 : orr_scan_first ((OrrSpan){ close, text.end }, separator);
}

/* A spreadsheet quotes some fields on saving. */
static OrrSpan
split_field (OrrSpan *rest, char separator, gboolean is_name)
{
  OrrSpan field = orr_span_trim (*rest);

  if (orr_span_has_prefix (field, "\"") && orr_span_find (*rest, separator) > field.start)
    {
      field.end = ++field.start;
      while ((field.end = orr_span_find ((OrrSpan){ field.end, rest->end }, '"')) < rest->end - 1 &&
             field.end[1] == '"')
        field.end += 2;
    }
  else
    field = (OrrSpan){ rest->start,
                       is_name ? find_name_end (*rest, separator) : orr_span_find (*rest, separator) };
  rest->start = field.end;
  orr_span_split (rest, separator);
  return orr_span_trim (field);
}

static gboolean
trim_data (const Layout *layout, OrrSpan *data, gboolean is_last_line)
{
  const char *closed;

  *data = orr_span_trim (*data);
  while (data->end > data->start && data->end[-1] == layout->separator)
    data->end--;
  if (orr_span_is_empty (*data))
    return !is_last_line;
  if (*data->start == '"')
    {
      OrrSpan rest = *data;

      *data = split_field (&rest, layout->separator, FALSE);
      return TRUE;
    }
  if (!get_closer (*data->start))
    {
      if (layout->annotated)
        *data = orr_span_trim (orr_span_split (data, layout->separator));
      return TRUE;
    }
  if (!(closed = skip_brackets (*data)))
    return !is_last_line && (*data->start != '<' || data->end[-1] == '>');
  if (layout->padded && closed < data->end && *closed == layout->separator)
    data->end = closed;
  return TRUE;
}

static G_NO_INLINE gboolean
split_any_row (const Layout *layout, OrrSpan line, gboolean is_last_line, Row *row)
{
  OrrSpan id;
  double number;

  row->time = split_field (&line, layout->separator, FALSE);
  id = split_field (&line, layout->separator, FALSE);
  row->name = split_field (&line, layout->separator, TRUE);
  if (orr_span_find (line, layout->separator) == line.end)
    return FALSE;
  row->port = split_field (&line, layout->separator, FALSE);
  row->data = line;
  row->quoted = orr_span_has_prefix (orr_span_trim (line), "\"");
  if (!orr_number_parse (id, &number) || number < 0 || number > G_MAXUINT32)
    return FALSE;
  row->id = (guint32) number;
  return !orr_span_is_empty (row->name) && trim_data (layout, &row->data, is_last_line);
}

/* A row as Cadmium itself writes it: no quotes, no padding.
 */
static inline gboolean
split_usual_row (const Layout *layout, OrrSpan line, Row *row)
{
  char separator = layout->separator;
  guint64 separators = orr_scan_match (line.start, separator) |
                       orr_scan_match (line.start + 16, separator) << 16 | G_GUINT64_CONSTANT (3) << 32;
  OrrSpan id = { line.start + __builtin_ctzll (separators) + 1,
                 line.start + __builtin_ctzll (separators & (separators - 1)) };

  line.end -= line.end[-1] == '\r';
  if (id.end >= line.end || *id.end != separator || id.start > line.start + 32 ||
      !orr_scan_count (id, &row->id))
    return FALSE;
  row->quoted = FALSE;
  row->time = (OrrSpan){ line.start, id.start - 1 };
  line.start = id.end + 1;
  row->name = (OrrSpan){ line.start, find_name_end (line, separator) };
  if (row->name.end == line.end || orr_span_is_empty (row->name) || *row->time.start <= '"')
    return FALSE;
  line.start = row->name.end + 1;
  row->port = (OrrSpan){ line.start, orr_scan_first (line, separator) };
  row->data = (OrrSpan){ row->port.end + 1, line.end };
  if (row->data.start >= line.end || *row->name.start <= '"' || *row->port.start <= '"' ||
      orr_is_blank (row->name.end[-1]) || orr_is_blank (row->port.end[-1]) || *row->data.start <= '"' ||
      line.end[-1] <= '"' || line.end[-1] == separator)
    return FALSE;
  return (*row->data.start != '<' || line.end[-1] == '>') &&
         (!layout->padded || orr_scan_first (row->data, separator) == line.end);
}

static gboolean
parse_name (const Layout *layout, OrrSpan text, OrrName *name)
{
  OrrSpan prefix = orr_log_split_coords (text, name);

  if (name->n_dims == 0 && layout->named_cells)
    {
      name->label = orr_text_dup (text);
      prefix.end = prefix.start;
    }
  name->name = orr_text_dup (prefix);
  return orr_name_is_cell (name);
}

static gpointer
begin (OrrSpan head, gpointer previous)
{
  Layout *layout = g_new0 (Layout, 1);
  OrrSpan header = find_header (&head);
  guint n_separators = 0;

  g_free (previous);
  layout->separator = read_header (header);
  for (const char *p = header.start; p < header.end; p++)
    {
      n_separators += *p == layout->separator;
      layout->annotated |= n_separators > 4 && g_ascii_isalnum (*p);
    }
  layout->padded = n_separators > 4;
  while (!orr_span_is_empty (head))
    {
      Row row;

      if (split_any_row (layout, orr_span_split (&head, '\n'), FALSE, &row) &&
          orr_span_is (row.port, NEIGHBOR_PORT))
        {
          layout->named_cells = row.name.end[-1] != ')';
          break;
        }
    }
  return layout;
}

static G_NO_INLINE guint32
learn_channel (const Layout *layout, OrrBatch *batch, guint64 key, const Row *row)
{
  g_auto (OrrChannelName) name = { .kind =
                                       orr_span_is_empty (row->port) ? ORR_EVENT_STATE : ORR_EVENT_OUTPUT };

  name.bookkeeping = parse_name (layout, row->name, &name.model) && name.kind == ORR_EVENT_OUTPUT;
  name.port = name.kind == ORR_EVENT_STATE ? g_strdup ("state") : orr_text_dup (row->port);
  return orr_batch_add_channel (batch, key, &name);
}

/* Spreadsheets quote times, and some give them a decimal comma. */
static G_NO_INLINE OrrSkipReason
read_retyped_time (OrrLogBlock *block, OrrSpan text)
{
  g_autofree char *copy = g_strdelimit (g_strdelimit (orr_span_dup (text), ",", '.'), "\"", ' ');
  OrrSkipReason reason = orr_log_block_read_time (block, orr_span (copy));

  block->time_text = reason == ORR_SKIP_NONE ? text : (OrrSpan){ 0 };
  return reason;
}

/* The row's cell, or ORR_NONE if its model is no cell. @space is a hash of the last cell's space. It seeds
 * the keys of cells, so that finding a cell also proves that the space is the same. */
static G_NO_INLINE guint32
find_other_cell (const Layout *layout, OrrBatch *batch, const Row *row, guint64 *space)
{
  g_auto (OrrName) name = { 0 };
  guint64 key;
  guint32 cell;

  orr_log_split_coords (row->name, &name);
  if (name.n_dims == 0 && !layout->named_cells)
    return ORR_NONE;
  *space = name.n_dims > 0 ? orr_log_hash_space (row->name, orr_scan_last (row->name, '(')) : 0;
  key = orr_hash_span (row->name, *space);
  if ((cell = orr_id_map_get (&batch->cells, key, row->id)) != ORR_NONE)
    return cell;
  parse_name (layout, row->name, &name);
  return orr_batch_add_cell (batch, key, row->id, &name);
}

static G_NO_INLINE OrrCode
encode_quoted (OrrBatch *batch, OrrSpan text)
{
  g_autoptr (GString) plain = g_string_new_len (text.start, (gssize) orr_span_length (text));

  g_string_replace (plain, "\"\"", "\"", 0);
  return orr_batch_encode (batch, (OrrSpan){ plain->str, plain->str + plain->len });
}

static inline OrrSkipReason
add_row (const Layout *layout, OrrLogBlock *block, const Row *row, guint64 *space)
{
  OrrBatch *batch = block->batch;
  OrrSkipReason reason = orr_log_block_read_time (block, row->time);
  guint32 cell = ORR_NONE;
  guint32 channel;
  guint64 key;

  /* A spreadsheet has taken the commas of "(2,3)" for columns. */
  if (G_UNLIKELY (*row->name.start == '(' && row->name.end[-1] != ')'))
    return ORR_SKIP_BROKEN;
  if (G_UNLIKELY (reason != ORR_SKIP_NONE) &&
      (reason = read_retyped_time (block, row->time)) != ORR_SKIP_NONE)
    return reason;
  if ((row->name.end[-1] == ')' || layout->named_cells) &&
      (cell = orr_id_map_get (&batch->cells, orr_hash_span (row->name, *space), row->id)) == ORR_NONE)
    cell = find_other_cell (layout, batch, row, space);
  key = orr_hash_span (row->port, cell != ORR_NONE ? *space : orr_hash_span (row->name, 0));
  channel = orr_id_map_lookup (&batch->channels, key);
  if (G_UNLIKELY (channel == ORR_NONE))
    channel = learn_channel (layout, batch, key, row);
  orr_log_block_add_message (block, block->time);
  orr_rows_add (&batch->rows, channel, cell == ORR_NONE ? 0 : cell,
                G_UNLIKELY (row->quoted) ? encode_quoted (batch, row->data)
                                         : orr_log_encode (batch, row->data));
  return ORR_SKIP_NONE;
}

static G_NO_INLINE void
skip_line (const Layout *layout, OrrLogBlock *block, OrrSpan line, OrrSkipReason reason)
{
  OrrSpan content = line;

  while (content.start < content.end &&
         (*content.start == layout->separator || *content.start == '"' || orr_is_blank (*content.start)))
    content.start++;
  if (orr_span_is_empty (content) || orr_span_has_prefix (content, "sep=") || read_header (line))
    return;
  orr_log_block_skip (block, line, orr_is_digit (*content.start) ? reason : ORR_SKIP_STRAY);
}

static void __attribute__ ((flatten)) parse (gpointer state, OrrSpan text, OrrLogBlock *block)
{
  const Layout *layout = state;
  guint64 space = 0;

  for (; !orr_span_is_empty (text); block->n_lines++)
    {
      OrrSpan line = { text.start, orr_scan_line_end (text) };
      OrrSkipReason reason = ORR_SKIP_BROKEN;
      gboolean is_last_line = line.end == text.end;
      Row row;

      text.start = line.end + !is_last_line;
      if (orr_span_is_empty (line))
        continue;
      if ((!is_last_line && split_usual_row (layout, line, &row)) ||
          split_any_row (layout, line, is_last_line, &row))
        reason = add_row (layout, block, &row, &space);
      if (G_UNLIKELY (reason != ORR_SKIP_NONE))
        skip_line (layout, block, line, reason);
    }
}

const OrrLogFormat orr_cadmium_csv_format = {
  .detect = detect, .begin = begin, .free = g_free, .parse = parse
};
