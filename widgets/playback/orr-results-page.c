#include "orr-results-page.h"

#include "base/orr-output.h"
#include "base/orr-sentence.h"
#include "model/orr-measures.h"
#include "orr-compat.h"
#include "orr-probe.h"
#include "orr-stats-table.h"
#include "orr-ui.h"
#include "project/orr-statistician.h"
#include "trace/orr-stats-text.h"

#include <glib/gi18n.h>

#define TICK_MS 200

/* What a thread is given. */
typedef struct
{
  OrrStatistician *statistician;
  OrrReplay *replay;
  OrrJob job;
} Work;

struct _OrrResultsPage
{
  AdwBin parent_instance;
  GtkWidget *from, *until, *warm_up, *summary, *busy, *progress, *timing, *chart, *copy, *export, *message;
  OrrStatsTable *table;

  OrrSession *session;
  OrrStatsRequest request;
  char *ports[2];                /* between which messages are timed, as far as they have been chosen */
  OrrStatistician *statistician; /* NULL while it is at work, or out of date */
  guint64 revision;              /* of the document that it has */
  Work *work;                    /* or NULL */
  OrrStats *stats;
  gboolean is_due;
  guint tick;
};

G_DEFINE_FINAL_TYPE (OrrResultsPage, orr_results_page, ADW_TYPE_BIN)

static void
work_free (gpointer data)
{
  Work *self = data;

  g_clear_pointer (&self->statistician, orr_statistician_free);
  orr_replay_unref (self->replay);
  g_free (self);
}

static void
update_buttons (OrrResultsPage *self)
{
  const OrrStat *row = orr_stats_table_get_chosen (self->table);

  gtk_button_set_label (
      GTK_BUTTON (self->timing),
      self->ports[1] ? _("Stop Timing") : self->ports[0] ? _("Time To") : _("Time From"));
  gtk_widget_set_sensitive (
      self->timing, self->ports[1] || (row && (row->kind == ORR_STAT_INPUT || row->kind == ORR_STAT_OUTPUT)));
  gtk_widget_set_sensitive (self->chart, row && row->model != ORR_NONE);
  gtk_widget_set_sensitive (self->copy, self->stats && self->stats->rows->len > 0);
  gtk_widget_set_sensitive (self->export, self->stats && self->stats->rows->len > 0);
}

/* Takes @stats. Without them, or without rows, @reason stands in the table's place. */
static void
show (OrrResultsPage *self, OrrStats *stats, const char *reason)
{
  gboolean has_rows = stats && stats->rows->len > 0;
  g_autofree char *range = has_rows ? orr_stats_describe_range (stats) : NULL;
  g_autofree char *summary =
      range && stats->note ? g_strconcat (range, "; ", stats->note, NULL) : g_strdup (range);
  g_autofree char *sentence = orr_sentence_from_message (stats && stats->note ? stats->note : reason);

  g_clear_pointer (&self->stats, orr_stats_unref);
  self->stats = stats;
  orr_stats_table_set_stats (self->table, stats);
  orr_update_label (self->summary, summary ? summary : "");
  orr_update_label (self->message, has_rows ? "" : sentence);
  gtk_widget_set_visible (self->message, !has_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->table), has_rows);
  update_buttons (self);
}

static void
run_work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;
  GError *error = NULL;
  OrrStats *stats = orr_statistician_report (work->statistician, work->replay, &work->job, &error);

  if (stats)
    g_task_return_pointer (task, stats, (GDestroyNotify) orr_stats_unref);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrrResultsPage) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrStats) stats = g_task_propagate_pointer (G_TASK (result), &error);

  if (self->work != g_task_get_task_data (G_TASK (result)))
    return;
  self->statistician = g_steal_pointer (&self->work->statistician);
  self->work = NULL;
  gtk_widget_set_visible (self->busy, FALSE);
  show (self, g_steal_pointer (&stats),
        error ? error->message : _("Nothing here has states, ports or variables to measure."));
}

/* Gives up the work in hand, and all that was worked out for later. */
static void
abandon (OrrResultsPage *self)
{
  if (self->work)
    orr_job_cancel (&self->work->job);
  self->work = NULL;
  g_clear_pointer (&self->statistician, orr_statistician_free);
}

static void
start_work (OrrResultsPage *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrReplay *replay = project ? orr_project_get_replay (project) : NULL;
  g_autoptr (GTask) task = NULL;

  self->is_due = FALSE;
  if (!replay || (!replay->trace->run && replay->trace->n_rows == 0))
    {
      show (self, NULL, _("Run the scene or open a log, and its results appear here."));
      return;
    }
  if (!self->statistician)
    self->statistician = orr_statistician_new (orr_project_get_document (project), &self->request);
  self->work = g_new (Work, 1);
  *self->work = (Work){ g_steal_pointer (&self->statistician), orr_replay_ref ((OrrReplay *) replay) };
  task = g_task_new (NULL, NULL, on_worked, g_object_ref (self));
  g_task_set_task_data (task, self->work, work_free);
  g_task_run_in_thread (task, run_work);
}

/* Work starts at most once a tick, and shows its progress if it lasts longer than one. */
static gboolean
on_tick (gpointer data)
{
  OrrResultsPage *self = data;

  gtk_widget_set_visible (self->busy, self->work && !self->is_due);
  if (self->work)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                   orr_job_get_progress (&self->work->job));
  else if (self->is_due && gtk_widget_get_mapped (GTK_WIDGET (self)))
    start_work (self);
  else
    self->tick = 0;
  return self->tick != 0;
}

static void
wake (OrrResultsPage *self)
{
  if (self->tick || !self->session || !self->is_due || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->tick = g_timeout_add (TICK_MS, on_tick, self);
  if (!self->stats && !self->work)
    start_work (self);
}

static void
on_cancel (OrrResultsPage *self)
{
  abandon (self);
  self->is_due = FALSE;
  gtk_widget_set_visible (self->busy, FALSE);
  show (self, NULL, _("Cancelled. Press Enter in a field of the range to start again."));
}

/* An empty field leaves @time as it is. */
static gboolean
read_field (OrrResultsPage *self, GtkWidget *field, OrrTime *time)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (field))));
  g_autoptr (GError) error = NULL;
  gboolean is_sound = !*text || orr_time_parse (text, time, &error);

  orr_set_style (field, "error", !is_sound);
  if (!is_sound)
    show (self, NULL, error->message);
  return is_sound;
}

static void
on_range_entered (OrrResultsPage *self)
{
  OrrStatsRequest request = {
    { .is_thorough = TRUE, .entrance = self->ports[1] ? self->ports[0] : NULL, .exit = self->ports[1] },
    ORR_TIME_END,
    -1
  };

  abandon (self);
  self->is_due = read_field (self, self->from, &request.audit.from) &&
                 read_field (self, self->until, &request.until) &&
                 read_field (self, self->warm_up, &request.warm_up);
  if (!self->is_due)
    return;
  request.audit.from = MIN (request.audit.from, ORR_TIME_MAX);
  self->request = request;
  wake (self);
}

static void
forget_ports (OrrResultsPage *self)
{
  self->request.audit.entrance = self->request.audit.exit = NULL;
  g_clear_pointer (&self->ports[0], g_free);
  g_clear_pointer (&self->ports[1], g_free);
}

static void
on_timing (OrrResultsPage *self)
{
  const OrrStat *row = orr_stats_table_get_chosen (self->table);

  if (self->ports[1])
    forget_ports (self);
  else
    self->ports[self->ports[0] != NULL] = g_strconcat (row->component, ".", row->name, NULL);
  update_buttons (self);
  if (self->ports[0] && !self->ports[1])
    orr_session_notify (self->session, "%s",
                        _("Now choose the port at which messages leave, and press Time To"));
  else
    on_range_entered (self);
}

static void
on_changed (OrrResultsPage *self, OrrChanged what)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  OrrTime warm_up = what & ORR_CHANGED_DOCUMENT ? orr_document_get_warm_up (document) : -1;

  if (warm_up >= 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->warm_up),
                                    warm_up > 0 ? orr_time_format_length (warm_up).text : _("none"));
  if (what & ORR_CHANGED_PROJECT)
    {
      gtk_editable_set_text (GTK_EDITABLE (self->from), "");
      gtk_editable_set_text (GTK_EDITABLE (self->until), "");
      gtk_editable_set_text (GTK_EDITABLE (self->warm_up), "");
      forget_ports (self);
      show (self, NULL, "");
      on_range_entered (self);
    }
  else if (self->revision != orr_document_get_revision (document))
    {
      abandon (self);
      self->is_due = TRUE;
    }
  self->revision = orr_document_get_revision (document);
  self->is_due |= (what & (ORR_CHANGED_REPLAY | ORR_CHANGED_GREW)) != 0;
  wake (self);
}

static void
on_chosen (OrrResultsPage *self)
{
  const OrrStat *row = orr_stats_table_get_chosen (self->table);
  const OrrRun *run = orr_project_get_trace (orr_session_get_project (self->session))->run;
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), row->node);

  update_buttons (self);
  if (!node || !node->parent)
    return;
  orr_session_select (self->session, node, ORR_NONE);
  if (run && row->model < run->entities->len)
    orr_session_choose_entity (self->session, orr_run_get_entity (run, row->model)->key);
}

static void
on_chart (OrrResultsPage *self)
{
  const OrrStat *row = orr_stats_table_get_chosen (self->table);
  g_autofree char *name = NULL;
  const char *shows;

  if (!row || row->model == ORR_NONE)
    return;
  shows = orr_stat_find_source (row, &name);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.chart", "(uss)", row->model, shows, name);
}

static void
on_copy (OrrResultsPage *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_stats_append_csv (self->stats, TRUE, text);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text->str);
  orr_session_notify (self->session, "%s", _("Copied the table"));
}

static void
export_to (gpointer owner, const char *path)
{
  OrrResultsPage *self = owner;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;

  if (!self->stats)
    return;
  orr_stats_append_csv (self->stats, FALSE, text);
  if (orr_replay_check_target (orr_project_get_replay (orr_session_get_project (self->session)), path,
                               &error) &&
      orr_output_save (path, text->str, text->len, &error))
    orr_session_notify (self->session, _("Exported %s"), name);
  else
    orr_show_error (self, _("Could Not Export"), error->message);
}

static void
on_export (OrrResultsPage *self)
{
  orr_choose_target (self, _("Export Results"), "results.csv", export_to);
}

static char *
answer (gpointer widget, const char *question)
{
  OrrResultsPage *self = widget;
  GString *out;

  if (!g_str_equal (question, "stats"))
    return NULL;
  out = g_string_new (self->stats ? NULL : "{}");
  if (self->stats)
    orr_stats_append_json (self->stats, out);
  return g_string_free (out, FALSE);
}

void
orr_results_page_set_session (OrrResultsPage *self, OrrSession *session)
{
  static const OrrProbe probe = { NULL, answer };

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_changed), self);
  orr_probe_offer (self, &probe);
}

static void
orr_results_page_dispose (GObject *object)
{
  OrrResultsPage *self = ORR_RESULTS_PAGE (object);

  abandon (self);
  forget_ports (self);
  g_clear_handle_id (&self->tick, g_source_remove);
  g_clear_pointer (&self->stats, orr_stats_unref);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_RESULTS_PAGE);
  G_OBJECT_CLASS (orr_results_page_parent_class)->dispose (object);
}

static void
orr_results_page_class_init (OrrResultsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_STATS_TABLE);
  G_OBJECT_CLASS (klass)->dispose = orr_results_page_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-results-page.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, from);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, until);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, warm_up);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, summary);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, busy);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, progress);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, chart);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, timing);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, copy);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, export);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, message);
  gtk_widget_class_bind_template_child (widget_class, OrrResultsPage, table);
  gtk_widget_class_bind_template_callback (widget_class, wake);
  gtk_widget_class_bind_template_callback (widget_class, on_range_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_chart);
  gtk_widget_class_bind_template_callback (widget_class, on_timing);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
}

static void
orr_results_page_init (OrrResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
