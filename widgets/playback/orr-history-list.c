#include "orr-history-list.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-probe.h"
#include "orr-ui.h"
#include "project/orr-history.h"
#include "project/orr-project-world.h"
#include "world/orr-changelog.h"

#include <glib/gi18n.h>

#define ROW_HEIGHT 21
#define PADDING 10
#define FIRST_COUNT 500
#define MAX_COUNT 128000
#define MAX_OBJECTS 2000

enum
{
  TIME,
  DATE,
  WHO,
  OBJECT,
  WHAT,
  N_COLUMNS
};

typedef struct
{
  OrrTime time;
  OrrId object;
  char *texts[N_COLUMNS];
  char *label;
} Row;

typedef struct
{
  OrrAddress *address;
  GArray *objects; /* or NULL */
  guint count;
  gboolean has_more;
  GArray *rows;
} Query;

struct _OrrHistoryList
{
  AdwBin parent_instance;
  GtkWidget *summary, *canvas;
  GtkCheckButton *only_selection;
  GtkAdjustment *scroll;

  OrrSession *session;
  GArray *rows;
  guint chosen;
  guint count; /* of changes to ask for */
  gboolean has_more, is_due, is_asking;
  guint64 n_edits; /* that had arrived when it last asked */
};

G_DEFINE_FINAL_TYPE (OrrHistoryList, orr_history_list, ADW_TYPE_BIN)

static void
row_clear (gpointer data)
{
  Row *row = data;

  for (guint i = 0; i < N_COLUMNS; i++)
    g_free (row->texts[i]);
  g_free (row->label);
}

static void
query_free (gpointer data)
{
  Query *query = data;

  orr_address_free (query->address);
  g_clear_pointer (&query->objects, g_array_unref);
  g_array_unref (query->rows);
  g_free (query);
}

static void
add_row (const OrrLogEntry *entry, gpointer rows)
{
  const OrrRevision *revision = entry->revision;
  g_autoptr (GDateTime) date = orr_revision_get_date (revision);
  Row row = { revision->time,
              entry->change.object,
              { g_strdup (orr_time_format (revision->time - revision->time % ORR_MILLISECOND).text),
                g_date_time_format (date, "%F %T"), g_strdelimit (g_strdup (revision->who), "\r\n", ' '),
                g_strdelimit (g_strdup (entry->path), "\r\n", ' '), orr_log_entry_describe (entry) },
              g_strdup (revision->label) };

  g_array_append_val (rows, row);
}

static void
run_query (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Query *query = data;
  GError *error = NULL;
  g_autoptr (OrrStore) store = orr_store_open (query->address, NULL, &error);
  int count =
      store ? orr_changelog_read_latest (store, query->objects, query->count, add_row, query->rows, &error)
            : -1;

  query->has_more = count == (int) query->count;
  if (count >= 0)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static const Row *
get_row (OrrHistoryList *self, guint index)
{
  return &g_array_index (self->rows, Row, index);
}

static OrrHistory *
get_history (OrrHistoryList *self)
{
  OrrProject *project = self->session ? orr_session_get_project (self->session) : NULL;

  return project ? orr_project_get_history (project) : NULL;
}

static void
on_resized (OrrHistoryList *self)
{
  double page = MAX (1, floor ((double) gtk_widget_get_height (self->canvas) / ROW_HEIGHT));

  gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0,
                            MAX (self->rows->len, page), 1, page, page);
  gtk_widget_queue_draw (self->canvas);
}

static void refresh (OrrHistoryList *self);

static void
take_answer (GObject *source, GAsyncResult *result, gpointer data)
{
  OrrHistoryList *self = ORR_HISTORY_LIST (source);
  const Query *query = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  self->is_asking = FALSE;
  if (!self->session)
    return;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      g_array_unref (self->rows);
      self->rows = g_array_ref (query->rows);
      self->has_more = query->has_more && self->count < MAX_COUNT;
      self->chosen = ORR_NONE;
    }
  orr_update_label (self->summary,
                    error ? error->message
                          : self->rows->len > 0
                        ? _("Newest first. Click a change to see the world as it was just after.")
                        : query->objects
                        ? _("Select something to see its history.")
                        : _("Nothing has been changed since the world was made."));
  on_resized (self);
  refresh (self);
}

/* The selected nodes, with what they hold. */
static GArray *
list_objects (OrrHistoryList *self)
{
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self->session);
  GArray *objects = orr_array_new (sizeof (OrrId), NULL);

  for (guint i = 0; i < selection->len; i++)
    for (const OrrNode *node = selection->pdata[i]; node && objects->len < MAX_OBJECTS;
         node = orr_node_walk (node, selection->pdata[i]))
      g_array_append_val (objects, node->id);
  return objects;
}

/* One question is on its way at a time, and none while the list is out of sight. */
static void
refresh (OrrHistoryList *self)
{
  const OrrHistory *history = get_history (self);
  g_autoptr (GTask) task = NULL;
  Query query;

  if (!history || self->is_asking || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      (!self->is_due && self->n_edits == orr_history_count_edits (history)))
    return;
  query = (Query){
    orr_address_copy (
        orr_replica_get_address (orr_project_get_replica (orr_session_get_project (self->session)))),
    gtk_check_button_get_active (self->only_selection) ? list_objects (self) : NULL,
    self->count,
    .rows = orr_array_new (sizeof (Row), row_clear),
  };
  self->n_edits = orr_history_count_edits (history);
  self->is_due = FALSE;
  self->is_asking = TRUE;
  task = g_task_new (self, NULL, take_answer, NULL);
  g_task_set_task_data (task, g_memdup2 (&query, sizeof query), query_free);
  g_task_run_in_thread (task, run_query);
}

static void
start_over (OrrHistoryList *self)
{
  self->count = FIRST_COUNT;
  self->is_due = TRUE;
  refresh (self);
}

static guint
get_top (OrrHistoryList *self)
{
  return (guint) round (gtk_adjustment_get_value (self->scroll));
}

static void
on_scrolled (OrrHistoryList *self)
{
  if (!self->canvas)
    return;
  gtk_widget_queue_draw (self->canvas);
  if (!self->has_more || get_top (self) + 2 * gtk_adjustment_get_page_size (self->scroll) < self->rows->len)
    return;
  self->has_more = FALSE;
  self->is_due = TRUE;
  self->count *= 4;
  refresh (self);
}

/* Changes that the playhead has yet to reach are faint. */
static void
draw_row (OrrHistoryList *self, GtkSnapshot *snapshot, PangoLayout *layout, guint index, double y)
{
  static const double widths[] = { [TIME] = 104, [DATE] = 156, [WHO] = 130, [OBJECT] = 170 };
  const Row *row = get_row (self, index);
  gboolean is_ahead = row->time > orr_project_get_sought_time (orr_session_get_project (self->session));
  double width = gtk_widget_get_width (self->canvas), x = PADDING;

  if (index == self->chosen)
    orr_snapshot_fill (snapshot,
                       orr_color_with_alpha (orr_widget_get_named_color (self->canvas, "accent_color"), 0.22),
                       0, y, width, ROW_HEIGHT);
  for (guint i = 0; i < N_COLUMNS; i++)
    {
      double room = i < WHAT ? widths[i] : width - x;

      orr_snapshot_write (snapshot, layout, row->texts[i],
                          orr_color_with_alpha (orr_widget_get_ink (self->canvas), is_ahead  ? 0.35
                                                                                   : i < WHO ? 0.6
                                                                                             : 0.9),
                          x, y + ROW_HEIGHT / 2.0, room - PADDING);
      x += room;
    }
}

static void
on_draw (OrrHistoryList *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  guint index = get_top (self);

  for (int y = 0; y < gtk_widget_get_height (self->canvas) && index < self->rows->len; y += ROW_HEIGHT)
    draw_row (self, snapshot, layout, index++, y);
}

static void
choose (OrrHistoryList *self, guint index)
{
  const OrrNode *node;
  OrrId object;

  if (index >= self->rows->len)
    return;
  object = get_row (self, index)->object;
  self->chosen = index;
  orr_session_seek (self->session, get_row (self, index)->time);
  orr_session_flush (self->session);
  node = orr_document_lookup (orr_session_get_document (self->session), object);
  if (node && !gtk_check_button_get_active (self->only_selection))
    orr_session_select (self->session, node, ORR_NONE);
  gtk_adjustment_clamp_page (self->scroll, index, index + 1);
}

static guint
find_row (OrrHistoryList *self, double y)
{
  return get_top (self) + (guint) MAX (y / ROW_HEIGHT, 0);
}

static void
on_pressed (OrrHistoryList *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (self->canvas);
  choose (self, find_row (self, y));
}

static gboolean
on_key (OrrHistoryList *self, guint key, guint code, GdkModifierType modifiers)
{
  if ((key != GDK_KEY_Down && key != GDK_KEY_Up) || (modifiers & gtk_accelerator_get_default_mod_mask ()))
    return FALSE;
  choose (self, self->chosen == ORR_NONE ? 0 : key == GDK_KEY_Down ? self->chosen + 1 : self->chosen - 1);
  return TRUE;
}

static gboolean
on_scroll (OrrHistoryList *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  orr_scroll_move_rows (controller, dy, self->scroll, 2);
  return TRUE;
}

static gboolean
on_query_tooltip (OrrHistoryList *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint index = by_keyboard ? self->chosen : find_row (self, y);
  const char *label = index < self->rows->len ? get_row (self, index)->label : NULL;

  gtk_tooltip_set_text (tooltip, label);
  return label && *label;
}

static void
on_session_changed (OrrHistoryList *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    g_array_set_size (self->rows, 0);
  if ((what & ORR_CHANGED_PROJECT) ||
      ((what & ORR_CHANGED_SELECTION) && gtk_check_button_get_active (self->only_selection)))
    start_over (self);
  refresh (self);
  if (what & ORR_CHANGED_PLAYHEAD)
    gtk_widget_queue_draw (self->canvas);
}

static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrHistoryList *self = widget;

  return g_str_has_prefix (name, "change:") &&
         gtk_widget_translate_coordinates (
             self->canvas, widget, 4 * PADDING,
             (g_ascii_strtod (strchr (name, ':') + 1, NULL) - get_top (self) + 0.5) * ROW_HEIGHT, x, y);
}

static char *
answer (gpointer widget, const char *question)
{
  OrrHistoryList *self = widget;
  GString *out = g_str_equal (question, "changes") ? g_string_new ("[") : NULL;

  for (guint i = 0; out && i < self->rows->len; i++)
    {
      const Row *row = get_row (self, i);
      g_autofree char *line = g_strjoin (" | ", row->texts[WHO], row->texts[OBJECT], row->texts[WHAT], NULL);

      orr_text_append_json (g_string_append (out, i > 0 ? "," : ""), line);
    }
  return out ? g_string_free (g_string_append_c (out, ']'), FALSE) : NULL;
}

GtkWidget *
orr_history_list_new (OrrSession *session)
{
  static const OrrProbe probe = { locate, answer };
  OrrHistoryList *self = g_object_new (ORR_TYPE_HISTORY_LIST, NULL);

  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  orr_probe_offer (self, &probe);
  return GTK_WIDGET (self);
}

static void
orr_history_list_dispose (GObject *object)
{
  OrrHistoryList *self = ORR_HISTORY_LIST (object);

  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_HISTORY_LIST);
  g_clear_pointer (&self->rows, g_array_unref);
  G_OBJECT_CLASS (orr_history_list_parent_class)->dispose (object);
}

static void
orr_history_list_class_init (OrrHistoryListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_CANVAS);
  G_OBJECT_CLASS (klass)->dispose = orr_history_list_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-history-list.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrHistoryList, summary);
  gtk_widget_class_bind_template_child (widget_class, OrrHistoryList, only_selection);
  gtk_widget_class_bind_template_child (widget_class, OrrHistoryList, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrrHistoryList, scroll);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, start_over);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
orr_history_list_init (OrrHistoryList *self)
{
  self->rows = orr_array_new (sizeof (Row), row_clear);
  self->chosen = ORR_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
