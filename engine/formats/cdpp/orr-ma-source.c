#include "formats/cdpp/orr-ma-source.h"

#include "base/orr-array.h"

typedef struct
{
  guint offset, line, column;
} Mark;

OrrMaSource *
orr_ma_source_new (const char *file)
{
  OrrMaSource *self = g_atomic_rc_box_new (OrrMaSource);

  *self = (OrrMaSource){ g_strdup (file), g_string_new (NULL), orr_array_new (sizeof (Mark), NULL) };
  return self;
}

OrrMaSource *
orr_ma_source_ref (OrrMaSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
source_clear (gpointer data)
{
  OrrMaSource *self = data;

  g_free (self->file);
  g_string_free (self->text, TRUE);
  g_array_unref (self->marks);
}

void
orr_ma_source_unref (OrrMaSource *self)
{
  g_atomic_rc_box_release_full (self, source_clear);
}

void
orr_ma_source_append (OrrMaSource *self, OrrSpan text, guint line, guint column)
{
  if (orr_span_is_empty (self->text->len > 0 ? text : orr_span_trim (text)))
    return;
  g_array_append_vals (self->marks, &(Mark){ (guint) self->text->len, line, column }, 1);
  g_string_append_len (self->text, text.start, (gssize) orr_span_length (text));
}

void
orr_ma_source_end_line (OrrMaSource *self)
{
  if (self->text->len > 0)
    g_string_append_c (self->text, '\n');
}

void
orr_ma_source_finish (OrrMaSource *self)
{
  while (self->text->len > 0 && orr_is_blank (self->text->str[self->text->len - 1]))
    g_string_truncate (self->text, self->text->len - 1);
}

void
orr_ma_source_locate (const OrrMaSource *self, gsize offset, guint *line, guint *column)
{
  const Mark *mark;
  guint count = 0;

  offset = MIN (offset, self->text->len);
  ORR_PARTITION (count, self->marks->len, g_array_index (self->marks, Mark, count).offset <= offset);
  mark = count > 0 ? &g_array_index (self->marks, Mark, count - 1) : &(Mark){ 0 };
  *line = mark->line;
  *column =
      mark->column + (guint) g_utf8_strlen (self->text->str + mark->offset, (gssize) (offset - mark->offset));
}
