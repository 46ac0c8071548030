#pragma once

#include "base/orr-problems.h"
#include "cells/orr-cell-plan.h"

/* The rules of a cell space, compiled. Any thread may use them. */
typedef struct _OrrRulebook OrrRulebook;

/* A stretch of a text of the plan, in bytes. */
typedef struct
{
  const OrrCellText *text;
  guint32 start, end;
} OrrRulePlace;

typedef struct
{
  OrrSeverity severity;
  OrrRulePlace place;
  OrrRulePlace use; /* the same, or if that is in a macro, where the rules paste it in */
  char *message;
} OrrRuleFault;

/* An array that owns OrrRuleFault, by value. */
GArray *orr_rule_faults_new (void);

/* @plan is borrowed. Adds what is wrong to @faults, which may be NULL: for each rule its first error. NULL
 * after any error. */
OrrRulebook *orr_rulebook_new (const OrrCellPlan *plan, GArray *faults);
void orr_rulebook_free (OrrRulebook *self);

const OrrCellPlan *orr_rulebook_get_plan (const OrrRulebook *self);
/* Of every value in the space. */
guint orr_rulebook_get_width (const OrrRulebook *self);
/* The names of the cells' ports that rules send on, in lower case. */
const GPtrArray *orr_rulebook_list_sends (const OrrRulebook *self);

/* From 1; the column counts characters. */
void orr_rule_place_locate (const OrrRulePlace *self, guint *line, guint *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRulebook, orr_rulebook_free)
