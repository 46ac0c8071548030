#include "orr-chart-private.h"

#include "base/orr-array.h"
#include "orr-membership.h"
#include "orr-rivalry.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define NARROWEST_CARD 340
#define LOWEST_CARD 190
#define GAP 8

G_DEFINE_FINAL_TYPE (OrrChartPage, orr_chart_page, GTK_TYPE_BOX)

OrrDocument *
orr_chart_page_get_free_document (OrrChartPage *self)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return document && !orr_document_is_editing (document) &&
                 !orr_membership_is_read_only (orr_membership_of (self->session))
             ? document
             : NULL;
}

OrrReplay *
orr_chart_page_get_other (OrrChartPage *self, const char **name)
{
  OrrSession *other = orr_rivalry_get_other (orr_rivalry_of (self->session));

  if (other && name)
    *name = orr_rivalry_get_name (orr_rivalry_of (self->session), 1);
  return other ? (OrrReplay *) orr_project_get_replay (orr_session_get_project (other)) : NULL;
}

static OrrChartCard *
find_card (const GPtrArray *cards, OrrId chart)
{
  for (guint i = 0; i < cards->len; i++)
    if (((OrrChartCard *) cards->pdata[i])->chart == chart)
      return cards->pdata[i];
  return NULL;
}

/* Charts are stacked for as long as they all fit, so that their times line up. */
static guint
count_columns (OrrChartPage *self)
{
  guint most = (guint) MAX (gtk_widget_get_width (self->scroller) / (NARROWEST_CARD + GAP), 1);
  guint n_rows = (guint) MAX (gtk_widget_get_height (self->scroller) / (LOWEST_CARD + GAP), 1);

  return CLAMP ((self->cards->len + n_rows - 1) / n_rows, 1, MIN (most, 3));
}

static void
lay_out (OrrChartPage *self)
{
  guint n_columns = self->n_columns = count_columns (self);

  g_return_if_fail (n_columns > 0);
  for (guint i = 0; i < self->cards->len; i++)
    {
      GtkWidget *card = self->cards->pdata[i];
      guint column = i % n_columns;

      if (!gtk_widget_get_parent (card))
        gtk_grid_attach (GTK_GRID (self->grid), card, 0, 0, 1, 1);
      g_object_set (gtk_layout_manager_get_layout_child (gtk_widget_get_layout_manager (self->grid), card),
                    "column", column, "row", i / n_columns, "column-span",
                    i + 1 < self->cards->len ? 1 : n_columns - column, NULL);
    }
}

static gboolean
on_resized_idle (gpointer data)
{
  OrrChartPage *self = data;
  OrrChartCard *wanted = find_card (self->cards, self->wanted);
  graphene_rect_t bounds;

  self->layout_source = 0;
  if (count_columns (self) != self->n_columns)
    lay_out (self);
  else if (wanted && gtk_widget_compute_bounds (GTK_WIDGET (wanted), self->grid, &bounds) &&
           bounds.size.height > 0)
    {
      gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                                 bounds.origin.y, bounds.origin.y + bounds.size.height + 2 * GAP);
      self->wanted = 0;
    }
  return G_SOURCE_REMOVE;
}

static void
on_resized (OrrChartPage *self)
{
  if (!self->layout_source && self->session)
    self->layout_source = g_idle_add (on_resized_idle, self);
}

/* Charts come before the models, of which there may be very many. */
static void
sync_cards (OrrChartPage *self, gboolean keeps_cards)
{
  const OrrNode *root = orr_document_get_root (orr_session_get_document (self->session));
  g_autoptr (GPtrArray) old = self->cards;
  guint n_charts = orr_document_tally (orr_session_get_document (self->session), orr_node_is_chart);

  self->cards = g_ptr_array_new ();
  for (guint i = 0; self->cards->len < n_charts && i < orr_node_count_children (root); i++)
    if (orr_node_is_chart (orr_node_get_child (root, i)))
      {
        OrrChartCard *card = keeps_cards ? find_card (old, orr_node_get_child (root, i)->id) : NULL;

        g_ptr_array_remove (old, card);
        g_ptr_array_add (self->cards,
                         card ? card : orr_chart_card_new (self, orr_node_get_child (root, i)->id));
      }
  for (guint i = 0; i < old->len; i++)
    {
      orr_chart_card_retire (old->pdata[i]);
      gtk_grid_remove (GTK_GRID (self->grid), old->pdata[i]);
    }
  for (guint i = 0; i < self->cards->len; i++)
    gtk_widget_set_size_request (self->cards->pdata[i], -1, LOWEST_CARD);
  lay_out (self);
  gtk_widget_set_visible (self->emptiness, self->cards->len == 0);
  gtk_widget_set_visible (self->zoomers, self->cards->len > 0);
}

static void
on_session_changed (OrrChartPage *self, OrrChanged what)
{
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (what & ORR_CHANGED_STRUCTURE)
    sync_cards (self, !(what & ORR_CHANGED_PROJECT));
  if (what & ORR_CHANGED_PROJECT)
    orr_chart_page_zoom (self, 0, 0);
  if (what & (ORR_CHANGED_REPLAY | ORR_CHANGED_PLAYHEAD))
    orr_chart_page_settle_range (self, (what & ORR_CHANGED_PLAYHEAD) != 0);
  if ((what & ORR_CHANGED_SELECTION) && selection &&
      (orr_node_is_chart (selection) || selection->type == &orr_chart_series_type))
    self->current = orr_node_is_chart (selection) ? selection->id : selection->parent->id;
  for (guint i = 0; i < self->cards->len; i++)
    {
      OrrChartCard *card = self->cards->pdata[i];

      if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_GREW | ORR_CHANGED_STATES))
        orr_chart_card_refresh (card);
      if (what & ORR_CHANGED_PLAYHEAD)
        gtk_widget_queue_draw (card->canvas);
      if (what & (ORR_CHANGED_SELECTION | ORR_CHANGED_STRUCTURE))
        orr_set_style (card, "selected",
                       selection && orr_node_is_within (selection, orr_chart_card_get_node (card)));
    }
}

static void
on_rivalry_changed (OrrChartPage *self)
{
  for (guint i = 0; i < self->cards->len; i++)
    orr_chart_card_refresh (self->cards->pdata[i]);
}

void
orr_chart_page_add_topics (OrrChartPage *self, const GArray *topics, OrrId chart)
{
  OrrDocument *document = orr_chart_page_get_free_document (self);
  const OrrNode *node =
      document ? orr_topics_add_to_chart (topics, document, orr_document_lookup (document, chart)) : NULL;

  if (!node)
    {
      orr_session_notify (self->session, "%s",
                          document ? _("The chart shows that already") : _("Charts cannot be changed now"));
      return;
    }
  self->current = node->id;
  self->wanted = chart ? 0 : node->id;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-editor", "s", "charts");
}

static void
choose_topics (OrrChartPage *self, const OrrNode *node, guint32 actor, int kind, GArray *topics)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrStage *stage = orr_project_get_stage (project);
  gboolean is_selected = node == orr_session_get_selection (self->session);
  g_autoptr (GArray) chosen = NULL;

  if (actor == ORR_NONE)
    actor = orr_stage_find_actor (stage, node);
  if (actor != ORR_NONE && orr_stage_get_actor (stage, actor)->is_spare)
    actor = orr_stage_find_performer (stage, node);
  chosen = orr_topics_choose (project, actor, node,
                              is_selected ? orr_session_get_selected_cell (self->session) : ORR_NONE, kind);
  g_array_append_vals (topics, chosen->data, chosen->len);
}

static void
unpack (OrrChartPage *self, const OrrCargo *cargo, int kind, GArray *topics)
{
  const OrrStage *stage = orr_project_get_stage (orr_session_get_project (self->session));
  const OrrNode *node = orr_document_lookup (stage->in.document, cargo->node);
  gboolean is_of_selection = cargo->model == ORR_NONE;
  guint32 actor = is_of_selection ? orr_session_get_selected_actor (self->session)
                  : cargo->model < stage->in.trace->models->len ? stage->model_actors[cargo->model]
                                                                : ORR_NONE;
  guint32 cell = is_of_selection ? orr_session_get_selected_cell (self->session) : ORR_NONE;
  OrrTopic topic;

  /* The debugger stays on a model that is no longer selected. */
  if (is_of_selection && actor == ORR_NONE && orr_session_get_subject (self->session))
    actor = orr_stage_find_actor (stage, orr_session_get_subject (self->session));
  if (node)
    choose_topics (self, node, is_of_selection ? ORR_NONE : actor, kind, topics);
  else if (actor != ORR_NONE && cargo->shows < 0)
    choose_topics (self, orr_stage_get_actor (stage, actor)->node, actor, kind, topics);
  else if (actor != ORR_NONE)
    {
      topic = orr_topic_make (stage, actor, cell != ORR_NONE ? ORR_SHOWS_CELLS : (OrrShows) cargo->shows,
                              cargo->name, cell);
      g_array_append_val (topics, topic);
    }
}

void
orr_chart_page_add (OrrChartPage *self, const OrrCargo *cargo, OrrId chart)
{
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), chart);
  g_autoptr (GArray) topics = orr_array_new (sizeof (OrrTopic), NULL);
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self->session);
  int kind = node ? (int) orr_node_get (node, "kind")->integer : -1;

  if (cargo)
    unpack (self, cargo, kind, topics);
  for (guint i = 0; !cargo && i < selection->len && topics->len < ORR_MAX_ADDED_TOPICS; i++)
    choose_topics (self, selection->pdata[i], ORR_NONE, kind, topics);
  if (topics->len > 0)
    orr_chart_page_add_topics (self, topics, chart);
  else
    orr_session_notify (self->session, "%s", _("That has no variables, ports, states or cells to chart"));
}

void
orr_chart_page_pick (OrrChartPage *self)
{
  gtk_menu_button_popup (GTK_MENU_BUTTON (self->adder));
}

OrrExportOrder *
orr_chart_page_order_export (OrrChartPage *self)
{
  OrrExportOptions options = { .limited = self->is_zoomed, .from = self->from, .until = self->until };
  g_autofree char *number = NULL;
  guint index = 0;

  if (self->cards->len == 0)
    return NULL;
  g_ptr_array_find (self->cards, find_card (self->cards, self->current), &index);
  options.chart = number = g_strdup_printf ("#%u", index + 1);
  options.compared = orr_chart_page_get_other (self, &options.compared_name);
  return orr_export_order_new (&options);
}

static void
on_zoom_clicked (OrrChartPage *self, GtkWidget *button)
{
  orr_chart_page_zoom (self,
                       button == self->whole                  ? 0
                       : gtk_widget_get_prev_sibling (button) ? 2
                                                              : 0.5,
                       orr_project_get_playhead (orr_session_get_project (self->session)).time);
}

static GtkWidget *
add_zoomer (OrrChartPage *self, const char *icon, const char *tooltip)
{
  GtkWidget *button = orr_make_icon_button (icon, tooltip);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_zoom_clicked), self);
  gtk_box_append (GTK_BOX (self->zoomers), button);
  return button;
}

static GtkWidget *
make_bar (OrrChartPage *self)
{
  GtkWidget *bar =
      g_object_new (GTK_TYPE_BOX, "spacing", GAP, "css-classes", (const char *[]){ "chart-bar", NULL }, NULL);

  gtk_box_append (GTK_BOX (bar), self->adder = orr_chart_picker_new (self, 0));
  gtk_box_append (GTK_BOX (bar), self->range = orr_make_label ("", "dim-label"));
  gtk_box_append (GTK_BOX (bar), self->zoomers = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  g_object_set (self->range, "hexpand", TRUE, "xalign", 1.0, NULL);
  gtk_widget_add_css_class (self->range, "numeric");
  add_zoomer (self, "zoom-out-symbolic", _("Zoom Out in Time (−)"));
  add_zoomer (self, "zoom-in-symbolic", _("Zoom In on the Playhead (+, or Ctrl and the Wheel)"));
  self->whole = add_zoomer (self, "zoom-fit-best-symbolic", _("Chart the Whole Run (0)"));
  gtk_widget_set_sensitive (self->whole, FALSE);
  return bar;
}

static GtkWidget *
make_body (OrrChartPage *self)
{
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "vexpand", TRUE, NULL);

  self->grid = g_object_new (GTK_TYPE_GRID, "row-homogeneous", TRUE, "column-homogeneous", TRUE,
                             "row-spacing", GAP, "column-spacing", GAP, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "hscrollbar-policy",
                                 GTK_POLICY_EXTERNAL, NULL);
  self->emptiness = g_object_new (
      ADW_TYPE_STATUS_PAGE, "icon-name", "orr-chart-symbolic", "title",
      _("No Charts Yet"), "description",
         _("Drag a model, a variable, a port or a state here from the tree, the inspector or the debugger, or choose Add a Chart."),
            "css-classes", (const char *[]){ "compact", NULL }, NULL);
  self->landing = g_object_new (GTK_TYPE_LABEL, "label",
                                _("Drop here for a new chart"), "valign", GTK_ALIGN_END, "visible", FALSE,
                                   "css-classes", (const char *[]){ "chart-landing", NULL }, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->scroller);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->emptiness);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->landing);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                           "changed", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                           "changed", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  return overlay;
}

OrrChartPage *
orr_chart_page_new (OrrSession *session)
{
  OrrChartPage *self = g_object_new (ORR_TYPE_CHART_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  gtk_box_append (GTK_BOX (self), make_bar (self));
  gtk_box_append (GTK_BOX (self), make_body (self));
  orr_chart_page_offer_probe (self);
  g_signal_connect_object (orr_rivalry_of (session), "changed", G_CALLBACK (on_rivalry_changed), self,
                           G_CONNECT_SWAPPED);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  return self;
}

static void
orr_chart_page_dispose (GObject *object)
{
  OrrChartPage *self = ORR_CHART_PAGE (object);

  while (self->cards->len > 0)
    orr_chart_card_retire (g_ptr_array_remove_index (self->cards, self->cards->len - 1));
  g_clear_handle_id (&self->layout_source, g_source_remove);
  g_clear_weak_pointer (&self->target);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_chart_page_parent_class)->dispose (object);
}

static void
orr_chart_page_finalize (GObject *object)
{
  g_ptr_array_unref (ORR_CHART_PAGE (object)->cards);
  G_OBJECT_CLASS (orr_chart_page_parent_class)->finalize (object);
}

static void
orr_chart_page_class_init (OrrChartPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_chart_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_chart_page_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "charts");
}

static void
orr_chart_page_init (OrrChartPage *self)
{
  self->cards = g_ptr_array_new ();
}
