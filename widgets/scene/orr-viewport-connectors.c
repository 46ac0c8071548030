/* The marks of connectors, and joining two by a drag. */

#include "base/orr-array.h"
#include "model/orr-connector-edit.h"
#include "orr-membership.h"
#include "orr-viewport-private.h"

#include <glib/gi18n.h>

#define RADIUS 7.0
#define PICK_RADIUS 11.0
#define LEAST_SCALE 7.0 /* pixels to the metre; further off, marks would bury their models */
#define MAX_MARKS 300

typedef enum
{
  MARK_OPEN,  /* and should not be */
  MARK_SPARE, /* open, and may be */
  MARK_WIRED,
  MARK_FLUSH, /* it meets what it is connected to */
} MarkKind;

typedef struct
{
  OrrSocket socket;
  OrrVec pixel;
  double angle;
  MarkKind kind;
} Mark;

static OrrDocument *
get_document (OrrViewport *self)
{
  return orr_session_get_document (self->session);
}

static OrrSocket
get_socket (const OrrConnector *connector)
{
  return (OrrSocket){ connector->model->id, connector->port->id };
}

static gboolean
is_same (OrrSocket a, OrrSocket b)
{
  return a.model == b.model && a.port == b.port;
}

static gboolean
resolve (OrrViewport *self, OrrSocket socket, OrrConnector *connector)
{
  const OrrNode *model = socket.model ? orr_document_lookup (get_document (self), socket.model) : NULL;
  const OrrNode *port = model ? orr_document_lookup (get_document (self), socket.port) : NULL;

  return port && orr_end_find_connector (get_document (self),
                                         orr_connector_get_end (&(OrrConnector){ model, port }), connector);
}

static MarkKind
classify (const OrrDocument *document, const OrrConnector *connector)
{
  if (!orr_end_is_connected (document, orr_connector_get_end (connector)))
    return orr_node_get (connector->port, "optional")->integer ? MARK_SPARE : MARK_OPEN;
  return orr_connector_is_flush (document, connector) ? MARK_FLUSH : MARK_WIRED;
}

static gboolean
is_in_view (OrrViewport *self, const OrrView *view, const OrrConnector *connector, OrrVec pixel)
{
  const OrrStage *stage = orr_project_get_stage (orr_viewport_get_project (self));
  guint32 actor;

  if (pixel.z <= 0 || pixel.x < 0 || pixel.y < 0 || pixel.x > view->width || pixel.y > view->height ||
      orr_view_get_scale (view, pixel.z) < LEAST_SCALE)
    return FALSE;
  actor = orr_stage_find_home (stage, connector->model);
  return actor != ORR_NONE && !orr_stage_get_actor (stage, actor)->hidden;
}

/* A joint that a drag has just made is shown, to confirm it. During a join, only what fits is. */
static gboolean
is_wanted (OrrViewport *self, const OrrConnector *connector, MarkKind kind)
{
  gboolean is_in_hand = orr_session_is_selected (self->session, connector->model) ||
                        connector->model->id == self->joining.carried;
  OrrConnector start;

  if (self->drag == ORR_DRAG_JOIN && resolve (self, self->press.socket, &start))
    return is_same (self->press.socket, get_socket (connector)) || orr_connector_fits (&start, connector);
  if (kind == MARK_FLUSH)
    return is_in_hand && self->drag != ORR_DRAG_NONE && self->drag != ORR_DRAG_PENDING &&
           orr_document_is_editing (get_document (self));
  return kind == MARK_OPEN || is_in_hand;
}

static GArray *
list_marks (OrrViewport *self)
{
  const OrrNode *realm =
      orr_connectors_find_realm (orr_node_get_model (orr_session_get_selection (self->session)));
  g_autoptr (GArray) all = orr_connectors_list (get_document (self), realm);
  GArray *marks = orr_array_new (sizeof (Mark), NULL);
  OrrView view = orr_viewport_get_view (self);

  for (guint i = 0, n_seen = 0; i < all->len && n_seen < MAX_MARKS; i++)
    {
      const OrrConnector *connector = &g_array_index (all, OrrConnector, i);
      OrrVec pixel = orr_view_project (&view, connector->place);
      OrrVec ahead = orr_view_project (&view, orr_vec_madd (connector->place, connector->way, 0.05));
      Mark mark = { get_socket (connector), pixel, atan2 (ahead.y - pixel.y, ahead.x - pixel.x) };

      if (!is_in_view (self, &view, connector, pixel))
        continue;
      n_seen++;
      mark.kind = classify (get_document (self), connector);
      if (is_wanted (self, connector, mark.kind))
        g_array_append_val (marks, mark);
    }
  return marks;
}

static const GArray *
get_marks (OrrViewport *self)
{
  if (!self->joining.marks)
    self->joining.marks = orr_viewport_get_project (self) && !self->walking.on
                              ? list_marks (self)
                              : orr_array_new (sizeof (Mark), NULL);
  return self->joining.marks;
}

static const Mark *
find_mark (OrrViewport *self, OrrSocket socket)
{
  const GArray *marks = get_marks (self);

  for (guint i = 0; i < marks->len; i++)
    if (is_same (g_array_index (marks, Mark, i).socket, socket))
      return &g_array_index (marks, Mark, i);
  return NULL;
}

OrrSocket
orr_viewport_pick_socket (OrrViewport *self, double x, double y)
{
  const GArray *marks = get_marks (self);
  double least = PICK_RADIUS;
  OrrSocket found = { 0 };

  for (guint i = 0; i < marks->len; i++)
    {
      const Mark *mark = &g_array_index (marks, Mark, i);

      if (hypot (mark->pixel.x - x, mark->pixel.y - y) < least)
        {
          least = hypot (mark->pixel.x - x, mark->pixel.y - y);
          found = mark->socket;
        }
    }
  return found;
}

char *
orr_viewport_describe_socket (OrrViewport *self, OrrSocket socket)
{
  g_autoptr (GArray) others = NULL;
  g_autofree char *name = NULL;
  OrrConnector connector;
  GString *text;

  if (!resolve (self, socket, &connector))
    return NULL;
  others = orr_end_list_counterparts (get_document (self), orr_connector_get_end (&connector));
  text = g_string_new (name = orr_end_describe (orr_connector_get_end (&connector)));
  for (guint i = 0; i < others->len; i++)
    {
      OrrEnd end = g_array_index (others, OrrCounterpart, i).end;
      g_autofree char *other = orr_end_describe (end);

      g_string_append_printf (text, "\n%s %s", end.is_input ? "→" : "←", other);
    }
  if (self->drag != ORR_DRAG_JOIN)
    g_string_append_printf (text, "\n%s",
                            others->len == 0 ? _("Not connected. Drag it to another model.")
                                             : _("Drag it to the other end to disconnect."));
  return g_string_free (text, FALSE);
}

gboolean
orr_viewport_locate_socket (OrrViewport *self, const char *name, OrrVec *pixel)
{
  g_autoptr (GArray) all = orr_connectors_list (get_document (self), NULL);
  OrrView view = orr_viewport_get_view (self);

  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *own = orr_end_describe (orr_connector_get_end (&g_array_index (all, OrrConnector, i)));

      *pixel = orr_view_project (&view, g_array_index (all, OrrConnector, i).place);
      if (g_str_equal (own, name))
        return TRUE;
    }
  return FALSE;
}

gboolean
orr_viewport_begin_join (OrrViewport *self)
{
  if (!self->press.socket.model || orr_document_is_editing (get_document (self)) ||
      orr_membership_is_read_only (orr_membership_of (self->session)))
    return FALSE;
  self->drag = ORR_DRAG_JOIN;
  gtk_widget_set_cursor_from_name (self->area, "crosshair");
  orr_viewport_refresh_marks (self);
  return TRUE;
}

/* The pointer may be on a connector, or anywhere on a model that has one that fits. */
OrrSocket
orr_viewport_find_join_target (OrrViewport *self)
{
  const OrrStage *stage = orr_project_get_stage (orr_viewport_get_project (self));
  OrrSocket target = orr_viewport_pick_socket (self, self->x, self->y);
  OrrConnector start, pair[2];

  if (!resolve (self, self->press.socket, &start) || is_same (target, self->press.socket))
    return (OrrSocket){ 0 };
  for (guint32 actor = target.model ? ORR_NONE : orr_viewport_pick (self, self->x, self->y, NULL).actor;
       actor != ORR_NONE; actor = orr_stage_get_actor (stage, actor)->parent)
    if (orr_connectors_match (get_document (self), orr_connector_get_end (&start),
                              (OrrEnd){ orr_stage_get_actor (stage, actor)->node }, pair))
      return get_socket (&pair[1]);
  return target;
}

/* The same drag again parts them. */
void
orr_viewport_end_join (OrrViewport *self)
{
  OrrDocument *document = get_document (self);
  g_autoptr (GError) error = NULL;
  OrrConnector from, to;

  if (!resolve (self, self->press.socket, &from) ||
      !resolve (self, orr_viewport_find_join_target (self), &to))
    return;
  if (orr_end_is_connected_to (document, orr_connector_get_end (&from), orr_connector_get_end (&to)))
    orr_edit_disconnect (document, orr_connector_get_end (&from), orr_connector_get_end (&to));
  else if (!orr_edit_connect (document, &from, &to, FALSE, &error))
    orr_session_notify (self->session, "%s", error->message);
}

/* Each has a small node of its own, since painting one the size of the view is slow. */
static void
draw_mark (GtkSnapshot *snapshot, const Mark *mark, const OrrTheme *theme, gboolean is_lit)
{
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT ((float) floor (mark->pixel.x) - 14,
                                                                (float) floor (mark->pixel.y) - 14, 29, 29));
  OrrColor color = mark->kind == MARK_OPEN && !is_lit ? theme->caution : theme->selection;
  OrrPen pen = { cr, theme, color };
  gboolean is_hollow = mark->kind == MARK_SPARE && !is_lit;

  cairo_translate (cr, mark->pixel.x, mark->pixel.y);
  cairo_rotate (cr, mark->angle);
  cairo_arc (cr, 0, 0, is_lit ? RADIUS + 2 : RADIUS, 0, 2 * G_PI);
  orr_pen_fill (&pen, is_hollow ? theme->label : color);
  orr_pen_stroke (&pen, 1.5, 1);
  cairo_move_to (cr, -1.5, -3.5);
  cairo_line_to (cr, 2.2, 0);
  cairo_line_to (cr, -1.5, 3.5);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 2);
  orr_cairo_set_color (cr, is_hollow ? color : theme->ground);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_lead (GtkSnapshot *snapshot, OrrVec from, OrrVec to, const OrrTheme *theme)
{
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT ((float) MIN (from.x, to.x) - 4, (float) MIN (from.y, to.y) - 4,
                                     (float) fabs (to.x - from.x) + 8, (float) fabs (to.y - from.y) + 8));

  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
  orr_pen_stroke (&(OrrPen){ cr, theme, theme->selection }, 2.5, 1);
  cairo_destroy (cr);
}

void
orr_viewport_draw_connectors (OrrViewport *self, GtkSnapshot *snapshot, const OrrTheme *theme)
{
  const GArray *marks = get_marks (self);
  const Mark *start = self->drag == ORR_DRAG_JOIN ? find_mark (self, self->press.socket) : NULL;
  const Mark *lit = find_mark (self, self->joining.hovered);

  if (start)
    draw_lead (snapshot, start->pixel, lit ? lit->pixel : (OrrVec){ self->x, self->y, 0 }, theme);
  for (const Mark *mark = (const Mark *) marks->data; mark < (const Mark *) marks->data + marks->len; mark++)
    draw_mark (snapshot, mark, theme, mark == lit || mark == start);
}
