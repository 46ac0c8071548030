#pragma once

#include "cells/orr-cell-plan.h"
#include "trace/orr-moment.h"

/* The cells of a run. They are numbered as in their OrrCellGrid, and have these channels:
 *
 *   ORR_EVENT_OUTPUT    "out", "out_p" for a neighbour port p, and each port that rules send on
 *   ORR_EVENT_VARIABLE  "$name"; how the variables start is in rows too
 *   ORR_EVENT_INPUT     the cell's port that an input arrives at
 *
 * Each turn of a space ends in one step. That of an input has the link's id for its transition, and the
 * others have 0.
 *
 * Where single precision has made 0.10000000149 of 0.1, the trace has 0.1, for people to read. The functions
 * here give what the run had. */

/* The variable in which a space keeps its warning, once it has one. */
#define ORR_WARNING_VARIABLE "warning()"

/* The name of the channel of @slot. */
char *orr_cell_plan_dup_channel_name (const OrrCellPlan *plan, guint slot);

/* ORR_NONE if the cells of @entity have no such channel. */
guint32 orr_trace_find_cell_channel (const OrrTrace *trace, guint32 entity, OrrEventKind kind,
                                     const char *name);

void orr_run_decode_cell (const OrrTrace *trace, OrrCode code, const OrrCellPlan *plan, OrrCellValue *value);
/* @entity is a space of that @plan. */
void orr_moment_read_cell (OrrMoment self, guint32 entity, const OrrCellPlan *plan, guint32 cell, guint slot,
                           OrrCellValue *value);

/* A tuple is an array. What is no number, nor a list of them, is "?". */
OrrExprValue orr_cell_value_to_expr (const double *parts, guint width, OrrArena *arena);
void orr_cell_value_from_expr (OrrExprValue value, OrrCellValue *self);
/* As the trace has it, without undoing what it did for people. */
void orr_cell_value_from_recorded (OrrValue value, OrrCellValue *self);
