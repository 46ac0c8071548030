#include "orr-why-pane.h"

#include "base/orr-text.h"
#include "orr-menus.h"
#include "orr-probe.h"
#include "orr-session-run.h"
#include "orr-ui.h"
#include "orr-why-row.h"
#include "orr-why-search.h"

#include <glib/gi18n.h>

#define STEPS_AT_ONCE 25
#define PROGRESS_MS 100

struct _OrrWhyPane
{
  GtkBox parent_instance;
  OrrSession *session;
  OrrWhySearch *search; /* NULL while it is empty, as is the next */
  OrrTrace *trace;
  OrrWhyRow *last; /* of the main line */
  guint n_wanted;  /* more steps of that */
  gboolean is_inferred, is_outdated;
  guint progress_source;
  GtkListBox *list;
  GtkWidget *note, *more, *busy, *progress;
};

G_DEFINE_FINAL_TYPE (OrrWhyPane, orr_why_pane, GTK_TYPE_BOX)

static OrrWhyRow *
get_row (OrrWhyPane *self, int index)
{
  return (OrrWhyRow *) gtk_list_box_get_row_at_index (self->list, index);
}

/* A quick search never shows its bar. */
static gboolean
show_progress (gpointer data)
{
  OrrWhyPane *self = data;

  gtk_widget_set_visible (self->busy, TRUE);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                 orr_why_search_get_progress (self->search));
  return G_SOURCE_CONTINUE;
}

static void
update (OrrWhyPane *self)
{
  gboolean is_busy = self->search && orr_why_search_is_busy (self->search);
  gboolean is_paused = self->search && orr_why_search_is_paused (self->search);

  orr_update_label (self->note, self->is_outdated ? _("Of an earlier run or log. Ask again.")
                                                  : self->is_inferred
                    ? _("Inferred from messages and times")
                    : _("Exact, latest first"));
  orr_set_style (self->note, "warning", self->is_outdated || self->is_inferred);
  gtk_button_set_label (GTK_BUTTON (self->more), is_paused ? _("Go On") : _("Show Earlier Steps"));
  gtk_widget_set_visible (self->more,
                          is_paused || (!is_busy && self->last && orr_why_step_get_next (self->last->step)));
  if (is_busy && !self->progress_source)
    self->progress_source = g_timeout_add (PROGRESS_MS, show_progress, self);
  if (is_busy)
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  gtk_widget_set_visible (self->busy, FALSE);
}

static gboolean
is_shown (OrrWhyRow *row)
{
  for (row = row->effect; row; row = row->effect)
    if (!orr_why_row_is_unfolded (row))
      return FALSE;
  return TRUE;
}

static void on_toggled (OrrWhyPane *self, OrrWhyRow *row);

static OrrWhyRow *
add_row (OrrWhyPane *self, OrrWhyRow *effect, const OrrWhyCause *cause, int index)
{
  OrrWhyRow *row = orr_why_row_new (effect, cause);

  g_signal_connect_swapped (row, "toggled", G_CALLBACK (on_toggled), self);
  gtk_list_box_insert (self->list, GTK_WIDGET (row), index);
  return row;
}

static void
on_toggled (OrrWhyPane *self, OrrWhyRow *row)
{
  int index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)) + 1;

  for (guint i = row->step->causes->len; !row->has_children && i-- > orr_why_row_get_first_folded (row);)
    {
      const OrrWhyCause *cause = orr_why_step_get_cause (row->step, i);
      OrrWhyRow *child = add_row (self, row, cause, index);

      if (cause->lead.kind != ORR_LEAD_NONE)
        orr_why_search_add (self->search, &cause->lead, child, TRUE);
    }
  row->has_children = TRUE;
  for (; (row = get_row (self, index)) && row->effect; index++)
    gtk_widget_set_visible (GTK_WIDGET (row), is_shown (row));
  update (self);
}

static void
go_on (OrrWhyPane *self)
{
  const OrrLead *next = orr_why_step_get_next (self->last->step);

  if (!next)
    self->n_wanted = 0;
  if (self->n_wanted > 0)
    orr_why_search_add (self->search, next, NULL, FALSE);
}

static void
on_found (gpointer owner, gpointer target, OrrWhyStep *step)
{
  OrrWhyPane *self = owner;

  self->is_inferred |= step->is_inferred;
  orr_why_row_set_step (target ? target : (self->last = add_row (self, NULL, NULL, -1)), step);
  if (!target)
    {
      self->n_wanted--;
      go_on (self);
    }
  update (self);
}

static void
show_more (OrrWhyPane *self)
{
  if (self->n_wanted == 0 && !orr_why_search_is_paused (self->search))
    {
      self->n_wanted = STEPS_AT_ONCE;
      go_on (self);
    }
  orr_why_search_resume (self->search);
  update (self);
}

static void
on_cancel (OrrWhyPane *self)
{
  orr_why_search_pause (self->search);
  update (self);
}

static void
select_subject (OrrWhyPane *self, const OrrWhyStep *step)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrStage *stage = orr_project_get_stage (project);
  const OrrNode *node =
      step->cell == ORR_NONE ? orr_document_lookup (orr_project_get_document (project), step->node) : NULL;
  guint32 actor = step->model != ORR_NONE ? stage->model_actors[step->model] : ORR_NONE;
  const OrrNode *model = actor != ORR_NONE ? orr_stage_get_actor (stage, actor)->node : NULL;
  OrrId key = model ? orr_stage_get_actor (stage, actor)->key : 0;

  if (node)
    orr_session_reveal (self->session, node, NULL);
  else if (model && model->parent)
    orr_session_select (self->session, model, step->cell);
  if (key)
    orr_session_choose_entity (self->session, key);
}

static void
go_to (OrrWhyPane *self, OrrWhyRow *row)
{
  const OrrWhyStep *step = row && !self->is_outdated && self->search ? row->step : NULL;

  if (!step)
    return;
  if (step->playhead.time > orr_trace_locate_row (self->trace, step->playhead.row).time)
    orr_session_seek (self->session, step->playhead.time);
  else
    orr_session_seek_row (self->session, step->playhead.row);
  select_subject (self, step);
  if (row == self->last && row != get_row (self, 0) && !orr_why_search_is_paused (self->search))
    show_more (self);
}

static gboolean
on_key (OrrWhyPane *self, guint key)
{
  OrrWhyRow *row = (OrrWhyRow *) gtk_list_box_get_selected_row (self->list);

  if (key == GDK_KEY_Escape && self->search)
    on_cancel (self);
  else if (!row || (key != GDK_KEY_Left && key != GDK_KEY_Right))
    return FALSE;
  else if (key == GDK_KEY_Left && row->effect && !orr_why_row_is_unfolded (row))
    {
      gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row->effect));
      gtk_widget_grab_focus (GTK_WIDGET (row->effect));
    }
  else
    orr_why_row_set_unfolded (row, key == GDK_KEY_Right);
  return TRUE;
}

static void
forget (OrrWhyPane *self)
{
  g_clear_pointer (&self->search, orr_why_search_abandon);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->trace, orr_trace_unref);
  self->last = NULL;
  self->n_wanted = 0;
  self->is_outdated = FALSE;
}

static void
empty (OrrWhyPane *self)
{
  forget (self);
  for (OrrWhyRow *row; (row = get_row (self, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
}

static void
on_close (OrrWhyPane *self)
{
  empty (self);
  g_signal_emit_by_name (self, "closed");
}

void
orr_why_pane_show (OrrWhyPane *self, OrrWhyStep *head)
{
  const OrrProject *project = orr_session_get_project (self->session);

  empty (self);
  self->is_inferred = head->is_inferred;
  self->trace = orr_trace_ref (orr_project_get_replay (project)->trace);
  self->last = add_row (self, NULL, NULL, -1);
  orr_why_row_set_step (self->last, head);
  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (self->last));
  gtk_widget_grab_focus (GTK_WIDGET (self->last));
  self->search = orr_why_search_new (project, on_found, self);
  show_more (self);
}

/* A run or a log that grows keeps its heap, and its rows their numbers. */
static void
on_session_changed (OrrWhyPane *self, OrrChanged what)
{
  const OrrTrace *trace = orr_project_get_trace (orr_session_get_project (self->session));

  if (!self->search || !(what & (ORR_CHANGED_REPLAY | ORR_CHANGED_RUN)))
    return;
  self->is_outdated = trace->heap != self->trace->heap || trace->n_rows < self->trace->n_rows;
  if (what & ORR_CHANGED_PROJECT)
    on_close (self);
  else
    update (self);
}

/* "why" gives the note, whether it is busy, and each row that shows as its time, its text and its detail. */
static char *
answer (gpointer widget, const char *question)
{
  OrrWhyPane *self = widget;
  GString *out;

  if (!g_str_equal (question, "why"))
    return NULL;
  out = g_string_new ("{\"note\":");
  orr_text_append_json (out, gtk_label_get_text (GTK_LABEL (self->note)));
  g_string_append_printf (out, ",\"busy\":%d,\"rows\":[",
                          self->search && orr_why_search_is_busy (self->search));
  for (int i = 0; get_row (self, i); i++)
    {
      OrrWhyRow *row = get_row (self, i);
      GtkWidget *labels[] = { row->time, row->text, row->detail };

      for (guint k = 0; is_shown (row) && k < G_N_ELEMENTS (labels); k++)
        orr_text_append_json (g_string_append (out, k > 0   ? ","
                                                    : i > 0 ? "],["
                                                            : "["),
                              gtk_label_get_text (GTK_LABEL (labels[k])));
    }
  return g_string_free (g_string_append (out, get_row (self, 0) ? "]]}" : "]}"), FALSE);
}

GtkWidget *
orr_why_pane_new (OrrSession *session)
{
  static const OrrProbe probe = { .answer = answer };
  OrrWhyPane *self =
      g_object_new (ORR_TYPE_WHY_PANE, "orientation", GTK_ORIENTATION_VERTICAL, "name", "why", NULL);

  self->session = session;
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  orr_probe_offer (self, &probe);
  return GTK_WIDGET (self);
}

static void
orr_why_pane_dispose (GObject *object)
{
  forget (ORR_WHY_PANE (object));
  G_OBJECT_CLASS (orr_why_pane_parent_class)->dispose (object);
}

static void
orr_why_pane_class_init (OrrWhyPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_why_pane_dispose;
  g_signal_new ("closed", ORR_TYPE_WHY_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* @content, and a button after it. */
static GtkWidget *
make_bar (OrrWhyPane *self, GtkWidget *content, GtkWidget *button, GCallback on_clicked)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  g_object_set (content, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (button, "clicked", on_clicked, self);
  gtk_widget_add_css_class (bar, "bar");
  gtk_box_append (GTK_BOX (bar), content);
  gtk_box_append (GTK_BOX (bar), button);
  return bar;
}

static GtkWidget *
make_list (OrrWhyPane *self)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  orr_set_accessible_name (self->list, _("Chain of causes"));
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (go_to), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (go_to), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self->list), keys);
  orr_menus_claim_keys (self->list, "Up Down Left Right Home End Page_Up Page_Down Return Escape");
  self->more = g_object_new (GTK_TYPE_BUTTON, "name", "why-more", "halign", GTK_ALIGN_CENTER, "margin-top", 6,
                             "margin-bottom", 10, NULL);
  g_signal_connect_swapped (self->more, "clicked", G_CALLBACK (show_more), self);
  gtk_box_append (GTK_BOX (content), GTK_WIDGET (self->list));
  gtk_box_append (GTK_BOX (content), self->more);
  return g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", content, NULL), NULL);
}

static void
orr_why_pane_init (OrrWhyPane *self)
{
  self->note = orr_make_label ("", "note");
  self->progress = gtk_progress_bar_new ();
  self->busy =
      make_bar (self, self->progress, gtk_button_new_with_label (_("Cancel")), G_CALLBACK (on_cancel));
  gtk_widget_set_visible (self->busy, FALSE);
  g_object_set (self, "hexpand", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "why");
  gtk_box_append (GTK_BOX (self),
                  make_bar (self, self->note,
                            orr_make_icon_button ("window-close-symbolic", _("Close the Chain")),
                                                  G_CALLBACK (on_close)));
  gtk_box_append (GTK_BOX (self), make_list (self));
  gtk_box_append (GTK_BOX (self), self->busy);
}
