#include "orr-debugger.h"

#include "orr-injector.h"
#include "orr-inspector-rows.h"
#include "orr-observer-list.h"
#include "orr-session-run.h"
#include "project/orr-entities.h"

#include <glib/gi18n.h>

/* Nobody reads faster while it plays. */
#define PLAYING_INTERVAL (150 * G_TIME_SPAN_MILLISECOND)
/* Results may sum over a million models. Playing gives that one part in so many of its time. */
#define PLAYING_SHARE 20

typedef enum
{
  VALUES,
  OPTIONS,
  ENABLED,
  WATCHES,
  RESULTS,
  BREAKPOINTS,
  STATES,
  PENDING,
  N_LISTS
} List;

/* clang-format off */
static const struct
{
  const char *name, *title;
  OrrListTraits traits;
} lists[N_LISTS] = {
  { "values", NULL, ORR_LIST_EXPLAINS },
  { "options", N_("Transitions") },
  { "enabled", N_("Enabled Elsewhere") },
  { "watches", N_("Watches"), ORR_LIST_REMOVES },
  { "results", N_("Results") },
  { "breakpoints", N_("Breakpoints"), ORR_LIST_REMOVES | ORR_LIST_CHECKS },
  { "states", N_("States Inside") },
  { "pending", N_("Pending Events") },
};
/* clang-format on */

struct _OrrDebugger
{
  GtkBox parent_instance;
  GtkWidget *title, *twins, *content;
  OrrSection *sections[N_LISTS], *input_section;
  OrrReadoutList *lists[N_LISTS];
  OrrObserverList *watches, *breakpoints;
  OrrInjector *injector;

  OrrSession *session;
  OrrPlayhead shown;
  gint64 due; /* while it plays */
};

G_DEFINE_FINAL_TYPE (OrrDebugger, orr_debugger, GTK_TYPE_BOX)

static guint32
get_entity (OrrDebugger *self)
{
  return orr_session_find_entity (self->session, orr_session_get_subject (self->session));
}

/* A list with neither @readouts nor a @hint is hidden. */
static void
fill (OrrDebugger *self, List list, GArray *readouts, OrrMarking marking, const char *hint)
{
  orr_readout_list_fill (self->lists[list], readouts ? readouts : orr_readouts_new (), marking, hint);
  gtk_widget_set_visible (GTK_WIDGET (self->sections[list]),
                          hint || orr_readout_list_count (self->lists[list]) > 0);
}

static void
show_header (OrrDebugger *self, OrrProject *project, guint32 entity)
{
  const OrrNode *subject = orr_session_get_subject (self->session);
  g_autofree char *path =
      entity != ORR_NONE ? orr_moment_dup_path (orr_project_get_moment (project), entity) : NULL;

  orr_update_label (self->title, path      ? path
                                 : subject ? orr_node_get (subject, "name")->text
                                           : _("The Whole Scene"));
  gtk_widget_set_visible (
      self->twins, path && orr_entities_find_twin (orr_project_get_trace (project), entity, 1) != ORR_NONE);
}

static const char *
explain_no_values (OrrDebugger *self, OrrProject *project, guint32 entity)
{
  if (!orr_project_has_run (project))
    return _("Nothing has run yet. Press Run, or Right to take one step.");
  if (!orr_session_get_subject (self->session))
    return _("Select a model to see its state, its variables and what it could do next.");
  return entity == ORR_NONE || !orr_moment_exists (orr_project_get_moment (project), entity)
      ? _("This model does not exist at the playhead.")
      : _("This model has no behaviour of its own.");
}

/* While an answer is on its way, the last one stays, so that stepping does not flicker. */
static void
show_outlook (OrrDebugger *self, OrrProject *project, guint32 entity)
{
  const OrrOutlook *outlook = orr_session_get_outlook (self->session);
  gboolean has_run = orr_project_has_run (project);

  for (List list = 0; list < N_LISTS; list++)
    if (list == OPTIONS || list == ENABLED)
      gtk_widget_set_can_target (GTK_WIDGET (self->lists[list]), outlook != NULL);
  if (!outlook && has_run && !orr_session_get_player (self->session)->direction &&
      orr_project_is_run_busy (project))
    return;
  orr_section_set_title (self->sections[ENABLED],
                         entity != ORR_NONE ? _("Enabled Elsewhere") : _("Enabled Transitions"));
  fill (self, OPTIONS, outlook ? orr_readouts_list_options (project, outlook) : NULL, ORR_MARK_NONE, NULL);
  fill (self, ENABLED, outlook ? orr_readouts_list_enabled (project, outlook, entity) : NULL, ORR_MARK_NONE,
        NULL);
  fill (self, PENDING, outlook ? orr_readouts_list_pending (project, outlook) : NULL, ORR_MARK_NONE,
        outlook ? _("Nothing is due.")
                : orr_session_get_player (self->session)->direction
        ? _("Pause to see what is due, and which transitions are enabled.")
        : NULL);
}

static void
refresh (OrrDebugger *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  OrrPilot *pilot = orr_session_get_pilot (self->session);
  guint32 entity = get_entity (self), holder = orr_session_get_subject (self->session) ? entity : 0;
  OrrMarking marking = orr_session_get_player (self->session)->direction ? ORR_MARK_NONE
                       : orr_playhead_compare (self->shown, orr_project_get_playhead (project))
                           ? ORR_MARK_ANEW
                           : ORR_MARK_MORE;
  gint64 start = g_get_monotonic_time ();

  self->shown = orr_project_get_playhead (project);
  show_header (self, project, entity);
  fill (self, VALUES, entity != ORR_NONE ? orr_readouts_list_values (pilot, entity) : NULL, marking,
        explain_no_values (self, project, entity));
  fill (self, WATCHES, orr_readouts_list_watches (pilot, entity), marking,
        _("Follow any expression as the run goes."));
  fill (self, STATES,
        orr_project_has_run (project) && holder != ORR_NONE ? orr_readouts_list_states (pilot, holder) : NULL,
        marking, NULL);
  orr_section_set_title (self->sections[STATES], holder != 0 ? _("States Inside") : _("States"));
  fill (self, RESULTS, orr_readouts_list_results (pilot), marking, NULL);
  fill (self, BREAKPOINTS, orr_readouts_list_breakpoints (pilot), ORR_MARK_NONE,
        _("Add a condition, or select a state or a transition and press B."));
  gtk_widget_set_visible (GTK_WIDGET (self->input_section), orr_injector_show (self->injector, entity));
  show_outlook (self, project, entity);
  self->due = start + MAX (PLAYING_INTERVAL, PLAYING_SHARE * (g_get_monotonic_time () - start));
}

static void
on_session_changed (OrrDebugger *self, OrrChanged what)
{
  gboolean only_plays = orr_session_get_player (self->session)->direction &&
                        !(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION | ORR_CHANGED_PLAYER));

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && !(only_plays && g_get_monotonic_time () < self->due))
    refresh (self);
}

static void
on_activated (OrrDebugger *self, const OrrReadout *readout)
{
  orr_session_select_in_run (self->session, readout->entity, readout->node);
}

static void
on_taken (OrrDebugger *self, const OrrReadout *readout)
{
  orr_session_take (self->session, readout->entity, readout->node);
}

static void
choose_twin (GtkWidget *button, OrrDebugger *self)
{
  orr_session_select_in_run (
      self->session,
      orr_entities_find_twin (orr_project_get_trace (orr_session_get_project (self->session)),
                              get_entity (self), gtk_widget_get_prev_sibling (button) ? 1 : -1),
      0);
}

void
orr_debugger_draft (OrrDebugger *self, const OrrType *type)
{
  orr_section_set_folded (self->sections[type == &orr_watch_type ? WATCHES : BREAKPOINTS], FALSE);
  orr_observer_list_draft (type == &orr_watch_type ? self->watches : self->breakpoints);
}

void
orr_debugger_set_session (OrrDebugger *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  self->watches = orr_observer_list_attach (self->lists[WATCHES], session, &orr_watch_type, "expression");
  self->breakpoints =
      orr_observer_list_attach (self->lists[BREAKPOINTS], session, &orr_breakpoint_type, "condition");
  orr_section_append (self->input_section, GTK_WIDGET (self->injector = orr_injector_new (session)));
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_debugger_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (orr_debugger_parent_class)->map (widget);
  if (orr_session_get_project (ORR_DEBUGGER (widget)->session))
    refresh (ORR_DEBUGGER (widget));
}

static void
orr_debugger_dispose (GObject *object)
{
  g_clear_object (&ORR_DEBUGGER (object)->session);
  G_OBJECT_CLASS (orr_debugger_parent_class)->dispose (object);
}

static void
orr_debugger_class_init (OrrDebuggerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_debugger_dispose;
  GTK_WIDGET_CLASS (klass)->map = orr_debugger_map;
}

static GtkWidget *
make_header (OrrDebugger *self)
{
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *buttons[] = {
    orr_make_icon_button ("pan-start-symbolic", _("Previous Copy of This Model")),
                          orr_make_icon_button ("pan-end-symbolic", _("Next Copy of This Model")) };

  gtk_box_append (GTK_BOX (header), self->title = orr_make_label ("", "heading"));
  gtk_box_append (GTK_BOX (header), self->twins = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  g_object_set (self->title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    {
      gtk_widget_set_focus_on_click (buttons[i], FALSE);
      g_signal_connect (buttons[i], "clicked", G_CALLBACK (choose_twin), self);
      gtk_box_append (GTK_BOX (self->twins), buttons[i]);
    }
  gtk_widget_add_css_class (header, "header");
  return header;
}

static void
add_list (OrrDebugger *self, List list)
{
  self->sections[list] = orr_section_new (lists[list].title ? _(lists[list].title) : NULL);
  self->lists[list] = orr_readout_list_new (lists[list].name, lists[list].traits);
  orr_section_append (self->sections[list], GTK_WIDGET (self->lists[list]));
  gtk_widget_set_visible (GTK_WIDGET (self->sections[list]), FALSE);
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (self->sections[list]));
  if (lists[list].traits & ORR_LIST_REMOVES)
    return;
  g_signal_connect_swapped (self->lists[list], "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (self->lists[list], "pressed", G_CALLBACK (on_taken), self);
}

static void
orr_debugger_init (OrrDebugger *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "inspector");
  gtk_widget_add_css_class (GTK_WIDGET (self), "debugger");
  self->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (self->content, "content");
  gtk_box_append (GTK_BOX (self), make_header (self));
  gtk_box_append (GTK_BOX (self), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (
      GTK_BOX (self),
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, "child",
                    g_object_new (GTK_TYPE_VIEWPORT, "child", self->content, "scroll-to-focus", TRUE, NULL),
                    NULL));
  for (List list = 0; list < N_LISTS; list++)
    add_list (self, list);
  self->input_section = orr_section_new (_("Send an Input"));
  gtk_box_insert_child_after (GTK_BOX (self->content), GTK_WIDGET (self->input_section),
                              GTK_WIDGET (self->sections[ENABLED]));
  orr_section_add_button (self->sections[WATCHES], "list-add-symbolic",
                          _("Watch an Expression"), "win.draft::watch");
  orr_section_add_button (self->sections[BREAKPOINTS], "list-add-symbolic",
                          _("Stop on a Condition"), "win.draft::breakpoint");
}
