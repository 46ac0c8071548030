#include "edit-probe.h"

#include "base/orr-array.h"
#include "bench.h"
#include "model/orr-expression-edit.h"
#include "model/orr-machine-edit.h"
#include "orr-window-private.h"

#define N_EDITS 20
#define N_RULE_EDITS 4

typedef struct
{
  OrrWindow *window;
  OrrProject *project;
  OrrDocument *document;
  GArray *times[N_EDIT_FIGURES];
  double start;
  double frame_start, frame_time; /* the latter is negative until a frame has been laid out */
} Probe;

static void
on_frame_start (Probe *self)
{
  self->frame_start = bench_now ();
}

/* Widgets keep what they draw here, so only turning that into pixels is left out. */
static void
on_laid_out (Probe *self)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) picture = NULL;

  gtk_widget_snapshot_child (GTK_WIDGET (self->window),
                             gtk_widget_get_first_child (GTK_WIDGET (self->window)), snapshot);
  picture = gtk_snapshot_free_to_node (snapshot);
  self->frame_time = bench_now () - self->frame_start;
}

/* On software GL, drawing would drown all else. */
static void
hide_pictures (GtkWidget *widget)
{
  if (GTK_IS_GL_AREA (widget))
    gtk_widget_set_opacity (widget, 0);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    hide_pictures (child);
}

static void
wait_for_frame (Probe *self)
{
  self->frame_time = -1;
  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (self->window)),
                                 GDK_FRAME_CLOCK_PHASE_LAYOUT);
  while (self->frame_time < 0)
    g_main_context_iteration (NULL, TRUE);

  /* The server would otherwise be taking these pixels while the next edit is timed. */
  gdk_display_sync (gdk_display_get_default ());
}

/* Adds what the views, the scene and GTK then do. Waiting for the frame clock does not count. */
static void
finish (Probe *self, EditFigure figure)
{
  double time;

  orr_session_flush (self->window->session);
  orr_frame_prepare_picking (orr_project_get_frame (self->project));
  time = bench_now () - self->start;
  wait_for_frame (self);
  time += self->frame_time;
  g_array_append_val (self->times[figure], time);
  self->start = bench_now ();
}

static void
activate (Probe *self, const char *action, EditFigure figure)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), action));
  g_action_group_activate_action (G_ACTION_GROUP (self->window), action, NULL);
  finish (self, figure);
}

static const OrrNode *
pick_leaf (Probe *self, GRand *random)
{
  const OrrFrame *frame = orr_project_get_frame (self->project);
  const OrrActor *actor;
  OrrRay ray;
  double time;

  do
    actor = orr_stage_get_actor (frame->stage,
                                 (guint32) g_rand_int_range (random, 0, (int) frame->stage->actors->len));
  while (!actor->node || actor->is_platform);
  ray.direction = orr_vec_normalize ((OrrVec){ 0.3, 1, -1 });
  ray.origin = orr_vec_madd (orr_actor_get_top (actor), ray.direction, -500);
  self->start = bench_now ();
  g_assert_cmpuint (orr_frame_pick (frame, ray).actor, !=, ORR_NONE);
  time = bench_now () - self->start;
  g_array_append_val (self->times[EDIT_PICK], time);
  return actor->node;
}

static void
edit_model (Probe *self, const OrrNode *model)
{
  OrrDatum position = *orr_node_get (model, "position");

  orr_session_select (self->window->session, model, ORR_NONE);
  finish (self, EDIT_SELECT);
  position.vector[0] -= 5;
  orr_edit_set (self->document, model, "position", position, FALSE);
  finish (self, EDIT_MOVE);
  orr_edit_set (self->document, model, "name", (OrrDatum){ .text = "renamed" }, FALSE);
  finish (self, EDIT_RENAME);
  activate (self, "duplicate", EDIT_DUPLICATE);
  orr_session_select (self->window->session, model, ORR_NONE);
  finish (self, EDIT_SELECT);
  activate (self, "delete", EDIT_DELETE);
  while (orr_document_get_undo_label (self->document))
    activate (self, "undo", EDIT_UNDO);
}

static void
edit_rule (Probe *self, const OrrNode *rule, const char *property, const char *format, EditFigure figure)
{
  finish (self, EDIT_SELECT);
  for (guint i = 1; i <= N_RULE_EDITS; i++)
    {
      g_autofree char *text = format ? g_strdup_printf (format, 10 * i) : NULL;

      orr_edit_set (self->document, rule, property,
                    text ? (OrrDatum){ .text = text } : (OrrDatum){ .real = 10 * i }, FALSE);
      finish (self, figure);
      g_assert_cmpuint (orr_visual_count_firings (orr_project_get_visual (self->project), rule), >, 0);
      self->start = bench_now ();
    }
}

/* Every event of a cell space, or of the last model, sets off one of two rules. */
static void
edit_rules (Probe *self)
{
  const OrrStage *stage = orr_project_get_stage (self->project);
  const GArray *actors = stage->spaces->len > 0 ? stage->spaces : stage->cast;
  const OrrNode *model = orr_stage_get_actor (stage, g_array_index (actors, guint32, actors->len - 1))->node;
  const OrrNode *first = orr_edit_add_rule (self->document, model, NULL, NULL, ORR_DIRECTION_ANY);

  orr_edit_add_rule (self->document, model, orr_node_find_child (model, &orr_state_type), NULL,
                     ORR_DIRECTION_ANY);
  orr_session_seek (self->window->session, orr_project_get_trace (self->project)->end);
  orr_session_select (self->window->session, first, ORR_NONE);
  orr_edit_set (self->document, first, "match", (OrrDatum){ .integer = ORR_MATCH_RANGE }, FALSE);
  edit_rule (self, first, "below", NULL, EDIT_RANGE);
  orr_edit_set (self->document, first, "match", (OrrDatum){ .integer = ORR_MATCH_EXPRESSION }, FALSE);
  edit_rule (self, first, "expression", "value > 0 and value < %u", EDIT_CONDITION);
  orr_edit_set (self->document, orr_edit_add_variable (self->document, model), "name",
                (OrrDatum){ .text = "total" }, FALSE);
  edit_rule (self, first, "action", "total = total + %u", EDIT_ACTION);
}

static gboolean
open_file (Probe *self, const char *path)
{
  GdkFrameClock *clock;

  gtk_window_present (GTK_WINDOW (self->window));
  clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));
  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_frame_start), self);
  g_signal_connect_data (clock, "layout", G_CALLBACK (on_laid_out), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  hide_pictures (GTK_WIDGET (self->window));

  /* Fonts, icons and shaders are loaded by the first document of any size. */
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "new", NULL);
  wait_for_frame (self);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  wait_for_frame (self);

  self->start = bench_now ();
  orr_window_open (self->window, path);
  while (orr_worker_get_title (self->window->worker))
    g_main_context_iteration (NULL, TRUE);
  self->project = orr_window_get_project (self->window);
  self->document = orr_project_get_document (self->project);
  hide_pictures (GTK_WIDGET (self->window));
  finish (self, EDIT_OPEN);
  return orr_project_get_stage (self->project)->actors->len > 0;
}

gboolean
edit_probe (const char *path, double figures[N_EDIT_FIGURES])
{
  g_autoptr (AdwApplication) application = adw_application_new (ORR_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Probe probe = { 0 };
  gboolean opened;

  if (!g_application_register (G_APPLICATION (application), NULL, NULL))
    return FALSE;
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  for (guint i = 0; i < N_EDIT_FIGURES; i++)
    probe.times[i] = orr_array_new (sizeof (double), NULL);
  probe.window = orr_window_new (GTK_APPLICATION (application));
  opened = open_file (&probe, path);
  if (opened && orr_project_get_trace (probe.project)->n_rows > 0)
    edit_rules (&probe);
  else
    for (guint i = 0; opened && i < N_EDITS; i++)
      edit_model (&probe, pick_leaf (&probe, random));
  for (guint i = 0; i < N_EDIT_FIGURES; i++)
    {
      figures[i] = probe.times[i]->len > 0
                       ? bench_percentile ((double *) probe.times[i]->data, probe.times[i]->len, 0.95)
                       : 0;
      g_array_unref (probe.times[i]);
    }
  return opened;
}
