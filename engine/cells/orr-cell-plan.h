#pragma once

#include "base/orr-time.h"
#include "cells/orr-sheet.h"

#define ORR_MAX_NEIGHBORS 4096
#define ORR_MAX_CELL_SLOTS 256

/* Rules or a macro, as they were typed. */
typedef struct
{
  guint64 id; /* the caller's */
  char *name;
  char *text;
  guint32 otherwise; /* the rules that are tried when none of these holds, or ORR_NONE */
} OrrCellText;

typedef struct
{
  OrrCellBox box;
  guint32 rules;
} OrrCellZone;

/* Joins a port of the space to a port of one cell. */
typedef struct
{
  guint64 id; /* the caller's */
  gboolean is_input;
  char *port;
  guint32 cell;
  char *cell_port; /* in lower case */
  guint32 rules;   /* that an input sets off; with ORR_NONE it becomes the cell's result */
} OrrCellLink;

/* All that a Cell-DEVS space is, before it is compiled.
 *
 * What a cell holds is numbered in slots: first the ports that its neighbours read, of which 0 is "out", and
 * then its variables. */
typedef struct
{
  OrrCellGrid grid;
  gboolean wraps, is_inertial;
  gboolean is_single; /* numbers in the rules and initial values are rounded to single precision */
  OrrTime default_delay;
  GArray *neighbors; /* OrrCoords, each once */
  GPtrArray *slots;  /* their names, in lower case */
  guint n_ports;
  GArray *rules, *macros; /* OrrCellText */
  guint32 local;          /* the rules outside every zone, or ORR_NONE */
  GArray *zones;          /* OrrCellZone; the later wins */
  GArray *links;          /* OrrCellLink */
  guint width;            /* of its widest initial value */
  GPtrArray *sheets;      /* OrrSheet: how every port starts, then each variable. Only a run needs them. */
} OrrCellPlan;

/* With the port "out", and nothing else. */
OrrCellPlan *orr_cell_plan_new (const OrrCellGrid *grid);
void orr_cell_plan_free (OrrCellPlan *self);

/* Which of its rules @cell follows, or ORR_NONE. */
guint32 orr_cell_plan_find_rules (const OrrCellPlan *self, guint32 cell);

/* ORR_NONE if there is no such slot. Case does not matter. */
guint32 orr_cell_plan_find_slot (const OrrCellPlan *self, OrrSpan name, gboolean is_variable);

/* As logs have it: "out", "out_p" for a port p, or the name of a variable. */
char *orr_cell_plan_dup_logged_name (const OrrCellPlan *self, guint slot);

/* For showing: 0.1 in place of the 0.10000000149 that single precision has made of it. */
double orr_cell_plan_unround (const OrrCellPlan *self, double number);

/* A number of the rules or an initial value, as the run has it. */
static inline double
orr_cell_plan_round (const OrrCellPlan *self, double number)
{
  return self->is_single && fabs (number) < G_MAXFLOAT ? (float) number : number;
}

static inline const OrrSheet *
orr_cell_plan_get_sheet (const OrrCellPlan *self, guint slot)
{
  return self->sheets->pdata[slot < self->n_ports ? 0 : slot - self->n_ports + 1];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCellPlan, orr_cell_plan_free)
