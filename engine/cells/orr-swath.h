#pragma once

#include "cells/orr-firing.h"
#include "cells/orr-swath-kernels.h"

/* Works out formulas for a swath of cells at once, each only when it is asked for and only once. It belongs
 * to one thread. */

typedef struct _OrrSwath OrrSwath;
typedef struct _OrrRegister OrrRegister;

/* Fills in @out, and returns the lanes that it is right for, which include @lanes. */
typedef OrrLaneSet (*OrrComputeFunc) (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes,
                                      OrrRegister *out);

struct _OrrRegister
{
  guint64 stamp; /* of the swath that it holds */
  OrrLaneSet known;
  union
  {
    double *numbers;
    guint8 *bytes;
    OrrTruths truths;
  };
  OrrComputeFunc compute;
  OrrFormula formula;
};

struct _OrrSwath
{
  /* Its owner sets these. */
  double *const *planes;
  guint8 *const *tags;   /* a plane of them for each port that has any */
  const gssize *offsets; /* in a plane, from a cell to each of its neighbours */
  const double *inputs;  /* the latest value on each link */
  OrrCellTurn turn;
  guint32 port; /* that has fired, or ORR_NONE */
  /* May be NULL. */
  void (*send) (gpointer data, guint32 port, guint32 cell, const double *value);
  gpointer data;

  /* Where it is. */
  gsize place;
  OrrLaneSet cells; /* the lanes that have one. They are numbered in order. */
  guint32 first_cell;
  OrrLaneRange range;

  const OrrRulebook *book;
  const OrrSwathKernels *kernels;
  const OrrFormula *formulas;
  guint64 stamp;
  OrrRegister *registers;
  double *memory; /* the lanes of each register */
};

void orr_swath_init (OrrSwath *self, const OrrRulebook *book);
void orr_swath_clear (OrrSwath *self);

/* Forgets what it has worked out. Only lanes among @wanted, which is not empty, may be asked for. */
void orr_swath_move (OrrSwath *self, gsize place, OrrLaneSet cells, guint32 first_cell, OrrLaneSet wanted);

/* The result is right for @lanes. It lasts for as long as no other lanes are asked for. */
static inline const OrrRegister *
orr_swath_evaluate (OrrSwath *self, guint32 formula, OrrLaneSet lanes)
{
  OrrRegister *result = &self->registers[formula];

  if (result->stamp < self->stamp || (lanes & ~result->known))
    {
      result->known = result->compute (self, &result->formula, lanes, result);
      result->stamp = self->stamp;
    }
  return result;
}

static inline OrrLaneSet
orr_swath_find_tag (const OrrSwath *self, guint port, gssize offset, guint8 tag)
{
  return self->kernels->within (self->tags[port] + self->place + offset, tag, 1);
}

static inline const double *
orr_swath_evaluate_part (OrrSwath *self, guint32 value, guint part, OrrLaneSet lanes)
{
  return orr_swath_evaluate (self, orr_rulebook_get_part (self->book, value, part), lanes)->numbers;
}

static inline guint32
orr_swath_get_cell (const OrrSwath *self, guint64 lane)
{
  return self->first_cell + orr_lane_set_count (self->cells & (orr_lane_set_of (lane) - 1));
}

/* A rule's delay, which is cut to whole milliseconds. Negative if it is no time. */
static inline OrrTime
orr_cell_delay_to_time (double milliseconds)
{
  return milliseconds > -1
             ? (OrrTime) MIN (milliseconds, (double) ORR_TIME_MAX / ORR_MILLISECOND) * ORR_MILLISECOND
             : -1;
}
