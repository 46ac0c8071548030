#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* The names that a model's behaviour, and whatever observes a run, can use. */

/* The role of a symbol in a document's scopes. Its owner is the node that declares it, if one does. Where a
 * slot is mentioned, it counts the model's parts of that type from 0, in order. */
typedef enum
{
  ORR_NAME_DECLARED, /* a variable, with a slot; or a constant: a choice, a state or a point */
  ORR_NAME_VALUE,
  ORR_NAME_PORT,
  ORR_NAME_MODEL, /* its name, as text */
  ORR_NAME_CELL,
  ORR_NAME_TIME,
  ORR_NAME_SINCE,
  ORR_NAME_STATE, /* its type has a member for each state, in order */
  ORR_NAME_REPORT,
  ORR_NAME_INPUT,  /* in.NAME; in a run, with a slot among the ports of both directions */
  ORR_NAME_OUTPUT, /* out.NAME, likewise; setting it sends */
  ORR_NAME_FIELD,  /* state.NAME */
  ORR_NAME_PARAMETER,
  ORR_NAME_INDEX, /* among its replicas, or those of the nearest replicated model around it */
  ORR_NAME_COUNT,
  ORR_NAME_JOINT, /* with a slot; it can be set, as can the next two */
  ORR_NAME_POSITION,
  ORR_NAME_ROTATION,
  ORR_NAME_SELF,
  ORR_NAME_PARENT,
  ORR_NAME_SCENE,
  ORR_NAME_CHILD,      /* a model; or for replicas an array of them, which is also read by the item */
  ORR_NAME_CONTROLLER, /* a handle, with a slot */
  ORR_NAME_DEFINITION, /* a handle */
} OrrNameRole;

#define ORR_ROLE(name) (1u << ORR_NAME_##name)

/* Whether @model takes its state and variables from a run: it has a transition, a flow or a controller. */
gboolean orr_model_has_behavior (const OrrNode *model);
/* Whether @node is a part that makes its model run, or a model that is written in C. */
gboolean orr_node_gives_behavior (const OrrNode *node);

/* The scope of the transitions, flows, actions, controllers, results, watches and breakpoints of @holder,
 * which is a model or the root; for an instance, that of its definition. Variables come first. It borrows
 * @document, in which it looks other models up as they are named. */
OrrExprScope *orr_names_make_scope (const OrrDocument *document, const OrrNode *holder);

/* What m.NAME stands for, given the scope of m; or NULL. It is a variable, a constant, or an input of that
 * scope. */
const OrrSymbol *orr_names_find_field (OrrExprScope *scope, const char *name);

/* What a variable of @type starts as when nothing is said. A model starts undefined. */
OrrExprValue orr_names_make_zero (OrrExprType type, OrrArena *arena);
