#include "formats/cdpp/orr-cdpp-log.h"

#include "base/orr-text.h"
#include "formats/cdpp/orr-cdpp-pattern.h"

#define MAX_TEMPLATES 32

/* What is known of one block's lines. */
typedef struct
{
  Pattern pattern;
  Template *last;
  guint n_templates;
  Template templates[MAX_TEMPLATES];
} Parser;

/* "top(01)" or "life(1,2)(25)". The number is left out, since "top(1)" is the same model. */
static gboolean
parse_name (OrrSpan text, OrrName *name)
{
  OrrName numbered = { 0 };

  text = orr_log_split_coords (text, &numbered);
  text = orr_log_split_coords (text, name);
  if (numbered.n_dims != 1 || orr_span_is_empty (text))
    return FALSE;
  for (const char *p = text.start; p < text.end; p++)
    if (orr_is_blank (*p) || *p == '(' || *p == ')')
      return FALSE;
  name->name = orr_text_dup (text);
  name->is_root = orr_span_is (text, "Root") || orr_span_is (text, "ParallelRoot");
  return TRUE;
}

/* The number that ends @name, from its last digits. Any text gives some number, always the same. */
static inline guint32
read_model_number (OrrSpan name)
{
  guint64 word = orr_span_length (name) > 8 ? orr_load_64 (name.end - 9) : 0;
  guint64 letters = ~word & G_GUINT64_CONSTANT (0x1010101010101010); /* brackets and commas lack this bit */
  int n_digits = letters ? __builtin_clzll (letters) / 8 : 8;

  if (n_digits == 0)
    return (guint32) orr_hash_span (name, 0);
  return orr_scan_join_digits ((word & ORR_SCAN_EACH_BYTE (0x0f)) >> 8 * (8 - n_digits)
                                                                         << 8 * (8 - n_digits));
}

/* Seeds the keys of a space's cells, so that finding a cell also proves which space it is in. */
static inline guint64
hash_space (OrrSpan cell)
{
  return orr_log_hash_space (cell, orr_scan_first (cell, '('));
}

static G_NO_INLINE guint32
learn_channel (OrrBatch *batch, guint64 key, const Message *message, gboolean on_cell)
{
  g_auto (OrrChannelName) name = { .kind = message->kind };

  if (!parse_name (message->sender, goes_up (message) ? &name.model : &name.peer) ||
      !parse_name (message->receiver, goes_up (message) ? &name.peer : &name.model) ||
      orr_name_is_cell (&name.model) != on_cell)
    return ORR_NONE;
  name.port = orr_text_dup (message->port);
  name.bookkeeping = !*name.port || (on_cell && message->kind == ORR_EVENT_INPUT &&
                                     g_ascii_strcasecmp (name.port, "neighborchange") == 0);
  return orr_batch_add_channel (batch, key, &name);
}

/* A cell is only entered once its line is known to be good, so that a damaged line adds no model. */
static G_NO_INLINE guint32
learn_cell (OrrBatch *batch, OrrSpan text, const Message *message, guint64 channel_key)
{
  g_auto (OrrName) name = { 0 };

  if (!parse_name (text, &name) || !orr_name_is_cell (&name))
    return ORR_NONE;
  if (orr_id_map_lookup (&batch->channels, channel_key) == ORR_NONE &&
      learn_channel (batch, channel_key, message, TRUE) == ORR_NONE)
    return ORR_NONE;
  return orr_batch_add_cell (batch, orr_hash_span (text, hash_space (text)), read_model_number (text), &name);
}

/* The payload of "done" as seconds, or ORR_CODE_NONE if they do not fit a code. */
static inline OrrCode
encode_short_wait (OrrSpan text)
{
  OrrTime wait;

  if (orr_span_is (text, "..."))
    return ORR_CODE_UNDEFINED;
  if (orr_time_parse_logged (text, &wait) != ORR_TIME_VALID || wait % ORR_MILLISECOND != 0)
    return ORR_CODE_NONE;
  return orr_code_for_decimal (wait % ORR_SECOND == 0 ? (OrrDecimal){ wait / ORR_SECOND, 0 }
                                                      : (OrrDecimal){ wait / ORR_MILLISECOND, 3 });
}

static OrrCode
encode_wait (OrrBatch *batch, OrrSpan text)
{
  OrrCode code = orr_span_is_empty (text) ? ORR_CODE_UNDEFINED : encode_short_wait (text);
  OrrDigits seconds;
  OrrTime wait;

  if (code != ORR_CODE_NONE)
    return code;
  if (orr_time_parse_logged (text, &wait) != ORR_TIME_VALID)
    return *text.start == '.' ? ORR_CODE_UNDEFINED : orr_batch_encode_text (batch, text);
  g_snprintf (seconds.text, sizeof seconds.text, "%" G_GINT64_FORMAT ".%09d", wait / ORR_SECOND,
              (int) (wait % ORR_SECOND));
  return orr_batch_encode_text (batch, orr_span (seconds.text));
}

static inline guint64
make_channel_key (const Message *message, gboolean *on_cell)
{
  OrrSpan subject = get_subject (message);
  guint64 key;

  *on_cell = orr_scan_first (subject, ')') < subject.end - 1;
  key = orr_hash_span (goes_up (message) ? message->receiver : message->sender,
                       orr_hash_count (message->kind) +
                           (*on_cell ? hash_space (subject) : orr_hash_span (subject, 0)));
  return orr_span_is_empty (message->port) ? key : orr_hash_span (message->port, key);
}

static inline guint32
find_cell (const OrrBatch *batch, OrrSpan name, guint64 space)
{
  return orr_id_map_get (&batch->cells, orr_hash_span (name, space), read_model_number (name));
}

static OrrSkipReason
add_message (OrrLogBlock *block, const Message *message)
{
  OrrBatch *batch = block->batch;
  gboolean on_cell;
  guint64 key = make_channel_key (message, &on_cell);
  OrrSkipReason reason = orr_log_block_read_time (block, message->time);
  guint32 cell = on_cell ? find_cell (batch, get_subject (message), hash_space (get_subject (message))) : 0;
  guint32 channel;
  OrrCode code = ORR_CODE_NONE;

  if (reason != ORR_SKIP_NONE)
    return reason;
  if (cell == ORR_NONE && (cell = learn_cell (batch, get_subject (message), message, key)) == ORR_NONE)
    return ORR_SKIP_BROKEN;
  if ((channel = orr_id_map_lookup (&batch->channels, key)) == ORR_NONE &&
      (channel = learn_channel (batch, key, message, on_cell)) == ORR_NONE)
    return ORR_SKIP_BROKEN;

  orr_log_block_add_message (block, block->time);
  if (message->kind == ORR_EVENT_DONE)
    code = encode_wait (batch, message->payload);
  else if (!orr_span_is_empty (message->payload))
    code = orr_log_encode (batch, message->payload);
  orr_rows_add (&batch->rows, channel, cell, code);
  return ORR_SKIP_NONE;
}

/* Reads a line of any form, and returns where the next one starts. */
static G_NO_INLINE const char *
parse_any_line (OrrLogBlock *block, OrrSpan text, Pattern *pattern)
{
  OrrLine line;
  Message message;
  OrrSkipReason reason;

  pattern->line = NULL;
  orr_scan_line (&text, '/', &line);
  reason = split_message (&line, &message);
  if (reason != ORR_SKIP_NONE || (reason = add_message (block, &message)) != ORR_SKIP_NONE)
    orr_log_block_skip (block, line.text, reason);
  else
    learn_pattern (pattern, line.text.start, &message);
  return text.start;
}

/* FALSE if the cell is new, or the payload is unusual. */
static inline gboolean
add_usual_row (OrrLogBlock *block, const Message *message, guint32 channel, guint32 cell)
{
  OrrCode code = ORR_CODE_NONE;

  if (cell == ORR_NONE ||
      (message->kind == ORR_EVENT_DONE && (code = encode_short_wait (message->payload)) == ORR_CODE_NONE))
    return FALSE;
  orr_log_block_add_message (block, block->time);
  if (message->kind <= ORR_EVENT_OUTPUT)
    code = orr_log_encode (block->batch, message->payload);
  orr_rows_add (&block->batch->rows, channel, cell, code);
  return TRUE;
}

static void
follow_template (Parser *self, const Message *message, guint32 channel)
{
  guint index = 0;

  while (index < self->n_templates && self->templates[index].channel != channel)
    index++;
  if (index == MAX_TEMPLATES)
    return;
  if (index == self->n_templates)
    {
      self->templates[index] = (Template){ .channel = channel, .space = hash_space (get_subject (message)) };
      if (!make_template (&self->templates[index], message))
        return;
      self->n_templates++;
    }
  self->last = self->last->next[message->kind] = &self->templates[index];
}

static inline gboolean
parse_usual_body (Parser *self, OrrLogBlock *block, OrrEventKind kind, OrrSpan body)
{
  Message message;
  gboolean on_cell;
  guint32 channel;

  message.kind = kind;
  if (!split_usual_body (body, &self->pattern, &message) ||
      (channel = orr_id_map_lookup (&block->batch->channels, make_channel_key (&message, &on_cell))) ==
          ORR_NONE)
    return FALSE;
  if (!on_cell)
    return add_usual_row (block, &message, channel, 0);
  follow_template (self, &message, channel);
  return add_usual_row (
      block, &message, channel,
      find_cell (block->batch, get_subject (&message), hash_space (get_subject (&message))));
}

/* Reads a line that is laid out like earlier ones and has no new names, and returns where the next one
 * starts. Names are only looked up here, so parse_any_line() has checked each of them before. NULL for other
 * lines. */
static inline const char *
parse_usual_line (Parser *self, OrrLogBlock *block, OrrSpan text)
{
  Message message;
  Template *expected;
  OrrSpan body, cell;
  const char *end;

  if (!self->pattern.line || !match_start (block, text, &self->pattern) ||
      !read_letter (text.start[self->pattern.kind_at], &message.kind))
    return NULL;
  body.start = text.start + self->pattern.sender_at;
  if ((end = orr_scan_line_end ((OrrSpan){ body.start, text.end })) == text.end)
    return NULL;
  body.end = end - (end[-1] == '\r');
  expected = self->last->next[message.kind];
  if (expected && match_template (expected, body, &message, &cell) &&
      add_usual_row (block, &message, expected->channel, find_cell (block->batch, cell, expected->space)))
    self->last = expected;
  else if (!parse_usual_body (self, block, message.kind, body))
    return NULL;
  return end + 1;
}

static void __attribute__ ((flatten)) parse (gpointer state, OrrSpan text, OrrLogBlock *block)
{
  Template start = { 0 };
  Parser parser = { .last = &start };

  for (; !orr_span_is_empty (text); block->n_lines++)
    {
      const char *next = parse_usual_line (&parser, block, text);

      text.start = G_LIKELY (next) ? next : parse_any_line (block, text, &parser.pattern);
    }
}

static const char *
detect (OrrSpan head)
{
  while (!orr_span_is_empty (head))
    {
      g_auto (OrrName) sender = { 0 };
      g_auto (OrrName) receiver = { 0 };
      OrrLine line;
      Message message;

      orr_scan_line (&head, '/', &line);
      if (split_message (&line, &message) == ORR_SKIP_NONE && parse_name (message.sender, &sender) &&
          parse_name (message.receiver, &receiver))
        return !message.has_word ? "cdpp-lopez" : message.has_machine ? "cdpp-parallel" : "cdpp-classic";
    }
  return NULL;
}

const OrrLogFormat orr_cdpp_log_format = { .detect = detect, .parse = parse };

GStrv
orr_cdpp_list_parts (OrrSpan head)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  OrrSpan title;

  head = orr_span_trim (head);
  title = orr_span_trim (orr_span_split (&head, '\n'));
  if (orr_span_length (title) != strlen ("[logfiles]") ||
      g_ascii_strncasecmp (title.start, "[logfiles]", orr_span_length (title)) != 0)
    return NULL;
  while (!orr_span_is_empty (head))
    {
      OrrSpan path = orr_span_split (&head, '\n');
      g_autofree char *written = NULL;
      g_autofree char *name = NULL;

      orr_span_split (&path, ':');
      written = g_strdelimit (orr_text_dup (orr_span_trim (path)), "\\", '/');
      name = g_path_get_basename (written);
      if (*written)
        g_strv_builder_add (parts, name);
    }
  return g_strv_builder_end (parts);
}
