#include "orr-rivalry-bar.h"

#include "orr-rivalry.h"
#include "orr-ui.h"
#include "project/orr-fork.h"

#include <glib/gi18n.h>

#define DIGITS 6

struct _OrrRivalryBar
{
  GtkBox parent_instance;
  OrrSession *session;
  GtkWidget *names, *verdict, *popover, *scroller;
};

G_DEFINE_FINAL_TYPE (OrrRivalryBar, orr_rivalry_bar, GTK_TYPE_BOX)

typedef struct
{
  GtkGrid *grid;
  int n_rows;
} Table;

static void
add_row (Table *self, const char *style, const char *what, const char *a, const char *b)
{
  const char *texts[] = { what, a ? a : "–", b ? b : "–" };

  for (int i = 0; i < 3; i++)
    {
      GtkWidget *label = orr_make_label (texts[i], style ? style : i > 0 ? "numeric" : NULL);

      g_object_set (label, "max-width-chars", i > 0 ? 22 : 36, "xalign", i > 0 ? 1.0 : 0.0, "hexpand", i == 0,
                    "margin-top", style && self->n_rows > 0 ? 10 : 0, NULL);
      orr_set_tooltip (label, texts[i]);
      gtk_grid_attach (self->grid, label, i, self->n_rows, 1, 1);
    }
  self->n_rows++;
}

static void
add_results (Table *table, OrrProject *a, OrrProject *b, OrrTime time)
{
  g_autoptr (GArray) pairs = orr_project_pair_results (a, b, time);
  g_autofree char *title = g_strdup_printf (_("Results at %s"), orr_time_format (time).text);

  if (pairs->len > 0)
    add_row (table, "heading", title, "A", "B");
  for (guint i = 0; i < pairs->len; i++)
    {
      const OrrResultPair *pair = &g_array_index (pairs, OrrResultPair, i);
      g_autofree char *name =
          *pair->unit ? g_strdup_printf ("%s (%s)", pair->name, pair->unit) : g_strdup (pair->name);

      add_row (table, NULL, name,
               isfinite (pair->values[0]) ? orr_number_format_rounded (pair->values[0], DIGITS).text : NULL,
               isfinite (pair->values[1]) ? orr_number_format_rounded (pair->values[1], DIGITS).text : NULL);
    }
}

static void
add_disparities (Table *table, const OrrDisparities *found)
{
  g_autofree char *title =
      found->n_cells > 0 ? g_strdup_printf (_("Values that differ: %.0f (cells: %.0f)"),
                                               (double) found->n_values, (double) found->n_cells)
                         : g_strdup_printf (_("Values that differ: %.0f"), (double) found->n_values);

  add_row (table, "heading", title, found->n_values ? "A" : "", found->n_values ? "B" : "");
  for (guint i = 0; i < found->items->len; i++)
    {
      const OrrDisparity *item = &g_array_index (found->items, OrrDisparity, i);
      g_autofree char *name = g_strconcat (item->model, *item->model ? " · " : "", item->what, NULL);

      add_row (table, NULL, name, item->values[0], item->values[1]);
    }
  if (found->n_values > found->items->len)
    add_row (table, NULL, "…", "", "");
}

static void
fill_popover (OrrRivalryBar *self, OrrRivalry *rivalry)
{
  OrrTime time;
  const OrrDisparities *found = orr_rivalry_get_disparities (rivalry, &time);
  Table table = { g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 3, "margin-start", 6,
                                "margin-end", 6, "margin-top", 6, "margin-bottom", 6, "name", "differences",
                                NULL) };

  if (found)
    {
      add_results (&table, orr_session_get_project (self->session),
                   orr_session_get_project (orr_rivalry_get_other (rivalry)), time);
      add_disparities (&table, found);
    }
  else
    add_row (&table, NULL, _("Comparing…"), "", "");
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller), GTK_WIDGET (table.grid));
}

static void
update (OrrRivalryBar *self)
{
  OrrRivalry *rivalry = orr_rivalry_of (self->session);
  const char *verdict = orr_rivalry_get_verdict (rivalry);
  g_autofree char *names = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), orr_rivalry_get_other (rivalry) != NULL);
  if (!orr_rivalry_get_other (rivalry))
    return;
  names = g_strdup_printf (_("A: %s   B: %s"), orr_rivalry_get_name (rivalry, 0),
                              orr_rivalry_get_name (rivalry, 1));
  orr_update_label (self->names, names);
  orr_update_label (self->verdict, verdict ? verdict : _("Comparing…"));
  orr_set_tooltip (self->names, names);
  orr_set_tooltip (self->verdict, verdict);
  if (gtk_widget_get_visible (self->popover))
    fill_popover (self, rivalry);
}

static void
on_popover_toggled (OrrRivalryBar *self)
{
  orr_rivalry_want_disparities (orr_rivalry_of (self->session), gtk_widget_get_visible (self->popover));
  update (self);
}

static void
add (gpointer box, GtkWidget *widget, const char *action)
{
  g_object_set (widget, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
  if (action)
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (widget), action);
  gtk_box_append (box, widget);
}

static GtkWidget *
make_view_switch (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (box, "switcher");
  gtk_widget_set_valign (box, GTK_ALIGN_CENTER);
  add (box, gtk_toggle_button_new_with_label (_("A Only")), "win.compare-view::alone");
  add (box, gtk_toggle_button_new_with_label (_("Side by Side")), "win.compare-view::beside");
  add (box, gtk_toggle_button_new_with_label (_("Ghost")), "win.compare-view::ghost");
  return box;
}

GtkWidget *
orr_rivalry_bar_new (OrrSession *session)
{
  OrrRivalryBar *self = g_object_new (ORR_TYPE_RIVALRY_BAR, "spacing", 8, "visible", FALSE, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (orr_rivalry_of (session), "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->popover, "notify::visible", G_CALLBACK (on_popover_toggled), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
orr_rivalry_bar_finalize (GObject *object)
{
  g_object_unref (ORR_RIVALRY_BAR (object)->session);
  G_OBJECT_CLASS (orr_rivalry_bar_parent_class)->finalize (object);
}

static void
orr_rivalry_bar_class_init (OrrRivalryBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_rivalry_bar_finalize;
}

static void
orr_rivalry_bar_init (OrrRivalryBar *self)
{
  GtkWidget *texts =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);

  g_object_set (self, "css-classes", (const char *[]){ "horizontal", "notice", "bar", "calm", NULL }, NULL);
  gtk_box_append (GTK_BOX (texts), self->names = orr_make_label ("", "heading"));
  gtk_box_append (GTK_BOX (texts), self->verdict = orr_make_label ("", NULL));
  g_object_set (self->verdict, "wrap", TRUE, "lines", 2, "max-width-chars", 1, NULL);
  gtk_widget_set_name (self->names, "compared");
  gtk_widget_set_name (self->verdict, "first-difference");
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 520,
                    "propagate-natural-height", TRUE, "max-content-height", 300, NULL);
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", self->scroller, NULL);
  add (self, texts, NULL);
  add (self, gtk_button_new_with_label (_("Jump to First Difference")), "win.first-difference");
  add (self, g_object_new (GTK_TYPE_MENU_BUTTON, "label", _("Differences"), "popover", self->popover, NULL),
                           NULL);
  add (self, make_view_switch (), NULL);
  add (self, orr_make_icon_button ("orr-swap-symbolic", _("Swap A and B")), "win.swap-compared");
  add (self, orr_make_icon_button ("window-close-symbolic", _("Keep A and Drop B")), "win.drop-compared");
}
