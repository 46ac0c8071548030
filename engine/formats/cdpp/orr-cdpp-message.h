#pragma once

#include "formats/log/orr-log-parser.h"

/* Splits a line of a CD++ log, however it is spaced. Private to orr-cdpp-log.c, which inlines it.
 *
 *   Mensaje Y / 00:00:01:000 / life(1,2)(25) / out / 1.00000 para life(02)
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
goes_up (const Message *message)
{
  return message->kind == ORR_EVENT_OUTPUT || message->kind == ORR_EVENT_DONE;
}

/* The model or cell that a message is about: the child, whichever way it goes. */
static inline OrrSpan
get_subject (const Message *message)
{
  return goes_up (message) ? message->sender : message->receiver;
}

static inline gboolean
read_letter (char letter, OrrEventKind *kind)
{
  /* Each is one more than the kind, so that zero marks any other letter. */
  static const guint8 kinds[256] = {
    ['X'] = ORR_EVENT_INPUT + 1,      ['Y'] = ORR_EVENT_OUTPUT + 1,  ['I'] = ORR_EVENT_INIT + 1,
    ['*'] = ORR_EVENT_TRANSITION + 1, ['@'] = ORR_EVENT_COLLECT + 1, ['D'] = ORR_EVENT_DONE + 1,
  };

  *kind = (OrrEventKind) (kinds[(guchar) letter] - 1);
  return kinds[(guchar) letter] != 0;
}

static inline gboolean
read_kind (OrrSpan field, OrrEventKind *kind)
{
  while (field.end > field.start && orr_is_blank (field.end[-1]))
    field.end--;
  return !orr_span_is_empty (field) && read_letter (field.end[-1], kind);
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
      /* With more, a line that was cut off runs into the next. */
      if (n_slashes != 4)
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
