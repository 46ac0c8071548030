#include "formats/cdpp/orr-cdpp-log.h"

#include "base/orr-text.h"
#include "formats/log/orr-scan.h"

/*   Mensaje Y / 00:00:01:000 / life(1,2)(25) / out / 1.00000 para life(02)
 *   0 / L / Y / 00:00:01:000 / life(1,2)(25) / out / 1.00000 for life(02)
 *   0 / L / Y / 00:00:01:000:0 / life(1,2)(25) / out / 1.00000 / life(02)
 */
typedef struct
{
  OrrEventKind kind;
  gboolean has_machine; /* it starts with a machine number */
  gboolean has_word;    /* "para" or "for" precedes the receiver */
  OrrSpan time, sender, port, payload, receiver;
} Message;

static inline gboolean
read_kind (OrrSpan field, OrrEventKind *kind)
{
  /* Each is one more than the kind, so that zero marks any other letter. */
  static const guint8 kinds[256] = {
    ['X'] = ORR_EVENT_INPUT + 1,      ['Y'] = ORR_EVENT_OUTPUT + 1,  ['I'] = ORR_EVENT_INIT + 1,
    ['*'] = ORR_EVENT_TRANSITION + 1, ['@'] = ORR_EVENT_COLLECT + 1, ['D'] = ORR_EVENT_DONE + 1,
  };

  while (field.end > field.start && orr_is_blank (field.end[-1]))
    field.end--;
  if (orr_span_is_empty (field) || !kinds[(guchar) field.end[-1]])
    return FALSE;
  *kind = (OrrEventKind) (kinds[(guchar) field.end[-1]] - 1);
  return TRUE;
}

/* Takes "para receiver", "for receiver" or "to receiver" off the end of @tail. */
static inline gboolean
split_receiver (OrrSpan *tail, OrrSpan *receiver)
{
  const char *space = orr_scan_last (*tail, ' ');
  OrrSpan rest = { tail->start, space };

  if (!space)
    return FALSE;
  while (rest.end > rest.start && rest.end[-1] == ' ')
    rest.end--;
  if (orr_span_length (rest) >= 4 && memcmp (rest.end - 4, "para", 4) == 0)
    rest.end -= 4;
  else if (orr_span_length (rest) >= 3 && memcmp (rest.end - 3, "for", 3) == 0)
    rest.end -= 3;
  else if (orr_span_length (rest) >= 2 && memcmp (rest.end - 2, "to", 2) == 0)
    rest.end -= 2;
  else
    return FALSE;
  *receiver = (OrrSpan){ space + 1, tail->end };
  *tail = rest;
  return TRUE;
}

/* The usual field has one space on each side, which this takes off without a loop. */
static inline OrrSpan
trim_field (const char *start, const char *end)
{
  if (G_LIKELY (end - start > 2))
    {
      start += *start == ' ';
      end -= end[-1] == ' ';
      if (G_LIKELY (!orr_is_blank (*start) && !orr_is_blank (end[-1])))
        return (OrrSpan){ start, end };
    }
  return orr_span_trim ((OrrSpan){ start, end });
}

static inline OrrSkipReason
split_message (const OrrLine *line, Message *out)
{
  OrrSpan text = orr_span_trim (line->text);
  const char *const *slash = line->separators;
  guint n_slashes = line->n_separators;
  OrrSpan body;

  if (orr_span_is_empty (text))
    return ORR_SKIP_STRAY;
  out->has_machine = orr_is_digit (*text.start);
  if (out->has_machine)
    {
      if (n_slashes < 2)
        return ORR_SKIP_STRAY;
      text.start = slash[1] + 1;
      slash += 2;
      n_slashes -= 2;
    }
  else if (!orr_span_has_prefix (text, "Mensaje") && !orr_span_has_prefix (text, "Message"))
    return ORR_SKIP_STRAY;
  if (n_slashes < 2 || !read_kind ((OrrSpan){ text.start, slash[0] }, &out->kind))
    return ORR_SKIP_BROKEN;
  out->time = (OrrSpan){ slash[0] + 1, slash[1] };

  /* The body is the sender and the kind's payload. */
  body = (OrrSpan){ line->separators[line->n_separators - 1] + 1, text.end };
  if (G_UNLIKELY (line->n_separators == ORR_SCAN_MAX_SEPARATORS))
    body.start = (const char *) memrchr (text.start, '/', orr_span_length (text)) + 1;
  out->has_word = split_receiver (&body, &out->receiver);
  if (!out->has_word)
    {
      if (n_slashes < 3)
        return ORR_SKIP_BROKEN;
      out->receiver = orr_span_trim (body);
      body.end = body.start - 1;
      n_slashes -= slash[n_slashes - 1] == body.end;
    }

  out->sender = trim_field (slash[1] + 1, n_slashes > 2 ? slash[2] : body.end);
  out->port = out->payload = (OrrSpan){ body.end, body.end };
  if (out->kind == ORR_EVENT_INPUT || out->kind == ORR_EVENT_OUTPUT)
    {
      if (n_slashes < 4)
        return ORR_SKIP_BROKEN;
      out->port = trim_field (slash[2] + 1, slash[3]);
      out->payload = trim_field (orr_scan_skip_spaces ((OrrSpan){ slash[3] + 1, body.end }), body.end);
      return orr_span_is_empty (out->port) || orr_span_is_empty (out->payload) ? ORR_SKIP_BROKEN
                                                                               : ORR_SKIP_NONE;
    }
  if (out->kind == ORR_EVENT_DONE && n_slashes == 3)
    out->payload = trim_field (slash[2] + 1, body.end);
  return n_slashes == (out->kind == ORR_EVENT_DONE ? 3 : 2) ? ORR_SKIP_NONE : ORR_SKIP_BROKEN;
}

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
  word = (word & G_GUINT64_CONSTANT (0x0f0f0f0f0f0f0f0f)) >> 8 * (8 - n_digits) << 8 * (8 - n_digits);
  word = (word * 10 + (word >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * 100 + (word >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (guint32) (word * 10000 + (word >> 32));
}

static inline gboolean
goes_up (const Message *message)
{
  return message->kind == ORR_EVENT_OUTPUT || message->kind == ORR_EVENT_DONE;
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
  return orr_batch_add_cell (batch, orr_hash_span (text, 0), read_model_number (text), &name);
}

/* The payload of "done", as seconds. */
static inline OrrCode
encode_wait (OrrBatch *batch, OrrSpan text)
{
  OrrTime wait;
  OrrCode code;

  if (orr_span_is_empty (text) || *text.start == '.')
    return ORR_CODE_UNDEFINED;
  if (orr_span_is (text, "00:00:00:000") || orr_span_is (text, "00:00:00:000:0"))
    return orr_code_for_decimal ((OrrDecimal){ 0, 0 });
  if (orr_time_parse_logged (text, &wait) != ORR_TIME_VALID)
    return orr_batch_encode_text (batch, text);
  if (wait % ORR_MILLISECOND == 0 &&
      (code = orr_code_for_decimal ((OrrDecimal){ wait / ORR_MILLISECOND, 3 })))
    return code;
  return orr_batch_encode_text (batch, orr_span (orr_number_format ((double) wait / ORR_SECOND).text));
}

static inline OrrSkipReason
add_message (OrrLogBlock *block, const Message *message)
{
  OrrBatch *batch = block->batch;
  OrrSpan subject = goes_up (message) ? message->sender : message->receiver;
  OrrSpan peer = goes_up (message) ? message->receiver : message->sender;
  gboolean on_cell = orr_scan_first (subject, ')') < subject.end - 1;
  OrrSpan owner = { subject.start, on_cell ? orr_scan_first (subject, '(') : subject.end };
  guint64 key = orr_hash_span (owner, orr_hash_span (peer, message->kind * 2 + (guint) on_cell));
  OrrSkipReason reason = orr_log_block_read_time (block, message->time);
  guint32 cell = 0;
  guint32 channel;
  OrrCode code = ORR_CODE_NONE;

  if (reason != ORR_SKIP_NONE)
    return reason;
  if (!orr_span_is_empty (message->port))
    key = orr_hash_span (message->port, key);
  if (on_cell)
    {
      cell = orr_id_map_get (&batch->cells, orr_hash_span (subject, 0), read_model_number (subject));
      if (G_UNLIKELY (cell == ORR_NONE) && (cell = learn_cell (batch, subject, message, key)) == ORR_NONE)
        return ORR_SKIP_BROKEN;
    }
  channel = orr_id_map_lookup (&batch->channels, key);
  if (G_UNLIKELY (channel == ORR_NONE) &&
      (channel = learn_channel (batch, key, message, on_cell)) == ORR_NONE)
    return ORR_SKIP_BROKEN;

  orr_log_block_add_message (block, block->time);
  if (message->kind == ORR_EVENT_DONE)
    code = encode_wait (batch, message->payload);
  else if (!orr_span_is_empty (message->payload))
    code = orr_batch_encode (batch, message->payload);
  orr_rows_add (&batch->rows, channel, cell, code);
  return ORR_SKIP_NONE;
}

static void __attribute__ ((flatten)) parse (gpointer state, OrrSpan text, OrrLogBlock *block)
{
  for (; !orr_span_is_empty (text); block->n_lines++)
    {
      OrrLine line;
      Message message;
      OrrSkipReason reason;

      orr_scan_line (&text, '/', &line);
      reason = split_message (&line, &message);
      if (G_UNLIKELY (reason != ORR_SKIP_NONE || (reason = add_message (block, &message)) != ORR_SKIP_NONE))
        orr_log_block_skip (block, line.text, reason);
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
