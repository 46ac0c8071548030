#include "orr-sight-grid.h"

#include "base/orr-array.h"
#include "orr-ui.h"
#include "trace/orr-cell-account-text.h"

#include <glib/gi18n.h>

#define MAX_TILES 343
#define DIGITS 4

typedef struct
{
  OrrCoords offset;
  GtkWidget *button, *label, *swatch;
  guint32 cell;
} Tile;

struct _OrrSightGrid
{
  AdwBin parent_instance;
  OrrSession *session;
  GtkScrolledWindow *scroller;
  GArray *tiles; /* Tile, for each of the first neighbours */
  guint n_dims;
  OrrRow row; /* the moment */
};

G_DEFINE_FINAL_TYPE (OrrSightGrid, orr_sight_grid, ADW_TYPE_BIN)

static Tile *
get_tile (OrrSightGrid *self, guint index)
{
  return &g_array_index (self->tiles, Tile, index);
}

static void
on_clicked (OrrSightGrid *self, GtkWidget *button)
{
  OrrRow row = self->row;

  for (guint i = 0; i < self->tiles->len; i++)
    if (get_tile (self, i)->button == button)
      {
        orr_session_select (self->session, orr_session_get_selection (self->session),
                            get_tile (self, i)->cell);
        orr_session_seek_row (self->session, row);
        return;
      }
}

static int
compare_along (const Tile *a, const Tile *b, guint first, guint end)
{
  for (guint d = first; d < end; d++)
    if (a->offset.at[d] != b->offset.at[d])
      return ORR_COMPARE (a->offset.at[d], b->offset.at[d]);
  return 0;
}

/* For each tile, how many different values of those coordinates come before its own. Gaps close up. */
static int *
rank_tiles (OrrSightGrid *self, guint first, guint end)
{
  int *ranks = g_new0 (int, self->tiles->len);

  for (guint i = 0; i < self->tiles->len; i++)
    {
      guint twin = 0;

      while (compare_along (get_tile (self, twin), get_tile (self, i), first, end) != 0)
        twin++;
      for (guint j = 0; twin == i && j < self->tiles->len; j++)
        ranks[j] += compare_along (get_tile (self, i), get_tile (self, j), first, end) < 0;
    }
  return ranks;
}

static void
make_button (OrrSightGrid *self, Tile *tile)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  tile->label = g_object_new (GTK_TYPE_LABEL, "max-width-chars", 9, NULL);
  tile->swatch = orr_swatch_new (8);
  gtk_widget_set_halign (box, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), tile->swatch);
  gtk_box_append (GTK_BOX (box), tile->label);
  tile->button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);
  orr_set_style (tile->button, "itself", orr_coords_equal (&tile->offset, &(OrrCoords){ 0 }));
  g_signal_connect_swapped (tile->button, "clicked", G_CALLBACK (on_clicked), self);
}

/* "(·,·,-1)" */
static GtkWidget *
make_layer_title (OrrSightGrid *self, const Tile *tile)
{
  g_autoptr (GString) text = g_string_new ("(·,·");

  for (guint d = 2; d < self->n_dims; d++)
    g_string_append_printf (text, ",%d", tile->offset.at[d]);
  return orr_make_label (g_string_append_c (text, ')')->str, "subtitle");
}

/* Layers come under each other, each with its title beside it and a line above it. */
static void
lay_out (OrrSightGrid *self)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, "halign", GTK_ALIGN_CENTER, NULL);
  guint across = self->n_dims > 1;
  g_autofree int *rows = rank_tiles (self, 0, across), *columns = rank_tiles (self, across, across + 1);
  g_autofree int *layers = rank_tiles (self, 2, ORR_MAX_DIMS);
  int height = 0, width = 0;

  for (guint i = 0; i < self->tiles->len; i++)
    {
      height = MAX (height, rows[i] + 2);
      width = MAX (width, columns[i] + 2);
    }
  for (guint i = 0; i < self->tiles->len; i++)
    {
      int top = layers[i] * height;

      make_button (self, get_tile (self, i));
      gtk_grid_attach (grid, get_tile (self, i)->button, columns[i], top + rows[i], 1, 1);
      if (self->n_dims <= 2 || gtk_grid_get_child_at (grid, -1, top + rows[i]))
        continue;
      gtk_grid_attach (grid, make_layer_title (self, get_tile (self, i)), -1, top, 1, height - 1);
      if (top > 0)
        gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), -1, top - 1, width, 1);
    }
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (grid));
}

static void
fit (OrrSightGrid *self, const OrrCellPlan *plan)
{
  guint count = MIN (plan->neighbors->len, MAX_TILES);
  gboolean fits = count == self->tiles->len && self->n_dims == plan->grid.n_dims;

  g_array_set_size (self->tiles, count);
  for (guint i = 0; i < count; i++)
    {
      fits &= orr_coords_equal (&get_tile (self, i)->offset, &g_array_index (plan->neighbors, OrrCoords, i));
      get_tile (self, i)->offset = g_array_index (plan->neighbors, OrrCoords, i);
    }
  self->n_dims = plan->grid.n_dims;
  if (!fits)
    lay_out (self);
}

/* Each of the neighbour's ports, and which cell it is. */
static char *
describe (const OrrCellAccount *account, const OrrCellSight *sights, const OrrSpace *space)
{
  g_autofree char *cell = sights->cell != ORR_NONE ? orr_cell_dup_name (space, sights->cell) : NULL;
  GString *text = g_string_new (NULL);

  for (guint slot = 0; slot < account->plan->n_ports; slot++)
    {
      g_autofree char *name = orr_cell_account_name_sight (account, &sights[slot]);
      g_autofree char *value = orr_cell_account_format_sight (account, &sights[slot], 0);

      g_string_append_printf (text, "%s = %s\n", name, value);
    }
  if (cell)
    g_string_append_printf (text, _("Go to the cell %s at that moment"), cell);
  else
    g_string_append (text, _("Beyond the border"));
  return g_string_free (text, FALSE);
}

/* As in the scene, or 0 if that does not show this port. */
static OrrColor
find_color (const OrrCells *cells, const OrrCellAccount *account, const OrrCellSight *sight)
{
  g_autofree char *port = orr_cell_plan_dup_logged_name (account->plan, sight->slot);
  g_autofree char *text = orr_cell_account_format_sight (account, sight, 0);
  OrrValue value = orr_value_get_element (orr_value_parse (orr_span (text)), cells->element);
  const OrrLook *look = orr_cells_find_look (cells, value);
  double rank;

  if (sight->cell == ORR_NONE || !cells->port || !g_str_equal (cells->port->name, port))
    return 0;
  return look && look->color ? look->color : orr_colormap_lookup (cells->colormap, value, &rank);
}

void
orr_sight_grid_show (OrrSightGrid *self, const OrrCellAccount *account, guint slot)
{
  const OrrCells *cells =
      orr_stage_get_actor (orr_project_get_stage (orr_session_get_project (self->session)),
                           orr_session_get_selected_actor (self->session))
          ->cells;

  fit (self, account->plan);
  self->row = account->moment.row;
  for (guint i = 0; i < self->tiles->len; i++)
    {
      const OrrCellSight *sights =
          &g_array_index (account->sights, OrrCellSight, (gsize) i * account->plan->n_ports);
      g_autofree char *value = orr_cell_account_format_sight (account, &sights[slot], DIGITS);
      g_autofree char *tooltip = describe (account, sights, cells->grid.space);
      g_autofree char *name = orr_cell_account_name_sight (account, &sights[slot]);
      g_autofree char *title = g_strdup_printf ("%s = %s", name, value);
      OrrColor color = find_color (cells, account, &sights[slot]);
      Tile *tile = get_tile (self, i);

      tile->cell = sights->cell;
      orr_update_label (tile->label, value);
      orr_swatch_set_color (tile->swatch, color);
      gtk_widget_set_visible (tile->swatch, color != 0);
      gtk_widget_set_sensitive (tile->button, tile->cell != ORR_NONE);
      orr_set_tooltip (tile->button, tooltip);
      orr_set_accessible_name (tile->button, title);
    }
}

GtkWidget *
orr_sight_grid_new (OrrSession *session)
{
  OrrSightGrid *self = g_object_new (ORR_TYPE_SIGHT_GRID, NULL);

  self->session = session;
  return GTK_WIDGET (self);
}

static void
finalize (GObject *object)
{
  g_array_unref (ORR_SIGHT_GRID (object)->tiles);
  G_OBJECT_CLASS (orr_sight_grid_parent_class)->finalize (object);
}

static void
orr_sight_grid_class_init (OrrSightGridClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
orr_sight_grid_init (OrrSightGrid *self)
{
  self->tiles = orr_array_new (sizeof (Tile), NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  gtk_widget_add_css_class (GTK_WIDGET (self), "sights");
}
