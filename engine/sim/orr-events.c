#include "sim/orr-events.h"

#include "base/orr-array.h"
#include "base/orr-problems.h"
#include "model/orr-cdpp-types.h"
#include "sim/orr-inputs.h"

#include <glib/gi18n-lib.h>

gboolean
orr_node_is_event (const OrrNode *node)
{
  return node->type == &orr_event_type;
}

gboolean
orr_event_read_time (const OrrNode *event, OrrTime *time)
{
  const char *text = orr_node_get (event, "at")->text;

  *time = 0;
  return !*text || orr_time_parse_logged (orr_span (text), time) == ORR_TIME_VALID ||
         (orr_time_parse (text, time, NULL) && *time != ORR_TIME_END);
}

static void
add_event (GArray *inputs, const OrrEntity *entity, const OrrNode *event, GPtrArray *problems)
{
  const char *value = orr_node_get (event, "value")->text;
  OrrInput input = { .entity = entity->key };

  if (orr_event_read_time (event, &input.time))
    {
      input.port = g_strdup (orr_node_get (event, "port")->text);
      input.value = g_strdup (*value ? value : "1");
      g_array_append_val (inputs, input);
    }
  else if (problems)
    orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, event->line,
                      _("“%s” is not a time such as 00:01:30:000"), orr_node_get (event, "at")->text)->node =
                          event->id;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrInput *) a)->time, ((const OrrInput *) b)->time);
}

GArray *
orr_events_list (const OrrPopulation *population, GPtrArray *problems)
{
  GArray *inputs = orr_inputs_new (NULL);

  for (guint32 e = 1; e < population->n_authored; e++)
    {
      const OrrEntity *entity = orr_population_get (population, e);

      for (guint i = 0; i < orr_node_count_children (entity->body); i++)
        if (orr_node_is_event (orr_node_get_child (entity->body, i)))
          add_event (inputs, entity, orr_node_get_child (entity->body, i), problems);
    }
  g_array_sort (inputs, compare_times);
  return inputs;
}

void
orr_events_remove_all (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) events = g_ptr_array_new ();

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_node_is_event (node))
      g_ptr_array_add (events, (gpointer) node);
  for (guint i = events->len; i-- > 0;)
    orr_document_remove (document, events->pdata[i]);
}
