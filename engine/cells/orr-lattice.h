#pragma once

#include "cells/orr-firing.h"

/* The cells of one space while it runs: an atomic DEVS model, whose output is orr_lattice_publish() and whose
 * transitions are orr_lattice_settle() and orr_lattice_receive(). It is first due at the time that it is made
 * for, when every cell tries its rules. Nothing depends on the number of threads. */
typedef struct _OrrLattice OrrLattice;

/* Values have the rulebook's width, and last for the call. Either function may be NULL. */
typedef struct
{
  /* These cells have put a value on a port, or changed a variable. A slot beyond the plan's is the place
   * among orr_rulebook_list_sends() after that. */
  void (*changed) (gpointer data, guint slot, const guint32 *cells, const double *values, guint count);
  /* A value leaves by one of the plan's links. It is only called by orr_lattice_publish(). */
  void (*left) (gpointer data, guint32 link, const double *value);
  gpointer data;
} OrrLatticeHooks;

typedef struct
{
  guint64 seed, stream;
  OrrTime start;
  guint n_threads; /* 0 for as many as are worth having */
  OrrLatticeHooks hooks;
} OrrLatticeOptions;

/* Something that went wrong in a cell. */
typedef struct
{
  guint32 cell;
  OrrTime time;
  guint64 count; /* how often, in any cell; the rest is of the first */
  guint64 rules; /* the id of the rules that it was trying, or 0 */
  char *message; /* translated: the cell, the cause and what it saw, without the space or the time */
} OrrCellMishap;

/* @book is borrowed, and its plan must have its sheets, which are not needed afterwards. NULL if the space is
 * too large. */
OrrLattice *orr_lattice_new (const OrrRulebook *book, const OrrLatticeOptions *options, GError **error);
void orr_lattice_free (OrrLattice *self);

/* When it next has something to do, or G_MAXINT64. */
OrrTime orr_lattice_get_next (OrrLattice *self);

/* At that time: the results that are due become the cells' values, and what rules have sent leaves. */
void orr_lattice_publish (OrrLattice *self, OrrTime now);
/* After that: the cells that have one of those as a neighbour try their rules. FALSE after a fault. */
gboolean orr_lattice_settle (OrrLattice *self, OrrTime now);
/* An input on one of the plan's links. It must have settled at least once. FALSE after a fault. */
gboolean orr_lattice_receive (OrrLattice *self, OrrTime now, guint32 link, const OrrCellValue *value);

/* Why it cannot go on, or NULL. */
const OrrCellMishap *orr_lattice_get_fault (const OrrLattice *self);
/* NULL unless some cell has kept its value for want of a rule that held. */
const OrrCellMishap *orr_lattice_get_warning (const OrrLattice *self);

/* How often cells have tried their rules. */
guint64 orr_lattice_count_transitions (const OrrLattice *self);
void orr_lattice_read (const OrrLattice *self, guint32 cell, guint slot, OrrCellValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLattice, orr_lattice_free)
