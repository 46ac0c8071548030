#include "model/orr-cell-parts.h"
#include "orr-canvas.h"
#include "orr-cell-view-private.h"
#include "orr-compat.h"

/* In pixels. */
#define MARGIN 8
#define LARGEST_CELL 96
#define LINED_CELL 6
#define NUMBERED_CELL 30
#define KEPT_IN_VIEW 24

#define LINE_COLOR ORR_RGB (0x808590)

static double
find_fitting_zoom (OrrCellView *self)
{
  double width = MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN, 1);
  double height = MAX (gtk_widget_get_height (GTK_WIDGET (self)) - 2 * MARGIN, 1);
  double zoom = MIN (MIN (width / self->plane.n_columns, height / self->plane.n_rows), LARGEST_CELL);

  return zoom >= LINED_CELL ? floor (zoom) : zoom;
}

void
orr_cell_view_fit (OrrCellView *self)
{
  self->zoom = find_fitting_zoom (self);
  self->left = floor ((gtk_widget_get_width (GTK_WIDGET (self)) - self->zoom * self->plane.n_columns) / 2);
  self->top = floor ((gtk_widget_get_height (GTK_WIDGET (self)) - self->zoom * self->plane.n_rows) / 2);
  self->is_fitted = TRUE;
  orr_cell_view_redraw (self);
}

void
orr_cell_view_pan (OrrCellView *self, double right, double down)
{
  self->left = CLAMP (self->left + right, KEPT_IN_VIEW - self->zoom * self->plane.n_columns,
                      gtk_widget_get_width (GTK_WIDGET (self)) - KEPT_IN_VIEW);
  self->top = CLAMP (self->top + down, KEPT_IN_VIEW - self->zoom * self->plane.n_rows,
                     gtk_widget_get_height (GTK_WIDGET (self)) - KEPT_IN_VIEW);
  self->is_fitted = FALSE;
  orr_cell_view_redraw (self);
}

void
orr_cell_view_zoom (OrrCellView *self, double factor, double x, double y)
{
  double zoom = MIN (self->zoom * factor, LARGEST_CELL), shrinkage = 1 - zoom / self->zoom;

  if (zoom <= find_fitting_zoom (self))
    {
      orr_cell_view_fit (self);
      return;
    }
  self->zoom = zoom;
  orr_cell_view_pan (self, (x - self->left) * shrinkage, (y - self->top) * shrinkage);
}

/* For each of @count pixels: the row or column that it shows, or -1. */
static gint32 *
map_pixels (int count, double start, double zoom, guint32 n_places)
{
  gint32 *places = g_new (gint32, (gsize) count + 1);

  for (int i = 0; i <= count; i++)
    {
      double place = floor ((i + 0.5 - start) / zoom);

      places[i] = place >= 0 && place < n_places ? (gint32) place : -1;
    }
  return places;
}

/* A quarter of the way to the colour of a line. */
static inline guint32
shade (guint32 pixel)
{
  return (pixel - (pixel >> 2 & 0x3f3f3f)) + (LINE_COLOR >> 10 & 0x3f3f3f);
}

/* It costs by the pixels, however many cells there are. */
static void
fill_cells (OrrCellView *self, cairo_surface_t *image)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = cairo_image_surface_get_width (image), height = cairo_image_surface_get_height (image);
  g_autofree gint32 *columns =
      map_pixels (width, self->left * scale, self->zoom * scale, self->plane.n_columns);
  g_autofree gint32 *rows = map_pixels (height, self->top * scale, self->zoom * scale, self->plane.n_rows);
  const OrrCellValue *value = orr_cell_view_get_ink (self);
  OrrColor ink = orr_cell_view_find_color (self, value->parts, value->width);
  gboolean is_lined = self->zoom >= LINED_CELL;

  cairo_surface_flush (image);
  for (int y = 0; y < height; y++)
    {
      guint32 *pixels = (gpointer) (cairo_image_surface_get_data (image) +
                                    (gsize) y * (gsize) cairo_image_surface_get_stride (image));

      for (int x = 0; rows[y] >= 0 && x < width; x++)
        if (columns[x] >= 0)
          {
            gsize index = orr_cell_view_index (self, (OrrCellSpot){ rows[y], columns[x] });
            guint32 pixel = 0xff000000 | (self->is_marked[index] ? ink : self->colors[index]) >> 8;

            pixels[x] =
                is_lined && (rows[y] != rows[y + 1] || columns[x] != columns[x + 1]) ? shade (pixel) : pixel;
          }
    }
  cairo_surface_mark_dirty (image);
}

static void
set_color (cairo_t *cr, OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  cairo_set_source_rgba (cr, parts.red, parts.green, parts.blue, parts.alpha);
}

static void
write_number (OrrCellView *self, cairo_t *cr, PangoLayout *layout, OrrCellSpot spot)
{
  guint32 cell = orr_cell_plane_find (&self->plane, spot);
  const OrrSheet *sheet = self->pad->sheet;
  OrrValue value;
  int width, height;

  if (cell == ORR_NONE || self->is_marked[orr_cell_view_index (self, spot)] ||
      (sheet->width == self->pad->blank.width &&
       orr_cell_value_is_same (orr_sheet_get (sheet, cell), self->pad->blank.parts, sheet->width)))
    return;
  value = orr_cell_parts_get_shown (orr_sheet_get (sheet, cell), sheet->width, self->element);
  pango_layout_set_text (
      layout, value.type == ORR_VALUE_NUMBER ? orr_number_format_rounded (value.number, 4).text : "?", -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (width > self->zoom)
    return;
  set_color (cr, orr_color_get_ink (self->colors[orr_cell_view_index (self, spot)]));
  cairo_move_to (cr, self->left + (spot.column + 0.5) * self->zoom - width / 2.0,
                 self->top + (spot.row + 0.5) * self->zoom - height / 2.0);
  pango_cairo_show_layout (cr, layout);
}

static void
write_numbers (OrrCellView *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  OrrCellSpot first = { (gint32) (-self->top / self->zoom), (gint32) (-self->left / self->zoom) };

  for (OrrCellSpot spot = first;
       self->top + spot.row * self->zoom < gtk_widget_get_height (GTK_WIDGET (self)); spot.row++)
    for (spot.column = first.column;
         self->left + spot.column * self->zoom < gtk_widget_get_width (GTK_WIDGET (self)); spot.column++)
      write_number (self, cr, layout, spot);
}

static void
ring_links (OrrCellView *self, cairo_t *cr, const OrrNode *space)
{
  g_autoptr (GPtrArray) links = orr_cell_space_list (space, &orr_cell_link_type);

  for (guint i = 0; i < links->len; i++)
    {
      OrrSpan text = orr_span (orr_node_get (links->pdata[i], "cell")->text);
      OrrCoords coords;
      guint32 cell =
          orr_coords_take (&text, &coords) ? orr_cell_grid_find (&self->pad->sheet->grid, &coords) : ORR_NONE;
      OrrCellSpot spot = orr_cell_plane_locate (&self->plane, cell);

      if (cell == ORR_NONE || orr_cell_plane_find (&self->plane, spot) != cell)
        continue;
      set_color (cr, orr_color_get_ink (self->colors[orr_cell_view_index (self, spot)]));
      cairo_new_path (cr);
      cairo_arc (cr, self->left + (spot.column + 0.5) * self->zoom, self->top + (spot.row + 0.5) * self->zoom,
                 MAX (self->zoom * 0.38, 3), 0, 2 * G_PI);
      cairo_stroke (cr);
    }
}

static GskRenderNode *
make_picture (OrrCellView *self, const OrrNode *space)
{
  cairo_surface_t *image = orr_widget_make_image (GTK_WIDGET (self), CAIRO_FORMAT_ARGB32);
  GskRenderNode *node;
  cairo_t *cr;

  fill_cells (self, image);
  cr = cairo_create (image);
  cairo_set_line_width (cr, 1);
  set_color (cr, orr_color_with_alpha (LINE_COLOR, 0.6));
  cairo_rectangle (cr, round (self->left) - 0.5, round (self->top) - 0.5,
                   round (self->zoom * self->plane.n_columns), round (self->zoom * self->plane.n_rows));
  cairo_stroke (cr);
  cairo_set_line_width (cr, 1.5);
  if (self->zoom >= NUMBERED_CELL && !self->pad->zone)
    write_numbers (self, cr);
  ring_links (self, cr, space);
  cairo_destroy (cr);
  node = orr_widget_wrap_image (GTK_WIDGET (self), image);
  cairo_surface_destroy (image);
  return node;
}

static void
outline_cursor (OrrCellView *self, GtkSnapshot *snapshot)
{
  guint size = self->brush.tool <= ORR_BRUSH_LINE ? self->brush.size : 1;
  double reach = floor ((size - 1) / 2.0);
  float side = (float) (size * self->zoom);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT ((float) (self->left + (self->cursor.column - reach) * self->zoom),
                          (float) (self->top + (self->cursor.row - reach) * self->zoom), side, side);
  GdkRGBA color = orr_to_rgba (orr_widget_get_named_color (GTK_WIDGET (self), "accent_bg_color"));
  GskRoundedRect outline;

  graphene_rect_inset (&bounds, -2, -2);
  gsk_rounded_rect_init_from_rect (&outline, &bounds, size > 3 ? side / 2 : 2);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ 2, 2, 2, 2 },
                              (GdkRGBA[]){ color, color, color, color });
}

static void
write_reason (OrrCellView *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), self->reason);
  GdkRGBA ink = orr_to_rgba (orr_widget_get_ink (GTK_WIDGET (self)));

  pango_layout_set_width (layout, gtk_widget_get_width (GTK_WIDGET (self)) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (0, (float) gtk_widget_get_height (GTK_WIDGET (self)) / 3));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
}

void
orr_cell_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  OrrCellView *self = ORR_CELL_VIEW (widget);
  const OrrNode *space = self->pad ? orr_cell_view_get_space (self) : NULL;

  if (self->reason)
    write_reason (self, snapshot);
  if (!space || gtk_widget_get_width (widget) == 0 || gtk_widget_get_height (widget) == 0)
    return;
  if (!self->picture)
    self->picture = make_picture (self, space);
  gtk_snapshot_append_node (snapshot, self->picture);
  if (self->has_cursor && orr_cell_plane_find (&self->plane, self->cursor) != ORR_NONE)
    outline_cursor (self, snapshot);
}
