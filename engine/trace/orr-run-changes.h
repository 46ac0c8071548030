#pragma once

#include "model/orr-population.h"
#include "trace/orr-moment.h"

/* A parameter that is changed during a run is recorded as a variable of its holder, under its name with this
 * mark in front. The scene of such a run also has an empty channel that is called by the mark alone. */
#define ORR_CHANGE_MARK "="

/* The parameter that @port, of a channel or an input, stands for; or NULL. */
static inline const char *
orr_port_get_changed (const char *port)
{
  return port && *port == *ORR_CHANGE_MARK ? port + 1 : NULL;
}

/* Whether @trace, which may be NULL or a log, is of a run that has been told to change a parameter. */
gboolean orr_trace_has_changes (const OrrTrace *trace);

/* The channel of the parameter that @symbol names for @entity. ORR_NONE if that never changes. */
guint32 orr_trace_find_change (const OrrTrace *trace, const OrrPopulation *population, guint32 entity,
                               const OrrSymbol *symbol);
