#include "orr-problem-list.h"

#include "base/orr-error.h"

#include <glib/gi18n.h>

struct _OrrProblemList
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkStringList *lines;

  OrrSession *session;
  GPtrArray *problems; /* one for each line */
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
  gtk_widget_set_tooltip_text (gtk_list_item_get_child (item), text);
  gtk_list_item_set_activatable (item, problem->node != 0);
}

static void
on_activate (OrrProblemList *self, guint position)
{
  orr_session_select (self->session,
                      orr_document_lookup (orr_session_get_document (self->session),
                                           ((const OrrProblem *) self->problems->pdata[position])->node),
                      ORR_NONE);
}

static void
on_session_changed (OrrProblemList *self, OrrChanged what)
{
  g_autoptr (GPtrArray) old = NULL;
  g_autoptr (GPtrArray) lines = NULL;

  if (!(what & ORR_CHANGED_DOCUMENT) || orr_document_is_editing (orr_session_get_document (self->session)))
    return;
  old = self->problems;
  self->problems = orr_project_list_problems (orr_session_get_project (self->session));
  lines = g_ptr_array_new_null_terminated (self->problems->len + 1, g_free, TRUE);
  for (guint i = 0; i < self->problems->len; i++)
    {
      const OrrProblem *problem = self->problems->pdata[i];
      g_autofree char *name = problem->file && !problem->node ? g_path_get_basename (problem->file) : NULL;

      g_ptr_array_add (lines, orr_locate_message (name, problem->line, problem->message));
    }
  gtk_string_list_splice (self->lines, 0, old->len, (const char *const *) lines->pdata);
  gtk_stack_set_visible_child_name (self->stack, lines->len > 0 ? "list" : "empty");
  g_signal_emit (self, counted_signal, 0, orr_problems_count (self->problems, ORR_SEVERITY_WARNING));
}

void
orr_problem_list_set_session (OrrProblemList *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_problem_list_dispose (GObject *object)
{
  OrrProblemList *self = ORR_PROBLEM_LIST (object);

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
  gtk_widget_init_template (GTK_WIDGET (self));
}
