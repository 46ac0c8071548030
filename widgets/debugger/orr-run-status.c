#include "orr-run-status.h"

#include "base/orr-text.h"
#include "orr-probe.h"
#include "orr-ui.h"
#include "project/orr-pilot.h"

#include <glib/gi18n.h>

/* Work that is over sooner is not worth a flicker. */
#define PATIENCE_MS 200

struct _OrrRunStatus
{
  GtkBox parent_instance;
  GtkWidget *icon, *label;
  OrrSession *session;
  char *hint;
  guint patience_source;
  gboolean is_overdue, is_over_editor;
};

G_DEFINE_FINAL_TYPE (OrrRunStatus, orr_run_status, GTK_TYPE_BOX)

/* Takes @text. */
static void
say (OrrRunStatus *self, const char *icon, const char *style, char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  orr_update_label (self->label, text);
  g_free (text);
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) == 0)
    return;
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
  gtk_widget_set_css_classes (self->icon, (const char *[]){ style, NULL });
}

static char *
describe_rush (double rate)
{
  if (rate <= 0)
    return g_strdup (_("Running flat out"));
  if (rate >= 1e6)
    return g_strdup_printf (_("Running flat out: %.1f million transitions a second"), rate / 1e6);
  return g_strdup_printf (_("Running flat out: %'.0f transitions a second"), rate);
}

static char *
describe_ending (const OrrRun *run)
{
  const char *format =
      run->ending.kind == ORR_ENDING_UNTIL
          ? ngettext ("Finished after %'lu transition", "Finished after %'lu transitions", run->n_transitions)
          : ngettext ("Nothing more is due, after %'lu transition",
                      "Nothing more is due, after %'lu transitions", run->n_transitions);

  return g_strdup_printf (format, (gulong) run->n_transitions);
}

/* The other endings have a notice bar. */
static gboolean
rests_at_good_end (OrrRunStatus *self, OrrProject *project)
{
  const OrrEnding *ending = orr_pilot_get_ending (orr_session_get_pilot (self->session));

  return ending && ending->kind <= ORR_ENDING_QUIET && !orr_session_get_player (self->session)->direction &&
         orr_project_get_playhead (project).row == orr_project_get_trace (project)->n_rows;
}

static void
update (OrrRunStatus *self)
{
  OrrProject *project = orr_session_get_project (self->session);
  OrrPilot *pilot = orr_session_get_pilot (self->session);
  g_autofree char *hit =
      orr_pilot_get_hit (pilot) ? orr_break_describe (orr_pilot_get_hit (pilot), project) : NULL;

  if (self->is_overdue)
    say (self, "view-refresh-symbolic", "dim-label",
         g_strdup (orr_project_has_run (project) ? _("Running again, up to the playhead…")
                                                 : _("Starting the run…")));
  else if (orr_pilot_is_rushing (pilot))
    say (self, "orr-flat-out-symbolic", "accent", describe_rush (orr_pilot_get_rate (pilot)));
  else if (hit)
    say (self, "orr-breakpoint-symbolic", "error", g_strdup_printf (_("Stopped: %s"), hit));
  else if (!self->is_over_editor && rests_at_good_end (self, project))
    say (self, "object-select-symbolic", "success", describe_ending (orr_project_get_trace (project)->run));
  else
    say (self, "input-keyboard-symbolic", "dim-label", g_strdup (self->hint));
}

static gboolean
lose_patience (gpointer data)
{
  OrrRunStatus *self = data;

  self->patience_source = 0;
  self->is_overdue = TRUE;
  update (self);
  return G_SOURCE_REMOVE;
}

static void
on_session_changed (OrrRunStatus *self, OrrChanged what)
{
  OrrProject *project = orr_session_get_project (self->session);

  if (!orr_project_is_run_busy (project) ||
      (orr_project_has_run (project) && !orr_project_is_run_stale (project)))
    {
      g_clear_handle_id (&self->patience_source, g_source_remove);
      self->is_overdue = FALSE;
    }
  else if (!self->patience_source && !self->is_overdue)
    self->patience_source = g_timeout_add (PATIENCE_MS, lose_patience, self);
  update (self);
}

void
orr_run_status_set_hint (OrrRunStatus *self, const char *hint)
{
  if (g_strcmp0 (hint, self->hint) == 0)
    return;
  g_free (self->hint);
  self->hint = g_strdup (hint);
  update (self);
}

void
orr_run_status_set_over_editor (OrrRunStatus *self, gboolean is_over_editor)
{
  self->is_over_editor = is_over_editor;
  if (self->session && orr_session_get_project (self->session))
    update (self);
}

void
orr_run_status_set_session (OrrRunStatus *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_run_status_dispose (GObject *object)
{
  OrrRunStatus *self = ORR_RUN_STATUS (object);

  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_pointer (&self->hint, g_free);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_run_status_parent_class)->dispose (object);
}

static void
orr_run_status_class_init (OrrRunStatusClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_run_status_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
orr_run_status_init (OrrRunStatus *self)
{
  g_object_set (self, "spacing", 6, "visible", FALSE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END,
                "can-target", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "floating");
  gtk_widget_add_css_class (GTK_WIDGET (self), "run-status");
  gtk_box_append (GTK_BOX (self), self->icon = g_object_new (GTK_TYPE_IMAGE, "pixel-size", 14, NULL));
  gtk_box_append (GTK_BOX (self), self->label = orr_make_label ("", "numeric"));
}
