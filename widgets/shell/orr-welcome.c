#include "orr-welcome.h"

#include "orr-file-rows.h"
#include "orr-recent.h"
#include "orr-ui.h"
#include "project/orr-openable.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>

/* As many as a screen of 720 lines has room for. */
#define MAX_ROWS 5

struct _OrrWelcome
{
  AdwBin parent_instance;
  GtkWidget *unsaved, *new_button;
  GtkListBox *journals, *recent, *examples;
};

G_DEFINE_FINAL_TYPE (OrrWelcome, orr_welcome, ADW_TYPE_BIN)

/* clang-format off */
static const struct
{
  const char *file, *icon, *title, *note;
} examples[] = {
  { "biped", "orr-play-symbolic", N_("Biped"), N_("Two legs and a controller on channels") },
  { "runner", "orr-play-symbolic", N_("Runner"), N_("The same legs, running") },
  { "factory", "orr-play-symbolic", N_("Factory"), N_("Conveyors, pushers and parts") },
  { "queue", "orr-play-symbolic", N_("Queue"), N_("One server, with random arrivals") },
  { "production-line", "orr-play-symbolic", N_("Production line"), N_("Two machines, and a buffer to size") },
  { "robot-cell", "orr-play-symbolic", N_("Robot cell"), N_("An arm, sensors and collisions") },
  { "city", "orr-play-symbolic", N_("City"), N_("A car to drive and a helicopter to fly") },
  { "philosophers", "orr-play-symbolic", N_("Dining philosophers"), N_("A deadlock to find, and to prove away") },
  { "drop", "orr-play-symbolic", N_("Drop"), N_("A ball that bounces to rest") },
  { "atm", "orr-play-symbolic", N_("Simulated cash machine"), N_("Coupled models") },
  { "atm-log", "orr-log-symbolic", N_("Cash machine"), N_("Played from a CD++ log") },
  { "life", "orr-cells-symbolic", N_("Life"), N_("A glider gun, from three rules") },
  { "forest-fire", "orr-cells-symbolic", N_("Forest fire"), N_("Cells with wind, fuel and chance") },
  { "heat", "orr-cells-symbolic", N_("Heated room"), N_("Cells in 3D, and a thermostat") },
  { "bouncing-ball", "orr-cells-symbolic", N_("Bouncing balls"), N_("Cells with visual states") },
};
/* clang-format on */

static void list_recent (OrrWelcome *self);

static void
forget (GtkWidget *button, OrrWelcome *self)
{
  orr_recent_remove (g_object_get_data (G_OBJECT (button), "path"));
  gtk_widget_grab_focus (self->new_button);
  list_recent (self);
}

static const char *
get_icon (const char *path)
{
  OrrOpenableKind kind = orr_openable_guess (path);

  return orr_address_is_world (path)  ? "orr-world-symbolic"
         : kind == ORR_OPENABLE_SCENE ? "orr-model-symbolic"
         : kind == ORR_OPENABLE_ROBOT ? "orr-joint-symbolic"
                                      : "orr-log-symbolic";
}

static GtkWidget *
make_recent_row (OrrWelcome *self, const char *path)
{
  gboolean exists = orr_recent_exists (path);
  g_autofree char *name = orr_origin_dup_name (path);
  g_autofree char *whole = g_filename_display_name (path);
  g_autofree char *folder = orr_describe_folder (path);
  g_autofree char *subtitle = exists ? g_strdup (folder) : g_strdup_printf (_("No longer in %s"), folder);
  g_autofree char *action = orr_recent_dup_action (path);
  AdwActionRow *row =
      orr_file_row_new (!exists ? "dialog-question-symbolic" : get_icon (path), name, subtitle);
  GtkWidget *button = orr_make_icon_button ("window-close-symbolic", _("Remove from the List"));

  g_object_set (row, "activatable", exists, "tooltip-text", whole, NULL);
  orr_set_style (row, "missing", !exists);
  if (exists)
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (row), action);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  g_object_set_data_full (G_OBJECT (button), "path", g_strdup (path), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (forget), self);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}

static void
list_recent (OrrWelcome *self)
{
  g_autoptr (GPtrArray) paths = orr_recent_list ();

  orr_list_box_clear (self->recent);
  for (guint i = 0; i < MIN (paths->len, MAX_ROWS); i++)
    gtk_list_box_append (self->recent, make_recent_row (self, paths->pdata[i]));
}

void
orr_welcome_update (OrrWelcome *self, const GPtrArray *journals)
{
  orr_list_box_clear (self->journals);
  for (guint i = 0; i < journals->len; i++)
    gtk_list_box_append (self->journals, orr_journal_row_new (journals->pdata[i]));
  gtk_widget_set_visible (self->unsaved, journals->len > 0);
  orr_set_style (self->new_button, "suggested-action", journals->len == 0);
  list_recent (self);
}

/* Left to GTK, the first key would go to the header bar. */
static void
orr_welcome_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (orr_welcome_parent_class)->map (widget);
  gtk_widget_grab_focus (ORR_WELCOME (widget)->new_button);
}

static void
orr_welcome_class_init (OrrWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = orr_welcome_map;

  gtk_widget_class_set_css_name (widget_class, "welcome");
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrWelcome, unsaved);
  gtk_widget_class_bind_template_child (widget_class, OrrWelcome, new_button);
  gtk_widget_class_bind_template_child (widget_class, OrrWelcome, journals);
  gtk_widget_class_bind_template_child (widget_class, OrrWelcome, recent);
  gtk_widget_class_bind_template_child (widget_class, OrrWelcome, examples);
}

static void
orr_welcome_init (OrrWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12),
                *note = orr_make_label (_(examples[i].note), "subtitle");

      g_object_set (note, "hexpand", TRUE, "xalign", 1.0, NULL);
      gtk_box_append (GTK_BOX (line), gtk_image_new_from_icon_name (examples[i].icon));
      gtk_box_append (GTK_BOX (line), gtk_label_new (_(examples[i].title)));
      gtk_box_append (GTK_BOX (line), note);
      gtk_widget_add_css_class (line, "example");
      gtk_list_box_append (self->examples,
                           g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "action-target",
                                         g_variant_new_string (examples[i].file), "action-name",
                                         "win.open-example", NULL));
    }
}
