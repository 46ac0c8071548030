#include "orr-gauges.h"

#include "base/orr-text.h"
#include "orr-probe.h"
#include "scene/orr-encounter.h"
#include "scene/orr-stance.h"

#include <glib/gi18n.h>

struct _OrrGauges
{
  AdwBin parent_instance;
  GtkWidget *measure_bar, *measure_label, *distance_label, *tree_bar, *tree_label, *building_bar;

  OrrSession *session;
  OrrNursery *nursery;
  guint notice_source;

  gboolean is_measuring;
  OrrId ends[2];  /* the keys of the entities that are measured, or 0 */
  OrrId selected; /* the key of the one that was selected last */
  OrrGap gap;
  gboolean has_gap;
  guint64 gap_version; /* of the frame, or 0 once it is in doubt */

  OrrTreeLevel *tree_level; /* NULL unless it is shown */
  guint level;
  guint64 tree_version;
};

G_DEFINE_FINAL_TYPE (OrrGauges, orr_gauges, ADW_TYPE_BIN)

static const OrrFrame *
get_frame (OrrGauges *self)
{
  return orr_project_get_frame (orr_session_get_project (self->session));
}

/* ORR_NONE if it is not chosen, or is gone. */
static guint32
find_end (OrrGauges *self, guint side)
{
  const OrrStage *stage = get_frame (self)->stage;

  if (!self->ends[side])
    return ORR_NONE;
  return stage->roster
             ? orr_roster_find_key (stage->roster, self->ends[side])
             : orr_stage_find_home (stage, orr_document_lookup (stage->in.document, self->ends[side]));
}

const OrrGap *
orr_gauges_get_gap (OrrGauges *self)
{
  if (!self->is_measuring)
    return NULL;
  if (self->gap_version != get_frame (self)->version)
    self->has_gap = find_end (self, 0) != ORR_NONE && find_end (self, 1) != ORR_NONE &&
                    orr_frame_find_gap (get_frame (self), find_end (self, 0), find_end (self, 1),
                                        self->nursery, &self->gap);
  self->gap_version = get_frame (self)->version;
  return self->has_gap ? &self->gap : NULL;
}

GStrv
orr_gauges_dup_measured (OrrGauges *self)
{
  GStrv paths = orr_gauges_get_gap (self) ? g_new0 (char *, 3) : NULL;

  for (guint side = 0; paths && side < 2; side++)
    paths[side] = orr_frame_dup_path (get_frame (self), find_end (self, side));
  return paths;
}

const OrrTreeLevel *
orr_gauges_get_tree_level (OrrGauges *self)
{
  guint32 actor = self->tree_level ? orr_session_get_selected_actor (self->session) : ORR_NONE;

  if (actor == ORR_NONE)
    return NULL;
  if (self->tree_version != get_frame (self)->version)
    orr_tree_level_update (self->tree_level, get_frame (self), actor, self->level, self->nursery);
  self->tree_version = get_frame (self)->version;
  return self->tree_level->n_levels > 0 ? self->tree_level : NULL;
}

static char *
describe_ends (OrrGauges *self)
{
  guint32 a = find_end (self, 0), b = find_end (self, 1);
  g_autofree char *first = a != ORR_NONE ? orr_frame_dup_short_path (get_frame (self), a) : NULL;
  g_autofree char *second = b != ORR_NONE ? orr_frame_dup_short_path (get_frame (self), b) : NULL;

  if (!first)
    return g_strdup (_("Select the model to measure from"));
  if (!second)
    return g_strdup_printf (_("From %s: select the model to measure to"), first);
  if (!orr_gauges_get_gap (self) && !orr_nursery_is_busy (self->nursery))
    return g_strdup_printf (_("%s or %s has no shape now"), first, second);
  return g_strdup_printf (_("%s to %s"), first, second);
}

static void
show_measure (OrrGauges *self)
{
  const OrrGap *gap = orr_gauges_get_gap (self);
  g_autofree char *ends = describe_ends (self);
  g_autofree char *distance = gap ? orr_gap_describe (gap) : g_strdup ("");

  orr_update_label (self->measure_label, ends);
  orr_update_label (self->distance_label, distance);
  gtk_widget_set_visible (self->distance_label, gap != NULL);
}

static void
show_tree (OrrGauges *self)
{
  const OrrTreeLevel *level = orr_gauges_get_tree_level (self);
  g_autofree char *text =
      level ? orr_tree_level_describe (level) : g_strdup (_("Select a shape to see its tree"));

  orr_update_label (self->tree_label, text);
}

static void
show_bars (OrrGauges *self)
{
  gtk_widget_set_visible (self->measure_bar, self->is_measuring);
  gtk_widget_set_visible (self->tree_bar, self->tree_level != NULL);
  if (self->is_measuring)
    show_measure (self);
  if (self->tree_level)
    show_tree (self);
}

static void
announce (OrrGauges *self)
{
  self->gap_version = self->tree_version = 0;
  show_bars (self);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
show_building (gpointer data)
{
  OrrGauges *self = data;

  self->notice_source = 0;
  gtk_widget_set_visible (self->building_bar, orr_nursery_is_busy (self->nursery));
  return G_SOURCE_REMOVE;
}

/* A tree that is soon built is not worth a word. */
static void
on_building (gpointer data)
{
  OrrGauges *self = data;

  if (!self->notice_source)
    self->notice_source = g_timeout_add (300, show_building, self);
  if (!orr_nursery_is_busy (self->nursery))
    gtk_widget_set_visible (self->building_bar, FALSE);
  announce (self);
  g_signal_emit_by_name (self, "grown");
}

static gboolean
is_related (const OrrStage *stage, guint32 a, guint32 b)
{
  return b != ORR_NONE && (orr_stage_is_within (stage, a, b) || orr_stage_is_within (stage, b, a));
}

/* Once there are two, a model that is a part or a holder of either is being taken hold of, to be moved. Only
 * going straight up from the second widens that. */
static void
take_one (OrrGauges *self, const OrrStage *stage, guint32 actor)
{
  guint32 first = find_end (self, 0), second = find_end (self, 1);
  OrrId key = orr_stage_get_actor (stage, actor)->key;
  gboolean widens = second != ORR_NONE && self->selected == self->ends[1] &&
                    orr_stage_get_actor (stage, second)->parent == actor;

  if (first == ORR_NONE || (second == ORR_NONE && is_related (stage, actor, first)))
    {
      self->ends[0] = key;
      self->ends[1] = 0;
    }
  else if (!is_related (stage, actor, first) && (widens || !is_related (stage, actor, second)))
    self->ends[1] = key;
}

static void
take_selection (OrrGauges *self)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  const OrrStage *stage = get_frame (self)->stage;
  guint32 last = orr_session_get_selected_actor (self->session);
  guint32 first = nodes->len == 2 ? orr_stage_find_actor (stage, nodes->pdata[0]) : ORR_NONE;

  if (last == ORR_NONE)
    return;
  if (first != ORR_NONE && first != last)
    {
      self->ends[0] = orr_stage_get_actor (stage, first)->key;
      self->ends[1] = orr_stage_get_actor (stage, last)->key;
    }
  else if (nodes->len == 1)
    take_one (self, stage, last);
  self->selected = orr_stage_get_actor (stage, last)->key;
}

static void
on_session_changed (OrrGauges *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      self->is_measuring = FALSE;
      g_clear_pointer (&self->tree_level, orr_tree_level_free);
    }
  if (self->is_measuring && (what & ORR_CHANGED_SELECTION))
    take_selection (self);
  if (what & (ORR_CHANGED_SELECTION | ORR_CHANGED_DOCUMENT))
    announce (self);
  else
    show_bars (self);
}

void
orr_gauges_set_session (OrrGauges *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

OrrNursery *
orr_gauges_get_nursery (OrrGauges *self)
{
  return self->nursery;
}

void
orr_gauges_set_measuring (OrrGauges *self, gboolean is_measuring)
{
  self->is_measuring = is_measuring;
  self->ends[0] = self->ends[1] = 0;
  if (is_measuring)
    take_selection (self);
  announce (self);
}

gboolean
orr_gauges_is_measuring (OrrGauges *self)
{
  return self->is_measuring;
}

void
orr_gauges_set_shows_tree (OrrGauges *self, gboolean shows_tree)
{
  g_clear_pointer (&self->tree_level, orr_tree_level_free);
  self->tree_level = shows_tree ? orr_tree_level_new () : NULL;
  self->level = 0;
  announce (self);
}

gboolean
orr_gauges_shows_tree (OrrGauges *self)
{
  return self->tree_level != NULL;
}

gboolean
orr_gauges_can_step (OrrGauges *self, int direction)
{
  const OrrTreeLevel *level = orr_gauges_get_tree_level (self);

  return level && (direction > 0 ? level->level + 1 < level->n_levels : level->level > 0);
}

void
orr_gauges_step (OrrGauges *self, int direction)
{
  if (!orr_gauges_can_step (self, direction))
    return;
  self->level = self->tree_level->level + (guint) direction;
  announce (self);
}

gboolean
orr_gauges_dismiss (OrrGauges *self)
{
  if (self->is_measuring)
    orr_gauges_set_measuring (self, FALSE);
  else if (self->tree_level)
    orr_gauges_set_shows_tree (self, FALSE);
  else
    return FALSE;
  return TRUE;
}

static const char *
read_label (GtkWidget *label)
{
  return gtk_widget_is_visible (label) ? gtk_label_get_text (GTK_LABEL (label)) : "";
}

/* The GUI tests may ask for "gauges". */
static char *
answer (gpointer widget, const char *question)
{
  OrrGauges *self = widget;
  GString *out;

  if (!g_str_equal (question, "gauges"))
    return NULL;
  out = g_string_new ("{\"ends\":");
  orr_text_append_json (out, read_label (self->measure_label));
  orr_text_append_json (g_string_append (out, ",\"distance\":"), read_label (self->distance_label));
  orr_text_append_json (g_string_append (out, ",\"tree\":"), read_label (self->tree_label));
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static void
orr_gauges_dispose (GObject *object)
{
  OrrGauges *self = ORR_GAUGES (object);

  g_clear_handle_id (&self->notice_source, g_source_remove);
  g_clear_pointer (&self->nursery, orr_nursery_free);
  g_clear_pointer (&self->tree_level, orr_tree_level_free);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_GAUGES);
  G_OBJECT_CLASS (orr_gauges_parent_class)->dispose (object);
}

static void
orr_gauges_class_init (OrrGaugesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_gauges_dispose;
  g_signal_new ("changed", ORR_TYPE_GAUGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("grown", ORR_TYPE_GAUGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-gauges.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, measure_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, measure_label);
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, distance_label);
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, tree_bar);
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, tree_label);
  gtk_widget_class_bind_template_child (widget_class, OrrGauges, building_bar);
}

static void
orr_gauges_init (OrrGauges *self)
{
  static const OrrProbe probe = { NULL, answer };

  self->nursery = orr_nursery_new (on_building, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  orr_probe_offer (self, &probe);
}
