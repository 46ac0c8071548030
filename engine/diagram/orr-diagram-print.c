#include "diagram/orr-diagram-print.h"

#include "diagram/orr-diagram-metrics.h"

#define KEPT_FLAGS (ORR_ITEM_DASHED | ORR_ITEM_FIRST | ORR_ITEM_LAST | ORR_ITEM_STACKED | ORR_ITEM_ASIDE)
#define SPREAD 1.12
#define MAX_SPREADS 10
#define MAX_SPREAD_BOXES 200
#define LEAST_GAP 12

/* Breaks the lines of @text that are too long, at a space where there is one. */
static char *
wrap (const char *text)
{
  GString *out = g_string_new (NULL);
  gsize line = 0;

  for (const char *c = text; c && *c; c = g_utf8_next_char (c))
    {
      gsize last = out->len;
      const char *space;

      g_string_append_len (out, c, g_utf8_next_char (c) - c);
      if (*c == '\n')
        line = out->len;
      if (orr_diagram_measure_text (out->str + line, FALSE) < ORR_MAX_TEXT_WIDTH)
        continue;
      space = strrchr (out->str + line + 1, ' ');
      line = space ? (gsize) (space - out->str) : last;
      g_string_insert_c (g_string_erase (out, (gssize) line, space != NULL), (gssize) line, '\n');
      line++;
    }
  return g_string_free (out, FALSE);
}

static void
copy_look (GHashTable *copies, const OrrItem *item, OrrItem *copy)
{
  copy->flags = (item->flags & KEPT_FLAGS) | ORR_ITEM_WHOLE;
  copy->color = item->color;
  g_hash_table_insert (copies, (gpointer) item, copy);
}

static void
copy_box (OrrDiagram *self, GHashTable *copies, const OrrDiagramBox *box, gboolean keeps_places)
{
  OrrDiagramBox *copy = orr_diagram_add_box (self, box->item.id, box->figure, box->item.text);

  copy_look (copies, &box->item, &copy->item);
  g_strlcpy (copy->item.badge, box->item.badge, sizeof copy->item.badge);
  copy->detail = wrap (box->detail);
  copy->at = box->at;
  copy->placed = box->placed || (keeps_places && box->figure != ORR_FIGURE_DOT);
  for (guint i = 0; box->ports && i < box->ports->len; i++)
    {
      const OrrDiagramPort *port = box->ports->pdata[i];

      if (!(port->item.flags & ORR_ITEM_OFFER))
        copy_look (copies, &port->item,
                   &orr_diagram_add_port (self, copy, port->item.id, port->is_source, port->item.text)->item);
    }
}

static void
copy_edge (OrrDiagram *self, GHashTable *copies, const OrrDiagramEdge *edge)
{
  OrrItem *from = g_hash_table_lookup (copies, edge->from), *to = g_hash_table_lookup (copies, edge->to);
  g_autofree char *label = wrap (edge->item.text);
  OrrDiagramEdge *copy;

  if (!from || !to)
    return;
  copy = orr_diagram_add_edge (self, edge->item.id, from, to, label);
  copy_look (copies, &edge->item, &copy->item);
  /* A wire is dashed to say that the log has it and it cannot be edited. */
  if (from->kind == ORR_ITEM_PORT)
    orr_item_set_flag (&copy->item, ORR_ITEM_DASHED, FALSE);
  copy->rank = edge->rank;
  copy->bent = edge->bent;
  copy->bend = edge->bend;
}

static guint
count_clashes (const OrrDiagram *self)
{
  guint count = orr_diagram_count_overlaps (self);

  for (guint i = 0; i < self->boxes->len; i++)
    for (guint j = 0; j < i; j++)
      count += orr_area_meets (orr_area_grow (((OrrItem *) self->boxes->pdata[i])->area, LEAST_GAP),
                               ((OrrItem *) self->boxes->pdata[j])->area);
  return count;
}

static void
spread (OrrDiagram *self, double factor)
{
  for (guint i = 0; i < self->boxes->len; i++)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];

      orr_diagram_box_move (box, orr_spot_scale (box->at, factor));
    }
  orr_diagram_route (self);
}

/* To the least size that has the fewest clashes. */
static void
make_room (OrrDiagram *self)
{
  guint least = count_clashes (self);
  int best = 0, step = 0;

  while (least > 0 && step < MAX_SPREADS)
    {
      guint count;

      spread (self, SPREAD);
      step++;
      count = count_clashes (self);
      best = count < least ? step : best;
      least = MIN (least, count);
    }
  if (best < step)
    spread (self, pow (SPREAD, best - step));
}

OrrDiagram *
orr_diagram_copy_for_print (const OrrDiagram *diagram, gboolean keeps_places)
{
  OrrDiagram *self = orr_diagram_new ();
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < diagram->boxes->len; i++)
    if (!(((OrrItem *) diagram->boxes->pdata[i])->flags & ORR_ITEM_OFFER))
      copy_box (self, copies, diagram->boxes->pdata[i], keeps_places);
  for (guint i = 0; i < diagram->edges->len; i++)
    copy_edge (self, copies, diagram->edges->pdata[i]);
  orr_diagram_finish (self);
  if (self->boxes->len <= MAX_SPREAD_BOXES)
    make_room (self);
  return self;
}
