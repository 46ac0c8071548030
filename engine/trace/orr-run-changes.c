#include "trace/orr-run-changes.h"

#include "model/orr-names.h"

gboolean
orr_trace_has_changes (const OrrTrace *trace)
{
  return trace && trace->run && trace->models->len > 0 &&
         orr_trace_find_entity_channel (trace, 0, ORR_EVENT_VARIABLE, ORR_CHANGE_MARK) != ORR_NONE;
}

guint32
orr_trace_find_change (const OrrTrace *trace, const OrrPopulation *population, guint32 entity,
                       const OrrSymbol *symbol)
{
  const OrrNode *parameter = symbol->role == ORR_NAME_PARAMETER && orr_trace_has_changes (trace)
                                 ? orr_document_lookup (population->document, symbol->owner)
                                 : NULL;
  g_autofree char *name = NULL;
  guint32 holder;

  if (!parameter)
    return ORR_NONE;
  if ((holder = orr_population_find_holder (population, entity, parameter->parent)) == ORR_NONE)
    holder = orr_population_find_inside (population, 0, parameter->parent);
  name = g_strconcat (ORR_CHANGE_MARK, symbol->name, NULL);
  return holder < trace->models->len &&
                 orr_run_get_entity (trace->run, holder)->key == orr_population_get (population, holder)->key
             ? orr_trace_find_entity_channel (trace, holder, ORR_EVENT_VARIABLE, name)
             : ORR_NONE;
}
