#include "model/orr-describe.h"
#include "orr-compat.h"
#include "orr-menus.h"
#include "orr-owning-menu.h"
#include "orr-tree-view-private.h"
#include "orr-why-menu.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n.h>

static void
select_here (OrrTreeView *self, const GPtrArray *nodes)
{
  orr_session_select_all (self->session, nodes);
  self->keeps_place = TRUE;
  orr_session_flush (self->session);
  self->keeps_place = FALSE;
}

/* The rows from the anchor to @node, with @node last. */
static void
add_range (OrrTreeView *self, const OrrNode *node, GPtrArray *nodes, gboolean only_new)
{
  const OrrNode *anchor = orr_tree_view_lookup (self, self->anchor);
  guint32 from = anchor ? orr_listing_find (self->listing, anchor) : ORR_NONE;
  guint32 to = orr_listing_find (self->listing, node);
  const OrrNode *each = from < to ? anchor : node;

  for (guint32 row = MIN (from, to); from != ORR_NONE && each && row <= MAX (from, to); row++)
    {
      if (each != node && orr_listing_matches (self->listing, each) &&
          !(only_new && orr_session_is_selected (self->session, each)))
        g_ptr_array_add (nodes, (gpointer) each);
      each = orr_listing_get_next (self->listing, each);
    }
  g_ptr_array_add (nodes, (gpointer) node);
}

void
orr_tree_view_choose (OrrTreeView *self, const OrrNode *node, GdkModifierType modifiers)
{
  gboolean adds = (modifiers & GDK_CONTROL_MASK) != 0;
  g_autoptr (GPtrArray) nodes = adds ? orr_session_list_selection (self->session) : g_ptr_array_new ();
  gboolean was_selected = g_ptr_array_remove (nodes, (gpointer) node);

  if (modifiers & GDK_SHIFT_MASK)
    add_range (self, node, nodes, adds);
  else
    {
      self->anchor = node->id;
      if (!was_selected)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  select_here (self, nodes);
  orr_tree_view_set_cursor (self, node);
}

void
orr_tree_view_select_matches (OrrTreeView *self, gboolean all)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (const OrrNode *node = self->listing ? orr_listing_get (self->listing, 0) : NULL;
       node && (all || nodes->len == 0); node = orr_listing_get_next (self->listing, node))
    if (orr_listing_matches (self->listing, node) &&
        !(all && (node->type == &orr_log_type || node->type == &orr_playback_type)))
      g_ptr_array_add (nodes, (gpointer) node);
  if (all)
    select_here (self, nodes);
  else if (nodes->len > 0)
    orr_tree_view_choose (self, nodes->pdata[0], 0);
}

static void
pop_up_menu (OrrTreeView *self, const OrrNode *node, double x, double y)
{
  /* The view places its own children, so the pane holds the menu. */
  GtkWidget *pane = gtk_widget_get_ancestor (GTK_WIDGET (self), ADW_TYPE_BIN);
  g_autoptr (GMenu) add = orr_menus_build ("add");
  g_autoptr (GMenu) edits = orr_menus_build (!node                      ? "edit/2 edit/6"
                                             : orr_node_is_model (node) ? "edit/2 edit/3 edit/4 edit/5"
                                                                        : "edit/2 edit/3 edit/5");
  graphene_point_t point;

  g_menu_prepend_submenu (edits, _("_Add"), G_MENU_MODEL (add));
  if (node && (node->type == &orr_parameter_type || node->type == &orr_port_type))
    ORR_MENU_APPEND_SECTION (edits, _("What If…"), "win.what-if");
  if (node)
    {
      orr_why_menu_prepend (edits, self->session);
      orr_owning_menu_prepend (edits, self->session);
    }
  if (pane &&
      gtk_widget_compute_point (GTK_WIDGET (self), pane, &GRAPHENE_POINT_INIT ((float) x, (float) y), &point))
    orr_menus_pop_up (pane, G_MENU_MODEL (edits), point.x, point.y);
}

static void
toggle (OrrTreeView *self, const OrrNode *node, const char *property)
{
  g_autoptr (GPtrArray) nodes = orr_session_is_selected (self->session, node)
                                    ? orr_session_list_selection (self->session)
                                    : g_ptr_array_new ();
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));

  if (nodes->len == 0)
    g_ptr_array_add (nodes, (gpointer) node);
  if (!orr_document_is_editing (edit.document))
    orr_tree_edit_toggle (&edit, nodes, property, NULL);
}

/* TRUE if the press was on one of the row's own controls. */
static gboolean
press_control (OrrTreeView *self, const OrrNode *node, GtkWidget *part, GdkModifierType modifiers)
{
  const OrrTreeRow *row = orr_tree_view_find_row (self, node->id);

  if (row && part == row->arrow && orr_listing_can_open (self->listing, node))
    orr_tree_view_set_open (self, node, !orr_listing_is_open (self->listing, node),
                            (modifiers & GDK_SHIFT_MASK) != 0);
  else if (row && (part == row->eye || part == row->lock))
    toggle (self, node, part == row->eye ? "hidden" : "locked");
  else
    return FALSE;
  return TRUE;
}

static void
on_pressed (OrrTreeView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  gboolean is_double = orr_click_is_double (gesture, x, y);
  GtkEventController *controller = GTK_EVENT_CONTROLLER (gesture);
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (controller) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
  gboolean wants_menu = gdk_event_triggers_context_menu (gtk_event_controller_get_current_event (controller));
  GtkWidget *part = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  const OrrNode *node;
  gboolean is_selected;

  self->drag.id = 0;
  if (!self->listing ||
      (part && (part == self->rename.entry || gtk_widget_is_ancestor (part, self->rename.entry))))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  node = orr_tree_view_get_node_at (self, y);
  is_selected = node && orr_session_is_selected (self->session, node);
  if (node && !wants_menu && press_control (self, node, part, modifiers))
    return;
  if (!node && !modifiers)
    orr_session_select (self->session, NULL, ORR_NONE);

  /* A press on one of several selected rows may be the start of dragging them all. */
  self->drag.selects_on_release = is_selected && !modifiers && !wants_menu;
  if (node && (!is_selected || (modifiers && !wants_menu)))
    orr_tree_view_choose (self, node, wants_menu ? 0 : modifiers);
  orr_session_flush (self->session);
  if (wants_menu)
    pop_up_menu (self, node, x, y);
  else if (node && is_double && is_selected && !modifiers)
    orr_tree_view_rename (self, node);
  else if (node)
    self->drag.id = node->id;
}

static void
on_released (OrrTreeView *self)
{
  const OrrNode *node = orr_tree_view_lookup (self, self->drag.id);

  if (node && self->drag.selects_on_release && !self->drag.is_active)
    orr_tree_view_choose (self, node, 0);
}

static void
on_motion (OrrTreeView *self, double x, double y)
{
  gboolean same_row = self->is_hovered && floor (orr_tree_view_y_to_row (self, y)) ==
                                              floor (orr_tree_view_y_to_row (self, self->pointer_y));

  self->is_hovered = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  if (!same_row)
    orr_tree_view_update (self);
}

static void
on_leave (OrrTreeView *self)
{
  self->is_hovered = FALSE;
  orr_tree_view_update (self);
}

static char *
make_tooltip (OrrTreeView *self, const OrrNode *node, const OrrTreeRow *row, GtkWidget *part)
{
  g_autofree char *trigger = orr_describe_trigger (node);
  const char *title = gtk_label_get_text (GTK_LABEL (row->title));

  if (part == row->eye)
    return g_strdup (orr_node_get (node, "hidden")->integer ? _("Show (H)") : _("Hide (H)"));
  if (part == row->lock)
    return g_strdup (orr_node_get (node, "locked")->integer ? _("Unlock (Ctrl+L)") : _("Lock (Ctrl+L)"));
  if (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (row->title))))
    return g_strjoin ("\n", title, trigger, NULL);
  return g_steal_pointer (&trigger);
}

static gboolean
on_query_tooltip (OrrTreeView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const OrrNode *node =
      by_keyboard || self->drag.is_active || self->rename.id ? NULL : orr_tree_view_get_node_at (self, y);
  const OrrTreeRow *row = node ? orr_tree_view_find_row (self, node->id) : NULL;
  g_autofree char *text =
      row ? make_tooltip (self, node, row, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT))
          : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* The node that @key leads to from the cursor, or NULL if it is no such key. */
static const OrrNode *
find_goal (OrrTreeView *self, const OrrNode *cursor, guint key)
{
  gint64 row = orr_listing_find (self->listing, cursor);
  gint64 last = (gint64) orr_listing_count (self->listing) - 1;
  int page = MAX (1, gtk_widget_get_height (GTK_WIDGET (self)) / self->row_height - 1);
  const struct
  {
    guint key;
    gint64 row;
  } goals[] = { { GDK_KEY_Up, row - 1 },           { GDK_KEY_Down, row + 1 }, { GDK_KEY_Page_Up, row - page },
                { GDK_KEY_Page_Down, row + page }, { GDK_KEY_Home, 0 },       { GDK_KEY_End, last } };

  for (guint i = 0; i < G_N_ELEMENTS (goals); i++)
    if (goals[i].key == key)
      return orr_listing_get (self->listing, (guint) CLAMP (goals[i].row, 0, last));
  return NULL;
}

/* Opens or closes, and from there goes on to the first child or the parent. */
static void
go_sideways (OrrTreeView *self, const OrrNode *cursor, gboolean inward)
{
  gboolean can_open = orr_listing_can_open (self->listing, cursor);

  if (can_open && orr_listing_is_open (self->listing, cursor) != inward)
    orr_tree_view_set_open (self, cursor, inward, FALSE);
  else if (inward ? can_open : cursor->parent->parent != NULL)
    orr_tree_view_choose (self, inward ? orr_listing_get_next (self->listing, cursor) : cursor->parent, 0);
}

static void
pop_up_at_cursor (OrrTreeView *self, const OrrNode *cursor)
{
  if (!orr_session_is_selected (self->session, cursor))
    orr_tree_view_choose (self, cursor, 0);
  orr_tree_view_set_cursor (self, cursor);
  pop_up_menu (self, cursor, 60, orr_tree_view_row_to_y (self, orr_listing_find (self->listing, cursor) + 1));
}

static gboolean
on_key (OrrTreeView *self, guint key, guint code, GdkModifierType modifiers)
{
  const OrrNode *cursor, *goal;

  orr_session_flush (self->session);
  cursor = self->rename.id ? NULL : orr_tree_view_lookup (self, self->cursor);
  goal = cursor ? find_goal (self, cursor, key) : NULL;
  modifiers &= GDK_CONTROL_MASK | GDK_SHIFT_MASK | GDK_ALT_MASK;
  if (!cursor)
    return FALSE;
  if (goal && modifiers == GDK_ALT_MASK)
    orr_tree_view_set_cursor (self, goal);
  else if (goal && !(modifiers & GDK_CONTROL_MASK))
    orr_tree_view_choose (self, goal, modifiers);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && !modifiers)
    go_sideways (self, cursor, key == GDK_KEY_Right);
  else if (key == GDK_KEY_asterisk || key == GDK_KEY_KP_Multiply)
    orr_tree_view_set_open (self, cursor, !orr_listing_is_open (self->listing, cursor), TRUE);
  else if (key == GDK_KEY_space && modifiers == GDK_CONTROL_MASK)
    orr_tree_view_choose (self, cursor, modifiers);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK))
    pop_up_at_cursor (self, cursor);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    {
      if (!orr_session_is_selected (self->session, cursor))
        orr_tree_view_choose (self, cursor, 0);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.frame-selection", NULL);
    }
  else
    return FALSE;
  return TRUE;
}

void
orr_tree_view_init_input (OrrTreeView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_add_controller (widget, click);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_set_has_tooltip (widget, TRUE);
  orr_menus_claim_keys (
      self,
      "Up Down Left Right Home End Page_Up Page_Down Return Menu <Shift>F10 <Control>space asterisk KP_Multiply");
}
