#include "base/orr-array.h"
#include "orr-graph-view-private.h"
#include "orr-menus.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define MIN_ZOOM 0.02
#define MAX_ZOOM 4.0
#define MARGIN 24
#define ZOOM_STEP 1.25

G_DEFINE_FINAL_TYPE (OrrGraphView, orr_graph_view, GTK_TYPE_WIDGET)

static OrrSpot
get_middle_pixel (OrrGraphView *self)
{
  return (OrrSpot){ floor (gtk_widget_get_width (GTK_WIDGET (self)) / 2.0),
                    floor (gtk_widget_get_height (GTK_WIDGET (self)) / 2.0) };
}

OrrSpot
orr_graph_view_to_diagram (OrrGraphView *self, OrrSpot pixel)
{
  return orr_spot_add (
      self->viewport.middle,
      orr_spot_scale (orr_spot_subtract (pixel, get_middle_pixel (self)), 1 / self->viewport.zoom));
}

OrrSpot
orr_graph_view_to_pixel (OrrGraphView *self, OrrSpot spot)
{
  return orr_spot_add (get_middle_pixel (self),
                       orr_spot_scale (orr_spot_subtract (spot, self->viewport.middle), self->viewport.zoom));
}

OrrArea
orr_graph_view_get_visible_area (OrrGraphView *self)
{
  OrrSpot size = { gtk_widget_get_width (GTK_WIDGET (self)), gtk_widget_get_height (GTK_WIDGET (self)) };

  return orr_area_between (orr_graph_view_to_diagram (self, (OrrSpot){ 0 }),
                           orr_graph_view_to_diagram (self, size));
}

static void
keep_fitted (OrrGraphView *self)
{
  OrrArea area = self->viewport.fitted ? orr_diagram_get_area (self->diagram) : ORR_AREA_EMPTY;
  OrrSpot half = get_middle_pixel (self);
  double zoom;

  if (orr_area_is_empty (area))
    return;
  zoom = fmin (2 * (half.x - MARGIN) / (area.right - area.left),
               2 * (half.y - MARGIN) / (area.bottom - area.top));
  self->viewport.middle = (OrrSpot){ round (orr_area_middle (area).x), round (orr_area_middle (area).y) };
  self->viewport.zoom = CLAMP (zoom, MIN_ZOOM, 1);
}

static void
show_viewport (OrrGraphView *self)
{
  keep_fitted (self);
  if (self->editor)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
orr_graph_view_pan (OrrGraphView *self, OrrSpot pixels)
{
  self->viewport.middle =
      orr_spot_add (self->viewport.middle, orr_spot_scale (pixels, 1 / self->viewport.zoom));
  self->viewport.fitted = FALSE;
  show_viewport (self);
}

void
orr_graph_view_zoom_about (OrrGraphView *self, double factor, OrrSpot pixel)
{
  OrrSpot anchor = orr_graph_view_to_diagram (self, pixel);

  self->viewport.zoom = CLAMP (self->viewport.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  orr_graph_view_pan (self, orr_spot_subtract (orr_graph_view_to_pixel (self, anchor), pixel));
}

void
orr_graph_view_zoom (OrrGraphView *self, double factor)
{
  orr_graph_view_zoom_about (self, factor, get_middle_pixel (self));
}

void
orr_graph_view_fit (OrrGraphView *self)
{
  self->viewport.fitted = TRUE;
  show_viewport (self);
}

/* The least shift of a range from @low to @high that holds the other; it centres one that is too long. */
static double
find_shift (double low, double high, double wanted_low, double wanted_high)
{
  if (wanted_high - wanted_low > high - low)
    return (wanted_low + wanted_high - low - high) / 2;
  return fmin (0, wanted_low - low) + fmax (0, wanted_high - high);
}

void
orr_graph_view_reveal (OrrGraphView *self, const OrrItem *item)
{
  OrrArea view = orr_graph_view_get_visible_area (self);
  OrrArea area = orr_area_grow (item->area, MARGIN / 2.0 / self->viewport.zoom);
  OrrSpot shift = { find_shift (view.left, view.right, area.left, area.right),
                    find_shift (view.top, view.bottom, area.top, area.bottom) };

  if (!self->viewport.fitted)
    orr_graph_view_pan (self, orr_spot_scale (shift, self->viewport.zoom));
}

OrrSpot
orr_graph_view_get_target (OrrGraphView *self)
{
  if (self->has_menu_spot)
    return self->menu_spot;
  return self->has_pointer ? orr_graph_view_to_diagram (self, self->pointer) : self->viewport.middle;
}

OrrItem *
orr_graph_view_get_cursor (OrrGraphView *self)
{
  for (guint i = self->diagram->items->len;
       i-- > 0 && !(self->cursor && self->cursor->flags & ORR_ITEM_SELECTED);)
    self->cursor = self->diagram->items->pdata[i];
  return self->cursor && self->cursor->flags & ORR_ITEM_SELECTED ? self->cursor : NULL;
}

static char *
describe (const OrrItem *item)
{
  const OrrDiagramEdge *edge = (const OrrDiagramEdge *) item;

  if (item->kind == ORR_ITEM_EDGE)
    return g_strdup_printf (_("From %s to %s. %s"), edge->from->text, edge->to->text, item->text);
  if (item->kind == ORR_ITEM_PORT)
    return g_strdup_printf (_("Port %s of %s"), item->text, orr_item_get_box (item)->item.text);
  return g_strdup (*item->text || !item->tooltip ? item->text : item->tooltip);
}

void
orr_graph_view_tell_selection (OrrGraphView *self, OrrItem *last)
{
  g_autofree char *description = last ? describe (last) : g_strdup ("");

  self->cursor = last;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  -1);
  orr_graph_view_refresh (self);
  if (self->handlers->selected)
    self->handlers->selected (self->owner, last);
}

void
orr_graph_view_select (OrrGraphView *self, OrrItem *item, gboolean alone)
{
  if (alone)
    orr_diagram_clear_flags (self->diagram, ORR_ITEM_SELECTED);
  if (item)
    item->flags |= ORR_ITEM_SELECTED;
  orr_graph_view_tell_selection (self, item);
}

void
orr_graph_view_show_menu (OrrGraphView *self, OrrItem *item, OrrSpot pixel)
{
  g_autoptr (GMenu) menu = self->handlers->make_menu ? self->handlers->make_menu (self->owner, item) : NULL;

  self->menu_spot = orr_graph_view_to_diagram (self, pixel);
  self->has_menu_spot = TRUE;
  if (menu)
    orr_menus_pop_up (GTK_WIDGET (self), G_MENU_MODEL (menu), pixel.x, pixel.y);
}

static void
copy_selection (const OrrDiagram *from, OrrDiagram *to)
{
  g_autoptr (GPtrArray) selected = orr_diagram_list (from, ORR_ITEM_SELECTED);

  for (guint i = 0; i < selected->len; i++)
    {
      OrrItem *item = orr_diagram_find (to, ((OrrItem *) selected->pdata[i])->id);

      if (item)
        item->flags |= ORR_ITEM_SELECTED;
    }
}

void
orr_graph_view_catch_up (OrrGraphView *self)
{
  if (!self->waiting || self->drag.kind != ORR_DRAG_NONE)
    return;
  self->cursor = self->cursor ? orr_diagram_find (self->waiting, self->cursor->id) : NULL;
  self->marks.hover = (OrrDiagramHit){ 0 };
  orr_diagram_free (self->diagram);
  self->diagram = g_steal_pointer (&self->waiting);
  if (self->editor && !orr_diagram_find (self->diagram, self->edited))
    orr_graph_view_end_edit (self, FALSE);
  show_viewport (self);
  orr_graph_keys_claim (self);
}

static void
change_topic (OrrGraphView *self, guint64 topic)
{
  const OrrViewport *known;

  orr_graph_drag_end (self, FALSE);
  orr_graph_view_end_edit (self, FALSE);
  g_hash_table_insert (self->viewports, g_memdup2 (&self->topic, sizeof topic),
                       g_memdup2 (&self->viewport, sizeof self->viewport));
  known = g_hash_table_lookup (self->viewports, &topic);
  self->viewport = known ? *known : (OrrViewport){ .zoom = 1, .fitted = TRUE };
  self->topic = topic;
  self->has_menu_spot = FALSE;
}

void
orr_graph_view_set_diagram (OrrGraphView *self, OrrDiagram *diagram, guint64 topic)
{
  if (topic == self->topic)
    copy_selection (orr_graph_view_get_diagram (self), diagram);
  else
    change_topic (self, topic);
  g_clear_pointer (&self->waiting, orr_diagram_free);
  self->waiting = diagram;
  orr_graph_view_catch_up (self);
}

OrrDiagram *
orr_graph_view_get_diagram (OrrGraphView *self)
{
  return self->waiting ? self->waiting : self->diagram;
}

void
orr_graph_view_refresh (OrrGraphView *self)
{
  orr_graph_keys_claim (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoom_out (OrrGraphView *self)
{
  orr_graph_view_zoom (self, 1 / ZOOM_STEP);
}

static void
zoom_in (OrrGraphView *self)
{
  orr_graph_view_zoom (self, ZOOM_STEP);
}

GtkWidget *
orr_graph_view_make_zoom_buttons (OrrGraphView *self)
{
  static const struct
  {
    const char *icon, *tooltip;
    void (*clicked) (OrrGraphView *self);
  } buttons[] = { { "zoom-out-symbolic", N_("Zoom Out of the Diagram"), zoom_out },
                    { "zoom-in-symbolic", N_("Zoom In on the Diagram"), zoom_in },
                      { "zoom-fit-best-symbolic", N_("Fit the Diagram"), orr_graph_view_fit } };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    {
      GtkWidget *button = orr_make_icon_button (buttons[i].icon, _(buttons[i].tooltip));

      gtk_widget_set_focus_on_click (button, FALSE);
      g_signal_connect_object (button, "clicked", G_CALLBACK (buttons[i].clicked), self, G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static void
orr_graph_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  OrrGraphView *self = ORR_GRAPH_VIEW (widget);
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                (float) gtk_widget_get_height (widget)));

  if (!self->pen)
    self->pen = orr_plotter_new (gtk_widget_create_pango_context (widget));
  orr_graph_theme_apply (self->pen, widget);
  orr_plotter_begin (self->pen, cr, self->viewport.zoom);
  orr_graph_paint (self->pen, self->diagram, &self->marks, orr_graph_view_get_visible_area (self));
  cairo_destroy (cr);
  if (self->editor)
    gtk_widget_snapshot_child (widget, self->editor, snapshot);
}

static void
orr_graph_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  keep_fitted (ORR_GRAPH_VIEW (widget));
  orr_graph_editor_allocate (ORR_GRAPH_VIEW (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static gboolean
take_stray_focus (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  if (gtk_widget_get_mapped (widget) && (!focus || !gtk_widget_get_mapped (focus)))
    gtk_widget_grab_focus (widget);
  return G_SOURCE_REMOVE;
}

/* The page that it replaces may still be shown at this point. */
static void
orr_graph_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (orr_graph_view_parent_class)->map (widget);
  gtk_widget_add_tick_callback (widget, take_stray_focus, NULL, NULL);
}

static void
orr_graph_view_unmap (GtkWidget *widget)
{
  orr_graph_drag_end (ORR_GRAPH_VIEW (widget), FALSE);
  GTK_WIDGET_CLASS (orr_graph_view_parent_class)->unmap (widget);
}

static void
orr_graph_view_dispose (GObject *object)
{
  OrrGraphView *self = ORR_GRAPH_VIEW (object);

  orr_graph_view_end_edit (self, FALSE);
  G_OBJECT_CLASS (orr_graph_view_parent_class)->dispose (object);
}

static void
orr_graph_view_finalize (GObject *object)
{
  OrrGraphView *self = ORR_GRAPH_VIEW (object);

  g_clear_pointer (&self->waiting, orr_diagram_free);
  orr_diagram_free (self->diagram);
  g_clear_pointer (&self->pen, orr_plotter_free);
  g_hash_table_unref (self->viewports);
  g_hash_table_unref (self->marks.targets);
  g_array_unref (self->marks.draft);
  g_array_unref (self->drag.originals);
  G_OBJECT_CLASS (orr_graph_view_parent_class)->finalize (object);
}

static void
orr_graph_view_class_init (OrrGraphViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_graph_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_graph_view_finalize;
  widget_class->snapshot = orr_graph_view_snapshot;
  widget_class->size_allocate = orr_graph_view_size_allocate;
  widget_class->map = orr_graph_view_map;
  widget_class->unmap = orr_graph_view_unmap;
  gtk_widget_class_set_css_name (widget_class, "graph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
orr_graph_view_init (OrrGraphView *self)
{
  self->diagram = orr_diagram_new ();
  self->viewport = (OrrViewport){ .zoom = 1, .fitted = TRUE };
  self->viewports = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  self->marks = (OrrGraphMarks){ .band = ORR_AREA_EMPTY,
                                 .guides = { ORR_AREA_EMPTY, ORR_AREA_EMPTY },
                                 .targets = g_hash_table_new (NULL, NULL),
                                 .draft = orr_array_new (sizeof (OrrSpot), NULL) };
  self->drag.originals = orr_array_new (sizeof (OrrOriginal), NULL);
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "vexpand", TRUE,
                NULL);
  orr_graph_pointer_init (self);
  orr_graph_keys_init (self);
  orr_graph_probe_init (self);
}

OrrGraphView *
orr_graph_view_new (const char *name, const OrrGraphHandlers *handlers, gpointer owner)
{
  OrrGraphView *self = g_object_new (ORR_TYPE_GRAPH_VIEW, NULL);

  self->handlers = handlers;
  self->owner = owner;
  orr_set_accessible_name (self, name);
  return self;
}
