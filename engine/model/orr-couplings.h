#pragma once

#include "model/orr-document.h"

/* Reading the ports and couplings of a document. A coupling names its ports, since those of a log are not
 * nodes. Its scope is the node that holds it. */

/* A port of a model, whether it is declared or not. The name is borrowed. */
typedef struct
{
  const OrrNode *model;
  const char *port;
  gboolean is_input;
} OrrEnd;

typedef enum
{
  ORR_SIDE_SOURCE,
  ORR_SIDE_TARGET
} OrrSide;

static inline OrrSide
orr_side_flip (OrrSide side)
{
  return side == ORR_SIDE_SOURCE ? ORR_SIDE_TARGET : ORR_SIDE_SOURCE;
}

/* Within @scope, messages come from its own inputs and from its children's outputs. */
static inline OrrSide
orr_end_get_side (OrrEnd self, const OrrNode *scope)
{
  return (self.model == scope) == self.is_input ? ORR_SIDE_SOURCE : ORR_SIDE_TARGET;
}

gboolean orr_end_equal (OrrEnd a, OrrEnd b);
guint64 orr_end_hash (OrrEnd self);

/* "model.port" */
char *orr_end_describe (OrrEnd self);

/* The node that declares it, which for an instance is in its definition; or NULL. */
const OrrNode *orr_end_find_port (const OrrDocument *document, OrrEnd self);
OrrEnd orr_port_get_end (const OrrNode *port);

/* Its model is NULL if the coupling refers to nothing, or to what is no model. */
OrrEnd orr_coupling_get_end (const OrrDocument *document, const OrrNode *coupling, OrrSide side);

/* Whether both ends are models somewhere in its scope, or one is and the other is the scope. */
gboolean orr_coupling_is_sound (const OrrDocument *document, const OrrNode *coupling);
/* Whether it is sound, and also reaches no deeper than the children of its scope. */
gboolean orr_coupling_is_direct (const OrrDocument *document, const OrrNode *coupling);
/* Whether its end on @side is the scope's own behaviour: an output that sends, or an input that receives. */
gboolean orr_coupling_has_own_end (const OrrDocument *document, const OrrNode *coupling, OrrSide side);
/* Whether it chooses among replicas. */
gboolean orr_coupling_is_indexed (const OrrNode *coupling);

/* "a.out → b.in", or "a.out → a[index + 1].in" */
char *orr_coupling_describe (const OrrDocument *document, const OrrNode *coupling);

/* These return new arrays of borrowed nodes. */
GPtrArray *orr_couplings_list (const OrrNode *scope);

/* The couplings that have @end on that @side. */
GPtrArray *orr_couplings_list_at (const OrrDocument *document, OrrEnd end, OrrSide side);

/* Those of any scope that name @port on that @side, also on an instance of its model. */
GPtrArray *orr_couplings_list_naming (const OrrDocument *document, const OrrNode *port, OrrSide side);

/* One that is not indexed, or NULL. */
const OrrNode *orr_couplings_find (const OrrDocument *document, OrrEnd from, OrrEnd to);

/* Why DEVS does not let @a and @b, in either order, be coupled within @scope; or NULL. It does not look for
 * duplicates. */
const char *orr_couplings_refuse (const OrrNode *scope, OrrEnd a, OrrEnd b);
