#pragma once

#include "expr/orr-expr.h"
#include "sim/orr-routes.h"

/* A port of an entity. With ORR_NONE for the entity, the port is the number of a relay. */
typedef struct
{
  guint32 entity;
  guint32 port : 31;
  guint32 is_input : 1;
} OrrPin;

typedef struct
{
  OrrPin from, to;
  const OrrNode *coupling;
} OrrHop;

/* What is known of the pin that a hop starts at; it is kept for the first such hop. */
typedef struct
{
  enum
  {
    ORR_FAN_NEW,
    ORR_FAN_OPEN,
    ORR_FAN_COUNTED,
    ORR_FAN_ROUTED
  } progress;
  OrrKernelRoute route; /* its count is known once counted */
} OrrFan;

struct _OrrRoutes
{
  const OrrPopulation *population;
  OrrKernel *kernel;
  OrrLinkFunc on_link;
  gpointer data;

  GHashTable *ports;     /* by body */
  GHashTable *couplings; /* by body */
  GHashTable *made_from; /* for each node, its entities, ascending */
  guint32 n_listed;      /* in that */
  OrrIdMap relays;       /* by the holder's entity and the coupling */

  GArray *hops;        /* OrrHop, sorted by where they start */
  GArray *fans;        /* OrrFan, one for each hop */
  GArray *first_hops;  /* guint32 for each entity that is connected, and one more */
  GByteArray *listens; /* for each of those, whether it has behaviour */
  guint64 n_targets;
};

/* Appends the hops that the entities from @first on bring, unsorted. Those that start at a relay go to
 * @joins. */
gboolean orr_routes_add_hops (OrrRoutes *self, guint32 first, GArray *joins, GPtrArray *problems);
/* Gives the kernel the routes of those entities. */
gboolean orr_routes_flatten (OrrRoutes *self, guint32 first, const GArray *joins, GPtrArray *problems);

/* Adds an error about @coupling in @entity, and returns FALSE. */
gboolean orr_routes_blame (const OrrRoutes *self, GPtrArray *problems, guint32 entity,
                           const OrrNode *coupling, const char *property, const char *cause);
gboolean orr_routes_blame_size (const OrrRoutes *self, GPtrArray *problems, guint32 entity,
                                const OrrNode *coupling);
