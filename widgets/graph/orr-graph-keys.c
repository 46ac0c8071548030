#include "orr-graph-view-private.h"
#include "orr-menus.h"

#define ZOOM_STEP 1.25
#define PAN_STEP 60

/* Left and Right step the playhead until something is selected. */
#define IDLE_KEYS                                                                                            \
  "Up Down Return F2 Menu <Shift>F10 <Control>a n c f a plus equal minus <Alt>Left <Alt>Right <Alt>Up <Alt>Down"
#define SELECTION_KEYS                                                                                       \
  IDLE_KEYS " Left Right <Shift>Left <Shift>Right <Shift>Up <Shift>Down <Control>Left <Control>Right"
#define DRAG_KEYS SELECTION_KEYS " Escape Delete space"

void
orr_graph_keys_claim (OrrGraphView *self)
{
  orr_menus_claim_keys (self, self->drag.kind != ORR_DRAG_NONE   ? DRAG_KEYS
                              : orr_graph_view_get_cursor (self) ? SELECTION_KEYS
                                                                 : IDLE_KEYS);
}

static OrrSpot
get_heading (guint key)
{
  return (OrrSpot){ (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                    (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
}

static void
travel (OrrGraphView *self, OrrSpot heading, gboolean alone)
{
  const OrrItem *cursor = orr_graph_view_get_cursor (self);
  OrrItem *next = cursor ? orr_diagram_find_next (self->diagram->items, orr_item_get_middle (cursor), heading)
                  : self->diagram->boxes->len > 0 ? self->diagram->boxes->pdata[0]
                                                  : NULL;

  if (!next)
    return;
  orr_graph_view_reveal (self, next);
  orr_graph_view_select (self, next, alone);
}

static void
nudge (OrrGraphView *self, OrrItem *item, OrrSpot heading)
{
  OrrDiagramHit hit = { item, ORR_PART_BODY };
  OrrDragKind kind = orr_graph_drag_choose (self, hit);

  if (kind != ORR_DRAG_MOVE && kind != ORR_DRAG_BEND)
    return;
  self->drag.hit = hit;
  self->drag.start = (OrrSpot){ 0 };
  orr_graph_drag_begin (self, kind);
  orr_graph_drag_update (self, orr_spot_scale (heading, ORR_DIAGRAM_GRID), FALSE);
  orr_graph_view_reveal (self, item);
  orr_graph_drag_end (self, TRUE);
}

static void
aim (OrrGraphView *self, OrrSpot heading)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();
  OrrItem *next;

  for (guint i = 0; i < self->diagram->items->len; i++)
    if (g_hash_table_contains (self->marks.targets, self->diagram->items->pdata[i]))
      g_ptr_array_add (targets, self->diagram->items->pdata[i]);
  next = orr_diagram_find_next (targets, self->marks.loose_end, heading);
  if (!next)
    return;
  orr_graph_drag_aim (self, next, orr_item_get_middle (next));
  orr_graph_view_reveal (self, next);
}

static void
select_all (OrrGraphView *self)
{
  for (guint i = 0; i < self->diagram->items->len; i++)
    {
      OrrItem *item = self->diagram->items->pdata[i];

      orr_item_set_flag (item, ORR_ITEM_SELECTED, item->kind != ORR_ITEM_PORT);
    }
  orr_graph_view_tell_selection (self, orr_graph_view_get_cursor (self));
}

static gboolean
press_in_drag (OrrGraphView *self, guint key)
{
  OrrSpot heading = get_heading (key);

  if (key == GDK_KEY_Escape)
    orr_graph_drag_end (self, FALSE);
  else if (self->drag.hands_free && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    orr_graph_drag_end (self, TRUE);
  else if (self->drag.hands_free && (heading.x != 0 || heading.y != 0))
    aim (self, heading);
  return TRUE;
}

static gboolean
press_arrow (OrrGraphView *self, OrrSpot heading, GdkModifierType modifiers)
{
  OrrItem *cursor = orr_graph_view_get_cursor (self);

  if (modifiers == GDK_ALT_MASK)
    orr_graph_view_pan (self, orr_spot_scale (heading, PAN_STEP));
  else if (modifiers == GDK_SHIFT_MASK && cursor)
    nudge (self, cursor, heading);
  else
    travel (self, heading, !(modifiers & GDK_CONTROL_MASK));
  return TRUE;
}

static void
create (OrrGraphView *self)
{
  self->viewport.fitted = FALSE;
  self->has_menu_spot = FALSE;
  self->handlers->create (self->owner, orr_diagram_snap_to_grid (orr_graph_view_get_target (self)));
}

static gboolean
press_command (OrrGraphView *self, guint key, OrrItem *cursor)
{
  const OrrGraphHandlers *handlers = self->handlers;

  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    orr_graph_view_zoom (self, ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    orr_graph_view_zoom (self, 1 / ZOOM_STEP);
  else if (key == GDK_KEY_f || key == GDK_KEY_a)
    orr_graph_view_fit (self);
  else if (key == GDK_KEY_n && handlers->create)
    create (self);
  else if (key == GDK_KEY_c && cursor)
    orr_graph_view_begin_edge (self, cursor);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && cursor && handlers->activate)
    handlers->activate (self->owner, cursor);
  else if (key == GDK_KEY_F2 && cursor && handlers->edit)
    handlers->edit (self->owner, cursor);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key (OrrGraphView *self, guint key, guint code, GdkModifierType modifiers)
{
  OrrItem *cursor = orr_graph_view_get_cursor (self);
  OrrSpot heading = get_heading (key);

  modifiers &= GDK_SHIFT_MASK | GDK_CONTROL_MASK | GDK_ALT_MASK;
  if (!gtk_widget_is_focus (GTK_WIDGET (self)))
    return FALSE;
  if (self->drag.kind != ORR_DRAG_NONE)
    return press_in_drag (self, key);
  if (heading.x != 0 || heading.y != 0)
    return press_arrow (self, heading, modifiers);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK))
    orr_graph_view_show_menu (
        self, cursor,
        orr_graph_view_to_pixel (self, cursor ? orr_item_get_middle (cursor) : self->viewport.middle));
  else if (key == GDK_KEY_a && modifiers == GDK_CONTROL_MASK)
    select_all (self);
  else
    return !(modifiers & ~GDK_SHIFT_MASK) && press_command (self, key, cursor);
  return TRUE;
}

void
orr_graph_keys_init (OrrGraphView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  orr_graph_keys_claim (self);
}
