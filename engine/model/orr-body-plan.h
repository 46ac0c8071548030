#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* What it takes to make entities from one model, compiled once for all of them. */

/* A property that is worked out before a run. */
typedef struct
{
  const OrrNode *node;
  const char *property;
  OrrExpr *expr; /* NULL if it is empty */
} OrrFixed;

typedef struct
{
  const OrrNode *node, *body;
  OrrFixed count;
  GArray *overrides; /* OrrFixed, one for each parameter of the body; NULL if there are none */
} OrrMemberPlan;

typedef struct
{
  GArray *parameters;   /* OrrFixed */
  GArray *requirements; /* OrrFixed */
  GArray *members;      /* OrrMemberPlan: the models in it that are no definitions */
  gboolean is_open;     /* an entity is being made from it */
} OrrBodyPlan;

OrrBodyPlan *orr_body_plan_new (const OrrDocument *document, const OrrNode *body);
void orr_body_plan_free (OrrBodyPlan *self);
