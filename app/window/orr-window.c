#include "orr-recent.h"
#include "orr-results-page.h"
#include "orr-window-charts.h"
#include "orr-window-comparing.h"
#include "orr-window-experiments.h"
#include "orr-window-library.h"
#include "orr-window-live.h"
#include "orr-window-painting.h"
#include "orr-window-roaming.h"
#include "orr-window-verifying.h"
#include "orr-window-why.h"
#include "orr-window-world.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>

/* Work that is over sooner shows no progress bar. */
#define PROGRESS_DELAY (150 * G_TIME_SPAN_MILLISECOND)

G_DEFINE_FINAL_TYPE (OrrWindow, orr_window, ADW_TYPE_APPLICATION_WINDOW)

void
orr_window_enable (OrrWindow *self, const char *names, gboolean enabled)
{
  g_auto (GStrv) each = g_strsplit (names, " ", -1);

  for (char **name = each; *name; name++)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), *name)),
                                 enabled);
}

static void
update_title (OrrWindow *self, OrrProject *project)
{
  g_autofree char *name = orr_origin_dup_name (orr_project_get_origin (project));
  g_autofree char *folder =
      orr_project_is_untitled (project) ? g_strdup (_("Not saved yet"))
                                        : orr_describe_folder (orr_project_get_origin (project));
  g_autofree char *title = g_strconcat (orr_project_is_modified (project) ? "• " : "", name, NULL);
  g_autofree char *window_title = g_strdup_printf ("%s - Orrery", self->seat ? self->seat : title);

  adw_window_title_set_title (self->title, self->seat ? self->seat : title);
  adw_window_title_set_subtitle (self->title, self->seat ? _("Demo") : folder);
  gtk_window_set_title (GTK_WINDOW (self), window_title);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      gtk_stack_set_visible_child_name (self->pages, "document");
      gtk_widget_set_visible (self->document_start, TRUE);

      gtk_window_set_focus (GTK_WINDOW (self), NULL);
    }
  if (what & ORR_CHANGED_DOCUMENT)
    update_title (self, orr_window_get_project (self));
}

static void
on_progress (OrrWindow *self)
{
  const char *title = orr_worker_get_title (self->worker);

  if (!title || !self->work_started)
    self->work_started = title ? g_get_monotonic_time () : 0;
  gtk_widget_set_visible (self->progress,
                          title && g_get_monotonic_time () - self->work_started > PROGRESS_DELAY);
  orr_update_label (self->progress_label, title);

  /* Each step of the bar costs a frame, which software GL takes from the loading. */
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress_bar),
                                 floor (orr_worker_get_fraction (self->worker) * 20) / 20);
}

static void
on_problems_counted (OrrWindow *self, guint count)
{
  g_autofree char *title =
      count > 0 ? g_strdup_printf (_("Problems (%u)"), count) : g_strdup (_("Problems"));

  gtk_stack_page_set_title (gtk_stack_get_page (self->bottom, GTK_WIDGET (self->problems)), title);
}

void
orr_window_skip_welcome (OrrWindow *self)
{
  self->skipped_welcome = TRUE;
}

gboolean
orr_window_is_empty (OrrWindow *self)
{
  return !orr_window_get_project (self) && !orr_worker_get_title (self->worker);
}

static void
orr_window_dispose (GObject *object)
{
  OrrWindow *self = ORR_WINDOW (object);

  g_clear_object (&self->worker);

  /* A search holds on to its finder, and must not outlive the window. */
  if (self->finder)
    g_object_run_dispose (G_OBJECT (self->finder));
  g_clear_object (&self->finder);
  if (self->session)
    g_signal_handlers_disconnect_matched (self->session, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  g_clear_object (&self->session);
  self->membership = NULL;
  g_clear_weak_pointer (&self->world_dialog);
  g_clear_weak_pointer (&self->toast);
  g_clear_weak_pointer (&self->export_dialog);
  g_clear_weak_pointer (&self->export_notes);
  g_clear_pointer (&self->export_folder, g_free);
  g_clear_pointer (&self->next_path, g_free);
  g_clear_pointer (&self->held_keys, g_array_unref);
  g_clear_weak_pointer (&self->question);
  g_clear_pointer (&self->save_path, g_free);
  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_clear_handle_id (&self->save_source, g_source_remove);
  G_OBJECT_CLASS (orr_window_parent_class)->dispose (object);
}

static void
orr_window_class_init (OrrWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType views[] = { ORR_TYPE_MODEL_TREE,    ORR_TYPE_SCENE_VIEW,   ORR_TYPE_INSPECTOR,
                          ORR_TYPE_PLAY_BAR,      ORR_TYPE_TIMELINE,     ORR_TYPE_EVENT_TABLE,
                          ORR_TYPE_PROBLEM_LIST,  ORR_TYPE_WELCOME,      ORR_TYPE_COMMAND_SEARCH,
                          ORR_TYPE_NOTICE_BAR,    ORR_TYPE_DEBUGGER,     ORR_TYPE_RUN_STATUS,
                          ORR_TYPE_SEQUENCE_VIEW, ORR_TYPE_RESULTS_PAGE, ORR_TYPE_COLLISION_LIST };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    g_type_ensure (views[i]);
  G_OBJECT_CLASS (klass)->dispose = orr_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-window.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, title);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, bottom);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, document_start);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, document_end);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, undo);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, redo);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, main_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, editor_buttons);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, editors);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, no_log);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, bottom_split);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, progress_label);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, header);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, presence);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, world_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, file_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, recovery_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, journal_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, log_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, search);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, tree_split);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, editor_split);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, inspector_split);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, transport);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, fold_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, tree);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, browser);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, browser_pages);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, scene);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, side);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, side_switcher);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, side_pages);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, debugger);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, run_content);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, run_notice);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, run_status);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, sequence);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, play_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, timeline);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, collisions);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, events);
  gtk_widget_class_bind_template_child (widget_class, OrrWindow, problems);
  gtk_widget_class_bind_template_callback (widget_class, on_problems_counted);
}

static void
orr_window_init (OrrWindow *self)
{
  self->session = orr_session_new ();
  self->membership = orr_membership_of (self->session);
  self->worker = orr_worker_new (self->session);
  gtk_widget_init_template (GTK_WIDGET (self));
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);

  g_signal_connect_swapped (self->worker, "progress", G_CALLBACK (on_progress), self);

  orr_scene_view_set_session (self->scene, self->session);
  orr_model_tree_set_session (self->tree, self->session);
  orr_inspector_set_session (self->inspector, self->session);
  orr_debugger_set_session (self->debugger, self->session);
  orr_run_status_set_session (self->run_status, self->session);
  orr_sequence_view_set_session (self->sequence, self->session);
  orr_results_page_set_session (ORR_RESULTS_PAGE (gtk_stack_get_child_by_name (self->bottom, "results")),
                                self->session);
  orr_play_bar_set_session (self->play_bar, self->session);
  orr_timeline_set_session (self->timeline, self->session);
  orr_event_table_set_session (self->events, self->session);
  orr_problem_list_set_session (self->problems, self->session);

  orr_window_init_files (self);
  orr_window_init_exporting (self);
  orr_window_init_saving (self);
  orr_window_init_notices (self);
  orr_window_init_recovery (self);
  orr_window_init_help (self);
  orr_window_init_editing (self);
  orr_window_init_library (self);
  orr_window_init_playback (self);
  orr_window_init_collisions (self);
  orr_window_init_running (self);
  orr_window_init_why (self);
  orr_window_init_verifying (self);
  orr_window_init_comparing (self);
  orr_window_init_workspace (self);
  orr_window_init_scene (self);
  orr_window_init_machine (self);
  orr_window_init_couplings (self);
  orr_window_init_painting (self);
  orr_window_init_charts (self);
  orr_window_init_cells (self);
  orr_window_init_experiments (self);
  orr_window_init_expressions (self);
  orr_window_init_assets (self);
  orr_window_init_tables (self);
  orr_window_init_live (self);
  orr_window_init_joining (self);
  orr_window_init_presence (self);
  orr_window_init_roaming (self);
  orr_window_init_owning (self);
  orr_window_init_upkeep (self);
  orr_window_init_panes (self);
  orr_window_init_menus (self);
  orr_window_init_probe (self);
  orr_window_init_audit (self);
}

OrrWindow *
orr_window_new (GtkApplication *application)
{
  return g_object_new (ORR_TYPE_WINDOW, "application", application, NULL);
}
