#include "base/orr-number.h"
#include "base/orr-text.h"
#include "diagram/orr-curves.h"
#include "orr-graph-view-private.h"
#include "orr-probe.h"

static char *
name_end (const OrrItem *item)
{
  return item->kind == ORR_ITEM_PORT ? g_strconcat (orr_item_get_box (item)->item.text, ":", item->text, NULL)
                                     : g_strdup (item->text);
}

static char *
name_item (const OrrItem *item)
{
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;

  if (item->kind != ORR_ITEM_EDGE)
    return name_end (item);
  from = name_end (((const OrrDiagramEdge *) item)->from);
  to = name_end (((const OrrDiagramEdge *) item)->to);
  return g_strconcat (from, ">", to, NULL);
}

static gboolean
find_place (const OrrItem *item, OrrSpan kind, OrrSpot *spot)
{
  const OrrDiagramEdge *edge = (const OrrDiagramEdge *) item;

  *spot = orr_item_get_middle (item);
  if (item->kind == ORR_ITEM_PORT)
    return orr_span_is (kind, "port") ||
           orr_span_is (kind, ((const OrrDiagramPort *) item)->is_source ? "out" : "in");
  if (item->kind == ORR_ITEM_BOX && orr_span_is (kind, "rim"))
    *spot =
        orr_curve_find_rim (orr_item_get_box (item), orr_spot_heading ((OrrSpot){ 0 }, (OrrSpot){ 1, 1 }));
  else if (item->kind == ORR_ITEM_EDGE && (orr_span_is (kind, "head") || orr_span_is (kind, "tail")))
    *spot = orr_polyline_follow (edge->path, orr_span_is (kind, "head"));
  else
    return orr_span_is (kind, item->kind == ORR_ITEM_BOX ? "box" : "edge");
  return TRUE;
}

static gboolean
locate (gpointer widget, const char *question, double *x, double *y)
{
  OrrGraphView *self = widget;
  OrrSpan wanted = orr_span (question);
  OrrSpan kind = orr_span_split (&wanted, ':');
  OrrSpot spot = { 0 };
  gboolean found = orr_span_is (kind, "spot") && orr_spot_parse (wanted.start, &spot);

  for (guint i = 0; !found && i < self->diagram->items->len; i++)
    {
      const OrrItem *item = self->diagram->items->pdata[i];
      g_autofree char *name = name_item (item);

      found =
          (orr_span_is (wanted, name) || (item->kind == ORR_ITEM_EDGE && orr_span_is (wanted, item->text))) &&
          find_place (item, kind, &spot);
    }
  spot = orr_graph_view_to_pixel (self, spot);
  *x = spot.x;
  *y = spot.y;
  return found;
}

static void
write_item (GString *out, const OrrItem *item)
{
  static const char *const kinds[] = { "box", "port", "edge" };
  static const struct
  {
    const char *name;
    OrrItemFlags flag;
  } flags[] = {
    { "selected", ORR_ITEM_SELECTED }, { "lit", ORR_ITEM_LIT },       { "dim", ORR_ITEM_DIM },
    { "dashed", ORR_ITEM_DASHED },     { "faulty", ORR_ITEM_FAULTY }, { "ready", ORR_ITEM_READY },
    { "blamed", ORR_ITEM_BLAMED },     { "break", ORR_ITEM_BREAK },
  };
  g_autofree char *name = name_item (item);
  OrrSpot middle = orr_item_get_middle (item);

  g_string_append_printf (out, "{\"kind\":\"%s\",\"at\":[%.0f,%.0f],\"glow\":%s,\"rank\":%u",
                          kinds[item->kind], middle.x, middle.y, orr_number_format (item->glow).text,
                          item->kind == ORR_ITEM_EDGE ? ((const OrrDiagramEdge *) item)->rank : 0);
  orr_text_append_json (g_string_append (out, ",\"name\":"), name);
  orr_text_append_json (g_string_append (out, ",\"text\":"), item->text);
  orr_text_append_json (g_string_append (out, ",\"badge\":"), item->badge);
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    g_string_append_printf (out, ",\"%s\":%s", flags[i].name, item->flags & flags[i].flag ? "true" : "false");
  g_string_append_c (out, '}');
}

static char *
answer (gpointer widget, const char *question)
{
  OrrGraphView *self = widget;
  GString *out;

  if (!g_str_equal (question, "diagram"))
    return NULL;
  out = g_string_new (NULL);
  g_string_printf (out, "{\"zoom\":%s,\"editing\":%s,\"overlaps\":%u,\"items\":[",
                   orr_number_format (self->viewport.zoom).text, self->editor ? "true" : "false",
                   orr_diagram_count_overlaps (self->diagram));
  for (guint i = 0; i < self->diagram->items->len; i++)
    write_item (g_string_append (out, i > 0 ? "," : ""), self->diagram->items->pdata[i]);
  orr_text_append_json (g_string_append (out, "],\"refusal\":"),
                        self->marks.refusal ? self->marks.refusal : "");
  g_string_append (out, ",\"tokens\":[");
  for (guint i = 0; i < self->diagram->tokens->len; i++)
    {
      const OrrDiagramToken *token = &g_array_index (self->diagram->tokens, OrrDiagramToken, i);
      g_autofree char *name = name_item (&token->edge->item);

      orr_text_append_json (g_string_append (out, i > 0 ? ",{\"edge\":" : "{\"edge\":"), name);
      orr_text_append_json (g_string_append (out, ",\"text\":"), token->text);
      g_string_append_printf (out, ",\"along\":%s}", orr_number_format (token->along).text);
    }
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

void
orr_graph_probe_init (OrrGraphView *self)
{
  static const OrrProbe probe = { locate, answer };

  orr_probe_offer (self, &probe);
}
