#include "base/orr-array.h"
#include "base/orr-text.h"
#include "formats/x3d/orr-x3d-writer.h"
#include "model/orr-xml.h"

/* In the pixels of the window. */
#define TEXT_SIZE 12.5

#define MAX_CARDS 1500
#define MAX_LINE_LENGTH 40

/* A rectangle of the window. */
typedef struct
{
  double x, y; /* of its middle */
  double width, height;
} Card;

static void
write_appearance (OrrX3dWriter *self, OrrColor color)
{
  orr_x3d_open_tag (self, "Appearance");
  orr_x3d_write_material (self, color | 0xff, 1);
  orr_x3d_close_tag (self, "Appearance");
}

/* One line, without the signs of ours that viewers' built-in fonts lack. */
static char *
simplify_text (const char *text)
{
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), MAX_LINE_LENGTH);
  GString *plain = g_string_new (g_strdelimit (excerpt, "\n", ' '));

  g_string_replace (plain, " · ", ": ", 0);
  g_string_replace (plain, "·", "*", 0);
  g_string_replace (plain, "×", "x", 0);
  g_string_replace (plain, "…", "...", 0);
  return g_string_free (plain, FALSE);
}

/* The viewer chooses the font, so this is a guess, which the text is then held to. */
static double
measure_text (const char *text, double size)
{
  g_autofree char *plain = simplify_text (text);
  double width = 0;

  for (const char *p = plain; *p; p = g_utf8_next_char (p))
    width += strchr (" fijlrt.,:;()[]", *p) ? 0.42 : strchr ("mwMW", *p) || *p & 0x80 ? 1.05 : 0.72;
  return width * size;
}

/* These two draw on a card, in pixels from its middle. */
static void
write_text (OrrX3dWriter *self, const char *text, double x, double y, double size, OrrColor color,
            gboolean centred)
{
  g_autofree char *plain = simplify_text (text);
  g_autoptr (GString) list = g_string_new (NULL);

  orr_x3d_append_strings (list, plain);
  orr_x3d_start_transform (self, (OrrPose){ { x, y - size * 0.36, 2 }, ORR_QUAT_IDENTITY });
  orr_x3d_end_open (self);
  orr_x3d_open_tag (self, "Shape");
  write_appearance (self, color);
  orr_x3d_start_tag (self, "Text");
  orr_xml_append_attribute (self->out, "string", list->str);
  orr_x3d_write_numbers (self, "maxExtent", (double[]){ measure_text (text, size) }, 1);
  orr_x3d_end_open (self);
  orr_x3d_start_tag (self, centred ? "FontStyle family='\"SANS\"' justify='\"MIDDLE\" \"FIRST\"'"
                                   : "FontStyle family='\"SANS\"'");
  orr_x3d_write_numbers (self, "size", &size, 1);
  orr_x3d_end_empty (self);
  orr_x3d_close_tag (self, "Text");
  orr_x3d_close_tag (self, "Shape");
  orr_x3d_close_tag (self, "Transform");
}

static void
write_patch (OrrX3dWriter *self, Card patch, int layer, OrrColor color)
{
  orr_x3d_start_transform (self, (OrrPose){ { patch.x, patch.y, layer }, ORR_QUAT_IDENTITY });
  orr_x3d_end_open (self);
  orr_x3d_open_tag (self, "Shape");
  write_appearance (self, color);
  orr_x3d_start_tag (self, "Rectangle2D");
  orr_x3d_write_numbers (self, "size", (double[]){ patch.width, patch.height }, 2);
  orr_x3d_end_empty (self);
  orr_x3d_close_tag (self, "Shape");
  orr_x3d_close_tag (self, "Transform");
}

/* A card stands in the scene, @depth from the viewpoint, and turns to face the viewer. */
static void
open_card (OrrX3dWriter *self, Card card, double depth, OrrColor color)
{
  OrrRay ray = orr_view_get_ray (&self->view, card.x, card.y);
  OrrVec place =
      orr_vec_madd (ray.origin, ray.direction, depth / orr_vec_dot (ray.direction, self->view.forward));
  double pixel = depth / self->view.focal;

  g_array_append_val (self->cards, card);
  orr_x3d_start_transform (self, (OrrPose){ place, orr_quat_from_degrees ((OrrVec){ 90, 0, 0 }) });
  orr_x3d_write_vector (self, "scale", (OrrVec){ pixel, pixel, pixel });
  orr_x3d_end_open (self);
  orr_x3d_open_tag (self, "Billboard axisOfRotation=\"0 0 0\"");
  write_patch (self, (Card){ 0, 0, card.width, card.height }, 0, color);
}

static void
close_card (OrrX3dWriter *self)
{
  orr_x3d_close_tag (self, "Billboard");
  orr_x3d_close_tag (self, "Transform");
}

static gboolean
is_free (const OrrX3dWriter *self, Card card)
{
  for (guint i = 0; i < self->cards->len; i++)
    {
      const Card *other = &g_array_index (self->cards, Card, i);

      if (fabs (card.x - other->x) < (card.width + other->width) / 2 + 2 &&
          fabs (card.y - other->y) < (card.height + other->height) / 2 + 2)
        return FALSE;
    }
  return TRUE;
}

/* Moves @card beside what @label names and clear of other cards. Returns a depth for it that is in front of
 * its surroundings, or 0 if there is no place. */
static double
place_card (const OrrX3dWriter *self, const OrrLabel *label, Card *card)
{
  /* Each is a point of the named box, in halves of its size, and the way from there on the screen. */
  static const struct
  {
    OrrVec point;
    double right, down;
  } sides[] = { { { -1, -1, 1 }, 1, -1 }, { { 0, -1, -1 }, 0, 1 }, { { 0, 1, 1 }, 0, -1 },
                { { 0, -1, -1 }, 0, 1 },  { { 1, 0, 0 }, 1, 0 },   { { -1, 0, 0 }, -1, 0 },
                { { 0, 1, 1 }, 0, -3 } };

  for (guint i = label->kind == ORR_LABEL_PLATFORM ? 0
                 : label->kind == ORR_LABEL_MODEL  ? 1
                                                   : 2;
       i < G_N_ELEMENTS (sides); i++)
    {
      OrrVec offset = { sides[i].point.x * label->reach.x, sides[i].point.y * label->reach.y,
                        sides[i].point.z * label->reach.z };
      OrrVec pixel = orr_view_project (&self->view, orr_vec_add (label->position, offset));

      card->x = pixel.x + sides[i].right * (card->width / 2 + (sides[i].down != 0 ? 10 : 4));
      card->y = pixel.y + sides[i].down * (card->height / 2 + 4);
      if (pixel.z > 0 && is_free (self, *card))
        return MAX (pixel.z * (1 - card->height / self->view.focal) - 1.5, pixel.z / 2);
    }
  return 0;
}

static void
write_label (OrrX3dWriter *self, const OrrLabel *label)
{
  const OrrTheme *theme = self->frame->stage->in.theme;
  OrrColor ink = label->color ? label->color : label->kind == ORR_LABEL_CAPTION ? theme->dim_ink : theme->ink;
  gboolean filled = label->kind == ORR_LABEL_MESSAGE;
  double size = TEXT_SIZE * (label->kind == ORR_LABEL_ANIMATION ? 1.6 : 1);
  double line = size * 1.3;
  Card card = { .width = MAX (measure_text (label->text, size),
                              label->detail ? measure_text (label->detail, size * 0.9) : 0) +
                         6,
                .height = line * (label->detail ? 2 : 1) + 2 };
  double depth = place_card (self, label, &card);

  if (depth == 0)
    return;
  open_card (self, card, depth, filled ? ink : theme->label);
  write_text (self, label->text, 0, label->detail ? line / 2 : 0, size,
              filled ? orr_color_get_ink (ink) : ink, TRUE);
  if (label->detail)
    write_text (self, label->detail, 0, -line / 2, size * 0.9, theme->dim_ink, TRUE);
  close_card (self);
}

/* At the right edge, from @top down. Returns where the next may start. */
static double
write_legend (OrrX3dWriter *self, const OrrLegend *legend, double top, double depth)
{
  const OrrTheme *theme = self->frame->stage->in.theme;
  const double size = TEXT_SIZE * 0.9;
  const double line = 17;
  OrrLegend *rows = orr_legend_new (legend->title);
  Card card = { .width = measure_text (legend->title, TEXT_SIZE) + 16 };

  for (int i = ORR_SCALE_MARKS - 1; legend->has_scale && i >= 0; i--)
    orr_legend_add (rows, orr_color_scale (i / (ORR_SCALE_MARKS - 1.0)),
                    orr_number_format_rounded (legend->marks[i], 6).text);
  for (guint i = 0; i < legend->entries->len; i++)
    orr_legend_add (rows, g_array_index (legend->entries, OrrLegendEntry, i).color,
                    g_array_index (legend->entries, OrrLegendEntry, i).label);
  for (guint i = 0; i < rows->entries->len; i++)
    card.width =
        MAX (card.width, measure_text (g_array_index (rows->entries, OrrLegendEntry, i).label, size) + 32);
  card.height = (rows->entries->len + 1) * line + 12;
  card.x = ORR_X3D_WIDTH - 16 - card.width / 2;
  card.y = top + card.height / 2;

  open_card (self, card, depth, theme->label);
  write_text (self, legend->title, 8 - card.width / 2, card.height / 2 - 14, TEXT_SIZE, theme->ink, FALSE);
  for (guint i = 0; i < rows->entries->len; i++)
    {
      const OrrLegendEntry *row = &g_array_index (rows->entries, OrrLegendEntry, i);
      double y = card.height / 2 - 15 - (i + 1) * line;

      write_patch (self, (Card){ 14 - card.width / 2, y, 13, 13 }, 1, theme->wire);
      write_patch (self, (Card){ 14 - card.width / 2, y, 11, 11 }, 2, row->color);
      write_text (self, row->label, 26 - card.width / 2, y, size, theme->dim_ink, FALSE);
    }
  close_card (self);
  orr_legend_free (rows);
  return top + card.height + 10;
}

void
orr_x3d_write_cards (OrrX3dWriter *self, const OrrCamera *camera)
{
  const OrrFrame *frame = self->frame;
  double top = 16;

  self->cards = orr_array_new (sizeof (Card), NULL);
  for (guint i = 0; i < frame->stage->legends->len; i++)
    top = write_legend (self, frame->stage->legends->pdata[i], top, camera->distance * 0.8);
  for (OrrLabelKind kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    for (guint i = 0; i < orr_frame_get_labels (frame)->len && self->cards->len < MAX_CARDS; i++)
      if (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).kind == kind)
        write_label (self, &g_array_index (orr_frame_get_labels (frame), OrrLabel, i));
  g_clear_pointer (&self->cards, g_array_unref);
}
