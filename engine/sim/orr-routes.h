#pragma once

#include "model/orr-population.h"
#include "sim/orr-kernel.h"

/* The couplings of a population, flattened for a kernel whose models are its entities. A message at a port
 * goes on along every coupling from that port, and at an input also reaches the model's own behaviour. A
 * coupling that names a definition stands for each model that is made from it in the run. */
typedef struct _OrrRoutes OrrRoutes;

#define ORR_MAX_ROUTES 30000000u

/* One hop. The names last as long as the routes. */
typedef void (*OrrLinkFunc) (gpointer data, guint32 from, const char *from_port, gboolean from_input,
                             guint32 to, const char *to_port, gboolean to_input);

/* Both are borrowed. @on_link may be NULL. */
OrrRoutes *orr_routes_new (const OrrPopulation *population, OrrKernel *kernel, OrrLinkFunc on_link,
                           gpointer data);
void orr_routes_free (OrrRoutes *self);

/* After the population is made, and after each orr_population_add(): call this, which gives the kernel a
 * model for each new entity, in the order of SELECT; then start those that have behaviour; then call
 * orr_routes_connect(). A place that is used again needs neither call. */
void orr_routes_add_models (OrrRoutes *self);
/* Routes lead to the new models that are alive now. FALSE, with errors in @problems, for a faulty index, a
 * cycle of ports or too many routes. */
gboolean orr_routes_connect (OrrRoutes *self, GPtrArray *problems);

/* The number of a port of the models with that @body. Inputs and outputs are counted apart, from 0, the
 * declared ones first and in order. Case does not matter, and a name that is new gets the next number. */
guint32 orr_routes_get_port (OrrRoutes *self, const OrrNode *body, const char *name, gboolean is_input);
/* The same, but ORR_NONE for a name that is new. */
guint32 orr_routes_find_port (OrrRoutes *self, const OrrNode *body, const char *name, gboolean is_input);
const char *orr_routes_get_port_name (OrrRoutes *self, const OrrNode *body, guint32 port, gboolean is_input);

/* orr_kernel_post() to all that a message at that input of @entity reaches. */
void orr_routes_post (OrrRoutes *self, guint32 entity, guint32 port, OrrExprValue value);

/* All (OrrTarget) that a message at that port reaches. */
GArray *orr_routes_list_targets (OrrRoutes *self, guint32 entity, guint32 port, gboolean is_input);

/* Each input (OrrTarget) that couplings lead to from that output, whether or not its model has behaviour. */
GArray *orr_routes_list_inputs (OrrRoutes *self, guint32 entity, guint32 output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRoutes, orr_routes_free)
