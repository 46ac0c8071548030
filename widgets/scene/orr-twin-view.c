#include "orr-twin-view.h"

#include "orr-viewport-private.h"

/* Where both pictures agree, the blend is that picture. */
#define GHOST_OPACITY 0.35
/* Past the columns of a split view. */
#define OWN_COLUMN 2

struct _OrrTwinView
{
  AdwBin parent_instance;
  OrrViewport *lead, *viewport;
  OrrGauges *gauges;
  GtkWidget *title;
};

G_DEFINE_FINAL_TYPE (OrrTwinView, orr_twin_view, ADW_TYPE_BIN)

static void
follow_camera (OrrTwinView *self)
{
  OrrCamera wanted = orr_viewport_get_camera (self->lead), own = orr_viewport_get_camera (self->viewport);

  if (orr_viewport_is_framing (self->viewport) || !orr_camera_is_same (&wanted, &own))
    orr_viewport_set_camera (self->viewport, wanted);
}

/* A tick callback would keep the frames coming. The lead may frame the scene anew in the middle of one. */
static void
on_realize (GtkWidget *self)
{
  g_signal_connect_swapped (gtk_widget_get_frame_clock (self), "before-paint", G_CALLBACK (follow_camera),
                            self);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (self), "after-paint", G_CALLBACK (follow_camera),
                            self);
}

static void
on_unrealize (GtkWidget *self)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_frame_clock (self), self);
}

OrrTwinView *
orr_twin_view_new (OrrViewport *neighbor, OrrSession *session, gboolean is_ghost)
{
  GtkGrid *grid = GTK_GRID (gtk_widget_get_parent (GTK_WIDGET (neighbor)));
  OrrTwinView *self = g_object_new (ORR_TYPE_TWIN_VIEW, "can-target", FALSE, "can-focus", FALSE, "name",
                                    "twin", "opacity", is_ghost ? GHOST_OPACITY : 1.0, NULL);
  GtkWidget *overlay = gtk_overlay_new ();

  self->lead = ORR_VIEWPORT (gtk_grid_get_child_at (grid, 0, 0));
  orr_gauges_set_session (self->gauges, session);
  self->viewport = orr_viewport_new (session, self->gauges);
  gtk_widget_set_visible (self->viewport->compass, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->viewport->view_button), FALSE);
  self->title = orr_make_label ("", "floating");
  gtk_widget_add_css_class (self->title, "twin-title");
  g_object_set (self->title, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END, "visible", !is_ghost, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->viewport));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->title);
  adw_bin_set_child (ADW_BIN (self), overlay);
  follow_camera (self);
  gtk_grid_attach (grid, GTK_WIDGET (self), is_ghost ? 0 : OWN_COLUMN, 0, 1, 1);
  return self;
}

void
orr_twin_view_set_title (OrrTwinView *self, const char *title)
{
  orr_update_label (self->title, title);
}

void
orr_twin_view_remove (OrrTwinView *self)
{
  gtk_grid_remove (GTK_GRID (gtk_widget_get_parent (GTK_WIDGET (self))), GTK_WIDGET (self));
}

static void
orr_twin_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (orr_twin_view_parent_class)->dispose (object);
  g_clear_object (&ORR_TWIN_VIEW (object)->gauges);
}

static void
orr_twin_view_class_init (OrrTwinViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_twin_view_dispose;
}

static void
orr_twin_view_init (OrrTwinView *self)
{
  self->gauges = g_object_ref_sink (g_object_new (ORR_TYPE_GAUGES, NULL));
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  g_signal_connect (self, "unrealize", G_CALLBACK (on_unrealize), NULL);
}
