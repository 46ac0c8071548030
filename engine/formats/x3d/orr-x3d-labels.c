#include "base/orr-text.h"
#include "formats/x3d/orr-x3d-private.h"

#include <glib/gi18n-lib.h>

#define MAX_LINE_LENGTH 60
#define LINE_HEIGHT 1.3 /* these two are of the size of a label's text */
#define DETAIL_SIZE 0.9
#define LEGEND_ROW 17

/* Between the layers of a card, so that a viewer's depth buffer tells them apart. */
#define LAYER 2

typedef struct
{
  double x, y; /* of its middle */
  double width, height;
} Rectangle;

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
    width += strchr (" fijlrt.,:;()[]", *p) ? 0.38 : strchr ("mwMW", *p) || *p & 0x80 ? 0.95 : 0.64;
  return width * size;
}

static void
open_offset (OrrX3d *self, OrrVec offset)
{
  orr_x3d_start_tag (self->out, "Transform");
  orr_x3d_write_vector (self->out, "translation", offset);
  orr_x3d_end_open (self->out);
}

static void
open_shape (OrrX3d *self, OrrVec offset, OrrColor color)
{
  open_offset (self, offset);
  orr_x3d_open_tag (self->out, "Shape");
  orr_x3d_write_glow (self, color);
}

static void
close_shape (OrrX3d *self)
{
  orr_x3d_close_tag (self->out, "Shape");
  orr_x3d_close_tag (self->out, "Transform");
}

static void
write_text (OrrX3d *self, const char *text, double x, double y, double size, OrrColor color, gboolean centred)
{
  g_autofree char *plain = simplify_text (text);

  open_shape (self, (OrrVec){ x, y - size * 0.36, 2 * LAYER }, color);
  orr_x3d_start_tag (self->out, "Text");
  orr_x3d_write_string (self->out, "string", plain);
  orr_x3d_write_number (self->out, "maxExtent", measure_text (text, size));
  orr_x3d_end_open (self->out);
  if (orr_x3d_define (self->out, "FontStyle", "_font%d_%d", (int) (10 * size), centred))
    {
      orr_x3d_write_number (self->out, "size", size);
      orr_x3d_write_string (self->out, "family", "SANS");
      orr_x3d_write_string (self->out, "justify", centred ? "MIDDLE\nFIRST" : "BEGIN\nFIRST");
      orr_x3d_end_empty (self->out);
    }
  orr_x3d_close_tag (self->out, "Text");
  close_shape (self);
}

static void
write_rectangle (OrrX3d *self, Rectangle rectangle, int layer, OrrColor color)
{
  open_shape (self, (OrrVec){ rectangle.x, rectangle.y, layer * LAYER }, color);
  orr_x3d_start_tag (self->out, "Rectangle2D");
  orr_x3d_write_numbers (self->out, "size", (double[]){ rectangle.width, rectangle.height }, 2);
  orr_x3d_end_empty (self->out);
  close_shape (self);
}

/* What follows faces the viewer, and is measured from @offset in pixels of that size. */
static void
open_billboard (OrrX3d *self, OrrVec offset, gboolean is_moored, double pixel)
{
  open_offset (self, is_moored ? offset : (OrrVec){ 0 });
  orr_x3d_open_tag (self->out, "Billboard axisOfRotation=\"0 0 0\"");
  orr_x3d_start_tag (self->out, "Transform");
  if (!is_moored)
    orr_x3d_write_vector (self->out, "translation", offset);
  orr_x3d_write_vector (self->out, "scale", (OrrVec){ pixel, pixel, pixel });
  orr_x3d_end_open (self->out);
}

static void
close_billboard (OrrX3d *self)
{
  orr_x3d_close_tag (self->out, "Transform");
  orr_x3d_close_tag (self->out, "Billboard");
  orr_x3d_close_tag (self->out, "Transform");
}

static double
get_text_size (OrrLabelKind kind)
{
  return ORR_X3D_TEXT_SIZE * (kind == ORR_LABEL_ANIMATION ? 1.6 : 1);
}

OrrVec
orr_x3d_measure_label (const OrrX3d *self, OrrLabelKind kind, guint32 content)
{
  const OrrBakeText *words = &g_array_index (self->bake->texts, OrrBakeText, content);
  double size = get_text_size (kind);
  double detail = words->detail ? measure_text (words->detail, size * DETAIL_SIZE) : 0;

  return (OrrVec){ MAX (measure_text (words->text, size), detail) + 8,
                   size * LINE_HEIGHT * (words->detail ? 2 : 1) + 2 };
}

static void
note_losses (OrrX3d *self, const char *text)
{
  if (text && g_utf8_strlen (text, -1) > MAX_LINE_LENGTH)
    orr_losses_add (self->losses, _("Long labels are cut short"), NULL);
}

static void
write_card (OrrX3d *self, OrrX3dDress dress, gconstpointer data)
{
  const OrrX3dBerth *berth = data;
  const OrrTheme *theme = self->bake->theme;
  const OrrBakeText *words = &g_array_index (self->bake->texts, OrrBakeText, dress.content);
  OrrLabelKind kind = orr_bake_get_node (self->bake, berth->node)->label_kind;
  OrrColor ink = dress.color ? dress.color : kind >= ORR_LABEL_LAYER ? theme->dim_ink : theme->ink;
  OrrColor fade = ink | 0xffffff00;
  OrrVec card = orr_x3d_measure_label (self, kind, dress.content);
  double size = get_text_size (kind), rise = words->detail ? size * LINE_HEIGHT / 2 : 0;
  double x = berth->right * card.x / 2, y = berth->up * card.y / 2;
  gboolean is_filled = kind == ORR_LABEL_MESSAGE;

  if (!orr_x3d_define (self->out, "Group", "_card%u_%x_%u%d%d", dress.content, dress.color, kind,
                       berth->right + 1, berth->up + 1))
    return;
  orr_x3d_end_open (self->out);
  write_rectangle (self, (Rectangle){ x, y, card.x, card.y }, 0,
                   is_filled ? ink : (theme->label | 0xff) & fade);
  write_text (self, words->text, x, y + rise, size, is_filled ? orr_color_get_ink (ink) & fade : ink, TRUE);
  if (words->detail)
    write_text (self, words->detail, x, y - rise, size * DETAIL_SIZE, theme->dim_ink & fade, TRUE);
  orr_x3d_close_tag (self->out, "Group");
  note_losses (self, words->text);
  note_losses (self, words->detail);
}

static int
compare_berth (const void *index, const void *berth)
{
  guint32 a = *(const guint32 *) index, b = ((const OrrX3dBerth *) berth)->node;

  return (a > b) - (a < b);
}

void
orr_x3d_write_label (OrrX3d *self, guint32 index)
{
  const OrrX3dBerth *berth =
      bsearch (&index, self->berths->data, self->berths->len, sizeof *berth, compare_berth);

  if (berth->shown_below > 0)
    {
      orr_x3d_start_tag (self->out, "LOD");
      orr_x3d_write_number (self->out, "range", berth->shown_below);
      orr_x3d_end_open (self->out);
    }
  open_billboard (self, berth->offset, berth->is_moored, berth->pixel);
  orr_x3d_write_variants (self, index, G_MAXUINT, write_card, berth);
  close_billboard (self);
  if (berth->shown_below > 0)
    {
      orr_x3d_empty_tag (self->out, "Group");
      orr_x3d_close_tag (self->out, "LOD");
    }
}

/* With a row for each mark of its scale. */
static OrrLegend *
list_rows (const OrrLegend *legend)
{
  OrrLegend *rows = orr_legend_new (legend->title);

  for (int i = ORR_SCALE_MARKS - 1; legend->has_scale && i >= 0; i--)
    orr_legend_add (rows, orr_scale_get_color (legend->scale, i / (ORR_SCALE_MARKS - 1.0)),
                    orr_number_format_rounded (legend->marks[i], 6).text);
  for (guint i = 0; i < legend->entries->len; i++)
    orr_legend_add (rows, g_array_index (legend->entries, OrrLegendEntry, i).color,
                    g_array_index (legend->entries, OrrLegendEntry, i).label);
  return rows;
}

/* It hangs to the left of the origin, from @top. Returns its height. */
static double
write_legend (OrrX3d *self, const OrrLegend *legend, double top)
{
  const OrrTheme *theme = self->bake->theme;
  const double size = ORR_X3D_TEXT_SIZE * DETAIL_SIZE;
  OrrLegend *rows = list_rows (legend);
  double width = measure_text (legend->title, ORR_X3D_TEXT_SIZE) + 16;
  double height = (rows->entries->len + 1) * LEGEND_ROW + 12;

  for (guint i = 0; i < rows->entries->len; i++)
    width = MAX (width, measure_text (g_array_index (rows->entries, OrrLegendEntry, i).label, size) + 34);
  write_rectangle (self, (Rectangle){ -width / 2, top - height / 2, width, height }, 0, theme->label | 0xff);
  write_text (self, legend->title, 8 - width, top - 14, ORR_X3D_TEXT_SIZE, theme->ink, FALSE);
  for (guint i = 0; i < rows->entries->len; i++)
    {
      const OrrLegendEntry *row = &g_array_index (rows->entries, OrrLegendEntry, i);
      double y = top - 15 - (i + 1) * LEGEND_ROW;

      write_rectangle (self, (Rectangle){ 14 - width, y, 13, 13 }, 1, theme->wire | 0xff);
      write_rectangle (self, (Rectangle){ 14 - width, y, 11, 11 }, 2, row->color | 0xff);
      write_text (self, row->label, 26 - width, y, size, theme->dim_ink, FALSE);
    }
  orr_legend_free (rows);
  return height;
}

/* They stand in the scene, where the first viewpoint has them at its top right. */
void
orr_x3d_write_legends (OrrX3d *self, const GPtrArray *legends)
{
  const OrrView *view = &self->view;
  double depth = view->distance * 0.7, pixel = 1 / orr_view_get_scale (view, depth), top = 0;
  OrrVec corner = orr_vec_madd (view->eye, view->forward, depth);

  if (legends->len == 0)
    return;
  corner = orr_vec_madd (corner, view->right, (view->width / 2 - 16) * pixel);
  open_billboard (self, orr_vec_madd (corner, view->up, (view->height / 2 - 16) * pixel), TRUE, pixel);
  for (guint i = 0; i < legends->len; i++)
    top -= write_legend (self, legends->pdata[i], top) + 10;
  close_billboard (self);
}
