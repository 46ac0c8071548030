#include "orr-reach-row.h"

#include "orr-ui.h"
#include "world/orr-replica-area.h"

#include <glib/gi18n.h>

struct _OrrReachRow
{
  AdwBin parent_instance;
  GtkWidget *count;
  GtkDropDown *choice;
  guint shown; /* the choice that the replica has */
};

G_DEFINE_FINAL_TYPE (OrrReachRow, orr_reach_row, ADW_TYPE_BIN)

/* In the order of the drop-down. */
static const double reaches[] = { 100, 250, ORR_USUAL_REACH, 1000, 2500, INFINITY };

static char *
describe (const OrrReplica *replica)
{
  OrrCoverage coverage = orr_replica_get_coverage (replica);

  if (coverage.n_loaded == coverage.n_total)
    return g_strdup_printf (
        ngettext ("%'u still model, all loaded", "%'u still models, all loaded", coverage.n_total),
        coverage.n_total);
  return g_strdup_printf (orr_replica_is_loading (replica)
                          ? _("%'u of %'u still models, loading…")
                          : _("%'u of %'u still models loaded"), coverage.n_loaded, coverage.n_total);
}

void
orr_reach_row_show (OrrReachRow *self, const OrrReplica *replica)
{
  gboolean is_wanted = replica && orr_replica_can_roam (replica);
  g_autofree char *text = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), is_wanted);
  if (!is_wanted)
    return;

  /* Counting walks the scene's children. */
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    orr_update_label (self->count, text = describe (replica));
  for (self->shown = 0; reaches[self->shown] < orr_replica_get_reach (replica);)
    self->shown++;
  gtk_drop_down_set_selected (self->choice, self->shown);
}

static void
on_chosen (OrrReachRow *self)
{
  guint index = gtk_drop_down_get_selected (self->choice);
  g_autofree char *metres = g_strdup_printf ("%.0f", reaches[index]);

  if (index != self->shown)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.load-within", "s", metres);
}

static void
orr_reach_row_class_init (OrrReachRowClass *klass)
{
}

static void
orr_reach_row_init (OrrReachRow *self)
{
  const char *const names[] = { _("Within 100 m"), _("Within 250 m"), _("Within 500 m"), _("Within 1 km"), _("Within 2.5 km"),
                                                                                     _("Everything"), NULL };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 3, NULL);

  self->choice = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (names));
  self->count = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                              (const char *[]){ "caption", "dim-label", "numeric", NULL }, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->choice), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Load"), -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->choice),
                               _("Around the camera, and the models that you own"));
  gtk_grid_attach (
      grid, g_object_new (GTK_TYPE_LABEL, "label",
                          _("Load"), "xalign", 0.0, "hexpand", TRUE, "mnemonic-widget", self->choice, NULL),
                          0, 0, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->choice), 1, 0, 1, 1);
  gtk_grid_attach (grid, self->count, 0, 1, 2, 1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (grid));
  g_signal_connect_swapped (self->choice, "notify::selected", G_CALLBACK (on_chosen), self);
}

OrrReachRow *
orr_reach_row_new (void)
{
  return g_object_new (ORR_TYPE_REACH_ROW, "visible", FALSE, NULL);
}
