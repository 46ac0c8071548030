#include "orr-paint-pane.h"

#include "base/orr-array.h"
#include "model/orr-cell-colors.h"
#include "orr-menus.h"

#include <glib/gi18n.h>

#define N_TOOLS (ORR_BRUSH_PICKER + 1)
#define N_SWATCHES 12
#define LARGEST_BRUSH 999

struct _OrrPaintPane
{
  GtkBox parent_instance;
  OrrCellView *view;
  GtkWidget *tools[N_TOOLS], *size, *share, *seed, *status;
  GtkWidget *target, *value, *swatches[N_SWATCHES], *layers[ORR_MAX_DIMS];
  double swatch_values[N_SWATCHES];
  GArray *targets;    /* OrrId */
  char *target_names; /* with a line for each */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (OrrPaintPane, orr_paint_pane, GTK_TYPE_BOX)

static void
show_status (OrrPaintPane *self)
{
  g_autofree char *status = orr_cell_view_dup_status (self->view);

  orr_update_label (self->status, status);
  gtk_widget_set_visible (self->status, *status != '\0');
}

static void
show_spin (GtkWidget *spin, gboolean is_visible, double value)
{
  gtk_widget_set_visible (spin, is_visible);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
}

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrColorRange *) a)->low, ((const OrrColorRange *) b)->low);
}

static void
show_value (OrrPaintPane *self, const OrrCellValue *value, gboolean is_visible)
{
  g_autoptr (GArray) ranges = is_visible ? orr_cell_view_list_ranges (self->view) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (ranges)
    g_array_sort (ranges, compare_ranges);
  orr_cell_value_append (value->parts, value->width, text);
  gtk_widget_set_visible (self->value, is_visible);
  if (!(gtk_widget_get_state_flags (self->value) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_editable_set_text (GTK_EDITABLE (self->value), text->str);
  for (guint i = 0; i < N_SWATCHES; i++)
    {
      gtk_widget_set_visible (self->swatches[i], ranges && i < ranges->len);
      if (!ranges || i >= ranges->len)
        continue;
      self->swatch_values[i] = orr_color_range_get_value (&g_array_index (ranges, OrrColorRange, i));
      orr_swatch_set_color (gtk_button_get_child (GTK_BUTTON (self->swatches[i])),
                            g_array_index (ranges, OrrColorRange, i).color);
      g_string_printf (text, _("Paint %s"), orr_number_format_rounded (self->swatch_values[i], 6).text);
      orr_set_tooltip (self->swatches[i], text->str);
      orr_set_accessible_name (self->swatches[i], text->str);
    }
}

static void
show_layers (OrrPaintPane *self, const OrrCellPad *pad)
{
  const OrrCellPlane *plane = orr_cell_view_get_plane (self->view);
  OrrCoords first = pad ? orr_cell_grid_locate (&pad->sheet->grid, plane->first) : (OrrCoords){ 0 };

  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    {
      gboolean is_layer = pad && d < pad->sheet->grid.n_dims && d != plane->row_dim && d != plane->column_dim;

      gtk_spin_button_set_range (GTK_SPIN_BUTTON (self->layers[d]), 0,
                                 is_layer ? pad->sheet->grid.dims[d] - 1 : 0);
      show_spin (self->layers[d], is_layer, first.at[d]);
    }
}

static void
update (OrrPaintPane *self)
{
  const OrrCellBrush *brush = orr_cell_view_get_brush (self->view);
  const OrrCellPad *pad = orr_cell_view_get_pad (self->view);

  self->is_updating = TRUE;
  for (guint i = 0; i < N_TOOLS; i++)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->tools[i]), i == brush->tool);
  show_spin (self->size, brush->tool <= ORR_BRUSH_LINE, brush->size);
  show_spin (self->share, brush->tool == ORR_BRUSH_SCATTER, brush->share * 100);
  show_spin (self->seed, brush->tool == ORR_BRUSH_SCATTER, brush->seed);
  for (guint i = 0; i < self->targets->len; i++)
    if (g_array_index (self->targets, OrrId, i) == orr_cell_view_get_target (self->view))
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->target), i);
  show_layers (self, pad);
  show_value (self, &brush->value, pad && !pad->zone);
  show_status (self);
  self->is_updating = FALSE;
}

static void
on_control (OrrPaintPane *self, GtkWidget *control)
{
  OrrCellBrush brush = *orr_cell_view_get_brush (self->view);

  if (self->is_updating)
    return;
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    if (control == self->layers[d])
      orr_cell_view_set_layer (self->view, d, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (control)));
  for (guint i = 0; i < N_TOOLS; i++)
    if (control == self->tools[i])
      brush.tool = (OrrBrushTool) i;
  for (guint i = 0; i < N_SWATCHES; i++)
    if (control == self->swatches[i])
      {
        brush.value = (OrrCellValue){ 1, { self->swatch_values[i] } };
        gtk_widget_grab_focus (GTK_WIDGET (self->view));
      }
  brush.size = (guint) gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->size));
  brush.share = gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->share)) / 100;
  brush.seed = (guint) gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->seed));
  orr_cell_view_set_brush (self->view, &brush);
}

static void
on_value_typed (OrrPaintPane *self)
{
  OrrCellBrush brush = *orr_cell_view_get_brush (self->view);
  gboolean ok =
      orr_cell_pad_read_value (gtk_editable_get_text (GTK_EDITABLE (self->value)), &brush.value, NULL);

  orr_set_style (self->value, "error", !ok);
  if (ok && !self->is_updating)
    orr_cell_view_set_brush (self->view, &brush);
}

static void
on_target_chosen (OrrPaintPane *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->target));

  if (!self->is_updating && index < self->targets->len)
    orr_cell_view_set_target (self->view, g_array_index (self->targets, OrrId, index));
}

static void
add_targets (OrrPaintPane *self, const OrrNode *space, const OrrType *type, GString *names)
{
  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *part = orr_node_get_child (space, i);
      g_autofree char *name = part->type == type ? g_strdup (orr_node_get (part, "name")->text) : NULL;

      if (!name)
        continue;
      g_array_append_val (self->targets, part->id);
      g_string_append_printf (g_string_append_c (names, '\n'), type == &orr_cell_rules_type
                              ? _("Zone of %s") : "$%s", g_strdelimit (name, "\n", ' '));
    }
}

void
orr_paint_pane_show (OrrPaintPane *self, const OrrNode *space)
{
  g_autoptr (GString) names = g_string_new (_("Values"));
  OrrId target = space ? space->id : 0;

  g_array_append_val (g_array_set_size (self->targets, 0), target);
  if (space)
    {
      add_targets (self, space, &orr_cell_variable_type, names);
      add_targets (self, space, &orr_cell_rules_type, names);
    }
  for (guint i = 0; i < self->targets->len; i++)
    if (g_array_index (self->targets, OrrId, i) == orr_cell_view_get_target (self->view))
      target = orr_cell_view_get_target (self->view);
  if (g_strcmp0 (names->str, self->target_names) != 0)
    {
      GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->target)));
      g_auto (GStrv) lines = g_strsplit (names->str, "\n", -1);

      self->is_updating = TRUE;
      gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                              (const char *const *) lines);
      self->is_updating = FALSE;
      g_free (self->target_names);
      self->target_names = g_strdup (names->str);
    }
  orr_cell_view_set_target (self->view, target);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

static GtkWidget *
add_control (OrrPaintPane *self, GtkBox *bar, GtkWidget *control, const char *name, const char *signal)
{
  orr_set_tooltip (control, name);
  orr_set_accessible_name (control, name);
  if (signal)
    g_signal_connect_swapped (control, signal, G_CALLBACK (on_control), self);
  gtk_box_append (bar, control);
  return control;
}

static GtkWidget *
add_spin (OrrPaintPane *self, GtkBox *bar, const char *name, double min, double max)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (min, max, 1);

  g_object_set (spin, "width-chars", 3, "max-width-chars", 3, NULL);
  return add_control (self, bar, spin, name, "value-changed");
}

/* It scrolls rather than make the page wider. */
static GtkBox *
add_bar (OrrPaintPane *self)
{
  GtkBox *bar =
      g_object_new (GTK_TYPE_BOX, "spacing", 2, "css-classes", (const char *[]){ "tools", NULL }, NULL);

  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                "vscrollbar-policy", GTK_POLICY_NEVER, "child", bar, NULL));
  return bar;
}

static void
add_tools (OrrPaintPane *self, GtkBox *bar)
{
  /* clang-format off */
  static const char *const tools[N_TOOLS][2] = {
    { "orr-brush-symbolic", N_("Brush (B)") }, { "orr-eraser-symbolic", N_("Eraser (E)") },
    { "orr-line-symbolic", N_("Line (L)") }, { "orr-rectangle-symbolic", N_("Rectangle (R)") },
    { "orr-fill-symbolic", N_("Fill (F)") }, { "orr-scatter-symbolic", N_("Random Scatter (S)") },
    { "orr-picker-symbolic", N_("Pick a Value (I)") },
  };
  /* clang-format on */

  for (guint i = 0; i < N_TOOLS; i++)
    self->tools[i] = add_control (self, bar,
                                  g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", tools[i][0], "has-frame",
                                                FALSE, "focus-on-click", FALSE, NULL),
                                  _(tools[i][1]), "clicked");
  self->size = add_spin (self, bar, _("Width of the Brush, in Cells"), 1, LARGEST_BRUSH);
  self->share = add_spin (self, bar, _("Percentage of the Cells to Take"), 0, 100);
  self->seed = add_spin (self, bar, _("Seed"), 0, 999999999);
}

/* The bars have no room to spare, so what the pointer is on is told over the canvas. */
static GtkWidget *
make_canvas (OrrPaintPane *self)
{
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", self->view, NULL);

  self->status = g_object_new (GTK_TYPE_LABEL, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END,
                               "can-target", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                               (const char *[]){ "canvas-readout", "numeric", "caption", NULL }, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->status);
  return overlay;
}

static void
add_choices (OrrPaintPane *self, GtkBox *bar)
{
  self->target = add_control (self, bar, gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), NULL),
                              _("What to Paint"), NULL);
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    {
      g_autofree char *name = g_strdup_printf (_("Layer along Coordinate %u"), d + 1);

      self->layers[d] = add_spin (self, bar, name, 0, 1);
    }
  self->value =
      add_control (self, bar, g_object_new (GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 7, NULL),
                   _("Value to Paint: a Number, ? or a Tuple"), NULL);
  for (guint i = 0; i < N_SWATCHES; i++)
    self->swatches[i] = add_control (
        self, bar, g_object_new (GTK_TYPE_BUTTON, "child", orr_swatch_new (16), "has-frame", FALSE, NULL), "",
        "clicked");
  g_signal_connect_swapped (self->target, "notify::selected", G_CALLBACK (on_target_chosen), self);
  g_signal_connect_swapped (self->value, "changed", G_CALLBACK (on_value_typed), self);
  g_signal_connect_swapped (self->value, "activate", G_CALLBACK (gtk_widget_grab_focus), self->view);
}

OrrPaintPane *
orr_paint_pane_new (OrrSession *session)
{
  OrrPaintPane *self = g_object_new (ORR_TYPE_PAINT_PANE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->view = orr_cell_view_new (session);
  add_tools (self, add_bar (self));
  gtk_box_append (GTK_BOX (self), make_canvas (self));
  add_choices (self, add_bar (self));
  g_signal_connect_object (self->view, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "pointed", G_CALLBACK (show_status), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  update (self);
  return self;
}

OrrCellView *
orr_paint_pane_get_view (OrrPaintPane *self)
{
  return self->view;
}

static void
orr_paint_pane_finalize (GObject *object)
{
  g_array_unref (ORR_PAINT_PANE (object)->targets);
  g_free (ORR_PAINT_PANE (object)->target_names);
  G_OBJECT_CLASS (orr_paint_pane_parent_class)->finalize (object);
}

static void
orr_paint_pane_class_init (OrrPaintPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_paint_pane_finalize;
}

static void
orr_paint_pane_init (OrrPaintPane *self)
{
  self->targets = g_array_new (FALSE, FALSE, sizeof (OrrId));
}
