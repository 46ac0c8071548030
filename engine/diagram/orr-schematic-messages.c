#include "diagram/orr-schematic.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "scene/orr-flights.h"

#define MAX_VALUE_LENGTH 24

typedef struct
{
  guint64 wire;
  OrrFlight flight;
} Passage;

static int
compare_passages (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const Passage *) a)->wire, ((const Passage *) b)->wire);
}

static GArray *
list_passages (const OrrSchematic *self, const GArray *flights)
{
  GArray *passages = orr_array_new (sizeof (Passage), NULL);

  for (guint i = 0; i < flights->len; i++)
    {
      OrrFlight flight = g_array_index (flights, OrrFlight, i);
      const GArray *wires = g_hash_table_lookup (self->carriers, GUINT_TO_POINTER (flight.port));

      for (guint w = 0; wires && w < wires->len; w++)
        g_array_append_vals (passages, &(Passage){ g_array_index (wires, guint64, w), flight }, 1);
    }
  g_array_sort (passages, compare_passages);
  return passages;
}

static void
add_tokens (OrrDiagram *diagram, const OrrStage *stage, const Passage *passages, guint count,
            gboolean at_least)
{
  OrrDiagramEdge *edge = (OrrDiagramEdge *) orr_diagram_find (diagram, passages->wire);
  g_autofree char *total =
      count > ORR_MAX_SEPARATE_FLIGHTS ? orr_flights_describe_count (count, at_least) : NULL;

  edge->item.flags |= ORR_ITEM_LIT;
  if (total)
    orr_diagram_add_token (diagram, edge, 0.5, total, stage->in.theme->message);
  for (guint i = 0; !total && i < count; i++)
    {
      OrrCode code = orr_trace_get_event (stage->in.trace, passages[i].flight.row).code;
      g_autofree char *value =
          orr_value_to_string (orr_trace_decode (stage->in.trace, code), ORR_VALUE_EXACT);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (value), MAX_VALUE_LENGTH);

      orr_diagram_add_token (diagram, edge, orr_flight_ease (passages[i].flight.progress), excerpt,
                             stage->in.theme->message);
    }
}

static void
color_box (OrrItem *box, const OrrFrame *frame)
{
  const OrrStage *stage = frame->stage;
  const OrrNode *node = orr_document_lookup (stage->in.document, box->id);
  guint32 index = node && orr_node_is_model (node) ? orr_stage_find_actor (stage, node) : ORR_NONE;
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (stage, index) : NULL;

  box->color = actor && !actor->cells && !actor->is_platform
                   ? orr_stage_get_swatch (stage, actor,
                                           orr_actor_get_look (actor, orr_frame_get_state (frame, index)))
                   : 0;
}

void
orr_schematic_animate (const OrrSchematic *self, OrrDiagram *diagram, const OrrFrame *frame)
{
  gboolean at_least;
  g_autoptr (GArray) flights = orr_flights_find (frame->stage, frame->playhead, &at_least);
  g_autoptr (GArray) found = list_passages (self, flights);
  const Passage *passages = (const Passage *) found->data;

  orr_diagram_clear_tokens (diagram);
  orr_diagram_clear_flags (diagram, ORR_ITEM_LIT);
  for (guint start = 0, end = 0; start < found->len; start = end)
    {
      while (end < found->len && passages[end].wire == passages[start].wire)
        end++;
      add_tokens (diagram, frame->stage, passages + start, end - start, at_least);
    }
  for (guint i = 0; i < diagram->boxes->len; i++)
    color_box (diagram->boxes->pdata[i], frame);
}
