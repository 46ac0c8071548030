#include "orr-problem-list.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "orr-membership.h"
#include "orr-probe.h"
#include "orr-ui.h"
#include "project/orr-check-frame.h"
#include "project/orr-check.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-world.h"

#include <glib/gi18n.h>

#define SLICE_MICROSECONDS 2000
#define REST_MS 400

/* The list is refilled in one go, and nobody reads further. */
#define MAX_LINES 5000

struct _OrrProblemList
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkStringList *lines;

  OrrSession *session;
  GPtrArray *problems; /* one for each line */

  /* The document is checked a slice at a time, and from its start again after an edit that matters. */
  GPtrArray *found;
  OrrId next;
  guint source;
  gboolean is_stale, was_edited;

  /* What is wrong at the playhead is found once that has come to rest. */
  GPtrArray *of_frame;
  guint n_of_replay; /* how many the log or run had when they were last listed */
  guint frame_source;
};

G_DEFINE_FINAL_TYPE (OrrProblemList, orr_problem_list, ADW_TYPE_BIN)

static guint counted_signal;

static void
on_setup (OrrProblemList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (box), gtk_image_new ());
  gtk_box_append (GTK_BOX (box), orr_make_label ("", NULL));
  gtk_list_item_set_child (item, box);
}

static void
on_bind (OrrProblemList *self, GtkListItem *item)
{
  static const struct
  {
    const char *icon, *style, *name;
  } severities[] = { { "dialog-information-symbolic", "dim-label", N_("Note") },
                       { "dialog-warning-symbolic", "warning", N_("Warning") },
                         { "dialog-error-symbolic", "error", N_("Error") } };
  const OrrProblem *problem = self->problems->pdata[gtk_list_item_get_position (item)];
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));

  gtk_image_set_from_icon_name (GTK_IMAGE (icon), severities[problem->severity].icon);
  gtk_widget_set_css_classes (icon, (const char *[]){ severities[problem->severity].style, NULL });
  orr_set_accessible_name (icon, _(severities[problem->severity].name));
  orr_update_label (gtk_widget_get_next_sibling (icon), text);
  orr_set_tooltip (gtk_list_item_get_child (item), text);
  gtk_list_item_set_activatable (item, problem->node != 0);
}

static void
on_activate (OrrProblemList *self, guint position)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_ref (self->problems); /* Revealing can renew the list. */
  const OrrProblem *problem = problems->pdata[position];
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), problem->node);

  if (!node)
    return;

  /* A rule or a coupling means most in its diagram. */
  if (node->type == &orr_coupling_type || node->type == &orr_port_type)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-editor", "s", "couplings");
  else if (node->type == &orr_rule_type || (node->type == &orr_state_type && !problem->property))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-editor", "s", "machine");
  orr_session_reveal (self->session, node, problem->property);
  g_signal_emit_by_name (self->session, "reveal-problem", problem);
}

static char *
describe (const OrrProblem *problem)
{
  g_autofree char *name = problem->file && !problem->node ? g_path_get_basename (problem->file) : NULL;

  return orr_locate_message (name, problem->node ? 0 : problem->line, problem->message);
}

/* Replaces only the lines that differ, which keeps the scroll position and the focus. */
static void
show (OrrProblemList *self, GPtrArray *problems)
{
  g_autoptr (GPtrArray) old = self->problems;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint most = MIN (old->len, problems->len);
  guint head = 0;
  guint tail = 0;

  while (head < most && orr_problem_equal (old->pdata[head], problems->pdata[head]))
    head++;
  while (head + tail < most &&
         orr_problem_equal (old->pdata[old->len - 1 - tail], problems->pdata[problems->len - 1 - tail]))
    tail++;
  for (guint i = head; i < problems->len - tail; i++)
    g_ptr_array_add (lines, describe (problems->pdata[i]));
  self->problems = problems;
  gtk_string_list_splice (self->lines, head, old->len - head - tail, (const char *const *) lines->pdata);
  gtk_stack_set_visible_child_name (self->stack, problems->len > 0 ? "list" : "empty");
}

static int
compare_severities (gconstpointer a, gconstpointer b)
{
  return (int) (*(const OrrProblem *const *) b)->severity - (int) (*(const OrrProblem *const *) a)->severity;
}

static void
finish (OrrProblemList *self, OrrProject *project)
{
  GPtrArray *problems = g_steal_pointer (&self->found);

  self->n_of_replay = orr_project_get_replay (project)->problems->len;
  orr_problems_append (problems, orr_project_get_replay (project)->problems);
  orr_problems_append (problems, self->of_frame);
  orr_project_add_misfits (project, problems);
  g_ptr_array_sort (problems, compare_severities);
  if (self->next)
    {
      g_ptr_array_set_size (problems, (int) MIN (problems->len, MAX_LINES));
      orr_problems_add (problems, ORR_SEVERITY_NOTE, NULL, 0, "%s",
                        _("There are more problems; “orrery-cli check” lists them all."));
    }
  show (self, problems);
  g_signal_emit (self, counted_signal, 0, orr_problems_count (problems, ORR_SEVERITY_WARNING));
}

static gboolean
check_slice (gpointer data)
{
  OrrProblemList *self = data;
  OrrProject *project = orr_session_get_project (self->session);
  const OrrDocument *document = orr_project_get_document (project);
  const OrrNode *node = self->found ? orr_document_lookup (document, self->next) : NULL;

  if (!node)
    {
      g_clear_pointer (&self->found, g_ptr_array_unref);
      self->found = orr_problems_new ();
      orr_problems_append (self->found, orr_project_get_read_problems (project));
      orr_project_drop_mended (project, self->found);
      node = orr_document_get_root (document);
    }
  node = orr_check_nodes (project, orr_project_get_path (project), self->found, node,
                          g_get_monotonic_time () + SLICE_MICROSECONDS);
  self->next = node ? node->id : 0;
  if (self->next && self->found->len < MAX_LINES)
    return G_SOURCE_CONTINUE;
  self->source = 0;
  finish (self, project);
  return G_SOURCE_REMOVE;
}

static void
abandon (OrrProblemList *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  self->is_stale = TRUE;
}

static void
on_edited (OrrProblemList *self, const OrrChange *change)
{
  if (orr_check_depends_on (change))
    abandon (self);
  self->was_edited = TRUE;
}

static gboolean
check_frame (gpointer data)
{
  OrrProblemList *self = data;
  g_autoptr (GPtrArray) old = self->of_frame;
  gboolean is_same;

  self->frame_source = 0;
  self->of_frame = orr_check_frame (orr_session_get_project (self->session));
  is_same = old->len == self->of_frame->len;
  for (guint i = 0; is_same && i < old->len; i++)
    is_same = orr_problem_equal (old->pdata[i], self->of_frame->pdata[i]);
  if (!is_same && !self->source && !self->is_stale)
    self->source = g_idle_add_full (G_PRIORITY_LOW, check_slice, self, NULL);
  return G_SOURCE_REMOVE;
}

static void
on_session_changed (OrrProblemList *self, OrrChanged what)
{
  if (what & (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER | ORR_CHANGED_DOCUMENT))
    {
      g_clear_handle_id (&self->frame_source, g_source_remove);
      if (!orr_session_get_player (self->session)->direction)
        self->frame_source = g_timeout_add_full (G_PRIORITY_LOW, REST_MS, check_frame, self, NULL);
    }
  /* Without an edit, the cause may be a file that was read again. */
  if ((what & ORR_CHANGED_REPLAY) || ((what & ORR_CHANGED_DOCUMENT) && !self->was_edited))
    abandon (self);
  /* A run gains warnings as it grows. */
  if ((what & ORR_CHANGED_GREW) && !self->source &&
      orr_project_get_replay (orr_session_get_project (self->session))->problems->len != self->n_of_replay)
    abandon (self);
  if (orr_document_is_editing (orr_session_get_document (self->session)))
    return;
  if (self->is_stale)
    self->source = g_idle_add_full (G_PRIORITY_LOW, check_slice, self, NULL);
  self->is_stale = self->was_edited = FALSE;
}

static void
on_misfits_changed (OrrProblemList *self)
{
  abandon (self);
  on_session_changed (self, 0);
}

static char *
answer (gpointer widget, const char *question)
{
  OrrProblemList *self = widget;
  GString *out;

  if (!g_str_equal (question, "problem-lines"))
    return NULL;
  out = g_string_new ("[");
  for (guint i = 0; i < self->problems->len; i++)
    orr_text_append_json (g_string_append (out, i > 0 ? "," : ""),
                          gtk_string_list_get_string (self->lines, i));
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

void
orr_problem_list_set_session (OrrProblemList *self, OrrSession *session)
{
  static const OrrProbe probe = { NULL, answer };

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (orr_membership_of (session), "misfits-changed", G_CALLBACK (on_misfits_changed),
                           self, G_CONNECT_SWAPPED);
  orr_probe_offer (self, &probe);
}

static void
orr_problem_list_dispose (GObject *object)
{
  OrrProblemList *self = ORR_PROBLEM_LIST (object);

  abandon (self);
  g_clear_handle_id (&self->frame_source, g_source_remove);
  g_clear_pointer (&self->of_frame, g_ptr_array_unref);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_PROBLEM_LIST);
  G_OBJECT_CLASS (orr_problem_list_parent_class)->dispose (object);
  g_clear_object (&self->session);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

static void
orr_problem_list_class_init (OrrProblemListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_problem_list_dispose;
  counted_signal = g_signal_new ("counted", ORR_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-problem-list.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrProblemList, stack);
  gtk_widget_class_bind_template_child (widget_class, OrrProblemList, lines);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
orr_problem_list_init (OrrProblemList *self)
{
  self->problems = orr_problems_new ();
  self->of_frame = orr_problems_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
