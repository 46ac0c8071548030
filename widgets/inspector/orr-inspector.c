#include "orr-inspector.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-describe.h"
#include "model/orr-edit.h"
#include "orr-property-editor.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

#define MAX_READINGS 40

/* A line of a list of states, rules or animations. Widgets that it lacks are NULL. */
typedef struct
{
  OrrId id;
  GtkWidget *row, *title, *trigger, *count, *swatch;
} Entry;

struct _OrrInspector
{
  AdwBin parent_instance;
  GtkWidget *back, *icon, *title, *kind, *content;
  GtkScrolledWindow *scroller;

  OrrSession *session;
  GArray *entries;
  GtkWidget *state; /* labels that follow the playhead, or NULL */
  GPtrArray *readings;
  GtkWidget *messages; /* or NULL */
  guint64 outline;     /* of the rows that are there */
};

G_DEFINE_FINAL_TYPE (OrrInspector, orr_inspector, ADW_TYPE_BIN)

static OrrProject *
get_project (OrrInspector *self)
{
  return orr_session_get_project (self->session);
}

static void
append (OrrInspector *self, GtkWidget *widget)
{
  gtk_box_append (GTK_BOX (self->content), widget);
}

/* @action may be NULL. */
static void
add_heading (OrrInspector *self, const char *text, const char *action, const char *tooltip)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = orr_make_label (text, "heading");
  GtkWidget *button = action ? orr_make_icon_button ("list-add-symbolic", tooltip) : NULL;

  gtk_widget_add_css_class (box, "section");
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (box), label);
  if (button)
    {
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
      gtk_box_append (GTK_BOX (box), button);
    }
  append (self, box);
}

static void
add_hint (OrrInspector *self, const char *text)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 1, NULL);

  gtk_widget_set_css_classes (label, (const char *[]){ "dim-label", "caption", "hint", NULL });
  append (self, label);
}

static GtkWidget *
add_fact (OrrInspector *self, const char *name, const char *value)
{
  GtkWidget *label = orr_make_label (value, "numeric");

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 5, "max-width-chars", 1,
                NULL);
  append (self, orr_make_property_row (name, label));
  return label;
}

/* Those whose flags, within @mask, are @wanted. */
static void
add_some_properties (OrrInspector *self, const OrrNode *node, OrrPropertyFlags mask, OrrPropertyFlags wanted)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if ((node->type->properties[i].flags & (mask | ORR_PROPERTY_INTERNAL | ORR_PROPERTY_UNLISTED)) == wanted)
      append (self, orr_property_editor_new (self->session, node, &node->type->properties[i]));
}

static void
add_properties (OrrInspector *self, const OrrNode *node)
{
  add_some_properties (self, node, 0, 0);
}

static void
add_files (OrrInspector *self, const char *name, char **paths, guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) whole = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *base = g_filename_display_basename (paths[i]);
      g_autofree char *path = g_filename_display_name (paths[i]);

      g_string_append_printf (text, "%s%s", i ? ", " : "", base);
      g_string_append_printf (whole, "%s%s", i ? "\n" : "", path);
    }
  if (count > 0)
    gtk_widget_set_tooltip_text (add_fact (self, name, text->str), whole->str);
}

static void
add_log (OrrInspector *self, const OrrNode *node)
{
  const OrrReplay *replay = orr_project_get_replay (get_project (self));

  add_properties (self, node);
  if (orr_node_get (node, "source")->integer == ORR_SOURCE_AUTOMATIC)
    {
      if (replay->model)
        add_files (self, _("Found"), (char *[]){ replay->model }, 1);
      else
        add_fact (self, _("Found"), _("No model that fits"));
    }
  add_files (self, _("Initial values"), (char **) replay->model_files->pdata, replay->model_files->len);
  if (replay->logs->len > 1)
    add_files (self, _("Read from"), (char **) replay->logs->pdata, replay->logs->len);
  if (replay->dialect)
    {
      add_fact (self, _("Dialect"), replay->dialect);
      self->messages = add_fact (self, _("Messages"), "");
    }
}

static void
on_entry_activated (OrrInspector *self, GtkListBoxRow *row)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_array_index (self->entries, Entry, i).row == GTK_WIDGET (row))
      orr_session_select (self->session,
                          orr_document_lookup (orr_session_get_document (self->session),
                                               g_array_index (self->entries, Entry, i).id),
                          ORR_NONE);
}

static GtkWidget *
make_entry (OrrInspector *self, const OrrNode *node)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                   "valign", GTK_ALIGN_CENTER, NULL);
  Entry entry = { .id = node->id,
                  .row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL),
                  .title = orr_make_label ("", NULL) };

  if (node->type == &orr_state_type)
    gtk_box_append (GTK_BOX (box), entry.swatch = orr_swatch_new (14));
  gtk_box_append (GTK_BOX (box), lines);
  gtk_box_append (GTK_BOX (lines), entry.title);
  if (!entry.swatch)
    {
      gtk_box_append (GTK_BOX (lines), entry.trigger = orr_make_label ("", "subtitle"));
      gtk_box_append (GTK_BOX (box),
                      entry.count = g_object_new (GTK_TYPE_LABEL, "tooltip-text",
                                                  _("How often it fires in the whole run"), NULL));
      gtk_widget_set_css_classes (entry.count, (const char *[]){ "dim-label", "numeric", "caption", NULL });
    }
  g_array_append_val (self->entries, entry);
  return entry.row;
}

/* Lists the children of @model that have @type; only the rules that lead to @target, unless that is 0. */
static void
add_list (OrrInspector *self, const OrrNode *model, const OrrType *type, OrrId target, const char *when_empty)
{
  GtkWidget *list = NULL;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      if (child->type != type || (target && orr_node_get (child, "to")->id != target))
        continue;
      if (!list)
        {
          append (self, list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL));
          gtk_widget_add_css_class (list, "boxed-list");
          g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_entry_activated), self);
        }
      gtk_list_box_append (GTK_LIST_BOX (list), make_entry (self, child));
    }
  if (!list)
    add_hint (self, when_empty);
}

static void
add_readings (OrrInspector *self, guint32 actor, guint32 cell)
{
  const OrrFrame *frame = orr_project_get_frame (get_project (self));
  const OrrActor *model = orr_stage_get_actor (frame->stage, actor);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, actor, cell);
  g_autoptr (GString) heading = g_string_new (cell == ORR_NONE ? _("At the Playhead") : NULL);
  gboolean has_state = *orr_actor_get_look (model, 0)->name && (cell != ORR_NONE || !model->cells);

  if (cell != ORR_NONE)
    orr_trace_append_name (frame->stage->in.trace, heading, model->model, cell);
  if (readings->len > 0 || has_state)
    add_heading (self, heading->str, NULL, NULL);
  if (has_state)
    self->state = add_fact (self, _("State"), "");
  for (guint i = 0; i < MIN (readings->len, MAX_READINGS); i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *name =
          g_strdup_printf (reading->kind == ORR_EVENT_INPUT                        ? "→ %s"
                           : reading->kind == ORR_EVENT_OUTPUT && cell == ORR_NONE ? "%s →"
                                                                                   : "%s",
                           reading->port);

      g_ptr_array_add (self->readings, add_fact (self, name, ""));
    }
  if (cell != ORR_NONE)
    append (self, g_object_new (GTK_TYPE_BUTTON, "label",
                                _("Go to Its Last Change"), "action-name", "win.last-change", NULL));
}

static void
add_model (OrrInspector *self, const OrrNode *node)
{
  guint32 actor = orr_session_get_selected_actor (self->session);
  guint32 cell = orr_session_get_selected_cell (self->session);

  if (cell != ORR_NONE)
    add_readings (self, actor, cell);
  add_some_properties (self, node, ORR_PROPERTY_LOOK, ORR_PROPERTY_LOOK);
  add_heading (self, _("Visual States"), "win.add-state", _("Add a Visual State"));
  add_list (self, node, &orr_state_type, 0, _("Give it a look for each thing that it does."));
  add_heading (self, _("Rules"), "win.add-rule", _("Add a Rule"));
  add_list (self, node, &orr_rule_type, 0, _("A rule changes the state on an event."));
  add_heading (self, _("Animations"), "win.add-animation", _("Add an Animation"));
  add_list (self, node, &orr_animation_type, 0, _("Show text or a pulse on an event."));
  add_heading (self, _("Name and Place"), NULL, NULL);
  add_some_properties (self, node, ORR_PROPERTY_LOOK, 0);
  if (cell == ORR_NONE)
    add_readings (self, actor, cell);
}

static void
add_part (OrrInspector *self, const OrrNode *node)
{
  add_properties (self, node);
  if (node->type == &orr_state_type)
    {
      add_heading (self, _("Rules That Lead Here"), "win.add-rule", _("Add a Rule"));
      add_list (self, node->parent, &orr_rule_type, node->id, _("No rule leads to this state yet."));
    }
  else if (orr_node_is_model (node->parent))
    {
      Entry entry = { .id = node->id, .count = add_fact (self, _("Fires"), "") };

      g_array_append_val (self->entries, entry);
      add_hint (self, _(node->type->help));
    }
}

static void
rebuild (OrrInspector *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  /* Left to GTK, the focus would land in the first new entry, and the next key would overwrite it. */
  if (gtk_widget_get_state_flags (self->content) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  g_array_set_size (self->entries, 0);
  g_ptr_array_set_size (self->readings, 0);
  self->state = self->messages = NULL;
  orr_box_clear (self->content);
  gtk_widget_set_visible (self->back, node && !orr_node_is_model (node) && orr_node_is_model (node->parent));
  gtk_widget_set_visible (self->icon, !gtk_widget_get_visible (self->back));
  if (node && orr_node_is_model (node))
    add_model (self, node);
  else if (node && node->type != &orr_log_type)
    add_part (self, node);
  else
    add_log (self, node ? node : orr_project_get_setting (get_project (self), &orr_log_type));
  if (!node)
    {
      add_heading (self, _("Playback"), NULL, NULL);
      add_properties (self, orr_project_get_setting (get_project (self), &orr_playback_type));
      add_hint (self, _("Click a model in the scene or the tree to change how it looks."));
    }
}

static void
update_entry (OrrInspector *self, const Entry *entry)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrStage *stage = orr_project_get_stage (get_project (self));
  const OrrNode *node = orr_document_lookup (document, entry->id);
  const OrrActor *actor = orr_stage_get_actor (stage, orr_stage_find_actor (stage, node));
  const OrrLook *look = entry->swatch ? orr_actor_find_look (actor, entry->id) : NULL;
  g_autofree char *title = orr_describe_title (document, node);
  g_autofree char *trigger = orr_describe_trigger (node);
  g_autofree char *count = entry->count ? g_strdup_printf ("%'" G_GUINT64_FORMAT "×",
                                                           orr_visual_count_firings (stage->in.visual, node))
                                        : NULL;

  if (entry->title)
    orr_update_label (entry->title, title);
  if (entry->trigger)
    orr_update_label (entry->trigger, trigger);
  if (entry->count)
    orr_update_label (entry->count,
                      orr_visual_get_row (stage->in.visual) < stage->in.trace->n_rows ? "…" : count);
  if (look)
    orr_swatch_set_color (entry->swatch, orr_stage_get_swatch (stage, actor, look));
}

static void
update_texts (OrrInspector *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);
  const OrrNode *shown = node ? node : orr_project_get_setting (get_project (self), &orr_log_type);
  g_autofree char *title = node ? orr_describe_title (orr_session_get_document (self->session), node) : NULL;
  g_autofree char *kind = gtk_widget_get_visible (self->back)
      ? g_strdup_printf (_("%s of %s"), _(shown->type->label), orr_node_get (shown->parent, "name")->text)
                         : NULL;
  g_autofree char *messages =
      g_strdup_printf ("%'" G_GUINT64_FORMAT, orr_project_get_replay (get_project (self))->counts.messages);

  if (self->messages)
    orr_update_label (self->messages, messages);
  orr_update_label (self->title, title ? title : _("Log"));
  orr_update_label (self->kind,
                    kind ? kind : node && node->type != &orr_playback_type ? _(node->type->label) : "");
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), orr_get_node_icon (shown));
  for (guint i = 0; i < self->entries->len; i++)
    update_entry (self, &g_array_index (self->entries, Entry, i));
}

static void
update_readings (OrrInspector *self)
{
  const OrrFrame *frame = orr_project_get_frame (get_project (self));
  guint32 actor = orr_session_get_selected_actor (self->session);
  guint32 cell = orr_session_get_selected_cell (self->session);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, actor, cell);

  if (self->state)
    orr_update_label (self->state, orr_actor_name_look (orr_stage_get_actor (frame->stage, actor),
                                                        orr_inspect_get_look (frame, actor, cell)));
  for (guint i = 0; i < MIN (self->readings->len, readings->len); i++)
    {
      g_autofree char *value =
          orr_value_to_string (g_array_index (readings, OrrReading, i).value, ORR_VALUE_EXACT);

      orr_update_label (self->readings->pdata[i], *value ? g_strdelimit (value, "\n", ' ') : "—");
    }
}

/* A hash of what a log can change about which rows there are. */
static guint64
hash_outline (OrrInspector *self)
{
  const OrrReplay *replay = orr_project_get_replay (get_project (self));
  const OrrNode *node = orr_session_get_selection (self->session);
  guint32 actor = orr_session_get_selected_actor (self->session);
  g_autoptr (GArray) readings =
      node && orr_node_is_model (node)
          ? orr_inspect_read_ports (orr_project_get_frame (get_project (self)), actor,
                                    orr_session_get_selected_cell (self->session))
          : NULL;
  guint64 hash = node ? node->id : 0;

  for (guint i = 0; readings && i < readings->len; i++)
    hash = orr_hash_text (g_array_index (readings, OrrReading, i).port, hash);
  if (node && node->type != &orr_log_type)
    return hash;
  hash = orr_hash_text (replay->model ? replay->model : "",
                        orr_hash_text (replay->dialect ? replay->dialect : "", hash));
  return orr_hash_mix (hash, (guint64) replay->logs->len << 32 | replay->model_files->len);
}

static gboolean
is_typing (OrrInspector *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  return GTK_IS_EDITABLE (focus) && gtk_widget_is_ancestor (focus, self->content);
}

/* A log arrives at any moment, and must not take an entry from under someone's hands. */
static gboolean
needs_rebuilding (OrrInspector *self, OrrChanged what)
{
  if (what & ORR_CHANGED_SELECTION)
    return TRUE;
  if (!(what & ORR_CHANGED_REPLAY))
    return (what & ORR_CHANGED_STRUCTURE) != 0;
  return hash_outline (self) != self->outline && !is_typing (self);
}

static void
on_session_changed (OrrInspector *self, OrrChanged what)
{
  if (needs_rebuilding (self, what))
    {
      rebuild (self);
      self->outline = hash_outline (self);
    }
  if (what & ORR_CHANGED_SELECTION)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  if (what & ~(OrrChanged) (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_PLAYER))
    update_texts (self);
  if (self->state || self->readings->len > 0)
    update_readings (self);
}

static void
on_back (OrrInspector *self)
{
  orr_session_select (self->session, orr_session_get_selection (self->session)->parent, ORR_NONE);
}

void
orr_inspector_set_session (OrrInspector *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_inspector_dispose (GObject *object)
{
  OrrInspector *self = ORR_INSPECTOR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_INSPECTOR);
  g_clear_object (&self->session);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->readings, g_ptr_array_unref);
  G_OBJECT_CLASS (orr_inspector_parent_class)->dispose (object);
}

static void
orr_inspector_class_init (OrrInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_inspector_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, back);
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, icon);
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, title);
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, kind);
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, content);
  gtk_widget_class_bind_template_child (widget_class, OrrInspector, scroller);
  gtk_widget_class_bind_template_callback (widget_class, on_back);
}

static void
orr_inspector_init (OrrInspector *self)
{
  self->entries = orr_array_new (sizeof (Entry), NULL);
  self->readings = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
