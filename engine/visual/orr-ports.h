#pragma once

#include "visual/orr-wiring.h"

/* A port that a model has by the document, by the log or by both. */
typedef struct
{
  const char *name;
  gboolean is_input;
  OrrPortRole role;
  const OrrNode *node; /* that declares it, or NULL */
  gboolean in_log;     /* or in its .ma */
  GArray *channels;    /* guint32: for orr_census_count_values() */
  guint64 n_events;
} OrrModelPort;

/* A new array of OrrModelPort, by role and with inputs first. It is good until the next change. */
GArray *orr_ports_list (OrrWiring *wiring, const OrrNode *model);

/* Whether the document declares @end, or the log has it. */
static inline gboolean
orr_ports_has (OrrWiring *wiring, OrrEnd end)
{
  return orr_wiring_find_port (wiring, end) || orr_end_find_port (orr_wiring_get_document (wiring), end);
}

/* As orr_edit_add_port(), and with a name that the log does not use either. */
const OrrNode *orr_ports_add (OrrDocument *document, OrrWiring *wiring, const OrrNode *model,
                              const char *name, gboolean is_input);

/* Only those ports that @model's rules can hear. */
GArray *orr_ports_list_heard (OrrWiring *wiring, const OrrNode *model);

/* The values that a trigger of @model with that port and direction hears. Borrowed until the next call. */
const OrrHistogram *orr_ports_count_values (OrrWiring *wiring, const OrrNode *model, const char *name,
                                            OrrDirection direction);

/* The one with the most events, among those of the first role that has any. NULL if @ports is empty. */
const OrrModelPort *orr_ports_find_busiest (const GArray *ports);

/* The first of @ports that a trigger with that port and direction hears, or NULL. */
const OrrModelPort *orr_ports_find (const GArray *ports, const char *name, OrrDirection direction);

/* Whether the rules of @model can hear @port: those of a cell space hear only its cells. */
static inline gboolean
orr_model_port_is_heard (const OrrModelPort *port, const OrrNode *model)
{
  return model->type != &orr_cell_space_type || port->role == ORR_ROLE_CELLS;
}

static inline OrrDirection
orr_model_port_get_direction (const OrrModelPort *port)
{
  return port->is_input ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;
}
