#pragma once

#include "formats/cdpp/orr-cdpp-message.h"

/* Splits a line quickly by comparing it with earlier ones of its block. What does not fit is left to
 * split_message(). Private to orr-cdpp-log.c, which inlines it. */

/* How the last message was laid out. Most lines start as it does, but for their kind. */
typedef struct
{
  const char *line; /* NULL when there is none to go by */
  guint kind_at, time_at, sender_at;
  guint64 fixed;      /* a bit for each byte before the sender, except the kind */
  guint joint_length; /* of " para ", " for ", " to " or " / " */
  guint64 joint;
} Pattern;

/* Up to 32 bytes of an earlier line. */
typedef struct
{
  const char *text;
  guint length;
  guint32 mask;
} Piece;

/* What all lines on one channel of a cell space have in common, around the cell's name and the payload. */
typedef struct Template
{
  Piece before, after;
  guint32 channel;
  guint64 space;                             /* a hash of its name */
  struct Template *next[ORR_EVENT_DONE + 1]; /* for each kind, the one that came after it last time */
} Template;

static inline gboolean
is_separator (const char *text)
{
  return (orr_load_32 (text) & 0xffffff) == orr_load_32 (" / ");
}

/* Goes by @line from now on, if its sender starts soon enough to compare all before that at once. */
static inline void
follow_line (Pattern *self, const char *line, const char *sender)
{
  self->line = sender - line <= 48 ? line : NULL;
  self->sender_at = (guint) MIN (sender - line, 48);
  self->fixed =
      ((G_GUINT64_CONSTANT (1) << self->sender_at) - 1) & ~(G_GUINT64_CONSTANT (1) << self->kind_at);
}

static inline void
learn_pattern (Pattern *self, const char *line, const Message *message)
{
  static const char joints[][8] = { " para ", " for ", " to ", " / " };
  const char *first_slash = message->time.start - 1;
  OrrEventKind kind;

  if (first_slash - line < 2 || first_slash - line > 32 || !read_letter (first_slash[-2], &kind) ||
      !is_separator (first_slash - 1) || !is_separator (message->time.end - 1))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (joints); i++)
    {
      guint length = (guint) strlen (joints[i]);

      if (memcmp (message->receiver.start - length, joints[i], length) != 0)
        continue;
      *self = (Pattern){ .kind_at = (guint) (first_slash - 2 - line),
                         .time_at = (guint) (message->time.start - line),
                         .joint_length = length,
                         .joint = orr_load_64 (joints[i]) };
      follow_line (self, line, message->time.end + 2);
    }
}

/* Whether @text starts like the pattern. If only its time differs, the block and the pattern move on to it.
 */
static inline gboolean
match_start (OrrLogBlock *block, OrrSpan text, Pattern *pattern)
{
  guint64 same = orr_scan_compare (text.start, pattern->line) |
                 orr_scan_compare (text.start + 16, pattern->line + 16) << 16;
  OrrSpan time = { text.start + pattern->time_at, text.end };

  if (pattern->sender_at > 32)
    same |= (guint64) orr_scan_compare (text.start + 32, pattern->line + 32) << 32;
  if (G_LIKELY ((pattern->fixed & ~same) == 0))
    return TRUE;
  if ((guint) __builtin_ctzll (pattern->fixed & ~same) < pattern->time_at)
    return FALSE;
  time.end = orr_scan_first (time, '/');
  if (time.end == text.end || !is_separator (time.end - 1) || !orr_is_digit (time.start[1]) ||
      *time.start != ' ' || !orr_is_digit (time.end[-2]) ||
      orr_log_block_read_time (block, time) != ORR_SKIP_NONE)
    return FALSE;
  follow_line (pattern, text.start, time.end + 2);
  return pattern->line != NULL;
}

static inline gboolean
has_payload (OrrEventKind kind)
{
  return kind <= ORR_EVENT_OUTPUT || kind == ORR_EVENT_DONE;
}

/* Takes the padding off a value. FALSE unless that leaves one field, trimmed. */
static inline gboolean
trim_payload (OrrSpan *payload)
{
  payload->start = orr_scan_skip_spaces (*payload);
  return !orr_is_blank (*payload->start) && !orr_is_blank (payload->end[-1]) &&
         !orr_span_is_empty (*payload) && orr_scan_first (*payload, '/') == payload->end;
}

/* Splits what follows the time, given single spaces around each separator. */
static inline gboolean
split_usual_body (OrrSpan body, const Pattern *pattern, Message *out)
{
  const char *last_space = orr_scan_last ((OrrSpan){ MAX (body.start, body.end - 48), body.end }, ' ');
  OrrSpan middle;

  if (!last_space)
    return FALSE;
  out->sender = (OrrSpan){ body.start, orr_scan_first (body, ' ') };
  out->receiver = (OrrSpan){ last_space + 1, body.end };
  middle = (OrrSpan){ out->sender.end, out->receiver.start - pattern->joint_length };
  out->port = out->payload = (OrrSpan){ middle.end, middle.end };
  if ((orr_load_64 (middle.end) ^ pattern->joint) << (64 - 8 * pattern->joint_length))
    return FALSE;
  if (!has_payload (out->kind))
    return middle.start == middle.end;
  if (!is_separator (middle.start))
    return FALSE;
  out->payload.start = middle.start + 3;
  if (out->kind != ORR_EVENT_DONE)
    {
      out->port.start = out->payload.start;
      out->port.end = orr_scan_first ((OrrSpan){ out->port.start, middle.end }, ' ');
      if (!is_separator (out->port.end))
        return FALSE;
      out->payload.start = out->port.end + 3;
    }
  return trim_payload (&out->payload);
}

static inline Piece
make_piece (const char *start, const char *end)
{
  return (Piece){ start, (guint) (end - start),
                  (guint32) ((G_GUINT64_CONSTANT (1) << MIN (end - start, 32)) - 1) };
}

static inline gboolean
match_piece (const Piece *self, const char *text)
{
  return (self->mask &
          ~(orr_scan_compare (text, self->text) | orr_scan_compare (text + 16, self->text + 16) << 16)) == 0;
}

/* FALSE if @message, from split_usual_body(), has pieces that are too long. */
static inline gboolean
make_template (Template *self, const Message *message)
{
  const char *payload = orr_span_is_empty (message->port) ? message->payload.start : message->port.end + 3;

  self->before = make_piece (goes_up (message) ? message->sender.end : message->sender.start, payload);
  self->after =
      make_piece (message->payload.end, goes_up (message) ? message->receiver.end : message->receiver.start);
  return self->before.length <= 32 && self->after.length <= 32;
}

/* Finds the cell's name and the payload in @body, the part of a line after its time. */
static inline gboolean
match_template (const Template *self, OrrSpan body, Message *out, OrrSpan *cell)
{
  if (goes_up (out))
    {
      *cell = (OrrSpan){ body.start, orr_scan_first (body, ' ') };
      body.start = cell->end;
    }
  else
    {
      /* A whole line came before this one, so there is room to look back. */
      guint spaces = orr_scan_match (body.end - 16, ' ') << 16;

      if (!spaces && !(spaces = orr_scan_match (body.end - 32, ' ')))
        return FALSE;
      *cell = (OrrSpan){ body.end - __builtin_clz (spaces), body.end };
      body.end = cell->start;
    }
  out->payload = (OrrSpan){ body.start + self->before.length, body.end - self->after.length };
  if (out->payload.start > out->payload.end || !match_piece (&self->before, body.start) ||
      !match_piece (&self->after, out->payload.end))
    return FALSE;
  return has_payload (out->kind) ? trim_payload (&out->payload) : orr_span_is_empty (out->payload);
}
