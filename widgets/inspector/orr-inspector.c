#include "orr-inspector.h"

#include "model/orr-classes.h"
#include "model/orr-describe.h"
#include "model/orr-parameters.h"
#include "orr-cell-page.h"
#include "orr-inspector-page.h"
#include "orr-inspector-rows.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

#define REVEAL_MARGIN 32
#define MAX_SHOWN 4

struct _OrrInspector
{
  AdwBin parent_instance;
  GtkWidget *back, *icon, *title, *kind, *content;
  GtkScrolledWindow *scroller;

  OrrSession *session;
  GHashTable *pages; /* OrrInspectorPage by OrrType, made when first needed */
  OrrInspectorPage
      *shown[MAX_SHOWN]; /* that of the selection, or those of the document's settings; the rest are NULL */
  OrrCellPage *cell;
  GtkWidget *hint;
  guint prepare_source;
  guint n_selected;
  const OrrType *leader_type; /* of the selection, or NULL */
  gboolean one_type;
  GtkWidget *revealed; /* a row to scroll to once it has its place, or NULL */
};

G_DEFINE_FINAL_TYPE (OrrInspector, orr_inspector, ADW_TYPE_BIN)

static const OrrNode *
get_setting (OrrInspector *self, const OrrType *type)
{
  return orr_project_get_setting (orr_session_get_project (self->session), type);
}

static OrrInspectorPage *
find_page (OrrInspector *self, const OrrType *type)
{
  OrrInspectorPage *page = g_hash_table_lookup (self->pages, type);

  if (page)
    return page;
  page =
      orr_inspector_page_new (self->session, G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (self))), type);
  g_hash_table_insert (self->pages, (gpointer) type, page);
  gtk_widget_insert_before (GTK_WIDGET (page), self->content, self->hint);
  return page;
}

/* Making a page costs ten times as much as filling it, so the usual ones are made before they are asked for.
 */
static gboolean
prepare_pages (gpointer data)
{
  static const OrrType *const usual[] = { &orr_model_type, &orr_state_type, &orr_rule_type,
                                          &orr_cell_space_type };
  OrrInspector *self = data;

  for (guint i = 0; gtk_widget_get_root (data) && i < G_N_ELEMENTS (usual); i++)
    if (orr_inspector_page_prepare (find_page (self, usual[i])))
      return G_SOURCE_CONTINUE;
  self->prepare_source = 0;
  return G_SOURCE_REMOVE;
}

static void
turn_to (OrrInspector *self, OrrInspectorPage *const pages[MAX_SHOWN])
{
  if (memcmp (pages, self->shown, sizeof self->shown) == 0)
    return;

  /* Left to GTK, the focus would land in the first entry of the new page, and the next key would overwrite
   * it. */
  if (gtk_widget_get_state_flags (self->content) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  for (guint i = 0; i < G_N_ELEMENTS (self->shown); i++)
    if (self->shown[i])
      orr_inspector_page_set_nodes (self->shown[i], NULL, 0);
  memcpy (self->shown, pages, sizeof self->shown);
  for (guint i = 1; i < MAX_SHOWN && pages[i]; i++)
    gtk_box_reorder_child_after (GTK_BOX (self->content), GTK_WIDGET (pages[i]), GTK_WIDGET (pages[i - 1]));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static gboolean
plays_log (OrrInspector *self)
{
  return *orr_node_get (get_setting (self, &orr_log_type), "path")->text != '\0';
}

/* What the document is mostly about comes first: its log, or its parameters and its run. */
static void
show_settings (OrrInspector *self)
{
  static const OrrType *const of_log[] = { &orr_log_type, &orr_playback_type, &orr_scene_type,
                                           &orr_simulation_type };
  static const OrrType *const of_run[] = { &orr_scene_type, &orr_simulation_type, &orr_playback_type,
                                           &orr_log_type };
  const OrrType *const *types = plays_log (self) ? of_log : of_run;
  const OrrDocument *document = orr_session_get_document (self->session);
  guint count = plays_log (self) && !orr_project_can_run (orr_session_get_project (self->session))
                    ? MAX_SHOWN - 1
                    : MAX_SHOWN;
  OrrInspectorPage *pages[MAX_SHOWN] = { NULL };

  for (guint i = 0; i < count; i++)
    pages[i] = find_page (self, types[i]);
  turn_to (self, pages);
  for (guint i = 0; i < count; i++)
    {
      if (types[i] == &orr_simulation_type)
        orr_inspector_page_show_setting (pages[i]);
      else
        orr_inspector_page_set_nodes (pages[i],
                                      (const OrrNode *[]){ types[i] == &orr_scene_type
                                                               ? orr_document_get_root (document)
                                                               : get_setting (self, types[i]) },
                                      1);
      orr_inspector_page_set_title (pages[i],
                                    i > 0 && types[i] != &orr_scene_type ? _(types[i]->label) : NULL);
    }
}

static void
show_selection (OrrInspector *self)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  const OrrNode *leader = nodes->len > 0 ? nodes->pdata[nodes->len - 1] : NULL;
  gboolean has_cell = orr_session_get_selected_cell (self->session) != ORR_NONE;

  self->n_selected = nodes->len;
  self->leader_type = leader ? leader->type : NULL;
  self->one_type = TRUE;
  gtk_widget_set_visible (self->hint, !leader);
  if (!leader)
    {
      show_settings (self);
      return;
    }
  for (guint i = 0; self->one_type && i < nodes->len; i++)
    self->one_type = ((const OrrNode *) nodes->pdata[i])->type == leader->type;
  turn_to (self, (OrrInspectorPage *[MAX_SHOWN]){ find_page (self, leader->type) });
  orr_inspector_page_set_nodes (self->shown[0], (const OrrNode *const *) nodes->pdata, nodes->len);
  orr_inspector_page_set_title (self->shown[0], has_cell ? _("All Cells") : NULL);
  if (has_cell)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
update_header (OrrInspector *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);
  gboolean is_part = node && self->n_selected == 1 && !orr_node_is_model (node) && node->parent;
  g_autofree char *title = !node ? g_strdup (plays_log (self) ? _("Log") : _("Scene"))
                                 : self->n_selected > 1
      ? g_strdup_printf (_("%'u selected"), self->n_selected)
      : orr_describe_title (orr_session_get_document (self->session), node);
  const char *label = !node ? NULL
                      : self->n_selected == 1
                          ? orr_classes_get_label (orr_session_get_document (self->session), node)
                          : _(node->type->label);
  g_autofree char *kind = is_part && node->parent->parent
      ? g_strdup_printf (_("%s of %s"), label, orr_node_get (node->parent, "name")->text)
      : g_strdup (!node || node->type == &orr_playback_type
                      ? ""
                      : self->n_selected == 1 && orr_component_is_definition (node)
                      ? _("Definition")
                      : self->n_selected == 1 &&
                            orr_component_get_body (orr_session_get_document (self->session), node) != node
                      ? _("Instance")
                  : self->one_type ? label
                                   : _("Several kinds"));

  gtk_widget_set_visible (self->back, is_part);
  gtk_widget_set_visible (self->icon, !is_part);
  orr_update_label (self->title, title);
  orr_update_label (self->kind, kind);
  gtk_image_set_from_icon_name (
      GTK_IMAGE (self->icon),
      orr_get_node_icon (node ? node
                         : plays_log (self)
                             ? get_setting (self, &orr_log_type)
                             : orr_document_get_root (orr_session_get_document (self->session))));
}

/* An object keeps its id when its class comes to be based on models. */
static gboolean
has_changed_type (OrrInspector *self)
{
  const OrrNode *leader = orr_session_get_selection (self->session);

  return leader && leader->type != self->leader_type;
}

static void
on_session_changed (OrrInspector *self, OrrChanged what)
{
  /* Another file may have the same ids, but nothing that was being typed is meant for it. */
  if (what & ORR_CHANGED_PROJECT)
    turn_to (self, (OrrInspectorPage *[MAX_SHOWN]){ NULL });
  if ((what & ORR_CHANGED_PROJECT) && !self->prepare_source)
    self->prepare_source = g_idle_add_full (G_PRIORITY_LOW, prepare_pages, self, NULL);
  if (self->n_selected == 0 && what & (ORR_CHANGED_STRUCTURE | ORR_CHANGED_REPLAY))
    what |= ORR_CHANGED_SELECTION;
  if ((what & ORR_CHANGED_STRUCTURE) && has_changed_type (self))
    what |= ORR_CHANGED_SELECTION;
  if (what & ORR_CHANGED_SELECTION)
    show_selection (self);
  for (guint i = 0; !(what & ORR_CHANGED_SELECTION) && i < G_N_ELEMENTS (self->shown) && self->shown[i]; i++)
    orr_inspector_page_update (self->shown[i], what);
  orr_cell_page_update (self->cell, what);
  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION))
    update_header (self);
}

static void
scroll_to_revealed (OrrInspector *self, GdkFrameClock *clock)
{
  graphene_rect_t bounds;

  g_signal_handlers_disconnect_by_func (clock, scroll_to_revealed, self);
  if (self->session && gtk_widget_compute_bounds (self->revealed, self->content, &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                               bounds.origin.y - REVEAL_MARGIN,
                               bounds.origin.y + bounds.size.height + REVEAL_MARGIN);
}

static void
on_reveal (OrrInspector *self, const OrrNode *node, const char *property)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));
  GtkWidget *row = NULL;

  for (guint i = 0; property && clock && !row && i < MAX_SHOWN && self->shown[i]; i++)
    row = orr_inspector_page_reveal (self->shown[i], property);

  if (!row)
    return;
  self->revealed = row;
  gtk_widget_grab_focus (row);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (scroll_to_revealed), self, G_CONNECT_SWAPPED);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

void
orr_inspector_ask_for_cell (OrrInspector *self)
{
  orr_session_flush (self->session);
  orr_cell_page_ask (self->cell);
}

static void
on_back (OrrInspector *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);
  const OrrNode *holder = node ? node->parent : NULL;
  gboolean is_data = holder && (holder->type == &orr_class_type || holder->type == &orr_object_type);

  orr_session_select (self->session, is_data ? holder : orr_node_get_model (node), ORR_NONE);
}

void
orr_inspector_set_session (OrrInspector *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  self->cell = orr_cell_page_new (session);
  self->hint = orr_make_hint (_("Click a model in the scene or the tree to change it."));
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (self->cell));
  gtk_box_append (GTK_BOX (self->content), self->hint);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
}

static void
orr_inspector_dispose (GObject *object)
{
  OrrInspector *self = ORR_INSPECTOR (object);

  g_clear_handle_id (&self->prepare_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_INSPECTOR);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  g_clear_pointer (&self->pages, g_hash_table_unref);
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
  self->pages = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
