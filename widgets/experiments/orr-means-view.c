#include "orr-means-view.h"

#include "diagram/orr-means-plot.h"
#include "orr-canvas.h"
#include "orr-graph-theme.h"
#include "orr-option-button.h"
#include "project/orr-experiment-options.h"

#include <glib/gi18n.h>

struct _OrrMeansView
{
  AdwBin parent_instance;

  GtkWidget *chooser, *canvas;
  OrrMeansTable *table;
  OrrMeans *means;
  char *wanted; /* the name of the response that was chosen, or NULL */
  OrrPlot *plot;
  OrrPlotSheet sheet; /* has no plot until that is painted */
};

G_DEFINE_FINAL_TYPE (OrrMeansView, orr_means_view, ADW_TYPE_BIN)

/* -1 while there is nothing to show. */
static int
get_response (OrrMeansView *self)
{
  if (!self->means || self->means->responses->len == 0)
    return -1;
  return self->wanted ? MAX (orr_means_find (self->means, self->wanted), 0)
                      : orr_means_find_telling (self->means);
}

static void
show (OrrMeansView *self)
{
  int response = get_response (self);

  g_clear_pointer (&self->plot, orr_plot_free);
  self->sheet.plot = NULL;
  self->plot = response >= 0 ? orr_means_plot (self->means, (guint) response) : NULL;
  orr_option_button_set_label (ORR_OPTION_BUTTON (self->chooser),
                               response >= 0 ? ((OrrResponse *) self->means->responses->pdata[response])->name
                                             : "");
  orr_means_table_show (self->table, self->means, (guint) response);
  gtk_widget_queue_draw (self->canvas);
}

void
orr_means_view_set (OrrMeansView *self, OrrMeans *means)
{
  g_clear_pointer (&self->means, orr_means_free);
  self->means = means;
  show (self);
}

const OrrMeans *
orr_means_view_get (OrrMeansView *self)
{
  return self->means;
}

OrrMeansTable *
orr_means_view_get_table (OrrMeansView *self)
{
  return self->table;
}

static GArray *
list_responses (gpointer data, const char *query, guint limit, guint *current)
{
  OrrMeansView *self = data;

  *current = *query ? G_MAXUINT : (guint) get_response (self);
  return orr_experiment_list_responses (self->means, query, limit);
}

static void
on_chosen (OrrMeansView *self, const OrrOption *option)
{
  g_free (self->wanted);
  self->wanted = g_strdup (option->label);
  show (self);
}

static void
draw (OrrMeansView *self, GtkSnapshot *snapshot)
{
  int width = gtk_widget_get_width (self->canvas), height = gtk_widget_get_height (self->canvas);
  g_autoptr (OrrPlotter) pen = orr_plotter_new (gtk_widget_create_pango_context (self->canvas));
  cairo_t *cr;

  if (!self->plot)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
  orr_graph_theme_apply (pen, self->canvas);
  orr_plotter_begin (pen, cr, 1);
  self->sheet = (OrrPlotSheet){ self->plot, { 0, 0, width, height } };
  orr_plot_paint (&self->sheet, pen);
  cairo_destroy (cr);
}

static void
on_pressed (OrrMeansView *self, int count, double x, double y)
{
  guint series, mark;

  if (self->sheet.plot && orr_plot_pick (&self->sheet, (OrrSpot){ x, y }, &series, &mark))
    orr_means_table_open (self->table, orr_means_plot_find_point (self->means, self->plot, series, mark));
}

static gboolean
on_tooltip (OrrMeansView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = self->sheet.plot ? orr_plot_describe (&self->sheet, (OrrSpot){ x, y }) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
orr_means_view_finalize (GObject *object)
{
  OrrMeansView *self = ORR_MEANS_VIEW (object);

  g_clear_pointer (&self->plot, orr_plot_free);
  g_clear_pointer (&self->means, orr_means_free);
  g_free (self->wanted);
  G_OBJECT_CLASS (orr_means_view_parent_class)->finalize (object);
}

static void
orr_means_view_class_init (OrrMeansViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_means_view_finalize;
}

static GtkWidget *
make_head (OrrMeansView *self)
{
  GtkWidget *head = g_object_new (GTK_TYPE_BOX, "spacing", 8, NULL);

  self->chooser = orr_option_button_new (_("Figure to Show"), list_responses, NULL, self);
  g_object_set (self->chooser, "name", "response", "width-request", 200, "hexpand", FALSE, NULL);
  g_signal_connect_swapped (self->chooser, "chosen", G_CALLBACK (on_chosen), self);
  gtk_widget_add_css_class (head, "figure");
  gtk_box_append (GTK_BOX (head), self->chooser);
  gtk_box_append (GTK_BOX (head), orr_make_label (_("Double-click a row to watch it"), "subtitle"));
  return head;
}

static void
orr_means_view_init (OrrMeansView *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkGesture *click = gtk_gesture_click_new ();

  self->table = g_object_new (ORR_TYPE_MEANS_TABLE, NULL);
  self->canvas =
      g_object_new (ORR_TYPE_CANVAS, "has-tooltip", TRUE, "focusable", FALSE, "height-request", 100, NULL);
  orr_set_accessible_name (self->canvas, _("Plot of the means"));
  g_signal_connect_swapped (self->canvas, "draw", G_CALLBACK (draw), self);
  g_signal_connect_swapped (self->canvas, "query-tooltip", G_CALLBACK (on_tooltip), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (self->canvas, GTK_EVENT_CONTROLLER (click));
  gtk_box_append (GTK_BOX (box), make_head (self));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE,
                                "start-child", self->canvas, "end-child", self->table, NULL));
  adw_bin_set_child (ADW_BIN (self), box);
}
