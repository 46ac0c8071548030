#include "orr-cells-page.h"

#include "base/orr-sentence.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-refit.h"
#include "orr-menus.h"
#include "orr-neighbor-popover.h"
#include "orr-paint-pane.h"
#include "orr-palette-popover.h"
#include "orr-rule-editor.h"

#include <glib/gi18n.h>

/* With this many pixels either way, the canvas and the rules are both on show. */
#define ROOMY_WIDTH 720
#define ROOMY_HEIGHT 520

struct _OrrCellsPage
{
  GtkWidget parent_instance;
  OrrSession *session;
  OrrId space;
  GtkWidget *stack, *editor, *no_space, *no_rules, *split, *switcher, *paint_tab, *rules_tab, *name, *size,
      *rules;
  OrrPaintPane *pane;
  OrrNeighborPopover *neighbors;
  OrrPalettePopover *palette;
  gboolean is_wide, is_tall;
  guint arranging;
};

G_DEFINE_FINAL_TYPE (OrrCellsPage, orr_cells_page, GTK_TYPE_WIDGET)

const OrrNode *
orr_cells_page_get_space (OrrCellsPage *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *space = document ? orr_session_get_subject (self->session) : NULL;
  const OrrStage *stage;

  if (!document || (space && space->type == &orr_cell_space_type))
    return space;
  if (self->space && (space = orr_document_lookup (document, self->space)))
    return space;
  stage = gtk_widget_get_mapped (GTK_WIDGET (self))
              ? orr_project_get_stage (orr_session_get_project (self->session))
              : NULL;
  return stage && stage->spaces->len > 0
             ? orr_document_lookup (
                   document, orr_stage_get_actor (stage, g_array_index (stage->spaces, guint32, 0))->node->id)
             : NULL;
}

static void
show_size (OrrCellsPage *self)
{
  const OrrNode *space = orr_cells_page_get_space (self);
  const char *size = space ? orr_node_get (space, "dimensions")->text : "";

  if (!g_str_equal (size, gtk_editable_get_text (GTK_EDITABLE (self->size))))
    gtk_editable_set_text (GTK_EDITABLE (self->size), size);
}

static void
update (OrrCellsPage *self)
{
  const OrrNode *space = orr_cells_page_get_space (self);
  gboolean runs = space && orr_cell_space_has_rules (space);

  self->space = space ? space->id : 0;
  orr_paint_pane_show (self->pane, runs ? space : NULL);
  orr_neighbor_popover_set_space (self->neighbors, self->space);
  orr_palette_popover_set_space (self->palette, self->space);
  orr_rule_editor_set_space (ORR_RULE_EDITOR (self->rules), self->space);
  orr_update_label (self->name, space ? orr_node_get (space, "name")->text : "");
  show_size (self);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), runs    ? self->editor
                                                        : space ? self->no_rules
                                                                : self->no_space);
  g_signal_emit_by_name (self, "changed");
}

static void
on_session_changed (OrrCellsPage *self, OrrChanged what)
{
  if (what & (ORR_CHANGED_STRUCTURE | ORR_CHANGED_PROPERTIES | ORR_CHANGED_SELECTION))
    update (self);
}

static void
on_size_entered (OrrCellsPage *self)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);
  const OrrNode *space = orr_cells_page_get_space (self);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->size));
  g_autoptr (GError) error = NULL;
  g_autofree char *sentence = NULL;

  if (!document || !space || g_str_equal (text, orr_node_get (space, "dimensions")->text))
    return;
  if (!orr_edit_resize_cells (document, space, text, &error))
    orr_session_notify (self->session, "%s", sentence = orr_sentence_from_message (error->message));
  show_size (self);
}

static void
arrange (OrrCellsPage *self)
{
  gboolean has_room = self->is_wide || self->is_tall;
  gboolean wants_rules = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->rules_tab));

  gtk_widget_set_visible (self->switcher, !has_room);
  gtk_widget_set_visible (self->name, has_room);
  gtk_widget_set_hexpand (self->size, !has_room);
  gtk_widget_set_visible (GTK_WIDGET (self->pane), has_room || !wants_rules);
  gtk_widget_set_visible (self->rules, has_room || wants_rules);
}

static gboolean
rearrange (gpointer data)
{
  OrrCellsPage *self = data;

  self->arranging = 0;
  /* The half that is being worked in stays on show. */
  if (gtk_widget_get_focus_child (self->split))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (gtk_widget_get_focus_child (self->split) == self->rules
                                                         ? self->rules_tab
                                                         : self->paint_tab),
                                  TRUE);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->split),
                                  self->is_wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_paned_set_position (GTK_PANED (self->split), self->is_wide ? gtk_widget_get_width (data) / 2
                                                                 : gtk_widget_get_height (data) * 3 / 5);
  arrange (self);
  return G_SOURCE_REMOVE;
}

OrrCellView *
orr_cells_page_show_canvas (OrrCellsPage *self)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->paint_tab), TRUE);
  update (self);
  return orr_paint_pane_get_view (self->pane);
}

static void
show_rules (OrrCellsPage *self)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->rules_tab), TRUE);
}

static void
on_reveal (OrrCellsPage *self, const OrrNode *node)
{
  if (node->type == &orr_cell_rules_type || node->type == &orr_cell_macro_type)
    show_rules (self);
}

static void
focus_canvas (OrrCellsPage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->pane)))
    gtk_widget_grab_focus (GTK_WIDGET (orr_paint_pane_get_view (self->pane)));
}

static void
add_popover (OrrCellsPage *self, GtkBox *bar, const char *name, const char *label, gpointer popover)
{
  gtk_box_append (bar, g_object_new (GTK_TYPE_MENU_BUTTON, "name", name, "child", gtk_label_new (label),
                                     "popover", popover, "has-frame", FALSE, NULL));
  /* GTK would give the focus to the size, where a tool's key would replace it. */
  g_signal_connect_object (popover, "closed", G_CALLBACK (focus_canvas), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
prepare_menu (GtkMenuButton *button, gpointer unused)
{
  g_autoptr (GMenu) menu =
      gtk_menu_button_get_menu_model (button) ? NULL : orr_menus_build ("cells/1 cells/2 cells/3");

  if (menu)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GtkWidget *
make_bar (OrrCellsPage *self)
{
  GtkBox *bar = g_object_new (GTK_TYPE_BOX, "spacing", 2, "css-classes",
                              (const char *[]){ "tools", "wordy", NULL }, NULL);
  GtkWidget *more =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->switcher = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "linked", NULL }, NULL);
  gtk_box_append (GTK_BOX (self->switcher),
                  self->paint_tab =
                      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _("Paint"), "active", TRUE, NULL));
  gtk_box_append (GTK_BOX (self->switcher),
                  self->rules_tab =
                      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label",
                                    _("Rules"), "name", "rules-tab", "group", self->paint_tab, NULL));
  g_signal_connect_swapped (self->rules_tab, "toggled", G_CALLBACK (arrange), self);
  gtk_box_append (bar, self->switcher);
  gtk_box_append (bar, self->name = orr_make_label ("", "heading"));
  g_object_set (self->name, "hexpand", TRUE, "margin-start", 6, NULL);

  gtk_box_append (bar, self->size = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 10,
                                                  "halign", GTK_ALIGN_END, "placeholder-text", "8, 8", NULL));
  orr_set_tooltip (self->size, _("Cells along Each Coordinate"));
  orr_set_accessible_name (self->size, orr_get_tooltip (self->size));
  g_signal_connect_swapped (self->size, "activate", G_CALLBACK (on_size_entered), self);
  g_signal_connect_object (focus, "leave", G_CALLBACK (on_size_entered), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->size, focus);

  add_popover (self, bar, "neighbours-button",
               _("Neighbours"), self->neighbors = orr_neighbor_popover_new (self->session));
  add_popover (self, bar, "palette-button",
               _("Palette"), self->palette = orr_palette_popover_new (self->session));
  orr_set_tooltip (more, _("Add to the Space"));
  orr_set_accessible_name (more, orr_get_tooltip (more));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (more), prepare_menu, NULL, NULL);
  gtk_box_append (bar, more);
  return GTK_WIDGET (bar);
}

static GtkWidget *
make_editor (OrrCellsPage *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->pane = orr_paint_pane_new (self->session);
  self->rules = orr_rule_editor_new (self->session);
  self->split = g_object_new (GTK_TYPE_PANED, "start-child", self->pane, "end-child", self->rules, "vexpand",
                              TRUE, NULL);
  /* Otherwise it would scale its position by the change from its width to its height. */
  gtk_paned_set_resize_start_child (GTK_PANED (self->split), FALSE);
  gtk_box_append (box, make_bar (self));
  gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (box, self->split);
  return GTK_WIDGET (box);
}

/* @offers has a label and an action in turn, and ends with NULL. */
static GtkWidget *
make_empty_state (const char *title, const char *text, const char *const *offers)
{
  GtkBox *buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);

  for (; *offers; offers += 2)
    {
      GtkWidget *button = gtk_button_new_with_label (offers[0]);

      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), offers[1]);
      orr_set_style (button, "suggested-action", !gtk_widget_get_first_child (GTK_WIDGET (buttons)));
      gtk_box_append (buttons, button);
    }
  return g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "orr-cells-symbolic", "title", title, "description",
                       text, "child", buttons, "css-classes", (const char *[]){ "compact", NULL }, NULL);
}

OrrCellsPage *
orr_cells_page_new (OrrSession *session)
{
  OrrCellsPage *self = g_object_new (ORR_TYPE_CELLS_PAGE, NULL);
  /* clang-format off */
  const char *const starters[] = { _("Life"), "win.add-cell-space", _("Heat"), "win.add-cells::heat",
                                   _("Blank"), "win.add-cells::blank", NULL };
  const char *const rules[] = { _("Give It Rules"), "win.give-cell-rules", NULL };

  self->session = g_object_ref (session);
  self->no_space = make_empty_state (_("No Cell Space"), _("Start from one that runs at once, then paint its cells and change its rules."), starters);
  self->no_rules = make_empty_state (_("This Space Has No Rules"), _("It can show the cells of a log. With rules, it runs in Orrery."), rules);
  /* clang-format on */
  self->editor = make_editor (self);
  self->stack = gtk_stack_new ();
  gtk_stack_add_child (GTK_STACK (self->stack), self->no_space);
  gtk_stack_add_child (GTK_STACK (self->stack), self->no_rules);
  gtk_stack_add_child (GTK_STACK (self->stack), self->editor);
  gtk_widget_set_parent (self->stack, GTK_WIDGET (self));
  arrange (self);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal-text", G_CALLBACK (show_rules), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return self;
}

static void
orr_cells_page_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (ORR_CELLS_PAGE (widget)->stack, orientation, for_size, minimum, natural, NULL, NULL);
}

static void
orr_cells_page_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  OrrCellsPage *self = ORR_CELLS_PAGE (widget);
  gboolean is_wide = width >= ROOMY_WIDTH, is_tall = !is_wide && height >= ROOMY_HEIGHT;

  gtk_widget_allocate (self->stack, width, height, baseline, NULL);
  if ((is_wide != self->is_wide || is_tall != self->is_tall) && !self->arranging)
    self->arranging = g_idle_add_full (G_PRIORITY_HIGH_IDLE, rearrange, self, NULL);
  self->is_wide = is_wide;
  self->is_tall = is_tall;
}

static void
orr_cells_page_dispose (GObject *object)
{
  OrrCellsPage *self = ORR_CELLS_PAGE (object);

  g_clear_handle_id (&self->arranging, g_source_remove);
  g_clear_pointer (&self->stack, gtk_widget_unparent);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (orr_cells_page_parent_class)->dispose (object);
}

static void
orr_cells_page_class_init (OrrCellsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_cells_page_dispose;
  GTK_WIDGET_CLASS (klass)->measure = orr_cells_page_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = orr_cells_page_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "cellspage");
  g_signal_new ("changed", ORR_TYPE_CELLS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_cells_page_init (OrrCellsPage *self)
{
}
