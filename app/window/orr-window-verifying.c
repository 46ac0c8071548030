#include "orr-window-verifying.h"

#include "base/orr-error.h"
#include "base/orr-sentence.h"
#include "model/orr-claim-edit.h"
#include "orr-session-proof.h"
#include "orr-session-run.h"
#include "orr-verify-pane.h"
#include "orr-window-world.h"

#include <glib/gi18n.h>

/* Properties: asking and verifying them, and showing a counterexample or a run's violation. */

typedef struct
{
  OrrWindow *window;
  OrrVerifyPane *pane;
  OrrNoticeBar *notice;
  char *witness; /* what the notice says of the last that was opened */
} Verifying;

typedef struct
{
  OrrDocument *document;
  OrrAssets *assets;
  OrrVerifyOptions options;
  OrrVerification *result;
} Search;

static void
search_free (gpointer data)
{
  g_autofree Search *self = data;

  g_clear_pointer (&self->result, orr_verification_free);
  orr_assets_free (self->assets);
  orr_document_free (self->document);
}

static void
run_search (gpointer data, OrrJob *job, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  Search *self = data;

  self->options.sim = (OrrSimOptions){ .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets };
  if ((self->result = orr_verify (self->document, &self->options, job, problems)) ||
      !orr_job_check (job, error))
    return;
  for (guint i = 0; i < problems->len && !*error; i++)
    if (((const OrrProblem *) problems->pdata[i])->severity == ORR_SEVERITY_ERROR)
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", ((const OrrProblem *) problems->pdata[i])->message);
}

static const OrrRun *
get_current_run (Verifying *self)
{
  OrrProject *project = orr_window_get_project (self->window);

  return orr_project_is_run_stale (project) ? NULL : orr_project_get_trace (project)->run;
}

static const OrrSighting *
find_violation (Verifying *self)
{
  const OrrRun *run = get_current_run (self);

  for (guint i = 0; run && run->sightings && i < run->sightings->len; i++)
    if (g_array_index (run->sightings, OrrSighting, i).is_violation)
      return &g_array_index (run->sightings, OrrSighting, i);
  return NULL;
}

static const OrrFinding *
find_counterexample (Verifying *self)
{
  const OrrVerification *result = orr_verify_pane_get_result (self->pane);

  for (guint i = 0; result && i < result->findings->len; i++)
    if (g_array_index (result->findings, OrrFinding, i).trace &&
        g_array_index (result->findings, OrrFinding, i).answer == ORR_ANSWER_FAILS)
      return &g_array_index (result->findings, OrrFinding, i);
  return NULL;
}

/* A run that ends in a deadlock has a notice of its own. */
static void
update_notice (Verifying *self)
{
  const OrrRun *run = get_current_run (self);
  const OrrSighting *violation = find_violation (self);
  gboolean is_told =
      violation && run->ending.kind == ORR_ENDING_DEADLOCK && run->ending.time == violation->playhead.time;
  g_autofree char *text = violation && !is_told ? orr_sentence_from_message (violation->message) : NULL;

  orr_notice_bar_set (self->notice, run && run->is_witness && self->witness
                      ? (OrrNotice){ self->witness, { { _("Leave"), "win.reset-run" } } }
                                     : (OrrNotice){ text, { { _("Show"), "win.show-violation" } } });
}

static void
update (Verifying *self)
{
  OrrWindow *window = self->window;
  gboolean can_run =
      orr_pilot_can_run (orr_session_get_pilot (window->session)) && !orr_window_get_replica (window);

  orr_window_enable (window, "verify", can_run && !orr_verify_pane_is_busy (self->pane));
  orr_window_enable (window, "ask", can_run);
  orr_window_enable (window, "show-counterexample", find_counterexample (self) != NULL);
  orr_window_enable (window, "show-violation", find_violation (self) != NULL);
  update_notice (self);
}

static void
on_searched (gpointer owner, gpointer data, const GError *error)
{
  Verifying *self = owner;
  g_autofree char *failure = error && !g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED)
                                 ? orr_sentence_from_message (error->message)
                                 : NULL;

  orr_verify_pane_finish (self->pane, g_steal_pointer (&((Search *) data)->result), failure);
  update (self);
}

static void
verify (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Verifying *self = data;
  OrrProject *project = orr_window_get_project (self->window);
  Search *search;

  /* What is being typed is to count. */
  gtk_root_set_focus (GTK_ROOT (self->window), NULL);
  if (!orr_window_get_free_document (self->window))
    return;
  orr_window_show_side (self->window, "verify");
  search = g_new (Search, 1);
  *search =
      (Search){ orr_document_copy (orr_project_get_document (project)),
                orr_assets_copy (orr_project_get_assets (project)), orr_verify_pane_begin (self->pane) };
  orr_worker_run (self->window->worker, _("Verifying"),
                                           &(OrrChore){ run_search, on_searched, self, search, search_free });
  update (self);
}

static void
ask (GSimpleAction *action, GVariant *kind, gpointer data)
{
  static const char *const kinds[] = { "always", "reachable", "no-deadlock", "never-stops" };
  Verifying *self = data;
  OrrDocument *document = orr_window_get_free_document (self->window);
  const OrrNode *node;

  for (guint i = 0; document && i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i], g_variant_get_string (kind, NULL)))
      {
        node = orr_edit_add_property (document, (OrrClaimKind) i);
        orr_window_show_side (self->window, "verify");
        orr_verify_pane_edit (self->pane, node);
      }
}

/* The model that takes the first step, so that the machine editor has something to show. */
static guint32
find_first_mover (const OrrTrace *trace)
{
  for (OrrRow row = trace->run->n_opening; row < trace->n_rows; row++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row));

      if (channel->kind == ORR_EVENT_STEP)
        return channel->model;
    }
  return ORR_NONE;
}

static void
play_witness (Verifying *self, const OrrFinding *finding)
{
  OrrWindow *window = self->window;
  guint n = finding->n_steps;
  guint32 mover = find_first_mover (finding->trace);

  if (!orr_window_get_free_document (window))
    return;
  g_free (self->witness);
  self->witness = g_strdup_printf (
      finding->kind == ORR_CLAIM_REACHABLE
          ? ngettext ("This is a way to make “%s” true in %u step, not an ordinary run.",
                      "This is a way to make “%s” true in %u steps, not an ordinary run.", n)
          : ngettext ("This is a counterexample to “%s” in %u step, not an ordinary run.",
                      "This is a counterexample to “%s” in %u steps, not an ordinary run.", n),
      finding->name, n);

  orr_session_play_witness (window->session, finding->trace);
  if (mover != ORR_NONE && !orr_session_get_subject (window->session))
    orr_session_select_in_run (window->session, mover, 0);
}

static void
show_counterexample (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (find_counterexample (self))
    play_witness (self, find_counterexample (self));
}

static void
go_to_sighting (Verifying *self, const OrrSighting *sighting)
{
  OrrSession *session = self->window->session;
  OrrSighting goal = *sighting;

  orr_session_seek (session, goal.playhead.time);
  orr_project_set_playhead (orr_session_get_project (session), goal.playhead);
  if (goal.entity != 0)
    orr_session_select_in_run (session, goal.entity, 0);
  orr_window_show_side (self->window, "verify");
}

static void
show_violation (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (find_violation (self))
    go_to_sighting (self, find_violation (self));
}

static void
on_session_changed (OrrNoticeBar *notice, OrrChanged what)
{
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_RUN | ORR_CHANGED_GREW))
    update (g_object_get_data (G_OBJECT (notice), "orr-verifying"));
}

static void
verifying_free (gpointer data)
{
  g_autofree Verifying *self = data;

  g_free (self->witness);
}

void
orr_window_init_verifying (OrrWindow *window)
{
  static const GActionEntry actions[] = {
    { "verify", verify },
    { "ask", ask, "s" },
    { "show-counterexample", show_counterexample },
    { "show-violation", show_violation },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "run/4", "win.verify", N_("Verify the Properties"), "F7", TRUE },
    { N_("run/4/More on Properties"), "win.ask::always", N_("Ask Whether Something Is Always True…") },
    { N_("run/4/More on Properties"), "win.ask::reachable", N_("Ask Whether Something Can Come True…") },
    { N_("run/4/More on Properties"), "win.ask::no-deadlock", N_("Ask Whether It Is Free of Deadlock") },
    { N_("run/4/More on Properties"), "win.ask::never-stops", N_("Ask Whether It Never Stops") },
    { N_("run/4/More on Properties"), "win.show-counterexample", N_("Play the Counterexample"), "<Shift>F7", TRUE },
    { N_("run/4/More on Properties"), "win.show-violation", N_("Go to the Run’s First Violation") },
  };
  /* clang-format on */
  Verifying *self = g_new (Verifying, 1);
  GtkWidget *bars = gtk_widget_get_parent (GTK_WIDGET (window->run_notice));

  *self = (Verifying){ window, orr_verify_pane_new (window->session),
                       g_object_new (ORR_TYPE_NOTICE_BAR, "name", "property-notice", NULL) };
  g_object_set_data_full (G_OBJECT (self->notice), "orr-verifying", self, verifying_free);
  gtk_widget_insert_before (GTK_WIDGET (self->notice), bars, GTK_WIDGET (window->run_notice));
  gtk_stack_add_titled (window->side_pages, GTK_WIDGET (self->pane), "verify", _("Verify"));
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (window, "verify ask show-counterexample show-violation", FALSE);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->pane, "witness", G_CALLBACK (play_witness), self);
  g_signal_connect_swapped (self->pane, "sighting", G_CALLBACK (go_to_sighting), self);
  orr_session_watch (window->session, G_CALLBACK (on_session_changed), self->notice);
}
