#pragma once

#include "collide/orr-convex.h"
#include "collide/orr-drift.h"

/* A piece of each of two solids. */
typedef struct
{
  guint32 places[2];
  const OrrConvex *a, *b, *later;
} OrrPieces;

typedef struct _OrrDescent OrrDescent;

/* A search of two sound solids for the pieces that may be within a distance, roughly from the nearest on. */
struct _OrrDescent
{
  const OrrSolid *a, *b;
  const OrrSolid *later; /* or NULL; @b then counts as being anywhere on its way there */
  const OrrSag *sag;     /* of that way */

  /* It returns FALSE to end the search, and may change the next two. */
  gboolean (*func) (OrrDescent *self, const OrrPieces *pieces);
  double limit;
  OrrVec hint; /* zero, or a unit vector along which much of @b is far from @a */
  gpointer data;

  guint n_visits, max_visits; /* 0 for any number */
};

/* FALSE if it ended early. */
gboolean orr_descend (OrrDescent *self);

/* Where two solids were found to be near. */
typedef struct
{
  gboolean is_nested; /* one is inside the other, and the places mean nothing */
  guint32 places[2];
  OrrProximity proximity; /* as orr_convex_measure() gives it */
} OrrWitness;

/* The closest pieces of sound solids within @limit, or any that are @enough apart at most. It adds its work
 * to
 * @n_visits. */
gboolean orr_witness_find (OrrWitness *self, const OrrSolid *a, const OrrSolid *b, double limit,
                           double enough, guint *n_visits);

double orr_solid_get_tolerance (const OrrSolid *a, const OrrSolid *b);

/* Whether the triangles of @self close around @point. */
gboolean orr_solid_encloses (const OrrSolid *self, OrrVec point);
