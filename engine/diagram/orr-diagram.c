#include "diagram/orr-diagram.h"

#include "base/orr-array.h"
#include "diagram/orr-diagram-layout.h"
#include "diagram/orr-diagram-metrics.h"

static void
free_item (gpointer data)
{
  OrrItem *item = data;

  if (item->kind == ORR_ITEM_BOX)
    {
      g_free (((OrrDiagramBox *) item)->detail);
      g_clear_pointer (&((OrrDiagramBox *) item)->ports, g_ptr_array_unref);
    }
  else if (item->kind == ORR_ITEM_EDGE)
    g_array_unref (((OrrDiagramEdge *) item)->path);
  g_free (item->text);
  g_free (item->tooltip);
  g_free (item);
}

static void
clear_token (gpointer token)
{
  g_free (((OrrDiagramToken *) token)->text);
}

OrrDiagram *
orr_diagram_new (void)
{
  OrrDiagram *self = g_new0 (OrrDiagram, 1);

  self->boxes = g_ptr_array_new ();
  self->edges = g_ptr_array_new ();
  self->items = g_ptr_array_new_with_free_func (free_item);
  self->tokens = orr_array_new (sizeof (OrrDiagramToken), clear_token);
  self->ids = g_hash_table_new (g_int64_hash, g_int64_equal);
  return self;
}

void
orr_diagram_free (OrrDiagram *self)
{
  g_hash_table_unref (self->ids);
  g_array_unref (self->tokens);
  g_ptr_array_unref (self->boxes);
  g_ptr_array_unref (self->edges);
  g_ptr_array_unref (self->items);
  g_free (self);
}

static gpointer
add_item (OrrDiagram *self, gsize size, OrrItemKind kind, guint64 id, const char *text)
{
  OrrItem *item = g_malloc0 (size);

  *item = (OrrItem){
    .kind = kind, .id = id, .text = g_utf8_make_valid (text ? text : "", -1), .area = ORR_AREA_EMPTY
  };
  g_ptr_array_add (self->items, item);
  if (id)
    g_hash_table_replace (self->ids, &item->id, item);
  return item;
}

OrrDiagramBox *
orr_diagram_add_box (OrrDiagram *self, guint64 id, OrrFigure figure, const char *text)
{
  OrrDiagramBox *box = add_item (self, sizeof *box, ORR_ITEM_BOX, id, text);

  box->index = self->boxes->len;
  box->figure = figure;
  g_ptr_array_add (self->boxes, box);
  return box;
}

OrrDiagramPort *
orr_diagram_add_port (OrrDiagram *self, OrrDiagramBox *box, guint64 id, gboolean is_source, const char *text)
{
  OrrDiagramPort *port = add_item (self, sizeof *port, ORR_ITEM_PORT, id, text);

  port->box = box;
  port->is_source = !!is_source;
  if (!box->ports)
    box->ports = g_ptr_array_new ();
  g_ptr_array_add (box->ports, port);
  return port;
}

OrrDiagramEdge *
orr_diagram_add_edge (OrrDiagram *self, guint64 id, OrrItem *from, OrrItem *to, const char *text)
{
  OrrDiagramEdge *edge = add_item (self, sizeof *edge, ORR_ITEM_EDGE, id, text);

  edge->from = from;
  edge->to = to;
  edge->path = orr_array_new (sizeof (OrrSpot), NULL);
  edge->label = ORR_AREA_EMPTY;
  g_ptr_array_add (self->edges, edge);
  return edge;
}

void
orr_diagram_finish (OrrDiagram *self)
{
  for (guint i = 0; i < self->boxes->len; i++)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];

      orr_diagram_box_measure (box);
      orr_diagram_box_move (box, box->at);
    }
  orr_diagram_lay_out (self);
}

void
orr_diagram_add_token (OrrDiagram *self, const OrrDiagramEdge *edge, double along, const char *text,
                       OrrColor color)
{
  OrrDiagramToken token = { edge, along, g_utf8_make_valid (text ? text : "", -1), color };

  g_array_append_val (self->tokens, token);
}

void
orr_diagram_clear_tokens (OrrDiagram *self)
{
  g_array_set_size (self->tokens, 0);
}

OrrItem *
orr_diagram_find (const OrrDiagram *self, guint64 id)
{
  return g_hash_table_lookup (self->ids, &id);
}

GPtrArray *
orr_diagram_list (const OrrDiagram *self, OrrItemFlags flag)
{
  GPtrArray *items = g_ptr_array_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (((OrrItem *) self->items->pdata[i])->flags & flag)
      g_ptr_array_add (items, self->items->pdata[i]);
  return items;
}

void
orr_diagram_clear_flags (OrrDiagram *self, OrrItemFlags flags)
{
  for (guint i = 0; i < self->items->len; i++)
    orr_item_set_flag (self->items->pdata[i], flags, FALSE);
}

OrrArea
orr_diagram_get_area (const OrrDiagram *self)
{
  OrrArea area = ORR_AREA_EMPTY;

  for (guint i = 0; i < self->items->len; i++)
    area = orr_area_join (area, ((OrrItem *) self->items->pdata[i])->area);
  return area;
}

void
orr_diagram_box_move (OrrDiagramBox *self, OrrSpot at)
{
  OrrArea area = orr_area_about (at, self->width, self->height);
  double top =
      area.top + ORR_TITLE_HEIGHT + orr_item_count_lines (&self->item, self->detail) * ORR_LINE_HEIGHT + 5;
  guint counts[2] = { 0 };

  self->at = at;
  self->item.area = area;
  for (guint i = 0; self->ports && i < self->ports->len; i++)
    {
      OrrDiagramPort *port = self->ports->pdata[i];

      port->at.x = port->is_source ? area.right : area.left;
      port->at.y =
          self->figure == ORR_FIGURE_BLOCK ? top + (counts[port->is_source]++ + 0.5) * ORR_PORT_PITCH : at.y;
      port->item.area = orr_area_about (port->at, 2 * ORR_PORT_RADIUS, 2 * ORR_PORT_RADIUS);
    }
}

double
orr_diagram_box_get_radius (const OrrDiagramBox *self)
{
  return self->figure == ORR_FIGURE_CARD ? 12 : self->figure == ORR_FIGURE_BLOCK ? 8 : self->height / 2;
}

double
orr_diagram_box_distance (const OrrDiagramBox *self, OrrSpot spot)
{
  double radius = orr_diagram_box_get_radius (self);
  double x = fabs (spot.x - self->at.x) - self->width / 2 + radius;
  double y = fabs (spot.y - self->at.y) - self->height / 2 + radius;

  return (x > 0 && y > 0 ? sqrt (x * x + y * y) : MAX (x, y)) - radius;
}

OrrDiagramBox *
orr_item_get_box (const OrrItem *self)
{
  if (self->kind == ORR_ITEM_PORT)
    return ((const OrrDiagramPort *) self)->box;
  return self->kind == ORR_ITEM_BOX ? (OrrDiagramBox *) self : NULL;
}

OrrSpot
orr_item_get_middle (const OrrItem *self)
{
  const OrrDiagramEdge *edge = (const OrrDiagramEdge *) self;

  if (self->kind == ORR_ITEM_BOX)
    return ((const OrrDiagramBox *) self)->at;
  if (self->kind == ORR_ITEM_PORT)
    return ((const OrrDiagramPort *) self)->at;
  return orr_area_is_empty (edge->label) ? orr_polyline_follow (edge->path, 0.5)
                                         : orr_area_middle (edge->label);
}
