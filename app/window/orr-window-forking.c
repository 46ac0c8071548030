#include "orr-window-comparing.h"

#include "base/orr-error.h"
#include "base/orr-sentence.h"
#include "expr/orr-expr-format.h"
#include "orr-compat.h"
#include "orr-rivalry.h"
#include "orr-window-world.h"
#include "project/orr-fork.h"
#include "project/orr-pilot.h"
#include "sim/orr-inputs.h"
#include "trace/orr-observer.h"

#include <glib/gi18n.h>

/* "What If…": asking for a change, and making the fork on a thread. */

#define MAX_TARGETS 2000

typedef struct
{
  OrrProject *project; /* a copy */
  char *target, *value;
  guint64 revision; /* of the document that was copied */
  OrrReplay *fork;
} Forking;

static void ask (OrrWindow *self, OrrId node, const char *target, const char *value, const char *refusal);

static void
forking_free (gpointer data)
{
  Forking *self = data;

  orr_project_free (self->project);
  g_free (self->target);
  g_free (self->value);
  g_clear_pointer (&self->fork, orr_replay_unref);
  g_free (self);
}

static void
make_fork (gpointer data, OrrJob *job, GError **error)
{
  Forking *self = data;
  OrrProject *project = self->project;
  g_autoptr (OrrPopulation) population = orr_population_new (orr_project_get_document (project), NULL);
  g_autoptr (GArray) changes = orr_inputs_new (NULL);

  if (orr_fork_add_change (changes, population, self->target, self->value, error))
    self->fork = orr_project_fork (project, orr_project_get_playhead (project), changes,
                                   orr_project_get_trace (project)->end, job, error);
}

static void
on_forked (gpointer owner, gpointer data, const GError *error)
{
  OrrWindow *self = owner;
  Forking *forking = data;
  OrrRivalry *rivalry = orr_rivalry_of (self->session);
  OrrTime time = orr_project_get_playhead (forking->project).time;
  g_autofree char *name =
      g_strdup_printf (_("%s = %s at %s"), forking->target, forking->value, orr_time_format (time).text);
  g_autofree char *parent =
      g_strdup (orr_rivalry_get_other (rivalry) ? orr_rivalry_get_name (rivalry, 0) : _("The original"));

  if (error && !g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    ask (self, 0, forking->target, forking->value, error->message);
  if (error)
    return;
  orr_session_set_replay (self->session, forking->fork);
  orr_session_changed (self->session, ORR_CHANGED_RUN);
  orr_rivalry_begin (rivalry, (OrrReplay *) orr_project_get_replay (forking->project), TRUE, name, parent);
  if (forking->revision != orr_document_get_revision (orr_session_get_document (self->session)))
    {
      orr_project_outdate_run (orr_window_get_project (self));
      orr_project_outdate_run (orr_session_get_project (orr_rivalry_get_other (rivalry)));
    }
  orr_window_show_rival (self);
}

typedef struct
{
  OrrWindow *window;
  GArray *targets;
  GtkDropDown *chooser;
  GtkWidget *value, *hint;
} Form;

static void
form_free (gpointer data)
{
  g_array_unref (((Form *) data)->targets);
  g_free (data);
}

static const OrrForkTarget *
get_chosen (const Form *self)
{
  return &g_array_index (self->targets, OrrForkTarget,
                         MIN (gtk_drop_down_get_selected (self->chooser), self->targets->len - 1));
}

static void
on_confirmed (Form *self)
{
  Forking forking = { orr_project_copy (orr_window_get_project (self->window)),
                      g_strdup (get_chosen (self)->target),
                      g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->value))),
                      .revision =
                          orr_document_get_revision (orr_session_get_document (self->window->session)) };

  orr_worker_run (self->window->worker, _("Running the fork"),
                                           &(OrrChore){ make_fork, on_forked, self->window,
                                                        g_memdup2 (&forking, sizeof forking), forking_free });
}

/* The value of a parameter at the playhead, as it would be typed. */
static char *
dup_present_value (OrrWindow *window, const OrrForkTarget *target, const OrrNode *parameter)
{
  OrrProject *project = orr_window_get_project (window);
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayhead playhead = orr_project_get_playhead (project);
  OrrObserver *observer = orr_pilot_get_observer (orr_session_get_pilot (window->session));
  const OrrExpr *expr =
      orr_observer_compile (observer, parameter->parent, orr_node_get (parameter, "name")->text);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_auto (OrrArena) arena = { 0 };
  GString *text = g_string_new (NULL);

  orr_values_seek (values, trace, playhead.row);
  orr_expr_append (text,
                   orr_observer_evaluate (observer, expr, (OrrMoment){ trace, values, playhead.time },
                                          target->entity, NULL, &arena),
                   ORR_EXPR_PLAIN);
  return g_string_free (text, FALSE);
}

static void
on_chosen (Form *self)
{
  const OrrForkTarget *target = get_chosen (self);
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->window->session), target->node);
  gboolean is_parameter = node && node->type == &orr_parameter_type;
  const char *unit = is_parameter ? orr_node_get (node, "unit")->text : "";
  g_autofree char *now = is_parameter ? dup_present_value (self->window, target, node) : g_strdup ("1");
  g_autofree char *hint =
      is_parameter ? g_strdup_printf (_("A parameter that is now %s%s%s"), now, *unit ? " " : "", unit)
                   : g_strdup (_("An input, which gets this value once"));

  gtk_editable_set_text (GTK_EDITABLE (self->value), now);
  orr_update_label (self->hint, hint);
}

static GArray *
list_targets (OrrWindow *self)
{
  g_autoptr (OrrPopulation) population = orr_population_new (orr_session_get_document (self->session), NULL);

  return orr_fork_list_targets (
      population, orr_session_find_entity (self->session, orr_session_get_subject (self->session)),
      MAX_TARGETS);
}

/* With @wanted chosen, or else the first that is of @node. */
static GtkDropDown *
make_chooser (const Form *form, const char *wanted, OrrId node)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkDropDown *chooser;
  guint chosen = ORR_NONE;

  for (guint i = 0; i < form->targets->len; i++)
    {
      const OrrForkTarget *target = &g_array_index (form->targets, OrrForkTarget, i);

      gtk_string_list_append (names, target->target);
      if (wanted ? g_str_equal (wanted, target->target) : node == target->node)
        chosen = MIN (chosen, i);
    }
  chooser = GTK_DROP_DOWN (gtk_drop_down_new (
      G_LIST_MODEL (names), gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string")));
  g_object_set (chooser, "enable-search", TRUE, "selected", chosen != ORR_NONE ? chosen : 0, "name",
                "fork-target", NULL);
  orr_set_accessible_name (chooser, _("Parameter or Input"));
  return chooser;
}

static void
ask (OrrWindow *self, OrrId node, const char *target, const char *value, const char *refusal)
{
  g_autoptr (GArray) targets = list_targets (self);
  g_autofree char *body = g_strdup_printf (
      _("Change a parameter or send an input at %s. The run as it is stays, to compare with."),
         orr_time_format (orr_project_get_playhead (orr_window_get_project (self)).time).text);
  AdwMessageDialog *dialog;
  GtkWidget *box;
  Form *form;

  if (targets->len == 0 || !orr_project_has_run (orr_window_get_project (self)))
    {
      orr_session_notify (self->session, "%s",
                          _("There is nothing to change: the run has no parameter and no input"));
      return;
    }
  dialog = orr_make_dialog (self, _("What If…"), body);
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  form = g_memdup2 (&(Form){ self, g_steal_pointer (&targets) }, sizeof *form);
  g_object_set_data_full (G_OBJECT (dialog), "form", form, form_free);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (form->chooser = make_chooser (form, target, node)));
  gtk_box_append (GTK_BOX (box), form->value = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE,
                                                             "name", "fork-value", NULL));
  gtk_box_append (GTK_BOX (box), form->hint = orr_make_label ("", "dim-label"));
  orr_set_accessible_name (form->value, _("New Value"));
  on_chosen (form);
  if (refusal)
    {
      g_autofree char *sentence = orr_sentence_from_message (refusal);

      gtk_editable_set_text (GTK_EDITABLE (form->value), value);
      gtk_box_append (GTK_BOX (box),
                      g_object_new (GTK_TYPE_LABEL, "label", sentence, "wrap", TRUE, "xalign", 0.0, "name",
                                    "fork-refusal", "css-classes", (const char *[]){ "error", NULL }, NULL));
    }
  adw_message_dialog_set_extra_child (dialog, box);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "fork", _("_Fork"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "fork", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "fork");
  g_signal_connect_swapped (form->chooser, "notify::selected", G_CALLBACK (on_chosen), form);
  g_signal_connect_swapped (dialog, "response::fork", G_CALLBACK (on_confirmed), form);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (form->value);
}

static void
what_if (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *selection = orr_session_get_selection (self->session);

  orr_pilot_play (orr_session_get_pilot (self->session), 0);
  orr_session_changed (self->session, ORR_CHANGED_PLAYER);
  ask (self, parameter ? g_variant_get_uint64 (parameter) : selection ? selection->id : 0, NULL, NULL, NULL);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  OrrProject *project = orr_window_get_project (self);

  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_RUN))
    orr_window_enable (self, "what-if what-if-for",
                       orr_project_has_run (project) && !orr_project_is_run_stale (project) &&
                           orr_pilot_can_run (orr_session_get_pilot (self->session)) &&
                           !orr_window_get_replica (self));
}

void
orr_window_init_forking (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "what-if", what_if }, { "what-if-for", what_if, "t" } };
  static const OrrMenuEntry entry = { "run/3", "win.what-if", N_("What If…"), "<Control><Shift>f", TRUE };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (&entry, 1);
  orr_window_enable (self, "what-if what-if-for", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
}
