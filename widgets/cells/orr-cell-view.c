#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-sentence.h"
#include "model/orr-cell-parts.h"
#include "orr-cell-view-private.h"
#include "orr-membership.h"
#include "orr-probe.h"
#include "project/orr-cell-tracing.h"

#include <glib/gi18n.h>

#define OUTSIDE_ZONES ORR_RGB (0xf1f2f5)

G_DEFINE_FINAL_TYPE (OrrCellView, orr_cell_view, GTK_TYPE_WIDGET)

OrrDocument *
orr_cell_editing_get_document (OrrSession *session)
{
  OrrDocument *document = orr_session_get_document (session);

  return document && !orr_document_is_editing (document) &&
                 !orr_membership_is_read_only (orr_membership_of (session))
             ? document
             : NULL;
}

const OrrNode *
orr_cell_view_get_space (OrrCellView *self)
{
  const OrrDocument *document = self->target ? orr_session_get_document (self->session) : NULL;

  return document ? orr_node_get_model (orr_document_lookup (document, self->target)) : NULL;
}

void
orr_cell_view_redraw (OrrCellView *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

OrrColor
orr_cell_view_find_color (OrrCellView *self, const double *parts, guint width)
{
  double rank;

  if (self->pad->zone)
    return *parts > 0 ? orr_color_category ((guint) *parts - 1) : OUTSIDE_ZONES;
  return orr_colormap_lookup (self->colormap, orr_cell_parts_get_shown (parts, width, self->element), &rank);
}

/* It also covers the values of a run, so that the colours are those of the scene. */
static void
make_colormap (OrrCellView *self, const OrrNode *space)
{
  const OrrStage *stage = orr_project_get_stage (orr_session_get_project (self->session));
  guint32 actor = self->target == space->id ? orr_stage_find_actor (stage, space) : ORR_NONE;
  const OrrCells *cells = actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->cells : NULL;
  const OrrSheet *sheet = self->pad->sheet;
  const OrrCellValue *blank = &self->pad->blank, *ink = &self->brush.value;
  OrrSeries series = ORR_SERIES_EMPTY;

  self->element = orr_cell_space_get_element (space);
  g_clear_pointer (&self->colormap, orr_cell_colormap_free);
  self->colormap =
      self->target == space->id ? orr_cell_colormap_new (space, stage->in.assets) : orr_colormap_new (NULL);
  orr_series_note_start (&series, orr_cell_parts_get_shown (blank->parts, blank->width, self->element));
  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    orr_series_note_start (
        &series, orr_cell_parts_get_shown (orr_sheet_get (sheet, cell), sheet->width, self->element));
  for (guint i = 0;
       cells && cells->colormap && i < MIN (cells->colormap->series.n_distinct, ORR_MAX_CATEGORIES); i++)
    orr_series_note_start (&series, cells->colormap->series.distinct[i]);
  orr_series_note_start (&series, orr_cell_parts_get_shown (ink->parts, ink->width, self->element));
  orr_colormap_include (self->colormap, &series);
  orr_colormap_finish (self->colormap);
  if (cells)
    orr_cell_colormap_take_looks (self->colormap, cells);
}

static void
color_layer (OrrCellView *self)
{
  const OrrSheet *sheet = self->pad->sheet;
  OrrCellPlane old = self->plane;
  gsize count, index = 0;

  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    self->layer.at[d] =
        d < sheet->grid.n_dims ? CLAMP (self->layer.at[d], 0, (gint32) sheet->grid.dims[d] - 1) : 0;
  self->plane = orr_cell_pad_get_plane (self->pad, orr_session_get_document (self->session), self->layer);
  count = (gsize) self->plane.n_rows * self->plane.n_columns;
  self->colors = g_renew (OrrColor, self->colors, count);
  g_free (self->is_marked);
  self->is_marked = g_malloc0 (count);
  for (OrrCellSpot spot = { 0 }; spot.row < (gint32) self->plane.n_rows; spot.row++)
    for (spot.column = 0; spot.column < (gint32) self->plane.n_columns; spot.column++)
      self->colors[index++] = orr_cell_view_find_color (
          self, orr_sheet_get (sheet, orr_cell_plane_find (&self->plane, spot)), sheet->width);
  self->is_fitted |= old.n_rows != self->plane.n_rows || old.n_columns != self->plane.n_columns;
  if (self->is_fitted)
    orr_cell_view_fit (self);
}

static void
recolor (OrrCellView *self)
{
  orr_cell_view_cancel_stroke (self);
  if (self->pad)
    {
      make_colormap (self, orr_cell_view_get_space (self));
      color_layer (self);
    }
  orr_cell_view_redraw (self);
  g_signal_emit_by_name (self, "changed");
}

void
orr_cell_view_refresh (OrrCellView *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_stale)
    return;
  self->is_stale = FALSE;
  g_clear_pointer (&self->pad, orr_cell_pad_free);
  g_clear_pointer (&self->reason, g_free);
  if (orr_cell_view_get_space (self))
    self->pad = orr_cell_pad_new (
        orr_document_lookup (orr_session_get_document (self->session), self->target), &error);
  self->reason = error ? orr_sentence_from_message (error->message) : NULL;
  recolor (self);
}

void
orr_cell_view_set_target (OrrCellView *self, OrrId target)
{
  self->is_stale |= target != self->target;
  self->target = target;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    orr_cell_view_refresh (self);
}

OrrId
orr_cell_view_get_target (OrrCellView *self)
{
  return self->target;
}

const OrrCellPad *
orr_cell_view_get_pad (OrrCellView *self)
{
  return self->pad;
}

const OrrCellPlane *
orr_cell_view_get_plane (OrrCellView *self)
{
  return self->pad ? &self->plane : NULL;
}

GArray *
orr_cell_view_list_ranges (OrrCellView *self)
{
  orr_cell_view_refresh (self);
  return self->pad && !self->pad->zone ? orr_cell_colormap_list_ranges (self->colormap)
                                       : orr_array_new (sizeof (OrrColorRange), NULL);
}

const OrrCellBrush *
orr_cell_view_get_brush (OrrCellView *self)
{
  return &self->brush;
}

void
orr_cell_view_set_brush (OrrCellView *self, const OrrCellBrush *brush)
{
  gboolean has_new_value =
      brush->value.width != self->brush.value.width ||
      !orr_cell_value_is_same (brush->value.parts, self->brush.value.parts, brush->value.width);

  orr_cell_view_cancel_stroke (self);
  self->brush = *brush;
  if (self->is_stale)
    orr_cell_view_refresh (self);
  else if (has_new_value)
    recolor (self);
  else
    g_signal_emit_by_name (self, "changed");
}

void
orr_cell_view_set_layer (OrrCellView *self, guint dim, gint32 index)
{
  orr_cell_view_refresh (self);
  self->layer.at[dim] = index;
  recolor (self);
}

char *
orr_cell_view_dup_status (OrrCellView *self)
{
  const OrrNode *space = self->pad ? orr_cell_view_get_space (self) : NULL;
  guint32 cell = space && self->has_cursor ? orr_cell_plane_find (&self->plane, self->cursor) : ORR_NONE;
  g_autoptr (GPtrArray) rules = NULL;
  GString *text;
  OrrCoords coords;
  guint zone;

  if (cell == ORR_NONE)
    return g_strdup (self->brush.tool >= ORR_BRUSH_INPUT ? _("Click the cell to link") : "");
  coords = orr_cell_grid_locate (&self->pad->sheet->grid, cell);
  orr_coords_append (&coords, self->pad->sheet->grid.n_dims, text = g_string_new (NULL));
  if (!self->pad->zone)
    {
      orr_cell_value_append (orr_sheet_get (self->pad->sheet, cell), self->pad->sheet->width,
                             g_string_append (text, " = "));
      return g_string_free (text, FALSE);
    }
  rules = orr_cell_space_list (space, &orr_cell_rules_type);
  zone = (guint) *orr_sheet_get (self->pad->sheet, cell);
  if (zone > 0 && zone <= rules->len)
    g_string_append_printf (text, " %s", orr_node_get (rules->pdata[zone - 1], "name")->text);
  return g_string_free (text, FALSE);
}

gboolean
orr_cell_view_trace (OrrCellView *self, const char *path, OrrTraceBy by, GError **error)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);
  g_autoptr (GArray) ranges = orr_cell_view_list_ranges (self);
  OrrTracing tracing = { path, by == ORR_TRACE_BY_PALETTE && ranges->len > 0 ? ranges : NULL };
  g_autofree char *note = NULL;
  gboolean ok;

  if (!document || !self->pad)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     self->reason ? self->reason : _("nothing can be painted now"));
  tracing.is_whole = self->pad->zone > 0;
  tracing.white = isnan (*self->pad->blank.parts) ? 0 : *self->pad->blank.parts;
  tracing.black = self->pad->zone || isnan (*self->brush.value.parts) ? 1 : *self->brush.value.parts;
  ok = orr_cell_pad_trace (self->pad, document, &self->plane, &tracing, NULL, error);
  if (ok && (note = orr_tracing_dup_note (&tracing)))
    orr_session_notify (self->session, "%s", note);
  self->is_stale = TRUE;
  orr_cell_view_refresh (self);
  return ok;
}

/* Typing a rule must not read a million cells again. */
static void
on_edited (OrrCellView *self, const OrrChange *change)
{
  self->is_stale |= g_str_has_prefix (change->type->name, "cell-") &&
                    !(change->property && (change->property->flags & ORR_PROPERTY_CONTENT));
}

static void
on_session_changed (OrrCellView *self, OrrChanged what)
{
  self->is_stale |= (what & ORR_CHANGED_PROJECT) != 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    orr_cell_view_refresh (self);
}

/* "spot:ROW COLUMN" */
static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrCellView *self = widget;
  guint32 numbers[ORR_MAX_DIMS];

  if (!g_str_has_prefix (name, "spot:") || orr_cell_read_coordinates (name, numbers) != 2)
    return FALSE;
  *x = self->left + (numbers[1] + 0.5) * self->zoom;
  *y = self->top + (numbers[0] + 0.5) * self->zoom;
  return TRUE;
}

OrrCellView *
orr_cell_view_new (OrrSession *session)
{
  static const OrrProbe probe = { locate };
  OrrCellView *self = g_object_new (ORR_TYPE_CELL_VIEW, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                                    "vexpand", TRUE, NULL);

  self->session = g_object_ref (session);
  orr_set_accessible_name (self, _("Cells"));
  orr_probe_offer (self, &probe);
  orr_cell_view_init_input (self);
  g_signal_connect (self, "map", G_CALLBACK (orr_cell_view_refresh), NULL);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}

static void
orr_cell_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  OrrCellView *self = ORR_CELL_VIEW (widget);

  if (self->pad && self->is_fitted)
    orr_cell_view_fit (self);
  orr_cell_view_redraw (self);
}

static void
orr_cell_view_finalize (GObject *object)
{
  OrrCellView *self = ORR_CELL_VIEW (object);

  g_clear_pointer (&self->pad, orr_cell_pad_free);
  g_clear_pointer (&self->colormap, orr_cell_colormap_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_array_unref (self->stroke);
  g_free (self->reason);
  g_free (self->colors);
  g_free (self->is_marked);
  g_object_unref (self->session);
  G_OBJECT_CLASS (orr_cell_view_parent_class)->finalize (object);
}

static void
orr_cell_view_class_init (OrrCellViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_cell_view_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = orr_cell_view_snapshot;
  GTK_WIDGET_CLASS (klass)->size_allocate = orr_cell_view_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "cellview");
  g_signal_new ("changed", ORR_TYPE_CELL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("pointed", ORR_TYPE_CELL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_cell_view_init (OrrCellView *self)
{
  self->brush = (OrrCellBrush){ .value = { 1, { 1 } }, .size = 1, .share = 0.3, .seed = 1 };
  self->stroke = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->zoom = 1;
}
