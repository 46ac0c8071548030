#include "orr-neighbor-popover.h"

#include "model/orr-cell-reading.h"
#include "model/orr-edit.h"
#include "model/orr-neighborhood.h"
#include "orr-canvas.h"
#include "orr-cell-view.h"
#include "orr-compat.h"
#include "orr-probe.h"

#include <glib/gi18n.h>

#define SIDE 210 /* pixels */
#define LONGEST_REACH 30

struct _OrrNeighborPopover
{
  GtkPopover parent_instance;
  OrrSession *session;
  OrrId space;
  OrrCellGrid grid;
  GArray *offsets; /* OrrCoords; NULL without a space */
  OrrCoords cursor;
  GtkWidget *canvas, *reach, *layers[ORR_MAX_DIMS], *wraps, *count;
  GtkWidget *presets[ORR_NEIGHBORS_ROUND + 1];
};

G_DEFINE_FINAL_TYPE (OrrNeighborPopover, orr_neighbor_popover, GTK_TYPE_POPOVER)

static const OrrNode *
get_space (OrrNeighborPopover *self)
{
  return self->space ? orr_document_lookup (orr_session_get_document (self->session), self->space) : NULL;
}

/* One ring more than the reach shows, so that a click can widen it. */
static gint32
get_radius (OrrNeighborPopover *self)
{
  return gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->reach)) + 1;
}

static double
get_pitch (OrrNeighborPopover *self)
{
  return floor (SIDE / (2.0 * get_radius (self) + 1));
}

/* In the layer that is shown. */
static OrrCoords
make_offset (OrrNeighborPopover *self, gint32 row, gint32 column)
{
  OrrCoords offset = { { self->grid.n_dims > 1 ? row : column, self->grid.n_dims > 1 ? column : 0 } };

  for (guint d = 2; d < self->grid.n_dims; d++)
    offset.at[d] = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->layers[d]));
  return offset;
}

static void
on_draw (OrrNeighborPopover *self, GtkSnapshot *snapshot)
{
  OrrColor ink = orr_widget_get_ink (self->canvas),
           accent = orr_widget_get_named_color (self->canvas, "accent_bg_color");
  gint32 radius = get_radius (self), n_rows = self->grid.n_dims > 1 ? radius : 0;
  double pitch = get_pitch (self), gap = pitch > 12 ? 2 : 1, middle = floor ((SIDE - pitch) / 2);

  for (gint32 row = -n_rows; self->offsets && row <= n_rows; row++)
    for (gint32 column = -radius; column <= radius; column++)
      {
        OrrCoords offset = make_offset (self, row, column);
        gboolean is_on = orr_neighborhood_find (self->offsets, &offset) != ORR_NONE;
        double x = middle + column * pitch, y = middle + row * pitch;

        if (gtk_widget_has_visible_focus (self->canvas) && row == self->cursor.at[0] &&
            column == self->cursor.at[1])
          orr_snapshot_fill (snapshot, ink, x - gap, y - gap, pitch + gap, pitch + gap);
        orr_snapshot_fill (snapshot, is_on ? accent : orr_color_with_alpha (ink, 0.1), x, y, pitch - gap,
                           pitch - gap);
        if (row == 0 && column == 0)
          orr_snapshot_fill (snapshot, is_on ? orr_color_get_ink (accent) : ink, x + (pitch - gap) * 0.375,
                             y + (pitch - gap) * 0.375, (pitch - gap) / 4, (pitch - gap) / 4);
      }
}

static void
update (OrrNeighborPopover *self, gboolean fits_reach)
{
  const OrrNode *space = get_space (self);
  g_autofree char *count = NULL;
  gint32 reach = 1;

  g_clear_pointer (&self->offsets, g_array_unref);
  if (!space || !orr_cell_space_read_grid (space, &self->grid))
    return;
  self->offsets = orr_neighborhood_read (space, self->grid.n_dims);
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    {
      for (guint i = 0; i < self->offsets->len; i++)
        reach = MAX (reach, ABS (g_array_index (self->offsets, OrrCoords, i).at[d]));
      if (d >= 2)
        gtk_widget_set_visible (gtk_widget_get_parent (self->layers[d]), d < self->grid.n_dims);
    }
  if (fits_reach)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->reach), reach);
  count =
      g_strdup_printf (ngettext ("%u neighbour", "%u neighbours", self->offsets->len), self->offsets->len);
  orr_update_label (self->count, count);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->wraps),
                               orr_node_get (space, "border")->integer == ORR_BORDER_WRAPPED);
  gtk_widget_queue_draw (self->canvas);
}

static void
save (OrrNeighborPopover *self, const GArray *offsets)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);

  if (document && get_space (self))
    orr_edit_set_neighbors (document, get_space (self), offsets, self->grid.n_dims);
  update (self, FALSE);
}

static void
toggle (OrrNeighborPopover *self)
{
  OrrCoords offset = make_offset (self, self->cursor.at[0], self->cursor.at[1]);

  if (!self->offsets || MAX (ABS (self->cursor.at[0]), ABS (self->cursor.at[1])) > get_radius (self) ||
      (self->grid.n_dims == 1 && self->cursor.at[0] != 0))
    return;
  orr_neighborhood_toggle (self->offsets, &offset);
  save (self, self->offsets);
}

static void
on_pressed (OrrNeighborPopover *self, int count, double x, double y)
{
  self->cursor = (OrrCoords){ { (gint32) lround ((y - SIDE / 2.0) / get_pitch (self)),
                                (gint32) lround ((x - SIDE / 2.0) / get_pitch (self)) } };
  toggle (self);
}

static gboolean
on_key (OrrNeighborPopover *self, guint key)
{
  gint32 radius = get_radius (self);
  gint32 row = self->cursor.at[0] + (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  gint32 column = self->cursor.at[1] + (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  self->cursor = (OrrCoords){ { self->grid.n_dims > 1 ? CLAMP (row, -radius, radius) : 0,
                                CLAMP (column, -radius, radius) } };
  gtk_widget_queue_draw (self->canvas);
  if (key != GDK_KEY_Return && key != GDK_KEY_space)
    return key >= GDK_KEY_Left && key <= GDK_KEY_Down;
  toggle (self);
  return TRUE;
}

static void
on_preset (OrrNeighborPopover *self, GtkWidget *button)
{
  OrrNeighborShape shape = ORR_NEIGHBORS_MOORE;
  g_autoptr (GArray) offsets = NULL;
  g_autoptr (GError) error = NULL;

  while (self->presets[shape] != button)
    shape++;
  if (self->offsets &&
      (offsets = orr_neighborhood_make (&self->grid, shape, (guint) get_radius (self) - 1, &error)))
    save (self, offsets);
  else if (error)
    orr_update_label (self->count, error->message);
}

static void
on_wrap (OrrNeighborPopover *self)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);
  const OrrNode *space = get_space (self);
  gint64 border =
      gtk_check_button_get_active (GTK_CHECK_BUTTON (self->wraps)) ? ORR_BORDER_WRAPPED : ORR_BORDER_OPEN;

  if (document && space && border != orr_node_get (space, "border")->integer)
    orr_edit_set (document, space, "border", (OrrDatum){ .integer = border }, FALSE);
}

static gboolean
locate (gpointer canvas, const char *name, double *x, double *y)
{
  *x = *y = SIDE / 2.0;
  return g_str_equal (name, "neighbour:self");
}

static void
on_show (OrrNeighborPopover *self)
{
  update (self, TRUE);
}

void
orr_neighbor_popover_set_space (OrrNeighborPopover *self, OrrId space)
{
  self->space = space;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self, FALSE);
}

static GtkWidget *
add_spin (OrrNeighborPopover *self, GtkBox *box, const char *name, double min, double start)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *spin = gtk_spin_button_new_with_range (min, LONGEST_REACH, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), start);
  orr_set_accessible_name (spin, name);
  g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self->canvas);
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, NULL));
  gtk_box_append (row, spin);
  gtk_box_append (box, GTK_WIDGET (row));
  return spin;
}

static void
add_canvas (OrrNeighborPopover *self, GtkBox *box)
{
  static const OrrProbe probe = { locate };
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->canvas = g_object_new (ORR_TYPE_CANVAS, "width-request", SIDE, "height-request", SIDE, "halign",
                               GTK_ALIGN_CENTER, NULL);
  orr_probe_offer (self->canvas, &probe);
  orr_set_accessible_name (self->canvas, _("Neighbourhood"));
  g_signal_connect_swapped (self->canvas, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect (self->canvas, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->canvas, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (self->canvas, keys);
  gtk_box_append (box, self->canvas);
}

OrrNeighborPopover *
orr_neighbor_popover_new (OrrSession *session)
{
  const char *const names[] = { _("Moore"), _("Von Neumann"), _("Round") };
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkBox *presets = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "linked", NULL }, NULL);
  OrrNeighborPopover *self = g_object_new (ORR_TYPE_NEIGHBOR_POPOVER, "child", box, NULL);

  self->session = session;
  add_canvas (self, box);
  gtk_box_append (box, self->count =
                           g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 30, "css-classes",
                                         (const char *[]){ "dim-label", "caption", NULL }, NULL));
  for (guint d = 2; d < ORR_MAX_DIMS; d++)
    {
      g_autofree char *name = g_strdup_printf (_("Coordinate %u"), d + 1);

      self->layers[d] = add_spin (self, box, name, -LONGEST_REACH, 0);
    }
  self->reach = add_spin (self, box, _("Reach"), 1, 1);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      gtk_box_append (presets, self->presets[i] =
                                   g_object_new (GTK_TYPE_BUTTON, "label", names[i], "hexpand", TRUE, NULL));
      g_signal_connect_swapped (self->presets[i], "clicked", G_CALLBACK (on_preset), self);
    }
  gtk_box_append (box, GTK_WIDGET (presets));
  gtk_box_append (box, self->wraps = gtk_check_button_new_with_label (_("Wrap around the border")));
  g_signal_connect_swapped (self->wraps, "toggled", G_CALLBACK (on_wrap), self);
  g_signal_connect (self, "show", G_CALLBACK (on_show), NULL);
  return self;
}

static void
orr_neighbor_popover_finalize (GObject *object)
{
  g_clear_pointer (&ORR_NEIGHBOR_POPOVER (object)->offsets, g_array_unref);
  G_OBJECT_CLASS (orr_neighbor_popover_parent_class)->finalize (object);
}

static void
orr_neighbor_popover_class_init (OrrNeighborPopoverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_neighbor_popover_finalize;
}

static void
orr_neighbor_popover_init (OrrNeighborPopover *self)
{
}
