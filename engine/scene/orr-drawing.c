#include "scene/orr-drawing.h"

#include "base/orr-array.h"

/* An instance's size and rotation are floats. */
#define ROUNDING 1e-6

OrrEasel *
orr_easel_new (void)
{
  OrrEasel *self = g_new0 (OrrEasel, 1);

  self->labels = orr_array_new (sizeof (OrrLabel), NULL);
  self->texts = g_string_new (NULL);
  return self;
}

void
orr_easel_free (OrrEasel *self)
{
  g_free (self->pieces);
  g_array_unref (self->labels);
  g_string_free (self->texts, TRUE);
  g_free (self);
}

void
orr_easel_add_label (OrrEasel *self, OrrLabel label)
{
  g_string_append_c (g_string_append (self->texts, label.text), '\0');
  g_string_append_c (g_string_append (self->texts, label.detail ? label.detail : ""), '\0');
  g_array_append_val (self->labels, label);
}

static void
take_labels (OrrEasel *self, OrrLabel *labels)
{
  const char *text = memcpy (labels + self->labels->len, self->texts->str, self->texts->len);

  for (guint i = 0; i < self->labels->len; i++)
    {
      labels[i] = g_array_index (self->labels, OrrLabel, i);
      labels[i].text = text;
      text += strlen (text) + 1;
      labels[i].detail = *text ? text : NULL;
      text += strlen (text) + 1;
    }
  g_array_set_size (self->labels, 0);
  g_string_truncate (self->texts, 0);
}

OrrDrawing *
orr_easel_take (OrrEasel *self, OrrDrawing *old)
{
  gsize size = self->n_pieces * sizeof (OrrPiece) + self->labels->len * sizeof (OrrLabel) + self->texts->len;
  gboolean fits = old && old->room >= size;
  OrrDrawing *drawing = fits ? old : g_realloc (old, sizeof *old + size);

  *drawing = (OrrDrawing){ 0, fits ? old->room : size, self->n_pieces, self->labels->len };
  if (self->n_pieces > 0)
    memcpy (drawing->pieces, self->pieces, self->n_pieces * sizeof (OrrPiece));
  if (self->labels->len > 0)
    take_labels (self, orr_drawing_get_labels (drawing));
  self->n_pieces = 0;
  return drawing;
}

OrrBox
orr_instance_measure (const OrrInstance *self)
{
  double x = self->rotation[0], y = self->rotation[1], z = self->rotation[2], w = self->rotation[3];
  OrrVec half = { fabsf (self->size[0]) / 2, fabsf (self->size[1]) / 2, fabsf (self->size[2]) / 2 };
  const OrrVec rows[] = {
    { fabs (1 - 2 * (y * y + z * z)), 2 * fabs (x * y - z * w), 2 * fabs (x * z + y * w) },
    { 2 * fabs (x * y + z * w), fabs (1 - 2 * (x * x + z * z)), 2 * fabs (y * z - x * w) },
    { 2 * fabs (x * z - y * w), 2 * fabs (y * z + x * w), fabs (1 - 2 * (x * x + y * y)) },
  };
  OrrVec reach = { orr_vec_dot (rows[0], half), orr_vec_dot (rows[1], half), orr_vec_dot (rows[2], half) };
  OrrBox box = { orr_vec_sub (self->position, reach), orr_vec_add (self->position, reach) };

  return orr_box_is_bounded (box) ? orr_box_pad (box, ROUNDING * (half.x + half.y + half.z)) : ORR_BOX_EMPTY;
}

OrrBox
orr_drawing_measure (const OrrDrawing *self)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (guint i = 0; i < self->n_pieces; i++)
    box = orr_box_unite (box, orr_instance_measure (&self->pieces[i].instance));
  for (guint i = 0; i < self->n_labels; i++)
    {
      OrrBox named = orr_label_measure (&orr_drawing_get_labels (self)[i]);

      if (orr_box_is_bounded (named))
        box = orr_box_unite (box, named);
    }
  return box;
}
